package instancetype_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v8"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/flotilla-fleet/flotilla/pkg/cloud/amazon/awstest"
	"github.com/flotilla-fleet/flotilla/pkg/cloud/azure/armtest"
	"github.com/flotilla-fleet/flotilla/pkg/instancetype"
	"github.com/flotilla-fleet/flotilla/pkg/instancetype/azure"
	"github.com/flotilla-fleet/flotilla/pkg/instancetype/ec2"
	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	awsprices "github.com/flotilla-fleet/flotilla/pkg/pricing/aws"
	azureprices "github.com/flotilla-fleet/flotilla/pkg/pricing/azure"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
)

const virginia = "us-east-1"

// published are Karpenter's own figures for AL2023: allocatable CPU, memory and pods.
var published = []struct {
	awstest.Type
	allocatable string
}{
	{awstest.Type{Name: "t3.micro", VCPUs: 2, MiB: 1024, Interfaces: 2, IPsOnEach: 2, OnDemandUSD: 0.0104}, "1930m 548Mi 4"},
	{awstest.Type{Name: "t3.medium", VCPUs: 2, MiB: 4096, Interfaces: 3, IPsOnEach: 6, OnDemandUSD: 0.0416}, "1930m 3246Mi 17"},
	{awstest.Type{Name: "t4g.small", VCPUs: 2, MiB: 2048, Arm: true, Interfaces: 3, IPsOnEach: 4, OnDemandUSD: 0.0168}, "1930m 1359Mi 11"},
	{awstest.Type{Name: "m5.large", VCPUs: 2, MiB: 8192, Interfaces: 3, IPsOnEach: 10, OnDemandUSD: 0.096, SpotUSD: map[string]float64{"us-east-1a": 0.03, "us-east-1b": 0.04}}, "1930m 6903Mi 29"},
	{awstest.Type{Name: "m6g.large", VCPUs: 2, MiB: 8192, Arm: true, Interfaces: 3, IPsOnEach: 10, OnDemandUSD: 0.077}, "1930m 6844Mi 29"},
	{awstest.Type{Name: "m5.xlarge", VCPUs: 4, MiB: 16384, Interfaces: 4, IPsOnEach: 15, OnDemandUSD: 0.192}, "3920m 14162Mi 58"},
	{awstest.Type{Name: "g4dn.xlarge", VCPUs: 4, MiB: 16384, GPUs: 1, LocalDiskGB: 125, Interfaces: 3, IPsOnEach: 10, OnDemandUSD: 0.526}, "3920m 14481Mi 29"},
	{awstest.Type{Name: "r5.2xlarge", VCPUs: 8, MiB: 65536, Interfaces: 4, IPsOnEach: 15, OnDemandUSD: 0.504}, "7910m 59627Mi 58"},
	{awstest.Type{Name: "c5.4xlarge", VCPUs: 16, MiB: 32768, Interfaces: 8, IPsOnEach: 30, OnDemandUSD: 0.68}, "15890m 27381Mi 234"},
	{awstest.Type{Name: "m6i.8xlarge", VCPUs: 32, MiB: 131072, Interfaces: 8, IPsOnEach: 30, OnDemandUSD: 1.536}, "31850m 118312Mi 234"},
	{awstest.Type{Name: "m5.24xlarge", VCPUs: 96, MiB: 393216, Interfaces: 15, IPsOnEach: 50, OnDemandUSD: 4.608}, "95690m 355262Mi 737"},
	{awstest.Type{Name: "p5.48xlarge", VCPUs: 192, MiB: 2097152, GPUs: 8, Interfaces: 2, IPsOnEach: 50, OnDemandUSD: 55.04}, "191450m 1938410Mi 100"},
}

func figures(t instancetype.Type, err error) string {
	if err != nil {
		return err.Error()
	}
	q := t.Allocatable().Quantities()
	return fmt.Sprint(q["cpu"], " ", q["memory"], " ", q["pods"])
}

func settings(t *testing.T, text string) (s instancetype.Settings) {
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(text), &s)).To(Succeed())
	return s
}

func onEC2(t *testing.T, prices pricing.Source) (*instancetype.Catalogue, *awstest.Server) {
	server := awstest.New().Use(t)
	for _, row := range published {
		server.Types = append(server.Types, row.Type)
	}
	server.Types = append(server.Types, awstest.Type{Name: "x1.broken", VCPUs: 1, MiB: 1024})
	catalogue := instancetype.New(instancetype.Options{Cloud: &ec2.Cloud{}, Prices: prices})
	NewWithT(t).Expect(catalogue.RefreshTypes(t.Context(), virginia)).To(Succeed())
	return catalogue, server
}

