//! The controller of `CassandraDatacenter`.

mod credentials;
mod execute;
mod keystore;
mod observe;
mod watches;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use kube::runtime::controller::Action as Requeue;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::{Client, Resource, ResourceExt};
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::OwnedMutexGuard;

use super::cache::revision;
use super::events;
use super::kubernetes::{Error, Namespace, Result};
use super::secrets::SecretCache;
use crate::api::{DatacenterStatus, Manifest, keys};
use crate::model::{Settings, names};
use crate::plan::{self, Action, Plan, World};
use crate::runtime::Metrics;
pub use watches::Controller;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

type ClusterLock = tokio::sync::Mutex<()>;

struct Context {
    client: Client,
    settings: Settings,
    metrics: Arc<Metrics>,
    manifests: Store<Manifest>,
    caches: watches::Caches,
    secrets: SecretCache,
    /// Saves work and paces retries; no decision depends on it.
    history: Mutex<HashMap<ObjectRef<Manifest>, History>>,
    /// By namespace and cluster.
    cluster_locks: Mutex<HashMap<(String, String), Weak<ClusterLock>>>,
}

#[derive(Default)]
struct History {
    /// The object as our last status write left it, which the watch may not have delivered yet.
    written: Option<Arc<Manifest>>,
    failures: u32,
}

impl Context {
    fn namespace<'a>(&'a self, manifest: &'a Manifest) -> Namespace<'a> {
        Namespace { client: &self.client, name: manifest.metadata.namespace.as_deref().unwrap_or_default() }
    }

    async fn lock_cluster(&self, manifest: &Manifest) -> OwnedMutexGuard<()> {
        let cluster = manifest.spec.as_ref().map(|spec| names::dns_label(&spec.cluster_name)).unwrap_or_default();
        let lock = {
            let mut locks = self.cluster_locks.lock();
            locks.retain(|_, lock| lock.strong_count() > 0);
            let slot = locks.entry((manifest.namespace().unwrap_or_default(), cluster)).or_default();
            slot.upgrade().unwrap_or_else(|| {
                let lock = Arc::default();
                *slot = Arc::downgrade(&lock);
                lock
            })
        };
        lock.lock_owned().await
    }

    fn forget(&self, manifest: &Manifest) {
        self.history.lock().remove(&ObjectRef::from_obj(manifest));
        self.metrics.forget(manifest);
        self.secrets.forget_reader(self.namespace(manifest).name, &manifest.name_any());
    }
}

#[tracing::instrument(skip_all, fields(namespace = manifest.namespace(), datacenter = manifest.name_any()))]
async fn reconcile(manifest: Arc<Manifest>, context: Arc<Context>) -> Requeue {
    let (key, began) = (ObjectRef::from_obj(&*manifest), Instant::now());
    let written = context.history.lock().get_mut(&key).and_then(|history| {
        history.written.take_if(|written| revision(&written.metadata) <= revision(&manifest.metadata));
        history.written.clone()
    });
    let mut recheck = SLOWEST_RETRY;
    let outcome = pass(written.unwrap_or(manifest.clone()), &context, &mut recheck).await;
    context.metrics.reconciled(began.elapsed(), !matches!(outcome, Ok(_) | Err(Error::Outdated)));

    if context.manifests.get(&key).is_none_or(|now| now.uid() != manifest.uid()) {
        context.forget(&manifest);
        return Requeue::await_change();
    }
    let mut history = context.history.lock();
    let failures = &mut history.entry(key).or_default().failures;
    match outcome {
        Ok(()) => {
            *failures = 0;
            Requeue::requeue(recheck)
        }
        Err(error) => {
            if !matches!(error, Error::Outdated) {
                tracing::warn!(%error, "reconciling failed");
            }
            *failures = failures.saturating_add(1);
            let backoff = FIRST_RETRY.saturating_mul(2u32.saturating_pow(*failures - 1));
            Requeue::requeue(backoff.min(recheck.max(Duration::from_secs(2))))
        }
    }
}

/// Sets `recheck` to when the plan wants another look, which holds even if one of its steps fails.
async fn pass(manifest: Arc<Manifest>, context: &Context, recheck: &mut Duration) -> Result<()> {
    let (world, mut plan, cluster_lock) = decide(manifest, context).await?;
    let executed = execute::execute(context, &world, &mut plan).await;
    drop(cluster_lock);
    if matches!(executed, Err(Error::Outdated)) {
        // Status would claim the work as done.
        return Err(Error::Outdated);
    }

    let (manifest, namespace) = (&world.manifest, context.namespace(&world.manifest));
    let pods = std::mem::take(&mut plan.report.pods);
    let (status, notices) = plan.report.finish();
    context.metrics.describe(manifest, &status, &pods);
    let stored = store(context, manifest, &status, plan.finalizer).await;
    for notice in &notices {
        if notice.warning {
            tracing::warn!(reason = notice.reason, "{}", notice.message);
        } else {
            tracing::info!(reason = notice.reason, "{}", notice.message);
        }
        events::publish(namespace, manifest.object_ref(&()), notice).await;
    }
    *recheck = plan.recheck;
    executed.and(stored)
}

/// Writes status and the finalizer, and nothing else of the user's object.
async fn store(
    context: &Context,
    manifest: &Manifest,
    status: &DatacenterStatus,
    finalizer: Option<bool>,
) -> Result<()> {
    let write = async |base: &Manifest, path, value| {
        let written = Arc::new(context.namespace(manifest).replace(base, path, &value).await?);
        context.history.lock().entry(ObjectRef::from_obj(manifest)).or_default().written = Some(written.clone());
        Result::Ok(written)
    };
    let written =
        if *status == manifest.status { None } else { Some(write(manifest, "/status", json!(status)).await?) };
    let (latest, Some(wanted)) = (written.as_deref().unwrap_or(manifest), finalizer) else { return Ok(()) };
    let others = latest.finalizers().iter().map(String::as_str).filter(|name| *name != keys::FINALIZER);
    let finalizers: Vec<_> = others.chain(wanted.then_some(keys::FINALIZER)).collect();
    write(latest, "/metadata/finalizers", json!(finalizers)).await.map(drop)
}

/// Plans from the caches. If a stale view could make that plan harmful, plans again from the API server itself.
async fn decide(manifest: Arc<Manifest>, context: &Context) -> Result<(World, Plan, Option<OwnedMutexGuard<()>>)> {
    let mut world = observe::cached(context, manifest).await?;
    let mut plan = plan::plan(&world, &context.settings);
    let (mut fresh, mut lock) = (false, None);
    loop {
        if lock.is_none() && plan.actions().any(Action::needs_cluster_lock) {
            lock = Some(context.lock_cluster(&world.manifest).await);
        } else if fresh || (plan.finalizer.is_none() && !plan.actions().any(Action::needs_fresh_reads)) {
            return Ok((world, plan, lock));
        }
        world = observe::fresh(context, &world.manifest, &plan).await?;
        plan = plan::plan(&world, &context.settings);
        fresh = true;
    }
}
