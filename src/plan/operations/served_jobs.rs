//! Restores and replacements that have run. A job can come back without its status, from a backup of the namespace or
//! from Git, so the data claims remember it.

use std::collections::BTreeSet;

use super::{Decision, Halt};
use crate::api::{CassandraTask, Job, MedusaRestoreJob};
use crate::model::task::{REPLACE_NODE, Stage};
use crate::model::{Metadata, digest};
use crate::plan::snapshot::World;

pub fn task_key(task: &CassandraTask) -> String {
    let arguments = task.spec.arguments();
    digest(&(REPLACE_NODE, task.metadata.name(), arguments.pod_name, arguments.rack, arguments.accept_data_loss))
}

pub fn restore_key(job: &MedusaRestoreJob) -> String {
    digest(&("restore", job.metadata.name(), &job.spec.backup))
}

/// The keys that any of the datacenter's claims has.
fn recorded(world: &World) -> BTreeSet<&str> {
    let claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| world.is_ours(claim));
    claims.flat_map(|claim| claim.record().served_jobs()).collect()
}

/// What every data claim is to have.
pub fn all(world: &World) -> BTreeSet<String> {
    let has_acted = |task: &CassandraTask| task.is_finished() || task.pods().any(|pod| pod.stage() == Stage::Completed);
    let tasks = world.tasks.iter().filter(|task| task.spec.replaces_nodes() && has_acted(task));
    let active = world.restores.active.as_ref().map(|restore| &restore.job_uid);
    let restores = world
        .restore_jobs
        .iter()
        .filter(|job| job.is_finished() || (active.is_some() && job.metadata.uid.as_ref() == active));
    let mut keys: BTreeSet<_> = recorded(world).into_iter().map(String::from).collect();
    keys.extend(tasks.map(|task| task_key(task)).chain(restores.map(|job| restore_key(job))));
    keys
}

/// For a job that destroys data, and has no status to say that it has begun.
pub fn refuse_repeat(world: &World, key: &str) -> Decision<()> {
    if recorded(world).contains(key) {
        let message = "metadata.name: this job has run or failed here before; to run it again, use another name";
        return Err(Halt::Fail(message.into()));
    }
    Ok(())
}
