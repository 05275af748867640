package applier

import (
	"context"
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

// isContainer reports whether deleting an object deletes others.
func (e *entry) isContainer() bool {
	return e.GroupKind() == content.NamespaceKind || e.GroupKind() == content.CRDKind
}

// checkEmpty fails while a container holds placed objects. It reports whether it holds any of a placement that the
// hub does not know, which may never go.
func (p *pass) checkEmpty(ctx context.Context, container *entry, live *unstructured.Unstructured) (holdsRetained bool, err error) {
	definedKind, _, _ := unstructured.NestedString(live.Object, "spec", "names", "kind")
	inside := p.ledger.owned(func(id content.ID) bool {
		if container.GroupKind() == content.NamespaceKind {
			return id.Namespace == container.Name
		}
		return id.Kind == definedKind && defines(container, id)
	})
	for _, id := range slices.SortedFunc(maps.Keys(inside), content.ID.Compare) {
		owner := inside[id]
		if !p.hasWork(ctx, owner) {
			return true, nil
		}
		if err == nil {
			err = faultf(placement.ReasonStillInUse, "it still holds %s, of placement %s", content.Ref{ID: id}, path.Join(owner.Namespace, owner.Name))
		}
	}
	return false, err
}

// spareContainersOfRetained makes the containers of retained objects count as adopted, so that they are never deleted.
func (p *pass) spareContainersOfRetained(leaving []*entry) {
	for _, container := range leaving {
		if container.Created && container.isContainer() &&
			slices.ContainsFunc(leaving, func(e *entry) bool {
				return e.Retained && (defines(container, e.ID) || (container.GroupKind() == content.NamespaceKind && e.Namespace == container.Name))
			}) {
			p.inventory.update(container, func(r *record) { r.Created = false })
		}
	}
}
