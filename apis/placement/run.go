package placement

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Run is a staged update run of either scope.
// +kubebuilder:object:generate=false
type Run interface {
	metav1.Object
	runtime.Object
	GetSpec() *RunSpec
	GetStatus() *RunStatus
}

// ClusterStagedUpdateRun takes one revision of an External placement to its clusters, stage by stage.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=csur,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1 v1alpha1"
// +kubebuilder:printcolumn:name="Placement",type=string,JSONPath=`.spec.placementName`
// +kubebuilder:printcolumn:name="Resource-Snapshot-Index",type=string,JSONPath=`.status.resourceSnapshotIndexUsed`
// +kubebuilder:printcolumn:name="Policy-Snapshot-Index",type=string,JSONPath=`.status.policySnapshotIndexUsed`
// +kubebuilder:printcolumn:name="Initialized",type=string,JSONPath=`.status.conditions[?(@.type=="Initialized")].status`
// +kubebuilder:printcolumn:name="Progressing",type=string,JSONPath=`.status.conditions[?(@.type=="Progressing")].status`
// +kubebuilder:printcolumn:name="Succeeded",type=string,JSONPath=`.status.conditions[?(@.type=="Succeeded")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Strategy",type=string,priority=1,JSONPath=`.spec.stagedRolloutStrategyName`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="a run's name must have at most 63 characters"
type ClusterStagedUpdateRun struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RunSpec   `json:"spec"`
	Status RunStatus `json:"status,omitempty,omitzero"`
}

// GetSpec gives the spec.
func (o *ClusterStagedUpdateRun) GetSpec() *RunSpec { return &o.Spec }

// GetStatus gives the status.
func (o *ClusterStagedUpdateRun) GetStatus() *RunStatus { return &o.Status }

// ClusterStagedUpdateRunList is a list of that kind.
// +kubebuilder:object:root=true
type ClusterStagedUpdateRunList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterStagedUpdateRun `json:"items"`
}

// StagedUpdateRun is the same for a namespaced placement.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Namespaced,shortName=sur,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1"
// +kubebuilder:printcolumn:name="Placement",type=string,JSONPath=`.spec.placementName`
// +kubebuilder:printcolumn:name="Resource-Snapshot-Index",type=string,JSONPath=`.status.resourceSnapshotIndexUsed`
// +kubebuilder:printcolumn:name="Policy-Snapshot-Index",type=string,JSONPath=`.status.policySnapshotIndexUsed`
// +kubebuilder:printcolumn:name="Initialized",type=string,JSONPath=`.status.conditions[?(@.type=="Initialized")].status`
// +kubebuilder:printcolumn:name="Progressing",type=string,JSONPath=`.status.conditions[?(@.type=="Progressing")].status`
// +kubebuilder:printcolumn:name="Succeeded",type=string,JSONPath=`.status.conditions[?(@.type=="Succeeded")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Strategy",type=string,priority=1,JSONPath=`.spec.stagedRolloutStrategyName`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="a run's name must have at most 63 characters"
type StagedUpdateRun struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RunSpec   `json:"spec"`
	Status RunStatus `json:"status,omitempty,omitzero"`
}

// GetSpec gives the spec.
func (o *StagedUpdateRun) GetSpec() *RunSpec { return &o.Spec }

// GetStatus gives the status.
func (o *StagedUpdateRun) GetStatus() *RunStatus { return &o.Status }

// StagedUpdateRunList is a list of that kind.
// +kubebuilder:object:root=true
type StagedUpdateRunList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StagedUpdateRun `json:"items"`
}

