package placer

import (
	"slices"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
)

// schedule marks which clusters are picked. It gives no orders.
func (p *pass) schedule() {
	in := scheduler.Input{Fleet: p.members.sorted, PolicyEdited: p.next.PolicyHash != "" && p.next.PolicyHash != p.policy.Hash}
	byName := make(map[string]*target, len(p.clusters))
	for _, t := range p.clusters {
		byName[t.Name] = t
		if !t.Dropped {
			in.Picks = append(in.Picks, scheduler.Pick{Name: t.Name, SpreadScore: t.SpreadScore, AffinityScore: t.AffinityScore, RolledOut: t.Order != nil})
		}
		t.Dropped = true
	}
	p.scheduled, p.next.PolicyHash = p.policy.Schedule(in), p.policy.Hash
	for _, pick := range p.scheduled.Picks {
		t := byName[pick.Name]
		if t == nil {
			t = p.addTarget(agent.ClusterDecision{Name: pick.Name})
		}
		t.Dropped, t.SpreadScore, t.AffinityScore = false, pick.SpreadScore, pick.AffinityScore
	}
	p.clusters = slices.DeleteFunc(p.clusters, func(t *target) bool { return t.Dropped && t.Order == nil })

	moving := slices.ContainsFunc(p.clusters, func(t *target) bool { return t.Dropped && !t.removing() })
	for _, t := range p.clusters {
		arriving := t.Replacing || t.Order == nil || t.removing()
		t.Replacing = moving && !t.Dropped && arriving && !t.available()
	}
	p.followsProperties.Store(len(p.policy.Properties()) > 0 && (p.policy.Type() == placement.PickAll || p.unfilled() > 0))
}

// unfilled is how many clusters the policy wants and did not get.
func (p *pass) unfilled() int {
	return p.scheduled.Wanted - len(p.scheduled.Picks)
}

// rollOut gives the orders that the budgets allow now.
func (p *pass) rollOut() {
	p.budget = rollout.NewBudget(p.placement.GetSpec().Strategy.RollingUpdate, p.scheduled.Wanted)
	latest := p.next.Latest
	clusters := make([]rollout.Cluster, len(p.clusters))
	for i, t := range p.clusters {
		t.health = p.healthOf(t)
		clusters[i] = rollout.Cluster{Health: t.health, Dropped: t.Dropped, Replacing: t.Replacing}
		switch {
		case t.Order == nil:
			clusters[i].Holding = rollout.Nothing
		case t.removing():
			clusters[i].Holding = rollout.Removing
		case t.Order.Digest != latest.Content.Digest:
			clusters[i].Holding = rollout.Outdated
		default:
			// An edit that is undone before it reached a cluster leaves that cluster current.
			clusters[i].Holding, t.Order.ResourceIndex = rollout.Current, latest.Index
		}
	}
	waiting := false
	for i, step := range rollout.Plan(clusters, p.budget) {
		t := p.clusters[i]
		switch t.step = step; step {
		case rollout.Deliver:
			p.order(t, agent.Order{ResourceIndex: latest.Index, Digest: latest.Content.Digest})
		case rollout.Remove:
			p.order(t, agent.Order{ResourceIndex: t.Order.ResourceIndex, Removal: placement.Delete})
		case rollout.AwaitReady, rollout.AwaitSurge, rollout.AwaitReplacement:
			waiting = true
		case rollout.Stay:
		}
	}
	for _, t := range p.clusters {
		if waiting && t.health == rollout.Pending && t.available() {
			p.wakeAt(p.readyAt(t))
		}
	}
}
