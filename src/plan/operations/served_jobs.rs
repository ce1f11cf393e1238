//! Restores and replacements that have run. A job can come back without its status, from a backup of the namespace or
//! from Git, so the data claims remember it.

use std::collections::BTreeSet;

use crate::api::{CassandraTask, Job, MedusaRestoreJob, PodProgress, keys};
use crate::model::{Metadata, digest};
use crate::plan::snapshot::World;

pub fn task_key(task: &CassandraTask) -> String {
    let arguments = task.spec.arguments();
    digest(&("replacenode", task.metadata.name(), arguments.pod_name, arguments.rack, arguments.accept_data_loss))
}

pub fn restore_key(job: &MedusaRestoreJob) -> String {
    digest(&("restore", job.metadata.name(), &job.spec.backup))
}

/// The keys that any of the datacenter's claims has.
pub fn recorded(world: &World) -> BTreeSet<&str> {
    let claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| world.is_ours(claim));
    claims.filter_map(|claim| claim.annotation(keys::SERVED_JOBS)).flat_map(|keys| keys.split(',')).collect()
}

/// What every data claim is to have.
pub fn annotation(world: &World) -> Option<String> {
    let has_acted = |task: &CassandraTask| {
        let mut pods = task.status.iter().flat_map(|status| status.pod_statuses.values());
        task.is_finished() || pods.any(|pod| pod.status == PodProgress::COMPLETED)
    };
    let tasks = world.tasks.iter().filter(|task| task.spec.command() == "replacenode" && has_acted(task));
    let active = world.restores.active.as_ref().map(|restore| &restore.job_uid);
    let restores = world
        .restore_jobs
        .iter()
        .filter(|job| job.is_finished() || (active.is_some() && job.metadata.uid.as_ref() == active));
    let mut keys: BTreeSet<_> = recorded(world).into_iter().map(String::from).collect();
    keys.extend(tasks.map(|task| task_key(task)).chain(restores.map(|job| restore_key(job))));
    (!keys.is_empty()).then(|| Vec::from_iter(keys).join(","))
}
