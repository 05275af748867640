---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1
  name: stagedupdatestrategies.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: StagedUpdateStrategy
    listKind: StagedUpdateStrategyList
    plural: stagedupdatestrategies
    shortNames:
    - sus
    singular: stagedupdatestrategy
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: StagedUpdateStrategy is the same for a namespaced placement.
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
            description: Stages are updated in order.
            properties:
              stages:
                items:
                  description: Stage is a group of clusters.
                  properties:
                    afterStageTasks:
                      description: AfterStageTasks run side by side.
                      items:
                        description: StageTask is something that a run waits for.
                        properties:
                          type:
                            description: TaskType is the type of a stage task.
                            enum:
                            - TimedWait
                            - Approval
                            type: string
                          waitTime:
                            maxLength: 24
                            pattern: ^([0-9]{1,5}(\.[0-9]+)?(s|m|h))+$
                            type: string
                            x-kubernetes-validations:
                            - message: must be a second or more, such as 90s or 1h30m
                              rule: duration(self) >= duration('1s')
                        required:
                        - type
                        type: object
                        x-kubernetes-validations:
                        - message: waitTime is required for TimedWait, and allowed
                            only there
                          rule: has(self.waitTime) == (self.type == 'TimedWait')
                      maxItems: 2
                      type: array
                      x-kubernetes-validations:
                      - message: the tasks must be of different types
                        rule: size(self) < 2 || self[0].type != self[1].type
                    beforeStageTasks:
                      items:
                        description: StageTask is something that a run waits for.
                        properties:
                          type:
                            description: TaskType is the type of a stage task.
                            enum:
                            - TimedWait
                            - Approval
                            type: string
                          waitTime:
                            maxLength: 24
                            pattern: ^([0-9]{1,5}(\.[0-9]+)?(s|m|h))+$
                            type: string
                            x-kubernetes-validations:
                            - message: must be a second or more, such as 90s or 1h30m
                              rule: duration(self) >= duration('1s')
                        required:
                        - type
                        type: object
                        x-kubernetes-validations:
                        - message: waitTime is required for TimedWait, and allowed
                            only there
                          rule: has(self.waitTime) == (self.type == 'TimedWait')
                      maxItems: 1
                      type: array
                      x-kubernetes-validations:
                      - message: only an Approval can come before a stage
                        rule: self.all(t, t.type == 'Approval')
                    labelSelector:
                      description: LabelSelector matches no cluster if it is absent,
                        and all if it is empty.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    maxConcurrency:
                      anyOf:
                      - type: integer
                      - type: string
                      default: 1
                      description: MaxConcurrency is how many clusters update at a
                        time. A percentage of the stage is rounded down, to at least
                        1.
                      pattern: ^(100|[1-9][0-9]?)%$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be from 1 to 1000000
                        rule: type(self) != int || (self >= 1 && self <= 1000000)
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]+$
                      type: string
                    sortingLabelKey:
                      description: SortingLabelKey names a label whose whole number
                        orders the clusters. Ties go by name.
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 31
                type: array
                x-kubernetes-validations:
                - message: stage names must be unique
                  rule: self.all(a, self.exists_one(b, b.name == a.name))
            required:
            - stages
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
