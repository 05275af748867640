package dashboard

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/overview"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// step is how far a rollout has come on one cluster.
type step struct {
	Cluster  string `json:"cluster"`
	Revision string `json:"revision"`
	overview.Progress
	Failures []string `json:"failures,omitempty"`
}

func (s *server) rollout(ctx context.Context, key agent.PlacementKey) ([]step, error) {
	p := twins.Clone(twins.Of(key).Placement)
	if err := s.hub.Get(ctx, client.ObjectKey(key), p); err != nil {
		return nil, err
	}
	steps := []step{}
	for _, entry := range p.GetStatus().PlacementStatuses {
		next := step{Cluster: entry.ClusterName, Revision: entry.ObservedResourceIndex, Progress: overview.ProgressOf(entry.Conditions)}
		for _, failed := range entry.FailedPlacements[:min(len(entry.FailedPlacements), 5)] {
			object := content.Ref{Kind: failed.Kind, Namespace: failed.Namespace, Name: failed.Name}
			next.Failures = append(next.Failures, fmt.Sprintf("%s: %s", object, failed.Condition.Message))
		}
		steps = append(steps, next)
	}
	return steps, nil
}
