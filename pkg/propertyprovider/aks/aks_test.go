package aks_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	. "github.com/onsi/gomega/gstruct"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/rest"
	testclock "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure/azuretest"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider/aks"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider/generic"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

func TestAKS(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "AKS property provider")
}

var (
	member *sandbox.Cluster
	ctx    context.Context
	serial int
)

var _ = BeforeSuite(func(suiteCtx SpecContext) {
	var err error
	member, err = sandboxtest.New().StartAPIServer(suiteCtx, "member")
	Expect(err).NotTo(HaveOccurred())
	Expect(member.Client.Create(suiteCtx, &corev1.ServiceAccount{Namespace: "default", Name: "default"})).To(Succeed())
})

var _ = BeforeEach(func() {
	var cancel context.CancelFunc
	ctx, cancel = context.WithCancel(context.Background())
	DeferCleanup(cancel)
	Expect(member.Client.DeleteAllOf(ctx, &corev1.Node{})).To(Succeed())
	Expect(member.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace("default"), client.GracePeriodSeconds(0))).To(Succeed())
})

type change = func(*corev1.Node)

// addNodes adds ready Standard_D4s_v3 nodes in eastus, and returns the last.
func addNodes(count int, changes ...change) (node *corev1.Node) {
	for range count {
		serial++
		node = sandbox.Pool{Name: "pool", Region: "eastus", Size: sandbox.D4sV3}.Node(serial)
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		for _, change := range changes {
			change(node)
		}
		ExpectWithOffset(1, member.Client.Create(ctx, node)).To(Succeed())
	}
	return node
}

func label(key, value string) change {
	return func(node *corev1.Node) {
		if node.Labels[key] = value; value == "" {
			delete(node.Labels, key)
		}
	}
}

func size(name string) change { return label(corev1.LabelInstanceTypeStable, name) }

func taint(key, value string, effect corev1.TaintEffect) change {
	return func(node *corev1.Node) {
		node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: key, Value: value, Effect: effect})
	}
}

func offering(name corev1.ResourceName, amount string) change {
	return func(node *corev1.Node) {
		node.Status.Capacity[name], node.Status.Allocatable[name] = resource.MustParse(amount), resource.MustParse(amount)
	}
}

func cpu(amount string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(amount)}
}

func container(name, cpus string) corev1.Container {
	return corev1.Container{Name: name, Image: "app", Resources: corev1.ResourceRequirements{Requests: cpu(cpus)}}
}

func addPod(nodeName, cpus string, changes ...func(*corev1.PodSpec)) *corev1.Pod {
	serial++
	pod := &corev1.Pod{
		Namespace: "default", Name: fmt.Sprint("pod-", serial),
		Spec: corev1.PodSpec{NodeName: nodeName, Containers: []corev1.Container{container("app", cpus)}},
	}
	for _, change := range changes {
		change(&pod.Spec)
	}
	ExpectWithOffset(1, member.Client.Create(ctx, pod)).To(Succeed())
	return pod
}

// started gives a function that flattens what a provider collects: properties by name, resources as "available-cpu"
// and the like, and conditions by type as "True Reason: message".
func started(provider propertyprovider.PropertyProvider) func() map[string]string {
	ExpectWithOffset(1, provider.Start(ctx, member.Config)).To(Succeed())
	return func() map[string]string {
		response, flat := provider.Collect(ctx), map[string]string{}
		for name, property := range response.Properties {
			flat[string(name)] = property.Value
		}
		usage := response.Resources
		for measure, list := range map[cluster.Measure]corev1.ResourceList{cluster.Total: usage.Capacity, cluster.Allocatable: usage.Allocatable, cluster.Available: usage.Available} {
			for name, quantity := range list {
				flat[string(measure.Of(name))] = quantity.String()
			}
		}
		for _, c := range response.Conditions {
			flat[c.Type] = fmt.Sprintf("%s %s: %s", c.Status, c.Reason, c.Message)
		}
		return flat
	}
}

func azure(feedURL string) *generic.Cloud {
	cloud, err := aks.Cloud(feedURL)
	ExpectWithOffset(1, err).NotTo(HaveOccurred())
	return cloud
}

