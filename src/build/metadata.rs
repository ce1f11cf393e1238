//! Labels, annotations and owners of generated objects.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, OwnerReference};
use kube::Resource;
use kube::api::ObjectMeta;

use super::unless_empty;
use crate::api::{DatacenterSpec, Manifest, Strings, keys};
use crate::model::names::label_value;
use crate::model::{Datacenter, Names, ResourcePolicy, reserved};

pub fn labels(spec: &DatacenterSpec, names: &Names, selector: Strings) -> Strings {
    // Tools select on these values, so they stay cass-operator's.
    let standard = [
        ("app.kubernetes.io/managed-by", "cass-operator".into()),
        ("app.kubernetes.io/created-by", "cass-operator".into()),
        ("app.kubernetes.io/name", "cassandra".into()),
        ("app.kubernetes.io/instance", format!("cassandra-{}", label_value(&names.cluster))),
        (keys::VERSION, spec.server_version.clone()),
    ];
    let additional = spec.additional_labels.iter().map(|(key, value)| (key.as_str(), label_value(value)));
    let additional = additional.filter(|(key, _)| !reserved::is_label(key));
    standard.into_iter().chain(additional).map(|(key, value)| (key.to_owned(), value)).chain(selector).collect()
}

/// Those of a spec's annotations that may go on a generated object.
pub fn annotations(from_spec: impl IntoIterator<Item = (String, String)>) -> Option<Strings> {
    unless_empty(from_spec.into_iter().filter(|(key, _)| !reserved::is_annotation(key)).collect())
}

/// For an object that outlives the datacenter.
pub fn unowned(dc: &Datacenter, name: String, selector: Strings) -> ObjectMeta {
    ObjectMeta {
        name: Some(name),
        namespace: dc.manifest.metadata.namespace.clone(),
        labels: Some(labels(dc.spec, &dc.names, selector)),
        annotations: annotations(dc.spec.additional_annotations.clone()),
        ..Default::default()
    }
}

/// For a generated Secret, which lasts as long as the data. That of a scratch datacenter does not last.
pub fn of_secret(dc: &Datacenter, name: String, selector: Strings) -> ObjectMeta {
    if dc.manifest.is_scratch() { owned(dc, name, selector) } else { unowned(dc, name, selector) }
}

pub fn owned(dc: &Datacenter, name: String, selector: Strings) -> ObjectMeta {
    let is_kept = ResourcePolicy::releases(dc.manifest, dc.settings, &name);
    let owner = dc.manifest.controller_owner_ref(&()).filter(|_| !is_kept);
    let owner = owner.map(|owner| OwnerReference { block_owner_deletion: Some(true), ..owner });
    ObjectMeta { owner_references: owner.map(|owner| vec![owner]), ..unowned(dc, name, selector) }
}

/// For a task, a backup or the like that the operator makes for a datacenter.
pub fn of_job(manifest: &Manifest, name: &str) -> ObjectMeta {
    let labels = manifest.spec.as_ref().ok().map(|spec| {
        let names = Names::new(&manifest.metadata, spec, manifest.status.datacenter_name.as_deref());
        labels(spec, &names, names.datacenter_selector())
    });
    let owner_references = manifest.owner_ref(&()).map(|owner| vec![owner]);
    ObjectMeta { name: Some(name.into()), labels, owner_references, ..Default::default() }
}

pub fn selector(labels: Strings) -> LabelSelector {
    LabelSelector { match_labels: Some(labels), ..Default::default() }
}
