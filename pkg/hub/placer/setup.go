package placer

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/hub/catalog"
	"github.com/flotilla-fleet/flotilla/pkg/hub/store"
)

// placementIndex finds a placement's Works and snapshots by its key.
const placementIndex = "placement"

type queue = workqueue.TypedRateLimitingInterface[agent.PlacementKey]

type placer struct {
	client  client.Client
	live    client.Reader
	catalog *catalog.Catalog
	store   *store.Store
	// deleteWait is how long a silent member may hold up the deletion of a placement.
	deleteWait time.Duration

	fleet    fleet
	memories memories
}

// Add adds the controller to the manager.
func Add(ctx context.Context, mgr ctrl.Manager, contents *store.Store, deleteWait time.Duration) error {
	objects, err := catalog.New(mgr.GetConfig())
	if err != nil {
		return err
	}
	r := &placer{client: mgr.GetClient(), live: mgr.GetAPIReader(), catalog: objects, store: contents, deleteWait: deleteWait}
	for _, kind := range []client.Object{&agent.Work{}, &placement.ClusterResourceSnapshot{}} {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind, placementIndex, func(o client.Object) []string {
			return []string{placementOf(o).String()}
		}); err != nil {
			return err
		}
	}
	toPlacement := handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []agent.PlacementKey {
		return []agent.PlacementKey{placementOf(o)}
	})
	logger := mgr.GetLogger().WithValues("controller", "placement")
	return builder.TypedControllerManagedBy[agent.PlacementKey](mgr).Named("placement").
		Watches(&placement.ClusterResourcePlacement{}, toPlacement).
		Watches(&placement.ClusterResourceSnapshot{}, toPlacement).
		Watches(&agent.Work{}, toPlacement).
		Watches(&agent.Decision{}, toPlacement).
		Watches(&cluster.MemberCluster{}, r.onMemberChange()).
		Watches(store.Chunk(""), r.onChunkLoss()).
		WatchesRawSource(source.TypedFunc[agent.PlacementKey](func(ctx context.Context, q queue) error {
			objects.Start(ctx, q.Add)
			return nil
		})).
		WithOptions(controller.TypedOptions[agent.PlacementKey]{
			MaxConcurrentReconciles: 16,
			RateLimiter:             daemon.Backoff[agent.PlacementKey](),
			LogConstructor:          daemon.PlacementLogger(logger),
		}).
		Complete(r)
}

// placementOf says which placement an object is, or belongs to.
func placementOf(object metav1.Object) agent.PlacementKey {
	switch o := object.(type) {
	case *agent.Work:
		return o.Spec.Placement
	case *agent.Decision:
		return o.Spec.Placement
	case placement.Object:
		return agent.PlacementKey{Namespace: o.GetNamespace(), Name: o.GetName()}
	default:
		return agent.PlacementKey{Namespace: o.GetNamespace(), Name: o.GetLabels()[placement.ParentLabel]}
	}
}

func (r *placer) onMemberChange() handler.TypedEventHandler[client.Object, agent.PlacementKey] {
	observe := func(q queue, name string, member *cluster.MemberCluster) {
		if change := r.fleet.observe(name, member); change != noChange {
			for _, key := range r.memories.concerned(change) {
				q.Add(key)
			}
		}
	}
	return handler.TypedFuncs[client.Object, agent.PlacementKey]{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) {
			observe(q, e.Object.GetName(), e.Object.(*cluster.MemberCluster))
		},
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
			observe(q, e.ObjectNew.GetName(), e.ObjectNew.(*cluster.MemberCluster))
		},
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { observe(q, e.Object.GetName(), nil) },
	}
}

func (r *placer) onChunkLoss() handler.TypedEventHandler[client.Object, agent.PlacementKey] {
	return handler.TypedFuncs[client.Object, agent.PlacementKey]{
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) {
			keys, err := r.store.Lost(ctx, e.Object.GetName())
			if err != nil {
				log.FromContext(ctx).Error(err, "Cannot tell which placements a deleted chunk concerns")
			}
			for _, key := range keys {
				q.Add(key)
			}
		},
	}
}
