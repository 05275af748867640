package applier

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// These keep an answer well under etcd's limit.
const (
	maxDifferences   = 500
	maxMirrored      = 1000
	maxMirroredBytes = 384 << 10
)

// noteStatus keeps an object's status, if the placement mirrors it.
func (p *pass) noteStatus(e *entry, live *unstructured.Unstructured) {
	e.mirrored = nil
	if status, _ := live.Object["status"].(map[string]any); p.mirrors() && len(status) > 0 {
		text, _ := json.Marshal(status) // It was decoded from JSON.
		e.mirrored = &agent.MirroredStatus{ResourceIdentifier: e.Identifier(), Generation: live.GetGeneration(), Status: runtime.RawExtension{Raw: text}}
	}
}

// observations starts an answer with the differences and the mirrored statuses, as far as they fit.
func (p *pass) observations() (status agent.WorkStatus) {
	differences, bytes := maxDifferences, maxMirroredBytes
	for _, manifest := range p.bundle {
		e := p.inventory.entries[manifest.ID]
		if m := e.mirrored; m != nil && len(m.Status.Raw) <= bytes && len(status.Mirrored) < maxMirrored {
			status.Mirrored, bytes = append(status.Mirrored, *m), bytes-len(m.Status.Raw)
		}
		d := e.difference
		if d == nil || len(status.DriftedPlacements)+len(status.DiffedPlacements) == placement.MaxObjectReports {
			continue
		}
		observation, fields := placement.Observation{ResourceIdentifier: e.Identifier(), Generation: d.generation}, d.fields[:min(len(d.fields), differences)]
		if differences -= len(fields); d.drift {
			status.DriftedPlacements = append(status.DriftedPlacements, placement.DriftedObject{Observation: observation, Differences: fields})
		} else {
			status.DiffedPlacements = append(status.DiffedPlacements, placement.DiffedObject{Observation: observation, Differences: fields})
		}
	}
	return status
}

// stampDifferences gives differences their times. One that is as it was keeps them, so that it causes no write.
func stampDifferences(reports *placement.ObjectReports, previous placement.ObjectReports, now time.Time) {
	for i, drifted := range reports.DriftedPlacements {
		reports.DriftedPlacements[i] = stampDifference(drifted, previous.DriftedPlacements, now)
	}
	for i, diffed := range reports.DiffedPlacements {
		reports.DiffedPlacements[i] = stampDifference(diffed, previous.DiffedPlacements, now)
	}
}

// stampDifference serves both types, which differ only in the names of their JSON fields.
func stampDifference[T placement.DriftedObject | placement.DiffedObject](object T, previous []T, now time.Time) T {
	next := placement.DiffedObject(object)
	next.ObservationTime = metav1.NewTime(now.Truncate(time.Second))
	next.FirstObserved = next.ObservationTime
	if i := slices.IndexFunc(previous, func(o T) bool { return placement.DiffedObject(o).ResourceIdentifier == next.ResourceIdentifier }); i >= 0 {
		earlier := placement.DiffedObject(previous[i])
		if next.FirstObserved = earlier.FirstObserved; equality.Semantic.DeepEqual(earlier.Differences, next.Differences) {
			next.ObservationTime = earlier.ObservationTime
		}
	}
	return T(next)
}
