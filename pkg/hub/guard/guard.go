// Package guard keeps workloads inert on the hub, and members' tokens short-lived, with admission policies that need no
// webhook.
package guard

import (
	"context"
	"fmt"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	admissionac "k8s.io/client-go/applyconfigurations/admissionregistration/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/install"
)

// inertName is that of the policy on workloads, and of its binding.
const inertName = "fleet-inert-workloads"

// Install puts the policies in force. The first time, it exempts the namespaces that already run workloads.
// Hosted autoscalers are exempt in the namespaces given.
func Install(ctx context.Context, c client.Client, hostedNamespaces []string) error {
	err := c.Get(ctx, client.ObjectKey{Name: inertName}, &admissionv1.ValidatingAdmissionPolicyBinding{})
	if apierrors.IsNotFound(err) {
		err = exemptRunningWorkloads(ctx, c)
	}
	for _, p := range []*admissionac.ValidatingAdmissionPolicyApplyConfiguration{policy(hostedNamespaces), tokenPolicy()} {
		if err == nil {
			err = install.Apply(ctx, c, p)
		}
		if err == nil {
			err = install.Apply(ctx, c, admissionac.ValidatingAdmissionPolicyBinding(*p.Name).WithLabels(install.Labels()).WithSpec(
				admissionac.ValidatingAdmissionPolicyBindingSpec().WithPolicyName(*p.Name).WithValidationActions(admissionv1.Deny)))
		}
		if err != nil {
			return fmt.Errorf("installing the admission policy %s: %w", *p.Name, err)
		}
	}
	return nil
}

func rule(operation admissionv1.OperationType, group string, resources ...string) *admissionac.NamedRuleWithOperationsApplyConfiguration {
	return admissionac.NamedRuleWithOperations().WithOperations(operation).WithAPIGroups(group).WithAPIVersions("*").
		WithResources(resources...).WithScope(admissionv1.NamespacedScope)
}

// policy denies pods to everyone. What users may want to place, such as a Job or a claim, it denies only to controllers.
func policy(hostedNamespaces []string) *admissionac.ValidatingAdmissionPolicyApplyConfiguration {
	variable := func(name, expression string) *admissionac.VariableApplyConfiguration {
		return admissionac.Variable().WithName(name).WithExpression(expression)
	}
	return admissionac.ValidatingAdmissionPolicy(inertName).WithLabels(install.Labels()).WithSpec(admissionac.ValidatingAdmissionPolicySpec().
		WithMatchConstraints(admissionac.MatchResources().
			WithMatchPolicy(admissionv1.Equivalent).WithObjectSelector(metav1ac.LabelSelector()).
			WithNamespaceSelector(metav1ac.LabelSelector().WithMatchExpressions(metav1ac.LabelSelectorRequirement().
				WithKey(placement.RunOnHubLabel).WithOperator(metav1.LabelSelectorOpNotIn).WithValues("true"))).
			WithResourceRules(
				rule(admissionv1.Create, "", "pods", "persistentvolumeclaims"),
				rule(admissionv1.Create, "apps", "replicasets"),
				rule(admissionv1.Create, "batch", "jobs"),
				// A Job that timed out on the hub could be deleted there by its TTL, and so on every member.
				rule(admissionv1.Update, "batch", "jobs/status"),
				// The hub's controllers would overwrite a status that is mirrored from a member.
				rule(admissionv1.Update, "apps", "deployments/status", "statefulsets/status", "daemonsets/status"),
				rule(admissionv1.Update, "*", "*/scale"))).
		WithMatchConditions(
			admissionac.MatchCondition().WithName("not-reserved").
				WithExpression(`!request.namespace.startsWith('kube-') && !request.namespace.startsWith('fleet-')`),
			admissionac.MatchCondition().WithName("not-hosted-autoscaler").WithExpression(fmt.Sprintf(
				`!(request.namespace in %q.split(',') && has(object.metadata.labels) && %q in object.metadata.labels)`, strings.Join(hostedNamespaces, ","), cluster.HostedAutoscalerLabel))).
		WithVariables(
			variable("byController", `request.userInfo.username == 'system:kube-controller-manager' ||
request.userInfo.username.matches('^system:serviceaccount:(kube-system:(.*-controller|horizontal-pod-autoscaler)|.*:keda-operator)$')`),
			variable("controlled", `object.metadata.?ownerReferences.orValue([]).exists(o, o.?controller.orValue(false))`)).
		WithValidations(admissionac.Validation().WithReason(metav1.StatusReasonForbidden).
			WithExpression(`request.resource.resource != 'pods' && !variables.byController && !(request.operation == 'CREATE' && variables.controlled)`).
			WithMessage("this cluster is a fleet hub, where workloads are kept to be placed and do not run; " +
				"to run them here, label the namespace " + placement.RunOnHubLabel + "=true")))
}

// workloadKinds count as running even without a pod: a CronJob may be between runs, a Deployment scaled to zero.
var workloadKinds = []schema.GroupVersionKind{
	{Version: "v1", Kind: "Pod"},
	{Group: "apps", Version: "v1", Kind: "Deployment"},
	{Group: "apps", Version: "v1", Kind: "StatefulSet"},
	{Group: "apps", Version: "v1", Kind: "DaemonSet"},
	{Group: "apps", Version: "v1", Kind: "ReplicaSet"},
	{Group: "batch", Version: "v1", Kind: "CronJob"},
	{Group: "batch", Version: "v1", Kind: "Job"},
}

func exemptRunningWorkloads(ctx context.Context, c client.Client) error {
	kinds := workloadKinds
	// On a cluster that was a hub already, workloads without pods are there to be placed.
	placements, err := namespacesWith(ctx, c, placement.GroupVersion.WithKind("ClusterResourcePlacement"))
	if err != nil && !meta.IsNoMatchError(err) {
		return err
	}
	if len(placements) > 0 {
		kinds = kinds[:1]
	}
	running := sets.New[string]()
	for _, kind := range kinds {
		namespaces, err := namespacesWith(ctx, c, kind)
		if err != nil {
			return err
		}
		running = running.Union(namespaces)
	}
	for _, name := range sets.List(running) {
		if agent.IsReservedNamespace(name) {
			continue
		}
		namespace := &corev1.Namespace{Name: name}
		unlabelled := client.MergeFrom(namespace.DeepCopy())
		namespace.Labels = map[string]string{placement.RunOnHubLabel: "true"}
		if err := client.IgnoreNotFound(c.Patch(ctx, namespace, unlabelled)); err != nil {
			return fmt.Errorf("exempting namespace %s: %w", name, err)
		}
		log.FromContext(ctx).Info("The namespace has workloads, which go on running on the hub", "namespace", name, "label", placement.RunOnHubLabel)
	}
	return nil
}

func namespacesWith(ctx context.Context, c client.Client, kind schema.GroupVersionKind) (sets.Set[string], error) {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind)
	if err := c.List(ctx, list); err != nil {
		return nil, fmt.Errorf("listing kind %s: %w", kind.Kind, err)
	}
	namespaces := sets.New[string]()
	for _, item := range list.Items {
		namespaces.Insert(item.Namespace)
	}
	return namespaces, nil
}
