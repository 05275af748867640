package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// history reads a placement's snapshots as "name is-latest".
func (p crp) history() (history []string, err error) {
	var snapshots placement.ClusterResourceSnapshotList
	err = p.hub.Client.List(ctx, &snapshots, client.MatchingLabels{placement.ParentLabel: p.name})
	for _, s := range snapshots.Items {
		history = append(history, strings.TrimPrefix(s.Name, p.name)+" "+s.Labels[placement.IsLatestLabel])
	}
	return history, err
}

var _ = Describe("A placement", func() {
	It("carries edits, additions and deletions, and keeps a bounded history", func() {
		p, ns, settings := placeApp(`revisionHistoryLimit: 2`)
		settings.apply(hub, `data: {w: "2"}`)
		for _, member := range members {
			Eventually(settings.field(member, "{.data}")).Should(Equal(`{"w":"2"}`))
		}
		extra := ns.secret("extra").apply(hub)
		extra.shouldArrive(members...)
		extra.delete(hub)
		extra.shouldGo(members...)
		Eventually(p.field(hub, "{.status.observedResourceIndex}")).Should(Equal("3"))
		Eventually(p.history).Should(ConsistOf("-2-snapshot false", "-3-snapshot true"))
	})

	It("takes everything with it when it is deleted", func() {
		p, ns, settings := placeApp()
		chunk := p.chunk(east)
		p.delete(hub)
		p.shouldGo(hub)
		for _, member := range members {
			Expect([]string{ns.read(member, identity), settings.read(member, identity)}).To(HaveEach(absent))
			p.record("Inventory").shouldGo(member)
			p.work(member).shouldGo(hub)
		}
		p.record("Decision").shouldGo(hub)
		Expect(p.history()).To(BeEmpty())
		chunk.shouldGo(hub)
		Expect(settings.read(hub, "{.data.v}")).To(Equal("1"))
	})

	It("leaves its objects running, unmarked, under Abandon", func() {
		p, ns, settings := placeApp(on(east), `strategy: {deleteStrategy: {propagationPolicy: Abandon}}`)
		stillThere := watched(east, ns, settings)
		p.delete(hub)
		p.shouldGo(hub)
		stillThere(Default)
		Expect(settings.read(east, "{.metadata.labels}")).To(BeEmpty())
	})

	It("stops a bad release within its budget, names the blocker, and lets the fix through", func() {
		ns, _ := newApp()
		web := ns.deployment("web").apply(hub, deploymentSpec(1, "10m"))
		p := place(selecting(ns.selector()))
		p.shouldBeAvailable()
		requests := func() (all []string) {
			for _, member := range members {
				all = append(all, web.read(member, "{.spec.template.spec.containers[0].resources.requests.cpu}"))
			}
			return all
		}

		web.apply(hub, deploymentSpec(1, "100"))
		Eventually(p.step("RolloutStarted")).Should(And(HavePrefix("False RolloutNotStartedYet"), ContainSubstring("centralindia, as it is not available")))
		Eventually(p.objects(india, "failedPlacements")).Should(HavePrefix("Deployment/web ManifestNotAvailableYet"))
		Consistently(requests).Should(ConsistOf("100", "10m", "10m"))

		web.apply(hub, deploymentSpec(1, "20m"))
		Eventually(requests).Should(HaveEach("20m"))
		p.shouldBeAvailable()
	})

	It("waits out unavailablePeriodSeconds for objects that cannot be tracked", func() {
		ns, settings := newApp()
		ns.service("outside").apply(hub, `spec: {type: ExternalName, externalName: example.com}`)
		p := place(selecting(ns.selector()), on(east, west))
		p.shouldBeAvailable()
		settings.patch(hub, `data: {v: "2"}`)
		Eventually(p.step("RolloutStarted")).Should(ContainSubstring("within unavailablePeriodSeconds"))
		p.edit(`strategy: {rollingUpdate: {unavailablePeriodSeconds: 2}}`)
		Eventually(settings.field(west, "{.data.v}")).Should(Equal("2"))
	})

	It("moves by adding first, and removes only once the new copy is available", func() {
		ns, _ := newApp()
		web := ns.deployment("web").apply(hub, deploymentSpec(1, "3"))
		p := place(selecting(ns.selector()), on(west))
		p.shouldBeAvailable()
		stillThere := watched(west, web)

		By("moving to a cluster whose nodes are too small")
		p.edit(on(india))
		Eventually(p.step("Removed")).Should(ContainSubstring("until the clusters that replace it are available"))
		Consistently(stillThere).Should(Succeed())

		web.apply(hub, deploymentSpec(1, "10m"))
		p.shouldSettleOn(india)
		web.shouldGo(west)

		By("moving without a surge, which removes first")
		stopped(east.Agent)
		p.edit(on(east) + `, strategy: {rollingUpdate: {maxSurge: 0}}`)
		web.shouldGo(india)
	})
})

