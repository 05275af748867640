package nodegroup

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/flotilla-fleet/flotilla/pkg/instancetype"
	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
)

// Template is what a group says of the nodes that it launches.
type Template struct {
	// Cloud names the catalogue to look the machine up in.
	Cloud    string
	Machine  pricing.Machine
	Zones    []string
	Settings instancetype.Settings

	Labels map[string]string
	Taints []corev1.Taint
	// Capacity and Allocatable override the catalogue's figures. With CPU, memory and pods, it is not consulted.
	Capacity, Allocatable corev1.ResourceList
}

// Launch is the node that a group would launch next. It is shared, and must not be changed.
type Launch struct {
	// Node has a zone only if the group has just one.
	Node      *corev1.Node
	Cloud     string
	Machine   pricing.Machine
	Estimated bool
	// HourlyUSD is zero if the price is not known.
	HourlyUSD float64
	// Daemons is what would run on the node in any case, where that is known.
	Daemons resources.Amounts
}

// Resolve works out the node.
func (t Template) Resolve(catalogue *instancetype.Catalogue) (Launch, error) {
	labels := map[string]string{corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
	if t.Machine.Windows {
		labels[corev1.LabelOSStable], t.Settings.Image = "windows", instancetype.Windows
	}
	if len(t.Zones) == 1 {
		t.Machine.Zone = t.Zones[0]
	}
	quote, priced := catalogue.Quote(t.Machine)
	launch := Launch{Cloud: t.Cloud, Machine: t.Machine}
	if priced {
		launch.HourlyUSD = quote.HourlyUSD
	}
	capacity, allocatable := corev1.ResourceList{}, corev1.ResourceList{}
	if t.Allocatable.Cpu().IsZero() || t.Allocatable.Memory().IsZero() || t.Allocatable.Pods().IsZero() {
		if t.Machine.InstanceType == "" {
			return Launch{}, errors.New("the group does not name an instance type")
		}
		resolved, err := catalogue.Get(t.Machine.Region, t.Machine.InstanceType, t.Settings)
		if err != nil {
			return Launch{}, err
		}
		capacity, allocatable, launch.Estimated = resolved.Capacity.List(), resolved.Allocatable().List(), resolved.Estimated
		labels[corev1.LabelArchStable] = cmp.Or(resolved.Labels[corev1.LabelArchStable], "amd64")
		if i := slices.IndexFunc(resolved.Offerings, func(o instancetype.Offering) bool {
			return o.CapacityType == instancetype.Reserved && o.Available
		}); i >= 0 {
			launch.HourlyUSD = resolved.Offerings[i].HourlyUSD
		}
	}
	for key, value := range map[string]string{
		corev1.LabelInstanceTypeStable: t.Machine.InstanceType, corev1.LabelTopologyRegion: t.Machine.Region, corev1.LabelTopologyZone: t.Machine.Zone,
	} {
		if value != "" {
			labels[key] = value
		}
	}
	maps.Copy(labels, t.Labels)
	maps.Copy(capacity, t.Capacity)
	maps.Copy(allocatable, t.Allocatable)
	launch.Node = &corev1.Node{
		Labels: labels,
		Spec:   corev1.NodeSpec{Taints: t.Taints},
		Status: corev1.NodeStatus{
			Capacity: capacity, Allocatable: allocatable,
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
	return launch, nil
}
