// Package agent is the agent.kubernetes-fleet.io API: what the hub and its members say to each other, and what each
// records for itself. Only the agents write these kinds.
//
// +kubebuilder:object:generate=true
// +groupName=agent.kubernetes-fleet.io
// +versionName=v1
package agent

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the only version.
var GroupVersion = schema.GroupVersion{Group: "agent.kubernetes-fleet.io", Version: "v1"}

// AddToScheme registers the group's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion,
		&Work{}, &WorkList{},
		&MemberReport{}, &MemberReportList{},
		&Decision{}, &DecisionList{},
		&Inventory{}, &InventoryList{},
	)
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
