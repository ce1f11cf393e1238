//! Logins: the replication of the keyspace that stores them, then the roles.

use std::collections::BTreeSet;
use std::time::Duration;

use super::node::Nodes;
use super::{Access, Action, Plan, World};
use crate::api::Manifest;
use crate::model::ring::{Replicas, Replication, State};
use crate::model::{self, Datacenter, Names};

pub const SYSTEM_KEYSPACES: [&str; 3] = ["system_auth", "system_distributed", "system_traces"];
const MAX_SYSTEM_REPLICAS: i32 = 3;
const LANE: &str = "access";
const SOON: Duration = Duration::from_millis(500);

pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) {
    for problem in model::role_problems(dc, &world.secrets) {
        plan.report.stuck("UnusableSecret", problem.to_string());
    }
    // After a restore, a role that is set too early could miss the replicas that start later.
    let Some(node) = nodes.iter().find(|node| node.up && (world.restores.active.is_none() || nodes.all_up())) else {
        return;
    };
    if !world.manifest.status.holds("Initialized") {
        // Replication set before the first role needs no repair, but only if every replica is there to be written to.
        if !nodes.all_up() {
            return;
        }
        let Some(access) = world.access.as_ref().filter(|_| world.ring.agrees_on_schema()) else {
            plan.report
                .wait("CreatingRoles", "The nodes have yet to agree on the schema of the system keyspaces".into());
            return plan.recheck_within(SOON);
        };
        let changes = replication_changes(world, dc, access);
        if !changes.is_empty() {
            if let Some(late) = changes.iter().find_map(|(_, replicas)| short_of_nodes(world, replicas)) {
                plan.report.wait(
                    "CreatingRoles",
                    format!("Datacenter {late} needs more nodes to hold its share of the logins"),
                );
                return plan.recheck_within(Duration::from_secs(5));
            }
            plan.report.wait("CreatingRoles", "The system keyspaces are being replicated".into());
            plan.recheck_within(Duration::ZERO);
            for (keyspace, replicas) in changes {
                let reason = format!("Replicate {keyspace} as {replicas:?}, so that it survives the loss of a node");
                plan.add(
                    LANE,
                    Action::SetReplication { pod: node.name.clone(), keyspace, replicas },
                    Some("ReplicatedKeyspace"),
                    reason,
                );
            }
            return;
        }
    }
    roles(world, dc, &node.name, plan);
}

fn replication_changes(world: &World, dc: &Datacenter, access: &Access) -> Vec<(&'static str, Replicas)> {
    if dc.config.sets_system_replication() {
        return vec![];
    }
    let wanted_by = |manifest: &Manifest| {
        let spec = manifest.spec.as_ref().ok()?;
        Some((Names::new(&manifest.metadata, spec, None).datacenter, spec.size.min(MAX_SYSTEM_REPLICAS).unsigned_abs()))
    };
    let known: Replicas =
        world.siblings.iter().chain([&world.manifest]).filter_map(|manifest| wanted_by(manifest)).collect();
    // Cassandra insists that system_auth names every datacenter that has a node.
    let in_ring =
        world.ring.endpoints().filter(|endpoint| endpoint.state != State::Left && !endpoint.datacenter.is_empty());
    let wanted: Option<Replicas> =
        in_ring.map(|endpoint| Some((endpoint.datacenter.clone(), *known.get(&endpoint.datacenter)?))).collect();
    // A cluster that reaches beyond this namespace has somebody else in charge of it.
    let Some(wanted) = wanted else { return vec![] };
    let changes = access.system_keyspaces.iter().filter_map(|(keyspace, replication)| {
        let mut replicas = wanted.clone();
        match replication {
            Replication::Simple if !access.has_logins => {}
            Replication::PerDatacenter(live) if !live.contains_key(&dc.names.datacenter) => {
                replicas.extend(live.clone())
            }
            _ => return None,
        }
        Some((*keyspace, replicas))
    });
    changes.collect()
}

/// A datacenter that is still growing to these replicas. Writing a role needs a quorum in each.
fn short_of_nodes<'a>(world: &World, replicas: &'a Replicas) -> Option<&'a str> {
    let short = replicas.iter().find(|(datacenter, count)| {
        let up = world.ring.endpoints().filter(|endpoint| endpoint.is_up() && endpoint.datacenter == **datacenter);
        up.map(|endpoint| &endpoint.host_id).collect::<BTreeSet<_>>().len() <= **count as usize / 2
    });
    short.map(|(datacenter, _)| datacenter.as_str())
}

pub fn roles_are_set(world: &World, dc: &Datacenter) -> bool {
    let set = &world.manifest.status.role_revisions;
    dc.roles()
        .iter()
        .all(|(secret, superuser)| revision(world, secret, *superuser).is_none_or(|it| set.get(secret) == Some(&it)))
}

/// `None` for a Secret that is unusable. A digest of the password could be cracked by anyone who can read status.
fn revision(world: &World, secret: &str, superuser: bool) -> Option<String> {
    let found = world.secrets.get(secret).filter(|secret| model::credentials(secret).is_some())?;
    Some(format!("{}/{superuser}", found.metadata.resource_version.as_deref().unwrap_or_default()))
}

fn roles(world: &World, dc: &Datacenter, pod: &str, plan: &mut Plan) {
    let roles = dc.roles();
    plan.report.status.role_revisions.retain(|secret, _| roles.contains_key(secret));
    for (secret, superuser) in roles {
        let Some(revision) = revision(world, &secret, superuser) else {
            plan.report.wait("CreatingRoles", format!("The role in Secret {secret} is yet to be set"));
            continue;
        };
        if plan.report.status.role_revisions.get(&secret) != Some(&revision) {
            let (lane, reason) = (format!("role {secret}"), format!("Set the role in Secret {secret}"));
            let event = if superuser { "CreatedSuperuser" } else { "CreatedUsers" };
            plan.add(&lane, Action::SetRole { pod: pod.into(), secret, superuser, revision }, Some(event), reason);
        }
    }
}
