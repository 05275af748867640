package rollout

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// stuckAfter is how long a cluster may take before its run is marked as stuck.
const stuckAfter = 5 * time.Minute

// Run advances one staged update run, whose progress is in its status.
type Run struct {
	Status     *placement.RunStatus
	Generation int64
	Now        time.Time
	// Stopping lets the clusters that are updating finish, and starts nothing.
	Stopping bool
	// Done reports whether a cluster has what the run brings it, or in the deletion stage has lost the objects.
	Done func(cluster string, deleting bool) bool
	// Approved reports whether a request is approved.
	Approved func(request string) bool

	// Updating and Deleting are the clusters that must have their order now.
	Updating, Deleting []string
	// Requests are the approval requests that must exist, or whose approval has just been accepted.
	Requests []Request
	// WakeAt is when time alone will change something.
	WakeAt time.Time
}

// Request is an approval request.
type Request struct {
	Name, Stage string
	Before      bool
	Accepted    bool
}

// IsOver reports whether a run has succeeded or failed, which is final.
func IsOver(status *placement.RunStatus) bool {
	return meta.FindStatusCondition(status.Conditions, placement.ConditionSucceeded) != nil ||
		meta.IsStatusConditionFalse(status.Conditions, placement.ConditionInitialized)
}

// Set sets one of the conditions in the run's status.
func (r *Run) Set(list *[]metav1.Condition, condition metav1.Condition) {
	condition.ObservedGeneration, condition.Message = r.Generation, prose.Clip(condition.Message)
	condition.LastTransitionTime = metav1.NewTime(r.Now.Truncate(time.Second))
	meta.SetStatusCondition(list, condition)
}

// Pause shows why the run is not progressing. phase is Waiting, Stuck or Stopped.
func (r *Run) Pause(phase, message string) {
	r.Set(&r.Status.Conditions, conditions.False(placement.ConditionProgressing, "UpdateRun"+phase, message))
}

// Fail ends the run. What it has delivered stays.
func (r *Run) Fail(message string) {
	r.Pause("Failed", message)
	r.Set(&r.Status.Conditions, conditions.False(placement.ConditionSucceeded, "UpdateRunFailed", message))
}

// Advance takes the run as far as it can go now.
func (r *Run) Advance() {
	for i, spec := range r.Status.StrategySnapshot.Stages {
		if !r.advanceStage(&r.Status.Stages[i], spec, &r.Updating) {
			return
		}
	}
	if r.advanceStage(r.Status.DeletionStage, placement.Stage{MaxConcurrency: new(intstr.FromString("100%"))}, &r.Deleting) {
		r.Pause("Succeeded", "")
		r.Set(&r.Status.Conditions, conditions.True(placement.ConditionSucceeded, "UpdateRunSucceeded", ""))
	}
}

// advanceStage reports whether the stage is over.
func (r *Run) advanceStage(stage *placement.StageStatus, spec placement.Stage, active *[]string) bool {
	if stage.EndTime != nil {
		return true
	}
	outcome := "SkippedNoClusters"
	if len(stage.Clusters) > 0 {
		if !r.awaitTasks(stage, spec.BeforeStageTasks, stage.BeforeTasks, true) ||
			!r.updateClusters(stage, spec, active) ||
			!r.awaitTasks(stage, spec.AfterStageTasks, stage.AfterTasks, false) {
			return false
		}
		outcome = "Succeeded"
	}
	stage.EndTime = new(metav1.NewTime(r.Now.Truncate(time.Second)))
	r.Set(&stage.Conditions, conditions.False(placement.ConditionProgressing, "StageUpdating"+outcome, ""))
	r.Set(&stage.Conditions, conditions.True(placement.ConditionSucceeded, "StageUpdating"+outcome, ""))
	return true
}

func (r *Run) pauseStage(stage *placement.StageStatus, phase, message string) {
	r.Pause(phase, message)
	r.Set(&stage.Conditions, conditions.False(placement.ConditionProgressing, "StageUpdating"+phase, ""))
}

