//! The resource policy: keeping a datacenter ready to be deleted, and the deletion itself.

use std::collections::BTreeMap;

use kube::api::ObjectMeta;
use serde_json::json;

use crate::api::{DatacenterSpec, keys};
use crate::model::names::{DATA_VOLUME, label_value, pod_of_claim, split_ordinal};
use crate::model::{self, Metadata, ResourcePolicy, Settings, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::World;

fn has_finalizer(world: &World, name: &str) -> bool {
    world.manifest.metadata.finalizers.iter().flatten().any(|finalizer| finalizer == name)
}

/// Whether an object that should have an owner has none. It then outlives the datacenter, and needs the claims.
fn has_orphans(world: &World, settings: &Settings) -> bool {
    if !ResourcePolicy::decommissions(&world.manifest, settings) {
        return world.own_stateful_sets().any(|set| !world.owns(&set.metadata));
    }
    let mut services = world.objects.services.values().map(|service| &service.metadata);
    services.any(|it| {
        world.is_ours(it) && !world.owns(it) && !ResourcePolicy::releases(&world.manifest, settings, it.name())
    })
}

fn is_orphaning(world: &World, settings: &Settings) -> bool {
    has_finalizer(world, "orphan") || has_orphans(world, settings)
}

/// Whether a datacenter that is being deleted has to take its nodes out of the ring first.
pub fn decommissions(world: &World, settings: &Settings) -> bool {
    ResourcePolicy::decommissions(&world.manifest, settings)
        && has_finalizer(world, keys::FINALIZER)
        && !is_orphaning(world, settings)
}

/// Holds even while the spec is refused or paused, so that neither changes what a deletion does.
pub fn prepare(world: &World, settings: &Settings, plan: &mut Plan) {
    let policy = ResourcePolicy::of(&world.manifest, settings).0;
    let finalized = has_finalizer(world, keys::FINALIZER);
    plan.finalizer = Some(policy == ResourcePolicy::Delete || ResourcePolicy::decommissions(&world.manifest, settings))
        .filter(|wanted| *wanted != finalized);

    let owned = world.generated(|object| world.owns(object));
    let in_force = match policy {
        ResourcePolicy::Keep if owned.is_empty() => policy,
        ResourcePolicy::Keep => ResourcePolicy::None,
        _ if has_orphans(world, settings) => ResourcePolicy::Keep,
        ResourcePolicy::Delete if finalized => policy,
        _ => ResourcePolicy::None,
    };
    // The objects of an unreadable spec cannot be found, so nothing is known of them.
    plan.report.status.resource_policy = world.manifest.spec.is_ok().then(|| in_force.name().into());
    for target in owned.into_iter().filter(|it| ResourcePolicy::releases(&world.manifest, settings, &it.name)) {
        let reason = format!("Update {} {}: it is not to be collected with the datacenter", target.kind, target.name);
        let owners = json!([{"$patch": "delete", "uid": world.manifest.metadata.uid}]);
        // Without its owner, only the label says whose it is. The seed Service is the whole cluster's.
        let label = (!target.name.ends_with("-seed-service"))
            .then(|| (keys::DATACENTER, label_value(world.manifest.metadata.name())));
        let patch = json!({"metadata": {"ownerReferences": owners, "labels": BTreeMap::from_iter(label)}});
        plan.add(&format!("owner {}", target.name), Action::Edit(target, patch), None, reason);
    }
}

/// For a datacenter that is being deleted. Under any policy but `delete`, Kubernetes does all the work.
pub fn carry_out(world: &World, settings: &Settings, plan: &mut Plan) {
    plan.report.wait("Deleting", "The datacenter is being deleted".into());
    if !has_finalizer(world, keys::FINALIZER) {
        return;
    }
    if decommissions(world, settings) && delete_released(world, plan) {
        return;
    }
    // A manifest that was never accepted has no claims, whatever an earlier one left under its name.
    let was_accepted = world.manifest.status.datacenter_name.is_some();
    let policy = ResourcePolicy::of(&world.manifest, settings).0;
    let deletes = was_accepted && policy == ResourcePolicy::Delete && !is_orphaning(world, settings);
    let Some(spec) = world.manifest.spec.as_ref().ok().filter(|_| deletes) else {
        plan.finalizer = Some(false);
        return;
    };
    let lives = |object: &ObjectMeta| object.deletion_timestamp.is_none();
    let sets: Vec<_> = world.own_stateful_sets().collect();
    let mut targets: Vec<_> = sets.iter().filter(|set| lives(&set.metadata)).map(|set| Target::of(*set)).collect();
    // A StatefulSet would make its claims again. Kubernetes itself keeps a claim until its pod has gone.
    if targets.is_empty() {
        let pods =
            world.objects.pods.values().filter(|pod| lives(&pod.metadata) && is_node(world, spec, &pod.metadata, ""));
        targets.extend(pods.map(|pod| Target::of(&**pod)));
        let claims =
            world.objects.claims.values().filter(|it| lives(&it.metadata) && is_own_claim(world, spec, &it.metadata));
        targets.extend(claims.map(|claim| Target::of(&**claim)));
    }
    plan.finalizer = targets.is_empty().then_some(false);
    for target in targets {
        let reason = format!("Delete {} {}: the resource policy is delete", target.kind, target.name);
        plan.add(&reason.clone(), Action::Delete(target), Some("DeletedResource"), reason);
    }
}

/// Deletes the generated objects that `decommission-on-delete` kept from the garbage collector. Returns whether there
/// are any.
fn delete_released(world: &World, plan: &mut Plan) -> bool {
    let is_released = |object: &ObjectMeta| {
        let is_ours = world.is_ours(object) || object.annotation(keys::KEPT_BY) == Some(world.manifest.metadata.name());
        is_ours
            && !world.owns(object)
            && object.annotation(keys::APPLIED_DIGEST).is_some()
            && object.deletion_timestamp.is_none()
    };
    let targets = world.generated(is_released);
    for target in targets.iter().filter(|_| world.manifest.status.datacenter_name.is_some()) {
        let reason = format!("Delete {} {}: the datacenter is being deleted", target.kind, target.name);
        plan.add(&reason.clone(), Action::Delete(target.clone()), None, reason);
    }
    !plan.lanes.is_empty()
}

/// Labels can be copied, so the name has to be one that a StatefulSet of ours gives, and any record has to agree.
fn is_own_claim(world: &World, spec: &DatacenterSpec, claim: &ObjectMeta) -> bool {
    let names = world.names(spec);
    let extra = spec.storage_config.additional_volumes.iter().map(|volume| volume.name.as_str());
    let agrees = |key, ours: &str| claim.annotation(key).is_none_or(|recorded| recorded == ours);
    extra.chain([DATA_VOLUME]).any(|volume| is_node(world, spec, claim, volume))
        && agrees(keys::CLUSTER_NAME, &names.cluster)
        && agrees(keys::DATACENTER_NAME, &names.datacenter)
}

/// Whether this is the pod of one of our nodes or, given a volume's name, its claim.
fn is_node(world: &World, spec: &DatacenterSpec, object: &ObjectMeta, volume: &str) -> bool {
    let pod = if volume.is_empty() { Some(object.name()) } else { pod_of_claim(object.name(), volume) };
    let (names, set) = (world.names(spec), pod.and_then(split_ordinal).map(|(set, _)| set));
    let in_rack =
        |rack: &str| set == Some(&names.stateful_set(rack)) && object.label(keys::RACK) == Some(&label_value(rack));
    world.is_ours(object) && model::racks(spec).iter().any(|rack| in_rack(&rack.name))
}
