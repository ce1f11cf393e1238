//! The controllers of the resources that ask for a piece of work. Each step follows from the job's stored status.

mod backup;
mod medusa;
mod medusa_task;
mod node_job;
mod repair;
mod restore;
mod schedule;
mod task;

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use kube::api::DeleteParams;
use kube::core::object::HasStatus;
use kube::runtime::reflector::{ObjectRef, Store};
use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::watches::Recheck;
use super::{events, observe};
use crate::api::{Condition, Job, Manifest, Progress, stored_time, unreadable};
use crate::clients::kubernetes::{Error, Kind, Namespace, Result};
use crate::model::Target;
use crate::plan::operations::served_jobs;
use crate::plan::output::{MANAGED, Notice};
use crate::plan::snapshot::World;

/// Why a job has not succeeded.
pub enum Halt {
    /// It goes on, for this reason and with this message.
    Wait(&'static str, String),
    /// A schedule has nothing to do until then.
    Until(Timestamp),
    Fail(String),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub type Step<T> = std::result::Result<T, Halt>;

pub trait Work: Kind + Job + HasStatus<Status: Clone + Default + PartialEq + Serialize + Send + Sync> {
    /// Does what can be done now. Success carries a summary.
    fn advance(run: &mut Run<Self>) -> impl Future<Output = Step<String>> + Send;
    /// Writes the outcome into the status.
    fn conclude(run: &mut Run<Self>, outcome: &Step<String>);

    /// Whether the datacenter has to be looked at when the job has changed to this.
    fn concerns_planner(&self) -> bool {
        false
    }

    /// When the finished job is to be deleted.
    fn expiry(&self) -> Option<Timestamp> {
        None
    }
}

/// One pass over a job.
pub struct Run<K: Work> {
    context: Arc<Context>,
    job: K,
    /// The status to be.
    status: K::Status,
}

impl<K: Work> Run<K> {
    fn namespace(&self) -> Namespace<'_> {
        self.context.namespace(&self.job)
    }

    /// To be called before any step that must not be repeated.
    async fn save(&mut self) -> Result<()> {
        if self.job.status() != Some(&self.status) {
            self.job = self.namespace().replace(&self.job, "/status", &json!(self.status)).await?;
        }
        Ok(())
    }

    async fn datacenter(&self) -> Step<Arc<Manifest>> {
        let (namespace, name) = (self.namespace(), self.job.datacenter());
        let manifest = match self.context.manifests.get(&ObjectRef::new(name).within(namespace.name)) {
            // The two may have been applied together.
            None => namespace.get(name).await?.map(Arc::new),
            cached => cached,
        };
        let missing = || Halt::Fail(format!("CassandraDatacenter {name:?} does not exist; name one in this namespace"));
        manifest.filter(|manifest| manifest.metadata.deletion_timestamp.is_none()).ok_or_else(missing)
    }

    async fn world(&self) -> Step<World> {
        let manifest = self.datacenter().await?;
        // Without the spec, its pods and the record of its restores would seem to be gone.
        if let Err(problem) = &manifest.spec {
            return Err(Halt::Wait(unreadable::REASON, format!("datacenter {}: {problem}", manifest.name_any())));
        }
        Ok(observe::cached(&self.context, manifest).await?)
    }

    /// The unfinished jobs of a kind that name this job's datacenter.
    fn unfinished<J: Kind + Job>(&self, store: &Store<J>) -> Vec<Arc<J>> {
        let mut jobs = of_datacenter(store, self.namespace().name, self.job.datacenter());
        jobs.retain(|job| !job.is_finished() && job.uid() != self.job.uid());
        jobs
    }

    /// Jobs go oldest first, and none overtakes one that `has_begun`.
    fn wait_behind<J: Kind + Job>(&self, store: &Store<J>, has_begun: impl Fn(&J) -> bool) -> Step<()> {
        let own = (self.job.creation_timestamp(), self.job.name_any());
        match self
            .unfinished(store)
            .iter()
            .find(|job| has_begun(job) || (job.creation_timestamp(), job.name_any()) < own)
        {
            Some(job) => {
                Err(Halt::Wait("Queued", format!("{} {} goes first; wait, or delete it", J::kind(&()), job.name_any())))
            }
            None => Ok(()),
        }
    }
}

/// Oldest first.
pub fn of_datacenter<J: Kind + Job>(store: &Store<J>, namespace: &str, datacenter: &str) -> Vec<Arc<J>> {
    let mut jobs = store.state();
    jobs.retain(|job| job.meta().namespace.as_deref() == Some(namespace) && job.datacenter() == datacenter);
    jobs.sort_by_key(|job| (job.creation_timestamp(), job.name_any()));
    jobs
}

/// For a job that destroys data, and has no status to say that it has begun.
fn refuse_repeat(world: &World, key: &str) -> Step<()> {
    if served_jobs::recorded(world).contains(key) {
        let message = "metadata.name: this job has run or failed here before; to run it again, use another name";
        return Err(Halt::Fail(message.into()));
    }
    Ok(())
}

fn now() -> Time {
    stored_time(Timestamp::now())
}

pub fn age(time: &Time) -> Duration {
    Timestamp::now().duration_since(time.0).try_into().unwrap_or_default()
}

/// The reason and the message that describe an outcome.
fn describe(outcome: &Step<String>) -> (&'static str, String) {
    match outcome {
        Ok(summary) => ("Complete", summary.clone()),
        Err(Halt::Fail(cause)) => ("Failed", cause.clone()),
        Err(Halt::Wait(reason, message)) => (reason, message.clone()),
        Err(Halt::Until(time)) => ("Scheduled", format!("Due at {time}")),
        Err(Halt::Error(error)) => ("Retrying", error.to_string()),
    }
}

fn is_final(outcome: &Step<String>) -> bool {
    matches!(outcome, Ok(_) | Err(Halt::Fail(_)))
}

fn conclude(progress: &mut Progress, outcome: &Step<String>, generation: Option<i64>) {
    let (reason, message) = describe(outcome);
    for kind in ["Complete", "Failed"] {
        Condition::new(kind, reason == kind, reason, &message, generation).put(&mut progress.conditions, now());
    }
    if is_final(outcome) {
        progress.finish_time.get_or_insert_with(now);
    }
}

#[tracing::instrument(skip_all, fields(namespace = job.namespace(), kind = &*K::kind(&()), name = job.name_any()))]
pub async fn reconcile<K: Work>(job: Arc<K>, context: Arc<Context>) -> Recheck {
    if is_left_to_cass_operator(&*job, &context).await {
        return Some(Duration::from_secs(2));
    }
    if job.is_finished() {
        let expiry = job.expiry()?;
        let left: Duration = expiry.duration_since(Timestamp::now()).try_into().unwrap_or_default();
        if left == Duration::ZERO {
            let _ = delete(context.namespace(&*job), &*job)
                .await
                .inspect_err(|error| tracing::warn!(%error, "cannot delete it"));
        }
        return Some(left.clamp(Duration::from_secs(1), Duration::from_secs(3600)));
    }
    // Neither the nodes nor Medusa can be watched, and a young job is likely to be a short one.
    let age = job.creation_timestamp().as_ref().map(age).unwrap_or_default();
    let poll = (age / 20).clamp(Duration::from_millis(500), Duration::from_secs(10));
    match pass(&*job, context).await {
        Ok(Some(due)) => Some(due.min(Duration::from_secs(3600))),
        Ok(None) | Err(Error::Outdated) => Some(poll),
        Err(error) => {
            tracing::warn!(%error, "reconciling failed");
            Some(poll * 4)
        }
    }
}

/// The datacenter's condition says why. Writing that to the job would interfere with cass-operator's work on it.
pub async fn is_left_to_cass_operator<K: Work>(job: &K, context: &Context) -> bool {
    let namespace = context.namespace(job);
    let datacenter = context.manifests.get(&ObjectRef::new(job.datacenter()).within(namespace.name));
    datacenter.is_some_and(|it| !it.status.is_true(MANAGED))
        || context.cass_operator_leases.serving(namespace, false).await.is_some()
}

/// Returns how long there is nothing to do, if that is known.
async fn pass<K: Work>(cached: &K, context: Arc<Context>) -> Result<Option<Duration>> {
    // A stale status would repeat a step.
    let job = context.namespace(cached).get::<K>(&cached.name_any()).await?;
    let Some(job) = job.filter(|job| !job.is_finished() && job.meta().deletion_timestamp.is_none()) else {
        return Ok(None);
    };
    let mut run = Run { context, status: job.status().cloned().unwrap_or_default(), job };
    let outcome = K::advance(&mut run).await;
    if matches!(outcome, Err(Halt::Error(Error::Outdated))) {
        return Err(Error::Outdated);
    }
    K::conclude(&mut run, &outcome);
    let is_news = run.job.status() != Some(&run.status);
    run.save().await?;
    if is_news && is_final(&outcome) {
        let (reason, message) = describe(&outcome);
        events::publish(
            run.namespace(),
            run.job.object_ref(&()),
            &Notice { reason, message, warning: outcome.is_err() },
        )
        .await;
    }
    match outcome {
        Err(Halt::Error(error)) => Err(error),
        Err(Halt::Until(time)) => Ok(Some(time.duration_since(Timestamp::now()).try_into().unwrap_or_default())),
        _ => Ok(None),
    }
}

async fn delete<K: Kind>(namespace: Namespace<'_>, object: &K) -> Result<()> {
    let target = Target { kind: "", name: object.name_any(), uid: object.uid().unwrap_or_default() };
    namespace.delete::<K>(&target, DeleteParams::background()).await.map(drop)
}
