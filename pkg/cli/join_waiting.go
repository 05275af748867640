package cli

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/charts"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/install"
	"github.com/flotilla-fleet/flotilla/pkg/overview"
)

// handOverRecovery has the hub issue the recovery token, unless it has, and gives that to the member.
func (j *joining) handOverRecovery(ctx context.Context) error {
	key := client.ObjectKey{Namespace: agent.MemberNamespace(j.name), Name: agent.RecoveryAccount}
	var issued corev1.Secret
	if err := await(ctx, j.out, func() (string, error) {
		if err := j.hub.Get(ctx, key, &corev1.ServiceAccount{}); apierrors.IsNotFound(err) {
			return "the hub agent has not made the member's accounts", nil
		}
		err := j.hub.Get(ctx, key, &issued)
		if apierrors.IsNotFound(err) {
			err = j.hub.Create(ctx, &corev1.Secret{
				Type:      corev1.SecretTypeServiceAccountToken,
				Namespace: key.Namespace, Name: key.Name, Annotations: map[string]string{corev1.ServiceAccountNameKey: key.Name},
			})
		}
		if len(issued.Data[corev1.ServiceAccountTokenKey]) == 0 {
			return "the hub has not issued the recovery token", err
		}
		return "", err
	}); err != nil {
		return err
	}
	if err := install.Apply(ctx, j.member, corev1ac.Namespace(agent.SystemNamespace).WithLabels(install.Labels())); err != nil {
		return err
	}
	return install.Apply(ctx, j.member, corev1ac.Secret(agent.CredentialsSecret, agent.SystemNamespace).WithLabels(install.Labels()).
		WithData(map[string][]byte{agent.RecoveryTokenKey: issued.Data[corev1.ServiceAccountTokenKey]}))
}

// agentState is what a member's own cluster shows of its agent. Times are by the agent's clock.
type agentState struct {
	template corev1.PodTemplateSpec
	// leadingSince is zero if no agent has led.
	leadingSince time.Time
	// complaint is the agent's latest on why it cannot join.
	complaint    string
	complainedAt time.Time
}

func (m *member) agentState(ctx context.Context) (state agentState, err error) {
	deployment, err := m.agentDeployment(ctx, charts.Member)
	if client.IgnoreNotFound(err) != nil {
		return state, err
	}
	state.template = deployment.Spec.Template
	var lease coordinationv1.Lease
	if err := m.Get(ctx, client.ObjectKey{Namespace: agent.SystemNamespace, Name: daemon.LeaseName(charts.Member)}, &lease); client.IgnoreNotFound(err) != nil {
		return state, err
	} else if lease.Spec.AcquireTime != nil {
		state.leadingSince = lease.Spec.AcquireTime.Time
	}
	var events corev1.EventList
	err = m.List(ctx, &events, client.InNamespace(agent.SystemNamespace), client.MatchingFields{"reason": agent.EventNotJoined})
	for _, e := range events.Items {
		if e.EventTime.After(state.complainedAt) {
			state.complaint, state.complainedAt = e.Message, e.EventTime.Time
		}
	}
	return state, err
}

// pending is empty once the hub has heard from the agent as it is now installed: an earlier one's word is not enough.
func (j *joining) pending(ctx context.Context, before agentState) (string, error) {
	now, err := j.member.agentState(ctx)
	if err != nil {
		return "", err
	}
	var record cluster.MemberCluster
	if err := j.hub.Get(ctx, client.ObjectKey{Name: j.name}, &record); err != nil {
		return "", err
	}
	replaced := equality.Semantic.DeepEqual(now.template, before.template) || now.leadingSince.IsZero() || !now.leadingSince.Equal(before.leadingSince)
	heard, summary := record.Status.MemberAgentStatus().LastSentHeartbeat.Time, overview.MemberOf(&record)
	if replaced && now.complainedAt.After(heard) && !now.complainedAt.Before(now.leadingSince) {
		return "the agent says: " + now.complaint, nil
	}
	if pods, err := j.member.podsPending(ctx, charts.Member); pods != "" || err != nil {
		return pods, err
	}
	switch {
	case !replaced || !heard.After(now.leadingSince):
		return "the agent has not reported yet", nil
	case summary.State != overview.Healthy:
		return fmt.Sprintf("the member is not healthy: %s", summary.Message), nil
	default:
		return "", nil
	}
}
