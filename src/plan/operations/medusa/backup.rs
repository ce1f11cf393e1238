//! `MedusaBackupJob`.

use std::time::Duration;

use kube::ResourceExt;

use super::{find, publish, require_sidecar};
use crate::api::{Job, MedusaBackupJob};
use crate::model::{ConditionType, MedusaError, NodeBackup, Reason};
use crate::plan::operations::calls::{Depth, KubernetesCall, MedusaCall};
use crate::plan::operations::{Decision, Halt, Pass, Recheck, job};
use crate::plan::resources::medusa_config;
use crate::plan::safety::conflicts::Request;
use crate::plan::safety::gate::{self, Closed};
use crate::plan::snapshot::{Nodes, Operation, World};

/// How long a datacenter that is not whole is waited for.
const PATIENCE: Duration = Duration::from_secs(3600);
/// A backup is unknown to its own node until its first file is in storage. After this, a request counts as lost.
const GRACE: Duration = Duration::from_secs(20);
/// Medusa tries a failing CQL connection for six and a half minutes, and then never answers.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub fn pass(pass: &mut Pass<MedusaBackupJob>) -> Decision<Recheck> {
    job::pass(pass, advance, |pass, outcome| {
        let now = pass.time();
        job::conclude(&mut pass.status.progress, outcome, pass.resource.metadata.generation, now)
    })
}

fn advance(pass: &mut Pass<MedusaBackupJob>) -> Decision<String> {
    let (mut world, name) = (pass.observe(Depth::Nodes)?, pass.resource.name_any());
    if pass.status.progress.start_time.is_none() {
        let (job, age) = (pass.resource, pass.age());
        world = pass.lock_if(&world, |world| may_begin(job, age, world))?;
        pass.status.in_progress = world.manifest.status.node_statuses.keys().cloned().collect();
        pass.status.progress.start_time = Some(pass.time());
        pass.save()?;
    }
    let unknown = poll(pass)?;
    request(pass, unknown)?;
    if let Some(pod) = pass.status.in_progress.first() {
        let message = format!("{} yet to finish, such as {pod}", pass.status.in_progress.len());
        return Err(Halt::Wait(Reason::Running, message));
    }
    if !pass.status.failed.is_empty() {
        let pods = pass.status.failed.join(", ");
        return Err(Halt::Fail(format!(
            "the backup failed in {pods}; see the log of container medusa, and create a new job"
        )));
    }
    let Some(backup) = &find(pass, &world, &name)??.filter(|it| it.status.progress.finish_time.is_some()) else {
        return Err(Halt::Fail(
            "storage lacks some nodes of the ring; remove any dead member, and create a new job".into(),
        ));
    };
    let existing = pass.ask(|reply| KubernetesCall::GetBackup(name, reply))?;
    publish(pass, &world, backup, existing.as_ref())?;
    let what = if pass.status.request_time.is_some() { "Backed up" } else { "Storage already had this name, with" };
    Ok(format!("{what} {} nodes, {}", backup.status.total_nodes, backup.status.total_size))
}

/// A backup is queued behind Medusa's other jobs for as long as they take, and waits for the datacenter only so long.
fn may_begin(job: &MedusaBackupJob, age: Duration, world: &World) -> Decision<()> {
    require_sidecar(world)?;
    let is_hopeless = world.manifest.status.is_true(ConditionType::Stopped) || age > PATIENCE;
    let wait =
        |cause| Err(if is_hopeless { Halt::Fail(cause) } else { Halt::Wait(Reason::WaitingForDatacenter, cause) });
    match gate::backup(world, &Nodes::of(world), Request::new(Operation::Backup).by(&job.metadata)) {
        Ok(()) => medusa_config::stale_login(world).map_or(Ok(()), wait),
        Err(Closed::Conflict(other)) if other.is_job() => Err(Halt::Wait(Reason::Queued, other.to_string())),
        Err(closed) => wait(format!("datacenter {} is not whole: {closed}", job.datacenter())),
    }
}

/// Returns the pods that know nothing of the backup. One that is already in storage is found finished, not repeated.
fn poll(pass: &mut Pass<MedusaBackupJob>) -> Decision<Vec<String>> {
    let (name, pods) = (pass.resource.name_any(), pass.status.in_progress.clone());
    let answers = pass.ask(|reply| MedusaCall::BackupStatus { pods, name, reply })?;
    let gives_up = pass.status.silent_since.as_ref().is_some_and(|time| pass.since(time.0) > LONGEST_SILENCE);
    let (now, status) = (pass.time(), &mut pass.status);
    let (mut unknown, mut is_silent) = (Vec::new(), false);
    for (pod, answer) in std::mem::take(&mut status.in_progress).into_iter().zip(answers) {
        match answer {
            Ok(NodeBackup::Running) => status.in_progress.push(pod),
            Ok(NodeBackup::Finished) => status.finished.push(pod),
            Ok(NodeBackup::Failed) => status.failed.push(pod),
            _ if gives_up => status.failed.push(pod),
            silence => {
                unknown.extend(silence.is_ok().then(|| pod.clone()));
                status.in_progress.push(pod);
                is_silent = true;
            }
        }
    }
    status.silent_since = status.silent_since.take().or(Some(now)).filter(|_| is_silent);
    Ok(unknown)
}

fn request(pass: &mut Pass<MedusaBackupJob>, mut pods: Vec<String>) -> Decision<()> {
    pods.retain(|pod| !pass.status.accepted.contains(pod));
    if pods.is_empty() || pass.status.request_time.as_ref().is_some_and(|time| pass.since(time.0) < GRACE) {
        return Ok(());
    }
    pass.status.request_time = Some(pass.time());
    pass.save()?;
    let (name, full) = (pass.resource.name_any(), pass.resource.spec.backup_type.as_deref() == Some("full"));
    let answers = pass.ask(|reply| MedusaCall::StartBackup { pods: pods.clone(), name, full, reply })?;
    for (pod, answer) in pods.into_iter().zip(answers) {
        match answer {
            Ok(()) => pass.status.accepted.push(pod),
            Err(MedusaError::Unreachable(_)) => {}
            Err(MedusaError::Status(_)) => {
                pass.status.in_progress.retain(|other| *other != pod);
                pass.status.failed.push(pod);
            }
        }
    }
    Ok(())
}
