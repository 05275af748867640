package render

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/ownership"
)

// hubMarks are the labels and annotations that are true of an object only on the hub.
var hubMarks = []string{
	corev1.LastAppliedConfigAnnotation, corev1.LabelMetadataName,
	"deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation",
	placement.RunOnHubLabel, agent.PlacementLabel, agent.PlacementNamespaceLabel,

	// With these, a member's own GitOps tool would take the object for one of its own, and prune it.
	"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id", "argocd.argoproj.io/instance",
	"kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace",
	"helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace",
	"meta.helm.sh/release-name", "meta.helm.sh/release-namespace",
	"applyset.kubernetes.io/part-of", "config.k8s.io/owning-inventory",

	boundByController, "pv.kubernetes.io/bind-completed",
	"volume.kubernetes.io/selected-node", "volume.kubernetes.io/storage-provisioner", "volume.beta.kubernetes.io/storage-provisioner",
}

const boundByController = "pv.kubernetes.io/bound-by-controller"

var jobUIDLabels = []string{"controller-uid", batchv1.ControllerUidLabel}

// Strip removes, in place, what the hub's API server and controllers added to an object.
func Strip(object *unstructured.Unstructured) {
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	fields := object.Object
	switch object.GroupVersionKind().GroupKind().String() {
	case "Namespace":
		remove(fields, "spec")
	case "Service":
		stripService(object)
	case "Job.batch":
		if manual, _, _ := unstructured.NestedBool(fields, "spec", "manualSelector"); !manual {
			remove(fields, "spec", "selector")
			for _, label := range jobUIDLabels {
				remove(fields, "spec", "template", "metadata", "labels", label)
				delete(labels, label)
			}
		}
	case "PersistentVolumeClaim":
		if annotations[boundByController] != "" {
			remove(fields, "spec", "volumeName")
		}
		removeIfDefaulted(object, "spec", "storageClassName")
	case "PersistentVolume":
		if annotations[boundByController] != "" {
			remove(fields, "spec", "claimRef")
		}
		remove(fields, "spec", "claimRef", "uid")
		remove(fields, "spec", "claimRef", "resourceVersion")
	case "ClusterRole.rbac.authorization.k8s.io":
		if fields["aggregationRule"] != nil {
			remove(fields, "rules")
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(annotations)), asksForCABundle) {
		remove(fields, "webhooks", each, "clientConfig", "caBundle")
		remove(fields, "spec", "conversion", "webhook", "clientConfig", "caBundle")
		remove(fields, "spec", "caBundle")
	}
	resetMetadata(object, labels, annotations)
}

// resetMetadata leaves an object no status, and no metadata but its name and these labels and annotations.
func resetMetadata(object *unstructured.Unstructured, labels, annotations map[string]string) {
	namespace, name := object.GetNamespace(), object.GetName()
	remove(object.Object, "status")
	remove(object.Object, "metadata")
	object.SetNamespace(namespace)
	object.SetName(name)
	object.SetLabels(withoutHubMarks(labels))
	object.SetAnnotations(withoutHubMarks(annotations))
}

func stripService(service *unstructured.Unstructured) {
	if ip, _, _ := unstructured.NestedString(service.Object, "spec", "clusterIP"); ip != corev1.ClusterIPNone {
		remove(service.Object, "spec", "clusterIP")
		remove(service.Object, "spec", "clusterIPs")
	}
	remove(service.Object, "spec", "healthCheckNodePort")
	remove(service.Object, "spec", "ports", each, "nodePort")
	removeIfDefaulted(service, "spec", "ipFamilies")
}

// removeIfDefaulted removes a field that the hub filled in from its own set-up, which a member's may differ from.
func removeIfDefaulted(object *unstructured.Unstructured, path ...string) {
	entries := object.GetManagedFields()
	setByUser := slices.ContainsFunc(ownership.Managers(entries, path...), func(manager string) bool {
		return manager != "kube-controller-manager"
	})
	if len(entries) > 0 && !setByUser {
		remove(object.Object, path...)
	}
}

func asksForCABundle(annotation string) bool {
	return strings.HasPrefix(annotation, "cert-manager.io/inject-") || annotation == "service.beta.openshift.io/inject-cabundle"
}

func withoutHubMarks(marks map[string]string) map[string]string {
	for _, key := range hubMarks {
		delete(marks, key)
	}
	if len(marks) == 0 {
		return nil
	}
	return marks
}

// each, in a path, stands for every item of a list.
const each = "[]"

func remove(fields map[string]any, path ...string) {
	i := slices.Index(path, each)
	if i < 0 {
		unstructured.RemoveNestedField(fields, path...)
		return
	}
	list, _, _ := unstructured.NestedFieldNoCopy(fields, path[:i]...)
	items, _ := list.([]any)
	for _, item := range items {
		if itemFields, ok := item.(map[string]any); ok {
			remove(itemFields, path[i+1:]...)
		}
	}
}
