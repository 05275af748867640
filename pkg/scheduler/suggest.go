package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

// Unreported words each property that the policy names and no member reports, with the nearest name that one does.
func (p *Policy) Unreported(fleet []*Cluster) []string {
	var sentences []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(p.Properties()))) {
		if slices.ContainsFunc(fleet, func(c *Cluster) bool { _, reported := c.Properties[name]; return reported }) {
			continue
		}
		sentence := fmt.Sprintf("No member reports the property %s", name)
		if nearest := nearestProperty(string(name), fleet); nearest != "" {
			sentence += fmt.Sprintf("; the nearest name is %s", nearest)
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// nearestProperty goes by the part after the prefix first, since a wrong prefix is the usual slip.
func nearestProperty(name string, fleet []*Cluster) cluster.PropertyName {
	type distance struct{ base, whole int }
	distances := map[cluster.PropertyName]distance{}
	for _, c := range fleet {
		for known := range c.Properties {
			if _, measured := distances[known]; !measured {
				distances[known] = distance{
					base:  levenshtein.ComputeDistance(path.Base(name), path.Base(string(known))),
					whole: levenshtein.ComputeDistance(name, string(known)),
				}
			}
		}
	}
	if len(distances) == 0 {
		return ""
	}
	return slices.MinFunc(slices.Collect(maps.Keys(distances)), func(a, b cluster.PropertyName) int {
		return cmp.Or(cmp.Compare(distances[a].base, distances[b].base), cmp.Compare(distances[a].whole, distances[b].whole), cmp.Compare(a, b))
	})
}
