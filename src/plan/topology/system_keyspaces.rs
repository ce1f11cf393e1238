//! The replication of the system keyspaces: set before the first role, and then kept in step with the size.

use std::collections::BTreeSet;
use std::time::Duration;

use super::maintenance;
use crate::api::Manifest;
use crate::model::ring::{Replicas, Replication, State};
use crate::model::{ConditionType, Datacenter, Names, Reason};
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::{Nodes, Roles, Schema, World};

const KEYSPACES: [&str; 3] = ["system_auth", "system_distributed", "system_traces"];
const SOON: Duration = Duration::from_millis(500);

/// The replicas in a datacenter of this size.
pub fn share(size: i32) -> u32 {
    size.clamp(0, 3).unsigned_abs()
}

/// Returns whether roles can be written.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) -> bool {
    let status = &world.manifest.status;
    if world.manifest.is_under_k8ssandra() {
        plan.report.status.system_replicas = None;
        return status.is_true(ConditionType::Initialized) || nodes.all_up();
    }
    if !status.is_true(ConditionType::Initialized) && status.system_replicas.is_none() {
        // Replication set before the first role needs no repair, but only if every replica is there to be written to.
        return nodes.iter().any(|node| node.up) && nodes.all_up() && set_up(world, dc, plan);
    }
    withdraw_departed(world, plan);
    let wanted = share(dc.spec.size);
    if let Some(schema) = world.schema.as_ref().filter(|_| status.system_replicas.is_none()) {
        report(schema, &dc.names.datacenter, wanted, plan);
    }
    if status.system_replicas.is_some_and(|replicas| replicas < wanted)
        && nodes.all_up()
        && follow(world, dc, wanted, plan)
    {
        // The new replicas are empty.
        plan.report.forget_roles();
        if !maintenance::repair_system_keyspaces(world, dc, nodes, &KEYSPACES, plan) {
            plan.report.status.system_replicas = status.system_replicas;
        }
    }
    true
}

/// Whether replication that the operator did not set has yet to be found sufficient for this spec.
pub fn is_in_doubt(manifest: &Manifest) -> bool {
    let verdict = manifest
        .status
        .condition(ConditionType::SystemKeyspacesReplicated)
        .filter(|it| it.observed_generation == manifest.metadata.generation);
    !manifest.is_under_k8ssandra()
        && manifest.status.system_replicas.is_none()
        && verdict.is_none_or(|verdict| !verdict.is_true())
}

/// Raising it makes logins fail until a repair is through, so when to do that is the user's choice.
fn report(schema: &Schema, datacenter: &str, wanted: u32, plan: &mut Plan) {
    let is_short = |keyspace: &&str| match schema.keyspaces.get(*keyspace) {
        Some(Replication::PerDatacenter(replicas)) => replicas.get(datacenter).is_none_or(|count| *count < wanted),
        Some(Replication::Simple(count)) => *count < wanted,
        Some(Replication::Other) | None => false,
    };
    let short: Vec<_> = KEYSPACES.into_iter().filter(is_short).collect();
    if short.is_empty() {
        return plan.report.set(ConditionType::SystemKeyspacesReplicated, true, Reason::Sufficient, "");
    }
    let message = format!(
        "Fewer than {wanted} replicas in {datacenter}: {}; raise them with ALTER KEYSPACE, and run a repair task for each",
        short.join(", ")
    );
    plan.report.set(ConditionType::SystemKeyspacesReplicated, false, Reason::TooFewReplicas, message);
}

/// Moves this datacenter's replicas to `wanted` in the keyspaces that still have what the operator set. Returns whether
/// that is done.
pub fn follow(world: &World, dc: &Datacenter, wanted: u32, plan: &mut Plan) -> bool {
    let Some(set) = world.manifest.status.system_replicas.filter(|set| *set != wanted) else { return true };
    let Some(schema) = schema(world, plan) else { return false };
    let changes = per_datacenter(schema).filter(|(_, live)| live.get(&dc.names.datacenter) == Some(&set));
    let changes = changes.map(|(keyspace, live)| {
        (keyspace, live.clone().into_iter().chain([(dc.names.datacenter.clone(), wanted)]).collect())
    });
    let is_done = change(world, schema, changes.collect(), plan);
    if is_done {
        plan.report.status.system_replicas = Some(wanted);
    }
    is_done
}

/// Takes a datacenter that has left out of the system keyspaces, where writing a role would need its quorum. Returns
/// whether that is done.
pub fn withdraw(world: &World, schema: &Schema, datacenter: &str, plan: &mut Plan) -> bool {
    if world.manifest.is_under_k8ssandra() {
        return true;
    }
    let changes = per_datacenter(schema).filter(|(_, live)| live.len() > 1 && live.contains_key(datacenter));
    let without = |live: &Replicas| live.clone().into_iter().filter(|(name, _)| name != datacenter).collect();
    change(world, schema, changes.map(|(keyspace, live)| (keyspace, without(live))).collect(), plan)
}

