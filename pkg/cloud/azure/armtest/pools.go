package armtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	aks "github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/containerservice/armcontainerservice/v9"
)

// Pool is an agent pool.
type Pool struct {
	aks.ManagedClusterAgentPoolProfileProperties
	Machines []Machine
	// A count above Quota is refused at once. A count above Stock is accepted, and its operation fails.
	Quota, Stock int
	// Writes counts the changes that were accepted.
	Writes int
}

// NewPool is an empty scale set pool.
func NewPool(size string) *Pool {
	return &Pool{
		Quota: 1000, Stock: 1000,
		VMSize: &size, Count: new(int32(0)), MaxPods: new(int32(110)), Mode: new(aks.AgentPoolModeUser), OSType: new(aks.OSTypeLinux),
		Type: new(aks.AgentPoolTypeVirtualMachineScaleSets), ProvisioningState: new("Succeeded"), ETag: new("0"),
	}
}

// Machine is a machine of a pool. Its ID has the resource group in upper case, where a node has it in lower.
type Machine struct {
	Name, ResourceID string
}

// operation is a long-running one. It is in progress at the first poll, and carried out at the second.
type operation struct {
	polls int
	pool  *Pool
	run   func() (failure string)
	final string
}

func (s *Server) onPool(handle func(http.ResponseWriter, *http.Request, string, *Pool)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch pool := s.Pools[r.PathValue("pool")]; {
		case pool == nil:
			refuse(w, http.StatusNotFound, "NotFound", "Could not find the agent pool.")
		case r.Method != http.MethodGet && !slices.Contains([]string{"Succeeded", "Failed"}, *pool.ProvisioningState):
			refuse(w, http.StatusConflict, "OperationNotAllowed", "Another operation is in progress.")
		default:
			handle(w, r, r.PathValue("pool"), pool)
		}
	}
}

func (*Server) getPool(w http.ResponseWriter, _ *http.Request, name string, pool *Pool) {
	_ = json.NewEncoder(w).Encode(aks.AgentPool{Name: &name, Properties: &pool.ManagedClusterAgentPoolProfileProperties}) // The client has gone.
}

func (s *Server) listMachines(w http.ResponseWriter, r *http.Request, _ string, pool *Pool) {
	machines := []aks.Machine{}
	for _, machine := range pool.Machines {
		machines = append(machines, aks.Machine{Name: &machine.Name, Properties: &aks.MachineProperties{ResourceID: &machine.ResourceID}})
	}
	writePage(s, w, r, machines)
}

func (s *Server) begin(w http.ResponseWriter, pool *Pool, run func() (failure string)) {
	pool.Writes++
	pool.ProvisioningState, pool.ETag = new("Scaling"), new(strconv.Itoa(pool.Writes))
	w.Header().Set("Azure-AsyncOperation", fmt.Sprintf("%s/operations/%d", s.URL, len(s.operations)))
	w.Header().Set("Retry-After-Ms", "100")
	s.operations = append(s.operations, &operation{pool: pool, run: run})
}

func (s *Server) pollOperation(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.PathValue("number"))
	o := s.operations[number]
	if o.polls++; o.polls == 1 {
		w.Header().Set("Retry-After-Ms", "100")
		fmt.Fprint(w, `{"status":"InProgress"}`)
		return
	}
	if o.final == "" {
		o.final, o.pool.ProvisioningState = `{"status":"Succeeded"}`, new("Succeeded")
		if failure := o.run(); failure != "" {
			o.final, o.pool.ProvisioningState = fmt.Sprintf(`{"status":"Failed","error":{"code":%q,"message":"Allocation failed."}}`, failure), new("Failed")
		}
	}
	fmt.Fprint(w, o.final)
}

// putPool replaces the pool's settings, as a PUT does: one that is left out is lost.
func (s *Server) putPool(w http.ResponseWriter, r *http.Request, name string, pool *Pool) {
	var sent aks.AgentPool
	switch err := json.NewDecoder(r.Body).Decode(&sent); {
	case err != nil:
		refuse(w, http.StatusBadRequest, "InvalidRequestContent", err.Error())
	case r.Header.Get("If-Match") != *pool.ETag:
		refuse(w, http.StatusPreconditionFailed, "PreconditionFailed", "The ETag does not match.")
	case int(*sent.Properties.Count) > pool.Quota:
		refuse(w, http.StatusBadRequest, "ErrCode_InsufficientVCPUQuota", "Insufficient regional vcpu quota left for location "+Region+".")
	default:
		pool.ManagedClusterAgentPoolProfileProperties = *sent.Properties
		s.begin(w, pool, func() string { return s.resize(name, pool) })
		s.getPool(w, r, name, pool)
	}
}

func (s *Server) resize(name string, pool *Pool) (failure string) {
	for ; len(pool.Machines) > int(*pool.Count); pool.Machines = pool.Machines[1:] {
		s.OnDelete(name, pool.Machines[0])
	}
	for len(pool.Machines) < int(*pool.Count) {
		if len(pool.Machines) >= pool.Stock {
			return "ZonalAllocationFailed"
		}
		s.serial++
		scaleSet := fmt.Sprintf("aks-%s-10000000-vmss", name)
		machine := Machine{Name: fmt.Sprintf("%s%06d", scaleSet, s.serial), ResourceID: fmt.Sprintf(
			"%s/resourceGroups/MC_FLEET/providers/Microsoft.Compute/virtualMachineScaleSets/%s/virtualMachines/%d", subscription, scaleSet, s.serial)}
		pool.Machines = append(pool.Machines, machine)
		s.OnCreate(name, machine)
	}
	return ""
}

func (s *Server) deleteMachines(w http.ResponseWriter, r *http.Request, name string, pool *Pool) {
	var sent struct{ MachineNames []string }
	if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
		refuse(w, http.StatusBadRequest, "InvalidRequestContent", err.Error())
		return
	}
	s.begin(w, pool, func() string {
		pool.Machines = slices.DeleteFunc(pool.Machines, func(machine Machine) bool {
			named := slices.Contains(sent.MachineNames, machine.Name)
			if named {
				*pool.Count--
				s.OnDelete(name, machine)
			}
			return named
		})
		return ""
	})
	w.WriteHeader(http.StatusAccepted)
}
