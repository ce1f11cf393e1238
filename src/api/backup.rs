//! The resources of `medusa.k8ssandra.io`.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{
    Job, JobStatus, MedusaBackupVerification, Progress, ScheduleStatus, VerificationOptions, VerificationOutcome,
    VerificationStatus, Waiting,
};

/// What to back up.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaBackupJob",
    doc = "Backs up a datacenter once, under this object's name.",
    namespaced,
    derive = "Default",
    status = "BackupJobStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Finished","type":"date","jsonPath":".status.finishTime"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct BackupJobSpec {
    /// The CassandraDatacenter in this namespace.
    pub cassandra_datacenter: String,
    /// differential, the default, shares unchanged files with earlier backups; full does not.
    #[schemars(extend("enum" = ["differential", "full"]))]
    pub backup_type: Option<String>,
}

/// How far the backup has come.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct BackupJobStatus {
    #[serde(flatten)]
    pub progress: Progress,
    /// Pods that are being backed up.
    pub in_progress: Vec<String>,
    /// Pods that have been backed up.
    pub finished: Vec<String>,
    /// Pods whose backup failed.
    pub failed: Vec<String>,
    /// Pods that are known to have taken the request. Asking one twice would fail its backup.
    pub accepted: Vec<String>,
    /// When pods were last asked to begin.
    pub request_time: Option<Time>,
    /// Since when some pod has not said how its backup is going.
    pub silent_since: Option<Time>,
}

/// Where the backup came from.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaBackup",
    doc = "A finished backup in storage. Deleting this object leaves the backup alone.",
    namespaced,
    derive = "Default",
    status = "BackupStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Nodes","type":"integer","jsonPath":".status.totalNodes"}"#,
    printcolumn = r#"{"name":"Size","type":"string","jsonPath":".status.totalSize"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.status"}"#,
    printcolumn = r#"{"name":"Verified","type":"string","jsonPath":".status.verification.result"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Finished","type":"date","jsonPath":".status.finishTime"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct BackupSpec {
    /// The CassandraDatacenter that made or found the backup.
    pub cassandra_datacenter: String,
    /// differential or full.
    pub backup_type: Option<String>,
}

/// The backup as storage describes it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct BackupStatus {
    #[serde(flatten)]
    pub progress: Progress,
    /// The nodes that the datacenter had.
    pub total_nodes: i64,
    /// The nodes that were backed up.
    pub finished_nodes: i64,
    /// Each node that the datacenter had.
    pub nodes: Vec<BackupNode>,
    /// The number of files.
    pub total_files: i64,
    /// The size of its files, such as 1.50 GB.
    pub total_size: String,
    /// SUCCESS or IN_PROGRESS.
    pub status: String,
    /// How its last verification ended.
    pub verification: Option<VerificationOutcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct BackupNode {
    /// The node's name in storage, normally that of its pod.
    pub host: String,
    /// Its tokens.
    pub tokens: Vec<i64>,
    /// Its datacenter's name in Cassandra.
    pub datacenter: String,
    /// Its rack.
    pub rack: String,
}

/// What to restore, and where.
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaRestoreJob",
    doc = "Stops a datacenter, replaces its data with a backup and starts it again, once.",
    namespaced,
    derive = "Default",
    status = "RestoreJobStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Backup","type":"string","jsonPath":".spec.backup"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Finished","type":"date","jsonPath":".status.finishTime"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct RestoreJobSpec {
    /// The MedusaBackup in this namespace.
    pub backup: String,
    /// The CassandraDatacenter in this namespace.
    pub cassandra_datacenter: String,
    /// Required if the cluster has other datacenters. They keep the writes since the backup, which repair brings back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accept_newer_writes: bool,
}

/// How far the restore has come.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct RestoreJobStatus {
    #[serde(flatten)]
    pub progress: Progress,
    /// What marks a volume as restored by this job.
    pub restore_key: String,
    /// Whether the checks have passed.
    pub restore_prepared: bool,
    /// Which node of the backup each pod gets.
    pub restore_mapping: Option<Mapping>,
    /// When the last pod had stopped.
    pub datacenter_stopped: Option<Time>,
    /// Why the job failed; absent otherwise.
    pub message: Option<String>,
    /// Pods that have yet to restore.
    pub in_progress: Vec<String>,
    /// Pods that have restored.
    pub finished: Vec<String>,
    /// Not used.
    pub failed: Vec<String>,
}

/// Medusa reads this as `RESTORE_MAPPING`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Mapping {
    /// Whether every pod gets its own backup.
    pub in_place: bool,
    /// By pod.
    pub host_map: BTreeMap<String, Source>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Source {
    /// The node's name in storage.
    pub source: Vec<String>,
    /// Not used.
    pub seed: bool,
}

