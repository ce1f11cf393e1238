//! `MedusaTask`.

use kube::ResourceExt;

use super::{Halt, Run, Step, Work, backup, conclude, delete, medusa, now, restore};
use crate::api::{Job, MedusaBackup, MedusaBackupJob, MedusaTask, unreadable};
use crate::clients::MedusaError;
use crate::model::names::is_subdomain;
use crate::plan::snapshot::World;

impl Work for MedusaTask {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        let purges = match run.job.spec.operation.as_str() {
            "purge" => true,
            "sync" => false,
            other => return Err(Halt::Fail(format!("spec.operation: is {other:?}; use sync or purge"))),
        };
        let world = run.world().await?;
        medusa::require_sidecar(&world)?;
        if purges {
            purge(run, &world).await?;
        }
        run.status.progress.start_time.get_or_insert_with(now);
        let summary = sync(run, &world).await?;
        match &run.status.failed[..] {
            [] => Ok(summary),
            pods => {
                Err(Halt::Fail(format!("the purge failed in {}; see the log of container medusa", pods.join(", "))))
            }
        }
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        conclude(&mut run.status.progress, outcome, run.job.metadata.generation);
    }
}

/// A purge can remove what a backup builds on, or what a restore has checked.
pub fn wait_for_purges<K: Work>(run: &Run<K>) -> Step<()> {
    let tasks = run.unfinished(&run.context.medusa_tasks);
    let purging = tasks.iter().find(|task| task.status.as_ref().is_some_and(|status| !status.in_progress.is_empty()));
    purging.map_or(Ok(()), |task| {
        Err(Halt::Wait("Queued", format!("MedusaTask {} is purging; wait, or delete it", task.name_any())))
    })
}

async fn purge(run: &mut Run<MedusaTask>, world: &World) -> Step<()> {
    if run.status.progress.start_time.is_none() {
        run.wait_behind(&run.context.backup_jobs, backup::has_begun)?;
        run.wait_behind(&run.context.restore_jobs, restore::has_begun)?;
        // The pods come from status, and with none listed the purge would succeed without having run.
        let status = &world.manifest.status;
        if !status.is_true("Initialized") || status.node_statuses.is_empty() {
            let message = format!("datacenter {} has yet to be Ready", run.job.datacenter());
            return Err(Halt::Wait("WaitingForDatacenter", message));
        }
        run.status.in_progress = status.node_statuses.keys().cloned().collect();
        run.status.progress.start_time = Some(now());
    }
    while let Some(pod) = run.status.in_progress.first().cloned() {
        run.save().await?;
        match async { medusa::sidecar(world, &pod)?.purge(&pod).await }.await {
            Ok(purged) => run.status.finished.push(purged),
            Err(error @ MedusaError::Unreachable(_)) if world.manifest.status.node_statuses.contains_key(&pod) => {
                return Err(error.into());
            }
            Err(_) => run.status.failed.push(pod),
        }
        run.status.in_progress.remove(0);
    }
    Ok(())
}

async fn sync(run: &Run<MedusaTask>, world: &World) -> Step<String> {
    let (namespace, datacenter) = (run.namespace(), run.job.datacenter());
    // Listed first, so that a backup which finishes meanwhile is not taken for one that has gone.
    let mut known = namespace.list_with_stand_ins::<MedusaBackup, true>("").await?;
    known.retain(|object| unreadable::problem(&object.metadata).is_none());
    let mut stored = medusa::stored(world).await?;
    for object in known.iter().filter(|object| object.spec.cassandra_datacenter == datacenter) {
        if stored.iter().all(|backup| backup.name != object.name_any()) {
            let job = namespace.get::<MedusaBackupJob>(&object.name_any()).await?;
            if let Some(job) = job.filter(|job| job.is_finished() && job.datacenter() == datacenter) {
                delete(namespace, &job).await?;
            }
            delete(namespace, object).await?;
        }
    }
    stored.retain(|backup| backup.status.progress.finish_time.is_some());
    let (named, unnamed): (Vec<_>, Vec<_>) = stored.into_iter().partition(|backup| is_subdomain(&backup.name));
    let mut summary = format!("Finished backups in storage: {}", named.len() + unnamed.len());
    summary
        .extend(unnamed.first().map(|backup| format!("; those named like {:?} can have no MedusaBackup", backup.name)));
    for backup in named {
        medusa::publish(namespace, datacenter, backup).await?;
    }
    Ok(summary)
}
