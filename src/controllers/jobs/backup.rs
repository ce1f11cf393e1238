//! `MedusaBackupJob`.

use std::time::Duration;

use futures::future::join_all;
use kube::ResourceExt;

use super::{Halt, Run, Step, Work, age, conclude, medusa, medusa_task, now, restore};
use crate::api::{Job, MedusaBackupJob};
use crate::clients::{MedusaError, NodeBackup};
use crate::plan::snapshot::World;

/// How long a datacenter that is not whole is waited for.
const PATIENCE: Duration = Duration::from_secs(3600);
/// A backup is unknown to its own node until its first file is in storage. After this, a request counts as lost.
const GRACE: Duration = Duration::from_secs(20);
/// Medusa tries a failing CQL connection for six and a half minutes, and then never answers.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

impl Work for MedusaBackupJob {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        let (world, name) = (run.world().await?, run.job.name_any());
        if run.status.progress.start_time.is_none() {
            begin(run, &world).await?;
        }
        let unknown = poll(run, &world).await;
        request(run, &world, unknown).await?;

        let status = &run.status;
        if let Some(pod) = status.in_progress.first() {
            let message = format!("{} yet to finish, such as {pod}", status.in_progress.len());
            return Err(Halt::Wait("Running", message));
        }
        if !status.failed.is_empty() {
            let pods = status.failed.join(", ");
            return Err(Halt::Fail(format!(
                "the backup failed in {pods}; see the log of container medusa, and create a new job"
            )));
        }
        let backup = medusa::stored(&world).await?.into_iter().find(|backup| backup.name == name);
        let Some(backup) = backup.filter(|backup| backup.status.progress.finish_time.is_some()) else {
            return Err(Halt::Fail(
                "storage lacks some nodes of the ring; remove any dead member, and create a new job".into(),
            ));
        };
        let what = if status.request_time.is_some() { "Backed up" } else { "Storage already had this name, with" };
        let summary = format!("{what} {} nodes, {}", backup.status.total_nodes, backup.status.total_size);
        medusa::publish(run.namespace(), run.job.datacenter(), backup).await?;
        Ok(summary)
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        conclude(&mut run.status.progress, outcome, run.job.metadata.generation);
    }
}

async fn begin(run: &mut Run<MedusaBackupJob>, world: &World) -> Step<()> {
    medusa::require_sidecar(world)?;
    let (context, status) = (&run.context, &world.manifest.status);
    run.wait_behind(&context.backup_jobs, has_begun)?;
    run.wait_behind(&context.restore_jobs, restore::has_begun)?;
    medusa_task::wait_for_purges(run)?;
    let is_whole = status.is_true("Healthy")
        && status.is_true("Initialized")
        && !status.is_true("Updating")
        && !status.is_true("ScalingUp");
    if !is_whole {
        let cause = status.condition("Ready").map_or("it has no status yet", |ready| &ready.message);
        let message = format!("datacenter {} is not whole: {cause}", run.job.datacenter());
        let is_hopeless =
            status.is_true("Stopped") || run.job.creation_timestamp().is_some_and(|it| age(&it) > PATIENCE);
        return Err(if is_hopeless { Halt::Fail(message) } else { Halt::Wait("WaitingForDatacenter", message) });
    }
    run.status.in_progress = status.node_statuses.keys().cloned().collect();
    run.status.progress.start_time = Some(now());
    Ok(())
}

pub fn has_begun(job: &MedusaBackupJob) -> bool {
    job.status.as_ref().is_some_and(|status| status.progress.start_time.is_some())
}

/// Returns the pods that know nothing of the backup. One that is already in storage is found finished, not repeated.
async fn poll(run: &mut Run<MedusaBackupJob>, world: &World) -> Vec<String> {
    let (name, status) = (&run.job.name_any(), &mut run.status);
    let pods = std::mem::take(&mut status.in_progress);
    let answers =
        join_all(pods.iter().map(|pod| async { medusa::sidecar(world, pod)?.backup_status(name).await })).await;
    let gives_up = status.silent_since.as_ref().is_some_and(|since| age(since) > LONGEST_SILENCE);
    let (mut unknown, mut is_silent) = (Vec::new(), false);
    for (pod, answer) in pods.into_iter().zip(answers) {
        match answer {
            Ok(NodeBackup::Running) => status.in_progress.push(pod),
            Ok(NodeBackup::Finished) => status.finished.push(pod),
            Ok(NodeBackup::Failed) => status.failed.push(pod),
            _ if gives_up => status.failed.push(pod),
            silence => {
                let _ = silence.as_ref().inspect_err(|error| tracing::warn!(pod, %error, "cannot follow the backup"));
                unknown.extend(silence.is_ok().then(|| pod.clone()));
                status.in_progress.push(pod);
                is_silent = true;
            }
        }
    }
    status.silent_since = status.silent_since.take().or(Some(now())).filter(|_| is_silent);
    unknown
}

async fn request(run: &mut Run<MedusaBackupJob>, world: &World, mut pods: Vec<String>) -> Step<()> {
    pods.retain(|pod| !run.status.accepted.contains(pod));
    if pods.is_empty() || run.status.request_time.as_ref().is_some_and(|time| age(time) < GRACE) {
        return Ok(());
    }
    run.status.request_time = Some(now());
    run.save().await?;
    let (name, full) = (&run.job.name_any(), run.job.spec.backup_type.as_deref() == Some("full"));
    let answers =
        join_all(pods.iter().map(|pod| async { medusa::sidecar(world, pod)?.start_backup(name, full).await })).await;
    for (pod, answer) in pods.into_iter().zip(answers) {
        match answer {
            Ok(()) => run.status.accepted.push(pod),
            Err(MedusaError::Unreachable(_)) => {}
            Err(MedusaError::Status(_)) => {
                run.status.in_progress.retain(|other| *other != pod);
                run.status.failed.push(pod);
            }
        }
    }
    Ok(())
}
