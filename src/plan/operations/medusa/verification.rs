//! `MedusaBackupVerification`: clones a backup into a scratch datacenter, reads it, and removes that datacenter.
//!
//! The outcome is saved before the removal begins, and the job ends only after it, so no crash skips either.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::ResourceExt;

use super::reads;
use crate::api::{Job, Manifest, MedusaBackup, MedusaBackupVerification, Verdict, VerificationOutcome, non_empty};
use crate::build::clone_manifest;
use crate::model::{ConditionType, Reason, medusa};
use crate::plan::operations::calls::{Depth, KubernetesCall};
use crate::plan::operations::{Decision, Halt, Pass, Recheck, job};
use crate::plan::snapshot::World;

type Verification<'a> = Pass<'a, MedusaBackupVerification>;

const DEADLINE_SECONDS: u32 = 24 * 3600;
/// How long the scratch datacenter may need attention, or fail to answer. An autoscaler brings a worker sooner.
const PATIENCE: Duration = Duration::from_secs(15 * 60);

pub fn pass(pass: &mut Verification) -> Decision<Recheck> {
    job::pass(pass, advance, |pass, outcome| {
        let now = pass.time();
        job::conclude(&mut pass.status.progress, outcome, pass.resource.metadata.generation, now)
    })
}

fn advance(pass: &mut Verification) -> Decision<String> {
    if pass.status.backup.is_none() {
        choose_backup(pass)?;
    }
    let outcome = match pass.status.outcome.clone() {
        Some(outcome) => outcome,
        None => decide(pass)?,
    };
    if let Some(scratch) = scratch(pass)?.filter(|it| is_own(pass.resource, &it.manifest)) {
        if !scratch.manifest.is_deleted() {
            pass.ask(|reply| KubernetesCall::DeleteDatacenter(scratch.manifest.clone(), reply))?;
        }
        return Err(Halt::Wait(
            Reason::Deleting,
            format!("datacenter {} is being removed", scratch.manifest.name_any()),
        ));
    }
    record(pass, &outcome)?;
    match outcome.result {
        Verdict::Passed => Ok(outcome.message),
        Verdict::Failed => Err(Halt::Fail(outcome.message)),
    }
}

fn choose_backup(pass: &mut Verification) -> Decision<()> {
    let (source, all) = (pass.observe(Depth::Objects)?, pass.ask(KubernetesCall::ListBackups)?);
    // After a loss of status, the choice has been made already.
    let scratch = scratch(pass)?.filter(|it| is_own(pass.resource, &it.manifest));
    let cloned = scratch.as_ref().and_then(|it| Some(&*it.manifest.spec.as_ref().ok()?.clone_from.as_ref()?.backup));
    let backup = medusa::newest_backup(&source.manifest, all.iter(), cloned.or(non_empty(&pass.resource.spec.backup)));
    let backup = backup.map_err(Halt::Fail)?;
    pass.status.backup = Some(backup.name_any());
    pass.status.backup_time = backup.status.as_ref().and_then(|status| status.progress.start_time.clone());
    pass.status.scratch_datacenter = Some(clone_manifest::scratch_name(pass.resource));
    pass.status.progress.start_time = Some(pass.time());
    pass.save()
}

fn decide(pass: &mut Verification) -> Decision<VerificationOutcome> {
    let (examined, status) = (examine(pass), pass.status.clone());
    let waited = |time: &Option<Time>| time.as_ref().map(|time| pass.since(time.0));
    let seconds = pass.resource.spec.options.active_deadline_seconds.unwrap_or(DEADLINE_SECONDS);
    let is_late = waited(&status.progress.start_time) > Some(Duration::from_secs(seconds.into()));
    let (result, message) = match examined {
        Ok(summary) => (Verdict::Passed, summary),
        Err(Halt::Fail(cause)) => (Verdict::Failed, cause),
        Err(Halt::Wait(_, cause) | Halt::Stuck(_, cause) | Halt::Retry(cause)) if is_late => {
            (Verdict::Failed, format!("spec.activeDeadlineSeconds: {seconds} have passed; {cause}"))
        }
        Err(Halt::Wait(_, cause) | Halt::Stuck(_, cause)) if waited(&status.restored_time) > Some(PATIENCE) => {
            (Verdict::Failed, cause)
        }
        Err(halt) => return Err(halt),
    };
    let times = status.restored_time.zip(status.progress.start_time);
    let restore_seconds = times.map(|(end, start)| end.0.duration_since(start.0).as_secs());
    let outcome = VerificationOutcome { result, message, time: pass.time(), restore_seconds };
    pass.status.outcome = Some(outcome.clone());
    pass.save().map(|()| outcome)
}

