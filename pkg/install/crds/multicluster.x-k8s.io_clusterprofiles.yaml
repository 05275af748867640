---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: clusterprofiles.multicluster.x-k8s.io
spec:
  group: multicluster.x-k8s.io
  names:
    categories:
    - multicluster
    kind: ClusterProfile
    listKind: ClusterProfileList
    plural: clusterprofiles
    singular: clusterprofile
  scope: Namespaced
  versions:
  - deprecated: true
    deprecationWarning: multicluster.x-k8s.io/v1alpha1 ClusterProfile is deprecated;
      use multicluster.x-k8s.io/v1alpha2
    name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              clusterManager:
                properties:
                  name:
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: ClusterManager is immutable
                  rule: self == oldSelf
              displayName:
                type: string
            required:
            - clusterManager
            type: object
          status:
            properties:
              accessProviders:
                items:
                  properties:
                    cluster:
                      properties:
                        certificate-authority:
                          type: string
                        certificate-authority-data:
                          format: byte
                          type: string
                        disable-compression:
                          type: boolean
                        extensions:
                          items:
                            properties:
                              extension:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              name:
                                type: string
                            required:
                            - extension
                            - name
                            type: object
                          type: array
                        insecure-skip-tls-verify:
                          type: boolean
                        proxy-url:
                          type: string
                        server:
                          type: string
                        tls-server-name:
                          type: string
                      required:
                      - server
                      type: object
                    name:
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              credentialProviders:
                items:
                  properties:
                    cluster:
                      properties:
                        certificate-authority:
                          type: string
                        certificate-authority-data:
                          format: byte
                          type: string
                        disable-compression:
                          type: boolean
                        extensions:
                          items:
                            properties:
                              extension:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              name:
                                type: string
                            required:
                            - extension
                            - name
                            type: object
                          type: array
                        insecure-skip-tls-verify:
                          type: boolean
                        proxy-url:
                          type: string
                        server:
                          type: string
                        tls-server-name:
                          type: string
                      required:
                      - server
                      type: object
                    name:
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              properties:
                items:
                  properties:
                    lastObservedTime:
                      format: date-time
                      type: string
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                    value:
                      maxLength: 1024
                      minLength: 1
                      type: string
                  required:
                  - name
                  - value
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              version:
                properties:
                  kubernetes:
                    type: string
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: .spec.displayName
      name: Display Name
      type: string
    - jsonPath: .spec.clusterManager.name
      name: Manager
      type: string
    - jsonPath: .status.version.kubernetes
      name: Version
      type: string
    - jsonPath: .status.conditions[?(@.type=="ControlPlaneHealthy")].status
      name: Healthy
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha2
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              clusterManager:
                properties:
                  name:
                    maxLength: 63
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: must be a valid Kubernetes label value
                      rule: '!format.labelValue().validate(self).hasValue()'
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: ClusterManager is immutable
                  rule: self == oldSelf
              displayName:
                type: string
            required:
            - clusterManager
            type: object
          status:
            properties:
              accessProviders:
                items:
                  properties:
                    cluster:
                      properties:
                        certificate-authority-data:
                          format: byte
                          type: string
                        disable-compression:
                          type: boolean
                        extensions:
                          items:
                            properties:
                              extension:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              name:
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - extension
                            - name
                            type: object
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        insecure-skip-tls-verify:
                          type: boolean
                        proxy-url:
                          maxLength: 2048
                          type: string
                          x-kubernetes-validations:
                          - message: proxy-url must be a valid URL with scheme http,
                              https, or socks5 and a host
                            rule: self == '' || (isURL(self) && url(self).getScheme()
                              in ['http', 'https', 'socks5'] && url(self).getHost()
                              != '')
                        server:
                          maxLength: 2048
                          type: string
                          x-kubernetes-validations:
                          - message: server must be a valid absolute URL with a host
                            rule: isURL(self) && url(self).getHost() != ''
                        tls-server-name:
                          maxLength: 253
                          type: string
                      required:
                      - server
                      type: object
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                  required:
                  - cluster
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              properties:
                items:
                  properties:
                    lastObservedTime:
                      format: date-time
                      type: string
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                    value:
                      maxLength: 1024
                      minLength: 1
                      type: string
                  required:
                  - name
                  - value
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              version:
                properties:
                  kubernetes:
                    type: string
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: false
    subresources:
      status: {}
