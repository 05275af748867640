package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
	"github.com/flotilla-fleet/flotilla/pkg/scheduler"
)

// evictionPause is the time between the tries of an eviction that a disruption budget refuses.
const evictionPause = 3 * time.Second

// draining is one run of the verb.
type draining struct {
	deleteData bool

	out    io.Writer
	hub    *connection
	member string
	report agent.MemberReport
}

func (a *app) drainCommand() *cobra.Command {
	var d draining
	cmd := &cobra.Command{Use: "drain MEMBER", Short: "Cordon a member, and evict its placements within their disruption budgets"}
	cmd.Flags().BoolVar(&d.deleteData, "delete-data", false, "also evict placements with persistent volumes, whose claims are then deleted")
	return a.onMember(cmd, func(ctx context.Context, hub *connection, name string) error {
		ctx, cancel := a.limited(ctx)
		defer cancel()
		d.out, d.hub, d.member = cmd.OutOrStdout(), hub, name
		if err := hub.cordon(ctx, d.out, name, true); err != nil {
			return err
		}
		return d.run(ctx)
	})
}

func (d *draining) run(ctx context.Context) error {
	if err := d.hub.Get(ctx, client.ObjectKey{Namespace: agent.MemberNamespace(d.member), Name: agent.ReportName}, &d.report); err != nil {
		return err
	}
	// A placement may have picked the member just before the cordon, so the list is read until it is empty.
	var left []string
	for {
		works, err := d.hub.worksOn(ctx, d.member)
		if err != nil {
			return err
		}
		works = slices.DeleteFunc(works, func(w *agent.Work) bool {
			return w.Spec.Removal != "" || slices.Contains(left, argumentFor(w.Spec.Placement))
		})
		if len(works) == 0 {
			break
		}
		failures := make([]error, len(works))
		var group errgroup.Group
		group.SetLimit(16)
		for i, work := range works {
			group.Go(func() error { failures[i] = d.evict(ctx, work.Spec.Placement); return nil })
		}
		_ = group.Wait() // The failures are by placement.
		for i, failure := range failures {
			if name := argumentFor(works[i].Spec.Placement); failure != nil {
				say(d.out, "%s stays: %v.", name, failure)
				left = append(left, name)
			}
		}
		if ctx.Err() != nil {
			break
		}
	}
	if len(left) > 0 {
		return fmt.Errorf("%s still has %s", d.member, prose.List(left))
	}
	if err := await(ctx, d.out, func() (string, error) { return d.removing(ctx) }); err != nil {
		return err
	}
	say(d.out, "%s is drained.", d.member)
	return nil
}

// obstacle says why a placement cannot be evicted, if it cannot.
func (d *draining) obstacle(p *placement.ClusterResourcePlacement) error {
	policy, key := ptr.Deref(p.Spec.Policy, placement.Policy{}), agent.PlacementKey{Name: p.Name}
	holdsData := slices.ContainsFunc(d.report.Status.PlacedPods, func(pods agent.PlacedPods) bool { return pods.Persistent && pods.Placement == key.String() }) ||
		slices.ContainsFunc(p.Status.SelectedResources, func(id placement.ResourceIdentifier) bool {
			return id.Kind == "PersistentVolumeClaim" || id.Kind == "PersistentVolume"
		})
	// Claims outlast a StatefulSet's pods, and a status lists neither an envelope's objects nor all of a large selection.
	mayHoldData := len(p.Status.SelectedResources) < int(p.Status.SelectedResourceCount) ||
		slices.ContainsFunc(p.Status.SelectedResources, func(id placement.ResourceIdentifier) bool {
			return id.Kind == "StatefulSet" || id.Group == placement.GroupVersion.Group
		})
	switch {
	case policy.PlacementType == placement.PickFixed:
		return errors.New("it is PickFixed; take the member out of its clusterNames")
	case scheduler.Tolerates(policy.Tolerations, cluster.CordonTaint):
		return errors.New("it tolerates the cordon, and would come back")
	case holdsData && !d.deleteData:
		return errors.New("it has persistent volumes; --delete-data evicts it all the same")
	case mayHoldData && !d.deleteData:
		return errors.New("it may have persistent volumes; --delete-data evicts it all the same")
	default:
		return nil
	}
}

