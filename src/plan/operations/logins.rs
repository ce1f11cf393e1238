//! The roles that the spec asks for.

use std::time::Duration;

use k8s_openapi::api::core::v1::Secret;

use crate::api::keys;
use crate::model::ring::Replication;
use crate::model::{self, ConditionType, Datacenter, Metadata, MetadataPatch, Reason};
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::{Nodes, Roles, World};

/// `replicated` is whether the keyspace that stores roles is ready for them.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, replicated: bool, plan: &mut Plan) {
    for problem in model::role_problems(dc, &world.secrets) {
        plan.report.stuck(Reason::UnusableSecret, problem.to_string());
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

/// Whether the cluster's roles have to be listed before one is set.
pub fn has_provisional_password(world: &World) -> bool {
    !world.manifest.is_set(keys::SKIP_USER_CREATION) && world.secrets.values().any(|it| model::is_provisional(it))
}

/// `None` for a Secret that is unusable or provisional. A digest of the password could be cracked by anyone who can
/// read status.
fn revision(world: &World, secret: &str, superuser: bool) -> Option<String> {
    let found = world
        .secrets
        .get(secret)
        .filter(|secret| model::credentials(secret).is_some() && !model::is_provisional(secret))?;
    Some(format!("{}/{superuser}", found.metadata.resource_version.as_deref().unwrap_or_default()))
}

fn roles(world: &World, dc: &Datacenter, pod: &str, plan: &mut Plan) {
    let roles = dc.roles();
    plan.report.status.role_revisions.retain(|secret, _| roles.contains_key(secret));
    for (secret, superuser) in roles {
        if let Some(provisional) = world.secrets.get(&secret).filter(|secret| model::is_provisional(secret)) {
            establish(world, dc, provisional, plan);
            continue;
        }
        let Some(revision) = revision(world, &secret, superuser) else {
            plan.report.wait(Reason::CreatingRoles, format!("The role in Secret {secret} is yet to be set"));
            continue;
        };
        if world.manifest.status.role_revisions.get(&secret) != Some(&revision) {
            let (lane, reason) = (format!("role {secret}"), format!("Set the role in Secret {secret}"));
            let event = if superuser { Reason::CreatedSuperuser } else { Reason::CreatedUsers };
            plan.add(&lane, Action::SetRole { pod: pod.into(), secret, superuser, revision }, Some(event), reason);
        }
    }
}

/// Makes a generated password the cluster's, unless the role exists: applications log in with the password that it has.
/// The mark goes before the role is set, or after a crash between the two the role would pass for somebody else's.
fn establish(world: &World, dc: &Datacenter, secret: &Secret, plan: &mut Plan) {
    let (name, Some((role, _))) = (secret.metadata.name(), model::credentials(secret)) else { return };
    let is_new_cluster = !world.manifest.status.is_true(ConditionType::Initialized) && !world.has_outside_seeds();
    let obstacle = match world.schema.as_ref().map(|schema| &schema.roles) {
        None | Some(Roles::Unknown) => {
            plan.recheck_within(Duration::from_secs(2));
            return plan
                .report
                .wait(Reason::CreatingRoles, format!("The role in Secret {name} waits for the list of roles"));
        }
        Some(Roles::Listed(roles)) if roles.contains_key(role) => Some("already exists in the cluster"),
        Some(Roles::Listed(_)) => may_list_too_few(world, dc)
            .then_some("may exist, since this datacenter's new replicas do not have the roles"),
        Some(Roles::Unsupported) => {
            (!is_new_cluster).then_some("may exist, since this management API cannot list roles")
        }
    };
    let Some(obstacle) = obstacle else {
        let patch = MetadataPatch::default().annotation(keys::PROVISIONAL_PASSWORD, None);
        plan.patch(&format!("role {name}"), secret, patch, "its password becomes the cluster's");
        plan.recheck_within(Duration::ZERO);
        return plan.report.wait(Reason::CreatingRoles, format!("The role in Secret {name} is yet to be set"));
    };
    let message = format!(
        "Role {role} {obstacle}, so the generated password in Secret {name} is not set; put the role's password in that \
         Secret, from the Secret {name} of the cluster's first datacenter or of a backup. To replace the \
         password in the whole cluster instead, run `kubectl annotate secret {name} {}-`",
        keys::PROVISIONAL_PASSWORD
    );
    plan.report.stuck(Reason::RoleExists, message);
}

/// Roles are listed at QUORUM, which the empty replicas of a new datacenter can make up by themselves.
fn may_list_too_few(world: &World, dc: &Datacenter) -> bool {
    let replication = world.schema.as_ref().and_then(|schema| schema.keyspaces.get("system_auth"));
    let Some(Replication::PerDatacenter(replicas)) = replication else { return false };
    let (own, all) = (replicas.get(&dc.names.datacenter).copied().unwrap_or(0), replicas.values().sum::<u32>());
    !world.manifest.status.is_true(ConditionType::Initialized)
        && world.has_outside_seeds()
        && own < all
        && own > all / 2
}
