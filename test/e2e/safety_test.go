package e2e_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

var _ = Describe("Absence", func() {
	It("of a Work or of its content deletes nothing, and the hub makes both again", func() {
		p, ns, settings := placeApp(on(east))
		stillThere, chunk := watched(east, ns, settings), p.chunk(east)
		startHub := stopped(hub.Agent)

		chunk.delete(hub)
		stopped(east.Agent)()
		Eventually(p.work(east).condition(hub, "Applied")).Should(And(ContainSubstring("content cannot be read"), Not(ContainSubstring(chunk.name))))
		p.work(east).delete(hub)
		Consistently(stillThere).Should(Succeed())

		startHub()
		chunk.shouldArrive(hub)
		Eventually(p.work(east).condition(hub, "Available")).Should(HavePrefix("True"))
		stillThere(Default)

		By("losing them while the hub runs")
		chunk.delete(hub)
		p.work(east).delete(hub)
		chunk.shouldArrive(hub)
		p.work(east).shouldArrive(hub)
	})

	It("of access to the content is not taken for a failure, which would be updated past the budget", func() {
		p, _, _ := placeApp(on(east))
		start := stopped(hub.Agent)
		ref{"rbac.authorization.k8s.io/v1", "RoleBinding", "fleet-content", "fleet-member-" + east.Name}.delete(hub)
		stopped(east.Agent)()
		Eventually(p.work(east).condition(hub, "Applied")).Should(And(HavePrefix("Unknown"), ContainSubstring("forbidden"), Not(ContainSubstring(p.chunk(east).name))))
		start()
		Eventually(p.work(east).condition(hub, "Available")).Should(HavePrefix("True"))
	})

	It("of the Decision moves nothing", func() {
		p, _, settings := placeApp(pickN(1, affinity(byCost("Ascending"))))
		settings.patch(hub, `data: {v: "2"}`)
		Eventually(settings.field(india, "{.data.v}")).Should(Equal("2"))
		Eventually(p.history).Should(HaveLen(2))
		memberCluster(india.Name).patch(hub, `spec: {taints: [{key: a, effect: NoSchedule}]}`)
		DeferCleanup(memberCluster(india.Name).patch, hub, `spec: {taints: null}`)
		p.record("Decision").delete(hub)
		Eventually(p.record("Decision").field(hub, "{.spec.clusters[*].name} {.spec.latest.index}")).Should(Equal("centralindia 1"))
	})

	It("of an object for a moment does not reach the members", func() {
		p, _, settings := placeApp(on(east))
		stillThere := watched(east, settings)
		settings.delete(hub)
		settings.apply(hub, `data: {v: "2"}`)
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("2"))
		stillThere(Default)
		Eventually(p.history).Should(HaveLen(2))
	})

	It("of a placement whose finalizer was taken off abandons its objects", func() {
		p, ns, settings := placeApp(on(east))
		stillThere, start := watched(east, ns, settings), stopped(hub.Agent)
		p.patch(hub, `metadata: {finalizers: null}`)
		p.delete(hub)
		start()
		p.work(east).shouldGo(hub)
		p.record("Decision").shouldGo(hub)
		stillThere(Default)
	})

	It("of objects from a restored placement retains them until a user lets them go", func() {
		p, ns, settings := placeApp(on(east))
		newer, other := ns.configMap("newer").apply(hub), ns.configMap("other").apply(hub)
		stillThere := watched(east, ns, settings, newer)
		other.shouldArrive(east)

		By("restoring the placement, with a new UID, from before two objects were added")
		start := stopped(hub.Agent)
		p.patch(hub, `metadata: {finalizers: null}`)
		for _, lost := range []ref{p.ref, p.record("Decision"), p.work(east), newer, other} {
			lost.delete(hub)
		}
		p.apply(hub, specOf(selecting(ns.selector()), on(east)))
		start()
		retained := p.objects(east, "pendingRemovals")
		Eventually(retained).Should(And(ContainSubstring("ConfigMap/newer Retained"), ContainSubstring("ConfigMap/other Retained")))
		other.delete(east)
		Eventually(retained).ShouldNot(ContainSubstring("other"))

		By("deleting the placement, which spares what is retained and its namespace")
		stillThere(Default)
		stillThere = watched(east, ns, newer)
		p.delete(hub)
		p.shouldGo(hub)
		stillThere(Default)
		settings.shouldGo(east)
	})

	It("of an API group holds up only the placements that have selected from it", func() {
		crd, widget := widgets(hub, east)
		plain, _, plainSettings := placeApp(on(east))
		ns, settings := newApp()
		w := widget(ns, "w").apply(hub)
		p := place(selecting(ns.selector()), on(east), allAtOnce)
		stillThere := watched(east, w)

		By("handing the group to a server that does not exist")
		group := strings.TrimPrefix(crd.name, "widgets.")
		broken := ref{"apiregistration.k8s.io/v1", "APIService", "", "v2." + group}.apply(hub,
			`spec: {group: `+group+`, version: v2, groupPriorityMinimum: 100, versionPriority: 100, service: {namespace: default, name: missing}}`)
		DeferCleanup(broken.delete, hub)
		Eventually(p.step("Scheduled")).Should(And(HavePrefix("Unknown SchedulePending"), ContainSubstring(group)))
		settings.patch(hub, `data: {v: "2"}`)
		plainSettings.patch(hub, `data: {v: "2"}`)
		Eventually(plainSettings.field(east, "{.data.v}")).Should(Equal("2"))
		Eventually(plain.step("Scheduled")).Should(And(HavePrefix("True"), ContainSubstring(group)))
		Expect(settings.read(east, "{.data.v}")).To(Equal("1"))

		broken.delete(hub)
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("2"))
		stillThere(Default)
	})
})

