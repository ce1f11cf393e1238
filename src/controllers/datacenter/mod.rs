//! The controller of `CassandraDatacenter`.

mod diagnose;
mod execute;
mod handshakes;
pub mod observe;
pub mod probe;
pub mod restores;

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::runtime::reflector::ObjectRef;
use kube::{Resource, ResourceExt};
use serde_json::{Value, json};

use super::concurrency::{self, Permit};
use super::context::Context;
use super::shared::ClusterLock;
use super::{events, halted};
use crate::api::{DatacenterStatus, Manifest};
use crate::clients::kubernetes::{Error, Result, finalizers};
use crate::model::Reason;
use crate::plan;
use crate::plan::operations::Recheck;
use crate::plan::output::{Action, Finalizer, Notice, Plan};
use crate::plan::snapshot::{Probe, World};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

#[tracing::instrument(parent = None, skip_all, fields(namespace = manifest.namespace(), datacenter = manifest.name_any()))]
pub async fn reconcile(manifest: Arc<Manifest>, context: Arc<Context>) -> Recheck {
    let key = ObjectRef::from_obj(&*manifest);
    let has_hung_nodes = context.history.lock().get(&key).is_some_and(|history| history.has_hung_nodes);
    let permit = if has_hung_nodes { Permit::default() } else { context.shared.concurrency.take().await };
    // Boxed, so that one that waits for its turn takes next to no memory.
    Box::pin(look_at(key, &context, permit)).await
}

async fn look_at(key: ObjectRef<Manifest>, context: &Context, permit: Permit) -> Recheck {
    let (manifest, began) = (context.manifests.get(&key)?, Instant::now());

    let mut recheck = SLOWEST_RETRY;
    let outcome = pass(context.latest(manifest.clone()), context, permit, &mut recheck).await;
    context.shared.metrics.reconciled(began.elapsed(), !matches!(outcome, Ok(_) | Err(Error::Outdated)));

    if context.manifests.get(&key).is_none_or(|now| now.uid() != manifest.uid()) {
        context.forget(&manifest);
        return None;
    }
    let mut history = context.history.lock();
    let failures = &mut history.entry(key).or_default().failures;
    match outcome {
        Ok(()) => {
            *failures = 0;
            Some(recheck)
        }
        Err(error) => {
            if !matches!(error, Error::Outdated) {
                tracing::warn!(%error, "reconciling failed");
            }
            *failures = failures.saturating_add(1);
            let backoff = FIRST_RETRY.saturating_mul(2u32.saturating_pow(*failures - 1));
            Some(backoff.min(recheck.max(Duration::from_secs(2))))
        }
    }
}

/// Sets `recheck` to when the plan wants another look, which holds even if one of its steps fails.
async fn pass(manifest: Arc<Manifest>, context: &Context, mut permit: Permit, recheck: &mut Duration) -> Result<()> {
    let began = Instant::now();
    let decided = decide(manifest.clone(), context, &mut permit).await;
    if let Err(Error::Unreadable(cause)) = &decided {
        let message = format!("Nothing is changed or started while an object cannot be read. {cause}");
        halted::report(&*manifest, context, &Notice { reason: Reason::Unreadable, message, warning: true }).await?;
    }
    let (world, mut plan, cluster_lock) = decided?;
    let is_unreachable = world.probes.values().any(|probe| matches!(probe, Probe::Unreachable(_)));
    context.history.lock().entry(ObjectRef::from_obj(&*world.manifest)).or_default().has_hung_nodes =
        is_unreachable && began.elapsed() > concurrency::PATIENCE;
    let executed = permit.give_up_if_slow(execute::execute(context, &world, &mut plan)).await;

    if matches!(executed, Err(Error::Outdated)) {
        // Status would claim the work as done.
        return Err(Error::Outdated);
    }

    let (manifest, namespace) = (&world.manifest, context.namespace(&*world.manifest));
    let nodes = std::mem::take(&mut plan.report.nodes);
    let (status, notices) = plan.report.finish();
    context.shared.metrics.describe(manifest, &status, &nodes);
    let stored = store(context, manifest, &status, plan.finalizer, &plan.spec_removals).await;
    // Status tells other namespaces when a node was launched.
    drop(cluster_lock);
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
    finalizer: Option<Finalizer>,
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
    edits.extend(finalizer.map(|change| finalizers(manifest, change == Finalizer::Add)));
    if !edits.is_empty() {
        remember(namespace.edit(written.as_deref().unwrap_or(manifest), edits).await?);
    }
    Ok(())
}

/// Plans from the caches. If a stale view could make that plan harmful, plans again from the API server itself.
async fn decide(
    manifest: Arc<Manifest>,
    context: &Context,
    permit: &mut Permit,
) -> Result<(World, Plan, Option<ClusterLock>)> {
    let mut world = observe::recent(context, manifest.clone(), permit).await?;
    let (mut fresh, mut lock) = (false, None);
    loop {
        permit.give_up_if_slow(diagnose::add_causes(context.namespace(&*manifest), &mut world)).await;
        let plan = plan::plan(&world, &context.shared.settings);
        if lock.is_none() && plan.actions().any(Action::needs_cluster_lock) {
            lock = Some(permit.give_up_if_slow(context.shared.lock_cluster(&world)).await);
        } else if fresh || !plan.needs_fresh_reads() {
            return Ok((world, plan, lock));
        }
        world = observe::fresh(context, &world.manifest, &plan, permit).await?;
        observe::remember_answers(context, &world);
        fresh = true;
    }
}
