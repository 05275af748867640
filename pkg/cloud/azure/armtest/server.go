// Package armtest serves on loopback the parts of Entra ID and Azure Resource Manager that the agent calls, in their
// own wire formats.
package armtest

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v8"

	"github.com/flotilla-fleet/flotilla/pkg/cloud/azure"
)

const (
	subscription = "/subscriptions/00000000-0000-0000-0000-000000000000"
	// ClusterID is that of the one cluster, which is in Region.
	ClusterID = subscription + "/resourceGroups/fleet/providers/Microsoft.ContainerService/managedClusters/member"
	Region    = "eastus"

	token = "loopback-token"
	// pageSize is small, so that every list takes several pages.
	pageSize = 2
)

// Server is one subscription. Its fields are changed through Edit.
type Server struct {
	*httptest.Server

	Sizes []*armcompute.ResourceSKU
	Pools map[string]*Pool
	// Throttled counts the calls that are still to be throttled.
	Throttled int
	// OnCreate and OnDelete stand in for a machine's kubelet.
	OnCreate, OnDelete func(pool string, machine Machine)

	mu         sync.Mutex
	operations []*operation
	serial     int
}

// New starts a server.
func New() *Server {
	s := &Server{Pools: map[string]*Pool{}, OnCreate: func(string, Machine) {}, OnDelete: func(string, Machine) {}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /tenant/v2.0/.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"issuer":"%[1]s/v2.0","authorization_endpoint":"%[1]s/oauth2/v2.0/authorize","token_endpoint":"%[1]s/oauth2/v2.0/token"}`, s.URL+"/tenant")
	})
	mux.HandleFunc("POST /tenant/oauth2/v2.0/token", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"token_type":"Bearer","expires_in":3600,"access_token":%q}`, token)
	})
	const pool = ClusterID + "/agentPools/{pool}"
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET " + subscription + "/providers/Microsoft.Compute/skus": func(w http.ResponseWriter, r *http.Request) { writePage(s, w, r, s.Sizes) },
		"GET " + ClusterID:                 func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"location":%q}`, Region) },
		"GET " + pool:                      s.onPool(s.getPool),
		"PUT " + pool:                      s.onPool(s.putPool),
		"GET " + pool + "/machines":        s.onPool(s.listMachines),
		"POST " + pool + "/deleteMachines": s.onPool(s.deleteMachines),
		"GET /operations/{number}":         s.pollOperation,
	} {
		mux.HandleFunc(pattern, s.guarded(handler))
	}
	s.Server = httptest.NewTLSServer(mux)
	return s
}

func (s *Server) guarded(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token:
			refuse(w, http.StatusUnauthorized, "AuthenticationFailed", "The token is missing.")
		case s.Throttled > 0:
			s.Throttled--
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests, "Throttled", "The request limit has been exceeded.")
		default:
			next(w, r)
		}
	}
}

// refuse answers as AKS does, with no wrapper around the error.
func refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"code":%q,"message":%q}`, code, message)
}

func writePage[T any](s *Server, w http.ResponseWriter, r *http.Request, items []T) {
	first, _ := strconv.Atoi(r.FormValue("$skipToken"))
	page := struct {
		Value    []T    `json:"value"`
		NextLink string `json:"nextLink,omitempty"`
	}{Value: items[min(first, len(items)):min(first+pageSize, len(items))]}
	if first+pageSize < len(items) {
		page.NextLink = fmt.Sprintf("%s%s?$skipToken=%d", s.URL, r.URL.Path, first+pageSize)
	}
	_ = json.NewEncoder(w).Encode(page) // The client has gone.
}

// Edit reads or changes the subscription between calls.
func (s *Server) Edit(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
}

// Env has azidentity sign in at the server, and nowhere else. It writes the server's certificate into a folder.
func (s *Server) Env(dir string) ([]string, error) {
	certificate := filepath.Join(dir, "azure.crt")
	return []string{
		"AZURE_TOKEN_CREDENTIALS=EnvironmentCredential", "AZURE_AUTHORITY_HOST=" + s.URL, "SSL_CERT_FILE=" + certificate,
		"AZURE_TENANT_ID=tenant", "AZURE_CLIENT_ID=client", "AZURE_CLIENT_SECRET=test",
	}, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}), 0o600)
}

// Connect connects a test to the server, and closes the server when the test ends.
func (s *Server) Connect(t interface {
	Setenv(key, value string)
	TempDir() string
	Cleanup(func())
},
) (*azure.Connection, error) {
	t.Cleanup(s.Close)
	env, err := s.Env(t.TempDir())
	if err != nil {
		return nil, err
	}
	for _, setting := range env {
		key, value, _ := strings.Cut(setting, "=")
		t.Setenv(key, value)
	}
	return azure.Connect(ClusterID, s.URL, s.Client())
}

// Size is a virtual machine size that is sold in three zones. Capabilities are further names and values, in turn.
func Size(name string, cores, gib int, capabilities ...string) *armcompute.ResourceSKU {
	sku := &armcompute.ResourceSKU{
		Name: &name, ResourceType: new("virtualMachines"),
		LocationInfo: []*armcompute.ResourceSKULocationInfo{{Location: new(Region), Zones: []*string{new("2"), new("1"), new("3")}}},
	}
	capabilities = append(capabilities, "vCPUs", strconv.Itoa(cores), "MemoryGB", strconv.Itoa(gib))
	for i := 0; i < len(capabilities); i += 2 {
		sku.Capabilities = append(sku.Capabilities, &armcompute.ResourceSKUCapabilities{Name: &capabilities[i], Value: &capabilities[i+1]})
	}
	return sku
}
