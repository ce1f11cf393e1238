//! Moves a restore from phase to phase. Each pass acts on the stored record and saves the next, so nothing happens that
//! is not written down first.

use std::collections::BTreeMap;
use std::time::Duration;

use kube::ResourceExt;

use super::{is_undone, pods};
use crate::api::{Job, RESTORE_CONTAINER, RestoreStage, keys};
use crate::build::{self, Object};
use crate::model::restore::{Evidence, Phase, Restore, Restored, Restores};
use crate::model::{Datacenter, Reason, Target};
use crate::plan::operations::logins;
use crate::plan::output::{Action, Plan};
use crate::plan::resources::objects;
use crate::plan::snapshot::{Node, Nodes, World};

const MAX_ATTEMPTS: u32 = 3;
/// The kubelet runs a failed restore container again, which outlasts a short fault of the storage.
const MAX_FAILURES: i32 = 4;

/// `settled` is whether the generated objects are as they should be.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, settled: bool, plan: &mut Plan) {
    let mut record = world.restores.clone();
    let exists = |uid: &String| world.restore_jobs.iter().any(|job| job.metadata.uid.as_ref() == Some(uid));
    record.outcomes.retain(|uid, _| exists(uid));
    let is_wanted = |restore: &Restore| restore.cloning.is_some() || exists(&restore.job_uid);
    let is_abandoned = record.active.as_ref().is_none_or(|it| !is_wanted(it) || matches!(it.phase, Phase::Broken(_)));
    if !(is_abandoned && begin(world, dc, nodes, &mut record))
        && let Some(mut restore) = record.active.take()
    {
        let outcome = match restore.phase {
            Phase::Stopping if is_abandoned && !restore.touched => Some(Err("its job was deleted".into())),
            _ if is_undone(world, nodes) && !matches!(restore.phase, Phase::Broken(_)) => {
                try_again(&mut restore, "a pod or a claim was replaced after it had restored")
            }
            Phase::Stopping if settled && world.is_scaled_to_zero() && nodes.iter().all(|node| node.pod.is_none()) => {
                restore.phase = Phase::Restoring;
                None
            }
            Phase::Restoring => verify(world, dc, nodes, &mut restore, plan),
            Phase::Starting if nodes.all_up() && logins::are_set(world, dc) => Some(Ok(())),
            _ => None,
        };
        end(dc, &mut record, restore, outcome);
    }
    save(world, dc, &record, plan);
}

pub(super) fn save(world: &World, dc: &Datacenter, record: &Restores, plan: &mut Plan) {
    let config = Object::ConfigMap(build::restore_config(dc, record).into());
    match world.objects.config_maps.get(&dc.names.restore_config()) {
        _ if *record != Restores::default() => {
            _ = objects::keep(world, dc, "restore", objects::stamped(dc, config), plan)
        }
        Some(live) if world.restores != *record => plan.add(
            "restore",
            Action::Delete(Target::of(&**live)),
            None,
            "Delete the record of past restores".to_owned(),
        ),
        _ => {}
    }
}

/// Takes up the job that has passed its checks, if there is one. The table of conflicts lets one pass at a time.
fn begin(world: &World, dc: &Datacenter, nodes: &Nodes, record: &mut Restores) -> bool {
    let mut waiting = world.restore_jobs.iter().filter(|job| !job.is_finished() && !job.is_edited());
    let prepared = waiting.find_map(|job| {
        let mapping = job.status.as_ref().filter(|_| job.stage() == RestoreStage::Checked)?.restore_mapping.clone()?;
        Some((job, job.uid().filter(|uid| !record.outcomes.contains_key(uid))?, mapping))
    });
    let Some((job, job_uid, mapping)) = prepared else { return false };
    let pods: Vec<_> = pods(dc, nodes).into_values().flatten().collect();
    if pods.len() != mapping.host_map.len() || !pods.iter().all(|pod| mapping.host_map.contains_key(pod)) {
        record.outcomes.insert(job_uid, Err("the datacenter's size changed after the checks; create a new job".into()));
        return false;
    }
    record.active = Some(Restore {
        job: job.name_any(),
        job_uid,
        backup: job.spec.backup.clone(),
        mapping,
        attempt: 1,
        phase: Phase::Stopping,
        touched: record.active.as_ref().is_some_and(|earlier| earlier.touched || earlier.phase == Phase::Restoring),
        restored: BTreeMap::new(),
        cloning: None,
    });
    true
}

