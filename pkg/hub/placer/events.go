package placer

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/overview"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

const (
	// keptEvents is how many earlier events a Decision keeps beside a pass's own.
	keptEvents = 5
	// retellTime is the age up to which a restarted hub publishes an event. An older one may have expired.
	retellTime = 10 * time.Minute
)

// recordEvents puts the scheduler's events into the Decision, each with a time of its own.
func (p *pass) recordEvents() {
	if len(p.scheduled.Events) > 0 {
		p.next.Events = p.next.Events[max(0, len(p.next.Events)-keptEvents):]
	}
	const most = 100
	for i, e := range p.scheduled.Events[:min(most, len(p.scheduled.Events))] {
		at := p.now.Truncate(time.Microsecond).Add(time.Duration(i) * time.Microsecond)
		p.next.Events = append(p.next.Events, agent.Event{Reason: e.Reason, Message: prose.Clip(e.Message), At: metav1.NewMicroTime(at)})
	}
}

// publishEvents makes an Event of each in the stored Decision. Its name follows from its time, so none is made twice.
func (p *pass) publishEvents(ctx context.Context) error {
	for _, e := range p.next.Events {
		if !e.At.After(p.toldUntil) || p.now.Sub(e.At.Time) > retellTime {
			continue
		}
		at, severity := metav1.NewTime(e.At.Time), corev1.EventTypeNormal
		if e.Reason == placement.EventFailover || e.Reason == placement.EventMoveCalledOff {
			severity = corev1.EventTypeWarning
		}
		err := p.client.Create(ctx, &corev1.Event{
			Namespace: cmp.Or(p.key.Namespace, metav1.NamespaceDefault), Name: fmt.Sprintf("%s.%x", p.key.Name, e.At.UnixNano()),
			InvolvedObject: corev1.ObjectReference{
				APIVersion: placement.GroupVersion.String(), Kind: p.kinds.PlacementKind,
				Namespace: p.key.Namespace, Name: p.key.Name, UID: p.placement.GetUID(),
			},
			Type: severity, Reason: e.Reason, Message: e.Message,
			Source: corev1.EventSource{Component: "hub-agent"}, FirstTimestamp: at, LastTimestamp: at, Count: 1,
		})
		if client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("publishing an Event: %w", err)
		} else if err == nil {
			moves.WithLabelValues(e.Reason).Inc()
			log.FromContext(ctx).Info(e.Message, "reason", e.Reason)
		}
		p.toldUntil = e.At.Time
	}
	return nil
}

// announce tells of a placement that has come to fail, or has got over that. Success alone leaves no Event, which
// would be one more write for each delivery.
func (p *pass) announce(before, after overview.Progress) {
	switch troubled := func(s overview.State) bool { return s == overview.Failing || s == overview.Unscheduled }; {
	case before.State == after.State:
	case troubled(after.State):
		p.events.Eventf(p.placement, nil, corev1.EventTypeWarning, string(after.State), "Place", "%s", after.Message)
	case troubled(before.State):
		p.events.Eventf(p.placement, nil, corev1.EventTypeNormal, "Recovered", "Place", "It is no longer %s.", strings.ToLower(string(before.State)))
	}
}
