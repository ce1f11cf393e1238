//! Comparing a live object with a built one by meaning.

use serde_json::Value;

use crate::model::quantity;

/// Lists to which other writers add entries of their own.
const SHARED_LISTS: [&str; 9] = [
    "containers",
    "initContainers",
    "env",
    "volumes",
    "volumeMounts",
    "ports",
    "imagePullSecrets",
    "ownerReferences",
    "finalizers",
];
/// Maps in which a further key changes the meaning of ours.
const WHOLE_MAPS: [&str; 3] = ["selector", "matchLabels", "nodeSelector"];
/// Fields for which the API server takes zero to mean its default.
const DEFAULTED_NUMBERS: [&str; 4] = ["timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"];
/// Fields of ours for which absence is not the same as zero or false. Elsewhere the API server drops such values.
const KEPT_ZEROS: [&str; 2] = ["minAvailable", "allowPrivilegeEscalation"];

/// Whether `live` has everything that `desired` asks for. Server defaults and other writers' additions do not count.
pub fn covers(live: &Value, desired: &Value) -> bool {
    covers_at("", "", live, desired)
}

fn covers_at(parent: &str, key: &str, live: &Value, desired: &Value) -> bool {
    match (live, desired) {
        (_, Value::Null) => true,
        (_, Value::Object(fields)) => {
            let no_extra_keys = live.as_object().is_none_or(|live| live.keys().all(|key| fields.contains_key(key)));
            (no_extra_keys || !WHOLE_MAPS.contains(&key))
                && fields.iter().all(|(field, desired)| covers_at(key, field, &live[field], desired))
        }
        (_, Value::Array(items)) => {
            let live = live.as_array().map_or(&[][..], Vec::as_slice);
            if SHARED_LISTS.contains(&key) {
                items.iter().all(|item| live.iter().any(|live| covers_at(parent, key, live, item)))
            } else {
                live.len() == items.len()
                    && live.iter().zip(items).all(|(live, item)| covers_at(parent, key, live, item))
            }
        }
        (Value::String(live), Value::String(desired)) if quantity::is_field(parent, key) => {
            quantity::as_stored(live) == quantity::as_stored(desired)
        }
        // An empty string is dropped or defaulted, except where it is a value like any other.
        (_, Value::String(text)) if text.is_empty() && !matches!(parent, "labels" | "annotations") => {
            !matches!(key, "value" | "serviceAccountName") || live.is_null()
        }
        (Value::Null, _) => (*desired == false || *desired == 0) && !KEPT_ZEROS.contains(&key),
        _ => live == desired || (*desired == 0 && DEFAULTED_NUMBERS.contains(&key)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::covers;

    #[test]
    fn defaults_additions_and_other_spellings_are_no_difference() {
        let desired = json!({"priorityClassName": "", "hostPID": false, "containers": [
            {"name": "a", "resources": {"limits": {"cpu": "1000m"}, "requests": {"cpu": "0.3333"}}, "readinessProbe": {"timeoutSeconds": 0}},
        ]});
        let live = json!({"dnsPolicy": "ClusterFirst", "containers": [
            {"name": "injected"},
            {"name": "a", "resources": {"limits": {"cpu": "1"}, "requests": {"cpu": "334m"}}, "readinessProbe": {"timeoutSeconds": 1}},
        ]});
        assert!(covers(&live, &desired));
    }

    #[test]
    fn a_changed_meaning_is_a_difference() {
        for (live, desired) in [
            (json!({"env": [{"name": "A", "value": "1"}]}), json!({"env": [{"name": "A", "value": "1000m"}]})),
            (json!({"env": [{"name": "A", "value": "1"}]}), json!({"env": [{"name": "A", "value": ""}]})),
            (json!({"selector": {"a": "1", "b": "2"}}), json!({"selector": {"a": "1"}})),
            (json!({"args": ["b", "a"]}), json!({"args": ["a", "b"]})),
            (json!({"replicas": 3}), json!({"replicas": 0})),
            (json!({"labels": {}}), json!({"labels": {"a": ""}})),
        ] {
            assert!(!covers(&live, &desired), "{live} and {desired}");
        }
    }
}
