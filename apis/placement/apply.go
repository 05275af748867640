package placement

// MemberOptions are the parts of a strategy that members carry out. A change to them reaches all clusters at once.
type MemberOptions struct {
	ApplyStrategy      ApplyStrategy      `json:"applyStrategy,omitempty,omitzero"`
	ReportBackStrategy ReportBackStrategy `json:"reportBackStrategy,omitempty,omitzero"`

	// HealthRules replace the built-in way of judging some kinds.
	// +kubebuilder:validation:MaxItems=20
	HealthRules []HealthRule `json:"healthRules,omitempty"`
}

// ApplyStrategy says how a member treats the objects.
// +kubebuilder:validation:XValidation:rule="self.type == 'ServerSideApply' || !self.?serverSideApplyConfig.force.orValue(false)",message="serverSideApplyConfig.force is only for ServerSideApply"
type ApplyStrategy struct {
	// Type ClientSideApply overwrites other managers' fields, and ServerSideApply fails on a conflict with them.
	// ReportDiff applies nothing.
	// +kubebuilder:default=ClientSideApply
	// +kubebuilder:validation:Enum=ClientSideApply;ServerSideApply;ReportDiff
	Type string `json:"type,omitempty"`

	// ComparisonOption PartialComparison looks at the fields that the manifest sets, and FullComparison at all.
	// +kubebuilder:default=PartialComparison
	// +kubebuilder:validation:Enum=PartialComparison;FullComparison
	ComparisonOption string `json:"comparisonOption,omitempty"`

	// WhenToApply IfNotDrifted reports a change made on the member, and leaves it until the manifest changes.
	// +kubebuilder:default=Always
	// +kubebuilder:validation:Enum=Always;IfNotDrifted
	WhenToApply string `json:"whenToApply,omitempty"`

	// WhenToTakeOver says when an object that exists on the member is adopted.
	// +kubebuilder:default=Always
	// +kubebuilder:validation:Enum=Always;IfNoDiff;Never
	WhenToTakeOver string `json:"whenToTakeOver,omitempty"`

	// AllowCoOwnership lets an object that has owner references be adopted.
	AllowCoOwnership bool `json:"allowCoOwnership,omitempty"`

	ServerSideApplyConfig ServerSideApplyConfig `json:"serverSideApplyConfig,omitempty,omitzero"`
}

// The values of an ApplyStrategy and a ReportBackStrategy that are not defaults.
const (
	ServerSideApply  = "ServerSideApply"
	ReportDiff       = "ReportDiff"
	FullComparison   = "FullComparison"
	IfNotDrifted     = "IfNotDrifted"
	IfNoDiff         = "IfNoDiff"
	Never            = "Never"
	Mirror           = "Mirror"
	OriginalResource = "OriginalResource"
)

// ServerSideApplyConfig configures ServerSideApply.
type ServerSideApplyConfig struct {
	// Force takes over the fields that conflict.
	Force bool `json:"force,omitempty"`
}

// ReportBackStrategy says whether the status of placed objects comes back to the hub.
// +kubebuilder:validation:XValidation:rule="self.type != 'Mirror' || has(self.destination)",message="Mirror needs a destination"
type ReportBackStrategy struct {
	// +kubebuilder:default=Disabled
	// +kubebuilder:validation:Enum=Disabled;Mirror
	Type string `json:"type,omitempty"`

	// Destination is each cluster's Work, or also the object on the hub.
	// +kubebuilder:validation:Enum=OriginalResource;WorkAPI
	Destination string `json:"destination,omitempty"`
}

// HealthRule judges the objects of one kind with CEL expressions, in which the object is self.
type HealthRule struct {
	Group string `json:"group,omitempty"`
	// +kubebuilder:validation:MinLength=1
	Kind string `json:"kind"`

	// Available is true of an object that is doing its job. One that it cannot be evaluated on is not available yet.
	// +kubebuilder:validation:MaxLength=2048
	Available string `json:"available"`

	// Failed is true of an object that will not become available by itself.
	// +kubebuilder:validation:MaxLength=2048
	Failed string `json:"failed,omitempty"`
}
