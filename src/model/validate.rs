//! The checks of a spec. Those that the CRD also makes are repeated for `render`, and for objects stored under
//! cass-operator's CRD.

use std::collections::BTreeSet;
use std::net::IpAddr;

use k8s_openapi::api::core::v1::{Container, PersistentVolumeClaimSpec};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use rustls::pki_types::PrivateKeyDer;
use serde_json::json;

use super::names::{self, dns_label, dns_subdomain, is_label_value, is_metadata_key, is_subdomain, label_value};
use super::ring::is_system;
use super::tls::{self, TlsIdentity};
use super::{
    Datacenter, Secrets, credentials, medusa, missing_secret, percentage, quantity, secret_problems, template_container,
};
use crate::api::{MAX_RACKS, MAX_SIZE, Problem, RESTORE_CONTAINER, ServerType, Strings, keys, non_empty};

/// Kubernetes appends eleven characters to a StatefulSet's name in a label of 63.
const MAX_STATEFUL_SET_NAME: usize = 52;
const MAX_NAME: usize = 63;

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn require(&mut self, holds: bool, field: impl Into<String>, message: impl Into<String>) {
        if !holds {
            self.0.push(Problem::new(field, message));
        }
    }

    fn require_unique<T: Ord + std::fmt::Debug>(&mut self, items: impl IntoIterator<Item = T>, field: &str) {
        let mut seen = BTreeSet::new();
        for item in items {
            self.require(!seen.contains(&item), field, format!("{item:?} appears twice; keep one"));
            seen.insert(item);
        }
    }
}

pub fn problems(dc: &Datacenter) -> Vec<Problem> {
    let mut problems = Problems([dc.config.problems(dc.product), tls::options::problems(dc)].concat());
    for check in [topology, derived_names, storage, quantities, pod_template, metadata, networking, options, rebuild] {
        check(dc, &mut problems);
    }
    problems.0
}

fn topology(dc: &Datacenter, problems: &mut Problems) {
    let (size, racks) = (dc.spec.size, dc.racks.len());
    problems.require((1..=MAX_SIZE).contains(&size), "spec.size", format!("is {size}; use 1 to {MAX_SIZE}"));
    problems.require(racks <= MAX_RACKS, "spec.racks", format!("lists {racks} racks; use at most {MAX_RACKS}"));
    let message = format!("is {size}, but each of the {racks} racks needs a node; raise size or list fewer racks");
    problems.require(size < 1 || size as usize >= racks, "spec.size", message);
    let mut seen = BTreeSet::new();
    for (index, rack) in dc.racks.iter().enumerate() {
        let (field, name) = (format!("spec.racks[{index}].name"), &rack.name);
        let derived = dns_subdomain(name);
        problems.require(!derived.is_empty(), &field, format!("{name:?} has no ASCII letter or digit; add one"));
        let message = format!("{name:?} has a dot, which a pod's host name cannot have; use a dash");
        problems.require(!derived.contains('.'), &field, message);
        let distinct = seen.insert((0, derived)) & seen.insert((1, label_value(name)));
        problems.require(distinct, &field, format!("{name:?} is a duplicate of an earlier rack's name; rename one"));
    }
}

fn derived_names(dc: &Datacenter, problems: &mut Problems) {
    let names = &dc.names;
    problems.require(
        names.cluster.chars().count() >= 2,
        "spec.clusterName",
        "is too short; use two characters or more",
    );
    for (field, text) in [("spec.clusterName", &names.cluster), ("metadata.name", &names.resource)] {
        let message = format!("{text:?} has no ASCII letter to name a Service with; add one");
        let is_named_otherwise = field == "metadata.name" && names.stem != names.resource;
        problems.require(!dns_label(text).is_empty() || is_named_otherwise, field, message);
    }
    let mut fits = |field: String, what: &str, name: String, limit: usize| {
        let message = format!(
            "the derived {what} {name:?} is too long ({} characters, limit {limit}); shorten spec.clusterName, \
             metadata.name or the rack's name",
            name.len()
        );
        problems.require(name.len() <= limit, field, message);
    };
    fits("spec.clusterName".into(), "Service name", names.additional_seed_service(), MAX_NAME);
    fits("spec.clusterName".into(), "label", format!("cassandra-{}", label_value(&names.cluster)), MAX_NAME);
    fits("metadata.name".into(), "label", label_value(&names.resource), MAX_NAME);
    for (index, rack) in dc.racks.iter().enumerate() {
        let field =
            if dc.spec.racks.is_empty() { "spec.clusterName".into() } else { format!("spec.racks[{index}].name") };
        fits(field, "StatefulSet name", names.stateful_set(&rack.name), MAX_STATEFUL_SET_NAME);
    }
    let message = "cannot be a label value; use letters, digits, dots and dashes";
    problems.require(is_label_value(&dc.spec.server_version), "spec.serverVersion", message);
}

