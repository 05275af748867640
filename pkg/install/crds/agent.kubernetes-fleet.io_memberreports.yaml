---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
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
              maxNodes:
                description: MaxNodes is the limit of the autoscaler that the hub
                  runs for the member, whose own status does not give it.
                format: int32
                type: integer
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
                  description: |-
                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                    for the hub to read.
                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                  type: string
                description: Quantities are amounts of resources.
                maxProperties: 32
                type: object
              apiServerError:
                description: APIServerError says why the member cannot reach its own
                  API server.
                maxLength: 1024
                type: string
              available:
                additionalProperties:
                  description: |-
                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                    for the hub to read.
                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                  type: string
                description: Quantities are amounts of resources.
                maxProperties: 32
                type: object
              capacity:
                additionalProperties:
                  description: |-
                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                    for the hub to read.
                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                  type: string
                description: Quantities are amounts of resources.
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
              nodePools:
                items:
                  description: NodePool is a set of like nodes, and what an autoscaler
                    can add to it.
                  properties:
                    autoscaler:
                      description: Autoscaler is absent for a pool that no autoscaler
                        manages.
                      properties:
                        group:
                          description: Group is the autoscaler's own name for the
                            pool.
                          maxLength: 512
                          type: string
                        headroom:
                          additionalProperties:
                            description: |-
                              Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                              for the hub to read.
                            pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                            type: string
                          description: Quantities are amounts of resources.
                          maxProperties: 32
                          type: object
                        headroomNodes:
                          description: |-
                            HeadroomNodes is how many nodes can be added beyond the target, and Headroom is what pods could request on
                            them. Each is absent if it is not known.
                          format: int32
                          type: integer
                        maxSize:
                          format: int32
                          type: integer
                        message:
                          maxLength: 1024
                          type: string
                        minSize:
                          description: MinSize and MaxSize are absent for Karpenter,
                            which limits resources.
                          format: int32
                          type: integer
                        name:
                          description: Name is ClusterAutoscaler, Karpenter or Embedded.
                          maxLength: 63
                          type: string
                        newNodes:
                          description: |-
                            NewNodes are given for a pool that chooses among instance types: of those that are known, the cheapest per
                            core, the largest without a GPU, and the one with the most GPUs.
                          items:
                            description: NodeShape is what a node of a pool is like.
                            properties:
                              allocatable:
                                additionalProperties:
                                  description: |-
                                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                                    for the hub to read.
                                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                                  type: string
                                description: Quantities are amounts of resources.
                                maxProperties: 32
                                type: object
                              capacity:
                                additionalProperties:
                                  description: |-
                                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                                    for the hub to read.
                                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                                  type: string
                                description: Quantities are amounts of resources.
                                maxProperties: 32
                                type: object
                              daemons:
                                additionalProperties:
                                  description: |-
                                    Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                                    for the hub to read.
                                  pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                                  type: string
                                description: Daemons is what DaemonSets and static
                                  pods request on each node.
                                maxProperties: 32
                                type: object
                              estimated:
                                description: Estimated is set if the figures come
                                  from a catalogue, and not from a real node.
                                type: boolean
                              hourlyCost:
                                description: HourlyCost is the node's price in USD,
                                  if it is known.
                                pattern: ^[0-9]{1,12}\.[0-9]{6}$
                                type: string
                              instanceType:
                                maxLength: 63
                                type: string
                              labels:
                                additionalProperties:
                                  description: LabelValue is the value of a label.
                                  maxLength: 63
                                  type: string
                                description: Labels and Taints are those that all
                                  the pool's nodes have.
                                maxProperties: 128
                                type: object
                              spot:
                                type: boolean
                              taints:
                                items:
                                  description: NodeTaint keeps pods that do not tolerate
                                    it off a node.
                                  properties:
                                    effect:
                                      enum:
                                      - NoSchedule
                                      - NoExecute
                                      type: string
                                    key:
                                      maxLength: 317
                                      type: string
                                    value:
                                      maxLength: 63
                                      type: string
                                  required:
                                  - effect
                                  - key
                                  type: object
                                maxItems: 32
                                type: array
                            type: object
                          maxItems: 3
                          type: array
                        reason:
                          description: Reason is the cloud's error code, where there
                            is one.
                          maxLength: 1024
                          type: string
                        state:
                          description: PoolState says whether a pool can grow.
                          enum:
                          - Ready
                          - ScalingUp
                          - AtLimit
                          - Backoff
                          - Unhealthy
                          - Unknown
                          type: string
                        targetSize:
                          format: int32
                          type: integer
                        unneededNodes:
                          description: UnneededNodes are candidates for removal.
                          format: int32
                          type: integer
                        upcomingNodes:
                          description: UpcomingNodes have been asked for, and are
                            not ready yet.
                          format: int32
                          type: integer
                      required:
                      - group
                      - name
                      - state
                      - targetSize
                      type: object
                    freeRoom:
                      description: FreeRoom groups the nodes that take pods by what
                        they have free.
                      items:
                        description: Room stands for nodes that each have at least
                          so much free.
                        properties:
                          free:
                            additionalProperties:
                              description: |-
                                Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                                for the hub to read.
                              pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                              type: string
                            description: Quantities are amounts of resources.
                            maxProperties: 32
                            type: object
                          labels:
                            additionalProperties:
                              description: LabelValue is the value of a label.
                              maxLength: 63
                              type: string
                            description: Labels are what these nodes have beyond the
                              pool's labels, such as their zone.
                            maxProperties: 128
                            type: object
                          nodes:
                            format: int32
                            type: integer
                        required:
                        - free
                        - nodes
                        type: object
                      maxItems: 24
                      type: array
                    name:
                      maxLength: 512
                      type: string
                    node:
                      description: 'Node describes one node: the largest, if they
                        differ. It is absent for an empty pool of which nothing is
                        known.'
                      properties:
                        allocatable:
                          additionalProperties:
                            description: |-
                              Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                              for the hub to read.
                            pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                            type: string
                          description: Quantities are amounts of resources.
                          maxProperties: 32
                          type: object
                        capacity:
                          additionalProperties:
                            description: |-
                              Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                              for the hub to read.
                            pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                            type: string
                          description: Quantities are amounts of resources.
                          maxProperties: 32
                          type: object
                        daemons:
                          additionalProperties:
                            description: |-
                              Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                              for the hub to read.
                            pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                            type: string
                          description: Daemons is what DaemonSets and static pods
                            request on each node.
                          maxProperties: 32
                          type: object
                        estimated:
                          description: Estimated is set if the figures come from a
                            catalogue, and not from a real node.
                          type: boolean
                        hourlyCost:
                          description: HourlyCost is the node's price in USD, if it
                            is known.
                          pattern: ^[0-9]{1,12}\.[0-9]{6}$
                          type: string
                        instanceType:
                          maxLength: 63
                          type: string
                        labels:
                          additionalProperties:
                            description: LabelValue is the value of a label.
                            maxLength: 63
                            type: string
                          description: Labels and Taints are those that all the pool's
                            nodes have.
                          maxProperties: 128
                          type: object
                        spot:
                          type: boolean
                        taints:
                          items:
                            description: NodeTaint keeps pods that do not tolerate
                              it off a node.
                            properties:
                              effect:
                                enum:
                                - NoSchedule
                                - NoExecute
                                type: string
                              key:
                                maxLength: 317
                                type: string
                              value:
                                maxLength: 63
                                type: string
                            required:
                            - effect
                            - key
                            type: object
                          maxItems: 32
                          type: array
                      type: object
                    readySize:
                      format: int32
                      type: integer
                    size:
                      description: Size counts the pool's nodes, and ReadySize those
                        that take pods.
                      format: int32
                      type: integer
                  required:
                  - name
                  - readySize
                  - size
                  type: object
                  x-kubernetes-map-type: atomic
                maxItems: 200
                type: array
              observedAt:
                description: ObservedAt is when the properties and resources were
                  last known to be true.
                format: date-time
                pattern: ^[12][0-9-]{9}T[0-9:]{8}\.[0-9]{6}Z$
                type: string
              periodSeconds:
                description: PeriodSeconds is the heartbeat period that the member
                  keeps to.
                format: int32
                maximum: 600
                type: integer
              placedPods:
                description: PlacedPods are as of the same moment as the pools' free
                  room.
                items:
                  description: |-
                    PlacedPods are like pods of one placed object, in one pool or waiting for a node. Pods that are ending, and those
                    of DaemonSets, are left out.
                  properties:
                    count:
                      format: int32
                      minimum: 0
                      type: integer
                    persistent:
                      description: Persistent pods have a volume claim.
                      type: boolean
                    placement:
                      description: Placement is a PlacementKey as a string.
                      maxLength: 256
                      type: string
                    pool:
                      description: Pool is empty for pods that have no node.
                      maxLength: 512
                      type: string
                    requests:
                      additionalProperties:
                        description: |-
                          Quantity is a Kubernetes quantity without a fraction or an exponent, so that whatever a member writes is cheap
                          for the hub to read.
                        pattern: ^[0-9]{1,19}(m|[kMGTPE]|[KMGTPE]i)?$
                        type: string
                      description: Requests are those of one pod.
                      maxProperties: 32
                      type: object
                    unschedulable:
                      description: Unschedulable is set once kube-scheduler has found
                        no node for them.
                      type: boolean
                    workload:
                      description: Workload is the placed object, as in "Deployment
                        shop/web". For pods that none controls, it is their Namespace.
                      maxLength: 512
                      type: string
                  required:
                  - count
                  - placement
                  - workload
                  type: object
                  x-kubernetes-map-type: atomic
                maxItems: 2000
                type: array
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
                pattern: ^[12][0-9-]{9}T[0-9:]{8}\.[0-9]{6}Z$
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
