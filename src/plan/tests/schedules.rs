//! When a schedule creates a job, and what status keeps of jobs that have ended.

use std::any::Any;

use kube::Resource;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{NOTHING, says, with_medusa};
use crate::api::{CassandraTask, MedusaBackupJob, MedusaBackupSchedule, ScheduledTask, stored_time};
use crate::simulate::testbed::{Testbed, assert_mentions};

fn schedule(bed: &mut Testbed, mut spec: Value) -> MedusaBackupSchedule {
    json_patch::merge(&mut spec, &json!({"cronSchedule": "@every 60s", "backupSpec": {"cassandraDatacenter": "dc1"}}));
    bed.create("often", spec)
}

#[test]
fn a_run_is_named_after_its_due_time_and_missed_runs_are_made_up_by_one() {
    for kind in ["backup", "purge", "verify"] {
        let mut bed = with_medusa();
        let mut schedule = schedule(&mut bed, json!({"operationType": kind}));
        let due = bed.world().now.as_second() + 60;
        assert_eq!(bed.drive(&mut schedule), ["save"]);
        bed.wait(600);
        assert_eq!(bed.drive(&mut schedule), [format!("create {kind} often-{due}"), "save".into()]);
        assert_eq!(bed.drive(&mut schedule), NOTHING);
    }
}

#[test]
fn an_unfinished_job_postpones_a_run_unless_the_schedule_allows_a_queue() {
    for (spec, creates) in [(json!({}), false), (json!({"concurrencyPolicy": "Allow"}), true)] {
        let mut bed = with_medusa();
        let mut schedule = schedule(&mut bed, spec);
        bed.create::<MedusaBackupJob>("slow", json!({}));
        bed.wait(60);
        assert_eq!(bed.drive(&mut schedule)[0].starts_with("create"), creates);
        assert_eq!(says(&schedule) == "Postponed: slow has yet to finish", !creates);
    }
}

#[test]
fn a_disabled_schedule_skips_its_runs() {
    let mut bed = with_medusa();
    let mut schedule = schedule(&mut bed, json!({"disabled": true}));
    bed.wait(60);
    assert_eq!(bed.drive(&mut schedule), ["save"]);
    assert!(schedule.status.unwrap().last_execution.is_some());
}

#[test]
fn a_scheduled_task_is_checked_before_it_is_due() {
    for (cron, command, outcome) in [
        ("@every 60s", "cleanup", "create cleanup task"),
        ("@every 60s", "typo", "spec.taskDetails.jobs[0].command: is unknown"),
        ("never", "cleanup", "spec.schedule: "),
    ] {
        let mut bed = Testbed::ready(json!({}));
        let details = json!({"datacenter": {"name": "dc1"}, "jobs": [{"name": "job", "command": command}]});
        let mut schedule: ScheduledTask = bed.create("often", json!({"schedule": cron, "taskDetails": details}));
        bed.wait(60);
        let calls = bed.drive(&mut schedule);
        assert_mentions(&format!("{calls:?} {}", says(&schedule)), outcome);
    }
}

/// A job that began now, and has ended this way.
fn ended<K: DeserializeOwned + Serialize + Clone + Any + Resource>(
    bed: &mut Testbed,
    name: &str,
    spec: Value,
    how: &str,
) {
    let mut job = json!(bed.create::<K>(name, spec));
    let now = stored_time(bed.world().now);
    let condition = json!({"type": how, "status": "True", "message": "disk full", "lastTransitionTime": now});
    job["status"] = json!({
        "startTime": now, "requestTime": now, "finishTime": now, "completionTime": now, "conditions": [condition],
    });
    bed.store(&serde_json::from_value::<K>(job).unwrap());
}

fn repair(arguments: Value) -> Value {
    json!({"datacenter": {"name": "dc1"}, "jobs": [{"name": "job", "command": "repair", "args": arguments}]})
}

#[test]
fn a_failed_run_shows_until_the_same_work_succeeds() {
    let mut bed = Testbed::ready(json!({}));
    let mut schedule: ScheduledTask =
        bed.create("weekly", json!({"schedule": "@every 1h", "taskDetails": repair(json!({}))}));
    let mut after = |bed: &mut Testbed, name, arguments, how| {
        ended::<CassandraTask>(bed, name, repair(arguments), how);
        bed.drive(&mut schedule);
        bed.world_mut().tasks.clear();
        bed.drive(&mut schedule);
        says(&schedule)
    };
    assert_mentions(&after(&mut bed, "by-hand", json!({}), "Failed"), "Scheduled: ");
    assert_mentions(&after(&mut bed, "weekly-1", json!({}), "Failed"), "LastRunFailed: weekly-1 failed: disk full");
    assert_mentions(&after(&mut bed, "part", json!({"keyspace_name": "k"}), "Complete"), "LastRunFailed: ");
    assert_mentions(&after(&mut bed, "again", json!({}), "Complete"), "Scheduled: ");
}

#[test]
fn only_whole_backups_and_repairs_that_succeeded_count_as_the_last() {
    let mut bed = with_medusa();
    let times = |bed: &mut Testbed| {
        bed.settle();
        let status = &bed.world().manifest.status;
        [&status.last_backup_time, &status.last_repair_time].map(Option::is_some)
    };
    ended::<MedusaBackupJob>(&mut bed, "failed", json!({}), "Failed");
    ended::<CassandraTask>(&mut bed, "failed", repair(json!({})), "Failed");
    for part in [json!({"keyspace_name": "k"}), json!({"rack": "a"}), json!({"pod_name": "demo-dc1-a-sts-0"})] {
        ended::<CassandraTask>(&mut bed, &part.to_string(), repair(part.clone()), "Complete");
    }
    assert_eq!(times(&mut bed), [false, false]);
    ended::<MedusaBackupJob>(&mut bed, "good", json!({}), "Complete");
    ended::<CassandraTask>(&mut bed, "good", repair(json!({})), "Complete");
    assert_eq!(times(&mut bed), [true, true]);
    (bed.world_mut().tasks, bed.world_mut().backup_jobs) = Default::default();
    assert_eq!(times(&mut bed), [true, true]);
}

#[test]
fn a_task_that_is_not_yet_due_postpones_no_run() {
    let mut bed = Testbed::ready(json!({}));
    let mut later = repair(json!({}));
    let mut schedule: ScheduledTask = bed.create("often", json!({"schedule": "@every 60s", "taskDetails": later}));
    later["scheduledTime"] = "2100-01-01T00:00:00Z".into();
    bed.create::<CassandraTask>("later", later);
    bed.wait(60);
    assert_mentions(&bed.drive(&mut schedule)[0], "create repair task");
}
