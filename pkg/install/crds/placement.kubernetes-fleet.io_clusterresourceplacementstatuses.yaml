---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    kubernetes-fleet.io/also-served: v1
  name: clusterresourceplacementstatuses.placement.kubernetes-fleet.io
spec:
  group: placement.kubernetes-fleet.io
  names:
    categories:
    - fleet
    - fleet-placement
    kind: ClusterResourcePlacementStatus
    listKind: ClusterResourcePlacementStatusList
    plural: clusterresourceplacementstatuses
    shortNames:
    - crps
    singular: clusterresourceplacementstatus
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .sourceStatus.observedResourceIndex
      name: Resource-Index
      type: string
    - jsonPath: .lastUpdatedTime
      name: Last-Updated
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          ClusterResourcePlacementStatus is a copy of a cluster-scoped placement's status, for those who can read only the
          namespace that it places.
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
          lastUpdatedTime:
            format: date-time
            type: string
          metadata:
            type: object
          sourceStatus:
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
        - lastUpdatedTime
        - sourceStatus
        type: object
    served: true
    storage: true
    subresources: {}
