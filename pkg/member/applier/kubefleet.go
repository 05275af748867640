package applier

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// The marks that KubeFleet leaves on what it places.
const kubeFleetManager = "work-api-agent"

var kubeFleetAnnotations = []string{"kubernetes-fleet.io/spec-hash", "kubernetes-fleet.io/last-applied-configuration"}

func isAppliedWork(owner metav1.OwnerReference) bool {
	return owner.Kind == "AppliedWork" && strings.HasPrefix(owner.APIVersion, placement.GroupVersion.Group+"/")
}

// isKubeFleets reports whether KubeFleet placed an object. Such an object is adopted whatever the apply strategy says.
func isKubeFleets(live *unstructured.Unstructured) bool {
	return live != nil && slices.ContainsFunc(live.GetOwnerReferences(), isAppliedWork)
}

// freeFromKubeFleet takes KubeFleet's marks off an object that has just been applied. With the owner reference,
// removing KubeFleet would delete it; with the field manager, fields that leave the manifest would stay.
func (p *pass) freeFromKubeFleet(ctx context.Context, at address, live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	freed, annotations := live.DeepCopy(), live.GetAnnotations()
	for _, key := range kubeFleetAnnotations {
		delete(annotations, key)
	}
	freed.SetAnnotations(annotations)
	freed.SetOwnerReferences(slices.DeleteFunc(live.GetOwnerReferences(), isAppliedWork))
	freed.SetManagedFields(slices.DeleteFunc(live.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == kubeFleetManager }))
	patch, err := client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}).Data(freed)
	if err == nil {
		freed, err = p.api.merge(ctx, at, patch)
	}
	if err != nil {
		return nil, fmt.Errorf("removing KubeFleet's owner reference: %w", err)
	}
	return freed, nil
}
