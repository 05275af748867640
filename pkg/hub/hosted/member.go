package hosted

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
)

const (
	// kubeconfigKey is where Cluster API puts a cluster's kubeconfig, in the Secret that kubeconfigSecret names.
	kubeconfigKey = "value"
	probeTimeout  = 3 * time.Second
)

func kubeconfigSecret(reference cluster.ClusterAPIReference) string {
	return reference.ClusterName + "-kubeconfig"
}

// awaitMember passes once the member has a kubeconfig and its API server is ready. Otherwise it says which is awaited.
func (r *reconciler) awaitMember(ctx context.Context, reference cluster.ClusterAPIReference) (reason string, _ error) {
	key, secret := client.ObjectKey{Namespace: reference.Namespace, Name: kubeconfigSecret(reference)}, &corev1.Secret{}
	if err := r.live.Get(ctx, key, secret); err != nil {
		return cluster.ReasonWaitingForKubeconfig, fmt.Errorf("reading Secret %s: %w", key, err)
	}
	config, err := probeConfig(secret.Data[kubeconfigKey])
	var api *discovery.DiscoveryClient
	if err == nil {
		api, err = discovery.NewDiscoveryClientForConfig(config)
	}
	if err != nil {
		// The cause could quote the Secret.
		return cluster.ReasonWaitingForKubeconfig, fmt.Errorf("the key %q of Secret %s does not hold a kubeconfig with a current context and its certificates", kubeconfigKey, key)
	}
	var status int
	if err := api.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).StatusCode(&status).Error(); err != nil {
		// What a server answers is not repeated, since the Secret could name any.
		if status != 0 {
			return cluster.ReasonWaitingForAPIServer, fmt.Errorf("the API server at %s answers /readyz with status %d", config.Host, status)
		}
		return cluster.ReasonWaitingForAPIServer, daemon.Explain(config.Host, err)
	}
	return "", nil
}

// probeConfig takes only what a kubeconfig holds in itself. Its commands and file names would be run and read with
// the hub agent's rights.
func probeConfig(kubeconfig []byte) (*rest.Config, error) {
	loaded, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return nil, err
	}
	current := loaded.Contexts[loaded.CurrentContext]
	if current == nil || loaded.Clusters[current.Cluster] == nil || loaded.Clusters[current.Cluster].Server == "" {
		return nil, errors.New("it has no current cluster")
	}
	server := loaded.Clusters[current.Cluster]
	config := &rest.Config{
		Host: server.Server, Timeout: probeTimeout,
		CAData: server.CertificateAuthorityData, ServerName: server.TLSServerName, Insecure: server.InsecureSkipTLSVerify,
	}
	if user := loaded.AuthInfos[current.AuthInfo]; user != nil {
		config.BearerToken, config.CertData, config.KeyData = user.Token, user.ClientCertificateData, user.ClientKeyData
	}
	return config, nil
}
