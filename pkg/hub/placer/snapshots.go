package placer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

type snapshot = placement.ClusterResourceSnapshot

func indexOf(s *snapshot) int64 {
	index, _ := strconv.ParseInt(s.Labels[placement.ResourceIndexLabel], 10, 64)
	return index
}

// snapshots lists the placement's snapshots, newest first.
func (p *pass) snapshots(ctx context.Context, from client.Reader, options ...client.ListOption) ([]snapshot, error) {
	var list placement.ClusterResourceSnapshotList
	if err := from.List(ctx, &list, options...); err != nil {
		return nil, fmt.Errorf("listing snapshots: %w", err)
	}
	slices.SortFunc(list.Items, func(a, b snapshot) int { return cmp.Compare(indexOf(&b), indexOf(&a)) })
	return list.Items, nil
}

func (p *pass) cachedSnapshots(ctx context.Context) ([]snapshot, error) {
	return p.snapshots(ctx, p.client, client.MatchingFields{placementIndex: p.key.String()}, client.UnsafeDisableDeepCopy)
}

func (p *pass) snapshotLabel() client.MatchingLabels {
	return client.MatchingLabels{placement.ParentLabel: p.key.Name}
}

// nextIndex numbers the revision with a digest. Without a Decision to go by, it follows on from the snapshots.
func (p *pass) nextIndex(ctx context.Context, digest string) (int64, error) {
	last := p.next.Latest
	if last == nil {
		snapshots, err := p.cachedSnapshots(ctx)
		if len(snapshots) > 0 {
			// They may be those of a placement of the same name that has only just been deleted.
			snapshots, err = p.snapshots(ctx, p.live, p.snapshotLabel())
		}
		if len(snapshots) == 0 {
			return 0, err
		}
		last = &agent.Revision{Index: indexOf(&snapshots[0]), Content: snapshots[0].Spec}
	}
	if last.Content.Digest == digest {
		return last.Index, nil
	}
	return last.Index + 1, nil
}

// syncSnapshots records the latest revision, then unmarks and trims the older ones. So there is always a latest.
func (p *pass) syncSnapshots(ctx context.Context) error {
	latest := p.next.Latest
	if latest == nil {
		return nil
	}
	snapshots, err := p.cachedSnapshots(ctx)
	if err != nil {
		return err
	}
	var recorded *snapshot
	if i := slices.IndexFunc(snapshots, func(s snapshot) bool { return indexOf(&s) == latest.Index }); i >= 0 {
		recorded = snapshots[i].DeepCopy()
		snapshots = slices.Delete(snapshots, i, i+1)
	}
	if err := p.recordLatest(ctx, p.snapshotWrite.Over(recorded)); err != nil {
		return fmt.Errorf("recording revision %d: %w", latest.Index, err)
	}
	for i := range snapshots {
		older := &snapshots[i]
		if i+1 >= int(p.placement.GetSpec().RevisionHistoryLimit) {
			err = p.client.Delete(ctx, older)
		} else if older.Labels[placement.IsLatestLabel] != "false" {
			unmarked := older.DeepCopy()
			unmarked.Labels[placement.IsLatestLabel] = "false"
			err = p.client.Patch(ctx, unmarked, client.MergeFrom(older))
		}
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("trimming the revision history: %w", err)
		}
	}
	return nil
}

func (p *pass) recordLatest(ctx context.Context, recorded *snapshot) (err error) {
	latest := p.next.Latest
	wanted := &snapshot{Spec: latest.Content, ObjectMeta: metav1.ObjectMeta{
		Name: fmt.Sprintf("%s-%d-snapshot", p.key.Name, latest.Index),
		Labels: map[string]string{
			placement.ParentLabel: p.key.Name, placement.ResourceIndexLabel: strconv.FormatInt(latest.Index, 10), placement.IsLatestLabel: "true",
		},
	}}
	switch {
	case recorded == nil || recorded.Name != wanted.Name:
		err = p.client.Create(ctx, wanted)
	case recorded.Labels[placement.IsLatestLabel] == "true" && equality.Semantic.DeepEqual(recorded.Spec, wanted.Spec):
		return nil
	default:
		wanted.ResourceVersion = recorded.ResourceVersion
		err = p.client.Update(ctx, wanted)
	}
	if err == nil {
		p.snapshotWrite.Record(wanted)
	}
	return err
}

func (p *pass) deleteSnapshots(ctx context.Context) error {
	if err := p.client.DeleteAllOf(ctx, &snapshot{}, p.snapshotLabel()); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting snapshots: %w", err)
	}
	return nil
}
