package rollout

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// CheckEviction says why a disruption budget forbids taking a placement off one more cluster. wanted is nil for PickAll.
func CheckEviction(budget placement.DisruptionBudgetSpec, wanted *int32, available int) error {
	minimum, total := budget.MinAvailable, 0
	if wanted != nil {
		total = int(*wanted)
	} else if budget.MaxUnavailable != nil || (minimum != nil && minimum.Type != intstr.Int) {
		return errors.New("the disruption budget of a PickAll placement can only be a whole minAvailable")
	}
	needed := 0
	switch {
	case minimum != nil:
		needed = scaled(*minimum, total)
	case budget.MaxUnavailable != nil:
		needed = total - scaled(*budget.MaxUnavailable, total)
	default:
		return nil
	}
	if available <= needed {
		return fmt.Errorf("the disruption budget needs %d clusters available, and there are %d", needed, available)
	}
	return nil
}
