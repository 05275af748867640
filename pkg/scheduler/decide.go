package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/fit"
)

// Input is what a decision is made from. Only Fleet is required.
type Input struct {
	// Fleet holds the members, in order of name.
	Fleet []*Cluster
	// Picks are those made so far. They stand, unless the policy was edited since.
	Picks        []Pick
	PolicyEdited bool
	// Evicted clusters cannot be picked for now.
	Evicted []string

	// Placement names the placement in members' reports.
	Placement string
	// Demand is the placement's pods, and DemandOn the same after a cluster's overrides, if there are any.
	Demand   *fit.Demand
	DemandOn func(*Cluster) *fit.Demand
	// Room is a cluster's site less the other placements' claims, if there are any.
	Room func(*Cluster) *fit.Site
	// Pinned says why the placement must not be moved, if it must not.
	Pinned string

	// The rest serves splits and moves.
	Course agent.Course
	Timers *Timers
	Now    time.Time
	// Leaving are the clusters that are no longer picked, and have not been told to remove the objects.
	Leaving []string
	// Available reports whether a cluster is available with all that the last decision gave it.
	Available func(cluster string) bool
	// CheckBudget says why a disruption budget would not let an available cluster go, even once another has taken over.
	CheckBudget func() error
}

// Timers say since when things have been so. They last between decisions, and losing them only delays a move.
type Timers struct {
	// ListeningSince is when the hub last had reason to doubt its own hearing.
	ListeningSince time.Time
	suspecting     bool
	// stuck and full are by cluster.
	stuck, full map[string]time.Time
	// lookedAt is when a saving was last looked for, and saving is what was found then.
	lookedAt time.Time
	saving   string
}

// Result is a decision.
type Result struct {
	// Picks are in order of name.
	Picks []Pick
	// Wanted is the number of clusters that the policy asks for. For PickAll it is the number picked.
	Wanted int
	// Rejections are the clusters that could not be picked, in order of name.
	Rejections []Rejection

	Course agent.Course
	// Events tell of the moves that this decision makes, and Notes of those that it would like to and cannot.
	Events []Event
	Notes  []string
	// WakeAt is when to decide again, if time alone could change the decision. FollowsRoom is set if any cluster's
	// room could.
	WakeAt      time.Time
	FollowsRoom bool
}

// Event tells of a move.
type Event struct {
	Reason, Message string
}

// decision is a result in the making.
type decision struct {
	*Policy
	Result
	in     Input
	packer fit.Packer
	// looking is set if it is time to look for a saving, and saving is what has been found.
	looking bool
	saving  string
}

// Schedule makes the decision: it fills the open slots, moves what should move, and divides the replicas.
func (p *Policy) Schedule(in Input) Result {
	d := p.begin(in)
	d.pick()
	if p.Moves() || p.Splits() || len(d.Course.Moves) > 0 {
		d.keepTime()
		d.move()
		d.split()
		if d.looking {
			d.in.Timers.lookedAt, d.in.Timers.saving = in.Now, d.saving
		}
	} else {
		d.Course = agent.Course{}
	}
	slices.SortFunc(d.Picks, func(a, b Pick) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(d.Rejections, func(a, b Rejection) int { return cmp.Compare(a.Name, b.Name) })
	return d.Result
}

func (p *Policy) begin(in Input) *decision {
	if in.DemandOn == nil {
		in.DemandOn = func(*Cluster) *fit.Demand { return in.Demand }
	}
	if in.Room == nil {
		in.Room = func(c *Cluster) *fit.Site { return c.Site }
	}
	if in.Available == nil {
		in.Available = func(string) bool { return false }
	}
	if in.CheckBudget == nil {
		in.CheckBudget = func() error { return nil }
	}
	in.Timers = cmp.Or(in.Timers, &Timers{})
	course := in.Course
	course.Moves, course.Avoided = slices.Clone(course.Moves), maps.Clone(course.Avoided)
	return &decision{Policy: p, in: in, Course: course}
}

// cluster finds a member, or gives nil.
func (d *decision) cluster(name string) *Cluster {
	if i, found := slices.BinarySearchFunc(d.in.Fleet, name, func(c *Cluster, name string) int { return cmp.Compare(c.Name, name) }); found {
		return d.in.Fleet[i]
	}
	return nil
}

func (d *decision) usage(c *Cluster) fit.Usage {
	return c.Site.Usage(d.in.Placement)
}

func (d *decision) isPicked(name string) bool {
	return slices.ContainsFunc(d.Picks, func(p Pick) bool { return p.Name == name })
}

// isDue reports whether a time has come, and otherwise asks to be woken then.
func (d *decision) isDue(at time.Time) bool {
	if at.After(d.in.Now) && (d.WakeAt.IsZero() || at.Before(d.WakeAt)) {
		d.WakeAt = at
	}
	return !at.After(d.in.Now)
}

func (d *decision) tell(reason, format string, args ...any) {
	d.Events = append(d.Events, Event{Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func (d *decision) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}
