package e2e_test

import (
	"crypto/rand"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
)

var _ = Describe("Resource selectors", func() {
	It("bring a namespace with what users put there, and nothing that the hub made", func() {
		ns, _ := newApp()
		ns.deployment("web").apply(hub, deploymentSpec(1, "10m"))
		web := ns.service("web").apply(hub, `metadata: {finalizers: [example.com/hub]}`, `spec: {type: NodePort, selector: {app: a}, ports: [{port: 80, nodePort: 30080}]}`)
		namespace("default").service(ns.name).apply(east, `spec: {type: NodePort, ports: [{port: 80, nodePort: 30080}]}`)
		ns.job("once").apply(hub, `spec: {`+pods("10m", "restartPolicy: Never")+`}`)
		ns.secret("release").apply(hub, `type: helm.sh/release.v1`)
		ref{"v1", "Endpoints", ns.name, "web"}.shouldArrive(hub)
		ns.configMap("kube-root-ca.crt").shouldArrive(hub)

		p := place(selecting(ns.selector()), on(east))
		p.shouldBeAvailable()
		Expect(p.selected()).To(ConsistOf("Namespace/"+ns.name, "ConfigMap/settings", "Deployment/web", "Service/web", "Job/once"))
		Expect(web.read(east, "{.spec.ports[0].nodePort}")).NotTo(Equal("30080"))
		Expect(web.read(east, "{.metadata.finalizers}{.metadata.ownerReferences}")).To(BeEmpty())
		Expect(p.step("Available")()).To(ContainSubstring("cannot be tracked for Job"))
	})

	It("pick by name and by label, and follow a change of label", func() {
		team := unique("team")
		named, labelled, later := clusterRole(unique("role")).apply(hub), clusterRole(unique("role")), clusterRole(unique("role")).apply(hub)
		labelled.apply(hub, `metadata: {labels: {team: `+team+`}}`)
		p := place(selecting(named.selector(), clusterRole("missing").selector(), clusterRole("").selector(`labelSelector: {matchLabels: {team: `+team+`}}`)), on(east))
		Eventually(p.selected).Should(ConsistOf("ClusterRole/"+named.name, "ClusterRole/"+labelled.name))

		later.patch(hub, `metadata: {labels: {team: `+team+`}}`)
		labelled.patch(hub, `metadata: {labels: {team: other}}`)
		later.shouldArrive(east)
		labelled.shouldGo(east)
	})

	It("pick all of a kind, in the v1 API", func() {
		class := ref{"networking.k8s.io/v1", "IngressClass", "", unique("class")}.apply(hub, `spec: {controller: example.com/ingress}`)
		p := crpRef(unique("placement"))
		p.apiVersion = "placement.kubernetes-fleet.io/v1"
		DeferCleanup(p.apply(hub, specOf(selecting(`{group: networking.k8s.io, version: v1, kind: IngressClass}`))).delete, hub)
		class.shouldArrive(members...)
	})

	It("bring each namespace that a label picks, with its contents", func() {
		label := `{team: ` + unique("team") + `}`
		p := place(selecting(namespace("").selector(`labelSelector: {matchLabels: `+label+`}`)), on(east))
		Eventually(p.step("Scheduled")).Should(ContainSubstring("The resource selectors match nothing"))
		for range 2 {
			ns, settings := newApp()
			ns.patch(hub, `metadata: {labels: `+label+`}`)
			settings.shouldArrive(east)
		}
	})

	It("bring a namespace alone, or with chosen objects", func() {
		ns, _ := newApp()
		ns.secret("other").apply(hub)
		release := ns.secret("release").apply(hub, `type: helm.sh/release.v1`)
		p := place(selecting(ns.selector(`selectionScope: NamespaceOnly`)), on(east))
		Eventually(p.selected).Should(ConsistOf("Namespace/" + ns.name))
		p.edit(selecting(ns.selector(`selectionScope: NamespaceWithResourceSelectors`), ns.configMap("").selector(), release.selector()))
		Eventually(p.selected).Should(ConsistOf("Namespace/"+ns.name, "ConfigMap/settings", "Secret/release"))
		release.shouldArrive(east)
	})

	It("carry more than one Secret can hold", func() {
		ns, _ := newApp()
		var values []string
		for i := range 3 {
			value := &strings.Builder{}
			for value.Len() < 1_000_000 {
				value.WriteString(rand.Text())
			}
			values = append(values, value.String())
			ns.configMap(fmt.Sprint("large-", i)).apply(hub, `data: {v: "`+value.String()+`"}`)
		}
		place(selecting(ns.selector()), on(east)).shouldBeAvailable()
		for i, value := range values {
			Expect(ns.configMap(fmt.Sprint("large-", i)).read(east, "{.data.v}")).To(Equal(value))
		}
	})

	It("include in the first revision what was written just before the placement", func() {
		ns, _ := newApp()
		// Many small fields are slow to decode, so the watch of this kind falls behind that of placements.
		data := map[string]string{}
		for i := range 40_000 {
			data[fmt.Sprint("k", i)] = "v"
		}
		var writers errgroup.Group
		for i := range 6 {
			writers.Go(func() error {
				return hub.Client.Create(ctx, &corev1.ConfigMap{Namespace: ns.name, Name: fmt.Sprint("slow-", i), Data: data})
			})
		}
		Expect(writers.Wait()).To(Succeed())
		p := place(selecting(ns.selector()), pickN(0, ""))
		Eventually(fleetKind("ClusterResourceSnapshot", "", p.name+"-0-snapshot").field(hub, "{.spec.objects}")).Should(Equal("8"))
		ns.delete(hub)
	})

	Describe("that are wrong", Ordered, ContinueOnFailure, func() {
		var p crp
		var ns, settings ref
		var stillThere func(Gomega)
		BeforeAll(func() {
			p, ns, settings = placeApp(on(east))
			stillThere = watched(east, ns, settings)
		})
		const scoped = `selectionScope: NamespaceWithResourceSelectors`
		DescribeTable("name the cause and lose nothing",
			func(message string, selectors func() []string) {
				p.edit(selecting(selectors()...))
				Eventually(p.step("Scheduled")).Should(And(HavePrefix("False InvalidResourceSelectors: spec.resourceSelectors"), ContainSubstring(message)))
				Expect(p.step("Available")()).To(Equal(absent))
				stillThere(Default)
			},
			Entry(nil, "namespace kube-system is reserved", func() []string { return []string{namespace("kube-system").selector()} }),
			Entry(nil, "namespace fleet-system is reserved", func() []string { return []string{namespace("fleet-system").selector(`selectionScope: NamespaceOnly`)} }),
			Entry(nil, "namespace default is reserved", func() []string { return []string{namespace("").selector(`labelSelector: {}`)} }),
			Entry(nil, `it has kind "Namespace"`, func() []string { return []string{`{group: "", version: v1, kind: namespaces}`} }),
			Entry(nil, "are never placed", func() []string { return []string{`{group: "", version: v1, kind: Node}`} }),
			Entry(nil, "ConfigMap is namespaced", func() []string { return []string{settings.selector()} }),
			Entry(nil, "is selected twice", func() []string { return []string{ns.selector(), ns.selector()} }),
			Entry(nil, "[1]: labelSelector", func() []string {
				return []string{ns.selector(), clusterRole("").selector(`labelSelector: {matchExpressions: [{key: a, operator: Like}]}`)}
			}),
			Entry(nil, "does not exist on the hub", func() []string { return []string{namespace("missing").selector(scoped)} }),
			Entry(nil, "exactly one Namespace selector", func() []string { return []string{ns.selector(scoped), namespace("other").selector()} }),
		)
	})
})
