package sandbox

import (
	"fmt"
	"hash/crc32"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/autoscaler/nodegroup/kwok"
	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
)

// SimulatedAnnotation marks the nodes whose kubelet kwok plays.
const SimulatedAnnotation = "kwok.x-k8s.io/node"

// VMSize is a size of virtual machine, and what its cloud's Kubernetes makes of it.
type VMSize struct {
	Name, Cloud string
	Cores       int64
	// MiB is the memory that the system sees.
	MiB, MaxPods                  int64
	ReservedMilliCPU, ReservedMiB int64
}

func azureSize(name string, cores, gib, reservedMilliCPU int64) VMSize {
	const maxPods = 110
	return VMSize{
		Name: name, Cloud: pricing.Azure, Cores: cores, MiB: gib << 10, MaxPods: maxPods,
		ReservedMilliCPU: reservedMilliCPU, ReservedMiB: min(20*maxPods+50, gib<<10/4) + 100,
	}
}

// The sizes that the sandbox's pools use.
var (
	D2asV5    = azureSize("Standard_D2as_v5", 2, 8, 100)
	D4sV3     = azureSize("Standard_D4s_v3", 4, 16, 140)
	D4sV5     = azureSize("Standard_D4s_v5", 4, 16, 140)
	D8sV5     = azureSize("Standard_D8s_v5", 8, 32, 180)
	M6aXlarge = VMSize{Name: "m6a.xlarge", Cloud: pricing.AWS, Cores: 4, MiB: 15155, MaxPods: 58, ReservedMilliCPU: 80, ReservedMiB: 993}
)

// Pool is a node pool of a simulated AKS or EKS cluster.
type Pool struct {
	Name   string
	Region string
	Size   VMSize
	// A pool has Count nodes, or from none to MaxCount as the embedded autoscaler sees fit.
	Count, MaxCount int
}

// Node is the pool's i-th node, as its cloud would register it.
func (p Pool) Node(i int) *corev1.Node {
	capacity := resources.Amounts{MilliCPU: p.Size.Cores * 1000, Memory: p.Size.MiB << 20, Pods: p.Size.MaxPods}.With(corev1.ResourceEphemeralStorage, 110<<30)
	node := &corev1.Node{
		Annotations: map[string]string{SimulatedAnnotation: "fake"},
		Labels: map[string]string{
			corev1.LabelOSStable:           "linux",
			corev1.LabelArchStable:         "amd64",
			corev1.LabelInstanceType:       p.Size.Name,
			corev1.LabelInstanceTypeStable: p.Size.Name,
			corev1.LabelTopologyRegion:     p.Region,
		},
		Status: corev1.NodeStatus{
			Capacity:    capacity.List(),
			Allocatable: capacity.Less(resources.Amounts{MilliCPU: p.Size.ReservedMilliCPU, Memory: p.Size.ReservedMiB << 20}).List(),
		},
	}
	if p.Size.Cloud == pricing.AWS {
		p.markEKS(node, i)
	} else {
		p.markAKS(node, i)
	}
	node.Labels[corev1.LabelHostname] = node.Name
	return node
}

func (p Pool) markAKS(node *corev1.Node, i int) {
	scaleSet := fmt.Sprintf("aks-%s-10000000-vmss", p.Name)
	node.Name = fmt.Sprintf("%s%06d", scaleSet, i)
	node.Spec.ProviderID = fmt.Sprintf("azure:///subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/mc_sandbox_%s"+
		"/providers/Microsoft.Compute/virtualMachineScaleSets/%s/virtualMachines/%d", p.Region, scaleSet, i)
	maps.Copy(node.Labels, map[string]string{
		corev1.LabelTopologyZone:         fmt.Sprintf("%s-%d", p.Region, i%3+1),
		"agentpool":                      p.Name,
		"kubernetes.azure.com/agentpool": p.Name,
		"kubernetes.azure.com/cluster":   "MC_sandbox_" + p.Region,
		"kubernetes.azure.com/mode":      "system",
		"kubernetes.azure.com/os-sku":    "Ubuntu",
		"kubernetes.azure.com/role":      "agent",
	})
}

func (p Pool) markEKS(node *corev1.Node, i int) {
	zone := fmt.Sprintf("%s%c", p.Region, 'a'+i%3)
	node.Name = fmt.Sprintf("eks-%s-%d", p.Name, i)
	node.Spec.ProviderID = fmt.Sprintf("aws:///%s/i-%08x%09x", zone, crc32.ChecksumIEEE([]byte(p.Name)), i)
	maps.Copy(node.Labels, map[string]string{
		corev1.LabelTopologyZone:         zone,
		"eks.amazonaws.com/nodegroup":    p.Name,
		"eks.amazonaws.com/capacityType": "ON_DEMAND",
	})
}

// ConfigMap defines the pool for the embedded autoscaler's kwok driver. New nodes take a moment, as real ones do.
func (p Pool) ConfigMap() (*corev1.ConfigMap, error) {
	node := p.Node(0)
	node.Name, node.Spec.ProviderID = "", ""
	delete(node.Labels, corev1.LabelHostname)
	text, err := yaml.Marshal(node)
	return &corev1.ConfigMap{ObjectMeta: kwok.ConfigMapOf(p.Name), Data: map[string]string{kwok.NodeKey: string(text), kwok.DelayKey: "2s"}}, err
}
