package placer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// load reads the placement, its Works and its Decision, and starts the next Decision from them.
func (p *pass) load(ctx context.Context) error {
	cached := twins.Clone(p.kinds.Placement)
	if err := p.client.Get(ctx, client.ObjectKey(p.key), cached, client.UnsafeDisableDeepCopy); err == nil {
		p.placement = p.placementWrite.Over(cached)
	} else if !apierrors.IsNotFound(err) {
		return err
	}
	if err := p.loadWorks(ctx); err != nil {
		return err
	}
	if err := p.loadDecision(ctx); err != nil {
		return err
	}
	if err := p.room.load(ctx, p.client); err != nil {
		return err
	}
	p.begin()
	return nil
}

// begin starts the next Decision from the stored one.
func (p *pass) begin() {
	// Set before the fleet is read, so that no change falls between. Scheduling settles them.
	p.followsProperties.Store(true)
	p.followsRoom.Store(true)
	p.members = p.fleet.now()

	p.next = agent.DecisionSpec{Placement: p.key}
	if p.decision != nil {
		p.next = *p.decision.Spec.DeepCopy()
	}
	// A cluster that has left gets no order, so what it holds keeps running.
	for _, decided := range p.next.Clusters {
		p.addTarget(decided)
	}
	p.adoptWorks()
	// A confirmed removal ends a cluster's part.
	if p.isLive() {
		p.dropTargets(func(t *target) bool { return t.Dropped && t.removed() })
	}
}

// loadDecision trusts what this process last read or wrote for as long as the cache agrees, or is only catching up.
func (p *pass) loadDecision(ctx context.Context) error {
	read := func(from client.Reader, options ...client.GetOption) (*agent.Decision, error) {
		decision := &agent.Decision{}
		if err := from.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: p.key.String()}, decision, options...); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
		return decision, nil
	}
	cached, err := read(p.client, client.UnsafeDisableDeepCopy)
	if err != nil {
		return err
	}
	if p.decisionTrusted && versionOf(p.decisionWrite.Over(cached)) == versionOf(p.decision) {
		if p.decisionWrite.Pending() {
			p.wakeIn(freshness.Patience)
		} else {
			p.decision = cached // One copy is enough.
		}
		return nil
	}
	stored, err := read(p.live)
	if err != nil {
		return fmt.Errorf("reading the decision: %w", err)
	}
	// The other caches may then show objects that the hub no longer has. Sent now, they would later be deleted.
	if wentBack(p.decision, stored) || wentBack(cached, stored) || (stored == nil && p.decision != nil && p.isLive()) {
		p.startAfresh(fmt.Errorf("the Decision %s went back, as after a restore", p.key))
		return errWait
	}
	p.decision, p.decisionTrusted = stored, true
	return nil
}

func wentBack(seen, stored *agent.Decision) bool {
	return seen != nil && stored != nil && seen.UID == stored.UID && seen.Generation > stored.Generation
}

func versionOf(decision *agent.Decision) string {
	if decision == nil {
		return ""
	}
	return decision.ResourceVersion
}

// adoptWorks takes in the Works that the Decision does not know, or knows an older order of. They are there when the
// Decision was lost or restored, and their clusters hold objects.
func (p *pass) adoptWorks() {
	for name, work := range p.works {
		p.next.Sequence = max(p.next.Sequence, work.Spec.Sequence)
		t := p.target(name)
		// A Work from before the member left is on its way out. Taken for a pick, it would be one too many, and be removed.
		if t == nil && work.Spec.Removal == "" && !work.CreationTimestamp.Time.Before(p.members.byName[name].joinedAt) {
			t = p.addTarget(agent.ClusterDecision{Name: name})
		}
		// A removal order with no Decision outlives its placement, and needs none.
		if t == nil || (t.Order != nil && t.Order.Sequence >= work.Spec.Sequence) || (t.Order == nil && work.Spec.Removal != "") {
			continue
		}
		t.Order = &agent.Order{Lineage: work.Spec.Lineage, Digest: work.Spec.Content.Digest, Removal: work.Spec.Removal}
		p.next.Contents, p.next.Options = append(p.next.Contents, work.Spec.Content), work.Spec.Options
	}
}

