// Package rollout decides which clusters may change now, within a placement's budgets. It is pure: no client, clock
// or log.
package rollout

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// Holding is what a cluster has been sent.
type Holding int

// The holdings.
const (
	Nothing Holding = iota
	Outdated
	Current
	// Removing clusters have been told to remove the objects, and have not confirmed it.
	Removing
)

// Health is how a cluster fares with what it has been sent.
type Health int

// The healths, from best to worst.
const (
	// Ready clusters are available, and have waited out the period for objects that cannot be tracked.
	Ready Health = iota
	// Pending clusters have not answered yet, or are waiting out that period.
	Pending
	// Silent clusters are not healthy members. Their workloads may well be running.
	Silent
	Failed
)

// Cluster is one cluster of a placement.
type Cluster struct {
	Holding Holding
	Health  Health
	// Dropped clusters are no longer picked.
	Dropped bool
	// Replacing clusters were picked in place of dropped ones, and have not been available yet.
	Replacing bool
	// Held clusters are dropped, and must keep the objects for now, whatever the budget.
	Held bool
	// Rescaled clusters are outdated only in their numbers of replicas, so an update replaces no pod.
	Rescaled bool
}

// Step is what becomes of a cluster now.
type Step int

// The steps.
const (
	Stay Step = iota
	Deliver
	Remove
	// AwaitReady waits for maxUnavailable: too few clusters are ready.
	AwaitReady
	// AwaitSurge waits for maxSurge: too many clusters hold the objects.
	AwaitSurge
	// AwaitReplacement waits for the clusters that replace this one to be available.
	AwaitReplacement
	// AwaitContact is skipped until it is heard from.
	AwaitContact
)

// Budget holds a placement's rolling update settings, with their defaults.
type Budget struct {
	// Wanted is the number of clusters that the policy asks for.
	Wanted                   int
	MaxUnavailable, MaxSurge intstr.IntOrString
	UnavailablePeriod        time.Duration
	SkipUnreachable          bool
}

// NewBudget fills in the defaults.
func NewBudget(config *placement.RollingUpdateConfig, wanted int) Budget {
	c, quarter := ptr.Deref(config, placement.RollingUpdateConfig{}), intstr.FromString("25%")
	return Budget{
		Wanted:            wanted,
		MaxUnavailable:    ptr.Deref(c.MaxUnavailable, quarter),
		MaxSurge:          ptr.Deref(c.MaxSurge, quarter),
		UnavailablePeriod: time.Duration(ptr.Deref(c.UnavailablePeriodSeconds, 60)) * time.Second,
		SkipUnreachable:   c.SkipUnreachable,
	}
}

// scaled rounds up. The CRDs refuse a malformed value; here it would allow nothing.
func scaled(value intstr.IntOrString, total int) int {
	n, _ := intstr.GetScaledValueFromIntOrPercent(&value, total, true)
	return n
}

// minReady is how many of so many clusters must stay ready.
func (b Budget) minReady(clusters int) int {
	return clusters - scaled(b.MaxUnavailable, clusters)
}

// Plan gives each cluster's step. Removals come first, then updates, then additions.
func Plan(clusters []Cluster, budget Budget) []Step {
	p := plan{clusters: clusters, steps: make([]Step, len(clusters)), budget: budget}
	for _, c := range clusters {
		if c.Health == Ready && (c.Holding == Outdated || c.Holding == Current) {
			p.ready++
		}
	}
	p.remove()
	p.update()
	p.add()
	return p.steps
}

type plan struct {
	clusters []Cluster
	steps    []Step
	budget   Budget
	// ready counts the ready clusters that the steps so far leave alone.
	ready int
}

// where lists the indexes of matching clusters, the healthiest first.
func (p *plan) where(matches func(Cluster) bool) []int {
	var indexes []int
	for i, c := range p.clusters {
		if matches(c) {
			indexes = append(indexes, i)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(p.clusters[a].Health, p.clusters[b].Health) })
	return indexes
}

func (p *plan) remove() {
	// Without a surge there is no room to add first.
	awaited := 0
	if scaled(p.budget.MaxSurge, p.budget.Wanted) > 0 {
		awaited = len(p.where(func(c Cluster) bool { return c.Replacing && !c.Dropped }))
	}
	for _, i := range p.where(func(c Cluster) bool { return c.Dropped && (c.Holding == Outdated || c.Holding == Current) }) {
		switch health := p.clusters[i].Health; {
		case awaited > 0 || p.clusters[i].Held:
			awaited--
			p.steps[i] = AwaitReplacement
		case health == Failed || health == Silent:
			p.steps[i] = Remove
		default:
			p.disrupt(i, Remove, p.budget.minReady(p.budget.Wanted))
		}
	}
}

func (p *plan) update() {
	skipped := func(c Cluster) bool { return p.budget.SkipUnreachable && c.Health == Silent && c.Holding == Outdated }
	// Slots that the scheduler could not fill will never be ready, and must not hold up every edit.
	counted := len(p.where(func(c Cluster) bool { return !c.Dropped && !skipped(c) }))
	for _, i := range p.where(func(c Cluster) bool { return !c.Dropped && c.Holding == Outdated }) {
		switch c := p.clusters[i]; {
		case c.Health == Failed || c.Rescaled:
			p.steps[i] = Deliver // It costs nothing, so the fix for a bad release gets through.
		case skipped(c):
			p.steps[i] = AwaitContact
		default:
			p.disrupt(i, Deliver, p.budget.minReady(min(counted, p.budget.Wanted)))
		}
	}
}

// disrupt takes a step that may make a cluster unready, if enough others stay ready.
func (p *plan) disrupt(i int, step Step, minReady int) {
	if p.ready <= minReady {
		p.steps[i] = AwaitReady
		return
	}
	p.steps[i] = step
	p.ready--
}

func (p *plan) add() {
	holders := p.where(func(c Cluster) bool {
		if c.Holding == Removing {
			return c.Dropped && c.Health != Silent
		}
		return c.Holding != Nothing && c.Health != Failed
	})
	// A held cluster waits for the additions, so they cannot wait for it.
	surge := max(scaled(p.budget.MaxSurge, p.budget.Wanted), len(p.where(func(c Cluster) bool { return c.Held })))
	room := p.budget.Wanted + surge - len(holders)
	for _, i := range p.where(func(c Cluster) bool { return !c.Dropped && (c.Holding == Nothing || c.Holding == Removing) }) {
		p.steps[i] = AwaitSurge
		if room > 0 {
			p.steps[i] = Deliver
			room--
		}
	}
}
