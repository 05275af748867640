package placement

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Override is an override of either scope.
// +kubebuilder:object:generate=false
type Override interface {
	metav1.Object
	runtime.Object
	GetSpec() *OverrideSpec
	GetSelectors() []OverrideSelector
	GetStatus() *ConditionsStatus
}

// ClusterResourceOverride changes cluster-scoped objects, or everything in a namespace, on their way to some clusters.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=cro,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1 v1alpha1"
// +kubebuilder:printcolumn:name="Placement",type=string,JSONPath=`.spec.placement.name`
// +kubebuilder:printcolumn:name="Matched",type=string,JSONPath=`.status.conditions[?(@.type=="Matched")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ClusterResourceOverride struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ClusterOverrideSpec `json:"spec"`
	Status ConditionsStatus    `json:"status,omitempty,omitzero"`
}

// GetStatus gives the status.
func (o *ClusterResourceOverride) GetStatus() *ConditionsStatus { return &o.Status }

// ClusterResourceOverrideList is a list of that kind.
// +kubebuilder:object:root=true
type ClusterResourceOverrideList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterResourceOverride `json:"items"`
}

// ResourceOverride changes objects of its own namespace on their way to some clusters.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Namespaced,shortName=ro,categories={fleet,fleet-placement}
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="kubernetes-fleet.io/also-served=v1 v1alpha1"
// +kubebuilder:printcolumn:name="Placement",type=string,JSONPath=`.spec.placement.name`
// +kubebuilder:printcolumn:name="Matched",type=string,JSONPath=`.status.conditions[?(@.type=="Matched")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ResourceOverride struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   NamespacedOverrideSpec `json:"spec"`
	Status ConditionsStatus       `json:"status,omitempty,omitzero"`
}

// GetStatus gives the status.
func (o *ResourceOverride) GetStatus() *ConditionsStatus { return &o.Status }

// ResourceOverrideList is a list of that kind.
// +kubebuilder:object:root=true
type ResourceOverrideList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ResourceOverride `json:"items"`
}

// GetSpec gives what both scopes have.
func (o *ClusterResourceOverride) GetSpec() *OverrideSpec { return &o.Spec.OverrideSpec }

// GetSpec gives what both scopes have.
func (o *ResourceOverride) GetSpec() *OverrideSpec { return &o.Spec.OverrideSpec }

// GetSelectors names the objects.
func (o *ClusterResourceOverride) GetSelectors() []OverrideSelector {
	selectors := make([]OverrideSelector, len(o.Spec.Selectors))
	for i, s := range o.Spec.Selectors {
		selectors[i] = OverrideSelector{Group: s.Group, Version: s.Version, Kind: s.Kind, Name: s.Name, NamespaceOnly: s.SelectionScope == NamespaceOnly}
	}
	return selectors
}

// GetSelectors names the objects.
func (o *ResourceOverride) GetSelectors() []OverrideSelector { return o.Spec.Selectors }

// ClusterOverrideSpec is the spec of a ClusterResourceOverride.
// +kubebuilder:validation:XValidation:rule="has(self.placement) ? has(oldSelf.placement) && self.placement == oldSelf.placement : !has(oldSelf.placement)",message="placement cannot be changed, added or removed"
// +kubebuilder:validation:XValidation:rule="self.?placement.scope.orValue('Cluster') == 'Cluster'",message="a ClusterResourceOverride cannot name a namespaced placement"
type ClusterOverrideSpec struct {
	OverrideSpec `json:",inline"`

	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=20
	// +kubebuilder:validation:XValidation:rule="self.all(s, has(s.name) && size(s.name) > 0)",message="an override selects by name"
	Selectors []ResourceSelector `json:"clusterResourceSelectors"`
}

// NamespacedOverrideSpec is the spec of a ResourceOverride.
// +kubebuilder:validation:XValidation:rule="has(self.placement) ? has(oldSelf.placement) && self.placement == oldSelf.placement : !has(oldSelf.placement)",message="placement cannot be changed, added or removed"
type NamespacedOverrideSpec struct {
	OverrideSpec `json:",inline"`

	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=20
	Selectors []OverrideSelector `json:"resourceSelectors"`
}

// OverrideSpec is what overrides of both scopes have.
type OverrideSpec struct {
	// Placement limits the override to one placement.
	Placement *Reference     `json:"placement,omitempty"`
	Policy    OverridePolicy `json:"policy"`
}

// Reference names a placement.
type Reference struct {
	// +kubebuilder:validation:MaxLength=255
	Name string `json:"name"`
	// +kubebuilder:default=Cluster
	// +kubebuilder:validation:Enum=Cluster;Namespaced
	Scope string `json:"scope,omitempty"`
}

// Namespaced is the scope of a Reference to a ResourcePlacement.
const Namespaced = "Namespaced"

// OverrideSelector names an object, at the version in which it is placed.
type OverrideSelector struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// NamespaceOnly keeps an override of a Namespace from the objects in it.
	NamespaceOnly bool `json:"-"`
}

// OverridePolicy holds rules, which run in order.
type OverridePolicy struct {
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=20
	OverrideRules []OverrideRule `json:"overrideRules"`
}

// OverrideRule changes the objects, or withholds them, on the clusters that it selects.
// +kubebuilder:validation:XValidation:rule="(self.overrideType == 'JSONPatch') == has(self.jsonPatchOverrides)",message="jsonPatchOverrides is required for JSONPatch, and forbidden for Delete"
type OverrideRule struct {
	// ClusterSelector matches by label. If it is absent it matches no cluster, and with no terms all.
	ClusterSelector *LabelTerms `json:"clusterSelector,omitempty"`

	// +kubebuilder:default=JSONPatch
	// +kubebuilder:validation:Enum=JSONPatch;Delete
	OverrideType string `json:"overrideType,omitempty"`

	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=20
	JSONPatchOverrides []JSONPatch `json:"jsonPatchOverrides,omitempty"`
}

// DeleteOverride is the OverrideType that withholds objects.
const DeleteOverride = "Delete"

// LabelTerms matches a cluster that one of its terms matches.
type LabelTerms struct {
	// +kubebuilder:validation:MaxItems=10
	ClusterSelectorTerms []LabelTerm `json:"clusterSelectorTerms"`
}

// LabelTerm matches clusters by label.
type LabelTerm struct {
	LabelSelector metav1.LabelSelector `json:"labelSelector"`
}

// JSONPatch is one operation of RFC 6902.
type JSONPatch struct {
	// +kubebuilder:validation:Enum=add;remove;replace
	Op string `json:"op"`

	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:Pattern=`^(/[^/]+)+$`
	// +kubebuilder:validation:XValidation:rule="!self.matches('^/(kind|apiVersion|status|metadata)(/|$)') || self.matches('^/metadata/(labels|annotations)(/|$)')",message="kind, apiVersion, status, and metadata other than labels and annotations cannot be overridden"
	Path string `json:"path"`

	// Value may hold ${MEMBER-CLUSTER-NAME} and ${MEMBER-CLUSTER-LABEL-KEY-<key>} in its strings.
	Value *apiextensionsv1.JSON `json:"value,omitempty"`
}

// ConditionsStatus is a status that has only conditions.
type ConditionsStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ConditionMatched says whether an override changes anything on any cluster.
const (
	ConditionMatched     = "Matched"
	ReasonInUse          = "InUse"
	ReasonMatchesNothing = "MatchesNothing"
)
