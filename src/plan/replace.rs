//! Replacing members: deleting a volume when a task asks for it, and finding what an empty node takes the place of.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use super::node::{Identity, Node, Nodes, Process};
use super::{Action, Plan, Target, World, gate, leave, objections};
use crate::api::{DatacenterSpec, requests};
use crate::model::Datacenter;
use crate::model::ring::{JobState, Replication};

/// The address under which the ring knows the node's host ID now. The management API takes no IPv6 address.
pub fn address(world: &World, node: &Node) -> Option<Ipv4Addr> {
    match world.ring.member(node.host_id()?)?.broadcast_address {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }
}

/// Open if the empty node may start in its member's place.
pub fn may_start(world: &World, nodes: &Nodes, node: &Node, host_id: &str) -> gate::Gate {
    let Some(old) = world.ring.member(host_id) else {
        return Err("no other node is up to stream its data from; start them, or restore a backup".into());
    };
    if address(world, node).is_none() {
        return Err(format!("the management API cannot replace an IPv6 node; run nodetool removenode {host_id}"));
    }
    if old.alive {
        return Err("its peers have yet to notice that the old node is gone".into());
    }
    // A node that is to leave cannot hand over its data until this one is back.
    let is_stalled = |node: &Node| node.is_leaving() && world.decommissions.get(&node.name) != Some(&JobState::Running);
    let waits_too = |node: &&Node| node.lost_member().is_some() || is_stalled(node);
    gate::change_ring(world, nodes, |id| nodes.iter().filter(waits_too).any(|other| other.host_id() == Some(id)))
}

/// Carries out `replacenode` tasks. Returns the nodes whose pods it deletes.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) -> Vec<String> {
    let is_doomed = |node: &&Node| {
        node.claim.is_some_and(|claim| {
            world.tasks.iter().any(|task| task.targets("replacenode", &node.name, &claim.metadata.uid))
        })
    };
    let Some(node) = nodes.iter().filter(|_| world.restores.active.is_none()).find(is_doomed) else { return vec![] };
    let has_begun = !node.up && node.claim.is_some_and(|claim| claim.metadata.deletion_timestamp.is_some());
    if let Err(cause) = if has_begun { Ok(()) } else { may_discard(world, &dc.names.datacenter, nodes, node, plan) } {
        plan.report.wait("ReplacingNodes", format!("{} waits to be replaced: {cause}", node.name));
        plan.recheck_within(Duration::from_secs(1));
        return vec![];
    }
    plan.report.wait("ReplacingNodes", format!("{} is being replaced", node.name));
    leave::delete_claims(world, dc, node, &node.name, "a replacenode task asks for it", plan);
    if let Some(pod) = node.pod.filter(|_| node.process != Process::Terminating) {
        let action = Action::Restart { pod: Target::of(pod), evict: nodes.members_are_up() };
        plan.add(&node.name, action, Some("ReplacingNode"), format!("Replace {}", node.name));
    }
    vec![node.name.clone()]
}

fn may_discard(world: &World, datacenter: &str, nodes: &Nodes, node: &Node, plan: &Plan) -> gate::Gate {
    if !world.ring.endpoints().any(|endpoint| endpoint.is_up() && Some(&*endpoint.host_id) != node.host_id()) {
        return Err("no other node is up to stream its data from".into());
    }
    // Once the claim is gone, only status knows which member this was.
    let recorded = world.manifest.status.node_statuses.get(&node.name);
    if node.is_member()
        && recorded.is_none_or(|it| it.claim_uid != node.claim.and_then(|claim| claim.metadata.uid.clone()))
    {
        return Err("its host ID has yet to be recorded".into());
    }
    if plan.actions().any(|action| matches!(action, Action::Restart { .. })) {
        return Err("another pod is about to restart".into());
    }
    if node.is_leaving() && !node.is_surely_down() {
        return Err("it is leaving the ring".into());
    }
    if node.host_id().is_some_and(|id| world.ring.member(id).is_some()) && address(world, node).is_none() {
        return Err("the management API cannot replace an IPv6 node; delete the task".into());
    }
    if node.up {
        let keyspaces = &world.schema.as_ref().ok_or("the keyspaces cannot be read")?.keyspaces;
        let has_one_copy = |replication: &Replication| match replication {
            Replication::PerDatacenter(all) => all.values().sum::<u32>() == 1 && all.get(datacenter) == Some(&1),
            other => *other == Replication::Simple(1),
        };
        if let Some((name, _)) = keyspaces.iter().find(|(name, it)| !objections::is_system(name) && has_one_copy(it)) {
            return Err(format!("keyspace {name} has no second copy; raise its replication and repair it"));
        }
    }
    gate::change_ring(world, nodes, |id| Some(id) == node.host_id())
}

/// `replaceNodes` only announces a replacement, once for each time that a pod is listed.
pub fn report(world: &World, spec: &DatacenterSpec, nodes: &Nodes, plan: &mut Plan) {
    let (before, status) = (&world.manifest.status, &mut plan.report.status);
    let mut replacing = Vec::new();
    for node in nodes.iter() {
        let (request, mut is_announced) = (requests::replacement(&node.name), spec.replace_nodes.contains(&node.name));
        let was = before.node_statuses.get(&node.name);
        let is_replaced = node.is_member()
            && was
                .zip(status.node_statuses.get(&node.name))
                .is_some_and(|(was, is)| (&was.host_id, &was.claim_uid) != (&is.host_id, &is.claim_uid));
        if is_announced && (is_replaced || was.is_none() || before.served_requests.contains(&request)) {
            status.served_requests.push(request);
            is_announced = false;
        }
        if is_announced || matches!(node.identity, Identity::LostVolume(_)) {
            replacing.push(node.name.clone());
        }
    }
    status.node_replacements = replacing.clone();
    plan.report.set_activity(
        "ReplacingNodes",
        (!replacing.is_empty()).then(|| format!("To be replaced: {}", replacing.join(", "))),
    );
}
