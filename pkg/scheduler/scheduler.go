// Package scheduler picks the clusters of a placement. It is pure: no client, clock or log.
package scheduler

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// Pick is a cluster that is picked, with the scores that it had then.
type Pick struct {
	Name                       string
	SpreadScore, AffinityScore int32
	// RolledOut is whether the cluster has been sent the objects.
	RolledOut bool
}

// Input is what a decision is made from.
type Input struct {
	// Fleet holds the members, in order of name.
	Fleet []*Cluster
	// Picks are those made so far. They stand, unless the policy was edited since.
	Picks        []Pick
	PolicyEdited bool
	// Evicted clusters cannot be picked for now.
	Evicted []string
}

// Result is a decision.
type Result struct {
	// Picks are in order of name.
	Picks []Pick
	// Wanted is the number of clusters that the policy asks for. For PickAll it is the number picked.
	Wanted int
	// Rejections are the clusters that could not be picked, in order of name.
	Rejections []Rejection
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
}

// Schedule makes the decision.
func (p *Policy) Schedule(in Input) Result {
	var result Result
	earlier := make(map[string]Pick, len(in.Picks))
	for _, pick := range in.Picks {
		earlier[pick.Name] = pick
	}
	var kept []*Cluster
	var open []*Cluster
	for _, c := range p.considered(in.Fleet, &result) {
		if pick, incumbent := earlier[c.Name]; incumbent && !in.PolicyEdited {
			kept, result.Picks = append(kept, c), append(result.Picks, pick)
		} else if slices.Contains(in.Evicted, c.Name) {
			result.Rejections = append(result.Rejections, Rejection{c.Name, &obstacle{why: func() string { return "it is being evicted from" }}})
		} else {
			open = append(open, c)
		}
	}

	result.Wanted = len(p.spec.ClusterNames) + int(ptr.Deref(p.spec.NumberOfClusters, 0))
	if p.Type() == placement.PickN && len(result.Picks) >= result.Wanted {
		slices.SortFunc(result.Picks, func(a, b Pick) int { return compareKeeping(b, a) })
		result.Picks, open = result.Picks[:result.Wanted], nil
	}

	candidates := make([]candidate, 0, len(open))
	for _, c := range open {
		pick, incumbent := earlier[c.Name]
		// An incumbent stays where the policy cannot be evaluated.
		if o := p.filter(c, incumbent); o == nil || (o.undecided && incumbent) {
			candidates = append(candidates, candidate{Pick: Pick{Name: c.Name, RolledOut: pick.RolledOut}, cluster: c, incumbent: incumbent})
		} else {
			result.Rejections = append(result.Rejections, Rejection{Name: c.Name, obstacle: o})
		}
	}
	if p.Type() == placement.PickN {
		p.scoreAffinity(candidates, in.Fleet)
		p.pickBest(candidates, kept, &result)
	} else {
		for _, c := range candidates {
			result.Picks = append(result.Picks, c.Pick)
		}
	}
	if p.Type() == placement.PickAll {
		result.Wanted = len(result.Picks)
	}
	slices.SortFunc(result.Picks, func(a, b Pick) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(result.Rejections, func(a, b Rejection) int { return cmp.Compare(a.Name, b.Name) })
	return result
}

// considered is the whole fleet, or the members that a PickFixed policy names.
func (p *Policy) considered(fleet []*Cluster, result *Result) []*Cluster {
	if p.Type() != placement.PickFixed {
		return fleet
	}
	var named []*Cluster
	for _, name := range p.spec.ClusterNames {
		if i, found := slices.BinarySearchFunc(fleet, name, func(c *Cluster, name string) int { return cmp.Compare(c.Name, name) }); found {
			named = append(named, fleet[i])
		} else {
			result.Rejections = append(result.Rejections, Rejection{name, &obstacle{why: func() string { return "it is not a member of the fleet" }}})
		}
	}
	return named
}

// pickBest fills the open slots one at a time, since each pick changes the spread.
func (p *Policy) pickBest(candidates []candidate, kept []*Cluster, result *Result) {
	if len(p.spec.TopologySpreadConstraints) == 0 {
		slices.SortFunc(candidates, func(a, b candidate) int { return compareRank(&b, &a) })
		for _, c := range candidates[:min(len(candidates), result.Wanted-len(result.Picks))] {
			result.Picks = append(result.Picks, c.Pick)
		}
		return
	}
	spreads := newSpreads(p.spec.TopologySpreadConstraints, kept, candidates)
	for len(result.Picks) < result.Wanted {
		best := -1
		for i := range candidates {
			var forbidding *spread
			candidates[i].SpreadScore, forbidding = spreads.score(candidates[i].cluster)
			if forbidding == nil && (best < 0 || compareRank(&candidates[i], &candidates[best]) > 0) {
				best = i
			}
		}
		if best < 0 {
			for _, c := range candidates {
				_, forbidding := spreads.score(c.cluster)
				result.Rejections = append(result.Rejections, Rejection{c.Name, forbidding.obstacle(c.cluster)})
			}
			return
		}
		result.Picks = append(result.Picks, candidates[best].Pick)
		spreads.add(candidates[best].cluster)
		candidates = slices.Delete(candidates, best, best+1)
	}
}

// compareRank is positive if a is the better pick.
func compareRank(a, b *candidate) int {
	if order := cmp.Or(compareScores(a.Pick, b.Pick), compareBools(a.incumbent, b.incumbent)); order != 0 {
		return order
	}
	return cmp.Compare(a.Name, b.Name)
}

// compareKeeping is positive if a is the better one to keep when fewer clusters are wanted.
func compareKeeping(a, b Pick) int {
	return cmp.Or(compareBools(a.RolledOut, b.RolledOut), compareScores(a, b), cmp.Compare(a.Name, b.Name))
}

func compareScores(a, b Pick) int {
	return cmp.Or(cmp.Compare(a.SpreadScore, b.SpreadScore), cmp.Compare(a.AffinityScore, b.AffinityScore))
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