/// What to run, and when.
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaBackupSchedule",
    doc = "Creates backup jobs, purge tasks or verifications on a schedule.",
    namespaced,
    derive = "Default",
    status = "ScheduleStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.backupSpec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Schedule","type":"string","jsonPath":".spec.cronSchedule"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Last","type":"date","jsonPath":".status.lastExecution"}"#,
    printcolumn = r#"{"name":"Next","type":"string","jsonPath":".status.nextSchedule"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct BackupScheduleSpec {
    /// Five cron fields or a name such as @daily, in UTC unless CRON_TZ=ZONE precedes it. Missed runs are made up by one.
    pub cron_schedule: String,
    /// The spec of each job.
    pub backup_spec: BackupJobSpec,
    /// Skips the runs that fall due.
    #[serde(default)]
    pub disabled: bool,
    /// Forbid, the default, postpones a run while the last is unfinished; Allow queues it.
    pub concurrency_policy: Option<String>,
    /// backup, the default, purge or verify.
    #[schemars(extend("enum" = ["backup", "purge", "verify"]))]
    pub operation_type: Option<String>,
    /// For verify: the options of each verification.
    pub verification: Option<VerificationOptions>,
}

/// What to do.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaTask",
    doc = "Brings the MedusaBackup objects in line with storage, or first purges old backups.",
    namespaced,
    derive = "Default",
    status = "MedusaTaskStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Operation","type":"string","jsonPath":".spec.operation"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Finished","type":"date","jsonPath":".status.finishTime"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct MedusaTaskSpec {
    /// The CassandraDatacenter in this namespace.
    pub cassandra_datacenter: String,
    /// sync or purge.
    pub operation: String,
    /// Not used.
    pub backup_name: Option<String>,
    /// Not used.
    pub restore_key: Option<String>,
}

/// How far the task has come.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct MedusaTaskStatus {
    #[serde(flatten)]
    pub progress: Progress,
    /// Pods that have yet to purge.
    pub in_progress: Vec<String>,
    /// What each pod purged.
    pub finished: Vec<Purged>,
    /// Pods in which the purge failed.
    pub failed: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Purged {
    /// The pod.
    pub pod_name: String,
    /// Backups removed.
    pub nb_backups_purged: i64,
    /// Files removed.
    pub nb_objects_purged: i64,
    /// The size of the removed files, in bytes.
    pub total_purged_size: i64,
    /// Files that are unused, and too recent to remove.
    pub total_objects_within_gc_grace: i64,
}

macro_rules! jobs {
    ($($kind:ty: $status:ty),*) => {$(
        impl Job for $kind {
            fn datacenter(&self) -> &str {
                &self.spec.cassandra_datacenter
            }

            fn is_finished(&self) -> bool {
                self.status.as_ref().is_some_and(|status| status.progress.finish_time.is_some())
            }
        }

        impl JobStatus for $status {
            fn waiting(&mut self) -> &mut Option<Waiting> {
                &mut self.progress.waiting
            }
        }
    )*};
}

jobs!(
    MedusaBackupJob: BackupJobStatus, MedusaRestoreJob: RestoreJobStatus, MedusaTask: MedusaTaskStatus,
    MedusaBackupVerification: VerificationStatus
);

impl Job for MedusaBackupSchedule {
    fn datacenter(&self) -> &str {
        &self.spec.backup_spec.cassandra_datacenter
    }

    fn is_finished(&self) -> bool {
        false
    }
}

impl MedusaTaskSpec {
    pub const PURGE: &str = "purge";
    pub const SYNC: &str = "sync";

    pub fn purges(&self) -> bool {
        self.operation == Self::PURGE
    }
}

/// What a restore job's `restoreKey` and `restorePrepared` say together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RestoreStage {
    Unchecked,
    /// It waits for the datacenter's planner to take it up.
    Checked,
    /// The planner has taken it up, and the key is that of an attempt.
    Begun,
    /// Another controller gave it its key.
    Foreign,
}

impl MedusaRestoreJob {
    pub fn stage(&self) -> RestoreStage {
        let Some(status) = self.status.as_ref().filter(|it| !it.restore_key.is_empty()) else {
            return RestoreStage::Unchecked;
        };
        match self.metadata.uid.as_ref().and_then(|uid| status.restore_key.strip_prefix(uid)) {
            Some("") if status.restore_prepared => RestoreStage::Checked,
            Some("") => RestoreStage::Unchecked,
            Some(_) => RestoreStage::Begun,
            None => RestoreStage::Foreign,
        }
    }

    /// Whether the spec has changed since the status was written.
    pub fn is_edited(&self) -> bool {
        let mut conditions = self.status.iter().flat_map(|status| &status.progress.conditions);
        conditions.any(|condition| condition.observed_generation != self.metadata.generation)
    }
}
