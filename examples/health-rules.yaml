# A Job is untrackable by default. Here a cluster is available only once its Job has succeeded.
apiVersion: v1
kind: Namespace
metadata:
  name: checked
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  namespace: checked
spec:
  suspend: true # Until a queue on the member admits it.
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: busybox:1.37
          command: ["true"]
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: checked
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: checked}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
  strategy:
    healthRules:
      - group: batch
        kind: Job
        available: self.status.succeeded > 0
        failed: self.status.conditions.exists(c, c.type == 'Failed' && c.status == 'True')
