package placer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/placement"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
)

func TestAHugeFleetsStatusStaysInBudgetWithTheFailuresFirst(t *testing.T) {
	stamp := func(c metav1.Condition) metav1.Condition {
		return conditions.Stamp([]metav1.Condition{c}, nil, 1, time.Now())[0]
	}
	failure := placement.ObjectCondition{Condition: stamp(conditions.False("Applied", "ManifestApplyFailed", strings.Repeat("x", 5000)))}
	entries := make([]placement.ClusterStatus, 2000)
	for i := range entries {
		entries[i] = placement.ClusterStatus{ClusterName: fmt.Sprint("cluster-", i), Conditions: slices.Repeat([]metav1.Condition{stamp(conditions.True("Step", "Fine", ""))}, 6)}
		if i >= 1900 {
			entries[i].FailedPlacements = slices.Repeat([]placement.ObjectCondition{failure}, 100)
		}
	}
	g, kept := NewWithT(t), withinBudget(entries)
	text, err := json.Marshal(kept)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(len(text)).To(BeNumerically("<=", clustersBudget))
	g.Expect(kept[len(kept)-100].ClusterName).To(Equal("cluster-1900"))
	g.Expect(kept[len(kept)-100].FailedPlacements).NotTo(BeEmpty())
}

func TestOneClustersFailuresDoNotHideAnothers(t *testing.T) {
	failing := func(messageBytes int) placement.ClusterStatus {
		failure := placement.ObjectCondition{Condition: conditions.False("Applied", "ManifestApplyFailed", strings.Repeat("x", messageBytes))}
		return placement.ClusterStatus{FailedPlacements: slices.Repeat([]placement.ObjectCondition{failure}, 100)}
	}
	kept := withinBudget([]placement.ClusterStatus{failing(8000), failing(200)})
	NewWithT(t).Expect(kept[1].FailedPlacements).To(HaveLen(100))
}
