package chaos_test

import (
	"fmt"
	"maps"
	"slices"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

// changes are what the user does. Each tells the referee first what it lets be deleted.
var changes = []choice{
	{"edit an object", 6, func(w *world) {
		a := pick(w, w.apps[1:])
		name := w.pickObject(a)
		w.release(a, name, object{kind: a.objects[name].kind})
	}},
	{"add an object", 5, func(w *world) {
		w.release(pick(w, w.apps), fmt.Sprint("o-", w.next()), object{kind: pick(w, []string{"ConfigMap", "Secret"})})
	}},
	{"delete an object", 4, (*world).deleteObject},
	{"release, well or badly", 5, func(w *world) { w.release(w.apps[0], "o-web", object{kind: "Deployment", bad: w.IntN(2) == 0}) }},
	{"add or delete an app", 3, (*world).addOrDeleteApp},
	{"edit a policy", 3, (*world).editPolicy},
	{"add or delete an override", 2, (*world).toggleOverride},
	{"evict from two clusters", 5, func(w *world) { w.evict(pick(w, w.members)); w.evict(pick(w, w.members)) }},
	{"relabel or cordon a cluster", 2, func(w *world) { w.describe(pick(w, w.members), w.IntN(3) == 0) }},
	{"resize a node pool", 2, (*world).resizePool},
}

func (w *world) change() {
	w.choose(changes).do(w)
}

func (w *world) pickObject(a *app) string {
	return pick(w, slices.Sorted(maps.Keys(a.objects)))
}

func (w *world) release(a *app, name string, o object) {
	o.release = w.next()
	a.objects[name] = o
	apply(w.hub, a.manifest(name))
}

func (w *world) deleteObject() {
	a := pick(w, w.apps)
	if name := w.pickObject(a); name != "o-main" && name != "o-web" {
		w.allow(removal{app: a.name, object: name})
		remove(w.hub, a.object(name))
		delete(a.objects, name)
	}
}

func (w *world) addApp(a *app) {
	a.objects = map[string]object{"o-main": {kind: "ConfigMap", release: w.next()}, "o-key": {kind: "Secret", release: w.next()}}
	if a.name == rolling || a.cheapest > 0 {
		a.objects["o-web"] = object{kind: "Deployment", release: w.next()}
	}
	w.apps = append(w.apps, a)
	w.write(a)
}

func (w *world) addOrDeleteApp() {
	const lasting, most = 2, 8
	if len(w.apps) > lasting+w.IntN(most-lasting) {
		w.deleteApp(pick(w, w.apps[lasting:]))
		return
	}
	a := &app{name: fmt.Sprint("app-", w.next())}
	switch w.IntN(4) {
	case 0:
		a.cheapest = 1 + w.IntN(2)
	case 1, 2:
		a.clusters = w.someClusters()
	}
	w.addApp(a)
}

func (w *world) deleteApp(a *app) {
	w.allow(removal{app: a.name})
	// Without a precondition, the API server overlooks a finalizer that is added at the same moment, and then the hub
	// rightly abandons the objects.
	Eventually(func() error {
		p := sandboxtest.Manifests(a.placement())[0]
		err := w.hub.Client.Get(ctx, client.ObjectKeyFromObject(p), p)
		if err == nil {
			err = w.hub.Client.Delete(ctx, p, client.Preconditions{ResourceVersion: new(p.GetResourceVersion())})
		}
		return err
	}).Should(Succeed())
	w.apps = slices.DeleteFunc(w.apps, func(other *app) bool { return other == a })
}

func (w *world) someClusters() (names []string) {
	for _, i := range w.Perm(len(w.members))[:1+w.IntN(len(w.members))] {
		names = append(names, w.members[i].Name)
	}
	return names
}

func (w *world) editPolicy() {
	a := pick(w, w.apps)
	if before := a.clusters; before != nil {
		a.clusters = w.someClusters()
		for _, name := range before {
			if !slices.Contains(a.clusters, name) {
				w.allow(removal{app: a.name, cluster: name})
			}
		}
	} else if before := a.cheapest; before > 0 {
		if a.cheapest = 1 + w.IntN(len(w.members)); a.cheapest < before {
			w.allow(removal{app: a.name})
		}
	}
	apply(w.hub, a.placement())
}

func (w *world) toggleOverride() {
	a := pick(w, w.apps)
	if a.overridden = !a.overridden; a.overridden {
		apply(w.hub, a.override())
	} else {
		remove(w.hub, sandboxtest.Manifests(a.override())[0])
	}
}

func (w *world) evict(m *node) {
	w.allow(removal{app: guarded, cluster: m.Name})
	apply(w.hub, fmt.Sprintf(`{apiVersion: %s, kind: ClusterResourcePlacementEviction, metadata: {name: e-%d}, spec: {placementName: %s, clusterName: %s}}`,
		placement.GroupVersion, w.next(), guarded, m.Name))
}

func (w *world) admit(m *node) {
	w.describe(m, false)
}

func (w *world) describe(m *node, cordoned bool) {
	taints := ""
	if cordoned {
		taints = "{key: cordon, effect: NoSchedule}"
	}
	apply(w.hub, fmt.Sprintf(`{apiVersion: cluster.kubernetes-fleet.io/v1, kind: MemberCluster, metadata: {name: %[1]s, labels: {edit: "%[2]d"}},
		spec: {identity: {kind: User, name: %[1]s}, heartbeatPeriodSeconds: 1, taints: [%[3]s]}}`, m.Name, w.next(), taints))
}

// resizePool changes a pool that no app runs on, so that only a release can disrupt one.
func (w *world) resizePool() {
	m := pick(w, w.members)
	pool := m.pool
	if pool.Name = "extra"; m.extraNodes > w.IntN(3) {
		m.extraNodes--
		remove(m.Cluster, pool.Node(m.extraNodes))
	} else {
		Expect(m.Client.Create(ctx, pool.Node(m.extraNodes))).To(Succeed())
		m.extraNodes++
	}
}
