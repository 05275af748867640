// Package health compiles and evaluates health rules, which are written in CEL. The hub checks them, and members
// run them.
package health

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

// costLimit ends an expression after a few milliseconds' work.
const costLimit = 100_000

// Rules are compiled rules, by kind.
type Rules map[schema.GroupKind]Rule

// Rule judges one kind.
type Rule struct {
	available, failed cel.Program
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(cel.Variable("self", cel.DynType), cel.OptionalTypes())
})

// Compile compiles rules. Its errors name the rule.
func Compile(specs []placement.HealthRule) (Rules, error) {
	rules := Rules{}
	for i, spec := range specs {
		var rule Rule
		var err error
		if rule.available, err = compile(spec.Available); err != nil {
			return nil, fmt.Errorf("spec.strategy.healthRules[%d].available: %w", i, err)
		}
		if rule.failed, err = compile(cmp.Or(spec.Failed, "false")); err != nil {
			return nil, fmt.Errorf("spec.strategy.healthRules[%d].failed: %w", i, err)
		}
		rules[schema.GroupKind{Group: spec.Group, Kind: spec.Kind}] = rule
	}
	return rules, nil
}

func compile(expression string) (cel.Program, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(expression)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	if output := ast.OutputType(); output != cel.BoolType && output != cel.DynType {
		return nil, fmt.Errorf("it gives a %s, not a boolean", output)
	}
	return env.Program(ast, cel.CostLimit(costLimit))
}

// Judge evaluates the rule. The error is that of the available expression, usually a field that is not there yet.
func (r Rule) Judge(object *unstructured.Unstructured) (available, failed bool, err error) {
	self := map[string]any{"self": object.Object}
	if result, _, err := r.failed.Eval(self); err == nil && result.Value() == true {
		return false, true, nil
	}
	result, _, err := r.available.Eval(self)
	return err == nil && result.Value() == true, false, err
}

// Defaults are the rules for kinds that follow no common convention.
var Defaults = sync.OnceValue(func() Rules {
	const gateways = "gateway.networking.k8s.io"
	holds := func(owner, condition string) string {
		return fmt.Sprintf(`%s.conditions.exists(c, c.type == '%s' && c.status == 'True' && `+
			`c.?observedGeneration.orValue(self.metadata.generation) == self.metadata.generation)`, owner, condition)
	}
	specs := []placement.HealthRule{
		{
			Group: "argoproj.io", Kind: "Application",
			Available: `self.status.health.status == 'Healthy' && self.status.sync.status == 'Synced'`,
			Failed:    `self.status.health.status == 'Degraded'`,
		},
		{Group: gateways, Kind: "GatewayClass", Available: holds("self.status", "Accepted")},
		{Group: gateways, Kind: "Gateway", Available: holds("self.status", "Accepted") + " && " + holds("self.status", "Programmed")},
	}
	for _, route := range []string{"HTTPRoute", "GRPCRoute", "TLSRoute", "TCPRoute", "UDPRoute"} {
		specs = append(specs, placement.HealthRule{Group: gateways, Kind: route, Available: fmt.Sprintf(
			"size(self.status.parents) > 0 && self.status.parents.all(p, %s && %s)", holds("p", "Accepted"), holds("p", "ResolvedRefs"))})
	}
	rules, err := Compile(specs)
	if err != nil {
		panic(err)
	}
	return rules
})