func TestEC2MatchesThePublishedFigures(t *testing.T) {
	g := NewWithT(t)
	online, _ := onEC2(t, awsprices.BuiltIn{})
	offline := instancetype.New(instancetype.Options{Cloud: &ec2.Cloud{Offline: true}, Prices: awsprices.BuiltIn{}, Listed: func() (listed []instancetype.Hardware) {
		for _, row := range published {
			listed = append(listed, instancetype.Hardware{Name: row.Name, Cores: int64(row.VCPUs), MemoryMiB: int64(row.MiB), GPUs: int64(row.GPUs)})
		}
		return listed
	}})
	for _, catalogue := range []*instancetype.Catalogue{online, offline} {
		g.Expect(catalogue.List(virginia, instancetype.Settings{})).To(HaveLen(len(published)))
		for _, row := range published {
			resolved, err := catalogue.Get(virginia, row.Name, instancetype.Settings{})
			g.Expect(figures(resolved, err)).To(Equal(row.allocatable), row.Name)
			g.Expect(resolved.Allocatable().GPUs()).To(BeEquivalentTo(row.GPUs))
			g.Expect(resolved.Allocatable().Quantities()).To(HaveKeyWithValue(corev1.ResourceEphemeralStorage, BeEquivalentTo("17Gi")))
			g.Expect(resolved.Labels).To(HaveKeyWithValue(corev1.LabelArchStable, map[bool]string{false: "amd64", true: "arm64"}[row.Arm]))
			quote, _ := catalogue.Quote(pricing.Machine{Region: virginia, InstanceType: row.Name})
			g.Expect(quote.HourlyUSD).To(Equal(row.OnDemandUSD))
		}
	}
	g.Expect(figures(online.Get(virginia, "x1.broken", instancetype.Settings{}))).To(ContainSubstring("incomplete"))
}

func TestEC2Settings(t *testing.T) {
	g := NewWithT(t)
	catalogue, _ := onEC2(t, pricing.Chain{})
	for text, want := range map[string]string{
		`{maxPods: 110}`:                             "1930m 6903Mi 110",
		`{maxPods: 110, image: bottlerocket}`:        "1930m 6012Mi 110",
		`{podsPerCore: 4}`:                           "1930m 6903Mi 8",
		`{kubeReserved: {memory: 1Gi}}`:              "1930m 6453Mi 29",
		`{systemReserved: {cpu: 100m, memory: 3Mi}}`: "1830m 6900Mi 29",
		`{evictionHard: {memory.available: 500Mi}}`:  "1930m 6503Mi 29",
		`{evictionHard: {memory.available: 100%}}`:   "1930m 7003Mi 29",
		`{evictionHard: {memory.available: lots}}`:   `evictionHard memory.available is "lots", and must be a quantity or a percentage`,
		`{evictionHard: {memory.available: NaN%}}`:   `evictionHard memory.available is "NaN%", and must be a quantity or a percentage`,
		`{maxPods: -1}`:                              "maxPods and podsPerCore must not be negative",
	} {
		g.Expect(figures(catalogue.Get(virginia, "m5.large", settings(t, text)))).To(Equal(want), text)
	}
	for text, want := range map[string]int64{`{diskGiB: 100}`: 100 << 30, `{instanceStore: true}`: 125e9} {
		resolved, _ := catalogue.Get(virginia, "g4dn.xlarge", settings(t, text))
		g.Expect(resolved.Capacity.Other).To(HaveKeyWithValue(corev1.ResourceEphemeralStorage, want))
	}
	g.Expect(figures(catalogue.Get(virginia, "m6g.large", settings(t, `{image: windows}`)))).To(HaveSuffix("it cannot run Windows"))
}

