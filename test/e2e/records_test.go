package e2e_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// These members only send one heartbeat, so the hub's orders are all that there is to see.
var _ = Describe("The hub's record of a placement", Ordered, func() {
	var lone *sandbox.Cluster
	var p crp
	ns := namespace("shop")
	settings := ns.configMap("settings")

	join := func(names ...string) {
		GinkgoHelper()
		for _, name := range names {
			memberCluster(name).apply(lone, `spec: {identity: {kind: User, name: `+name+`}, heartbeatPeriodSeconds: 600}`)
		}
		for _, name := range names {
			reportOf(name).shouldArrive(lone)
			heartbeat := mergePatch(fmt.Sprintf(`status: {sentAt: %[1]q, observedAt: %[1]q}`, time.Now().Format(metav1.RFC3339Micro)))
			Expect(lone.Client.Status().Patch(ctx, reportOf(name).object(), heartbeat)).To(Succeed())
		}
	}
	orders := func() (versions []string, err error) {
		works, err := twins.List[*agent.Work](ctx, lone.Client, &agent.WorkList{})
		for _, work := range works {
			versions = append(versions, work.Spec.Cluster+"@"+work.ResourceVersion)
		}
		return versions, err
	}

	BeforeAll(func() {
		var err error
		lone, err = sandboxtest.New().StartAPIServer(ctx, "lone")
		Expect(err).NotTo(HaveOccurred())
		Expect(lone.StartHubAgent(ctx)).To(Succeed())
		join("m")
		ns.apply(lone)
		settings.apply(lone, `data: {v: "1"}`)
		p = crp{crpRef("shop").apply(lone, specOf(selecting(ns.selector()), allAtOnce)), lone}
		Eventually(p.selected).Should(HaveLen(2))
	})

	It("shows a restore that the agent slept through, before anything from its stale caches is sent", func() {
		backup, busy := GinkgoT().TempDir(), namespace("default").configMap("busy")
		Expect(lone.BackUp(backup)).To(Succeed())
		ns.configMap("later").apply(lone)
		Eventually(p.selected).Should(ContainElement("ConfigMap/later"))
		version := func() string {
			return busy.apply(lone, `data: {v: `+unique("v")+`}`).read(lone, "{.metadata.resourceVersion}")
		}
		latest := version()
		Expect(lone.Agent.Pause(func() error {
			err := lone.Restore(ctx, backup)
			// The resource versions catch up, so that the watches resume.
			for err == nil && !freshness.Newer(version(), latest) {
			}
			return err
		})).To(Succeed())

		settings.patch(lone, `data: {v: "2"}`)
		Eventually(p.record("Decision").field(lone, "{.spec.latest.index} {.spec.latest.content.objects}"), "30s").Should(Equal("1 2"))
		Expect(lone.Agent.LogTail(1000)).To(ContainSubstring("went back, as after a restore"))
	})

	It("changes no order of 150 when a cluster that sorts first is added, though the agent dies at it", func() {
		var names []string
		for i := range 149 {
			names = append(names, fmt.Sprint("m-", i))
		}
		join(names...)
		Eventually(orders).Should(HaveLen(150))
		before, err := orders()
		Expect(err).NotTo(HaveOccurred())
		for i := range 3 {
			join(fmt.Sprint("a-", i))
			time.Sleep(time.Duration(10*i) * time.Millisecond) // It dies at another step each time.
			lone.Agent.Kill()
			Expect(lone.Agent.Start()).To(Succeed())
			Eventually(orders).Should(And(HaveLen(151+i), ContainElements(before)))
		}
	})
})
