---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: works.agent.kubernetes-fleet.io
spec:
  group: agent.kubernetes-fleet.io
  names:
    kind: Work
    listKind: WorkList
    plural: works
    singular: work
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.content.objects
      name: Objects
      type: integer
    - jsonPath: .spec.removal
      name: Removal
      type: string
    - jsonPath: .status.conditions[?(@.type=="Applied")].status
      name: Applied
      type: string
    - jsonPath: .status.conditions[?(@.type=="Available")].status
      name: Available
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: Work tells one member what to do for one placement. Deleting
          a Work deletes nothing on the member.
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
            description: WorkSpec is an order to hold a revision, or to give up what
              is held.
            properties:
              cluster:
                type: string
              content:
                description: ContentRef points to a set of manifests in the hub's
                  content store.
                properties:
                  chunks:
                    description: Chunks name the Secrets that hold the manifests,
                      in order.
                    items:
                      type: string
                    type: array
                  digest:
                    description: Digest identifies the manifests, wherever they are
                      stored.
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
              follows:
                description: Follows are the earlier orders to the cluster that may
                  be the last that it has acted on.
                items:
                  format: int64
                  type: integer
                type: array
              options:
                description: MemberOptions are the parts of a strategy that members
                  carry out. A change to them reaches all clusters at once.
                properties:
                  applyStrategy:
                    description: ApplyStrategy says how a member treats the objects.
                    properties:
                      allowCoOwnership:
                        description: AllowCoOwnership lets an object that has owner
                          references be adopted.
                        type: boolean
                      comparisonOption:
                        default: PartialComparison
                        description: ComparisonOption PartialComparison looks at the
                          fields that the manifest sets, and FullComparison at all.
                        enum:
                        - PartialComparison
                        - FullComparison
                        type: string
                      serverSideApplyConfig:
                        description: ServerSideApplyConfig configures ServerSideApply.
                        properties:
                          force:
                            description: Force takes over the fields that conflict.
                            type: boolean
                        type: object
                      type:
                        default: ClientSideApply
                        description: |-
                          Type ClientSideApply overwrites other managers' fields, and ServerSideApply fails on a conflict with them.
                          ReportDiff applies nothing.
                        enum:
                        - ClientSideApply
                        - ServerSideApply
                        - ReportDiff
                        type: string
                      whenToApply:
                        default: Always
                        description: WhenToApply IfNotDrifted reports a change made
                          on the member, and leaves it until the manifest changes.
                        enum:
                        - Always
                        - IfNotDrifted
                        type: string
                      whenToTakeOver:
                        default: Always
                        description: WhenToTakeOver says when an object that exists
                          on the member is adopted.
                        enum:
                        - Always
                        - IfNoDiff
                        - Never
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: serverSideApplyConfig.force is only for ServerSideApply
                      rule: self.type == 'ServerSideApply' || !self.?serverSideApplyConfig.force.orValue(false)
                  healthRules:
                    description: HealthRules replace the built-in way of judging some
                      kinds.
                    items:
                      description: HealthRule judges the objects of one kind with
                        CEL expressions, in which the object is self.
                      properties:
                        available:
                          description: Available is true of an object that is doing
                            its job. One that it cannot be evaluated on is not available
                            yet.
                          maxLength: 2048
                          type: string
                        failed:
                          description: Failed is true of an object that will not become
                            available by itself.
                          maxLength: 2048
                          type: string
                        group:
                          type: string
                        kind:
                          minLength: 1
                          type: string
                      required:
                      - available
                      - kind
                      type: object
                    maxItems: 20
                    type: array
                  reportBackStrategy:
                    description: ReportBackStrategy says whether the status of placed
                      objects comes back to the hub.
                    properties:
                      destination:
                        description: Destination is each cluster's Work, or also the
                          object on the hub.
                        enum:
                        - OriginalResource
                        - WorkAPI
                        type: string
                      type:
                        default: Disabled
                        enum:
                        - Disabled
                        - Mirror
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: Mirror needs a destination
                      rule: self.type != 'Mirror' || has(self.destination)
                type: object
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
                description: |-
                  UID is a type that holds unique ID values, including UUIDs.  Because we
                  don't ONLY use UUIDs, this is an alias to string.  Being a type captures
                  intent and helps make sure that UIDs and names do not get conflated.
                type: string
              removal:
                description: Removal, if set, orders the member to delete or abandon
                  the placement's objects.
                enum:
                - Delete
                - Abandon
                type: string
              sequence:
                description: Sequence rises with each order of a placement. It follows
                  the hub's clock, so a restored hub does not repeat one.
                format: int64
                type: integer
            required:
            - cluster
            - placement
            - placementUID
            - sequence
            type: object
            x-kubernetes-map-type: atomic
          status:
            description: WorkStatus is the member's answer.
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
                maxItems: 8
                type: array
              diffedPlacements:
                description: DiffedPlacements differ from the hub's, and have not
                  been applied.
                items:
                  description: DiffedObject is an object that is not on the member
                    as it is on the hub.
                  properties:
                    envelope:
                      description: Envelope names the envelope that an object came
                        in.
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        type:
                          type: string
                      required:
                      - name
                      type: object
                    firstDiffedObservedTime:
                      format: date-time
                      type: string
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    observationTime:
                      format: date-time
                      type: string
                    observedDiffs:
                      items:
                        description: Difference is one field that differs. A value
                          is empty where the field is absent, and masked in a Secret.
                        properties:
                          path:
                            description: Path is a JSON pointer.
                            type: string
                          valueInHub:
                            type: string
                          valueInMember:
                            type: string
                        required:
                        - path
                        type: object
                      maxItems: 100
                      type: array
                    targetClusterObservedGeneration:
                      description: Generation is absent if the object is.
                      format: int64
                      type: integer
                    version:
                      type: string
                  required:
                  - firstDiffedObservedTime
                  - kind
                  - name
                  - observationTime
                  - version
                  type: object
                maxItems: 100
                type: array
              digest:
                type: string
              driftedPlacements:
                description: DriftedPlacements were changed on the member, and have
                  been left so.
                items:
                  description: DriftedObject is a placed object that was changed on
                    the member.
                  properties:
                    envelope:
                      description: Envelope names the envelope that an object came
                        in.
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        type:
                          type: string
                      required:
                      - name
                      type: object
                    firstDriftedObservedTime:
                      format: date-time
                      type: string
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    observationTime:
                      format: date-time
                      type: string
                    observedDrifts:
                      items:
                        description: Difference is one field that differs. A value
                          is empty where the field is absent, and masked in a Secret.
                        properties:
                          path:
                            description: Path is a JSON pointer.
                            type: string
                          valueInHub:
                            type: string
                          valueInMember:
                            type: string
                        required:
                        - path
                        type: object
                      maxItems: 100
                      type: array
                    targetClusterObservedGeneration:
                      description: Generation is absent if the object is.
                      format: int64
                      type: integer
                    version:
                      type: string
                  required:
                  - firstDriftedObservedTime
                  - kind
                  - name
                  - observationTime
                  - version
                  type: object
                maxItems: 100
                type: array
              failedPlacements:
                description: FailedPlacements could not be applied, or are not available.
                items:
                  description: ObjectCondition says what is the matter with one object.
                  properties:
                    condition:
                      description: Condition contains details for one aspect of the
                        current state of this API Resource.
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
                          description: status of the condition, one of True, False,
                            Unknown.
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
                    envelope:
                      description: Envelope names the envelope that an object came
                        in.
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        type:
                          type: string
                      required:
                      - name
                      type: object
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    version:
                      type: string
                  required:
                  - condition
                  - kind
                  - name
                  - version
                  type: object
                maxItems: 100
                type: array
              mirrored:
                description: Mirrored holds the status of the objects, if the placement
                  asks for it.
                items:
                  description: MirroredStatus is the status of an object on the member.
                  properties:
                    envelope:
                      description: Envelope names the envelope that an object came
                        in.
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        type:
                          type: string
                      required:
                      - name
                      type: object
                    generation:
                      description: Generation is the object's on the member, which
                        the status may refer to.
                      format: int64
                      type: integer
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    status:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    version:
                      type: string
                  required:
                  - kind
                  - name
                  - status
                  - version
                  type: object
                maxItems: 1000
                type: array
              observedGeneration:
                description: ObservedGeneration and Digest say which order the answer
                  is to.
                format: int64
                type: integer
              pendingRemovals:
                description: 'PendingRemovals are no longer placed, but still there:
                  waiting, blocked or retained.'
                items:
                  description: ObjectCondition says what is the matter with one object.
                  properties:
                    condition:
                      description: Condition contains details for one aspect of the
                        current state of this API Resource.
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
                          description: status of the condition, one of True, False,
                            Unknown.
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
                    envelope:
                      description: Envelope names the envelope that an object came
                        in.
                      properties:
                        name:
                          type: string
                        namespace:
                          type: string
                        type:
                          type: string
                      required:
                      - name
                      type: object
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    version:
                      type: string
                  required:
                  - condition
                  - kind
                  - name
                  - version
                  type: object
                maxItems: 100
                type: array
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
