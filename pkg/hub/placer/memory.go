package placer

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/freshness"
)

// memory is what the reconciler keeps of a placement between passes. Losing it costs time, never correctness.
type memory struct {
	// decision is the stored Decision, or nil. It is read from the API server, not from a cache, unless it is trusted.
	decision        *agent.Decision
	decisionTrusted bool
	decisionWrite   freshness.Write[*agent.Decision]

	placementWrite freshness.Write[placement.Object]
	snapshotWrite  freshness.Write[*snapshot]
	workWrites     map[string]*freshness.Write[*agent.Work]

	// latest holds the objects of the revision with latestDigest.
	latest       content.Bundle
	latestDigest string
	// missingSince holds the objects of the latest revision that are no longer selected.
	missingSince map[content.ID]time.Time

	// availableSince holds, by cluster, when an order was first seen to be available.
	availableSince map[string]sighting
	// statusDueAt is when a status that is being held back must be written.
	statusDueAt time.Time
	orphanedAt  time.Time

	// followsProperties is set while a change in a member's properties could change the picks.
	followsProperties atomic.Bool
}

type sighting struct {
	sequence int64
	at       time.Time
}

type memories struct {
	mu    sync.Mutex
	byKey map[agent.PlacementKey]*memory
}

func (m *memories) of(key agent.PlacementKey) *memory {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey == nil {
		m.byKey = map[agent.PlacementKey]*memory{}
	}
	if m.byKey[key] == nil {
		m.byKey[key] = &memory{workWrites: map[string]*freshness.Write[*agent.Work]{}, availableSince: map[string]sighting{}}
	}
	return m.byKey[key]
}

func (m *memories) forget(key agent.PlacementKey) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.byKey, key)
}

// concerned lists the placements that a change in a member may affect.
func (m *memories) concerned(change change) []agent.PlacementKey {
	m.mu.Lock()
	defer m.mu.Unlock()
	var keys []agent.PlacementKey
	for key, memory := range m.byKey {
		if change == standingChanged || memory.followsProperties.Load() {
			keys = append(keys, key)
		}
	}
	return keys
}
