//! Schedules, which create a job whenever one is due.

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::api::ObjectMeta;
use kube::{Resource, ResourceExt};

use super::calls::{Depth, KubernetesCall, NewJob};
use super::{Decide, Decision, Halt, Pass, Recheck, job};
use crate::api::{
    CassandraTask, Condition, Job, MedusaBackupJob, MedusaBackupSchedule, MedusaBackupVerification, MedusaTask,
    MedusaTaskSpec, RunResult, ScheduleStatus, ScheduledTask, VerificationSpec,
};
use crate::build;
use crate::model::{ConditionType, HasConditions, Metadata, Reason, schedule};
use crate::plan::snapshot::World;

pub fn of_backups(pass: &mut Pass<MedusaBackupSchedule>) -> Decision<Recheck> {
    job::pass(pass, advance_backups, conclude)
}

fn advance_backups(pass: &mut Pass<MedusaBackupSchedule>) -> Decision<String> {
    let (spec, world) = (&pass.resource.spec, pass.observe(Depth::Objects)?);
    let cassandra_datacenter = spec.backup_spec.cassandra_datacenter.clone();
    match spec.operation_type.as_deref() {
        Some(MedusaTaskSpec::PURGE) => {
            let spec =
                MedusaTaskSpec { cassandra_datacenter, operation: MedusaTaskSpec::PURGE.into(), ..Default::default() };
            let job = |metadata| NewJob::Purge(MedusaTask { metadata, spec, status: None });
            follow_medusa(pass, &world, &world.medusa_tasks, |task| task.spec.purges(), job)
        }
        Some("verify") => {
            let options = spec.verification.clone().unwrap_or_default();
            let spec = VerificationSpec { cassandra_datacenter, backup: None, options };
            let job = |metadata| NewJob::Verification(MedusaBackupVerification { metadata, spec, status: None }.into());
            follow_medusa(pass, &world, &world.verifications, |_| true, job)
        }
        _ => {
            let job =
                |metadata| NewJob::Backup(MedusaBackupJob { metadata, spec: spec.backup_spec.clone(), status: None });
            follow_medusa(pass, &world, &world.backup_jobs, |_| true, job)
        }
    }
}

fn follow_medusa<J: Job + HasConditions + Resource>(
    pass: &mut Pass<MedusaBackupSchedule>,
    world: &World,
    jobs: &[Arc<J>],
    is_same_work: fn(&J) -> bool,
    job: impl FnOnce(ObjectMeta) -> NewJob,
) -> Decision<String> {
    let spec = &pass.resource.spec;
    if spec.disabled {
        pass.status.last_result = None;
    } else {
        note_result(pass, jobs, is_same_work);
    }
    let awaited =
        if spec.concurrency_policy.as_deref() == Some("Allow") { vec![] } else { unfinished(jobs, is_same_work) };
    follow(pass, world, ("spec.cronSchedule", &spec.cron_schedule), (!spec.disabled).then_some(job), &awaited)
}

pub fn of_tasks(pass: &mut Pass<ScheduledTask>) -> Decision<Recheck> {
    let (schedule, spec) = (pass.resource, &pass.resource.spec.task_details.task);
    let now = pass.now;
    let clashes = |other: &CassandraTask| {
        let is_due = other.spec.scheduled_time.as_ref().is_none_or(|time| time.0 <= now);
        other.spec.command_name() == spec.command_name() && !spec.may_overlap() && is_due
    };
    let job = |metadata| NewJob::Task(CassandraTask { metadata, spec: spec.clone(), status: None }.into());
    let advance = |pass: &mut Pass<ScheduledTask>| {
        let command = spec.validate(&schedule.namespace().unwrap_or_default());
        command.map_err(|problem| Halt::Fail(format!("spec.taskDetails.{problem}")))?;
        let world = pass.observe(Depth::Objects)?;
        let is_same_work = |other: &CassandraTask| {
            other.spec.command_name() == spec.command_name() && other.spec.arguments() == spec.arguments()
        };
        note_result(pass, &world.tasks, is_same_work);
        follow(pass, &world, ("spec.schedule", &schedule.spec.schedule), Some(job), &unfinished(&world.tasks, clashes))
    };
    job::pass(pass, advance, conclude)
}

fn unfinished<J: Job + Resource>(jobs: &[Arc<J>], clashes: impl Fn(&J) -> bool) -> Vec<String> {
    jobs.iter().filter(|job| !job.is_finished() && clashes(job)).map(|job| job.name_any()).collect()
}

/// Records how the last run ended. A failure is made good by any later job that does the same work.
fn note_result<K: Decide<Status = ScheduleStatus>, J: HasConditions + Resource>(
    pass: &mut Pass<K>,
    jobs: &[Arc<J>],
    is_same_work: impl Fn(&J) -> bool,
) {
    let prefix = format!("{}-", pass.resource.name_any());
    let is_run = |job: &J| job.meta().name().strip_prefix(&prefix).is_some_and(|due| due.parse::<u64>().is_ok());
    let counted = jobs.iter().filter(|job| is_same_work(job) && (is_run(job) || job.has_succeeded()));
    let results = counted.filter_map(|job| {
        let ending = job.ending()?;
        let failure = (!job.has_succeeded()).then(|| ending.message.clone());
        Some(RunResult { name: job.name_any(), finish_time: ending.last_transition_time.clone()?, failure })
    });
    let all = results.chain(pass.status.last_result.take());
    pass.status.last_result = all.max_by_key(|result| (result.finish_time.0, result.failure.is_none()));
}

/// Creates `job`, if there is one, when the schedule is due. `awaited` names the jobs that postpone it.
fn follow<K: Decide<Status = ScheduleStatus> + Job>(
    pass: &mut Pass<K>,
    world: &World,
    (field, cron): (&str, &str),
    job: Option<impl FnOnce(ObjectMeta) -> NewJob>,
    awaited: &[String],
) -> Decision<String> {
    let next = |last: Time| schedule::next(cron, last.0).map_err(|cause| Halt::Fail(format!("{field}: {cause}")));
    let mut due =
        next(pass.status.last_execution.clone().or(pass.resource.creation_timestamp()).unwrap_or(pass.time()))?;
    if due <= pass.now {
        if let Some(job) = job {
            // The name follows from stored status, so a crash cannot start the same run twice.
            let name = format!("{}-{}", pass.resource.name_any(), due.as_second());
            if let Some(other) = awaited.iter().find(|other| **other != name) {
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
    let ((mut reason, mut message), now) = (job::describe(outcome), pass.time());
    let mut is_ready = matches!(outcome, Err(Halt::Until(_) | Halt::Wait(..)));
    if is_ready && let Some(RunResult { name, failure: Some(cause), .. }) = &pass.status.last_result {
        (is_ready, reason) = (false, Reason::LastRunFailed);
        message = format!("{name} failed: {cause}. The next run: {message}");
    }
    Condition::new(ConditionType::Ready, is_ready, reason, message, pass.resource.meta().generation)
        .put(&mut pass.status.conditions, now);
}
