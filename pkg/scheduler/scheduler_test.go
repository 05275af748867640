package scheduler_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
)

// member builds a cluster from "name label=value @property=value !taint=value unfit stale".
func member(description string) *scheduler.Cluster {
	words := strings.Fields(description)
	c := &scheduler.Cluster{Name: words[0], Labels: map[string]string{}}
	status := cluster.MemberClusterStatus{Properties: map[cluster.PropertyName]cluster.PropertyValue{}}
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, "="); {
		case word == "unfit":
			c.Unfit = "it is not healthy"
		case word == "stale":
			c.Stale = true
		case key[0] == '@':
			status.Properties[cluster.PropertyName(key[1:])] = cluster.PropertyValue{Value: value}
		case key[0] == '!':
			c.Taints = append(c.Taints, cluster.Taint{Key: key[1:], Value: value, Effect: corev1.TaintEffectNoSchedule})
		default:
			c.Labels[key] = value
		}
	}
	c.Properties = scheduler.PropertiesOf(status)
	return c
}

func fleet(descriptions string) []*scheduler.Cluster {
	var clusters []*scheduler.Cluster
	for description := range strings.SplitSeq(descriptions, ",") {
		clusters = append(clusters, member(description))
	}
	return clusters
}

func compile(text string) (*scheduler.Policy, error) {
	text = strings.NewReplacer(
		"required:", "requiredDuringSchedulingIgnoredDuringExecution:", "preferred:", "preferredDuringSchedulingIgnoredDuringExecution:",
	).Replace(text)
	var spec placement.Policy
	if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), &spec); err != nil {
		panic(err)
	}
	return scheduler.Compile(&spec)
}

func policy(text string) *scheduler.Policy {
	p, err := compile(text)
	if err != nil {
		panic(err)
	}
	return p
}

func pickN(n int, rest ...string) string {
	return strings.Join(append([]string{fmt.Sprintf("placementType: PickN, numberOfClusters: %d", n)}, rest...), ", ")
}

func required(terms ...string) string {
	return "affinity: {clusterAffinity: {required: {clusterSelectorTerms: [{" + strings.Join(terms, "}, {") + "}]}}}"
}

func preferred(preferences ...string) string {
	return "affinity: {clusterAffinity: {preferred: [{" + strings.Join(preferences, "}, {") + "}]}}"
}

// where builds a property selector from triples of name, operator and value.
func where(words ...string) string {
	var expressions []string
	for ; len(words) > 0; words = words[3:] {
		expressions = append(expressions, fmt.Sprintf("{name: %q, operator: %s, values: [%q]}", words[0], words[1], words[2]))
	}
	return "propertySelector: {matchExpressions: [" + strings.Join(expressions, ", ") + "]}"
}

func sortBy(weight int, property, order string) string {
	return fmt.Sprintf("weight: %d, preference: {propertySorter: {name: %s, sortOrder: %s}}", weight, property, order)
}

func names(picks []scheduler.Pick) string {
	var all []string
	for _, pick := range picks {
		all = append(all, pick.Name)
	}
	return strings.Join(all, " ")
}

func picks(names string) []scheduler.Pick {
	var all []scheduler.Pick
	for name := range strings.FieldsSeq(names) {
		all = append(all, scheduler.Pick{Name: name, RolledOut: true})
	}
	return all
}

const (
	prod     = "labelSelector: {matchLabels: {env: prod}}"
	byZone   = "topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1}]"
	oneTo3   = "a @x=1, b @x=2, c @x=3, d"
	twoZones = "a zone=1, b zone=2, c zone=2, d zone=2, e zone=2"
)

