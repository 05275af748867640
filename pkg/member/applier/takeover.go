package applier

import (
	"context"
	"errors"
	"fmt"
	"path"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

// checkScope repeats the hub's checks of where a placement may write.
func (p *pass) checkScope(at address) error {
	namespaced, own := at.mapping.Scope.Name() == meta.RESTScopeNameNamespace, p.inventory.key.Namespace
	switch {
	case namespaced != (at.Namespace != ""):
		return fmt.Errorf("kind %s has another scope on this member than on the hub", at.Kind)
	case agent.IsReservedNamespace(at.Namespace) || (at.GroupKind() == content.NamespaceKind && agent.IsReservedNamespace(at.Name)):
		return errors.New("nothing is placed in the namespaces kube-* and fleet-*")
	case own != "" && at.Namespace != own:
		return fmt.Errorf("a ResourcePlacement may write only in its own namespace, %s", own)
	default:
		return nil
	}
}

// checkOwnership makes the object this placement's, unless it is someone else's. live is nil if it does not exist.
func (p *pass) checkOwnership(ctx context.Context, e *entry, live *unstructured.Unstructured) error {
	key := p.inventory.key
	var labelled agent.PlacementKey
	if live != nil {
		labelled = agent.PlacedBy(live.GetLabels())
		switch owners := live.GetOwnerReferences(); {
		case live.GetDeletionTimestamp() != nil:
			return fmt.Errorf("it is being deleted on the member, and is applied again after that%s", heldBy(live))
		case labelled == key:
		case live.GetLabels()[agent.InstalledLabel] != "":
			return faultf(placement.ReasonFailedToTakeOver, "it belongs to the member agent")
		case labelled.Name != "" && p.hasWork(ctx, labelled):
			return takenBy(labelled)
		case len(owners) > 0 && live.GetUID() != e.UID:
			return faultf(placement.ReasonFailedToTakeOver, "it exists on the member, and is owned by %s %s", owners[0].Kind, owners[0].Name)
		}
	}
	// The ledger settles it between placements that reach an object at the same moment.
	if owner := p.ledger.claim(e.ID, key, func(other agent.PlacementKey) bool { return labelled != key && p.hasWork(ctx, other) }); owner != key {
		return takenBy(owner)
	}
	return nil
}

func takenBy(owner agent.PlacementKey) error {
	return faultf(placement.ReasonFailedToTakeOver, "placement %s has it, and an object can belong to only one", path.Join(owner.Namespace, owner.Name))
}
