//! The types of conditions, and the reasons of conditions and events. Users' scripts and alerts read these names, so
//! none is ever renamed.

use std::fmt::Debug;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use strum::{Display, IntoStaticStr};

use crate::api::{
    CassandraKeyspace, CassandraRole, CassandraTask, Condition, CqlStatus, DatacenterStatus, Manifest, MedusaBackupJob,
    MedusaBackupSchedule, MedusaBackupVerification, MedusaRestoreJob, MedusaTask, ScheduledTask,
};

#[derive(Clone, Copy, Debug, PartialEq, Display, IntoStaticStr)]
pub enum ConditionType {
    /// Nothing is waited for. Schedules, roles and keyspaces have it too.
    Ready,
    /// Something that Ready waits for is unlikely to pass without the user's help.
    NeedsAttention,
    /// The spec is accepted.
    Valid,
    /// The datacenter has been Ready.
    Initialized,
    /// Every member is up.
    Healthy,
    /// This operator, and no other, looks after the datacenter.
    Managed,
    /// A difference in the pods is held back.
    RequiresUpdate,
    SystemKeyspacesReplicated,
    /// A whole rack may be down at once. Only with the annotation `disruption-unit: rack`.
    RackDisruptionsAllowed,
    /// No live node of another datacenter is behind `additionalSeeds`.
    SeedsUnreachable,
    Stopped,

    // True while an operation on the datacenter is under way.
    ChangingEncryption,
    Cloning,
    Decommission,
    MajorUpgrade,
    MixedVersions,
    Paused,
    Rebuilding,
    RenewingCertificates,
    RepairPending,
    ReplacingNodes,
    ResizingVolumes,
    Restoring,
    Resuming,
    RolledBack,
    RollingRestart,
    ScalingDown,
    ScalingUp,
    Updating,

    // Of jobs.
    Complete,
    Failed,
    Running,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, IntoStaticStr)]
pub enum Reason {
    // Why a datacenter is not Ready.
    AllVolumesLost,
    CassOperatorRunning,
    CertificatesNotLoaded,
    ChangingEncryption,
    ClaimOutdated,
    Cloning,
    CloneFailed,
    CreatingRoles,
    CreatingTask,
    DecommissionFailed,
    Deleting,
    InvalidSpec,
    Joining,
    NodeDown,
    NodeUnreachable,
    Paused,
    PodCannotRun,
    PodRefused,
    PodStuckTerminating,
    RebuildFailed,
    Rebuilding,
    ReconcileFailed,
    RepairFailed,
    ReplacingNodes,
    Replicating,
    ResizingVolumes,
    RestoreFailed,
    Restoring,
    RoleExists,
    RolledBack,
    ScalingDown,
    StartFailed,
    Starting,
    Stopped,
    Stopping,
    SystemAuthUnreadable,
    TakingOver,
    UnknownMember,
    Unreadable,
    UnusableSecret,
    Updating,
    Upgrading,
    VolumeBeingDeleted,
    VolumeLost,
    WaitingForPods,
    WaitingForTurn,
    WaitingToJoin,

    // Of a datacenter's other conditions.
    Accepted,
    AllMembersUp,
    Canary,
    Idle,
    Initialized,
    Managed,
    MembersDown,
    NeverReady,
    NoMembers,
    NothingHeld,
    NotRequested,
    QuorumAtRisk,
    Ready,
    SeedsUnreachable,
    Sufficient,
    TooFewReplicas,

    // Of the events that announce a step.
    ClearedSnapshot,
    CreatedResource,
    CreatedSuperuser,
    CreatedUsers,
    DecommissioningNode,
    DeletedResource,
    DeletingStuckPod,
    IgnoredField,
    RecreatedResource,
    ReplacingNode,
    ReplicatedKeyspace,
    ResizingPVC,
    RestartingCassandra,
    RestartingOnlyNode,
    StartingCassandra,
    TookOverResource,
    TookSnapshot,
    UpdatedResource,
    UpgradeAdvanced,
    UpgradeUndone,
    WroteCertificates,

    // Of jobs and schedules.
    Complete,
    Failed,
    Foreign,
    LastRunFailed,
    Postponed,
    Queued,
    Retrying,
    Running,
    Scheduled,
    Waiting,
    WaitingForDatacenter,