func TestSchedule(t *testing.T) {
	for _, c := range []struct {
		name, policy, fleet, held string
		edited                    bool
		want, rejection           string
	}{
		{name: "PickAll takes every fit cluster", fleet: "a, b unfit, c", want: "a c", rejection: "it is not healthy"},
		{name: "PickFixed ignores taints", policy: "placementType: PickFixed, clusterNames: [z, a]", fleet: "a !t=v, b", want: "a", rejection: "it is not a member of the fleet"},
		{name: "PickFixed needs a fit cluster", policy: "placementType: PickFixed, clusterNames: [a]", fleet: "a unfit", rejection: "it is not healthy"},
		{name: "ties go to the last name", policy: pickN(2), fleet: "a, b, c", want: "b c"},
		{name: "zero clusters", policy: pickN(0), fleet: "a"},

		{name: "terms are ORed", policy: required(prod, where("x", "Gt", "2")), fleet: "a env=prod, b @x=3, c @x=1", want: "a b",
			rejection: "its labels do not match env=prod, and x 1 is not > 2"},
		{name: "a term's parts are ANDed", policy: required(prod + ", " + where("x", "Gt", "1", "x", "Lt", "3")),
			fleet: "a env=prod @x=2, b env=prod @x=3, c @x=2", want: "a", rejection: "x 3 is not < 3"},
		{name: "no terms match all", policy: "affinity: {clusterAffinity: {required: {clusterSelectorTerms: []}}}", fleet: "a, b", want: "a b"},
		{name: "Gt", policy: required(where("x", "Gt", "2")), fleet: oneTo3, want: "c", rejection: "x 1 is not > 2"},
		{name: "Ge", policy: required(where("x", "Ge", "2")), fleet: oneTo3, want: "b c", rejection: "x 1 is not >= 2"},
		{name: "Lt", policy: required(where("x", "Lt", "2")), fleet: oneTo3, want: "a", rejection: "x 2 is not < 2"},
		{name: "Le", policy: required(where("x", "Le", "2")), fleet: oneTo3, want: "a b", rejection: "x 3 is not <= 2"},
		{name: "Eq compares amounts", policy: required(where("x", "Eq", "2000m")), fleet: oneTo3, want: "b", rejection: "x 1 is not = 2000m"},
		{name: "a missing property fails even Ne", policy: required(where("x", "Ne", "9")), fleet: oneTo3, want: "a b c", rejection: "it does not report x"},
		{name: "six decimals count", policy: required(where("x", "Lt", "0.012")), fleet: "a @x=0.011600, b @x=0.012400", want: "a", rejection: "x 0.012400 is not < 0.012"},
		{name: "an unparsable value harms no other", policy: required(where("x", "Gt", "1")), fleet: "a @x=1e999999999, b @x=2", want: "b",
			rejection: `its x, "1e999999999", is not a quantity`},
		{name: "an unparsable value removes nothing", policy: required(where("x", "Gt", "1")), fleet: "a @x=v1.30", held: "a", edited: true, want: "a"},
		{name: "stale values pick nothing", policy: required(where("x", "Gt", "1")), fleet: "a @x=2 stale", rejection: "its x is too old to go by"},

		{name: "every taint needs a toleration", policy: "tolerations: [{key: t, value: v}]", fleet: "a !t=v, b !t=w, c !t=v !u=v", want: "a",
			rejection: "its taint t=w:NoSchedule is not tolerated"},
		{name: "Exists matches any value", policy: "tolerations: [{key: t, operator: Exists, effect: NoSchedule}]", fleet: "a !t=v, b !u=v", want: "a",
			rejection: "its taint u=v:NoSchedule is not tolerated"},
		{name: "an empty key matches any taint", policy: "tolerations: [{operator: Exists}]", fleet: "a !t=v !u=w", want: "a"},

		{name: "ascending prefers the lowest", policy: pickN(1, preferred(sortBy(100, "x", "Ascending"))), fleet: oneTo3, want: "a"},
		{name: "descending prefers the highest", policy: pickN(1, preferred(sortBy(100, "x", "Descending"))), fleet: oneTo3, want: "c"},
		{name: "a negative weight repels", policy: pickN(1, preferred("weight: -1, preference: {"+prod+"}")), fleet: "a, b env=prod", want: "a"},

		{name: "spread outranks affinity", policy: pickN(2, byZone, preferred("weight: 100, preference: {labelSelector: {matchLabels: {zone: '2'}}}")), fleet: twoZones, want: "a e"},
		{name: "DoNotSchedule stops at the skew", policy: pickN(5, byZone), fleet: twoZones, want: "a d e", rejection: "another pick in zone=2 would exceed maxSkew 1"},
		{name: "ScheduleAnyway goes past it", policy: pickN(4, "topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]"), fleet: twoZones, want: "a c d e"},
		{name: "unlabelled clusters pass", policy: pickN(3, byZone), fleet: "a, b, c zone=1, d zone=1, e zone=2", want: "a b e"},
		{name: "one domain has no skew", policy: pickN(3, byZone), fleet: "a zone=1, b zone=1, c zone=1", want: "a b c"},
		{name: "a domain with no feasible cluster pins nothing", policy: pickN(2, byZone), fleet: "a zone=1 unfit, b zone=2, c zone=2", want: "b c", rejection: "it is not healthy"},
		{name: "a skew that exists can be mended", policy: pickN(4, byZone), fleet: twoZones, held: "b c d", want: "a b c d"},
		{name: "constraints add up", policy: pickN(2, "topologySpreadConstraints: [{topologyKey: zone}, {topologyKey: rack}]"),
			fleet: "a zone=1 rack=1, b zone=1 rack=2, c zone=2 rack=1, d zone=2 rack=2", want: "a d"},

		{name: "a pick outlasts labels, taints and health", policy: required(prod), fleet: "a unfit !t=v, b env=prod", held: "a", want: "a b"},
		{name: "a better cluster takes no pick away", policy: pickN(1, preferred(sortBy(100, "x", "Ascending"))), fleet: oneTo3, held: "c", want: "c"},
		{name: "an edit reconsiders all", policy: pickN(1, preferred(sortBy(100, "x", "Ascending"))), fleet: oneTo3, held: "c", edited: true, want: "a"},
		{name: "an incumbent wins a tie", policy: pickN(1), fleet: "a, b", held: "a", edited: true, want: "a"},
		{name: "silence is no reason to drop on an edit", policy: required(where("x", "Gt", "1")), fleet: "a unfit stale @x=2", held: "a", edited: true, want: "a"},
		{name: "a cluster that left is replaced", policy: pickN(2), fleet: "a, b", held: "a gone", want: "a b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := NewWithT(t)
			result := policy(c.policy).Schedule(scheduler.Input{Fleet: fleet(c.fleet), Picks: picks(c.held), PolicyEdited: c.edited})
			g.Expect(names(result.Picks)).To(Equal(c.want))
			if c.rejection == "" {
				g.Expect(result.Rejections).To(BeEmpty())
			} else {
				g.Expect(result.Rejections[0].Why()).To(Equal(c.rejection))
			}
		})
	}
}

