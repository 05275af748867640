apiVersion: v1
kind: Namespace
metadata:
  name: storefront
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: storefront
  namespace: storefront
automountServiceAccountToken: false
