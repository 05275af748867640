# Dev first; then, after a wait and an approval, production.
apiVersion: v1
kind: Namespace
metadata:
  name: staged
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: staged
data:
  greeting: hello
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: staged
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: staged}
  strategy:
    type: External
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterStagedUpdateStrategy
metadata:
  name: dev-then-prod
spec:
  stages:
    - name: dev
      labelSelector:
        matchLabels: {environment: dev}
      afterStageTasks:
        - {type: TimedWait, waitTime: 2s}
        - {type: Approval}
    - name: prod
      labelSelector:
        matchLabels: {environment: prod}
      maxConcurrency: 50%
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterStagedUpdateRun
metadata:
  name: first
spec:
  placementName: staged
  stagedRolloutStrategyName: dev-then-prod
  state: Run
