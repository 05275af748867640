apiVersion: v1
kind: Secret
metadata:
  name: payments
  namespace: storefront
stringData:
  PAYMENTS_API_KEY: example-only
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: storefront
spec:
  replicas: 2
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      serviceAccountName: storefront
      containers:
        - name: checkout
          image: stefanprodan/podinfo:6.7.1
          env:
            - name: PODINFO_CACHE_SERVER
              value: tcp://cache:6379
          envFrom:
            - secretRef:
                name: payments
          ports:
            - containerPort: 9898
          readinessProbe:
            tcpSocket:
              port: 9898
          resources:
            requests:
              cpu: 500m
              memory: 256Mi
---
apiVersion: v1
kind: Service
metadata:
  name: checkout
  namespace: storefront
spec:
  selector:
    app: checkout
  ports:
    - port: 9898
      targetPort: 9898
