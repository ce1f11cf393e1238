//! Decides what to do next from one snapshot of the world. No I/O and no memory.
//!
//! Each concern is planned on its own, so one that waits does not hold up the others.

mod decommission_on_delete;
pub mod encryption;
mod kinds;
mod migration;
pub mod operations;
pub mod output;
pub mod resources;
mod rollout;
pub mod safety;
pub mod snapshot;
mod status;
#[cfg(test)]
mod tests;
mod topology;
pub mod upgrade;

pub use self::resources::admission::note_write;

use self::migration::{former_label, legacy_restore_env, takeover};
use self::operations::restore::{self, clone};
use self::operations::{logins, query_log};
use self::output::Plan;
use self::resources::racks::{self, Rack};
use self::resources::template::Template;
use self::resources::{
    config_validation, live_validation, medusa_config, metadata, objects, resource_policy, version_validation, volumes,
};
use self::rollout::requests::Requests;
use self::rollout::roll::{Roll, Rolled};
use self::rollout::{budget, disruption_unit, rollback};
use self::snapshot::{Node, Nodes, World};
use self::status::{activity, advice, certificates, deleted_pvcs, last_jobs, other_datacenters, records, streaming};
use self::topology::decommission::{self, Ahead};
use self::topology::{
    client_access, maintenance, missing_members, not_up, rack_removal, rebuild, replace, seeds, start, system_keyspaces,
};
use crate::api::{self, LegacyRestoreEnv, Problem};
use crate::build::{self, Availability};
use crate::model::restore::Phase;
use crate::model::upgrade::Upgrade;
use crate::model::{self, ConditionType, Datacenter, Settings};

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
            budget::take_rack_back(world, &mut plan);
            return plan;
        }
    };
    let requests = Requests::review(world, spec, &mut plan);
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
        && let Some(label) = former_label::held_label(world, dc).filter(|_| !requests.autoupdate(world))
    {
        dc.names.label = label;
        names = dc.names.clone();
    }
    dc.iter_mut().for_each(|dc| medusa_config::pin(world, dc));
    let upgrade = dc.as_mut().ok().and_then(|dc| upgrade::pin(world, dc, &nodes));
    let tls = dc.as_mut().map(|dc| encryption::pin(world, dc, &nodes)).unwrap_or_default();
    let warnings = world.manifest.unknown_fields().chain(dc.iter().flat_map(build::warnings));
    plan.report.status.warnings = warnings.take(MAX_WARNINGS).map(|warning| warning.to_string()).collect();
    let followed = match &dc {
        Ok(dc) => follow_spec(world, dc, &requests, upgrade.as_ref(), &tls, &mut nodes, &mut plan),
        Err(problems) => {
            plan.report.problems = problems.clone();
            None
        }
    };

    // Whatever keeps the spec from being followed, the members that exist are still looked after.
    if followed.is_none() {
        budget::take_rack_back(world, &mut plan);
    }
    let dc = dc.as_ref().ok().filter(|_| followed.is_some());
    let stopped = dc.map_or_else(|| world.is_scaled_to_zero(), |dc| dc.spec.stopped) && world.restores.active.is_none();
    if stopped {
        nodes.want_none();
    }
    records::plan(world, spec, &names, &nodes, &mut plan);
    status::nodes::report(world, &nodes, &mut plan);
    other_datacenters::report(world, spec, &mut plan);
    last_jobs::report(world, &mut plan);
    certificates::report(world, &names, &mut plan);
    activity::report(world, &nodes, stopped, &mut plan);
    not_up::report_stuck_pods(world, &nodes, &mut plan);
    streaming::report(world, &nodes, &mut plan);
    plan.report.advice = advice::on(world, &nodes);
    restore::report(world, &nodes, &mut plan);
    if world.restores.holds_nodes() || restore::is_undone(world, &nodes) {
        return plan;
    }
    replace::report(world, spec, &nodes, &mut plan);
    let (running, mut joins) = (dc.filter(|_| !stopped).zip(followed.as_ref()), Default::default());
    let mut is_restarting = followed.as_ref().is_some_and(|followed| followed.rolled.is_updating);
    if let Some((dc, followed)) = running {
        let discarded = replace::plan(world, dc, &nodes, followed.rolled.restarts_now, &mut plan);
        nodes.terminate(&discarded);
        is_restarting |= !discarded.is_empty();
        missing_members::report_total_loss(world, &nodes, &mut plan);
        let ahead = match discarded.is_empty() && world.restores.active.is_none() {
            _ if followed.is_rolling => Ahead::Roll,
            true => Ahead::Nothing,
            false => Ahead::ReplacementOrRestore,
        };
        decommission::plan(world, dc, &nodes, ahead, &mut plan);
        let may_grow = ahead == Ahead::Nothing && !rebuild::awaits_source(world, dc, &nodes, &mut plan);
        joins = start::joins(world, dc, &nodes, may_grow, &mut plan);
    }
    deleted_pvcs::report(&nodes, &mut plan);
    seeds::plan(world, &nodes, joins.founder, is_restarting, &mut plan);
    start::plan(world, &names, &nodes, &joins, &mut plan);
    if let Some((dc, followed)) = running {
        let replicated = system_keyspaces::plan(world, dc, &nodes, &mut plan);
        logins::plan(world, dc, &nodes, replicated, &mut plan);
        rebuild::plan(world, dc, &nodes, replicated, &mut plan);
        maintenance::plan(world, dc, &nodes, &mut plan);
        if !followed.rolled.is_updating {
            query_log::plan(dc, &nodes, &mut plan);
        }
    }
    plan
}

