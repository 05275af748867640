package content_test

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

func configMap(name, value string) *content.Manifest {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
	object.SetNamespace("shop")
	object.SetName(name)
	object.Object["data"] = map[string]string{"key": value}
	manifest, err := content.NewManifest(object)
	if err != nil {
		panic(err)
	}
	return manifest
}

func bundleOf(g Gomega, manifests ...*content.Manifest) (content.Bundle, placement.ContentRef) {
	bundle, err := content.NewBundle(manifests)
	g.Expect(err).NotTo(HaveOccurred())
	return bundle, placement.ContentRef{Digest: bundle.Digest(), Objects: int32(len(bundle))}
}

func noise(bytes int) string {
	data := make([]byte, bytes*3/4)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return base64.StdEncoding.EncodeToString(data)
}

// The digest was worked out with sha256sum. If this fails, an upgrade would roll out every placement.
func TestTheDigestIsPinned(t *testing.T) {
	g := NewWithT(t)
	bundle, ref := bundleOf(g, configMap("a", "<é>\n"))
	g.Expect(string(bundle[0].JSON)).To(Equal(`{"apiVersion":"v1","data":{"key":"\u003cé\u003e\n"},"kind":"ConfigMap","metadata":{"name":"a","namespace":"shop"}}`))
	g.Expect(ref.Digest).To(Equal("v1:d0241d5093815d5e2120c54803817fbb64c711756222cd1ba692d8bc6c3d42d7"))
}

func TestAnyBundleSurvivesTheTripInAnyOrder(t *testing.T) {
	large := noise(1500 << 10)
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		var manifests []*content.Manifest
		for i, value := range rapid.SliceOfN(rapid.String(), 0, 12).Draw(t, "values") {
			if rapid.IntRange(0, 60).Draw(t, "large") == 60 {
				value = large
			}
			manifests = append(manifests, configMap(fmt.Sprint("c", i), value))
		}
		bundle, ref := bundleOf(g, rapid.Permutation(manifests).Draw(t, "order")...)
		_, same := bundleOf(g, manifests...)
		g.Expect(same).To(Equal(ref))

		hub := &contentStore{}
		ref.Chunks = hub.put(g, bundle)
		g.Expect(new(content.Fetcher).Fetch(context.Background(), hub, ref)).To(HaveExactElements([]*content.Manifest(bundle)))
	})
}

// contentStore stands in for the hub's Secrets.
type contentStore struct {
	client.Reader
	chunks map[string][]byte
	reads  atomic.Int32
}

func (s *contentStore) put(g Gomega, bundle content.Bundle) (names []string) {
	s.chunks = map[string][]byte{}
	for _, chunk := range bundle.Chunks() {
		name := fmt.Sprintf("%x", sha256.Sum256(chunk.Identity()))
		s.chunks[name], names = chunk.Pack(), append(names, name)
		g.Expect(len(s.chunks[name])).To(BeNumerically("<", corev1.MaxSecretSize))
	}
	return names
}

func (s *contentStore) Get(_ context.Context, key client.ObjectKey, secret client.Object, _ ...client.GetOption) error {
	s.reads.Add(1)
	secret.(*corev1.Secret).Data = map[string][]byte{content.SecretKey: s.chunks[key.Name]}
	return nil
}

func TestDamagedContentIsNeverTakenForLess(t *testing.T) {
	g := NewWithT(t)
	bundle, ref := bundleOf(g, configMap("a", "1"), configMap("b", "2"))
	first, second := string(bundle[0].JSON)+"\n", string(bundle[1].JSON)+"\n"
	ref.Chunks = []string{"chunk"}
	fetch := func(lines string) (content.Bundle, error) {
		return new(content.Fetcher).Fetch(t.Context(), &contentStore{chunks: map[string][]byte{"chunk": content.Compress([]byte(lines))}}, ref)
	}
	g.Expect(fetch(first + second)).To(HaveLen(2))
	for _, damaged := range []string{"", first, first + second[:20], first + second[:20] + "\n", first + strings.Replace(second, `"2"`, `"3"`, 1)} {
		g.Expect(fetch(damaged)).Error().To(MatchError(content.ErrLost))
	}
}

func TestAnEditIsFetchedInFewChunks(t *testing.T) {
	g, hub, fetcher := NewWithT(t), &contentStore{}, &content.Fetcher{}
	var manifests []*content.Manifest
	for i := range 2000 {
		manifests = append(manifests, configMap(fmt.Sprint("c", i), noise(4<<10)))
	}
	readsFor := func(manifests []*content.Manifest) int32 {
		bundle, ref := bundleOf(g, manifests...)
		ref.Chunks = hub.put(g, bundle)
		g.Expect(fetcher.Fetch(t.Context(), hub, ref)).To(HaveLen(len(manifests)))
		return hub.reads.Swap(0)
	}
	g.Expect(readsFor(manifests)).To(BeNumerically(">", 10))
	g.Expect(readsFor(append(manifests, configMap("c1-new", noise(9<<10))))).To(BeElementOf(int32(1), int32(2)))
}

func TestBundlesRefuseRepeatsAndExcess(t *testing.T) {
	g := NewWithT(t)
	g.Expect(content.NewBundle([]*content.Manifest{configMap("a", "1"), configMap("a", "2")})).Error().To(MatchError("ConfigMap shop/a is selected twice"))
	g.Expect(content.NewBundle(make([]*content.Manifest, content.MaxObjects+1))).Error().To(MatchError(ContainSubstring("the limit is 12000")))
	g.Expect(content.NewBundle([]*content.Manifest{{JSON: make([]byte, content.MaxBytes+1)}})).Error().To(MatchError(ContainSubstring("the limit is 100 MiB")))
}
