package render_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/render"
)

func bundleOf(g Gomega, objects ...*unstructured.Unstructured) content.Bundle {
	var manifests []*content.Manifest
	for _, o := range objects {
		manifest, err := content.NewManifest(o)
		g.Expect(err).NotTo(HaveOccurred())
		manifests = append(manifests, manifest)
	}
	bundle, err := content.NewBundle(manifests)
	g.Expect(err).NotTo(HaveOccurred())
	return bundle
}

func parse[T placement.Override](override T, text string) T {
	if err := yaml.UnmarshalStrict([]byte(text), override); err != nil {
		panic(err)
	}
	return override
}

// ofSettings overrides the ConfigMap, and ofShop its namespace.
func ofSettings(name, rules string) placement.Override {
	return parse(&placement.ResourceOverride{}, fmt.Sprintf(
		`{metadata: {name: %s, namespace: shop}, spec: {resourceSelectors: [{version: v1, kind: ConfigMap, name: settings}], policy: {overrideRules: [%s]}}}`, name, rules))
}

func ofShop(scope, rules string) placement.Override {
	return parse(&placement.ClusterResourceOverride{}, fmt.Sprintf(
		`{metadata: {name: z}, spec: {clusterResourceSelectors: [{version: v1, kind: Namespace, name: shop, selectionScope: %q}], policy: {overrideRules: [%s]}}}`, scope, rules))
}

const everywhere = `clusterSelector: {clusterSelectorTerms: []}`

func setting(selector, path, value string) string {
	return fmt.Sprintf(`{%s, jsonPatchOverrides: [{op: add, path: %s, value: %s}]}`, selector, path, value)
}

// settingsOn gives the ConfigMap as the cluster east gets it, or nil.
func settingsOn(g Gomega, clusterLabels labels.Set, overrides ...placement.Override) (*unstructured.Unstructured, error) {
	bundle := bundleOf(g, object("v1 Namespace", `metadata: {name: shop}`), object("v1 ConfigMap", `metadata: {name: settings, namespace: shop}, data: {v: base}`))
	plan, err := render.NewOverrides(bundle, overrides).For("east", clusterLabels)
	if err == nil {
		bundle, err = plan.Apply()
	}
	if manifest := bundle.Find(content.ID{Kind: "ConfigMap", Namespace: "shop", Name: "settings"}); err == nil && manifest != nil {
		return manifest.Object()
	}
	return nil, err
}

func TestOverrides(t *testing.T) {
	type overrides = []placement.Override
	const inDev = `clusterSelector: {clusterSelectorTerms: [{labelSelector: {matchLabels: {env: dev}}}]}`
	note := func(value string) string { return setting(everywhere, "/metadata/annotations/note", value) }
	for name, c := range map[string]struct {
		overrides     overrides
		note, failure string
	}{
		"the last rule wins":                  {overrides{ofSettings("a", note("first")+", "+note("last"))}, "last", ""},
		"a namespace's reaches inside":        {overrides{ofShop("", note("cluster"))}, "cluster", ""},
		"unless it is NamespaceOnly":          {overrides{ofShop("NamespaceOnly", note("cluster"))}, "", ""},
		"the namespaced comes last":           {overrides{ofSettings("a", note("own")), ofShop("", note("cluster"))}, "own", ""},
		"no selector matches no cluster":      {overrides{ofSettings("a", setting("overrideType: JSONPatch", "/metadata/annotations/note", "x"))}, "", ""},
		"another cluster's rule does nothing": {overrides{ofSettings("a", `{`+inDev+`, overrideType: Delete}`)}, "", ""},
		"variables are filled in":             {overrides{ofSettings("a", note(`"${MEMBER-CLUSTER-NAME}/${MEMBER-CLUSTER-LABEL-KEY-env}/${OTHER}"`))}, "east/prod/${OTHER}", ""},
		"a missing label fails":               {overrides{ofSettings("a", note(`"${MEMBER-CLUSTER-LABEL-KEY-zone}"`))}, "", "override shop/a, rule 0: cluster east has no label zone"},
		"a missing parent fails":              {overrides{ofSettings("a", setting(everywhere, "/spec/x", "1"))}, "", "ConfigMap shop/settings"},
		"a number is no annotation":           {overrides{ofSettings("a", note("1"))}, "", "must be strings"},
		"a name cannot change":                {overrides{ofSettings("a", setting(everywhere, "/metadata/namespace", "other"))}, "", "cannot change"},
		"two cannot name one object":          {overrides{ofSettings("a", note("a")), ofSettings("b", note("b"))}, "", "shop/a and shop/b both name"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			settings, err := settingsOn(g, labels.Set{"env": "prod"}, c.overrides...)
			if c.failure != "" {
				g.Expect(err).To(MatchError(ContainSubstring(c.failure)))
				return
			}
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(settings.GetAnnotations()["note"]).To(Equal(c.note))
		})
	}
	NewWithT(t).Expect(settingsOn(NewWithT(t), labels.Set{"env": "dev"}, ofSettings("a", `{`+inDev+`, overrideType: Delete}, `+note("x")))).To(BeNil())
}

