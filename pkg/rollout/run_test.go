package rollout_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/rollout"
)

func stage(name string) placement.Stage {
	return placement.Stage{Name: name, LabelSelector: &metav1.LabelSelector{MatchLabels: labels.Set{"stage": name}}}
}

func TestPlanStages(t *testing.T) {
	g, sorted, all := NewWithT(t), stage("one"), placement.Stage{Name: "all", LabelSelector: &metav1.LabelSelector{}}
	sorted.SortingLabelKey = "order"
	clusters := map[string]labels.Set{"a": {"stage": "one", "order": "10"}, "b": {"stage": "one", "order": "9"}, "c": {"stage": "one", "order": "10"}}
	plan := func(stages ...placement.Stage) ([]placement.StageStatus, error) {
		return rollout.PlanStages("run", placement.Stages{Stages: stages}, clusters)
	}
	g.Expect(plan(sorted)).To(ConsistOf(HaveField("Clusters", Equal([]placement.ClusterUpdate{{ClusterName: "b"}, {ClusterName: "a"}, {ClusterName: "c"}}))))
	g.Expect(plan(sorted, all)).Error().To(MatchError("cluster a is in both stage one and stage all"))
	g.Expect(plan(placement.Stage{Name: "none"})).Error().To(MatchError("no stage selects a, b, c"))
}

// staged is a run, with what the clusters and the users have done.
type staged struct {
	status            placement.RunStatus
	now               time.Time
	stopped           bool
	started, approved map[string]bool
	doneAt            map[string]time.Time
}

func newStaged(g Gomega, stages []placement.Stage, clusters map[string]labels.Set) *staged {
	s := &staged{now: time.Unix(1e9, 0), started: map[string]bool{}, approved: map[string]bool{}, doneAt: map[string]time.Time{}}
	s.status = placement.RunStatus{StrategySnapshot: &placement.Stages{Stages: stages}, DeletionStage: &placement.StageStatus{}}
	var err error
	s.status.Stages, err = rollout.PlanStages("run", *s.status.StrategySnapshot, clusters)
	g.Expect(err).NotTo(HaveOccurred())
	return s
}

func (s *staged) advance() *rollout.Run {
	r := &rollout.Run{
		Status: &s.status, Now: s.now, Stopping: s.stopped,
		Done:     func(cluster string, _ bool) bool { return !s.doneAt[cluster].IsZero() },
		Approved: func(request string) bool { return s.approved[request] },
	}
	r.Advance()
	return r
}

func TestASlowClusterMarksTheRunStuckWithoutFailingIt(t *testing.T) {
	g := NewWithT(t)
	s := newStaged(g, []placement.Stage{stage("one")}, map[string]labels.Set{"a": {"stage": "one"}})
	s.now = s.advance().WakeAt
	g.Expect(s.advance().Updating).To(ConsistOf("a"))
	g.Expect(s.status.Conditions).To(ConsistOf(HaveField("Reason", "UpdateRunStuck")))
}

func TestNoSequenceOfEventsGetsARunPastAGateOrItsConcurrency(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, first, second := NewWithT(t), stage("one"), stage("two")
		limit := rapid.IntRange(1, 3).Draw(t, "concurrency")
		first.MaxConcurrency, second.MaxConcurrency = new(intstr.FromInt(limit)), new(intstr.FromString("10%"))
		first.AfterStageTasks = []placement.StageTask{{Type: placement.Approval}, {Type: placement.TimedWait, WaitTime: &metav1.Duration{Duration: time.Minute}}}
		second.BeforeStageTasks = []placement.StageTask{{Type: placement.Approval}}
		clusters, names := map[string]labels.Set{}, []string{}
		for i := range rapid.IntRange(2, 7).Draw(t, "size") {
			names = append(names, fmt.Sprint("c", i))
			clusters[names[i]] = labels.Set{"stage": []string{"one", "two"}[i%2]}
		}
		s, requests := newStaged(g, []placement.Stage{first, second}, clusters), []string{"run-after-one", "run-before-two"}
		finish := func(name string) {
			if s.started[name] && s.doneAt[name].IsZero() {
				s.doneAt[name] = s.now
			}
		}
		step := func(*rapid.T) {
			updating := s.advance().Updating
			g.Expect(len(updating)).To(BeNumerically("<=", limit))
			for _, name := range updating {
				g.Expect(s.stopped && !s.started[name]).To(BeFalse(), "started while stopped")
				if s.started[name] = true; clusters[name]["stage"] == "one" {
					continue
				}
				g.Expect(updating).To(HaveLen(1))
				g.Expect(s.approved).To(HaveLen(2))
				for _, earlier := range s.status.Stages[0].Clusters {
					g.Expect(s.doneAt).To(HaveKeyWithValue(earlier.ClusterName, BeTemporally("<=", s.now.Add(-time.Minute))))
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"finish":  func(t *rapid.T) { finish(rapid.SampledFrom(names).Draw(t, "cluster")) },
			"approve": func(t *rapid.T) { s.approved[rapid.SampledFrom(requests).Draw(t, "request")] = true },
			"wait": func(t *rapid.T) {
				s.now = s.now.Add(time.Duration(rapid.IntRange(1, 50_000).Draw(t, "ms")) * time.Millisecond)
			},
			"toggle": func(*rapid.T) { s.stopped = !s.stopped },
			"":       step,
		})
		s.stopped, s.approved[requests[0]], s.approved[requests[1]] = false, true, true
		for _, name := range slices.Repeat(names, len(names)+2) {
			s.now = s.now.Add(time.Minute)
			finish(name)
			step(t)
		}
		g.Expect(meta.IsStatusConditionTrue(s.status.Conditions, placement.ConditionSucceeded)).To(BeTrue())
	})
}

func TestNoSequenceOfEvictionsBreaksADisruptionBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wanted, percent := rapid.IntRange(1, 12).Draw(t, "wanted"), rapid.IntRange(0, 100).Draw(t, "percent")
		limit, share := intstr.FromString(fmt.Sprint(percent, "%")), (wanted*percent+99)/100
		budget, floor := placement.DisruptionBudgetSpec{MinAvailable: &limit}, share
		if rapid.Bool().Draw(t, "by maxUnavailable") {
			budget, floor = placement.DisruptionBudgetSpec{MaxUnavailable: &limit}, wanted-share
		}
		before := rapid.IntRange(0, wanted).Draw(t, "available")
		available := before
		for rollout.CheckEviction(budget, new(int32(wanted)), available) == nil {
			available--
		}
		NewWithT(t).Expect(available).To(Equal(min(before, floor)))
	})
}

func TestPickAllTakesOnlyAWholeMinAvailable(t *testing.T) {
	g := NewWithT(t)
	g.Expect(rollout.CheckEviction(placement.DisruptionBudgetSpec{MinAvailable: new(intstr.FromInt(1))}, nil, 2)).To(Succeed())
	g.Expect(rollout.CheckEviction(placement.DisruptionBudgetSpec{MaxUnavailable: new(intstr.FromInt(1))}, nil, 2)).To(MatchError(ContainSubstring("PickAll")))
}
