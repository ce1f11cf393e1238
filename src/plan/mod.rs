//! Decides what to do next from one snapshot of the world. No I/O and no memory.
//!
//! Each concern is planned on its own, so one that waits does not hold up the others.

mod decommission_on_delete;
pub mod migration;
pub mod operations;
pub mod output;
pub mod resources;
mod rollout;
pub mod safety;
pub mod snapshot;
pub mod status;
pub mod topology;

use crate::api::Problem;
use crate::build;
use crate::model::restore::Phase;
use crate::model::{self, Datacenter, Settings};
use migration::{legacy_restore_env, takeover};
use operations::{logins, restore};
use output::Plan;
use resources::racks::{self, Rack};
use resources::{live_validation, metadata, objects, resource_policy, volumes};
use rollout::requests;
use rollout::roll::Roll;
use snapshot::{Node, Nodes, World, legacy_names};
use status::{activity, deleted_pvcs, records};
use topology::{decommission, maintenance, missing_members, rack_removal, replace, seeds, start, system_keyspaces};

/// Each warning is an event and a line of status.
const MAX_WARNINGS: usize = 32;

pub fn plan(world: &World, settings: &Settings) -> Plan {
    let mut plan = Plan::new(world);
    if let Some(cass_operator_lease) = &world.cass_operator_lease {
        takeover::stand_back(world, cass_operator_lease, &mut plan);
        return plan;
    }
    plan.report.status.operator_settings = settings.overrides();
    if world.is_inherited() {
        // Until the takeover, this is all that tells of an edit that cass-operator left unfinished.
        plan.report.status.observed_generation = world.manifest.status.observed_generation;
    }
    if metadata::remove_reserved(world, &mut plan) {
        return plan;
    }
    if world.manifest.is_deleted() {
        if !(resource_policy::decommissions(world, settings)
            && decommission_on_delete::plan(world, settings, &mut plan))
        {
            resource_policy::carry_out(world, settings, &mut plan);
        }
        return plan;
    }
    resource_policy::prepare(world, settings, &mut plan);
    let spec = match &world.manifest.spec {
        Ok(spec) => spec,
        Err(problem) => {
            plan.report.problems = vec![problem.clone()];
            return plan;
        }
    };
    requests::review(world, spec, &mut plan);
    let mut names = world.names(spec);
    let mut nodes = Nodes::observe(world, spec, &names);
    if let Some(cause) = &world.unreadable_restores {
        restore::report_unreadable(&names, cause, &mut plan);
        return plan;
    }
    if world.is_inherited() && takeover::of_nodes(world, &nodes, &mut plan) {
        return plan;
    }
    let mut dc = Datacenter::new(&world.manifest, spec, names.clone(), &world.secrets, settings);
    if let Ok(dc) = &mut dc
        && let Some(label) = legacy_names::held_label(world, dc).filter(|_| !requests::autoupdate(world, &plan))
    {
        dc.names.label = label;
        names = dc.names.clone();
    }
    let warnings = world.manifest.unknown_fields().chain(dc.iter().flat_map(build::warnings));
    plan.report.status.warnings = warnings.take(MAX_WARNINGS).map(|warning| warning.to_string()).collect();
    let changes = match &dc {
        Ok(dc) => follow_spec(world, dc, &mut nodes, &mut plan),
        Err(problems) => {
            plan.report.problems = problems.clone();
            Changes::None
        }
    };

    // Whatever keeps the spec from being followed, the members that exist are still looked after.
    let dc = dc.as_ref().ok().filter(|_| changes != Changes::None);
    let stopped = dc.map_or_else(|| world.is_scaled_to_zero(), |dc| dc.spec.stopped) && world.restores.active.is_none();
    if stopped {
        nodes.want_none();
    }
    records::plan(world, spec, &names, &nodes, &mut plan);
    activity::report(world, &nodes, stopped, &mut plan);
    restore::report(world, &nodes, &mut plan);
    if world.restores.holds_nodes() || restore::is_undone(world, &nodes) {
        return plan;
    }
    replace::report(world, spec, &nodes, &mut plan);
    let (dc, is_settled) = (dc.filter(|_| !stopped), changes == Changes::Made && world.restores.active.is_none());
    let mut bootstrap = None;
    if let Some(dc) = dc {
        let discarded = replace::plan(world, dc, &nodes, &mut plan);
        nodes.terminate(&discarded);
        missing_members::report_total_loss(world, dc, &nodes, &mut plan);
        let may_begin = is_settled && discarded.is_empty();
        decommission::plan(world, dc, &nodes, may_begin, &mut plan);
        bootstrap = start::next_to_join(world, dc, &nodes, may_begin, &mut plan);
    }
    deleted_pvcs::report(&nodes, &mut plan);
    seeds::plan(world, &nodes, bootstrap.as_ref(), &mut plan);
    start::plan(world, &nodes, bootstrap.as_ref(), &mut plan);
    if let Some(dc) = dc {
        let replicated = system_keyspaces::plan(world, dc, &nodes, &mut plan);
        logins::plan(world, dc, &nodes, replicated, &mut plan);
        maintenance::plan(world, dc, &nodes, &mut plan);
    }
    plan
}

