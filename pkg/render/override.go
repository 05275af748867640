package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

// Overrides are the overrides that concern one bundle of one placement, ready to be applied.
type Overrides struct {
	bundle content.Bundle
	// all are in the order in which they apply: the cluster-scoped first, then by name.
	all []override
	// err fails every cluster.
	err error
}

type override struct {
	placement.Override
	// objects are indexes into the bundle.
	objects []int
}

// OverrideKey names an override among those of both scopes.
func OverrideKey(o placement.Override) string {
	return path.Join(o.GetNamespace(), o.GetName())
}

// Concerns reports whether an override may apply to a placement.
func Concerns(o placement.Override, key agent.PlacementKey) bool {
	if named := o.GetSpec().Placement; named != nil && named.Scope == placement.Namespaced {
		return key == agent.PlacementKey{Namespace: o.GetNamespace(), Name: named.Name}
	} else if named != nil {
		return key == agent.PlacementKey{Name: named.Name}
	}
	return o.GetNamespace() == "" || key.Namespace == "" || key.Namespace == o.GetNamespace()
}

// NewOverrides keeps those of the candidates that name objects of the bundle.
func NewOverrides(bundle content.Bundle, candidates []placement.Override) *Overrides {
	candidates = slices.SortedFunc(slices.Values(candidates), func(a, b placement.Override) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	result, namedBy := &Overrides{bundle: bundle}, map[content.ID]string{}
	for _, candidate := range candidates {
		o := override{Override: candidate}
		for _, s := range candidate.GetSelectors() {
			id := content.ID{Group: s.Group, Kind: s.Kind, Namespace: candidate.GetNamespace(), Name: s.Name}
			withContents := id.GroupKind() == content.NamespaceKind && id.Namespace == "" && !s.NamespaceOnly
			before := len(o.objects)
			for i, manifest := range bundle {
				if manifest.Ref == (content.Ref{ID: id, Version: s.Version}) || (withContents && manifest.Namespace == s.Name) {
					o.objects = append(o.objects, i)
				}
			}
			if other := cmp.Or(namedBy[id], OverrideKey(candidate)); len(o.objects) > before && other != OverrideKey(candidate) {
				result.err = fmt.Errorf("the overrides %s and %s both name %s; put their rules into one", other, OverrideKey(candidate), content.Ref{ID: id})
			}
			namedBy[id] = OverrideKey(candidate)
		}
		if slices.Sort(o.objects); len(o.objects) > 0 {
			o.objects = slices.Compact(o.objects)
			result.all = append(result.all, o)
		}
	}
	return result
}

// Plan is what the overrides do for one cluster.
type Plan struct {
	// Signature is the same for plans that give the same bundle.
	Signature string
	Applied   placement.AppliedOverrides
	// Keys are those of the overrides that have a rule for the cluster.
	Keys []string

	bundle content.Bundle
	steps  []step
}

type step struct {
	override
	rule int
	// patch is nil for a rule that withholds the objects.
	patch []byte
}

// For finds the rules that select a cluster, and fills in their variables. It is cheap; Plan.Apply does the work.
func (o *Overrides) For(cluster string, clusterLabels labels.Set) (Plan, error) {
	plan, signature := Plan{bundle: o.bundle}, &strings.Builder{}
	for _, override := range o.all {
		before := len(plan.steps)
		for i, rule := range override.GetSpec().Policy.OverrideRules {
			s := step{override: override, rule: i}
			selected, err := selects(rule.ClusterSelector, clusterLabels)
			if selected && rule.OverrideType != placement.DeleteOverride {
				s.patch, err = patchFor(rule.JSONPatchOverrides, cluster, clusterLabels)
			}
			if err != nil {
				return Plan{Keys: o.keys()}, s.failure(err)
			}
			if selected {
				plan.steps = append(plan.steps, s)
				fmt.Fprintln(signature, OverrideKey(override), string(s.patch))
			}
		}
		if len(plan.steps) > before {
			plan.note(override)
		}
	}
	if o.err != nil {
		return Plan{Keys: o.keys()}, o.err
	}
	plan.Signature = signature.String()
	return plan, nil
}

func (o *Overrides) keys() (keys []string) {
	for _, override := range o.all {
		keys = append(keys, OverrideKey(override))
	}
	return keys
}

func (p *Plan) note(o override) {
	p.Keys = append(p.Keys, OverrideKey(o))
	if name := fmt.Sprintf("%s-%d", o.GetName(), o.GetGeneration()-1); o.GetNamespace() == "" {
		p.Applied.Cluster = append(p.Applied.Cluster, name)
	} else {
		p.Applied.Namespaced = append(p.Applied.Namespaced, placement.NamespacedName{Namespace: o.GetNamespace(), Name: name})
	}
}

func (s step) failure(err error) error {
	return fmt.Errorf("override %s, rule %d: %w", OverrideKey(s), s.rule, err)
}

func selects(selector *placement.LabelTerms, clusterLabels labels.Set) (bool, error) {
	if selector == nil {
		return false, nil
	}
	for _, term := range selector.ClusterSelectorTerms {
		compiled, err := metav1.LabelSelectorAsSelector(&term.LabelSelector)
		if err != nil {
			return false, fmt.Errorf("clusterSelector: %w", err)
		}
		if compiled.Matches(clusterLabels) {
			return true, nil
		}
	}
	return len(selector.ClusterSelectorTerms) == 0, nil
}

// Apply gives the cluster's bundle. Objects that no rule touches are shared with the original.
func (p Plan) Apply() (content.Bundle, error) {
	if len(p.steps) == 0 {
		return p.bundle, nil
	}
	manifests := slices.Clone(p.bundle)
	for _, s := range p.steps {
		for _, i := range s.objects {
			var err error
			if s.patch == nil || manifests[i] == nil {
				manifests[i] = nil
			} else if manifests[i], err = applyPatch(manifests[i], s.patch); err != nil {
				return nil, s.failure(fmt.Errorf("%s: %w", p.bundle[i].Ref, err))
			}
		}
	}
	return content.NewBundle(slices.DeleteFunc(manifests, func(m *content.Manifest) bool { return m == nil }))
}
