package placer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
)

// clusterStatus is a cluster's entry. Its steps end with the first that is not True.
func (p *pass) clusterStatus(t *target, blockers string) placement.ClusterStatus {
	entry := placement.ClusterStatus{ClusterName: t.Name}
	if t.Order != nil {
		entry.ObservedResourceIndex = strconv.FormatInt(t.Order.ResourceIndex, 10)
		entry.AppliedOverrides, entry.Replicas = t.Order.AppliedOverrides, listReplicas(t.Order.Replicas)
	}
	if t.answered() {
		entry.ObjectReports = p.withEnvelopes(t.work.Status.ObjectReports)
	}
	if t.Dropped {
		entry.Conditions = []metav1.Condition{conditions.False(placement.ConditionRemoved, placement.ReasonRemovalPending, p.whyNotRemoved(t, blockers))}
		return entry
	}
	answers := []metav1.Condition{
		t.answerCondition(placement.ConditionApplied, placement.ReasonApplyPending),
		t.liveAnswer(placement.ConditionAvailable, placement.ReasonAvailableUnknown),
	}
	if p.next.Options.ApplyStrategy.Type == placement.ReportDiff {
		answers = []metav1.Condition{t.liveAnswer(placement.ConditionDiffReported, placement.ReasonDiffPending)}
	}
	for _, step := range append([]metav1.Condition{
		conditions.True(placement.ConditionScheduled, placement.ReasonScheduled, p.scores(t)),
		p.rolloutCondition(t, blockers),
		p.overrideCondition(t),
		t.syncCondition(),
	}, answers...) {
		if entry.Conditions = append(entry.Conditions, step); step.Status != metav1.ConditionTrue {
			break
		}
	}
	if t.answers(placement.ConditionRemoved, metav1.ConditionFalse) {
		entry.Conditions = append(entry.Conditions, *t.answer(placement.ConditionRemoved))
	}
	return entry
}

func listReplicas(replicas agent.Replicas) (list []placement.WorkloadReplicas) {
	for _, workload := range slices.Sorted(maps.Keys(replicas)) {
		list = append(list, placement.WorkloadReplicas{Workload: workload, Replicas: replicas[workload]})
	}
	return list
}

func (p *pass) scores(t *target) string {
	if p.policySpec().PlacementType != placement.PickN {
		return ""
	}
	scores := fmt.Sprintf("Picked with affinity score %d and spread score %d.", t.AffinityScore, t.SpreadScore)
	if t.Misfit != "" && !t.available() {
		scores += " The pods were not known to fit: " + t.Misfit + "."
	}
	return scores
}

// withEnvelopes says which envelope each object came in, which only the hub knows.
func (p *pass) withEnvelopes(reports placement.ObjectReports) placement.ObjectReports {
	if p.renderer == nil || len(p.renderer.Envelopes) == 0 {
		return reports
	}
	reports = *reports.DeepCopy()
	note := func(id *placement.ResourceIdentifier) { id.Envelope = p.renderer.Envelopes[idOf(*id)] }
	for i := range reports.FailedPlacements {
		note(&reports.FailedPlacements[i].ResourceIdentifier)
	}
	for i := range reports.DriftedPlacements {
		note(&reports.DriftedPlacements[i].ResourceIdentifier)
	}
	for i := range reports.DiffedPlacements {
		note(&reports.DiffedPlacements[i].ResourceIdentifier)
	}
	return reports
}

// overrideError is set if the cluster cannot be sent the latest revision. A run checks that for itself.
func (p *pass) overrideError(t *target) error {
	if t.wanted.rendering == nil || p.isExternal() {
		return nil
	}
	return t.wanted.err
}

func (p *pass) rolloutCondition(t *target, blockers string) metav1.Condition {
	sent := t.Order != nil && !t.removing()
	switch {
	case p.isExternal() && !sent:
		return conditions.Unknown(placement.ConditionRolloutStarted, placement.ReasonRolloutExternal, "No staged update run has reached it.")
	case p.isExternal() || t.isCurrent() || p.overrideError(t) != nil || (sent && p.problem != nil):
		return conditions.True(placement.ConditionRolloutStarted, placement.ReasonRolloutStarted, "")
	default:
		return conditions.False(placement.ConditionRolloutStarted, placement.ReasonRolloutNotStartedYet, t.whyWaiting(blockers))
	}
}

