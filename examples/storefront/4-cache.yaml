apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cache
  namespace: storefront
spec:
  serviceName: cache
  replicas: 1
  selector:
    matchLabels:
      app: cache
  template:
    metadata:
      labels:
        app: cache
    spec:
      serviceAccountName: storefront
      containers:
        - name: cache
          image: valkey/valkey:8
          ports:
            - containerPort: 6379
          readinessProbe:
            tcpSocket:
              port: 6379
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: cache
  namespace: storefront
spec:
  clusterIP: None
  selector:
    app: cache
  ports:
    - port: 6379
      targetPort: 6379