fn examine(pass: &mut Verification) -> Decision<String> {
    let (name, is_restored) = (clone_manifest::scratch_name(pass.resource), pass.status.restored_time.is_some());
    let scratch = match scratch(pass)? {
        Some(it) if !is_own(pass.resource, &it.manifest) => {
            return Err(Halt::Fail(format!("somebody else has made a datacenter {name}; create a new verification")));
        }
        Some(it) if !it.manifest.is_deleted() => it,
        None if !is_restored => {
            create_scratch(pass)?;
            return Err(Halt::Wait(Reason::Running, format!("datacenter {name} has been created")));
        }
        _ => return Err(Halt::Fail(format!("datacenter {name} was deleted; create a new verification"))),
    };
    if !is_restored {
        await_restore(pass, &scratch.manifest)?;
        pass.status.restored_time = Some(pass.time());
        pass.save()?;
    }
    reads::run(pass, &scratch)
}

fn scratch(pass: &mut Verification) -> Decision<Option<Arc<World>>> {
    let name = clone_manifest::scratch_name(pass.resource);
    pass.ask(|reply| KubernetesCall::Observe(name, Depth::Objects, reply))
}

fn is_own(verification: &MedusaBackupVerification, datacenter: &Manifest) -> bool {
    datacenter.owner_references().iter().any(|owner| Some(&owner.uid) == verification.metadata.uid.as_ref())
}

fn backup(pass: &mut Verification) -> Decision<Option<MedusaBackup>> {
    let (name, began) = (pass.status.backup.clone().unwrap_or_default(), pass.status.backup_time.clone());
    let found = pass.ask(|reply| KubernetesCall::GetBackup(name, reply))?;
    Ok(found.filter(|it| it.status.as_ref().is_some_and(|status| status.progress.start_time == began)))
}

fn create_scratch(pass: &mut Verification) -> Decision<()> {
    let (verification, source) = (pass.resource, pass.observe(Depth::Objects)?);
    let gone =
        || Halt::Fail(format!("the backup of {} has gone; create a new verification", verification.datacenter()));
    let backup = backup(pass)?.ok_or_else(gone)?;
    let mut scratch = clone_manifest::of_scratch(&source.manifest, &backup, verification).map_err(Halt::Fail)?;
    if !source.verifies_store() {
        clone_manifest::skip_store_verification(&mut scratch);
    }
    pass.ask(|reply| KubernetesCall::CreateDatacenter(scratch.into(), reply))
}

fn await_restore(pass: &Verification, scratch: &Manifest) -> Decision<()> {
    if scratch.status.is_true(ConditionType::Ready) {
        return Ok(());
    }
    let alarm = scratch.status.condition(ConditionType::NeedsAttention).filter(|it| it.is_true());
    // A large restore says that it is slow, and nothing tells that from one that hangs.
    let hopeless = alarm.filter(|it| !it.has_reason(Reason::Restoring)).filter(|it| {
        let has_lasted = it.last_transition_time.as_ref().is_some_and(|time| pass.since(time.0) > PATIENCE);
        has_lasted || it.has_reason(Reason::RestoreFailed) || it.has_reason(Reason::InvalidSpec)
    });
    Err(match hopeless {
        Some(alarm) => Halt::Fail(format!("datacenter {}: {}", scratch.name_any(), alarm.message)),
        None => Halt::Wait(
            Reason::Running,
            format!("datacenter {}: {}", scratch.name_any(), scratch.status.ready_message()),
        ),
    })
}

fn record(pass: &mut Verification, outcome: &VerificationOutcome) -> Decision<()> {
    let Some(backup) = backup(pass)? else { return Ok(()) };
    let mut status = backup.status.clone().unwrap_or_default();
    if status.verification.as_ref().is_none_or(|other| other != outcome && other.time <= outcome.time) {
        status.verification = Some(outcome.clone());
        pass.ask(|reply| KubernetesCall::SetBackupStatus(backup.into(), status.into(), reply))?;
    }
    Ok(())
}