/// Whether replication or a first password may have to be set, or replication may forbid a node to leave
/// or a rack to be down.
pub fn needs_schema(world: &World) -> bool {
    let (status, Ok(spec)) = (&world.manifest.status, &world.manifest.spec) else { return false };
    let members = status.node_statuses.len();
    !status.is_true(ConditionType::Initialized)
        || world.manifest.is_deleted()
        || status.is_true(ConditionType::ScalingDown)
        || world.is_replacing()
        || disruption_unit::asks_for_racks(&world.manifest)
        || members > spec.size as usize
        || logins::has_provisional_password(world)
        || system_keyspaces::is_in_doubt(&world.manifest)
        || system_keyspaces::departed(&world.manifest).next().is_some()
        || status.system_replicas.is_some_and(|replicas| replicas != system_keyspaces::share(spec.size))
}

/// The rack as it is, and as it is to be with `size` nodes.
pub fn rack<'a>(
    world: &'a World,
    dc: &'a Datacenter,
    rack: &'a api::Rack,
    size: i32,
    autoupdate: bool,
    restore_env: Option<&'a LegacyRestoreEnv>,
) -> Rack<'a> {
    Rack::new(world, dc, rack, size, autoupdate, restore_env, |live, fresh| {
        takeover::template(world, dc, &rack.name, live, fresh)
            .unwrap_or_else(|| Template::assumed(dc.settings, live, fresh))
    })
}

struct Followed {
    /// Pods have yet to restart. New nodes wait, so that they join as the spec now has them.
    is_rolling: bool,
    rolled: Rolled,
}

