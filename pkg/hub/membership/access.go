package membership

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/install"
)

// rulesOf is all that a member may do, by namespace. It can get content but not list it, so it reads only what its
// Works name.
func rulesOf(member string) map[string][]rbacv1.PolicyRule {
	group := []string{agent.GroupVersion.Group}
	return map[string][]rbacv1.PolicyRule{
		agent.MemberNamespace(member): {
			{APIGroups: group, Resources: []string{"works", "memberreports"}, Verbs: []string{"get", "list", "watch"}},
			{APIGroups: group, Resources: []string{"works/status"}, Verbs: []string{"patch"}},
			{APIGroups: group, Resources: []string{"memberreports/status"}, ResourceNames: []string{agent.ReportName}, Verbs: []string{"patch"}},
		},
		agent.ContentNamespace: {
			{APIGroups: []string{corev1.GroupName}, Resources: []string{"secrets"}, Verbs: []string{"get"}},
		},
	}
}

// roleMeta names a member's Role and RoleBinding in a namespace.
func roleMeta(namespace, member string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: "fleet-member-" + member}
}

// grant gives a member its namespace, its access and its report. The report comes last: its agent starts on seeing it.
func (r *reconciler) grant(ctx context.Context, member *cluster.MemberCluster) (*agent.MemberReport, error) {
	key := reportKey(member.Name)
	report := &agent.MemberReport{Namespace: key.Namespace, Name: key.Name}
	namespace := &corev1.Namespace{Name: key.Namespace}
	if err := r.ensure(ctx, member, namespace, func() {}); err != nil {
		return report, fmt.Errorf("making namespace %s: %w", namespace.Name, err)
	}
	if namespace.DeletionTimestamp != nil {
		return report, fmt.Errorf("namespace %s is still being deleted, and is made again after that", namespace.Name)
	}
	for in, rules := range rulesOf(member.Name) {
		if err := r.bind(ctx, member, roleMeta(in, member.Name), rules, subjectOf(member)); err != nil {
			return report, err
		}
	}
	if err := r.ensure(ctx, member, report, func() {
		report.Spec = agent.MemberReportSpec{HeartbeatPeriodSeconds: member.Spec.HeartbeatPeriodSeconds, HubID: r.hubID}
		if hosted := member.Spec.Autoscaler; hosted != nil {
			report.Spec.MaxNodes = ptr.Deref(hosted.MaxNodesTotal, 0)
		}
	}); err != nil {
		return report, fmt.Errorf("making the member's report: %w", err)
	}
	return report, nil
}

func (r *reconciler) ensure(ctx context.Context, member *cluster.MemberCluster, object client.Object, set func()) error {
	_, err := controllerutil.CreateOrUpdate(ctx, r.client, object, func() error {
		object.SetLabels(labels.Merge(labels.Merge(object.GetLabels(), install.Labels()), labels.Set{cluster.MemberNameLabel: member.Name}))
		set()
		return nil
	})
	return err
}

func (r *reconciler) bind(ctx context.Context, member *cluster.MemberCluster, name metav1.ObjectMeta, rules []rbacv1.PolicyRule, subjects ...rbacv1.Subject) error {
	role, binding := &rbacv1.Role{ObjectMeta: name}, &rbacv1.RoleBinding{ObjectMeta: name}
	if err := r.ensure(ctx, member, role, func() { role.Rules = rules }); err != nil {
		return fmt.Errorf("making the member's Role in %s: %w", name.Namespace, err)
	}
	if err := r.ensure(ctx, member, binding, func() {
		binding.RoleRef, binding.Subjects = rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: role.Name}, subjects
	}); err != nil {
		return fmt.Errorf("granting access to spec.identity: %w", err)
	}
	return nil
}

// subjectOf is the identity as the API server stores it in a binding.
func subjectOf(member *cluster.MemberCluster) rbacv1.Subject {
	identity := member.Spec.Identity
	if identity.Kind == rbacv1.ServiceAccountKind {
		return rbacv1.Subject{Kind: identity.Kind, Name: identity.Name, Namespace: cmp.Or(identity.Namespace, agent.MemberNamespace(member.Name))}
	}
	return rbacv1.Subject{Kind: identity.Kind, Name: identity.Name, APIGroup: rbacv1.GroupName}
}

// revoke takes a member's access away, and then its namespace with its Works and its report.
func (r *reconciler) revoke(ctx context.Context, member string) error {
	var objects []client.Object
	for namespace := range rulesOf(member) {
		objects = append(objects, &rbacv1.RoleBinding{ObjectMeta: roleMeta(namespace, member)}, &rbacv1.Role{ObjectMeta: roleMeta(namespace, member)})
	}
	for _, object := range append(objects, &corev1.Namespace{Name: agent.MemberNamespace(member)}) {
		if err := client.IgnoreNotFound(r.client.Delete(ctx, object)); err != nil {
			return fmt.Errorf("removing the member's access: %w", err)
		}
	}
	return nil
}
