package hublink_test

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"google.golang.org/grpc/test/bufconn"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/flotilla-fleet/flotilla/pkg/member/hublink"
)

// The hub is in memory, so that five minutes pass at once.
func TestARotatedAuthorityIsTrustedWithinFiveMinutes(t *testing.T) {
	dir := t.TempDir()
	authorityFile, tokenFile := filepath.Join(dir, "ca.crt"), filepath.Join(dir, "token")
	for name, value := range map[string]string{"HUB_SERVER_URL": "hub.invalid", "CONFIG_PATH": tokenFile, "CA_BUNDLE": authorityFile, "HUB_CERTIFICATE_AUTHORITY": ""} {
		t.Setenv(name, value)
	}
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		var served atomic.Pointer[tls.Certificate]
		rotate := func() {
			chain, key, err := cert.GenerateSelfSignedCertKey("hub.invalid", nil, nil)
			g.Expect(err).NotTo(HaveOccurred())
			pair, err := tls.X509KeyPair(chain, key)
			g.Expect(err).NotTo(HaveOccurred())
			served.Store(&pair)
			g.Expect(os.WriteFile(authorityFile, chain, 0o600)).To(Succeed())
		}
		rotate()
		g.Expect(os.WriteFile(tokenFile, []byte("any"), 0o600)).To(Succeed())

		wire := bufconn.Listen(1 << 16)
		hub := &http.Server{Handler: http.NotFoundHandler(), ErrorLog: log.New(io.Discard, "", 0)}
		hub.SetKeepAlivesEnabled(false)
		defer hub.Close()
		go hub.Serve(tls.NewListener(wire, &tls.Config{ //nolint:errcheck // It ends with Close.
			GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return served.Load(), nil },
		}))

		link, err := hublink.New(hublink.Options{ClusterName: "east", Auth: "file"}, nil)
		g.Expect(err).NotTo(HaveOccurred())
		link.Config.Dial = func(ctx context.Context, _, _ string) (net.Conn, error) { return wire.DialContext(ctx) }
		link.Config.Proxy = http.ProxyURL(nil)
		member, err := rest.HTTPClientFor(link.Config)
		g.Expect(err).NotTo(HaveOccurred())
		ask := func() error {
			response, err := member.Get(link.Config.Host)
			if err == nil {
				err = response.Body.Close()
			}
			return err
		}
		g.Expect(ask()).To(Succeed())
		rotate()
		g.Expect(link.Explain(ask())).To(MatchError(ContainSubstring("check the certificate authority")))
		time.Sleep(5 * time.Minute)
		g.Expect(ask()).To(Succeed())
	})
}
