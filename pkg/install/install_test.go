package install

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
)

// This is the API server's own check, which includes the cost of each CEL rule.
func TestEveryCRDIsValid(t *testing.T) {
	crds, err := loadCRDs(func(string) bool { return true })
	NewWithT(t).Expect(crds, err).NotTo(BeEmpty())
	for _, crd := range crds {
		t.Run(crd.Name, func(t *testing.T) {
			g, internal := NewWithT(t), &apiextensions.CustomResourceDefinition{}
			apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
			g.Expect(apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(crd, internal, nil)).To(Succeed())
			g.Expect(validation.ValidateCustomResourceDefinition(t.Context(), internal).ToAggregate()).NotTo(HaveOccurred())
		})
	}
}
