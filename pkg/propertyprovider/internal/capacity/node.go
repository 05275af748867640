package capacity

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

// gpuResources are the names under which device plugins offer whole GPUs.
var gpuResources = []corev1.ResourceName{"nvidia.com/gpu", "amd.com/gpu", "gpu.intel.com/i915", "microsoft.com/directx"}

// Resources are the amounts that the fleet counts.
type Resources struct {
	MilliCPU, Memory, GPUs, Pods int64
}

func resourcesOf(list corev1.ResourceList) Resources {
	r := Resources{MilliCPU: list.Cpu().MilliValue(), Memory: list.Memory().Value(), Pods: list.Pods().Value()}
	for _, name := range gpuResources {
		gpus := list[name]
		r.GPUs += gpus.Value()
	}
	return r
}

func (r Resources) combine(other Resources, op func(a, b int64) int64) Resources {
	return Resources{op(r.MilliCPU, other.MilliCPU), op(r.Memory, other.Memory), op(r.GPUs, other.GPUs), op(r.Pods, other.Pods)}
}

// Plus adds each amount.
func (r Resources) Plus(other Resources) Resources {
	return r.combine(other, func(a, b int64) int64 { return a + b })
}

// Less subtracts each amount, and stops at zero.
func (r Resources) Less(other Resources) Resources {
	return r.combine(other, func(a, b int64) int64 { return max(0, a-b) })
}

// Max takes the larger of each amount.
func (r Resources) Max(other Resources) Resources {
	return r.combine(other, func(a, b int64) int64 { return max(a, b) })
}

// Node is what the fleet needs to know of a node.
type Node struct {
	Capacity, Allocatable Resources
	Machine               pricing.Machine
	// Cloud is the cloud that the node's own marks name, if they name one.
	Cloud string
	// Virtual nodes stand for a service. Their capacity is nominal.
	Virtual bool
	// Open nodes take pods without tolerations. OpenForGPUs allows for the taints that set GPU nodes aside.
	Open, OpenForGPUs bool
}

// Azure is the Cloud of a node on Azure.
const Azure = "azure"

func nodeOf(node *corev1.Node) Node {
	labels := node.Labels
	n := Node{
		Capacity:    resourcesOf(node.Status.Capacity),
		Allocatable: resourcesOf(node.Status.Allocatable),
		Virtual:     labels["type"] == "virtual-kubelet",
		Machine: pricing.Machine{
			Region:       strings.ToLower(cmp.Or(labels[corev1.LabelTopologyRegion], labels[corev1.LabelFailureDomainBetaRegion])),
			InstanceType: cmp.Or(labels[corev1.LabelInstanceTypeStable], labels[corev1.LabelInstanceType]),
			Windows:      strings.EqualFold(cmp.Or(labels[corev1.LabelOSStable], node.Status.NodeInfo.OperatingSystem), "windows"),
			Spot: slices.ContainsFunc(
				[]string{"kubernetes.azure.com/scalesetpriority", "kubernetes.azure.com/priority", "karpenter.sh/capacity-type", "eks.amazonaws.com/capacityType"},
				func(key string) bool { return strings.EqualFold(labels[key], "spot") }),
		},
	}
	if strings.HasPrefix(node.Spec.ProviderID, "azure://") || labels["kubernetes.azure.com/cluster"] != "" ||
		(node.Spec.ProviderID == "" && strings.HasPrefix(strings.ToLower(n.Machine.InstanceType), "standard_")) {
		n.Cloud = Azure
	}
	ready := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
	if ready && !node.Spec.Unschedulable && node.DeletionTimestamp == nil {
		n.Open = !slices.ContainsFunc(node.Spec.Taints, repels)
		n.OpenForGPUs = !slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return repels(t) && !marksGPUs(t) })
	}
	return n
}

// repels passes over the not-ready taint, which on a ready node only waits to be lifted.
func repels(taint corev1.Taint) bool {
	return taint.Effect != corev1.TaintEffectPreferNoSchedule && taint.Key != corev1.TaintNodeNotReady
}

func marksGPUs(taint corev1.Taint) bool {
	return slices.Contains(gpuResources, corev1.ResourceName(taint.Key)) || (taint.Key == "sku" && taint.Value == "gpu")
}

// pod is what the fleet needs to know of a pod that has not finished.
type pod struct {
	// node is empty for a pod that is not scheduled.
	node     string
	requests Resources
}

func podOf(p *corev1.Pod) pod {
	// Such a pod is not waiting for room.
	if p.Spec.NodeName == "" && (p.DeletionTimestamp != nil || len(p.Spec.SchedulingGates) > 0) {
		return pod{}
	}
	requests := resourcesOf(resourcehelper.PodRequests(p, resourcehelper.PodResourcesOptions{
		UseStatusResources: true,
		InPlacePodLevelResourcesVerticalScalingEnabled: true,
	}))
	requests.Pods = 1
	return pod{node: p.Spec.NodeName, requests: requests}
}
