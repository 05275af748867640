package scheduler

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// obstacle is what keeps a cluster from being picked. It is worded only if someone asks, which keeps a pass over a
// large fleet cheap.
type obstacle struct {
	why func() string
	// undecided is set when a property could not be compared, so that the cluster may well have matched.
	undecided bool
}

// filter gives the obstacle to picking a cluster, or nil. An incumbent is judged on what it last reported, however
// long ago: silence never removes a placement.
func (p *Policy) filter(c *Cluster, incumbent bool) *obstacle {
	if c.Unfit != "" && !incumbent {
		return &obstacle{why: func() string { return c.Unfit }}
	}
	if p.Type() == placement.PickFixed {
		return nil
	}
	if _, has := c.Namespaces[p.Namespace]; !has && p.Namespace != "" && len(c.Namespaces) > 0 && !incumbent {
		return &obstacle{why: func() string { return "it has no namespace " + p.Namespace }}
	}
	for _, taint := range c.Taints {
		if !slices.ContainsFunc(p.spec.Tolerations, func(t placement.Toleration) bool { return tolerates(t, taint) }) {
			return &obstacle{why: func() string {
				return fmt.Sprintf("its taint %s=%s:%s is not tolerated", taint.Key, taint.Value, taint.Effect)
			}}
		}
	}
	var obstacles []*obstacle
	for _, t := range p.required {
		o := t.filter(c, incumbent)
		if o == nil {
			return nil
		}
		obstacles = append(obstacles, o)
	}
	return allOf(obstacles)
}

func allOf(obstacles []*obstacle) *obstacle {
	if len(obstacles) == 0 {
		return nil
	}
	return &obstacle{
		undecided: slices.ContainsFunc(obstacles, func(o *obstacle) bool { return o.undecided }),
		why: func() string {
			reasons := make([]string, len(obstacles))
			for i, o := range obstacles {
				reasons[i] = o.why()
			}
			return strings.Join(reasons, ", and ")
		},
	}
}

func tolerates(t placement.Toleration, taint cluster.Taint) bool {
	if t.Effect != "" && t.Effect != taint.Effect {
		return false
	}
	if t.Operator == corev1.TolerationOpExists {
		return t.Key == "" || t.Key == taint.Key
	}
	return t.Key == taint.Key && t.Value == taint.Value
}

func (t term) filter(c *Cluster, incumbent bool) *obstacle {
	if !t.labels.Matches(c.Labels) {
		return &obstacle{why: func() string { return "its labels do not match " + t.labels.String() }}
	}
	for i := range t.requirements {
		r := &t.requirements[i]
		property, reported := c.Properties[r.name]
		text := property.Text
		switch {
		case !reported:
			return &obstacle{why: func() string { return fmt.Sprintf("it does not report %s", r.name) }}
		case c.Stale && !incumbent:
			return &obstacle{why: func() string { return fmt.Sprintf("its %s is too old to go by", r.name) }}
		case property.Quantity == nil:
			return &obstacle{undecided: true, why: func() string { return fmt.Sprintf("its %s, %.64q, is not a quantity", r.name, text) }}
		case !r.accepts(compare(property.Quantity, r.value)):
			return &obstacle{why: func() string { return fmt.Sprintf("%s %s is not %s", r.name, text, r) }}
		}
	}
	return nil
}
