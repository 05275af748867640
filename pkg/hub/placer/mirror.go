package placer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
)

// mirrorStatuses copies the status of the objects on the placement's one cluster to their originals.
func (p *pass) mirrorStatuses(ctx context.Context) error {
	if back := p.next.Options.ReportBackStrategy; back.Type != placement.Mirror || back.Destination != placement.OriginalResource {
		return nil
	}
	var errs []error
	for _, t := range p.clusters {
		if t.Dropped || !t.isCurrent() || !t.answered() || p.mirroredVersion == t.work.ResourceVersion {
			continue
		}
		for _, mirrored := range t.work.Status.Mirrored {
			// A member's word counts only for what was placed on it.
			if manifest := p.latest.Find(idOf(mirrored.ResourceIdentifier)); manifest != nil {
				errs = append(errs, p.mirror(ctx, manifest.Ref, mirrored))
			}
		}
		if errors.Join(errs...) == nil {
			p.mirroredVersion = t.work.ResourceVersion
		}
	}
	return errors.Join(errs...)
}

func idOf(id placement.ResourceIdentifier) content.ID {
	return content.ID{Group: id.Group, Kind: id.Kind, Namespace: id.Namespace, Name: id.Name}
}

func (p *pass) mirror(ctx context.Context, ref content.Ref, mirrored agent.MirroredStatus) error {
	original := &unstructured.Unstructured{}
	original.SetGroupVersionKind(ref.GroupVersionKind())
	var status map[string]any
	err := errors.Join(json.Unmarshal(mirrored.Status.Raw, &status), p.live.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, original))
	// The two objects count their generations apart.
	if observed, has := status["observedGeneration"].(int64); has {
		status["observedGeneration"] = max(0, original.GetGeneration()-min(1, mirrored.Generation-observed))
	}
	if err == nil && !equality.Semantic.DeepEqual(original.Object["status"], status) {
		original.Object["status"] = status
		err = p.client.Status().Update(ctx, original)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("mirroring the status of %s: %w", ref, err)
	}
	return nil
}

// copyStatus copies a cluster-scoped placement's status into the namespace that it selects, and says how that went.
func (p *pass) copyStatus(ctx context.Context, status placement.Status) (metav1.Condition, error) {
	copied := &placement.ClusterResourcePlacementStatus{Name: p.key.Name}
	for _, s := range p.placement.GetSpec().ResourceSelectors {
		if s.Kind == content.NamespaceKind.Kind {
			copied.Namespace = s.Name
		}
	}
	_, err := controllerutil.CreateOrUpdate(ctx, p.client, copied, func() error {
		if !equality.Semantic.DeepEqual(copied.SourceStatus, status) {
			copied.SourceStatus, copied.LastUpdatedTime = status, metav1.NewTime(p.now)
		}
		return controllerutil.SetOwnerReference(p.placement, copied, p.client.Scheme())
	})
	conditionType := p.kinds.PlacementKind + placement.ConditionStatusSynced
	switch {
	case daemon.IsOvertaken(err):
		return metav1.Condition{}, err
	case err != nil:
		p.wakeIn(time.Minute)
		return conditions.False(conditionType, placement.ReasonStatusSyncFailed, err.Error()), nil
	default:
		return conditions.True(conditionType, placement.ReasonStatusSynced, ""), nil
	}
}
