package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	apiextensionshelpers "k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/pkg/render"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

// kind is a kind that the hub serves, at one version.
type kind struct {
	schema.GroupVersionKind
	resource   schema.GroupVersionResource
	namespaced bool
	// preferred is set for the version in which a namespace's contents are placed.
	preferred bool
}

// api is what the hub serves.
type api struct {
	kinds map[schema.GroupVersionKind]kind
	// namespaced has an entry for each kind that is served in some version.
	namespaced map[schema.GroupKind]bool
	// failing holds the groups whose kinds are not known for sure.
	failing sets.Set[string]
}

// customKind is what a CRD says should be served.
type customKind struct {
	schema.GroupKind
	served bool
}

func customKindOf(u *unstructured.Unstructured) customKind {
	var crd apiextensionsv1.CustomResourceDefinition
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &crd) // The API server has checked it.
	return customKind{
		Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind,
		served: apiextensionshelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established) && crd.DeletionTimestamp == nil &&
			slices.ContainsFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Served }),
	}
}

// watchAPIs repeats discovery whenever a CRD or an aggregated API changes.
func (c *Catalog) watchAPIs(ctx context.Context) {
	crds := apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")
	apiServices := schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"}
	c.crds = summary.Watch(ctx, c.source(crds, ""), &unstructured.Unstructured{}, customKindOf,
		func(_, _ *summary.Of[customKind]) { c.recheck.Ring() })
	summary.Watch(ctx, c.source(apiServices, ""), &unstructured.Unstructured{}, (*unstructured.Unstructured).GetName,
		func(_, _ *summary.Of[string]) { c.recheck.Ring() })
	go func() {
		if cache.WaitFor(ctx, "", c.crds.Synced) {
			c.followDiscovery(ctx)
		}
	}()
}

// followDiscovery looks again a few times after each change, since discovery trails it, and goes on looking while
// a group fails.
func (c *Catalog) followDiscovery(ctx context.Context) {
	const first, last, whileFailing = 50 * time.Millisecond, 4 * time.Second, 15 * time.Second
	for pause := first; ; pause = min(4*pause, whileFailing) {
		complete, err := c.discover()
		if err != nil {
			log.FromContext(ctx).Error(err, "Discovery failed, and will be tried again")
		}
		var again <-chan time.Time
		if pause < last || !complete {
			again = time.After(pause)
		}
		select {
		case <-ctx.Done():
			return
		case <-again:
		case <-c.recheck:
			pause = first / 4
		}
	}
}

// readAPI reads what the hub serves.
func readAPI(client discovery.DiscoveryInterface) (*api, error) {
	groups, lists, err := client.ServerGroupsAndResources()
	failed, partial := discovery.GroupDiscoveryFailedErrorGroups(err)
	if err != nil && !partial {
		return nil, fmt.Errorf("discovering the hub's kinds: %w", err)
	}
	found := &api{kinds: kindsOf(groups, lists), namespaced: map[schema.GroupKind]bool{}, failing: sets.New[string]()}
	for _, k := range found.kinds {
		found.namespaced[k.GroupKind()] = k.namespaced
	}
	for version := range failed {
		found.failing.Insert(version.Group)
	}
	return found, nil
}

// contentKinds are the kinds that go with a namespace.
func (a *api) contentKinds() (kinds []kind) {
	for _, k := range a.kinds {
		if k.namespaced && k.preferred && render.Placeable(k.GroupKind()) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

func (a *api) isClusterScoped(gk schema.GroupKind) bool {
	namespaced, served := a.namespaced[gk]
	return served && !namespaced
}

// discover brings the catalog's kinds up to date, and reports whether every group answered.
func (c *Catalog) discover() (complete bool, err error) {
	found, err := readAPI(c.discovery)
	if err != nil {
		return false, err
	}
	// An API server that has just started lists fewer kinds than it holds objects of.
	for _, crd := range c.crds.InNamespace("") {
		if _, listed := found.namespaced[crd.Value.GroupKind]; crd.Value.served && !listed {
			found.failing.Insert(crd.Value.Group)
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.api == nil || !maps.Equal(c.api.kinds, found.kinds) || !c.api.failing.Equal(found.failing) {
		c.api = found
		for gvk, w := range c.watches {
			if found.kinds[gvk].resource != w.kind.resource {
				w.stop()
				delete(c.watches, gvk)
			}
		}
		c.invalidateAll()
	}
	return len(found.failing) == 0, nil
}

// kindsOf keeps the kinds that can be listed and watched.
func kindsOf(groups []*metav1.APIGroup, lists []*metav1.APIResourceList) map[schema.GroupVersionKind]kind {
	resources := map[string][]metav1.APIResource{}
	for _, list := range lists {
		resources[list.GroupVersion] = list.APIResources
	}
	kinds := map[schema.GroupVersionKind]kind{}
	for _, group := range groups {
		seen := sets.New[string]()
		// A group lists its versions in order of preference.
		for _, version := range group.Versions {
			gv := schema.GroupVersion{Group: group.Name, Version: version.Version}
			for _, r := range resources[version.GroupVersion] {
				if !strings.Contains(r.Name, "/") && sets.New(r.Verbs...).HasAll("list", "watch") {
					gvk := gv.WithKind(r.Kind)
					kinds[gvk] = kind{GroupVersionKind: gvk, resource: gv.WithResource(r.Name), namespaced: r.Namespaced, preferred: !seen.Has(r.Kind)}
					seen.Insert(r.Kind)
				}
			}
		}
	}
	return kinds
}

// IsClusterScoped reports whether the hub knows a kind to be cluster-scoped.
func (c *Catalog) IsClusterScoped(gk schema.GroupKind) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.api.isClusterScoped(gk)
}
