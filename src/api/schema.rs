//! Turns the derived schemas into CRDs that plain `kubectl apply` and Terraform can use.

use k8s_openapi::api::core::v1::Volume;
use kube::CustomResourceExt;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::{
    CassandraDatacenter, CassandraKeyspace, CassandraRole, CassandraTask, MedusaBackup, MedusaBackupJob,
    MedusaBackupSchedule, MedusaBackupVerification, MedusaRestoreJob, MedusaTask, ScheduledTask, rules,
};

/// Fields whose type is Kubernetes' own. The descriptions inside them would take the CRD past the 256 KiB that
/// client-side apply allows.
const EMBEDDED: [&str; 11] = [
    "affinity",
    "cassandraDataVolumeClaimSpec",
    "configBuilderResources",
    "env",
    "podTemplateSpec",
    "pvcSpec",
    "resources",
    "systemLoggerResources",
    "tolerations",
    "volume",
    "volumeSource",
];

/// Lists that server-side apply merges item by item, and the key of each.
const KEYED_LISTS: [(&str, &str); 5] =
    [("containers", "name"), ("initContainers", "name"), ("env", "name"), ("volumes", "name"), ("conditions", "type")];

/// Every CRD that the operator serves.
pub fn crds() -> Vec<Value> {
    // What a job has checked would no longer hold if its spec could change.
    let fixed = |mut crd: Value| {
        let rule = json!([{"rule": "self == oldSelf", "message": "this cannot change; create another object"}]);
        root(&mut crd)["properties"]["spec"]["x-kubernetes-validations"] = rule;
        crd
    };
    vec![
        datacenter(),
        declared::<CassandraKeyspace>(),
        declared::<CassandraRole>(),
        crd::<MedusaBackup>(),
        fixed(crd::<MedusaBackupJob>()),
        crd::<MedusaBackupSchedule>(),
        fixed(crd::<MedusaBackupVerification>()),
        fixed(crd::<MedusaRestoreJob>()),
        fixed(crd::<MedusaTask>()),
        crd::<CassandraTask>(),
        crd::<ScheduledTask>(),
    ]
}

fn root(crd: &mut Value) -> &mut Value {
    &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
}

fn crd<K: CustomResourceExt>() -> Value {
    let mut crd = json!(K::crd());
    refine(root(&mut crd), false);
    // The API server drops an empty list, which GitOps tools would then show as a difference.
    crd["spec"]["names"].as_object_mut().into_iter().for_each(|names| names.retain(|_, value| *value != json!([])));
    crd
}

fn datacenter() -> Value {
    let mut crd = crd::<CassandraDatacenter>();
    let root = root(&mut crd);
    root["properties"]["spec"]["x-kubernetes-preserve-unknown-fields"] = true.into();
    let pod = &mut root["properties"]["spec"]["properties"]["podTemplateSpec"]["properties"]["spec"];
    remove(pod, "required");
    rules::add_to(root);
    crd
}

fn declared<K: CustomResourceExt>() -> Value {
    let mut crd = crd::<K>();
    root(&mut crd)["properties"]["spec"]["x-kubernetes-validations"] = json!([
        {"rule": "has(self.datacenter) != has(self.external)", "message": "set either datacenter or external"},
        {
            "rule": "has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name : !has(oldSelf.name)",
            "fieldPath": ".name",
            "message": "this cannot change; create another object",
        },
    ]);
    crd
}

fn refine(schema: &mut Value, embedded: bool) {
    // A default would be written into the user's spec. Without `nullable`, a null counts as absent.
    remove(schema, "default");
    remove(schema, "nullable");
    // Server-side apply turns a map into null when its last key is removed.
    if schema.get("additionalProperties").or(schema.get("x-kubernetes-preserve-unknown-fields")).is_some() {
        schema["nullable"] = true.into();
    }
    if let Some(values) = schema.get_mut("enum").and_then(Value::as_array_mut) {
        values.retain(|value| !value.is_null());
    }
    for nested in ["items", "additionalProperties"] {
        if let Some(nested) = schema.get_mut(nested) {
            remove(nested, "description");
            refine(nested, embedded);
        }
    }
    for (name, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        if embedded {
            remove(property, "description");
        } else if let Some(Value::String(description)) = property.get_mut("description") {
            *description = description.replace('\n', " ");
        }
        if let Some((_, key)) = KEYED_LISTS.iter().find(|(list, _)| list == name) {
            property["x-kubernetes-list-type"] = "map".into();
            property["x-kubernetes-list-map-keys"] = json!([key]);
        }
        refine(property, embedded || EMBEDDED.contains(&name.as_str()));
    }
}

fn remove(schema: &mut Value, key: &str) {
    if let Some(fields) = schema.as_object_mut() {
        fields.remove(key);
    }
}

pub fn free_object(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}

/// A pod's volume without its name.
pub fn volume_source(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = Volume::json_schema(generator);
    schema.remove("required");
    if let Some(properties) = schema.get_mut("properties") {
        remove(properties, "name");
    }
    schema
}
