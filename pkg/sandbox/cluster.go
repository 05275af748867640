package sandbox

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/daemon"
)

// Cluster is one control plane on loopback.
type Cluster struct {
	Name string
	// Config and Client are an administrator's, and Kubeconfig is the file that holds the same.
	Config     *rest.Config
	Client     client.WithWatch
	Kubeconfig string

	// The API server accepts client certificates from this authority.
	ClientCA    *x509.Certificate
	ClientCAKey crypto.Signer

	// APIServer is the cluster's kube-apiserver, and Agent its hub or member agent, once it has one.
	APIServer *Process
	Agent     *Process
	// HubMetrics is the address of a hub agent's metrics.
	HubMetrics string

	// AgentFlags are added to the command line of the member agent, when the cluster joins.
	AgentFlags []string

	sandbox *Sandbox
	dir     string
	// components are the control plane, with etcd first.
	components []*Process
}

// StartAPIServer starts a cluster that has only etcd and an API server.
func (s *Sandbox) StartAPIServer(ctx context.Context, name string) (*Cluster, error) {
	c := &Cluster{Name: name, sandbox: s, dir: filepath.Join(s.Dir, name)}
	if err := os.Mkdir(c.dir, 0o700); err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	if err := c.writeCredentials(port); err != nil {
		return nil, fmt.Errorf("making the credentials of %s: %w", name, err)
	}
	const peerSocket = "unix://etcd-peer.sock:0"
	etcd := c.component("etcd", "--data-dir="+etcdFolder, "--unsafe-no-fsync", "--log-level=error",
		"--listen-client-urls="+etcdSocket, "--advertise-client-urls="+etcdSocket,
		"--listen-peer-urls="+peerSocket, "--initial-advertise-peer-urls="+peerSocket,
		"--initial-cluster=default="+peerSocket)
	c.APIServer = c.component("kube-apiserver", "--etcd-servers="+etcdSocket,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		fmt.Sprintf("--secure-port=%d", port), "--tls-cert-file=server.crt", "--tls-private-key-file=server.key",
		"--token-auth-file=tokens.csv", "--client-ca-file=clients.crt", "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/16",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=signing.key",
		"--service-account-signing-key-file=signing.key", "--allow-privileged=true")
	if err := errors.Join(etcd.Start(), c.APIServer.Start()); err != nil {
		return nil, err
	}
	if err := c.WaitReady(ctx); err != nil {
		return nil, err
	}
	c.Client, err = client.NewWithWatch(c.Config, client.Options{Scheme: daemon.Scheme})
	return c, err
}

// StartCluster starts a whole cluster. One with node pools also gets a scheduler, and kwok in place of kubelets.
func (s *Sandbox) StartCluster(ctx context.Context, name string, pools ...Pool) (*Cluster, error) {
	c, err := s.StartAPIServer(ctx, name)
	if err != nil {
		return nil, err
	}
	common := []string{"--kubeconfig=" + c.Kubeconfig, "--secure-port=0", "--leader-elect=false", "--kube-api-qps=500"}
	errs := []error{c.component("kube-controller-manager", slices.Concat(common, []string{
		"--use-service-account-credentials", "--service-account-private-key-file=signing.key",
		"--root-ca-file=ca.crt", "--kube-api-burst=500",
	})...).Start()}
	if len(pools) > 0 {
		errs = append(errs,
			c.component("kube-scheduler", common...).Start(),
			c.component("kwok", "--kubeconfig="+c.Kubeconfig).Start())
	}
	for _, pool := range pools {
		errs = append(errs, c.AddPool(ctx, pool))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	return c, s.await(ctx, "the controllers and nodes of "+name, c.checkSettled)
}

// AddPool creates a pool's nodes. For an autoscaled pool, it defines the pool and adds to AgentFlags.
func (c *Cluster) AddPool(ctx context.Context, pool Pool) error {
	var errs []error
	for i := range pool.Count {
		errs = append(errs, c.Client.Create(ctx, pool.Node(i)))
	}
	if pool.MaxCount > 0 {
		c.AgentFlags = append(c.AgentFlags, "--autoscaler=kwok", fmt.Sprintf("--autoscaler-pool=0:%d:%s", pool.MaxCount, pool.Name))
		configMap, err := pool.ConfigMap()
		namespace := &corev1.Namespace{Name: configMap.Namespace}
		errs = append(errs, err, client.IgnoreAlreadyExists(c.Client.Create(ctx, namespace)), c.Client.Create(ctx, configMap))
	}
	return errors.Join(errs...)
}

// WaitReady waits until the API server serves requests.
func (c *Cluster) WaitReady(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	return c.sandbox.await(ctx, "the API server of "+c.Name, func(ctx context.Context) error {
		return clientset.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	})
}

// checkSettled passes once pods could be created and scheduled.
func (c *Cluster) checkSettled(ctx context.Context) error {
	if err := c.Client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "default"}, &corev1.ServiceAccount{}); err != nil {
		return err
	}
	var nodes corev1.NodeList
	if err := c.Client.List(ctx, &nodes); err != nil {
		return err
	}
	for _, node := range nodes.Items {
		if slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeNotReady }) {
			return fmt.Errorf("node %s is not ready", node.Name)
		}
	}
	return nil
}

func (c *Cluster) component(name string, args ...string) *Process {
	p := c.sandbox.process(c, name, c.sandbox.path("fleet-sandbox"), slices.Concat([]string{ComponentCommand, name}, args))
	c.components = append(c.components, p)
	return p
}

func (c *Cluster) writeCredentials(port int) error {
	cert, key, err := certutil.GenerateSelfSignedCertKey("127.0.0.1", nil, []string{"localhost"})
	if err != nil {
		return err
	}
	// The certificate is followed by its authority's.
	_, authority := pem.Decode(cert)
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	if c.ClientCA, c.ClientCAKey, err = newAuthority(); err != nil {
		return err
	}
	c.Config = &rest.Config{
		Host:        fmt.Sprintf("https://127.0.0.1:%d", port),
		BearerToken: rand.Text(),
		CAData:      authority,
		QPS:         -1,
	}
	for name, data := range map[string][]byte{
		"server.crt":  cert,
		"server.key":  key,
		"clients.crt": pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateBlockType, Bytes: c.ClientCA.Raw}),
		"ca.crt":      authority,
		"signing.key": signingKey,
		"tokens.csv":  []byte(c.Config.BearerToken + ",admin,admin,system:masters\n"),
	} {
		if err := os.WriteFile(filepath.Join(c.dir, name), data, 0o600); err != nil {
			return err
		}
	}
	c.Kubeconfig = filepath.Join(c.dir, "admin.kubeconfig")
	return WriteKubeconfig(c.Kubeconfig, c.Name, map[string]*rest.Config{c.Name: c.Config})
}

func newAuthority() (*x509.Certificate, crypto.Signer, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, nil, err
	}
	certificate, err := certutil.NewSelfSignedCACert(certutil.Config{CommonName: "clients"}, key)
	return certificate, key, err
}

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

// await polls until check passes. It gives up at once when one of the sandbox's programs crashes.
func (s *Sandbox) await(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, 5*time.Minute, true, func(ctx context.Context) (bool, error) {
		last = check(ctx)
		return last == nil, context.Cause(s.running)
	})
	if crash := context.Cause(s.running); crash != nil {
		return crash
	}
	if err != nil {
		return fmt.Errorf("waiting for %s: %w", what, errors.Join(err, last))
	}
	return nil
}
