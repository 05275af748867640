package rollout_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
)

// clusters reads a list such as "old, new failed, empty replacing, old dropped".
func clusters(descriptions string) []rollout.Cluster {
	var all []rollout.Cluster
	for description := range strings.SplitSeq(descriptions, ",") {
		words := strings.Fields(description)
		c := rollout.Cluster{
			Holding: map[string]rollout.Holding{"old": rollout.Outdated, "new": rollout.Current, "removing": rollout.Removing}[words[0]],
			Dropped: slices.Contains(words, "dropped"), Replacing: slices.Contains(words, "replacing"),
			Held: slices.Contains(words, "held"), Rescaled: slices.Contains(words, "rescaled"),
		}
		for word, health := range map[string]rollout.Health{"pending": rollout.Pending, "silent": rollout.Silent, "failed": rollout.Failed} {
			if slices.Contains(words, word) {
				c.Health = health
			}
		}
		all = append(all, c)
	}
	return all
}

func budget(wanted int, maxUnavailable, maxSurge string) rollout.Budget {
	return rollout.NewBudget(&placement.RollingUpdateConfig{MaxUnavailable: new(intstr.Parse(maxUnavailable)), MaxSurge: new(intstr.Parse(maxSurge))}, wanted)
}

func TestPlan(t *testing.T) {
	const stay, deliver, remove = rollout.Stay, rollout.Deliver, rollout.Remove
	const ready, surge, replacement = rollout.AwaitReady, rollout.AwaitSurge, rollout.AwaitReplacement
	type steps = []rollout.Step
	defaults := func(wanted int) rollout.Budget { return rollout.NewBudget(nil, wanted) }
	skipping := rollout.NewBudget(&placement.RollingUpdateConfig{SkipUnreachable: true}, 3)
	for _, c := range []struct {
		name, clusters string
		budget         rollout.Budget
		want           steps
	}{
		{"a first rollout reaches all", "empty, empty, empty", defaults(3), steps{deliver, deliver, deliver}},
		{"a quarter rounds up", "old, old, old, old, old", defaults(5), steps{deliver, deliver, ready, ready, ready}},
		{"an update in flight holds the budget", "new pending, old, old", defaults(3), steps{stay, ready, ready}},
		{"a bad release stops", "new failed, old, old", defaults(3), steps{stay, ready, ready}},
		{"its fix gets through", "old failed, old, old", defaults(3), steps{deliver, ready, ready}},
		{"a silent cluster is unready, and goes last", "old silent, old, old", budget(3, "2", "0"), steps{ready, deliver, ready}},
		{"or is skipped, and the rest keep to the budget", "old silent, old, old", skipping, steps{rollout.AwaitContact, deliver, ready}},
		{"but not if the update may have silenced it", "new silent, old, old", skipping, steps{stay, ready, ready}},
		{"maxUnavailable 0 stalls updates", "old, old", budget(2, "0", "1"), steps{ready, ready}},
		{"unfilled slots hold no update up", "old, old", defaults(5), steps{deliver, ready}},
		{"removals spend the budget first", "old, old, old dropped", budget(2, "0", "1"), steps{ready, ready, remove}},
		{"a move adds first", "new dropped, empty replacing", defaults(1), steps{replacement, deliver}},
		{"and waits for the copy", "new dropped, new failed replacing", defaults(1), steps{replacement, stay}},
		{"a held cluster waits even without a surge", "new silent dropped held, empty replacing", budget(1, "1", "0"), steps{replacement, deliver}},
		{"other numbers of replicas need no budget", "old rescaled, old rescaled, old", budget(3, "0", "0"), steps{deliver, deliver, ready}},
		{"and then removes", "new dropped, new", defaults(1), steps{remove, stay}},
		{"a move keeps to the surge", "new dropped, new dropped, empty replacing, empty replacing", budget(2, "0", "1"), steps{replacement, replacement, deliver, surge}},
		{"without a surge it removes first", "new dropped, empty replacing", budget(1, "1", "0"), steps{remove, surge}},
		{"a silent removal holds no addition up", "removing dropped silent, empty", budget(1, "1", "0"), steps{stay, deliver}},
		{"a policy that matches nothing empties only the budget", "new dropped, new dropped, new dropped", defaults(3), steps{remove, ready, ready}},
		{"a silent cluster can be dropped", "new, new dropped silent", budget(1, "0", "1"), steps{stay, remove}},
	} {
		t.Run(c.name, func(t *testing.T) {
			NewWithT(t).Expect(rollout.Plan(clusters(c.clusters), c.budget)).To(Equal(c.want))
		})
	}
}

