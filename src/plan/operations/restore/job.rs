//! `MedusaRestoreJob`: checks the job and reports on it. The datacenter's planner carries it out.

use kube::ResourceExt;

use super::host_map;
use crate::api::{BackupStatus, Job, MedusaRestoreJob, RestoreStage};
use crate::model::restore::Phase;
use crate::model::{ConditionType, MedusaError, Reason};
use crate::plan::operations::calls::{Depth, KubernetesCall};
use crate::plan::operations::{Decision, Halt, Pass, Recheck, job, medusa, served_jobs};
use crate::plan::snapshot::{Operation, Probe, World};

pub fn pass(pass: &mut Pass<MedusaRestoreJob>) -> Decision<Recheck> {
    job::pass(pass, advance, |pass, outcome| {
        let now = pass.time();
        job::conclude(&mut pass.status.progress, outcome, pass.resource.metadata.generation, now);
        if let Err(Halt::Fail(cause)) = outcome {
            pass.status.message = Some(cause.clone());
        } else if outcome.is_ok() {
            pass.status.in_progress.clear();
        }
    })
}

fn advance(pass: &mut Pass<MedusaRestoreJob>) -> Decision<String> {
    let (job, world) = (pass.resource, pass.observe(Depth::Nodes)?);
    if world.unreadable_restores.is_some() {
        return Err(Halt::Wait(Reason::Waiting, "the datacenter's record of restores cannot be read".into()));
    }
    let (uid, now, status) = (job.uid().unwrap_or_default(), pass.time(), &mut pass.status);
    if let Some(outcome) = world.restores.outcomes.get(&uid) {
        outcome.clone().map_err(Halt::Fail)?;
        status.finished = status.restore_mapping.iter().flat_map(|mapping| mapping.host_map.keys().cloned()).collect();
        return Ok(format!("Every node has restored backup {} and is up", job.spec.backup));
    }
    let doing = world.manifest.status.ready_message();
    if let Some(restore) = world.restores.active.as_ref().filter(|restore| restore.job_uid == uid) {
        status.restore_key = restore.key();
        let pods = restore.mapping.host_map.keys().cloned();
        (status.finished, status.in_progress) = pods.partition(|pod| restore.restored.contains_key(pod));
        if restore.phase != Phase::Stopping {
            status.datacenter_stopped.get_or_insert(now);
        }
        return Err(Halt::Wait(Reason::Running, doing.into()));
    }
    match job.stage() {
        RestoreStage::Begun => {
            return Err(Halt::Fail(
                "the record of this restore was deleted; create a new job if it is still wanted".into(),
            ));
        }
        RestoreStage::Foreign => {
            let message = "another controller began this job; if that is gone, delete the job";
            return Err(Halt::Wait(Reason::Foreign, message.into()));
        }
        // The checks were made for the backup that it named then.
        RestoreStage::Checked if !job.is_edited() => {}
        RestoreStage::Checked | RestoreStage::Unchecked => check(pass, &world)?,
    }
    let cause = match world.manifest.status.is_true(ConditionType::Ready) {
        _ if world.manifest.is_paused() => ": it is paused".into(),
        true => String::new(),
        false => format!(": {doing}"),
    };
    Err(Halt::Wait(Reason::WaitingForDatacenter, format!("datacenter {} has yet to begin{cause}", job.datacenter())))
}

fn check(pass: &mut Pass<MedusaRestoreJob>, world: &World) -> Decision<()> {
    let job = pass.resource;
    pass.status.restore_prepared = false;
    served_jobs::refuse_repeat(world, &served_jobs::restore_key(job))?;
    require_consent(job, world)?;
    let take_turn = |world: &World| job::take_turn(world, Operation::Restore, &job.metadata);
    take_turn(world)?;
    // Storage can be slow, so it is asked before the lock is taken.
    let backup = find_backup(pass, world)?;
    let world = pass.lock_if(world, take_turn)?;
    let mapping = host_map(&world, pass.settings, &backup).map_err(|cause| bad_backup(job, &cause))?;
    pass.status.restore_key = job.uid().unwrap_or_default();
    (pass.status.restore_mapping, pass.status.restore_prepared) = (Some(mapping), true);
    pass.status.progress.start_time = Some(pass.time());
    Ok(())
}

fn require_consent(job: &MedusaRestoreJob, world: &World) -> Decision<()> {
    let siblings = world.siblings.iter().map(|it| it.name_in_cassandra().to_owned());
    let other = world.other_datacenters().into_iter().flatten().chain(siblings).next();
    let Some(other) = other.filter(|_| !job.spec.accept_newer_writes) else { return Ok(()) };
    Err(Halt::Fail(format!(
        "spec.acceptNewerWrites: datacenter {other} keeps every write since the backup, and reads and repairs will bring \
         them back here; set this to true in a new job, and to be rid of those writes restore every datacenter"
    )))
}

fn find_backup(pass: &mut Pass<MedusaRestoreJob>, world: &World) -> Decision<BackupStatus> {
    let (job, name) = (pass.resource, &pass.resource.spec.backup);
    match medusa::find(pass, world, name)? {
        Ok(Some(backup)) => Ok(backup.status),
        Ok(None) => Err(bad_backup(job, "is not in the datacenter's storage; check the name, bucket and prefix")),
        Err(error @ MedusaError::Status(_)) => Err(bad_backup(job, &format!("cannot be looked up: {error}"))),
        Err(error) if world.probes.values().any(|probe| *probe == Probe::Answers) => Err(error.into()),
        // With no node that runs, the description is all there is. Medusa skips a backup that has gone, and says so.
        Err(_) => {
            let object = pass.ask(|reply| KubernetesCall::GetBackup(name.clone(), reply))?.and_then(|it| it.status);
            object.ok_or_else(|| {
                bad_backup(job, "is no MedusaBackup, and no pod runs that could find it; check the name")
            })
        }
    }
}

fn bad_backup(job: &MedusaRestoreJob, cause: &str) -> Halt {
    Halt::Fail(format!("spec.backup: {:?} {cause}", job.spec.backup))
}
