//! Replacing members: deleting a volume when a task asks for it, and finding what an empty node takes the place of.

use std::time::Duration;

use crate::api::{DatacenterSpec, requests};
use crate::model::{ConditionType, Datacenter, Metadata, Reason, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::safety::gate;
use crate::plan::safety::pvc_deletion::{self, Intent};
use crate::plan::snapshot::{Identity, Node, Nodes, Process, World};

/// Open if the empty node may start in its member's place.
pub fn may_start(world: &World, nodes: &Nodes, node: &Node, host_id: &str) -> Result<(), String> {
    let old = world.ring.member(host_id);
    // Seeds elsewhere cannot be asked. Cassandra itself refuses to replace a node that is alive or unknown.
    let relies_on_outside =
        world.has_outside_seeds() && node.last_address.is_some() && !nodes.iter().any(Node::is_member);
    if old.is_none() && !relies_on_outside {
        return Err("no other node is up to stream its data from; start them, or restore a backup".into());
    }
    if node.replace_address(world).is_none() {
        return Err(format!("the management API cannot replace an IPv6 node; run nodetool removenode {host_id}"));
    }
    if old.is_some_and(|old| old.alive) {
        return Err("its peers have yet to notice that the old node is gone".into());
    }
    // A node that is to leave cannot hand over its data until this one is back.
    let waits_too = |node: &&Node| node.lost_member().is_some() || node.is_stalled(world);
    let of_cluster = world.objects.claims.values().filter_map(|claim| claim.metadata.record().lost_member());
    let waiting: Vec<_> = nodes.iter().filter(waits_too).filter_map(Node::host_id).chain(of_cluster).collect();
    Ok(gate::replace(world, nodes, &waiting)?)
}

/// Carries out `replacenode` tasks. `restarts_now` is whether the roll takes a pod down in this pass. Returns the nodes
/// whose pods it deletes.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, restarts_now: bool, plan: &mut Plan) -> Vec<String> {
    let asked = nodes.iter().find(|node| world.restores.active.is_none() && node.replacement_request(world).is_some());
    let Some(node) = asked else { return vec![] };
    let allowed = match pvc_deletion::allow(world, Intent::Replacement { dc, nodes, node }) {
        Ok(_) if restarts_now && !node.is_being_wiped() => Err("another pod is about to restart".into()),
        verdict => verdict,
    };
    let pvcs = match allowed {
        Ok(pvcs) => pvcs,
        Err(cause) => {
            plan.report
                .about(node)
                .wait(Reason::ReplacingNodes, format!("{} waits to be replaced: {cause}", node.name));
            plan.recheck_within(Duration::from_secs(1));
            return vec![];
        }
    };
    plan.report.about(node).wait(Reason::ReplacingNodes, format!("{} is being replaced", node.name));
    pvcs.into_iter().for_each(|pvc| plan.delete_pvc(&node.name, pvc, "a replacenode task asks for it"));
    if let Some(pod) = node.pod.filter(|_| node.process != Process::Terminating) {
        // Our budget has no room while a node is down or yet to join, nor while a pod holds a deleted volume.
        let evict = nodes.all_up() && !nodes.iter().any(Node::holds_deleted_volume);
        let action = Action::Restart { pod: Target::of(pod), evict };
        plan.add(&node.name, action, Some(Reason::ReplacingNode), format!("Replace {}", node.name));
    }
    vec![node.name.clone()]
}

/// `replaceNodes` only announces a replacement, once for each time that a pod is listed.
pub fn report(world: &World, spec: &DatacenterSpec, nodes: &Nodes, plan: &mut Plan) {
    let (before, status) = (&world.manifest.status, &mut plan.report.status);
    let mut replacing = Vec::new();
    for node in nodes.iter() {
        let (request, mut is_announced) = (requests::replacement(&node.name), spec.replace_nodes.contains(&node.name));
        let was = before.node_statuses.get(&node.name);
        let is_replaced = node.is_member() && was.is_some_and(|was| !node.matches(was));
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
        ConditionType::ReplacingNodes,
        (!replacing.is_empty()).then(|| format!("To be replaced: {}", replacing.join(", "))),
    );
}
