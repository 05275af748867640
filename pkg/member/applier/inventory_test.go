package applier

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/pkg/content"
)

func TestTheLargestSelectionFitsInAnInventoryWhileItIsReplaced(t *testing.T) {
	g, inv := NewWithT(t), &inventory{entries: map[content.ID]*entry{}}
	for i := range 2 * content.MaxObjects {
		r := record{Version: "v1", Kind: "ConfigMap", Namespace: "shop", Name: fmt.Sprintf("settings-of-service-%d-%.10s", i, rand.Text())}
		if i < content.MaxObjects {
			r.UID, r.Created, r.Manifest, r.Fields = uuid.NewUUID(), true, mathrand.Uint64(), uint32(i%20)
		}
		inv.entries[r.ID] = &entry{record: r}
	}
	stored, err := inv.encode()
	g.Expect(err).NotTo(HaveOccurred())
	text, err := json.Marshal(stored)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(len(text)).To(BeNumerically("<", 1536<<10), "etcd's default limit")

	read := &inventory{entries: map[content.ID]*entry{}}
	g.Expect(read.adopt(stored)).To(Succeed())
	g.Expect(read.entries).To(Equal(inv.entries))
}

func TestOnlyABreakInTheHubsHistoryRetainsObjects(t *testing.T) {
	kept, dropped := &content.Manifest{Name: "kept"}, &content.Manifest{Name: "dropped"}
	backedUp := agent.Lineage{Sequence: 4}
	last := backedUp.Next(5, true)
	afterMissed := last.Next(6, true)
	for sequence := range int64(100) {
		afterMissed = afterMissed.Next(7+sequence, false)
	}
	NewWithT(t).Expect(len(afterMissed.Follows)).To(BeNumerically("<=", 16))
	for name, c := range map[string]struct {
		order    agent.WorkSpec
		retained bool
	}{
		"the next order":                  {agent.WorkSpec{PlacementUID: "a", Lineage: last.Next(9, true)}, false},
		"one after those that it missed":  {agent.WorkSpec{PlacementUID: "a", Lineage: afterMissed}, false},
		"one after a crash lost its note": {agent.WorkSpec{PlacementUID: "a", Lineage: last.Next(6, true).Next(9, true)}, false},
		"an earlier order":                {agent.WorkSpec{PlacementUID: "a", Lineage: backedUp}, true},
		"a later one of a restored hub":   {agent.WorkSpec{PlacementUID: "a", Lineage: backedUp.Next(9, true)}, true},
		"a new placement":                 {agent.WorkSpec{PlacementUID: "b", Lineage: last.Next(9, true)}, true},
	} {
		g, inv := NewWithT(t), &inventory{entries: map[content.ID]*entry{}}
		inv.follow(agent.WorkSpec{PlacementUID: "a", Lineage: last}, content.Bundle{dropped, kept})
		inv.follow(c.order, content.Bundle{kept})
		g.Expect(inv.entries[dropped.ID].Retained).To(Equal(c.retained), name)
		g.Expect(inv.entries[kept.ID].Retained).To(BeFalse(), name)
	}
}
