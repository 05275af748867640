# A placement as it is exported from a KubeFleet hub, with the defaults that its webhook wrote.
apiVersion: v1
kind: Namespace
metadata:
  name: migrated
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: migrated
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx:1.27
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: migrated
  finalizers: [kubernetes-fleet.io/crp-cleanup]
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: migrated, selectionScope: NamespaceWithResources}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
  revisionHistoryLimit: 10
  statusReportingScope: ClusterScopeOnly
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%, unavailablePeriodSeconds: 60}
    applyStrategy:
      type: ClientSideApply
      comparisonOption: PartialComparison
      whenToApply: Always
      whenToTakeOver: Never
    reportBackStrategy: {type: Disabled}
