// Package content is the format in which manifests travel: a sorted bundle of canonical JSON, cut into compressed
// chunks, and identified by a digest that does not depend on how or where the chunks are stored.
package content

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// The limits of one bundle.
const (
	MaxObjects = 12_000
	MaxBytes   = 100 << 20
)

// ID names an object, whatever its API version.
type ID struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// GroupKind is the object's kind.
func (id ID) GroupKind() schema.GroupKind {
	return schema.GroupKind{Group: id.Group, Kind: id.Kind}
}

// Compare orders IDs as a bundle does.
func (id ID) Compare(other ID) int {
	switch {
	case id.Namespace != other.Namespace:
		return strings.Compare(id.Namespace, other.Namespace)
	case id.Group != other.Group:
		return strings.Compare(id.Group, other.Group)
	case id.Kind != other.Kind:
		return strings.Compare(id.Kind, other.Kind)
	default:
		return strings.Compare(id.Name, other.Name)
	}
}

// Ref names an object at one API version.
type Ref struct {
	ID
	Version string `json:"version"`
}

// RefOf names an object.
func RefOf(object *unstructured.Unstructured) Ref {
	gvk := object.GroupVersionKind()
	return Ref{Group: gvk.Group, Kind: gvk.Kind, Namespace: object.GetNamespace(), Name: object.GetName(), Version: gvk.Version}
}

// GroupVersionKind is the object's kind at its version.
func (r Ref) GroupVersionKind() schema.GroupVersionKind {
	return r.GroupKind().WithVersion(r.Version)
}

// Identifier is the name that status uses.
func (r Ref) Identifier() placement.ResourceIdentifier {
	return placement.ResourceIdentifier{Group: r.Group, Version: r.Version, Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}
}

// String gives the name as people read it: "Deployment shop/web".
func (r Ref) String() string {
	return r.Identifier().String()
}

// Manifest is one object, as it is to be applied. Manifests are shared, and must not be changed.
type Manifest struct {
	Ref
	// JSON has sorted keys and no line breaks.
	JSON []byte
	Hash [sha256.Size]byte
}

// NewManifest encodes an object.
func NewManifest(object *unstructured.Unstructured) (*Manifest, error) {
	text, err := json.Marshal(object.Object)
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", RefOf(object), err)
	}
	return &Manifest{Ref: RefOf(object), JSON: text, Hash: sha256.Sum256(text)}, nil
}

// Object decodes a copy of the manifest.
func (m *Manifest) Object() (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	return object, object.UnmarshalJSON(m.JSON)
}

// Bundle is a set of manifests, in the order of their IDs.
type Bundle []*Manifest

// NewBundle sorts manifests in place. It refuses an object that is there twice, and a set past the limits.
func NewBundle(manifests []*Manifest) (Bundle, error) {
	if len(manifests) > MaxObjects {
		return nil, fmt.Errorf("%d objects are selected, and the limit is %d: split the placement", len(manifests), MaxObjects)
	}
	slices.SortFunc(manifests, func(a, b *Manifest) int { return a.Compare(b.ID) })
	size := 0
	for i, manifest := range manifests {
		if i > 0 && manifest.ID == manifests[i-1].ID {
			return nil, fmt.Errorf("%s is selected twice", manifest.Ref)
		}
		size += len(manifest.JSON)
	}
	if size > MaxBytes {
		return nil, fmt.Errorf("%d MiB are selected, and the limit is %d MiB: split the placement", size>>20, MaxBytes>>20)
	}
	return manifests, nil
}

// Digest identifies the bundle. Its prefix names the format, and it must never change for the same manifests: that
// would roll out every placement.
func (b Bundle) Digest() string {
	hash := sha256.New()
	for _, manifest := range b {
		hash.Write(manifest.Hash[:])
	}
	return "v1:" + hex.EncodeToString(hash.Sum(nil))
}

// Find gives the manifest with an ID, or nil.
func (b Bundle) Find(id ID) *Manifest {
	if i, found := slices.BinarySearchFunc(b, id, (*Manifest).Compare); found {
		return b[i]
	}
	return nil
}

// Groups lists the API groups that the bundle holds objects of.
func (b Bundle) Groups() []string {
	var groups []string
	for _, manifest := range b {
		if !slices.Contains(groups, manifest.Group) {
			groups = append(groups, manifest.Group)
		}
	}
	slices.Sort(groups)
	return groups
}
