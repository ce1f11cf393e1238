//! The planner's decisions, each on a `Testbed`: this world, these steps.

mod admission;
mod advice;
mod certificates;
mod clones;
mod config;
mod conflicts;
mod cql;
mod encryption;
mod first_start;
mod gate;
mod interrupted;
mod k8ssandra;
mod lost_volumes;
mod medusa;
mod medusa_config;
mod metadata;
mod other_namespaces;
mod other_operators;
mod pvc_deletion;
mod rack_disruption;
mod rebuild;
mod recovery;
mod remedies;
mod repair;
mod rollback;
mod rollout;
mod schedules;
mod second_datacenter;
mod takeover;
mod tasks;
mod topology;
mod upgrade;
mod verification;
mod volumes;

use serde::Serialize;
use serde_json::{Value, json};

use crate::api::{CassandraTask, Job};
use crate::simulate::testbed::{Testbed, sized};

const NOTHING: [&str; 0] = [];

/// The reason and the message of a resource's first condition.
fn says(resource: &impl Serialize) -> String {
    let condition = json!(resource)["status"]["conditions"][0].take();
    let text = format!("{}: {}", condition["reason"].as_str().unwrap(), condition["message"].as_str().unwrap());
    text.replace("demo-dc1-", "").replace("-sts", "")
}

/// The effects of this many minutes.
fn run(bed: &mut Testbed, minutes: usize) -> Vec<String> {
    let effects = (0..2 * minutes).flat_map(|_| {
        let effects = bed.pass();
        bed.tick();
        bed.wait(28);
        effects
    });
    effects.filter(|effect| !effect.starts_with("start ")).collect()
}

fn encrypted() -> Value {
    json!({"tls": {"internode": "Required", "clients": "Required"}})
}

/// Two nodes in rack `a`, with Medusa.
fn with_medusa() -> Testbed {
    let mut bed = Testbed::new(sized(2, "a"));
    bed.edit(json!({"medusa": {"storage": {"provider": "s3", "bucket": "b", "prefix": "p"}}}));
    bed.started()
}

fn begun(bed: &mut Testbed, command: &str, arguments: Value) -> CassandraTask {
    let mut task = bed.task(command, command, arguments);
    assert_eq!(bed.drive(&mut task), ["lock", "save", "unlock"]);
    task
}

/// Drives the task to its end. Returns what it had the nodes do.
fn finish(bed: &mut Testbed, task: &mut CassandraTask) -> Vec<String> {
    let mut calls: Vec<_> = (0..20).flat_map(|_| bed.drive(task)).collect();
    calls.retain(|call| !["lock", "save", "unlock"].contains(&call.as_str()));
    assert!(task.is_finished(), "{}", says(task));
    calls
}

/// With a job running in `a-0`.
fn at_work(bed: &mut Testbed, command: &str, arguments: Value) -> CassandraTask {
    let mut task = bed.task(command, command, arguments);
    bed.drive(&mut task);
    assert_eq!(bed.drive(&mut task), ["lock", "save", "unlock", "begin a-0", "save"]);
    task
}

/// As after a call that timed out, or a crash between the record and the call.
fn only_announced(bed: &mut Testbed, task: &mut CassandraTask) {
    task.status.as_mut().unwrap().pod_statuses.values_mut().for_each(|progress| progress.job_id = None);
    bed.store(task);
}
