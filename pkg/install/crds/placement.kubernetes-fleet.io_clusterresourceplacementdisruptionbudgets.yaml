---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1alpha1
  name: clusterresourceplacementdisruptionbudgets.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: ClusterResourcePlacementDisruptionBudget
    listKind: ClusterResourcePlacementDisruptionBudgetList
    plural: clusterresourceplacementdisruptionbudgets
    shortNames:
    - crpdb
    singular: clusterresourceplacementdisruptionbudget
  scope: Cluster
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: ClusterResourcePlacementDisruptionBudget limits the evictions
          of the placement that has its name.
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
            description: DisruptionBudgetSpec holds one limit. A percentage is of
              numberOfClusters, rounded up.
            properties:
              maxUnavailable:
                anyOf:
                - type: integer
                - type: string
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a whole number up to 1000000, or a percentage from
                    0% to 100%
                  rule: 'type(self) == int ? self >= 0 && self <= 1000000 : self.matches(''^(100|[0-9]{1,2})%$'')'
              minAvailable:
                anyOf:
                - type: integer
                - type: string
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a whole number up to 1000000, or a percentage from
                    0% to 100%
                  rule: 'type(self) == int ? self >= 0 && self <= 1000000 : self.matches(''^(100|[0-9]{1,2})%$'')'
            type: object
            x-kubernetes-validations:
            - message: give minAvailable or maxUnavailable, not both
              rule: '!has(self.minAvailable) || !has(self.maxUnavailable)'
        required:
        - spec
        type: object
    served: true
    storage: true
