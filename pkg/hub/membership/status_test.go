package membership

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/conditions"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func reportAt(sent time.Time) agent.MemberReportStatus {
	return agent.MemberReportStatus{
		SentAt: metav1.NewMicroTime(sent), ObservedAt: metav1.NewMicroTime(sent.Add(-time.Minute)),
		PeriodSeconds: 10, Properties: map[cluster.PropertyName]agent.PropertyText{"x": "1"},
	}
}

func newMember() *cluster.MemberCluster {
	return &cluster.MemberCluster{Spec: cluster.MemberClusterSpec{HeartbeatPeriodSeconds: 10}}
}

func isHealthy(member *cluster.MemberCluster) bool {
	return meta.IsStatusConditionTrue(member.Status.Conditions, cluster.ConditionHealthy)
}

func TestLivenessGoesByTheHubsClockAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, member, now := NewWithT(t), newMember(), epoch
		skew := time.Duration(rapid.IntRange(-7200, 7200).Draw(t, "skew")) * time.Second
		report, heard := reportAt(now.Add(skew)), now
		for range 20 {
			member.Status, _ = nextStatus(member, report, nil, now, epoch)
			g.Expect(isHealthy(member)).To(Equal(now.Sub(heard) <= 30*time.Second))
			g.Expect(member.Status.Properties["x"].ObservationTime.Time).To(BeTemporally("==", heard.Add(-time.Minute)))
			again, _ := nextStatus(member, report, nil, now, epoch)
			g.Expect(again).To(Equal(member.Status))

			if now = now.Add(time.Duration(rapid.IntRange(1, 25).Draw(t, "seconds")) * time.Second); rapid.Bool().Draw(t, "beats") {
				report, heard = reportAt(now.Add(skew)), now
			}
		}
	})
}

func TestAHubThatWasAwayGivesMembersTimeButRevivesNone(t *testing.T) {
	g, member, report := NewWithT(t), newMember(), reportAt(epoch)
	member.Status, _ = nextStatus(member, report, nil, epoch, epoch)
	restart := epoch.Add(time.Hour)
	for _, step := range []struct {
		now, listeningSince time.Time
		healthy             bool
	}{{restart, restart, true}, {restart.Add(time.Minute), restart, false}, {restart.Add(time.Hour), restart.Add(time.Hour), false}} {
		member.Status, _ = nextStatus(member, report, nil, step.now, step.listeningSince)
		g.Expect(isHealthy(member)).To(Equal(step.healthy))
	}
}

func TestAMemberCannotDeclareItselfHealthy(t *testing.T) {
	member, report := newMember(), reportAt(epoch)
	report.Conditions = []metav1.Condition{conditions.True(cluster.ConditionHealthy, "Honest", "")}
	member.Status, _ = nextStatus(member, report, nil, epoch, epoch)
	member.Status, _ = nextStatus(member, report, nil, epoch.Add(time.Hour), epoch)
	NewWithT(t).Expect(isHealthy(member)).To(BeFalse())
}
