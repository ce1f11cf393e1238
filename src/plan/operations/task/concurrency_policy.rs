//! The order of a datacenter's tasks, which the user chooses. What is safe is up to the table of conflicts.

use kube::{Resource, ResourceExt};

use crate::api::{CassandraTask, Job, Manifest};
use crate::model::Reason;
use crate::model::task::Command;
use crate::plan::operations::{Decision, Halt};
use crate::plan::snapshot::World;

/// Tasks go oldest first, and overlap only if all say `Allow`. A restart or a replacement does not queue behind other
/// work, which may be waiting for the very node that it mends.
pub fn take_turn(task: &CassandraTask, world: &World) -> Decision<()> {
    if task.spec.may_overlap() && is_urgent(task) {
        return Ok(());
    }
    let rank = |task: &CassandraTask| (task.creation_timestamp(), task.name_any());
    let mut others = world.tasks.iter().filter(|other| !other.is_finished() && other.uid() != task.uid());
    let ahead = others.find(|other| {
        let is_due = other.spec.scheduled_time.as_ref().is_none_or(|time| time.0 <= world.now);
        let clashes = !(other.spec.may_overlap() && task.spec.may_overlap())
            && (!task.spec.is_planned() || other.spec.command_name() == task.spec.command_name());
        clashes && (other.is_running() || (is_due && rank(other) < rank(task)))
    });
    ahead.map_or(Ok(()), |other| {
        Err(Halt::Wait(Reason::Queued, format!("CassandraTask {} goes first", other.name_any())))
    })
}

fn is_urgent(task: &CassandraTask) -> bool {
    let arguments = task.spec.arguments();
    // Until it is repaired, the keyspace of the logins has replicas that refuse them.
    let is_for_logins = arguments.keyspace_name.as_deref() == Some("system_auth");
    // A task that replaces a rack waits for the repair of each node before it takes the next.
    let follows_replacement = task.owner_references().iter().any(|it| it.kind == Manifest::kind(&()))
        && matches!(task.spec.command(), Some(Command::Repair(_)))
        && arguments.pod_name.is_some();
    is_for_logins || follows_replacement
}
