//! The status of a `CassandraDatacenter`.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use super::{CertificateExpiry, OtherDatacenter, Strings, TlsStatus};

/// What the operator last observed.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct DatacenterStatus {
    /// Ready when nothing is left to do, otherwise Updating.
    pub cassandra_operator_progress: Option<String>,
    /// The datacenter's conditions. The message of Ready says what is waited for or refused.
    pub conditions: Vec<Condition>,
    /// Since when nothing has moved, while something is waited for.
    pub waiting: Option<Waiting>,
    /// The data that is on its way to a node that joins, or from one that leaves.
    pub streaming: Option<Streaming>,
    /// The generation of the spec that this status describes.
    pub observed_generation: Option<i64>,
    /// The number of nodes that are up.
    pub ready_nodes: Option<i32>,
    /// The nodes that have yet to get the data that spec.rebuild asks for.
    pub nodes_to_rebuild: Option<u32>,
    /// The cluster's other datacenters by their names in Cassandra, as gossip last had them.
    pub other_datacenters: Option<BTreeMap<String, OtherDatacenter>>,
    /// The versions that the nodes have, separated by commas while they differ.
    pub version: Option<String>,
    /// How far an upgrade to Cassandra 5.0 has come: Preparing, Reversible, Irreversible, Upgrading, Native, Rewriting
    /// or Finalized.
    pub upgrade_stage: Option<String>,
    /// How far encryption has come. The cluster's other datacenters read this.
    pub tls: Option<TlsStatus>,
    /// For each Secret with certificates that the datacenter uses, the first expiry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub certificates: Vec<CertificateExpiry>,
    /// When the last backup that succeeded began.
    pub last_backup_time: Option<Time>,
    /// When the newest backup began that has passed a verification.
    pub last_verified_backup_time: Option<Time>,
    /// When the last repair began that covered every keyspace and every node, and succeeded.
    pub last_repair_time: Option<Time>,
    /// The ring's members, by pod name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("maxProperties" = 2000))]
    pub node_statuses: BTreeMap<String, NodeStatus>,
    /// Pods whose nodes are being replaced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub node_replacements: Vec<String>,
    /// Pods in which Cassandra has failed since it was last up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed_starts: Vec<String>,
    /// For each pod in failedStarts, how often and when it failed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub start_failures: BTreeMap<String, StartFailure>,
    /// Written by cass-operator; not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tracked_tasks: Vec<TaskReference>,
    /// For each role's Secret, the revision that Cassandra has.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub role_revisions: Strings,
    /// A digest of the seeds' addresses when the nodes last reloaded them.
    pub loaded_seeds: Option<String>,
    /// When a role was last created or changed.
    pub users_upserted: Option<Time>,
    /// Deprecated: the same as usersUpserted.
    pub super_user_upserted: Option<Time>,
    /// When Cassandra was last launched in a pod.
    pub last_server_node_started: Option<Time>,
    /// When rollingRestartRequested was last accepted.
    pub last_rolling_restart: Option<Time>,
    /// Identifies the last rollingRestartRequested. Pods that do not carry it are restarted.
    pub restart_request: Option<String>,
    /// One-shot requests that are still in the manifest and have been served. Removing one there arms it again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub served_requests: Vec<String>,
    /// The keys of finished restores that were asked for in the spec, and how often each has been removed from it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub finished_restores: BTreeMap<String, u32>,
    /// This datacenter's replicas of the system keyspaces, if the operator set them. It follows the size.
    pub system_replicas: Option<u32>,
    /// What deleting this object would do now: none (the volumes stay), keep (everything stays) or delete.
    pub resource_policy: Option<String>,
    /// Written by cass-operator; not used.
    pub quiet_period: Option<Time>,
    /// The part of generated names that stands for the datacenter. It never changes once set.
    pub datacenter_name: Option<String>,
    /// The version of the labels on generated objects.
    pub metadata_version: Option<i64>,
    /// The client Secret for pods that serve the management API over TLS, kept until the last of them is gone.
    pub management_client_secret: Option<String>,
    /// Those of the operator's settings that are not the default, so that the plan command can use them too.
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[schemars(schema_with = "super::schema::free_object")]
    pub operator_settings: Map<String, Value>,
    /// For each generated object that an admission webhook has changed, a digest of what was sent and what was stored.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub admitted: Strings,
    /// Parts of the manifest that are accepted and have no effect.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Waiting {
    /// A digest of what is waited for, and of how far it has come.
    pub digest: String,
    /// When the digest last changed.
    pub since: Time,
}

impl Waiting {
    /// Keeps the time of the `previous` wait if it is the same one.
    pub fn on(digest: String, previous: Option<Self>, now: Time) -> Self {
        previous.filter(|previous| previous.digest == digest).unwrap_or(Self { digest, since: now })
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Streaming {
    /// The pod of the node that joins or leaves.
    pub pod: String,
    /// What the open streams have yet to carry.
    pub bytes_left: u64,
    /// The number of open streams, one for each peer.
    pub streams: u32,
    /// When these figures were read.
    pub observed_time: Time,
}

/// A time as the API server keeps it, in whole seconds.
pub fn stored_time(time: Timestamp) -> Time {
    Time(Timestamp::from_second(time.as_second()).unwrap_or(time))
}

// cass-operator wrote empty reasons and no generation, so this is looser than Kubernetes' own type.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// The condition's name.
    #[serde(rename = "type")]
    pub kind: String,
    /// True or False.
    pub status: String,
    /// The cause, as one word.
    #[serde(default)]
    pub reason: String,
    /// The cause and the remedy, for people.
    #[serde(default)]
    pub message: String,
    /// When the status last changed.
    pub last_transition_time: Option<Time>,
    /// The generation of the spec that this condition describes.
    pub observed_generation: Option<i64>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct NodeStatus {
    /// The node's identity in the ring.
    #[serde(rename = "hostID")]
    pub host_id: Option<String>,
    /// Where the node last ran: its pod's address, or with a node port, that of its Kubernetes node.
    pub ip: Option<String>,
    /// The node's rack.
    #[schemars(length(max = 63))]
    pub rack: Option<String>,
    /// The claim that holds the node's data. A new claim of the same name is not that node. Empty once the data is lost.
    #[serde(rename = "claimUID")]
    pub claim_uid: Option<String>,
}

/// What `claimUID` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordedVolume<'a> {
    /// cass-operator wrote the entry.
    Unrecorded,
    Lost,
    /// The UID of the PVC that holds the data.
    Claim(&'a str),
}

impl NodeStatus {
    pub fn volume(&self) -> RecordedVolume<'_> {
        match self.claim_uid.as_deref() {
            None => RecordedVolume::Unrecorded,
            Some("") => RecordedVolume::Lost,
            Some(uid) => RecordedVolume::Claim(uid),
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StartFailure {
    /// A digest of the pod spec on which it failed.
    pub revision: Option<String>,
    /// Failures in a row on that pod spec. The wait before the next attempt doubles with each.
    pub count: u32,
    /// When the last was noticed.
    pub last_time: Time,
    /// The pod in which it happened.
    #[serde(rename = "podUID")]
    pub pod_uid: String,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct TaskReference {
    /// The task's name.
    pub name: Option<String>,
    /// The task's namespace.
    pub namespace: Option<String>,
}
