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
		r := record{Ref: content.Ref{Version: "v1", ID: content.ID{Kind: "ConfigMap", Namespace: "shop", Name: fmt.Sprintf("settings-of-service-%d-%.10s", i, rand.Text())}}}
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
	kept, dropped := &content.Manifest{Ref: content.Ref{ID: content.ID{Name: "kept"}}}, &content.Manifest{Ref: content.Ref{ID: content.ID{Name: "dropped"}}}
	for name, c := range map[string]struct {
		order    agent.WorkSpec
		retained bool
	}{
		"a later order":    {agent.WorkSpec{PlacementUID: "a", Sequence: 9}, false},
		"an earlier order": {agent.WorkSpec{PlacementUID: "a", Sequence: 4}, true},
		"a new placement":  {agent.WorkSpec{PlacementUID: "b", Sequence: 9}, true},
	} {
		g, inv := NewWithT(t), &inventory{entries: map[content.ID]*entry{}}
		inv.follow(agent.WorkSpec{PlacementUID: "a", Sequence: 5}, content.Bundle{dropped, kept})
		inv.follow(c.order, content.Bundle{kept})
		g.Expect(inv.entries[dropped.ID].Retained).To(Equal(c.retained), name)
		g.Expect(inv.entries[kept.ID].Retained).To(BeFalse(), name)
	}
}
