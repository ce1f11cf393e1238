//! The resources of `control.k8ssandra.io`.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Condition, Job, JobStatus, ScheduleStatus, Strings, Waiting};

/// What to do, and how.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "control.k8ssandra.io",
    version = "v1alpha1",
    kind = "CassandraTask",
    doc = "Runs one command on the nodes of a datacenter, once.",
    namespaced,
    derive = "Default",
    status = "TaskStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.datacenter.name"}"#,
    printcolumn = r#"{"name":"Job","type":"string","jsonPath":".spec.jobs[0].command"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Scheduled","type":"string","jsonPath":".spec.scheduledTime"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Completed","type":"date","jsonPath":".status.completionTime"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct TaskSpec {
    /// The CassandraDatacenter, which has to be in this namespace.
    #[serde(default)]
    pub datacenter: DatacenterReference,
    /// Exactly one job.
    #[serde(default)]
    pub jobs: Vec<TaskJob>,
    /// The earliest time to begin.
    pub scheduled_time: Option<Time>,
    /// OnFailure, the default, tries a failed job again; Never does not.
    pub restart_policy: Option<String>,
    /// How often a pod's or a range's failed job is tried again. By default once.
    pub retries: Option<i64>,
    /// Forbid, the default, waits for earlier tasks. Tasks overlap only if all say Allow.
    pub concurrency_policy: Option<String>,
    /// How many pods of a rack work at once. By default one.
    pub max_concurrent_pods: Option<i64>,
    /// For repair: how many sessions run at once. By default as many as share no replica. It can be changed meanwhile.
    #[schemars(range(min = 1))]
    pub max_concurrent_sessions: Option<i64>,
    /// For repair: the part of its time that a node spends repairing. By default 100. It can be changed meanwhile.
    #[schemars(range(min = 1, max = 100))]
    pub intensity_percent: Option<i64>,
    /// When to delete the finished task; 0 for never. By default after a day, but never for replacenode.
    pub ttl_seconds_after_finished: Option<i64>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct DatacenterReference {
    /// The datacenter's name.
    pub name: String,
    /// This namespace, or nothing.
    pub namespace: Option<String>,
    /// Not used.
    pub api_version: Option<String>,
    /// Not used.
    pub kind: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct TaskJob {
    /// A name of your choice.
    pub name: String,
    /// cleanup, compact, flush, garbagecollect, move, rebuild, refresh, repair, replacenode, restart, scrub, tsreload
    /// or upgradesstables.
    pub command: String,
    /// The command's arguments. Those that it has no use for are ignored.
    #[serde(default)]
    pub args: TaskArguments,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct TaskArguments {
    /// Only this rack.
    pub rack: Option<String>,
    /// Only this pod.
    pub pod_name: Option<String>,
    /// Only this keyspace.
    pub keyspace_name: Option<String>,
    /// Only these tables.
    pub tables: Option<Vec<String>>,
    /// How many SSTables a node works on at once.
    pub jobs: Option<i64>,
    /// For rebuild: the datacenter to stream from.
    pub source_datacenter: Option<String>,
    /// For compact: write several SSTables.
    pub split_output: bool,
    /// For compact: the first token.
    pub start_token: Option<String>,
    /// For compact: the last token.
    pub end_token: Option<String>,
    /// For scrub: take no snapshot first.
    pub no_snapshot: bool,
    /// For scrub: skip corrupted counter partitions.
    pub skip_corrupted: bool,
    /// For scrub: do not check the values of columns.
    pub no_validate: bool,
    /// For move: each pod's new token.
    pub new_tokens: Option<Strings>,
    /// For restart: a whole rack at a time.
    pub fast: bool,
    /// For a fast restart: even if nodes of other racks are down.
    pub force: bool,
    /// For replacenode: even if the node has the only copy of a keyspace, whose rows there are then lost.
    pub accept_data_loss: bool,
}

/// How far the task has come.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TaskStatus {
    /// When the work began.
    pub start_time: Option<Time>,
    /// The datacenter in which it began.
    pub datacenter: Option<String>,
    /// The job that it began. A task whose job or datacenter is edited after that fails.
    pub job: Option<TaskJob>,
    /// When it succeeded or failed.
    pub completion_time: Option<Time>,
    /// 1 while it runs.
    pub active: i64,
    /// Pods on which it succeeded.
    pub succeeded: i64,
    /// Pods on which it failed.
    pub failed: i64,
    /// Complete, Failed and Running. The message says what is waited for, or why it failed.
    pub conditions: Vec<Condition>,
    /// Since when nothing has moved, while something is waited for.
    pub waiting: Option<Waiting>,
    /// By pod.
    pub pod_statuses: BTreeMap<String, PodProgress>,
    /// Where a repair is.
    pub repair: Option<RepairProgress>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct PodProgress {
    /// WAITING, RUNNING, COMPLETED or ERROR.
    pub status: String,
    /// The management API's job. For restart, the pod that is to go; for replacenode, the claim.
    pub job_id: Option<String>,
    /// The Cassandra process that has the job. Another one has forgotten it.
    pub process: Option<String>,
    /// How often the job has failed and been tried again.
    pub retries: i64,
    /// Why it last failed.
    pub error: Option<String>,
    /// When it began.
    pub start_time: Option<Time>,
    /// When it ended.
    pub completion_time: Option<Time>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct RepairProgress {
    /// The keyspaces yet to finish, the present one first.
    pub keyspaces: Vec<String>,
    /// When the present keyspace was begun.
    pub keyspace_start_time: Option<Time>,
    /// Up to this token, the present keyspace has been dealt with.
    pub last_token: Option<String>,
    /// The later parts of the ring that have been dealt with too.
    pub done: Vec<TokenSpan>,
    /// Its ranges that have been dealt with.
    pub ranges_done: i64,
    /// All its ranges.
    pub ranges: i64,
    /// Ranges of any keyspace that could not be repaired.
    pub failed_ranges: i64,
    /// Why the last of failedRanges failed.
    pub error: Option<String>,
    /// When it should end, if each keyspace that is left takes as long as the present one.
    pub estimated_end_time: Option<Time>,
    /// It runs no session, so that another task can have its turn.
    pub paused: bool,
    /// Those that run, rest or are to be tried again.
    pub sessions: Vec<RepairSession>,
    /// The range of the oldest session.
    pub range: String,
    /// The pod that repairs it.
    pub pod: String,
    /// Its job.
    pub job: PodProgress,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct TokenSpan {
    /// The token after which it begins.
    pub start: String,
    /// Its last token.
    pub end: String,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct RepairSession {
    /// One range, or several neighbours with the same replicas.
    pub span: TokenSpan,
    /// The pod that repairs it.
    pub pod: String,
    /// Its job.
    pub job: PodProgress,
    /// Until when its replicas get no other session, because of intensityPercent.
    pub rests_until: Option<Time>,
}

/// What to run, and when.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "control.k8ssandra.io",
    version = "v1alpha1",
    kind = "ScheduledTask",
    doc = "Creates a CassandraTask on a schedule.",
    namespaced,
    derive = "Default",
    status = "ScheduleStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.taskDetails.datacenter.name"}"#,
    printcolumn = r#"{"name":"Job","type":"string","jsonPath":".spec.taskDetails.jobs[0].command"}"#,
    printcolumn = r#"{"name":"Schedule","type":"string","jsonPath":".spec.schedule"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Last","type":"date","jsonPath":".status.lastExecution"}"#,
    printcolumn = r#"{"name":"Next","type":"string","jsonPath":".status.nextSchedule"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct ScheduledTaskSpec {
    /// Five cron fields or a name such as @daily, in UTC unless CRON_TZ=ZONE precedes it. Missed runs are made up by one.
    pub schedule: String,
    /// The spec of each task.
    pub task_details: TaskDetails,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct TaskDetails {
    /// Not used.
    pub name: Option<String>,
    #[serde(flatten)]
    pub task: TaskSpec,
}

impl JobStatus for TaskStatus {
    fn waiting(&mut self) -> &mut Option<Waiting> {
        &mut self.waiting
    }
}

impl Job for CassandraTask {
    fn datacenter(&self) -> &str {
        &self.spec.datacenter.name
    }

    fn is_finished(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.completion_time.is_some())
    }
}

impl Job for ScheduledTask {
    fn datacenter(&self) -> &str {
        &self.spec.task_details.task.datacenter.name
    }

    fn is_finished(&self) -> bool {
        false
    }
}
