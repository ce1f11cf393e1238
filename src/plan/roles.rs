//! The roles that the spec asks for.

use super::node::Nodes;
use super::{Action, Plan, World};
use crate::model::{self, Datacenter};

/// `replicated` is whether the keyspace that stores roles is ready for them.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, replicated: bool, plan: &mut Plan) {
    for problem in model::role_problems(dc, &world.secrets) {
        plan.report.stuck("UnusableSecret", problem.to_string());
    }
    // After a restore, a role that is set too early could miss the replicas that start later.
    let may_write = replicated && (world.restores.active.is_none() || nodes.all_up());
    if let Some(node) = nodes.iter().find(|node| node.up && may_write) {
        roles(world, dc, &node.name, plan);
    }
}

pub fn are_set(world: &World, dc: &Datacenter) -> bool {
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
