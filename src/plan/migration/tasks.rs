//! Going on with a task that cass-operator began, whose status lists only the pods that it had come to.

use crate::api::{CassandraTask, Condition, PodProgress};
use crate::model::task::Command;
use crate::model::{ConditionType, Reason};
use crate::plan::operations::{Decision, Halt, Pass, task};
use crate::plan::snapshot::World;

pub fn take_over(pass: &mut Pass<CassandraTask>, world: &World) -> Decision<()> {
    let (command, now) = (pass.resource.spec.command(), pass.time());
    if pass.resource.spec.replaces_nodes() {
        let message = "cass-operator began it; the nodes that it emptied are replaced, and any others need a new task";
        return Err(Halt::Fail(message.into()));
    }
    let earlier = std::mem::take(&mut pass.status.pod_statuses);
    task::choose_pods(pass, world)?;
    for (name, progress) in &mut pass.status.pod_statuses {
        let (pod, earlier) = (world.objects.pods.get(name), earlier.get(name).cloned().unwrap_or_default());
        if earlier.is_over() {
            *progress = earlier;
        } else if matches!(command, Some(Command::Restart(_))) {
            if pod.is_some_and(|pod| pod.metadata.creation_timestamp > pass.status.start_time) {
                progress.end(None, now.clone());
            }
        } else if earlier.job_in(None).is_some() {
            *progress = PodProgress { process: pod.map(|pod| pod.process_id()), ..earlier };
        }
    }
    Condition::new(ConditionType::Running, true, Reason::Running, "", pass.resource.metadata.generation)
        .put(&mut pass.status.conditions, now);
    Ok(())
}
