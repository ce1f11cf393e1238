//! Calls to the API server, each with a deadline.

mod eviction;
pub mod guarded;
pub mod ownership;

use std::fmt::Debug;
use std::time::Duration;

use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::authorization::v1::{LocalSubjectAccessReview, SubjectAccessReviewSpec};
use k8s_openapi::api::core::v1::{ConfigMap, Event, Pod};
use kube::api::{
    DeleteParams, ListParams, LogParams, ObjectMeta, Patch, PatchParams, PostParams, Preconditions, Request,
};
use kube::runtime::wait::await_condition;
use kube::{Api, Client, Resource, ResourceExt};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::guarded::{Guarded, Listed};
use crate::api::{keys, unreadable};
use crate::model::names::is_subdomain;
use crate::model::{KeyPatterns, MetadataPatch, Target};

pub const FIELD_MANAGER: &str = "cassandra-operator";
const DEADLINE: Duration = Duration::from_secs(30);
const READ_RETRIES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(1)];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The object is not the one that was planned for. Planning again is all it takes.
    #[error("the object changed meanwhile")]
    Outdated,
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Unauthorized(String),
    /// By RBAC, a quota or an admission plugin.
    #[error("{0}")]
    Forbidden(String),
    /// Not now, as when a disruption budget has no room.
    #[error("{0}")]
    Postponed(String),
    /// Names the object, its field and the remedy.
    #[error("{0}")]
    Unreadable(String),
    /// The CRD of this resource is not installed.
    #[error("the API server does not serve {0}; run `cassandra-operator crds | kubectl apply -f -`")]
    NotServed(String),
    #[error("the API server gave no answer in time")]
    Timeout,
    #[error("the API server cannot be reached: {0}")]
    Transport(Box<kube::Error>),
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => match status.code {
                401 => Self::Unauthorized(status.message),
                403 => Self::Forbidden(status.message),
                404 | 409 => Self::Outdated,
                // A patch that names another UID is reported as an attempt to change it.
                422 if status.message.contains("metadata.uid") => Self::Outdated,
                422 => Self::Invalid(status.message),
                429 => Self::Postponed(status.message),
                _ => Self::Refused(status.message),
            },
            other => Self::Transport(other.into()),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

pub trait Kind:
    Resource<DynamicType = (), Scope = NamespaceResourceScope>
    + Clone
    + Debug
    + Default
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
}
impl<K> Kind for K where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope>
        + Clone
        + Debug
        + Default
        + DeserializeOwned
        + Send
        + Sync
        + 'static
{
}

/// Refuses the stand-in for an unreadable object.
pub fn require_readable<K: Resource<DynamicType = ()>>(object: &K) -> Result<()> {
    unreadable::problem(object.meta())
        .map_or(Ok(()), |problem| Err(Error::Unreadable(format!("{} {}: {problem}", K::kind(&()), object.name_any()))))
}

/// For a call on a whole collection, where 404 cannot mean that an object has gone.
fn served<K: Kind, T>(answer: kube::Result<T>) -> Result<T> {
    match answer {
        Err(kube::Error::Api(status)) if status.code == 404 && !status.message.starts_with("namespaces ") => {
            Err(Error::NotServed(K::plural(&()).into()))
        }
        answer => Ok(answer?),
    }
}

/// A write that went through is a success even if the object is unreadable, and yields its stand-in.
async fn write<K>(request: impl Future<Output = kube::Result<Guarded<K>>>) -> Result<K> {
    Ok(call(request).await?.0)
}

pub async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T> {
    Ok(tokio::time::timeout(DEADLINE, request).await.map_err(|_| Error::Timeout)??)
}

/// A pass makes a dozen reads and needs them all, so an API server that sheds some of its load would starve it.
async fn read<T, F: Future<Output = kube::Result<T>>>(request: impl Fn() -> F) -> Result<T> {
    for pause in READ_RETRIES {
        match call(async { Ok(request().await) }).await? {
            Err(kube::Error::Api(status)) if status.code == 429 || status.code >= 500 => {
                tokio::time::sleep(pause).await
            }
            answer => return Ok(answer?),
        }
    }
    call(request()).await
}

/// One state of one object.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    pub name: String,
    uid: String,
    resource_version: String,
}