fn storage(dc: &Datacenter, problems: &mut Problems) {
    let storage = &dc.spec.storage_config;
    let field = "spec.storageConfig.cassandraDataVolumeClaimSpec";
    match &storage.cassandra_data_volume_claim_spec {
        Some(spec) => claim(spec, field, problems),
        None => problems.require(
            false,
            field,
            "the nodes need storage; set accessModes and resources.requests.storage here",
        ),
    }
    let field = "spec.storageConfig.additionalVolumes";
    for (index, volume) in storage.additional_volumes.iter().enumerate() {
        let field = format!("{field}[{index}]");
        let one_source = volume.pvc_spec.is_some() != volume.volume_source.is_some();
        problems.require(one_source, &field, "set either pvcSpec or volumeSource");
        problems.require(volume.name != names::DATA_VOLUME, &field, "has the data volume's name; rename it");
        if let Some(spec) = &volume.pvc_spec {
            claim(spec, &format!("{field}.pvcSpec"), problems);
        }
    }
    problems.require_unique(storage.additional_volumes.iter().map(|volume| &volume.name), field);
    let covers_data = |path: &str| path.trim_end_matches('/') == names::DATA_DIRECTORY;
    let message = format!("would hide the data claim at {}; mount it elsewhere", names::DATA_DIRECTORY);
    problems.require(!storage.additional_volumes.iter().any(|volume| covers_data(&volume.mount_path)), field, &message);
    let server = template_container(dc.spec, names::SERVER_CONTAINER);
    for mount in server.iter().flat_map(|server| server.volume_mounts.iter().flatten()) {
        let field = format!("spec.podTemplateSpec.spec.containers[cassandra].volumeMounts[{}]", mount.name);
        problems.require(mount.name == names::DATA_VOLUME || !covers_data(&mount.mount_path), field, &message);
    }
    problems.require_unique(storage.additional_volumes.iter().map(|volume| &volume.mount_path), field);
}

fn claim(spec: &PersistentVolumeClaimSpec, field: &str, problems: &mut Problems) {
    let sized = quantity::storage(spec).is_some_and(|size| quantity::parse(&size.0) != Some(0));
    problems.require(
        sized,
        format!("{field}.resources.requests.storage"),
        "is missing or zero; set a size such as 100Gi",
    );
    let has_mode = spec.access_modes.as_ref().is_some_and(|modes| !modes.is_empty());
    problems.require(has_mode, format!("{field}.accessModes"), "is missing; set it to [ReadWriteOnce]");
}

fn quantities(dc: &Datacenter, problems: &mut Problems) {
    let spec = dc.spec;
    let mut parts = json!({
        "resources": spec.resources,
        "configBuilderResources": spec.config_builder_resources,
        "systemLoggerResources": spec.system_logger_resources,
        "storageConfig": spec.storage_config,
        "medusa": {"resources": spec.medusa.as_ref().map(|medusa| &medusa.resources)},
        "podTemplateSpec": spec.pod_template_spec,
    });
    quantity::for_each(&mut parts, &mut "spec".into(), &mut |field, text| {
        let message = format!("{text:?} is not a quantity; write it like 500m, 2 or 8Gi");
        problems.require(quantity::parse(text).is_some(), field, message);
    });
    let is_set = |kind: &str, resource: &str| {
        parts["resources"][kind][resource].as_str().is_some_and(|text| quantity::parse(text) != Some(0))
    };
    let bounded = ["requests", "limits"].iter().all(|kind| is_set(kind, "cpu") && is_set(kind, "memory"));
    let message =
        "allowMultipleNodesPerWorker needs cpu and memory above zero in both requests and limits; set all four";
    problems.require(bounded || !spec.allow_multiple_nodes_per_worker, "spec.resources", message);
}

