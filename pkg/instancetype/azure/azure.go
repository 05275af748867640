// Package azure lists Azure's virtual machine sizes, and estimates their nodes by AKS's rules.
package azure

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v8"
	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/pkg/cloud/azure"
	"github.com/flotilla-fleet/flotilla/pkg/instancetype"
)

// Cloud is an instancetype.Cloud. Without a connection it lists nothing, and only estimates.
type Cloud struct {
	Connection *azure.Connection
}

func (c Cloud) sizes(ctx context.Context, region string) ([]*armcompute.ResourceSKU, error) {
	if c.Connection == nil {
		return nil, nil
	}
	client, err := armcompute.NewResourceSKUsClient(c.Connection.Cluster.SubscriptionID, c.Connection.Credential, c.Connection.Options)
	if err != nil {
		return nil, err
	}
	pager := client.NewListPager(&armcompute.ResourceSKUsClientListOptions{Filter: new("location eq '" + region + "'")})
	return azure.All(ctx, pager, func(page armcompute.ResourceSKUsClientListResponse) []*armcompute.ResourceSKU {
		return slices.DeleteFunc(page.Value, func(sku *armcompute.ResourceSKU) bool {
			return ptr.Deref(sku.ResourceType, "") != "virtualMachines" || sku.Name == nil
		})
	})
}

func capability(sku *armcompute.ResourceSKU, name string) string {
	for _, c := range sku.Capabilities {
		if ptr.Deref(c.Name, "") == name {
			return ptr.Deref(c.Value, "")
		}
	}
	return ""
}

// Types lists the sizes in the Resource SKUs API.
func (c Cloud) Types(ctx context.Context, region string) ([]instancetype.Hardware, error) {
	sizes, err := c.sizes(ctx, region)
	var list []instancetype.Hardware
	for _, sku := range sizes {
		number := func(name string) float64 {
			value, _ := strconv.ParseFloat(capability(sku, name), 64) // What is not listed is zero.
			return value
		}
		hardware := instancetype.Hardware{
			Name: *sku.Name, Arch: "amd64", Cores: int64(number("vCPUs")), MemoryMiB: int64(number("MemoryGB") * 1024), GPUs: int64(number("GPUs")),
		}
		// A constrained size, such as Standard_E8-4s_v5, has fewer cores than its parent.
		if available := int64(number("vCPUsAvailable")); available > 0 {
			hardware.Cores = available
		}
		if strings.EqualFold(capability(sku, "CpuArchitectureType"), "Arm64") {
			hardware.Arch = "arm64"
		}
		if hardware.Cores > 0 && hardware.MemoryMiB > 0 {
			list = append(list, hardware)
		}
	}
	return list, err
}

// Zones lists each size's zones, under the names that nodes give them.
func (c Cloud) Zones(ctx context.Context, region string) (map[string][]instancetype.Zone, error) {
	sizes, err := c.sizes(ctx, region)
	zones := map[string][]instancetype.Zone{}
	for _, sku := range sizes {
		var numbers []string
		for _, location := range sku.LocationInfo {
			for _, number := range location.Zones {
				numbers = append(numbers, ptr.Deref(number, ""))
			}
		}
		if slices.Sort(numbers); len(numbers) == 0 {
			numbers = []string{""}
		}
		for _, number := range numbers {
			zone := instancetype.Zone{OnDemand: true, Spot: strings.EqualFold(capability(sku, "LowPriorityCapable"), "True"), Restricted: restricted(sku, number)}
			if number != "" {
				zone.Name = region + "-" + number
			}
			zones[strings.ToLower(*sku.Name)] = append(zones[strings.ToLower(*sku.Name)], zone)
		}
	}
	return zones, err
}

func restricted(sku *armcompute.ResourceSKU, zone string) bool {
	return slices.ContainsFunc(sku.Restrictions, func(r *armcompute.ResourceSKURestrictions) bool {
		return ptr.Deref(r.Type, "") == armcompute.ResourceSKURestrictionsTypeLocation ||
			(r.RestrictionInfo != nil && slices.ContainsFunc(r.RestrictionInfo.Zones, func(z *string) bool { return ptr.Deref(z, "") == zone }))
	})
}
