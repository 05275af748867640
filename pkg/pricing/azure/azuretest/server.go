// Package azuretest is a loopback server that follows the documented contract of Azure's Retail Prices API.
package azuretest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	retail "github.com/Azure/karpenter-provider-azure/pkg/providers/pricing/client"
)

// PageSize is the API's.
const PageSize = 1000

// Row is the pay-as-you-go Linux meter of a size. Tests vary it from there.
func Row(region, size string, usd float64) retail.Item {
	name := strings.ReplaceAll(strings.TrimPrefix(size, "Standard_"), "_", " ")
	return retail.Item{
		CurrencyCode: "USD", RetailPrice: usd, UnitPrice: usd, UnitOfMeasure: "1 Hour", Type: "Consumption",
		ArmRegionName: region, ArmSkuName: size, SkuName: name, MeterName: name, ProductName: "Virtual Machines DSv3 Series",
		ServiceName: "Virtual Machines", ServiceFamily: "Compute", IsPrimaryMeterRegion: true,
		EffectiveStartDate: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC),
	}
}

// Server serves rows.
type Server struct {
	*httptest.Server

	mu        sync.Mutex
	rows      []retail.Item
	interfere Interference
	requests  int
}

// Interference may change a page, or answer in its place and return true.
type Interference func(w http.ResponseWriter, r *http.Request, page *retail.ProductsPricePage) bool

// NewServer starts a server.
func NewServer(rows ...retail.Item) *Server {
	s := &Server{rows: rows}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// Set replaces the rows and the interference, which may be nil.
func (s *Server) Set(rows []retail.Item, interfere Interference) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rows, s.interfere = rows, interfere
}

// Requests counts the requests so far.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	rows, interfere := slices.Clone(s.rows), s.interfere
	s.requests++
	s.mu.Unlock()

	query := r.URL.Query()
	for term := range strings.SplitSeq(query.Get("$filter"), " and ") {
		field, quoted, _ := strings.Cut(term, " eq ")
		valueOf, known := filterFields[field]
		if !known || query.Get("api-version") != "2023-01-01-preview" {
			http.Error(w, `{"Error":{"Code":"BadRequest","Message":"Invalid OData parameters supplied"}}`, http.StatusBadRequest)
			return
		}
		// Values are case-sensitive, and a miss is no error.
		rows = slices.DeleteFunc(rows, func(row retail.Item) bool { return "'"+valueOf(row)+"'" != quoted })
	}
	skip, _ := strconv.Atoi(query.Get("$skip"))
	page := retail.ProductsPricePage{BillingCurrency: "USD", Items: rows[min(skip, len(rows)):min(skip+PageSize, len(rows))]}
	if page.Count = len(page.Items); skip+PageSize < len(rows) {
		query.Set("$skip", strconv.Itoa(skip+PageSize))
		page.NextPageLink = s.URL + r.URL.Path + "?" + query.Encode()
	}
	if interfere == nil || !interfere(w, r, &page) {
		_ = json.NewEncoder(w).Encode(page) // The client may have given up.
	}
}

var filterFields = map[string]func(retail.Item) string{
	"serviceName":   func(row retail.Item) string { return row.ServiceName },
	"priceType":     func(row retail.Item) string { return row.Type },
	"armRegionName": func(row retail.Item) string { return row.ArmRegionName },
}
