package scheduler

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// Policy is a placement's policy, checked and ready to run.
type Policy struct {
	// Hash changes with every edit but one of numberOfClusters.
	Hash string
	// Namespace, if set, must be on a cluster that reports its namespaces.
	Namespace string

	spec      placement.Policy
	required  []term
	preferred []preference
}

type term struct {
	labels       labels.Selector
	requirements []requirement
}

type requirement struct {
	name     cluster.PropertyName
	operator placement.Operator
	value    *resource.Quantity
	text     string
}

type preference struct {
	weight int32
	labels labels.Selector
	sorter *placement.PropertySorter
}

// Compile checks what the CRD's rules cannot. Its errors name the field. A nil policy picks all clusters.
func Compile(spec *placement.Policy) (*Policy, error) {
	p := &Policy{spec: ptr.Deref(spec, placement.Policy{})}
	p.spec.PlacementType = cmp.Or(p.spec.PlacementType, placement.PickAll)

	hashed := p.spec
	hashed.NumberOfClusters = nil
	text, err := json.Marshal(hashed)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(text)
	p.Hash = hex.EncodeToString(sum[:16])

	const path = "spec.policy.affinity.clusterAffinity."
	affinity := ptr.Deref(ptr.Deref(p.spec.Affinity, placement.Affinity{}).ClusterAffinity, placement.ClusterAffinity{})
	for i, t := range ptr.Deref(affinity.Required, placement.ClusterSelector{}).ClusterSelectorTerms {
		compiled, err := compileTerm(t)
		if err != nil {
			return nil, fmt.Errorf(path+"requiredDuringSchedulingIgnoredDuringExecution.clusterSelectorTerms[%d].%w", i, err)
		}
		p.required = append(p.required, compiled)
	}
	for i, preferred := range affinity.Preferred {
		compiled, err := compileTerm(preferred.Preference)
		if err != nil {
			return nil, fmt.Errorf(path+"preferredDuringSchedulingIgnoredDuringExecution[%d].preference.%w", i, err)
		}
		p.preferred = append(p.preferred, preference{weight: preferred.Weight, labels: compiled.labels, sorter: preferred.Preference.PropertySorter})
	}
	for i, constraint := range p.spec.TopologySpreadConstraints {
		if problems := validation.IsQualifiedName(constraint.TopologyKey); len(problems) > 0 {
			return nil, fmt.Errorf("spec.policy.topologySpreadConstraints[%d].topologyKey is not a label key: %s", i, strings.Join(problems, "; "))
		}
	}
	return p, nil
}

// Type is how the policy picks.
func (p *Policy) Type() placement.Type {
	return p.spec.PlacementType
}

// Properties lists the properties that the policy names.
func (p *Policy) Properties() []cluster.PropertyName {
	var names []cluster.PropertyName
	for _, t := range p.required {
		for _, r := range t.requirements {
			names = append(names, r.name)
		}
	}
	for _, preferred := range p.preferred {
		if preferred.sorter != nil {
			names = append(names, cluster.PropertyName(preferred.sorter.Name))
		}
	}
	return names
}

func compileTerm(spec placement.ClusterSelectorTerm) (term, error) {
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(spec.LabelSelector, &metav1.LabelSelector{}))
	if err != nil {
		return term{}, fmt.Errorf("labelSelector: %w", err)
	}
	t := term{labels: selector}
	for i, expression := range ptr.Deref(spec.PropertySelector, placement.PropertySelector{}).MatchExpressions {
		r := requirement{name: cluster.PropertyName(expression.Name), operator: expression.Operator, text: strings.Join(expression.Values, ",")}
		if r.value, err = parseQuantity(r.text); err != nil {
			return term{}, fmt.Errorf("propertySelector.matchExpressions[%d].values: %w", i, err)
		}
		for _, earlier := range t.requirements {
			if earlier.name == r.name && contradict(earlier, r) {
				return term{}, fmt.Errorf("propertySelector.matchExpressions[%d]: %s cannot be both %s and %s", i, r.name, earlier, r)
			}
		}
		t.requirements = append(t.requirements, r)
	}
	return t, nil
}

// operators gives each operator's symbol, and the outcomes of a comparison that it accepts: less, equal, greater.
var operators = map[placement.Operator]struct {
	symbol  string
	accepts [3]bool
}{
	placement.LessThan:       {"<", [3]bool{true, false, false}},
	placement.LessOrEqual:    {"<=", [3]bool{true, true, false}},
	placement.Equal:          {"=", [3]bool{false, true, false}},
	placement.NotEqual:       {"!=", [3]bool{true, false, true}},
	placement.GreaterOrEqual: {">=", [3]bool{false, true, true}},
	placement.GreaterThan:    {">", [3]bool{false, false, true}},
}

func (r requirement) accepts(comparison int) bool {
	return operators[r.operator].accepts[comparison+1]
}

func (r requirement) String() string {
	return operators[r.operator].symbol + " " + r.text
}

// contradict reports whether no number meets both requirements. It tries one below, at, between and above their values.
func contradict(a, b requirement) bool {
	order := compare(a.value, b.value)
	for _, sides := range [][2]int{{-1, -1}, {0, order}, {-order, order}, {-order, 0}, {1, 1}} {
		if a.accepts(sides[0]) && b.accepts(sides[1]) {
			return false
		}
	}
	return true
}