var _ = Describe("Removal", func() {
	It("releases a namespace and a CRD that were there before", func() {
		crd, _ := widgets(hub, east)
		ns, settings := newApp()
		ns.apply(east)
		stillThere := watched(east, crd, ns, ns.configMap("local").apply(east))
		p := place(selecting(ns.selector(), crd.selector()), on(east))
		settings.shouldArrive(east)
		p.delete(hub)
		p.shouldGo(hub)
		settings.shouldGo(east)
		stillThere(Default)
		Expect(ns.read(east, `{.metadata.labels.kubernetes-fleet\.io/placement}`)).To(BeEmpty())
	})

	It("gives a namespace, a CRD or a claim that drops out of a selection a grace period", func() {
		crd, _ := widgets(hub)
		ns, settings := newApp()
		claim := ns.claim("data").apply(hub, claimSpec)
		all, none := selecting(ns.selector(), crd.selector()), selecting(clusterRole("missing").selector())
		p := place(all, on(east), allAtOnce)
		stillThere := watched(east, ns, claim, crd)

		p.edit(none)
		Eventually(p.objects(east, "pendingRemovals")).Should(MatchRegexp(`(?s)(InGracePeriod: [^\n]*will be deleted at.*){3}`))
		Expect(settings.read(east, identity)).To(Equal(absent))
		p.edit(all)
		settings.shouldArrive(east)
		Consistently(stillThere, "6s").Should(Succeed())

		p.edit(none)
		for _, r := range []ref{claim, crd, ns} {
			r.shouldGo(east)
		}
		Eventually(p.step("Removed")).Should(Equal(absent))
	})

	It("keeps a CRD while another placement's objects need it", func() {
		crd, widget := widgets(hub)
		definer := place(selecting(crd.selector()), on(east))
		ns, _ := newApp()
		w := widget(ns, "w").apply(hub)
		user := place(selecting(ns.selector()), on(east))
		stillThere := watched(east, crd, w)

		definer.delete(hub)
		Eventually(definer.step("Removed")).Should(ContainSubstring("of placement " + user.name))
		stillThere(Default)
		user.delete(hub)
		definer.shouldGo(hub)
		crd.shouldGo(east)
	})

	It("takes a CRD, and what may be its operator, out after its resources", func() {
		crd, widget := widgets(hub)
		ns, settings := newApp()
		w := widget(ns, "w").apply(hub)
		p := place(selecting(ns.selector(), crd.selector()), on(east), allAtOnce)
		w.shouldArrive(east)
		w.patch(east, `metadata: {finalizers: [example.com/operator]}`)
		stillThere := watched(east, crd, settings)
		p.delete(hub)
		Eventually(p.step("Removed")).Should(ContainSubstring("example.com/operator"))
		stillThere(Default)
		w.patch(east, `metadata: {finalizers: null}`)
		crd.shouldGo(east)
	})

	It("names a finalizer that blocks it, until that is lifted", func() {
		p, _, settings := placeApp(on(east))
		settings.patch(east, `metadata: {finalizers: [example.com/backup]}`)
		p.delete(hub)
		Eventually(p.step("Removed")).Should(And(HavePrefix("False RemovalPending: eastus"), ContainSubstring("example.com/backup")))
		settings.patch(east, `metadata: {finalizers: null}`)
		p.shouldGo(hub)
	})

	It("is not confirmed while the member's Inventory is still there", func() {
		p, _, _ := placeApp(on(east))
		inventory := p.record("Inventory")
		refusal := refuse(east, p.name, `resourceRules: [{apiGroups: [agent.kubernetes-fleet.io], apiVersions: [v1], operations: [DELETE],
			resources: [inventories], resourceNames: [`+inventory.name+`]}]`, `'not now'`)
		Eventually(func() error { return east.Client.Delete(ctx, inventory.object(), client.DryRunAll) }).Should(MatchError(ContainSubstring("not now")))
		p.delete(hub)
		Eventually(p.step("Removed")).Should(ContainSubstring("not now"))
		refusal.delete(east)
		p.shouldGo(hub)
		inventory.shouldGo(east)
	})

	It("waits only so long for a silent member, whose order stays for it", func() {
		p, ns, _ := placeApp(on(east, india))
		revive := silenced(india)
		Eventually(p.step("Available")).Should(HavePrefix("Unknown ResourceAvailableUnknown: centralindia"))
		p.delete(hub)
		Eventually(p.step("Removed")).Should(ContainSubstring("centralindia"))
		p.shouldGo(hub)
		Expect(p.work(india).read(hub, "{.spec.removal}")).To(Equal("Delete"))
		revive()
		ns.shouldGo(india)
		p.work(india).shouldGo(hub)
	})
})

