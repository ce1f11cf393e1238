//! What only stands for "unset" in a spec. cass-operator wrote each spec anew, with some of it added and some dropped.

use serde_json::{Map, Value};

/// Where cass-operator wrote `{}` for what the user had left out, children first. Elsewhere `{}` can mean something.
const FILLED: [&str; 9] = [
    "resources",
    "configBuilderResources",
    "systemLoggerResources",
    "managementApiAuth",
    "additionalServiceConfig.*",
    "additionalServiceConfig",
    "podTemplateSpec.metadata",
    "podTemplateSpec.spec.containers.*.resources",
    "podTemplateSpec.spec.initContainers.*.resources",
];

/// Removes from a spec what only stands for "unset", so that removing it by hand is no change.
pub fn drop_fillers(spec: &mut Value) {
    drop_nulls(spec);
    for part in ["/podTemplateSpec/spec", "/tolerations", "/storageConfig/additionalVolumes"] {
        spec.pointer_mut(part).into_iter().for_each(drop_zeros);
    }
    FILLED.iter().for_each(|path| drop_empty(spec, path));
}

/// cass-operator dropped these from a pod's parts, or its CRD added them. Other zeros, such as `runAsUser: 0`, are values.
fn is_zero(key: &str, value: &Value) -> bool {
    match key {
        "readOnly" | "hostNetwork" | "hostPID" | "hostIPC" | "stdin" | "stdinOnce" | "tty" => *value == false,
        "hostPort" | "initialDelaySeconds" | "timeoutSeconds" | "periodSeconds" => *value == 0,
        "successThreshold" | "failureThreshold" => *value == 0,
        "value" | "subPath" | "image" | "imagePullPolicy" | "workingDir" | "operator" | "effect" => *value == "",
        "priorityClassName" | "serviceAccountName" | "schedulerName" | "dnsPolicy" | "medium" => *value == "",
        "protocol" => *value == "TCP",
        "requests" | "limits" | "nodeSelector" => value.as_object().is_some_and(Map::is_empty),
        "env" | "envFrom" | "args" | "command" | "ports" | "volumeMounts" | "volumes" | "initContainers"
        | "tolerations" | "imagePullSecrets" => value.as_array().is_some_and(Vec::is_empty),
        _ => false,
    }
}

fn drop_zeros(value: &mut Value) {
    /// Their keys are the user's own.
    const MAPS: [&str; 6] = ["nodeSelector", "matchLabels", "labels", "annotations", "volumeAttributes", "options"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zeros),
        Value::Object(fields) => {
            fields.retain(|key, field| !is_zero(key, field));
            fields.iter_mut().filter(|(key, _)| !MAPS.contains(&key.as_str())).for_each(|(_, field)| drop_zeros(field));
        }
        _ => {}
    }
}

fn drop_empty(value: &mut Value, path: &str) {
    match (value, path.split_once('.')) {
        (Value::Object(fields), None) => {
            fields.retain(|key, field| !([key, "*"].contains(&path) && field.as_object().is_some_and(Map::is_empty)));
        }
        (Value::Object(fields), Some((key, rest))) => {
            fields.get_mut(key).into_iter().for_each(|it| drop_empty(it, rest))
        }
        (Value::Array(items), Some(("*", rest))) => items.iter_mut().for_each(|item| drop_empty(item, rest)),
        _ => {}
    }
}

/// Treats `null` as absent, as the API server does everywhere but inside `config`.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.iter_mut().filter(|(key, _)| *key != "config").for_each(|(_, field)| drop_nulls(field));
        }
        _ => {}
    }
}