    // Of roles and keyspaces.
    AuthenticationOff,
    ClaimedByAnother,
    CqlFailed,
    Creating,
    LoginRefused,
    NotAllowed,
    NotDropped,
    RanStatement,
    RepairImpossible,
    Repairing,
    RepairNeeded,
    ReservedRole,
    TargetMissing,
    TargetNotReady,
    TargetUnreachable,
}

/// A job, a schedule, a role or a keyspace.
pub trait HasConditions {
    fn conditions(&self) -> &[Condition];

    /// The condition that says how a job ended. cass-operator sets both on a task that failed.
    fn ending(&self) -> Option<&Condition> {
        let holding = |kind| self.conditions().iter().find(|it| it.is(kind) && it.is_true());
        holding(ConditionType::Failed).or(holding(ConditionType::Complete))
    }

    fn has_succeeded(&self) -> bool {
        self.ending().is_some_and(|ending| ending.is(ConditionType::Complete))
    }
}

macro_rules! has_conditions {
    ($($kind:ty: $($field:ident).+),*) => {$(
        impl HasConditions for $kind {
            fn conditions(&self) -> &[Condition] {
                self.status.as_ref().map_or(&[], |status| &status.$($field).+)
            }
        }
    )*};
}

has_conditions!(
    CassandraTask: conditions, ScheduledTask: conditions, MedusaBackupSchedule: conditions,
    MedusaBackupJob: progress.conditions, MedusaRestoreJob: progress.conditions, MedusaTask: progress.conditions,
    MedusaBackupVerification: progress.conditions, CassandraRole: common.conditions, CassandraKeyspace: common.conditions
);

impl CqlStatus {
    pub fn has_reason(&self, reason: Reason) -> bool {
        self.conditions.iter().any(|ready| ready.has_reason(reason))
    }
}

impl Manifest {
    /// Whether `spec.cloneFrom` may have work left, or objects to remove.
    pub fn may_clone(&self) -> bool {
        let is_asked = self.spec.as_ref().is_ok_and(|spec| spec.clone_from.is_some());
        (is_asked && !self.status.is_true(ConditionType::Initialized)) || self.status.is_true(ConditionType::Cloning)
    }

    /// Whether `spec.rebuild` may have work left. The PVCs tell.
    pub fn may_rebuild(&self) -> bool {
        self.spec.as_ref().is_ok_and(|spec| spec.rebuild.is_some()) && !self.status.is_true(ConditionType::Initialized)
    }
}

impl DatacenterStatus {
    pub fn condition(&self, kind: ConditionType) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.is(kind))
    }

    pub fn is_true(&self, kind: ConditionType) -> bool {
        self.condition(kind).is_some_and(Condition::is_true)
    }

    /// What the datacenter is waiting for.
    pub fn ready_message(&self) -> &str {
        self.condition(ConditionType::Ready).map_or("", |ready| &ready.message)
    }
}

impl Condition {
    pub fn new(
        kind: ConditionType,
        is_true: bool,
        reason: Reason,
        message: impl Into<String>,
        generation: Option<i64>,
    ) -> Self {
        Self {
            kind: kind.to_string(),
            status: if is_true { "True" } else { "False" }.into(),
            reason: reason.to_string(),
            message: message.into(),
            last_transition_time: None,
            observed_generation: generation,
        }
    }

    /// A condition that is true, with its own name for a reason, while there is a message.
    pub fn activity(kind: ConditionType, message: Option<String>, generation: Option<i64>) -> Self {
        match message {
            Some(message) => {
                Self { reason: kind.to_string(), ..Self::new(kind, true, Reason::Idle, message, generation) }
            }
            None => Self::new(kind, false, Reason::Idle, "", generation),
        }
    }

    pub fn is(&self, kind: ConditionType) -> bool {
        self.kind == <&str>::from(kind)
    }

    pub fn is_true(&self) -> bool {
        self.status == "True"
    }

    pub fn has_reason(&self, reason: Reason) -> bool {
        self.reason == <&str>::from(reason)
    }

    /// Takes the place of the condition of its type, whose time it keeps unless the status has changed.
    pub fn put(mut self, conditions: &mut Vec<Self>, now: Time) {
        let old = conditions.iter_mut().find(|old| old.kind == self.kind);
        let unchanged = old.as_deref().filter(|old| old.status == self.status);
        self.last_transition_time = unchanged.and_then(|old| old.last_transition_time.clone()).or(Some(now));
        match old {
            Some(old) => *old = self,
            None => conditions.push(self),
        }
    }
}
