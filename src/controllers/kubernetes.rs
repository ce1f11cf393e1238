//! Calls to the API server, each with a deadline.

use std::fmt::Debug;
use std::time::Duration;

use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use kube::api::{DeleteParams, ListParams, Patch, PatchParams, PostParams, Preconditions};
use kube::{Api, Client, Resource, ResourceExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::plan::{MetadataPatch, Target};

pub const FIELD_MANAGER: &str = "cassandra-operator";
const DEADLINE: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The object is not the one that was planned for. Planning again is all it takes.
    #[error("the object changed meanwhile")]
    Outdated,
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Refused(String),
    #[error("the API server gave no answer in time")]
    Timeout,
    #[error("the API server cannot be reached: {0}")]
    Transport(Box<kube::Error>),
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => match status.code {
                404 | 409 => Self::Outdated,
                // A patch that names another UID is reported as an attempt to change it.
                422 if status.message.contains("metadata.uid") => Self::Outdated,
                422 => Self::Invalid(status.message),
                _ => Self::Refused(status.message),
            },
            other => Self::Transport(other.into()),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

pub trait Kind:
    Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + DeserializeOwned + Send + Sync + 'static
{
}
impl<K> Kind for K where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope>
        + Clone
        + Debug
        + DeserializeOwned
        + Send
        + Sync
        + 'static
{
}

pub async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T> {
    Ok(tokio::time::timeout(DEADLINE, request).await.map_err(|_| Error::Timeout)??)
}

/// One namespace of the API server.
#[derive(Clone, Copy)]
pub struct Namespace<'a> {
    pub client: &'a Client,
    pub name: &'a str,
}

impl Namespace<'_> {
    fn api<K: Kind>(self) -> Api<K> {
        Api::namespaced(self.client.clone(), self.name)
    }

    pub async fn get<K: Kind>(self, name: &str) -> Result<Option<K>> {
        call(self.api().get_opt(name)).await
    }

    pub async fn list<K: Kind>(self, selector: &str) -> Result<Vec<K>> {
        Ok(call(self.api().list(&ListParams::default().labels(selector))).await?.items)
    }

    /// Fails if the name is taken, which server-side apply would not.
    pub async fn create<K: Kind + Serialize>(self, object: &K, dry_run: bool) -> Result<K> {
        call(self.api().create(&PostParams { dry_run, field_manager: Some(FIELD_MANAGER.into()) }, object)).await
    }

    /// Applies the object over the live one that has its UID and generation.
    pub async fn apply<K: Kind + Serialize>(self, desired: &K) -> Result<K> {
        let (name, planned) = (desired.name_any(), desired.meta());
        let live = self
            .get::<K>(&name)
            .await?
            .filter(|live| live.meta().uid == planned.uid && live.meta().generation == planned.generation);
        let live = live.ok_or(Error::Outdated)?;
        let mut body = json!(desired);
        body["metadata"]["generation"] = Value::Null;
        match self.apply_over(&live, &body).await {
            // An edit by hand can leave fields that cannot stand beside ours, such as a second port of one name.
            Err(Error::Invalid(_)) if body.get("spec").is_some() => {
                let live =
                    self.get::<K>(&name).await?.filter(|now| now.meta().uid == planned.uid).ok_or(Error::Outdated)?;
                let replaced = self.replace(&live, "/spec", &body["spec"]).await?;
                self.apply_over(&replaced, &body).await
            }
            outcome => outcome,
        }
    }

    async fn apply_over<K: Kind>(self, live: &K, body: &Value) -> Result<K> {
        if let Some(managers) = with_updates_as_applied(live.managed_fields()) {
            self.replace(live, "/metadata/managedFields", &json!(managers)).await?;
        }
        call(self.api().patch(&live.name_any(), &PatchParams::apply(FIELD_MANAGER).force(), &Patch::Apply(body))).await
    }

    /// Replaces one field, unless the object has changed since it was read.
    pub async fn replace<K: Kind>(self, live: &K, path: &str, value: &Value) -> Result<K> {
        let operations = json!([
            {"op": "replace", "path": "/metadata/resourceVersion", "value": live.resource_version()},
            {"op": "add", "path": path, "value": value},
        ]);
        let patch = Patch::<()>::Json(serde_json::from_value(operations).map_err(kube::Error::SerdeError)?);
        let (api, name) = (self.api::<K>(), live.name_any());
        if path == "/status" {
            call(api.patch_status(&name, &patch_params(), &patch)).await
        } else {
            call(api.patch(&name, &patch_params(), &patch)).await
        }
    }

    pub async fn patch_metadata<K: Kind>(self, target: &Target, patch: &MetadataPatch) -> Result<K> {
        let patch = json!({"metadata": {"uid": target.uid, "labels": patch.labels, "annotations": patch.annotations}});
        call(self.api().patch(&target.name, &patch_params(), &Patch::Merge(patch))).await
    }

    /// Returns the object if it lingers, as a pod does while it shuts down.
    pub async fn delete<K: Kind>(self, target: &Target, params: DeleteParams) -> Result<Option<K>> {
        let params = params.preconditions(Preconditions { uid: Some(target.uid.clone()), resource_version: None });
        let lingering = call(self.api::<K>().delete(&target.name, &params)).await?.left();
        Ok(lingering.filter(|object| object.meta().deletion_timestamp.is_some()))
    }
}

fn patch_params() -> PatchParams {
    PatchParams { field_manager: Some(FIELD_MANAGER.into()), ..Default::default() }
}

/// Server-side apply removes only what the same manager applied. This counts what we created or replaced as applied.
fn with_updates_as_applied(managers: &[ManagedFieldsEntry]) -> Option<Vec<ManagedFieldsEntry>> {
    let is_ours =
        |entry: &ManagedFieldsEntry| entry.manager.as_deref() == Some(FIELD_MANAGER) && entry.subresource.is_none();
    let (ours, mut others): (Vec<_>, Vec<_>) = managers.iter().cloned().partition(is_ours);
    let update = ours.iter().find(|entry| entry.operation.as_deref() == Some("Update"))?;
    let mut fields = json!({});
    ours.iter().filter_map(|entry| entry.fields_v1.as_ref()).for_each(|owned| json_patch::merge(&mut fields, &owned.0));
    others.push(ManagedFieldsEntry {
        operation: Some("Apply".into()),
        fields_v1: Some(FieldsV1(fields)),
        ..update.clone()
    });
    Some(others)
}
