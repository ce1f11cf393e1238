//! The labels and annotations of generated objects that a spec may not set, because the operator acts on them.

use crate::api::keys;

/// Users select on labels of their own, so only the operator's are reserved. Nothing reads `prom-metrics` but monitors.
pub fn is_label(key: &str) -> bool {
    key == keys::REVISION || (keys::LABELS.contains(&key) && key != keys::PROM_METRICS)
}

/// The whole domain, so that a key which a later release adds is safe from the start.
pub fn is_annotation(key: &str) -> bool {
    key.split_once('/').is_some_and(|(domain, _)| domain == keys::DOMAIN)
}
