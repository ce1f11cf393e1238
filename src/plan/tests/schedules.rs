//! When a schedule creates a job.

use serde_json::{Value, json};

use super::{NOTHING, says, with_medusa};
use crate::api::{MedusaBackupJob, MedusaBackupSchedule, ScheduledTask};
use crate::simulate::testbed::{Testbed, assert_mentions};

fn schedule(bed: &mut Testbed, mut spec: Value) -> MedusaBackupSchedule {
    json_patch::merge(&mut spec, &json!({"cronSchedule": "@every 60s", "backupSpec": {"cassandraDatacenter": "dc1"}}));
    bed.create("often", spec)
}

#[test]
fn a_run_is_named_after_its_due_time_and_missed_runs_are_made_up_by_one() {
    for kind in ["backup", "purge"] {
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