var _ = Describe("A member's objects", func() {
	It("are repaired when they are changed, unlabelled or deleted, even with the hub agent away", func() {
		_, _, settings := placeApp(on(east))
		stopped(hub.Agent)
		state := settings.field(east, `{.data.v} {.data.local} {.metadata.labels.kubernetes-fleet\.io/placement}`)
		settings.patch(east, `data: {v: drifted, local: kept}`)
		Eventually(state).Should(HavePrefix("1 kept placement"))
		settings.patch(east, `data: {v: null}`)
		Eventually(state).Should(HavePrefix("1 kept placement"))
		settings.patch(east, `metadata: {labels: null}`)
		Eventually(state).Should(HavePrefix("1 kept placement"))
		settings.delete(east)
		Eventually(state).Should(HavePrefix("1  placement"))
	})

	It("are repaired after a change that the agent slept through", func() {
		_, _, settings := placeApp(on(east))
		start := stopped(east.Agent)
		settings.patch(east, `data: {v: drifted}`)
		start()
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("1"))
	})

	It("are repaired ever less often in a fight, which the status names", func() {
		p, _, settings := placeApp(on(east))
		Eventually(func() (string, error) {
			Expect(east.Client.Patch(ctx, settings.object(), mergePatch(`data: {v: mine}`), client.FieldOwner("rival"))).To(Succeed())
			return p.objects(east, "failedPlacements")()
		}).Should(ContainSubstring("FoundDrifts: rival keeps changing it"))
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("1"))
	})

	It("keep the replicas that an autoscaler set, through a release", func() {
		ns, _ := newApp()
		web := ns.deployment("web").apply(hub, deploymentSpec(1, "10m"))
		ref{"autoscaling/v2", "HorizontalPodAutoscaler", ns.name, "web"}.apply(hub,
			`spec: {minReplicas: 3, maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}`)
		place(selecting(ns.selector()), on(east), allAtOnce)
		state := web.field(east, "{.spec.replicas} {.spec.template.spec.containers[0].resources.requests.cpu}")
		Eventually(state).Should(Equal("3 10m"))
		Consistently(state).Should(Equal("3 10m"))
		web.apply(hub, deploymentSpec(1, "20m"))
		Eventually(state).Should(HaveSuffix("20m"))
		Consistently(state).Should(Equal("3 20m"))
		Expect(web.read(hub, "{.spec.replicas}")).To(Equal("1"))
	})

	It("keep the replicas that KEDA set without an autoscaler, but not those that a user set", func() {
		ns, _ := newApp()
		web := ns.deployment("web").apply(hub, deploymentSpec(1, "10m"))
		place(selecting(ns.selector()), on(east))
		replicas := web.field(east, "{.spec.replicas}")
		Eventually(replicas).Should(Equal("1"))
		web.patch(east, `spec: {replicas: 4}`)
		Eventually(replicas).Should(Equal("1"))
		Expect(east.Client.Patch(ctx, web.object(), mergePatch(`spec: {replicas: 0}`), client.FieldOwner("keda"))).To(Succeed())
		Consistently(replicas).Should(Equal("0"))
	})

	It("are not run again when they are a Job that finished, and may be admitted by a queue", func() {
		ns, _ := newApp()
		job := ns.job("once").apply(hub, `spec: {suspend: true, ttlSecondsAfterFinished: 0, `+pods("10m", "restartPolicy: Never")+`}`)
		p := place(selecting(ns.selector()), on(east))
		p.shouldBeAvailable()
		Expect(east.Client.Patch(ctx, job.object(), mergePatch(`spec: {suspend: false}`), client.FieldOwner("kueue"))).To(Succeed())
		job.shouldGo(east)
		stopped(east.Agent)()
		Consistently(job.field(east, identity), "3s").Should(Equal(absent))
		p.shouldBeAvailable()
	})

	It("fail one at a time, each with its cause", func() {
		ns, settings := newApp()
		crd, widget := widgets(hub)
		widget(ns, "w").apply(hub)
		owned := ns.configMap("owned").apply(hub)
		frozen := ns.configMap("frozen").apply(hub, `data: {v: new}`)
		ns.apply(east)
		frozen.apply(east, `immutable: true, data: {v: old}`)
		owned.apply(east, fmt.Sprintf(`metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: %s, uid: %s}]}`, ns.name, ns.read(east, identity)))

		p := place(selecting(ns.selector()), on(east))
		Eventually(p.objects(east, "failedPlacements")).Should(And(
			ContainSubstring("Widget/w ManifestApplyFailed: the member does not serve Widget"),
			ContainSubstring("ConfigMap/frozen ManifestApplyFailed: data cannot be changed"),
			ContainSubstring("ConfigMap/owned FailedToTakeOver")))
		Expect(p.step("Applied")()).To(HavePrefix("False ApplyFailed"))
		settings.shouldArrive(east)

		By("mending each")
		frozen.delete(east)
		owned.patch(east, `metadata: {ownerReferences: null}`)
		p.edit(selecting(ns.selector(), crd.selector()))
		p.shouldBeAvailable()
	})

	It("belong to one placement, and pass to the next when that goes", func() {
		role := clusterRole(unique("role")).apply(hub)
		first := place(selecting(role.selector()), on(east))
		first.shouldBeAvailable()
		stillThere := watched(east, role)
		for _, keep := range []bool{false, true} {
			second := place(selecting(role.selector()), on(east))
			Eventually(second.objects(east, "failedPlacements")).Should(ContainSubstring("FailedToTakeOver: placement " + first.name + " has it"))
			if keep {
				first.delete(hub)
				second.shouldBeAvailable()
			} else {
				second.delete(hub)
				second.shouldGo(hub)
				stillThere(Default)
			}
		}
	})

	It("withhold Available for a failed Job or an unready resource, but not for a waiting claim", func() {
		ns, _ := newApp()
		crd, widget := widgets(hub)
		w := widget(ns, "w").apply(hub)
		ns.claim("data").apply(hub, claimSpec)
		p := place(selecting(ns.selector(), crd.selector()), on(east), allAtOnce)
		Eventually(p.selected).Should(ContainElement("Widget/w"))
		p.shouldBeAvailable()

		setReady := func(status string) {
			Expect(east.Client.Status().Patch(ctx, w.object(), mergePatch(`status: {conditions: [{type: Ready, status: "`+status+`", message: warming up}]}`))).To(Succeed())
		}
		setReady("False")
		Eventually(p.step("Available")).Should(And(HavePrefix("False ResourceNotAvailableYet"), ContainSubstring("warming up")))
		setReady("True")
		p.shouldBeAvailable()

		ns.job("doomed").apply(hub, `spec: {activeDeadlineSeconds: 1, `+pods("100", "restartPolicy: Never")+`}`)
		Eventually(p.objects(east, "failedPlacements")).Should(HavePrefix("Job/doomed Failed"))
	})
})
