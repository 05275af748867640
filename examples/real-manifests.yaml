# A namespace as Helm, Argo CD and a service mesh leave it on a hub. Only the Deployment and its autoscaler travel.
apiVersion: v1
kind: Namespace
metadata:
  name: released
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: released
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: released
    argocd.argoproj.io/tracking-id: web:apps/Deployment:released/web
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
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
  namespace: released
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 5
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  namespace: released
type: helm.sh/release.v1
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: istio-ca-root-cert
  namespace: released
data:
  root-cert.pem: the hub's own
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: released
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: released}
  policy:
    placementType: PickFixed
    clusterNames: [eastus]