impl Version {
    pub fn is_of(&self, object: &ObjectMeta) -> bool {
        (object.uid.as_ref(), object.resource_version.as_ref()) == (Some(&self.uid), Some(&self.resource_version))
    }
}

/// One namespace of the API server.
#[derive(Clone, Copy)]
pub struct Namespace<'a> {
    pub client: &'a Client,
    pub name: &'a str,
}

impl Namespace<'_> {
    fn api<K: Kind>(self) -> Api<Guarded<K>> {
        Api::namespaced(self.client.clone(), self.name)
    }

    fn lists<K: Kind>(self) -> Api<Listed<K>> {
        Api::namespaced(self.client.clone(), self.name)
    }

    pub async fn get<K: Kind>(self, name: &str) -> Result<Option<K>> {
        let found = self.get_or_stand_in(name).await?;
        found.iter().try_for_each(require_readable).map(|()| found)
    }

    pub async fn get_or_stand_in<K: Kind>(self, name: &str) -> Result<Option<K>> {
        // The name may be a user's text, and goes into a URL.
        if !is_subdomain(name) {
            return Ok(None);
        }
        let api = self.api();
        Ok(read(|| api.get_opt(name)).await?.map(|Guarded(object)| object))
    }

    /// Fails if any of the objects is unreadable.
    pub async fn list<K: Kind>(self, selector: &str) -> Result<Vec<K>> {
        let all = self.list_with_stand_ins::<K>(selector).await?;
        all.iter().try_for_each(require_readable).map(|()| all)
    }

    pub async fn list_with_stand_ins<K: Kind>(self, selector: &str) -> Result<Vec<K>> {
        let api = self.lists::<K>();
        let params = ListParams::default().labels(selector);
        match read(|| api.list(&params)).await {
            Err(Error::Outdated) => Err(Error::NotServed(K::plural(&()).into())),
            listed => Ok(listed?.into_iter().map(|Guarded(object)| object).collect()),
        }
    }

    /// The names and resource versions of what `list` would return, for a small part of its cost.
    pub async fn versions<K: Kind>(self, selector: &str) -> Result<Vec<Version>> {
        self.versions_at(K::url_path(&(), Some(self.name)), selector).await
    }

    async fn versions_at(self, path: String, selector: &str) -> Result<Vec<Version>> {
        #[derive(Deserialize)]
        struct List {
            items: Option<Vec<Item>>,
        }
        #[derive(Deserialize)]
        struct Item {
            metadata: Version,
        }
        let (kind, params) = (Request::new(path), ListParams::default().labels(selector));
        let request = || kind.list_metadata(&params).map_err(kube::Error::BuildRequest);
        let List { items } = read(|| async { self.client.request(request()?).await }).await?;
        Ok(items.into_iter().flatten().map(|item| item.metadata).collect())
    }

    /// Fails if the name is taken, which server-side apply would not.
    pub async fn create<K: Kind + Serialize>(self, object: &K, dry_run: bool) -> Result<K> {
        let (api, params) = (self.lists(), PostParams { dry_run, field_manager: Some(FIELD_MANAGER.into()) });
        let answer = call(async { Ok(api.create(&params, &Guarded(object.clone())).await) }).await?;
        Ok(served::<K, _>(answer)?.0)
    }

    /// Whether a ServiceAccount of the namespace `home` may create StatefulSets in this one.
    pub async fn lets_operate(self, home: &str, account: &str) -> Result<bool> {
        let spec = json!({
            "user": format!("system:serviceaccount:{home}:{account}"),
            "groups": ["system:authenticated", "system:serviceaccounts", format!("system:serviceaccounts:{home}")],
            "resourceAttributes": {"namespace": self.name, "verb": "create", "group": "apps", "resource": "statefulsets"},
        });
        let spec: SubjectAccessReviewSpec = serde_json::from_value(spec).map_err(kube::Error::SerdeError)?;
        let review = LocalSubjectAccessReview { spec, ..Default::default() };
        Ok(self.create(&review, false).await?.status.is_none_or(|status| status.allowed))
    }

    /// Applies the object over the live one that has its UID and generation, and its resource version if any.
    /// `ignored` annotations stay as they are.
    pub async fn apply<K: Kind + Serialize>(self, desired: &K, ignored: &KeyPatterns) -> Result<K> {
        let (name, planned) = (desired.name_any(), desired.meta());
        let live = self
            .get::<K>(&name)
            .await?
            .filter(|live| live.meta().uid == planned.uid && live.meta().generation == planned.generation);
        let live = live.ok_or(Error::Outdated)?;
        let mut body = json!(desired);
        body["metadata"]["generation"] = Value::Null;
        match self.apply_over(&live, &body, ignored).await {
            // An edit by hand can leave fields that cannot stand beside ours, such as a second port of one name.
            Err(Error::Invalid(_)) if body.get("spec").is_some() => {
                let live =
                    self.get::<K>(&name).await?.filter(|now| now.meta().uid == planned.uid).ok_or(Error::Outdated)?;
                let replaced = self.replace(&live, "/spec", &body["spec"]).await?;
                self.apply_over(&replaced, &body, ignored).await
            }
            outcome => outcome,
        }
    }

    async fn apply_over<K: Kind>(self, live: &K, body: &Value, ignored: &KeyPatterns) -> Result<K> {
        if let Some(managers) = ownership::before_apply(live.managed_fields(), ignored) {
            self.replace(live, "/metadata/managedFields", &json!(managers)).await?;
        }
        write(self.api().patch(&live.name_any(), &PatchParams::apply(FIELD_MANAGER).force(), &Patch::Apply(body))).await
    }

    /// Replaces one field, unless the object has changed since it was read.
    pub async fn replace<K: Kind>(self, live: &K, path: &str, value: &Value) -> Result<K> {
        self.edit(live, vec![json!({"op": "add", "path": path, "value": value})]).await
    }

    /// Applies a JSON patch to status or to the rest, unless the object has changed since it was read.
    pub async fn edit<K: Kind>(self, live: &K, mut operations: Vec<Value>) -> Result<K> {
        let is_status = operations.iter().all(|operation| operation["path"] == "/status");
        operations
            .push(json!({"op": "replace", "path": "/metadata/resourceVersion", "value": live.resource_version()}));
        let patch = Patch::<()>::Json(serde_json::from_value(operations.into()).map_err(kube::Error::SerdeError)?);
        let (api, name) = (self.api::<K>(), live.name_any());
        if is_status {
            write(api.patch_status(&name, &patch_params(), &patch)).await
        } else {
            write(api.patch(&name, &patch_params(), &patch)).await
        }
    }

    /// Sets some fields of status, unless the object has changed since it was read.
    pub async fn merge_status<K: Kind>(self, live: &K, status: Value) -> Result<K> {
        let patch = Patch::Merge(json!({"metadata": {"resourceVersion": live.resource_version()}, "status": status}));
        write(self.api().patch_status(&live.name_any(), &patch_params(), &patch)).await
    }

    /// The end of a container's log.
    pub async fn log(self, pod: &str, container: &str) -> Result<String> {
        let params = LogParams { container: Some(container.into()), tail_lines: Some(200), ..Default::default() };
        self.log_with(pod, &params).await
    }

    pub async fn log_with(self, pod: &str, params: &LogParams) -> Result<String> {
        call(Api::<Pod>::namespaced(self.client.clone(), self.name).logs(pod, params)).await
    }

    pub async fn patch_metadata<K: Kind>(self, target: &Target, patch: &MetadataPatch) -> Result<K> {
        self.patch(target, json!({"metadata": {"labels": patch.labels, "annotations": patch.annotations}})).await
    }

    /// Patches the metadata, and in the same write makes cass-operator's fields ours.
    pub async fn adopt<K: Kind>(self, target: &Target, patch: &MetadataPatch) -> Result<K> {
        let live = self.get::<K>(&target.name).await?.ok_or(Error::Outdated)?;
        let metadata = json!({
            "uid": target.uid,
            "resourceVersion": live.resource_version(),
            "managedFields": ownership::inherited(live.managed_fields()),
            "labels": patch.labels,
            "annotations": patch.annotations,
        });
        write(self.api().patch(&target.name, &patch_params(), &Patch::Merge(json!({"metadata": metadata})))).await
    }

    /// A strategic merge patch.
    pub async fn patch<K: Kind>(self, target: &Target, mut patch: Value) -> Result<K> {
        patch["metadata"]["uid"] = json!(target.uid);
        write(self.api().patch(&target.name, &patch_params(), &Patch::Strategic(patch))).await
    }

    /// Why the last attempt to make a pod for the StatefulSet with this UID failed, if it did.
    pub async fn pod_refusal(self, uid: &str) -> Result<Option<String>> {
        let params = ListParams::default().fields(&format!("involvedObject.uid={uid}"));
        let events = call(self.lists::<Event>().list(&params)).await?.into_iter().map(|Guarded(event)| event);
        let has_failed = |event: &Event| event.reason.as_deref() == Some("FailedCreate");
        let attempts = events.filter(|it| has_failed(it) || it.reason.as_deref() == Some("SuccessfulCreate"));
        let last = attempts.max_by_key(|event| (event.last_timestamp.clone(), has_failed(event)));
        Ok(last.filter(has_failed).and_then(|event| event.message))
    }

    /// Replaces a StatefulSet and leaves its pods. If this is cut short, the next pass finds it absent and creates it.
    /// Returns the ConfigMap with what has to outlive the old one, and the new one.
    pub async fn recreate(self, old: &Target, new: &StatefulSet) -> Result<(ConfigMap, StatefulSet)> {
        // The API server checks the name last, so a conflict shows that it would accept everything else.
        match self.create(new, true).await {
            Ok(_) | Err(Error::Outdated) => {}
            Err(refusal) => return Err(refusal),
        }
        let live = self.get::<StatefulSet>(&old.name).await?.ok_or(Error::Outdated)?;
        let (note, params) = (ownership::handover(&live, new), PatchParams::apply(FIELD_MANAGER).force());
        let note = write(self.api().patch(&note.name_any(), &params, &Patch::Apply(&note))).await?;
        self.delete::<StatefulSet>(old, DeleteParams::orphan()).await?;
        let is_gone = |set: Option<&Listed<StatefulSet>>| set.is_none_or(|set| set.uid().as_ref() != Some(&old.uid));
        let gone = await_condition(self.lists::<StatefulSet>(), &old.name, is_gone);
        tokio::time::timeout(DEADLINE, gone).await.ok().and_then(|gone| gone.ok()).ok_or(Error::Outdated)?;
        Ok((note, self.create(new, false).await?))
    }

    pub async fn carry_over(self, set: &Target, theirs: &Value) -> Result<StatefulSet> {
        // Under our name they would be removed at the next apply.
        let params = PatchParams { field_manager: Some("carried-over".into()), ..Default::default() };
        let mut patch = theirs.clone();
        json_patch::merge(&mut patch, &json!({"metadata": {"uid": set.uid}}));
        write(self.api().patch(&set.name, &params, &Patch::Merge(patch))).await
    }

    /// Deletes this very object, and no other of its name.
    pub async fn delete_object<K: Kind>(self, object: &K) -> Result<()> {
        let target = Target { kind: "", name: object.name_any(), uid: object.uid().unwrap_or_default() };
        self.delete::<K>(&target, DeleteParams::background()).await.map(drop)
    }

    /// Returns the object if it lingers, as a pod does while it shuts down.
    pub async fn delete<K: Kind>(self, target: &Target, params: DeleteParams) -> Result<Option<K>> {
        let params = params.preconditions(Preconditions { uid: Some(target.uid.clone()), resource_version: None });
        let lingering = call(self.api::<K>().delete(&target.name, &params)).await?.left().map(|it| it.0);
        Ok(lingering.filter(|object| object.meta().deletion_timestamp.is_some()))
    }
}

/// The operation of a JSON patch that adds or removes our finalizer.
pub fn finalizers(object: &impl Resource, wanted: bool) -> Value {
    let others = object.finalizers().iter().map(String::as_str).filter(|name| *name != keys::FINALIZER);
    let finalizers: Vec<_> = others.chain(wanted.then_some(keys::FINALIZER)).collect();
    json!({"op": "add", "path": "/metadata/finalizers", "value": finalizers})
}

fn patch_params() -> PatchParams {
    PatchParams { field_manager: Some(FIELD_MANAGER.into()), ..Default::default() }
}