func TestAnOverrideForAnotherVersionMatchesNothing(t *testing.T) {
	g, override := NewWithT(t), ofSettings("a", `{`+everywhere+`, overrideType: Delete}`)
	override.GetSelectors()[0].Version = "v2"
	g.Expect(settingsOn(g, nil, override)).NotTo(BeNil())
}

func TestASubstitutedValueStaysAString(t *testing.T) {
	override := ofSettings("a", setting(everywhere, "/data", `{v: "${MEMBER-CLUSTER-LABEL-KEY-k}"}`))
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		value := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"1", "true", `","injected":"`, `\`, "${MEMBER-CLUSTER-NAME}", "$1"})).Draw(t, "label")
		settings, err := settingsOn(g, labels.Set{"k": value}, override)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(settings.Object["data"]).To(Equal(map[string]any{"v": value}))
	})
}

func TestAnOverrideConcernsThePlacementThatItNames(t *testing.T) {
	crp, rp, foreign := agent.PlacementKey{Name: "p"}, agent.PlacementKey{Namespace: "shop", Name: "p"}, agent.PlacementKey{Namespace: "other", Name: "p"}
	for named, want := range map[string][]bool{`null`: {true, true, false}, `{name: p}`: {true, false, false}, `{name: p, scope: Namespaced}`: {false, true, false}} {
		o := parse(&placement.ResourceOverride{}, `{metadata: {namespace: shop}, spec: {placement: `+named+`}}`)
		NewWithT(t).Expect([]bool{render.Concerns(o, crp), render.Concerns(o, rp), render.Concerns(o, foreign)}).To(Equal(want), named)
	}
}

func TestAnEnvelopeHoldsOnlyWhatItsScopeAllows(t *testing.T) {
	const version = "placement.kubernetes-fleet.io/v1beta1 "
	inner := func(kind, namespace string) string {
		return fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: {name: a, namespace: %q, uid: u}}`, kind, namespace)
	}
	namespaced := func(inner string) *unstructured.Unstructured {
		return object(version+"ResourceEnvelope", `metadata: {name: e, namespace: shop}, data: {k: `+inner+`}`)
	}
	cluster := func(inner string) *unstructured.Unstructured {
		return object(version+"ClusterResourceEnvelope", `metadata: {name: e}, data: {k: `+inner+`}`)
	}
	older := func(text string) *unstructured.Unstructured {
		return object("v1 ConfigMap", fmt.Sprintf(`metadata: {name: e, namespace: shop, annotations: {%s: "true"}}, data: {k: %q}`, placement.EnvelopeAnnotation, text))
	}
	const class = `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}}`
	for i, c := range []struct {
		envelope *unstructured.Unstructured
		tenant   bool
		failure  string
	}{
		{namespaced(inner("Role", "shop")), true, ""},
		{cluster(inner("ClusterRole", "")), false, ""},
		{older("---\n" + inner("Role", "shop") + "\n---\n"), true, ""},
		{older(class), false, ""},
		{older(class), true, "must state the envelope's namespace"},
		{older(inner("ClusterRole", "")), false, "belong in a ClusterResourceEnvelope"},
		{older("password: [hunter2"), false, "is not a manifest"},
		{namespaced(inner("Role", "other")), true, "must state the envelope's namespace"},
		{namespaced(inner("ClusterRole", "shop")), true, "is cluster-scoped"},
		{cluster(inner("Role", "shop")), false, "belongs in a ResourceEnvelope"},
		{cluster(`{apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}`), false, "is reserved"},
	} {
		g := NewWithT(t)
		unwrapped, err := render.Unwrap(bundleOf(g, c.envelope), c.tenant, func(kind schema.GroupKind) bool { return kind.Kind == "ClusterRole" })
		if c.failure != "" {
			g.Expect(err).To(MatchError(And(ContainSubstring(c.failure), Not(ContainSubstring("hunter2")))), "case %d", i)
			continue
		}
		g.Expect(err).NotTo(HaveOccurred(), "case %d", i)
		g.Expect(unwrapped.Bundle).To(ConsistOf(And(HaveField("Name", "a"), HaveField("JSON", Not(ContainSubstring("uid"))))))
		g.Expect(unwrapped.Envelopes).To(ConsistOf(HaveField("Type", c.envelope.GetKind())))
	}
}
