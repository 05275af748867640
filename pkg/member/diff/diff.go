// Package diff finds the fields in which an object on a member differs from the hub's. It is pure, and never gives
// a Secret's values.
package diff

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

const (
	maxDifferences = 100
	masked         = "(redacted)"
)

// All compares every field but the status and what Kubernetes and the fleet put into the metadata.
func All(hub, member *unstructured.Unstructured) []placement.Difference {
	return (&comparison{}).of(hub, member)
}

// Stated compares only the fields that the hub's object has.
func Stated(hub, member *unstructured.Unstructured) []placement.Difference {
	return (&comparison{statedOnly: true}).of(hub, member)
}

type comparison struct {
	statedOnly, secret bool
	found              []placement.Difference
}

func (c *comparison) of(hub, member *unstructured.Unstructured) []placement.Difference {
	c.secret = hub.GroupVersionKind().GroupKind() == content.SecretKind
	c.walk("", compared(hub), compared(member))
	return c.found
}

func compared(object *unstructured.Unstructured) map[string]any {
	fields := maps.Clone(object.Object)
	fields["metadata"] = map[string]any{"labels": usersOwn(object.GetLabels()), "annotations": usersOwn(object.GetAnnotations())}
	delete(fields, "status")
	// A Namespace's spec holds only finalizers.
	if object.GroupVersionKind().GroupKind() == content.NamespaceKind {
		delete(fields, "spec")
	}
	return fields
}

func usersOwn(marks map[string]string) map[string]any {
	own := map[string]any{}
	for key, value := range marks {
		if !strings.Contains(key, "kubernetes.io/") && !strings.Contains(key, "k8s.io/") && !strings.Contains(key, "kubernetes-fleet.io/") {
			own[key] = value
		}
	}
	return own
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (c *comparison) walk(path string, hub, member any) {
	hubFields, hubIsMap := hub.(map[string]any)
	memberFields, memberIsMap := member.(map[string]any)
	hubItems, hubIsList := hub.([]any)
	memberItems, memberIsList := member.([]any)
	switch {
	case len(c.found) == maxDifferences || (c.statedOnly && hub == nil):
	case (hubIsMap || hub == nil) && (memberIsMap || member == nil):
		keys := slices.Concat(slices.Collect(maps.Keys(hubFields)), slices.Collect(maps.Keys(memberFields)))
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			c.walk(path+"/"+pointerEscapes.Replace(key), hubFields[key], memberFields[key])
		}
	case hubIsList && memberIsList:
		for i := range max(len(hubItems), len(memberItems)) {
			c.walk(fmt.Sprint(path, "/", i), itemAt(hubItems, i), itemAt(memberItems, i))
		}
	case !reflect.DeepEqual(hub, member):
		c.found = append(c.found, placement.Difference{Path: fmt.Sprintf("%.512s", path), ValueInHub: c.show(path, hub), ValueInMember: c.show(path, member)})
	}
}

func itemAt(items []any, i int) any {
	if i < len(items) {
		return items[i]
	}
	return nil
}

// show masks a Secret's annotations too, since tools copy whole manifests there.
func (c *comparison) show(path string, value any) string {
	text, isText := value.(string)
	switch {
	case value == nil:
		return ""
	case c.secret && path != "/type" && !strings.HasPrefix(path, "/metadata/labels/"):
		return masked
	case !isText:
		encoded, _ := json.Marshal(value) // It was decoded from JSON.
		text = string(encoded)
	}
	return fmt.Sprintf("%.200s", text)
}
