//! A StatefulSet's PVCs, and their sizes.

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use serde_json::{Value, json};

use crate::model::names::{pod_of_claim, split_ordinal};
use crate::model::{Metadata, quantity};
use crate::plan::snapshot::World;

/// The StatefulSet's live PVCs of one template.
pub fn of_template<'w>(
    world: &'w World,
    set: &StatefulSet,
    template: &PersistentVolumeClaim,
) -> impl Iterator<Item = &'w PersistentVolumeClaim> {
    world.objects.claims.values().map(AsRef::as_ref).filter(|claim: &&PersistentVolumeClaim| {
        let pod = pod_of_claim(claim.metadata.name(), template.metadata.name()).and_then(split_ordinal);
        pod.is_some_and(|(of, _)| of == set.metadata.name()) && claim.metadata.deletion_timestamp.is_none()
    })
}

/// Those that ask for less than the template. A claim that is not yet bound cannot be changed.
pub fn undersized<'w>(
    world: &'w World,
    set: &StatefulSet,
    template: &PersistentVolumeClaim,
) -> impl Iterator<Item = &'w PersistentVolumeClaim> {
    of_template(world, set, template).filter(|claim| capacity(claim).is_some() && request(claim) < request(template))
}

pub fn request(claim: &PersistentVolumeClaim) -> Option<u128> {
    quantity::as_stored(&quantity::storage(claim.spec.as_ref()?)?.0)
}

pub fn capacity(claim: &PersistentVolumeClaim) -> Option<u128> {
    quantity::as_stored(&claim.status.as_ref()?.capacity.as_ref()?.get("storage")?.0)
}

pub fn capacity_in_bytes(claim: &PersistentVolumeClaim) -> Option<u64> {
    (capacity(claim)? / 1_000_000_000).try_into().ok()
}

/// A claim template's spec, whichever way it is spelt and defaulted.
pub fn meaning(template: &PersistentVolumeClaim) -> Value {
    let mut spec = template.spec.clone().unwrap_or_default();
    spec.volume_mode.get_or_insert("Filesystem".into());
    spec.volume_name.take_if(|name| name.is_empty());
    let mut meaning = json!(spec);
    quantity::for_each(&mut meaning, &mut String::new(), &mut |_, text| {
        *text = quantity::as_stored(text).map_or(text.clone(), |amount| amount.to_string())
    });
    meaning
}

/// Its meaning but for the size, which is all that an existing claim can change.
pub fn shape(template: &PersistentVolumeClaim) -> Value {
    let mut spec = meaning(template);
    spec["resources"] = Value::Null;
    spec
}
