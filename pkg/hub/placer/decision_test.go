package placer

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
)

func TestAWorkFromBeforeAMemberJoinedAgainIsNoPick(t *testing.T) {
	ordered := time.Unix(1e9, 0)
	p := (&placer{fleet: newFleet()}).newPass(agent.PlacementKey{Name: "shop"})
	p.works = map[string]*agent.Work{}
	for name, joined := range map[string]time.Time{"stayed": ordered, "rejoined": ordered.Add(time.Second)} {
		p.fleet.observe(name, &cluster.MemberCluster{Name: name, CreationTimestamp: metav1.NewTime(joined)})
		p.works[name] = &agent.Work{CreationTimestamp: metav1.NewTime(ordered)}
	}
	p.begin()
	NewWithT(t).Expect(p.clusters).To(ConsistOf(HaveField("Name", "stayed")))
}
