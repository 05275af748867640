package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

func (a *app) leaveCommand() *cobra.Command {
	var contextName, name string
	var force bool
	cmd := &cobra.Command{
		Use:     "leave --member-context CONTEXT",
		Short:   "Take a cluster out of the fleet, and leave its workloads running",
		Example: "  kubectl fleet leave --hub-context hub --member-context east\n  kubectl fleet leave --cluster-name destroyed --force",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().StringVar(&contextName, "member-context", "", "the cluster's context; without it, its agent is not uninstalled")
	cmd.Flags().StringVar(&name, "cluster-name", "", "its name in the fleet (default: that with which it joined)")
	cmd.Flags().BoolVar(&force, "force", false, "do not wait for its agent to confirm")
	cmd.MarkFlagsOneRequired("member-context", "cluster-name")
	return a.onHub(cmd, func(ctx context.Context, hub *connection, _ []string) (err error) {
		ctx, cancel := a.limited(ctx)
		defer cancel()
		var m *member
		if contextName != "" {
			if m, err = a.openMember(ctx, contextName); err != nil {
				return err
			} else if name != "" && m.name != "" && name != m.name {
				return fmt.Errorf("the cluster has joined as %s, not as %s", m.name, name)
			}
			name = cmp.Or(name, m.name, contextName)
		}
		record := &cluster.MemberCluster{}
		switch err := hub.Get(ctx, client.ObjectKey{Name: name}, record); {
		case apierrors.IsNotFound(err) && m != nil:
			say(cmd.OutOrStdout(), "The hub has no member %s.", name)
		case err != nil:
			return err
		default:
			if m != nil {
				err = m.checkLeaves(record)
			}
			if err == nil {
				err = dismiss(ctx, cmd.OutOrStdout(), hub, record, force)
			}
			if err != nil || m == nil {
				return err
			}
		}
		return m.uninstall(ctx, cmd.OutOrStdout())
	})
}

// checkLeaves refuses a member that is not known to be this cluster.
func (m *member) checkLeaves(record *cluster.MemberCluster) error {
	if m.name == "" && record.Annotations[cluster.ClusterIDAnnotation] == "" {
		return fmt.Errorf("the cluster has no agent that `kubectl fleet join` installed; to remove the hub's member %s, give only --cluster-name", record.Name)
	}
	return m.checkIs(record)
}

func dismiss(ctx context.Context, out io.Writer, hub *connection, record *cluster.MemberCluster, force bool) error {
	say(out, "Removing %s from the hub.", record.Name)
	if err := hub.Delete(ctx, record, client.Preconditions{UID: &record.UID}); client.IgnoreNotFound(err) != nil {
		return err
	}
	err := await(ctx, out, func() (string, error) {
		err := hub.Get(ctx, client.ObjectKeyFromObject(record), record)
		// The hub revokes the member's access all the same.
		if err == nil && force && controllerutil.RemoveFinalizer(record, cluster.MemberFinalizer) {
			err = hub.Update(ctx, record)
		}
		if apierrors.IsNotFound(err) {
			return "", nil
		}
		return "its agent has not confirmed; --force goes on without that", err
	})
	if err == nil {
		say(out, "%s has left. What was placed on it keeps running.", record.Name)
	}
	return err
}

// uninstall keeps the inventories, by which the cluster knows its objects if it joins again.
func (m *member) uninstall(ctx context.Context, out io.Writer) error {
	credentials := &corev1.Secret{Namespace: agent.SystemNamespace, Name: agent.CredentialsSecret}
	if err := errors.Join(m.release.Uninstall(), client.IgnoreNotFound(m.Delete(ctx, credentials))); err != nil {
		return fmt.Errorf("uninstalling the member agent: %w", err)
	}
	say(out, "The member agent is uninstalled.")
	return nil
}
