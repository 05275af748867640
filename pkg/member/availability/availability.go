// Package availability judges from an object's status whether it is doing its job. It is pure.
package availability

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/health"
)

// State is how an object is doing.
type State int

// The states.
const (
	Available State = iota
	// Untrackable objects show no fault, and nothing that would prove them available.
	Untrackable
	NotYet
	Failed
)

// Verdict is a state, and for the last two its reason.
type Verdict struct {
	State State
	Why   string
}

// dataKinds are available once they are applied.
var dataKinds = []string{
	"Namespace", "Secret", "ConfigMap", "ServiceAccount", "LimitRange", "ResourceQuota",
	"Role.rbac.authorization.k8s.io", "RoleBinding.rbac.authorization.k8s.io",
	"ClusterRole.rbac.authorization.k8s.io", "ClusterRoleBinding.rbac.authorization.k8s.io",
	"NetworkPolicy.networking.k8s.io", "IngressClass.networking.k8s.io", "PriorityClass.scheduling.k8s.io",
	"StorageClass.storage.k8s.io", "CSIDriver.storage.k8s.io", "CSINode.storage.k8s.io", "CSIStorageCapacity.storage.k8s.io",
	"ControllerRevision.apps",
}

// NeedsStatus reports whether judging a kind takes more than its metadata.
func NeedsStatus(kind schema.GroupKind) bool {
	return !slices.Contains(dataKinds, kind.String())
}

// Of judges an object: by the placement's own rule for its kind, by a built-in one, or by convention.
func Of(object *unstructured.Unstructured, custom health.Rules) Verdict {
	kind := object.GroupVersionKind().GroupKind()
	for _, written := range []health.Rules{custom, health.Defaults()} {
		if rule, ok := written[kind]; ok {
			return byRule(object, rule)
		}
	}
	if rule, ok := rules[kind.String()]; ok {
		return rule(object)
	}
	if !NeedsStatus(kind) {
		return Verdict{}
	}
	return byConvention(object)
}

func byRule(object *unstructured.Unstructured, rule health.Rule) Verdict {
	switch available, failed, err := rule.Judge(object); {
	case failed:
		return Verdict{Failed, "its health rule says that it has failed"}
	case available:
		return Verdict{}
	// An error can quote a value.
	case err != nil && object.GroupVersionKind().GroupKind() != content.SecretKind:
		return Verdict{NotYet, "its health rule cannot be evaluated yet: " + err.Error()}
	default:
		return Verdict{NotYet, "its health rule does not hold yet"}
	}
}

// byConvention can withhold availability, but never prove it.
func byConvention(object *unstructured.Unstructured) Verdict {
	// An error means a status that follows no convention.
	result, err := kstatus.Compute(object)
	switch {
	case err != nil || result.Status == kstatus.CurrentStatus:
		return Verdict{State: Untrackable}
	case result.Status == kstatus.FailedStatus:
		return Verdict{Failed, cmp.Or(result.Message, "its status shows a failure")}
	default:
		return Verdict{NotYet, cmp.Or(result.Message, "it is not ready")}
	}
}

// typed lets a rule read its kind's Go type.
func typed[T any](rule func(*T) Verdict) func(*unstructured.Unstructured) Verdict {
	return func(object *unstructured.Unstructured) Verdict {
		var converted T
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &converted); err != nil {
			return Verdict{NotYet, "its status cannot be read: " + err.Error()}
		}
		return rule(&converted)
	}
}
