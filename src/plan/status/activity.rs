//! Conditions for a datacenter that is stopped, resuming or paused.

use crate::api::keys;
use crate::model::{ConditionType, Reason};
use crate::plan::output::Plan;
use crate::plan::snapshot::{Nodes, World};

pub fn report(world: &World, nodes: &Nodes, stopped: bool, plan: &mut Plan) {
    let (report, before) = (&mut plan.report, &world.manifest.status);
    // Each pod's preStop hook drains its node.
    let running = nodes.iter().find(|node| node.pod.is_some());
    let (reason, message) = match (stopped, running) {
        (false, _) => (Reason::Running, String::new()),
        (true, Some(node)) => (Reason::Stopping, format!("{} is being drained and stopped", node.name)),
        (true, None) => (Reason::Stopped, "Every node is stopped; set spec.stopped to false to resume".into()),
    };
    report.set(ConditionType::Stopped, reason == Reason::Stopped, reason, &message);
    if stopped {
        report.wait(reason, message);
    }
    let was_stopped =
        before.condition(ConditionType::Stopped).is_some_and(|it| it.is_true() || it.has_reason(Reason::Stopping));
    let resuming = !stopped && (was_stopped || before.is_true(ConditionType::Resuming)) && !nodes.members_are_up();
    report.set_activity(ConditionType::Resuming, resuming.then(|| "The members are starting".into()));

    let paused = world.manifest.is_paused();
    let message = format!("Changes are held back; remove the annotation {} to go on", keys::RECONCILIATION_POLICY);
    if paused && !stopped && !before.is_true(ConditionType::Initialized) {
        report.wait(Reason::Paused, message.clone());
    }
    report.set_activity(ConditionType::Paused, paused.then_some(message));
}
