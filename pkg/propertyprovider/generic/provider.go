// Package generic is the property provider for any cluster: nodes, room and, where prices are known, costs. The
// providers of particular clouds are this one with a Cloud.
package generic

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/bell"
	"github.com/flotilla-fleet/flotilla/pkg/pricing"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider/internal/capacity"
)

// Cloud is what a cloud adds to the generic provider.
type Cloud struct {
	// Name is the cloud's name as nodes give it, at the start of their provider IDs.
	Name string
	// Prices rank below the user's own.
	Prices pricing.Source
	// Describe adds the cloud's own properties and conditions. instanceTypes counts the nodes of each type.
	Describe func(response *propertyprovider.PropertyCollectionResponse, instanceTypes map[string]int)
}

// Options configure a provider. All are optional.
type Options struct {
	// Region overrides the region labels of the nodes.
	Region string
	// Prices are the user's own.
	Prices pricing.Source
	// Cloud is the cluster's cloud. Without it, the first of Candidates that a node names is.
	Cloud      *Cloud
	Candidates []*Cloud
	Clock      clock.PassiveClock
}

// Provider is a propertyprovider.PropertyProvider and a propertyprovider.Notifier.
type Provider struct {
	options Options
	changed bell.Bell
	started atomic.Pointer[started]
	// collecting lets one collection at a time ask for prices.
	collecting sync.Mutex
}

type started struct {
	ledger               *capacity.Ledger
	certificateAuthority []byte
}

// New makes a provider.
func New(options Options) *Provider {
	options.Region = strings.ToLower(strings.ReplaceAll(options.Region, " ", ""))
	if options.Prices == nil {
		options.Prices = pricing.Chain{}
	}
	if options.Clock == nil {
		options.Clock = clock.RealClock{}
	}
	return &Provider{options: options, changed: bell.New()}
}

// Start watches the cluster's nodes and pods, and returns once it has seen them all.
func (p *Provider) Start(ctx context.Context, config *rest.Config) error {
	config = rest.CopyConfig(config)
	config.ContentType = "application/vnd.kubernetes.protobuf"
	clientset, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	if err := rest.LoadTLSFiles(config); err != nil {
		return fmt.Errorf("reading the cluster's certificate authority: %w", err)
	}
	ledger, err := capacity.Watch(ctx, clientset, p.changed.Ring)
	if err != nil {
		return err
	}
	p.started.Store(&started{ledger: ledger, certificateAuthority: config.CAData})

	sources := pricing.Chain{p.options.Prices}
	for _, cloud := range append([]*Cloud{p.options.Cloud}, p.options.Candidates...) {
		if cloud != nil {
			sources = append(sources, cloud.Prices)
		}
	}
	go sources.Run(ctx, p.changed.Ring)
	return nil
}

// Changed receives a value after a node, a pod's requests or a price has changed.
func (p *Provider) Changed() <-chan struct{} {
	return p.changed
}

// Collect reports the cluster as it is now. Before Start has succeeded it reports nothing.
func (p *Provider) Collect(context.Context) propertyprovider.PropertyCollectionResponse {
	state := p.started.Load()
	if state == nil {
		return propertyprovider.PropertyCollectionResponse{}
	}
	p.collecting.Lock()
	defer p.collecting.Unlock()
	now := metav1.NewTime(p.options.Clock.Now())
	survey := state.ledger.Survey()
	response := propertyprovider.PropertyCollectionResponse{
		Properties: map[cluster.PropertyName]cluster.PropertyValue{},
		Resources: cluster.ResourceUsage{
			Capacity:        quantities(survey.Capacity),
			Allocatable:     quantities(survey.Allocatable),
			Available:       quantities(survey.Available),
			ObservationTime: now,
		},
	}
	set := func(name cluster.PropertyName, value string) {
		response.Properties[name] = cluster.PropertyValue{Value: value, ObservationTime: now}
	}
	set(cluster.NodeCountProperty, strconv.Itoa(survey.NodeCount))
	for measure, resources := range map[cluster.Measure]capacity.Resources{
		cluster.Pending: survey.Pending, cluster.LargestAvailable: survey.LargestAvailable,
	} {
		for name, quantity := range quantities(resources) {
			if name != corev1.ResourcePods {
				set(measure.Of(name), quantity.String())
			}
		}
	}
	if len(state.certificateAuthority) > 0 && len(state.certificateAuthority) <= maxCertificateBytes {
		set(cluster.CertificateAuthorityProperty, base64.StdEncoding.EncodeToString(state.certificateAuthority))
	}

	cloud, prices := p.cloudOf(survey), pricing.Chain{p.options.Prices}
	if cloud != nil {
		prices = append(prices, cloud.Prices)
	}
	bill := newBill(survey.Nodes, p.options.Region, prices)
	for name, value := range bill.figures() {
		set(name, strconv.FormatFloat(value, 'f', 6, 64))
	}
	response.Conditions = []metav1.Condition{bill.condition(now.Time)}
	if cloud != nil {
		instanceTypes := map[string]int{}
		for _, node := range survey.Nodes {
			instanceTypes[node.Machine.InstanceType]++
		}
		cloud.Describe(&response, instanceTypes)
	}
	return response
}

// maxCertificateBytes keeps a whole trust store, given as the cluster's authority, out of every heartbeat.
const maxCertificateBytes = 12 << 10

func (p *Provider) cloudOf(survey capacity.Survey) *Cloud {
	if p.options.Cloud != nil {
		return p.options.Cloud
	}
	for _, cloud := range p.options.Candidates {
		if slices.ContainsFunc(survey.Nodes, func(node capacity.Node) bool { return node.Cloud == cloud.Name }) {
			return cloud
		}
	}
	return nil
}

func quantities(r capacity.Resources) corev1.ResourceList {
	return agent.Amounts{
		corev1.ResourceCPU: r.MilliCPU, corev1.ResourceMemory: r.Memory, cluster.ResourceGPU: r.GPUs, corev1.ResourcePods: r.Pods,
	}.Quantities()
}
