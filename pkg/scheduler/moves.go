package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// moveTime is how long a new cluster may take to be available, before the move to it is called off.
const moveTime = 30 * time.Minute

// move trades picks of a PickN policy for other clusters. The one that is left keeps the objects until the new one is
// available.
func (d *decision) move() {
	moves := d.Course.Moves
	d.Course.Moves = nil
	for _, m := range moves {
		if d.goesOn(&m) {
			d.Course.Moves = append(d.Course.Moves, m)
		}
	}
	if d.Type() != placement.PickN {
		return
	}
	for _, pick := range slices.Clone(d.Picks) {
		if c := d.cluster(pick.Name); !d.isArriving(c.Name) {
			if cause, why := d.trouble(c); cause != "" {
				d.failOver(pick, cause, why)
			}
		}
	}
	if d.looking && d.in.Pinned == "" && d.isCalm() {
		d.rebalance()
	}
}

func (d *decision) isArriving(name string) bool {
	return slices.ContainsFunc(d.Course.Moves, func(m agent.Move) bool { return m.To == name && !m.Arrived })
}

// isCalm reports whether all is running where it should.
func (d *decision) isCalm() bool {
	return len(d.Events) == 0 && len(d.in.Leaving) == 0 && len(d.Course.Moves) == 0 && !slices.ContainsFunc(d.Picks, func(p Pick) bool {
		return !d.in.Available(p.Name) && (!d.Splits() || len(d.in.Course.Shares[p.Name].Running()) > 0)
	})
}

// goesOn follows a move up, and calls it off if the new cluster does not come good.
func (d *decision) goesOn(m *agent.Move) bool {
	if !slices.Contains(d.in.Leaving, m.From) || d.isPicked(m.From) || !d.isPicked(m.To) {
		return false
	}
	cause, why := d.trouble(d.cluster(m.To))
	switch m.Arrived = m.Arrived || d.in.Available(m.To); {
	case d.in.Pinned != "":
		why = d.in.Pinned
	case m.Arrived:
		return true
	case cause == "" && d.isDue(m.Since.Add(moveTime)):
		why = fmt.Sprintf("%s was not available within %s", m.To, moveTime)
	case cause == "":
		return true
	}
	d.tell(placement.EventMoveCalledOff, "Staying on %s: %s.", m.From, why)
	delete(d.Course.Avoided, m.From)
	d.avoid(m.To, cmp.Or(cause, agent.Unschedulable))
	d.trade(m.To, Pick{Name: m.From, RolledOut: true})
	return false
}

func (d *decision) trade(name string, pick Pick) {
	d.Picks[slices.IndexFunc(d.Picks, func(p Pick) bool { return p.Name == name })] = pick
}

func (d *decision) start(from string, to *candidate, cause agent.Cause) {
	d.trade(from, to.Pick)
	d.Course.Moves = append(d.Course.Moves, agent.Move{From: from, To: to.Name, Cause: cause, Since: stamp(d.in.Now)})
	d.isDue(d.in.Now.Add(moveTime))
}

func (d *decision) failOver(from Pick, cause agent.Cause, why string) {
	source := d.cluster(from.Name)
	if d.in.Pinned != "" && from.RolledOut {
		d.note("Nothing fails over, though %s, since %s", why, d.in.Pinned)
		return
	}
	candidates, rest := d.alternatives(source)
	// A cluster that may fit is better than a silent one, but not than one that is only short of room.
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		return c.standing != fits && (cause != agent.Unreachable || (c.standing == misfits && d.spec.Fit != placement.FitIgnore))
	})
	best := d.best(candidates, rest, 1, func(string, *obstacle) {})
	if len(best) == 0 {
		// A split goes on to try its other clusters.
		if d.FollowsRoom = true; !d.Splits() {
			d.note("Nothing fails over, though %s, since no other cluster can take the placement", why)
		}
		return
	}
	d.tell(placement.EventFailover, "Moving from %s to %s: %s.", from.Name, best[0].Name, why)
	d.avoid(from.Name, cause)
	d.start(from.Name, &best[0], cause)
}

// alternatives are the clusters that could take one's place, each with an estimate for what that one runs. rest are
// the other picks.
func (d *decision) alternatives(source *Cluster) (candidates []candidate, rest []*Cluster) {
	taken := sets.New(slices.Concat(d.in.Evicted, d.in.Leaving, slices.Collect(maps.Keys(d.Course.Avoided)))...)
	for _, pick := range d.Picks {
		if taken.Insert(pick.Name); pick.Name != source.Name {
			rest = append(rest, d.cluster(pick.Name))
		}
	}
	for _, c := range d.in.Fleet {
		if next := (candidate{Name: c.Name, cluster: c}); !taken.Has(c.Name) && d.filter(&next) == nil {
			demand := d.in.DemandOn(c)
			if d.Splits() {
				demand = demand.With(d.in.Course.Shares[source.Name].Replicas)
			}
			d.estimate(&next, demand)
			candidates = append(candidates, next)
		}
	}
	d.scoreAffinity(candidates)
	return candidates, rest
}

// rebalance moves the dearest pick for which there is a cluster that fits, is liked as well, and saves enough.
func (d *decision) rebalance() {
	picks := make([]candidate, len(d.Picks))
	for i, pick := range d.Picks {
		picks[i] = candidate{Name: pick.Name, cluster: d.cluster(pick.Name), incumbent: true}
		d.estimate(&picks[i], d.demandOf(picks[i].cluster))
	}
	d.scoreAffinity(picks)
	slices.SortStableFunc(picks, func(a, b candidate) int { return cmp.Compare(b.estimate.HourlyUSD, a.estimate.HourlyUSD) })
	for _, from := range picks[:min(len(picks), shortlist)] {
		candidates, rest := d.alternatives(from.cluster)
		spreads := newSpreads(d.spec.TopologySpreadConstraints, rest, append(candidates, from))
		present, _ := spreads.score(from.cluster)
		var to *candidate
		for i := range candidates {
			c := &candidates[i]
			var forbidding *spread
			// Where an override withholds the pods, they cost nothing and do nothing.
			if c.SpreadScore, forbidding = spreads.score(c.cluster); forbidding == nil && c.SpreadScore >= present && c.AffinityScore >= from.AffinityScore &&
				c.standing == fits && len(c.demand.Specs()) == len(from.demand.Specs()) && (to == nil || c.estimate.HourlyUSD < to.estimate.HourlyUSD) {
				to = c
			}
		}
		if to == nil || !d.lasts(from.Name, from.estimate.HourlyUSD, to.estimate.HourlyUSD) {
			continue
		}
		if err := d.in.CheckBudget(); err != nil {
			d.note("Nothing moves from %s to the cheaper %s, since %v", from.Name, to.Name, err)
			return
		}
		d.tell(placement.EventRebalance, "Moving from %s to %s: %s.", from.Name, to.Name, describeSaving(from.estimate.HourlyUSD, to.estimate.HourlyUSD))
		d.start(from.Name, to, agent.Cheaper)
		d.saving = ""
		return
	}
}

func describeSaving(from, to float64) string {
	return fmt.Sprintf("it saves %.0f%%, from %s to %s", 100*(from-to)/from, FormatCost(from), describeCost(to))
}
