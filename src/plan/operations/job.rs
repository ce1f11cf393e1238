//! What the resources that ask for a piece of work have in common. Each step follows from the job's stored status.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::calls::{Depth, KubernetesCall};
use super::{Decide, Decision, Halt, Pass, Recheck};
use crate::api::{Condition, Job, Progress};
use crate::model::{ConditionType, Reason};
use crate::plan::safety::conflicts::Request;
use crate::plan::safety::gate;
use crate::plan::snapshot::{Nodes, Operation, World};

pub const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

/// `advance` does what can be done now, and its success carries a summary. `conclude` writes the outcome into the
/// status.
pub fn pass<K: Decide + Job>(
    pass: &mut Pass<K>,
    advance: impl FnOnce(&mut Pass<K>) -> Decision<String>,
    conclude: impl FnOnce(&mut Pass<K>, &Decision<String>),
) -> Decision<Recheck> {
    let job = pass.resource;
    if job.is_finished() || job.meta().deletion_timestamp.is_some() {
        return Ok(None);
    }
    let outcome = advance(pass);
    conclude(pass, &outcome);
    let is_news = pass.has_unsaved_status();
    pass.save()?;
    if is_news && is_final(&outcome) {
        let (reason, message) = describe(&outcome);
        pass.publish(reason, message, outcome.is_err())?;
    }
    // Neither the nodes nor Medusa can be watched, and a young job is likely to be a short one.
    let poll = (pass.age() / 20).clamp(Duration::from_millis(500), Duration::from_secs(10));
    Ok(Some(match outcome {
        Err(Halt::Until(time)) => pass.until(time).min(LONGEST_SLEEP),
        Err(Halt::Retry(_)) => 4 * poll,
        _ => poll,
    }))
}

impl<K: Decide + Job> Pass<'_, K> {
    pub fn age(&self) -> Duration {
        self.resource.creation_timestamp().map(|time| self.since(time.0)).unwrap_or_default()
    }

    /// The job's datacenter.
    pub fn observe(&mut self, depth: Depth) -> Decision<Arc<World>> {
        let name = self.resource.datacenter();
        self.holds_lock |= depth == Depth::Locked;
        let world = self.ask(|reply| KubernetesCall::Observe(name.into(), depth, reply))?;
        let missing = || Halt::Fail(format!("CassandraDatacenter {name:?} does not exist; name one in this namespace"));
        let world = world.filter(|world| !world.manifest.is_deleted()).ok_or_else(missing)?;
        match &world.manifest.spec {
            // Without the spec, its pods and the record of its restores would seem to be gone.
            Err(problem) if depth != Depth::Objects => {
                Err(Halt::Wait(Reason::Unreadable, format!("datacenter {name}: {problem}")))
            }
            _ => Ok(world),
        }
    }

    /// Takes the cluster's lock if `check` passes, and then has it pass again on what is true under the lock.
    pub fn lock_if(&mut self, world: &World, check: impl Fn(&World) -> Decision<()>) -> Decision<Arc<World>> {
        check(world)?;
        let world = self.observe(Depth::Locked)?;
        check(&world).map(|()| world)
    }
}

/// Waits for whatever the operation conflicts with.
pub fn take_turn(world: &World, operation: Operation, job: &ObjectMeta) -> Decision<()> {
    let verdict = gate::no_conflict(world, &Nodes::of(world), Request::new(operation).by(job));
    verdict.map_err(|closed| Halt::Wait(Reason::Queued, closed.into()))
}

pub fn not_yet_ready(world: &World) -> Halt {
    Halt::Wait(Reason::WaitingForDatacenter, format!("datacenter {} has yet to be Ready", world.manifest.name_any()))
}

pub fn describe(outcome: &Decision<String>) -> (Reason, String) {
    outcome.as_ref().map_or_else(Halt::describe, |summary| (Reason::Complete, summary.clone()))
}

pub fn is_final(outcome: &Decision<String>) -> bool {
    matches!(outcome, Ok(_) | Err(Halt::Fail(_)))
}

/// Sets the conditions `Complete` and `Failed`.
pub fn set_conditions(
    conditions: &mut Vec<Condition>,
    outcome: &Decision<String>,
    generation: Option<i64>,
    now: &Time,
) {
    let (reason, message) = describe(outcome);
    for (kind, is_true) in
        [(ConditionType::Complete, outcome.is_ok()), (ConditionType::Failed, reason == Reason::Failed)]
    {
        Condition::new(kind, is_true, reason, &message, generation).put(conditions, now.clone());
    }
}

pub fn conclude(progress: &mut Progress, outcome: &Decision<String>, generation: Option<i64>, now: Time) {
    set_conditions(&mut progress.conditions, outcome, generation, &now);
    if is_final(outcome) {
        progress.finish_time.get_or_insert(now);
    }
}
