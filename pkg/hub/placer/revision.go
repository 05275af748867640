package placer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/hub/catalog"
)

const (
	// removalDelay lets an object that is being replaced come back before its removal goes out.
	removalDelay = 2 * time.Second
	// longestRemovalDelay keeps a stream of deletions from holding a placement up for good.
	longestRemovalDelay = 10 * time.Second
)

// cutRevision makes the latest revision equal to what the placement selects.
func (p *pass) cutRevision(ctx context.Context) (err error) {
	if p.selection, err = p.catalog.Select(p.key, p.placement.GetSpec().ResourceSelectors, p.next.Groups); err != nil {
		return selectionProblem(err)
	}
	latest := p.next.Latest
	differs := func() bool { return latest == nil || latest.Content.Digest != p.selection.Digest }
	if differs() {
		if err := p.waitUntil(p.selection.SettlesAt); err != nil {
			return err
		}
		if err := p.catchUp(ctx); err != nil {
			return selectionProblem(err)
		}
	}
	changed := differs()
	if changed {
		if err := p.confirmRemovals(ctx); err != nil {
			return selectionProblem(err)
		}
	}
	if changed || !p.store.Holds(ctx, latest.Content) {
		ref, err := p.store.Put(ctx, p.selection.Bundle)
		if err != nil {
			return errors.Join(err, p.reportHeld(ctx, err))
		}
		index, err := p.nextIndex(ctx, ref.Digest)
		if err != nil {
			return err
		}
		if latest != nil {
			p.next.Contents = append(p.next.Contents, latest.Content)
		}
		p.next.Latest, p.next.Groups = &agent.Revision{Index: index, Content: ref}, p.selection.Bundle.Groups()
		log.FromContext(ctx).V(1).Info("Stored a revision", "index", index, "objects", ref.Objects)
	}
	p.latest, p.latestDigest, p.missingSince = p.selection.Bundle, p.selection.Digest, nil
	return nil
}

// catchUp sees to it that the first revision under a spec holds what was written before that spec.
func (p *pass) catchUp(ctx context.Context) error {
	spec := fmt.Sprint(p.placement.GetUID(), "/", p.placement.GetGeneration())
	if p.caughtUpFor == spec {
		return nil
	}
	selection, err := p.catalog.CatchUp(ctx, p.selection, p.placement.GetResourceVersion())
	if err != nil {
		return err
	} else if selection == nil {
		return p.waitUntil(time.Now().Add(100 * time.Millisecond))
	}
	p.selection, p.caughtUpFor = selection, spec
	return nil
}

func selectionProblem(err error) error {
	switch {
	case errors.Is(err, catalog.ErrSyncing):
		return errWait
	case errors.As(err, new(catalog.InvalidError)):
		return invalid(placement.ReasonInvalidResourceSelectors, err)
	case errors.As(err, new(catalog.HeldError)):
		return held(err)
	default:
		return err
	}
}

// confirmRemovals lets a revision drop objects only once they have been missing for a moment, and the API server
// itself agrees.
func (p *pass) confirmRemovals(ctx context.Context) error {
	previous, err := p.previousBundle(ctx)
	if err != nil {
		return err
	}
	missing := map[content.ID]time.Time{}
	for _, manifest := range previous {
		if p.selection.Bundle.Find(manifest.ID) == nil {
			missing[manifest.ID] = cmp.Or(p.missingSince[manifest.ID], p.now)
		}
	}
	if p.missingSince = missing; len(missing) == 0 {
		return nil
	}
	since := slices.SortedFunc(maps.Values(missing), time.Time.Compare)
	due := slices.MinFunc([]time.Time{since[len(since)-1].Add(removalDelay), since[0].Add(longestRemovalDelay)}, time.Time.Compare)
	if err := p.waitUntil(due); err != nil {
		return err
	}
	if confirmed, err := p.catalog.ConfirmDropped(ctx, p.selection, slices.Collect(maps.Keys(missing))); err != nil || confirmed {
		return err
	}
	return p.waitUntil(p.now.Add(time.Second))
}

// previousBundle gives the objects of the latest revision. If its content is lost, the catalog has only just been
// read from the API server, since a running hub remembers.
func (p *pass) previousBundle(ctx context.Context) (content.Bundle, error) {
	if p.next.Latest == nil {
		return nil, nil
	}
	if ref := p.next.Latest.Content; p.latestDigest != ref.Digest {
		bundle, err := new(content.Fetcher).Fetch(ctx, p.live, ref)
		if errors.Is(err, content.ErrLost) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the previous revision: %w", err)
		}
		p.latest, p.latestDigest = bundle, ref.Digest
	}
	return p.latest, nil
}
