// Package sandboxtest gives Ginkgo suites a sandbox that runs this checkout's programs.
package sandboxtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// Path is the path of a file of the checkout.
func Path(elements ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "../../..", filepath.Join(elements...))
}

// New brings the programs up to date, and returns a sandbox that is stopped when the current Ginkgo node is
// cleaned up.
func New() *sandbox.Sandbox {
	ginkgo.GinkgoHelper()
	ctrl.SetLogger(ginkgo.GinkgoLogr)
	build()
	s, err := sandbox.New(Path("bin"))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	ginkgo.DeferCleanup(s.Stop)
	return s
}

// build takes a lock, since go test runs suites side by side.
func build() {
	ginkgo.GinkgoHelper()
	lock, err := os.Open(Path("Makefile"))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	defer lock.Close()
	gomega.Expect(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)).To(gomega.Succeed())
	output, err := exec.Command("make", "-C", Path(), "build").CombinedOutput()
	gomega.Expect(err).NotTo(gomega.HaveOccurred(), string(output))
}

// Manifests parses YAML objects.
func Manifests(documents ...string) sandbox.Manifests {
	ginkgo.GinkgoHelper()
	manifests := make(sandbox.Manifests, len(documents))
	for i, document := range documents {
		manifests[i] = &unstructured.Unstructured{}
		// Go source is indented with tabs, which YAML does not allow.
		gomega.Expect(yaml.Unmarshal([]byte(strings.ReplaceAll(document, "\t", " ")), manifests[i])).To(gomega.Succeed())
	}
	return manifests
}
