package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

// variable can occur in JSON only inside a string.
var variable = regexp.MustCompile(`\$\{MEMBER-CLUSTER-(?:NAME|LABEL-KEY-([^}"\\]+))\}`)

// patchFor encodes operations with their variables filled in. What is filled in stays text, and is not looked at again.
func patchFor(operations []placement.JSONPatch, cluster string, clusterLabels labels.Set) (patch []byte, err error) {
	operations = slices.Clone(operations)
	for i, operation := range operations {
		if (operation.Value == nil) != (operation.Op == "remove") {
			return nil, fmt.Errorf("%s %s: add and replace need a value, and remove takes none", operation.Op, operation.Path)
		}
		if operation.Value == nil {
			continue
		}
		operations[i].Value = &apiextensionsv1.JSON{Raw: variable.ReplaceAllFunc(operation.Value.Raw, func(match []byte) []byte {
			value := cluster
			if key := string(variable.FindSubmatch(match)[1]); key != "" {
				if value = clusterLabels[key]; !clusterLabels.Has(key) {
					err = fmt.Errorf("cluster %s has no label %s", cluster, key)
				}
			}
			quoted, _ := json.Marshal(value) // A string always encodes.
			return quoted[1 : len(quoted)-1]
		})}
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(operations)
}

func applyPatch(manifest *content.Manifest, text []byte) (*content.Manifest, error) {
	patch, err := jsonpatch.DecodePatch(text)
	if err != nil {
		return nil, err
	}
	// Whoever adds a label means it also for an object that has none yet. Elsewhere a missing parent is a mistake.
	object, err := manifest.Object()
	if err != nil {
		return nil, err
	}
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	object.SetLabels(orEmpty(labels))
	object.SetAnnotations(orEmpty(annotations))
	document, err := object.MarshalJSON()
	if err == nil {
		document, err = patch.Apply(document)
	}
	if err != nil {
		return nil, err
	}
	patched := &unstructured.Unstructured{}
	if patched.UnmarshalJSON(document) != nil || content.RefOf(patched) != manifest.Ref {
		return nil, errors.New("an override cannot change what the object is, or its name")
	}
	if err := tidyMetadata(patched); err != nil {
		return nil, err
	}
	return content.NewManifest(patched)
}

func orEmpty(marks map[string]string) map[string]string {
	if marks == nil {
		return map[string]string{}
	}
	return marks
}

// tidyMetadata is resetMetadata for an object that no API server has checked.
func tidyMetadata(object *unstructured.Unstructured) error {
	labels, _, labelsErr := unstructured.NestedNullCoercingStringMap(object.Object, "metadata", "labels")
	annotations, _, annotationsErr := unstructured.NestedNullCoercingStringMap(object.Object, "metadata", "annotations")
	if labelsErr != nil || annotationsErr != nil {
		return errors.New("labels and annotations must be strings; put numbers and booleans in quotes")
	}
	resetMetadata(object, labels, annotations)
	return nil
}