func TestEC2Offerings(t *testing.T) {
	g, prices := NewWithT(t), awsprices.NewFeeds(clock.RealClock{})
	catalogue, server := onEC2(t, prices)
	server.Edit(func() { server.Throttled["DescribeInstanceTypeOfferings"] = 1 })
	go prices.Run(t.Context(), func() {})
	g.Expect(catalogue.RefreshOfferings(t.Context(), virginia)).To(Succeed())
	reserved := settings(t, `{reservations: [{instanceType: m5.large, zone: us-east-1a, unused: 2}, {instanceType: m5.large, zone: us-east-1b}, {instanceType: t3.micro}]}`)
	offerings := func() ([]instancetype.Offering, error) {
		resolved, err := catalogue.Get(virginia, "m5.large", reserved)
		return resolved.Offerings, err
	}
	onDemand := 0.096
	want := ConsistOf([]instancetype.Offering{
		{"us-east-1a", instancetype.OnDemand, onDemand, true}, {"us-east-1b", instancetype.OnDemand, onDemand, true},
		{"us-east-1a", instancetype.Spot, 0.03, true}, {"us-east-1b", instancetype.Spot, 0.04, true},
		{"us-east-1a", instancetype.Reserved, onDemand / 1e7, true}, {"us-east-1b", instancetype.Reserved, onDemand / 1e7, false},
	})
	g.Eventually(offerings, "20s").Should(want)

	server.Edit(func() {
		server.Denied["DescribeInstanceTypes"], server.Denied["DescribeInstanceTypeOfferings"] = true, true
	})
	g.Expect(catalogue.RefreshTypes(t.Context(), virginia)).To(MatchError(HavePrefix("AccessDenied")))
	g.Expect(catalogue.RefreshOfferings(t.Context(), virginia)).To(MatchError(HavePrefix("AccessDenied")))
	g.Expect(offerings()).To(want)

	catalogue.Reset()
	go catalogue.Run(t.Context(), func() {})
	g.Eventually(func() error { _, err := offerings(); return err }, "20s").Should(And(MatchError(instancetype.ErrUnknown), MatchError(ContainSubstring("AccessDenied"))))
}

func TestAzure(t *testing.T) {
	g, server := NewWithT(t), armtest.New()
	restricted := armtest.Size("Standard_D4s_v5", 4, 16, "LowPriorityCapable", "True")
	restricted.Restrictions = []*armcompute.ResourceSKURestrictions{{
		Type: new(armcompute.ResourceSKURestrictionsTypeZone), RestrictionInfo: &armcompute.ResourceSKURestrictionInfo{Zones: []*string{new("2"), new("3")}},
	}}
	server.Throttled, server.Sizes = 1, []*armcompute.ResourceSKU{
		{Name: new("Premium_LRS"), ResourceType: new("disks")}, restricted, armtest.Size("Standard_B2s", 2, 4), armtest.Size("Standard_E8-4s_v5", 8, 64, "vCPUsAvailable", "4"),
		armtest.Size("Standard_NC4as_T4_v3", 4, 28, "GPUs", "1"), armtest.Size("Standard_D2ps_v5", 2, 8, "CpuArchitectureType", "Arm64"),
	}
	connection, err := server.Connect(t)
	g.Expect(err).NotTo(HaveOccurred())
	catalogue := instancetype.New(instancetype.Options{Cloud: azure.Cloud{Connection: connection}, Prices: &azureprices.BuiltIn{}})
	g.Expect(catalogue.RefreshTypes(t.Context(), "eastus")).To(Succeed())
	g.Expect(catalogue.RefreshOfferings(t.Context(), "eastus")).To(Succeed())
	g.Expect(catalogue.List("eastus", instancetype.Settings{})).To(HaveLen(5))

	get := func(name, text string) (instancetype.Type, error) {
		return catalogue.Get("eastus", name, settings(t, text))
	}
	g.Expect(figures(get("standard_d4s_v5", `{maxPods: 30}`))).To(Equal("3860m 14405Mi 30"), "15155 less 650 and 100")
	g.Expect(figures(get("Standard_D4s_v5", `{maxPods: 30, image: windows}`))).To(Equal("3860m 12357Mi 30"))
	g.Expect(figures(get("Standard_B2s", `{}`))).To(Equal("1900m 2664Mi 110"), "a quarter of the memory at most")
	g.Expect(figures(get("Standard_E8-4s_v5", `{podsPerCore: 5}`))).To(And(HavePrefix("3860m"), HaveSuffix(" 20")))
	gpu, _ := get("Standard_NC4as_T4_v3", `{}`)
	g.Expect(gpu.Allocatable().GPUs()).To(BeEquivalentTo(1))
	g.Expect(gpu.Labels).To(And(HaveKeyWithValue("karpenter.azure.com/sku-family", "N"), HaveKeyWithValue("karpenter.azure.com/sku-version", "3")))
	arm, _ := get("Standard_D2ps_v5", `{}`)
	g.Expect(arm.Labels).To(HaveKeyWithValue(corev1.LabelArchStable, "arm64"))
	general, _ := get("Standard_D4s_v5", `{}`)
	g.Expect(general.Offerings).To(ContainElements([]instancetype.Offering{
		{"eastus-1", instancetype.OnDemand, 0.192, true}, {"eastus-2", instancetype.OnDemand, 0.192, false}, {"eastus-1", instancetype.Spot, 0, false},
	}))

	for cores, reserved := range map[int64]int64{1: 60, 2: 100, 4: 140, 8: 180, 16: 260, 32: 420, 64: 740} {
		shape, _ := azure.Cloud{}.Estimate(instancetype.Hardware{Cores: cores, MemoryMiB: 8192}, instancetype.Settings{})
		g.Expect(shape.Overhead.MilliCPU).To(Equal(reserved))
	}
}