fn pod_template(dc: &Datacenter, problems: &mut Problems) {
    let message = "there is no default image for this serverType; set it, or give the operator --hcd-image";
    problems.require(!dc.server_image.is_empty(), "spec.serverImage", message);
    let Some(pod) = dc.template() else { return };
    let init_containers = pod.init_containers.as_deref().unwrap_or_default();
    let has_base = dc.uses_new_builder() || (dc.product.is_dse() && dc.has_read_only_root());
    let logger = (!dc.spec.disable_system_logger_sidecar).then_some(names::LOGGER_CONTAINER);
    let medusa = |name| dc.medusa.as_ref().map(|_| name);
    for (list, containers, ours) in [
        ("containers", &pod.containers[..], [Some(names::SERVER_CONTAINER), logger, medusa(names::MEDUSA_CONTAINER)]),
        (
            "initContainers",
            init_containers,
            [
                Some(names::CONFIG_CONTAINER),
                has_base.then_some(names::BASE_CONFIG_CONTAINER),
                medusa(RESTORE_CONTAINER),
            ],
        ),
    ] {
        for (index, entry) in containers.iter().enumerate() {
            let field = format!("spec.podTemplateSpec.spec.{list}[{index}]");
            let has_image = non_empty(&entry.image).is_some() || ours.contains(&Some(&entry.name));
            let ours = ours.iter().flatten().copied().collect::<Vec<_>>().join(" or ");
            let message =
                format!("container {:?} has no image; set one, or name it {ours} to adjust the operator's", entry.name);
            problems.require(has_image, format!("{field}.image"), message);
            container(entry, &field, problems);
        }
    }
    let all = pod.containers.iter().chain(init_containers);
    problems.require_unique(all.map(|container| &container.name), "spec.podTemplateSpec.spec.containers");
    problems
        .require_unique(pod.volumes.iter().flatten().map(|volume| &volume.name), "spec.podTemplateSpec.spec.volumes");
}

fn container(container: &Container, field: &str, problems: &mut Problems) {
    let env = container.env.as_deref().unwrap_or_default();
    problems.require_unique(env.iter().map(|variable| &variable.name), &format!("{field}.env"));
    for (index, variable) in env.iter().enumerate() {
        let one_source = non_empty(&variable.value).is_none() || variable.value_from.is_none();
        problems.require(one_source, format!("{field}.env[{index}]"), "has both value and valueFrom; keep one");
    }
    let mounts = container.volume_mounts.iter().flatten();
    problems.require_unique(mounts.map(|mount| &mount.mount_path), &format!("{field}.volumeMounts"));
    let ports =
        container.ports.iter().flatten().map(|port| (port.container_port, non_empty(&port.protocol).unwrap_or("TCP")));
    problems.require_unique(ports, &format!("{field}.ports"));
}

fn metadata(dc: &Datacenter, problems: &mut Problems) {
    let spec = dc.spec;
    let mut check = |field: &str, entries: &Strings, may_use_our_domain: bool, valid_value: fn(&str) -> bool| {
        for (key, value) in entries {
            let field = format!("{field}[{key:?}]");
            problems.require(is_metadata_key(key), &field, "is not a valid key; write it like example.com/name");
            let message = format!("keys under {} belong to the operator; use another", keys::DOMAIN);
            problems.require(may_use_our_domain || !key.starts_with(keys::DOMAIN), &field, message);
            let message = "is not a valid label value; use at most 63 letters, digits, dots, dashes and underscores";
            problems.require(valid_value(value), &field, message);
        }
    };
    check("spec.additionalLabels", &spec.additional_labels, true, |value| label_value(value).len() <= MAX_NAME);
    check("spec.additionalAnnotations", &spec.additional_annotations, true, |_| true);
    for (service, extra) in spec.additional_service_config.by_field() {
        let field = format!("spec.additionalServiceConfig.{service}");
        check(&format!("{field}.additionalLabels"), &extra.additional_labels, false, is_label_value);
        check(&format!("{field}.additionalAnnotations"), &extra.additional_annotations, false, |_| true);
    }
    if let Some(template) = spec.pod_template_spec.as_ref().and_then(|template| template.metadata.as_ref()) {
        let none = Strings::new();
        check("spec.podTemplateSpec.metadata.labels", template.labels.as_ref().unwrap_or(&none), true, is_label_value);
        check(
            "spec.podTemplateSpec.metadata.annotations",
            template.annotations.as_ref().unwrap_or(&none),
            true,
            |_| true,
        );
    }
}

fn networking(dc: &Datacenter, problems: &mut Problems) {
    for (index, seed) in dc.spec.additional_seeds.iter().enumerate() {
        let valid = match seed.parse::<IpAddr>() {
            Ok(address) => !address.is_loopback() && !address.is_unspecified(),
            Err(_) => is_subdomain(seed.to_lowercase().trim_end_matches('.')),
        };
        let message = format!("{seed:?} cannot be a seed; use a routable IP address or a DNS name, without a port");
        problems.require(valid, format!("spec.additionalSeeds[{index}]"), message);
    }
    let Some(ports) = &dc.spec.networking.node_port else { return };
    let ports = [
        ("native", ports.native),
        ("nativeSSL", ports.native_ssl),
        ("internode", ports.internode),
        ("internodeSSL", ports.internode_ssl),
    ];
    for (name, port) in ports {
        let field = format!("spec.networking.nodePort.{name}");
        problems.require(
            u16::try_from(port).is_ok(),
            field,
            "is not a port; use one from the cluster's node port range",
        );
    }
    problems.require_unique(ports.iter().map(|(_, port)| *port).filter(|port| *port != 0), "spec.networking.nodePort");
}

