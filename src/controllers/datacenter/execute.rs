//! Carries out a plan's steps.

use std::net::Ipv4Addr;

use futures::{StreamExt, stream};
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::DeleteParams;
use serde_json::json;

use super::probe::management_api;
use crate::build::{Object, with_object};
use crate::clients::kubernetes::{Error, Namespace, Result};
use crate::clients::{self, JobRequest, ManagementApi};
use crate::controllers::context::{Context, Written};
use crate::controllers::credentials;
use crate::model::record::{DecommissionJob, Leaving};
use crate::model::ring::Profile;
use crate::model::upgrade::SNAPSHOT;
use crate::model::{self, Metadata, MetadataPatch, Target};
use crate::plan;
use crate::plan::output::{Action, Plan, Step};
use crate::plan::snapshot::World;

/// Enough to start a large datacenter's nodes together, without flooding the API server.
const CONCURRENT_LANES: usize = 32;

/// Runs every lane and records each outcome in the plan's report. Returns a failure if there was one, preferring a real
/// one to `Outdated`.
pub async fn execute(context: &Context, world: &World, plan: &mut Plan) -> Result<()> {
    let (namespace, (eviction, writes)) = (context.namespace(&*world.manifest), Default::default());
    let executor = Executor { context, world, namespace, eviction, writes };
    let lanes: Vec<_> = plan.lanes.values().map(|steps| executor.run_lane(steps)).collect();
    let lanes: Vec<_> = stream::iter(lanes).buffered(CONCURRENT_LANES).collect().await;
    for (sent, stored) in executor.writes.lock().iter() {
        plan::note_write(&mut plan.report.status, sent, stored);
    }
    let mut outcome = Ok(());
    for (step, result) in lanes.into_iter().flatten() {
        match (&result, &step.action) {
            (Ok(()), _) => plan.report.succeeded(step),
            (Err(Error::Outdated), _) => tracing::debug!("{}: planned from an outdated view", step.description),
            (Err(Error::Postponed(cause)), Action::Restart { .. }) => {
                plan.report.postponed(step, cause);
                continue;
            }
            (
                Err(Error::Invalid(cause)),
                Action::Verify(_) | Action::Create(_) | Action::Apply(_) | Action::Recreate(..),
            )
            | (Err(Error::Invalid(cause) | Error::Refused(cause) | Error::Forbidden(cause)), Action::Grow { .. }) => {
                plan.report.refused(step, cause)
            }
            (Err(error), _) => plan.report.failed(step, &error.to_string()),
        }
        if result.is_err() && matches!(outcome, Ok(()) | Err(Error::Outdated)) {
            outcome = result;
        }
    }
    outcome
}

struct Executor<'a> {
    context: &'a Context,
    world: &'a World,
    namespace: Namespace<'a>,
    eviction: tokio::sync::Mutex<()>,
    /// Each generated object as it was sent, and as the API server stored it.
    writes: parking_lot::Mutex<Vec<(Object, Object)>>,
}

/// Evaluates an expression with `$K` standing for the type of the target's kind.
macro_rules! with_kind {
    ($target:expr, $K:ident => $body:expr) => {
        with_kind!($target, $K => $body; Pod, PersistentVolumeClaim, StatefulSet, Service, EndpointSlice, PodDisruptionBudget, Secret, ConfigMap)
    };
    ($target:expr, $K:ident => $body:expr; $($kind:ident),*) => {
        match $target.kind {
            $(stringify!($kind) => { type $K = $kind; $body })*
            other => Err(Error::Refused(format!("the operator does not manage {other} objects"))),
        }
    };
}

