package placement

import "k8s.io/apimachinery/pkg/util/intstr"

// Strategy says how changes reach the clusters.
// +kubebuilder:validation:XValidation:rule="self.type != 'External' || !has(self.rollingUpdate)",message="an External strategy takes no rollingUpdate"
type Strategy struct {
	// +kubebuilder:default=RollingUpdate
	Type StrategyType `json:"type,omitempty"`

	RollingUpdate  *RollingUpdateConfig `json:"rollingUpdate,omitempty"`
	DeleteStrategy *DeleteStrategy      `json:"deleteStrategy,omitempty"`

	MemberOptions `json:",inline"`
}

// StrategyType says what drives a rollout.
// +kubebuilder:validation:Enum=RollingUpdate;External
type StrategyType string

// The strategy types.
const (
	// RollingUpdate rolls every change out within the budgets of RollingUpdateConfig.
	RollingUpdate StrategyType = "RollingUpdate"
	// External places nothing until a staged update run does.
	External StrategyType = "External"
)

// RollingUpdateConfig holds the budgets of a rollout. Percentages are of the number of clusters wanted, rounded up.
type RollingUpdateConfig struct {
	// MaxUnavailable is how many of the clusters wanted may be unready because of a rollout. The default is 25%.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 && self <= 1000000 : self.matches('^(100|[0-9]{1,2})%$')",message="must be a whole number up to 1000000, or a percentage from 0% to 100%"
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`

	// MaxSurge is how many clusters beyond those wanted may hold the objects during a move. The default is 25%.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 && self <= 1000000 : self.matches('^(100|[0-9]{1,2})%$')",message="must be a whole number up to 1000000, or a percentage from 0% to 100%"
	MaxSurge *intstr.IntOrString `json:"maxSurge,omitempty"`

	// UnavailablePeriodSeconds is how long a cluster counts as unready after it applied objects whose availability
	// cannot be tracked. The default is 60.
	// +kubebuilder:validation:Minimum=0
	UnavailablePeriodSeconds *int32 `json:"unavailablePeriodSeconds,omitempty"`

	// SkipUnreachable lets an update go on without the members that are not healthy, and takes MaxUnavailable of the
	// rest. One that has been sent the update still counts, since the update may be the cause.
	SkipUnreachable bool `json:"skipUnreachable,omitempty"`
}

// DeleteStrategy says what becomes of placed objects when their placement is deleted.
type DeleteStrategy struct {
	// +kubebuilder:default=Delete
	PropagationPolicy PropagationPolicy `json:"propagationPolicy,omitempty"`
}

// PropagationPolicy says what becomes of objects that are no longer placed on a cluster.
// +kubebuilder:validation:Enum=Delete;Abandon
type PropagationPolicy string

// The propagation policies.
const (
	// Delete removes the objects.
	Delete PropagationPolicy = "Delete"
	// Abandon leaves the objects running, no longer managed.
	Abandon PropagationPolicy = "Abandon"
)