func offline() func() map[string]string {
	return started(generic.New(generic.Options{Cloud: azure("")}))
}

// have matches a flattened collection by pairs of name and value, or of name and matcher.
func have(pairs ...any) OmegaMatcher {
	keys := Keys{}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		matcher, ok := pairs[1].(OmegaMatcher)
		if !ok {
			matcher = Equal(pairs[1])
		}
		keys[fmt.Sprint(pairs[0])] = matcher
	}
	return MatchKeys(IgnoreExtras, keys)
}

const (
	perCore   = aks.PerCPUCoreCostProperty
	freeCPU   = aks.AvailableCPUCapacityProperty
	collected = aks.PropertyCollectionSucceededConditionType
	costs     = aks.CostPropertiesCollectionSucceededConditionType
)

// priceList is a caller's own pricing provider, which blocks while it is locked.
type priceList struct {
	sync.Mutex
	prices map[string]float64
}

func (p *priceList) OnDemandPrice(size string) (float64, bool) {
	p.Lock()
	defer p.Unlock()
	price, ok := p.prices[size]
	return price, ok
}

func (*priceList) LastUpdated() time.Time { return time.Now() }

var _ = Describe("Capacity", func() {
	It("is whole as soon as Start returns", func() {
		addPod(addNodes(3).Name, "1")
		Expect(offline()()).To(have(
			aks.NodeCountProperty, "3", cluster.NodeCountProperty, "3", aks.VMSizeCountProperty("Standard_D4s_v3"), "3",
			aks.TotalCPUCapacityProperty, "12", aks.AllocatableCPUCapacityProperty, "11580m", freeCPU, "10580m",
			aks.TotalMemoryCapacityProperty, "48Gi", aks.AllocatableMemoryCapacityProperty, "42102Mi", aks.AvailableMemoryCapacityProperty, "42102Mi",
			cluster.Available.Of("pods"), "329",
			cluster.CertificateAuthorityProperty, base64.StdEncoding.EncodeToString(member.Config.CAData)))
	})

	It("follows nodes and pods as they come, change and go", func() {
		provider := generic.New(generic.Options{})
		collect := started(provider)
		node := addNodes(2)
		Eventually(provider.Changed()).Should(Receive())
		pod, finishing := addPod(node.Name, "1"), addPod(node.Name, "2")
		Eventually(collect).Should(have(freeCPU, "4720m"))

		finishing.Status.Phase = corev1.PodSucceeded
		Expect(member.Client.Status().Update(ctx, finishing)).To(Succeed())
		Expect(member.Client.Delete(ctx, pod)).To(Succeed())
		Eventually(collect).Should(have(freeCPU, "6720m"), "a terminating pod still counts")

		Expect(member.Client.Delete(ctx, node)).To(Succeed())
		Eventually(collect).Should(have(freeCPU, "3860m", cluster.NodeCountProperty, "1"), "a pod on a vanished node does not")
	})

	It("leaves nodes that take no pods out of what is available", func() {
		addNodes(1, taint("soft", "", corev1.TaintEffectPreferNoSchedule))
		addNodes(2, func(n *corev1.Node) { n.Spec.Unschedulable = true })
		addNodes(2, func(n *corev1.Node) { n.Status.Conditions[0].Status = corev1.ConditionUnknown })
		addNodes(1, taint("team", "a", corev1.TaintEffectNoSchedule))
		addNodes(1, taint("team", "a", corev1.TaintEffectNoExecute))
		addPod(addNodes(1, offering("pods", "1")).Name, "100m")
		deleting := addNodes(1, func(n *corev1.Node) { n.Finalizers = []string{"example.com/drain"} })
		Expect(member.Client.Delete(ctx, deleting)).To(Succeed())
		DeferCleanup(member.Client.Patch, ctx, deleting, client.RawPatch("application/merge-patch+json", []byte(`{"metadata":{"finalizers":null}}`)))
		Expect(offline()()).To(have(aks.NodeCountProperty, "9", aks.TotalCPUCapacityProperty, "36", freeCPU, "3860m"))
	})

	DescribeTable("counts requests as kube-scheduler does",
		func(free string, change func(*corev1.PodSpec)) {
			addPod(addNodes(1).Name, "100m", change)
			Expect(offline()()).To(have(freeCPU, free))
		},
		Entry("a sidecar adds", "2760m", func(spec *corev1.PodSpec) {
			spec.InitContainers = []corev1.Container{container("sidecar", "1")}
			spec.InitContainers[0].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		}),
		Entry("an init container peaks", "1860m", func(spec *corev1.PodSpec) { spec.InitContainers = []corev1.Container{container("init", "2")} }),
		Entry("pod-level requests rule", "860m", func(spec *corev1.PodSpec) { spec.Resources = &corev1.ResourceRequirements{Requests: cpu("3")} }),
		Entry("overhead adds", "3510m", func(spec *corev1.PodSpec) {
			Expect(member.Apply(ctx, sandboxtest.Manifests(
				`{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: vm, overhead: {podFixed: {cpu: 250m}}}`))).To(Succeed())
			spec.RuntimeClassName = new("vm")
		}),
	)

	It("counts what a pod still holds during a resize", func() {
		pod := addPod(addNodes(1).Name, "100m")
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "app", Resources: &corev1.ResourceRequirements{Requests: cpu("2")}}}
		Expect(member.Client.Status().Update(ctx, pod)).To(Succeed())
		Expect(offline()()).To(have(freeCPU, "1860m"))
	})

	It("shows fragmentation and pending demand", func() {
		addPod(addNodes(1).Name, "9")
		addPod(addNodes(1).Name, "2860m")
		addPod(addNodes(1).Name, "1860m")
		addPod("", "5")
		Expect(offline()()).To(have(freeCPU, "3", cluster.LargestAvailable.Of("cpu"), "2", cluster.Pending.Of("cpu"), "5"))
	})

	It("leaves virtual nodes out of totals and costs", func() {
		addNodes(1)
		addNodes(1, label("type", "virtual-kubelet"), size("none"), offering("cpu", "10000"))
		Expect(offline()()).To(have(aks.TotalCPUCapacityProperty, "4", freeCPU, "3860m", perCore, "0.048000", cluster.PriceCoverageProperty, "1.000000"))
	})

	It("names a refusal, and can be started again", func() {
		provider, stranger := aks.NewWithPricingProvider(&priceList{}), rest.CopyConfig(member.Config)
		stranger.Impersonate.UserName = "stranger"
		Expect(provider.Start(ctx, stranger)).To(MatchError(ContainSubstring(`cannot list resource "nodes"`)))
		Expect(provider.Collect(ctx).Properties).To(BeEmpty())
		Expect(started(provider)()).To(have(aks.NodeCountProperty, "0"))
	})
})

