//! The commands that the datacenter's planner carries out. The task names the pod or the PVC that is to go, by its UID,
//! and waits until the planner has put another in its place.

use kube::api::ObjectMeta;

use super::{pending, until_done};
use crate::api::CassandraTask;
use crate::model::names::data_claim;
use crate::model::record::NodeState;
use crate::model::task::Stage;
use crate::model::{ConditionType, Metadata, Reason};
use crate::plan::operations::{Decision, Halt, Pass};
use crate::plan::safety::second_copy;
use crate::plan::snapshot::World;

pub fn restart(pass: &mut Pass<CassandraTask>, world: &World) -> Decision<()> {
    for name in pending(&pass.status) {
        follow(pass, world, &name, world.objects.pods.get(&name).map(|pod| &pod.metadata));
    }
    until_done(&pass.status, doing(world))
}

pub fn replace(pass: &mut Pass<CassandraTask>, world: &World, accept_data_loss: bool) -> Decision<()> {
    if let Some(name) = pending(&pass.status).first() {
        let claim = world.objects.claims.get(&data_claim(name)).map(|claim| &claim.metadata);
        follow(pass, world, name, claim);
        let doomed = pass.status.pod_statuses[name].doomed_uid();
        let is_intact = claim.is_some_and(|it| it.deletion_timestamp.is_none() && it.uid.as_deref() == doomed);
        if is_intact
            && !accept_data_loss
            && let Some(refusal) = second_copy::only_copy_refusal(world, name)
        {
            return Err(Halt::Fail(refusal));
        }
    }
    until_done(&pass.status, doing(world))
}

pub fn refresh(world: &World) -> Decision<String> {
    let status = &world.manifest.status;
    let is_held = status.condition(ConditionType::RequiresUpdate).is_some_and(|it| it.has_reason(Reason::NotRequested));
    if is_held || status.is_true(ConditionType::Updating) {
        return Err(Halt::Wait(Reason::Running, doing(world).into()));
    }
    Ok("No update is held back".into())
}

/// `object` is the node's present pod or PVC.
fn follow(pass: &mut Pass<CassandraTask>, world: &World, name: &str, object: Option<&ObjectMeta>) {
    let (uid, now) = (object.and_then(|it| it.uid.as_deref()), pass.time());
    let is_up =
        world.objects.pods.get(name).is_some_and(|pod| {
            pod.metadata.record().node_state() == Some(NodeState::Started) && pod.ready_since.is_some()
        });
    let progress = pass.status.pod_statuses.entry(name.into()).or_default();
    if progress.stage() == Stage::Waiting {
        progress.doom(uid, now);
    } else if is_up && uid.is_some() && uid != progress.doomed_uid() {
        progress.end(None, now);
    }
}

fn doing(world: &World) -> &str {
    if world.manifest.is_paused() { "the datacenter is paused" } else { world.manifest.status.ready_message() }
}
