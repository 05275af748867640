package placer

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// parallelWrites is how many Works of one placement are written at a time.
const parallelWrites = 16

// loadWorks reads the placement's Works, by cluster, with this process's own writes on top of the cache.
func (p *pass) loadWorks(ctx context.Context) error {
	cached, err := twins.List[*agent.Work](ctx, p.client, &agent.WorkList{}, p.own())
	if err != nil {
		return err
	}
	p.works = make(map[string]*agent.Work, len(cached))
	for _, work := range cached {
		p.works[work.Spec.Cluster] = work
	}
	for cluster, write := range p.workWrites {
		if work := write.Over(p.works[cluster]); write.Pending() {
			p.works[cluster] = work
			p.wakeIn(freshness.Patience)
		} else {
			delete(p.workWrites, cluster)
		}
	}
	return nil
}

// syncWorks makes the Works say what the Decision says.
func (p *pass) syncWorks(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(parallelWrites)
	leftover := maps.Clone(p.works)
	for _, t := range p.clusters {
		delete(leftover, t.Name)
		if t.Order == nil {
			continue
		}
		spec := p.workSpec(t)
		if t.work != nil && equality.Semantic.DeepEqual(t.work.Spec, spec) {
			continue
		}
		write := &freshness.Write[*agent.Work]{}
		p.workWrites[t.Name] = write
		group.Go(func() error {
			var work *agent.Work
			if work, t.syncErr = p.writeWork(ctx, t.work, spec); t.syncErr == nil {
				t.work = work
				write.Record(work)
			}
			return t.syncErr
		})
	}
	return errors.Join(group.Wait(), p.deleteFinishedWorks(ctx, leftover))
}

func (p *pass) workSpec(t *target) agent.WorkSpec {
	spec := agent.WorkSpec{Placement: p.key, PlacementUID: p.next.PlacementUID, Cluster: t.Name, Lineage: t.Order.Lineage, Removal: t.Order.Removal}
	if !t.removing() {
		spec.Options = p.next.Options
		spec.Content, _ = p.next.Content(t.Order.Digest)
	}
	return spec
}

func (p *pass) writeWork(ctx context.Context, existing *agent.Work, spec agent.WorkSpec) (work *agent.Work, err error) {
	work = &agent.Work{Namespace: agent.MemberNamespace(spec.Cluster), Name: p.key.String()}
	if existing == nil {
		work.Spec = spec
		err = p.client.Create(ctx, work)
	} else {
		// The generation moves only with the spec, so a member's answer is no conflict and another hub's order is.
		err = p.client.Patch(ctx, work, daemon.Replace("spec", spec, existing))
	}
	if err != nil {
		return nil, fmt.Errorf("writing the Work for %s: %w", spec.Cluster, err)
	}
	compact(work)
	return work, nil
}

// deleteFinishedWorks deletes the Works whose removal order is confirmed. Any other order stays until it is.
func (p *pass) deleteFinishedWorks(ctx context.Context, works map[string]*agent.Work) error {
	var group errgroup.Group
	group.SetLimit(parallelWrites)
	for _, work := range works {
		if work.Spec.Removal != "" && work.Answered() && meta.IsStatusConditionTrue(work.Status.Conditions, placement.ConditionRemoved) {
			group.Go(func() error {
				return client.IgnoreNotFound(p.client.Delete(ctx, work, client.Preconditions{UID: &work.UID, ResourceVersion: &work.ResourceVersion}))
			})
		}
	}
	return group.Wait()
}
