# Objects that take effect on the members, and not on the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: wrapped
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceEnvelope
metadata:
  name: quota
  namespace: wrapped
data:
  quota.yaml:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: compute, namespace: wrapped}
    spec:
      hard: {pods: "10"}
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourceEnvelope
metadata:
  name: roles
data:
  role.yaml:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: wrapped-reader}
    rules:
      - {apiGroups: [""], resources: [pods], verbs: [get]}
---
# The older form.
apiVersion: v1
kind: ConfigMap
metadata:
  name: limits
  namespace: wrapped
  annotations:
    kubernetes-fleet.io/envelope-configmap: "true"
data:
  limits.yaml: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: defaults, namespace: wrapped}
    spec:
      limits:
        - {type: Container, defaultRequest: {cpu: 100m}}
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: wrapped
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: wrapped}
    - {group: placement.kubernetes-fleet.io, version: v1beta1, kind: ClusterResourceEnvelope, name: roles}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
