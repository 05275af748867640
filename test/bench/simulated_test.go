package bench_test

import (
	"context"
	"fmt"
	"strconv"
	"time"

	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/fit/fittest"
	"github.com/flotilla-fleet/flotilla/pkg/overview"
)

// simulateMembers plays every member of the hub: each sends its heartbeats, and reads and answers its Works, but
// applies nothing. They share one identity and one watch of each kind.
func (b *bench) simulateMembers() {
	mgr, err := ctrl.NewManager(b.Hub.Config, manager.Options{
		Scheme: daemon.Scheme, Metrics: server.Options{BindAddress: "0"}, Cache: cache.Options{DefaultTransform: cache.TransformStripManagedFields()},
		Controller: config.Controller{SkipNameValidation: new(true), MaxConcurrentReconciles: 16},
	})
	b.Expect(err).NotTo(HaveOccurred())
	for kind, play := range map[client.Object]reconcile.Reconciler{
		&agent.MemberReport{}: reconcile.AsReconciler(mgr.GetClient(), heart{b.Hub.Client}),
		&agent.Work{}:         reconcile.AsReconciler(mgr.GetClient(), worker{b.Hub.Client}),
	} {
		b.Expect(ctrl.NewControllerManagedBy(mgr).For(kind).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(play)).To(Succeed())
	}
	go mgr.Start(b.ctx) //nolint:errcheck // Without the members, the benchmark fails by waiting in vain.
}

type heart struct{ client.Client }

func (h heart) Reconcile(ctx context.Context, report *agent.MemberReport) (reconcile.Result, error) {
	status := agent.MemberReportStatus{SentAt: metav1.NowMicro(), ObservedAt: metav1.NowMicro(), Findings: *fittest.Report(fittest.Nodes(4, 0.2, 4, 3, 2).Growing(5))}
	next := reconcile.Result{RequeueAfter: time.Duration(report.Spec.HeartbeatPeriodSeconds) * time.Second}
	if err := h.Status().Patch(ctx, report, daemon.Overwrite("status", status)); err != nil {
		return reconcile.Result{}, err
	}
	return next, nil
}

type worker struct{ client.Client }

func (w worker) Reconcile(ctx context.Context, work *agent.Work) (reconcile.Result, error) {
	answer := []metav1.Condition{conditions.True(placement.ConditionRemoved, placement.ReasonAllRemoved, "")}
	if work.Spec.Removal == "" {
		if _, err := new(content.Fetcher).Fetch(ctx, w, work.Spec.Content); err != nil {
			return reconcile.Result{}, err
		}
		answer = []metav1.Condition{
			conditions.True(placement.ConditionApplied, placement.ReasonAllApplied, ""), conditions.True(placement.ConditionAvailable, placement.ReasonAllAvailable, ""),
		}
	}
	status := agent.WorkStatus{ObservedGeneration: work.Generation, Digest: work.Spec.Content.Digest, Conditions: conditions.Stamp(answer, nil, 0, time.Now())}
	return reconcile.Result{}, w.Status().Patch(ctx, work, daemon.Replace("status", status, work))
}

// addMembers adds members up to a total, in groups of 100, and says how long they took to be healthy.
func (b *bench) addMembers(total int) time.Duration {
	var members []app
	for ; b.simulated < total; b.simulated++ {
		name := fmt.Sprintf("member-%04d", b.simulated)
		members = append(members, app{&cluster.MemberCluster{
			Name: name, Labels: map[string]string{"group": strconv.Itoa(b.simulated / 100)},
			Spec: cluster.MemberClusterSpec{Identity: rbacv1.Subject{Kind: rbacv1.UserKind, Name: name}},
		}})
	}
	healthy := sets.New[string]()
	return b.onHub(&cluster.MemberClusterList{}, func() { b.write(members, b.Hub) }, func(e watch.Event) bool {
		if m := e.Object.(*cluster.MemberCluster); m.Name >= members[0][0].GetName() && overview.MemberOf(m).State == overview.Healthy {
			healthy.Insert(m.Name)
		}
		return healthy.Len() == len(members)
	})
}
