package diff_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/member/diff"
)

func object(g Gomega, kind, fields string) *unstructured.Unstructured {
	u := &unstructured.Unstructured{}
	g.Expect(yaml.Unmarshal([]byte("{apiVersion: v1, kind: "+kind+", "+fields+"}"), u)).To(Succeed())
	return u
}

func TestDifferences(t *testing.T) {
	g := NewWithT(t)
	hub := object(g, "Service", `metadata: {labels: {a/b: "1"}}, spec: {ports: [{port: 80}]}`)
	member := object(g, "Service", `metadata: {uid: u, finalizers: [f], annotations: {x.kubernetes.io/y: z}}, spec: {ports: [{port: 81}], type: ClusterIP}, status: {a: 1}`)
	stated := []placement.Difference{{Path: "/metadata/labels/a~1b", ValueInHub: "1"}, {Path: "/spec/ports/0/port", ValueInHub: "80", ValueInMember: "81"}}
	g.Expect(diff.Stated(hub, member)).To(Equal(stated))
	g.Expect(diff.All(hub, member)).To(Equal(append(stated, placement.Difference{Path: "/spec/type", ValueInMember: "ClusterIP"})))
	g.Expect(diff.All(member, member)).To(BeEmpty())
}

func TestASecretsValuesAreMasked(t *testing.T) {
	g := NewWithT(t)
	g.Expect(diff.All(object(g, "Secret", `data: {k: YQ==}, metadata: {annotations: {copy: a}}`), object(g, "Secret", `data: {k: Yg==}`))).To(Equal([]placement.Difference{
		{Path: "/data/k", ValueInHub: "(redacted)", ValueInMember: "(redacted)"}, {Path: "/metadata/annotations/copy", ValueInHub: "(redacted)"},
	}))
}
