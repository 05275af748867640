# Updates reach one cluster at a time, and stop at the first on which they fail.
apiVersion: v1
kind: Namespace
metadata:
  name: rolling
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: rolling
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
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: rolling
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: rolling}
  revisionHistoryLimit: 5
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 1
      maxSurge: 1
      unavailablePeriodSeconds: 30
