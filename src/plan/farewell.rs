//! `decommission-on-delete`: a deleted datacenter takes its nodes out of the ring before anything else goes.

use std::time::Duration;

use super::node::{Node, Nodes};
use super::{
    MetadataPatch, Plan, PodFacts, Probe, World, leave, records, replace, replication, retirement, seeds, start,
    takeover,
};
use crate::api::{DatacenterSpec, keys};
use crate::model::ring::{JobState, State};
use crate::model::{Datacenter, Settings};

/// Returns whether the deletion has to wait.
pub fn plan(world: &World, settings: &Settings, plan: &mut Plan) -> bool {
    let Ok(spec) = &world.manifest.spec else { return false };
    let nodes = Nodes::observe(world, spec, &world.names(spec));
    let is_involved = |node: &Node| node.has_place() || node.is_leaving();
    let dc = match Datacenter::new(&world.manifest, spec, world.names(spec), &world.secrets, settings) {
        Ok(dc) => dc,
        Err(problems) => {
            plan.report.problems = problems;
            return nodes.iter().any(is_involved) && may_have_peers(world, spec);
        }
    };
    let has_peers = world.ring.endpoints().any(|it| it.datacenter != dc.names.datacenter && it.state != State::Left);
    // Nodes that answer can tell, so a failed read is waited out. With none, only what is written down can.
    let is_silent = world.probes.values().all(|probe| *probe != Probe::Answers);
    let is_alone = if world.ring.is_known() { !has_peers } else { is_silent && !may_have_peers(world, spec) };
    if is_alone || !world.has_stateful_sets() {
        return false;
    }
    plan.recheck_within(Duration::from_secs(1));
    // Where the peers are out of reach, the last node's own word ends the wait, though it does not cost it its claim.
    let is_last = nodes.members() == 1 && world.siblings.is_empty();
    if let Some(node) =
        nodes.iter().find(|node| is_last && world.decommissions.get(&node.name) == Some(&JobState::Done))
    {
        let patch = MetadataPatch::default().annotation(keys::LEAVING, Some(leave::UNCONFIRMED));
        node.claim
            .into_iter()
            .for_each(|claim| plan.patch("leave", claim, patch.clone(), "its node says that it left"));
        return plan.actions().next().is_some();
    }
    if !nodes.iter().any(is_involved) {
        let can_be_asked =
            world.objects.pods.values().any(|pod| !world.is_ours(&pod.metadata) && pod.ready_since().is_some());
        return world.schema.as_ref().map_or(can_be_asked, |it| !replication::withdraw(it, &dc.names.datacenter, plan));
    }

    if world.is_inherited() && takeover::of_nodes(world, &nodes, plan) {
        return true;
    }
    let remedy = format!("to leave everything as it is, remove the annotation {}", keys::DECOMMISSION_ON_DELETE);
    plan.report.set_activity("Decommission", Some(format!("The nodes are leaving the ring; {remedy}")));
    records::plan(world, spec, &dc.names, &nodes, plan);
    replace::report(world, spec, &nodes, plan);
    retirement::plan(world, &dc, &nodes, false, plan);
    leave::plan(world, &dc, &nodes, true, plan);
    let newcomer = start::next_to_join(world, &dc, &nodes, false, plan);
    seeds::plan(world, &nodes, newcomer.as_ref(), plan);
    start::plan(world, &nodes, newcomer.as_ref(), plan);
    true
}

fn may_have_peers(world: &World, spec: &DatacenterSpec) -> bool {
    world.manifest.status.holds("Decommission")
        || start::has_outside_seeds(world, spec, &world.names(spec))
        || world.siblings.iter().any(|sibling| !sibling.status.node_statuses.is_empty())
}
