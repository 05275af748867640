// Package applier carries out a member's Works: it applies and prunes objects, repairs drift from watches, and
// answers the hub. It deletes only what its inventory records, and only on an explicit order.
package applier

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/health"
)

// Options configure an applier.
type Options struct {
	// Member and MemberConfig reach the agent's own cluster, without a cache.
	Member       client.Client
	MemberConfig *rest.Config
	// Hub reaches the hub without a cache. HubCache holds the member's namespace there.
	Hub          client.Client
	HubCache     cache.Cache
	HubNamespace string
	// IsHub is set if the member is the hub's own cluster, whose objects are the originals.
	IsHub bool
	// RemovalGrace is how long a Namespace, CRD or claim is kept after it drops out of a selection.
	RemovalGrace time.Duration
}

// Applier carries out the Works of one member.
type Applier struct {
	Options
	api     *api
	watches *watches
	ledger  *ledger
}

// New makes an applier from the member's inventories.
func New(ctx context.Context, options Options) (*Applier, error) {
	a := &Applier{Options: options}
	var err error
	if a.api, err = newAPI(options.MemberConfig); err != nil {
		return nil, err
	}
	if a.watches, err = newWatches(options.MemberConfig); err != nil {
		return nil, err
	}
	a.ledger, err = loadLedger(ctx, options.Member)
	return a, err
}

// Run works until the context ends, and returns once nothing is being applied.
func (a *Applier) Run(ctx context.Context) error {
	c, err := controller.NewTypedUnmanaged("work", controller.TypedOptions[agent.PlacementKey]{
		Reconciler:              a,
		MaxConcurrentReconciles: 8,
		RateLimiter:             daemon.Backoff[agent.PlacementKey](),
		LogConstructor:          daemon.PlacementLogger(log.FromContext(ctx).WithValues("controller", "work")),
		SkipNameValidation:      new(true), // A member that joins again runs a new controller.
	})
	if err != nil {
		return err
	}
	if err := errors.Join(
		c.Watch(source.TypedFunc[agent.PlacementKey](func(_ context.Context, q workqueue.TypedRateLimitingInterface[agent.PlacementKey]) error {
			a.watches.start(ctx, q.Add)
			return nil
		})),
		c.Watch(source.TypedKind(a.HubCache, &agent.Work{}, handler.TypedEnqueueRequestsFromMapFunc(
			func(_ context.Context, work *agent.Work) []agent.PlacementKey {
				return []agent.PlacementKey{work.Spec.Placement}
			}))),
	); err != nil {
		return err
	}
	return c.Start(ctx)
}

// pass is one reconcile of one Work.
type pass struct {
	*Applier
	*holding
	work     *agent.Work
	strategy placement.ApplyStrategy
	now      time.Time

	kinds *kinds
	// pending are the objects that are no longer placed, and are still there.
	pending []placement.ObjectCondition
	wake    wakeUp
}

// Reconcile brings the member in line with one Work.
func (a *Applier) Reconcile(ctx context.Context, key agent.PlacementKey) (reconcile.Result, error) {
	work, err := a.workOf(ctx, key)
	if work == nil {
		// A Work that is missing is no order to delete: its objects stay, and so does their inventory.
		a.watches.keep(key, nil)
		a.ledger.rest(key)
		return reconcile.Result{}, err
	}
	p := &pass{Applier: a, holding: a.ledger.holdingOf(key), work: work, strategy: work.Spec.Options.ApplyStrategy, now: time.Now()}
	p.kinds = p.newKinds()
	answer, err := p.carryOut(ctx)
	if err != nil {
		answer = p.failure(err)
	}
	// The answer goes first, since users wait for it.
	err = errors.Join(err, p.answer(ctx, answer), p.inventory.save(ctx, a.Member))
	a.watches.keep(key, p.kinds.resources())
	if err != nil && !daemon.IsOvertaken(err) {
		return reconcile.Result{}, err
	} else if err != nil {
		p.wake.at(p.now.Add(firstRetry))
	}
	return reconcile.Result{RequeueAfter: p.wake.in()}, nil
}

func (a *Applier) workOf(ctx context.Context, key agent.PlacementKey) (*agent.Work, error) {
	work := &agent.Work{}
	err := a.HubCache.Get(ctx, client.ObjectKey{Namespace: a.HubNamespace, Name: key.String()}, work, client.UnsafeDisableDeepCopy)
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return work, nil
}

func (p *pass) carryOut(ctx context.Context) (agent.WorkStatus, error) {
	if err := p.inventory.load(ctx, p.Member); err != nil {
		return agent.WorkStatus{}, err
	}
	if p.work.Spec.Removal != "" {
		p.placed = placed{}
		p.inventory.follow(p.work.Spec, nil)
		p.prune(ctx)
		// The hub deletes a Work whose removal is confirmed, and nothing would then come back for the inventory.
		return p.removalAnswer(), p.inventory.save(ctx, p.Member)
	}
	if p.IsHub {
		return agent.WorkStatus{}, errIsHub
	}
	if ref := p.work.Spec.Content; p.digest != ref.Digest {
		bundle, err := p.fetcher.Fetch(ctx, p.Hub, ref)
		if err != nil {
			return agent.WorkStatus{}, fmt.Errorf("nothing was changed, since the content cannot be read from the hub: %w", err)
		}
		p.bundle, p.digest = bundle, ref.Digest
	}
	// Intent is recorded first, so that a crash cannot leave an object that nothing knows of.
	if p.inventory.follow(p.work.Spec, p.bundle) {
		if err := p.inventory.save(ctx, p.Member); err != nil {
			return agent.WorkStatus{}, err
		}
	}
	if err := p.followOptions(); err != nil {
		return agent.WorkStatus{}, err
	}
	p.applyAll(ctx)
	if p.reportsOnly() {
		return p.diffAnswer(), nil
	}
	p.prune(ctx)
	return p.deliveryAnswer(), nil
}

// followOptions has every object looked at afresh when the placement's options have changed.
func (p *pass) followOptions() (err error) {
	options := p.work.Spec.Options
	if equality.Semantic.DeepEqual(options, p.options) {
		return nil
	}
	if p.rules, err = health.Compile(options.HealthRules); err != nil {
		return err
	}
	for _, e := range p.inventory.entries {
		e.state = state{}
	}
	p.options = options
	return nil
}

func (p *pass) reportsOnly() bool {
	return p.strategy.Type == placement.ReportDiff
}

func (p *pass) mirrors() bool {
	return p.options.ReportBackStrategy.Type == placement.Mirror
}
