//! The tasks that the planner carries out, as their controller begins and ends them.

use std::sync::Arc;

use kube::api::ObjectMeta;
use serde_json::json;

use super::Run;
use crate::api::{CassandraTask, Job, stored_time};
use crate::model::ConditionType;
use crate::model::names::data_claim;
use crate::plan::snapshot::World;

/// The UID of what the task wants gone.
fn target(world: &World, command: &str, pod: &str) -> Option<String> {
    match command {
        "restart" => world.objects.pods.get(pod)?.metadata.uid.clone(),
        _ => world.objects.claims.get(&data_claim(pod))?.metadata.uid.clone(),
    }
}

impl Run {
    pub(super) fn begin_a_task(&mut self) {
        let datacenter = self.datacenter().to_owned();
        let (world, command) =
            (&mut self.bed.simulator.world, if self.random.bool() { "restart" } else { "replacenode" });
        let status = &world.manifest.status;
        let may_begin = status.is_true(ConditionType::Initialized)
            && world.tasks.iter().all(|task| !task.is_running() || task.spec.command_name() != command);
        let Some(pod) = self.random.choice(status.node_statuses.keys()).filter(|_| may_begin) else { return };
        let progress = json!({"status": "RUNNING", "jobId": target(world, command, pod)});
        let task = json!({
            "metadata": {"name": format!("task-{}", world.tasks.len())},
            "spec": {"datacenter": {"name": datacenter}, "jobs": [{"name": "", "command": command, "args": {"pod_name": pod}}]},
            "status": {"startTime": stored_time(world.now), "podStatuses": {pod: progress}},
        });
        self.diary.push(format!("TASK {command} {pod}"));
        world.tasks.push(Arc::new(serde_json::from_value(task).unwrap()));
    }

    /// A task ends when its pod is Ready without what was to go, or has left. The user deletes a `replacenode` that
    /// waits because its node is the only one.
    pub(super) fn follow_tasks(&mut self) {
        let world = self.bed.simulator.world.clone();
        let status = &world.manifest.status;
        let is_over = |task: &CassandraTask| {
            let (command, pod) = (task.spec.command_name(), task.spec.arguments().pod_name.unwrap_or_default());
            let is_ready = world.objects.pods.get(&pod).is_some_and(|pod| pod.ready_since.is_some());
            let has_left = status.is_true(ConditionType::Initialized) && !status.node_statuses.contains_key(&pod);
            let is_hopeless = command == "replacenode" && status.node_statuses.len() == 1;
            let present = ObjectMeta { uid: target(&world, command, &pod), ..Default::default() };
            has_left || is_hopeless || (is_ready && task.wants_gone(&pod, &present).is_none())
        };
        for task in self.bed.simulator.world.tasks.iter_mut().filter(|task| !task.is_finished() && is_over(task)) {
            Arc::make_mut(task).status.get_or_insert_default().completion_time = Some(stored_time(world.now));
        }
    }
}
