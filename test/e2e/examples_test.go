package e2e_test

import (
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

// example applies one of the examples, whose placement and namespace have one name. Its fleet objects are deleted
// after the spec.
func example(file, name string) (crp, ref) {
	GinkgoHelper()
	return applyFile(sandboxtest.Path("examples", file+".yaml"), name)
}

func applyFile(path, name string) (crp, ref) {
	GinkgoHelper()
	manifests, err := sandbox.ReadManifests(path)
	Expect(err).NotTo(HaveOccurred())
	Expect(hub.Apply(ctx, manifests)).To(Succeed())
	for _, m := range manifests {
		if strings.HasPrefix(m.GetAPIVersion(), "placement.") {
			DeferCleanup(ref{m.GetAPIVersion(), m.GetKind(), m.GetNamespace(), m.GetName()}.delete, hub)
		}
	}
	return crp{crpRef(name), hub}, namespace(name)
}

func fleetKind(kind, namespace, name string) ref {
	return ref{"placement.kubernetes-fleet.io/v1beta1", kind, namespace, name}
}

const image = "{.spec.template.spec.containers[0].image}"

var _ = Describe("The example", func() {
	It("of a rolling update reaches one cluster at a time", func() {
		p, ns := example("rolling-update", "rolling")
		p.shouldBeAvailable()
		web := ns.deployment("web")
		web.patch(hub, `spec: {template: {spec: {nodeSelector: {no: node}}}}`)
		Eventually(p.field(hub, "{.status.placementStatuses[*].observedResourceIndex}")).Should(Equal("1 0 0"))
		web.patch(hub, `spec: {template: {spec: {nodeSelector: null, containers: [{name: web, image: "nginx:1.28"}]}}}`)
		Eventually(web.field(west, image)).Should(Equal("nginx:1.28"))
	})

	It("of real manifests sends only what the user made", func() {
		p, ns := example("real-manifests", "released")
		Eventually(ns.deployment("web").field(east, "{.status.availableReplicas}")).Should(Equal("2"))
		Expect(ns.deployment("web").read(east, "{.metadata.annotations}")).NotTo(MatchRegexp("helm|argocd"))
		Eventually(p.selected).Should(ConsistOf("Namespace/released", "Deployment/web", "HorizontalPodAutoscaler/web"))
	})

	It("of a health rule withholds Available until it holds", func() {
		p, ns := example("health-rules", "checked")
		Eventually(p.objects(east, "failedPlacements")).Should(HavePrefix("Job/migrate ManifestNotAvailableYet: its health rule"))
		Expect(east.Client.Patch(ctx, ns.job("migrate").object(), mergePatch(`spec: {suspend: false}`), client.FieldOwner("kueue"))).To(Succeed())
		p.shouldBeAvailable()
		Expect(p.step("Available")()).NotTo(ContainSubstring("cannot be tracked"))

		p.edit(`strategy: {healthRules: [{group: batch, kind: Job, available: "true", failed: "self.status.succeeded == 1"}]}`)
		Eventually(p.objects(east, "failedPlacements")).Should(HavePrefix("Job/migrate Failed: its health rule"))

		p.edit(`strategy: {healthRules: [{kind: ConfigMap, available: "self.data =="}]}`)
		Eventually(p.step("Scheduled")).Should(And(HavePrefix("False"), ContainSubstring("healthRules[0].available")))
	})

	It("of a move from KubeFleet adopts in place, so that removing KubeFleet deletes nothing", func() {
		By("leaving the member as KubeFleet does")
		appliedWorks := ref{"apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "appliedworks.placement.kubernetes-fleet.io"}.apply(east,
			`spec: {group: placement.kubernetes-fleet.io, scope: Cluster, names: {kind: AppliedWork, plural: appliedworks},
			versions: [{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`)
		appliedWork := fleetKind("AppliedWork", "", "migrated-work")
		Eventually(func() error { return appliedWork.tryApply(east) }).Should(Succeed())
		marks := `metadata: {annotations: {kubernetes-fleet.io/spec-hash: abc, kubernetes-fleet.io/last-applied-configuration: "{}"}, ownerReferences: [
			{apiVersion: ` + appliedWork.apiVersion + `, kind: AppliedWork, name: migrated-work, uid: ` + appliedWork.read(east, identity) + `}]}`
		ns := namespace("migrated")
		web := ns.deployment("web")
		Expect(east.Client.Create(ctx, ns.object(marks), client.FieldOwner("work-api-agent"))).To(Succeed())
		Expect(east.Client.Create(ctx, web.object(marks, `spec: {replicas: 1, selector: {matchLabels: {app: web}},
			template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "nginx:1.27"}]}}}`), client.FieldOwner("work-api-agent"))).To(Succeed())
		Eventually(web.field(east, "{.status.availableReplicas}")).Should(Equal("1"))
		runningPods := func() (string, error) { return listed(east, ref{"v1", "Pod", ns.name, ""}) }
		before, _ := runningPods()
		stillThere := watched(east, ns, web)

		p, _ := example("from-kubefleet", "migrated")
		Eventually(p.selected).Should(HaveLen(2))
		p.shouldBeAvailable()
		for _, r := range []ref{ns, web} {
			Expect(r.read(east, "{.metadata}")).NotTo(MatchRegexp("AppliedWork|work-api-agent|spec-hash|last-applied"))
		}
		appliedWork.delete(east)
		appliedWorks.delete(east)
		Consistently(stillThere).Should(Succeed())
		Expect(runningPods()).To(Equal(before))
	})

	It("of envelopes takes effect on the member and not on the hub", func() {
		p, ns := example("envelopes", "wrapped")
		for _, inner := range []ref{{"v1", "ResourceQuota", ns.name, "compute"}, {"v1", "LimitRange", ns.name, "defaults"}, clusterRole("wrapped-reader")} {
			inner.shouldArrive(east)
			Expect(inner.read(hub, identity)).To(Equal(absent))
		}
		Expect(ns.configMap("limits").read(east, identity)).To(Equal(absent))

		envelope := fleetKind("ResourceEnvelope", ns.name, "quota")
		envelope.patch(hub, `data: {bad.yaml: {apiVersion: v1, kind: Service, metadata: {name: portless, namespace: wrapped}}}`)
		Eventually(p.field(hub, "{.status.placementStatuses[0].failedPlacements[*].envelope.name}")).Should(Equal("quota"))
		envelope.patch(hub, `data: {bad.yaml: {metadata: {namespace: elsewhere}}}`)
		Eventually(p.step("Scheduled")).Should(ContainSubstring(`data["bad.yaml"]: Service elsewhere/portless must state the envelope's namespace`))
	})

	It("of overrides renders each cluster's own, and again when a cluster is relabelled", func() {
		p, ns := example("overrides", "regional")
		settings, payments := ns.configMap("settings"), ns.secret("payments")
		for _, member := range members {
			Eventually(settings.field(member, "{.metadata.labels.cluster}: {.data.greeting}")).Should(Equal(member.Name + ": hello from " + member.Name))
		}
		payments.shouldArrive(east, west)
		payments.shouldGo(india)
		Eventually(p.step("Overridden")).Should(HavePrefix("True OverriddenSucceeded"))
		Expect(p.read(hub, "{.status.placementStatuses[0].applicableClusterResourceOverrides[*]} {.status.placementStatuses[0].applicableResourceOverrides[*].name}")).
			To(Equal("regional-0 greeting-0 no-payments-0"))

		member := memberCluster(west.Name)
		DeferCleanup(member.patch, hub, `metadata: {labels: {region: westeurope}}`)
		member.patch(hub, `metadata: {labels: {region: "123"}}`)
		Eventually(settings.field(west, "{.data.greeting}")).Should(Equal("hello from 123"))
		member.patch(hub, `metadata: {labels: {region: null}}`)
		Eventually(p.step("Overridden")).Should(And(HavePrefix("False OverriddenFailed"), ContainSubstring("cluster westeurope has no label region")))
		Expect(settings.read(west, "{.data.greeting}")).To(Equal("hello from 123"))

		By("making an override match nothing, and then deleting it")
		override := fleetKind("ResourceOverride", ns.name, "greeting")
		Expect(override.condition(hub, "Matched")()).To(HavePrefix("True"))
		override.patch(hub, `spec: {resourceSelectors: [{group: "", version: v1, kind: ConfigMap, name: setings}]}`)
		Eventually(override.condition(hub, "Matched")).Should(HavePrefix("False MatchesNothing"))
		Eventually(settings.field(west, "{.data.greeting}")).Should(Equal("hello"))
		Expect(override.tryPatch(hub, `spec: {placement: {name: a}}`)).To(MatchError(ContainSubstring("placement cannot be changed")))
		Expect(override.tryPatch(hub, `spec: {policy: {overrideRules: [{jsonPatchOverrides: [{op: add, path: /metadata/name, value: a}]}]}}`)).
			To(MatchError(ContainSubstring("cannot be overridden")))
	})

	It("of a tenant places in its namespace, mirrors status, and grants no more than admin", func() {
		p, ns := example("tenant", "team-a")
		rp, web := fleetKind("ResourcePlacement", ns.name, "web"), ns.deployment("web")
		Eventually(rp.condition(hub, "ResourcePlacementAvailable")).Should(HavePrefix("True"))
		Expect(web.read(west, identity)).To(Equal(absent))
		fleetKind("ResourceSnapshot", ns.name, "web-0-snapshot").shouldArrive(hub)
		mirrored := web.field(hub, "{.status.availableReplicas} {.status.observedGeneration}")
		Eventually(mirrored).Should(Equal("1 1"))
		Consistently(mirrored).Should(Equal("1 1"))
		Eventually(p.step("StatusSynced")).Should(HavePrefix("True StatusSyncSucceeded"))
		Eventually(fleetKind("ClusterResourcePlacementStatus", ns.name, p.name).field(hub, "{.sourceStatus.clusterCounts.available}")).Should(Equal("3"))

		binding := func(role string) string {
			return role + `: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: ` + role + `, namespace: team-a},
				roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ` + role + `}}`
		}
		envelope := fleetKind("ResourceEnvelope", ns.name, "grants").apply(hub, `data: {`+binding("edit")+`, `+binding("cluster-admin")+`}`)
		rp.patch(hub, specOf(selecting(envelope.selector())))
		Eventually(rp.condition(hub, "ResourcePlacementApplied")).Should(ContainSubstring("eastus: RoleBinding team-a/cluster-admin: a ResourcePlacement cannot grant more"))
		ref{"rbac.authorization.k8s.io/v1", "RoleBinding", ns.name, "edit"}.shouldArrive(east)

		scheduled := rp.condition(hub, "ResourcePlacementScheduled")
		envelope.apply(hub, `data: {all: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: all, namespace: team-a}}}`)
		Eventually(scheduled).Should(ContainSubstring("is cluster-scoped, and cannot have a namespace"))
		rp.patch(hub, specOf(selecting(clusterRole("admin").selector())))
		Eventually(scheduled).Should(ContainSubstring("selects only in its own namespace"))

		By("deleting the namespace's placement, which waits for the tenant's")
		p.delete(hub)
		Eventually(p.step("Removed")).Should(ContainSubstring("of placement team-a/web"))
		rp.delete(hub)
		ns.shouldGo(east)
	})

	It("of a large selection is delivered at over 50 MiB, and refused past the limit with nothing lost", func() {
		generate := func(count string) (crp, ref) {
			text, err := exec.Command(sandboxtest.Path("examples/large-selection.sh"), count, "1000").Output()
			Expect(err).NotTo(HaveOccurred())
			return applyFile(tempFile("large.yaml", string(text)), "large")
		}
		p, ns := generate("52")
		DeferCleanup(ns.delete, hub)
		stillThere := watched(west, ns.configMap("part-1"), ns.configMap("part-52"))
		generate("104")
		Eventually(p.step("Scheduled")).Should(And(HavePrefix("False InvalidResourceSelectors"), ContainSubstring("the limit is 100 MiB")))
		stillThere(Default)
	})

	It("of eviction keeps to the disruption budget, and the placement finds another cluster", func() {
		p, ns := example("eviction", "evictable")
		p.shouldSettleOn(east, west)
		evict := func(placement string, c *sandbox.Cluster) string {
			eviction := ref{"placement.kubernetes-fleet.io/v1alpha1", "ClusterResourcePlacementEviction", "", unique("eviction")}
			eviction.apply(hub, `spec: {placementName: `+placement+`, clusterName: `+c.Name+`}`)
			verdict := eviction.field(hub, "{range .status.conditions[*]}{.type}={.status} {.message}{end}")
			Eventually(verdict).ShouldNot(BeEmpty())
			text, _ := verdict()
			return text
		}
		Expect(evict("missing", east)).To(HavePrefix("Valid=False The placement does not exist"))
		Expect(evict(p.name, india)).To(HavePrefix("Valid=False The placement has not picked"))

		startIndia := stopped(india.Agent)
		Expect(evict(p.name, west)).To(Equal("Valid=True Executed=True "))
		Expect(evict(p.name, east)).To(Equal("Valid=True Executed=False the disruption budget needs 1 clusters available, and there are 1"))
		startIndia()
		p.shouldSettleOn(east, india)
		ns.shouldGo(west)
	})
})