var _ = Describe("Costs", func() {
	It("are 0.048 a core and 0.012 a GB for three Standard_D4s_v3 in eastus", func() {
		addNodes(3)
		Expect(offline()()).To(have(
			perCore, "0.048000", aks.PerGBMemoryCostProperty, "0.012000", cluster.HourlyCostProperty, "0.576000",
			cluster.PerCPUCoreCostProperty, "0.048000", cluster.PerGBMemoryCostProperty, "0.012000",
			collected, HavePrefix("True "+aks.PropertyCollectionSucceededReason+": Prices from the built-in table, as of 2026-06-18")))
	})

	It("are absent without nodes, and follow the region of those that come", func() {
		collect := offline()
		Expect(collect()).To(And(Not(HaveKey(perCore)), have(collected, HavePrefix("False "+aks.PropertyCollectionFailedCostErrorReason))))
		addNodes(1, label(corev1.LabelTopologyRegion, "westeurope"))
		Eventually(collect).Should(have(perCore, "0.060000"))
	})

	It("follow the configured region over the label", func() {
		addNodes(1)
		Expect(started(generic.New(generic.Options{Region: "West Europe", Cloud: azure("")}))()).To(have(perCore, "0.060000"))
	})

	It("read either instance-type label, in any case", func() {
		addNodes(1, size(""))
		addNodes(1, size("STANDARD_D4S_V3"), label(corev1.LabelInstanceType, ""))
		Expect(offline()()).To(have(cluster.HourlyCostProperty, "0.384000"))
	})

	It("leave unpriced nodes out of both sides, until they are the most", func() {
		addNodes(1)
		addNodes(1, size("Standard_M16bs_v4"))
		collect := offline()
		Expect(collect()).To(have(perCore, "0.048000", cluster.PriceCoverageProperty, "0.500000", costs, ContainSubstring("No price for Standard_M16bs_v4 in eastus")))
		addNodes(1, label(corev1.LabelTopologyRegion, "atlantis"))
		Eventually(collect).Should(And(Not(HaveKey(perCore)), Not(HaveKey(string(cluster.HourlyCostProperty))),
			have(costs, HavePrefix("False CostsCalculationFailed: Costs are withheld: 33% of the cores"))))
	})

	It("keep the price of GPUs out of the price of a core", func() {
		addNodes(1)
		addNodes(1, size("gpu"), offering("nvidia.com/gpu", "2"), taint("sku", "gpu", corev1.TaintEffectNoSchedule))
		Expect(started(aks.NewWithPricingProvider(&priceList{prices: map[string]float64{"Standard_D4s_v3": 0.2, "gpu": 7}}))()).To(have(
			perCore, "0.050000", cluster.PerGPUCostProperty, "3.500000", cluster.HourlyCostProperty, "7.200000",
			cluster.Total.Of("gpu"), "2", cluster.Available.Of("gpu"), "2", freeCPU, "3860m"))
	})

	It("come from the feed for spot and Windows nodes, and turn degraded with age in a quiet cluster", func() {
		spot, windows := azuretest.Row("eastus", "Standard_D4s_v3", 0.03), azuretest.Row("eastus", "Standard_D4s_v3", 0.4)
		spot.SkuName += " Spot"
		windows.ProductName += " Windows"
		feed := azuretest.NewServer(spot, windows, azuretest.Row("eastus", "Standard_D4s_v3", 0.2))
		DeferCleanup(feed.Close)
		addNodes(1)
		addNodes(1, label("kubernetes.azure.com/scalesetpriority", "spot"))
		addNodes(1, label("karpenter.sh/capacity-type", "spot"))
		addNodes(1, label(corev1.LabelOSStable, "windows"))

		clock := testclock.NewFakePassiveClock(time.Now())
		collect := started(generic.New(generic.Options{Cloud: azure(feed.URL), Clock: clock}))
		Eventually(collect).Should(have(cluster.HourlyCostProperty, "0.660000", costs, HavePrefix("True CostsCalculated: Prices from the Azure Retail Prices API")))
		clock.SetTime(time.Now().Add(73 * time.Hour))
		Expect(collect()).To(have(cluster.HourlyCostProperty, "0.660000", costs, And(HavePrefix("True CostsCalculationDegraded"), ContainSubstring("3d old"))))
	})

	It("survive a pricing provider that is stuck, and take no sentinel for a price", func() {
		addNodes(2)
		addNodes(1, size("unknown"))
		prices := &priceList{prices: map[string]float64{"Standard_D4s_v3": 0.0304, "unknown": 999}}
		collect := started(aks.NewWithPricingProvider(prices))
		Expect(collect()).To(have(perCore, "0.007600"))

		prices.Lock()
		defer prices.Unlock()
		addNodes(1)
		Eventually(collect).Should(have(aks.NodeCountProperty, "4", perCore, "0.007600", costs, ContainSubstring("not answering")))
	})
})

var _ = Describe("A provider that picks its cloud", func() {
	It("is generic, and calls no feed, until a node is on Azure", func() {
		feed := azuretest.NewServer()
		DeferCleanup(feed.Close)
		addNodes(1, size("m5.xlarge"), label("kubernetes.azure.com/cluster", ""), func(n *corev1.Node) { n.Spec.ProviderID = "aws:///us-east-1a/i-1" })
		collect := started(generic.New(generic.Options{Candidates: []*generic.Cloud{azure(feed.URL)}}))
		Consistently(collect).Should(And(have(cluster.NodeCountProperty, "1", freeCPU, "3860m"), Not(HaveKey(collected)), Not(HaveKey(string(cluster.PerCPUCoreCostProperty)))))
		Expect(feed.Requests()).To(BeZero())

		addNodes(1)
		Eventually(collect).Should(have(perCore, "0.048000"))
	})
})
