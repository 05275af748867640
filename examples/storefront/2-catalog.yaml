apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog
  namespace: storefront
spec:
  replicas: 2
  selector:
    matchLabels:
      app: catalog
  template:
    metadata:
      labels:
        app: catalog
    spec:
      serviceAccountName: storefront
      containers:
        - name: catalog
          image: stefanprodan/podinfo:6.7.1
          env:
            - name: PODINFO_CACHE_SERVER
              value: tcp://cache:6379
          ports:
            - containerPort: 9898
          readinessProbe:
            tcpSocket:
              port: 9898
          resources:
            requests:
              cpu: 500m
              memory: 512Mi
---
apiVersion: v1
kind: Service
metadata:
  name: catalog
  namespace: storefront
spec:
  selector:
    app: catalog
  ports:
    - port: 9898
      targetPort: 9898
