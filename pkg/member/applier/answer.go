package applier

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/member/availability"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// detailInterval spaces out answers that differ only in their details, such as a count of replicas.
const detailInterval = 5 * time.Second

func objectCondition(e *entry, conditionType, reason, message string) placement.ObjectCondition {
	return placement.ObjectCondition{ResourceIdentifier: e.Identifier(), Condition: conditions.False(conditionType, reason, message)}
}

// about sums objects up by the first of them.
func about(objects []placement.ObjectCondition) string {
	message := fmt.Sprintf("%s: %s.", objects[0].ResourceIdentifier, objects[0].Condition.Message)
	if len(objects) > 1 {
		message = fmt.Sprintf("%d objects, the first being %s", len(objects), message)
	}
	return message
}

func (p *pass) deliveryAnswer() agent.WorkStatus {
	var unapplied, unavailable []placement.ObjectCondition
	var untrackable []string
	refused := false
	for _, manifest := range p.bundle {
		switch e := p.inventory.entries[manifest.ID]; {
		case e.fault != nil:
			unapplied = append(unapplied, objectCondition(e, placement.ConditionApplied, e.fault.reason, e.fault.message))
			refused = refused || !e.fault.outage
		case e.verdict.State == availability.NotYet:
			unavailable = append(unavailable, objectCondition(e, placement.ConditionAvailable, placement.ReasonManifestNotAvailableYet, e.verdict.Why))
		case e.verdict.State == availability.Failed:
			unavailable = append(unavailable, objectCondition(e, placement.ConditionAvailable, placement.ReasonManifestFailed, e.verdict.Why))
		case e.verdict.State == availability.Untrackable && !slices.Contains(untrackable, e.Kind):
			untrackable = append(untrackable, e.Kind)
		}
	}
	status := p.observations()
	applied := conditions.True(placement.ConditionApplied, placement.ReasonAllApplied, "")
	switch {
	case len(unapplied) > 0 && !refused: // See failure for why it is not False.
		status.Conditions = []metav1.Condition{conditions.Unknown(placement.ConditionApplied, placement.ReasonNotAllApplied, about(unapplied))}
	case len(unapplied) > 0:
		status.Conditions = []metav1.Condition{conditions.False(placement.ConditionApplied, placement.ReasonNotAllApplied, about(unapplied))}
	case len(unavailable) > 0:
		status.Conditions = []metav1.Condition{applied, conditions.False(placement.ConditionAvailable, placement.ReasonNotAllAvailable, about(unavailable))}
	case len(untrackable) > 0:
		status.Conditions = []metav1.Condition{applied, conditions.True(placement.ConditionAvailable, placement.ReasonNotAllTrackable,
			"Applied and showing no fault, but availability cannot be tracked for "+prose.List(untrackable)+".")}
	default:
		status.Conditions = []metav1.Condition{applied, conditions.True(placement.ConditionAvailable, placement.ReasonAllAvailable, "")}
	}
	if status.FailedPlacements = slices.Concat(unapplied, unavailable); len(p.pending) > 0 {
		removal := p.removalAnswer()
		status.Conditions, status.PendingRemovals = append(status.Conditions, removal.Conditions...), removal.PendingRemovals
	}
	return status
}

// diffAnswer is the answer under ReportDiff. It is True whether or not there are differences.
func (p *pass) diffAnswer() agent.WorkStatus {
	status := p.observations()
	for _, manifest := range p.bundle {
		if e := p.inventory.entries[manifest.ID]; e.fault != errCompared {
			status.FailedPlacements = append(status.FailedPlacements, objectCondition(e, placement.ConditionDiffReported, e.fault.reason, e.fault.message))
		}
	}
	status.Conditions = []metav1.Condition{conditions.True(placement.ConditionDiffReported, placement.ReasonAllDiffReported, "")}
	if len(status.FailedPlacements) > 0 {
		status.Conditions[0] = conditions.False(placement.ConditionDiffReported, placement.ReasonNotAllDiffReported, about(status.FailedPlacements))
	}
	return status
}

func (p *pass) removalAnswer() agent.WorkStatus {
	removed := conditions.True(placement.ConditionRemoved, placement.ReasonAllRemoved, "")
	if len(p.pending) > 0 {
		removed = conditions.False(placement.ConditionRemoved, placement.ReasonRemovalPending, about(p.pending))
	}
	return agent.WorkStatus{Conditions: []metav1.Condition{removed}, PendingRemovals: p.pending}
}

// errIsHub refuses every delivery to the hub's own cluster.
var errIsHub = errors.New("this member is the hub's own cluster, where placing would take over the originals")

// failure is the answer of a pass that could not get as far as the objects. Trouble that may pass is Unknown: on
// False, the hub would take a cluster that runs well for one that it may update at no cost.
func (p *pass) failure(err error) agent.WorkStatus {
	condition := conditions.False(placement.ConditionApplied, placement.ReasonNotAllApplied, err.Error())
	switch {
	case p.work.Spec.Removal != "":
		condition.Type, condition.Reason = placement.ConditionRemoved, placement.ReasonRemovalPending
	case p.reportsOnly():
		condition.Type, condition.Reason = placement.ConditionDiffReported, placement.ReasonNotAllDiffReported
	}
	if !errors.Is(err, content.ErrLost) && !errors.Is(err, errIsHub) {
		condition.Status = metav1.ConditionUnknown
	}
	return agent.WorkStatus{Conditions: []metav1.Condition{condition}}
}

// answer writes the Work's status, if it has changed.
func (p *pass) answer(ctx context.Context, status agent.WorkStatus) error {
	var previous agent.WorkStatus
	if latest := p.answerWrite.Over(p.work); latest.UID == p.work.UID {
		previous = latest.Status
	}
	status.ObservedGeneration, status.Digest = p.work.Generation, p.work.Spec.Content.Digest
	status.Conditions = conditions.Stamp(status.Conditions, previous.Conditions, 0, p.now)
	status.FailedPlacements = stampObjects(status.FailedPlacements, previous.FailedPlacements, p.now)
	status.PendingRemovals = stampObjects(status.PendingRemovals, previous.PendingRemovals, p.now)
	stampDifferences(&status.ObjectReports, previous.ObjectReports, p.now)
	if equality.Semantic.DeepEqual(status, previous) {
		return nil
	}
	sameVerdicts := previous.ObservedGeneration == status.ObservedGeneration &&
		slices.EqualFunc(previous.Conditions, status.Conditions, func(a, b metav1.Condition) bool {
			return a.Type == b.Type && a.Status == b.Status && a.Reason == b.Reason
		})
	if due := p.answeredAt.Add(detailInterval); sameVerdicts && due.After(p.now) {
		p.wake.at(due)
		return nil
	}
	written := &agent.Work{Namespace: p.work.Namespace, Name: p.work.Name}
	if err := p.Hub.Status().Patch(ctx, written, daemon.Replace("status", status, p.work)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("answering the hub: %w", err)
	}
	p.answerWrite.Record(written)
	p.answeredAt = p.now
	return nil
}

func stampObjects(objects, previous []placement.ObjectCondition, now time.Time) []placement.ObjectCondition {
	objects = objects[:min(len(objects), placement.MaxObjectReports)]
	for i, object := range objects {
		var earlier []metav1.Condition
		if j := slices.IndexFunc(previous, func(o placement.ObjectCondition) bool { return o.ResourceIdentifier == object.ResourceIdentifier }); j >= 0 {
			earlier = append(earlier, previous[j].Condition)
		}
		objects[i].Condition = conditions.Stamp([]metav1.Condition{object.Condition}, earlier, 0, now)[0]
	}
	return objects
}