/// A datacenter under another operator cannot withdraw itself, since it has no node left to ask.
fn withdraw_departed(world: &World, plan: &mut Plan) {
    let Some(schema) = world.schema.as_ref().filter(|_| world.ring.agrees_on_schema()) else { return };
    if let Some(name) = departed(&world.manifest).find(|name| world.ring.has_seen_datacenter_leave(name))
        && withdraw(world, schema, name, plan)
    {
        plan.report.status.other_datacenters.iter_mut().for_each(|all| _ = all.remove(name));
    }
}

/// The datacenters whose last node has left, and which the system keyspaces may still name.
pub fn departed(manifest: &Manifest) -> impl Iterator<Item = &String> {
    manifest.status.other_datacenters.iter().flatten().filter(|(_, it)| it.nodes == 0).map(|(name, _)| name)
}

fn per_datacenter(schema: &Schema) -> impl Iterator<Item = (&'static str, &Replicas)> {
    KEYSPACES.into_iter().filter_map(|keyspace| match schema.keyspaces.get(keyspace)? {
        Replication::PerDatacenter(replicas) => Some((keyspace, replicas)),
        _ => None,
    })
}

fn schema<'w>(world: &'w World, plan: &mut Plan) -> Option<&'w Schema> {
    let schema = world.schema.as_ref().filter(|_| world.ring.agrees_on_schema() || world.ring.mixed().is_some());
    if schema.is_none() {
        plan.report.wait(Reason::Replicating, "The nodes have yet to agree on the schema".into());
        plan.recheck_within(SOON);
    }
    schema
}

