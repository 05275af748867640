package chaos_test

import (
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

// faults leave the hub's history whole.
var faults = []choice{
	{"kill a member agent", 18, func(w *world) { w.kill(pick(w, w.members)) }},
	{"kill a hub agent", 4, func(w *world) { w.kill(pick(w, w.replicas)) }},
	{"fail the hub's leader over", 6, func(w *world) { w.kill(w.leader()); w.change(); w.awaitLeader() }},
	{"restart the hub's API server", 2, func(w *world) { w.restartAPIServer(w.leader()); w.awaitLeader() }},
	{"restart a member's API server", 4, func(w *world) { w.restartAPIServer(pick(w, w.members)) }},
	{"cut a link", 14, func(w *world) { w.cut(w.pickLink()) }},
	{"lose a link's answers", 8, func(w *world) { w.raise(&w.pickLink().deaf) }},
	{"slow a link", 12, func(w *world) { w.raise(&w.pickLink().slow) }},
	{"answer 429", 10, func(w *world) { w.raise(&w.pickLink().throttled) }},
	{"answer 401", 10, func(w *world) { l := w.pickLink(); w.raise(&l.unauthorized); l.server.CloseClientConnections() }},
	{"skew a member's clock", 6, func(w *world) {
		pick(w, w.members).skew.Store(int64(pick(w, []time.Duration{-10 * time.Minute, time.Hour, -400 * 24 * time.Hour})))
	}},
}

// breaks end the hub's knowledge of what members hold.
var breaks = []choice{
	{"restore the hub from an older etcd", 4, (*world).restoreOlder},
	{"restore the hub from an empty etcd", 1, (*world).restoreEmpty},
	{"remove a member, and join it again", 1, (*world).rejoin},
}

// soon ends a trouble. One in five outlasts three heartbeats.
func (w *world) soon(end func()) {
	lasts := time.Duration(200+w.IntN(2000)) * time.Millisecond
	if w.IntN(5) == 0 {
		lasts += 4 * time.Second
	}
	w.troubles.Go(func() { defer GinkgoRecover(); time.Sleep(lasts); end() })
}

func (w *world) raise(trouble *atomic.Int32) {
	trouble.Add(1)
	w.soon(func() { trouble.Add(-1) })
}

func (w *world) pickLink() *link {
	return pick(w, append(slices.Repeat(w.members, 2), w.leader())).link
}

func (w *world) cut(l *link) {
	w.raise(&l.cut)
	l.server.CloseClientConnections()
}

func (w *world) kill(n *node) {
	n.crashedAt = w.serial
	n.process.Kill()
	w.soon(func() { Expect(n.process.Start()).To(Succeed()) })
}

func (w *world) restartAPIServer(n *node) {
	n.crashedAt = w.serial
	n.APIServer.Kill()
	Expect(n.APIServer.Start()).To(Succeed())
	Expect(n.WaitReady(ctx)).To(Succeed())
}

// backup is the hub's etcd, and what the user wanted at that moment.
type backup struct {
	dir     string
	apps    []*app
	allowed []removal
}

func (w *world) backUp() {
	w.backup = &backup{dir: GinkgoT().TempDir(), apps: cloneApps(w.apps), allowed: w.allowedSoFar()}
	Expect(w.hub.BackUp(w.backup.dir)).To(Succeed())
}

// restoreOlder keeps one member away until the restored hub has given it new orders, which is the hardest case to tell.
func (w *world) restoreOlder() {
	away := pick(w, w.members)
	away.cut.Add(1)
	away.server.CloseClientConnections()
	w.apps = cloneApps(w.backup.apps)
	w.allow(w.backup.allowed...)
	w.restore(w.backup.dir)
	for _, a := range w.apps {
		w.release(a, "o-main", object{kind: "ConfigMap"})
	}
	w.soon(func() { time.Sleep(2 * time.Second); away.cut.Add(-1) })
}

// restoreEmpty leaves it to the user to apply everything again, less an object that is forgotten.
func (w *world) restoreEmpty() {
	w.restore(GinkgoT().TempDir())
	for _, m := range w.members {
		w.admit(m)
	}
	for _, a := range w.apps {
		delete(a.objects, "o-key")
		w.write(a)
	}
}

func (w *world) restore(from string) {
	w.stopFollowingHub()
	Expect(w.hub.Restore(ctx, from)).To(Succeed())
	w.followHub()
	w.awaitLeader()
}

func (w *world) rejoin() {
	m := pick(w, w.members)
	record := &cluster.MemberCluster{Name: m.Name}
	remove(w.hub, record)
	Eventually(func() error { return w.hub.Client.Get(ctx, client.ObjectKeyFromObject(record), record) }).Should(MatchError(ContainSubstring("not found")))
	w.admit(m)
}
