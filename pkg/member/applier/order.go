package applier

import (
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// waves lists kinds in the order in which they are applied. All others come last. They are removed in reverse.
var waves = [][]string{
	{"Namespace", "PriorityClass.scheduling.k8s.io"},
	{
		"CustomResourceDefinition.apiextensions.k8s.io", "Secret", "ConfigMap", "ServiceAccount", "LimitRange", "ResourceQuota",
		"NetworkPolicy.networking.k8s.io", "PodDisruptionBudget.policy", "StorageClass.storage.k8s.io", "PersistentVolume",
		"IngressClass.networking.k8s.io", "RuntimeClass.node.k8s.io",
	},
	{"Role.rbac.authorization.k8s.io", "ClusterRole.rbac.authorization.k8s.io", "PersistentVolumeClaim"},
	{"RoleBinding.rbac.authorization.k8s.io", "ClusterRoleBinding.rbac.authorization.k8s.io"},
	{
		"Service", "Deployment.apps", "StatefulSet.apps", "DaemonSet.apps", "ReplicaSet.apps", "ReplicationController",
		"Job.batch", "CronJob.batch", "HorizontalPodAutoscaler.autoscaling", "Ingress.networking.k8s.io",
	},
	{
		"APIService.apiregistration.k8s.io",
		"MutatingWebhookConfiguration.admissionregistration.k8s.io", "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
	},
}

// inWaves groups entries by wave.
func inWaves(entries []*entry) [][]*entry {
	grouped := make([][]*entry, len(waves)+1)
	waveOf := map[schema.GroupKind]int{}
	for _, e := range entries {
		wave, known := waveOf[e.GroupKind()]
		if !known {
			if wave = slices.IndexFunc(waves, func(kinds []string) bool { return slices.Contains(kinds, e.GroupKind().String()) }); wave < 0 {
				wave = len(waves)
			}
			waveOf[e.GroupKind()] = wave
		}
		grouped[wave] = append(grouped[wave], e)
	}
	return grouped
}

// parallelRequests is how many objects of one wave are worked on at a time.
const parallelRequests = 8

func sideBySide(entries []*entry, do func(*entry)) {
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for _, e := range entries {
		group.Go(func() error { do(e); return nil })
	}
	_ = group.Wait() // Each entry keeps its own outcome.
}
