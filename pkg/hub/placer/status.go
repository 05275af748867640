package placer

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/overview"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// News other than success is held back, since most of it is soon overtaken. Each cluster's entry costs the API server
// work, so the more that wait to be written, the longer the delay.
const (
	statusDelay        = time.Second
	longestStatusDelay = 30 * time.Second
	entriesPerSecond   = 100
)

// problem is why a placement cannot be decided, as its Scheduled condition.
type problem struct {
	metav1.Condition
}

func (p *problem) Error() string { return p.Message }

const nothingLost = ". What is already placed stays as it is."

// invalid is a problem that the user must mend.
func invalid(reason string, cause error) *problem {
	return &problem{conditions.False(placement.ConditionScheduled, reason, cause.Error()+nothingLost)}
}

// held is a problem that may pass.
func held(cause error) *problem {
	return &problem{conditions.Unknown(placement.ConditionScheduled, placement.ReasonSchedulePending, cause.Error()+nothingLost)}
}

// reportHeld shows in the status an error that ends the pass.
func (p *pass) reportHeld(ctx context.Context, cause error) error {
	p.problem = held(cause)
	return p.writeStatus(ctx)
}

// writeStatus writes the status if it has changed: success at once, anything else once it has lasted.
func (p *pass) writeStatus(ctx context.Context) error {
	stored, status := *p.placement.GetStatus(), p.status()
	copied := p.key.Namespace == "" && p.placement.GetSpec().StatusReportingScope == placement.NamespaceAccessible
	if p.holdBack(stored, status) {
		return nil
	}
	if copied {
		synced, err := p.copyStatus(ctx, status)
		if err != nil {
			return err
		}
		status.Conditions = slices.Concat(status.Conditions, conditions.Stamp([]metav1.Condition{synced}, stored.Conditions, p.placement.GetGeneration(), p.now))
	}
	if equality.Semantic.DeepEqual(stored, status) {
		return nil
	}
	written, err := p.patchStatus(ctx, status)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	p.placementWrite.Record(written)
	p.announce(overview.ProgressOf(stored.Conditions), overview.ProgressOf(status.Conditions))
	return nil
}

// patchStatus gives the placement as it is afterwards. It has only the metadata sent back, since a status can be large.
func (p *pass) patchStatus(ctx context.Context, status placement.Status) (placement.Object, error) {
	answer := &metav1.PartialObjectMetadata{Namespace: p.key.Namespace, Name: p.key.Name}
	answer.SetGroupVersionKind(placement.GroupVersion.WithKind(p.kinds.PlacementKind))
	if err := p.client.Status().Patch(ctx, answer, daemon.Replace("status", status, p.placement)); err != nil {
		return nil, fmt.Errorf("writing the status: %w", err)
	}
	written := twins.Clone(p.kinds.Placement)
	// The patch held only if the generation, and so the spec, was the same.
	*written.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta), *written.GetSpec(), *written.GetStatus() = answer.ObjectMeta, *p.placement.GetSpec(), status
	compact(written)
	return written, nil
}

func (p *pass) holdBack(stored, status placement.Status) bool {
	stored.Conditions = slices.Clone(stored.Conditions)
	meta.RemoveStatusCondition(&stored.Conditions, p.kinds.PlacementKind+placement.ConditionStatusSynced)
	succeeded := !slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool { return c.Status != metav1.ConditionTrue })
	if succeeded || (!p.statusDueAt.IsZero() && !p.now.Before(p.statusDueAt)) || equality.Semantic.DeepEqual(stored, status) {
		p.statusDueAt = time.Time{}
		p.hold(0)
		return false
	}
	if p.statusDueAt.IsZero() {
		p.statusDueAt = p.now.Add(min(statusDelay+time.Duration(p.memories.heldEntries.Load())*time.Second/entriesPerSecond, longestStatusDelay))
	}
	p.hold(int64(len(status.PlacementStatuses)))
	p.wakeAt(p.statusDueAt)
	return true
}

func (p *pass) hold(entries int64) {
	p.memories.heldEntries.Add(entries - p.heldEntries)
	p.heldEntries = entries
}

