// Package render turns the hub's objects into the manifests that members get. It is pure: no client, clock or log.
package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// Placeable reports whether objects of a kind can be placed at all.
func Placeable(kind schema.GroupKind) bool {
	switch kind.Group {
	case "":
		return !slices.Contains([]string{"Pod", "Node", "Event"}, kind.Kind)
	case "networking.fleet.azure.com":
		return !slices.Contains([]string{"ServiceImport", "TrafficManagerProfile", "TrafficManagerBackend"}, kind.Kind)
	case placement.GroupVersion.Group:
		return kind.Kind == clusterEnvelope || kind.Kind == namespacedEnvelope
	case "events.k8s.io", "coordination.k8s.io", "metrics.k8s.io", cluster.GroupVersion.Group, agent.GroupVersion.Group:
		return false
	default:
		return true
	}
}

// Travel says which selections an object is part of.
type Travel int

// The ways to travel.
const (
	// Always is for what users made.
	Always Travel = iota
	// IfNamed is for what the hub's controllers and tools made: a member's own make theirs.
	IfNamed
	// Never is for what means nothing, or does harm, on another cluster.
	Never
)

// injectedConfigMaps are put into every namespace by service meshes and by OpenShift.
var injectedConfigMaps = []string{"istio-ca-root-cert", "istio-ca-crl", "linkerd-identity-trust-roots", "openshift-service-ca.crt"}

// TravelOf judges one of the hub's objects.
func TravelOf(object *unstructured.Unstructured) Travel {
	labels, name := object.GetLabels(), object.GetName()
	if object.GetDeletionTimestamp() != nil || labels[agent.InstalledLabel] != "" {
		return Never
	}
	secretType, _, _ := unstructured.NestedString(object.Object, "type")
	switch kind := object.GroupVersionKind().GroupKind().String(); {
	case kind == "ConfigMap" && name == "kube-root-ca.crt",
		kind == "ServiceAccount" && name == "default",
		kind == "Secret" && secretType == string(corev1.SecretTypeServiceAccountToken),
		kind == "Endpoints" && labels["endpoints.kubernetes.io/managed-by"] != "",
		kind == "EndpointSlice.discovery.k8s.io" && labels[discoveryv1.LabelManagedBy] != "",
		(kind == "ReplicaSet.apps" || kind == "ControllerRevision.apps") && len(object.GetOwnerReferences()) > 0:
		return Never
	case metav1.GetControllerOf(object) != nil,
		kind == "Secret" && secretType == "helm.sh/release.v1",
		kind == "ConfigMap" && (labels["owner"] == "helm" || slices.Contains(injectedConfigMaps, name)):
		return IfNamed
	default:
		return Always
	}
}
