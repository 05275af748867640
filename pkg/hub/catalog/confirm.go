package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
)

// ConfirmDropped asks the API server, past every cache, whether a selection is right to lack some objects. A no
// means that the catalog was behind, and that the selection should be made again.
func (c *Catalog) ConfirmDropped(ctx context.Context, selection *Selection, dropped []content.ID) (bool, error) {
	type place struct {
		kind      schema.GroupKind
		namespace string
	}
	names := map[place][]string{}
	var groups []string
	for _, id := range dropped {
		groups = append(groups, id.Group)
		at := place{id.GroupKind(), id.Namespace}
		names[at] = append(names[at], id.Name)
	}
	if _, err := c.discover(); err != nil {
		return false, err
	}
	var watches []*watch
	c.locked(func() { watches = slices.Collect(maps.Values(c.watches)) })
	for at, names := range names {
		for _, w := range watches {
			if w.kind.GroupKind() != at.kind {
				continue
			}
			if current, err := c.isCurrent(ctx, w, at.namespace, sets.New(names...)); !current {
				return false, err
			}
		}
	}
	// The watches may have caught up only just now, so the objects are selected afresh.
	var specs []placement.ResourceSelector
	c.locked(func() {
		i := c.interests[selection.key]
		specs, i.selection = i.specs, nil
	})
	again, err := c.Select(selection.key, specs, slices.Concat(groups, selection.Bundle.Groups()))
	if err != nil {
		return false, err
	}
	return !slices.ContainsFunc(dropped, func(id content.ID) bool { return again.Bundle.Find(id) != nil }), nil
}

// isCurrent reports whether a watch has seen the latest of each named object that still exists.
func (c *Catalog) isCurrent(ctx context.Context, w *watch, namespace string, names sets.Set[string]) (bool, error) {
	live, err := c.metadata.Resource(w.kind.resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return false, fmt.Errorf("confirming that %s objects are no longer selected: %w", w.kind.Kind, err)
	}
	for _, item := range live.Items {
		if !names.Has(item.Name) {
			continue
		}
		if cached := w.objects.Get(namespace, item.Name); cached == nil || freshness.Newer(item.ResourceVersion, cached.ResourceVersion) {
			return false, nil
		}
	}
	return true, nil
}
