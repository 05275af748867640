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
	if in.PolicyEdited {
		p.next.PolicyIndex++
	}
	for _, t := range p.clusters {
		if t.Evicted {
			in.Evicted = append(in.Evicted, t.Name)
		}
		if !t.Dropped {
			in.Picks = append(in.Picks, scheduler.Pick{Name: t.Name, SpreadScore: t.SpreadScore, AffinityScore: t.AffinityScore, RolledOut: t.Order != nil})
		}
		t.Dropped = true
	}
	p.scheduled, p.next.PolicyHash = p.policy.Schedule(in), p.policy.Hash
	for _, pick := range p.scheduled.Picks {
		t := p.target(pick.Name)
		if t == nil {
			t = p.addTarget(agent.ClusterDecision{Name: pick.Name})
		}
		t.Dropped, t.SpreadScore, t.AffinityScore = false, pick.SpreadScore, pick.AffinityScore
	}
	p.dropTargets(func(t *target) bool { return t.Dropped && t.Order == nil })

	moving := slices.ContainsFunc(p.clusters, func(t *target) bool { return t.Dropped && !t.removing() })
	for _, t := range p.clusters {
		arriving := t.Replacing || t.Order == nil || t.removing()
		t.Replacing = moving && !t.Dropped && arriving && !t.available()
	}
	p.followsProperties.Store((len(p.policy.Properties()) > 0 || p.key.Namespace != "") && (p.policy.Type() == placement.PickAll || p.unfilled() > 0))
}

// unfilled is how many clusters the policy wants and did not get.
func (p *pass) unfilled() int {
	return p.scheduled.Wanted - len(p.scheduled.Picks)
}

// rollOut gives the orders that the budgets allow now.
func (p *pass) rollOut() {
	p.budget = rollout.NewBudget(p.placement.GetSpec().Strategy.RollingUpdate, p.scheduled.Wanted)
	clusters := make([]rollout.Cluster, len(p.clusters))
	for i, t := range p.clusters {
		t.health = p.healthOf(t)
		clusters[i] = rollout.Cluster{Health: t.health, Dropped: t.Dropped, Replacing: t.Replacing}
		switch {
		case t.Order == nil:
			clusters[i].Holding = rollout.Nothing
		case t.removing():
			clusters[i].Holding = rollout.Removing
		// A cluster whose overrides fail keeps what it has.
		case t.Dropped || t.wanted.err != nil || t.takeCredit(t.wanted.delivery):
			clusters[i].Holding = rollout.Current
		default:
			clusters[i].Holding = rollout.Outdated
		}
	}
	waiting := false
	for i, step := range rollout.Plan(clusters, p.budget) {
		t := p.clusters[i]
		switch t.step = step; step {
		case rollout.Deliver:
			if t.wanted.err == nil {
				p.order(t, agent.Order{Delivery: t.wanted.delivery})
			}
		case rollout.Remove:
			p.orderRemoval(t, placement.Delete)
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
