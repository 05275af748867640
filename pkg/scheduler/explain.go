package scheduler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/fit"
)

// Explanation is why one cluster is picked, or is not.
type Explanation struct {
	Cluster string
	Picked  bool
	// Demand is what the cluster runs, or if it is not picked, all the pods. Fit and HourlyUSD are for that.
	Demand    *fit.Demand
	Fit       fit.Verdict
	HourlyUSD float64
	Why       string
}

// Explain judges every cluster afresh, in the light of a decision that was made from the same input.
func (p *Policy) Explain(in Input, result Result) []Explanation {
	d := p.begin(in)
	d.Result, d.in.Course = result, result.Course
	all, obstacles := make([]candidate, len(in.Fleet)), make([]*obstacle, len(in.Fleet))
	var picked []*Cluster
	for i, c := range in.Fleet {
		all[i] = candidate{Name: c.Name, cluster: c, incumbent: d.isPicked(c.Name)}
		if obstacles[i] = d.admit(&all[i]); all[i].incumbent {
			picked = append(picked, c)
		}
	}
	d.scoreAffinity(all)
	// A cluster is measured against the pick that it would replace, with the spread as it would be without that one.
	var weakest *candidate
	for i := range all {
		if all[i].incumbent && (weakest == nil || d.compareRank(&all[i], weakest) < 0) {
			weakest = &all[i]
		}
	}
	var eligible []candidate
	for i, c := range all {
		if obstacles[i] == nil || c.incumbent {
			eligible = append(eligible, c)
		}
	}
	spreads := newSpreads(d.spec.TopologySpreadConstraints, slices.DeleteFunc(picked, func(c *Cluster) bool { return c == weakest.cluster }), eligible)
	if weakest != nil {
		weakest.SpreadScore, _ = spreads.score(weakest.cluster)
	}

	explanations := make([]Explanation, len(all))
	for i := range all {
		c, shown := &all[i], all[i]
		if c.incumbent {
			d.estimate(&shown, d.demandOf(c.cluster))
		} else {
			d.estimate(&shown, d.in.DemandOn(c.cluster))
		}
		e := Explanation{Cluster: c.Name, Picked: c.incumbent, Demand: shown.demand, Fit: shown.estimate.Verdict, HourlyUSD: shown.estimate.HourlyUSD}
		var forbidding *spread
		if !c.incumbent {
			c.SpreadScore, forbidding = spreads.score(c.cluster)
		}
		switch avoidance, avoided := d.Course.Avoided[c.Name]; {
		case c.incumbent:
			e.Why = d.whyPicked(&shown, obstacles[i])
		case d.Type() == placement.PickFixed && !slices.Contains(d.spec.ClusterNames, c.Name):
			e.Why = "it is not in clusterNames"
		case slices.Contains(in.Evicted, c.Name):
			e.Why = "it is being evicted from"
		case obstacles[i] != nil:
			e.Why = obstacles[i].why()
		case forbidding != nil:
			e.Why = forbidding.obstacle(c.cluster).why()
		case avoided:
			e.Why = fmt.Sprintf("moves keep away from it for now, since it was %s", strings.ToLower(string(avoidance.Cause)))
		case weakest == nil:
			e.Why = "the policy asks for no clusters"
		default:
			e.Why = d.whyBehind(c, weakest)
		}
		explanations[i] = e
	}
	return explanations
}

func (d *decision) whyPicked(c *candidate, o *obstacle) string {
	why := map[placement.Type]string{placement.PickAll: "it matches the policy", placement.PickFixed: "it is in clusterNames"}[d.Type()]
	if d.Type() == placement.PickN {
		pick := d.Picks[slices.IndexFunc(d.Picks, func(p Pick) bool { return p.Name == c.Name })]
		why = fmt.Sprintf("it ranked in the first %d, with affinity score %d and spread score %d", d.Wanted, pick.AffinityScore, pick.SpreadScore)
	}
	for _, m := range d.Course.Moves {
		if m.To == c.Name {
			why = fmt.Sprintf("the placement is moving here from %s (%s)", m.From, m.Cause)
		}
	}
	switch {
	case c.cluster.Unfit != "":
		why += "; but " + c.cluster.Unfit
	case o != nil && !o.forRoom:
		why = "it was picked earlier, and stays though " + o.why()
	case c.standing != fits:
		why += "; but " + d.misfitOf(c)()
	case d.Splits() && c.demand == nil && d.in.DemandOn(c.cluster) != nil:
		why += "; it has no replicas, as " + d.whyIdle(*c)
	}
	return why
}

func (d *decision) whyIdle(c candidate) string {
	switch d.estimate(&c, d.in.DemandOn(c.cluster)); {
	case d.by() == placement.ByWeight:
		return fmt.Sprintf("its weight is %d", d.spec.Replicas.Weights[c.Name])
	case c.estimate.Share == 0:
		return d.misfitOf(&c)()
	case d.by() == placement.ByCost:
		return "others took them first (their cost here is " + describeCost(c.estimate.HourlyUSD) + ")"
	default:
		return "others had more room when they were divided"
	}
}

func (d *decision) whyBehind(c, pick *candidate) string {
	if c.standing < pick.standing {
		return d.misfitOf(c)()
	}
	rival := *pick
	// A pick that this very decision made won no tie by having been picked.
	rival.incumbent = slices.ContainsFunc(d.in.Picks, func(p Pick) bool { return p.Name == pick.Name })
	for _, criterion := range ranking {
		if order := criterion.compare(d.Policy, c, &rival); order < 0 {
			return criterion.behind(c, &rival)
		} else if order > 0 {
			break
		}
	}
	if !rival.incumbent {
		return "the clusters that are picked hold the replicas better together"
	}
	return fmt.Sprintf("it now ranks above %s, but picks stay unless the policy is edited, or has failover or rebalance", pick.Name)
}
