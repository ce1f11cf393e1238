//! `decommission-on-delete`: a deleted datacenter takes its nodes out of the ring before anything else goes.

use super::node::{Node, Nodes};
use super::{Plan, World, leave, records, replace, replication, seeds, start};
use crate::api::keys;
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
            return nodes.iter().any(is_involved) && may_have_peers(world, &spec.additional_seeds);
        }
    };
    let has_peers = world.ring.endpoints().any(|it| it.datacenter != dc.names.datacenter && it.state != State::Left);
    let is_alone = if world.ring.is_known() { !has_peers } else { !may_have_peers(world, &spec.additional_seeds) };
    // Where the peers are out of reach, the last node's own word ends the wait, though it does not cost it its claim.
    let said_goodbye = |node: &Node| {
        !world.ring.is_known() && nodes.members() == 1 && world.decommissions.get(&node.name) == Some(&JobState::Done)
    };
    if is_alone || !world.has_stateful_sets() || nodes.iter().any(said_goodbye) {
        return false;
    }
    if !nodes.iter().any(is_involved) {
        return world.schema.as_ref().is_some_and(|schema| !replication::withdraw(schema, &dc.names.datacenter, plan));
    }

    let remedy = format!("to leave everything as it is, remove the annotation {}", keys::DECOMMISSION_ON_DELETE);
    plan.report.set_activity("Decommission", Some(format!("The nodes are leaving the ring; {remedy}")));
    records::plan(world, spec, &dc.names, &nodes, plan);
    replace::report(world, spec, &nodes, plan);
    leave::retire_racks(world, &dc, &nodes, false, plan);
    leave::plan(world, &dc, &nodes, true, plan);
    let newcomer = start::next_to_join(world, &dc, &nodes, false, plan);
    seeds::plan(world, &nodes, newcomer.as_ref(), plan);
    start::plan(world, &nodes, newcomer.as_ref(), plan);
    true
}

fn may_have_peers(world: &World, additional_seeds: &[String]) -> bool {
    !additional_seeds.is_empty() || world.siblings.iter().any(|sibling| !sibling.status.node_statuses.is_empty())
}
