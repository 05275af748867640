---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1
  name: memberclusters.cluster.kubernetes-fleet.io
spec:
  group: cluster.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-cluster
    kind: MemberCluster
    listKind: MemberClusterList
    plural: memberclusters
    shortNames:
    - cluster
    singular: membercluster
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Joined")].status
      name: Joined
      type: string
    - jsonPath: .status.conditions[?(@.type=="Healthy")].status
      name: Healthy
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.agentStatus[?(@.type=="MemberAgent")].lastReceivedHeartbeat
      name: Member-Agent-Last-Seen
      type: date
    - jsonPath: .status.properties.kubernetes-fleet\.io/node-count.value
      name: Node-Count
      type: string
    - jsonPath: .status.resourceUsage.available.cpu
      name: Available-CPU
      type: string
    - jsonPath: .status.resourceUsage.available.memory
      name: Available-Memory
      type: string
    - jsonPath: .status.properties.kubernetes-fleet\.io/per-cpu-core-cost.value
      name: Cost-Per-Core
      type: string
    - jsonPath: .status.properties.resources\.kubernetes-fleet\.io/headroom-cpu.value
      name: Headroom-CPU
      type: string
    - jsonPath: .status.conditions[?(@.type=="AutoscalerCanScaleUp")].reason
      name: Can-Scale-Up
      priority: 1
      type: string
    - jsonPath: .status.resourceUsage.allocatable.cpu
      name: Allocatable-CPU
      priority: 1
      type: string
    - jsonPath: .status.resourceUsage.allocatable.memory
      name: Allocatable-Memory
      priority: 1
      type: string
    - jsonPath: .status.properties.kubernetes-fleet\.io/hourly-cost.value
      name: Hourly-Cost
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          MemberCluster is a cluster of the fleet. Creating one lets the cluster join; deleting it makes the cluster leave,
          with its workloads still running.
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
            description: MemberClusterSpec says who the member is and how it takes
              part.
            properties:
              autoscaler:
                description: Autoscaler has the hub run a Cluster Autoscaler for the
                  member.
                properties:
                  clusterAPI:
                    description: ClusterAPIReference names a Cluster API Cluster on
                      the hub.
                    properties:
                      clusterName:
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                      namespace:
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - clusterName
                    - namespace
                    type: object
                  maxNodeProvisionTime:
                    description: MaxNodeProvisionTime is how long a new node may take,
                      as in 15m, which is the autoscaler's default.
                    maxLength: 32
                    pattern: ^([0-9]{1,5}(\.[0-9]+)?(s|m|h))+$
                    type: string
                  maxNodesTotal:
                    description: MaxNodesTotal limits the cluster's nodes. With 0,
                      or by default, there is no limit.
                    format: int32
                    minimum: 0
                    type: integer
                  maxPodGracePeriod:
                    description: MaxPodGracePeriod is how many seconds a scale-down
                      waits for a pod to end. The autoscaler's default is 600.
                    format: int32
                    minimum: 0
                    type: integer
                  podPriorityThreshold:
                    description: |-
                      PodPriorityThreshold is the priority below which pods neither get nodes nor keep them. The autoscaler's
                      default is -10.
                    format: int32
                    type: integer
                required:
                - clusterAPI
                type: object
              deleteOptions:
                description: DeleteOptions govern the checks made before a member
                  leaves.
                properties:
                  validationMode:
                    default: Strict
                    description: |-
                      ValidationMode concerns fleet networking's ServiceExports. Without fleet networking, as here, both modes let
                      a member leave.
                    enum:
                    - Strict
                    - Skip
                    type: string
                type: object
              heartbeatPeriodSeconds:
                default: 60
                description: HeartbeatPeriodSeconds is how often the member reports
                  when nothing changes.
                format: int32
                maximum: 600
                minimum: 1
                type: integer
              identity:
                description: Identity is the subject as which the member agent signs
                  in to the hub.
                properties:
                  apiGroup:
                    description: |-
                      apiGroup holds the API group of the referenced subject.
                      Defaults to "" for ServiceAccount subjects.
                      Defaults to "rbac.authorization.k8s.io" for User and Group subjects.
                    type: string
                  kind:
                    description: |-
                      kind of object being referenced. Values defined by this API group are "User", "Group", and "ServiceAccount".
                      If the Authorizer does not recognized the kind value, the Authorizer should report an error.
                    type: string
                  name:
                    description: name of the object being referenced.
                    type: string
                  namespace:
                    description: |-
                      namespace of the referenced object.  If the object kind is non-namespace, such as "User" or "Group", and this value is not empty
                      the Authorizer should report an error.
                    type: string
                required:
                - kind
                - name
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: kind must be User, Group or ServiceAccount
                  rule: self.kind in ['User', 'Group', 'ServiceAccount']
              taints:
                description: Taints keep new placements that do not tolerate them
                  off the cluster.
                items:
                  description: Taint repels placements.
                  properties:
                    effect:
                      enum:
                      - NoSchedule
                      type: string
                    key:
                      maxLength: 317
                      minLength: 1
                      type: string
                    value:
                      maxLength: 63
                      type: string
                  required:
                  - effect
                  - key
                  type: object
                maxItems: 100
                type: array
            required:
            - identity
            type: object
          status:
            description: MemberClusterStatus is what the hub knows of a member. All
              times but lastSentHeartbeat are by the hub's clock.
            properties:
              agentStatus:
                items:
                  description: AgentStatus is the state of an agent on the member.
                  properties:
                    conditions:
                      items:
                        description: Condition contains details for one aspect of
                          the current state of this API Resource.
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
                      type: array
                    lastReceivedHeartbeat:
                      description: LastReceivedHeartbeat is when the hub last saw
                        a new report.
                      format: date-time
                      type: string
                    lastSentHeartbeat:
                      description: LastSentHeartbeat is when the member sent that
                        report, by its own clock. It only tells reports apart.
                      format: date-time
                      type: string
                    type:
                      type: string
                  required:
                  - type
                  type: object
                type: array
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
              namespaces:
                additionalProperties:
                  type: string
                description: Namespaces, if the agent is set to report them, gives
                  for each the placement that put it there, if one did.
                type: object
                x-kubernetes-map-type: atomic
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
                type: array
              properties:
                additionalProperties:
                  description: PropertyValue is a property's value, usually a Kubernetes
                    quantity.
                  properties:
                    observationTime:
                      format: date-time
                      type: string
                    value:
                      type: string
                  required:
                  - observationTime
                  - value
                  type: object
                type: object
                x-kubernetes-map-type: atomic
              resourceUsage:
                description: ResourceUsage sums a cluster's nodes.
                properties:
                  allocatable:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: ResourceList is a set of (resource name, quantity)
                      pairs.
                    type: object
                  available:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: Available is what new pods without tolerations could
                      still request.
                    type: object
                  capacity:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: ResourceList is a set of (resource name, quantity)
                      pairs.
                    type: object
                  observationTime:
                    format: date-time
                    type: string
                type: object
                x-kubernetes-map-type: atomic
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: a member's name must have at most 63 characters and no dots
          rule: size(self.metadata.name) <= 63 && !self.metadata.name.contains('.')
    served: true
    storage: true
    subresources:
      status: {}
