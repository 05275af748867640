package content_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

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

		var received [][]byte
		for _, chunk := range bundle.Chunks() {
			packed := content.Compress(chunk)
			g.Expect(len(packed)).To(BeNumerically("<", corev1.MaxSecretSize))
			unpacked, err := content.Decompress(packed)
			g.Expect(err).NotTo(HaveOccurred())
			received = append(received, unpacked)
		}
		g.Expect(content.Decode(received, ref)).To(HaveExactElements([]*content.Manifest(bundle)))
	})
}

func TestDamagedContentIsNeverTakenForLess(t *testing.T) {
	g := NewWithT(t)
	bundle, ref := bundleOf(g, configMap("a", "1"), configMap("b", "2"))
	whole := bundle.Chunks()[0]
	for _, damaged := range [][]byte{nil, whole[:len(bundle[0].JSON)+1], whole[:len(whole)-9], []byte(strings.Replace(string(whole), `"2"`, `"3"`, 1))} {
		g.Expect(content.Decode([][]byte{damaged}, ref)).Error().To(HaveOccurred())
	}
}

func TestAnEditChangesFewChunks(t *testing.T) {
	g := NewWithT(t)
	var manifests []*content.Manifest
	for i := range 2000 {
		manifests = append(manifests, configMap(fmt.Sprint("c", i), noise(4<<10)))
	}
	before, _ := bundleOf(g, slices.Clone(manifests)...)
	after, _ := bundleOf(g, append(manifests, configMap("c1-new", noise(9<<10)))...)
	kept := before.Chunks()
	changed := slices.DeleteFunc(after.Chunks(), func(chunk []byte) bool {
		return slices.ContainsFunc(kept, func(old []byte) bool { return slices.Equal(old, chunk) })
	})
	g.Expect(len(kept)).To(BeNumerically(">", 10))
	g.Expect(len(changed)).To(BeNumerically("<=", 2))
}

func TestBundlesRefuseRepeatsAndExcess(t *testing.T) {
	g := NewWithT(t)
	g.Expect(content.NewBundle([]*content.Manifest{configMap("a", "1"), configMap("a", "2")})).Error().To(MatchError("ConfigMap shop/a is selected twice"))
	g.Expect(content.NewBundle(make([]*content.Manifest, content.MaxObjects+1))).Error().To(MatchError(ContainSubstring("the limit is 12000")))
	g.Expect(content.NewBundle([]*content.Manifest{{JSON: make([]byte, content.MaxBytes+1)}})).Error().To(MatchError(ContainSubstring("the limit is 100 MiB")))
}
