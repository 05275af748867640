# The platform team places the bare namespace, and copies that placement's status into it.
# The tenant places its own Deployment, whose status comes back to the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: team-a
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: team-a
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: team-a, selectionScope: NamespaceOnly}
  statusReportingScope: NamespaceAccessible
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: team-a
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
kind: ResourcePlacement
metadata:
  name: web
  namespace: team-a
spec:
  resourceSelectors:
    - {group: apps, version: v1, kind: Deployment, name: web}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
  strategy:
    reportBackStrategy: {type: Mirror, destination: OriginalResource}
