//! Taking nodes out of the ring, one at a time, and then deleting their volumes.
//!
//! The node's data claim records first the intent and then that peers saw it leave. A removal that has begun is
//! finished whatever the spec says meanwhile.

use std::time::Duration;

use super::preflight::{is_system, lack_of_space, overreplicated, user_objection};
use super::rack_removal::{is_retired, set_of};
use super::system_keyspaces;
use crate::api::{Problem, keys};
use crate::model::names::pod_of_claim;
use crate::model::ring::JobState;
use crate::model::{Datacenter, Metadata, MetadataPatch, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::resources::racks;
use crate::plan::safety::gate;
use crate::plan::snapshot::{Identity, Node, Nodes, Process, World};

pub const LEFT: &str = "left";
/// The node said that it left, and no peer could be asked.
pub const UNCONFIRMED: &str = "unconfirmed";
const POLL: Duration = Duration::from_secs(1);

/// The highest ordinal of a retired rack, or else of the largest, if there are too many nodes.
fn surplus<'a>(dc: &Datacenter, nodes: &'a Nodes) -> Option<&'a Node<'a>> {
    let mut placed = nodes.iter().filter(|node| node.has_place());
    let is_too_large = dc.racks.iter().map(|rack| racks::occupied(nodes, &rack.name)).sum::<i32>() > dc.spec.size;
    let retired = placed.clone().filter(|node| is_retired(dc, &node.rack)).max_by_key(|node| node.ordinal);
    retired.or_else(|| placed.by_ref().filter(|_| is_too_large).max_by_key(|node| node.ordinal))
}

/// `may_begin` is unset while other work comes first.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, may_begin: bool, plan: &mut Plan) {
    let leaving = nodes.iter().find(|node| node.is_leaving());
    let Some(node) = leaving.or_else(|| surplus(dc, nodes)) else {
        return plan.report.set_activity("ScalingDown", None);
    };
    let waiting_for = match &node.identity {
        Identity::Left => discard(world, dc, node, plan),
        _ if node.claim.is_some_and(|claim| claim.metadata.annotation(keys::LEAVING) == Some(UNCONFIRMED)) => {
            "it was decommissioned with an earlier datacenter; delete its claim and its pod".into()
        }
        _ if leaving.is_some() => decommission(world, dc, nodes, node, plan),
        Identity::Joining(from)
            if node.is_surely_down() && world.ring.is_known() && world.ring.at(*from).next().is_none() =>
        {
            let patch = MetadataPatch::default().annotation(keys::JOINING_FROM, None);
            node.claim.into_iter().for_each(|claim| plan.patch("leave", claim, patch.clone(), "its node never joined"));
            "it never joined".into()
        }
        _ if !may_begin || !nodes.wanted().all(Node::is_member) => "other nodes have yet to join or restart".into(),
        _ => begin(world, dc, nodes, node, plan).err().unwrap_or("it is about to begin".into()),
    };
    let message = format!("{} is to leave the ring: {waiting_for}", node.name);
    plan.report.set_activity("ScalingDown", Some(message.clone()));
    plan.report.wait("ScalingDown", message);
    plan.recheck_within(if plan.report.problems.is_empty() { POLL } else { 5 * POLL });
}

fn begin(world: &World, dc: &Datacenter, nodes: &Nodes, node: &Node, plan: &mut Plan) -> gate::Gate {
    gate::change_ring(world, nodes, |_| false)?;
    let (true, Some(claim)) = (node.up, node.claim) else {
        return Err("it is not up; bring it back or replace it".into());
    };
    let schema = world.schema.as_ref().ok_or("the keyspaces cannot be read")?;
    let remaining = if dc.manifest.is_deleted() { 0 } else { dc.spec.size.unsigned_abs() };
    if let Some(refusal) =
        user_objection(world, dc, nodes, schema, remaining).or_else(|| lack_of_space(world, dc, nodes, node))
    {
        let field = if remaining == 0 {
            format!("metadata.annotations[{:?}]", keys::DECOMMISSION_ON_DELETE)
        } else {
            "spec.size".into()
        };
        plan.report.problems.push(Problem::new(field, &refusal));
        return Err(refusal);
    }
    let lower = world.manifest.status.system_replicas.unwrap_or(0).min(system_keyspaces::share(dc.spec.size));
    if remaining > 0 && !system_keyspaces::follow(world, dc, lower, plan) {
        return Err("the system keyspaces are to have fewer replicas first".into());
    }
    plan.add(
        "leave",
        Action::MarkLeaving(Target::of(claim)),
        Some("ScalingDown"),
        format!("Take {} out of the ring", node.name),
    );
    Ok(())
}

