package bench_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

// BenchmarkFeatures times each feature on a small and a large fleet of simulated members. The floor is the least that
// any hub must do for so many clusters: an order and an answer for each, as two plain writes.
func BenchmarkFeatures(tb *testing.B) {
	b, _ := startHub(tb)
	b.simulateMembers()
	for _, size := range []struct{ members, rounds int }{{10, 5}, {1000, 1}} {
		b.addMembers(size.members)
		name := fmt.Sprint(size.members, " members/")
		feature := func(title string, clusters int, measure func(round int) time.Duration) {
			tb.Run(name+title, func(tb *testing.B) {
				round := -1
				compare(tb, size.rounds, func() (time.Duration, time.Duration) {
					round++
					return measure(round), b.orderAndAnswer(clusters)
				})
			})
		}
		apps, staged := b.newApps(size.rounds, 10, 2<<10), b.newApps(size.rounds, 10, 2<<10)
		b.write(append(staged, apps...), b.Hub)
		feature("placement", size.members, func(i int) time.Duration {
			return b.placeBy(apps[i:i+1], func(_ int, spec *placement.Spec) { spec.Strategy = placement.Strategy{} })
		})
		feature("rolling update", size.members, func(i int) time.Duration { return b.rollOut(apps[i]) })
		feature("override for each", size.members, func(i int) time.Duration { return b.override(apps[i]) })
		feature("staged run", size.members, func(i int) time.Duration {
			return b.untilRunSucceeds(staged[i], func() { b.startRun(staged[i], "") })
		})
		feature("100 placements by cost", 100, func(int) time.Duration { return b.placeByCost(100) })
		b.timeVerbs(tb, name, apps[0])
		feature("deletion", size.members, func(i int) time.Duration { return b.remove(apps[i]) })
	}
	tb.Run("1000 members/refusal past the limit", func(tb *testing.B) {
		compare(tb, 1, func() (time.Duration, time.Duration) { return b.refusal(), b.orderAndAnswer(1000) })
	})
}

func (b *bench) orderAndAnswer(clusters int) time.Duration {
	return timed(func() {
		b.inParallel(clusters, func(int) error {
			order := &corev1.ConfigMap{Namespace: metav1.NamespacePublic, GenerateName: "order-"}
			if err := b.Hub.Client.Create(b.ctx, order); err != nil {
				return err
			}
			order.Data = map[string]string{"answer": "done"}
			return b.Hub.Client.Update(b.ctx, order)
		})
	})
}

// apply applies YAML documents to the hub, in which each %[1]s is the app's name.
func (b *bench) apply(a app, documents ...string) {
	for _, document := range documents {
		b.Expect(b.Hub.Apply(b.ctx, sandboxtest.Manifests(fmt.Sprintf(document, a[0].GetName())))).To(Succeed())
	}
}

// rollOut edits an app, which goes out to a quarter of the clusters at a time.
func (b *bench) rollOut(a app) time.Duration {
	return b.untilAvailable(func() { b.Expect(b.Hub.Client.Update(b.ctx, a.edited())).To(Succeed()) },
		func(p *placement.ClusterResourcePlacement) bool {
			return p.Name == a[0].GetName() && p.Status.ObservedResourceIndex == "1"
		})
}

const overrideForEach = `{apiVersion: placement.kubernetes-fleet.io/v1, kind: ResourceOverride, metadata: {namespace: %[1]s, name: own}, spec: {
	resourceSelectors: [{group: "", version: v1, kind: ConfigMap, name: object-1}],
	policy: {overrideRules: [{clusterSelector: {clusterSelectorTerms: []}, jsonPatchOverrides: [{op: add, path: /data/cluster, value: "${MEMBER-CLUSTER-NAME}"}]}]}}}`

