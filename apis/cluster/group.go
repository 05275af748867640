// Package cluster is the cluster.kubernetes-fleet.io API: the members of a fleet and what they report.
// One set of types serves every version.
//
// +kubebuilder:object:generate=true
// +groupName=cluster.kubernetes-fleet.io
// +versionName=v1beta1
package cluster

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the stored version.
var GroupVersion = schema.GroupVersion{Group: "cluster.kubernetes-fleet.io", Version: "v1beta1"}

// AddToScheme registers the group's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &MemberCluster{}, &MemberClusterList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
