package reporter

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/summary"
)

const maxNamespaces = 2000

type namespace struct {
	active bool
	// placement is the name of the placement that put it there, if one did.
	placement string
}

// WatchNamespaces makes the observer report the member's namespaces too. It returns once it has seen them all.
func (o *Observer) WatchNamespaces(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(o.config)
	if err != nil {
		return err
	}
	source := cache.NewListWatchFromClient(clientset.CoreV1().RESTClient(), "namespaces", "", fields.Everything())
	o.namespaces = summary.Watch(ctx, source, &corev1.Namespace{}, func(n *corev1.Namespace) namespace {
		return namespace{active: n.DeletionTimestamp == nil && !agent.IsReservedNamespace(n.Name), placement: agent.PlacedBy(n.Labels).Name}
	}, func(_, _ *summary.Of[namespace]) { o.changed.Ring() })
	if !cache.WaitFor(ctx, "", o.namespaces.Synced) {
		return fmt.Errorf("reading the namespaces: %w", context.Cause(ctx))
	}
	return nil
}

// namespaceFindings gives all of the namespaces or none, since a part would read as the absence of the rest.
func (o *Observer) namespaceFindings() (map[string]agent.NameText, metav1.Condition) {
	found := map[string]agent.NameText{}
	for _, n := range o.namespaces.InNamespace("") {
		if n.Value.active {
			found[n.Name] = agent.NameText(n.Value.placement)
		}
	}
	if len(found) > maxNamespaces {
		return nil, conditions.False(cluster.ConditionNamespacesCollected, cluster.ReasonDegraded,
			fmt.Sprintf("There are over %d namespaces, so none are reported.", maxNamespaces))
	}
	return found, conditions.True(cluster.ConditionNamespacesCollected, cluster.ReasonSucceeded, "")
}
