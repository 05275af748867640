package azure_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	karpenter "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing"
	retail "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing/client"
	. "github.com/onsi/gomega"
	testclock "k8s.io/utils/clock/testing"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure/azuretest"
)

// harness is a feed of 2,500 sizes, which is three pages, in eastus.
type harness struct {
	*WithT
	server    *azuretest.Server
	feed      *pricing.Feed
	clock     *testclock.FakeClock
	refreshed chan struct{}
}

func size(i int) pricing.Machine {
	return pricing.Machine{Region: "eastus", InstanceType: fmt.Sprint("Standard_S", i)}
}

func rows(count int, usd float64) []retail.Item {
	all := []retail.Item{azuretest.Row("westus", size(0).InstanceType, 77)}
	for i := range count {
		all = append(all, azuretest.Row("eastus", size(i).InstanceType, usd))
	}
	return all
}

func start(t *testing.T, pageTimeout time.Duration, interfere azuretest.Interference) *harness {
	h := &harness{WithT: NewWithT(t), server: azuretest.NewServer(), clock: testclock.NewFakeClock(time.Now()), refreshed: make(chan struct{}, 9)}
	t.Cleanup(h.server.Close)
	h.SetDefaultEventuallyTimeout(time.Minute)
	h.server.Set(rows(2500, 1), interfere)
	api, err := azure.NewRetailAPI(h.server.URL+"/api/retail/prices", pageTimeout)
	h.Expect(err).NotTo(HaveOccurred())
	h.feed = azure.NewFeed(api, h.clock)
	go h.feed.Run(t.Context(), func() { h.refreshed <- struct{}{} })
	h.Expect(h.price(0)).To(BeZero())
	return h
}

func (h *harness) price(i int) float64 {
	quote, _ := h.feed.Quote(size(i))
	return quote.HourlyUSD
}

func (h *harness) awaitRefresh() { h.Eventually(h.refreshed).Should(Receive()) }

func (h *harness) refreshAfter(wait time.Duration) {
	h.Eventually(h.clock.HasWaiters).Should(BeTrue())
	h.clock.Step(wait)
	h.awaitRefresh()
}

// onSecondPage interferes with the first so many requests for the second page.
func onSecondPage(times int32, do azuretest.Interference) azuretest.Interference {
	var seen atomic.Int32
	return func(w http.ResponseWriter, r *http.Request, page *retail.ProductsPricePage) bool {
		return r.URL.Query().Get("$skip") == "1000" && seen.Add(1) <= times && do(w, r, page)
	}
}

func answer(code int, header, value string) azuretest.Interference {
	return func(w http.ResponseWriter, _ *http.Request, _ *retail.ProductsPricePage) bool {
		w.Header().Set(header, value)
		w.WriteHeader(code)
		return true
	}
}

func TestEveryPageIsRead(t *testing.T) {
	for name, interfere := range map[string]azuretest.Interference{
		"plainly":          nil,
		"through an error": onSecondPage(2, answer(http.StatusBadGateway, "Server", "proxy")),
		"without the links": func(_ http.ResponseWriter, _ *http.Request, page *retail.ProductsPricePage) bool {
			page.NextPageLink = ""
			return false
		},
		"through a hang": onSecondPage(1, func(_ http.ResponseWriter, r *http.Request, _ *retail.ProductsPricePage) bool {
			<-r.Context().Done()
			return true
		}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := start(t, 2*time.Second, interfere)
			h.awaitRefresh()
			h.Expect([]float64{h.price(0), h.price(1500), h.price(2499)}).To(HaveEach(1.0))
			h.Expect(h.feed.Problems()).To(BeEmpty())
		})
	}
}

func TestThrottlingIsWaitedOut(t *testing.T) {
	for _, header := range []string{"x-ms-ratelimit-retailprices-retry-after", "Retry-After"} {
		t.Run(header, func(t *testing.T) {
			t.Parallel()
			// The server refuses for a second, which is longer than the client's own backoff would go on.
			var until atomic.Pointer[time.Time]
			h := start(t, time.Second, onSecondPage(99, func(w http.ResponseWriter, r *http.Request, page *retail.ProductsPricePage) bool {
				until.CompareAndSwap(nil, new(time.Now().Add(time.Second)))
				return time.Now().Before(*until.Load()) && answer(http.StatusTooManyRequests, header, "1")(w, r, page)
			}))
			h.awaitRefresh()
			h.Expect(h.price(2499)).To(Equal(1.0))
			h.Expect(h.server.Requests()).To(Equal(4))
		})
	}
}

