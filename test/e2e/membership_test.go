package e2e_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure/azuretest"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

func property(member ref, name string) func() (string, error) {
	return member.field(hub, "{.status.properties."+strings.ReplaceAll(name, ".", `\.`)+".value}")
}

const perCoreCost = "kubernetes-fleet.io/per-cpu-core-cost"

// run starts a program from bin, with nothing of the test's environment.
func run(env []string, program string, args ...string) *gexec.Session {
	GinkgoHelper()
	cmd := exec.Command(sandboxtest.Path("bin", program), args...)
	cmd.Env = append([]string{}, env...)
	session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { Eventually(session.Terminate()).Should(gexec.Exit()) })
	return session
}

func tempFile(name, text string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

// unusedAddress is one on loopback that the test itself has just given up.
func unusedAddress() string {
	server := httptest.NewServer(nil)
	server.Close()
	return server.Listener.Addr().String()
}

func kubeconfigOf(config *rest.Config) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(sandbox.WriteKubeconfig(path, "hub", map[string]*rest.Config{"hub": config})).To(Succeed())
	return path
}

// register makes a further MemberCluster, tainted so that no placement picks it.
func register(name string) (ref, *rest.Config) {
	GinkgoHelper()
	identity, err := hub.Register(ctx, name, nil)
	Expect(err).NotTo(HaveOccurred())
	member := memberCluster(name)
	member.patch(hub, `spec: {taints: [{key: guest, effect: NoSchedule}]}`)
	DeferCleanup(func() { member.delete(hub); member.shouldGo(hub) })
	Eventually(member.condition(hub, "ReadyToJoin")).Should(HavePrefix("True MemberClusterReadyToJoin"))
	return member, identity
}

// runAgent runs a further member agent, which reports the nodes of east.
func runAgent(env []string, args ...string) *gexec.Session {
	GinkgoHelper()
	return run(env, "member-agent", append([]string{"--kubeconfig", east.Kubeconfig}, args...)...)
}

