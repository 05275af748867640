// Package overrides gives each override a status that says whether any placement uses it.
package overrides

import (
	"context"
	"path"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/render"
)

const (
	usedIndex = "overrides"
	// patience is how long placements get to take a new override up.
	patience = 3 * time.Second
)

func usedBy(decision client.Object) []string {
	return decision.(*agent.Decision).Spec.Overrides
}

// Add adds the controller to the manager.
func Add(ctx context.Context, mgr ctrl.Manager) error {
	if err := mgr.GetFieldIndexer().IndexField(ctx, &agent.Decision{}, usedIndex, usedBy); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).Named("override").
		Watches(&placement.ClusterResourceOverride{}, &handler.EnqueueRequestForObject{}).
		Watches(&placement.ResourceOverride{}, &handler.EnqueueRequestForObject{}).
		Watches(&agent.Decision{}, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, decision client.Object) (requests []reconcile.Request) {
			for _, key := range usedBy(decision) {
				namespace, name := path.Split(key)
				requests = append(requests, reconcile.Request{Namespace: strings.TrimSuffix(namespace, "/"), Name: name})
			}
			return requests
		})).
		Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			wait, err := report(ctx, mgr.GetClient(), request.NamespacedName)
			if daemon.IsOvertaken(err) {
				return reconcile.Result{}, nil // The change that won brings the override back here.
			}
			return reconcile.Result{RequeueAfter: wait}, client.IgnoreNotFound(err)
		}))
}

func report(ctx context.Context, c client.Client, key client.ObjectKey) (time.Duration, error) {
	var override placement.Override = &placement.ResourceOverride{}
	if key.Namespace == "" {
		override = &placement.ClusterResourceOverride{}
	}
	if err := c.Get(ctx, key, override); err != nil {
		return 0, err
	}
	var users agent.DecisionList
	if err := c.List(ctx, &users, client.MatchingFields{usedIndex: render.OverrideKey(override)}, client.UnsafeDisableDeepCopy); err != nil {
		return 0, err
	}
	matched := conditions.True(placement.ConditionMatched, placement.ReasonInUse, "The status of each placement says on which clusters.")
	if len(users.Items) == 0 {
		if wait := time.Until(override.GetCreationTimestamp().Add(patience)); wait > 0 {
			return wait, nil
		}
		matched = conditions.False(placement.ConditionMatched, placement.ReasonMatchesNothing,
			"No placement puts an object that it names, in that version, on a cluster that one of its rules selects. A rule without a clusterSelector selects none.")
	}
	status := override.GetStatus()
	next := conditions.Stamp([]metav1.Condition{matched}, status.Conditions, override.GetGeneration(), time.Now())
	if equality.Semantic.DeepEqual(next, status.Conditions) {
		return 0, nil
	}
	status.Conditions = next
	return 0, c.Status().Update(ctx, override)
}
