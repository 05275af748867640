package bench_test

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

func (b *bench) command(args ...string) *exec.Cmd {
	return exec.CommandContext(b.ctx, sandboxtest.Path("bin/kubectl-fleet"), append(args, "--kubeconfig", b.Hub.Kubeconfig)...)
}

// fleet says how long a verb of kubectl fleet takes.
func (b *bench) fleet(args ...string) time.Duration {
	return timed(func() {
		output, err := b.command(args...).CombinedOutput()
		b.Expect(err).NotTo(HaveOccurred(), string(output))
	})
}

// openDashboard says how long it takes from the command to the page's first data.
func (b *bench) openDashboard() time.Duration {
	cmd := b.command("dashboard")
	output, err := cmd.StdoutPipe()
	b.Expect(err).NotTo(HaveOccurred())
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }() // It ends only by a signal.
	return timed(func() {
		b.Expect(cmd.Start()).To(Succeed())
		line, err := bufio.NewReader(output).ReadString('\n')
		b.Expect(err).NotTo(HaveOccurred())
		stream, err := http.Get(regexp.MustCompile(`http\S+`).FindString(line) + "fleet")
		b.Expect(err).NotTo(HaveOccurred())
		defer stream.Body.Close()
		b.Expect(bufio.NewReader(stream.Body).ReadString('\n')).To(ContainSubstring("member-0000"))
	})
}

// planFile holds a placement of an app on the cheapest cluster.
func (b *bench) planFile(tb *testing.B, a app) string {
	p := a.placement()
	p.SetGroupVersionKind(placement.GroupVersion.WithKind("ClusterResourcePlacement"))
	p.Name, p.Spec.Policy = "planned", &placement.Policy{PlacementType: placement.PickN, NumberOfClusters: new(int32(1)), Optimize: placement.OptimizeCost}
	text, err := yaml.Marshal(p)
	b.Expect(err).NotTo(HaveOccurred())
	path := filepath.Join(tb.TempDir(), "plan.yaml")
	b.Expect(os.WriteFile(path, text, 0o600)).To(Succeed())
	return path
}

// timeVerbs takes an app with two revisions on all members. The floor is the plugin's start, and one listing of the members.
func (b *bench) timeVerbs(tb *testing.B, prefix string, a app) {
	beside := func(title string, measure func() time.Duration) {
		tb.Run(prefix+title, func(tb *testing.B) {
			compare(tb, 3, func() (time.Duration, time.Duration) {
				return measure(), b.fleet("help") + timed(func() { b.Expect(b.Hub.Client.List(b.ctx, &cluster.MemberClusterList{})).To(Succeed()) })
			})
		})
	}
	name, member := a[0].GetName(), "member-0007"
	for _, verb := range []struct {
		words string
		args  []string
	}{
		{"version", nil},
		{"clusters", nil},
		{"describe cluster", []string{member}},
		{"placements", nil},
		{"explain", []string{name}},
		{"plan", []string{"-f", b.planFile(tb, a)}},
		{"rollout status", []string{name}},
		{"rollout history", []string{name}},
		{"rollout undo", []string{name, "--dry-run"}},
	} {
		beside(verb.words, func() time.Duration { return b.fleet(append(strings.Fields(verb.words), verb.args...)...) })
	}
	beside("dashboard", b.openDashboard)
	beside("approve", b.approve)
	beside("cordon", func() time.Duration {
		defer b.fleet("uncordon", member)
		return b.fleet("cordon", member)
	})
}