func (p *pass) status() placement.Status {
	previous := p.placement.GetStatus()
	status := placement.Status{SelectedResources: previous.SelectedResources}
	if latest := p.next.Latest; latest != nil {
		status.ObservedResourceIndex, status.SelectedResourceCount = strconv.FormatInt(latest.Index, 10), latest.Content.Objects
		if p.latestDigest == latest.Content.Digest {
			status.SelectedResources = identifiers(p.latest)
		}
	}

	var picked, entries []placement.ClusterStatus
	waitingFor := p.blockers()
	costs, total := p.costs()
	status.EstimatedHourlyCost = total
	for _, t := range p.clusters {
		if t.removed() && t.Dropped {
			continue
		}
		entry := p.clusterStatus(t, waitingFor)
		entry.EstimatedHourlyCost = costs[t.Name]
		if entries = append(entries, entry); !t.Dropped {
			picked = append(picked, entry)
		}
	}
	if p.isExternal() {
		status.ObservedResourceIndex = agreedIndex(picked)
	}
	status.ClusterCounts = count(picked)
	status.ClusterCounts.Removing = int32(len(entries) - len(picked))

	var top []metav1.Condition
	switch {
	case p.placement.GetDeletionTimestamp() != nil:
	case p.problem != nil:
		top = append(top, p.problem.Condition)
	default:
		top = append(append(top, p.scheduledCondition()), p.summarize(picked)...)
		entries = append(entries, p.unfilledSlots()...)
	}
	if removal, pending := summarizeRemovals(entries); pending {
		top = append(top, removal)
	}
	for i := range top {
		top[i].Type = p.kinds.PlacementKind + top[i].Type
	}
	status.Conditions = conditions.Stamp(top, previous.Conditions, p.placement.GetGeneration(), p.now)

	earlier := make(map[string][]metav1.Condition, len(previous.PlacementStatuses))
	for _, entry := range previous.PlacementStatuses {
		earlier[entry.ClusterName] = entry.Conditions
	}
	for i, entry := range entries {
		entries[i].Conditions = conditions.Stamp(entry.Conditions, earlier[entry.ClusterName], p.placement.GetGeneration(), p.now)
	}
	status.PlacementStatuses = withinBudget(entries)
	status.ClusterCounts.Omitted = int32(len(entries) - len(status.PlacementStatuses))
	return status
}

func count(picked []placement.ClusterStatus) placement.ClusterCounts {
	counts := placement.ClusterCounts{Selected: int32(len(picked))}
	for _, entry := range picked {
		if meta.IsStatusConditionTrue(entry.Conditions, placement.ConditionApplied) {
			counts.Applied++
		}
		if meta.IsStatusConditionTrue(entry.Conditions, placement.ConditionAvailable) {
			counts.Available++
		}
	}
	return counts
}

func (p *pass) scheduledCondition() metav1.Condition {
	message := p.schedulingMessage()
	if unread := p.selection.Unread; len(unread) > 0 {
		message += " Objects of these API groups are left out while the hub cannot read them: " + prose.List(unread) + "."
	}
	if len(p.selection.Bundle) == 0 {
		message += " The resource selectors match nothing."
	}
	if p.unfilled() > 0 || (p.policy.Type() == placement.PickAll && slices.ContainsFunc(p.scheduled.Rejections, scheduler.Rejection.Undecided)) {
		return conditions.False(placement.ConditionScheduled, placement.ReasonPolicyUnfulfilled, message)
	}
	return conditions.True(placement.ConditionScheduled, placement.ReasonPolicyFulfilled, message)
}

func (p *pass) schedulingMessage() string {
	picked, rejections := len(p.scheduled.Picks), p.scheduled.Rejections
	sentences := []string{"Picked " + prose.Count(picked, "cluster")}
	if p.unfilled() > 0 {
		sentences[0] = fmt.Sprintf("Picked %d of %s", picked, prose.Count(p.scheduled.Wanted, "cluster"))
	} else if picked > 0 || p.policy.Type() != placement.PickAll {
		rejections = slices.DeleteFunc(slices.Clone(rejections), func(r scheduler.Rejection) bool { return !r.Undecided() })
	}
	sentences = append(sentences, p.policy.Unreported(p.members.sorted)...)
	const shown = 3
	for _, r := range rejections[:min(shown, len(rejections))] {
		sentences = append(sentences, rejectionSentence(r))
	}
	sentences = append(sentences, p.scheduled.Notes[:min(shown, len(p.scheduled.Notes))]...)
	return strings.Join(sentences, ". ") + "."
}

func rejectionSentence(r scheduler.Rejection) string {
	return fmt.Sprintf("Cluster %s was not picked: %s", r.Name, r.Why())
}

// unfilledSlots gives each open slot an entry without a name, as long as there are rejections to explain it.
func (p *pass) unfilledSlots() []placement.ClusterStatus {
	var slots []placement.ClusterStatus
	for _, r := range p.scheduled.Rejections[:min(p.unfilled(), len(p.scheduled.Rejections))] {
		slots = append(slots, placement.ClusterStatus{Conditions: []metav1.Condition{
			conditions.False(placement.ConditionScheduled, placement.ReasonScheduleFailed, rejectionSentence(r)+"."),
		}})
	}
	return slots
}