type Outcome = Option<Result<(), String>>;

fn verify(world: &World, dc: &Datacenter, nodes: &Nodes, restore: &mut Restore, plan: &mut Plan) -> Outcome {
    let pending: Vec<&Node> = nodes.wanted().filter(|node| !restore.restored.contains_key(&node.name)).collect();
    let (mut skipped, mut unfinished) = (None, false);
    for node in pending {
        let name = &node.name;
        match (node.pod, world.restore_evidence.get(name)) {
            (Some(pod), Some(Evidence::Restored)) => {
                restore
                    .restored
                    .insert(name.clone(), Restored { pod: pod.uid(), claim: node.claim.and_then(ResourceExt::uid) });
                restore.touched = true;
                continue;
            }
            (_, Some(Evidence::Skipped)) => {
                skipped = Some(name);
                continue;
            }
            (_, Some(Evidence::Damaged(file))) => {
                // What Medusa finds in storage can be about any node, which its path names.
                let finder = if file.starts_with('/') { format!(" in {}", restore.describe(name)) } else { "".into() };
                return Some(Err(format!("it is damaged: {file}{finder}")));
            }
            (_, Some(Evidence::InUse(file))) => {
                return Some(Err(format!(
                    "the volume of {name} holds other data, such as {file}, and is unchanged. To run on that data, \
                     remove spec.cloneFrom, and delete ConfigMap {} and the PVCs that were empty",
                    dc.names.restore_config()
                )));
            }
            (_, Some(Evidence::Inconclusive)) => {
                return try_again(restore, &format!("the log of {name} shows no restore"));
            }
            (_, Some(Evidence::Unreadable(cause))) => {
                plan.report.stuck(Reason::Restoring, format!("The log of {name} cannot be read: {cause}"));
                plan.recheck_within(Duration::from_secs(2));
            }
            (Some(pod), None) if pod.restore_failures >= MAX_FAILURES => {
                restore.touched = true;
                let node = restore.describe(name);
                return Some(Err(format!("Medusa failed in {node}; see kubectl logs {name} -c {RESTORE_CONTAINER}")));
            }
            (pod, _) => {
                let obstacle = pod.and_then(|pod| pod.obstacle.as_deref());
                obstacle.into_iter().for_each(|cause| {
                    plan.report.about(node).stuck(Reason::PodCannotRun, format!("{name} cannot run: {cause}"))
                });
            }
        }
        unfinished = true;
    }
    match skipped {
        _ if unfinished => None,
        Some(name) => {
            Some(Err(format!("Medusa found no backup {} in storage for {}", restore.backup, restore.describe(name))))
        }
        None => {
            restore.phase = Phase::Starting;
            None
        }
    }
}

fn try_again(restore: &mut Restore, cause: &str) -> Outcome {
    restore.touched = true;
    if restore.attempt >= MAX_ATTEMPTS {
        return Some(Err(format!("{cause}, in the last of {MAX_ATTEMPTS} attempts")));
    }
    (restore.attempt, restore.phase) = (restore.attempt + 1, Phase::Stopping);
    restore.restored.clear();
    None
}

/// Puts the restore back in the record unless it is over. Volumes that may disagree must not be served.
fn end(dc: &Datacenter, record: &mut Restores, mut restore: Restore, outcome: Outcome) {
    let Some(mut outcome) = outcome else {
        record.active = Some(restore);
        return;
    };
    let uid = restore.job_uid.clone();
    match &mut outcome {
        Err(cause) if restore.cloning.is_some() => {
            let remedy = format!("name another backup, or to try again give the annotation {}", keys::RETRY_ROLLOUT);
            // A scratch datacenter is about to be removed.
            cause.extend((!dc.manifest.is_scratch()).then(|| format!(". No node is started; {remedy} a new value")));
            restore.phase = Phase::Broken(cause.clone());
            record.active = Some(restore);
            return;
        }
        Ok(()) if restore.cloning.is_some() => return,
        Err(cause) if restore.touched => {
            *cause += &format!(
                ". The volumes may disagree, so no node is started; create a new MedusaRestoreJob, or delete ConfigMap {} \
                 to start them as they are",
                dc.names.restore_config()
            );
            restore.phase = Phase::Broken(cause.clone());
            record.active = Some(restore);
        }
        Err(cause) => *cause += ". No data was changed",
        Ok(()) => {}
    }
    record.outcomes.insert(uid, outcome);
}