// refuse has a cluster deny the requests that match, with a message in CEL, until the binding that it gives is deleted.
func refuse(c *sandbox.Cluster, name, match, message string) ref {
	GinkgoHelper()
	policy := ref{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "", name}.apply(c,
		`spec: {matchConstraints: {`+match+`}, validations: [{expression: "false", messageExpression: "`+message+`"}]}`)
	binding := ref{policy.apiVersion, policy.kind + "Binding", "", name}.apply(c, `spec: {policyName: `+name+`, validationActions: [Deny]}`)
	DeferCleanup(binding.delete, c)
	return binding
}

var writeCounter = regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="(\w+)".*verb="(?:POST|PUT|PATCH|APPLY|DELETE)".*\} (\d+)$`)

// writes counts the write requests that a cluster has had for some resources, whether or not they changed anything.
func writes(c *sandbox.Cluster, resources ...string) (total int) {
	GinkgoHelper()
	metrics, err := kubernetes.NewForConfigOrDie(c.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	Expect(err).NotTo(HaveOccurred())
	for _, match := range writeCounter.FindAllStringSubmatch(string(metrics), -1) {
		if count, _ := strconv.Atoi(match[2]); slices.Contains(resources, match[1]) {
			total += count
		}
	}
	Expect(total).To(BeNumerically(">", 0))
	return total
}

var _ = Describe("The fleet", func() {
	It("writes nothing but heartbeats at rest, even after a restart", func() {
		Eventually(func() (string, error) { return listed(hub, crpRef("")) }).Should(Equal("[]"))
		for _, c := range []*sandbox.Cluster{hub, east} {
			// Emptying a namespace takes a request for every kind.
			Eventually(func() (string, error) { return listed(c, namespace("")) }).ShouldNot(ContainSubstring("Terminating"))
		}
		ns, _ := newApp()
		ns.deployment("web").apply(hub, deploymentSpec(1, "10m"))
		ns.service("web").apply(hub, `spec: {type: NodePort, ports: [{port: 80}]}`)
		place(selecting(ns.selector())).shouldBeAvailable()
		all := func() []int {
			return []int{
				writes(hub, "clusterresourceplacements", "clusterresourcesnapshots", "decisions", "works", "roles", "rolebindings"),
				writes(east, "inventories", "services"),
			}
		}
		var before []int
		Eventually(func() bool {
			earlier := before
			before = all()
			return slices.Equal(earlier, before)
		}).WithPolling(time.Second).Should(BeTrue(), "the last writes of the delivery are done")
		crd := ref{"apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "works.agent.kubernetes-fleet.io"}
		policy := ref{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "", "fleet-inert-workloads"}
		installed := func() string {
			return crd.read(hub, "{.metadata.resourceVersion}") + policy.read(hub, "{.metadata.resourceVersion}")
		}
		versions, heartbeat := installed(), memberCluster(east.Name).field(hub, "{.status.agentStatus[0].lastSentHeartbeat}")

		stopped(hub.Agent)()
		last, _ := heartbeat()
		stopped(east.Agent)()
		Eventually(heartbeat).ShouldNot(Equal(last))
		Consistently(all, "4s", "1s").Should(Equal(before))
		Expect(installed()).To(Equal(versions))
	})

	It("copies no Secret's value, and no chunk's name, into a status or a log", func() {
		const marker = "hunter2-marker"
		ns, _ := newApp()
		ns.secret("placed").apply(hub, `stringData: {password: `+marker+`}`)
		ns.secret("refused").apply(hub, `metadata: {labels: {refuse: me}}, stringData: {password: `+marker+`}`)
		refuse(east, ns.name, `objectSelector: {matchLabels: {refuse: me}},
			resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]`, `'weak: ' + string(object.data.password)`)
		Eventually(func() error {
			return east.Client.Create(ctx, namespace("default").secret("probe").object(`metadata: {labels: {refuse: me}}, stringData: {password: a}`), client.DryRunAll)
		}).Should(MatchError(ContainSubstring("weak: ")))

		p := place(selecting(ns.selector()), on(east))
		Eventually(p.objects(east, "failedPlacements")).Should(And(HavePrefix("Secret/refused ManifestApplyFailed"), ContainSubstring("withheld")))
		Expect(ns.secret("placed").read(east, "{.data.password}")).To(Equal(base64.StdEncoding.EncodeToString([]byte(marker))))

		public := []string{p.read(hub, "{@}")}
		for _, c := range []*sandbox.Cluster{hub, east} {
			log, err := os.ReadFile(c.Agent.LogPath())
			Expect(err).NotTo(HaveOccurred())
			public = append(public, string(log))
		}
		Expect(public).NotTo(ContainElement(ContainSubstring(p.chunk(east).name)))
		Expect(append(public, p.work(east).read(hub, "{@}"), p.record("Decision").read(hub, "{@}"))).NotTo(ContainElement(
			Or(ContainSubstring(marker), ContainSubstring(base64.RawStdEncoding.EncodeToString([]byte(marker))))))
	})
})

// listed gives the objects of a kind, in a namespace if the ref has one, as JSON.
func listed(c *sandbox.Cluster, kind ref) (string, error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.object().GroupVersionKind())
	if err := c.Client.List(ctx, list, client.InNamespace(kind.namespace)); err != nil {
		return "", err
	}
	text, err := json.Marshal(list.Items)
	return string(text), err
}