func (r *Run) updateClusters(stage *placement.StageStatus, spec placement.Stage, active *[]string) bool {
	limit, _ := intstr.GetScaledValueFromIntOrPercent(new(ptr.Deref(spec.MaxConcurrency, intstr.FromInt32(1))), len(stage.Clusters), false)
	var stuck []string
	finished := 0
	// Clusters start in order, so those that have started come before those that have not.
	for i := range stage.Clusters {
		c := &stage.Clusters[i]
		started := meta.FindStatusCondition(c.Conditions, placement.ConditionStarted)
		if started == nil && (r.Stopping || len(*active) >= max(1, limit)) {
			break
		}
		if started == nil {
			r.Set(&c.Conditions, conditions.True(placement.ConditionStarted, "ClusterUpdatingStarted", ""))
			if started = &c.Conditions[0]; stage.StartTime == nil {
				stage.StartTime = new(started.LastTransitionTime)
			}
		}
		if !meta.IsStatusConditionTrue(c.Conditions, placement.ConditionSucceeded) && r.Done(c.ClusterName, stage == r.Status.DeletionStage) {
			r.Set(&c.Conditions, conditions.True(placement.ConditionSucceeded, "ClusterUpdatingSucceeded", ""))
		}
		if meta.IsStatusConditionTrue(c.Conditions, placement.ConditionSucceeded) {
			finished++
		} else if *active = append(*active, c.ClusterName); r.hasCome(started.LastTransitionTime.Add(stuckAfter)) {
			stuck = append(stuck, c.ClusterName)
		}
	}
	switch updating := fmt.Sprintf("Stage %s is updating %s.", stage.StageName, prose.List(*active)); {
	case finished == len(stage.Clusters):
		return true
	case len(*active) == 0:
		r.pauseStage(stage, "Stopped", "")
	case r.Stopping:
		r.Set(&r.Status.Conditions, conditions.Unknown(placement.ConditionProgressing, "UpdateRunStopping", updating))
		r.Set(&stage.Conditions, conditions.Unknown(placement.ConditionProgressing, "StageUpdatingStopping", ""))
	case len(stuck) > 0:
		r.Pause("Stuck", fmt.Sprintf("Stage %s has waited over 5 minutes for %s; the placement's status says why.", stage.StageName, prose.List(stuck)))
	default:
		r.Set(&r.Status.Conditions, conditions.True(placement.ConditionProgressing, "UpdateRunProgressing", updating))
		r.Set(&stage.Conditions, conditions.True(placement.ConditionProgressing, "StageUpdatingStarted", ""))
	}
	return false
}

// awaitTasks reports whether all of some tasks are done.
func (r *Run) awaitTasks(stage *placement.StageStatus, specs []placement.StageTask, tasks []placement.TaskStatus, before bool) bool {
	var awaited []string
	for i := range tasks {
		switch task := &tasks[i]; {
		case meta.IsStatusConditionTrue(task.Conditions, placement.ConditionRequestApproved),
			meta.IsStatusConditionTrue(task.Conditions, placement.ConditionWaitTimeElapsed):
		case r.Stopping:
			r.pauseStage(stage, "Stopped", "")
			return false
		case task.Type == placement.Approval:
			request := Request{Name: task.ApprovalRequestName, Stage: stage.StageName, Before: before, Accepted: r.Approved(task.ApprovalRequestName)}
			r.Requests = append(r.Requests, request)
			r.Set(&task.Conditions, conditions.True(placement.ConditionRequestCreated, "StageTask"+placement.ConditionRequestCreated, ""))
			if request.Accepted {
				r.Set(&task.Conditions, conditions.True(placement.ConditionRequestApproved, "StageTask"+placement.ConditionRequestApproved, ""))
			} else {
				awaited = append(awaited, "the approval of "+request.Name)
			}
		default:
			// The second makes up for the rounding of the stored times.
			if due := finishedAt(stage).Add(specs[i].WaitTime.Duration + time.Second); r.hasCome(due) {
				r.Set(&task.Conditions, conditions.True(placement.ConditionWaitTimeElapsed, "AfterStageTaskWaitTimeElapsed", ""))
			} else {
				awaited = append(awaited, due.UTC().Format(time.RFC3339))
			}
		}
	}
	if len(awaited) > 0 {
		r.pauseStage(stage, "Waiting", fmt.Sprintf("Stage %s waits for %s.", stage.StageName, prose.List(awaited)))
	}
	return len(awaited) == 0
}

func finishedAt(stage *placement.StageStatus) (last time.Time) {
	for _, c := range stage.Clusters {
		if at := meta.FindStatusCondition(c.Conditions, placement.ConditionSucceeded).LastTransitionTime; at.After(last) {
			last = at.Time
		}
	}
	return last
}

// hasCome asks to be woken at a time that has not.
func (r *Run) hasCome(at time.Time) bool {
	if at.After(r.Now) && (r.WakeAt.IsZero() || at.Before(r.WakeAt)) {
		r.WakeAt = at
	}
	return !at.After(r.Now)
}