func (d *draining) evict(ctx context.Context, key agent.PlacementKey) error {
	if key.Namespace != "" {
		return errors.New("a ResourcePlacement cannot be evicted; an edit of its policy moves it off a cordoned member")
	}
	p := &placement.ClusterResourcePlacement{}
	if err := d.hub.Get(ctx, client.ObjectKey(key), p); err != nil {
		return err
	} else if err := d.obstacle(p); err != nil {
		return err
	}
	var refusal string
	var refusedAt time.Time
	if err := await(ctx, d.out, func() (_ string, err error) {
		if time.Since(refusedAt) > evictionPause {
			refusal, err = d.ask(ctx, key.Name)
			refusedAt = time.Now()
		}
		return refusal, err
	}); err != nil {
		return err
	}
	say(d.out, "%s is evicted.", argumentFor(key))
	// The order follows the verdict at once. Without the wait, the placement would be listed again.
	return await(ctx, io.Discard, func() (string, error) {
		var work agent.Work
		err := d.hub.Get(ctx, client.ObjectKey{Namespace: agent.MemberNamespace(d.member), Name: key.String()}, &work)
		if apierrors.IsNotFound(err) || work.Spec.Removal != "" {
			return "", nil
		}
		return "the hub has not ordered the removal", err
	})
}

// ask makes one eviction, and gives the reason if it is refused for now.
func (d *draining) ask(ctx context.Context, name string) (refusal string, err error) {
	eviction := &placement.ClusterResourcePlacementEviction{
		GenerateName: "drain-", Spec: placement.EvictionSpec{PlacementName: name, ClusterName: d.member},
	}
	if err := d.hub.Create(ctx, eviction); err != nil {
		return "", final{err}
	}
	// One that was left undecided would be carried out after the verb had given up.
	defer d.hub.Delete(context.WithoutCancel(ctx), eviction) //nolint:errcheck // A decided one does no harm.
	if err := await(ctx, io.Discard, func() (string, error) {
		if err := d.hub.Get(ctx, client.ObjectKeyFromObject(eviction), eviction); err != nil || len(eviction.Status.Conditions) == 0 {
			return "the hub has not decided the eviction", err
		}
		return "", nil
	}); err != nil {
		return "", final{err}
	}
	verdict := eviction.Status.Conditions[len(eviction.Status.Conditions)-1]
	switch {
	case meta.IsStatusConditionFalse(eviction.Status.Conditions, placement.ConditionValid):
		return "", final{errors.New(strings.TrimSuffix(verdict.Message, "."))}
	case verdict.Status != metav1.ConditionTrue:
		return fmt.Sprintf("crp/%s: %s", name, verdict.Message), nil
	default:
		return "", nil
	}
}

// removing names what the member has yet to remove. One that is not healthy will when it returns.
func (d *draining) removing(ctx context.Context) (string, error) {
	var member cluster.MemberCluster
	if err := d.hub.Get(ctx, client.ObjectKey{Name: d.member}, &member); err != nil {
		return "", err
	}
	works, err := d.hub.worksOn(ctx, d.member)
	var names []string
	for _, work := range works {
		names = append(names, argumentFor(work.Spec.Placement))
	}
	if len(names) == 0 {
		return "", err
	} else if !meta.IsStatusConditionTrue(member.Status.Conditions, cluster.ConditionHealthy) {
		say(d.out, "%s is not healthy, and removes the objects when it returns.", d.member)
		return "", nil
	}
	return "the member is removing " + prose.List(names), nil
}
