package e2e_test

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("An outage", func() {
	It("of the member's way to the hub deletes no CRD, custom resource or claim", func() {
		crd, widget := widgets(hub)
		ns, _ := newApp()
		w, claim := widget(ns, "w").apply(hub), ns.claim("data").apply(hub, claimSpec)
		place(selecting(ns.selector(), crd.selector()), on(east), allAtOnce)
		stillThere, args := watched(east, crd, ns, w, claim), east.Agent.Args

		void, away := rest.CopyConfig(hub.Config), rest.CopyConfig(hub.Config)
		void.BearerToken, away.Host = "void", "https://"+unusedAddress()
		start := stopped(east.Agent)
		DeferCleanup(func() { east.Agent.Kill(); east.Agent.Args = args })
		for cause, way := range map[string]*rest.Config{"rejected the credentials": void, "nothing listens there": away, "has no member": west.Config} {
			east.Agent.Args = slices.Concat(args, []string{"--hub-kubeconfig", kubeconfigOf(way)})
			start()
			Eventually(func() string { return east.Agent.LogTail(3) }).Should(ContainSubstring(cause))
			Consistently(stillThere).Should(Succeed())
			east.Agent.Kill()
		}
	})

	It("of the hub agent, while an override is edited, never lets the object out without it", func() {
		ns, settings := newApp()
		override := func(value int) {
			fleetKind("ResourceOverride", ns.name, "own").apply(hub, fmt.Sprintf(`spec: {resourceSelectors: [%s], policy: {overrideRules: [{
				clusterSelector: {clusterSelectorTerms: []}, jsonPatchOverrides: [{op: replace, path: /data/v, value: "%d"}]}]}}`, settings.selector(), value))
		}
		override(10)
		place(selecting(ns.selector()), on(east), allAtOnce).shouldBeAvailable()
		changes, err := east.Client.Watch(ctx, &corev1.ConfigMapList{}, client.InNamespace(ns.name), client.MatchingFields{"metadata.name": settings.name})
		Expect(err).NotTo(HaveOccurred())
		defer changes.Stop()
		for i := range 4 {
			override(11 + i)
			time.Sleep(time.Duration(4*i) * time.Millisecond) // It dies at another step each time.
			stopped(hub.Agent)()
			Eventually(settings.field(east, "{.data.v}")).Should(Equal(fmt.Sprint(11 + i)))
		}
		for value := 10; value <= 14; value++ {
			var next watch.Event
			Eventually(changes.ResultChan()).Should(Receive(&next))
			Expect(next.Object).To(HaveField("Data", HaveKeyWithValue("v", fmt.Sprint(value))))
		}
	})

	It("of a member's agent, between applying an edit and recording it, does not hide that the edit was undone", func() {
		p, _, settings := placeApp(on(east), allAtOnce)
		inventory := p.record("Inventory")
		Eventually(inventory.field(east, "{.metadata.generation}")).Should(Equal("2"), "intent, and then what was applied")
		recorded := inventory.read(east, "{.spec}")
		settings.patch(hub, `data: {v: "2"}`)
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("2"))
		start := stopped(east.Agent)
		inventory.patch(east, "spec: "+recorded)
		settings.patch(hub, `data: {v: "1"}`)
		Eventually(p.work(east).field(hub, "{.metadata.generation}")).Should(Equal("3"))
		start()
		Eventually(settings.field(east, "{.data.v}"), "10s").Should(Equal("1"))
	})

	It("of one member is named, is no success, and holds a rollout up only until the policy goes on without it", func() {
		p, _, settings := placeApp(`strategy: {rollingUpdate: {maxUnavailable: 1}}`)
		revive := silenced(india)
		settings.patch(hub, `data: {v: "2"}`)
		Eventually(p.step("RolloutStarted")).Should(And(HavePrefix("False"), ContainSubstring("Not ready: centralindia, as it is not healthy")))
		p.edit(`strategy: {rollingUpdate: {skipUnreachable: true}}`)
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("2"))
		Eventually(settings.field(west, "{.data.v}")).Should(Equal("2"))
		Eventually(p.step("RolloutStarted")).Should(And(HavePrefix("False"), ContainSubstring("It is skipped, as it is not healthy")))
		Consistently(p.step("Available")).ShouldNot(HavePrefix("True"))
		revive()
		p.shouldBeAvailable()
		Expect(settings.read(india, "{.data.v}")).To(Equal("2"))
	})

	It("of a member's API server is not taken for a failure, which would be updated past the budget", func() {
		p, _, settings := placeApp(on(india), allAtOnce)
		start := stopped(india.APIServer)
		settings.patch(hub, `data: {v: "2"}`)
		Eventually(p.work(india).condition(hub, "Applied")).Should(And(HavePrefix("Unknown"), ContainSubstring("ConfigMap")))
		start()
		Expect(india.WaitReady(ctx)).To(Succeed())
		Eventually(settings.field(india, "{.data.v}")).Should(Equal("2"))
		Eventually(memberCluster(india.Name).condition(hub, "Healthy")).Should(HavePrefix("True"))
	})
})
