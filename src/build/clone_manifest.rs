//! The manifest of a clone, made from that of its source.

use std::collections::BTreeMap;

use kube::api::ObjectMeta;
use kube::{Resource, ResourceExt};
use serde_json::{Value, json};

use crate::api::{
    self, BackupNode, CloneFrom, Manifest, MedusaBackup, MedusaBackupVerification, NewDatacenter, RESTORE_CONTAINER,
    keys,
};
use crate::model::config::KEYSTORE_FILE;
use crate::model::names::MEDUSA_CONTAINER;
use crate::model::tls::options::SIDES;
use crate::model::{Metadata, ResourcePolicy, digest, medusa, racks, storage, template_container};

/// What is asked of, or granted by, one datacenter alone.
const NEVER_COPIED: [&str; 7] = [
    "allowedNamespaces",
    "canaryUpgrade",
    "canaryUpgradeCount",
    "cloneFrom",
    "forceUpgradeRacks",
    "replaceNodes",
    "rollingRestartRequested",
];
/// The source's ties to other datacenters, and whatever could lead its clients to the clone.
const NOT_CLONED: [&str; 7] =
    ["additionalLabels", "additionalSeeds", "additionalServiceConfig", "medusa", "networking", "rebuild", "stopped"];
const COPIED_ANNOTATIONS: [&str; 2] = [keys::ALLOW_CONFIG_KEYS, keys::USE_NEW_CONFIG_BUILDER];
/// Through a volume of any other kind, the clone could write to files that the source uses.
const PRIVATE_VOLUMES: [&str; 7] =
    ["configMap", "downwardAPI", "emptyDir", "ephemeral", "image", "projected", "secret"];

/// `spec` is the source's, in the form that the clone's is to have. The error is a sentence about the source.
pub fn of_clone(
    source: &Manifest,
    mut spec: Value,
    backup: &MedusaBackup,
    (name, cluster): (&str, &str),
) -> Result<NewDatacenter, String> {
    let nodes = backup.status.as_ref().map_or(&[][..], |status| &status.nodes);
    let first = nodes.first().ok_or(format!("MedusaBackup {} lists no node; name another", backup.name_any()))?;
    let clone_from = clone_from(source, backup.name_any())?;
    drop_own_settings(&mut spec);
    remove(&mut spec, "", &NOT_CLONED);
    detach_pods(&mut spec);
    detach_config(&mut spec, source.metadata.name(), name);
    spec["racks"] = racks_of(&spec, nodes, source);
    (spec["clusterName"], spec["datacenterName"]) = (json!(cluster), json!(first.datacenter));
    (spec["size"], spec["cloneFrom"]) = (json!(nodes.len()), clone_from);
    api::drop_fillers(&mut spec);

    let mut annotations = source.annotations().clone();
    annotations.retain(|key, _| COPIED_ANNOTATIONS.contains(&&**key));
    let annotations = super::unless_empty(annotations);
    Ok(NewDatacenter::new(ObjectMeta { name: Some(name.into()), annotations, ..Default::default() }, spec))
}

/// For the clone of a source that does not verify its store's certificate.
pub fn skip_store_verification(clone: &mut NewDatacenter) {
    clone.spec["cloneFrom"]["settings"][storage::VERIFY] = "False".into();
}

/// The name follows from the verification's UID, so no volume of that name can have been there before.
pub fn scratch_name(verification: &MedusaBackupVerification) -> String {
    format!("verify-{}", &digest(&verification.uid())[..10])
}

/// A clone that goes with its verification, and takes its volumes along.
pub fn of_scratch(
    source: &Manifest,
    backup: &MedusaBackup,
    verification: &MedusaBackupVerification,
) -> Result<NewDatacenter, String> {
    let name = scratch_name(verification);
    // Both names go into those of the StatefulSets, which have little room.
    let cluster = name.replace("verify-", "v");
    let mut scratch = of_clone(source, json!(source.spec.as_ref().ok()), backup, (&name, &cluster))?;
    scratch.annotations_mut().insert(keys::RESOURCE_POLICY.into(), ResourcePolicy::Delete.name().into());
    scratch.owner_references_mut().extend(verification.controller_owner_ref(&()));
    let spec = &mut scratch.spec;
    remove(spec, "", &["superuserSecretName", "users"]);
    spec["cloneFrom"]["verify"] = true.into();

    let Value::Object(overrides) = json!(verification.spec.options.overrides) else { return Ok(scratch) };
    for (field, value) in overrides {
        match &*field {
            "config" => json_patch::merge(&mut spec[field], &value),
            "cassandraDataVolumeClaimSpec" => spec["storageConfig"][field] = value,
            "nodeSelector" => {
                spec[field] = value;
                remove(spec, "", &["nodeAffinityLabels"]);
                remove(spec, "/podTemplateSpec/spec/affinity", &["nodeAffinity"]);
                items(spec, "/racks").for_each(|rack| *rack = json!({"name": rack["name"]}));
            }
            _ => spec[field] = value,
        }
    }
    detach_claims(spec);
    Ok(scratch)
}

