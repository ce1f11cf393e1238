//! Reading a datacenter so that a bad one becomes a problem to report, not an error that ends a watch.

use std::fmt;

use kube::Resource;
use kube::api::{ObjectMeta, TypeMeta};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    CassandraDatacenter, DatacenterSpec, DatacenterStatus, LegacyRestoreEnv, MedusaBackupVerification, drop_fillers,
    keys, non_empty, unreadable,
};

/// Something wrong with, or ignored in, one field of a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub field: String,
    /// What is wrong, then the remedy.
    pub message: String,
}

impl Problem {
    pub fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message)
    }
}

/// A `CassandraDatacenter` as the user wrote it, whether or not its spec can be read.
#[derive(Clone, Debug, Deserialize, Resource)]
#[resource(inherit = CassandraDatacenter)]
#[serde(from = "Unparsed")]
pub struct Manifest {
    pub metadata: ObjectMeta,
    pub spec: Result<DatacenterSpec, Problem>,
    /// Known even if the spec is unreadable, so that the cluster's other datacenters still count this one.
    pub cluster_name: String,
    pub unknown_fields: Vec<String>,
    /// These are not in `spec`.
    pub restore_env: Option<LegacyRestoreEnv>,
    pub status: DatacenterStatus,
}

impl Manifest {
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.as_ref()?.get(key).map(String::as_str)
    }

    pub fn is_set(&self, annotation: &str) -> bool {
        self.annotation(annotation) == Some("true")
    }

    pub fn is_deleted(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.annotation(keys::RECONCILIATION_POLICY) == Some("skip")
    }

    /// Whether k8ssandra-operator made it, and so manages its system keyspaces, its seeds and its removal.
    pub fn is_under_k8ssandra(&self) -> bool {
        self.metadata.labels.as_ref().is_some_and(|labels| labels.contains_key(keys::K8SSANDRA_CLUSTER))
    }

    /// Whether a verification made it, and will remove it again.
    pub fn is_scratch(&self) -> bool {
        self.metadata.owner_references.iter().flatten().any(|owner| owner.kind == MedusaBackupVerification::kind(&()))
    }

    pub fn name_in_cassandra(&self) -> &str {
        let given = self.spec.as_ref().ok().and_then(|spec| non_empty(&spec.datacenter_name));
        given.or(self.metadata.name.as_deref()).unwrap_or_default()
    }

    pub fn unknown_fields(&self) -> impl Iterator<Item = Problem> {
        self.unknown_fields.iter().map(|field| Problem::new(field, "unknown field, ignored; check its spelling"))
    }

    /// The Secret with which the operator calls Medusa over TLS.
    pub fn medusa_client_secret(&self) -> Option<&str> {
        let tls = self.spec.as_ref().ok().and_then(|spec| spec.medusa.as_ref()?.grpc.as_ref());
        tls.map(|tls| tls.client_secret.as_str()).or(self.annotation(keys::MEDUSA_CLIENT_SECRET))
    }

    /// The Secret with which the operator calls pods that serve the management API over TLS.
    pub fn management_client_secret(&self) -> Option<&str> {
        let tls = self.spec.as_ref().ok().and_then(|spec| spec.management_api_auth.manual.as_ref());
        tls.map(|tls| tls.client_secret_name.as_str()).or(self.status.management_client_secret.as_deref())
    }
}

impl Default for Manifest {
    fn default() -> Self {
        Unparsed::default().into()
    }
}

/// A `CassandraDatacenter` to be created. Its spec is untyped, so that it gains no defaults.
#[derive(Clone, Debug, Default, Deserialize, Serialize, Resource)]
#[resource(inherit = CassandraDatacenter)]
pub struct NewDatacenter {
    #[serde(flatten)]
    types: TypeMeta,
    pub metadata: ObjectMeta,
    pub spec: Value,
}

impl NewDatacenter {
    pub fn new(metadata: ObjectMeta, spec: Value) -> Self {
        Self { types: TypeMeta::resource::<CassandraDatacenter>(), metadata, spec }
    }
}

#[derive(Default, Deserialize)]
struct Unparsed {
    #[serde(default)]
    metadata: ObjectMeta,
    #[serde(default)]
    spec: Value,
    #[serde(default)]
    status: Value,
}

impl From<Unparsed> for Manifest {
    fn from(Unparsed { mut metadata, mut spec, status }: Unparsed) -> Self {
        let restore_env = LegacyRestoreEnv::take(&metadata, &mut spec);
        metadata.managed_fields = None;
        whole_floats_to_integers(&mut spec);
        drop_fillers(&mut spec);
        let cluster_name = spec["clusterName"].as_str().unwrap_or_default().to_owned();
        let mut unknown_fields = Vec::new();
        let mut note_unknown = |path: serde_ignored::Path| unknown_fields.push(field_path(&path));
        let spec = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(spec, &mut note_unknown)).map_err(
            |error| {
                let field = format!("spec.{}", error.path());
                let field = field.trim_end_matches('.');
                Problem::new(field, format!("{}; correct it as `kubectl explain cassdc.spec` describes", error.inner()))
            },
        );
        let spec = unreadable::take_problem(&mut metadata).map_or(spec, Err);
        // Status is the operator's own, and it rebuilds a field that is lost.
        let status = unreadable::readable_part(status);
        Self { metadata, spec, cluster_name, unknown_fields, restore_env, status }
    }
}

fn field_path(path: &serde_ignored::Path) -> String {
    use serde_ignored::Path::*;
    match path {
        Root => "spec".into(),
        Seq { parent, index } => format!("{}[{index}]", field_path(parent)),
        Map { parent, key } => format!("{}.{key}", field_path(parent)),
        Some { parent } | NewtypeStruct { parent } | NewtypeVariant { parent } => field_path(parent),
    }
}

/// Helm and Terraform write 3600000 as 3.6e+06, which Cassandra refuses for an integer.
pub fn whole_floats_to_integers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(float) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() <= i64::MAX as f64)
            {
                *value = (float as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(whole_floats_to_integers),
        Value::Object(fields) => fields.values_mut().for_each(whole_floats_to_integers),
        _ => {}
    }
}
