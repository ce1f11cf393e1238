//! Replacing members: deleting a volume when a task asks for it, and finding what an empty node takes the place of.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use super::{decommission, start};
use crate::api::{CassandraTask, DatacenterSpec, keys, requests};
use crate::model::ring::{JobState, State};
use crate::model::{Datacenter, Metadata, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::safety::{gate, second_copy};
use crate::plan::snapshot::{Identity, Node, Nodes, PodFacts, Process, World};

/// The address under which the ring knows the node's member. The management API takes no IPv6 address.
pub fn address(world: &World, node: &Node) -> Option<Ipv4Addr> {
    let listed = world.ring.member(node.host_id()?);
    // A volume restored from another node has no system tables, so Cassandra would take it for an empty one.
    let is_restored = node.is_member() && (node.awaits_host_id() || node.pod.and_then(PodFacts::restore_key).is_some());
    if is_restored && listed.is_none_or(|member| member.state == State::Absent) {
        return None;
    }
    match listed.map(|member| member.broadcast_address).or(node.last_address)? {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }
}

/// Open if the empty node may start in its member's place.
pub fn may_start(world: &World, dc: &Datacenter, nodes: &Nodes, node: &Node, host_id: &str) -> gate::Gate {
    let old = world.ring.member(host_id);
    // Seeds elsewhere cannot be asked. Cassandra itself refuses to replace a node that is alive or unknown.
    let relies_on_outside = start::has_outside_seeds(world, dc.spec, &dc.names)
        && node.last_address.is_some()
        && !nodes.iter().any(Node::is_member);
    if old.is_none() && !relies_on_outside {
        return Err("no other node is up to stream its data from; start them, or restore a backup".into());
    }
    if address(world, node).is_none() {
        return Err(format!("the management API cannot replace an IPv6 node; run nodetool removenode {host_id}"));
    }
    if old.is_some_and(|old| old.alive) {
        return Err("its peers have yet to notice that the old node is gone".into());
    }
    // A node that is to leave cannot hand over its data until this one is back.
    let is_stalled = |node: &Node| node.is_leaving() && world.decommissions.get(&node.name) != Some(&JobState::Running);
    let waits_too = |node: &&Node| node.lost_member().is_some() || is_stalled(node);
    let of_cluster = world.objects.claims.values().filter_map(|claim| claim.metadata.annotation(keys::LOST_MEMBER));
    let waiting: Vec<_> = nodes.iter().filter(waits_too).filter_map(Node::host_id).chain(of_cluster).collect();
    gate::change_ring(world, nodes, |id| waiting.contains(&id))
}

/// Carries out `replacenode` tasks. Returns the nodes whose pods it deletes.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) -> Vec<String> {
    let task_for = |node: &Node| {
        let uid = &node.claim?.metadata.uid;
        world.tasks.iter().find(|task| task.targets("replacenode", &node.name, uid))
    };
    let asked = nodes.iter().filter(|_| world.restores.active.is_none()).find_map(|node| Some((node, task_for(node)?)));
    let Some((node, task)) = asked else { return vec![] };
    let is_gone = matches!(node.process, Process::NoPod | Process::Terminating)
        && node.claim.is_some_and(|claim| claim.metadata.deletion_timestamp.is_some());
    if let Err(cause) = if is_gone { Ok(()) } else { may_discard(world, dc, nodes, node, task, plan) } {
        plan.report.wait("ReplacingNodes", format!("{} waits to be replaced: {cause}", node.name));
        plan.recheck_within(Duration::from_secs(1));
        return vec![];
    }
    plan.report.wait("ReplacingNodes", format!("{} is being replaced", node.name));
    decommission::delete_claims(world, dc, node, &node.name, "a replacenode task asks for it", plan);
    if let Some(pod) = node.pod.filter(|_| node.process != Process::Terminating) {
        // While a pod holds a deleted volume, the budget allows no eviction.
        let evict = nodes.members_are_up() && !nodes.iter().any(Node::holds_deleted_volume);
        let action = Action::Restart { pod: Target::of(pod), evict };
        plan.add(&node.name, action, Some("ReplacingNode"), format!("Replace {}", node.name));
    }
    vec![node.name.clone()]
}

fn may_discard(
    world: &World,
    dc: &Datacenter,
    nodes: &Nodes,
    node: &Node,
    task: &CassandraTask,
    plan: &Plan,
) -> gate::Gate {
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
    gate::change_ring(world, nodes, |id| Some(id) == node.host_id())?;
    if let Some(id) = node.host_id().filter(|_| node.is_member() && !task.spec.arguments().accept_data_loss) {
        second_copy::exist_elsewhere(world, &dc.names.datacenter, id)?;
    }
    // Until then, this node may have rows that the last replacement lacks.
    if let Some(other) = nodes.iter().find(|other| node.up && other.name != node.name && other.repair_task().is_some())
    {
        return Err(format!("{} has yet to be repaired after its own replacement", other.name));
    }
    // New replicas are empty until such a task is through. It would wait for a node that is down.
    let fills = |task: &&Arc<CassandraTask>| node.up && (task.is_running("repair") || task.is_running("rebuild"));
    if let Some(other) = world.tasks.iter().find(fills) {
        return Err(format!(
            "CassandraTask {} may be copying its rows; wait, or delete that task",
            other.metadata.name()
        ));
    }
    Ok(())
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
