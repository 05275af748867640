package sandbox

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SimulatedAnnotation marks the nodes whose kubelet kwok plays.
const SimulatedAnnotation = "kwok.x-k8s.io/node"

// VMSize is an Azure virtual machine size.
type VMSize struct {
	Name  string
	Cores int64
	GiB   int64
	// ReservedMilliCPU is what AKS keeps back on a node with this many cores.
	ReservedMilliCPU int64
}

// The sizes that the sandbox's pools use.
var (
	D2asV5 = VMSize{Name: "Standard_D2as_v5", Cores: 2, GiB: 8, ReservedMilliCPU: 100}
	D4sV3  = VMSize{Name: "Standard_D4s_v3", Cores: 4, GiB: 16, ReservedMilliCPU: 140}
	D4sV5  = VMSize{Name: "Standard_D4s_v5", Cores: 4, GiB: 16, ReservedMilliCPU: 140}
	D8sV5  = VMSize{Name: "Standard_D8s_v5", Cores: 8, GiB: 32, ReservedMilliCPU: 180}
)

// Pool is a node pool of a simulated AKS cluster.
type Pool struct {
	Name   string
	Region string
	Size   VMSize
	Count  int
}

// Node is the pool's i-th node, as AKS would register it.
func (p Pool) Node(i int) *corev1.Node {
	const maxPods, mi = 110, 1 << 20
	scaleSet := fmt.Sprintf("aks-%s-10000000-vmss", p.Name)
	name := fmt.Sprintf("%s%06d", scaleSet, i)
	memory := p.Size.GiB << 30
	reservedMemory := min((20*maxPods+50)*mi, memory/4) + 100*mi
	resources := func(milliCPU, bytes int64) corev1.ResourceList {
		return corev1.ResourceList{
			corev1.ResourceCPU:              *resource.NewMilliQuantity(milliCPU, resource.DecimalSI),
			corev1.ResourceMemory:           *resource.NewQuantity(bytes, resource.BinarySI),
			corev1.ResourcePods:             *resource.NewQuantity(maxPods, resource.DecimalSI),
			corev1.ResourceEphemeralStorage: resource.MustParse("110Gi"),
		}
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name:        name,
			Annotations: map[string]string{SimulatedAnnotation: "fake"},
			Labels: map[string]string{
				corev1.LabelHostname:             name,
				corev1.LabelOSStable:             "linux",
				corev1.LabelArchStable:           "amd64",
				corev1.LabelInstanceType:         p.Size.Name,
				corev1.LabelInstanceTypeStable:   p.Size.Name,
				corev1.LabelTopologyRegion:       p.Region,
				corev1.LabelTopologyZone:         fmt.Sprintf("%s-%d", p.Region, i%3+1),
				"agentpool":                      p.Name,
				"kubernetes.azure.com/agentpool": p.Name,
				"kubernetes.azure.com/cluster":   "MC_sandbox_" + p.Region,
				"kubernetes.azure.com/mode":      "system",
				"kubernetes.azure.com/os-sku":    "Ubuntu",
				"kubernetes.azure.com/role":      "agent",
			},
		},
		Spec: corev1.NodeSpec{ProviderID: fmt.Sprintf(
			"azure:///subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/mc_sandbox_%s"+
				"/providers/Microsoft.Compute/virtualMachineScaleSets/%s/virtualMachines/%d", p.Region, scaleSet, i)},
		Status: corev1.NodeStatus{
			Capacity:    resources(p.Size.Cores*1000, memory),
			Allocatable: resources(p.Size.Cores*1000-p.Size.ReservedMilliCPU, memory-reservedMemory),
		},
	}
}

// MemberSpec describes a member to start.
type MemberSpec struct {
	Name   string
	Labels map[string]string
	Pools  []Pool
}

// StandardMembers gives n members that differ in region, size and price. Past four, the pattern repeats.
func StandardMembers(n int) []MemberSpec {
	patterns := []struct {
		environment string
		pool        Pool
	}{
		{"prod", Pool{Name: "general", Region: "eastus", Size: D4sV3, Count: 3}},
		{"prod", Pool{Name: "general", Region: "westeurope", Size: D4sV5, Count: 4}},
		{"dev", Pool{Name: "general", Region: "centralindia", Size: D2asV5, Count: 2}},
		{"prod", Pool{Name: "general", Region: "japaneast", Size: D8sV5, Count: 3}},
	}
	members := make([]MemberSpec, n)
	for i := range members {
		pattern := patterns[i%len(patterns)]
		name := pattern.pool.Region
		if round := i / len(patterns); round > 0 {
			name = fmt.Sprintf("%s-%d", name, round+1)
		}
		members[i] = MemberSpec{
			Name:   name,
			Labels: map[string]string{"region": pattern.pool.Region, "environment": pattern.environment},
			Pools:  []Pool{pattern.pool},
		}
	}
	return members
}
