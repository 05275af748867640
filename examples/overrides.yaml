# Every object is labelled with its cluster, the greeting names the region, and dev clusters do not get the Secret.
apiVersion: v1
kind: Namespace
metadata:
  name: regional
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: regional
data:
  greeting: hello
---
apiVersion: v1
kind: Secret
metadata:
  name: payments
  namespace: regional
stringData:
  key: example-only
---
apiVersion: placement.kubernetes-fleet.io/v1alpha1
kind: ClusterResourceOverride
metadata:
  name: regional
spec:
  placement:
    name: regional
  clusterResourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: regional}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms: []
        jsonPatchOverrides:
          - op: add
            path: /metadata/labels/cluster
            value: ${MEMBER-CLUSTER-NAME}
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ResourceOverride
metadata:
  name: greeting
  namespace: regional
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: ConfigMap, name: settings}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms: []
        jsonPatchOverrides:
          - op: replace
            path: /data/greeting
            value: hello from ${MEMBER-CLUSTER-LABEL-KEY-region}
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceOverride
metadata:
  name: no-payments
  namespace: regional
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Secret, name: payments}
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels: {environment: dev}
        overrideType: Delete
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: regional
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: regional}
