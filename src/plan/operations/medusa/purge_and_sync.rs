//! `MedusaTask`.

use std::collections::{BTreeMap, BTreeSet};

use super::{ask_storage, publish, require_sidecar};
use crate::api::{Job, MedusaBackup, MedusaTask, MedusaTaskSpec};
use crate::model::names::is_subdomain;
use crate::model::{ConditionType, MedusaError, Metadata};
use crate::plan::operations::calls::{Depth, KubernetesCall, MedusaCall};
use crate::plan::operations::{Decision, Halt, Pass, Recheck, job};
use crate::plan::snapshot::{Operation, World};

pub fn pass(pass: &mut Pass<MedusaTask>) -> Decision<Recheck> {
    job::pass(pass, advance, |pass, outcome| {
        let now = pass.time();
        job::conclude(&mut pass.status.progress, outcome, pass.resource.metadata.generation, now)
    })
}

fn advance(pass: &mut Pass<MedusaTask>) -> Decision<String> {
    let spec = &pass.resource.spec;
    if !spec.purges() && spec.operation != MedusaTaskSpec::SYNC {
        return Err(Halt::Fail(format!("spec.operation: is {:?}; use sync or purge", spec.operation)));
    }
    let world = pass.observe(Depth::Nodes)?;
    require_sidecar(&world)?;
    if spec.purges() {
        purge(pass, &world)?;
    }
    let now = pass.time();
    pass.status.progress.start_time.get_or_insert(now);
    let summary = sync(pass, &world)?;
    match &pass.status.failed[..] {
        [] => Ok(summary),
        pods => Err(Halt::Fail(format!("the purge failed in {}; see the log of container medusa", pods.join(", ")))),
    }
}

fn purge(pass: &mut Pass<MedusaTask>, world: &World) -> Decision<()> {
    if pass.status.progress.start_time.is_none() {
        let task = &pass.resource.metadata;
        let world = pass.lock_if(world, |world| {
            // A purge can remove what a backup builds on, or what a restore has checked.
            job::take_turn(world, Operation::Purge, task)?;
            // The pods come from status, and with none listed the purge would succeed without having run.
            let status = &world.manifest.status;
            let has_pods = status.is_true(ConditionType::Initialized) && !status.node_statuses.is_empty();
            has_pods.then_some(()).ok_or_else(|| job::not_yet_ready(world))
        })?;
        pass.status.in_progress = world.manifest.status.node_statuses.keys().cloned().collect();
        pass.status.progress.start_time = Some(pass.time());
    }
    while let Some(pod) = pass.status.in_progress.first().cloned() {
        pass.save()?;
        match pass.ask(|reply| MedusaCall::Purge(pod.clone(), reply))? {
            Ok(purged) => pass.status.finished.push(purged),
            Err(error @ MedusaError::Unreachable(_)) if world.manifest.status.node_statuses.contains_key(&pod) => {
                return Err(error.into());
            }
            Err(_) => pass.status.failed.push(pod),
        }
        pass.status.in_progress.remove(0);
    }
    Ok(())
}

/// Brings the MedusaBackup objects in line with storage.
fn sync(pass: &mut Pass<MedusaTask>, world: &World) -> Decision<String> {
    let datacenter = pass.resource.datacenter();
    // Listed first, so that a backup which finishes meanwhile is not taken for one that has gone.
    let known = pass.ask(KubernetesCall::ListBackups)?;
    let known: BTreeMap<_, _> = known.iter().map(|object| (object.metadata.name(), object)).collect();
    let all = ask_storage(pass, world, MedusaCall::Backups)??;
    let in_storage: BTreeSet<_> = all.iter().map(|backup| backup.name.as_str()).collect();
    for (name, object) in known.iter().filter(|(name, _)| !in_storage.contains(*name)) {
        if object.spec.cassandra_datacenter == datacenter {
            let job = pass.ask(|reply| KubernetesCall::GetBackupJob(name.to_string(), reply))?;
            if let Some(job) = job.filter(|job| job.is_finished() && job.datacenter() == datacenter) {
                pass.ask(|reply| KubernetesCall::DeleteBackupJob(job.into(), reply))?;
            }
            pass.ask(|reply| KubernetesCall::DeleteBackup(MedusaBackup::clone(object).into(), reply))?;
        }
    }
    let finished = all.iter().filter(|backup| backup.status.progress.finish_time.is_some());
    let (named, unnamed): (Vec<_>, Vec<_>) = finished.partition(|backup| is_subdomain(&backup.name));
    let mut summary = format!("Finished backups in storage: {}", named.len() + unnamed.len());
    summary
        .extend(unnamed.first().map(|backup| format!("; those named like {:?} can have no MedusaBackup", backup.name)));
    for backup in named {
        let listed = known.get(backup.name.as_str()).copied();
        // The list leaves out an unreadable object, which then says why it cannot be corrected.
        let unlisted = if listed.is_none() {
            pass.ask(|reply| KubernetesCall::GetBackup(backup.name.clone(), reply))?
        } else {
            None
        };
        publish(pass, world, backup, listed.or(unlisted.as_ref()))?;
    }
    Ok(summary)
}
