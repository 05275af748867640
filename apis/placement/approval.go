package placement

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Request is an approval request of either scope.
// +kubebuilder:object:generate=false
type Request interface {
	metav1.Object
	runtime.Object
	GetSpec() *RequestSpec
	GetStatus() *ConditionsStatus
}

// ClusterApprovalRequest is made by a run. A user approves it by setting the condition Approved in its status.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=careq,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1 v1alpha1"
// +kubebuilder:printcolumn:name="Update-Run",type=string,JSONPath=`.spec.parentStageRollout`
// +kubebuilder:printcolumn:name="Stage",type=string,JSONPath=`.spec.targetStage`
// +kubebuilder:printcolumn:name="Approved",type=string,JSONPath=`.status.conditions[?(@.type=="Approved")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ClusterApprovalRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RequestSpec      `json:"spec"`
	Status ConditionsStatus `json:"status,omitempty,omitzero"`
}

// GetSpec gives the spec.
func (o *ClusterApprovalRequest) GetSpec() *RequestSpec { return &o.Spec }

// GetStatus gives the status.
func (o *ClusterApprovalRequest) GetStatus() *ConditionsStatus { return &o.Status }

// ClusterApprovalRequestList is a list of that kind.
// +kubebuilder:object:root=true
type ClusterApprovalRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterApprovalRequest `json:"items"`
}

// ApprovalRequest is the same for a namespaced placement.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Namespaced,shortName=areq,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1"
// +kubebuilder:printcolumn:name="Update-Run",type=string,JSONPath=`.spec.parentStageRollout`
// +kubebuilder:printcolumn:name="Stage",type=string,JSONPath=`.spec.targetStage`
// +kubebuilder:printcolumn:name="Approved",type=string,JSONPath=`.status.conditions[?(@.type=="Approved")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ApprovalRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RequestSpec      `json:"spec"`
	Status ConditionsStatus `json:"status,omitempty,omitzero"`
}

// GetSpec gives the spec.
func (o *ApprovalRequest) GetSpec() *RequestSpec { return &o.Spec }

// GetStatus gives the status.
func (o *ApprovalRequest) GetStatus() *ConditionsStatus { return &o.Status }

// ApprovalRequestList is a list of that kind.
// +kubebuilder:object:root=true
type ApprovalRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ApprovalRequest `json:"items"`
}

// RequestSpec names what waits for the approval.
// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="an approval request cannot be changed"
type RequestSpec struct {
	Run   string `json:"parentStageRollout"`
	Stage string `json:"targetStage"`
}

// The labels of an approval request.
const (
	TargetRunLabel        = "kubernetes-fleet.io/targetUpdateRun"
	TargetStageLabel      = "kubernetes-fleet.io/targetUpdatingStage"
	TaskTypeLabel         = "kubernetes-fleet.io/taskType"
	IsLatestApprovalLabel = "kubernetes-fleet.io/isLatestUpdateRunApproval"
)

// The conditions of an approval request.
const (
	ConditionApproved         = "Approved"
	ConditionApprovalAccepted = "ApprovalAccepted"
	ReasonApprovalAccepted    = "ApprovalRequestApprovalAccepted"
)
