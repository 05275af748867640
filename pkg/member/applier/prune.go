package applier

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// prune sees off the objects that the inventory records and the bundle does not hold.
func (p *pass) prune(ctx context.Context) {
	if len(p.inventory.entries) == len(p.bundle) {
		return
	}
	var leaving []*entry
	for _, id := range slices.SortedFunc(maps.Keys(p.inventory.entries), content.ID.Compare) {
		if p.bundle.Find(id) == nil {
			leaving = append(leaving, p.inventory.entries[id])
		}
	}
	p.spareContainersOfRetained(leaving)
	var finalizing *entry
	for _, wave := range slices.Backward(inWaves(leaving)) {
		sideBySide(slices.DeleteFunc(slices.Clone(wave), func(e *entry) bool { return p.isWaiting(ctx, e) }), func(e *entry) {
			p.settle(e, p.seeOff(ctx, e, finalizing), placement.ReasonRemovalFailed)
		})
		for _, e := range wave {
			if e.fault != nil {
				p.pending = append(p.pending, objectCondition(e, placement.ConditionRemoved, e.fault.reason, e.fault.message))
				continue
			}
			delete(p.inventory.entries, e.ID)
			p.inventory.changed.Store(true)
			p.ledger.release(e.ID, p.inventory.key)
		}
		finalizing = cmp.Or(finalizing, finalizingResource(wave, leaving))
	}
}

// isWaiting reports whether an object that could not go last time is unchanged, and not due for another try.
func (p *pass) isWaiting(ctx context.Context, e *entry) bool {
	_, watch, err := p.kinds.locate(anyVersion(e))
	// What a container waits for is known from memory.
	if err != nil || e.fault == nil || e.fault.reason == placement.ReasonStillInUse || !e.retry.due.After(p.now) ||
		watch.seen(ctx, e.Namespace, e.Name) == nil {
		return false
	}
	p.wake.at(e.retry.due)
	return true
}

// anyVersion names an object that is to go, whose version the member may have stopped serving.
func anyVersion(e *entry) content.Ref {
	return content.Ref{ID: e.ID}
}

// seeOff deletes or releases one object. It returns nil once the object is no longer the placement's.
func (p *pass) seeOff(ctx context.Context, e, finalizing *entry) error {
	at, _, err := p.kinds.locate(anyVersion(e))
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	live, err := p.api.get(ctx, at)
	if err != nil || live == nil || agent.PlacedBy(live.GetLabels()) != p.inventory.key {
		return err
	}
	release := func() error { return client.IgnoreNotFound(p.api.unmark(ctx, at, live.GetUID())) }

	removal := p.work.Spec.Removal
	switch {
	case e.Retained && removal == "":
		return faultf(placement.ReasonRetained, "the hub was restored, and no revision since has named it; "+
			"to let it go, delete it or remove its label %s", agent.PlacementLabel)
	case e.Retained || removal == placement.Abandon:
		return release()
	case live.GetDeletionTimestamp() != nil:
		return terminating(live)
	case e.isContainer() && (!e.Created || e.UID != live.GetUID()):
		return release()
	}
	if removal == "" && (e.isContainer() || e.GroupKind() == content.ClaimKind) {
		if err := p.awaitGrace(e); err != nil {
			return err
		}
	}
	if finalizing != nil {
		return faultf(placement.ReasonStillInUse, "%s may need it to finish being deleted", finalizing.Ref)
	}
	if e.isContainer() {
		if holdsRetained, err := p.checkEmpty(ctx, e, live); err != nil {
			return err
		} else if holdsRetained {
			return release()
		}
	}
	log.FromContext(ctx).Info("Deleting an object that is no longer placed", "object", e.String())
	held, err := p.api.delete(ctx, at, live.GetUID())
	if held == nil {
		return err
	}
	return terminating(held)
}

// awaitGrace gives the user time to put back what holds data, or other objects.
func (p *pass) awaitGrace(e *entry) error {
	if e.DroppedAt.IsZero() {
		p.inventory.update(e, func(r *record) { r.DroppedAt = p.now.UTC().Truncate(time.Second) })
	}
	due := e.DroppedAt.Add(p.RemovalGrace)
	if !due.After(p.now) {
		return nil
	}
	message := fmt.Sprintf("it is no longer selected, and will be deleted at %s unless it is selected again", due.Format(time.RFC3339))
	return &fault{reason: placement.ReasonGracePeriod, message: message, until: due}
}

func terminating(live *unstructured.Unstructured) error {
	return faultf(placement.ReasonTerminating, "it is being deleted%s", heldBy(live))
}

func heldBy(live *unstructured.Unstructured) string {
	if finalizers := live.GetFinalizers(); len(finalizers) > 0 {
		return "; it waits for the finalizer " + prose.List(finalizers)
	}
	return ""
}

// finalizingResource finds a custom resource that is still being deleted while its CRD is to go too. Its operator is
// likely among the rest, and must outlive it.
func finalizingResource(wave, leaving []*entry) *entry {
	for _, e := range wave {
		if e.fault != nil && e.fault.reason == placement.ReasonTerminating && e.Group != "" &&
			slices.ContainsFunc(leaving, func(crd *entry) bool { return defines(crd, e.ID) }) {
			return e
		}
	}
	return nil
}

// defines reports whether an entry is a CRD of an object's group.
func defines(crd *entry, id content.ID) bool {
	_, group, _ := strings.Cut(crd.Name, ".")
	return crd.GroupKind() == content.CRDKind && group == id.Group
}
