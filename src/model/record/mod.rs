//! What the operator writes down on PVCs and pods. Nothing else reads or writes these annotations.
//!
//! Status can be lost, and a data PVC lasts exactly as long as its data, so a node's identity is kept on the PVC.
//! Users' objects store these keys and values, so they never change.

mod read;
mod write;

use k8s_openapi::jiff::Timestamp;
use kube::api::ObjectMeta;
use strum::{Display, EnumString, IntoStaticStr};

pub use self::read::Record;
use super::upgrade::Upgrade;
use crate::api::Strings;

macro_rules! key {
    ($name:literal) => {
        concat!("cassandra.datastax.com/", $name)
    };
}

// Messages tell users to edit these two.
pub const LOST_MEMBER: &str = key!("lost-member");
pub const REPAIR_TASK: &str = key!("repair-task");
// A new value of these three asks for a restart.
pub(super) const CERTIFICATES: &str = key!("certificates");
pub(super) const RESTART_REQUEST: &str = key!("restart-request");
pub(super) const RESTORE_KEY: &str = key!("restore-key");
const ANSWERED: &str = key!("answered");
const CLEANUP_JOB: &str = key!("cleanup-job");
const CLUSTER_NAME: &str = key!("cluster-name");
const DATACENTER_NAME: &str = key!("datacenter-name");
const DECOMMISSION_JOB: &str = key!("decommission-job");
const DOWN: &str = key!("down");
const HOST_ID: &str = key!("host-id");
const INPUTS_DIGEST: &str = key!("inputs-digest");
const JOIN_IDLE: &str = key!("join-idle");
const JOINING_FROM: &str = key!("joining-from");
const LAUNCHED_AT_RESTART: &str = key!("launched-at-restart");
const LEAVING: &str = key!("leaving");
const LOGS_QUERIES: &str = key!("logs-queries");
const MANAGED_ANNOTATIONS: &str = key!("managed-annotations");
const MANAGED_LABELS: &str = key!("managed-labels");
const METADATA_REFUSED: &str = key!("metadata-refused");
const NAME_STEM: &str = key!("name-stem");
const PLANNED_TOKENS: &str = key!("planned-tokens");
const POD: &str = key!("pod");
const REBUILD: &str = key!("rebuild");
const RENDERING_DIGEST: &str = key!("rendering-digest");
const RING_ADDRESS: &str = key!("ring-address");
const SERVED_JOBS: &str = key!("served-jobs");
const SERVED_RESTORE: &str = key!("served-restore");
const SERVER_VERSION: &str = key!("server-version");
const START_REFUSED: &str = key!("start-refused");
const STREAM_RESET: &str = key!("stream-reset");
const TOKENS: &str = key!("tokens");
const UPGRADE: &str = key!("upgrade");
const UPGRADE_SNAPSHOT: &str = key!("upgrade-snapshot");

/// How far a node is on its way out of the ring.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Leaving {
    /// From before the node is asked to leave.
    #[strum(serialize = "true")]
    Requested,
    /// Peers have seen it go.
    Left,
    /// The node said that it left, and no peer could be asked.
    Unconfirmed,
}

/// A pod's `node-state` label, as cass-operator has it.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, IntoStaticStr)]
pub enum NodeState {
    #[strum(serialize = "Ready-to-Start")]
    ReadyToStart,
    /// From the call that launches Cassandra until the node is up.
    Starting,
    Started,
    #[strum(serialize = "Started-not-Ready")]
    StartedNotReady,
    Decommissioning,
}

/// The management API's job that decommissions a node.
pub struct DecommissionJob<'a> {
    pub id: &'a str,
    pub began: Option<Timestamp>,
    /// When it was seen to have failed.
    pub failed: Option<Timestamp>,
}

impl<'a> DecommissionJob<'a> {
    pub fn begun(id: &'a str, time: Timestamp) -> Self {
        Self { id, began: Some(time), failed: None }
    }
}

/// Since when a join has shown this many signs of having failed.
#[derive(Clone, Copy, PartialEq)]
pub struct JoinIdle {
    pub signs: usize,
    pub since: Timestamp,
    /// When they were found to have lasted too long.
    pub overdue: Option<Timestamp>,
}

/// Why a member is down, where the pod spec does not tell.
#[derive(Clone, Copy, PartialEq)]
pub enum Down<'a> {
    /// Its pod could not run on the spec that had worked, so a later edit is not to blame for that.
    Stranded,
    /// The operator ended the pod with this UID, with no change of spec.
    Restarted(&'a str),
}

/// How far a node of a new datacenter is in what `spec.rebuild` asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Rebuild<'a> {
    Pending,
    /// It has streamed what the request with this digest asks for.
    Streamed(&'a str),
    /// Every node of the datacenter has.
    Finished,
}

/// Whether Cassandra runs with the option that lets it stream ranges a second time.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum StreamReset {
    /// A rebuild has failed for want of it.
    Wanted,
    On,
}

/// A member's `num_tokens`, which can never change.
#[derive(Clone, Copy, PartialEq)]
pub struct Tokens {
    pub count: usize,
    /// The series on which the datacenter was first seen, whose default the count may be.
    pub series: (u32, u32),
}

/// The annotations that record what a pod was made from.
pub(super) fn stamps(inputs: &str, rendering: &str, version: &str) -> [(String, String); 3] {
    [(INPUTS_DIGEST, inputs), (RENDERING_DIGEST, rendering), (SERVER_VERSION, version)]
        .map(|(key, value)| (key.into(), value.into()))
}

/// The annotation that `Record::upgrade` reads.
pub fn upgrade_stamp(Upgrade { stage, from }: &Upgrade) -> (String, String) {
    (UPGRADE.into(), format!("{stage} {from}"))
}

/// Lists all of a template's labels and annotations as coming from the spec.
pub fn with_managed_keys(mut template: ObjectMeta) -> ObjectMeta {
    let list = |entries: &Option<Strings>| joined(entries.iter().flat_map(Strings::keys).map(String::as_str));
    let lists = [(MANAGED_LABELS, list(&template.labels)), (MANAGED_ANNOTATIONS, list(&template.annotations))];
    template.annotations.get_or_insert_default().extend(lists.map(|(key, list)| (key.into(), list)));
    template
}

pub fn is_list_of_managed_keys(key: &str) -> bool {
    [MANAGED_LABELS, MANAGED_ANNOTATIONS].contains(&key)
}

fn joined<'k>(items: impl IntoIterator<Item = &'k str>) -> String {
    Vec::from_iter(items).join(",")
}