func TestAffinityScores(t *testing.T) {
	for _, c := range []struct {
		name, preferences, fleet string
		want                     []int32
	}{
		{"halves round away from zero", preferred(sortBy(5, "x", "Descending")), oneTo3, []int32{0, 3, 5, 0}},
		{"negative halves too", preferred(sortBy(-5, "x", "Descending")), oneTo3, []int32{0, -3, -5, 0}},
		{"halves of decimal fractions too", preferred(sortBy(1, "x", "Ascending")), "a @x=0.1, b @x=0.2, c @x=0.3", []int32{1, 1, 0}},
		{"equal values add nothing", preferred(sortBy(100, "x", "Ascending")), "a @x=0.048000, b @x=48m", []int32{0, 0}},
		{"the extremes span filtered members", preferred(sortBy(100, "x", "Descending")), "a @x=0, b @x=1, c @x=4 unfit", []int32{0, 25}},
		{"stale values add nothing", preferred(sortBy(100, "x", "Descending")), "a @x=0, b @x=1 stale", []int32{0, 0}},
		{"preferences add up where their labels match", preferred("weight: 7, preference: {}", "weight: 10, preference: {"+prod+", propertySorter: {name: x, sortOrder: Descending}}"),
			"a @x=0, b @x=1 env=prod, c @x=2", []int32{7, 12, 7}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var scores []int32
			for _, pick := range policy(pickN(9, c.preferences)).Schedule(scheduler.Input{Fleet: fleet(c.fleet)}).Picks {
				scores = append(scores, pick.AffinityScore)
			}
			NewWithT(t).Expect(scores).To(Equal(c.want))
		})
	}
}

