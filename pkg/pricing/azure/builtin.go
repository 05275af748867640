// Package azure has the prices of Azure virtual machines: from the Retail Prices API, and from a built-in table.
package azure

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/Azure/karpenter-provider-azure/pkg/auth"
	karpenter "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

// Plausible reports whether a price is real: karpenter-provider-azure answers 999 for sizes that it has no price for.
func Plausible(hourlyUSD float64) bool {
	return hourlyUSD > 0 && hourlyUSD != karpenter.MissingPrice
}

// BuiltIn is the table of karpenter-provider-azure. It has on-demand Linux prices only.
type BuiltIn struct {
	mu      sync.Mutex
	regions map[string]map[string]pricing.Quote
}

// Quote looks the machine up in its region's table.
func (b *BuiltIn) Quote(machine pricing.Machine) (pricing.Quote, bool) {
	if machine.Spot || machine.Windows {
		return pricing.Quote{}, false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.regions == nil {
		b.regions = map[string]map[string]pricing.Quote{}
	}
	if _, loaded := b.regions[machine.Region]; !loaded {
		b.regions[machine.Region] = builtInRegion(machine.Region)
	}
	quote, ok := b.regions[machine.Region][strings.ToLower(machine.InstanceType)]
	return quote, ok
}

func builtInRegion(region string) map[string]pricing.Quote {
	// The library would answer for an unknown region with the prices of eastus.
	if !slices.Contains(karpenter.Regions(), region) {
		return nil
	}
	// Outside the public cloud, the provider serves its table and calls no API.
	provider := karpenter.NewProvider(context.Background(), &auth.Environment{}, nil, region, nil)
	quotes := map[string]pricing.Quote{}
	for _, size := range provider.InstanceTypes() {
		if usd, ok := provider.OnDemandPrice(size); ok && Plausible(usd) {
			quotes[strings.ToLower(size)] = pricing.Quote{HourlyUSD: usd, Source: "the built-in table", AsOf: provider.OnDemandLastUpdated()}
		}
	}
	removeLicences(quotes)
	return quotes
}

// Run has nothing to do: the table never changes.
func (*BuiltIn) Run(context.Context, func()) {}

// Problems are none.
func (*BuiltIn) Problems() []string { return nil }
