package availability

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionshelpers "k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
)

var rules = map[string]func(*unstructured.Unstructured) Verdict{
	"Deployment.apps":            typed(deployment),
	"StatefulSet.apps":           typed(statefulSet),
	"DaemonSet.apps":             typed(daemonSet),
	"Service":                    typed(service),
	"PodDisruptionBudget.policy": typed(disruptionBudget),
	"Job.batch":                  typed(job),
	"PersistentVolumeClaim":      typed(claim),

	"CustomResourceDefinition.apiextensions.k8s.io": typed(definition),
}

var unobserved = Verdict{NotYet, "its controller has not seen this version yet"}

func replicas(available, updated, desired int32) Verdict {
	return Verdict{NotYet, fmt.Sprintf("of %d replicas wanted, %d are updated and %d available", desired, updated, available)}
}

func deployment(d *appsv1.Deployment) Verdict {
	desired, status := ptr.Deref(d.Spec.Replicas, 1), d.Status
	if status.ObservedGeneration < d.Generation {
		return unobserved
	}
	if status.AvailableReplicas == desired && status.UpdatedReplicas == desired && status.UnavailableReplicas == 0 {
		return Verdict{}
	}
	for _, c := range status.Conditions {
		if (c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue) ||
			(c.Type == appsv1.DeploymentProgressing && c.Status == corev1.ConditionFalse) {
			return Verdict{NotYet, c.Message}
		}
	}
	verdict := replicas(status.AvailableReplicas, status.UpdatedReplicas, desired)
	verdict.Why += fmt.Sprintf("; %d are unavailable", status.UnavailableReplicas)
	return verdict
}

func statefulSet(s *appsv1.StatefulSet) Verdict {
	desired, status := ptr.Deref(s.Spec.Replicas, 1), s.Status
	switch {
	case status.ObservedGeneration < s.Generation:
		return unobserved
	case status.AvailableReplicas != desired || status.CurrentReplicas != status.UpdatedReplicas || status.CurrentRevision != status.UpdateRevision:
		return replicas(status.AvailableReplicas, status.UpdatedReplicas, desired)
	default:
		return Verdict{}
	}
}

func daemonSet(d *appsv1.DaemonSet) Verdict {
	switch status := d.Status; {
	case status.ObservedGeneration < d.Generation:
		return unobserved
	case status.NumberAvailable != status.DesiredNumberScheduled || status.CurrentNumberScheduled != status.UpdatedNumberScheduled:
		return replicas(status.NumberAvailable, status.UpdatedNumberScheduled, status.DesiredNumberScheduled)
	default:
		return Verdict{}
	}
}

func service(s *corev1.Service) Verdict {
	ingress := s.Status.LoadBalancer.Ingress
	switch {
	case s.Spec.Type == corev1.ServiceTypeExternalName:
		return Verdict{State: Untrackable}
	case s.Spec.Type == corev1.ServiceTypeLoadBalancer && (len(ingress) == 0 || ingress[0].IP+ingress[0].Hostname == ""):
		return Verdict{NotYet, "its load balancer has no address yet"}
	case len(s.Spec.ClusterIPs) == 0:
		return Verdict{NotYet, "it has no cluster IP yet"}
	default:
		return Verdict{}
	}
}

func definition(crd *apiextensionsv1.CustomResourceDefinition) Verdict {
	if c := apiextensionshelpers.FindCRDCondition(crd, apiextensionsv1.NamesAccepted); c != nil && c.Status == apiextensionsv1.ConditionFalse {
		return Verdict{NotYet, "its names are not accepted: " + c.Message}
	}
	if !apiextensionshelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) || !apiextensionshelpers.IsCRDConditionTrue(crd, apiextensionsv1.NamesAccepted) {
		return Verdict{NotYet, "it is not established yet"}
	}
	return Verdict{}
}

func disruptionBudget(b *policyv1.PodDisruptionBudget) Verdict {
	allowed := meta.FindStatusCondition(b.Status.Conditions, policyv1.DisruptionAllowedCondition)
	switch {
	case b.Status.ObservedGeneration < b.Generation || allowed == nil:
		return unobserved
	case meta.IsStatusConditionTrue(b.Status.Conditions, allowed.Type) != (b.Status.DisruptionsAllowed > 0):
		return Verdict{NotYet, "its condition and its count of allowed disruptions disagree"}
	default:
		return Verdict{}
	}
}

// job differs from kstatus, which would hold a suspended Job against a rollout for as long as a queue holds it.
func job(j *batchv1.Job) Verdict {
	for _, c := range j.Status.Conditions {
		if (c.Type == batchv1.JobFailed || c.Type == batchv1.JobFailureTarget) && c.Status == corev1.ConditionTrue {
			return Verdict{Failed, "it failed: " + c.Message}
		}
	}
	return Verdict{State: Untrackable}
}

// claim does not block while it is pending: it may wait for its first consumer, whose own state says the rest.
func claim(c *corev1.PersistentVolumeClaim) Verdict {
	if c.Status.Phase == corev1.ClaimLost {
		return Verdict{Failed, "it has lost its volume"}
	}
	return Verdict{State: Untrackable}
}
