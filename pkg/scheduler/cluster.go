package scheduler

import (
	"fmt"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

// Cluster is a member as the scheduler sees it. Clusters are shared, and must not be changed.
type Cluster struct {
	Name       string
	Labels     labels.Set
	Taints     []cluster.Taint
	Properties map[cluster.PropertyName]Property
	// Namespaces is empty if the member does not report them.
	Namespaces map[string]string

	// Unfit says why the cluster takes no new placements. It is empty if it does.
	Unfit string
	// Stale properties count as unknown for new picks.
	Stale bool
}

// Property is a property's value.
type Property struct {
	Text string
	// Quantity is nil if the text is not one.
	Quantity *resource.Quantity
}

// PropertiesOf gathers everything in a member's status that a policy can name.
func PropertiesOf(status cluster.MemberClusterStatus) map[cluster.PropertyName]Property {
	properties := make(map[cluster.PropertyName]Property, len(status.Properties))
	for name, value := range status.Properties {
		quantity, _ := parseQuantity(value.Value)
		properties[name] = Property{Text: value.Value, Quantity: quantity}
	}
	usage := status.ResourceUsage
	for measure, list := range map[cluster.Measure]corev1.ResourceList{
		cluster.Total: usage.Capacity, cluster.Allocatable: usage.Allocatable, cluster.Available: usage.Available,
	} {
		for name, quantity := range list {
			properties[measure.Of(name)] = Property{Text: quantity.String(), Quantity: &quantity}
		}
	}
	return properties
}

// hugeExponent matches quantities such as 1e999999999, which take minutes to parse or compare.
var hugeExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

func parseQuantity(text string) (*resource.Quantity, error) {
	if len(text) <= 64 && !hugeExponent.MatchString(text) {
		if quantity, err := resource.ParseQuantity(text); err == nil {
			return &quantity, nil
		}
	}
	return nil, fmt.Errorf("%.64q is not a quantity such as 4, 0.05, 500m or 16Gi", text)
}

// compare works on copies, because comparing may change how a quantity is held.
func compare(a, b *resource.Quantity) int {
	left := *a
	return left.Cmp(*b)
}
