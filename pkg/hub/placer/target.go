package placer

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
)

// target is one cluster of a placement, with everything that a pass knows of it.
type target struct {
	agent.ClusterDecision
	member member
	// work is nil if there is none yet.
	work *agent.Work

	// wanted is set for picked clusters, once the placement is scheduled.
	wanted wanted
	health rollout.Health
	step   rollout.Step
	// budgetRefusal says why the disruption budget keeps a move from leaving the cluster.
	budgetRefusal error
	// syncErr says why the Work could not be written.
	syncErr error
}

// addTarget returns nil for a cluster that is not a member.
func (p *pass) addTarget(decided agent.ClusterDecision) *target {
	m, isMember := p.members.byName[decided.Name]
	if !isMember {
		return nil
	}
	t := &target{ClusterDecision: decided, member: m, work: p.works[decided.Name]}
	p.clusters, p.byName[t.Name] = append(p.clusters, t), t
	return t
}

// target finds a cluster of the placement, or gives nil.
func (p *pass) target(name string) *target {
	return p.byName[name]
}

func (p *pass) dropTargets(matches func(*target) bool) {
	p.clusters = slices.DeleteFunc(p.clusters, matches)
	maps.DeleteFunc(p.byName, func(_ string, t *target) bool { return matches(t) })
}

// isCurrent reports whether the cluster has been sent what it should have of the latest revision.
func (t *target) isCurrent() bool {
	return t.Order != nil && t.wanted.rendering != nil && t.wanted.err == nil && t.Order.Digest == t.wanted.digest
}

// takeCredit reports whether the cluster has been sent a delivery's content, as part of whichever revision. If so, it
// counts as having that delivery.
func (t *target) takeCredit(delivery agent.Delivery) bool {
	if t.Order == nil || t.Order.Digest != delivery.Digest {
		return false
	}
	t.Order.Delivery = delivery
	return true
}

// answered reports whether the Work's status is the member's answer to the cluster's present order.
func (t *target) answered() bool {
	return t.Order != nil && t.work != nil && t.work.Spec.Sequence == t.Order.Sequence && t.work.Answered()
}

// answer is one of the conditions of that answer, or nil.
func (t *target) answer(conditionType string) *metav1.Condition {
	if !t.answered() {
		return nil
	}
	return meta.FindStatusCondition(t.work.Status.Conditions, conditionType)
}

func (t *target) answers(conditionType string, status metav1.ConditionStatus) bool {
	condition := t.answer(conditionType)
	return condition != nil && condition.Status == status
}

func (t *target) removing() bool {
	return t.Order != nil && t.Order.Removal != ""
}

// removed reports whether the member has confirmed a removal order.
func (t *target) removed() bool {
	return t.removing() && t.answers(placement.ConditionRemoved, metav1.ConditionTrue)
}

// available needs evidence for the present order, from a live member.
func (t *target) available() bool {
	return t.member.silence == "" &&
		(t.answers(placement.ConditionAvailable, metav1.ConditionTrue) || t.answers(placement.ConditionDiffReported, metav1.ConditionTrue))
}

func (t *target) failed() bool {
	return t.member.silence == "" && slices.ContainsFunc(
		[]string{placement.ConditionApplied, placement.ConditionAvailable, placement.ConditionDiffReported},
		func(step string) bool { return t.answers(step, metav1.ConditionFalse) })
}

func (t *target) isUntrackable() bool {
	answer := t.answer(placement.ConditionAvailable)
	return answer != nil && answer.Reason == placement.ReasonNotAllTrackable
}

// healthOf judges a cluster for the rollout.
func (p *pass) healthOf(t *target) rollout.Health {
	if !t.available() {
		delete(p.availableSince, t.Name)
	}
	switch {
	case t.member.silence != "":
		return rollout.Silent
	case t.failed():
		return rollout.Failed
	case !t.available():
		return rollout.Pending
	case t.isUntrackable() && p.now.Before(p.readyAt(t)):
		return rollout.Pending
	default:
		return rollout.Ready
	}
}

// readyAt is when a cluster with untrackable objects has waited long enough. The wait is by the hub's clock, and
// starts again after a restart.
func (p *pass) readyAt(t *target) time.Time {
	seen, ok := p.availableSince[t.Name]
	if !ok || seen.sequence != t.Order.Sequence {
		seen = sighting{sequence: t.Order.Sequence, at: p.now}
		p.availableSince[t.Name] = seen
	}
	return seen.at.Add(p.budget.UnavailablePeriod)
}

// order gives a cluster a new order.
func (p *pass) order(t *target, order agent.Order) {
	p.next.Sequence = max(p.next.Sequence+1, p.now.UnixMicro())
	if order.Sequence = p.next.Sequence; t.Order != nil {
		order.Lineage = t.Order.Next(order.Sequence, t.answers(placement.ConditionApplied, metav1.ConditionTrue))
	}
	t.Order, p.orderedAt[t.Name] = &order, sighting{sequence: order.Sequence, at: p.now}
}

func (p *pass) orderRemoval(t *target, removal placement.PropagationPolicy) {
	p.order(t, agent.Order{ResourceIndex: t.Order.ResourceIndex, Removal: removal})
}
