// Package upgrade_test starts today's agents on what each released version stored. A recording is never changed: a
// version that cannot read one needs a migration.
package upgrade_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/install"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

var (
	ctx      = context.Background()
	recordAs = flag.String("record", "", "record what today's agents store, as this version")
)

func TestUpgrade(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Upgrade")
}

// startClusters gives clusters without controllers, so that only the agents write.
func startClusters() (hub, member *sandbox.Cluster) {
	box := sandboxtest.New()
	hub, err := box.StartAPIServer(ctx, "hub")
	Expect(err).NotTo(HaveOccurred())
	member, err = box.StartAPIServer(ctx, "member")
	Expect(err).NotTo(HaveOccurred())
	node := sandbox.StandardMembers(1)[0].Pools[0].Node(0)
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	Expect(member.Client.Create(ctx, node)).To(Succeed())
	node.Spec.Taints = nil
	Expect(member.Client.Update(ctx, node)).To(Succeed())
	return hub, member
}

func startHubAgent(hub *sandbox.Cluster) {
	Expect(hub.StartAgent(sandboxtest.Path("bin/hub-agent"), "--kubeconfig", hub.Kubeconfig)).To(Succeed())
}

func record(dir string) {
	hub, member := startClusters()
	Expect(install.Hub(ctx, hub.Client)).To(Succeed())
	startHubAgent(hub)
	Expect(member.Join(ctx, hub, nil)).To(Succeed())
	manifests, err := sandbox.ReadManifests("testdata/fleet.yaml")
	Expect(err).NotTo(HaveOccurred())
	Expect(hub.Apply(ctx, manifests)).To(Succeed())
	Eventually(func() error {
		return hub.Client.Get(ctx, client.ObjectKey{Namespace: "team", Name: "own-after-all"}, &placement.ApprovalRequest{})
	}).Should(Succeed())
	time.Sleep(3 * time.Second) // A status can be held back.
	Expect(os.Mkdir(dir, 0o750)).To(Succeed())
	for _, c := range []*sandbox.Cluster{hub, member} {
		storedIn(c).save(filepath.Join(dir, c.Name+".yaml"))
	}
}

var _ = Describe("Today's agents", func() {
	if *recordAs != "" {
		It("are recorded", func() { record(filepath.Join("testdata", *recordAs)) })
		return
	}
	recordings, _ := filepath.Glob("testdata/*/hub.yaml")
	It("have a recording to be tested on", func() { Expect(recordings).NotTo(BeEmpty()) })
	for _, path := range recordings {
		dir := filepath.Dir(path)
		It("read all that "+filepath.Base(dir)+" stored, roll nothing out, and go on from there", func() {
			hub, member := startClusters()
			onHub, onMember := load(path), load(filepath.Join(dir, "member.yaml"))
			onHub.putInto(hub)
			onMember.putInto(member)
			Expect(install.Hub(ctx, hub.Client)).To(Succeed())
			Expect(install.Member(ctx, member.Client)).To(Succeed())
			checkWhole(hub, onHub)
			checkWhole(member, onMember)

			// Without their answers, it shows when the member has been through the Works.
			works := func() (works []agent.Work, err error) {
				var list agent.WorkList
				err = hub.Client.List(ctx, &list)
				return list.Items, err
			}
			before, err := works()
			Expect(before, err).To(HaveLen(3))
			for _, work := range before {
				work.Status = agent.WorkStatus{}
				Expect(hub.Client.Status().Update(ctx, &work)).To(Succeed())
			}
			hubBefore, memberBefore := storedIn(hub).orders(), storedIn(member)
			startHubAgent(hub)
			Expect(member.JoinAs(ctx, hub, hub.Config)).To(Succeed())
			Eventually(works).Should(HaveEach(HaveField("Status.Conditions", ContainElement(And(HaveField("Type", "Applied"), HaveField("Status", metav1.ConditionTrue))))))
			Consistently(func(g Gomega) {
				g.Expect(storedIn(hub).orders()).To(BeComparableTo(hubBefore))
				g.Expect(storedIn(member)).To(BeComparableTo(memberBefore))
			}, "4s", "1s").Should(Succeed())

			spare := &corev1.ConfigMap{Namespace: "shop", Name: "spare"}
			Expect(hub.Client.Delete(ctx, spare)).To(Succeed())
			Eventually(func() error { return member.Client.Get(ctx, client.ObjectKeyFromObject(spare), spare) }).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
		})
	}
})

// checkWhole checks that the API server, with today's CRDs, drops no field of the fleet's objects and finds them valid.
func checkWhole(c *sandbox.Cluster, objects stored) {
	for key, object := range objects {
		if !strings.Contains(object.GetAPIVersion(), "kubernetes-fleet.io") {
			continue
		}
		served := object.DeepCopy()
		Eventually(func() error { return c.Client.Get(ctx, client.ObjectKeyFromObject(object), served) }).Should(Succeed(), key)
		was, _ := object.MarshalJSON()
		is, _ := served.MarshalJSON()
		Expect(jsonpatch.MergePatch(is, was)).To(MatchJSON(is), key)
		served.SetName("copy")
		served.SetResourceVersion("")
		Expect(c.Client.Create(ctx, served, client.DryRunAll)).To(Succeed(), key)
	}
}
