# Adopts an object on a member only if it equals the hub's, and reports later changes there without undoing them.
apiVersion: v1
kind: Namespace
metadata:
  name: careful
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: careful
data:
  greeting: hello
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: careful
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: careful}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
  strategy:
    applyStrategy:
      whenToTakeOver: IfNoDiff
      whenToApply: IfNotDrifted
      comparisonOption: PartialComparison
