package scheduler_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
)

func drawFleet(t *rapid.T, size int) []*scheduler.Cluster {
	clusters := make([]*scheduler.Cluster, size)
	for i := range clusters {
		clusters[i] = member(fmt.Sprintf("c%02d zone=%d @x=%d %s", i, rapid.IntRange(1, 3).Draw(t, "zone"), rapid.IntRange(0, 9).Draw(t, "x"),
			rapid.SampledFrom([]string{"", "", "", "unfit", "!t=v"}).Draw(t, "trouble")))
	}
	return clusters
}

func xOf(c *scheduler.Cluster) int {
	x, _ := strconv.Atoi(c.Properties["x"].Text)
	return x
}

func isPicked(result scheduler.Result, c *scheduler.Cluster) bool {
	return slices.ContainsFunc(result.Picks, func(pick scheduler.Pick) bool { return pick.Name == c.Name })
}

func isFeasible(c *scheduler.Cluster) bool {
	return c.Unfit == "" && len(c.Taints) == 0
}

func TestPickNTakesTheBestThatAreFeasible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, members, n := NewWithT(t), drawFleet(t, rapid.IntRange(0, 12).Draw(t, "size")), rapid.IntRange(0, 8).Draw(t, "n")
		result := policy(pickN(n, preferred(sortBy(100, "x", "Ascending")))).Schedule(scheduler.Input{Fleet: members})
		feasible := slices.DeleteFunc(slices.Clone(members), func(c *scheduler.Cluster) bool { return !isFeasible(c) })
		g.Expect(result.Picks).To(HaveLen(min(n, len(feasible))))
		for _, picked := range members {
			if !isPicked(result, picked) {
				continue
			}
			g.Expect(isFeasible(picked)).To(BeTrue())
			for _, other := range feasible {
				g.Expect(isPicked(result, other) || xOf(other) >= xOf(picked)).To(BeTrue(), "%s is cheaper than %s", other.Name, picked.Name)
			}
		}
	})
}

func TestSpreadStaysWithinTheSkew(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members, skew := drawFleet(t, rapid.IntRange(1, 15).Draw(t, "size")), rapid.IntRange(1, 3).Draw(t, "skew")
		spread := fmt.Sprintf("topologySpreadConstraints: [{topologyKey: zone, maxSkew: %d}]", skew)
		result := policy(pickN(rapid.IntRange(1, 12).Draw(t, "n"), spread, preferred(sortBy(100, "x", "Descending")))).Schedule(scheduler.Input{Fleet: members})
		perZone := map[string]int{}
		for _, c := range members {
			if isPicked(result, c) {
				perZone[c.Labels["zone"]]++
			} else if isFeasible(c) {
				perZone[c.Labels["zone"]] += 0
			}
		}
		if counts := slices.Collect(maps.Values(perZone)); len(counts) > 0 {
			NewWithT(t).Expect(slices.Max(counts) - slices.Min(counts)).To(BeNumerically("<=", skew))
		}
	})
}

func TestNoChangeInTheMembersRemovesAPick(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 10).Draw(t, "size")
		p := policy(rapid.SampledFrom([]string{
			required(where("x", "Gt", "3")), pickN(3, preferred(sortBy(100, "x", "Ascending"))), pickN(5, byZone),
			"placementType: PickFixed, clusterNames: [c00, c03]",
		}).Draw(t, "policy"))
		var held []scheduler.Pick
		for range 4 {
			next := p.Schedule(scheduler.Input{Fleet: drawFleet(t, size), Picks: held}).Picks
			for _, pick := range held {
				NewWithT(t).Expect(next).To(ContainElement(pick))
			}
			held = next
		}
	})
}

func TestAPolicyIsRefusedExactlyWhenNoValueMeetsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		operator, bound := rapid.SampledFrom([]string{"Gt", "Ge", "Lt", "Le", "Eq", "Ne"}), rapid.SampledFrom([]string{"2", "4"})
		first, second := []string{"x", operator.Draw(t, "a"), bound.Draw(t, "a")}, []string{"x", operator.Draw(t, "b"), bound.Draw(t, "b")}
		members := fleet("a @x=1, b @x=2, c @x=3, d @x=4, e @x=5")
		meets := func(words []string, c *scheduler.Cluster) bool {
			return isPicked(policy(required(where(words...))).Schedule(scheduler.Input{Fleet: members}), c)
		}
		_, err := compile(required(where(append(first, second...)...)))
		NewWithT(t).Expect(err == nil).To(Equal(slices.ContainsFunc(members, func(c *scheduler.Cluster) bool { return meets(first, c) && meets(second, c) })))
	})
}