func TestLoweringTheNumberDropsTheUnreachedThenTheLowestThenTheFirst(t *testing.T) {
	held := []scheduler.Pick{
		{Name: "a", AffinityScore: 5, RolledOut: true}, {Name: "b", AffinityScore: 5, RolledOut: true},
		{Name: "c", AffinityScore: 1, RolledOut: true}, {Name: "d", AffinityScore: 9},
	}
	for n, want := range map[int]string{3: "a b c", 2: "a b", 1: "b"} {
		result := policy(pickN(n)).Schedule(scheduler.Input{Fleet: fleet("a, b, c, d"), Picks: held})
		NewWithT(t).Expect(names(result.Picks)).To(Equal(want))
	}
}

func TestResourcePropertiesComeFromResourceUsage(t *testing.T) {
	cpu := func(amount string) corev1.ResourceList { return corev1.ResourceList{"cpu": resource.MustParse(amount)} }
	c := &scheduler.Cluster{Name: "a", Properties: scheduler.PropertiesOf(cluster.MemberClusterStatus{
		ResourceUsage: cluster.ResourceUsage{Capacity: cpu("4"), Allocatable: cpu("3"), Available: cpu("2")},
	})}
	const prefix = "resources.kubernetes-fleet.io/"
	p := policy(required(where(prefix+"total-cpu", "Eq", "4", prefix+"allocatable-cpu", "Eq", "3", prefix+"available-cpu", "Eq", "2")))
	NewWithT(t).Expect(names(p.Schedule(scheduler.Input{Fleet: []*scheduler.Cluster{c}}).Picks)).To(Equal("a"))
}

func TestHashIgnoresOnlyTheNumber(t *testing.T) {
	g := NewWithT(t)
	none, err := scheduler.Compile(nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(none.Hash).To(Equal(policy("placementType: PickAll").Hash))
	g.Expect(policy(pickN(1)).Hash).To(Equal(policy(pickN(2)).Hash))
	g.Expect(policy(pickN(1)).Hash).NotTo(Equal(policy(pickN(1, required(prod))).Hash))
}

func TestCompileNamesTheField(t *testing.T) {
	for text, want := range map[string]string{
		required(prod, where("x", "Gt", "four")):                                "clusterSelectorTerms[1].propertySelector.matchExpressions[0].values",
		required(where("x", "Gt", "5", "x", "Le", "5")):                         "x cannot be both > 5 and <= 5",
		required("labelSelector: {matchExpressions: [{key: a, operator: In}]}"): "clusterSelectorTerms[0].labelSelector",
		pickN(1, "topologySpreadConstraints: [{topologyKey: 'a b'}]"):           "topologySpreadConstraints[0].topologyKey",
	} {
		_, err := compile(text)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(want)))
	}
}

func TestUnreportedSuggestsTheNearestName(t *testing.T) {
	members := fleet("a @kubernetes-fleet.io/node-count=3 @kubernetes-fleet.io/hourly-cost=1")
	p := policy(required(where("nodecount", "Gt", "1", "kubernetes-fleet.io/hourly-cost", "Gt", "0")))
	NewWithT(t).Expect(p.Unreported(members)).To(ConsistOf("No member reports the property nodecount; the nearest name is kubernetes-fleet.io/node-count"))
}

func BenchmarkSchedule1000Clusters(b *testing.B) {
	var members []*scheduler.Cluster
	for i := range 1000 {
		members = append(members, member(fmt.Sprintf("c%04d zone=%d env=prod @x=%d @cost=0.0%d", i, i%7, i%50, 1000+i*37%900)))
	}
	affinity := strings.TrimSuffix(required(prod+", "+where("x", "Gt", "9")), "}}") + ", preferred: [{" + sortBy(100, "cost", "Ascending") + "}]}}"
	for name, text := range map[string]string{"PickAll": required(prod), "PickN": pickN(100, affinity), "PickN with spread": pickN(100, affinity, byZone)} {
		p := policy(text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p.Schedule(scheduler.Input{Fleet: members})
			}
		})
	}
}
