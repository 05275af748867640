// Package membership runs MemberClusters on the hub: it lets members in, turns their reports into status, judges
// their liveness, and sees them out.
package membership

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
)

type reconciler struct {
	client client.Client
	live   client.Reader
	events events.EventRecorder
	hubID  types.UID
	// leaveWait is how long a member may take to confirm that it leaves.
	leaveWait time.Duration
	// listeningSince is when the hub started, or last could not reach its API server. Silence before that is not a
	// member's fault.
	listeningSince atomic.Pointer[time.Time]
	// missingSince holds a time for the key of each account that was deleted.
	missingSince sync.Map
}

// Add adds the controller to the manager.
func Add(mgr ctrl.Manager, hubID types.UID, leaveWait time.Duration) error {
	r := &reconciler{client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("hub-agent"), hubID: hubID, leaveWait: leaveWait}
	toMember := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []reconcile.Request {
		if name := o.GetLabels()[cluster.MemberNameLabel]; name != "" && o.GetLabels()[agent.InstalledLabel] != "" {
			return []reconcile.Request{{Name: name}}
		}
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).For(&cluster.MemberCluster{}).
		Watches(&agent.MemberReport{}, toMember).
		Watches(&corev1.Namespace{}, toMember).
		Watches(&corev1.ServiceAccount{}, toMember).
		Watches(&rbacv1.Role{}, toMember).
		Watches(&rbacv1.RoleBinding{}, toMember).
		WithOptions(controller.Options{MaxConcurrentReconciles: 8, RateLimiter: daemon.Backoff[reconcile.Request]()}).
		Complete(r)
}

// Reconcile brings one member up to date.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	r.listeningSince.CompareAndSwap(nil, new(time.Now()))
	wait, err := r.reconcile(ctx, request.Name)
	if daemon.IsOvertaken(err) {
		return reconcile.Result{RequeueAfter: 100 * time.Millisecond}, nil // The cache is behind.
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: wait}, nil
}

func (r *reconciler) reconcile(ctx context.Context, name string) (time.Duration, error) {
	member := &cluster.MemberCluster{}
	err := r.client.Get(ctx, client.ObjectKey{Name: name}, member)
	if apierrors.IsNotFound(err) {
		// A member whose finalizer was taken off must lose its access all the same.
		if err := r.live.Get(ctx, client.ObjectKey{Name: name}, member); !apierrors.IsNotFound(err) {
			return 0, err
		}
		return 0, r.revoke(ctx, name)
	} else if err != nil {
		return 0, err
	}
	if member.DeletionTimestamp != nil {
		return r.leave(ctx, member)
	}
	if err := r.patch(ctx, member, func() {
		controllerutil.AddFinalizer(member, cluster.MemberFinalizer)
		metav1.SetMetaDataLabel(&member.ObjectMeta, cluster.MemberNameLabel, member.Name)
	}); err != nil {
		return 0, err
	}

	report, grantErr := r.grant(ctx, member)
	var accountWait time.Duration
	if grantErr == nil {
		accountWait, grantErr = r.keepAccounts(ctx, member)
	}
	if daemon.IsOvertaken(grantErr) {
		return 0, grantErr
	}
	wait, err := r.writeStatus(ctx, member, report, grantErr)
	return min(cmp.Or(wait, accountWait), cmp.Or(accountWait, wait)), errors.Join(grantErr, err)
}

// leave asks the member to stop, and takes its access away once it has, or once the wait is over.
func (r *reconciler) leave(ctx context.Context, member *cluster.MemberCluster) (time.Duration, error) {
	report := &agent.MemberReport{}
	if err := r.client.Get(ctx, reportKey(member.Name), report); client.IgnoreNotFound(err) != nil {
		return 0, err
	}
	remaining := time.Until(member.DeletionTimestamp.Add(r.leaveWait))
	if remaining > 0 && !report.Status.SentAt.IsZero() && !report.Status.Left {
		if err := r.patch(ctx, report, func() { report.Spec.Leave = true }); err != nil {
			return 0, err
		}
		wait, err := r.writeStatus(ctx, member, report, fmt.Errorf(
			"the member is leaving; the hub waits for its agent to confirm until %s", member.DeletionTimestamp.Add(r.leaveWait).UTC().Format(time.RFC3339)))
		return min(cmp.Or(wait, remaining), remaining), err
	}
	if !controllerutil.ContainsFinalizer(member, cluster.MemberFinalizer) {
		return 0, nil
	}
	if _, err := r.writeStatus(ctx, member, report, errors.New("the member has left")); err != nil {
		return 0, client.IgnoreNotFound(err)
	}
	if err := r.revoke(ctx, member.Name); err != nil {
		return 0, err
	}
	log.FromContext(ctx).Info("The member has left; what was placed on it keeps running", "confirmed", report.Status.Left)
	return 0, client.IgnoreNotFound(r.patch(ctx, member, func() { controllerutil.RemoveFinalizer(member, cluster.MemberFinalizer) }))
}

// writeStatus writes the status if it has changed, and says when the member's silence would change it next.
func (r *reconciler) writeStatus(ctx context.Context, member *cluster.MemberCluster, report *agent.MemberReport, notReady error) (time.Duration, error) {
	now := time.Now()
	status, deadline := nextStatus(member, report.Status, notReady, now, *r.listeningSince.Load())
	if silenced(member.Status, status) {
		// It may be the hub that is not hearing.
		if err := r.live.Get(ctx, reportKey(member.Name), report); client.IgnoreNotFound(err) != nil {
			r.listeningSince.Store(new(time.Now()))
			return 0, fmt.Errorf("checking for a heartbeat: %w", err)
		}
		status, deadline = nextStatus(member, report.Status, notReady, now, *r.listeningSince.Load())
	}
	if !equality.Semantic.DeepEqual(member.Status, status) {
		before := member.Status.Conditions
		member.Status = status
		if err := r.client.Status().Update(ctx, member); err != nil {
			return 0, fmt.Errorf("writing the status: %w", err)
		}
		r.announce(ctx, member, before)
	}
	return max(0, deadline.Sub(now)), nil
}

// patch writes what change does to an object, if anything.
func (r *reconciler) patch(ctx context.Context, object client.Object, change func()) error {
	before := object.DeepCopyObject().(client.Object)
	if change(); equality.Semantic.DeepEqual(before, object) {
		return nil
	}
	return r.client.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

func reportKey(member string) client.ObjectKey {
	return client.ObjectKey{Namespace: agent.MemberNamespace(member), Name: agent.ReportName}
}
