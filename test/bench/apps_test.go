package bench_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// app is a namespace, and then what is in it.
type app []client.Object

func (b *bench) newApps(count, objects, bytes int) []app {
	apps := make([]app, count)
	for i := range apps {
		b.serial++
		name := fmt.Sprint("app-", b.serial)
		apps[i] = app{&corev1.Namespace{Name: name}}
		for j := range objects {
			value := &strings.Builder{}
			for value.Len() < bytes {
				value.WriteString(rand.Text())
			}
			objectMeta, data := metav1.ObjectMeta{Namespace: name, Name: fmt.Sprint("object-", j)}, map[string]string{"v": value.String()}
			if j == objects-1 {
				apps[i] = append(apps[i], &corev1.Secret{ObjectMeta: objectMeta, StringData: data})
			} else {
				apps[i] = append(apps[i], &corev1.ConfigMap{ObjectMeta: objectMeta, Data: data})
			}
		}
	}
	return apps
}

// write creates the namespaces, and then their contents, and says how long that took.
func (b *bench) write(apps []app, clusters ...*sandbox.Cluster) time.Duration {
	var first, rest []client.Object
	for _, a := range apps {
		first, rest = append(first, a[0]), append(rest, a[1:]...)
	}
	return timed(func() {
		for _, objects := range [][]client.Object{first, rest} {
			b.inParallel(len(objects)*len(clusters), func(i int) error {
				return clusters[i%len(clusters)].Client.Create(b.ctx, objects[i/len(clusters)].DeepCopyObject().(client.Object))
			})
		}
	})
}

// placement selects the app's namespace, for all clusters at once.
func (a app) placement() *placement.ClusterResourcePlacement {
	return &placement.ClusterResourcePlacement{Name: a[0].GetName(), Spec: placement.Spec{
		ResourceSelectors: []placement.ResourceSelector{{Version: "v1", Kind: "Namespace", Name: a[0].GetName()}},
		Strategy:          placement.Strategy{RollingUpdate: &placement.RollingUpdateConfig{MaxUnavailable: new(intstr.FromString("100%"))}},
	}}
}

// place places apps that are on the hub, and says how long they took to be available everywhere.
func (b *bench) place(apps []app) time.Duration {
	return b.placeBy(apps, func(int, *placement.Spec) {})
}

// placeBy changes each placement's spec, by the index of its app.
func (b *bench) placeBy(apps []app, change func(int, *placement.Spec)) time.Duration {
	waiting, placements := sets.New[string](), make([]app, len(apps))
	for i, a := range apps {
		p := a.placement()
		change(i, &p.Spec)
		waiting.Insert(p.Name)
		placements[i] = app{p}
	}
	return b.untilAvailable(func() { b.write(placements, b.Hub) }, func(p *placement.ClusterResourcePlacement) bool {
		if max(int(p.Status.SelectedResourceCount), len(p.Status.SelectedResources)) == len(apps[0]) {
			waiting.Delete(p.Name)
		}
		return waiting.Len() == 0
	})
}

// untilAvailable says how long after a change a placement is available in the state that is waited for.
func (b *bench) untilAvailable(change func(), done func(*placement.ClusterResourcePlacement) bool) time.Duration {
	return b.onHub(&placement.ClusterResourcePlacementList{}, change, func(e watch.Event) bool {
		p := e.Object.(*placement.ClusterResourcePlacement)
		return meta.IsStatusConditionTrue(p.Status.Conditions, "ClusterResourcePlacementAvailable") && done(p)
	})
}

// afterChange says how long after a change a ConfigMap is seen with its data on each of some clusters.
func (b *bench) afterChange(want *corev1.ConfigMap, change func(), clusters ...*sandbox.Cluster) time.Duration {
	var watches []watch.Interface
	for _, c := range clusters {
		watches = append(watches, b.follow(c, &corev1.ConfigMapList{}, want.Namespace))
	}
	settle()
	return timed(func() {
		change()
		for _, events := range watches {
			b.until(events, func(e watch.Event) bool {
				got := e.Object.(*corev1.ConfigMap)
				return e.Type != watch.Deleted && got.Name == want.Name && got.Data["v"] == want.Data["v"]
			})
		}
	})
}

// edited gives the app's first ConfigMap a new value of the same size.
func (a app) edited() *corev1.ConfigMap {
	object, fresh := a[1].(*corev1.ConfigMap), rand.Text()
	object.Data["v"] = fresh + object.Data["v"][len(fresh):]
	return object.DeepCopy()
}

// edit changes an app on some clusters, and says how long it took to show on the members.
func (b *bench) edit(a app, clusters ...*sandbox.Cluster) time.Duration {
	object := a.edited()
	return b.afterChange(object, func() {
		b.inParallel(len(clusters), func(i int) error { return clusters[i].Client.Update(b.ctx, object.DeepCopy()) })
	}, b.Members...)
}
