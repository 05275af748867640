// Package reporter tells the hub about a member, through one object: on each heartbeat, and when something changes.
package reporter

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/bell"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

const (
	// gather is how long a change waits for those that come with it.
	gather = 100 * time.Millisecond
	// Under churn, after a few quick reports, one goes out per churnInterval.
	quickReports  = 5
	churnInterval = 2 * time.Second
	// troubleInterval is the heartbeat period, at most, while the hub or the member's API server is away.
	troubleInterval = 5 * time.Second
	sendTimeout     = 30 * time.Second
	// echoPatience is how long a report may take to come back through the watch.
	echoPatience = 20 * time.Second
)

var errBlind = errors.New("the hub takes reports, but the watches on it show nothing new")

// Reporter reports for the length of one session with the hub.
type Reporter struct {
	Observer *Observer
	Hub      client.Client
	HubCache cache.Cache
	Report   client.ObjectKey
	// Explain words a failure to reach the hub.
	Explain func(error) error
	// StopApplying returns once nothing is being applied.
	StopApplying func()
	// Orphans lists the placements that have objects on the member, and that the hub does not know.
	Orphans     func(context.Context) []string
	PlacementOf PlacementOf
	// LimitNodes is told the limit of the autoscaler that the hub runs for the member.
	LimitNodes func(int32)

	sent      agent.MemberReport
	orphans   []string
	heartbeat time.Time
	failing   bool
	// unechoedSince is when the oldest report was sent that the watch has not shown.
	unechoedSince atomic.Pointer[time.Time]
}

// Run reports until the context ends, or until the hub no longer has this member.
func (r *Reporter) Run(ctx context.Context) error {
	asked := bell.New()
	informer, err := r.HubCache.GetInformer(ctx, &agent.MemberReport{})
	if err != nil {
		return err
	}
	if _, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		UpdateFunc: func(before, after any) {
			r.unechoedSince.Store(nil)
			if before.(*agent.MemberReport).Spec != after.(*agent.MemberReport).Spec {
				asked.Ring()
			}
		},
		DeleteFunc: func(any) { asked.Ring() },
	}); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
	case <-r.Observer.tried:
	}
	churn := rate.NewLimiter(rate.Every(churnInterval), quickReports)
	for ctx.Err() == nil {
		sent, err := r.report(ctx)
		if err != nil {
			return err
		}
		pause := gather
		if sent {
			pause = max(pause, churn.Reserve().Delay())
		}
		r.await(ctx, asked, pause)
	}
	return nil
}

// await returns when a heartbeat is due, when the hub asks something new, or a pause after something has changed.
func (r *Reporter) await(ctx context.Context, asked bell.Bell, pause time.Duration) {
	earliest := time.Now().Add(pause)
	ctx, cancel := context.WithDeadline(ctx, r.heartbeat)
	defer cancel()
	select {
	case <-r.Observer.provider.Changed():
	case <-r.Observer.changed:
	case <-asked:
		r.heartbeat = time.Time{}
		return
	case <-ctx.Done():
	}
	select {
	case <-time.After(max(gather, time.Until(earliest))):
	case <-ctx.Done():
	}
}

// report sends a report if a heartbeat is due or the findings have changed. An error ends the session.
func (r *Reporter) report(ctx context.Context) (sent bool, err error) {
	// A member that would not see its orders must not pass for healthy.
	if since := r.unechoedSince.Load(); since != nil && time.Since(*since) > echoPatience {
		return false, errBlind
	}
	report := &agent.MemberReport{}
	if err := r.HubCache.Get(ctx, r.Report, report); err != nil {
		return false, err
	}
	if report.Spec.Leave {
		r.StopApplying()
	}
	r.LimitNodes(report.Spec.MaxNodes)
	now := time.Now()
	due := !now.Before(r.heartbeat)
	if due {
		r.Observer.probe(ctx)
		r.orphans = r.Orphans(ctx)
	}
	findings := r.findings(ctx, report, now)
	if !due && (r.failing || equality.Semantic.DeepEqual(findings, r.sent.Status.Findings)) {
		return false, nil
	}

	status := agent.MemberReportStatus{SentAt: metav1.NowMicro(), Findings: findings}
	if status.ObservedAt = status.SentAt; r.Observer.unreachable != nil {
		status.ObservedAt = metav1.NewMicroTime(r.Observer.reachedAt)
	}
	err = r.send(ctx, report, status)
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return false, err
	}
	if failing := err != nil; failing != r.failing && ctx.Err() == nil {
		if r.failing = failing; failing {
			log.FromContext(ctx).Error(r.Explain(err), "Cannot report to the hub; what is placed keeps running")
		} else {
			log.FromContext(ctx).Info("Reporting to the hub again")
		}
	}
	period := time.Duration(report.Spec.HeartbeatPeriodSeconds) * time.Second
	if r.failing || r.Observer.unreachable != nil {
		period = min(period, troubleInterval)
	}
	if next := now.Add(period); due || next.Before(r.heartbeat) {
		r.heartbeat = next
	}
	return true, nil
}

func (r *Reporter) findings(ctx context.Context, report *agent.MemberReport, now time.Time) agent.Findings {
	findings := r.Observer.findings(ctx, r.PlacementOf)
	findings.Left, findings.PeriodSeconds = report.Spec.Leave, report.Spec.HeartbeatPeriodSeconds
	if len(r.orphans) > 0 {
		findings.Conditions = append(findings.Conditions, conditions.True(cluster.ConditionObjectsRetained, cluster.ReasonUnknownPlacements, fmt.Sprintf(
			"The hub has no Work for %s, whose objects keep running. To let them go, delete the Inventory of that name in %s on the member.",
			prose.List(r.orphans), agent.SystemNamespace)))
	}
	findings.Conditions = conditions.Stamp(findings.Conditions, r.sent.Status.Conditions, 0, now)
	return findings
}

func (r *Reporter) send(ctx context.Context, report *agent.MemberReport, status agent.MemberReportStatus) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	written := agent.MemberReport{Namespace: report.Namespace, Name: report.Name}
	r.unechoedSince.CompareAndSwap(nil, new(time.Now()))
	if err := r.Hub.Status().Patch(ctx, &written, daemon.Overwrite("status", status)); err != nil {
		r.unechoedSince.Store(nil)
		return err
	}
	r.sent = written
	return nil
}
