package chaos_test

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// link is a proxy on loopback between one agent and the hub. Each trouble holds while its count is above zero.
type link struct {
	server *httptest.Server

	cut, slow, throttled, unauthorized atomic.Int32
	// deaf links deliver requests, and lose the answers.
	deaf atomic.Int32
	// blindBefore silences the watches that were opened before a time, and leaves them open.
	blindBefore atomic.Int64
	// skew is added to the times that the agent sends, which is all that the hub sees of its clock.
	skew atomic.Int64
	// leaseRenewedAt tells the hub's leader.
	leaseRenewedAt atomic.Int64
}

// newLink has the rights of a user, or if that is empty, the administrator's.
func newLink(hub *rest.Config, user string) *link {
	GinkgoHelper()
	hub = rest.CopyConfig(hub)
	hub.Impersonate.UserName = user
	transport, err := rest.TransportFor(hub)
	Expect(err).NotTo(HaveOccurred())
	target, err := url.Parse(hub.Host)
	Expect(err).NotTo(HaveOccurred())
	l, quiet := &link{}, log.New(io.Discard, "", 0)
	proxy := &httputil.ReverseProxy{
		Transport: transport, FlushInterval: -1, ErrorLog: quiet, ModifyResponse: l.answer,
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target); r.Out.Header.Del("Authorization") },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	l.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case l.cut.Load() > 0:
			panic(http.ErrAbortHandler)
		case l.throttled.Load() > 0:
			w.Header().Set("Retry-After", "1")
			refuse(w, apierrors.NewTooManyRequests("slow down", 1))
		case l.unauthorized.Load() > 0:
			refuse(w, apierrors.NewUnauthorized("who is that"))
		default:
			l.shiftTimes(r)
			proxy.ServeHTTP(w, r)
		}
	}))
	l.server.EnableHTTP2, l.server.Config.ErrorLog = true, quiet
	l.server.StartTLS()
	DeferCleanup(func() { l.cut.Add(1); l.server.CloseClientConnections(); l.server.Close() })
	return l
}

func (l *link) config() *rest.Config {
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: l.server.Certificate().Raw})
	return &rest.Config{Host: l.server.URL, BearerToken: "any", CAData: authority}
}

func refuse(w http.ResponseWriter, err *apierrors.StatusError) {
	err.ErrStatus.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(err.ErrStatus.Code))
	_ = json.NewEncoder(w).Encode(err.ErrStatus) // The agent may be dead.
}

func (l *link) answer(response *http.Response) error {
	request := response.Request
	if request.Method == http.MethodPut && strings.Contains(request.URL.Path, "/leases/") && response.StatusCode == http.StatusOK {
		l.leaseRenewedAt.Store(time.Now().UnixNano())
	}
	if l.deaf.Load() > 0 && request.Method != http.MethodGet {
		return io.ErrUnexpectedEOF
	}
	response.Body = slowBody{ReadCloser: response.Body, link: l, request: request, opened: time.Now().UnixNano()}
	return nil
}

// slowBody also delays the watches that were open before the link became slow.
type slowBody struct {
	io.ReadCloser
	link    *link
	request *http.Request
	opened  int64
}

func (b slowBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	if b.opened < b.link.blindBefore.Load() && b.request.URL.Query().Has("watch") {
		<-b.request.Context().Done()
		return 0, io.EOF
	}
	if n > 0 && b.link.slow.Load() > 0 {
		time.Sleep(400 * time.Millisecond)
	}
	return n, err
}

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`)

func (l *link) shiftTimes(r *http.Request) {
	skew := time.Duration(l.skew.Load())
	if skew == 0 || r.Method != http.MethodPatch {
		return
	}
	body, _ := io.ReadAll(r.Body) // The hub refuses one that is cut short.
	r.Body = io.NopCloser(bytes.NewReader(timestamp.ReplaceAllFunc(body, func(text []byte) []byte {
		const layout = "2006-01-02T15:04:05"
		sent, _ := time.Parse(layout, string(text)) // The agent wrote it.
		return sent.Add(skew).AppendFormat(nil, layout)
	})))
}
