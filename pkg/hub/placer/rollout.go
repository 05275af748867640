package placer

import (
	"slices"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
)

// rollOut gives the orders that the budgets allow now. The clusters of a split that have no replicas serve nobody, so
// they cannot stand in for those that do: each group has its own budget.
func (p *pass) rollOut() {
	var serving, idle []*target
	pickedIdle := 0
	for _, t := range p.clusters {
		if !t.isIdle() {
			serving = append(serving, t)
		} else if idle = append(idle, t); !t.Dropped {
			pickedIdle++
		}
	}
	p.rollOutTo(idle, pickedIdle)
	p.rollOutTo(serving, p.scheduled.Wanted-pickedIdle)
}

func (p *pass) rollOutTo(targets []*target, wanted int) {
	p.budget = rollout.NewBudget(p.placement.GetSpec().Strategy.RollingUpdate, wanted)
	clusters := make([]rollout.Cluster, len(targets))
	for i, t := range targets {
		t.health = p.healthOf(t)
		clusters[i] = rollout.Cluster{Health: t.health, Dropped: t.Dropped, Replacing: t.Replacing}
		switch {
		case t.Order == nil:
			clusters[i].Holding = rollout.Nothing
		case t.removing():
			clusters[i].Holding = rollout.Removing
		case t.Dropped:
			clusters[i].Holding, clusters[i].Held = rollout.Current, p.mustKeep(t)
		// A cluster whose overrides fail keeps what it has.
		case t.wanted.err != nil || t.takeCredit(t.wanted.delivery):
			clusters[i].Holding = rollout.Current
		default:
			clusters[i].Holding, clusters[i].Rescaled = rollout.Outdated, t.isRescaled()
		}
	}
	waiting := false
	for i, step := range rollout.Plan(clusters, p.budget) {
		t := targets[i]
		switch t.step = step; step {
		case rollout.Deliver:
			if t.wanted.err == nil {
				p.order(t, agent.Order{Delivery: t.wanted.delivery})
			}
		case rollout.Remove:
			p.orderRemoval(t, placement.Delete)
		case rollout.AwaitReady, rollout.AwaitSurge, rollout.AwaitReplacement:
			waiting = true
		case rollout.Stay, rollout.AwaitContact:
		}
	}
	for _, t := range targets {
		if waiting && t.health == rollout.Pending && t.available() {
			p.wakeAt(p.readyAt(t))
		}
	}
}

// mustKeep reports whether a dropped cluster waits for others to take over, or for the disruption budget.
func (p *pass) mustKeep(t *target) bool {
	course := p.next.Course
	if i := slices.IndexFunc(course.Moves, func(m agent.Move) bool { return m.From == t.Name }); i >= 0 {
		if !course.Moves[i].Arrived {
			return true
		}
		if t.available() {
			t.budgetRefusal = p.checkBudget(1)
		}
	}
	for _, share := range course.Shares {
		if share.Gaining && !t.isIdle() {
			return true
		}
	}
	return t.budgetRefusal != nil
}
