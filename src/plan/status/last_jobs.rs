//! When the datacenter was last backed up and repaired. Status keeps the times, since finished jobs are deleted.

use crate::api::CassandraTask;
use crate::model::HasConditions;
use crate::model::task::{Command, Tables};
use crate::plan::output::Plan;
use crate::plan::snapshot::World;

pub fn report(world: &World, plan: &mut Plan) {
    let status = &mut plan.report.status;
    let backups = world.backup_jobs.iter().filter(|job| job.has_succeeded()).filter_map(|job| job.status.as_ref());
    // A job that asked no node found an older backup of its name in storage.
    let backups = backups.filter(|job| job.request_time.is_some()).filter_map(|job| job.progress.start_time.clone());
    status.last_backup_time = backups.chain(status.last_backup_time.take()).max();

    let verified = world.verifications.iter().filter(|it| it.has_succeeded());
    let verified = verified.filter_map(|it| it.status.as_ref()?.backup_time.clone());
    status.last_verified_backup_time = verified.chain(status.last_verified_backup_time.take()).max();

    let repairs = world.tasks.iter().filter(|task| task.has_succeeded() && repairs_everything(task));
    let repairs = repairs.filter_map(|task| task.status.as_ref()?.start_time.clone());
    status.last_repair_time = repairs.chain(status.last_repair_time.take()).max();
}

fn repairs_everything(task: &CassandraTask) -> bool {
    let is_unlimited = |tables: &Tables| tables.keyspace.is_none() && tables.names.as_ref().is_none_or(Vec::is_empty);
    matches!(task.spec.command(), Some(Command::Repair(tables)) if is_unlimited(&tables))
        && !task.spec.is_aimed()
        && !task.is_edited()
}
