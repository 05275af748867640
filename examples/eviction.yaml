# A placement on two clusters, which evictions must leave on at least one.
apiVersion: v1
kind: Namespace
metadata:
  name: evictable
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: evictable
data:
  greeting: hello
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: evictable
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: evictable}
  policy:
    placementType: PickN
    numberOfClusters: 2
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacementDisruptionBudget
metadata:
  name: evictable
spec:
  minAvailable: 1
