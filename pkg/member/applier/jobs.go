package applier

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/member/availability"
)

// outcome is how a Job ended.
type outcome string

const (
	running   outcome = ""
	completed outcome = "Completed"
	failed    outcome = "Failed"
)

// noteOutcome records the end of a Job, which may be deleted at any time after.
func (p *pass) noteOutcome(e *entry, live *unstructured.Unstructured) {
	if e.GroupKind() != content.JobKind {
		return
	}
	completionTime, _, _ := unstructured.NestedString(live.Object, "status", "completionTime")
	p.inventory.update(e, func(r *record) {
		if e.verdict.State == availability.Failed {
			r.Outcome = failed
		} else if completionTime != "" {
			r.Outcome = completed
		}
	})
}

// jobIsOver reports whether an object that is gone is a Job that must not run again, and if so sets its verdict. A
// Job with a time to live can finish and go unseen.
func (p *pass) jobIsOver(e *entry, desired *unstructured.Unstructured) bool {
	_, hasTTL, _ := unstructured.NestedInt64(desired.Object, "spec", "ttlSecondsAfterFinished")
	if e.GroupKind() != content.JobKind || (e.Outcome == running && !hasTTL) {
		return false
	}
	e.verdict = availability.Verdict{State: availability.Untrackable}
	if e.Outcome == failed {
		e.verdict = availability.Verdict{State: availability.Failed, Why: "it failed, and has been deleted since"}
	}
	return true
}
