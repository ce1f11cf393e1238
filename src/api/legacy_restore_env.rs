//! The restore variables that other controllers write into a datacenter's spec.

use kube::api::ObjectMeta;
use serde_json::{Value, json};

use super::{Strings, keys};

pub const RESTORE_CONTAINER: &str = "medusa-restore";
pub const RESTORE_KEY: &str = "RESTORE_KEY";
pub const RESTORE_VARIABLES: [&str; 3] = ["BACKUP_NAME", RESTORE_KEY, "RESTORE_MAPPING"];

#[derive(Clone, Debug)]
pub struct LegacyRestoreEnv {
    pub variables: Strings,
    /// JSON pointers whose removal, in this order, takes them out of the object.
    pub pointers: Vec<String>,
    /// Whether they come from the user's own manifest, which would only bring them back.
    pub declared: bool,
}

impl LegacyRestoreEnv {
    /// Takes the variables out of a spec, so that nothing else mistakes them for the user's input.
    pub fn take(metadata: &ObjectMeta, spec: &mut Value) -> Option<Self> {
        let containers = spec.pointer_mut("/podTemplateSpec/spec/initContainers")?.as_array_mut()?;
        let (index, container) = containers.iter_mut().enumerate().find(|(_, it)| it["name"] == RESTORE_CONTAINER)?;
        let env = container.get_mut("env")?.as_array_mut()?;
        let found = env.iter().enumerate().filter(|(_, entry)| is_variable(entry));
        // A value from elsewhere cannot be followed, and no controller writes one.
        if found.clone().next().is_none() || found.clone().any(|(_, entry)| !entry["valueFrom"].is_null()) {
            return None;
        }
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let variables = found.clone().map(|(_, entry)| (text(&entry["name"]), text(&entry["value"]))).collect();
        let list = format!("/spec/podTemplateSpec/spec/initContainers/{index}/env");
        let mut pointers: Vec<_> = found.rev().map(|(index, _)| format!("{list}/{index}")).collect();
        env.retain(|entry| !is_variable(entry));
        if env.is_empty() {
            (container["env"], pointers) = (Value::Null, vec![list]);
        }
        Some(Self { variables, pointers, declared: is_declared(metadata) })
    }

    /// Empty if there is none, in which case Medusa restores nothing.
    pub fn key(&self) -> &str {
        self.variables.get(RESTORE_KEY).map_or("", String::as_str)
    }
}

fn is_variable(entry: &Value) -> bool {
    RESTORE_VARIABLES.iter().any(|name| entry["name"] == *name)
}

/// The writer of the manifest is the one that set `clusterName`.
fn is_declared(metadata: &ObjectMeta) -> bool {
    let key = |name: &str| format!("k:{}", json!({"name": name}));
    let managed = metadata.managed_fields.iter().flatten().filter_map(|entry| entry.fields_v1.as_ref());
    let by_author =
        managed.map(|fields| &fields.0["f:spec"]).filter(|spec| spec.get("f:clusterName").is_some()).any(|spec| {
            let env = &spec["f:podTemplateSpec"]["f:spec"]["f:initContainers"][key(RESTORE_CONTAINER)]["f:env"];
            RESTORE_VARIABLES.iter().any(|name| env.get(key(name)).is_some())
        });
    let applied = metadata.annotations.as_ref().and_then(|all| all.get(keys::LAST_APPLIED));
    let applied = applied
        .and_then(|text| serde_json::from_str::<Value>(text).ok())
        .and_then(|mut it| Some(it.get_mut("spec")?.take()));
    by_author || applied.is_some_and(|mut spec| LegacyRestoreEnv::take(&ObjectMeta::default(), &mut spec).is_some())
}
