package ec2

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	karpenterv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	"github.com/aws/karpenter-provider-aws/pkg/operator/options"
	karpenter "github.com/aws/karpenter-provider-aws/pkg/providers/instancetype"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/flotilla-fleet/flotilla/pkg/instancetype"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
)

// libraryContext carries the one option that the library reads: the share of memory that the system never sees.
var libraryContext = options.ToContext(context.Background(), &options.Options{VMMemoryOverheadPercent: 0.075})

var amiFamilies = map[instancetype.Image]string{
	"":                        karpenterv1.AMIFamilyAL2023,
	instancetype.Bottlerocket: karpenterv1.AMIFamilyBottlerocket,
	instancetype.Windows:      karpenterv1.AMIFamilyWindows2022,
}

// Estimate applies the rules of EKS's images.
func (c *Cloud) Estimate(hardware instancetype.Hardware, settings instancetype.Settings) (shape instancetype.Shape, err error) {
	info, described := c.recall(hardware.Name)
	if !described {
		if info, err = describe(hardware, settings); err != nil {
			return shape, err
		}
	}
	// The library panics at any field that EC2 has left out.
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("EC2's description of it is incomplete: %v", problem)
		}
	}()
	var disks []*karpenterv1.BlockDeviceMapping
	if settings.DiskGiB > 0 {
		disks = append(disks, &karpenterv1.BlockDeviceMapping{
			RootVolume: true, EBS: &karpenterv1.BlockDevice{VolumeSize: resource.NewQuantity(settings.DiskGiB<<30, resource.BinarySI)},
		})
	}
	var store *karpenterv1.InstanceStorePolicy
	if settings.InstanceStore {
		store = new(karpenterv1.InstanceStorePolicyRAID0)
	}
	t := karpenter.NewInstanceType(libraryContext, info, "", nil, nil, disks, store, nil, ifSet(settings.MaxPods), ifSet(settings.PodsPerCore),
		texts(settings.KubeReserved), texts(settings.SystemReserved), settings.EvictionHard, nil, amiFamilies[settings.Image], nil)
	shape = instancetype.Shape{Capacity: resources.Of(t.Capacity), Overhead: resources.Of(t.Overhead.Total()), Labels: map[string]string{}}
	for key, requirement := range t.Requirements {
		if requirement.Len() == 1 && requirement.Values()[0] != "" && key != "karpenter.sh/capacity-type" {
			shape.Labels[key] = requirement.Values()[0]
		}
	}
	if shape.Labels[corev1.LabelOSStable] == "" {
		return instancetype.Shape{}, errors.New("it cannot run Windows")
	}
	return shape, nil
}

// gravitonFamily matches the names of AWS's own processors, such as m6g.large and c7gn.xlarge.
var gravitonFamily = regexp.MustCompile(`^(a1|[a-z]+[0-9]+g[a-z]*)\.`)

// describe stands in for EC2's description, from the library's table of network limits.
func describe(hardware instancetype.Hardware, settings instancetype.Settings) (types.InstanceTypeInfo, error) {
	name := strings.ToLower(hardware.Name)
	limits, known := karpenter.Limits[name]
	if !known && settings.MaxPods == 0 {
		return types.InstanceTypeInfo{}, errors.New("its network limits, and so its number of pods, are not known")
	}
	interfaces := int32(0)
	if known {
		interfaces = int32(limits.NetworkCards[limits.DefaultNetworkCardIndex].MaximumNetworkInterfaces)
	} else {
		limits = &karpenter.VPCLimits{}
	}
	arch := types.ArchitectureTypeX8664
	if gravitonFamily.MatchString(name) {
		arch = types.ArchitectureTypeArm64
	}
	info := types.InstanceTypeInfo{
		InstanceType:  types.InstanceType(name),
		VCpuInfo:      &types.VCpuInfo{DefaultVCpus: aws.Int32(int32(hardware.Cores))},
		MemoryInfo:    &types.MemoryInfo{SizeInMiB: aws.Int64(hardware.MemoryMiB)},
		ProcessorInfo: &types.ProcessorInfo{SupportedArchitectures: []types.ArchitectureType{arch}},
		NetworkInfo: &types.NetworkInfo{
			DefaultNetworkCardIndex: aws.Int32(0), Ipv4AddressesPerInterface: aws.Int32(int32(limits.IPv4PerInterface)),
			NetworkCards: []types.NetworkCardInfo{{MaximumNetworkInterfaces: &interfaces}},
		},
	}
	if hardware.GPUs > 0 {
		info.GpuInfo = &types.GpuInfo{Gpus: []types.GpuDeviceInfo{{
			Manufacturer: aws.String("NVIDIA"), Count: aws.Int32(int32(hardware.GPUs)), MemoryInfo: &types.GpuDeviceMemoryInfo{},
		}}}
	}
	return info, nil
}

func ifSet(n int32) *int32 {
	if n == 0 {
		return nil
	}
	return &n
}

func texts(list corev1.ResourceList) map[string]string {
	texts := map[string]string{}
	for name, quantity := range list {
		texts[string(name)] = quantity.String()
	}
	return texts
}
