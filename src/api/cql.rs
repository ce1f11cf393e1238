//! `CassandraRole` and `CassandraKeyspace`.

use std::collections::{BTreeMap, BTreeSet};

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Condition, Strings};

/// The role, as far as this resource is to decide it.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "cassandra.datastax.com",
    version = "v1beta1",
    kind = "CassandraRole",
    doc = "A role in a Cassandra cluster, which the operator need not run.",
    shortname = "cassrole",
    namespaced,
    derive = "Default",
    status = "RoleStatus",
    printcolumn = r#"{"name":"Cluster","type":"string","jsonPath":".status.cluster.name"}"#,
    printcolumn = r#"{"name":"Origin","type":"string","jsonPath":".status.origin"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Age","type":"date","jsonPath":".metadata.creationTimestamp"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct RoleSpec {
    /// Its name in Cassandra; by default, that of this resource. It cannot change.
    #[schemars(length(min = 1, max = 256))]
    pub name: Option<String>,
    #[serde(flatten)]
    pub target: CqlTarget,
    /// Whether it may log in. By default an adopted role stays as it is, and a new one may if it has a passwordSecret.
    pub login: Option<bool>,
    /// Whether it may do everything. By default an adopted role stays as it is, and a new one may not.
    pub superuser: Option<bool>,
    /// Where its password is. Without this, a new role that may log in gets one in the Secret NAME-credentials.
    pub password_secret: Option<PasswordSecret>,
    /// The roles whose rights it has too.
    #[serde(default)]
    pub member_of: Vec<String>,
    /// Its own rights.
    #[serde(default)]
    pub grants: Vec<Grant>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct PasswordSecret {
    /// A Secret in this namespace.
    pub name: String,
    /// By default, password.
    pub key: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Grant {
    /// ALL, or any of ALTER, AUTHORIZE, CREATE, DESCRIBE, DROP, EXECUTE, MODIFY, SELECT, SELECT_MASKED and UNMASK.
    pub permissions: Vec<String>,
    /// The keyspace that the permissions are on, or that holds the table or the functions.
    pub keyspace: Option<String>,
    /// The table that the permissions are on.
    pub table: Option<String>,
    /// The role that the permissions are on.
    pub role: Option<String>,
    /// For permissions on everything of a kind.
    pub all: Option<Everything>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Everything {
    Keyspaces,
    Roles,
    Functions,
    Mbeans,
}

/// The keyspace, as far as this resource is to decide it.
#[skip_serializing_none]
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "cassandra.datastax.com",
    version = "v1beta1",
    kind = "CassandraKeyspace",
    doc = "A keyspace in a Cassandra cluster, which the operator need not run.",
    shortname = "cassks",
    namespaced,
    derive = "Default",
    status = "KeyspaceStatus",
    printcolumn = r#"{"name":"Cluster","type":"string","jsonPath":".status.cluster.name"}"#,
    printcolumn = r#"{"name":"Origin","type":"string","jsonPath":".status.origin"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[0].reason"}"#,
    printcolumn = r#"{"name":"Age","type":"date","jsonPath":".metadata.creationTimestamp"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[0].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct KeyspaceSpec {
    /// Its name in Cassandra, where case counts; by default, that of this resource. It cannot change.
    #[schemars(length(min = 1, max = 256))]
    pub name: Option<String>,
    #[serde(flatten)]
    pub target: CqlTarget,
    /// The number of replicas, by the name that a datacenter has in Cassandra.
    pub replication: Option<BTreeMap<String, i64>>,
    /// Whether writes go through the commit log. By default an adopted keyspace stays as it is, and in a new one they do.
    pub durable_writes: Option<bool>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct CqlTarget {
    /// A CassandraDatacenter of the cluster. Set this or external.
    pub datacenter: Option<ManagedTarget>,
    /// A cluster that is reached by its addresses. Set this or datacenter.
    pub external: Option<ExternalTarget>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct ManagedTarget {
    /// Its name.
    pub name: String,
    /// By default this namespace. A datacenter in another has to list this one in its allowedNamespaces.
    pub namespace: Option<String>,
    /// For a datacenter with client encryption and a keystore of your own.
    pub tls: Option<CqlTls>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExternalTarget {
    /// Each a host, or a host and a port other than 9042. They are tried in order.
    #[schemars(length(min = 1, max = 16))]
    pub contact_points: Vec<String>,
    /// A Secret in this namespace with the username and password of a role that may make the changes.
    pub credentials_secret: Option<String>,
    /// Turns on TLS.
    pub tls: Option<CqlTls>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CqlTls {
    /// A Secret in this namespace with ca.crt and, if the nodes ask for a client certificate, tls.crt and tls.key.
    pub secret: String,
    /// Whether a node's certificate has to name it. By default it does in an external cluster, and else not.
    pub verify_hostname: Option<bool>,
    /// The name that a node's certificate has to have, if not that of the contact point.
    pub server_name: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct CqlStatus {
    /// Ready. Its message says what is waited for or refused.
    pub conditions: Vec<Condition>,
    /// The generation of the spec that this status describes.
    pub observed_generation: Option<i64>,
    /// Created, or Adopted if it was there before.
    pub origin: Option<String>,
    /// The cluster that the rest of this status is about.
    pub cluster: Option<ClusterIdentity>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct ClusterIdentity {
    /// Its name.
    pub name: String,
    /// A few of its members, by which it is known under any address.
    #[serde(rename = "hostIDs")]
    pub host_ids: Vec<String>,
}

/// What the operator last observed.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct RoleStatus {
    #[serde(flatten)]
    pub common: CqlStatus,
    /// The role as it is. Absent if it does not exist.
    pub live: Option<Rights>,
    /// What this resource has asked for, and so takes away when it no longer does.
    pub declared: Rights,
    /// What the role has besides.
    pub added_by_hand: Rights,
    /// The Secret that holds its password. Absent if the password is left alone.
    pub password_secret: Option<String>,
    /// The revisions of the password's Secret and of Cassandra's hash that were last found to agree.
    pub password_revision: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Rights {
    /// Whether it may log in.
    pub login: bool,
    /// Whether it is itself a superuser.
    pub superuser: bool,
    /// The roles that are granted to it.
    pub member_of: BTreeSet<String>,
    /// Its permissions, such as "SELECT on keyspace shop".
    pub grants: BTreeSet<String>,
}

/// What the operator last observed.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct KeyspaceStatus {
    #[serde(flatten)]
    pub common: CqlStatus,
    /// The keyspace as it is. Absent if it does not exist.
    pub live: Option<LiveKeyspace>,
    /// What this resource has asked for, and so takes away when it no longer does.
    pub declared: DeclaredKeyspace,
    /// The other datacenters that have replicas.
    pub added_by_hand: BTreeSet<String>,
    /// By CassandraDatacenter, the CassandraTask that has yet to bring the data to new replicas.
    pub repairs: Strings,
    /// The name in Cassandra of each CassandraDatacenter in repairs.
    pub repair_targets: Strings,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct LiveKeyspace {
    /// The class of its replication.
    pub strategy: String,
    /// The strategy's options, which are usually the replicas by datacenter.
    pub replication: Strings,
    /// Whether writes go through the commit log.
    pub durable_writes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct DeclaredKeyspace {
    /// The datacenters whose replicas it has set.
    pub datacenters: BTreeSet<String>,
    /// Whether it has turned durable writes off.
    pub skips_commit_log: bool,
}