func TestARealNodeCorrectsTheEstimate(t *testing.T) {
	g := NewWithT(t)
	catalogue, _ := onEC2(t, pricing.Chain{})
	see := func(name string, memoryMiB int64) {
		catalogue.Correct(pricing.Machine{Region: virginia, InstanceType: name},
			resources.Amounts{MilliCPU: 2000, Memory: memoryMiB << 20, Pods: 29}, resources.Amounts{MilliCPU: 1900, Memory: (memoryMiB - 700) << 20, Pods: 29})
	}
	see("m5.large", 7800)
	see("m5.large", 7700)
	see("m5.large", 7750)
	alike, err := catalogue.Get(virginia, "m5.large", instancetype.Settings{})
	g.Expect(figures(alike, err)).To(Equal("1900m 7000Mi 29"))
	g.Expect(alike.Estimated).To(BeFalse())
	other, err := catalogue.Get(virginia, "m5.large", instancetype.Settings{MaxPods: 110})
	g.Expect(figures(other, err)).To(Equal("1930m 7026Mi 110"), "only the memory carries over")
	g.Expect(other.Estimated).To(BeTrue())

	catalogue.Reset()
	g.Expect(catalogue.Get(virginia, "m5a.large", instancetype.Settings{})).Error().To(MatchError(instancetype.ErrUnknown))
	see("m5a.large", 7700)
	g.Expect(figures(catalogue.Get(virginia, "m5a.large", instancetype.Settings{}))).To(Equal("1900m 7000Mi 29"))
	g.Expect(testutil.CollectAndCompare(instancetype.Gauges(func() *instancetype.Catalogue { return catalogue }), strings.NewReader(`
# HELP fleet_instance_type_cpu_cores The cores of an instance type.
# TYPE fleet_instance_type_cpu_cores gauge
fleet_instance_type_cpu_cores{instance_type="m5a.large"} 2
# HELP fleet_instance_type_memory_bytes The memory of an instance type.
# TYPE fleet_instance_type_memory_bytes gauge
fleet_instance_type_memory_bytes{instance_type="m5a.large"} 8.0740352e+09
`))).To(Succeed())
}

type counting struct {
	instancetype.Generic
	estimates int
}

func (*counting) Types(context.Context, string) ([]instancetype.Hardware, error) {
	return []instancetype.Hardware{{Name: "box", Cores: 4, MemoryMiB: 4096}}, nil
}

func (c *counting) Estimate(hardware instancetype.Hardware, settings instancetype.Settings) (instancetype.Shape, error) {
	c.estimates++
	return c.Generic.Estimate(hardware, settings)
}

func TestEstimatesAreCachedBySettings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, cloud := NewWithT(t), &counting{}
		catalogue := instancetype.New(instancetype.Options{Cloud: cloud, Prices: pricing.Chain{}})
		g.Expect(catalogue.RefreshTypes(t.Context(), "here")).To(Succeed())
		distinct := map[string]bool{}
		for range 20 {
			s := instancetype.Settings{
				MaxPods: rapid.Int32Range(0, 2).Draw(t, "maxPods"), DiskGiB: rapid.Int64Range(0, 1).Draw(t, "disk"),
				EvictionHard: map[string]string{"memory.available": rapid.SampledFrom([]string{"1Gi", "5%"}).Draw(t, "eviction")},
			}
			distinct[fmt.Sprint(s)] = true
			fresh, _ := instancetype.Generic{}.Estimate(instancetype.Hardware{Cores: 4, MemoryMiB: 4096}, s)
			g.Expect(catalogue.Get("here", "box", s)).To(HaveField("Shape", fresh))
		}
		g.Expect(cloud.estimates).To(Equal(len(distinct)))
	})
}