// gather puts the clusters into the next Decision, and drops what they no longer refer to.
func (p *pass) gather() {
	slices.SortFunc(p.clusters, func(a, b *target) int { return cmp.Compare(a.Name, b.Name) })
	p.next.Clusters = nil
	claimed := sets.New[string]()
	for _, t := range p.clusters {
		if t.Dropped {
			t.Claim = nil
		} else if t.Claim != nil {
			claimed.Insert(t.Claim.Demand)
		}
		p.next.Clusters = append(p.next.Clusters, t.ClusterDecision)
	}
	maps.DeleteFunc(p.next.Demands, func(id string, _ []agent.Pods) bool { return !claimed.Has(id) })
	p.next.Contents = neededContents(&p.next)
}

// maxDecisionBytes leaves room under etcd's limit of 1.5 MiB.
const maxDecisionBytes = 1280 << 10

// checkSize goes back to the stored Decision if the next one could not be stored.
func (p *pass) checkSize() error {
	if p.decision != nil && p.decision.Spec.Sequence == p.next.Sequence && len(p.decision.Spec.Runs) == len(p.next.Runs) { // Only orders and runs add much.
		return nil
	}
	p.gather()
	text, err := json.Marshal(p.next)
	if err != nil || len(text) <= maxDecisionBytes {
		return err
	}
	p.clusters, p.byName, p.afterCommit = nil, map[string]*target{}, nil
	p.begin()
	p.next.PlacementUID = p.placement.GetUID()
	return invalid(placement.ReasonPolicyUnfulfilled, fmt.Errorf("the hub's record of what each cluster gets would take %d KiB, and the limit is %d KiB: "+
		"pick fewer clusters, or move the objects that overrides change into a placement of their own", len(text)>>10, maxDecisionBytes>>10))
}

// commit writes the Decision, if it has changed, on condition that it is still the one that the pass started from.
func (p *pass) commit(ctx context.Context) error {
	p.gather()
	p.width.Store(int64(len(p.clusters)))
	decision := &agent.Decision{Namespace: agent.SystemNamespace, Name: p.key.String(), Spec: p.next}
	var err error
	switch {
	case p.decision == nil && p.next.Latest == nil && len(p.clusters) == 0:
		return nil
	case p.decision == nil:
		err = p.client.Create(ctx, decision)
	case equality.Semantic.DeepEqual(p.decision.Spec, p.next):
		return nil
	default:
		decision.ObjectMeta = *p.decision.ObjectMeta.DeepCopy()
		decision.ManagedFields = daemon.Untracked()
		err = p.client.Update(ctx, decision)
	}
	if err != nil {
		p.decisionTrusted = false
		return fmt.Errorf("recording the decision: %w", err)
	}
	compact(decision)
	p.decision = decision
	p.decisionWrite.Record(decision)
	return nil
}

func (p *pass) deleteDecision(ctx context.Context) error {
	if p.decision == nil {
		return nil
	}
	p.decisionTrusted = false
	err := p.client.Delete(ctx, p.decision, client.Preconditions{UID: &p.decision.UID, ResourceVersion: &p.decision.ResourceVersion})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting the decision: %w", err)
	}
	p.decision = nil
	return nil
}

// neededContents keeps the contents, other than the latest revision's, that orders and runs refer to.
func neededContents(decision *agent.DecisionSpec) (contents []placement.ContentRef) {
	digests := sets.New[string]()
	for _, c := range decision.Clusters {
		if c.Order != nil {
			digests.Insert(c.Order.Digest)
		}
	}
	for _, run := range decision.Runs {
		for _, delivery := range run.Deliveries {
			digests.Insert(delivery.Digest)
		}
	}
	if decision.Latest != nil {
		digests.Delete(decision.Latest.Content.Digest)
	}
	for _, ref := range decision.Contents {
		if digests.Has(ref.Digest) && ref.Digest != "" {
			contents = append(contents, ref)
			digests.Delete(ref.Digest)
		}
	}
	return contents
}
