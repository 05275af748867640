package bench_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/flotilla-fleet/flotilla/charts"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// BenchmarkDrain drains one of two simulated members. The floor is an order and an answer for each placement.
func BenchmarkDrain(tb *testing.B) {
	b, _ := startHub(tb)
	b.simulateMembers()
	b.addMembers(2)
	placed := 0
	for _, placements := range []int{10, 1000} {
		apps := b.newApps(placements-placed, 2, 2<<10)
		b.write(apps, b.Hub)
		b.place(apps)
		placed = placements
		tb.Run(fmt.Sprint(placements, " placements"), func(tb *testing.B) {
			compare(tb, 1, func() (time.Duration, time.Duration) {
				defer b.fleet("uncordon", "member-0000")
				return b.fleet("drain", "member-0000"), b.orderAndAnswer(placements)
			})
		})
	}
}

// BenchmarkInstalling runs the verbs that install and remove agents, on bare clusters. No image is pulled: an agent starts as
// soon as its Deployment is there.
func BenchmarkInstalling(tb *testing.B) {
	b, box := newBench(tb)
	clusters := map[string]*rest.Config{}
	start := func(name string) *sandbox.Cluster {
		c, err := box.StartCluster(b.ctx, name, sandbox.Pool{Name: "general", Region: "eastus", Size: sandbox.D4sV3, Count: 2})
		b.Expect(err).NotTo(HaveOccurred())
		clusters[name] = c.Config
		return c
	}
	hub, member := start("hub"), start("member")
	hub.Kubeconfig, b.Fleet = filepath.Join(box.Dir, "both"), &sandbox.Fleet{Hub: hub}
	b.Expect(sandbox.WriteKubeconfig(hub.Kubeconfig, "hub", clusters)).To(Succeed())

	figures := map[string]float64{}
	install := func(c *sandbox.Cluster, chart, verb string, args ...string) {
		var kubelet sync.WaitGroup
		kubelet.Go(func() {
			var pod *sandbox.Pod
			figures[verb+"-to-deployment-s"] = timed(func() {
				b.Eventually(func() (err error) { pod, err = c.NewPod(b.ctx, chart); return err }, "1m", "20ms").Should(Succeed())
			}).Seconds()
			b.Expect(pod.Start()).To(Succeed())
		})
		took := b.fleet(append([]string{verb}, args...)...)
		kubelet.Wait()
		figures[verb+"-s"] = took.Seconds()
	}
	install(hub, charts.Hub, "init", "--registry", "example.com/fleet")
	install(member, charts.Member, "join", "--member-context", "member", "--set", "offline=true")
	figures["leave-s"] = b.fleet("leave", "--member-context", "member").Seconds()
	report(tb, figures)
}
