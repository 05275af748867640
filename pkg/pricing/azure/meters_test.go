package azure

import (
	"testing"
	"time"

	retail "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing/client"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure/azuretest"
)

func TestTheRightRowWinsInAnyOrder(t *testing.T) {
	now := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	row := func(usd float64, change func(*retail.Item)) retail.Item {
		item := azuretest.Row("eastus", "Standard_D4s_v3", usd)
		change(&item)
		return item
	}
	rows := []retail.Item{
		row(0.192, func(r *retail.Item) { r.ProductName += " Linux" }),
		row(0.376, func(r *retail.Item) { r.ProductName += " Windows" }),
		row(0.031, func(r *retail.Item) { r.SkuName += " Spot" }),
		row(0.060, func(r *retail.Item) { r.SkuName += " Spot"; r.ProductName += " Windows" }),
		row(0.061, func(r *retail.Item) { r.SkuName += " Spot"; r.ProductName += " Windows" }),
		row(9, func(r *retail.Item) { r.MeterName += " Low Priority" }),
		row(9, func(r *retail.Item) { r.ProductName = "DSv3 Series Cloud Services" }),
		row(9, func(r *retail.Item) { r.ProductName = "Dadsv5 Series CloudServices" }),
		row(9, func(r *retail.Item) { r.Type = "DevTestConsumption" }),
		row(9, func(r *retail.Item) { r.Type = "Reservation" }),
		row(9, func(r *retail.Item) { r.UnitOfMeasure = "1/Month" }),
		row(9, func(r *retail.Item) { r.CurrencyCode = "EUR" }),
		row(9, func(r *retail.Item) { r.ArmRegionName = "westus" }),
		row(9, func(r *retail.Item) { r.IsPrimaryMeterRegion = false }),
		row(9, func(r *retail.Item) { r.EffectiveStartDate = now.Add(time.Hour) }),
		row(9, func(r *retail.Item) { r.EffectiveStartDate = r.EffectiveStartDate.AddDate(-1, 0, 0) }),
		row(9, func(r *retail.Item) { r.EffectiveEndDate = now.Add(-time.Hour) }),
		row(0, func(r *retail.Item) { r.EffectiveStartDate = now.Add(-time.Hour) }),
	}
	machine := func(windows, spot bool) pricing.Machine {
		return pricing.Machine{Region: "eastus", InstanceType: "standard_d4s_v3", Windows: windows, Spot: spot}
	}
	quote := func(usd float64, ambiguous bool) pricing.Quote {
		return pricing.Quote{HourlyUSD: usd, Source: feedName, AsOf: now, Ambiguous: ambiguous}
	}
	rapid.Check(t, func(t *rapid.T) {
		NewWithT(t).Expect(choosePrices(rapid.Permutation(rows).Draw(t, "rows"), "eastus", now)).To(Equal(map[pricing.Machine]pricing.Quote{
			machine(false, false): quote(0.192, false), machine(true, false): quote(0.376, false),
			machine(false, true): quote(0.031, false), machine(true, true): quote(0.061, true),
		}))
	})
}

func TestTheAPIsOwnLinksSpellOutThePort(t *testing.T) {
	g := NewWithT(t)
	api, err := NewRetailAPI("https://prices.example/api/retail/prices", time.Second)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(api.isOwn("https://prices.example:443/api/retail/prices?$skip=1000")).To(BeTrue())
	g.Expect(api.isOwn("http://prices.example/api/retail/prices")).To(BeFalse())
}
