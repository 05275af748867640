package azure

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/clock"

	"github.com/flotilla-fleet/flotilla/pkg/bell"
	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

const (
	refreshPeriod = 12 * time.Hour
	firstRetry    = time.Minute
	slowestRetry  = time.Hour
	// jitter keeps a fleet that started together from calling together.
	jitter = 0.2
)

// regionPattern is checked before a region, which comes from a node label, is written into a query.
var regionPattern = regexp.MustCompile(`^[a-z0-9]+$`)

// Feed keeps the Retail Prices API's prices for each region that it is asked about. No look-up waits for a download.
type Feed struct {
	api   *RetailAPI
	clock clock.Clock
	asked bell.Bell

	mu      sync.Mutex
	regions map[string]*regionState
	quotes  map[pricing.Machine]pricing.Quote
}

type regionState struct {
	followed bool
	problem  error
}

// NewFeed makes a feed that is empty until it runs.
func NewFeed(api *RetailAPI, clock clock.Clock) *Feed {
	return &Feed{
		api: api, clock: clock, asked: bell.New(),
		regions: map[string]*regionState{}, quotes: map[pricing.Machine]pricing.Quote{},
	}
}

// Quote gives the last good price. The first question about a region starts its download.
func (f *Feed) Quote(machine pricing.Machine) (pricing.Quote, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.regions[machine.Region] == nil && regionPattern.MatchString(machine.Region) {
		f.regions[machine.Region] = &regionState{}
		f.asked.Ring()
	}
	machine.InstanceType = strings.ToLower(machine.InstanceType)
	quote, ok := f.quotes[machine]
	return quote, ok
}

// Run follows every region that is asked about.
func (f *Feed) Run(ctx context.Context, changed func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.asked:
		}
		f.mu.Lock()
		for region, state := range f.regions {
			if !state.followed {
				state.followed = true
				go f.follow(ctx, region, changed)
			}
		}
		f.mu.Unlock()
	}
}

func (f *Feed) follow(ctx context.Context, region string, changed func()) {
	retry := firstRetry
	for {
		pause := refreshPeriod
		if f.refresh(ctx, region) {
			retry = firstRetry
		} else {
			pause, retry = retry, min(2*retry, slowestRetry)
		}
		changed()
		select {
		case <-ctx.Done():
			return
		case <-f.clock.After(wait.Jitter(pause, jitter)):
		}
	}
}

func (f *Feed) refresh(ctx context.Context, region string) bool {
	rows, err := f.api.rows(ctx, region)
	quotes := choosePrices(rows, region, f.clock.Now())
	if err == nil && len(quotes) == 0 {
		err = errNoPrices
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.regions[region].problem = err
	// Merged, not replaced: an answer that leaves a size out does not lose its price.
	maps.Copy(f.quotes, quotes)
	return err == nil
}

// Problems names the regions whose last download failed.
func (f *Feed) Problems() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	var problems []string
	for _, region := range slices.Sorted(maps.Keys(f.regions)) {
		if err := f.regions[region].problem; err != nil {
			problems = append(problems, fmt.Sprintf("%s failed for %s: %v", feedName, region, err))
		}
	}
	return problems
}