var _ = Describe("A member", func() {
	It("reports its capacity and costs, offline", func() {
		member := memberCluster(east.Name)
		for name, value := range map[string]string{
			"kubernetes.azure.com/per-cpu-core-cost": "0.048000", "kubernetes.azure.com/per-gb-memory-cost": "0.012000",
			perCoreCost: "0.048000", "kubernetes-fleet.io/node-count": "3",
		} {
			Expect(property(member, name)()).To(Equal(value))
		}
		Expect(property(member, "k8s.io/k8s-version")()).To(MatchRegexp(`^v1\.\d+\.\d+$`))
		Expect(member.read(hub, "{.status.resourceUsage.capacity.cpu} {.status.resourceUsage.allocatable.memory}")).To(Equal("12 42102Mi"))
		Expect(member.read(hub, `{.metadata.labels.kubernetes-fleet\.io/member-name} {.status.agentStatus[0].conditions[*].type}`)).To(Equal("eastus Joined Healthy"))
		for _, condition := range []string{"Joined", "ClusterPropertyProviderStarted", "ClusterPropertyCollectionSucceeded", "AKSClusterPropertyCollectionSucceeded"} {
			Expect(member.condition(hub, condition)()).To(HavePrefix("True"), condition)
		}
	})

	It("reports a change without waiting for its heartbeat", func() {
		member := memberCluster(india.Name)
		member.patch(hub, `spec: {heartbeatPeriodSeconds: 600}`)
		DeferCleanup(member.patch, hub, `spec: {heartbeatPeriodSeconds: 60}`)
		node := sandbox.Pool{Name: "extra", Region: "centralindia", Size: sandbox.D2asV5}.Node(0)
		Expect(india.Client.Create(ctx, node)).To(Succeed())
		Eventually(property(member, "kubernetes-fleet.io/node-count")).Should(Equal("3"))
		Expect(india.Client.Delete(ctx, node)).To(Succeed())
		Eventually(property(member, "kubernetes-fleet.io/node-count")).Should(Equal("2"))
	})

	It("stays joined when it falls silent, and is not picked until it is back", func() {
		revive := silenced(india)
		Expect(memberCluster(india.Name).condition(hub, "Joined")()).To(HavePrefix("True"))
		p, _, _ := placeApp()
		p.shouldSettleOn(east, west)
		revive()
		p.shouldSettleOn(east, west, india)
	})

	It("is unhealthy while it cannot reach its own API server", func() {
		beatFast(india)
		start := stopped(india.APIServer)
		healthy := memberCluster(india.Name).condition(hub, "Healthy")
		Eventually(healthy).Should(And(HavePrefix("False APIServerUnreachable"), ContainSubstring("nothing listens there")))
		start()
		Eventually(healthy).Should(HavePrefix("True"))
	})

	It("reaches its own report, its own Works' status and named content, and nothing else", func() {
		p, _, _ := placeApp(on(east))
		name := unique("guest")
		_, identity := register(name)
		guest, err := client.New(identity, client.Options{Scheme: daemon.Scheme})
		Expect(err).NotTo(HaveOccurred())
		rulesIn := func(namespace string) (rules []string) {
			review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
			Expect(guest.Create(ctx, review)).To(Succeed())
			for _, rule := range review.Status.ResourceRules {
				// Every service account has these.
				if resources := strings.Join(rule.Resources, ","); !strings.Contains(resources, "selfsubject") && resources != "clustertrustbundles" {
					rules = append(rules, strings.Join(rule.Verbs, ",")+" "+resources)
				}
			}
			return rules
		}
		Expect(rulesIn(agent.MemberNamespace(name))).To(ConsistOf("get,list,watch works,memberreports", "patch works/status", "patch memberreports/status"))
		Expect(rulesIn(agent.ContentNamespace)).To(ConsistOf("get secrets"))
		Expect(rulesIn(agent.MemberNamespace(east.Name))).To(BeEmpty())
		Expect(rulesIn(agent.SystemNamespace)).To(BeEmpty())
		work := p.work(east).object()
		Expect(guest.Get(ctx, client.ObjectKeyFromObject(work), work)).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
		Expect(guest.List(ctx, &corev1.SecretList{}, client.InNamespace(agent.ContentNamespace))).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
	})

	It("leaves with its workloads running, is replaced, and can join again", func() {
		p, ns, settings := placeApp(`policy: {placementType: PickN, numberOfClusters: 1}`)
		p.shouldSettleOn(west)
		stillThere := watched(west, ns, settings)

		memberCluster(west.Name).delete(hub)
		memberCluster(west.Name).shouldGo(hub)
		p.shouldSettleOn(east)
		namespace(agent.MemberNamespace(west.Name)).shouldGo(hub)
		ref{"rbac.authorization.k8s.io/v1", "RoleBinding", agent.ContentNamespace, "fleet-member-" + west.Name}.shouldGo(hub)
		settings.patch(west, `data: {v: mine}`)
		Consistently(stillThere).Should(Succeed())
		Expect(settings.read(west, "{.data.v}")).To(Equal("mine"))

		Expect(hub.Register(ctx, west.Name, sandbox.StandardMembers(2)[1].Labels)).NotTo(BeNil())
		retained := memberCluster(west.Name).condition(hub, "ObjectsRetained")
		Eventually(retained).Should(ContainSubstring("crp." + p.name))
		p.edit(`policy: {numberOfClusters: 3}`)
		Eventually(settings.field(west, "{.data.v}")).Should(Equal("1"))
		stillThere(Default)
	})

	It("can be removed when it is dead, after a bounded wait", func() {
		name := unique(strings.Repeat("long", 14))
		member, identity := register(name)
		session := runAgent(nil, "--hub-kubeconfig", kubeconfigOf(identity), "--cluster-name", name, "--offline", "--leader-elect")
		Eventually(member.condition(hub, "Joined")).Should(HavePrefix("True"))
		Eventually(session.Kill()).Should(gexec.Exit())
		member.delete(hub)
		Eventually(member.condition(hub, "ReadyToJoin")).Should(ContainSubstring("waits for its agent to confirm"))
		member.shouldGo(hub)
	})
})

