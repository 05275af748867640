package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// PlanStages puts each cluster, given by name with its labels, into the one stage that selects it.
func PlanStages(run string, strategy placement.Stages, clusters map[string]labels.Set) ([]placement.StageStatus, error) {
	stages, stageOf := make([]placement.StageStatus, len(strategy.Stages)), map[string]string{}
	names := slices.Sorted(maps.Keys(clusters))
	for i, stage := range strategy.Stages {
		selector, err := metav1.LabelSelectorAsSelector(stage.LabelSelector)
		if err != nil {
			return nil, fmt.Errorf("stage %s: labelSelector: %w", stage.Name, err)
		}
		stages[i] = placement.StageStatus{
			StageName: stage.Name, Clusters: []placement.ClusterUpdate{},
			BeforeTasks: taskStatuses(stage.BeforeStageTasks, run+"-before-"+stage.Name),
			AfterTasks:  taskStatuses(stage.AfterStageTasks, run+"-after-"+stage.Name),
		}
		rank := map[string]int{}
		for _, name := range names {
			if !selector.Matches(clusters[name]) {
				continue
			}
			if other, taken := stageOf[name]; taken {
				return nil, fmt.Errorf("cluster %s is in both stage %s and stage %s", name, other, stage.Name)
			}
			if key := stage.SortingLabelKey; key != "" {
				if rank[name], err = strconv.Atoi(clusters[name][key]); err != nil {
					return nil, fmt.Errorf("stage %s sorts by the label %s, which on cluster %s is not a whole number", stage.Name, key, name)
				}
			}
			stageOf[name] = stage.Name
			stages[i].Clusters = append(stages[i].Clusters, placement.ClusterUpdate{ClusterName: name})
		}
		slices.SortStableFunc(stages[i].Clusters, func(a, b placement.ClusterUpdate) int { return cmp.Compare(rank[a.ClusterName], rank[b.ClusterName]) })
	}
	if left := slices.DeleteFunc(names, func(name string) bool { return stageOf[name] != "" }); len(left) > 0 {
		return nil, fmt.Errorf("no stage selects %s", prose.List(left))
	}
	return stages, nil
}

func taskStatuses(tasks []placement.StageTask, request string) (statuses []placement.TaskStatus) {
	for _, task := range tasks {
		status := placement.TaskStatus{Type: task.Type}
		if task.Type == placement.Approval {
			status.ApprovalRequestName = request
		}
		statuses = append(statuses, status)
	}
	return statuses
}
