package hosted

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/autoscaler/balancing"
	"github.com/flotilla-fleet/flotilla/pkg/install"
)

const (
	kubeconfigFolder = "/mnt/kubeconfig"
	kubeconfigFile   = "target-kubeconfig"
	metricsPort      = 8085
	// nonRootUser is the one that the stock image is built for.
	nonRootUser int64 = 65532
)

// rules let the autoscaler size machine groups and mark a machine for deletion, but create and delete nothing.
var rules = []rbacv1.PolicyRule{
	{
		APIGroups: []string{"cluster.x-k8s.io"}, Verbs: []string{"get", "list", "watch", "update", "patch"},
		Resources: []string{"machines", "machinedeployments", "machinedeployments/scale", "machinesets", "machinesets/scale", "machinepools", "machinepools/scale"},
	},
	{APIGroups: []string{"infrastructure.cluster.x-k8s.io"}, Resources: []string{"*"}, Verbs: []string{"get", "list", "watch"}},
}

// objectsOf names the objects. A namespace can hold several clusters, so the name has the member's in it.
func objectsOf(member *cluster.MemberCluster) (*corev1.ServiceAccount, *rbacv1.Role, *rbacv1.RoleBinding, *appsv1.Deployment) {
	name := metav1.ObjectMeta{Namespace: member.Spec.Autoscaler.ClusterAPI.Namespace, Name: "cluster-autoscaler-" + member.Name}
	return &corev1.ServiceAccount{ObjectMeta: name}, &rbacv1.Role{ObjectMeta: name}, &rbacv1.RoleBinding{ObjectMeta: name}, &appsv1.Deployment{ObjectMeta: name}
}

func labelsOf(member *cluster.MemberCluster) map[string]string {
	return labels.Merge(install.Labels(), labels.Set{"app": "cluster-autoscaler", cluster.HostedAutoscalerLabel: member.Name})
}

func bind(binding *rbacv1.RoleBinding) {
	binding.RoleRef = rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: binding.Name}
	binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: binding.Namespace, Name: binding.Name}}
}

func arguments(spec *cluster.HostedAutoscaler) []string {
	args := []string{
		"--cloud-provider=clusterapi",
		fmt.Sprintf("--node-group-auto-discovery=clusterapi:namespace=%s,clusterName=%s", spec.ClusterAPI.Namespace, spec.ClusterAPI.ClusterName),
		"--kubeconfig=" + kubeconfigFolder + "/" + kubeconfigFile,
		"--clusterapi-cloud-config-authoritative",
		// Long leases ride out a restart of the member's API server.
		"--leader-elect-lease-duration=137s", "--leader-elect-retry-period=26s", "--leader-elect-renew-deadline=107s",
		"--balance-similar-node-groups=true",
	}
	for _, label := range balancing.IgnoredLabels {
		args = append(args, "--balancing-ignore-label="+label)
	}
	if spec.MaxNodesTotal != nil {
		args = append(args, fmt.Sprint("--max-nodes-total=", *spec.MaxNodesTotal))
	}
	if spec.MaxPodGracePeriod != nil {
		args = append(args, fmt.Sprint("--max-graceful-termination-sec=", *spec.MaxPodGracePeriod))
	}
	if spec.MaxNodeProvisionTime != nil {
		args = append(args, "--max-node-provision-time="+spec.MaxNodeProvisionTime.Duration.String())
	}
	if spec.PodPriorityThreshold != nil {
		args = append(args, fmt.Sprint("--expendable-pods-priority-cutoff=", *spec.PodPriorityThreshold))
	}
	return args
}

// deploy sets what the hub decides. It spells out the API server's defaults, so that an unchanged Deployment compares
// equal, and leaves to operators the pod's annotations, resources and scheduling.
func deploy(deployment *appsv1.Deployment, member *cluster.MemberCluster, image string) {
	probe := func(delay, period, failures int32) *corev1.Probe {
		return &corev1.Probe{
			HTTPGet:             &corev1.HTTPGetAction{Path: "/health-check", Port: intstr.FromInt32(metricsPort), Scheme: corev1.URISchemeHTTP},
			InitialDelaySeconds: delay, PeriodSeconds: period, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: failures,
		}
	}
	spec, pod := &deployment.Spec, &deployment.Spec.Template.Spec
	requirements := corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("60Mi")}}
	if len(pod.Containers) > 0 {
		requirements = pod.Containers[0].Resources
	}
	spec.Replicas = new(int32(1))
	spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{cluster.HostedAutoscalerLabel: member.Name}}
	spec.Template.Labels = labels.Merge(spec.Template.Labels, labelsOf(member))
	pod.ServiceAccountName, pod.DeprecatedServiceAccount, pod.TerminationGracePeriodSeconds = deployment.Name, deployment.Name, new(int64(10))
	pod.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(nonRootUser), RunAsGroup: new(nonRootUser), FSGroup: new(nonRootUser),
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	pod.Volumes = []corev1.Volume{{Name: "kubeconfig", Secret: &corev1.SecretVolumeSource{
		SecretName: kubeconfigSecret(member.Spec.Autoscaler.ClusterAPI), DefaultMode: new(int32(0o640)),
		Items: []corev1.KeyToPath{{Key: kubeconfigKey, Path: kubeconfigFile}},
	}}}
	pod.Containers = []corev1.Container{{
		Name: "cluster-autoscaler", Image: image, ImagePullPolicy: corev1.PullIfNotPresent,
		Command: []string{"/cluster-autoscaler"}, Args: arguments(member.Spec.Autoscaler), Resources: requirements,
		Ports:         []corev1.ContainerPort{{Name: "metrics", ContainerPort: metricsPort, Protocol: corev1.ProtocolTCP}},
		VolumeMounts:  []corev1.VolumeMount{{Name: "kubeconfig", MountPath: kubeconfigFolder, ReadOnly: true}},
		LivenessProbe: probe(60, 60, 5), ReadinessProbe: probe(0, 10, 3),
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
		TerminationMessagePath: corev1.TerminationMessagePathDefault, TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}}
}
