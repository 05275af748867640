package azure

import (
	"math"
	"regexp"
	"strconv"

	"github.com/flotilla-fleet/flotilla/pkg/pricing"
)

// mixedSeries matches the sizes for which the library's table has Linux and Windows prices at random. It gives their
// family and the cores that are billed.
var mixedSeries = regexp.MustCompile(`^standard_([de])(\d+)(?:-\d+)?ad?s_v5$`)

const (
	// licenceUSD is what Windows costs for a core and an hour, in every region.
	licenceUSD = 0.046
	// diskUSD is more than a local disk adds to a core's price. Nothing else makes one core of a family dearer.
	diskUSD = 0.03
)

// removeLicences turns the Windows prices in a region's table into those for Linux.
func removeLicences(quotes map[string]pricing.Quote) {
	type size struct {
		name  string
		cores float64
	}
	families, cheapestCore := map[string][]size{}, map[string]float64{}
	for name, quote := range quotes {
		if parts := mixedSeries.FindStringSubmatch(name); parts != nil {
			cores, _ := strconv.ParseFloat(parts[2], 64) // The pattern admits only digits.
			family := parts[1]
			families[family] = append(families[family], size{name, cores})
			if cheapest, seen := cheapestCore[family]; !seen || quote.HourlyUSD/cores < cheapest {
				cheapestCore[family] = quote.HourlyUSD / cores
			}
		}
	}
	for family, sizes := range families {
		for _, s := range sizes {
			if quote := quotes[s.name]; quote.HourlyUSD/s.cores > cheapestCore[family]+diskUSD {
				quote.HourlyUSD = math.Round((quote.HourlyUSD-licenceUSD*s.cores)*1e6) / 1e6
				quotes[s.name] = quote
			}
		}
	}
}
