// Package pools joins a cluster's nodes, its autoscalers and its instance types into node pools and headroom.
package pools

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/autoscaler"
	"github.com/flotilla-fleet/flotilla/pkg/instancetype"
	"github.com/flotilla-fleet/flotilla/pkg/propertyprovider/internal/capacity"
	"github.com/flotilla-fleet/flotilla/pkg/resources"
)

// The limits on what is reported. Headroom counts every pool.
const (
	maxPools = 200
	maxBytes = 256 << 10
	maxName  = 512
)

// Cluster is what the pools are made from.
type Cluster struct {
	Nodes       []capacity.Node
	Autoscalers []autoscaler.Status
	// Catalogue gives that of a cloud. With no name, it is the cloud of the nodes.
	Catalogue func(cloud string) *instancetype.Catalogue
	// Region is that of the nodes, if they give one.
	Region string
	Shapes *Shapes
}

// Report is what the hub is told.
type Report struct {
	Pools []cluster.NodePool
	// PoolOf gives each node's pool.
	PoolOf map[string]string
	// Headroom is nil if it is not known.
	Headroom   *resources.Amounts
	Conditions []metav1.Condition
}

// pool is a node pool in the making.
type pool struct {
	cluster.NodePool
	nodes []capacity.Node
	// status and group are nil for a pool that no autoscaler manages.
	status *autoscaler.Status
	group  *autoscaler.Group
	// shape is nil if it is not known.
	shape    *shape
	headroom *resources.Amounts
}

// Report does the join.
func (c Cluster) Report() Report {
	pools, poolOf := c.sortNodes(), make(map[string]string, len(c.Nodes))
	for _, p := range pools {
		for _, node := range p.nodes {
			poolOf[node.Name] = clip(p.Name)
		}
		if len(p.nodes) > 0 {
			p.shape = new(shapeOfNodes(p.nodes))
			p.Size, p.ReadySize, p.FreeRoom = int32(len(p.nodes)), countInService(p.nodes), freeRoom(p.nodes, *p.shape)
		}
	}
	c.Shapes.remember(pools)
	for _, p := range pools {
		problem := ""
		if p.shape == nil && p.group.Elastic == nil {
			p.shape, problem = c.Shapes.ofEmpty(p, c)
		}
		if p.shape != nil {
			p.Node = p.shape.report(c.Catalogue(p.shape.cloud))
		}
		if p.group != nil {
			p.Autoscaler = standing(*p.status, *p.group)
			p.Autoscaler.Message = cmp.Or(p.Autoscaler.Message, problem)
		}
	}
	headroom := c.addHeadroom(pools)
	return Report{Pools: bounded(pools), PoolOf: poolOf, Headroom: headroom, Conditions: conditionsOf(c.Autoscalers, pools)}
}

// sortNodes gives each node group its pool, and puts each node in its group's pool or in one of its own kind.
func (c Cluster) sortNodes() []*pool {
	pools, byNode, byGroup, byPool := map[string]*pool{}, map[string]*pool{}, map[string]*pool{}, map[string]*pool{}
	for i := range c.Autoscalers {
		for j := range c.Autoscalers[i].Groups {
			p := &pool{status: &c.Autoscalers[i], group: &c.Autoscalers[i].Groups[j]}
			short := autoscaler.PoolOf(p.group.Name)
			if p.Name = short; pools[short] != nil {
				p.Name = p.group.Name
			}
			// Two autoscalers name one group only while the embedded one refuses it.
			if pools[p.Name] != nil || (p.status.Name == autoscaler.Embedded && byPool[short] != nil && byPool[short].status != p.status) {
				continue
			}
			pools[p.Name], byGroup[strings.ToLower(p.group.Name)], byPool[short] = p, p, cmp.Or(byPool[short], p)
			for _, node := range p.group.Members {
				byNode[node] = p
			}
		}
	}
	slices.SortFunc(c.Nodes, func(a, b capacity.Node) int { return cmp.Compare(a.Name, b.Name) })
	for _, node := range c.Nodes {
		p := byNode[node.Name]
		for _, index := range []map[string]*pool{byGroup, byPool} {
			for _, name := range node.Pools {
				p = cmp.Or(p, index[name])
			}
		}
		if p == nil {
			name := poolName(node)
			p = cmp.Or(pools[name], &pool{Name: name})
			pools[name] = p
		}
		p.nodes = append(p.nodes, node)
	}
	return slices.SortedFunc(maps.Values(pools), func(a, b *pool) int { return cmp.Compare(a.Name, b.Name) })
}

// poolName puts nodes that name no pool together by their type and their taints.
func poolName(node capacity.Node) string {
	if len(node.Pools) > 0 {
		return node.Pools[0]
	}
	parts := []string{cmp.Or(strings.ToLower(node.Machine.InstanceType), "default")}
	if node.Machine.Spot {
		parts = append(parts, "spot")
	}
	for _, taint := range node.Taints {
		parts = append(parts, strings.TrimSuffix(taint.Key+"="+taint.Value, "="))
	}
	return strings.Join(parts, "+")
}

func countInService(nodes []capacity.Node) (n int32) {
	for _, node := range nodes {
		if node.InService {
			n++
		}
	}
	return n
}

// bounded keeps the largest pools that the limits allow, in the order of their names.
func bounded(pools []*pool) []cluster.NodePool {
	pools = slices.Clone(pools)
	slices.SortStableFunc(pools, func(a, b *pool) int { return cmp.Compare(b.Size, a.Size) })
	var reported []cluster.NodePool
	bytes := 0
	for _, p := range pools[:min(len(pools), maxPools)] {
		text, _ := json.Marshal(p.NodePool) // Nothing in it can fail to encode.
		if bytes += len(text); bytes > maxBytes {
			break
		}
		p.Name = clip(p.Name)
		reported = append(reported, p.NodePool)
	}
	slices.SortFunc(reported, func(a, b cluster.NodePool) int { return cmp.Compare(a.Name, b.Name) })
	return reported
}

func clip(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), maxName)], "")
}
