package scheduler

import (
	"fmt"
	"math"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// overSkewScore is what a pick beyond maxSkew scores under ScheduleAnyway.
const overSkewScore = -1000

// spread counts the picks in each domain of one constraint. The domains are the label's values among the clusters
// that are picked or could be.
type spread struct {
	placement.TopologySpreadConstraint
	picks map[string]int32

	fewest, most int32
	// atFewest is how many domains have the fewest picks.
	atFewest int
}

type spreads []*spread

func newSpreads(constraints []placement.TopologySpreadConstraint, picked []*Cluster, candidates []candidate) spreads {
	all := make(spreads, len(constraints))
	for i, constraint := range constraints {
		all[i] = &spread{TopologySpreadConstraint: constraint, picks: map[string]int32{}}
		for _, c := range candidates {
			if domain, labelled := c.cluster.Labels[constraint.TopologyKey]; labelled {
				all[i].picks[domain] = 0
			}
		}
	}
	all.add(picked...)
	return all
}

func (all spreads) add(picked ...*Cluster) {
	for _, s := range all {
		for _, c := range picked {
			if domain, labelled := c.Labels[s.TopologyKey]; labelled {
				s.picks[domain]++
			}
		}
		s.fewest, s.most, s.atFewest = math.MaxInt32, 0, 0
		for _, count := range s.picks {
			if count < s.fewest {
				s.fewest, s.atFewest = count, 0
			}
			if count == s.fewest {
				s.atFewest++
			}
			s.most = max(s.most, count)
		}
	}
}

// score rates a pick by what it does to the skews. If a constraint forbids the pick, it is returned.
func (all spreads) score(c *Cluster) (score int32, forbidding *spread) {
	for _, s := range all {
		domain, labelled := c.Labels[s.TopologyKey]
		if !labelled {
			continue
		}
		count, fewest := s.picks[domain]+1, s.fewest
		if count-1 == fewest && s.atFewest == 1 {
			fewest++
		}
		switch {
		case count-fewest <= max(1, s.MaxSkew):
			score -= (max(s.most, count) - fewest) - (s.most - s.fewest)
		case s.WhenUnsatisfiable == placement.ScheduleAnyway:
			score += overSkewScore
		default:
			return 0, s
		}
	}
	return score, nil
}

func (s *spread) obstacle(c *Cluster) *obstacle {
	return &obstacle{why: func() string {
		return fmt.Sprintf("another pick in %s=%s would exceed maxSkew %d", s.TopologyKey, c.Labels[s.TopologyKey], s.MaxSkew)
	}}
}