/// `None` if the spec is refused or paused, the objects have yet to be taken over, a backup to be checked, or the
/// certificates to be made.
fn follow_spec(
    world: &World,
    dc: &Datacenter,
    requests: &Requests,
    upgrade: Option<&Upgrade>,
    tls: &encryption::Review,
    nodes: &mut Nodes,
    plan: &mut Plan,
) -> Option<Followed> {
    plan.report.status.tls = tls.status.clone();
    // Before there is a member, and while a restore has stopped them all, a restart costs nothing.
    let is_free = !nodes.iter().any(Node::has_place) || world.restores.in_phase(Phase::Stopping).is_some();
    let autoupdate = is_free || requests.autoupdate(world);
    let restore_env = legacy_restore_env::plan(world, nodes, plan).filter(|_| world.restores.active.is_none());
    let by_spec = || if dc.spec.stopped { vec![0; dc.racks.len()] } else { racks::sizes(dc, nodes) };
    let sizes = restore::sizes(world, dc).unwrap_or_else(by_spec);
    let racks = dc.racks.iter().zip(&sizes).map(|(spec, size)| rack(world, dc, spec, *size, autoupdate, restore_env));
    let mut racks: Vec<_> = racks.collect();
    let problems = [problems(world, dc, &racks, nodes), tls.problems.clone()].concat();
    let rolled_back = rollback::review(world, dc, &mut racks, nodes);
    if rolled_back.is_none() && upgrade.is_some_and(|upgrade| upgrade::freezes_racks(dc, upgrade)) {
        racks.iter_mut().for_each(|rack| rack.freeze_at(rollback::last_sound(world, rack, nodes)));
    }
    upgrade::stamp(dc, upgrade, &mut racks);
    let is_refused = !problems.is_empty();
    plan.report.problems = problems;
    if world.manifest.is_paused() {
        return None;
    }
    if is_refused {
        objects::readopt(world, dc, &racks, nodes, plan);
        return None;
    }
    if takeover::of_objects(world, dc, &racks, nodes, plan) {
        return None;
    }
    plan.report.status.observed_generation = world.manifest.metadata.generation;
    if !clone::plan(world, dc, nodes, plan) || !encryption::plan(world, dc, tls, plan) {
        return None;
    }
    nodes.want(dc, &sizes);
    rebuild::record(dc, nodes, plan);
    rollback::report(world, rolled_back.as_deref(), plan);
    upgrade::plan(world, dc, upgrade, &racks, nodes, plan);
    requests.accept_restart(world, plan);
    racks.iter().for_each(|rack| metadata::plan(world, dc.settings, rack, nodes, plan));
    volumes::plan(world, &racks, plan);
    let unit = disruption_unit::review(world, dc, nodes, plan);
    let roll = Roll::new(world, dc, &racks, nodes, unit, autoupdate, |node| takeover::awaits_restart(world, node));
    let sets = racks.iter().map(|rack| clone::with_restorer(world, dc, rack.stateful_set(world, roll.advances(rack))));
    let sets = sets.collect();
    rack_removal::plan(world, dc, nodes, sizes.iter().all(|size| *size == 0), plan);
    let availability = Availability {
        budget: budget::plan(world, dc, nodes, unit, roll.is_under_way()),
        serves_clients: client_access::is_open(world, dc, nodes, plan),
    };
    let settled = objects::plan(world, dc, sets, &availability, plan);
    restore::plan(world, dc, nodes, settled, plan);
    if roll.is_complete() {
        requests.finish_autoupdate(plan);
    }
    let followed = Followed { is_rolling: roll.is_under_way(), rolled: roll.plan(settled, plan) };
    nodes.terminate(&followed.rolled.recreated);
    Some(followed)
}

fn problems(world: &World, dc: &Datacenter, racks: &[Rack], nodes: &Nodes) -> Vec<Problem> {
    // Once nodes run, a role's Secret holds up that role alone.
    let is_new = !world.has_stateful_sets() && nodes.iter().all(|node| node.pod.is_none());
    let roles = if is_new { model::role_problems(dc, &world.secrets) } else { vec![] };
    let secrets = model::pod_secret_problems(dc, &world.secrets);
    let stop = deleted_pvcs::refuse_stop(dc, nodes);
    let (live, config) =
        (live_validation::problems(world, dc, racks, nodes), config_validation::problems(world, dc, racks, nodes));
    let version = version_validation::problems(world, dc, racks, nodes);
    let (rebuild, clone) = (rebuild::problems(world, dc, nodes), clone::problems(world, dc, nodes));
    [roles, secrets, stop, live, version, config, rebuild, clone, volumes::problems(world, racks)].concat()
}
