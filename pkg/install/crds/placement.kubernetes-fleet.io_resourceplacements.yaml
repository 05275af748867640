---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1
  name: resourceplacements.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: ResourcePlacement
    listKind: ResourcePlacementList
    plural: resourceplacements
    shortNames:
    - rp
    singular: resourceplacement
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.generation
      name: Gen
      type: string
    - jsonPath: .spec.policy.placementType
      name: Type
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementScheduled")].status
      name: Scheduled
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementScheduled")].observedGeneration
      name: Scheduled-Gen
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementWorkSynchronized")].status
      name: Work-Synchronized
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementWorkSynchronized")].observedGeneration
      name: Work-Synchronized-Gen
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementAvailable")].status
      name: Available
      type: string
    - jsonPath: .status.conditions[?(@.type=="ResourcePlacementAvailable")].observedGeneration
      name: Available-Gen
      type: string
    - jsonPath: .status.estimatedHourlyCost
      name: Hourly-Cost
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          ResourcePlacement copies objects of its own namespace, and can touch no other on a member. It does not make the
          namespace there.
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
            description: Spec says what to place, where, and how.
            properties:
              policy:
                description: Policy picks the clusters. Without one, all are picked.
                properties:
                  affinity:
                    description: Affinity holds a policy's affinities.
                    properties:
                      clusterAffinity:
                        description: ClusterAffinity filters and ranks clusters by
                          their labels and properties, at the time they are picked.
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: Preferred ranks clusters by the sum of the
                              weights that they earn.
                            items:
                              description: Preference gives its weight to the clusters
                                that its term matches.
                              properties:
                                preference:
                                  description: ClusterSelectorTerm matches a cluster
                                    that all of its parts match.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label selector is a label query over a set of resources. The result of matchLabels and
                                        matchExpressions are ANDed. An empty label selector matches all objects. A null
                                        label selector matches no objects.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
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
                                    propertySelector:
                                      description: PropertySelector matches a cluster
                                        that meets all of its requirements.
                                      properties:
                                        matchExpressions:
                                          items:
                                            description: PropertyRequirement compares
                                              a property with a quantity. A cluster
                                              without the property fails it.
                                            properties:
                                              name:
                                                maxLength: 317
                                                minLength: 1
                                                type: string
                                              operator:
                                                description: Operator compares two
                                                  quantities.
                                                enum:
                                                - Gt
                                                - Ge
                                                - Lt
                                                - Le
                                                - Eq
                                                - Ne
                                                type: string
                                              values:
                                                description: Values holds exactly
                                                  one Kubernetes quantity.
                                                items:
                                                  maxLength: 64
                                                  type: string
                                                  x-kubernetes-validations:
                                                  - message: must be a Kubernetes
                                                      quantity, such as 4, 0.05, 500m
                                                      or 16Gi
                                                    rule: isQuantity(self)
                                                maxItems: 1
                                                minItems: 1
                                                type: array
                                            required:
                                            - name
                                            - operator
                                            - values
                                            type: object
                                          maxItems: 100
                                          type: array
                                      required:
                                      - matchExpressions
                                      type: object
                                    propertySorter:
                                      description: PropertySorter scales a preference's
                                        weight by where a cluster's value lies between
                                        the fleet's extremes.
                                      properties:
                                        name:
                                          maxLength: 317
                                          minLength: 1
                                          type: string
                                        sortOrder:
                                          description: SortOrder says which extreme
                                            earns the full weight.
                                          enum:
                                          - Ascending
                                          - Descending
                                          type: string
                                      required:
                                      - name
                                      - sortOrder
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: a propertySelector belongs in a required
                                      term
                                    rule: '!has(self.propertySelector)'
                                weight:
                                  format: int32
                                  maximum: 100
                                  minimum: -100
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            maxItems: 100
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: Required filters clusters.
                            properties:
                              clusterSelectorTerms:
                                items:
                                  description: ClusterSelectorTerm matches a cluster
                                    that all of its parts match.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label selector is a label query over a set of resources. The result of matchLabels and
                                        matchExpressions are ANDed. An empty label selector matches all objects. A null
                                        label selector matches no objects.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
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
                                    propertySelector:
                                      description: PropertySelector matches a cluster
                                        that meets all of its requirements.
                                      properties:
                                        matchExpressions:
                                          items:
                                            description: PropertyRequirement compares
                                              a property with a quantity. A cluster
                                              without the property fails it.
                                            properties:
                                              name:
                                                maxLength: 317
                                                minLength: 1
                                                type: string
                                              operator:
                                                description: Operator compares two
                                                  quantities.
                                                enum:
                                                - Gt
                                                - Ge
                                                - Lt
                                                - Le
                                                - Eq
                                                - Ne
                                                type: string
                                              values:
                                                description: Values holds exactly
                                                  one Kubernetes quantity.
                                                items:
                                                  maxLength: 64
                                                  type: string
                                                  x-kubernetes-validations:
                                                  - message: must be a Kubernetes
                                                      quantity, such as 4, 0.05, 500m
                                                      or 16Gi
                                                    rule: isQuantity(self)
                                                maxItems: 1
                                                minItems: 1
                                                type: array
                                            required:
                                            - name
                                            - operator
                                            - values
                                            type: object
                                          maxItems: 100
                                          type: array
                                      required:
                                      - matchExpressions
                                      type: object
                                    propertySorter:
                                      description: PropertySorter scales a preference's
                                        weight by where a cluster's value lies between
                                        the fleet's extremes.
                                      properties:
                                        name:
                                          maxLength: 317
                                          minLength: 1
                                          type: string
                                        sortOrder:
                                          description: SortOrder says which extreme
                                            earns the full weight.
                                          enum:
                                          - Ascending
                                          - Descending
                                          type: string
                                      required:
                                      - name
                                      - sortOrder
                                      type: object
                                  type: object
                                maxItems: 10
                                type: array
                                x-kubernetes-validations:
                                - message: a propertySorter belongs in a preferred
                                    term
                                  rule: self.all(t, !has(t.propertySorter))
                            required:
                            - clusterSelectorTerms
                            type: object
                        type: object
                    type: object
                  clusterNames:
                    description: ClusterNames are the clusters of a PickFixed policy.
                    items:
                      maxLength: 63
                      type: string
                    maxItems: 100
                    type: array
                    x-kubernetes-list-type: set
                  demand:
                    items:
                      description: Demand declares pods that no selected object has
                        a template of, such as those that an operator will make.
                      properties:
                        count:
                          default: 1
                          format: int32
                          minimum: 0
                          type: integer
                        nodeSelector:
                          additionalProperties:
                            type: string
                          maxProperties: 64
                          type: object
                        requests:
                          additionalProperties:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,19}(\.[0-9]{1,9})?(m|[kMGTPE]|[KMGTPE]i)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Amount is a quantity without an exponent,
                              such as 4, 0.5, 500m or 16Gi.
                            x-kubernetes-int-or-string: true
                          description: Requests are those of one pod.
                          maxProperties: 32
                          type: object
                        tolerations:
                          items:
                            description: |-
                              The pod this Toleration is attached to tolerates any taint that matches
                              the triple <key,value,effect> using the matching operator <operator>.
                            properties:
                              effect:
                                description: |-
                                  Effect indicates the taint effect to match. Empty means match all taint effects.
                                  When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                                type: string
                              key:
                                description: |-
                                  Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                  If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                                type: string
                              operator:
                                description: |-
                                  Operator represents a key's relationship to the value.
                                  Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                  Exists is equivalent to wildcard for value, so that a pod can
                                  tolerate all taints of a particular category.
                                  Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                                type: string
                              tolerationSeconds:
                                description: |-
                                  TolerationSeconds represents the period of time the toleration (which must be
                                  of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                  it is not set, which means tolerate the taint forever (do not evict). Zero and
                                  negative values will be treated as 0 (evict immediately) by the system.
                                format: int64
                                type: integer
                              value:
                                description: |-
                                  Value is the taint value the toleration matches to.
                                  If the operator is Exists, the value should be empty, otherwise just a regular string.
                                type: string
                            type: object
                          maxItems: 64
                          type: array
                      required:
                      - requests
                      type: object
                    maxItems: 100
                    type: array
                  failover:
                    description: |-
                      Failover moves a placement off a cluster that cannot run it. Each field turns one cause on. With neither, both
                      are on, at 300 and 600 seconds.
                    properties:
                      unreachableSeconds:
                        description: UnreachableSeconds is how long a member may be
                          unhealthy.
                        format: int32
                        minimum: 0
                        type: integer
                      unschedulableSeconds:
                        description: UnschedulableSeconds is how long pods may be
                          unschedulable, with no nodes on their way for them.
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                  fit:
                    description: Fit is Preferred unless it is set.
                    enum:
                    - Preferred
                    - Required
                    - Ignore
                    type: string
                  numberOfClusters:
                    description: NumberOfClusters is how many clusters a PickN policy
                      picks.
                    format: int32
                    minimum: 0
                    type: integer
                  optimize:
                    description: Optimize ranks clusters by the pods' estimated hourly
                      cost, after fit and affinity.
                    enum:
                    - Cost
                    type: string
                  placementType:
                    default: PickAll
                    description: Type says how a policy picks clusters.
                    enum:
                    - PickAll
                    - PickN
                    - PickFixed
                    type: string
                  rebalance:
                    description: Rebalance moves a placement to where it is cheaper.
                    properties:
                      intervalSeconds:
                        default: 600
                        description: IntervalSeconds is the time between looks. A
                          saving must be there at two looks in a row.
                        format: int32
                        minimum: 1
                        type: integer
                      minSavingPercent:
                        default: 10
                        format: int32
                        maximum: 100
                        minimum: 1
                        type: integer
                    type: object
                  replicas:
                    description: Replicas says whether each cluster gets all of a
                      Deployment's replicas, or a share.
                    properties:
                      by:
                        description: By is Capacity unless it is set.
                        enum:
                        - Capacity
                        - Cost
                        - Weight
                        type: string
                      distribution:
                        default: Duplicate
                        enum:
                        - Duplicate
                        - Split
                        type: string
                      weights:
                        additionalProperties:
                          description: Weight is a cluster's share, relative to the
                            others'.
                          format: int32
                          maximum: 1000000
                          minimum: 0
                          type: integer
                        description: Weights are by cluster name. A cluster without
                          one gets no replicas.
                        maxProperties: 1000
                        minProperties: 1
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: by needs distribution Split
                      rule: self.distribution == 'Split' || !has(self.by)
                    - message: weights are required with by Weight, and allowed only
                        there
                      rule: (has(self.by) && self.by == 'Weight') == has(self.weights)
                  tolerations:
                    items:
                      description: Toleration lets a placement onto clusters with
                        a matching taint.
                      properties:
                        effect:
                          enum:
                          - NoSchedule
                          type: string
                        key:
                          maxLength: 317
                          type: string
                        operator:
                          default: Equal
                          description: A toleration operator is the set of operators
                            that can be used in a toleration.
                          enum:
                          - Equal
                          - Exists
                          type: string
                        value:
                          maxLength: 63
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: operator Exists takes no value
                        rule: self.operator != 'Exists' || !has(self.value) || size(self.value)
                          == 0
                      - message: an empty key needs operator Exists
                        rule: self.operator == 'Exists' || (has(self.key) && size(self.key)
                          > 0)
                    maxItems: 100
                    type: array
                  topologySpreadConstraints:
                    items:
                      description: TopologySpreadConstraint spreads picks over the
                        values of a cluster label.
                      properties:
                        maxSkew:
                          default: 1
                          description: MaxSkew is how many more picks one value may
                            have than another.
                          format: int32
                          minimum: 1
                          type: integer
                        topologyKey:
                          minLength: 1
                          type: string
                        whenUnsatisfiable:
                          default: DoNotSchedule
                          description: UnsatisfiableAction says what becomes of a
                            cluster whose pick would exceed the skew.
                          enum:
                          - DoNotSchedule
                          - ScheduleAnyway
                          type: string
                      required:
                      - topologyKey
                      type: object
                    maxItems: 100
                    type: array
                type: object
                x-kubernetes-validations:
                - message: numberOfClusters is required for PickN, and allowed only
                    there
                  rule: has(self.numberOfClusters) == (self.placementType == 'PickN')
                - message: clusterNames is required for PickFixed, and allowed only
                    there
                  rule: (has(self.clusterNames) && size(self.clusterNames) > 0) ==
                    (self.placementType == 'PickFixed')
                - message: PickFixed takes no affinity
                  rule: self.placementType != 'PickFixed' || !has(self.affinity)
                - message: 'PickFixed takes no tolerations: it ignores taints'
                  rule: self.placementType != 'PickFixed' || !has(self.tolerations)
                    || size(self.tolerations) == 0
                - message: topologySpreadConstraints is allowed only for PickN
                  rule: self.placementType == 'PickN' || !has(self.topologySpreadConstraints)
                    || size(self.topologySpreadConstraints) == 0
                - message: preferredDuringSchedulingIgnoredDuringExecution is allowed
                    only for PickN
                  rule: self.placementType == 'PickN' || size(self.?affinity.clusterAffinity.preferredDuringSchedulingIgnoredDuringExecution.orValue([]))
                    == 0
                - message: optimize ranks the clusters of a PickN policy; to fill
                    the cheapest of all clusters first, use replicas with by Cost
                  rule: self.placementType == 'PickN' || !has(self.optimize)
                - message: 'failover needs somewhere to go: PickN, or replicas that
                    are Split'
                  rule: '!has(self.failover) || self.placementType == ''PickN'' ||
                    (has(self.replicas) && self.replicas.distribution == ''Split'')'
                - message: rebalance needs PickN, or replicas that are Split by Cost
                  rule: '!has(self.rebalance) || (has(self.replicas) && self.replicas.distribution
                    == ''Split'' ? has(self.replicas.by) && self.replicas.by == ''Cost''
                    : self.placementType == ''PickN'')'
              resourceSelectors:
                description: ResourceSelectors pick the hub's objects. An object is
                  placed if one of them matches it.
                items:
                  description: 'ResourceSelector picks objects of one kind: by name,
                    by label, or all of them.'
                  properties:
                    group:
                      description: Group is empty for the core group.
                      type: string
                    kind:
                      minLength: 1
                      type: string
                    labelSelector:
                      description: |-
                        A label selector is a label query over a set of resources. The result of matchLabels and
                        matchExpressions are ANDed. An empty label selector matches all objects. A null
                        label selector matches no objects.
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
                    name:
                      type: string
                    selectionScope:
                      default: NamespaceWithResources
                      description: SelectionScope says what comes along with a Namespace.
                        Other kinds ignore it.
                      enum:
                      - NamespaceWithResources
                      - NamespaceOnly
                      - NamespaceWithResourceSelectors
                      type: string
                    version:
                      minLength: 1
                      type: string
                  required:
                  - group
                  - kind
                  - version
                  type: object
                  x-kubernetes-validations:
                  - message: give a name or a labelSelector, not both
                    rule: '!has(self.labelSelector) || !has(self.name) || size(self.name)
                      == 0'
                maxItems: 100
                minItems: 1
                type: array
              revisionHistoryLimit:
                default: 10
                description: RevisionHistoryLimit is how many resource snapshots are
                  kept. The default is 10.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              statusReportingScope:
                default: ClusterScopeOnly
                description: |-
                  StatusReportingScope NamespaceAccessible copies a cluster-scoped placement's status into the namespace that it
                  selects. A namespaced placement's is there already.
                enum:
                - ClusterScopeOnly
                - NamespaceAccessible
                type: string
              strategy:
                description: Strategy says how changes reach the clusters.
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
                  deleteStrategy:
                    description: DeleteStrategy says what becomes of placed objects
                      when their placement is deleted.
                    properties:
                      propagationPolicy:
                        default: Delete
                        description: PropagationPolicy says what becomes of objects
                          that are no longer placed on a cluster.
                        enum:
                        - Delete
                        - Abandon
                        type: string
                    type: object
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
                  rollingUpdate:
                    description: RollingUpdateConfig holds the budgets of a rollout.
                      Percentages are of the number of clusters wanted, rounded up.
                    properties:
                      maxSurge:
                        anyOf:
                        - type: integer
                        - type: string
                        description: MaxSurge is how many clusters beyond those wanted
                          may hold the objects during a move. The default is 25%.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a whole number up to 1000000, or a percentage
                            from 0% to 100%
                          rule: 'type(self) == int ? self >= 0 && self <= 1000000
                            : self.matches(''^(100|[0-9]{1,2})%$'')'
                      maxUnavailable:
                        anyOf:
                        - type: integer
                        - type: string
                        description: MaxUnavailable is how many of the clusters wanted
                          may be unready because of a rollout. The default is 25%.
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: must be a whole number up to 1000000, or a percentage
                            from 0% to 100%
                          rule: 'type(self) == int ? self >= 0 && self <= 1000000
                            : self.matches(''^(100|[0-9]{1,2})%$'')'
                      skipUnreachable:
                        description: |-
                          SkipUnreachable lets an update go on without the members that are not healthy, and takes MaxUnavailable of the
                          rest. One that has been sent the update still counts, since the update may be the cause.
                        type: boolean
                      unavailablePeriodSeconds:
                        description: |-
                          UnavailablePeriodSeconds is how long a cluster counts as unready after it applied objects whose availability
                          cannot be tracked. The default is 60.
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                  type:
                    default: RollingUpdate
                    description: StrategyType says what drives a rollout.
                    enum:
                    - RollingUpdate
                    - External
                    type: string
                type: object
                x-kubernetes-validations:
                - message: an External strategy takes no rollingUpdate
                  rule: self.type != 'External' || !has(self.rollingUpdate)
            required:
            - resourceSelectors
            type: object
            x-kubernetes-validations:
            - message: policy cannot be removed once set
              rule: '!has(oldSelf.policy) || has(self.policy)'
            - message: policy.placementType cannot be changed; create another placement
              rule: '!has(self.policy) || self.policy.placementType == oldSelf.?policy.placementType.orValue(''PickAll'')'
            - message: policy.tolerations can be added to, but not changed or removed
              rule: '!oldSelf.?policy.tolerations.hasValue() || oldSelf.policy.tolerations.all(t,
                self.?policy.tolerations.hasValue() && t in self.policy.tolerations)'
            - message: strategy.type External is permanent
              rule: oldSelf.?strategy.type.orValue('RollingUpdate') != 'External'
                || self.?strategy.type.orValue('RollingUpdate') == 'External'
            - message: mirroring to OriginalResource needs PickN or PickFixed with
                exactly one cluster
              rule: self.?strategy.reportBackStrategy.type.orValue('Disabled') !=
                'Mirror' || self.?strategy.reportBackStrategy.destination.orValue('WorkAPI')
                != 'OriginalResource' || self.?policy.numberOfClusters.orValue(0)
                == 1 || size(self.?policy.clusterNames.orValue([])) == 1
          status:
            description: |-
              Status is where a placement stands. It is bounded in size: ClusterCounts and SelectedResourceCount cover
              everything, and the lists hold as much as fits, failing clusters first.
            properties:
              clusterCounts:
                description: ClusterCounts sums up a placement's clusters.
                properties:
                  applied:
                    format: int32
                    type: integer
                  available:
                    format: int32
                    type: integer
                  omitted:
                    description: Omitted entries did not fit into placementStatuses.
                    format: int32
                    type: integer
                  removing:
                    description: Removing clusters are no longer selected, and have
                      not yet confirmed that the objects are gone.
                    format: int32
                    type: integer
                  selected:
                    format: int32
                    type: integer
                required:
                - applied
                - available
                - selected
                type: object
                x-kubernetes-map-type: atomic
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
              estimatedHourlyCost:
                description: EstimatedHourlyCost is in USD, for all the clusters that
                  are picked. It is absent unless each one's is known.
                type: string
              observedResourceIndex:
                description: ObservedResourceIndex is the newest revision of the selected
                  objects, counted from "0".
                type: string
              placementStatuses:
                items:
                  description: |-
                    ClusterStatus is where a placement stands on one cluster. An entry without a name is a slot that the scheduler
                    could not fill.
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
                    clusterName:
                      type: string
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
                    diffedPlacements:
                      description: DiffedPlacements differ from the hub's, and have
                        not been applied.
                      items:
                        description: DiffedObject is an object that is not on the
                          member as it is on the hub.
                        properties:
                          envelope:
                            description: Envelope names the envelope that an object
                              came in.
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
                              description: Difference is one field that differs. A
                                value is empty where the field is absent, and masked
                                in a Secret.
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
                    driftedPlacements:
                      description: DriftedPlacements were changed on the member, and
                        have been left so.
                      items:
                        description: DriftedObject is a placed object that was changed
                          on the member.
                        properties:
                          envelope:
                            description: Envelope names the envelope that an object
                              came in.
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
                              description: Difference is one field that differs. A
                                value is empty where the field is absent, and masked
                                in a Secret.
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
                    estimatedHourlyCost:
                      description: EstimatedHourlyCost is the pods' share, in USD,
                        of the price of the nodes that run them.
                      type: string
                    failedPlacements:
                      description: FailedPlacements could not be applied, or are not
                        available.
                      items:
                        description: ObjectCondition says what is the matter with
                          one object.
                        properties:
                          condition:
                            description: Condition contains details for one aspect
                              of the current state of this API Resource.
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
                                description: status of the condition, one of True,
                                  False, Unknown.
                                enum:
                                - "True"
                                - "False"
                                - Unknown
                                type: string
                              type:
                                description: type of condition in CamelCase or in
                                  foo.example.com/CamelCase.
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
                            description: Envelope names the envelope that an object
                              came in.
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
                    observedResourceIndex:
                      type: string
                    pendingRemovals:
                      description: 'PendingRemovals are no longer placed, but still
                        there: waiting, blocked or retained.'
                      items:
                        description: ObjectCondition says what is the matter with
                          one object.
                        properties:
                          condition:
                            description: Condition contains details for one aspect
                              of the current state of this API Resource.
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
                                description: status of the condition, one of True,
                                  False, Unknown.
                                enum:
                                - "True"
                                - "False"
                                - Unknown
                                type: string
                              type:
                                description: type of condition in CamelCase or in
                                  foo.example.com/CamelCase.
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
                            description: Envelope names the envelope that an object
                              came in.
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
                    replicas:
                      description: Replicas are what the cluster has been told to
                        run, if replicas are split.
                      items:
                        description: WorkloadReplicas is a cluster's share of one
                          Deployment.
                        properties:
                          replicas:
                            format: int32
                            type: integer
                          workload:
                            description: Workload is as in "Deployment shop/web".
                            type: string
                        required:
                        - replicas
                        - workload
                        type: object
                      type: array
                  type: object
                type: array
              selectedResourceCount:
                format: int32
                type: integer
              selectedResources:
                items:
                  description: ResourceIdentifier names an object.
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
                  - kind
                  - name
                  - version
                  type: object
                type: array
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: a placement's name must have at most 63 characters
          rule: size(self.metadata.name) <= 63
    served: true
    storage: true
    subresources:
      status: {}