/// Returns whether there was nothing to change.
fn change(world: &World, schema: &Schema, changes: Vec<(&'static str, Replicas)>, plan: &mut Plan) -> bool {
    if changes.is_empty() {
        return true;
    }
    if let Some(mixed) = world.ring.mixed() {
        plan.report
            .wait(Reason::Updating, format!("The replication of the system keyspaces is left as it is: {mixed}"));
        return false;
    }
    plan.report.wait(Reason::Replicating, "The replication of the system keyspaces is being changed".into());
    plan.recheck_within(Duration::ZERO);
    for (keyspace, replicas) in changes {
        let reason = format!("Replicate {keyspace} as {replicas:?}");
        let action = Action::SetReplication { pod: schema.pod.clone(), keyspace: keyspace.into(), replicas };
        plan.add("replication", action, Some(Reason::ReplicatedKeyspace), reason);
    }
    false
}

/// Returns whether that is done.
fn set_up(world: &World, dc: &Datacenter, plan: &mut Plan) -> bool {
    let Some(schema) = schema(world, plan) else { return false };
    if dc.spec.clone_from.is_some() && !confine(world, schema, plan) {
        return false;
    }
    // Roles can be neither listed nor written from a datacenter that has no replica of them.
    let is_left_out = matches!(schema.keyspaces.get(KEYSPACES[0]), Some(Replication::PerDatacenter(live))
        if !live.contains_key(&dc.names.datacenter));
    let is_ours_to_set = !dc.config.sets_system_replication() && !reaches_beyond_namespace(world);
    let is_latecomer = datacenters(world).any(|name| *name != dc.names.datacenter)
        && (has_logins(schema) || may_have_been_in_use(world));
    // Whoever is in charge, a datacenter that joins later and has roles to write needs replicas of its own.
    if !is_ours_to_set && (!is_latecomer || (dc.roles().is_empty() && dc.spec.rebuild.is_none())) {
        return true;
    }
    if schema.roles == Roles::Unknown && !is_left_out {
        report_unlisted_roles(world, dc, schema, plan);
        return false;
    }
    let wanted = first_replicas(world);
    let changes = KEYSPACES.into_iter().filter_map(|keyspace| {
        let mut replicas = wanted.clone();
        match schema.keyspaces.get(keyspace)? {
            Replication::Simple(_) if is_ours_to_set && !has_logins(schema) => {}
            // A rebuild finds no source for a range whose replicas are all here. Only system_auth has rows to lose.
            Replication::Simple(_) if dc.spec.rebuild.is_some() && keyspace != KEYSPACES[0] => {}
            Replication::PerDatacenter(live) if !live.contains_key(&dc.names.datacenter) => {
                replicas.extend(live.clone())
            }
            _ => return None,
        }
        Some((keyspace, replicas))
    });
    let changes: Vec<_> = changes.collect();
    if let Some(late) = changes.iter().find_map(|(_, replicas)| short_of_nodes(world, replicas)) {
        plan.report
            .wait(Reason::Replicating, format!("Datacenter {late} needs more nodes to hold its share of the logins"));
        plan.recheck_within(Duration::from_secs(5));
        return false;
    }
    let ours = share(dc.spec.size);
    let is_done = change(world, schema, changes, plan);
    if is_done && per_datacenter(schema).any(|(_, live)| live.get(&dc.names.datacenter) == Some(&ours)) {
        // In a cluster that had roles before, this datacenter's replicas lack them, as if it had grown from none.
        plan.report.status.system_replicas = Some(if is_latecomer { 0 } else { ours });
        if is_latecomer {
            plan.report.wait(Reason::Replicating, "The system keyspaces are about to be repaired".into());
        }
    }
    is_done
}

/// A clone has the schema of its source, whose other datacenters would be asked for a quorum whenever a role is
/// written. Returns whether the system keyspaces name none of them.
fn confine(world: &World, schema: &Schema, plan: &mut Plan) -> bool {
    let own = shares(world);
    let is_alone = world.siblings.is_empty()
        && !world.has_outside_seeds()
        && world.ring.endpoints().all(|it| own.contains_key(&it.datacenter));
    let changes = per_datacenter(schema).filter(|(_, live)| is_alone && !live.keys().eq(own.keys()));
    change(world, schema, changes.map(|(keyspace, _)| (keyspace, own.clone())).collect(), plan)
}

/// A cluster whose roles cannot be listed is taken to have some.
fn has_logins(schema: &Schema) -> bool {
    !matches!(&schema.roles, Roles::Listed(roles) if roles.values().all(|can_log_in| !can_log_in))
}

/// Until its replicas are repaired, a new datacenter may list none of the roles that the cluster has.
fn may_have_been_in_use(world: &World) -> bool {
    world.has_outside_seeds() || world.siblings.iter().any(|it| it.status.is_true(ConditionType::Initialized))
}

fn report_unlisted_roles(world: &World, dc: &Datacenter, schema: &Schema, plan: &mut Plan) {
    let is_simple = matches!(schema.keyspaces.get(KEYSPACES[0]), Some(Replication::Simple(_)));
    if is_simple && datacenters(world).any(|name| *name != dc.names.datacenter) {
        let message = "system_auth has SimpleStrategy, with which roles cannot be read across datacenters; alter it to \
                       NetworkTopologyStrategy with replicas in each datacenter, and run a repair task for it";
        plan.report.stuck(Reason::SystemAuthUnreadable, message.into());
    } else {
        plan.report.wait(Reason::Replicating, "The roles cannot be listed yet; the operator's log says why".into());
    }
    plan.recheck_within(4 * SOON);
}

fn datacenters(world: &World) -> impl Iterator<Item = &String> {
    let members = world.ring.endpoints().filter(|it| it.state != State::Left);
    members.map(|it| &it.datacenter).filter(|name| !name.is_empty())
}

/// The shares of the namespace's datacenters.
fn shares(world: &World) -> Replicas {
    let wanted_by = |manifest: &Manifest| {
        let spec = manifest.spec.as_ref().ok()?;
        Some((Names::new(&manifest.metadata, spec, None).datacenter, share(spec.size)))
    };
    world.siblings.iter().chain([&world.manifest]).filter_map(|it| wanted_by(it)).collect()
}

/// Such a cluster may have somebody else in charge of its replication.
fn reaches_beyond_namespace(world: &World) -> bool {
    let known = shares(world);
    datacenters(world).any(|name| !known.contains_key(name))
}

/// Cassandra insists that system_auth names every datacenter that has a node. One elsewhere is taken at its present
/// size.
fn first_replicas(world: &World) -> Replicas {
    let known = shares(world);
    let wanted_by = |name: &String| known.get(name).copied().unwrap_or_else(|| share(nodes_up(world, name) as i32));
    BTreeSet::from_iter(datacenters(world)).into_iter().map(|name| (name.clone(), wanted_by(name).max(1))).collect()
}

fn nodes_up(world: &World, datacenter: &str) -> usize {
    let up = world.ring.endpoints().filter(|endpoint| endpoint.is_up() && endpoint.datacenter == datacenter);
    up.map(|endpoint| &endpoint.host_id).collect::<BTreeSet<_>>().len()
}

/// A datacenter that is still growing to these replicas. Writing a role needs a quorum in each.
fn short_of_nodes<'a>(world: &World, replicas: &'a Replicas) -> Option<&'a str> {
    let short = replicas.iter().find(|(datacenter, count)| nodes_up(world, datacenter) <= **count as usize / 2);
    short.map(|(datacenter, _)| datacenter.as_str())
}
