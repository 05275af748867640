package agent

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Inventory is a member's own record of the objects that it holds, or is about to apply, for one placement. The
// member deletes nothing that is not recorded here.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Objects",type=integer,JSONPath=`.spec.objects`
// +kubebuilder:printcolumn:name="Sequence",type=integer,JSONPath=`.spec.sequence`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Inventory struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec InventorySpec `json:"spec"`
}

// InventorySpec holds the record.
// +structType=atomic
type InventorySpec struct {
	Placement PlacementKey `json:"placement"`

	// PlacementUID and Sequence are those of the last Work acted on.
	PlacementUID types.UID `json:"placementUID"`
	Sequence     int64     `json:"sequence"`

	Objects int32 `json:"objects"`
	// Entries is a JSON list, compressed with zstd so that the largest selection fits into one object.
	Entries []byte `json:"entries"`
}

// InventoryList is a list of Inventories.
// +kubebuilder:object:root=true
type InventoryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Inventory `json:"items"`
}
