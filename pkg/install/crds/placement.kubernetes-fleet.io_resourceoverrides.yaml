---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1 v1alpha1
  name: resourceoverrides.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: ResourceOverride
    listKind: ResourceOverrideList
    plural: resourceoverrides
    shortNames:
    - ro
    singular: resourceoverride
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.placement.name
      name: Placement
      type: string
    - jsonPath: .status.conditions[?(@.type=="Matched")].status
      name: Matched
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: ResourceOverride changes objects of its own namespace on their
          way to some clusters.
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
            description: NamespacedOverrideSpec is the spec of a ResourceOverride.
            properties:
              placement:
                description: Placement limits the override to one placement.
                properties:
                  name:
                    maxLength: 255
                    type: string
                  scope:
                    default: Cluster
                    enum:
                    - Cluster
                    - Namespaced
                    type: string
                required:
                - name
                type: object
              policy:
                description: OverridePolicy holds rules, which run in order.
                properties:
                  overrideRules:
                    items:
                      description: OverrideRule changes the objects, or withholds
                        them, on the clusters that it selects.
                      properties:
                        clusterSelector:
                          description: ClusterSelector matches by label. If it is
                            absent it matches no cluster, and with no terms all.
                          properties:
                            clusterSelectorTerms:
                              items:
                                description: LabelTerm matches clusters by label.
                                properties:
                                  labelSelector:
                                    description: |-
                                      A label selector is a label query over a set of resources. The result of matchLabels and
                                      matchExpressions are ANDed. An empty label selector matches all objects. A null
                                      label selector matches no objects.
                                    properties:
                                      matchExpressions:
                                        description: matchExpressions is a list of
                                          label selector requirements. The requirements
                                          are ANDed.
                                        items:
                                          description: |-
                                            A label selector requirement is a selector that contains values, a key, and an operator that
                                            relates the key and values.
                                          properties:
                                            key:
                                              description: key is the label key that
                                                the selector applies to.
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
                                required:
                                - labelSelector
                                type: object
                              maxItems: 10
                              type: array
                          required:
                          - clusterSelectorTerms
                          type: object
                        jsonPatchOverrides:
                          items:
                            description: JSONPatch is one operation of RFC 6902.
                            properties:
                              op:
                                enum:
                                - add
                                - remove
                                - replace
                                type: string
                              path:
                                maxLength: 512
                                pattern: ^(/[^/]+)+$
                                type: string
                                x-kubernetes-validations:
                                - message: kind, apiVersion, status, and metadata
                                    other than labels and annotations cannot be overridden
                                  rule: '!self.matches(''^/(kind|apiVersion|status|metadata)(/|$)'')
                                    || self.matches(''^/metadata/(labels|annotations)(/|$)'')'
                              value:
                                description: Value may hold ${MEMBER-CLUSTER-NAME}
                                  and ${MEMBER-CLUSTER-LABEL-KEY-<key>} in its strings.
                                x-kubernetes-preserve-unknown-fields: true
                            required:
                            - op
                            - path
                            type: object
                          maxItems: 20
                          minItems: 1
                          type: array
                        overrideType:
                          default: JSONPatch
                          enum:
                          - JSONPatch
                          - Delete
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: jsonPatchOverrides is required for JSONPatch, and
                          forbidden for Delete
                        rule: (self.overrideType == 'JSONPatch') == has(self.jsonPatchOverrides)
                    maxItems: 20
                    minItems: 1
                    type: array
                required:
                - overrideRules
                type: object
              resourceSelectors:
                items:
                  description: OverrideSelector names an object, at the version in
                    which it is placed.
                  properties:
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      minLength: 1
                      type: string
                    version:
                      type: string
                  required:
                  - group
                  - kind
                  - name
                  - version
                  type: object
                maxItems: 20
                minItems: 1
                type: array
            required:
            - policy
            - resourceSelectors
            type: object
            x-kubernetes-validations:
            - message: placement cannot be changed, added or removed
              rule: 'has(self.placement) ? has(oldSelf.placement) && self.placement
                == oldSelf.placement : !has(oldSelf.placement)'
          status:
            description: ConditionsStatus is a status that has only conditions.
            properties:
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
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
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
