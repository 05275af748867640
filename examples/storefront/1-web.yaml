apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: storefront
data:
  default.conf: |
    server {
      listen 80;
      location /catalog/ { proxy_pass http://catalog:9898/; }
      location /checkout/ { proxy_pass http://checkout:9898/; }
    }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: storefront
spec:
  replicas: 3
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      serviceAccountName: storefront
      containers:
        - name: web
          image: nginx:1.27
          volumeMounts:
            - name: config
              mountPath: /etc/nginx/conf.d
          ports:
            - containerPort: 80
          readinessProbe:
            tcpSocket:
              port: 80
          resources:
            requests:
              cpu: 250m
              memory: 128Mi
      volumes:
        - name: config
          configMap:
            name: web
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: storefront
spec:
  selector:
    app: web
  ports:
    - port: 80
      targetPort: 80
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: storefront
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
