//! Which fields of a live object are the operator's, by its managed fields.

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use kube::ResourceExt;
use kube::api::ObjectMeta;
use serde_json::{Value, json};

use super::FIELD_MANAGER;
use crate::api::keys;
use crate::model::{KeyPatterns, names};

/// An object's own metadata, and that of its pod template.
const METADATA: [&str; 2] = ["/metadata", "/spec/template/metadata"];

fn is_ours(entry: &ManagedFieldsEntry) -> bool {
    entry.manager.as_deref() == Some(FIELD_MANAGER) && entry.subresource.is_none()
}

fn our_fields(managers: &[ManagedFieldsEntry]) -> Value {
    let mut fields = json!({});
    let ours = managers.iter().filter(|entry| is_ours(entry)).filter_map(|entry| entry.fields_v1.as_ref());
    ours.for_each(|owned| json_patch::merge(&mut fields, &owned.0));
    fields
}

/// From a pointer into an object to the same place in its managed fields.
fn managed(pointer: &str) -> String {
    pointer.replace('/', "/f:")
}

/// Server-side apply removes exactly what the same manager applied before. So this counts what we created or replaced
/// as applied, and gives up the ignored annotations. `None` if that changes nothing.
pub fn before_apply(managers: &[ManagedFieldsEntry], ignored: &KeyPatterns) -> Option<Vec<ManagedFieldsEntry>> {
    let mut fields = our_fields(managers);
    for pointer in METADATA.map(|metadata| managed(&format!("{metadata}/annotations"))) {
        if let Some(Value::Object(annotations)) = fields.pointer_mut(&pointer) {
            annotations.retain(|field, _| !field.strip_prefix("f:").is_some_and(|key| ignored.matches(key)));
        }
    }
    let (ours, mut all): (Vec<_>, Vec<_>) = managers.iter().cloned().partition(is_ours);
    let (operation, fields_v1) = (Some("Apply".into()), Some(FieldsV1(fields)));
    let applied = ManagedFieldsEntry { operation, fields_v1, ..ours.first()?.clone() };
    all.push(applied.clone());
    (ours != [applied]).then_some(all)
}

/// The same fields, with those of cass-operator as ours.
pub fn inherited(managers: &[ManagedFieldsEntry]) -> Vec<ManagedFieldsEntry> {
    let mut all = managers.to_vec();
    for entry in all.iter_mut().filter(|entry| entry.manager.as_deref() == Some(keys::CASS_OPERATOR_MANAGER)) {
        entry.manager = Some(FIELD_MANAGER.into());
    }
    before_apply(&all, &KeyPatterns::default()).unwrap_or(all)
}

/// What would be lost if the operator stopped between deleting `old` and making `new`.
pub fn handover(old: &StatefulSet, new: &StatefulSet) -> ConfigMap {
    let mut records = new.annotations().clone();
    records.retain(|key, _| [keys::APPLIED_TEMPLATE, keys::APPLIED_DIGEST].contains(&&**key));
    let claims = new.spec.as_ref().map(|spec| &spec.volume_claim_templates);
    records.insert(keys::CLAIM_TEMPLATES.into(), json!(claims).to_string());
    let theirs = others_metadata(old, new).map(|patch| (keys::OTHERS_METADATA.into(), patch.to_string()));
    let metadata = ObjectMeta {
        name: Some(names::handover(&new.name_any())),
        labels: new.metadata.labels.clone(),
        annotations: Some(records.into_iter().chain(theirs).collect()),
        owner_references: new.metadata.owner_references.clone(),
        ..Default::default()
    };
    ConfigMap { metadata, ..Default::default() }
}

/// A merge patch that gives `new` the labels and annotations that others had put on `old`.
fn others_metadata(old: &StatefulSet, new: &StatefulSet) -> Option<Value> {
    let (ours, old, new) = (our_fields(old.managed_fields()), json!(old), json!(new));
    let mut patch = json!({});
    for place in METADATA.iter().flat_map(|metadata| ["labels", "annotations"].map(|kind| format!("{metadata}/{kind}")))
    {
        let has =
            |object: &Value, place: &str, key: &str| object.pointer(place).is_some_and(|it| it.get(key).is_some());
        for (key, value) in old.pointer(&place).and_then(Value::as_object).into_iter().flatten() {
            if !has(&new, &place, key) && !has(&ours, &managed(&place), &format!("f:{key}")) {
                place.split('/').skip(1).fold(&mut patch, |patch, field| &mut patch[field])[key] = value.clone();
            }
        }
    }
    (patch != json!({})).then_some(patch)
}
