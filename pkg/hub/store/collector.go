package store

import (
	"context"
	"regexp"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

const (
	// unusedSinceAnnotation marks a chunk for deletion. Reuse clears it, which fails the deletion's precondition.
	unusedSinceAnnotation = "kubernetes-fleet.io/unused-since"
	chunkIndex            = "chunks"
)

// referrers are the kinds that keep chunks alive. A Work refers only to what its Decision does.
var referrers = map[client.Object]client.ObjectList{
	&agent.Decision{}:                    &agent.DecisionList{},
	&placement.ClusterResourceSnapshot{}: &placement.ClusterResourceSnapshotList{},
	&placement.ResourceSnapshot{}:        &placement.ResourceSnapshotList{},
}

func chunksOf(referrer client.Object) []string {
	var names []string
	switch r := referrer.(type) {
	case *agent.Decision:
		if r.Spec.Latest != nil {
			names = append(names, r.Spec.Latest.Content.Chunks...)
		}
		for _, ref := range r.Spec.Contents {
			names = append(names, ref.Chunks...)
		}
	case placement.Snapshot:
		names = r.GetSpec().Chunks
	}
	return names
}

// Collect makes the manager delete chunks that nothing has referred to for the grace period.
func (s *Store) Collect(ctx context.Context, mgr ctrl.Manager, grace time.Duration) error {
	logger := mgr.GetLogger().WithValues("controller", "content")
	builder := ctrl.NewControllerManagedBy(mgr).Named("content").For(Chunk("")).
		// The usual logger would print the names of chunks.
		WithLogConstructor(func(*reconcile.Request) logr.Logger { return logger })
	for kind := range referrers {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind, chunkIndex, chunksOf); err != nil {
			return err
		}
		builder.Watches(kind, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, referrer client.Object) (requests []reconcile.Request) {
			for _, name := range chunksOf(referrer) {
				requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(Chunk(name))})
			}
			return requests
		}))
	}
	return builder.Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		wait, err := s.collect(ctx, Chunk(request.Name), grace)
		if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
			return reconcile.Result{}, nil // The change that won brings the chunk back here.
		}
		return reconcile.Result{RequeueAfter: wait}, content.Redact(err, request.Name)
	}))
}

// collect takes a chunk one step toward deletion, or back, and says how long to wait for the next.
func (s *Store) collect(ctx context.Context, chunk *metav1.PartialObjectMetadata, grace time.Duration) (time.Duration, error) {
	if err := s.client.Get(ctx, client.ObjectKeyFromObject(chunk), chunk); err != nil || !isChunkName(chunk.Name) {
		return 0, err
	}
	for _, empty := range referrers {
		list := empty.DeepCopyObject().(client.ObjectList)
		if err := s.client.List(ctx, list, client.MatchingFields{chunkIndex: chunk.Name}, client.UnsafeDisableDeepCopy); err != nil {
			return 0, err
		}
		if meta.LenList(list) > 0 {
			return 0, s.setMark(ctx, chunk, "")
		}
	}
	since, err := time.Parse(time.RFC3339, chunk.Annotations[unusedSinceAnnotation])
	marked := err == nil
	if !marked {
		// A chunk is stored before the Decision that refers to it.
		since = chunk.CreationTimestamp.Time
	}
	switch wait := time.Until(since.Add(grace)); {
	case wait > 0:
		return wait, nil
	case !marked:
		return 0, s.setMark(ctx, chunk, time.Now().UTC().Format(time.RFC3339))
	default:
		return 0, s.client.Delete(ctx, chunk, client.Preconditions{UID: &chunk.UID, ResourceVersion: &chunk.ResourceVersion})
	}
}

// setMark marks a chunk, or clears its mark if since is empty.
func (s *Store) setMark(ctx context.Context, chunk *metav1.PartialObjectMetadata, since string) error {
	if chunk.Annotations[unusedSinceAnnotation] == since {
		return nil
	}
	before := chunk.DeepCopy()
	if since == "" {
		delete(chunk.Annotations, unusedSinceAnnotation)
	} else {
		metav1.SetMetaDataAnnotation(&chunk.ObjectMeta, unusedSinceAnnotation, since)
	}
	return s.client.Patch(ctx, chunk, client.MergeFrom(before))
}

// isChunkName spares Secrets that others put into every namespace, such as pull secrets.
var isChunkName = regexp.MustCompile(`^[0-9a-f]{40}$`).MatchString