fn clone_from(source: &Manifest, backup: String) -> Result<Value, String> {
    let name = source.metadata.name();
    let spec = source.spec.as_ref().map_err(|problem| format!("datacenter {name}: {problem}"))?;
    let own = spec.medusa.as_ref().ok_or(format!("datacenter {name} does not name its storage; set spec.medusa"))?;
    let prefix = medusa::own_storage(own, &spec.cluster_name).get("prefix").map(String::from);
    let request = CloneFrom {
        backup,
        storage: api::BackupStorage { prefix, ..own.storage.clone() },
        verify: false,
        image: own.image.clone(),
        resources: own.resources.clone(),
        env: template_container(spec, RESTORE_CONTAINER).and_then(|it| it.env.clone()).unwrap_or_default(),
        grpc: own.grpc.clone(),
        settings: own.settings.get("storage").cloned().unwrap_or_default(),
    };
    let mut request = json!(request);
    let is_default = |value: &Value| [json!(false), json!([]), json!({})].contains(value);
    request.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !is_default(value)));
    Ok(request)
}

/// The backup's racks. The fullest come first, since those get the nodes that do not divide evenly.
fn racks_of(spec: &Value, nodes: &[BackupNode], source: &Manifest) -> Value {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    nodes.iter().for_each(|node| *sizes.entry(&node.rack).or_default() += 1);
    let order = source.spec.as_ref().map(racks).unwrap_or_default();
    let mut names: Vec<_> = sizes.keys().collect();
    names.sort_by_key(|name| (usize::MAX - sizes[*name], order.iter().position(|rack| rack.name == **name)));
    let listed = |name: &str| spec["racks"].as_array()?.iter().find(|rack| rack["name"] == name).cloned();
    names.into_iter().map(|name| listed(name).unwrap_or(json!({"name": name}))).collect()
}

fn detach_pods(spec: &mut Value) {
    remove(spec, "/podTemplateSpec/metadata", &["labels"]);
    remove(spec, "/podTemplateSpec/spec", &["hostNetwork"]);
    for list in ["containers", "initContainers"] {
        let all = spec.pointer_mut(&format!("/podTemplateSpec/spec/{list}")).and_then(Value::as_array_mut);
        all.into_iter()
            .for_each(|all| all.retain(|it| it["name"] != MEDUSA_CONTAINER && it["name"] != RESTORE_CONTAINER));
    }
    let make_private = |volume: &mut Value| {
        let is_private =
            PRIVATE_VOLUMES.iter().any(|kind| volume.get(kind).is_some()) || volume["csi"]["readOnly"] == true;
        if volume.is_object() && !is_private {
            *volume = json!({"name": volume["name"], "emptyDir": {}});
        }
    };
    items(spec, "/podTemplateSpec/spec/volumes").for_each(make_private);
    items(spec, "/storageConfig/additionalVolumes").filter_map(|it| it.get_mut("volumeSource")).for_each(make_private);
    detach_claims(spec);
}

/// With these fields a new claim would take a volume that exists, or start with its files.
fn detach_claims(spec: &mut Value) {
    const FIELDS: [&str; 3] = ["volumeName", "dataSource", "dataSourceRef"];
    remove(spec, "/storageConfig/cassandraDataVolumeClaimSpec", &FIELDS);
    items(spec, "/storageConfig/additionalVolumes").for_each(|volume| remove(volume, "/pvcSpec", &FIELDS));
}

fn detach_config(spec: &mut Value, source: &str, clone: &str) {
    remove(spec, "/config/cassandra-yaml", &["initial_token", "seed_provider"]);
    // The password of a generated keystore is the datacenter's name.
    for path in SIDES.iter().flat_map(|side| ["keystore", "truststore"].map(|it| format!("{side}/{it}"))) {
        let path = format!("/config/cassandra-yaml/{path}");
        let is_generated = spec.pointer(&path).and_then(Value::as_str).is_some_and(|it| it.ends_with(KEYSTORE_FILE));
        let password = spec.pointer_mut(&format!("{path}_password")).filter(|it| is_generated && **it == source);
        password.into_iter().for_each(|password| *password = clone.into());
    }
}

/// Leaves out what no other datacenter may take from this spec, in the same cluster or in a new one.
pub fn drop_own_settings(spec: &mut Value) {
    remove(spec, "", &NEVER_COPIED);
    // Only the datacenter that founds a cluster may define the system keyspaces.
    let sections = spec.get_mut("config").and_then(Value::as_object_mut).into_iter().flat_map(|it| it.values_mut());
    for options in sections.filter_map(|section| section.get_mut("additional-jvm-opts")?.as_array_mut()) {
        options.retain(|option| !option.to_string().contains("system_distributed_replication"));
    }
}

fn remove(value: &mut Value, pointer: &str, fields: &[&str]) {
    let object = value.pointer_mut(pointer).and_then(Value::as_object_mut);
    object.into_iter().for_each(|object| object.retain(|key, _| !fields.contains(&&**key)));
}

fn items<'a>(value: &'a mut Value, pointer: &str) -> impl Iterator<Item = &'a mut Value> {
    value.pointer_mut(pointer).and_then(Value::as_array_mut).into_iter().flatten()
}
