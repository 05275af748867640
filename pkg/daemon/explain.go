package daemon

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"syscall"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Explain puts the likely cause, in plain words, in front of an error from the API server at host. Errors that
// are not about reaching it pass unchanged.
func Explain(host string, err error) error {
	var cause string
	var network net.Error
	switch {
	case apierrors.IsUnauthorized(err):
		cause = "it rejected the credentials: the token or client certificate is wrong or has expired"
	case errors.As(err, new(x509.HostnameError)):
		cause = "its certificate is for another name: check the address"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		cause = "its certificate cannot be verified: check the certificate authority"
	case errors.As(err, new(*net.DNSError)):
		cause = "its name does not resolve: check the address"
	case errors.Is(err, syscall.ECONNREFUSED):
		cause = "nothing listens there: check the address and port"
	case errors.As(err, &network) && network.Timeout():
		cause = "it does not answer: check the address and firewalls"
	case errors.As(err, &network):
		cause = "the connection failed"
	default:
		return err
	}
	return fmt.Errorf("cannot use the API server at %s: %s (%w)", host, cause, err)
}
