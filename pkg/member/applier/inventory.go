package applier

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
)

// record is what the inventory stores of one object.
type record struct {
	content.Ref

	// UID is empty until the object has been applied.
	UID types.UID `json:"uid,omitempty"`
	// Created is set only if the fleet is known to have made the object with this UID.
	Created bool `json:"created,omitempty"`
	// Manifest and Fields identify what was last applied, and the fields that the fleet owned after that.
	Manifest uint64 `json:"manifest,omitempty"`
	Fields   uint32 `json:"fields,omitempty"`
	// Outcome says how a Job ended.
	Outcome outcome `json:"outcome,omitempty"`

	// DroppedAt is when the object's grace period began.
	DroppedAt time.Time `json:"droppedAt,omitzero"`
	// Retained objects were placed by a hub that has since been restored. They are never deleted.
	Retained bool `json:"retained,omitempty"`
}

func shortHash(manifest *content.Manifest) uint64 {
	return binary.BigEndian.Uint64(manifest.Hash[:])
}

// entry is one object of a placement: its record, and what is only remembered.
type entry struct {
	record
	state
}

// inventory is a placement's entries, and the object on the member that stores them.
type inventory struct {
	key agent.PlacementKey
	// stored is nil if there is no object yet.
	stored *agent.Inventory
	// unsure is set while the object may differ from stored.
	unsure bool

	placementUID types.UID
	sequence     int64
	entries      map[content.ID]*entry
	// changed is set when there may be something to store.
	changed atomic.Bool
	// unsaved is set while there is intent that must be stored before it is acted on.
	unsaved bool
}

func (inv *inventory) name() client.ObjectKey {
	return client.ObjectKey{Namespace: agent.SystemNamespace, Name: inv.key.String()}
}

// adopt takes in a stored inventory. Entries already in memory are newer than it.
func (inv *inventory) adopt(stored *agent.Inventory) error {
	var records []record
	text, err := content.Decompress(stored.Spec.Entries)
	if err == nil {
		err = json.Unmarshal(text, &records)
	}
	if inv.unsure = err != nil; err != nil {
		return fmt.Errorf("the Inventory %s is unreadable; deleting it lets the agent adopt the objects again: %w", inv.name(), err)
	}
	if inv.placementUID == "" {
		inv.placementUID, inv.sequence = stored.Spec.PlacementUID, stored.Spec.Sequence
	}
	inv.stored = stored
	for _, r := range records {
		if inv.entries[r.ID] == nil {
			inv.entries[r.ID] = &entry{record: r}
		}
	}
	return nil
}

// load reads the object again if a write to it has failed.
func (inv *inventory) load(ctx context.Context, member client.Client) error {
	if !inv.unsure {
		return nil
	}
	stored := &agent.Inventory{}
	if err := member.Get(ctx, inv.name(), stored); apierrors.IsNotFound(err) {
		inv.stored, inv.unsure = nil, false
		return nil
	} else if err != nil {
		return fmt.Errorf("reading the inventory: %w", err)
	}
	return inv.adopt(stored)
}

// follow brings the entries up to an order and its bundle, and reports whether they must be stored before anything is
// applied. If the hub's history has broken off, what the bundle does not name is retained.
func (inv *inventory) follow(order agent.WorkSpec, bundle content.Bundle) (mustSave bool) {
	restored := inv.placementUID != "" && (order.PlacementUID != inv.placementUID || !order.Continues(inv.sequence))
	if restored {
		for _, e := range inv.entries {
			e.Retained = true
		}
	}
	if order.PlacementUID != inv.placementUID || order.Sequence != inv.sequence {
		inv.placementUID, inv.sequence = order.PlacementUID, order.Sequence
		inv.changed.Store(true)
		for _, e := range inv.entries {
			e.retry = retry{}
		}
	}
	for _, manifest := range bundle {
		e := inv.entries[manifest.ID]
		if e == nil {
			e = &entry{}
			inv.entries[manifest.ID] = e
		}
		if e.Ref != manifest.Ref || e.Retained || !e.DroppedAt.IsZero() {
			e.Ref, e.Retained, e.DroppedAt = manifest.Ref, false, time.Time{}
			inv.unsaved = true
		}
	}
	inv.unsaved = inv.unsaved || restored
	return inv.unsaved
}

// save stores the entries if they have changed. An inventory with none is deleted.
func (inv *inventory) save(ctx context.Context, member client.Client) error {
	if inv.unsure || (!inv.changed.Load() && !inv.unsaved) {
		return nil
	}
	next, err := inv.encode()
	if err != nil {
		return err
	}
	switch stored := inv.stored; {
	case len(inv.entries) == 0:
		if next = nil; stored != nil {
			err = client.IgnoreNotFound(member.Delete(ctx, stored))
		}
	case stored == nil:
		err = member.Create(ctx, next)
	case stored.Spec.PlacementUID == inv.placementUID && stored.Spec.Sequence == inv.sequence && bytes.Equal(stored.Spec.Entries, next.Spec.Entries):
		next = stored
	default:
		next.ResourceVersion, next.ManagedFields = stored.ResourceVersion, daemon.Untracked()
		err = member.Update(ctx, next)
	}
	if inv.unsure = err != nil; err != nil {
		return fmt.Errorf("storing the inventory: %w", err)
	}
	inv.stored, inv.unsaved = next, false
	inv.changed.Store(false)
	return nil
}

func (inv *inventory) encode() (*agent.Inventory, error) {
	records := make([]record, 0, len(inv.entries))
	for _, id := range slices.SortedFunc(maps.Keys(inv.entries), content.ID.Compare) {
		records = append(records, inv.entries[id].record)
	}
	text, err := json.Marshal(records)
	return &agent.Inventory{
		Namespace: inv.name().Namespace, Name: inv.name().Name,
		Spec: agent.InventorySpec{
			Placement: inv.key, PlacementUID: inv.placementUID, Sequence: inv.sequence,
			Objects: int32(len(records)), Entries: content.Compress(text),
		},
	}, err
}

// update changes an entry's record. Entries may be updated side by side.
func (inv *inventory) update(e *entry, change func(*record)) {
	before := e.record
	if change(&e.record); e.record != before {
		inv.changed.Store(true)
	}
}
