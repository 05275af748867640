---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: inventories.agent.kubernetes-fleet.io
spec:
  group: agent.kubernetes-fleet.io
  names:
    kind: Inventory
    listKind: InventoryList
    plural: inventories
    singular: inventory
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.objects
      name: Objects
      type: integer
    - jsonPath: .spec.sequence
      name: Sequence
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          Inventory is a member's own record of the objects that it holds, or is about to apply, for one placement. The
          member deletes nothing that is not recorded here.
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
            description: InventorySpec holds the record.
            properties:
              entries:
                description: Entries is a JSON list, compressed with zstd so that
                  the largest selection fits into one object.
                format: byte
                type: string
              objects:
                format: int32
                type: integer
              placement:
                description: PlacementKey names a placement of either scope.
                properties:
                  name:
                    type: string
                  namespace:
                    description: Namespace is empty for a cluster-scoped placement.
                    type: string
                required:
                - name
                type: object
                x-kubernetes-map-type: atomic
              placementUID:
                description: PlacementUID and Sequence are those of the last Work
                  acted on.
                type: string
              sequence:
                format: int64
                type: integer
            required:
            - entries
            - objects
            - placement
            - placementUID
            - sequence
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
