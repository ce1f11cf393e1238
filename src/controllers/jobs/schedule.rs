//! Schedules, which create a job whenever one is due.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::runtime::reflector::Store;
use kube::{Resource, ResourceExt};
use serde::Serialize;

use super::{Halt, Run, Step, Work, describe, now, task};
use crate::api::{
    CassandraTask, Condition, Job, MedusaBackupJob, MedusaBackupSchedule, MedusaTask, MedusaTaskSpec, ScheduleStatus,
    ScheduledTask,
};
use crate::clients::kubernetes::{Error, Kind};
use crate::model::schedule;

impl Work for MedusaBackupSchedule {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        let (spec, context) = (run.job.spec.clone(), run.context.clone());
        let (cron, queues) =
            (("spec.cronSchedule", &*spec.cron_schedule), spec.concurrency_policy.as_deref() == Some("Allow"));
        let wanted = |job| (!spec.disabled).then_some(job);
        if spec.operation_type.as_deref() == Some("purge") {
            let cassandra_datacenter = spec.backup_spec.cassandra_datacenter;
            let task = MedusaTaskSpec { cassandra_datacenter, operation: "purge".into(), ..Default::default() };
            let task = (!spec.disabled).then(|| MedusaTask::new("", task));
            follow(run, cron, task, &context.medusa_tasks, |other| !queues && other.spec.operation == "purge").await
        } else {
            follow(run, cron, wanted(MedusaBackupJob::new("", spec.backup_spec)), &context.backup_jobs, |_| !queues)
                .await
        }
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        conclude(run, outcome);
    }
}

impl Work for ScheduledTask {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        let (spec, context) = (run.job.spec.clone(), run.context.clone());
        let task = spec.task_details.task;
        task::check(&task, run.namespace().name).map_err(|cause| Halt::Fail(format!("spec.taskDetails.{cause}")))?;
        let clashes = |other: &CassandraTask| {
            other.spec.command() == task.command() && task.concurrency_policy.as_deref() != Some("Allow")
        };
        follow(
            run,
            ("spec.schedule", &spec.schedule),
            Some(CassandraTask::new("", task.clone())),
            &context.tasks,
            clashes,
        )
        .await
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        conclude(run, outcome);
    }
}

/// Creates `job`, if there is one, when the schedule is due and no unfinished job `clashes` with it.
async fn follow<K: Work<Status = ScheduleStatus>, J: Kind + Job + Serialize>(
    run: &mut Run<K>,
    (field, cron): (&str, &str),
    job: Option<J>,
    others: &Store<J>,
    clashes: impl Fn(&J) -> bool,
) -> Step<String> {
    let next = |last: Time| schedule::next(cron, last.0).map_err(|cause| Halt::Fail(format!("{field}: {cause}")));
    let datacenter = run.datacenter().await?;
    let mut due = next(run.status.last_execution.clone().or(run.job.creation_timestamp()).unwrap_or_else(now))?;
    if due <= Timestamp::now() {
        if let Some(mut job) = job {
            // The name follows from stored status, so a crash cannot start the same run twice.
            let name = format!("{}-{}", run.job.name_any(), due.as_second());
            if let Some(other) = run.unfinished(others).iter().find(|other| clashes(other) && other.name_any() != name)
            {
                return Err(Halt::Wait("Postponed", format!("{} has yet to finish", other.name_any())));
            }
            job.meta_mut().name = Some(name);
            job.meta_mut().owner_references = datacenter.owner_ref(&()).map(|owner| vec![owner]);
            match run.namespace().create(&job, false).await {
                Ok(_) | Err(Error::Outdated) => {}
                Err(error @ Error::NotServed(_)) => return Err(Halt::Fail(error.to_string())),
                Err(error) => return Err(error.into()),
            }
        }
        run.status.last_execution = Some(now());
        due = next(now())?;
    }
    run.status.next_schedule = Some(Time(due));
    Err(Halt::Until(due))
}

/// A schedule never ends: one that has failed is tried again.
fn conclude<K: Work<Status = ScheduleStatus>>(run: &mut Run<K>, outcome: &Step<String>) {
    let (reason, message) = describe(outcome);
    let is_ready = matches!(outcome, Err(Halt::Until(_) | Halt::Wait(..)));
    Condition::new("Ready", is_ready, reason, message, run.job.meta().generation)
        .put(&mut run.status.conditions, now());
}
