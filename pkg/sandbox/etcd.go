package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	etcd "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

// These are relative to a cluster's folder, which only its owner can enter, so etcd needs no credentials.
const (
	etcdSocket = "unix://etcd.sock:0"
	etcdFolder = "etcd"
)

// Etcd connects to the cluster's etcd.
func (c *Cluster) Etcd() (*etcd.Client, error) {
	return etcd.New(etcd.Config{Endpoints: []string{"unix://" + filepath.Join(c.dir, strings.TrimPrefix(etcdSocket, "unix://"))}, Logger: zap.NewNop()})
}

// BackUp copies etcd's data into an empty folder. etcd stands still for that, as for a snapshot of its disk.
func (c *Cluster) BackUp(to string) error {
	return c.components[0].Pause(func() error { return os.CopyFS(to, os.DirFS(filepath.Join(c.dir, etcdFolder))) })
}

// Restore starts the control plane again on a backup, or on nothing if the folder is empty. Agents run on.
func (c *Cluster) Restore(ctx context.Context, from string) error {
	for _, p := range c.components {
		p.Kill()
	}
	data := filepath.Join(c.dir, etcdFolder)
	if err := errors.Join(os.RemoveAll(data), os.CopyFS(data, os.DirFS(from)), c.components[0].Start(), c.APIServer.Start()); err != nil {
		return err
	}
	err := c.WaitReady(ctx)
	for _, p := range c.components {
		err = errors.Join(err, p.Start())
	}
	return err
}
