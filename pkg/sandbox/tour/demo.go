package tour

import (
	"context"
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/examples"
	"github.com/flotilla-fleet/flotilla/pkg/autoscaler/nodegroup/kwok"
	"github.com/flotilla-fleet/flotilla/pkg/cli"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

// DemoMembers is how many of the standard members the demo needs.
const DemoMembers = 5

// growing names the placement, the namespace and the Deployment of examples/burst.
const growing = "transcoder"

// Demo places one application on the two cheapest clusters, and lets another outgrow the cheapest.
func (t Tour) Demo(ctx context.Context) error {
	for _, folder := range []string{"storefront", "burst"} {
		manifests, err := sandbox.ReadEmbedded(examples.Demo, folder)
		if err != nil {
			return err
		}
		if err := t.Place(ctx, "examples/"+folder, manifests); err != nil {
			return err
		}
	}
	cheapest := t.Fleet.Members[DemoMembers-1]
	quota := fmt.Appendf(nil, `{"data":{%q:"2"}}`, kwok.QuotaKey)
	if err := cheapest.Client.Patch(ctx, &corev1.ConfigMap{ObjectMeta: kwok.ConfigMapOf("burst")}, client.RawPatch(types.MergePatchType, quota)); err != nil {
		return err
	}
	fmt.Fprintf(t.Out, "\nThe cheapest cluster, %s, may add ten nodes. Nobody knows yet that its cloud's quota is two.\n", cheapest.Name)
	for _, replicas := range []int32{8, 14} {
		if err := t.scale(ctx, replicas, cheapest.Name); err != nil {
			return err
		}
	}
	fmt.Fprintln(t.Out, "\n$ kubectl fleet explain "+growing)
	explain := cli.New()
	explain.SetArgs([]string{"explain", growing, "--kubeconfig", t.Fleet.Hub.Kubeconfig})
	explain.SetOut(t.Out)
	return explain.ExecuteContext(ctx)
}

// scale tells what happens, until so many replicas run in the fleet and no more are wanted.
func (t Tour) scale(ctx context.Context, replicas int32, autoscaled string) error {
	fmt.Fprintf(t.Out, "\n$ kubectl scale deployment %s -n %s --replicas %d\n", growing, growing, replicas)
	deployment := &appsv1.Deployment{Namespace: growing, Name: growing}
	if err := t.Fleet.Hub.Client.Patch(ctx, deployment, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas))); err != nil {
		return err
	}
	start, told := time.Now(), map[string]bool{}
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		news, err := t.news(ctx, autoscaled)
		if err != nil {
			return false, err
		}
		shares, wanted, ready, err := t.shares(ctx)
		done := wanted == replicas && ready == replicas
		if done {
			news = append(news, "Running: "+strings.Join(shares, ", ")+".")
		}
		for _, line := range news {
			if !told[line] {
				told[line] = true
				fmt.Fprintf(t.Out, "  %3.0fs  %s\n", time.Since(start).Seconds(), line)
			}
		}
		return done, err
	})
	if err != nil {
		return fmt.Errorf("waiting for %d replicas: %w", replicas, err)
	}
	return nil
}

// news is what the hub says of a member's autoscaler, and of the placement's moves.
func (t Tour) news(ctx context.Context, autoscaled string) (lines []string, err error) {
	var member cluster.MemberCluster
	if err := t.Fleet.Hub.Client.Get(ctx, client.ObjectKey{Name: autoscaled}, &member); err != nil {
		return nil, err
	}
	for _, c := range member.Status.Conditions {
		if (c.Type == cluster.ConditionAutoscalerScalingUp && c.Status == metav1.ConditionTrue) ||
			(c.Type == cluster.ConditionAutoscalerCanScaleUp && c.Status == metav1.ConditionFalse) {
			lines = append(lines, autoscaled+": "+c.Message)
		}
	}
	var events corev1.EventList
	err = t.Fleet.Hub.Client.List(ctx, &events, client.InNamespace(metav1.NamespaceDefault), client.MatchingFields{"involvedObject.name": growing})
	for _, e := range events.Items {
		lines = append(lines, e.Reason+": "+e.Message)
	}
	return lines, err
}

// shares reads the Deployment on every member.
func (t Tour) shares(ctx context.Context) (shares []string, wanted, ready int32, err error) {
	for _, member := range t.Fleet.Members {
		var deployment appsv1.Deployment
		if err := member.Client.Get(ctx, client.ObjectKey{Namespace: growing, Name: growing}, &deployment); client.IgnoreNotFound(err) != nil {
			return nil, 0, 0, err
		} else if err == nil && *deployment.Spec.Replicas > 0 {
			wanted, ready = wanted+*deployment.Spec.Replicas, ready+deployment.Status.ReadyReplicas
			shares = append(shares, fmt.Sprintf("%d on %s", deployment.Status.ReadyReplicas, member.Name))
		}
	}
	return shares, wanted, ready, nil
}
