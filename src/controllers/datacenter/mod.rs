//! The controller of `CassandraDatacenter`.

mod credentials;
mod execute;
mod keystore;
pub mod observe;
mod restores;

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::runtime::controller::Action as Requeue;
use kube::runtime::reflector::ObjectRef;
use kube::{Resource, ResourceExt};
use serde_json::{Value, json};
use tokio::sync::OwnedMutexGuard;

use super::cache::revision;
use super::context::Context;
use super::events;
use super::kubernetes::{Error, Result};
use crate::api::{DatacenterStatus, Manifest, keys};
use crate::plan::{self, Action, Plan, World};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

#[tracing::instrument(skip_all, fields(namespace = manifest.namespace(), datacenter = manifest.name_any()))]
pub async fn reconcile(manifest: Arc<Manifest>, context: Arc<Context>) -> Requeue {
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

    let (manifest, namespace) = (&world.manifest, context.namespace(&*world.manifest));
    let pods = std::mem::take(&mut plan.report.pods);
    let (status, notices) = plan.report.finish();
    context.metrics.describe(manifest, &status, &pods);
    let stored = store(context, manifest, &status, plan.finalizer, &plan.spec_removals).await;
    for notice in &notices {
        events::publish(namespace, manifest.object_ref(&()), notice).await;
    }
    *recheck = plan.recheck;
    executed.and(stored)
}

/// The only writes to the user's object: its status, our finalizer, and the removal of served restore variables.
async fn store(
    context: &Context,
    manifest: &Manifest,
    status: &DatacenterStatus,
    finalizer: Option<bool>,
    removals: &[String],
) -> Result<()> {
    let namespace = context.namespace(manifest);
    let remember = |written: Manifest| {
        let written = Arc::new(written);
        context.history.lock().entry(ObjectRef::from_obj(manifest)).or_default().written = Some(written.clone());
        written
    };
    let mut written = None;
    if *status != manifest.status {
        written = Some(remember(namespace.replace(manifest, "/status", &json!(status)).await?));
    }
    let mut edits: Vec<Value> = removals.iter().map(|path| json!({"op": "remove", "path": path})).collect();
    edits.extend(finalizer.map(|wanted| {
        let others = manifest.finalizers().iter().map(String::as_str).filter(|name| *name != keys::FINALIZER);
        let finalizers: Vec<_> = others.chain(wanted.then_some(keys::FINALIZER)).collect();
        json!({"op": "add", "path": "/metadata/finalizers", "value": finalizers})
    }));
    if !edits.is_empty() {
        remember(namespace.edit(written.as_deref().unwrap_or(manifest), edits).await?);
    }
    Ok(())
}

/// Plans from the caches. If a stale view could make that plan harmful, plans again from the API server itself.
async fn decide(manifest: Arc<Manifest>, context: &Context) -> Result<(World, Plan, Option<OwnedMutexGuard<()>>)> {
    let mut world = observe::cached(context, manifest).await?;
    let mut plan = plan::plan(&world, &context.settings);
    let (mut fresh, mut lock) = (false, None);
    loop {
        if lock.is_none() && plan.actions().any(Action::needs_cluster_lock) {
            lock = Some(context.lock_cluster(&world.manifest).await);
        } else if fresh || !plan.needs_fresh_reads() {
            return Ok((world, plan, lock));
        }
        world = observe::fresh(context, &world.manifest, &plan).await?;
        plan = plan::plan(&world, &context.settings);
        fresh = true;
    }
}
