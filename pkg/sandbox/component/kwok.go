package component

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/utils/clock"
	nodefast "sigs.k8s.io/kwok/kustomize/stage/node/fast"
	nodeheartbeat "sigs.k8s.io/kwok/kustomize/stage/node/heartbeat-with-lease"
	podfast "sigs.k8s.io/kwok/kustomize/stage/pod/fast"
	"sigs.k8s.io/kwok/pkg/apis/internalversion"
	"sigs.k8s.io/kwok/pkg/config"
	"sigs.k8s.io/kwok/pkg/kwok/controllers"
	kwoklog "sigs.k8s.io/kwok/pkg/log"

	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
)

func kwokCommand() *cobra.Command {
	var kubeconfig string
	cmd := &cobra.Command{
		Use:  "kwok",
		RunE: func(cmd *cobra.Command, _ []string) error { return playKubelets(cmd.Context(), kubeconfig) },
	}
	cmd.Flags().StringVar(&kubeconfig, "kubeconfig", "", "the cluster whose nodes to simulate")
	return cmd
}

// playKubelets keeps the simulated nodes ready, and moves their pods through their phases.
func playKubelets(ctx context.Context, kubeconfig string) error {
	restConfig, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	restConfig.QPS = -1
	clientset, err := kubernetes.NewForConfig(restConfig)
	if err != nil {
		return err
	}
	stages := map[internalversion.StageResourceRef][]*internalversion.Stage{}
	for _, text := range []string{
		nodefast.DefaultNodeInit, nodeheartbeat.DefaultNodeHeartbeatWithLease,
		podfast.DefaultPodReady, podfast.DefaultPodComplete, podfast.DefaultPodDelete,
	} {
		stage, err := config.UnmarshalWithType[*internalversion.Stage](text)
		if err != nil {
			return fmt.Errorf("reading a kwok stage: %w", err)
		}
		stages[stage.Spec.ResourceRef] = append(stages[stage.Spec.ResourceRef], stage)
	}
	const parallelism = 4
	controller, err := controllers.NewController(controllers.Config{
		Clock:                             clock.RealClock{},
		TypedClient:                       clientset,
		ManageNodesWithAnnotationSelector: sandbox.SimulatedAnnotation,
		CIDR:                              "10.244.0.1/16",
		NodeIP:                            "127.0.0.1",
		LocalStages:                       stages,
		NodeLeaseDurationSeconds:          40,
		NodeLeaseParallelism:              parallelism,
		NodePlayStageParallelism:          parallelism,
		PodPlayStageParallelism:           parallelism,
		PodsOnNodeSyncParallelism:         parallelism,
		ID:                                "kwok",
	})
	if err != nil {
		return err
	}
	ctx = kwoklog.NewContext(ctx, kwoklog.NewLogger(os.Stderr, kwoklog.LevelWarn))
	if err := controller.Start(ctx); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}
