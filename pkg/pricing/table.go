package pricing

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// column is a field of a price file.
type column string

const (
	instanceTypeColumn column = "instanceType"
	priceColumn        column = "price"
	regionColumn       column = "region"
	osColumn           column = "os"
	capacityTypeColumn column = "capacityType"
	currencyColumn     column = "currency"
	noteColumn         column = "note"

	columnList = "instanceType, price, region, os, capacityType, currency and note"
)

// columns holds each column's spellings, as fold leaves them.
var columns = map[string]column{
	"instancetype": instanceTypeColumn, "sku": instanceTypeColumn, "vmsize": instanceTypeColumn,
	"price": priceColumn, "hourlyprice": priceColumn,
	"region": regionColumn, "os": osColumn, "capacitytype": capacityTypeColumn, "currency": currencyColumn,
	"note": noteColumn, "notes": noteColumn, "comment": noteColumn, "comments": noteColumn, "remarks": noteColumn,
}

func columnNamed(name string) (column, bool) {
	c, ok := columns[fold(name)]
	return c, ok
}

// fold keeps only letters and digits, in lower case, so that "Instance Type" and "instance_type" are one name.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// row is one entry of a price file, in either format.
type row struct {
	line  int
	cells map[column]string
}

type listedPrice struct {
	usd  float64
	line int
}

// table is keyed in lower case. An empty region stands for any.
type table map[Machine]listedPrice

func newTable(rows []row) (table, error) {
	if len(rows) == 0 {
		return nil, errors.New("it holds no prices")
	}
	prices := table{}
	for _, r := range rows {
		machine, err := r.machine()
		var usd float64
		if err == nil {
			usd, err = r.price()
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", r.line, err)
		}
		if earlier, ok := prices[machine]; ok && earlier.usd != usd {
			return nil, fmt.Errorf("lines %d and %d give different prices for %s", earlier.line, r.line, r.cells[instanceTypeColumn])
		}
		prices[machine] = listedPrice{usd: usd, line: r.line}
	}
	return prices, nil
}

// labelValue matches what a node's label can hold, in lower case.
var labelValue = regexp.MustCompile(`^[a-z0-9]([a-z0-9._-]*[a-z0-9])?$`)

func (r row) machine() (Machine, error) {
	machine := Machine{
		InstanceType: strings.ToLower(r.cells[instanceTypeColumn]),
		// Azure's portal writes "East US" for eastus.
		Region: strings.ToLower(strings.Join(strings.Fields(r.cells[regionColumn]), "")),
	}
	if !labelValue.MatchString(machine.InstanceType) {
		return machine, fmt.Errorf("instanceType %q is not a name such as Standard_D4s_v3", r.cells[instanceTypeColumn])
	}
	if machine.Region != "" && !labelValue.MatchString(machine.Region) {
		return machine, fmt.Errorf("region %q is not a name such as eastus", r.cells[regionColumn])
	}
	switch fold(r.cells[osColumn]) {
	case "", "linux":
	case "windows":
		machine.Windows = true
	default:
		return machine, fmt.Errorf("os %q is neither linux nor windows", r.cells[osColumn])
	}
	switch fold(r.cells[capacityTypeColumn]) {
	case "", "ondemand", "regular":
	case "spot":
		machine.Spot = true
	default:
		return machine, fmt.Errorf("capacityType %q is neither on-demand nor spot", r.cells[capacityTypeColumn])
	}
	return machine, nil
}

var (
	decimalPattern = regexp.MustCompile(`^\d*[.,]?\d+([eE][-+]?\d{1,2})?$`)
	// thousandsPattern matches a number such as 1,234, which is a thousand times more in English than in German.
	thousandsPattern = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
)

func (r row) price() (float64, error) {
	if currency := r.cells[currencyColumn]; currency != "" && fold(currency) != "usd" {
		return 0, fmt.Errorf("currency %q is not USD, in which the whole fleet is compared", currency)
	}
	text := strings.TrimSpace(strings.Trim(r.cells[priceColumn], "$"))
	if thousandsPattern.MatchString(text) {
		return 0, fmt.Errorf("price %q is ambiguous; write it with a decimal point", text)
	}
	usd, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !decimalPattern.MatchString(text) || usd == 0 {
		return 0, fmt.Errorf("price %q is not a number of USD an hour above zero, such as 0.192", r.cells[priceColumn])
	}
	return usd, nil
}
