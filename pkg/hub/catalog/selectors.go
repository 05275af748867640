package catalog

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/render"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

// selector is a resource selector, checked against what the hub serves.
type selector struct {
	index  int
	kind   kind
	name   string
	labels labels.Selector
	// scope is set only for Namespaces.
	scope placement.SelectionScope
}

func (s selector) matches(o *summary.Of[object]) bool {
	return (s.name == "" || s.name == o.Name) && s.labels.Matches(o.Value.labels)
}

func (s selector) invalid(format string, args ...any) error {
	return InvalidError(fmt.Sprintf("spec.resourceSelectors[%d]: ", s.index) + fmt.Sprintf(format, args...))
}

// checkNamespace refuses the namespaces that every cluster keeps for itself. A placement may carry the bare
// "default", for namespaced placements that live there.
func (s selector) checkNamespace(name string) error {
	if !agent.IsReservedNamespace(name) && (name != metav1.NamespaceDefault || s.scope == placement.NamespaceOnly) {
		return nil
	}
	return s.invalid("namespace %s is reserved (kube-*, fleet-* and default are) and cannot be placed; select another", name)
}

// compile checks a placement's selectors. It also gives the namespace in which they select namespaced kinds, if
// there is one.
func (a *api) compile(key agent.PlacementKey, specs []placement.ResourceSelector) (selectors []selector, namespace string, err error) {
	if namespace = key.Namespace; agent.IsReservedNamespace(namespace) {
		return nil, "", InvalidError("nothing is placed from the reserved namespace " + namespace)
	}
	namespaceSelectors := 0
	for i, spec := range specs {
		s, err := a.compileOne(i, spec)
		if err != nil {
			return nil, "", err
		}
		if s.scope != "" {
			namespaceSelectors++
		}
		if s.scope == placement.NamespaceWithResourceSelectors {
			namespace = s.name
		}
		selectors = append(selectors, s)
	}
	for _, s := range selectors {
		switch {
		case key.Namespace != "" && !s.kind.namespaced:
			return nil, "", s.invalid("%s is cluster-scoped, and a ResourcePlacement selects only in its own namespace", s.kind.Kind)
		case s.scope == placement.NamespaceWithResourceSelectors && (s.name == "" || namespaceSelectors > 1):
			return nil, "", s.invalid("%s needs exactly one Namespace selector, with a name", s.scope)
		case s.kind.namespaced && namespace == "":
			return nil, "", s.invalid("%s is namespaced; select its Namespace, or add a Namespace selector with selectionScope %s",
				s.kind.Kind, placement.NamespaceWithResourceSelectors)
		}
	}
	return selectors, namespace, nil
}

func (a *api) compileOne(index int, spec placement.ResourceSelector) (selector, error) {
	gvk := schema.GroupVersionKind{Group: spec.Group, Version: spec.Version, Kind: spec.Kind}
	k, served := a.kinds[gvk]
	s := selector{index: index, kind: k, name: spec.Name, labels: labels.Everything()}
	switch {
	case !render.Placeable(gvk.GroupKind()):
		return s, s.invalid("objects of kind %s are never placed", gvk.GroupKind())
	case a.failing.Has(gvk.Group):
		return s, heldBy(gvk.Group)
	case !served:
		return s, s.invalid("the hub serves no kind %q in group %q, version %q%s", gvk.Kind, gvk.Group, gvk.Version, a.hint(gvk))
	}
	if spec.LabelSelector != nil {
		var err error
		if s.labels, err = metav1.LabelSelectorAsSelector(spec.LabelSelector); err != nil {
			return s, s.invalid("labelSelector: %v", err)
		}
	}
	if gvk.GroupKind() != content.NamespaceKind {
		return s, nil
	}
	s.scope = spec.SelectionScope
	return s, s.checkNamespace(s.name)
}

// hint finds the kind that the user may have meant.
func (a *api) hint(wanted schema.GroupVersionKind) string {
	best := ""
	for gvk, k := range a.kinds {
		if k.preferred && (strings.EqualFold(gvk.Kind, wanted.Kind) || strings.EqualFold(k.resource.Resource, wanted.Kind)) {
			if hint := fmt.Sprintf("; it has kind %q in group %q, version %q", gvk.Kind, gvk.Group, gvk.Version); best == "" || hint < best {
				best = hint
			}
		}
	}
	return best
}
