package applier

import (
	"context"
	"errors"
	"fmt"
	"path"

	"k8s.io/apimachinery/pkg/api/meta"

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

// checkOwnership makes the object this placement's, unless it is someone else's.
func (p *pass) checkOwnership(ctx context.Context, o *object) error {
	key, live := p.inventory.key, o.live
	var labelled agent.PlacementKey
	if live != nil {
		labelled = agent.PlacedBy(live.GetLabels())
		switch {
		case live.GetDeletionTimestamp() != nil:
			return fmt.Errorf("it is being deleted on the member, and is applied again after that%s", heldBy(live))
		case labelled == key:
		case live.GetLabels()[agent.InstalledLabel] != "":
			return faultf(placement.ReasonFailedToTakeOver, "it belongs to the member agent")
		case labelled.Name != "" && p.hasWork(ctx, labelled):
			return takenBy(labelled)
		case live.GetUID() != o.UID && !isKubeFleets(live):
			if err := p.checkTakeover(ctx, o); err != nil {
				return err
			}
		}
	}
	// The ledger settles it between placements that reach an object at the same moment.
	if owner := p.ledger.claim(o.ID, key, func(other agent.PlacementKey) bool { return labelled != key && p.hasWork(ctx, other) }); owner != key {
		return takenBy(owner)
	}
	return nil
}

// checkTakeover says whether the apply strategy lets an object that the fleet did not place be adopted.
func (p *pass) checkTakeover(ctx context.Context, o *object) error {
	switch owners := o.live.GetOwnerReferences(); {
	case p.strategy.WhenToTakeOver == placement.Never:
		return faultf(placement.ReasonNotTakenOver, "it exists on the member, and whenToTakeOver is Never")
	case len(owners) > 0 && !p.strategy.AllowCoOwnership:
		return faultf(placement.ReasonFailedToTakeOver, "it exists on the member, owned by %s %s, and allowCoOwnership is not set", owners[0].Kind, owners[0].Name)
	case p.strategy.WhenToTakeOver != placement.IfNoDiff:
		return nil
	}
	if err := p.compare(ctx, o, false); err != nil || o.difference == nil {
		return err
	}
	return faultf(placement.ReasonFailedToTakeOver, "it exists on the member, and differs in %s", o.difference)
}

func takenBy(owner agent.PlacementKey) error {
	return faultf(placement.ReasonFailedToTakeOver, "placement %s has it, and an object can belong to only one", path.Join(owner.Namespace, owner.Name))
}
