package sandbox

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/charts"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/release"
)

// Fleet is a hub and the members that have joined it.
type Fleet struct {
	Hub     *Cluster
	Members []*Cluster
}

// StartFleet starts a hub and its members, and returns when all are joined and healthy.
func (s *Sandbox) StartFleet(ctx context.Context, members []MemberSpec) (*Fleet, error) {
	fleet := &Fleet{Members: make([]*Cluster, len(members))}
	hubReady := make(chan struct{})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if fleet.Hub, err = s.StartCluster(ctx, "hub"); err != nil {
			return err
		}
		s.done("hub: control plane is up")
		if err := fleet.Hub.StartHubAgent(ctx); err != nil {
			return err
		}
		s.done("hub: agent is running")
		close(hubReady)
		return nil
	})
	for i, spec := range members {
		group.Go(func() (err error) {
			if fleet.Members[i], err = s.StartCluster(ctx, spec.Name, spec.Pools...); err != nil {
				return err
			}
			s.done(spec.Name + ": control plane and nodes are up")
			select {
			case <-hubReady:
			case <-ctx.Done():
				return ctx.Err()
			}
			if err := fleet.Members[i].Join(ctx, fleet.Hub, spec.Labels); err != nil {
				return err
			}
			s.done(spec.Name + ": joined")
			return nil
		})
	}
	return fleet, group.Wait()
}

// WriteKubeconfig writes a kubeconfig with a context for each cluster. The hub's is the current one.
func (f *Fleet) WriteKubeconfig(path string) error {
	configs := map[string]*rest.Config{f.Hub.Name: f.Hub.Config}
	for _, member := range f.Members {
		configs[member.Name] = member.Config
	}
	return WriteKubeconfig(path, f.Hub.Name, configs)
}

// StartHubAgent makes the cluster a hub, and returns when the fleet's API is served. The agent has the rights and the
// arguments that its chart gives it.
func (c *Cluster) StartHubAgent(ctx context.Context) error {
	if err := c.installHubChart(ctx); err != nil {
		return fmt.Errorf("installing the hub's chart: %w", err)
	}
	pod, err := c.NewPod(ctx, charts.Hub)
	if err != nil {
		return err
	}
	// A lone agent that is killed and started again need not wait for its own lease.
	c.Agent, c.HubMetrics = pod.Process, pod.Addresses["metrics"]
	c.Agent.Args = slices.Concat(pod.Args, []string{"--leader-elect=false"}, c.sandbox.HubFlags)
	if err := c.Agent.Start(); err != nil {
		return err
	}
	// The agent makes its content key last, once every kind is served.
	return c.sandbox.await(ctx, "the hub agent", func(ctx context.Context) error {
		return c.Client.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: agent.ContentKeyName}, &corev1.Secret{})
	})
}

func (c *Cluster) installHubChart(ctx context.Context) error {
	// The sandbox runs the agent in place of its pods.
	values := release.Values{"replicaCount": 0, "image": release.Values{"repository": "sandbox/" + charts.Hub}.AsMap()}
	if name := c.sandbox.HostingNamespace; name != "" {
		values["hostedAutoscaler"] = release.Values{"image": "cluster-autoscaler:sandbox", "namespaces": []any{name}}.AsMap()
		if err := c.Client.Create(ctx, &corev1.Namespace{Name: name}); err != nil {
			return err
		}
	}
	flags := genericclioptions.NewConfigFlags(true).WithWrapConfigFn(daemon.Tune)
	flags.KubeConfig, flags.CacheDir = &c.Kubeconfig, new(filepath.Join(c.dir, "cache"))
	r, err := release.Open(flags, charts.Hub)
	if err != nil {
		return err
	}
	return r.Apply(ctx, values)
}

// Join makes the cluster a member of the hub under an identity of its own, and returns when it is healthy.
func (c *Cluster) Join(ctx context.Context, hub *Cluster, labels map[string]string) error {
	identity, err := hub.Register(ctx, c.Name, labels)
	if err != nil {
		return err
	}
	return c.JoinAs(ctx, hub, identity)
}

// JoinAs is Join for a cluster that is registered, and reaches the hub in a way of the caller's choosing.
func (c *Cluster) JoinAs(ctx context.Context, hub *Cluster, identity *rest.Config) error {
	flags, err := c.MemberFlags(identity)
	if err != nil {
		return err
	}
	if err := c.StartAgent(c.sandbox.path(charts.Member), slices.Concat(flags, c.sandbox.MemberFlags, c.AgentFlags)...); err != nil {
		return err
	}
	return c.sandbox.await(ctx, c.Name+" to join", func(ctx context.Context) error {
		var member cluster.MemberCluster
		if err := hub.Client.Get(ctx, client.ObjectKey{Name: c.Name}, &member); err != nil {
			return err
		}
		if conditions := member.Status.Conditions; !meta.IsStatusConditionTrue(conditions, cluster.ConditionHealthy) ||
			meta.IsStatusConditionPresentAndEqual(conditions, cluster.ConditionAutoscalerHealthy, metav1.ConditionUnknown) {
			return errors.New("the agent's log ends: " + c.Agent.LogTail(3))
		}
		return nil
	})
}

// MemberFlags are those that every member agent needs, to reach the cluster and the hub.
func (c *Cluster) MemberFlags(identity *rest.Config) ([]string, error) {
	hubKubeconfig := filepath.Join(c.dir, "hub.kubeconfig")
	return []string{"--kubeconfig", c.Kubeconfig, "--hub-kubeconfig", hubKubeconfig, "--cluster-name", c.Name, "--offline"},
		WriteKubeconfig(hubKubeconfig, "hub", map[string]*rest.Config{"hub": identity})
}

// StartAgent runs any program as the cluster's agent.
func (c *Cluster) StartAgent(path string, args ...string) error {
	c.Agent = c.sandbox.process(c, filepath.Base(path), path, args)
	c.Agent.restarts = c.sandbox.RestartAgents
	return c.Agent.Start()
}

// Register creates a MemberCluster and its ServiceAccount on a hub, and returns the member's way in.
func (c *Cluster) Register(ctx context.Context, name string, labels map[string]string) (*rest.Config, error) {
	account := &corev1.ServiceAccount{Namespace: agent.SystemNamespace, Name: "member-" + name}
	member := &cluster.MemberCluster{
		Name: name, Labels: labels,
		Spec: cluster.MemberClusterSpec{
			Identity: rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name},
		},
	}
	if err := errors.Join(client.IgnoreAlreadyExists(c.Client.Create(ctx, account)), c.Client.Create(ctx, member)); err != nil {
		return nil, fmt.Errorf("registering %s: %w", name, err)
	}
	return c.ConfigOf(ctx, account.Namespace, account.Name)
}
