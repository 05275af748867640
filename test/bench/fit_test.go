package bench_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/fit"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// trials run pods on a member that has a real kube-scheduler and a real agent.
type trials struct {
	*bench
	member *sandbox.Cluster
	random *rand.Rand
}

// BenchmarkFitAgainstKubeScheduler asks the estimate, and then kube-scheduler, about pods at the edge of what a
// member of 12 nodes holds: the most that the estimate admits, and one more.
func BenchmarkFitAgainstKubeScheduler(tb *testing.B) {
	t := trials{random: rand.New(rand.NewPCG(1, 1)),
		bench: startFleet(tb, sandbox.MemberSpec{Name: "member", Pools: []sandbox.Pool{
			{Name: "small", Region: "eastus", Size: sandbox.D2asV5, Count: 4}, {Name: "medium", Region: "eastus", Size: sandbox.D4sV3, Count: 4},
			{Name: "large", Region: "eastus", Size: sandbox.D8sV5, Count: 2},
		}})}
	t.member = t.Members[0]
	for i := range 2 {
		node := sandbox.Pool{Name: "gpu", Region: "eastus", Size: sandbox.D8sV5}.Node(i)
		node.Spec.Taints = []corev1.Taint{{Key: "gpu", Effect: corev1.TaintEffectNoSchedule}}
		node.Status.Capacity[resources.NvidiaGPU], node.Status.Allocatable[resources.NvidiaGPU] = resource.MustParse("4"), resource.MustParse("4")
		t.Expect(t.member.Client.Create(t.ctx, node)).To(Succeed())
	}
	t.Eventually(t.report, "1m").Should(HaveField("NodePools", ContainElement(And(HaveField("Name", "gpu"), HaveField("ReadySize", int32(2))))))

	for _, workloads := range []int{1, 3} {
		tb.Run(fmt.Sprint(workloads, " workloads"), func(tb *testing.B) {
			counts := map[string]float64{"right": 0, "wrongly-admitted": 0, "wrongly-refused": 0}
			for range 8 {
				t.clear("background")
				t.start("background", t.randomPods(6), t.randomPods(6))
				site := t.settledSite()
				for range 5 {
					t.tryEdge(site, workloads, counts)
				}
			}
			report(tb, counts)
		})
	}
}

func (t trials) tryEdge(site *fit.Site, workloads int, counts map[string]float64) {
	var all []agent.Pods
	for range workloads {
		all = append(all, t.randomPods(3))
	}
	last := &all[len(all)-1]
	admits := func() bool { return new(fit.Packer).Estimate(site, nil, fit.NewDemand(all)).Verdict.Fits() }
	for last.Count = 1; admits(); last.Count++ {
	}
	for ; last.Count > 0; last.Count-- {
		admitted, ran := admits(), t.start("trial", all...)
		t.clear("trial")
		switch {
		case admitted == ran:
			counts["right"]++
		case admitted:
			counts["wrongly-admitted"]++
		default:
			counts["wrongly-refused"]++
		}
		if admitted {
			return
		}
	}
}

func (t trials) randomPods(most int32) agent.Pods {
	r := t.random
	requests := resources.Amounts{MilliCPU: oneOf[int64](r, 500, 700, 1000, 1500, 2000, 3000), Memory: oneOf[int64](r, 256, 1024, 3000, 6000) << 20, Pods: 1}
	pods := agent.Pods{Workload: fmt.Sprint("w", r.Uint32()), Count: 1 + r.Int32N(most)}
	switch r.IntN(8) {
	case 0:
		requests, pods.Tolerations = requests.With(resources.NvidiaGPU, 1), []corev1.Toleration{{Key: "gpu", Operator: corev1.TolerationOpExists}}
	case 1:
		pods.NodeSelector = map[string]string{"agentpool": "medium"}
	case 2:
		pods.NodeSelector = map[string]string{corev1.LabelTopologyZone: "eastus-2"}
	case 3:
		pods.OnePerNode = true
	}
	pods.Requests = requests.Quantities()
	return pods
}

// start creates pods, all workloads at once, and reports whether kube-scheduler found nodes for all.
func (t trials) start(role string, all ...agent.Pods) bool {
	var group errgroup.Group
	for _, pods := range all {
		labels := map[string]string{"role": role, "workload": pods.Workload}
		requests := pods.Requests.List()
		delete(requests, corev1.ResourcePods)
		pod := &corev1.Pod{Namespace: metav1.NamespaceDefault, GenerateName: role, Labels: labels, Spec: corev1.PodSpec{
			NodeSelector: pods.NodeSelector, Tolerations: pods.Tolerations,
			Containers: []corev1.Container{{Name: "a", Image: "a", Resources: corev1.ResourceRequirements{Requests: requests, Limits: requests}}},
		}}
		if pods.OnePerNode {
			pod.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: labels}},
			}}}
		}
		group.Go(func() (err error) {
			for range pods.Count {
				err = errors.Join(err, t.member.Client.Create(t.ctx, pod.DeepCopy()))
			}
			return err
		})
	}
	t.Expect(group.Wait()).To(Succeed())
	own := client.MatchingLabels{"role": role}
	t.Eventually(func() []corev1.Pod { return t.pods(own) }, "1m", "50ms").Should(HaveEach(HaveField("Status.Conditions", Not(BeEmpty()))))
	// What is unschedulable must not take a node later, when other pods have gone.
	unschedulable := t.pods(own, client.MatchingFields{"spec.nodeName": ""})
	for _, pod := range unschedulable {
		t.Expect(t.member.Client.Delete(t.ctx, &pod)).To(Succeed())
	}
	return len(unschedulable) == 0
}

func (t trials) pods(options ...client.ListOption) []corev1.Pod {
	var list corev1.PodList
	t.Expect(t.member.Client.List(t.ctx, &list, options...)).To(Succeed())
	return list.Items
}

func (t trials) clear(role string) {
	t.Expect(t.member.Client.DeleteAllOf(t.ctx, &corev1.Pod{}, client.InNamespace(metav1.NamespaceDefault), client.MatchingLabels{"role": role}, client.GracePeriodSeconds(0))).To(Succeed())
	t.Eventually(func() []corev1.Pod { return t.pods(client.MatchingLabels{"role": role}) }, "1m").Should(BeEmpty())
	settle()
}

func (t trials) report() (*agent.Findings, error) {
	var report agent.MemberReport
	err := t.Hub.Client.Get(t.ctx, client.ObjectKey{Namespace: agent.MemberNamespace(t.member.Name), Name: agent.ReportName}, &report)
	return &report.Status.Findings, err
}

// settledSite waits out the pause that an agent makes between reports under churn.
func (t trials) settledSite() *fit.Site {
	time.Sleep(3 * time.Second)
	report, err := t.report()
	t.Expect(err).NotTo(HaveOccurred())
	return fit.NewSite(report)
}
