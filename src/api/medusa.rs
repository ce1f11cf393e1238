//! `spec.medusa` and `spec.cloneFrom`. Doc comments here are what `kubectl explain` shows.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{EnvVar, ResourceRequirements};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Strings, schema};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Medusa {
    /// Where backups are kept.
    pub storage: BackupStorage,
    /// What a purge task removes. By default, nothing.
    #[serde(default)]
    pub retention: Retention,
    /// The image of both containers, in place of the operator's default.
    pub image: Option<String>,
    /// Requests and limits of both containers.
    pub resources: Option<ResourceRequirements>,
    /// For client encryption: a Secret with ca.crt and, if Cassandra asks for a certificate, tls.crt and tls.key.
    pub cql_secret: Option<String>,
    /// Mutual TLS between the operator and Medusa.
    pub grpc: Option<GrpcTls>,
    /// Further entries of medusa.ini, by section. They replace the operator's.
    #[serde(default)]
    pub settings: BTreeMap<String, Strings>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CloneFrom {
    /// The backup's name in storage.
    pub backup: String,
    /// Where the backup is, with the prefix under which its cluster wrote it.
    pub storage: BackupStorage,
    /// Checks the backup's files against their checksums, and starts no node if one differs.
    #[serde(default)]
    pub verify: bool,
    /// Medusa's image, in place of the operator's default.
    pub image: Option<String>,
    /// Requests and limits of Medusa's containers.
    pub resources: Option<ResourceRequirements>,
    /// Further variables of Medusa's containers, such as HTTPS_PROXY.
    #[serde(default)]
    pub env: Vec<EnvVar>,
    /// Mutual TLS between the operator and the Medusa that looks the backup up.
    pub grpc: Option<GrpcTls>,
    /// Further entries of the section storage in medusa.ini. They replace the operator's.
    #[serde(default)]
    pub settings: Strings,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BackupStorage {
    /// s3, s3_compatible, s3_rgw, google_storage, azure_blobs, ibm_storage or local.
    pub provider: String,
    /// The bucket, or for local the folder in the volume.
    pub bucket: String,
    /// The folder in the bucket. In spec.medusa it is by default the cluster's name. Not for local.
    pub prefix: Option<String>,
    /// A Secret whose key `credentials` holds the provider's credentials file.
    pub credentials_secret: Option<String>,
    /// The bucket's region.
    pub region: Option<String>,
    /// The server of an S3-compatible store.
    pub host: Option<String>,
    /// The port of an S3-compatible store.
    pub port: Option<i32>,
    /// Whether an S3-compatible store is reached over TLS. By default it is.
    pub secure: Option<bool>,
    /// A Secret whose key `ca.crt` holds the private authority of an S3-compatible store's certificate.
    pub ca_secret: Option<String>,
    /// For local: the source of a volume that every pod shares, such as nfs.
    #[serde(default)]
    #[schemars(schema_with = "schema::volume_source")]
    pub volume: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Retention {
    /// Backups older than this are purged.
    pub max_age_days: Option<i32>,
    /// Backups beyond this many are purged, oldest first.
    pub max_count: Option<i32>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GrpcTls {
    /// Medusa's Secret, with ca.crt, tls.crt and tls.key.
    pub server_secret: String,
    /// The operator's Secret, with ca.crt, tls.crt and tls.key.
    pub client_secret: String,
}
