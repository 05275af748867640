package e2e_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v8"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/cloud/amazon/awstest"
	"github.com/flotilla-fleet/flotilla/pkg/cloud/azure/armtest"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure/azuretest"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

const headroomCPU = "resources.kubernetes-fleet.io/headroom-cpu"

// poolField reads a JSONPath of one of a member's pools.
func poolField(member ref, pool, path string) func() (string, error) {
	return member.field(hub, fmt.Sprintf(`{range .status.nodePools[?(@.name==%q)]}%s{end}`, pool, path))
}

func get(url string) func() (string, error) {
	return func() (string, error) {
		response, err := http.Get(url)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
}

// spare is a cluster without nodes, for specs that bring their own nodes and their own agent.
var spare *sandbox.Cluster

// joinSpare runs an agent on the spare cluster, as a new member.
func joinSpare(env []string, args ...string) (member ref, restart func()) {
	GinkgoHelper()
	member, identity := register(unique("spare"))
	args = append([]string{"--kubeconfig", spare.Kubeconfig, "--hub-kubeconfig", kubeconfigOf(identity), "--cluster-name", member.name}, args...)
	session := run(env, "member-agent", args...)
	Eventually(member.condition(hub, "Healthy")).Should(HavePrefix("True"))
	return member, func() {
		Eventually(session.Kill()).Should(gexec.Exit())
		session = run(env, "member-agent", args...)
		Eventually(session.Err).Should(gbytes.Say("Joined the fleet"))
	}
}

func useSpare() {
	if spare == nil {
		var err error
		spare, err = box.StartCluster(ctx, "spare", sandbox.Pool{})
		Expect(err).NotTo(HaveOccurred())
	}
	spare.AgentFlags = nil
	DeferCleanup(func() {
		Expect(spare.Client.DeleteAllOf(ctx, &corev1.Node{})).To(Succeed())
		Expect(spare.Client.DeleteAllOf(ctx, &corev1.ConfigMap{}, client.InNamespace("fleet-system"))).To(Succeed())
	})
}

// onSpare makes a namespace whose pods are gone when the spec ends.
func onSpare() ref {
	ns := namespace(unique("work")).apply(spare)
	DeferCleanup(func() {
		ns.deployment("web").delete(spare)
		Eventually(func() (string, error) {
			Expect(spare.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(ns.name), client.GracePeriodSeconds(0))).To(Succeed())
			return listed(spare, ref{"v1", "Pod", ns.name, ""})
		}).Should(Equal("[]"))
	})
	return ns
}

var quickScaling = []string{"--autoscaler-scan-interval=500ms", "--autoscaler-unneeded-time=2s", "--autoscaler-delay-after-add=2s"}

