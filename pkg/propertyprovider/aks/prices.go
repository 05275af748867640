package aks

import (
	"context"
	"sync"
	"time"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure"
)

// PricingProvider is a caller's own source of Linux prices, in USD an hour.
type PricingProvider interface {
	OnDemandPrice(instanceType string) (float64, bool)
	LastUpdated() time.Time
}

// SpotPricingProvider is a PricingProvider that also has spot prices. With any other, spot nodes are unpriced.
type SpotPricingProvider interface {
	PricingProvider
	SpotPrice(instanceType string) (float64, bool)
}

// callerPatience is how long a collection waits for a PricingProvider before it goes on with the last answer.
const callerPatience = 500 * time.Millisecond

// callerPrices adapts a PricingProvider, which may block while it downloads, to a source that does not.
type callerPrices struct {
	provider PricingProvider

	mu      sync.Mutex
	waiting bool
	last    map[pricing.Machine]pricing.Quote
}

func newCallerPrices(provider PricingProvider) *callerPrices {
	return &callerPrices{provider: provider, last: map[pricing.Machine]pricing.Quote{}}
}

func (c *callerPrices) Quote(machine pricing.Machine) (pricing.Quote, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.waiting {
		c.waiting = true
		answered := make(chan struct{})
		go c.ask(machine, answered)
		c.mu.Unlock()
		select {
		case <-answered:
		case <-time.After(callerPatience):
		}
		c.mu.Lock()
	}
	quote, ok := c.last[machine]
	return quote, ok
}

func (c *callerPrices) ask(machine pricing.Machine, answered chan<- struct{}) {
	defer close(answered)
	usd, ok := c.price(machine)
	asOf := c.provider.LastUpdated()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting = false
	if ok && azure.Plausible(usd) {
		c.last[machine] = pricing.Quote{HourlyUSD: usd, Source: "the pricing provider", AsOf: asOf}
	} else {
		delete(c.last, machine)
	}
}

func (c *callerPrices) price(machine pricing.Machine) (float64, bool) {
	spot, hasSpot := c.provider.(SpotPricingProvider)
	switch {
	case machine.Windows || machine.InstanceType == "" || (machine.Spot && !hasSpot):
		return 0, false
	case machine.Spot:
		return spot.SpotPrice(machine.InstanceType)
	default:
		return c.provider.OnDemandPrice(machine.InstanceType)
	}
}

func (c *callerPrices) Problems() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting {
		return []string{"the pricing provider is not answering; its last prices stay in use"}
	}
	return nil
}

func (*callerPrices) Run(context.Context, func()) {}
