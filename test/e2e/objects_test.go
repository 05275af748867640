package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

// ref names an object, on whichever cluster.
type ref struct{ apiVersion, kind, namespace, name string }

var serial int

// unique gives a name that no other spec uses.
func unique(prefix string) string {
	serial++
	return fmt.Sprintf("%s-%d", prefix, serial)
}

func namespace(name string) ref          { return ref{"v1", "Namespace", "", name} }
func (ns ref) configMap(name string) ref { return ref{"v1", "ConfigMap", ns.name, name} }
func (ns ref) secret(name string) ref    { return ref{"v1", "Secret", ns.name, name} }
func (ns ref) service(name string) ref   { return ref{"v1", "Service", ns.name, name} }
func (ns ref) claim(name string) ref     { return ref{"v1", "PersistentVolumeClaim", ns.name, name} }
func (ns ref) job(name string) ref       { return ref{"batch/v1", "Job", ns.name, name} }
func (ns ref) deployment(name string) ref {
	return ref{"apps/v1", "Deployment", ns.name, name}
}

func clusterRole(name string) ref {
	return ref{"rbac.authorization.k8s.io/v1", "ClusterRole", "", name}
}
func memberCluster(name string) ref {
	return ref{"cluster.kubernetes-fleet.io/v1", "MemberCluster", "", name}
}

// pods is a pod template that asks for so much CPU. The sandbox's nodes cannot run one that asks for 100.
func pods(cpu string, spec ...string) string {
	return fmt.Sprintf(`template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: app, resources: {requests: {cpu: %q}}}], %s}}`,
		cpu, strings.Join(spec, ", "))
}

func deploymentSpec(replicas int, cpu string) string {
	return fmt.Sprintf(`spec: {replicas: %d, selector: {matchLabels: {app: a}}, %s}`, replicas, pods(cpu))
}

const claimSpec = `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`

// object is the object with some fields, which are the inside of a YAML flow mapping.
func (r ref) object(fields ...string) *unstructured.Unstructured {
	GinkgoHelper()
	object := sandboxtest.Manifests("{" + strings.Join(append([]string{"apiVersion: " + r.apiVersion, "kind: " + r.kind}, fields...), ", ") + "}")[0]
	object.SetNamespace(r.namespace)
	object.SetName(r.name)
	return object
}

func (r ref) tryApply(c *sandbox.Cluster, fields ...string) error {
	GinkgoHelper()
	return c.Apply(ctx, sandbox.Manifests{r.object(fields...)})
}

func (r ref) apply(c *sandbox.Cluster, fields ...string) ref {
	GinkgoHelper()
	Expect(r.tryApply(c, fields...)).To(Succeed())
	return r
}

func mergePatch(fields string) client.Patch {
	GinkgoHelper()
	patch, err := yaml.YAMLToJSON([]byte("{" + strings.ReplaceAll(fields, "\t", " ") + "}"))
	Expect(err).NotTo(HaveOccurred())
	return client.RawPatch(types.MergePatchType, patch)
}

func (r ref) tryPatch(c *sandbox.Cluster, fields string) error {
	GinkgoHelper()
	return c.Client.Patch(ctx, r.object(), mergePatch(fields), client.FieldOwner("kubectl-edit"))
}

func (r ref) patch(c *sandbox.Cluster, fields string) {
	GinkgoHelper()
	Expect(r.tryPatch(c, fields)).To(Succeed())
}

func (r ref) delete(c *sandbox.Cluster) {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(c.Client.Delete(ctx, r.object(), client.PropagationPolicy("Background")))).To(Succeed())
}

// absent is what field gives for an object that does not exist.
const absent = "<absent>"

// field gives a function that reads a JSONPath, for Eventually and Consistently.
func (r ref) field(c *sandbox.Cluster, path string) func() (string, error) {
	return func() (string, error) {
		object := r.object()
		if err := c.Client.Get(ctx, client.ObjectKeyFromObject(object), object); apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			return absent, nil
		} else if err != nil {
			return "", err
		}
		query, text := jsonpath.New("").AllowMissingKeys(true), &strings.Builder{}
		if err := query.Parse(path); err != nil {
			return "", err
		}
		err := query.Execute(text, object.Object)
		return text.String(), err
	}
}

func (r ref) read(c *sandbox.Cluster, path string) string {
	GinkgoHelper()
	value, err := r.field(c, path)()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// identity changes if an object is replaced, or is being deleted.
const identity = "{.metadata.uid}{.metadata.deletionTimestamp}"

func (r ref) shouldArrive(clusters ...*sandbox.Cluster) {
	GinkgoHelper()
	for _, c := range clusters {
		Eventually(r.field(c, identity)).ShouldNot(Equal(absent), "%v on %s", r, c.Name)
	}
}

func (r ref) shouldGo(clusters ...*sandbox.Cluster) {
	GinkgoHelper()
	for _, c := range clusters {
		Eventually(r.field(c, identity)).Should(Equal(absent), "%v on %s", r, c.Name)
	}
}

// watched remembers which objects these are, and gives a check that they still are.
func watched(c *sandbox.Cluster, refs ...ref) (stillThere func(Gomega)) {
	GinkgoHelper()
	uids := map[ref]string{}
	for _, r := range refs {
		r.shouldArrive(c)
		uids[r] = r.read(c, "{.metadata.uid}")
	}
	return func(g Gomega) {
		for r, uid := range uids {
			g.Expect(r.field(c, identity)()).To(Equal(uid), "%v on %s", r, c.Name)
		}
	}
}

// condition reads a condition as "True Reason: message".
func (r ref) condition(c *sandbox.Cluster, conditionType string) func() (string, error) {
	return r.field(c, fmt.Sprintf(`{range .status.conditions[?(@.type==%q)]}{.status} {.reason}: {.message}{end}`, conditionType))
}

// widgets defines a custom kind in a group of its own, and gives the CRD and a way to name its objects.
func widgets(clusters ...*sandbox.Cluster) (crd ref, widget func(ns ref, name string) ref) {
	GinkgoHelper()
	group := unique("group") + ".example.com"
	crd = ref{"apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "widgets." + group}
	widget = func(ns ref, name string) ref { return ref{group + "/v1", "Widget", ns.name, name} }
	for _, c := range clusters {
		crd.apply(c, `spec: {group: `+group+`, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true,
			storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}`)
		Eventually(func() error {
			return c.Client.Create(ctx, widget(namespace("default"), "probe").object(), client.DryRunAll)
		}).Should(Succeed())
	}
	return crd, widget
}
