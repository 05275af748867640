// Package store keeps manifests on the hub, once each, in immutable Secrets whose names cannot be guessed, and
// collects those that nothing refers to.
package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/install"
)

// Store is the hub's content store.
type Store struct {
	client client.Client
	key    []byte
	// justStored holds the names of chunks that the cache may not show yet.
	justStored *utilcache.Expiring
}

// Chunk is an empty chunk of a name, as the cache holds chunks: without their data.
func Chunk(name string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		APIVersion: "v1", Kind: "Secret",
		Namespace: agent.ContentNamespace, Name: name,
	}
}

// Open reads the naming key through live, or makes one. Content named under a lost key stays readable.
func Open(ctx context.Context, cached, live client.Client) (*Store, error) {
	const field = "key"
	secret := &corev1.Secret{Namespace: agent.SystemNamespace, Name: agent.ContentKeyName}
	err := live.Get(ctx, client.ObjectKeyFromObject(secret), secret)
	if apierrors.IsNotFound(err) {
		secret.Labels, secret.Immutable = install.Labels(), new(true)
		secret.Data = map[string][]byte{field: []byte(rand.Text() + rand.Text())}
		if err = live.Create(ctx, secret); apierrors.IsAlreadyExists(err) {
			return Open(ctx, cached, live)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reading the content key: %w", err)
	}
	if len(secret.Data[field]) < sha256.Size {
		return nil, fmt.Errorf("the Secret %s/%s holds no usable key: delete it, and a new one is made", secret.Namespace, secret.Name)
	}
	return &Store{client: cached, key: secret.Data[field], justStored: utilcache.NewExpiring()}, nil
}

// RefOf says how a bundle is stored, whether or not it is yet.
func (s *Store) RefOf(bundle content.Bundle) placement.ContentRef {
	ref := placement.ContentRef{Digest: bundle.Digest(), Objects: int32(len(bundle))}
	for _, chunk := range bundle.Chunks() {
		mac := hmac.New(sha256.New, s.key)
		mac.Write(chunk.Identity())
		ref.Chunks = append(ref.Chunks, hex.EncodeToString(mac.Sum(nil)[:20]))
	}
	return ref
}

// Put stores whichever of a bundle's chunks are not there yet.
func (s *Store) Put(ctx context.Context, bundle content.Bundle) (placement.ContentRef, error) {
	ref := s.RefOf(bundle)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, chunk := range bundle.Chunks() {
		group.Go(func() error { return content.Redact(s.putChunk(ctx, ref.Chunks[i], chunk), ref.Chunks[i]) })
	}
	if err := group.Wait(); err != nil {
		return ref, fmt.Errorf("storing the content: %w", err)
	}
	return ref, nil
}

func (s *Store) putChunk(ctx context.Context, name string, data content.Chunk) error {
	if _, justStored := s.justStored.Get(name); justStored {
		return nil
	}
	if chunk := Chunk(name); s.client.Get(ctx, client.ObjectKeyFromObject(chunk), chunk) == nil {
		if err := s.setMark(ctx, chunk, ""); !apierrors.IsNotFound(err) {
			return err
		}
	}
	err := client.IgnoreAlreadyExists(s.client.Create(ctx, &corev1.Secret{
		ObjectMeta: Chunk(name).ObjectMeta,
		Type:       content.SecretType,
		Immutable:  new(true),
		Data:       map[string][]byte{content.SecretKey: data.Pack()},
	}))
	if err == nil {
		s.justStored.Set(name, struct{}{}, freshness.Patience)
	}
	return err
}

// Holds reports whether every chunk of a bundle is stored.
func (s *Store) Holds(ctx context.Context, ref placement.ContentRef) bool {
	return !slices.ContainsFunc(ref.Chunks, func(name string) bool {
		_, justStored := s.justStored.Get(name)
		chunk := Chunk(name)
		return !justStored && s.client.Get(ctx, client.ObjectKeyFromObject(chunk), chunk, client.UnsafeDisableDeepCopy) != nil
	})
}

// Lost notes that a chunk was deleted, and lists the placements that need it.
func (s *Store) Lost(ctx context.Context, name string) ([]agent.PlacementKey, error) {
	s.justStored.Delete(name)
	var decisions agent.DecisionList
	err := s.client.List(ctx, &decisions, client.MatchingFields{chunkIndex: name}, client.UnsafeDisableDeepCopy)
	keys := make([]agent.PlacementKey, len(decisions.Items))
	for i, decision := range decisions.Items {
		keys[i] = decision.Spec.Placement
	}
	return keys, err
}
