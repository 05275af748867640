package placer

import (
	"context"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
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
	"github.com/flotilla-fleet/flotilla/pkg/fit"
	"github.com/flotilla-fleet/flotilla/pkg/hub/catalog"
	"github.com/flotilla-fleet/flotilla/pkg/hub/store"
	"github.com/flotilla-fleet/flotilla/pkg/render"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// placementIndex finds what belongs to a placement by its key.
const placementIndex = "placement"

type queue = workqueue.TypedRateLimitingInterface[agent.PlacementKey]

type placer struct {
	client  client.Client
	live    client.Reader
	catalog *catalog.Catalog
	store   *store.Store
	events  events.EventRecorder
	// deleteWait is how long a silent member may hold up the deletion of a placement.
	deleteWait time.Duration
	// startAfresh has the agent drop all that it remembers.
	startAfresh func(cause error)

	// listOverrides gives those of both scopes, and isClusterScoped tells the kinds that are known to be so.
	listOverrides   func(context.Context) ([]placement.Override, error)
	isClusterScoped func(schema.GroupKind) bool

	fleet    *fleet
	room     *room
	memories memories
	// queue is set before the first pass.
	queue queue
}

// Add adds the controller to the manager.
func Add(ctx context.Context, mgr ctrl.Manager, contents *store.Store, deleteWait time.Duration, startAfresh func(cause error)) error {
	objects, err := catalog.New(mgr.GetConfig())
	if err != nil {
		return err
	}
	r := &placer{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), catalog: objects, store: contents, deleteWait: deleteWait, startAfresh: startAfresh,
		listOverrides:   func(ctx context.Context) ([]placement.Override, error) { return listOverrides(ctx, mgr.GetClient()) },
		isClusterScoped: objects.IsClusterScoped, fleet: newFleet(), room: &room{}, events: mgr.GetEventRecorder("hub-agent"),
	}
	if err := mgr.Add(standby{r, mgr.Elected()}); err != nil {
		return err
	}
	indexed := []client.Object{&eviction{}}
	others := []client.Object{&agent.Decision{}, &placement.ClusterResourcePlacementStatus{}, &disruptionBudget{}}
	for _, scope := range []twins.Kinds{twins.Cluster, twins.Namespaced} {
		indexed, others = append(indexed, scope.Snapshot, scope.Run), append(others, scope.Placement, scope.Request)
	}
	for _, kind := range append(indexed, &agent.Work{}) {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind, placementIndex, func(o client.Object) []string {
			return []string{placementOf(o).String()}
		}); err != nil {
			return err
		}
	}
	toPlacement := handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []agent.PlacementKey {
		if key := placementOf(o); key.Name != "" {
			return []agent.PlacementKey{key}
		}
		return nil
	})
	toOverridden := handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []agent.PlacementKey {
		return r.memories.where(func(key agent.PlacementKey, _ *memory) bool { return render.Concerns(o.(placement.Override), key) })
	})
	b := builder.TypedControllerManagedBy[agent.PlacementKey](mgr).Named("placement")
	for _, kind := range append(indexed, others...) {
		b.Watches(kind, toPlacement)
	}
	logger := mgr.GetLogger().WithValues("controller", "placement")
	return b.
		Watches(&placement.ClusterResourceOverride{}, toOverridden).
		Watches(&placement.ResourceOverride{}, toOverridden).
		Watches(&agent.Work{}, r.onWork()).
		Watches(&cluster.MemberCluster{}, r.onMemberChange()).
		Watches(&agent.MemberReport{}, r.onReport()).
		Watches(store.Chunk(""), r.onChunkLoss()).
		WatchesRawSource(source.TypedFunc[agent.PlacementKey](func(ctx context.Context, q queue) error {
			r.queue = q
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

// onWork lets the answers of many clusters gather, and for longer on a busy hub. A pass takes time in proportion to
// their number, so one for each answer would take the square.
func (r *placer) onWork() handler.TypedEventHandler[client.Object, agent.PlacementKey] {
	const few, pausePerCluster, longestPause, busy = 10, time.Millisecond, 10 * time.Second, 1500
	wake := func(q queue, work client.Object) {
		key := placementOf(work)
		pauses := (r.memories.of(key).width.Load() - few) * (1 + r.memories.heldEntries.Load()/busy)
		q.AddAfter(key, min(time.Duration(pauses)*pausePerCluster, longestPause))
	}
	return handler.TypedFuncs[client.Object, agent.PlacementKey]{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { wake(q, e.Object) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { wake(q, e.ObjectNew) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { wake(q, e.Object) },
	}
}

func (r *placer) onMemberChange() handler.TypedEventHandler[client.Object, agent.PlacementKey] {
	observe := func(q queue, name string, member *cluster.MemberCluster) {
		if change := r.fleet.observe(name, member); change != noChange {
			for _, key := range r.memories.where(func(_ agent.PlacementKey, m *memory) bool {
				return change == standingChanged || m.followsProperties.Load()
			}) {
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

func (r *placer) onReport() handler.TypedEventHandler[client.Object, agent.PlacementKey] {
	observe := func(q queue, report client.Object, after *fit.Site) {
		name, before := r.fleet.observeSite(report, after)
		concerned := sets.New(fit.ChangedUsage(before, after)...)
		if !before.SamePrices(after) {
			concerned.Insert(r.room.claimants(name)...)
		}
		for _, key := range r.memories.where(func(_ agent.PlacementKey, m *memory) bool { return concerned.Has(m.name) }) {
			q.Add(key)
		}
		r.wakeFollowersOfRoom(q)
	}
	findings := func(o client.Object) *agent.Findings { return &o.(*agent.MemberReport).Status.Findings }
	return handler.TypedFuncs[client.Object, agent.PlacementKey]{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) {
			observe(q, e.Object, fit.NewSite(findings(e.Object)))
		},
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
			if !reflect.DeepEqual(findings(e.ObjectOld), findings(e.ObjectNew)) {
				observe(q, e.ObjectNew, fit.NewSite(findings(e.ObjectNew)))
			}
		},
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { observe(q, e.Object, nil) },
	}
}

// wakeFollowersOfRoom waits a little, since room changes all the time in a busy fleet.
func (r *placer) wakeFollowersOfRoom(q queue) {
	for _, key := range r.memories.where(func(_ agent.PlacementKey, m *memory) bool { return m.followsRoom.Load() }) {
		q.AddAfter(key, 500*time.Millisecond)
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
