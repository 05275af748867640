---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: decisions.agent.kubernetes-fleet.io
spec:
  group: agent.kubernetes-fleet.io
  names:
    kind: Decision
    listKind: DecisionList
    plural: decisions
    singular: decision
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.latest.index
      name: Index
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
          Decision is everything that the hub has decided for one placement. It is written whole, with a precondition,
          before any Work; the Works follow from it.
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
            description: DecisionSpec holds the decision.
            properties:
              clusters:
                description: Clusters are in order of name.
                items:
                  description: ClusterDecision is a cluster that is picked, or that
                    still holds the placement's objects.
                  properties:
                    affinityScore:
                      format: int32
                      type: integer
                    claim:
                      description: Claim is absent if the cluster is to run no pods.
                      properties:
                        demand:
                          description: Demand is a key of the Decision's Demands.
                            If replicas are split, the cluster's share gives the counts.
                          type: string
                        orderedAt:
                          description: OrderedAt is when the cluster was told to run
                            them, if it has been.
                          format: date-time
                          type: string
                      required:
                      - demand
                      type: object
                    dropped:
                      description: Dropped clusters are no longer picked. They keep
                        the objects until the rollout removes them.
                      type: boolean
                    evicted:
                      description: Evicted clusters are not picked again until they
                        have confirmed the removal.
                      type: boolean
                    misfit:
                      description: Misfit says why the pods did not fit, if they did
                        not, when the cluster was picked.
                      type: string
                    name:
                      type: string
                    order:
                      description: Order is absent until the rollout reaches the cluster.
                      properties:
                        applicableClusterResourceOverrides:
                          items:
                            type: string
                          type: array
                        applicableResourceOverrides:
                          items:
                            description: NamespacedName names a namespaced object.
                            properties:
                              name:
                                type: string
                              namespace:
                                type: string
                            required:
                            - name
                            - namespace
                            type: object
                          type: array
                        digest:
                          description: Digest is of the content after envelopes and
                            overrides.
                          type: string
                        follows:
                          description: Follows are the earlier orders to the cluster
                            that may be the last that it has acted on.
                          items:
                            format: int64
                            type: integer
                          type: array
                        form:
                          type: string
                        removal:
                          description: PropagationPolicy says what becomes of objects
                            that are no longer placed on a cluster.
                          enum:
                          - Delete
                          - Abandon
                          type: string
                        replicas:
                          additionalProperties:
                            format: int32
                            type: integer
                          description: If replicas are split, Replicas are the cluster's,
                            and Form is a digest of all but their numbers.
                          type: object
                        resourceIndex:
                          format: int64
                          type: integer
                        sequence:
                          description: Sequence rises with each order of a placement.
                            It follows the hub's clock, so a restored hub does not
                            repeat one.
                          format: int64
                          type: integer
                      required:
                      - resourceIndex
                      - sequence
                      type: object
                    replacing:
                      description: Replacing clusters were picked in place of dropped
                        ones, and have not been available yet.
                      type: boolean
                    spreadScore:
                      description: SpreadScore and AffinityScore are the scores with
                        which the cluster was picked.
                      format: int32
                      type: integer
                  required:
                  - name
                  type: object
                type: array
              contents:
                description: Contents are what the clusters' orders refer to, other
                  than Latest.
                items:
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
                      description: Digest identifies the manifests, wherever they
                        are stored.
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
                type: array
              course:
                description: Course is what splitting and moving a placement must
                  remember.
                properties:
                  avoided:
                    additionalProperties:
                      description: Avoidance keeps moves away from a cluster.
                      properties:
                        cause:
                          description: Cause is why a placement leaves, or keeps away
                            from, a cluster.
                          type: string
                        until:
                          description: Until is absent while the cluster is still
                            unreachable.
                          format: date-time
                          type: string
                      required:
                      - cause
                      type: object
                    description: Avoided are by cluster.
                    type: object
                  moves:
                    description: Moves are under way.
                    items:
                      description: Move is a placement on its way from one cluster
                        to another.
                      properties:
                        arrived:
                          description: Arrived is set once To has been available.
                          type: boolean
                        cause:
                          description: Cause is why a placement leaves, or keeps away
                            from, a cluster.
                          type: string
                        from:
                          type: string
                        since:
                          format: date-time
                          type: string
                        to:
                          type: string
                      required:
                      - cause
                      - from
                      - since
                      - to
                      type: object
                    type: array
                  shares:
                    additionalProperties:
                      description: Share is a cluster's part of the Deployments that
                        are split.
                      properties:
                        gaining:
                          description: Gaining is set until the cluster is available
                            with the replicas that it took over.
                          type: boolean
                        held:
                          additionalProperties:
                            format: int32
                            type: integer
                          description: Held are counts that the cluster keeps running
                            while any other is Gaining.
                          type: object
                        replicas:
                          additionalProperties:
                            format: int32
                            type: integer
                          description: Replicas are counts above zero, by workload.
                          type: object
                      type: object
                    description: Shares are by cluster. One that has no replicas and
                      holds none is left out.
                    type: object
                  splitBy:
                    description: SplitBy is how the shares were divided.
                    enum:
                    - Capacity
                    - Cost
                    - Weight
                    type: string
                type: object
              demands:
                description: Demands are the pods that the clusters' claims refer
                  to.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              events:
                description: Events are the latest, the oldest first.
                items:
                  description: Event tells of a move. It is recorded with the decision,
                    so that a crash cannot lose it.
                  properties:
                    at:
                      format: date-time
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                  required:
                  - at
                  - message
                  - reason
                  type: object
                type: array
              evictions:
                description: Evictions have been carried out, and may not show that
                  in their status yet.
                items:
                  description: |-
                    UID is a type that holds unique ID values, including UUIDs.  Because we
                    don't ONLY use UUIDs, this is an alias to string.  Being a type captures
                    intent and helps make sure that UIDs and names do not get conflated.
                  type: string
                type: array
              groups:
                description: Groups are the API groups that Latest holds objects of.
                items:
                  type: string
                type: array
              hadPods:
                description: HadPods is set once the placement has been scheduled
                  with pods to go by.
                type: boolean
              latest:
                description: Latest is the newest revision of the selected objects.
                properties:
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
                        description: Digest identifies the manifests, wherever they
                          are stored.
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
                  index:
                    format: int64
                    type: integer
                required:
                - content
                - index
                type: object
              options:
                description: Options are those that all Works carry.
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
              overrides:
                description: Overrides are those that change something for some cluster,
                  as namespace/name.
                items:
                  type: string
                type: array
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
              policyHash:
                description: PolicyHash identifies the policy under which the clusters
                  were picked.
                type: string
              policyIndex:
                description: PolicyIndex counts the edits of the policy.
                format: int64
                type: integer
              runs:
                description: Runs are the staged update runs that are initialized
                  and not over.
                items:
                  description: FrozenRun is what a staged update run will deliver.
                  properties:
                    deliveries:
                      additionalProperties:
                        description: Delivery is a revision as one cluster gets it.
                        properties:
                          applicableClusterResourceOverrides:
                            items:
                              type: string
                            type: array
                          applicableResourceOverrides:
                            items:
                              description: NamespacedName names a namespaced object.
                              properties:
                                name:
                                  type: string
                                namespace:
                                  type: string
                              required:
                              - name
                              - namespace
                              type: object
                            type: array
                          digest:
                            description: Digest is of the content after envelopes
                              and overrides.
                            type: string
                          form:
                            type: string
                          replicas:
                            additionalProperties:
                              format: int32
                              type: integer
                            description: If replicas are split, Replicas are the cluster's,
                              and Form is a digest of all but their numbers.
                            type: object
                          resourceIndex:
                            format: int64
                            type: integer
                        required:
                        - resourceIndex
                        type: object
                      description: Deliveries are by cluster.
                      type: object
                    policyIndex:
                      format: int64
                      type: integer
                    uid:
                      description: |-
                        UID is a type that holds unique ID values, including UUIDs.  Because we
                        don't ONLY use UUIDs, this is an alias to string.  Being a type captures
                        intent and helps make sure that UIDs and names do not get conflated.
                      type: string
                  required:
                  - policyIndex
                  - uid
                  type: object
                type: array
              sequence:
                description: Sequence is the highest sequence number given to a Work.
                format: int64
                type: integer
            required:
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
