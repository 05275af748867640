package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/cluster-autoscaler/pkg/core/scaledown/pdb"
	coreutils "sigs.k8s.io/cluster-autoscaler/pkg/core/utils"
	"sigs.k8s.io/cluster-autoscaler/pkg/simulator"
	"sigs.k8s.io/cluster-autoscaler/pkg/simulator/framework"
	drainutil "sigs.k8s.io/cluster-autoscaler/pkg/utils/drain"
	podutil "sigs.k8s.io/cluster-autoscaler/pkg/utils/pod"
	"sigs.k8s.io/cluster-autoscaler/pkg/utils/taints"

	"github.com/flotilla-fleet/flotilla/pkg/autoscaler/nodegroup"
)

const (
	// settleTime lets the scheduler see a taint, and finish binding what it had already placed on the node.
	settleTime = 2 * time.Second
	evictEvery = time.Second
	// graceMargin is allowed beyond a pod's grace period, for its kubelet to report it gone.
	graceMargin = 30 * time.Second
)

// startDrain drains a node, and then hands it to the cloud. If anything stands in the way, the node stays.
func (a *Autoscaler) startDrain(ctx context.Context, c candidate) {
	node := c.node
	klog.FromContext(ctx).Info("Draining an unneeded node", "node", node.Name, "group", c.group.pool.Name)
	a.draining[node.Name] = c.member
	a.inBackground(func(ctx context.Context) error { return a.drain(quiet(ctx), c) }, func(ctx context.Context, now time.Time, err error) {
		delete(a.draining, node.Name)
		if err == nil {
			err = c.group.obstacle
		}
		if err != nil {
			a.failedAt = now
			klog.FromContext(ctx).Error(err, "The node stays", "node", node.Name)
			a.engine.Recorder.Eventf(node, corev1.EventTypeWarning, "ScaleDownFailed", "The node stays: %v", err)
			return
		}
		a.engine.Recorder.Event(node, corev1.EventTypeNormal, "ScaleDown", "The node was unneeded, has been drained, and is being removed")
		c.group.ask(change{remove: []nodegroup.Instance{c.Instance}})
		a.lastScaleDownDelete.Store(&now)
	})
}

func (a *Autoscaler) drain(ctx context.Context, c candidate) error {
	node, err := taints.MarkToBeDeleted(ctx, c.node, a.Client, false)
	if err != nil {
		return fmt.Errorf("tainting it: %w", err)
	}
	select {
	case <-ctx.Done():
	case <-time.After(settleTime):
	}
	if node.Annotations[scaleDownDisabledAnnotation] == "true" {
		return errors.New("its scale-down has been disabled")
	}
	pods, err := a.podsToEvict(ctx, node)
	if err != nil {
		return err
	}
	if c.empty && slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return !coreutils.IsExpendablePod(pod, expendablePriority) && pod.DeletionTimestamp == nil
	}) {
		return errors.New("it was empty, and has been given a pod")
	}
	if err := a.evict(ctx, pods); err != nil {
		return err
	}
	// A pod that tolerates every taint may have come meanwhile.
	late, err := a.podsToEvict(ctx, node)
	if err == nil && len(late) > 0 {
		err = fmt.Errorf("pod %s/%s has been put on it", late[0].Namespace, late[0].Name)
	}
	return err
}

// podsToEvict judges the node's pods again, as the API server has them now.
func (a *Autoscaler) podsToEvict(ctx context.Context, node *corev1.Node) ([]*corev1.Pod, error) {
	list, err := a.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: fields.Set{"spec.nodeName": node.Name}.String() + ",status.phase!=Succeeded,status.phase!=Failed"})
	if err != nil {
		return nil, fmt.Errorf("listing its pods: %w", err)
	}
	info := framework.NewNodeInfo(node, nil)
	var expendable []*corev1.Pod
	for i := range list.Items {
		if pod := &list.Items[i]; coreutils.IsExpendablePod(pod, expendablePriority) && !podutil.IsDaemonSetPod(pod) {
			expendable = append(expendable, pod)
		} else {
			info.AddPod(framework.NewPodInfo(pod, nil))
		}
	}
	budgets, _ := a.engine.PodDisruptionBudgetLister().List() // It reads from memory.
	tracker := pdb.NewBasicRemainingPdbTracker()
	if err := tracker.SetPdbs(budgets); err != nil {
		return nil, err
	}
	moves, err := simulator.GetPodsToMove(ctx, info, drainOptions, nil, a.engine.ListerRegistry, tracker, time.Now())
	if err == nil && len(moves.OnCompletionPods) > 0 {
		err = fmt.Errorf("pod %s must run to its end", moves.OnCompletionPods[0].Name)
	}
	return append(moves.Pods, expendable...), err
}

// evict returns once the pods are gone. The API server holds an eviction back while it would break a budget, and
// each pod gets its whole grace period.
func (a *Autoscaler) evict(ctx context.Context, pods []*corev1.Pod) error {
	began := time.Now()
	return wait.PollUntilContextCancel(ctx, evictEvery, true, func(ctx context.Context) (bool, error) {
		var remaining []*corev1.Pod
		for _, pod := range pods {
			gone, err := a.evictOne(ctx, pod)
			patience := a.options.EvictionTime
			if err == nil {
				patience += time.Duration(ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 0))*time.Second + graceMargin
			}
			if !gone && time.Since(began) > patience {
				return false, fmt.Errorf("pod %s/%s has not left: %w", pod.Namespace, pod.Name, cmp.Or(err, errors.New("it is still ending")))
			} else if !gone {
				remaining = append(remaining, pod)
			}
		}
		pods = remaining
		return len(pods) == 0, nil
	})
}

func (a *Autoscaler) evictOne(ctx context.Context, pod *corev1.Pod) (gone bool, err error) {
	live, err := a.Client.CoreV1().Pods(pod.Namespace).Get(ctx, pod.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || (err == nil && (live.UID != pod.UID || drainutil.IsPodLongTerminating(live, time.Now()))) {
		return true, nil
	}
	if err != nil || live.DeletionTimestamp != nil {
		return false, err
	}
	// The client would wait out a refusal by itself, while the other pods could go.
	return false, a.Client.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").MaxRetries(0).Body(&policyv1.Eviction{
		APIVersion: "policy/v1", Kind: "Eviction",
		Namespace: pod.Namespace, Name: pod.Name, DeleteOptions: metav1.NewPreconditionDeleteOptions(string(pod.UID)),
	}).Do(ctx).Error()
}
