package placement

import (
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Status is where a placement stands. It is bounded in size: ClusterCounts and SelectedResourceCount cover
// everything, and the lists hold as much as fits, failing clusters first.
type Status struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ObservedResourceIndex is the newest revision of the selected objects, counted from "0".
	ObservedResourceIndex string `json:"observedResourceIndex,omitempty"`

	SelectedResources     []ResourceIdentifier `json:"selectedResources,omitempty"`
	SelectedResourceCount int32                `json:"selectedResourceCount,omitempty"`

	PlacementStatuses []ClusterStatus `json:"placementStatuses,omitempty"`
	ClusterCounts     ClusterCounts   `json:"clusterCounts,omitempty,omitzero"`
}

// ClusterCounts sums up a placement's clusters.
// +structType=atomic
type ClusterCounts struct {
	Selected  int32 `json:"selected"`
	Applied   int32 `json:"applied"`
	Available int32 `json:"available"`
	// Removing clusters are no longer selected, and have not yet confirmed that the objects are gone.
	Removing int32 `json:"removing,omitempty"`
	// Omitted entries did not fit into placementStatuses.
	Omitted int32 `json:"omitted,omitempty"`
}

// ClusterStatus is where a placement stands on one cluster. An entry without a name is a slot that the scheduler
// could not fill.
type ClusterStatus struct {
	ClusterName           string             `json:"clusterName,omitempty"`
	ObservedResourceIndex string             `json:"observedResourceIndex,omitempty"`
	Conditions            []metav1.Condition `json:"conditions,omitempty"`

	ObjectReports `json:",inline"`
}

// MaxObjectReports is the most objects that each list of ObjectReports names.
const MaxObjectReports = 100

// ObjectReports names the objects on a cluster that need attention.
type ObjectReports struct {
	// FailedPlacements could not be applied, or are not available.
	// +kubebuilder:validation:MaxItems=100
	FailedPlacements []ObjectCondition `json:"failedPlacements,omitempty"`

	// PendingRemovals are no longer placed, but still there: waiting, blocked or retained.
	// +kubebuilder:validation:MaxItems=100
	PendingRemovals []ObjectCondition `json:"pendingRemovals,omitempty"`
}

// ObjectCondition says what is the matter with one object.
type ObjectCondition struct {
	ResourceIdentifier `json:",inline"`
	Condition          metav1.Condition `json:"condition"`
}

// ResourceIdentifier names an object.
type ResourceIdentifier struct {
	Group     string `json:"group,omitempty"`
	Version   string `json:"version"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
}

// String gives the identifier as people read it: "Deployment shop/web".
func (r ResourceIdentifier) String() string {
	return r.Kind + " " + path.Join(r.Namespace, r.Name)
}