func (p *pass) overrideCondition(t *target) metav1.Condition {
	switch err := p.overrideError(t); {
	case err != nil:
		return conditions.False(placement.ConditionOverridden, placement.ReasonOverriddenFailed, err.Error())
	case t.Order != nil && len(t.Order.Cluster)+len(t.Order.Namespaced) > 0:
		return conditions.True(placement.ConditionOverridden, placement.ReasonOverridden, "")
	default:
		return conditions.True(placement.ConditionOverridden, placement.ReasonNoOverrideSpecified, "")
	}
}

func (t *target) whyWaiting(blockers string) string {
	switch {
	case t.step == rollout.AwaitReplacement && t.budgetRefusal != nil:
		return "It keeps the objects, since " + t.budgetRefusal.Error() + "."
	case t.step == rollout.AwaitReplacement:
		return "It keeps the objects until the clusters that replace it are available." + blockers
	case t.step == rollout.AwaitContact:
		return "It is skipped, as " + t.member.silence + "."
	case t.step == rollout.AwaitSurge:
		return "It waits for maxSurge." + blockers
	case t.step == rollout.AwaitReady && blockers == "":
		return "It waits for maxUnavailable, which allows no cluster to be disrupted; raise it, or let the policy pick more clusters."
	case t.step == rollout.AwaitReady:
		return "It waits for maxUnavailable." + blockers
	default:
		return "It waits for the placement to be scheduled."
	}
}

// blockers names the clusters that hold a rollout up.
func (p *pass) blockers() string {
	var blockers []string
	for _, t := range p.clusters {
		var why string
		switch {
		case t.Order == nil || t.step == rollout.AwaitContact:
			continue
		case t.member.silence != "":
			why = t.member.silence
		case t.removing():
			why = "it is removing the objects"
		case !t.answered():
			why = "it is applying"
		case t.health == rollout.Failed:
			why = "it is not available"
		case t.health == rollout.Pending:
			why = "it is within unavailablePeriodSeconds"
		default:
			continue
		}
		blockers = append(blockers, t.Name+", as "+why)
	}
	if len(blockers) == 0 {
		return ""
	}
	return " Not ready: " + prose.List(blockers) + "."
}

func (p *pass) whyNotRemoved(t *target, blockers string) string {
	switch {
	case !t.removing() && p.isExternal():
		return "It keeps the objects until a staged update run removes them."
	case !t.removing():
		return t.whyWaiting(blockers)
	case t.syncErr != nil:
		return t.syncErr.Error()
	case t.answer(placement.ConditionRemoved) != nil && t.member.silence == "":
		return t.answer(placement.ConditionRemoved).Message
	default:
		return t.noAnswer()
	}
}

func (t *target) syncCondition() metav1.Condition {
	if t.syncErr != nil {
		return conditions.False(placement.ConditionWorkSynchronized, placement.ReasonSyncWorkFailed, t.syncErr.Error())
	}
	return conditions.True(placement.ConditionWorkSynchronized, placement.ReasonAllWorkSynced, "")
}

func (t *target) answerCondition(conditionType, pendingReason string) metav1.Condition {
	if answer := t.answer(conditionType); answer != nil {
		return *answer
	}
	return conditions.Unknown(conditionType, pendingReason, t.noAnswer())
}

// liveAnswer is an answer that means success, and so holds only while the member is heard from.
func (t *target) liveAnswer(conditionType, pendingReason string) metav1.Condition {
	if t.member.silence != "" {
		return conditions.Unknown(conditionType, pendingReason, t.noAnswer())
	}
	return t.answerCondition(conditionType, pendingReason)
}

func (t *target) noAnswer() string {
	if t.member.silence != "" {
		return "There is no word from the member: " + t.member.silence + "."
	}
	return "The member has not answered yet."
}
