package placement

// The steps of a placement, in order. They are the condition types of a cluster's entry; a placement's own
// conditions put its kind in front, as in ClusterResourcePlacementAvailable.
const (
	ConditionScheduled        = "Scheduled"
	ConditionRolloutStarted   = "RolloutStarted"
	ConditionOverridden       = "Overridden"
	ConditionWorkSynchronized = "WorkSynchronized"
	ConditionApplied          = "Applied"
	ConditionAvailable        = "Available"

	// ConditionDiffReported takes the place of Applied and Available under ReportDiff.
	ConditionDiffReported = "DiffReported"
	// ConditionStatusSynced says whether the status has been copied into the selected namespace.
	ConditionStatusSynced = "StatusSynced"
	// ConditionRemoved is False while objects that are no longer placed are still on a cluster.
	ConditionRemoved = "Removed"
)

// Reasons of a placement's own conditions.
const (
	ReasonPolicyFulfilled          = "SchedulingPolicyFulfilled"
	ReasonPolicyUnfulfilled        = "SchedulingPolicyUnfulfilled"
	ReasonInvalidResourceSelectors = "InvalidResourceSelectors"
	ReasonSchedulePending          = "SchedulePending"

	ReasonRolloutStarted       = "RolloutStarted"
	ReasonRolloutNotStartedYet = "RolloutNotStartedYet"

	ReasonRolloutExternal = "RolloutControlledByExternalController"

	ReasonOverridden          = "OverriddenSucceeded"
	ReasonNoOverrideSpecified = "NoOverrideSpecified"
	ReasonOverriddenFailed    = "OverriddenFailed"
	ReasonOverriddenPending   = "OverriddenPending"

	ReasonWorkSynchronized        = "WorkSynchronized"
	ReasonWorkNotSynchronizedYet  = "WorkNotSynchronizedYet"
	ReasonWorkSynchronizedUnknown = "WorkSynchronizedUnknown"

	ReasonApplySucceeded = "ApplySucceeded"
	ReasonApplyFailed    = "ApplyFailed"
	ReasonApplyPending   = "ApplyPending"

	ReasonAvailable        = "ResourceAvailable"
	ReasonNotAvailableYet  = "ResourceNotAvailableYet"
	ReasonAvailableUnknown = "ResourceAvailableUnknown"

	ReasonDiffCompleted = "DiffReportingCompleted"
	ReasonDiffFailed    = "DiffReportingIncompleteOrFailed"
	ReasonDiffPending   = "DiffReportingPending"

	ReasonStatusSynced     = "StatusSyncSucceeded"
	ReasonStatusSyncFailed = "StatusSyncFailed"

	ReasonRemovalPending = "RemovalPending"
)

// Reasons of a cluster's conditions, where they differ from the placement's.
const (
	ReasonScheduled      = "Scheduled"
	ReasonScheduleFailed = "ScheduleFailed"

	ReasonAllWorkSynced  = "AllWorkSynced"
	ReasonSyncWorkFailed = "SyncWorkFailed"

	ReasonAllApplied    = "AllWorkHaveBeenApplied"
	ReasonNotAllApplied = "NotAllWorkHaveBeenApplied"

	ReasonAllAvailable    = "AllWorkAreAvailable"
	ReasonNotAllTrackable = "NotAllWorkAreAvailabilityTrackable"
	ReasonNotAllAvailable = "NotAllWorkAreAvailable"

	ReasonAllDiffReported    = "AllWorkHaveDiffReported"
	ReasonNotAllDiffReported = "NotAllWorkHaveDiffReported"

	ReasonAllRemoved = "AllObjectsRemoved"
)

// Reasons of an object's condition.
const (
	ReasonManifestApplyFailed     = "ManifestApplyFailed"
	ReasonFailedToTakeOver        = "FailedToTakeOver"
	ReasonNotTakenOver            = "NotTakenOver"
	ReasonComparisonFailed        = "FailedToRunDriftDetection"
	ReasonFoundDrifts             = "FoundDrifts"
	ReasonFailedToFindObject      = "FailedToFindObjInMemberCluster"
	ReasonManifestNotAvailableYet = "ManifestNotAvailableYet"
	ReasonManifestFailed          = "Failed"

	ReasonGracePeriod   = "InGracePeriod"
	ReasonStillInUse    = "StillInUse"
	ReasonTerminating   = "Terminating"
	ReasonRetained      = "Retained"
	ReasonRemovalFailed = "RemovalFailed"
)
