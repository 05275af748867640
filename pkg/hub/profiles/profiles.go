// Package profiles keeps a ClusterProfile for each member, for tools that read SIG Multicluster's inventory.
package profiles

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	inventory "sigs.k8s.io/cluster-inventory-api/apis/v1alpha1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
)

const manager = "flotilla"

// copied are the properties that change only with a member's nodes, so a profile is not written with every pod.
var copied = []cluster.PropertyName{
	cluster.NodeCountProperty, cluster.PerCPUCoreCostProperty, cluster.PerGBMemoryCostProperty,
	cluster.Allocatable.Of(corev1.ResourceCPU), cluster.Allocatable.Of(corev1.ResourceMemory), cluster.Allocatable.Of(cluster.ResourceGPU),
}

type reconciler struct {
	client.Client
}

// Add adds the controller to the manager. A profile goes with its owner.
func Add(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("cluster-profile").For(&cluster.MemberCluster{}).Owns(&inventory.ClusterProfile{}).
		WithOptions(controller.Options{RateLimiter: daemon.Backoff[reconcile.Request]()}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), reconciler{mgr.GetClient()}))
}

// Reconcile brings one member's profile up to date.
func (r reconciler) Reconcile(ctx context.Context, member *cluster.MemberCluster) (reconcile.Result, error) {
	if member.DeletionTimestamp != nil {
		return reconcile.Result{}, nil
	}
	profile := &inventory.ClusterProfile{Namespace: agent.SystemNamespace, Name: member.Name}
	_, err := controllerutil.CreateOrUpdate(ctx, r, profile, func() error {
		if other := profile.Spec.ClusterManager.Name; other != "" && other != manager {
			return reconcile.TerminalError(fmt.Errorf("the ClusterProfile of that name is %s's", other))
		}
		profile.Labels = labels.Merge(member.Labels, labels.Set{inventory.LabelClusterManagerKey: manager})
		profile.Spec = inventory.ClusterProfileSpec{DisplayName: member.Name, ClusterManager: inventory.ClusterManager{Name: manager}}
		return controllerutil.SetControllerReference(member, profile, r.Scheme())
	})
	if status := statusOf(member, profile.Status); err == nil && !equality.Semantic.DeepEqual(status, profile.Status) {
		profile.Status = status
		err = r.Status().Update(ctx, profile)
	}
	if daemon.IsOvertaken(err) {
		return reconcile.Result{RequeueAfter: 100 * time.Millisecond}, nil // The cache is behind.
	}
	return reconcile.Result{}, err
}

// statusOf keeps the ways of access that others may have added.
func statusOf(member *cluster.MemberCluster, status inventory.ClusterProfileStatus) inventory.ClusterProfileStatus {
	const longestValue = 1024
	properties := scheduler.PropertiesOf(member.Status)
	status.Version.Kubernetes, status.Properties, status.Conditions = properties[cluster.KubernetesVersionProperty].Text, nil, []metav1.Condition{}
	for _, name := range copied {
		if value := properties[name].Text; value != "" && len(value) <= longestValue {
			status.Properties = append(status.Properties, inventory.Property{Name: string(name), Value: value})
		}
	}
	if healthy := meta.FindStatusCondition(member.Status.Conditions, cluster.ConditionHealthy); healthy != nil {
		condition := *healthy
		condition.Type, condition.ObservedGeneration = inventory.ClusterConditionControlPlaneHealthy, 0
		// Silence says nothing of the control plane.
		if condition.Reason == cluster.ReasonHeartbeatsMissed {
			condition.Status = metav1.ConditionUnknown
		}
		status.Conditions = append(status.Conditions, condition)
	}
	return status
}
