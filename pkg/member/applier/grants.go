package applier

import (
	"context"
	"fmt"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-helpers/auth/rbac/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// checkGrants keeps a namespaced placement from borrowing the agent's rights: it may grant what the member's
// ClusterRole admin can, and no more.
func (p *pass) checkGrants(ctx context.Context, desired *unstructured.Unstructured) error {
	if p.inventory.key.Namespace == "" || desired.GroupVersionKind().Group != rbacv1.GroupName {
		return nil
	}
	granted, err := p.rulesGrantedBy(ctx, desired)
	if err != nil {
		return err
	}
	var admin rbacv1.ClusterRole
	if err := p.Member.Get(ctx, client.ObjectKey{Name: "admin"}, &admin); err != nil {
		return fmt.Errorf("reading the ClusterRole admin: %w", err)
	}
	covered, beyond := validation.Covers(admin.Rules, granted)
	if covered {
		return nil
	}
	rights := make([]string, len(beyond))
	for i, rule := range beyond {
		rights[i] = fmt.Sprint(rule.Verbs, rule.Resources)
	}
	return fmt.Errorf("a ResourcePlacement cannot grant more than the ClusterRole admin, and this grants %s", prose.List(rights))
}

func (p *pass) rulesGrantedBy(ctx context.Context, desired *unstructured.Unstructured) ([]rbacv1.PolicyRule, error) {
	var grant struct {
		Rules   []rbacv1.PolicyRule `json:"rules"`
		RoleRef rbacv1.RoleRef      `json:"roleRef"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(desired.Object, &grant); err != nil || desired.GetKind() == "Role" {
		return grant.Rules, err
	}
	var role rbacv1.Role
	var clusterRole rbacv1.ClusterRole
	var bound client.Object = &role
	if grant.RoleRef.Kind == "ClusterRole" {
		bound = &clusterRole
	}
	if err := p.Member.Get(ctx, client.ObjectKey{Namespace: desired.GetNamespace(), Name: grant.RoleRef.Name}, bound); err != nil {
		return nil, fmt.Errorf("checking what it grants: %w", err)
	}
	return append(role.Rules, clusterRole.Rules...), nil
}