// world is a placement's clusters, as events and plans leave them.
type world struct {
	clusters []rollout.Cluster
	budget   rollout.Budget
}

func (w *world) count(matches func(rollout.Cluster) bool) (n int) {
	for _, c := range w.clusters {
		if matches(c) {
			n++
		}
	}
	return n
}

func holds(c rollout.Cluster) bool {
	return c.Holding == rollout.Outdated || c.Holding == rollout.Current
}
func isReady(c rollout.Cluster) bool { return holds(c) && c.Health == rollout.Ready }
func takesRoom(c rollout.Cluster) bool {
	return (holds(c) && c.Health != rollout.Failed) || (c.Holding == rollout.Removing && c.Dropped && c.Health != rollout.Silent)
}

// step carries a plan out, and checks that it has made nothing worse than the budgets allow.
func (w *world) step(g Gomega) {
	readyBefore, roomBefore := w.count(isReady), w.count(takesRoom)
	added, skipped := 0, 0
	for i, step := range rollout.Plan(w.clusters, w.budget) {
		c := &w.clusters[i]
		if step == rollout.Deliver && !holds(*c) {
			added++
		} else if step == rollout.AwaitContact {
			g.Expect(w.budget.SkipUnreachable && c.Health == rollout.Silent).To(BeTrue())
			skipped++
		}
		if holding, changes := map[rollout.Step]rollout.Holding{rollout.Deliver: rollout.Current, rollout.Remove: rollout.Removing}[step]; changes {
			g.Expect(c.Dropped).To(Equal(step == rollout.Remove))
			c.Holding, c.Health = holding, rollout.Pending
		}
	}
	g.Expect(w.count(isReady)).To(BeNumerically(">=", min(readyBefore, w.budget.Wanted-skipped-w.budget.MaxUnavailable.IntValue())))
	g.Expect(roomBefore + added).To(BeNumerically("<=", max(roomBefore, w.budget.Wanted+w.budget.MaxSurge.IntValue())))
}

// answer lets a cluster finish what it was told.
func (w *world) answer(i int, health rollout.Health) {
	switch c := &w.clusters[i]; {
	case c.Holding == rollout.Removing && health == rollout.Ready:
		c.Holding = rollout.Nothing
	case c.Holding != rollout.Nothing:
		c.Health, c.Replacing = health, c.Replacing && health != rollout.Ready
	}
}

func TestNoSequenceOfEventsBreaksABudgetOrStopsARolloutForGood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, size := NewWithT(t), rapid.IntRange(2, 9).Draw(t, "size")
		wanted, index := rapid.IntRange(1, size).Draw(t, "wanted"), rapid.IntRange(0, size-1)
		w := &world{clusters: make([]rollout.Cluster, size), budget: rollout.Budget{
			Wanted: wanted, MaxUnavailable: intstr.FromInt(rapid.IntRange(1, 3).Draw(t, "unavailable")), MaxSurge: intstr.FromInt(rapid.IntRange(0, 2).Draw(t, "surge")),
			SkipUnreachable: rapid.Bool().Draw(t, "skip"),
		}}
		for i := wanted; i < size; i++ {
			w.clusters[i].Dropped = true
		}
		t.Repeat(map[string]func(*rapid.T){
			"release": func(*rapid.T) {
				for i, c := range w.clusters {
					if c.Holding == rollout.Current {
						w.clusters[i].Holding = rollout.Outdated
					}
				}
			},
			"answer": func(t *rapid.T) {
				w.answer(index.Draw(t, "cluster"), rapid.SampledFrom([]rollout.Health{rollout.Ready, rollout.Ready, rollout.Failed, rollout.Silent}).Draw(t, "health"))
			},
			"move": func(t *rapid.T) {
				if from, to := &w.clusters[index.Draw(t, "from")], &w.clusters[index.Draw(t, "to")]; !from.Dropped && to.Dropped {
					from.Dropped, from.Replacing, to.Dropped, to.Replacing = true, false, false, !holds(*to)
				}
			},
			"": func(*rapid.T) { w.step(g) },
		})
		for range 3 * size {
			for i := range w.clusters {
				w.answer(i, rollout.Ready)
			}
			w.step(g)
		}
		for _, c := range w.clusters {
			g.Expect(c.Holding).To(Equal(map[bool]rollout.Holding{true: rollout.Nothing, false: rollout.Current}[c.Dropped]))
		}
	})
}
