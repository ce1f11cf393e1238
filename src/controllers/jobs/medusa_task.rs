//! `MedusaTask`.

use kube::ResourceExt;
use kube::api::DeleteParams;

use super::{Halt, Run, Step, Work, backup, conclude, medusa, now, restore};
use crate::api::{Job, MedusaBackup, MedusaBackupJob, MedusaTask};
use crate::clients::MedusaError;
use crate::controllers::kubernetes::{Kind, Namespace, Result};
use crate::model::names::is_subdomain;
use crate::plan::{Target, World};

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

async fn purge(run: &mut Run<MedusaTask>, world: &World) -> Step<()> {
    if run.status.progress.start_time.is_none() {
        run.wait_behind(&run.context.backup_jobs, backup::has_begun)?;
        run.wait_behind(&run.context.restore_jobs, restore::has_begun)?;
        run.status.in_progress = world.manifest.status.node_statuses.keys().cloned().collect();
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
    let known = namespace.list::<MedusaBackup>("").await?;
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

async fn delete<K: Kind>(namespace: Namespace<'_>, object: &K) -> Result<()> {
    let target = Target { kind: "", name: object.name_any(), uid: object.uid().unwrap_or_default() };
    namespace.delete::<K>(&target, DeleteParams::background()).await.map(drop)
}
