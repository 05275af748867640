package placement

import (
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Status is where a placement stands. It is bounded in size: ClusterCounts and SelectedResourceCount cover
// everything, and the lists hold as much as fits, failing clusters first.
// +structType=atomic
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

	// EstimatedHourlyCost is in USD, for all the clusters that are picked. It is absent unless each one's is known.
	EstimatedHourlyCost string `json:"estimatedHourlyCost,omitempty"`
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

	// Replicas are what the cluster has been told to run, if replicas are split.
	Replicas []WorkloadReplicas `json:"replicas,omitempty"`
	// EstimatedHourlyCost is the pods' share, in USD, of the price of the nodes that run them.
	EstimatedHourlyCost string `json:"estimatedHourlyCost,omitempty"`

	AppliedOverrides `json:",inline"`
	ObjectReports    `json:",inline"`
}

// AppliedOverrides are the overrides that change what a cluster gets, each as <name>-<revision>.
type AppliedOverrides struct {
	Cluster    []string         `json:"applicableClusterResourceOverrides,omitempty"`
	Namespaced []NamespacedName `json:"applicableResourceOverrides,omitempty"`
}

// NamespacedName names a namespaced object.
type NamespacedName struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// MaxObjectReports is the most objects that each list of ObjectReports names.
const MaxObjectReports = 100

// ObjectReports names the objects on a cluster that need attention.
type ObjectReports struct {
	// FailedPlacements could not be applied, or are not available.
	// +kubebuilder:validation:MaxItems=100
	FailedPlacements []ObjectCondition `json:"failedPlacements,omitempty"`

	// DriftedPlacements were changed on the member, and have been left so.
	// +kubebuilder:validation:MaxItems=100
	DriftedPlacements []DriftedObject `json:"driftedPlacements,omitempty"`

	// DiffedPlacements differ from the hub's, and have not been applied.
	// +kubebuilder:validation:MaxItems=100
	DiffedPlacements []DiffedObject `json:"diffedPlacements,omitempty"`

	// PendingRemovals are no longer placed, but still there: waiting, blocked or retained.
	// +kubebuilder:validation:MaxItems=100
	PendingRemovals []ObjectCondition `json:"pendingRemovals,omitempty"`
}

// ObjectCondition says what is the matter with one object.
type ObjectCondition struct {
	ResourceIdentifier `json:",inline"`
	Condition          metav1.Condition `json:"condition"`
}

// Observation says when an object was last seen to differ in a new way.
type Observation struct {
	ResourceIdentifier `json:",inline"`
	ObservationTime    metav1.Time `json:"observationTime"`
	// Generation is absent if the object is.
	Generation *int64 `json:"targetClusterObservedGeneration,omitempty"`
}

// DriftedObject is a placed object that was changed on the member.
type DriftedObject struct {
	Observation   `json:",inline"`
	FirstObserved metav1.Time `json:"firstDriftedObservedTime"`
	// +kubebuilder:validation:MaxItems=100
	Differences []Difference `json:"observedDrifts,omitempty"`
}

// DiffedObject is an object that is not on the member as it is on the hub.
type DiffedObject struct {
	Observation   `json:",inline"`
	FirstObserved metav1.Time `json:"firstDiffedObservedTime"`
	// +kubebuilder:validation:MaxItems=100
	Differences []Difference `json:"observedDiffs,omitempty"`
}

// Difference is one field that differs. A value is empty where the field is absent, and masked in a Secret.
type Difference struct {
	// Path is a JSON pointer.
	Path          string `json:"path"`
	ValueInMember string `json:"valueInMember,omitempty"`
	ValueInHub    string `json:"valueInHub,omitempty"`
}

// Envelope names the envelope that an object came in.
type Envelope struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
	Type      string `json:"type,omitempty"`
}

// ResourceIdentifier names an object.
type ResourceIdentifier struct {
	Group     string `json:"group,omitempty"`
	Version   string `json:"version"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`

	Envelope Envelope `json:"envelope,omitempty,omitzero"`
}

// String gives the identifier as people read it: "Deployment shop/web".
func (r ResourceIdentifier) String() string {
	return r.Kind + " " + path.Join(r.Namespace, r.Name)
}
