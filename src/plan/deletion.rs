//! The resource policy: keeping a datacenter ready to be deleted, and the deletion itself.

use std::collections::BTreeMap;

use kube::api::ObjectMeta;
use serde_json::json;

use super::{Action, Plan, Target, World};
use crate::api::{DatacenterSpec, keys};
use crate::model::names::{DATA_VOLUME, label_value, pod_of_claim, split_ordinal};
use crate::model::{self, Metadata, ResourcePolicy, Settings};

fn has_finalizer(world: &World, name: &str) -> bool {
    world.manifest.metadata.finalizers.iter().flatten().any(|finalizer| finalizer == name)
}

/// A StatefulSet without an owner outlives the datacenter, and needs its claims.
fn has_orphans(world: &World) -> bool {
    world.own_stateful_sets().any(|set| !world.owns(&set.metadata))
}

/// Holds even while the spec is refused or paused, so that neither changes what a deletion does.
pub fn prepare(world: &World, settings: &Settings, plan: &mut Plan) {
    let policy = ResourcePolicy::of(&world.manifest, settings).0;
    let finalized = has_finalizer(world, keys::FINALIZER);
    plan.finalizer = Some(policy == ResourcePolicy::Delete).filter(|wanted| *wanted != finalized);

    let objects = &world.objects;
    let mut owned = Vec::new();
    macro_rules! collect {
        ($($objects:expr),*) => {$(
            owned.extend($objects.values().filter(|it| world.owns(&it.metadata)).map(|it| Target::of(&**it)));
        )*};
    }
    collect!(
        objects.stateful_sets,
        objects.services,
        objects.slices,
        objects.budgets,
        objects.config_maps,
        world.secrets
    );
    let in_force = match policy {
        ResourcePolicy::Keep if owned.is_empty() => policy,
        ResourcePolicy::Keep => ResourcePolicy::None,
        _ if has_orphans(world) => ResourcePolicy::Keep,
        ResourcePolicy::Delete if finalized => policy,
        _ => ResourcePolicy::None,
    };
    // The objects of an unreadable spec cannot be found, so nothing is known of them.
    plan.report.status.resource_policy = world.manifest.spec.is_ok().then(|| in_force.name().into());
    for target in owned.into_iter().filter(|_| policy == ResourcePolicy::Keep) {
        let reason = format!("Update {} {}: it is to outlive the datacenter", target.kind, target.name);
        let owners = json!([{"$patch": "delete", "uid": world.manifest.metadata.uid}]);
        // Without its owner, only the label says whose it is. The seed Service is the whole cluster's.
        let label = (!target.name.ends_with("-seed-service"))
            .then(|| (keys::DATACENTER, label_value(world.manifest.metadata.name())));
        let patch = json!({"metadata": {"ownerReferences": owners, "labels": BTreeMap::from_iter(label)}});
        plan.add(&format!("owner {}", target.name), Action::Prune(target, patch), None, reason);
    }
}

/// For a datacenter that is being deleted. Under any policy but `delete`, Kubernetes does all the work.
pub fn carry_out(world: &World, settings: &Settings, plan: &mut Plan) {
    plan.report.wait("Deleting", "The datacenter is being deleted".into());
    if !has_finalizer(world, keys::FINALIZER) {
        return;
    }
    let is_orphaning = has_finalizer(world, "orphan") || has_orphans(world);
    // A manifest that was never accepted has no claims, whatever an earlier one left under its name.
    let was_accepted = world.manifest.status.datacenter_name.is_some();
    let deletes =
        was_accepted && ResourcePolicy::of(&world.manifest, settings).0 == ResourcePolicy::Delete && !is_orphaning;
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
