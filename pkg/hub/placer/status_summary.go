package placer

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// steps follow Scheduled, in order, each with the placement's reasons for True, False and Unknown.
var steps = []struct{ name, whenTrue, whenFalse, whenUnknown string }{
	{placement.ConditionRolloutStarted, placement.ReasonRolloutStarted, placement.ReasonRolloutNotStartedYet, placement.ReasonRolloutExternal},
	{placement.ConditionOverridden, placement.ReasonNoOverrideSpecified, placement.ReasonOverriddenFailed, placement.ReasonOverriddenPending},
	{placement.ConditionWorkSynchronized, placement.ReasonWorkSynchronized, placement.ReasonWorkNotSynchronizedYet, placement.ReasonWorkSynchronizedUnknown},
	{placement.ConditionApplied, placement.ReasonApplySucceeded, placement.ReasonApplyFailed, placement.ReasonApplyPending},
	{placement.ConditionAvailable, placement.ReasonAvailable, placement.ReasonNotAvailableYet, placement.ReasonAvailableUnknown},
	{placement.ConditionDiffReported, placement.ReasonDiffCompleted, placement.ReasonDiffFailed, placement.ReasonDiffPending},
}

// group is the clusters on which a condition has one status.
type group struct {
	clusters []string
	// first is the condition on the first of them.
	first metav1.Condition
}

func groupBy(entries []placement.ClusterStatus, conditionType string, matches func(metav1.Condition) bool) group {
	var g group
	for _, entry := range entries {
		if c := meta.FindStatusCondition(entry.Conditions, conditionType); c != nil && matches(*c) {
			if g.clusters = append(g.clusters, entry.ClusterName); len(g.clusters) == 1 {
				g.first = *c
			}
		}
	}
	return g
}

func hasStatus(status metav1.ConditionStatus) func(metav1.Condition) bool {
	return func(c metav1.Condition) bool { return c.Status == status }
}

func hasReason(reason string) func(metav1.Condition) bool {
	return func(c metav1.Condition) bool { return c.Reason == reason }
}

// agreedIndex is the revision that all clusters have been sent, if there is one.
func agreedIndex(picked []placement.ClusterStatus) string {
	if len(picked) == 0 || slices.ContainsFunc(picked, func(s placement.ClusterStatus) bool {
		return s.ObservedResourceIndex != picked[0].ObservedResourceIndex
	}) {
		return ""
	}
	return picked[0].ObservedResourceIndex
}

// message names the clusters, and quotes the first.
func (g group) message() string {
	if len(g.clusters) == 1 {
		return g.clusters[0] + ": " + g.first.Message
	}
	return fmt.Sprintf("%s. %s: %s", prose.List(g.clusters), g.clusters[0], g.first.Message)
}

// summarize gives the placement's steps after Scheduled. Unknown outranks False, and the steps end with the first
// that is not True.
func (p *pass) summarize(picked []placement.ClusterStatus) []metav1.Condition {
	if len(picked) == 0 {
		return nil
	}
	if p.isExternal() && agreedIndex(picked) == "" {
		return []metav1.Condition{conditions.Unknown(placement.ConditionRolloutStarted, placement.ReasonRolloutExternal,
			"Staged update runs have not brought all clusters to one revision.")}
	}
	var summary []metav1.Condition
	for _, step := range steps {
		if g := groupBy(picked, step.name, hasStatus(metav1.ConditionUnknown)); len(g.clusters) > 0 {
			return append(summary, conditions.Unknown(step.name, step.whenUnknown, g.message()))
		}
		if g := groupBy(picked, step.name, hasStatus(metav1.ConditionFalse)); len(g.clusters) > 0 {
			return append(summary, conditions.False(step.name, step.whenFalse, g.message()))
		}
		if len(groupBy(picked, step.name, hasStatus(metav1.ConditionTrue)).clusters) == 0 {
			continue // The step belongs to another apply strategy.
		}
		if g := groupBy(picked, step.name, hasReason(placement.ReasonOverridden)); len(g.clusters) > 0 {
			step.whenTrue = placement.ReasonOverridden
		}
		untracked := groupBy(picked, step.name, hasReason(placement.ReasonNotAllTrackable))
		summary = append(summary, conditions.True(step.name, step.whenTrue,
			cmp.Or(untracked.first.Message, "True on "+prose.Count(len(picked), "cluster")+".")))
	}
	return summary
}

// summarizeRemovals gives the condition that is there only while a removal is pending.
func summarizeRemovals(entries []placement.ClusterStatus) (metav1.Condition, bool) {
	g := groupBy(entries, placement.ConditionRemoved, hasStatus(metav1.ConditionFalse))
	if len(g.clusters) == 0 {
		return metav1.Condition{}, false
	}
	return conditions.False(placement.ConditionRemoved, placement.ReasonRemovalPending, g.message()), true
}