// RunSpec says what to roll out, and whether to go on.
// +kubebuilder:validation:XValidation:rule="self.placementName == oldSelf.placementName && self.stagedRolloutStrategyName == oldSelf.stagedRolloutStrategyName && (has(self.resourceSnapshotIndex) ? has(oldSelf.resourceSnapshotIndex) && self.resourceSnapshotIndex == oldSelf.resourceSnapshotIndex : !has(oldSelf.resourceSnapshotIndex))",message="only a run's state can be changed"
type RunSpec struct {
	// +kubebuilder:validation:MaxLength=255
	PlacementName string `json:"placementName"`
	// +kubebuilder:validation:MaxLength=255
	StrategyName string `json:"stagedRolloutStrategyName"`

	// ResourceSnapshotIndex is the revision to roll out. Without it, the present one is.
	// +kubebuilder:validation:MaxLength=18
	// +kubebuilder:validation:Pattern=`^[0-9]*$`
	ResourceSnapshotIndex string `json:"resourceSnapshotIndex,omitempty"`

	// +kubebuilder:default=Initialize
	// +kubebuilder:validation:XValidation:rule="self == oldSelf || self == 'Run' || (self == 'Stop' && oldSelf == 'Run')",message="state can go from Initialize to Run, and between Run and Stop"
	State RunState `json:"state,omitempty"`
}

// RunState is what the user wants of a run.
// +kubebuilder:validation:Enum=Initialize;Run;Stop
type RunState string

// The states.
const (
	// StateInitialize freezes the strategy, the clusters, the overrides and the revision.
	StateInitialize RunState = "Initialize"
	StateRun        RunState = "Run"
	// StateStop lets the clusters that are updating finish.
	StateStop RunState = "Stop"
)

// RunStatus is a run's plan, and its progress.
// +structType=atomic
type RunStatus struct {
	PolicySnapshotIndexUsed    string         `json:"policySnapshotIndexUsed,omitempty"`
	ResourceSnapshotIndexUsed  string         `json:"resourceSnapshotIndexUsed,omitempty"`
	PolicyObservedClusterCount int32          `json:"policyObservedClusterCount,omitempty"`
	AppliedStrategy            *ApplyStrategy `json:"appliedStrategy,omitempty"`
	StrategySnapshot           *Stages        `json:"stagedUpdateStrategySnapshot,omitempty"`

	Stages []StageStatus `json:"stagesStatus,omitempty"`
	// DeletionStage takes the objects off the clusters that are no longer picked.
	DeletionStage *StageStatus `json:"deletionStageStatus,omitempty"`

	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// DeletionStageName is the name of a run's last stage.
const DeletionStageName = "kubernetes-fleet.io/deleteStage"

// StageStatus is the progress of one stage.
type StageStatus struct {
	StageName  string             `json:"stageName"`
	StartTime  *metav1.Time       `json:"startTime,omitempty"`
	EndTime    *metav1.Time       `json:"endTime,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	Clusters    []ClusterUpdate `json:"clusters"`
	BeforeTasks []TaskStatus    `json:"beforeStageTaskStatus,omitempty"`
	AfterTasks  []TaskStatus    `json:"afterStageTaskStatus,omitempty"`
}

// ClusterUpdate is the progress of one cluster.
type ClusterUpdate struct {
	ClusterName      string             `json:"clusterName"`
	ClusterOverrides []string           `json:"clusterResourceOverrideSnapshots,omitempty"`
	Overrides        []NamespacedName   `json:"resourceOverrideSnapshots,omitempty"`
	Conditions       []metav1.Condition `json:"conditions,omitempty"`
}

// TaskStatus is the progress of one task.
type TaskStatus struct {
	Type                TaskType           `json:"type"`
	ApprovalRequestName string             `json:"approvalRequestName,omitempty"`
	Conditions          []metav1.Condition `json:"conditions,omitempty"`
}

// The conditions of a run, of its stages, of their clusters and of their tasks.
const (
	ConditionInitialized     = "Initialized"
	ConditionProgressing     = "Progressing"
	ConditionSucceeded       = "Succeeded"
	ConditionStarted         = "Started"
	ConditionRequestCreated  = "ApprovalRequestCreated"
	ConditionRequestApproved = "ApprovalRequestApproved"
	ConditionWaitTimeElapsed = "WaitTimeElapsed"
)

// Reasons of a run's Initialized condition. Its other reasons are a subject and a phase, as in UpdateRunStuck,
// StageUpdatingWaiting and ClusterUpdatingStarted.
const (
	ReasonInitialized      = "UpdateRunInitializedSuccessfully"
	ReasonInitializeFailed = "UpdateRunInitializedFailed"
)
