package content

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// A chunk is stored, compressed, under SecretKey of a Secret of SecretType.
const (
	SecretType corev1.SecretType = "kubernetes-fleet.io/content"
	SecretKey  string            = "manifests.jsonl.zst"
)

// Fetch reads a bundle from the hub's content store. Its errors name no chunk, since to know a chunk's name is to
// be able to read it.
func Fetch(ctx context.Context, hub client.Reader, ref placement.ContentRef) (Bundle, error) {
	chunks := make([][]byte, len(ref.Chunks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, name := range ref.Chunks {
		group.Go(func() error {
			var secret corev1.Secret
			err := hub.Get(ctx, client.ObjectKey{Namespace: agent.ContentNamespace, Name: name}, &secret)
			if err == nil {
				chunks[i], err = Decompress(secret.Data[SecretKey])
			}
			if err != nil {
				return fmt.Errorf("reading chunk %d of %d: %w", i+1, len(chunks), Redact(err, name))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return Decode(chunks, ref)
}

// Redact takes a chunk's name out of an error.
func Redact(err error, name string) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.ReplaceAll(err.Error(), name, "<chunk>"))
}
