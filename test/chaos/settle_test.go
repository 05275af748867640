package chaos_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// settle ends the faults, and waits until the members match the hub.
func (w *world) settle() {
	GinkgoHelper()
	w.troubles.Wait()
	for _, m := range w.members {
		m.skew.Store(0)
		w.admit(m)
	}
	if len(w.apps) > 0 && w.apps[0].objects["o-web"].bad {
		w.release(w.apps[0], "o-web", object{kind: "Deployment"})
	}
	Eventually(func(g Gomega) {
		if w.historyBroken.Load() {
			w.letGo(g)
		}
		w.checkMatch(g)
	}).WithPolling(400 * time.Millisecond).MustPassRepeatedly(2).Should(Succeed())
	if w.historyBroken.Load() {
		w.brokenAt = w.serial
	}
	w.startAfresh()
}

// checkMatch demands that each member holds just what the user wants there, and the hub just the records for that.
func (w *world) checkMatch(g Gomega) {
	picks := w.checkPlacements(g)
	originals := usersObjects(g, w.hub)
	for _, m := range w.members {
		wanted, records := map[string]string{}, []string{}
		for _, a := range w.apps {
			if !slices.Contains(picks[a.name], m.Name) {
				continue
			}
			wanted[a.name], records = essence(originals[a.name]), append(records, "crp."+a.name)
			for name := range a.objects {
				original := originals[path.Join(a.name, name)].DeepCopy()
				if name == "o-main" && a.overridden {
					g.Expect(unstructured.SetNestedField(original.Object, m.Name, "data", "cluster")).To(Succeed())
				}
				wanted[path.Join(a.name, name)] = essence(original)
			}
		}
		held := map[string]string{}
		for key, object := range usersObjects(g, m.Cluster) {
			if _, isWanted := wanted[key]; isWanted || !w.isReleasedNamespace(m, object) {
				held[key] = essence(object)
			}
		}
		g.Expect(held).To(BeComparableTo(wanted), "the objects on "+m.Name)
		g.Expect(names(g, w.hub, &agent.WorkList{}, client.InNamespace(agent.MemberNamespace(m.Name)))).To(ConsistOf(records), "the Works of "+m.Name)
		g.Expect(names(g, m.Cluster, &agent.InventoryList{})).To(ConsistOf(records), "the Inventories of "+m.Name)
		status := w.statusOf(g, m)
		g.Expect(status.Properties[cluster.NodeCountProperty].Value).To(Equal(strconv.Itoa(m.pool.Count+m.extraNodes)), "the nodes of "+m.Name)
		g.Expect(meta.IsStatusConditionTrue(status.Conditions, cluster.ConditionHealthy)).To(BeTrue(), "the health of "+m.Name)
	}
	for _, e := range list[*placement.ClusterResourcePlacementEviction](g, w.hub, &placement.ClusterResourcePlacementEvictionList{}) {
		g.Expect(e.Status.Conditions).NotTo(BeEmpty(), "the verdict on eviction "+e.Name)
	}
	g.Expect(names(g, w.hub, &agent.DecisionList{})).To(HaveLen(len(w.apps)))
}

// isReleasedNamespace reports whether the fleet has let go of a Namespace that it must not delete: one that it may
// have adopted after a break, or whose origin a crash may have left unknown. One that is being deleted must go
// within the round, while the referee still knows whether the user asked for that.
func (w *world) isReleasedNamespace(m *node, object *unstructured.Unstructured) bool {
	madeAt, _ := strconv.Atoi(strings.TrimPrefix(object.GetName(), "app-")) // The lasting apps were there from the start.
	return object.GetNamespace() == "" && object.GetLabels()[agent.PlacementLabel] == "" && object.GetDeletionTimestamp() == nil &&
		madeAt < max(w.brokenAt, m.crashedAt)
}

// checkPlacements gives the clusters of each app.
func (w *world) checkPlacements(g Gomega) map[string][]string {
	picks := map[string][]string{}
	for _, p := range list[*placement.ClusterResourcePlacement](g, w.hub, &placement.ClusterResourcePlacementList{}) {
		c := meta.FindStatusCondition(p.Status.Conditions, available)
		g.Expect(c != nil && c.Status == "True" && c.ObservedGeneration == p.Generation && p.Status.Conditions[len(p.Status.Conditions)-1] == *c).
			To(BeTrue(), "%s has the conditions %v", p.Name, p.Status.Conditions)
		for _, entry := range p.Status.PlacementStatuses {
			picks[p.Name] = append(picks[p.Name], entry.ClusterName)
		}
	}
	g.Expect(picks).To(HaveLen(len(w.apps)))
	for _, a := range w.apps {
		if a.clusters != nil {
			g.Expect(picks[a.name]).To(ConsistOf(a.clusters), a.name)
		} else {
			g.Expect(picks[a.name]).To(HaveLen(cmp.Or(a.cheapest, len(w.members))), a.name)
		}
	}
	return picks
}

