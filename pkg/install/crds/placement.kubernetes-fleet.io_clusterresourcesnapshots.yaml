---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1
  name: clusterresourcesnapshots.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: ClusterResourceSnapshot
    listKind: ClusterResourceSnapshotList
    plural: clusterresourcesnapshots
    shortNames:
    - crs
    singular: clusterresourcesnapshot
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.labels.kubernetes-fleet\.io/resource-index
      name: Index
      type: string
    - jsonPath: .metadata.labels.kubernetes-fleet\.io/is-latest-snapshot
      name: Latest
      type: string
    - jsonPath: .spec.objects
      name: Objects
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: ClusterResourceSnapshot records one revision of a placement's
          objects, by reference. The hub writes it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: ContentRef points to a set of manifests in the hub's content
              store.
            properties:
              chunks:
                description: Chunks name the Secrets that hold the manifests, in order.
                items:
                  type: string
                type: array
              digest:
                description: Digest identifies the manifests, wherever they are stored.
                type: string
              objects:
                description: Objects is the number of manifests.
                format: int32
                type: integer
            required:
            - digest
            - objects
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
