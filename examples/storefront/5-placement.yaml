# The two cheapest clusters that have at least 4 CPUs free.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: storefront
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: storefront
  policy:
    placementType: PickN
    numberOfClusters: 2
    affinity:
      clusterAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          clusterSelectorTerms:
            - propertySelector:
                matchExpressions:
                  - name: resources.kubernetes-fleet.io/available-cpu
                    operator: Ge
                    values: ["4"]
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              propertySorter:
                name: kubernetes-fleet.io/per-cpu-core-cost
                sortOrder: Ascending