var _ = Describe("The embedded autoscaler", func() {
	BeforeEach(useSpare)

	It("grows a pool from zero, backs off at its quota, and shrinks it within a disruption budget, as the hub follows", func() {
		Expect(spare.AddPool(ctx, sandbox.Pool{Name: "burst", Region: "us-east-1", Size: sandbox.M6aXlarge, MaxCount: 6})).To(Succeed())
		metrics := unusedAddress()
		member, _ := joinSpare(nil, append(append(spare.AgentFlags, quickScaling...), "--offline", "--metrics-bind-address", metrics)...)
		Eventually(property(member, headroomCPU)).Should(Equal("23520m"))
		Expect(poolField(member, "burst", "{.size} {.node.instanceType} {.autoscaler.state} {.autoscaler.headroomNodes}")()).To(Equal("0 m6a.xlarge Ready 6"))
		for condition, status := range map[string]string{"Healthy": "True", "CanScaleUp": "True", "ScalingUp": "False", "ScalingDown": "False"} {
			Expect(member.condition(hub, "Autoscaler"+condition)()).To(HavePrefix(status), condition)
		}

		By("pending pods")
		ns := onSpare()
		web := ns.deployment("web").apply(spare, deploymentSpec(9, "1200m"))
		ready := web.field(spare, "{.status.readyReplicas}")
		Eventually(member.condition(hub, "AutoscalerScalingUp")).Should(HavePrefix("True InProgress: Growing: burst to "))
		Eventually(ready).Should(Equal("9"))
		Eventually(member.condition(hub, "AutoscalerScalingUp")).Should(HavePrefix("False"))
		Eventually(poolField(member, "burst", "{.size} {.node.hourlyCost} {.freeRoom[*].nodes} {.freeRoom[*].free.cpu}")).Should(Equal("3 0.172800 3 320m"))
		Expect(property(member, headroomCPU)()).To(Equal("11760m"))
		Expect(property(member, perCoreCost)()).To(Equal("0.043200"))
		Expect(get("http://" + metrics + "/metrics")()).To(ContainSubstring(`fleet_instance_type_cpu_cores{instance_type="m6a.xlarge"} 4`))

		By("a quota error")
		namespace("fleet-system").configMap("kwok-pool-burst").patch(spare, `data: {quota: "3"}`)
		web.patch(spare, `spec: {replicas: 10}`)
		Eventually(member.condition(hub, "AutoscalerCanScaleUp")).Should(Equal("False Backoff: Cannot grow: burst (Backoff: QuotaExceeded: the quota of pool burst is 3 nodes)."))
		Expect(property(member, headroomCPU)()).To(Equal("0"))
		Expect(property(member, "resources.kubernetes-fleet.io/pending-cpu")()).To(Equal("1200m"))
		Expect(get("http://" + metrics + "/autoscaler")()).To(MatchRegexp(`burst +ScaleUp +Backoff .* QuotaExceeded`))

		By("less work")
		budget := ref{"policy/v1", "PodDisruptionBudget", ns.name, "web"}.apply(spare, `spec: {minAvailable: 3, selector: {matchLabels: {app: a}}}`)
		var list corev1.PodList
		Expect(spare.Client.List(ctx, &list, client.InNamespace(ns.name))).To(Succeed())
		kept := map[string]bool{"": true}
		for _, pod := range list.Items {
			if !kept[pod.Spec.NodeName] {
				kept[pod.Spec.NodeName] = true
				ref{"v1", "Pod", ns.name, pod.Name}.patch(spare, `metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: "100"}}`)
			}
		}
		web.patch(spare, `spec: {replicas: 3}`)
		Eventually(poolField(member, "burst", "{.freeRoom[*].nodes} {.freeRoom[*].free.cpu}")).Should(Equal("3 2720m"))
		Consistently(poolField(member, "burst", "{.size} {.autoscaler.unneededNodes}"), "4s").Should(Equal("3 "), "the budget allows no disruption")

		events, err := spare.Client.Watch(ctx, &corev1.PodList{}, client.InNamespace(ns.name))
		Expect(err).NotTo(HaveOccurred())
		fewest := make(chan int)
		go func() { fewest <- fewestRunning(events) }()
		budget.patch(spare, `spec: {minAvailable: 2}`)
		Eventually(member.condition(hub, "AutoscalerScalingDown")).Should(HavePrefix("True CandidatesPresent"))
		Eventually(poolField(member, "burst", "{.size} {.autoscaler.targetSize}")).Should(Equal("1 1"))
		Eventually(ready).Should(Equal("3"))
		events.Stop()
		Expect(<-fewest).To(Equal(2))

		web.delete(spare)
		Eventually(poolField(member, "burst", "{.size} {.node.allocatable.cpu}")).Should(Equal("0 3920m"))
		Eventually(member.condition(hub, "AutoscalerScalingDown")).Should(HavePrefix("False"))
	})

	// growsAndShrinks runs a pool of a cloud from zero to two nodes and back.
	growsAndShrinks := func(member ref, pool, estimate, cost string) {
		GinkgoHelper()
		Eventually(poolField(member, pool, "{.node.estimated} {.node.allocatable.cpu} {.node.allocatable.memory} {.node.hourlyCost}")).Should(Equal("true " + estimate + " " + cost))
		web := onSpare().deployment("web").apply(spare, deploymentSpec(2, "3"))
		Eventually(web.field(spare, "{.status.readyReplicas}")).Should(Equal("2"))
		Eventually(poolField(member, pool, "{.size} {.node.estimated}{.autoscaler.state}")).Should(Equal("2 Ready"))
		web.delete(spare)
		Eventually(poolField(member, pool, "{.size} {.autoscaler.targetSize} {.node.estimated}")).Should(Equal("0 0 "))
	}
	kubelet := func(pool sandbox.Pool, name, providerID string) *corev1.Node {
		node := pool.Node(0)
		node.Name, node.Spec.ProviderID, node.Labels[corev1.LabelHostname] = name, providerID, name
		return node
	}

	It("scales an AKS pool", func() {
		arm, prices := armtest.New(), azuretest.NewServer()
		DeferCleanup(arm.Close)
		DeferCleanup(prices.Close)
		arm.Sizes, arm.Pools["work"] = []*armcompute.ResourceSKU{armtest.Size("Standard_D4s_v3", 4, 16)}, armtest.NewPool("Standard_D4s_v3")
		node := func(m armtest.Machine) *corev1.Node {
			return kubelet(sandbox.Pool{Name: "work", Region: "eastus", Size: sandbox.D4sV3}, m.Name, "azure://"+strings.Replace(m.ResourceID, "MC_FLEET", "mc_fleet", 1))
		}
		arm.OnCreate = func(_ string, m armtest.Machine) {
			defer GinkgoRecover()
			Expect(spare.Client.Create(ctx, node(m))).To(Succeed())
		}
		arm.OnDelete = func(_ string, m armtest.Machine) {
			defer GinkgoRecover()
			Expect(spare.Client.Delete(ctx, node(m))).To(Succeed())
		}
		env, err := arm.Env(GinkgoT().TempDir())
		Expect(err).NotTo(HaveOccurred())
		member, _ := joinSpare(env, append(quickScaling, "--autoscaler=aks", "--autoscaler-pool=0:5:work",
			"--aks-cluster-id", armtest.ClusterID, "--azure-resource-manager-url", arm.URL, "--azure-prices-url", prices.URL)...)
		growsAndShrinks(member, "work", "3860m 12805Mi", "0.192000")
	})

	It("scales an Auto Scaling group", func() {
		aws := awstest.New()
		DeferCleanup(aws.Close)
		aws.Types = []awstest.Type{{Name: "m6a.xlarge", VCPUs: 4, MiB: 16384, Interfaces: 4, IPsOnEach: 15, OnDemandUSD: 0.2}}
		aws.Groups["workers"] = &awstest.Group{InstanceType: "m6a.xlarge", Zones: []string{"eu-west-1a"}, MaxSize: 5}
		node := func(i awstest.Instance) *corev1.Node {
			return kubelet(sandbox.Pool{Name: "unrelated", Region: "eu-west-1", Size: sandbox.M6aXlarge}, "ip-"+i.ID, i.ProviderID())
		}
		aws.OnLaunch = func(_ string, i awstest.Instance) {
			defer GinkgoRecover()
			Expect(spare.Client.Create(ctx, node(i))).To(Succeed())
		}
		aws.OnTerminate = func(_ string, i awstest.Instance) {
			defer GinkgoRecover()
			Expect(spare.Client.Delete(ctx, node(i))).To(Succeed())
		}
		member, _ := joinSpare(aws.Env(), append(quickScaling, "--autoscaler=asg", "--autoscaler-pool=0:5:workers", "--region=eu-west-1")...)
		growsAndShrinks(member, "workers", "3920m 14162Mi", "0.200000")
	})

	It("does not stop the member from reporting when it fails", func() {
		member, _ := joinSpare(nil, "--offline", "--autoscaler=kwok", "--autoscaler-pool=0:5:missing")
		Eventually(member.condition(hub, "AutoscalerHealthy")).Should(MatchRegexp(`^False Unhealthy: Embedded: it leaves alone missing .*"kwok-pool-missing" not found`))
		Expect(spare.AddPool(ctx, sandbox.Pool{Name: "general", Region: "eastus", Size: sandbox.D4sV3, Count: 1})).To(Succeed())
		Eventually(property(member, perCoreCost)).Should(Equal("0.048000"))
	})

	DescribeTable("refuses bad settings at the start", func(message string, args ...string) {
		session := runAgent(nil, append(args, "--hub-kubeconfig", hub.Kubeconfig, "--cluster-name", "none", "--offline")...)
		Eventually(session).Should(gexec.Exit(1))
		Expect(session.Err).To(gbytes.Say(message))
	},
		Entry(nil, "must be aks, asg or kwok", "--autoscaler-pool=0:1:a"),
		Entry(nil, "which --offline forbids", "--autoscaler=asg", "--autoscaler-pool=0:1:a"),
		Entry(nil, "no pool to manage", "--autoscaler=kwok"),
		Entry(nil, "is not MIN:MAX:NAME", "--autoscaler=kwok", "--autoscaler-pool=5:1:a"),
		Entry(nil, `expander "price" must be one of`, "--autoscaler=kwok", "--autoscaler-pool=0:1:a", "--autoscaler-expander=price"))
})

// fewestRunning follows pods until the watch ends, from the time when three of them run.
func fewestRunning(events watch.Interface) int {
	running, fewest, begun := map[string]bool{}, 3, false
	for event := range events.ResultChan() {
		pod, isPod := event.Object.(*corev1.Pod)
		if !isPod {
			continue
		}
		if running[pod.Name] = true; event.Type == watch.Deleted || pod.DeletionTimestamp != nil || pod.Status.Phase != corev1.PodRunning {
			delete(running, pod.Name)
		}
		if begun = begun || len(running) == 3; begun {
			fewest = min(fewest, len(running))
		}
	}
	return fewest
}
