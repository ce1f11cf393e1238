//! Schedules, which create a job whenever one is due.

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::api::ObjectMeta;
use kube::{Resource, ResourceExt};

use super::calls::{Depth, KubernetesCall, NewJob};
use super::{Decide, Decision, Halt, Pass, Recheck, job};
use crate::api::{
    CassandraTask, Condition, Job, MedusaBackupJob, MedusaBackupSchedule, MedusaTask, MedusaTaskSpec, ScheduleStatus,
    ScheduledTask,
};
use crate::build;
use crate::model::{ConditionType, Reason, schedule};
use crate::plan::snapshot::World;

pub fn of_backups(pass: &mut Pass<MedusaBackupSchedule>) -> Decision<Recheck> {
    let spec = &pass.resource.spec;
    let (purges, queues) = (
        spec.operation_type.as_deref() == Some(MedusaTaskSpec::PURGE),
        spec.concurrency_policy.as_deref() == Some("Allow"),
    );
    let unfinished = |world: &World| match purges {
        _ if queues => vec![],
        true => unfinished(&world.medusa_tasks, |task| task.spec.purges()),
        false => unfinished(&world.backup_jobs, |_| true),
    };
    let job = |metadata| {
        let cassandra_datacenter = spec.backup_spec.cassandra_datacenter.clone();
        let purge =
            MedusaTaskSpec { cassandra_datacenter, operation: MedusaTaskSpec::PURGE.into(), ..Default::default() };
        match purges {
            true => NewJob::Purge(MedusaTask { metadata, spec: purge, status: None }),
            false => NewJob::Backup(MedusaBackupJob { metadata, spec: spec.backup_spec.clone(), status: None }),
        }
    };
    let cron = ("spec.cronSchedule", &*spec.cron_schedule);
    job::pass(pass, |pass| follow(pass, cron, (!spec.disabled).then_some(job), unfinished), conclude)
}

pub fn of_tasks(pass: &mut Pass<ScheduledTask>) -> Decision<Recheck> {
    let (schedule, spec) = (pass.resource, &pass.resource.spec.task_details.task);
    let clashes = |other: &CassandraTask| other.spec.command_name() == spec.command_name() && !spec.may_overlap();
    let job = |metadata| NewJob::Task(CassandraTask { metadata, spec: spec.clone(), status: None }.into());
    let advance = |pass: &mut Pass<ScheduledTask>| {
        let command = spec.validate(&schedule.namespace().unwrap_or_default());
        command.map_err(|problem| Halt::Fail(format!("spec.taskDetails.{problem}")))?;
        follow(pass, ("spec.schedule", &schedule.spec.schedule), Some(job), |world| unfinished(&world.tasks, clashes))
    };
    job::pass(pass, advance, conclude)
}

fn unfinished<J: Job + Resource>(jobs: &[Arc<J>], clashes: impl Fn(&J) -> bool) -> Vec<String> {
    jobs.iter().filter(|job| !job.is_finished() && clashes(job)).map(|job| job.name_any()).collect()
}

/// Creates `job`, if there is one, when the schedule is due. `awaited` names the jobs that postpone it.
fn follow<K: Decide<Status = ScheduleStatus> + Job>(
    pass: &mut Pass<K>,
    (field, cron): (&str, &str),
    job: Option<impl FnOnce(ObjectMeta) -> NewJob>,
    awaited: impl FnOnce(&World) -> Vec<String>,
) -> Decision<String> {
    let next = |last: Time| schedule::next(cron, last.0).map_err(|cause| Halt::Fail(format!("{field}: {cause}")));
    let world = pass.observe(Depth::Objects)?;
    let mut due =
        next(pass.status.last_execution.clone().or(pass.resource.creation_timestamp()).unwrap_or(pass.time()))?;
    if due <= pass.now {
        if let Some(job) = job {
            // The name follows from stored status, so a crash cannot start the same run twice.
            let name = format!("{}-{}", pass.resource.name_any(), due.as_second());
            if let Some(other) = awaited(&world).iter().find(|other| **other != name) {
                return Err(Halt::Wait(Reason::Postponed, format!("{other} has yet to finish")));
            }
            let job = job(build::job_metadata(&world.manifest, &name));
            pass.ask(|reply| KubernetesCall::CreateJob(job.into(), reply))?.map_err(Halt::Fail)?;
        }
        pass.status.last_execution = Some(pass.time());
        due = next(pass.time())?;
    }
    pass.status.next_schedule = Some(Time(due));
    Err(Halt::Until(due))
}

/// A schedule never ends: one that has failed is tried again.
fn conclude<K: Decide<Status = ScheduleStatus>>(pass: &mut Pass<K>, outcome: &Decision<String>) {
    let ((reason, message), now) = (job::describe(outcome), pass.time());
    let is_ready = matches!(outcome, Err(Halt::Until(_) | Halt::Wait(..)));
    Condition::new(ConditionType::Ready, is_ready, reason, message, pass.resource.meta().generation)
        .put(&mut pass.status.conditions, now);
}