/// Asks the node to leave whenever it has no job that is doing so. Returns what is waited for.
fn decommission(world: &World, dc: &Datacenter, nodes: &Nodes, node: &Node, plan: &mut Plan) -> String {
    let Some(pod) = node.pod.filter(|_| node.process == Process::Running) else {
        return "it has to be running; if it cannot, replace it".into();
    };
    let has_job = pod.metadata.annotation(keys::DECOMMISSION_JOB).is_some();
    let failure = match world.decommissions.get(&node.name) {
        None if has_job => return "it does not say how far it is".into(),
        Some(JobState::Running) => return "it is handing over its data".into(),
        Some(JobState::Done) => return "no peer has reported it as LEFT yet".into(),
        Some(JobState::Failed(cause)) => Some(cause),
        None | Some(JobState::Lost) => None,
    };
    if let Some(cause) = failure {
        plan.report.stuck("DecommissionFailed", format!("{} failed to leave, and is asked again: {cause}", node.name));
        let last_try =
            pod.metadata.annotation(keys::DECOMMISSION_JOB).and_then(|it| it.split_once(' ')?.1.parse().ok());
        if last_try.is_some_and(|time| world.since(time) < 10 * POLL) {
            return "its last attempt failed".into();
        }
    }
    if let Err(cause) = gate::change_ring(world, nodes, |id| Some(id) == node.host_id()) {
        return cause;
    }
    let Some(schema) = world.schema.as_ref().filter(|_| world.ring.is_known()) else {
        return "the ring cannot be read".into();
    };
    // Cassandra refuses to go below any keyspace's replication, and `force` overrides that for all of them.
    let objections: Vec<_> = overreplicated(world, dc, schema, nodes.members().saturating_sub(1) as u32).collect();
    if let Some((keyspace, _)) = objections.iter().find(|(keyspace, _)| !is_system(keyspace)) {
        return format!("keyspace {keyspace} now has too many replicas; alter it");
    }
    let action = Action::Decommission { pod: Target::of(pod), force: !objections.is_empty() };
    plan.add("leave", action, Some("DecommissioningNode"), format!("Decommission {}", node.name));
    "it is handing over its data".into()
}

/// For a node that peers have seen leave. Its rack is already one smaller.
fn discard(world: &World, dc: &Datacenter, node: &Node, plan: &mut Plan) -> String {
    let Some(data) = node.claim else { return "its claim is going".into() };
    plan.patch("leave", data, MetadataPatch::default().annotation(keys::LEAVING, Some(LEFT)), "its node has left");
    // Without the claim, an entry in status would be taken for a member that lost its volume.
    let is_recorded = data.metadata.annotation(keys::LEAVING) == Some(LEFT)
        && !world.manifest.status.node_statuses.contains_key(&node.name);
    let is_released = set_of(world, &node.rack).is_none_or(|set| racks::set_spec(set).replicas <= Some(node.ordinal));
    if node.pod.is_some() || !is_recorded || !is_released {
        return "its pod is being removed".into();
    }
    delete_claims(world, dc, node, "leave", "its node has left the ring", plan);
    "its volumes are being deleted".into()
}

/// The data claim goes last, because it holds the evidence.
pub fn delete_claims(world: &World, dc: &Datacenter, node: &Node, lane: &str, why: &str, plan: &mut Plan) {
    for (volume, _) in dc.claims.iter().rev() {
        let mut claims = world.objects.claims.values().filter(|claim| claim.metadata.deletion_timestamp.is_none());
        if let Some(claim) = claims.find(|claim| pod_of_claim(claim.metadata.name(), volume) == Some(&node.name)) {
            let reason = format!("Delete claim {}: {why}", claim.metadata.name());
            plan.add(lane, Action::Delete(Target::of(&**claim)), Some("DeletedResource"), reason);
        }
    }
}