func TestTheLastGoodPriceIsKept(t *testing.T) {
	h := start(t, 2*time.Second, nil)
	h.awaitRefresh()
	first := h.clock.Now()

	h.server.Set(rows(2500, 2), onSecondPage(99, answer(http.StatusForbidden, "Server", "proxy")))
	h.refreshAfter(15 * time.Hour)
	h.Expect(h.price(0)).To(Equal(1.0))
	h.Expect(h.feed.Problems()).To(ConsistOf(ContainSubstring("failed for eastus: page 2: it answered 403")))

	h.server.Set(nil, nil)
	h.refreshAfter(2 * time.Minute)
	h.Expect(h.price(0)).To(Equal(1.0))
	h.Expect(h.feed.Problems()).To(ConsistOf(ContainSubstring("lists no virtual machine prices")))

	h.server.Set(rows(10, 3), nil)
	h.refreshAfter(3 * time.Minute)
	h.Expect(h.price(0)).To(Equal(3.0))
	omitted, _ := h.feed.Quote(size(2000))
	h.Expect(omitted).To(And(HaveField("HourlyUSD", 1.0), HaveField("AsOf", first)))
	h.Expect(h.feed.Problems()).To(BeEmpty())
}

func TestALinkToAnotherServerIsNotFollowed(t *testing.T) {
	other := azuretest.NewServer()
	defer other.Close()
	h := start(t, 2*time.Second, func(_ http.ResponseWriter, _ *http.Request, page *retail.ProductsPricePage) bool {
		page.NextPageLink = other.URL
		return false
	})
	h.awaitRefresh()
	h.Expect(h.feed.Problems()).To(ConsistOf(ContainSubstring("links to another server")))
	h.Expect(other.Requests()).To(BeZero())
}

func TestARegionLabelCannotChangeTheQuery(t *testing.T) {
	h := start(t, 2*time.Second, nil)
	h.awaitRefresh()
	h.feed.Quote(pricing.Machine{Region: "x' or armRegionName eq 'westus", InstanceType: "a"})
	h.Consistently(h.server.Requests).Should(Equal(3))
}

func TestBuiltInTable(t *testing.T) {
	table := &azure.BuiltIn{}
	for machine, want := range map[pricing.Machine]float64{
		{Region: "eastus", InstanceType: "Standard_D4s_v3"}:                0.192,
		{Region: "westeurope", InstanceType: "standard_d4s_v3"}:            0.240,
		{Region: "eastus", InstanceType: "Standard_D2as_v5"}:               0.086,
		{Region: "chinanorth", InstanceType: "Standard_D4s_v3"}:            0,
		{Region: "eastus", InstanceType: "Standard_M16bs_v4"}:              0,
		{Region: "eastus", InstanceType: "Standard_D4s_v3", Spot: true}:    0,
		{Region: "eastus", InstanceType: "Standard_D4s_v3", Windows: true}: 0,
	} {
		quote, ok := table.Quote(machine)
		NewWithT(t).Expect(quote.HourlyUSD).To(Equal(want), "%+v", machine)
		NewWithT(t).Expect(ok).To(Equal(want > 0))
	}
}

func TestBuiltInTableHasOnePriceForACoreOfASeries(t *testing.T) {
	g, table, compared := NewWithT(t), &azure.BuiltIn{}, 0
	for _, region := range karpenter.Regions() {
		for _, family := range []string{"D", "E"} {
			var plain, withDisk []float64
			for _, cores := range []float64{2, 4, 8, 16, 32, 48, 64, 96} {
				for series, rates := range map[string]*[]float64{"as_v5": &plain, "ads_v5": &withDisk} {
					if quote, ok := table.Quote(pricing.Machine{Region: region, InstanceType: fmt.Sprint("Standard_", family, cores, series)}); ok {
						*rates = append(*rates, quote.HourlyUSD/cores)
					}
				}
			}
			if len(plain) == 0 || len(withDisk) == 0 {
				continue
			}
			compared++
			g.Expect(plain).To(HaveEach(BeNumerically("~", plain[0], 0.001)), region)
			g.Expect(withDisk).To(HaveEach(BeNumerically("~", withDisk[0], 0.001)), region)
			g.Expect(withDisk[0]/plain[0]).To(BeNumerically("~", 1.2, 0.15), region)
		}
	}
	g.Expect(compared).To(BeNumerically(">", 100))
}
