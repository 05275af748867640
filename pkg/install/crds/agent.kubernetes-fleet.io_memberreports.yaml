---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: memberreports.agent.kubernetes-fleet.io
spec:
  group: agent.kubernetes-fleet.io
  names:
    kind: MemberReport
    listKind: MemberReportList
    plural: memberreports
    singular: memberreport
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: MemberReport is the one object through which a member reports.
          The hub writes the spec, the member the status.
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
            description: MemberReportSpec is what the hub asks of a member.
            properties:
              heartbeatPeriodSeconds:
                format: int32
                type: integer
              hubID:
                description: HubID is the UID of the hub's kube-system namespace.
                  By it a member knows when it is the hub itself.
                type: string
              leave:
                description: Leave asks the member to stop applying, and to confirm
                  that.
                type: boolean
            required:
            - heartbeatPeriodSeconds
            - hubID
            type: object
          status:
            description: MemberReportStatus is a member's latest report. Times are
              by the member's clock.
            properties:
              allocatable:
                additionalProperties:
                  format: int64
                  type: integer
                description: |-
                  Amounts counts CPU in millicores, and other resources in their own units. Unlike quantities, whatever a member
                  writes here is cheap and safe for the hub to decode.
                maxProperties: 32
                type: object
              apiServerError:
                description: APIServerError says why the member cannot reach its own
                  API server.
                maxLength: 1024
                type: string
              available:
                additionalProperties:
                  format: int64
                  type: integer
                description: |-
                  Amounts counts CPU in millicores, and other resources in their own units. Unlike quantities, whatever a member
                  writes here is cheap and safe for the hub to decode.
                maxProperties: 32
                type: object
              capacity:
                additionalProperties:
                  format: int64
                  type: integer
                description: |-
                  Amounts counts CPU in millicores, and other resources in their own units. Unlike quantities, whatever a member
                  writes here is cheap and safe for the hub to decode.
                maxProperties: 32
                type: object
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
                maxItems: 32
                type: array
              left:
                description: Left confirms that the member has stopped applying.
                type: boolean
              namespaces:
                additionalProperties:
                  description: NameText is the name of an object.
                  maxLength: 63
                  type: string
                maxProperties: 2000
                type: object
              observedAt:
                description: ObservedAt is when the properties and resources were
                  last known to be true.
                format: date-time
                pattern: ^[0-9-]{10}T[0-9:]{8}\.[0-9]{6}Z$
                type: string
              periodSeconds:
                description: PeriodSeconds is the heartbeat period that the member
                  keeps to.
                format: int32
                maximum: 600
                type: integer
              properties:
                additionalProperties:
                  description: PropertyText is the value of a property.
                  maxLength: 16384
                  type: string
                maxProperties: 1000
                type: object
              sentAt:
                description: 'SentAt differs in each report: its change is the heartbeat.'
                format: date-time
                pattern: ^[0-9-]{10}T[0-9:]{8}\.[0-9]{6}Z$
                type: string
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
