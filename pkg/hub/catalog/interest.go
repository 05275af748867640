package catalog

import (
	"slices"
	"time"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

const (
	// burstGap is the pause that ends a burst of edits, and longestBurst how long one may hold a revision up.
	burstGap     = 100 * time.Millisecond
	longestBurst = 2 * time.Second
)

// interest is what one placement looks at, and what it last saw.
type interest struct {
	key   agent.PlacementKey
	specs []placement.ResourceSelector
	// selectors and namespaces are recorded before the objects are read, so that no change falls between.
	selectors  []selector
	namespaces []string

	// epoch counts the changes that concern the placement. selection is nil if there was one since it was made.
	epoch     int
	selection *Selection

	lastChange, burstStart time.Time
}

// Forget ends a placement's notifications.
func (c *Catalog) Forget(key agent.PlacementKey) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := c.interests[key]; i != nil {
		c.setNamespaces(i, nil)
		delete(c.interests, key)
	}
}

// setNamespaces needs the lock, as do invalidate and invalidateAll.
func (c *Catalog) setNamespaces(i *interest, namespaces []string) {
	for _, namespace := range i.namespaces {
		if delete(c.byNamespace[namespace], i); len(c.byNamespace[namespace]) == 0 {
			delete(c.byNamespace, namespace)
		}
	}
	i.namespaces = namespaces
	for _, namespace := range namespaces {
		if c.byNamespace[namespace] == nil {
			c.byNamespace[namespace] = map[*interest]struct{}{}
		}
		c.byNamespace[namespace][i] = struct{}{}
	}
}

func (c *Catalog) invalidate(i *interest) {
	i.epoch++
	i.selection = nil
	c.notify(i.key)
}

func (c *Catalog) invalidateAll() {
	for _, i := range c.interests {
		c.invalidate(i)
	}
}

func (c *Catalog) objectChanged(k kind, before, after *summary.Of[object]) {
	if before != nil && after != nil && before.Value.same(after.Value) {
		return
	}
	states := slices.DeleteFunc([]*summary.Of[object]{before, after}, func(o *summary.Of[object]) bool { return o == nil })
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if k.namespaced {
		if slices.ContainsFunc(states, func(o *summary.Of[object]) bool { return o.Value.manifest != nil }) {
			for i := range c.byNamespace[states[0].Namespace] {
				c.edited(i, now)
			}
		}
		return
	}
	for _, i := range c.interests {
		if slices.ContainsFunc(i.selectors, func(s selector) bool { return s.kind == k && slices.ContainsFunc(states, s.matches) }) {
			c.edited(i, now)
		}
	}
}

func (c *Catalog) edited(i *interest, now time.Time) {
	if now.Sub(i.lastChange) > burstGap || now.Sub(i.burstStart) > longestBurst+burstGap {
		i.burstStart = now
	}
	i.lastChange = now
	c.invalidate(i)
}

// settlesAt is when the edits so far are worth a revision: at once after a lone edit, and after a pause in a burst.
func (i *interest) settlesAt() time.Time {
	if i.lastChange.Equal(i.burstStart) || i.lastChange.Sub(i.burstStart) > longestBurst {
		return i.lastChange
	}
	return i.lastChange.Add(burstGap)
}
