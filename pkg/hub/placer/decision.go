package placer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
)

// load reads the placement, its Works and its Decision, and starts the next Decision from them.
func (p *pass) load(ctx context.Context) error {
	cached := newPlacement(p.key)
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
	// Set before the fleet is read, so that no change falls between. Scheduling settles it.
	p.followsProperties.Store(true)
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
	if p.placement != nil && p.placement.GetDeletionTimestamp() == nil {
		p.clusters = slices.DeleteFunc(p.clusters, func(t *target) bool { return t.Dropped && t.removed() })
	}
	return nil
}

func newPlacement(agent.PlacementKey) placement.Object {
	return &placement.ClusterResourcePlacement{}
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
		}
		return nil
	}
	if p.decision, err = read(p.live); err != nil {
		return fmt.Errorf("reading the decision: %w", err)
	}
	p.decisionTrusted = true
	return nil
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
	known := make(map[string]*target, len(p.clusters))
	for _, t := range p.clusters {
		known[t.Name] = t
	}
	for name, work := range p.works {
		p.next.Sequence = max(p.next.Sequence, work.Spec.Sequence)
		t := known[name]
		if t == nil && work.Spec.Removal == "" {
			t = p.addTarget(agent.ClusterDecision{Name: name})
		}
		// A removal order with no Decision outlives its placement, and needs none.
		if t == nil || (t.Order != nil && t.Order.Sequence >= work.Spec.Sequence) || (t.Order == nil && work.Spec.Removal != "") {
			continue
		}
		t.Order = &agent.Order{Sequence: work.Spec.Sequence, Digest: work.Spec.Content.Digest, Removal: work.Spec.Removal}
		p.next.Contents = append(p.next.Contents, work.Spec.Content)
	}
}

// commit writes the Decision, if it has changed, on condition that it is still the one that the pass started from.
func (p *pass) commit(ctx context.Context) error {
	slices.SortFunc(p.clusters, func(a, b *target) int { return cmp.Compare(a.Name, b.Name) })
	var contents []placement.ContentRef
	p.next.Clusters = nil
	referred := sets.New("")
	if p.next.Latest != nil {
		referred.Insert(p.next.Latest.Content.Digest)
	}
	for _, t := range p.clusters {
		p.next.Clusters = append(p.next.Clusters, t.ClusterDecision)
		if t.Order != nil && !referred.Has(t.Order.Digest) {
			ref, _ := p.next.Content(t.Order.Digest)
			contents = append(contents, ref)
			referred.Insert(t.Order.Digest)
		}
	}
	p.next.Contents = contents

	decision := &agent.Decision{ObjectMeta: metav1.ObjectMeta{Namespace: agent.SystemNamespace, Name: p.key.String()}, Spec: p.next}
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
		err = p.client.Update(ctx, decision)
	}
	if err != nil {
		p.decisionTrusted = false
		return fmt.Errorf("recording the decision: %w", err)
	}
	decision.ManagedFields = nil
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
