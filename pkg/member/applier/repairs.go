package applier

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/ownership"
)

const (
	// freeRepairs are made at once. Further ones are spaced out, until the object has been left alone for truce.
	freeRepairs = 5
	truce       = 2 * slowestRetry
)

// paceRepair keeps a fight with another controller from flooding the API server.
func (e *entry) paceRepair(live *unstructured.Unstructured, now time.Time) error {
	if now.Sub(e.repairedAt) > truce {
		e.repairs = 0
	}
	if e.repairs >= freeRepairs {
		pause := retry{attempts: e.repairs - freeRepairs}
		if pause.later(e.repairedAt); pause.due.After(now) {
			what := "something keeps deleting it"
			if live != nil {
				what = cmp.Or(ownership.LatestOther(live.GetManagedFields(), FieldManager), "something") + " keeps changing it"
			}
			return &fault{reason: placement.ReasonFoundDrifts, message: what + ", so it is repaired less and less often", until: pause.due}
		}
	}
	e.repairs, e.repairedAt = e.repairs+1, now
	return nil
}