fn options(dc: &Datacenter, problems: &mut Problems) {
    let spec = dc.spec;
    let workloads = &spec.dse_workloads;
    let has_workload = workloads.analytics_enabled || workloads.graph_enabled || workloads.search_enabled;
    let message = "DSE workloads need serverType dse; remove them";
    problems.require(!has_workload || spec.server_type != ServerType::Cassandra, "spec.dseWorkloads", message);
    let auth = &spec.management_api_auth;
    let message = "set insecure or manual, not both";
    problems.require(auth.insecure.is_none() || auth.manual.is_none(), "spec.managementApiAuth", message);
    let valid = spec.max_unavailable.as_ref().is_none_or(|limit| match limit {
        IntOrString::Int(count) => *count >= 0,
        IntOrString::String(text) => percentage(text).is_some(),
    });
    problems.require(valid, "spec.maxUnavailable", "use a whole number or a percentage, such as 1 or 25%");
    problems.require(spec.min_ready_seconds.unwrap_or(0) >= 0, "spec.minReadySeconds", "is negative; use 0 or more");
    let valid = matches!(dc.manifest.annotation(keys::AUTOUPDATE_SPEC), None | Some("once" | "always"));
    problems.require(valid, format!("metadata.annotations[{:?}]", keys::AUTOUPDATE_SPEC), "use once or always");
    let message = "is the name of the Secret that the operator generates from it; rename yours";
    problems.require(spec.config_secret != Some(dc.names.config_secret()), "spec.configSecret", message);
}

fn rebuild(dc: &Datacenter, problems: &mut Problems) {
    let Some(rebuild) = &dc.spec.rebuild else { return };
    let is_other = !["", &dc.names.datacenter].contains(&&*rebuild.source_datacenter);
    problems.require(is_other, "spec.rebuild.sourceDatacenter", "name another datacenter of the cluster");
    problems.require(rebuild.max_concurrent_pods != Some(0), "spec.rebuild.maxConcurrentPods", "is 0; use 1 or more");
    for (name, replicas) in rebuild.keyspaces.iter().flatten() {
        let field = format!("spec.rebuild.keyspaces[{name:?}]");
        problems.require(*replicas > 0, &field, "is 0; use 1 or more, or leave the keyspace out");
        problems.require(!is_system(name), field, "the operator extends the system keyspaces by itself; remove it");
    }
}

pub fn role_problems(dc: &Datacenter, secrets: &Secrets) -> Vec<Problem> {
    let mut problems = Problems::default();
    let generated = non_empty(&dc.spec.superuser_secret_name).is_none().then(|| dc.names.superuser_secret());
    for name in dc.roles().keys() {
        let user = dc.spec.users.iter().position(|user| user.secret_name == *name);
        let field = user.map_or("spec.superuserSecretName".into(), |index| format!("spec.users[{index}].secretName"));
        match secrets.get(name) {
            None if generated.as_ref() == Some(name) || (user.is_none() && *name == dc.names.medusa_secret()) => {}
            None => problems.0.push(missing_secret(&field, name)),
            Some(secret) => {
                let message = format!("Secret {name:?} lacks a username or password; set both keys to text");
                problems.require(credentials(secret).is_some(), field, message);
            }
        }
    }
    problems.0
}

/// What is wrong with the Secrets without which a pod cannot run or be reached.
pub fn pod_secret_problems(dc: &Datacenter, secrets: &Secrets) -> Vec<Problem> {
    let mut problems = Problems(secret_problems(dc.spec.medusa.iter().flat_map(medusa::mounted_secrets), secrets));
    let Some(tls) = &dc.spec.management_api_auth.manual else { return problems.0 };
    let server = (!tls.skip_secret_validation).then_some(("server", &tls.server_secret_name));
    for (side, name) in [("client", &tls.client_secret_name)].into_iter().chain(server) {
        let field = format!("spec.managementApiAuth.manual.{side}SecretName");
        match secrets.get(name).map(|secret| TlsIdentity::read(secret)) {
            None => problems.0.push(missing_secret(&field, name)),
            Some(Err(fault)) => problems.require(false, field, format!("Secret {name:?} {fault}; add it")),
            Some(Ok(identity)) => {
                let usable = side == "client" || matches!(identity.key, PrivateKeyDer::Pkcs8(_));
                let message =
                    format!("the management API cannot read the tls.key of Secret {name:?}; convert it to PKCS#8");
                problems.require(usable, field, message);
            }
        }
    }
    problems.0
}
