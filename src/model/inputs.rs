//! The parts of a manifest that only a restart can change in a pod.

use serde_json::json;

use super::{Datacenter, digest_json, quantity};
use crate::api::{Rack, keys, non_empty};

/// Pods carry this digest, and a different one restarts them. So for the same manifest it must never change: a new
/// field has to be null here unless the user sets it.
pub fn digest_of(dc: &Datacenter, rack: &Rack) -> String {
    let spec = dc.spec;
    let volumes = spec.storage_config.additional_volumes.iter();
    let volumes: Vec<_> = volumes.map(|volume| json!([volume.name, volume.mount_path, volume.volume_source])).collect();
    let mut inputs = quantity::normalized(&json!({
        "server": [spec.server_type, spec.server_version, spec.dse_workloads],
        "images": [non_empty(&spec.server_image), non_empty(&spec.config_builder_image), non_empty(&spec.system_logger_image)],
        "resources": [spec.resources, spec.config_builder_resources, spec.system_logger_resources],
        "disableSystemLoggerSidecar": spec.disable_system_logger_sidecar,
        "readOnlyRootFilesystem": spec.read_only_root_filesystem,
        "pod": dc.template(),
        "placement": [spec.node_selector, spec.node_affinity_labels, spec.tolerations],
        "rack": [rack.zone, rack.node_affinity_labels, rack.affinity],
        "serviceAccount": non_empty(&spec.service_account_name).or(non_empty(&spec.service_account)),
        "serverSecretName": spec.management_api_auth.manual.as_ref().map(|tls| &tls.server_secret_name),
        "networking": spec.networking,
        "volumes": volumes,
        // Medusa restarts itself when medusa.ini changes.
        "medusa": spec.medusa.as_ref().map(|it| json!({
            "image": it.image,
            "resources": it.resources,
            "volumes": [it.storage.volume, it.storage.credentials_secret, it.cql_secret],
            "secrets": [
                it.grpc.as_ref().map(|tls| &tls.server_secret),
                spec.management_api_auth.manual.as_ref().map(|tls| &tls.client_secret_name),
            ],
        })),
        "storeAuthority": dc.medusa.as_ref().and_then(|it| it.storage.authority_secret().zip(it.storage.endpoint())),
        "configSecret": non_empty(&spec.config_secret),
        "newConfigBuilder": dc.manifest.annotation(keys::USE_NEW_CONFIG_BUILDER),
        "config": json!(dc.config.sections).to_string(),
        "tls": Some(dc.tls.stages).filter(|stages| stages.is_on()),
        "pins": Some(&dc.config.pins).filter(|pins| !pins.is_empty()),
    }));
    inputs.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, field| !field.is_null()));
    digest_json(&inputs)
}
