package render_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/render"
)

// object builds an object from its kind, as in "apps/v1 Deployment", and the inside of a YAML flow mapping.
func object(kind, fields string) *unstructured.Unstructured {
	apiVersion, kind, _ := strings.Cut(kind, " ")
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte("{apiVersion: "+apiVersion+", kind: "+kind+", "+fields+"}"), u); err != nil {
		panic(err)
	}
	return u
}

func TestStrip(t *testing.T) {
	const ownsClass = `managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {"f:storageClassName": {}}}}]`
	const ownsNoClass = `managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {"f:accessModes": {}}}}]`
	for _, c := range []struct{ name, kind, hub, member string }{
		{"system metadata and status", "apps/v1 Deployment",
			`metadata: {name: a, namespace: shop, uid: u, resourceVersion: "1", generation: 2, generateName: a-, creationTimestamp: "2026-01-01T00:00:00Z",
			finalizers: [x/y], ownerReferences: [{name: o}], managedFields: [{manager: m}], labels: {app: a},
			annotations: {note: kept, deployment.kubernetes.io/revision: "3", kubectl.kubernetes.io/last-applied-configuration: "{}"}},
			spec: {replicas: 2}, status: {replicas: 2}`,
			`metadata: {name: a, namespace: shop, labels: {app: a}, annotations: {note: kept}}, spec: {replicas: 2}`},
		{"GitOps marks", "v1 ConfigMap",
			`metadata: {name: a, labels: {kustomize.toolkit.fluxcd.io/name: k}, annotations: {argocd.argoproj.io/tracking-id: t, meta.helm.sh/release-name: r}}`,
			`metadata: {name: a}`},
		{"a namespace", "v1 Namespace",
			`metadata: {name: a, labels: {kubernetes.io/metadata.name: a, kubernetes-fleet.io/run-on-hub: "true", team: t}}, spec: {finalizers: [kubernetes]}`,
			`metadata: {name: a, labels: {team: t}}`},
		{"a service's addresses", "v1 Service",
			`metadata: {name: a}, spec: {clusterIP: 10.0.0.9, clusterIPs: [10.0.0.9], healthCheckNodePort: 1, ports: [{port: 80, nodePort: 30001}, {port: 81}]}`,
			`metadata: {name: a}, spec: {ports: [{port: 80}, {port: 81}]}`},
		{"but not a headless one's", "v1 Service",
			`metadata: {name: a}, spec: {clusterIP: None, clusterIPs: [None]}`, `metadata: {name: a}, spec: {clusterIP: None, clusterIPs: [None]}`},
		{"a job's generated selector", "batch/v1 Job",
			`metadata: {name: a, labels: {controller-uid: u}}, spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: u}},
			template: {metadata: {labels: {app: a, controller-uid: u, batch.kubernetes.io/controller-uid: u}}}}`,
			`metadata: {name: a}, spec: {template: {metadata: {labels: {app: a}}}}`},
		{"but not a manual one", "batch/v1 Job",
			`metadata: {name: a}, spec: {manualSelector: true, selector: {matchLabels: {controller-uid: u}}}`,
			`metadata: {name: a}, spec: {manualSelector: true, selector: {matchLabels: {controller-uid: u}}}`},
		{"a claim's binding and the hub's default class", "v1 PersistentVolumeClaim",
			`metadata: {name: a, annotations: {pv.kubernetes.io/bound-by-controller: "yes"}, ` + ownsNoClass + `}, spec: {volumeName: v, storageClassName: hub}`,
			`metadata: {name: a}, spec: {}`},
		{"but not the user's volume and class", "v1 PersistentVolumeClaim",
			`metadata: {name: a, ` + ownsClass + `}, spec: {volumeName: v, storageClassName: fast}`, `metadata: {name: a}, spec: {volumeName: v, storageClassName: fast}`},
		{"a volume's claim UID", "v1 PersistentVolume",
			`metadata: {name: a}, spec: {claimRef: {name: c, uid: u, resourceVersion: "1"}}`, `metadata: {name: a}, spec: {claimRef: {name: c}}`},
		{"aggregated rules", "rbac.authorization.k8s.io/v1 ClusterRole",
			`metadata: {name: a}, aggregationRule: {}, rules: [{verbs: [get]}]`, `metadata: {name: a}, aggregationRule: {}`},
		{"an injected CA bundle", "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration",
			`metadata: {name: a, annotations: {cert-manager.io/inject-ca-from: c}}, webhooks: [{clientConfig: {url: u, caBundle: YQ==}}]`,
			`metadata: {name: a, annotations: {cert-manager.io/inject-ca-from: c}}, webhooks: [{clientConfig: {url: u}}]`},
		{"but not the user's", "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration",
			`metadata: {name: a}, webhooks: [{clientConfig: {caBundle: YQ==}}]`, `metadata: {name: a}, webhooks: [{clientConfig: {caBundle: YQ==}}]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := object(c.kind, strings.ReplaceAll(c.hub, "\t", " "))
			render.Strip(got)
			NewWithT(t).Expect(got).To(Equal(object(c.kind, c.member)))
		})
	}
}

func TestTravel(t *testing.T) {
	for _, c := range []struct {
		kind, fields string
		want         render.Travel
	}{
		{"v1 ConfigMap", `metadata: {name: a}`, render.Always},
		{"v1 ConfigMap", `metadata: {name: a, ownerReferences: [{name: o}]}`, render.Always},
		{"apps/v1 ReplicaSet", `metadata: {name: a}`, render.Always},
		{"discovery.k8s.io/v1 EndpointSlice", `metadata: {name: a}`, render.Always},
		{"v1 ConfigMap", `metadata: {name: a, ownerReferences: [{name: o, controller: true}]}`, render.IfNamed},
		{"v1 ConfigMap", `metadata: {name: istio-ca-root-cert}`, render.IfNamed},
		{"v1 Secret", `metadata: {name: a}, type: helm.sh/release.v1`, render.IfNamed},
		{"v1 ConfigMap", `metadata: {name: a, deletionTimestamp: "2026-01-01T00:00:00Z"}`, render.Never},
		{"v1 ConfigMap", `metadata: {name: kube-root-ca.crt}`, render.Never},
		{"v1 ServiceAccount", `metadata: {name: default}`, render.Never},
		{"v1 Secret", `metadata: {name: a}, type: kubernetes.io/service-account-token`, render.Never},
		{"apps/v1 ReplicaSet", `metadata: {name: a, ownerReferences: [{name: o}]}`, render.Never},
		{"apps/v1 ControllerRevision", `metadata: {name: a, ownerReferences: [{name: o}]}`, render.Never},
		{"discovery.k8s.io/v1 EndpointSlice", `metadata: {name: a, labels: {endpointslice.kubernetes.io/managed-by: c}}`, render.Never},
		{"apiextensions.k8s.io/v1 CustomResourceDefinition", `metadata: {name: a, labels: {kubernetes-fleet.io/installed: "true"}}`, render.Never},
	} {
		NewWithT(t).Expect(render.TravelOf(object(c.kind, c.fields))).To(Equal(c.want), "%s {%s}", c.kind, c.fields)
	}
}

func TestPlaceable(t *testing.T) {
	for kind, want := range map[string]bool{
		"ConfigMap": true, "Widget.example.com": true, "ServiceExport.networking.fleet.azure.com": true,
		"Pod": false, "Node": false, "Event": false, "Event.events.k8s.io": false, "Lease.coordination.k8s.io": false,
		"MemberCluster.cluster.kubernetes-fleet.io": false, "Work.agent.kubernetes-fleet.io": false, "ServiceImport.networking.fleet.azure.com": false,
	} {
		NewWithT(t).Expect(render.Placeable(schema.ParseGroupKind(kind))).To(Equal(want), kind)
	}
}
