// Package hub is the hub agent: it installs the fleet's API, and runs the controllers in the packages below it.
package hub

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	inventory "sigs.k8s.io/cluster-inventory-api/apis/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/hub/gauges"
	"github.com/flotilla-fleet/flotilla/pkg/hub/guard"
	"github.com/flotilla-fleet/flotilla/pkg/hub/hosted"
	"github.com/flotilla-fleet/flotilla/pkg/hub/membership"
	"github.com/flotilla-fleet/flotilla/pkg/hub/overrides"
	"github.com/flotilla-fleet/flotilla/pkg/hub/placer"
	"github.com/flotilla-fleet/flotilla/pkg/hub/profiles"
	"github.com/flotilla-fleet/flotilla/pkg/hub/store"
	"github.com/flotilla-fleet/flotilla/pkg/install"
)

// Options are the hub agent's own settings.
type Options struct {
	// ForceDeleteWait is how long a silent member may hold up its own leaving, or a placement's deletion.
	ForceDeleteWait time.Duration
	// ContentGrace is how long content that nothing refers to is kept.
	ContentGrace time.Duration
	Hosted       hosted.Options
}

// Run runs the hub agent until the context ends.
func Run(ctx context.Context, d *daemon.Daemon, options Options) error {
	if err := options.Hosted.Validate(); err != nil {
		return err
	}
	live, err := d.Connect(ctx)
	if err != nil {
		return err
	}
	// The guard comes first: whoever finds the fleet's API can rely on it.
	if err := guard.Install(ctx, live, options.Hosted.Namespaces); err != nil {
		return err
	}
	if err := install.Hub(ctx, live); err != nil {
		return err
	}
	own := cache.ByObject{Label: labels.SelectorFromSet(install.Labels())}
	mgr, err := d.NewManager(cache.Options{DefaultTransform: placer.Compact, ByObject: map[client.Object]cache.ByObject{
		&appsv1.Deployment{}: own, &corev1.ServiceAccount{}: own,
		&corev1.Secret{}:            {Namespaces: map[string]cache.Config{agent.ContentNamespace: {}}},
		&inventory.ClusterProfile{}: {Namespaces: map[string]cache.Config{agent.SystemNamespace: {}}},
	}})
	if err != nil {
		return err
	}
	contents, err := store.Open(ctx, mgr.GetClient(), live)
	if err != nil {
		return err
	}
	life := daemon.NewLife()
	if err := errors.Join(
		contents.Collect(ctx, mgr, options.ContentGrace),
		membership.Add(mgr, d.ClusterID, options.ForceDeleteWait),
		hosted.Add(mgr, options.Hosted),
		profiles.Add(mgr),
		gauges.Add(mgr),
		overrides.Add(ctx, mgr),
		placer.Add(ctx, mgr, contents, options.ForceDeleteWait, life.StartAfresh),
	); err != nil {
		return err
	}
	return life.Run(ctx, mgr)
}
