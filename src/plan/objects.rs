//! Keeps the generated objects as they are built.

use serde_json::json;

use super::{Action, Plan, Target, World, diff};
use crate::api::keys;
use crate::build::{self, Object, with_object};
use crate::model::{Datacenter, Metadata, digest};

pub fn plan(world: &World, dc: &Datacenter, stateful_sets: Vec<Object>, plan: &mut Plan) {
    let mut desired: Vec<_> = build::supporting_objects(dc).into_iter().chain(stateful_sets).map(stamped).collect();
    remove_obsolete(world, dc, &desired, plan);
    // The first objects share a lane, so that none is made unless the API server accepts them all.
    let first_time = !world.has_stateful_sets();
    let lane = |name: &str| if first_time { "objects".to_owned() } else { format!("object {name}") };
    if first_time {
        // The other kinds have no content that validation has not checked.
        let sets = desired.iter().filter(|object| matches!(object, Object::StatefulSet(_)));
        for set in sets.filter(|set| world.live(set).is_none()) {
            plan.add(&lane(""), Action::Verify(set.clone()), None, format!("Check {}", describe(set)));
        }
        // A dry run allocates no node port, so only creating that Service shows whether its ports can be had.
        for service in desired.extract_if(.., |object| object.metadata().name() == dc.names.node_port_service()) {
            keep(world, &lane(""), service, plan);
        }
    }
    generate_secrets(world, dc, &lane("secrets"), plan);
    for object in desired {
        keep(world, &lane(object.metadata().name()), object, plan);
    }
}

fn describe(object: &Object) -> String {
    format!("{} {}", object.kind(), object.metadata().name())
}

/// A removal leaves nothing in the built object to compare, but it does change the digest.
fn stamped(mut object: Object) -> Object {
    // A Secret's metadata is readable by more people than its data, so the data stays out of the digest.
    let digest = if matches!(object, Object::Secret(_)) { digest(object.metadata()) } else { digest(&object) };
    object.metadata_mut().annotations.get_or_insert_default().insert(keys::APPLIED_DIGEST.into(), digest);
    object
}

fn keep(world: &World, lane: &str, mut desired: Object, plan: &mut Plan) {
    let name = describe(&desired);
    let Some(live) = world.live(&desired) else {
        return plan.add(lane, Action::Create(desired), Some("CreatedResource"), format!("Create {name}"));
    };
    if live.metadata().deletion_timestamp.is_some() {
        return plan.report.wait("Deleting", format!("{name} is being deleted, and is made again when it is gone"));
    }
    if is_kept_by_sibling(world, &live) || diff::covers(&json!(live), &json!(desired)) {
        return;
    }
    let same_spec =
        live.metadata().annotation(keys::APPLIED_DIGEST) == desired.metadata().annotation(keys::APPLIED_DIGEST);
    let why = if same_spec { "it no longer matches the spec" } else { "the spec changed" };
    let metadata = desired.metadata_mut();
    (metadata.uid, metadata.generation) = (live.metadata().uid.clone(), live.metadata().generation);
    plan.add(lane, Action::Apply(desired), Some("UpdatedResource"), format!("Update {name}: {why}"));
}

/// The seed Service is shared by a cluster's datacenters, and follows the spec of the one that made it.
fn is_kept_by_sibling(world: &World, live: &Object) -> bool {
    let mut owners = live.metadata().owner_references.iter().flatten();
    owners.any(|owner| world.siblings.iter().any(|sibling| sibling.metadata.uid.as_ref() == Some(&owner.uid)))
}

fn generate_secrets(world: &World, dc: &Datacenter, lane: &str, plan: &mut Plan) {
    let mut generate = |name: String, action| {
        if !world.secrets.contains_key(&name) {
            plan.add(lane, action, Some("CreatedResource"), format!("Create Secret {name}"));
        }
    };
    if let Some(secret) = build::superuser_secret(dc) {
        generate(dc.names.superuser_secret(), Action::CreateSuperuser(secret.into()));
    }
    if let Some(secrets) = build::keystore_secrets(dc) {
        let (password, namespace) = (dc.names.resource.clone(), &dc.names.namespace);
        let alias = format!("{password}.{namespace}.cassdc");
        generate(dc.names.keystore_secret(), Action::CreateKeystore { secrets: secrets.into(), password, alias });
    }
}

/// Deletes the optional objects that the spec no longer asks for. They are known by name: other programs put objects
/// with our labels beside them.
fn remove_obsolete(world: &World, dc: &Datacenter, desired: &[Object], plan: &mut Plan) {
    let (names, objects) = (&dc.names, &world.objects);
    let slices = ["ipv4", "ipv6", "fqdn"].map(|kind| format!("{}-{kind}", names.additional_seed_service()));
    let slices = slices
        .iter()
        .filter_map(|name| objects.slices.get(name))
        .map(|slice| Object::EndpointSlice(Box::new((**slice).clone())));
    let service =
        objects.services.get(&names.node_port_service()).map(|service| Object::Service(Box::new((**service).clone())));
    let budget = objects.budgets.get(&names.budget()).map(|budget| Object::Budget(Box::new((**budget).clone())));
    for live in slices.chain(service).chain(budget) {
        let (name, metadata) = (describe(&live), live.metadata());
        let applied_by_us = metadata.annotation(keys::APPLIED_DIGEST).is_some() && world.is_ours(metadata);
        if applied_by_us
            && metadata.deletion_timestamp.is_none()
            && !desired.iter().any(|object| describe(object) == name)
        {
            let delete = Action::Delete(with_object!(&live, object => Target::of(&**object)));
            plan.add(&name, delete, Some("DeletedResource"), format!("Delete {name}: the spec no longer asks for it"));
        }
    }
}
