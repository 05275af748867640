package bench_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

// crowded is a cluster whose nodes and pods are only objects.
type crowded struct {
	*bench
	member    *sandbox.Cluster
	clientset kubernetes.Interface
	pool      sandbox.Pool
	nodes     int
}

const podsPerNode, deployments = 30, 900

// BenchmarkLargeMember measures the member agent, and then the embedded autoscaler, on a small and a large cluster.
func BenchmarkLargeMember(tb *testing.B) {
	b, box := startHub(tb)
	member, err := box.StartAPIServer(b.ctx, "member")
	b.Expect(err).NotTo(HaveOccurred())
	member.Config.AcceptContentTypes = "application/vnd.kubernetes.protobuf,application/json"
	c := &crowded{bench: b, member: member, clientset: kubernetes.NewForConfigOrDie(member.Config)}
	c.pool = sandbox.Pool{Name: "work", Region: "eastus", Size: sandbox.D4sV3, MaxCount: 5000}
	b.Expect(member.AddPool(b.ctx, c.pool)).To(Succeed())
	b.Expect(member.Client.Create(b.ctx, &corev1.ServiceAccount{Namespace: "default", Name: "default"})).To(Succeed())
	b.inParallel(deployments, func(i int) error {
		return member.Apply(b.ctx, sandboxtest.Manifests(fmt.Sprintf(`{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: app-%d-5d9c7b6f8d}, spec: {
			selector: {matchLabels: {a: a}}, template: {metadata: {labels: {a: a}}, spec: {containers: [{name: a, image: a}]}}}}`, i)))
	})
	member.AgentFlags = nil
	b.Expect(member.Join(b.ctx, b.Hub, nil)).To(Succeed())

	for _, size := range []int{10, 1000} {
		member.Agent.Kill()
		c.growTo(size)
		name := fmt.Sprintf("%d nodes and %d pods/", size, podsPerNode*size)
		tb.Run(name+"agent", c.measureAgent)
		member.Agent.Kill()
		c.measureAutoscaler(tb, name)
	}
}

// growTo leaves a tenth of the nodes so little used that an autoscaler simulates their removal.
func (c *crowded) growTo(size int) {
	first := c.nodes
	c.inParallel(size-first, func(i int) error {
		i += first
		node := c.pool.Node(i)
		node.Spec.ProviderID, node.Status.Conditions = "kwok://work/"+node.Name, []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		err := c.member.Client.Create(c.ctx, node)
		if node.Spec.Taints = nil; err == nil {
			err = c.member.Client.Update(c.ctx, node)
		}
		for j := 0; j < podsPerNode && err == nil; j++ {
			_, err = c.addPod(node.Name, fmt.Sprint("app-", (i*podsPerNode+j)%deployments), 40+int64(min(i%10, 1)*(30+i%30)))
		}
		return err
	})
	c.nodes = size
}

// addPod adds a pod of a Deployment.
func (c *crowded) addPod(node, app string, milliCPU int64) (*corev1.Pod, error) {
	requests := corev1.ResourceList{corev1.ResourceCPU: *resources.Quantity(corev1.ResourceCPU, milliCPU)}
	return c.clientset.CoreV1().Pods("default").Create(c.ctx, &corev1.Pod{
		GenerateName: app + "-5d9c7b6f8d-", Labels: map[string]string{"app": app, "pod-template-hash": "5d9c7b6f8d"},
		Annotations:     map[string]string{"cluster-autoscaler.kubernetes.io/safe-to-evict": "true"},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: app + "-5d9c7b6f8d", UID: "1", Controller: new(true)}},
		Spec:            corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "a", Image: "a", Resources: corev1.ResourceRequirements{Requests: requests}}}},
	}, metav1.CreateOptions{})
}

// listAll is the floor of whatever reads the cluster.
func (c *crowded) listAll() time.Duration {
	return timed(func() {
		c.Expect(c.clientset.CoreV1().Nodes().List(c.ctx, metav1.ListOptions{})).Error().NotTo(HaveOccurred())
		c.Expect(c.clientset.CoreV1().Pods("").List(c.ctx, metav1.ListOptions{})).Error().NotTo(HaveOccurred())
	})
}

func (c *crowded) measureAgent(tb *testing.B) {
	shown := func(change func()) float64 {
		events := c.follow(c.Hub, &agent.MemberReportList{}, "")
		return timed(func() {
			change()
			c.until(events, func(e watch.Event) bool {
				return string(e.Object.(*agent.MemberReport).Status.Properties[cluster.NodeCountProperty]) == strconv.Itoa(c.nodes)
			})
		}).Seconds()
	}
	figures := map[string]float64{"list-s": c.listAll().Seconds()}
	figures["start-s"] = shown(func() { c.Expect(c.member.Agent.Start()).To(Succeed()) })
	figures["new-node-s"] = shown(func() { c.growTo(c.nodes + 1) })

	// Pods come and go, 50 of each in a second.
	const seconds, perSecond = 20, 50
	cpu, reports, pace := c.cpuSeconds(c.member), c.follow(c.Hub, &agent.MemberReportList{}, ""), rate.NewLimiter(perSecond, 1)
	time.AfterFunc(seconds*time.Second, reports.Stop)
	counted := make(chan float64)
	go func() {
		count := 0.0
		for range reports.ResultChan() {
			count++
		}
		counted <- count
	}()
	c.inParallel(seconds*perSecond, func(i int) error {
		c.Expect(pace.Wait(c.ctx)).To(Succeed())
		pod, err := c.addPod(c.pool.Node(i%c.nodes).Name, "job", 10+int64(i%7))
		if time.Sleep(200 * time.Millisecond); err != nil {
			return err
		}
		return c.member.Client.Delete(c.ctx, pod, client.GracePeriodSeconds(0))
	})
	figures["churn-cpu-share"], figures["churn-reports"] = (c.cpuSeconds(c.member)-cpu)/seconds, <-counted
	figures["peak-MiB"] = c.peakMiB(c.member)
	status, err := c.agentOf(c.member).NewStatus()
	c.Expect(err).NotTo(HaveOccurred())
	figures["program-MiB"] = float64(status.RssFile) / mebibyte
	report(tb, figures)
}
