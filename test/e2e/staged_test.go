package e2e_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func approve(request ref) {
	GinkgoHelper()
	request.shouldArrive(hub)
	Expect(hub.Client.Status().Patch(ctx, request.object(), mergePatch(
		`status: {conditions: [{type: Approved, status: "True", reason: Looked, message: "", observedGeneration: 1, lastTransitionTime: "2026-01-01T00:00:00Z"}]}`))).To(Succeed())
}

func startRun(run ref, placement, strategy, rest string) ref {
	GinkgoHelper()
	DeferCleanup(run.delete, hub)
	return run.apply(hub, fmt.Sprintf(`spec: {placementName: %s, stagedRolloutStrategyName: %s, %s}`, placement, strategy, rest))
}

func clusterRun(name string) ref { return fleetKind("ClusterStagedUpdateRun", "", name) }

var _ = Describe("A staged update", func() {
	const external = `strategy: {type: External}`
	oneStage := func(fields string) string {
		return fleetKind("ClusterStagedUpdateStrategy", "", unique("strategy")).apply(hub, `spec: {stages: [{name: all, labelSelector: {}, `+fields+`}]}`).name
	}

	It("goes stage by stage, stops and resumes, keeps to its revision, and rolls back", func() {
		p, ns := example("staged-update", "staged")
		settings, run := ns.configMap("settings"), clusterRun("first")
		progress := run.condition(hub, "Progressing")
		greetings := func() (all []string) {
			for _, member := range members {
				all = append(all, settings.read(member, "{.data.greeting}"))
			}
			return all
		}
		Eventually(progress).Should(Equal("False UpdateRunWaiting: Stage dev waits for the approval of first-after-dev."))
		Expect(greetings()).To(Equal([]string{absent, absent, "hello"}))
		Eventually(p.step("RolloutStarted")).Should(HavePrefix("Unknown RolloutControlledByExternalController"))
		first := run.read(hub, "{.status.resourceSnapshotIndexUsed}")

		By("stopping, editing, approving, and restarting the hub")
		run.patch(hub, `spec: {state: Stop}`)
		Eventually(progress).Should(HavePrefix("False UpdateRunStopped"))
		settings.patch(hub, `data: {greeting: edited}`)
		request := fleetKind("ClusterApprovalRequest", "", "first-after-dev")
		approve(request)
		stopped(hub.Agent)()
		Consistently(greetings).Should(Equal([]string{absent, absent, "hello"}))

		run.patch(hub, `spec: {state: Run}`)
		Eventually(run.condition(hub, "Succeeded")).Should(HavePrefix("True UpdateRunSucceeded"))
		Expect(greetings()).To(HaveEach("hello"))
		Expect(request.condition(hub, "ApprovalAccepted")()).To(HavePrefix("True"))
		p.shouldBeAvailable()
		Expect(p.read(hub, "{.status.observedResourceIndex}")).To(Equal(first))

		By("running the edit in v1alpha1, which starts by itself")
		strategy, second := oneStage(`maxConcurrency: 3`), clusterRun("second")
		second.apiVersion = "placement.kubernetes-fleet.io/v1alpha1"
		startRun(second, p.name, strategy, "")
		Eventually(second.condition(hub, "Succeeded")).Should(HavePrefix("True"))
		Expect(greetings()).To(HaveEach("edited"))

		By("rolling back")
		back := startRun(clusterRun("back"), p.name, strategy, `resourceSnapshotIndex: "`+first+`"`)
		Eventually(back.condition(hub, "Initialized")).Should(HavePrefix("True"))
		Consistently(greetings).Should(HaveEach("edited"))
		Expect(back.tryPatch(hub, `spec: {state: Stop}`)).To(MatchError(ContainSubstring("state can go from")))
		back.patch(hub, `spec: {state: Run}`)
		Eventually(greetings).Should(HaveEach("hello"))
	})

	It("removes dropped clusters last, and fails when the policy is edited under it", func() {
		ns, settings := newApp()
		p := place(selecting(ns.selector()), on(east), external)
		startRun(clusterRun(unique("run")), p.name, oneStage(""), `state: Run`)
		stillThere := watched(east, settings)

		gated := oneStage(`beforeStageTasks: [{type: Approval}]`)
		outdated := startRun(clusterRun(unique("run")), p.name, gated, `state: Run`)
		fleetKind("ClusterApprovalRequest", "", outdated.name+"-before-all").shouldArrive(hub)
		p.edit(on(west))
		Eventually(outdated.condition(hub, "Succeeded")).Should(HavePrefix("False UpdateRunFailed: The placement's policy was edited"))

		run := startRun(clusterRun(unique("run")), p.name, gated, `state: Run`)
		Consistently(stillThere).Should(Succeed())
		approve(fleetKind("ClusterApprovalRequest", "", run.name+"-before-all"))
		Eventually(run.condition(hub, "Succeeded")).Should(HavePrefix("True"))
		Expect([]string{settings.read(east, "{.data.v}"), settings.read(west, "{.data.v}")}).To(Equal([]string{absent, "1"}))
		Expect(p.tryPatch(hub, specOf(`strategy: {type: RollingUpdate}`))).To(MatchError(ContainSubstring("External is permanent")))
	})

	It("serves a namespaced placement with that namespace's own kinds", func() {
		ns, settings := newApp()
		ns.apply(east)
		rp := fleetKind("ResourcePlacement", ns.name, "app").apply(hub, specOf(selecting(settings.selector()), on(east), external))
		DeferCleanup(rp.delete, hub)
		fleetKind("StagedUpdateStrategy", ns.name, "gated").apply(hub, `spec: {stages: [{name: all, labelSelector: {}, beforeStageTasks: [{type: Approval}]}]}`)
		run := startRun(fleetKind("StagedUpdateRun", ns.name, "run"), rp.name, "gated", `state: Run`)
		approve(fleetKind("ApprovalRequest", ns.name, "run-before-all"))
		Eventually(run.condition(hub, "Succeeded")).Should(HavePrefix("True"))
		Expect(settings.read(east, "{.data.v}")).To(Equal("1"))
	})

	It("names what keeps it from being initialized", func() {
		ns, _ := newApp()
		p := place(selecting(ns.selector()), external)
		runs := map[string]ref{
			"there is no placement missing":  startRun(clusterRun(unique("run")), "missing", oneStage(""), ""),
			`there is no strategy "missing"`: startRun(clusterRun(unique("run")), p.name, "missing", ""),
			"no snapshot with index 7":       startRun(clusterRun(unique("run")), p.name, oneStage(""), `resourceSnapshotIndex: "7"`),
			"is not a whole number":          startRun(clusterRun(unique("run")), p.name, oneStage("sortingLabelKey: region"), ""),
		}
		for message, run := range runs {
			Eventually(run.condition(hub, "Initialized")).Should(And(HavePrefix("False UpdateRunInitializedFailed"), ContainSubstring(message)))
		}
	})
})
