//! `MedusaRestoreJob`: checks the job and reports on it. The datacenter's planner carries it out.

use kube::ResourceExt;

use super::{Halt, Run, Step, Work, backup, conclude, medusa, medusa_task, now, refuse_repeat};
use crate::api::{Job, MedusaBackup, MedusaRestoreJob};
use crate::clients::MedusaError;
use crate::model::restore::Phase;
use crate::plan::operations::{restore, served_jobs};
use crate::plan::snapshot::{Probe, World};

impl Work for MedusaRestoreJob {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        let (world, uid) = (run.world().await?, run.job.uid().unwrap_or_default());
        if world.unreadable_restores.is_some() {
            return Err(Halt::Wait("Waiting", "the datacenter's record of restores cannot be read".into()));
        }
        let status = &mut run.status;
        if let Some(outcome) = world.restores.outcomes.get(&uid) {
            outcome.clone().map_err(Halt::Fail)?;
            status.finished =
                status.restore_mapping.iter().flat_map(|mapping| mapping.host_map.keys().cloned()).collect();
            return Ok(format!("Every node has restored backup {} and is up", run.job.spec.backup));
        }
        let message = world.manifest.status.condition("Ready").map(|ready| ready.message.clone()).unwrap_or_default();
        if let Some(restore) = world.restores.active.as_ref().filter(|restore| restore.job_uid == uid) {
            status.restore_key = restore.key();
            let pods = restore.mapping.host_map.keys().cloned();
            (status.finished, status.in_progress) = pods.partition(|pod| restore.restored.contains_key(pod));
            if restore.phase != Phase::Stopping {
                status.datacenter_stopped.get_or_insert_with(now);
            }
            return Err(Halt::Wait("Running", message));
        }
        if status.restore_key.starts_with(&format!("{uid}-")) {
            return Err(Halt::Fail(
                "the record of this restore was deleted; create a new job if it is still wanted".into(),
            ));
        }
        if !status.restore_key.is_empty() && status.restore_key != uid {
            return Err(Halt::Wait(
                "Foreign",
                "another controller began this job; if that is gone, delete the job".into(),
            ));
        }
        // The checks were made for the backup that it named then.
        status.restore_prepared &= !run.job.is_edited();
        if !status.restore_prepared {
            prepare(run, &world).await?;
        }
        let cause = if world.manifest.is_paused() { "it is paused" } else { &message };
        Err(Halt::Wait(
            "WaitingForDatacenter",
            format!("datacenter {} has yet to begin: {cause}", run.job.datacenter()),
        ))
    }

    fn concerns_planner(&self) -> bool {
        true
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        conclude(&mut run.status.progress, outcome, run.job.metadata.generation);
        if let Err(Halt::Fail(cause)) = outcome {
            run.status.message = Some(cause.clone());
        } else if outcome.is_ok() {
            run.status.in_progress.clear();
        }
    }
}

pub fn has_begun(job: &MedusaRestoreJob) -> bool {
    job.status.as_ref().is_some_and(|status| status.restore_prepared)
}

async fn prepare(run: &mut Run<MedusaRestoreJob>, world: &World) -> Step<()> {
    refuse_repeat(world, &served_jobs::restore_key(&run.job))?;
    run.wait_behind(&run.context.restore_jobs, has_begun)?;
    // A backup that only waits for a broken datacenter must not keep it from being restored.
    if let Some(job) = run.unfinished(&run.context.backup_jobs).iter().find(|job| backup::has_begun(job)) {
        return Err(Halt::Wait("Queued", format!("MedusaBackupJob {} is running", job.name_any())));
    }
    medusa_task::wait_for_purges(run)?;
    let name = &run.job.spec.backup;
    let fail = |cause: &str| Halt::Fail(format!("spec.backup: {name:?} {cause}"));
    let backup = match medusa::stored(world).await {
        Ok(stored) => {
            let backup = stored.into_iter().find(|backup| backup.name == *name);
            backup.ok_or_else(|| fail("is not in the datacenter's storage; check the name, bucket and prefix"))?.status
        }
        Err(error @ MedusaError::Status(_)) => return Err(fail(&format!("cannot be looked up: {error}"))),
        // With no node that runs, the description is all there is. Medusa skips a backup that has gone, and says so.
        Err(error) if world.probes.values().any(|probe| *probe == Probe::Answers) => return Err(error.into()),
        Err(_) => {
            let object = run.namespace().get::<MedusaBackup>(name).await?.and_then(|backup| backup.status);
            object.ok_or_else(|| fail("is no MedusaBackup, and no pod runs that could find it; check the name"))?
        }
    };
    let mapping = restore::host_map(world, &run.context.settings, &backup).map_err(|cause| fail(&cause))?;
    run.status.restore_key = run.job.uid().unwrap_or_default();
    (run.status.restore_mapping, run.status.restore_prepared) = (Some(mapping), true);
    run.status.progress.start_time = Some(now());
    Ok(())
}
