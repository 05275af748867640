package applier

import (
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/member/availability"
)

// kinds looks each kind up once in a pass: a kind that is not served costs a discovery request.
type kinds struct {
	mapper  meta.RESTMapper
	watches *watches
	key     agent.PlacementKey
	// needsWhole tells the kinds of which metadata is not enough.
	needsWhole func(schema.GroupKind) bool

	mu    sync.Mutex
	known map[schema.GroupVersionKind]kind
}

type kind struct {
	mapping *meta.RESTMapping
	watch   *watch
	whole   bool
	err     error
}

func (p *pass) newKinds() *kinds {
	return &kinds{mapper: p.Member.RESTMapper(), watches: p.watches, key: p.inventory.key, needsWhole: p.needsWhole, known: map[schema.GroupVersionKind]kind{}}
}

func (p *pass) needsWhole(kind schema.GroupKind) bool {
	_, hasRule := p.rules[kind]
	return hasRule || availability.NeedsStatus(kind) || p.mirrors() || p.reportsOnly() ||
		p.strategy.ComparisonOption == placement.FullComparison || p.strategy.WhenToApply == placement.IfNotDrifted || p.strategy.WhenToTakeOver == placement.IfNoDiff
}

// locate finds where an object is served, and sees to it that its kind is watched. Without a version, any will do.
func (k *kinds) locate(ref content.Ref) (address, *watch, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	gvk := ref.GroupVersionKind()
	found, ok := k.known[gvk]
	if !ok {
		found.whole = k.needsWhole(ref.GroupKind())
		if found.mapping, found.err = k.mapper.RESTMapping(gvk.GroupKind(), gvk.Version); found.err == nil {
			found.watch = k.watches.use(k.key, found.mapping.Resource)
		}
		k.known[gvk] = found
	}
	return address{ID: ref.ID, mapping: found.mapping, whole: found.whole}, found.watch, found.err
}

func (k *kinds) resources() []schema.GroupVersionResource {
	var resources []schema.GroupVersionResource
	for _, found := range k.known {
		if found.err == nil {
			resources = append(resources, found.mapping.Resource)
		}
	}
	return resources
}
