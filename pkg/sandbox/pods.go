package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/release"
)

// Pod is an agent's process, set up as its chart says.
type Pod struct {
	*Process
	// Addresses are on loopback, by the name of the container's port.
	Addresses map[string]string
}

// NewPod does a kubelet's part for an installed chart: the process has the Deployment's arguments, environment and
// files, and signs in as its ServiceAccount. It is not started.
func (c *Cluster) NewPod(ctx context.Context, chart string) (*Pod, error) {
	var deployment appsv1.Deployment
	if err := c.Client.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: release.NameOf(chart)}, &deployment); err != nil {
		return nil, err
	}
	spec := deployment.Spec.Template.Spec
	container := spec.Containers[0]
	dir, err := os.MkdirTemp(c.dir, container.Name+"-")
	if err != nil {
		return nil, err
	}
	identity, err := c.ConfigOf(ctx, agent.SystemNamespace, spec.ServiceAccountName)
	kubeconfig := filepath.Join(dir, "kubeconfig")
	if err == nil {
		err = WriteKubeconfig(kubeconfig, c.Name, map[string]*rest.Config{c.Name: identity})
	}
	if err != nil {
		return nil, err
	}
	pod, replacements := &Pod{Addresses: map[string]string{}}, []string(nil)
	for _, port := range container.Ports {
		free, err := freePort()
		if err != nil {
			return nil, err
		}
		pod.Addresses[port.Name] = fmt.Sprintf("127.0.0.1:%d", free)
		replacements = append(replacements, fmt.Sprintf("=:%d", port.ContainerPort), "="+pod.Addresses[port.Name])
	}
	for _, mount := range container.VolumeMounts {
		replacements = append(replacements, mount.MountPath, filepath.Join(dir, mount.Name))
	}
	for _, volume := range spec.Volumes {
		if err := c.writeVolume(ctx, volume, filepath.Join(dir, volume.Name)); err != nil {
			return nil, fmt.Errorf("volume %s: %w", volume.Name, err)
		}
	}
	local := strings.NewReplacer(replacements...)
	pod.Process = c.sandbox.process(c, filepath.Base(dir), c.sandbox.path(container.Name), nil)
	pod.Env = []string{"KUBECONFIG=" + kubeconfig}
	for _, arg := range container.Args {
		pod.Args = append(pod.Args, local.Replace(arg))
	}
	for _, variable := range container.Env {
		pod.Env = append(pod.Env, variable.Name+"="+local.Replace(variable.Value))
	}
	return pod, nil
}

func (c *Cluster) writeVolume(ctx context.Context, volume corev1.Volume, dir string) error {
	var secret corev1.Secret
	var configMap corev1.ConfigMap
	err := os.Mkdir(dir, 0o700)
	if err == nil && volume.Secret != nil {
		err = c.Client.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: volume.Secret.SecretName}, &secret)
	} else if err == nil && volume.ConfigMap != nil {
		err = c.Client.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: volume.ConfigMap.Name}, &configMap)
	}
	for name, data := range secret.Data {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	for name, text := range configMap.Data {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return err
}

// ConfigOf signs in as a ServiceAccount, for longer than a sandbox lasts.
func (c *Cluster) ConfigOf(ctx context.Context, namespace, account string) (*rest.Config, error) {
	const lifetime = 365 * 24 * time.Hour
	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(lifetime.Seconds()))}}
	err := c.Client.SubResource("token").Create(ctx, &corev1.ServiceAccount{Namespace: namespace, Name: account}, token)
	config := rest.CopyConfig(c.Config)
	config.BearerToken = token.Status.Token
	return config, err
}