// override gives each cluster content of its own.
func (b *bench) override(a app) time.Duration {
	return b.untilAvailable(func() { b.apply(a, overrideForEach) }, func(p *placement.ClusterResourcePlacement) bool {
		return p.Name == a[0].GetName() && len(p.Status.PlacementStatuses[0].Namespaced) > 0
	})
}

// refusal gives each cluster its own 20 MiB, of which the hub cannot keep a record.
func (b *bench) refusal() time.Duration {
	a := b.newApps(1, 200, 100<<10)[0]
	b.write([]app{a}, b.Hub)
	b.apply(a, overrideForEach)
	return b.onHub(&placement.ClusterResourcePlacementList{}, func() { b.Expect(b.Hub.Client.Create(b.ctx, a.placement())).To(Succeed()) }, func(e watch.Event) bool {
		conditions := e.Object.(*placement.ClusterResourcePlacement).Status.Conditions
		return len(conditions) > 0 && strings.Contains(conditions[0].Message, "the limit is")
	})
}

// startRun starts a run of one stage, over a quarter of the clusters at a time.
func (b *bench) startRun(a app, tasks string) {
	external := a.placement()
	external.Spec.Strategy = placement.Strategy{Type: placement.External}
	b.Expect(b.Hub.Client.Create(b.ctx, external)).To(Succeed())
	b.apply(a, `{apiVersion: placement.kubernetes-fleet.io/v1, kind: ClusterStagedUpdateStrategy, metadata: {name: %[1]s},
		spec: {stages: [{name: all, labelSelector: {}, maxConcurrency: 25%%, beforeStageTasks: [`+tasks+`]}]}}`)
	b.apply(a, `{apiVersion: placement.kubernetes-fleet.io/v1, kind: ClusterStagedUpdateRun, metadata: {name: %[1]s},
		spec: {placementName: %[1]s, stagedRolloutStrategyName: %[1]s, state: Run}}`)
}

func (b *bench) untilRunSucceeds(a app, change func()) time.Duration {
	return b.onHub(&placement.ClusterStagedUpdateRunList{}, change, func(e watch.Event) bool {
		run := e.Object.(*placement.ClusterStagedUpdateRun)
		return run.Name == a[0].GetName() && meta.IsStatusConditionTrue(run.Status.Conditions, placement.ConditionSucceeded)
	})
}

// approve says how long the verb takes, and returns once the run that it lets go has ended.
func (b *bench) approve() (took time.Duration) {
	a := b.newApps(1, 2, 2<<10)[0]
	b.write([]app{a}, b.Hub)
	request := a[0].GetName() + "-before-all"
	b.onHub(&placement.ClusterApprovalRequestList{}, func() { b.startRun(a, "{type: Approval}") }, func(e watch.Event) bool {
		return e.Object.(*placement.ClusterApprovalRequest).Name == request
	})
	b.untilRunSucceeds(a, func() { took = b.fleet("approve", request) })
	return took
}

const deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %[1]s, name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}},
	template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web, resources: {requests: {cpu: 100m, memory: 128Mi}}}]}}}}`

// placeByCost places Deployments, all at once, each on the cheapest cluster where it fits.
func (b *bench) placeByCost(count int) time.Duration {
	apps := b.newApps(count, 0, 0)
	for i, a := range apps {
		apps[i] = append(a, sandboxtest.Manifests(fmt.Sprintf(deployment, a[0].GetName()))[0])
	}
	b.write(apps, b.Hub)
	return b.placeBy(apps, func(_ int, spec *placement.Spec) {
		spec.Policy = &placement.Policy{PlacementType: placement.PickN, NumberOfClusters: new(int32(1)), Fit: placement.FitRequired, Optimize: placement.OptimizeCost}
	})
}

func (b *bench) remove(a app) time.Duration {
	return b.onHub(&placement.ClusterResourcePlacementList{}, func() { b.Expect(b.Hub.Client.Delete(b.ctx, a.placement())).To(Succeed()) },
		func(e watch.Event) bool { return e.Type == watch.Deleted })
}
