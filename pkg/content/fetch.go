package content

import (
	"bytes"
	"context"
	"errors"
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

// ErrLost means that content is missing or damaged, and not merely out of reach.
var ErrLost = errors.New("it is missing or damaged")

// Fetcher reads the bundles of one placement from the hub's content store. It keeps the last, so that after an edit
// it reads only the chunks that changed. The zero value is ready to use.
type Fetcher struct {
	known map[string][]*Manifest
}

// Fetch returns all of the bundle that ref describes, or an error. Its errors name no chunk, since to know a chunk's
// name is to be able to read it.
func (f *Fetcher) Fetch(ctx context.Context, hub client.Reader, ref placement.ContentRef) (Bundle, error) {
	chunks, err := f.download(ctx, hub, ref.Chunks)
	if err != nil {
		return nil, err
	}
	var manifests []*Manifest
	var unfinished []byte
	known := make(map[string][]*Manifest, len(ref.Chunks))
	for i, name := range ref.Chunks {
		parsed, standsAlone := f.known[name], len(unfinished) == 0
		if parsed == nil {
			if unfinished = append(unfinished, chunks[i]...); !bytes.HasSuffix(unfinished, []byte("\n")) {
				continue
			}
			if parsed, err = parseLines(unfinished); err != nil {
				return nil, err
			}
			unfinished = nil
		}
		if manifests = append(manifests, parsed...); standsAlone {
			known[name] = parsed
		}
	}
	bundle, err := NewBundle(manifests)
	if err != nil || bundle.Digest() != ref.Digest || len(bundle) != int(ref.Objects) {
		return nil, ErrLost
	}
	f.known = known
	return bundle, nil
}

func (f *Fetcher) download(ctx context.Context, hub client.Reader, names []string) ([][]byte, error) {
	chunks := make([][]byte, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, name := range names {
		if f.known[name] != nil {
			continue
		}
		group.Go(func() error {
			var secret corev1.Secret
			if err := hub.Get(ctx, client.ObjectKey{Namespace: agent.ContentNamespace, Name: name}, &secret); client.IgnoreNotFound(err) != nil {
				return Redact(err, name)
			}
			var err error
			if chunks[i], err = Decompress(secret.Data[SecretKey]); err != nil || len(chunks[i]) == 0 {
				return ErrLost
			}
			return nil
		})
	}
	return chunks, group.Wait()
}

// Redact takes a chunk's name out of an error.
func Redact(err error, name string) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.ReplaceAll(err.Error(), name, "<chunk>"))
}
