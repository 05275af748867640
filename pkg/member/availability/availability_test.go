package availability_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/member/availability"
)

func TestOf(t *testing.T) {
	const available, untrackable, notYet, failed = availability.Available, availability.Untrackable, availability.NotYet, availability.Failed
	const crd, gateways, budget = "apiextensions.k8s.io/v1", "gateway.networking.k8s.io/v1", "PodDisruptionBudget"
	for _, c := range []struct {
		apiVersion, kind, spec, status string
		want                           availability.State
	}{
		{"apps/v1", "Deployment", "replicas: 2", "observedGeneration: 2, availableReplicas: 2, updatedReplicas: 2", available},
		{"apps/v1", "Deployment", "replicas: 0", "observedGeneration: 2", available},
		{"apps/v1", "Deployment", "replicas: 2", "observedGeneration: 1, availableReplicas: 2, updatedReplicas: 2", notYet},
		{"apps/v1", "Deployment", "replicas: 2", "observedGeneration: 2, availableReplicas: 2, updatedReplicas: 1", notYet},
		// The old pod is ready, and the new one cannot start.
		{"apps/v1", "Deployment", "replicas: 1", "observedGeneration: 2, availableReplicas: 1, updatedReplicas: 1, unavailableReplicas: 1", notYet},
		{"apps/v1", "StatefulSet", "replicas: 1", "observedGeneration: 2, availableReplicas: 1, currentReplicas: 1, updatedReplicas: 1, currentRevision: a, updateRevision: a", available},
		{"apps/v1", "StatefulSet", "replicas: 1", "observedGeneration: 2, availableReplicas: 1, currentReplicas: 1, updatedReplicas: 1, currentRevision: a, updateRevision: b", notYet},
		{"apps/v1", "StatefulSet", "replicas: 1", "observedGeneration: 2", notYet},
		{"apps/v1", "DaemonSet", "", "observedGeneration: 2, numberAvailable: 3, desiredNumberScheduled: 3, currentNumberScheduled: 3, updatedNumberScheduled: 3", available},
		{"apps/v1", "DaemonSet", "", "observedGeneration: 2, numberAvailable: 3, desiredNumberScheduled: 3, currentNumberScheduled: 3, updatedNumberScheduled: 2", notYet},
		{"apps/v1", "DaemonSet", "", "", notYet},
		{"v1", "Service", "type: NodePort, clusterIPs: [10.0.0.1]", "", available},
		{"v1", "Service", "type: ClusterIP", "", notYet},
		{"v1", "Service", "type: LoadBalancer, clusterIPs: [10.0.0.1]", "", notYet},
		{"v1", "Service", "type: LoadBalancer, clusterIPs: [10.0.0.1]", "loadBalancer: {ingress: [{hostname: h}]}", available},
		{"v1", "Service", "type: ExternalName", "", untrackable},
		{crd, "CustomResourceDefinition", "", `conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "True"}]`, available},
		{crd, "CustomResourceDefinition", "", `conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "False"}]`, notYet},
		{"policy/v1", budget, "", `observedGeneration: 2, disruptionsAllowed: 0, conditions: [{type: DisruptionAllowed, status: "False"}]`, available},
		{"policy/v1", budget, "", `observedGeneration: 2, disruptionsAllowed: 1, conditions: [{type: DisruptionAllowed, status: "False"}]`, notYet},
		{"policy/v1", budget, "", "", notYet},
		{"batch/v1", "Job", "suspend: true", "", untrackable},
		{"batch/v1", "Job", "", `conditions: [{type: Failed, status: "True"}]`, failed},
		{"v1", "PersistentVolumeClaim", "", "phase: Pending", untrackable},
		{"v1", "PersistentVolumeClaim", "", "phase: Lost", failed},
		{"networking.k8s.io/v1", "Ingress", "", "", untrackable},
		{"example.com/v1", "Widget", "", `conditions: [{type: Ready, status: "True"}]`, untrackable},
		{"example.com/v1", "Widget", "", `conditions: [{type: Ready, status: "False"}]`, notYet},
		{"example.com/v1", "Widget", "", "observedGeneration: 1", notYet},
		{"example.com/v1", "Widget", "", `conditions: [{type: Stalled, status: "True"}]`, failed},
		{"argoproj.io/v1alpha1", "Application", "", "health: {status: Healthy}, sync: {status: Synced}", available},
		{"argoproj.io/v1alpha1", "Application", "", "health: {status: Healthy}, sync: {status: OutOfSync}", notYet},
		{"argoproj.io/v1alpha1", "Application", "", "health: {status: Degraded}", failed},
		{"argoproj.io/v1alpha1", "Application", "", "", notYet},
		{gateways, "Gateway", "", `conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True", observedGeneration: 2}]`, available},
		{gateways, "Gateway", "", `conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True", observedGeneration: 1}]`, notYet},
		{gateways, "HTTPRoute", "", `parents: [{conditions: [{type: Accepted, status: "True"}, {type: ResolvedRefs, status: "True"}]}]`, available},
		{gateways, "HTTPRoute", "", `parents: [{conditions: [{type: Accepted, status: "True"}, {type: ResolvedRefs, status: "False"}]}]`, notYet},
		{gateways, "HTTPRoute", "", `parents: []`, notYet},
		{"example.com/v1", "Widget", "", "observedGeneration: text", untrackable},
	} {
		g, object := NewWithT(t), &unstructured.Unstructured{}
		text := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {generation: 2}, spec: {%s}, status: {%s}}", c.apiVersion, c.kind, c.spec, c.status)
		g.Expect(yaml.Unmarshal([]byte(text), object)).To(Succeed())
		verdict := availability.Of(object, nil)
		g.Expect(verdict.State).To(Equal(c.want), text)
		if c.want >= notYet {
			g.Expect(verdict.Why).NotTo(BeEmpty(), text)
		}
	}
}
