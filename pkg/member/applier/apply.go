package applier

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/member/availability"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

// applyAll makes every object of the bundle so. One failure does not stop the others.
func (p *pass) applyAll(ctx context.Context) {
	entries := make([]*entry, len(p.bundle))
	for i, manifest := range p.bundle {
		entries[i] = p.inventory.entries[manifest.ID]
		entries[i].manifest = manifest
	}
	for _, wave := range inWaves(entries) {
		// Locating starts the wave's watches all at once.
		for _, e := range wave {
			_, _, _ = p.kinds.locate(e.Ref)
		}
		sideBySide(slices.DeleteFunc(wave, func(e *entry) bool { return !p.needsLook(ctx, e) }), func(e *entry) {
			p.settle(e, p.converge(ctx, e), placement.ReasonManifestApplyFailed)
		})
	}
}

// needsLook decides from memory and the watch alone, so an object at rest costs no request.
func (p *pass) needsLook(ctx context.Context, e *entry) bool {
	at, watch, err := p.kinds.locate(e.Ref)
	if e.fault != nil && e.retry.due.After(p.now) {
		p.wake.at(e.retry.due)
		return err == nil && e.difference != nil && e.changedSinceCompared(watch.seen(ctx, e.Namespace, e.Name))
	}
	if err != nil || e.fault != nil || e.Manifest != shortHash(e.manifest) {
		return true
	}
	seen := watch.seen(ctx, e.Namespace, e.Name)
	switch {
	case seen == nil:
		return !e.expired
	case e.version != "" && !freshness.Newer(seen.ResourceVersion, e.version):
		return false
	default:
		return at.whole || seen.Value != p.marksWanted(e)
	}
}

func (p *pass) marksWanted(e *entry) marks {
	return marks{uid: e.UID, placedBy: p.inventory.key, manifest: e.Manifest, fields: e.Fields}
}

// converge reads one object, and applies its manifest if it is not as that was applied.
func (p *pass) converge(ctx context.Context, e *entry) error {
	at, watch, err := p.kinds.locate(e.Ref)
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("the member does not serve %s in %s; place its CRD too, or upgrade the member", e.Kind, e.GroupVersionKind().GroupVersion())
	} else if err != nil {
		return err
	}
	if err := p.checkScope(at); err != nil {
		return err
	}
	desired, err := e.manifest.Object()
	if err != nil {
		return err
	}
	desired.SetLabels(labels.Merge(desired.GetLabels(), p.inventory.key.Labels()))
	hash := shortHash(e.manifest)
	o := &object{entry: e, at: at, desired: desired}
	if !p.reportsOnly() {
		desired.SetAnnotations(labels.Merge(desired.GetAnnotations(), labels.Set{agent.ManifestAnnotation: strconv.FormatUint(hash, 16)}))
		o.live = p.editUnread(ctx, *o, watch.seen(ctx, e.Namespace, e.Name))
	}
	if o.live == nil {
		if o.live, err = p.look(ctx, e, at); err != nil {
			return err
		}
	}
	if e.difference = nil; p.reportsOnly() {
		return p.reportDifference(ctx, o)
	}
	var has marks
	if o.live != nil {
		has = marksOf(o.live)
	}
	unchanged := e.Manifest == hash && cmp.Or(has.manifest, hash) == hash
	if e.expired = o.live == nil && unchanged && p.jobIsOver(e, desired); e.expired {
		return nil
	}
	if !unchanged || has != p.marksWanted(e) {
		if err := p.mend(ctx, o, unchanged); err != nil {
			return err
		}
	}
	// Only a full comparison can find anything now: fields that the manifest does not set.
	if p.strategy.ComparisonOption == placement.FullComparison {
		if err := p.checkDrift(ctx, o, unchanged); err != nil {
			return err
		}
	}

	e.version, e.verdict = o.live.GetResourceVersion(), availability.Verdict{}
	if at.whole {
		e.verdict = availability.Of(o.live, p.rules)
		p.noteOutcome(e, o.live)
		p.noteStatus(e, o.live)
	}
	if watch.seen(ctx, e.Namespace, e.Name) == nil {
		e.unwatched.later(p.now)
		p.wake.at(e.unwatched.due)
	}
	return nil
}

// editUnread applies an edit to a plain object without reading it first, on condition that it is still as the watch
// shows it and the fleet left it. It gives nil if that is not so, or fails, and then the usual way finds out why.
func (p *pass) editUnread(ctx context.Context, o object, seen *summary.Of[marks]) *unstructured.Unstructured {
	if o.at.whole || o.Manifest == shortHash(o.manifest) || seen == nil || seen.Value != p.marksWanted(o.entry) ||
		p.strategy.ComparisonOption == placement.FullComparison {
		return nil
	}
	o.desired = o.desired.DeepCopy()
	o.desired.SetResourceVersion(seen.ResourceVersion)
	if p.mend(ctx, &o, false) != nil {
		return nil
	}
	return o.live
}

// look reads an object past every cache. It spares the request in a namespace that this pass has only just made.
func (p *pass) look(ctx context.Context, e *entry, at address) (*unstructured.Unstructured, error) {
	if namespace := p.inventory.entries[content.ID{Kind: content.NamespaceKind.Kind, Name: e.Namespace}]; namespace != nil &&
		namespace.createdAt.After(p.now) && e.UID == "" {
		return nil, nil
	}
	live, err := p.api.get(ctx, at)
	if err != nil {
		return nil, faultOf(placement.ReasonFailedToFindObject, err)
	}
	return live, nil
}

// object is an entry that is being worked on.
type object struct {
	*entry
	at      address
	desired *unstructured.Unstructured
	// live is nil if the object does not exist.
	live *unstructured.Unstructured
}

// mend applies a manifest, as far as ownership and the apply strategy allow.
func (p *pass) mend(ctx context.Context, o *object, unchanged bool) error {
	if err := p.checkOwnership(ctx, o); err != nil {
		return err
	}
	if err := p.checkGrants(ctx, o.desired); err != nil {
		return err
	}
	if unchanged && p.strategy.WhenToApply == placement.IfNotDrifted && o.live != nil && o.live.GetUID() == o.UID {
		if err := p.checkDrift(ctx, o, unchanged); err != nil {
			return err
		}
	}
	if unchanged {
		if err := o.paceRepair(o.live, p.now); err != nil {
			return err
		}
	}
	if _, err := p.yieldFields(ctx, o.desired, o.live); err != nil {
		return err
	}
	return p.apply(ctx, o)
}

func (p *pass) apply(ctx context.Context, o *object) error {
	force := p.strategy.Type != placement.ServerSideApply || p.strategy.ServerSideApplyConfig.Force || isKubeFleets(o.live)
	live, created, err := p.api.apply(ctx, o.at, o.desired, applyMode{force: force})
	if err != nil {
		return explainRefusal(err, o.desired)
	}
	if isKubeFleets(live) {
		if live, err = p.freeFromKubeFleet(ctx, o.at, live); err != nil {
			return err
		}
	}
	e := o.entry
	o.live = live
	if created {
		e.createdAt = time.Now()
	}
	p.inventory.update(e, func(r *record) {
		if r.UID != live.GetUID() {
			r.UID, r.Created, r.Outcome = live.GetUID(), created, running
		}
		r.Manifest, r.Fields = shortHash(e.manifest), marksOf(live).fields
	})
	return nil
}
