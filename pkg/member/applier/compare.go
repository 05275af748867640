package applier

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/member/diff"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

// difference is how an object differs from its manifest.
type difference struct {
	fields []placement.Difference
	// drift is set if the object was applied, and changed after that.
	drift bool
	// generation and version are absent if the object is. watched is set if it carries the fleet's label.
	generation *int64
	version    string
	watched    bool
}

// String lists the paths.
func (d *difference) String() string {
	paths := make([]string, len(d.fields))
	for i, field := range d.fields {
		paths[i] = field.Path
	}
	return prose.List(paths)
}

// changedSinceCompared lets the watch cut short the wait for the next comparison.
func (e *entry) changedSinceCompared(seen *summary.Of[marks]) bool {
	return e.difference.watched && (seen == nil || freshness.Newer(seen.ResourceVersion, e.difference.version))
}

// compare sets the object's difference, which is nil if there is none.
func (p *pass) compare(ctx context.Context, o *object, drift bool) error {
	live, desired := o.live.DeepCopy(), o.desired.DeepCopy()
	yielded, err := p.yieldFields(ctx, desired, live)
	if err != nil {
		return err
	}
	var fields []placement.Difference
	if p.strategy.ComparisonOption == placement.FullComparison {
		for _, path := range yielded {
			unstructured.RemoveNestedField(live.Object, path...)
		}
		fields = diff.All(desired, live)
	} else if applied, _, err := p.api.apply(ctx, o.at, desired, applyMode{force: true, dryRun: true}); err == nil {
		fields = diff.All(applied, live)
	} else if apierrors.IsInvalid(err) {
		// No dry run can change an immutable field.
		fields = diff.Stated(desired, live)
	} else {
		return faultf(placement.ReasonComparisonFailed, "%v", explainRefusal(err, desired))
	}
	if o.difference = nil; len(fields) > 0 {
		o.difference = &difference{
			fields: fields, drift: drift, generation: new(live.GetGeneration()), version: live.GetResourceVersion(), watched: marksOf(live).placedBy.Name != "",
		}
	}
	return nil
}

// checkDrift records how a placed object has drifted. Under IfNotDrifted that is a fault, until the manifest changes.
func (p *pass) checkDrift(ctx context.Context, o *object, unchanged bool) error {
	if err := p.compare(ctx, o, true); err != nil || o.difference == nil || !unchanged || p.strategy.WhenToApply != placement.IfNotDrifted {
		return err
	}
	return faultf(placement.ReasonFoundDrifts, "it was changed on the member, in %s", o.difference)
}

// errCompared is the outcome of an object under ReportDiff. As a fault, it has the comparison repeated, since the
// fleet watches only what it has placed.
var errCompared = &fault{message: "compared"}

func (p *pass) reportDifference(ctx context.Context, o *object) error {
	if o.live == nil {
		o.difference = &difference{fields: []placement.Difference{{Path: "/", ValueInHub: "(the whole object)"}}}
		return errCompared
	}
	p.noteStatus(o.entry, o.live)
	if err := p.compare(ctx, o, false); err != nil {
		return err
	}
	return errCompared
}