var _ = Describe("The member agent", func() {
	It("joins with KubeFleet's environment variables, and as a generic provider", func() {
		name := unique("guest")
		member, identity := register(name)
		Expect(member.condition(hub, "Joined")()).To(HavePrefix("Unknown MemberClusterJoinStateUnknown"))
		runAgent([]string{
			"HUB_SERVER_URL=" + identity.Host, "MEMBER_CLUSTER_NAME=" + name, "CONFIG_PATH=" + tempFile("token", identity.BearerToken+"\n"),
			"HUB_CERTIFICATE_AUTHORITY=" + base64.StdEncoding.EncodeToString(identity.CAData), "HUB_KUBE_HEADER=X-Team: a",
		}, "--property-provider", "generic", "--offline")
		Eventually(property(member, "kubernetes-fleet.io/node-count")).Should(Equal("3"))
		Expect(property(member, perCoreCost)()).To(BeEmpty())
	})

	It("is ready only while it is joined, and serves metrics", func() {
		name := unique("guest")
		member, identity := register(name)
		probes, metrics := unusedAddress(), unusedAddress()
		runAgent(nil, "--hub-kubeconfig", kubeconfigOf(identity), "--cluster-name", name, "--offline", "--property-provider", "aws",
			"--health-probe-bind-address", probes, "--metrics-bind-address", metrics)
		Eventually(member.condition(hub, "Joined")).Should(HavePrefix("True"))
		Eventually(http.Get).WithArguments("http://" + probes + "/readyz").Should(HaveHTTPStatus(http.StatusOK))
		Eventually(http.Get).WithArguments("http://" + metrics + "/metrics").Should(HaveHTTPBody(ContainSubstring("go_goroutines")))
		member.patch(hub, `spec: {heartbeatPeriodSeconds: 1}`)
		member.delete(hub)
		Eventually(http.Get).WithArguments("http://" + probes + "/readyz").Should(HaveHTTPStatus(http.StatusInternalServerError))
	})

	It("can report its namespaces, so that a tenant's placement waits for its own", func() {
		name := unique("guest")
		member, identity := register(name)
		runAgent(nil, "--hub-kubeconfig", kubeconfigOf(identity), "--cluster-name", name, "--offline", "--enable-namespace-collection-in-property-provider")
		Eventually(member.condition(hub, "NamespaceCollectionSucceeded")).Should(HavePrefix("True"))
		ns, settings := newApp()
		rp := fleetKind("ResourcePlacement", ns.name, "app").apply(hub, specOf(selecting(settings.selector()),
			`policy: {tolerations: [{key: guest}], `+affinity(required(`labelSelector: {matchLabels: {kubernetes-fleet.io/member-name: `+name+`}}`))+`}`))
		DeferCleanup(func() { rp.delete(hub); rp.shouldGo(hub) })
		Eventually(rp.condition(hub, "ResourcePlacementScheduled")).Should(ContainSubstring("Picked 0 clusters"))
		ns.apply(east)
		settings.shouldArrive(east)
	})

	It("takes prices from the file, then the feed, then the table, and says which", func() {
		name := unique("guest")
		member, identity := register(name)
		feed := azuretest.NewServer(azuretest.Row("westus", "Standard_D4s_v3", 0.4))
		DeferCleanup(feed.Close)
		prices := tempFile("prices.csv", "instanceType,price\nStandard_D4s_v3,0.1\n")
		flags := []string{"--hub-kubeconfig", kubeconfigOf(identity), "--cluster-name", name, "--property-provider", "azure",
			"--region", "westus", "--price-file", prices, "--azure-prices-url", feed.URL}
		source := member.condition(hub, "AKSClusterPropertyCollectionSucceeded")

		session := runAgent(nil, flags...)
		Eventually(property(member, perCoreCost)).Should(Equal("0.025000"))
		Expect(source()).To(ContainSubstring("Prices from the price file"))

		Expect(os.WriteFile(prices, []byte("instanceType,price\nStandard_D8s_v3,0.25\n"), 0o600)).To(Succeed())
		Eventually(property(member, perCoreCost)).Should(Equal("0.100000"))
		Expect(source()).To(ContainSubstring("Prices from the Azure Retail Prices API"))

		Eventually(session.Terminate()).Should(gexec.Exit(0))
		requests := feed.Requests()
		runAgent(nil, append(flags, "--offline")...)
		Eventually(source).Should(ContainSubstring("Prices from the built-in table"))
		Consistently(feed.Requests).Should(Equal(requests))
	})

	DescribeTable("names the cause when it cannot join, and keeps trying",
		func(spoil func(*rest.Config), message string) {
			config := rest.CopyConfig(hub.Config)
			spoil(config)
			session := runAgent(nil, "--hub-kubeconfig", kubeconfigOf(config), "--cluster-name", "nobody", "--offline")
			Eventually(session.Err).Should(gbytes.Say(message))
			Expect(session).NotTo(gexec.Exit())
		},
		Entry("a wrong token", func(c *rest.Config) { c.BearerToken = "wrong" }, "rejected the credentials"),
		Entry("a wrong address", func(c *rest.Config) { c.Host = "https://" + unusedAddress() }, "nothing listens there"),
		Entry("a wrong authority", func(c *rest.Config) { c.CAData = west.Config.CAData }, "check the certificate authority"),
		Entry("a cluster that is no hub", func(c *rest.Config) { *c = *west.Config }, "check that it is the hub"),
		Entry("another member's identity", func(c *rest.Config) { _, identity := register(unique("guest")); *c = *identity }, "needs a MemberCluster named nobody"),
	)

	DescribeTable("refuses to start with bad settings",
		func(message string, flags ...string) {
			session := runAgent(nil, append([]string{"--hub-kubeconfig", hub.Kubeconfig, "--cluster-name", "nobody", "--offline"}, flags...)...)
			Eventually(session).Should(gexec.Exit(1))
			Expect(session.Err).To(gbytes.Say(message))
		},
		Entry(nil, "price file missing.csv: .*no such file", "--price-file", "missing.csv"),
		Entry(nil, "must be auto, azure, aws or generic", "--property-provider", "gcp"),
		Entry(nil, "--hub-kubeconfig or HUB_SERVER_URL", "--hub-kubeconfig", ""),
		Entry(nil, `cluster name "No Body" is not valid`, "--cluster-name", "No Body"),
	)
})
