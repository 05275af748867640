// Package aws has the prices of EC2 instances that run Linux: from AWS's APIs, and from a built-in table.
package aws

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	karpenter "github.com/aws/karpenter-provider-aws/pkg/providers/pricing"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

type regionTable struct {
	prices map[types.InstanceType]float64
	asOf   time.Time
}

// takeTables empties the library's tables, and gives what they held. Its provider would otherwise answer with the
// price in us-east-1 for whatever a download left out. China's table is passed over: it is not in USD.
var takeTables = sync.OnceValue(func() map[string]regionTable {
	tables := map[string]regionTable{}
	take := func(regions map[string]map[types.InstanceType]float64, asOf time.Time) {
		for region, prices := range regions {
			tables[region] = regionTable{prices: maps.Clone(prices), asOf: asOf}
			clear(prices)
		}
	}
	take(karpenter.InitialOnDemandPricesAWS, time.Date(2026, time.July, 20, 0, 0, 0, 0, time.UTC))
	take(karpenter.InitialOnDemandPricesUSGov, time.Date(2026, time.August, 24, 0, 0, 0, 0, time.UTC))
	return tables
})

// BuiltIn is the table of karpenter-provider-aws. It has on-demand prices for us-east-1 and GovCloud.
type BuiltIn struct{}

// Quote looks the machine up in its region's table.
func (BuiltIn) Quote(machine pricing.Machine) (pricing.Quote, bool) {
	table := takeTables()[machine.Region]
	usd := table.prices[types.InstanceType(strings.ToLower(machine.InstanceType))]
	if usd <= 0 || machine.Spot || machine.Windows {
		return pricing.Quote{}, false
	}
	return pricing.Quote{HourlyUSD: usd, Source: "the built-in table", AsOf: table.asOf}, true
}

// Run has nothing to do: the table never changes.
func (BuiltIn) Run(context.Context, func()) {}

// Problems are none.
func (BuiltIn) Problems() []string { return nil }
