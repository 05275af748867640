package azure

import (
	"cmp"
	"slices"
	"strings"
	"time"

	retail "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing/client"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

// choosePrices picks each machine's price from the several meters that name its size. The order of the rows does
// not matter.
func choosePrices(rows []retail.Item, region string, now time.Time) map[pricing.Machine]pricing.Quote {
	meters := map[pricing.Machine][]retail.Item{}
	for _, row := range rows {
		if row.ArmRegionName != region || !billsAVirtualMachine(row) || !inEffect(row, now) {
			continue
		}
		// The operating system and the priority exist only in the names.
		machine := pricing.Machine{
			Region:       region,
			InstanceType: strings.ToLower(row.ArmSkuName),
			Windows:      strings.HasSuffix(row.ProductName, " Windows"),
			Spot:         strings.HasSuffix(row.SkuName, " Spot"),
		}
		meters[machine] = append(meters[machine], row)
	}
	quotes := make(map[pricing.Machine]pricing.Quote, len(meters))
	for machine, candidates := range meters {
		best := slices.MaxFunc(candidates, func(a, b retail.Item) int {
			return cmp.Or(compareStanding(a, b), cmp.Compare(a.RetailPrice, b.RetailPrice))
		})
		quotes[machine] = pricing.Quote{
			HourlyUSD: best.RetailPrice, Source: feedName, AsOf: now,
			Ambiguous: slices.ContainsFunc(candidates, func(other retail.Item) bool {
				return compareStanding(other, best) == 0 && other.RetailPrice != best.RetailPrice
			}),
		}
	}
	return quotes
}

func billsAVirtualMachine(row retail.Item) bool {
	product := strings.ReplaceAll(row.ProductName, " ", "")
	return row.Type == "Consumption" && row.CurrencyCode == "USD" && row.UnitOfMeasure == "1 Hour" &&
		row.RetailPrice > 0 && row.TierMinimumUnits == 0 && row.ArmSkuName != "" &&
		!strings.Contains(product, "CloudServices") && !strings.Contains(product, "DedicatedHost") &&
		!strings.HasSuffix(row.MeterName, " Low Priority") && !strings.HasSuffix(row.SkuName, " Low Priority")
}

func inEffect(row retail.Item, now time.Time) bool {
	return !row.EffectiveStartDate.After(now) && (row.EffectiveEndDate.IsZero() || row.EffectiveEndDate.After(now))
}

// compareStanding ranks a primary meter above another, and then the newer above the older.
func compareStanding(a, b retail.Item) int {
	switch {
	case a.IsPrimaryMeterRegion == b.IsPrimaryMeterRegion:
		return a.EffectiveStartDate.Compare(b.EffectiveStartDate)
	case a.IsPrimaryMeterRegion:
		return 1
	default:
		return -1
	}
}
