package e2e_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func applying(fields string) string { return `strategy: {applyStrategy: {` + fields + `}}` }

// differences reads east's driftedPlacements or diffedPlacements as "name path member hub; ".
func (p crp) differences(list, fields string) func() (string, error) {
	return p.field(hub, fmt.Sprintf(
		`{range .status.placementStatuses[0].%s[*]}{.name}{range .%s[*]} {.path} {.valueInMember} {.valueInHub}{end}; {end}`, list, fields))
}

var _ = Describe("An apply strategy", func() {
	It("adopts only what is equal, and leaves drift until the manifest changes", func() {
		settings := namespace("careful").apply(east).configMap("settings").apply(east, `data: {greeting: hi, local: x}`)
		p, _ := example("apply-strategy", "careful")
		Eventually(p.differences("diffedPlacements", "observedDiffs")).Should(Equal("settings /data/greeting hi hello; "))
		Expect(p.objects(east, "failedPlacements")()).To(HavePrefix("ConfigMap/settings FailedToTakeOver"))
		settings.patch(east, `data: {greeting: hello}`)
		p.shouldBeAvailable()

		drifts := p.differences("driftedPlacements", "observedDrifts")
		settings.patch(east, `data: {greeting: hotfix}`)
		Eventually(drifts).Should(Equal("settings /data/greeting hotfix hello; "))
		Expect(p.objects(east, "failedPlacements")()).To(HavePrefix("ConfigMap/settings FoundDrifts"))
		stopped(east.Agent)()
		Consistently(settings.field(east, "{.data.greeting}")).Should(Equal("hotfix"))

		settings.patch(hub, `data: {greeting: fixed}`)
		Eventually(settings.field(east, "{.data.greeting}")).Should(Equal("fixed"))
		p.edit(applying(`comparisonOption: FullComparison, whenToApply: Always`))
		Eventually(drifts).Should(Equal("settings /data/local x ; "))
		p.shouldBeAvailable()
	})

	It("never takes over, or deletes, what is there under Never, and shares it under allowCoOwnership", func() {
		ns, settings := newApp()
		ns.apply(east)
		settings.apply(east, fmt.Sprintf(`metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: %s, uid: %s}]}`, ns.name, ns.read(east, identity)))
		stillThere := watched(east, settings)
		p := place(selecting(ns.selector()), on(east), applying(`whenToTakeOver: Never`))
		Eventually(p.objects(east, "failedPlacements")).Should(ContainSubstring("ConfigMap/settings NotTakenOver"))
		p.delete(hub)
		p.shouldGo(hub)
		stillThere(Default)

		place(selecting(ns.selector()), on(east), applying(`allowCoOwnership: true`)).shouldBeAvailable()
		Expect(settings.read(east, "{.data.v} {.metadata.ownerReferences[*].kind}")).To(Equal("1 Namespace"))
	})

	It("fails on a conflict under ServerSideApply, unless it is forced", func() {
		ns, settings := newApp()
		ns.apply(east)
		settings.apply(east, `data: {v: theirs}`)
		p := place(selecting(ns.selector()), on(east), applying(`type: ServerSideApply`))
		Eventually(p.objects(east, "failedPlacements")).Should(And(ContainSubstring("conflict"), ContainSubstring(".data.v")))
		p.edit(applying(`serverSideApplyConfig: {force: true}`))
		Eventually(settings.field(east, "{.data.v}")).Should(Equal("1"))
	})

	It("only reports under ReportDiff, with Secret values masked", func() {
		ns, settings := newApp()
		secret := ns.secret("token").apply(hub, `stringData: {key: hub}`)
		ns.apply(east)
		secret.apply(east, `stringData: {key: member}`)
		p := place(selecting(ns.selector()), on(east), applying(`type: ReportDiff`))
		Eventually(p.step("DiffReported")).Should(HavePrefix("True DiffReportingCompleted"))
		diffs := p.differences("diffedPlacements", "observedDiffs")
		Eventually(diffs).Should(Equal("settings /  (the whole object); token /data/key (redacted) (redacted); "))
		Expect([]string{p.read(hub, `{.status.conditions[?(@.type=="ClusterResourcePlacementApplied")]}`), secret.read(east, "{.metadata.labels}")}).To(HaveEach(BeEmpty()))
		Expect(settings.read(east, identity)).To(Equal(absent))

		secret.apply(east, `stringData: {key: hub}`)
		Eventually(diffs).Should(Equal("settings /  (the whole object); "))
		p.edit(applying(`type: ClientSideApply`))
		p.shouldBeAvailable()
		Expect(diffs()).To(BeEmpty())
	})

	It("mirrors status into each cluster's Work", func() {
		ns, _ := newApp()
		ns.deployment("web").apply(hub, deploymentSpec(2, "10m"))
		p := place(selecting(ns.selector()), `strategy: {reportBackStrategy: {type: Mirror, destination: WorkAPI}}`)
		Eventually(p.work(west).field(hub, `{.status.mirrored[?(@.kind=="Deployment")].status.availableReplicas}`)).Should(Equal("2"))
		Expect(p.tryPatch(hub, specOf(`strategy: {reportBackStrategy: {destination: OriginalResource}}`))).To(MatchError(ContainSubstring("exactly one cluster")))
	})
})