impl Executor<'_> {
    async fn run_lane<'s>(&self, steps: &'s [Step]) -> Vec<(&'s Step, Result<()>)> {
        let mut outcomes = Vec::new();
        for step in steps {
            tracing::debug!("{}", step.description);
            // Boxed, or every idle reconcile would carry the largest step's state.
            let result = Box::pin(self.run(&step.action)).await;
            let failed = result.is_err();
            outcomes.push((step, result));
            if failed {
                break;
            }
        }
        outcomes
    }

    async fn run(&self, action: &Action) -> Result<()> {
        let namespace = self.namespace;
        match action {
            Action::Verify(object) => with_object!(object, object => namespace.create(&**object, true).await.map(drop)),
            Action::Create(sent) => {
                with_object!(sent, object => self.stored(sent, namespace.create(&**object, false).await?))
            }
            Action::Apply(sent) => {
                let ignored = &self.context.shared.settings.ignored_annotations;
                with_object!(sent, object => self.stored(sent, namespace.apply(&**object, ignored).await?))
            }
            Action::Recreate(old, new) => {
                let (note, created) = namespace.recreate(old, new).await?;
                self.wrote(Ok(note)).and(self.stored(&Object::StatefulSet(new.clone()), created))
            }
            Action::CarryOver(set, theirs) => self.wrote(namespace.carry_over(set, theirs).await),
            Action::Edit(target, patch) => {
                with_kind!(target, K => self.wrote(namespace.patch::<K>(target, patch.clone()).await))
            }
            Action::Grow { claim, size, .. } => {
                let patch = json!({"spec": {"resources": {"requests": {"storage": size}}}});
                self.wrote(namespace.patch::<PersistentVolumeClaim>(claim, patch).await)
            }
            Action::Restart { pod, evict: true } => {
                let _turn = self.eviction.lock().await;
                namespace.evict(pod).await
            }
            Action::TakeSnapshot(pod) => {
                // Cassandra refuses a name that is in use, and an earlier snapshot may be old or unfinished.
                let node = self.node(&pod.name)?;
                node.clear_snapshot(SNAPSHOT).await?;
                Ok(node.take_snapshot(SNAPSHOT).await?)
            }
            Action::ClearSnapshot(pod) => Ok(self.node(&pod.name)?.clear_snapshot(SNAPSHOT).await?),
            Action::Patch(pod, patch) if pod.kind == "Pod" => self.patch_pod(pod, patch).await,
            Action::Patch(target, patch) | Action::Record(target, patch) => {
                with_kind!(target, K => self.wrote(namespace.patch_metadata::<K>(target, patch).await))
            }
            Action::Adopt(target, patch) => {
                with_kind!(target, K => self.wrote(namespace.adopt::<K>(target, patch).await))
            }
            Action::Delete(target) | Action::Restart { pod: target, evict: false } => {
                with_kind!(target, K => self.delete::<K>(target).await;
                    Pod, StatefulSet, Service, EndpointSlice, PodDisruptionBudget, Secret, ConfigMap)
            }
            Action::DeletePvc(pvc) => self.delete::<PersistentVolumeClaim>(pvc.target()).await,
            Action::CreateLookup(pod) => namespace.create(&**pod, false).await.map(drop),
            Action::DeleteLookup(pod) => namespace.delete::<Pod>(pod, DeleteParams::background()).await.map(drop),
            Action::CreateLogin(secret) => {
                let created = namespace.create(&credentials::with_provisional_password(secret)?, false).await;
                self.context.secrets.invalidate(namespace.name, secret.metadata.name());
                created.map(drop)
            }
            Action::CreateKeystore { secrets, password, alias } => {
                self.wrote(credentials::create_keystore(namespace, secrets, password, alias).await)
            }
            Action::WriteKeys(order) => {
                let written = credentials::write_keys(namespace, order).await;
                // Also after a conflict, which shows that the cache is behind.
                self.context.secrets.invalidate(namespace.name, order.metadata.name());
                written
            }
            Action::Start { pod, replacing, profile, .. } => self.start(pod, *replacing, profile.as_ref()).await,
            Action::MarkLeaving(claim) => {
                let intent = MetadataPatch::default().leaving(Leaving::Requested);
                self.wrote(namespace.patch_metadata::<PersistentVolumeClaim>(claim, &intent).await)
            }
            Action::Decommission { pod, force } => {
                // If this record is lost the node is asked again, and that job waits behind the first.
                let job = self.node(&pod.name)?.begin(JobRequest::decommission(*force)).await?.unwrap_or_default();
                let note = MetadataPatch::default().decommission_job(DecommissionJob::begun(&job, self.world.now));
                self.wrote(namespace.patch_metadata::<Pod>(pod, &note).await)
            }
            Action::LogQueries(pod) => Ok(self.node(pod)?.log_queries().await?),
            Action::CreateTask(task) => self.wrote(namespace.create(&**task, false).await),
            Action::ReloadSeeds { pods, .. } => {
                let reloads: Vec<_> =
                    pods.iter().map(|pod| async { Ok(self.node(pod)?.reload_seeds().await?) }).collect();
                stream::iter(reloads).buffer_unordered(CONCURRENT_LANES).collect::<Vec<_>>().await.into_iter().collect()
            }
            Action::SetReplication { pod, keyspace, replicas } => {
                Ok(self.node(pod)?.set_replication(keyspace, replicas).await?)
            }
            Action::SetRole { pod, secret, superuser, .. } => {
                let (name, password) = self
                    .world
                    .secrets
                    .get(secret)
                    .and_then(|secret| model::credentials(secret))
                    .ok_or(Error::Outdated)?;
                Ok(self.node(pod)?.set_role(name, password, *superuser).await?)
            }
        }
    }

    async fn delete<K: Written>(&self, target: &Target) -> Result<()> {
        let lingering = self.namespace.delete::<K>(target, DeleteParams::background()).await?;
        lingering.map_or(Ok(()), |object| self.wrote(Ok(object)))
    }

    async fn patch_pod(&self, pod: &Target, patch: &MetadataPatch) -> Result<()> {
        match self.namespace.patch_metadata::<Pod>(pod, patch).await {
            // A webhook has answered the new metadata with a change of the spec, which only a new pod can have.
            Err(Error::Invalid(cause)) if cause.contains("pod updates may not") => {
                let note = MetadataPatch::default().metadata_refused(true);
                self.wrote(self.namespace.patch_metadata::<Pod>(pod, &note).await).and(Err(Error::Outdated))
            }
            answer => self.wrote(answer),
        }
    }

    async fn start(&self, pod: &Target, replacing: Option<Ipv4Addr>, profile: Option<&Profile>) -> Result<()> {
        match self.node(&pod.name)?.start(replacing, profile).await {
            // The launch carries on without us, and the next look shows how it went.
            Ok(()) | Err(clients::Error::Timeout) => Ok(()),
            // Nothing else would tell this pod from one that is yet to be started.
            Err(refusal @ clients::Error::Status(_)) => {
                let note = MetadataPatch::default().start_refused(Some(&refusal.to_string()));
                self.wrote(self.namespace.patch_metadata::<Pod>(pod, &note).await)?;
                Err(refusal.into())
            }
            Err(error) => Err(error.into()),
        }
    }

    fn node(&self, pod: &str) -> Result<ManagementApi> {
        management_api(self.world, self.world.objects.pods.get(pod).ok_or(Error::Outdated)?).map_err(Error::Refused)
    }

    fn stored<K: Written + Clone + Into<Object>>(&self, sent: &Object, stored: K) -> Result<()> {
        self.writes.lock().push((sent.clone(), stored.clone().into()));
        self.wrote(Ok(stored))
    }

    /// Lets the next pass see this write even if the watch is behind.
    fn wrote<K: Written>(&self, answer: Result<K>) -> Result<()> {
        answer.map(|object| object.remember_in(self.context))
    }
}

impl From<clients::Error> for Error {
    fn from(error: clients::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