#[derive(PartialEq)]
enum Changes {
    /// The spec is refused or paused, or the objects have yet to be taken over.
    None,
    /// Pods are being restarted. New nodes wait, so that they join as the spec now has them.
    Rolling,
    Made,
}

fn follow_spec(world: &World, dc: &Datacenter, nodes: &mut Nodes, plan: &mut Plan) -> Changes {
    // Before there is a member, and while a restore has stopped them all, a restart costs nothing.
    let is_free = !nodes.iter().any(Node::has_place) || world.restores.in_phase(Phase::Stopping).is_some();
    let autoupdate = is_free || requests::autoupdate(world, plan);
    let restore_env = legacy_restore_env::plan(world, nodes, plan).filter(|_| world.restores.active.is_none());
    let by_spec = || if dc.spec.stopped { vec![0; dc.racks.len()] } else { racks::sizes(dc, nodes) };
    let sizes = restore::sizes(world, dc).unwrap_or_else(by_spec);
    let racks =
        dc.racks.iter().zip(&sizes).map(|(rack, size)| Rack::new(world, dc, rack, *size, autoupdate, restore_env));
    let racks: Vec<_> = racks.collect();
    plan.report.problems = problems(world, dc, &racks, nodes);
    if world.manifest.is_paused() {
        return Changes::None;
    }
    if !plan.report.problems.is_empty() {
        objects::readopt(world, dc, &racks, nodes, plan);
        return Changes::None;
    }

    if takeover::of_objects(world, dc, &racks, nodes, plan) {
        return Changes::None;
    }

    plan.report.status.observed_generation = world.manifest.metadata.generation;
    nodes.want(dc, &sizes);
    requests::accept_restart(world, dc.spec, plan);
    racks.iter().for_each(|rack| metadata::plan(world, dc.settings, rack, nodes, plan));
    volumes::plan(world, &racks, plan);
    let roll = Roll::new(world, dc, &racks, nodes, autoupdate);
    let sets = racks.iter().map(|rack| rack.stateful_set(world, roll.advances(rack))).collect();
    rack_removal::plan(world, dc, nodes, sizes.iter().all(|size| *size == 0), plan);
    let settled = objects::plan(world, dc, sets, min_available(dc, nodes, &roll), plan);
    restore::plan(world, dc, nodes, settled, plan);
    if roll.is_complete() {
        requests::finish_autoupdate(world, plan);
    }
    let (changes, recreated) =
        (if roll.is_under_way() { Changes::Rolling } else { Changes::Made }, roll.plan(settled, plan));
    nodes.terminate(&recreated);
    changes
}

/// For the PodDisruptionBudget.
fn min_available(dc: &Datacenter, nodes: &Nodes, roll: &Roll) -> i32 {
    // Counting the nodes that wait to join would leave the budget no room for the restarts that they wait for.
    let members = nodes.members() as i32;
    let budgeted = if roll.is_under_way() && members > 0 { members } else { dc.spec.size.max(members) };
    if nodes.iter().any(Node::holds_deleted_volume) {
        return budgeted;
    }
    let has_retired_rack = nodes.iter().any(|node| node.has_place() && rack_removal::is_retired(dc, &node.rack));
    budgeted - dc.max_evicted().min(if has_retired_rack { 1 } else { i32::MAX })
}

fn problems(world: &World, dc: &Datacenter, racks: &[Rack], nodes: &Nodes) -> Vec<Problem> {
    // Once nodes run, a role's Secret holds up that role alone.
    let is_new = !world.has_stateful_sets() && nodes.iter().all(|node| node.pod.is_none());
    let roles = if is_new { model::role_problems(dc, &world.secrets) } else { vec![] };
    let secrets = model::pod_secret_problems(dc, &world.secrets);
    let stop = deleted_pvcs::refuse_stop(dc, nodes);
    [roles, secrets, stop, live_validation::problems(world, dc, racks, nodes), volumes::problems(world, racks)].concat()
}