// letGo does what the manual tells a user to do after a restore: it deletes what is reported as retained, and what
// the fleet has released. Any other object that should not be there stays, and fails the match.
func (w *world) letGo(g Gomega) {
	for _, m := range w.members {
		works := map[string]*agent.Work{}
		for _, work := range list[*agent.Work](g, w.hub, &agent.WorkList{}, client.InNamespace(agent.MemberNamespace(m.Name))) {
			works[work.Spec.Placement.Name] = work
		}
		orphansReported := meta.IsStatusConditionTrue(w.statusOf(g, m).Conditions, cluster.ConditionObjectsRetained)
		for _, object := range usersObjects(g, m.Cluster) {
			done := removal{app: object.GetNamespace(), object: object.GetName(), cluster: m.Name}
			if done.app == "" {
				done.app, done.object = done.object, ""
			}
			work := works[done.app]
			retained := work != nil && slices.ContainsFunc(work.Status.PendingRemovals, func(o placement.ObjectCondition) bool {
				return o.ResourceIdentifier == content.RefOf(object).Identifier() && o.Condition.Reason == placement.ReasonRetained
			})
			if retained || object.GetLabels()[agent.PlacementLabel] == "" || (work == nil && orphansReported) {
				w.allow(done)
				remove(m.Cluster, object)
			}
		}
		for _, inventory := range list[*agent.Inventory](g, m.Cluster, &agent.InventoryList{}) {
			if works[inventory.Spec.Placement.Name] == nil && orphansReported {
				remove(m.Cluster, inventory)
			}
		}
	}
}

// checkNothingIsLeft is for a hub without placements.
func (w *world) checkNothingIsLeft(g Gomega) {
	g.Expect(names(g, w.hub, &placement.ClusterResourceSnapshotList{})).To(BeEmpty())
	g.Expect(names(g, w.hub, &corev1.SecretList{}, client.InNamespace(agent.ContentNamespace))).To(BeEmpty())
}

func (w *world) checkLogs() {
	for _, n := range slices.Concat(w.replicas, w.members) {
		log, err := os.ReadFile(n.process.LogPath())
		Expect(err).NotTo(HaveOccurred())
		w.checkSecrecy(n.process.LogPath(), log)
		w.judge("no crash", !crash.Match(log), n.Name+": "+string(crash.Find(log)))
	}
}

var crash = regexp.MustCompile(`(?s)(panic: |Observed a panic|fatal error: |DATA RACE).{0,1000}`)

func (w *world) statusOf(g Gomega, m *node) cluster.MemberClusterStatus {
	var member cluster.MemberCluster
	g.Expect(w.hub.Client.Get(ctx, client.ObjectKey{Name: m.Name}, &member)).To(Succeed())
	return member.Status
}

func names(g Gomega, c *sandbox.Cluster, kind client.ObjectList, options ...client.ListOption) (names []string) {
	for _, object := range list[client.Object](g, c, kind, options...) {
		names = append(names, object.GetName())
	}
	return names
}

// usersObjects are by namespace and name.
func usersObjects(g Gomega, c *sandbox.Cluster) map[string]*unstructured.Unstructured {
	objects := map[string]*unstructured.Unstructured{}
	for _, kind := range []schema.GroupKind{content.NamespaceKind, content.ConfigMapKind, content.SecretKind, {Group: "apps", Kind: "Deployment"}} {
		empty := &unstructured.UnstructuredList{}
		empty.SetGroupVersionKind(kind.WithVersion("v1"))
		for _, object := range list[*unstructured.Unstructured](g, c, empty, client.MatchingLabels{"by": "user"}) {
			objects[path.Join(object.GetNamespace(), object.GetName())] = object
		}
	}
	return objects
}

func essence(object *unstructured.Unstructured) string {
	return fmt.Sprint(releaseOf(object), object.Object["data"], object.Object["spec"], object.GetFinalizers(), object.GetDeletionTimestamp())
}
