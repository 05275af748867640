// Package scheduler picks the clusters of a placement, divides its replicas, and decides its moves. It is pure: no
// client, clock or log.
package scheduler

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/fit"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// Pick is a cluster that is picked, with the scores that it had then.
type Pick struct {
	Name                       string
	SpreadScore, AffinityScore int32
	// Misfit says why the pods did not fit, if they did not.
	Misfit string
	// RolledOut is whether the cluster has been sent the objects.
	RolledOut bool
}

// Rejection is a cluster that could not be picked.
type Rejection struct {
	Name string
	*obstacle
}

// Why words the reason.
func (r Rejection) Why() string { return r.why() }

// Undecided reports whether the reason is a property that could not be compared.
func (r Rejection) Undecided() bool { return r.undecided }

type candidate struct {
	Pick
	cluster   *Cluster
	incumbent bool
	// estimate is of demand. It is the same for all if fit and cost play no part.
	demand   *fit.Demand
	estimate fit.Estimate
	standing standing
}

// pick keeps the picks that stand, and fills the open slots.
func (d *decision) pick() {
	earlier := make(map[string]Pick, len(d.in.Picks))
	for _, pick := range d.in.Picks {
		earlier[pick.Name] = pick
	}
	var kept, open []*Cluster
	for _, c := range d.considered() {
		if pick, incumbent := earlier[c.Name]; incumbent && !d.in.PolicyEdited {
			kept, d.Picks = append(kept, c), append(d.Picks, pick)
		} else if slices.Contains(d.in.Evicted, c.Name) {
			d.reject(c.Name, &obstacle{why: func() string { return "it is being evicted from" }})
		} else {
			open = append(open, c)
		}
	}

	d.Wanted = len(d.spec.ClusterNames) + int(ptr.Deref(d.spec.NumberOfClusters, 0))
	if d.Type() == placement.PickN && len(d.Picks) >= d.Wanted {
		slices.SortFunc(d.Picks, func(a, b Pick) int { return compareKeeping(b, a) })
		d.Picks, open = d.Picks[:d.Wanted], nil
	}

	candidates := make([]candidate, 0, len(open))
	for _, c := range open {
		pick, incumbent := earlier[c.Name]
		next := candidate{Name: c.Name, RolledOut: pick.RolledOut, cluster: c, incumbent: incumbent}
		if o := d.admit(&next); o == nil {
			candidates = append(candidates, next)
		} else {
			d.reject(c.Name, o)
		}
	}
	if d.Type() == placement.PickN {
		d.scoreAffinity(candidates)
		candidates = d.cover(d.best(candidates, kept, d.Wanted-len(d.Picks), d.reject), candidates, kept)
	}
	for _, c := range candidates {
		if c.standing != fits && d.Type() == placement.PickN {
			c.Misfit = prose.Clip(d.misfitOf(&c)())
		}
		d.Picks = append(d.Picks, c.Pick)
	}
	if d.Type() == placement.PickAll {
		d.Wanted = len(d.Picks)
	}
	d.FollowsRoom = (d.Type() == placement.PickAll || len(d.Picks) < d.Wanted) && slices.ContainsFunc(d.Rejections, func(r Rejection) bool { return r.forRoom })
}

func (d *decision) reject(name string, o *obstacle) {
	d.Rejections = append(d.Rejections, Rejection{Name: name, obstacle: o})
}

// admit gives the obstacle to picking a candidate, or nil. An incumbent stays where the policy cannot be evaluated.
func (d *decision) admit(c *candidate) *obstacle {
	if o := d.filter(c); o != nil && (!o.undecided || !c.incumbent) {
		return o
	}
	return d.weigh(c)
}

// considered is the whole fleet, or the members that a PickFixed policy names.
func (d *decision) considered() []*Cluster {
	if d.Type() != placement.PickFixed {
		return d.in.Fleet
	}
	var named []*Cluster
	for _, name := range d.spec.ClusterNames {
		if c := d.cluster(name); c != nil {
			named = append(named, c)
		} else {
			d.reject(name, &obstacle{why: func() string { return "it is not a member of the fleet" }})
		}
	}
	return named
}

// best chooses so many candidates, one at a time, since each pick changes the spread. It reorders the candidates.
func (d *decision) best(candidates []candidate, kept []*Cluster, slots int, reject func(string, *obstacle)) []candidate {
	// With few slots, a search for each is quicker than a sort.
	if len(d.spec.TopologySpreadConstraints) == 0 && slots > 8 {
		slices.SortFunc(candidates, func(a, b candidate) int { return d.compareRank(&b, &a) })
		return candidates[:min(len(candidates), slots)]
	}
	spreads := newSpreads(d.spec.TopologySpreadConstraints, kept, candidates)
	for chosen := 0; ; chosen++ {
		if chosen >= slots {
			return candidates[:chosen]
		}
		best := -1
		for i := chosen; i < len(candidates); i++ {
			var forbidding *spread
			candidates[i].SpreadScore, forbidding = spreads.score(candidates[i].cluster)
			if forbidding == nil && (best < 0 || d.compareRank(&candidates[i], &candidates[best]) > 0) {
				best = i
			}
		}
		if best < 0 {
			for _, c := range candidates[chosen:] {
				_, forbidding := spreads.score(c.cluster)
				reject(c.Name, forbidding.obstacle(c.cluster))
			}
			return candidates[:chosen]
		}
		spreads.add(candidates[best].cluster)
		candidates[chosen], candidates[best] = candidates[best], candidates[chosen]
	}
}

// compareKeeping is positive if a is the better one to keep when fewer clusters are wanted.
func compareKeeping(a, b Pick) int {
	return cmp.Or(
		compareBools(a.RolledOut, b.RolledOut), compareBools(a.Misfit == "", b.Misfit == ""),
		cmp.Compare(a.SpreadScore, b.SpreadScore), cmp.Compare(a.AffinityScore, b.AffinityScore), cmp.Compare(a.Name, b.Name))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}
