package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

const kubeconfigHeader = "# Written by fleet-sandbox.\n"

// CheckKubeconfigPath refuses a path that holds a file which no sandbox wrote.
func CheckKubeconfigPath(path string) error {
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !bytes.HasPrefix(existing, []byte(kubeconfigHeader)) {
		return fmt.Errorf("%s exists, and the sandbox overwrites only a kubeconfig of its own: name another file", path)
	}
	return err
}

// WriteKubeconfig writes a kubeconfig with one context for each of the configs.
func WriteKubeconfig(path, current string, configs map[string]*rest.Config) error {
	if err := CheckKubeconfigPath(path); err != nil {
		return err
	}
	kubeconfig := api.NewConfig()
	kubeconfig.CurrentContext = current
	for name, config := range configs {
		kubeconfig.Clusters[name] = &api.Cluster{Server: config.Host, CertificateAuthorityData: config.CAData}
		kubeconfig.AuthInfos[name] = &api.AuthInfo{Token: config.BearerToken}
		kubeconfig.Contexts[name] = &api.Context{Cluster: name, AuthInfo: name}
	}
	text, err := clientcmd.Write(*kubeconfig)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append([]byte(kubeconfigHeader), text...), 0o600)
}
