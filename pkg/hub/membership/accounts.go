package membership

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

// voidTime is how long a deleted account stays away. An API server remembers a good token for ten seconds, in which
// a stolen one could be traded for one of the new account.
const voidTime = 20 * time.Second

// keepAccounts makes the accounts of a member that renews its own tokens, and deletes them if it has another identity.
// It says how long it is until one that was deleted is made again.
func (r *reconciler) keepAccounts(ctx context.Context, member *cluster.MemberCluster) (wait time.Duration, err error) {
	namespace := agent.MemberNamespace(member.Name)
	subjects := []rbacv1.Subject{
		{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: agent.MemberAccount},
		{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: agent.RecoveryAccount},
	}
	renews, renewal := subjectOf(member) == subjects[0], metav1.ObjectMeta{Namespace: namespace, Name: "fleet-renewal"}
	hadAccounts := r.client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: renewal.Name}, &rbacv1.RoleBinding{}) == nil
	for _, subject := range subjects {
		account := &corev1.ServiceAccount{Namespace: namespace, Name: subject.Name}
		key := client.ObjectKeyFromObject(account)
		exists := r.client.Get(ctx, key, account) == nil
		if renews && hadAccounts && !exists {
			since, _ := r.missingSince.LoadOrStore(key, time.Now())
			if left := time.Until(since.(time.Time).Add(voidTime)); left > 0 {
				wait = left
				continue
			}
		}
		if r.missingSince.Delete(key); renews {
			err = r.ensure(ctx, member, account, func() {})
		} else if exists {
			err = client.IgnoreNotFound(r.client.Delete(ctx, account))
		}
		if err != nil {
			return 0, fmt.Errorf("keeping the account %s: %w", subject.Name, err)
		}
	}
	if !renews {
		return 0, nil
	}
	return wait, r.bind(ctx, member, renewal, []rbacv1.PolicyRule{
		{APIGroups: []string{corev1.GroupName}, Resources: []string{"serviceaccounts/token"}, ResourceNames: []string{agent.MemberAccount}, Verbs: []string{"create"}},
	}, subjects...)
}
