package placement

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Labels of a resource snapshot.
const (
	ParentLabel        = "kubernetes-fleet.io/parent-CRP"
	ResourceIndexLabel = "kubernetes-fleet.io/resource-index"
	IsLatestLabel      = "kubernetes-fleet.io/is-latest-snapshot"
)

// ClusterResourceSnapshot records one revision of a placement's objects, by reference. The hub writes it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=crs,categories={fleet,fleet-placement}
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1"
// +kubebuilder:printcolumn:name="Index",type=string,JSONPath=`.metadata.labels.kubernetes-fleet\.io/resource-index`
// +kubebuilder:printcolumn:name="Latest",type=string,JSONPath=`.metadata.labels.kubernetes-fleet\.io/is-latest-snapshot`
// +kubebuilder:printcolumn:name="Objects",type=integer,JSONPath=`.spec.objects`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ClusterResourceSnapshot struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ContentRef `json:"spec"`
}

// ContentRef points to a set of manifests in the hub's content store.
// +structType=atomic
type ContentRef struct {
	// Digest identifies the manifests, wherever they are stored.
	Digest string `json:"digest"`
	// Objects is the number of manifests.
	Objects int32 `json:"objects"`
	// Chunks name the Secrets that hold the manifests, in order.
	Chunks []string `json:"chunks,omitempty"`
}

// ClusterResourceSnapshotList is a list of cluster-scoped snapshots.
// +kubebuilder:object:root=true
type ClusterResourceSnapshotList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterResourceSnapshot `json:"items"`
}
