//! `MedusaBackupVerification`.

use k8s_openapi::api::core::v1::{PersistentVolumeClaimSpec, ResourceRequirements, Toleration};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
use strum::Display;

use super::{Progress, Strings, schema};

pub const MAX_CHECKED_ROWS: u32 = 5000;

/// What to verify.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "medusa.k8ssandra.io",
    version = "v1alpha1",
    kind = "MedusaBackupVerification",
    doc = "Restores a backup into a scratch datacenter, reads it, and removes that datacenter again, once.",
    namespaced,
    derive = "Default",
    status = "VerificationStatus",
    printcolumn = r#"{"name":"Datacenter","type":"string","jsonPath":".spec.cassandraDatacenter"}"#,
    printcolumn = r#"{"name":"Backup","type":"string","jsonPath":".status.backup"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Started","type":"date","jsonPath":".status.startTime"}"#,
    printcolumn = r#"{"name":"Finished","type":"date","jsonPath":".status.finishTime"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct VerificationSpec {
    /// The CassandraDatacenter in this namespace.
    pub cassandra_datacenter: String,
    /// The MedusaBackup; by default, the datacenter's newest.
    pub backup: Option<String>,
    #[serde(flatten)]
    pub options: VerificationOptions,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct VerificationOptions {
    /// Up to 64 queries that have to return rows.
    #[schemars(length(max = 64))]
    pub checks: Vec<Check>,
    /// Tables that are not read, as keyspace.table.
    pub skip_tables: Vec<String>,
    /// How long it may take before it fails. By default a day.
    #[schemars(range(min = 1))]
    pub active_deadline_seconds: Option<u32>,
    /// What the scratch datacenter has in place of the original's.
    pub overrides: Option<Overrides>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    /// A SELECT statement.
    #[schemars(length(min = 1, max = 4096))]
    pub cql: String,
    /// How many rows it has to return, up to 5000. By default one.
    #[schemars(range(min = 1, max = MAX_CHECKED_ROWS))]
    pub min_rows: Option<u32>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Overrides {
    /// Requests and limits of the cassandra container.
    pub resources: Option<ResourceRequirements>,
    /// Merged into the original's config, as for a smaller heap.
    #[schemars(schema_with = "schema::free_object")]
    pub config: Option<Map<String, Value>>,
    /// The claim that holds each node's data.
    pub cassandra_data_volume_claim_spec: Option<PersistentVolumeClaimSpec>,
    /// Labels that a Kubernetes node must have. The original's node affinity is then dropped.
    pub node_selector: Option<Strings>,
    /// Tolerations of the pods.
    pub tolerations: Option<Vec<Toleration>>,
    /// Lets the pods share a Kubernetes node. Needs cpu and memory in both requests and limits.
    pub allow_multiple_nodes_per_worker: Option<bool>,
    /// Labels for every generated object. The original's are left out, since Services may select on them.
    pub additional_labels: Option<Strings>,
}

/// How far the verification has come.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct VerificationStatus {
    #[serde(flatten)]
    pub progress: Progress,
    /// The MedusaBackup that is verified.
    pub backup: Option<String>,
    /// When that backup began.
    pub backup_time: Option<Time>,
    /// The CassandraDatacenter into which it is restored.
    pub scratch_datacenter: Option<String>,
    /// When the scratch datacenter was first seen Ready.
    pub restored_time: Option<Time>,
    /// What was found. It is set before the scratch datacenter is removed.
    pub outcome: Option<VerificationOutcome>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct VerificationOutcome {
    /// Passed or Failed.
    pub result: Verdict,
    /// What was read, or what failed.
    pub message: String,
    /// When the result was found.
    pub time: Time,
    /// From the creation of the scratch datacenter until it was Ready.
    pub restore_seconds: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, Deserialize, Serialize, JsonSchema)]
pub enum Verdict {
    Passed,
    Failed,
}
