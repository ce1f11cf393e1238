//! The parts of a manifest that are accepted, and will not do what they seem to.

use k8s_openapi::api::core::v1::ResourceRequirements;

use super::{containers, metadata};
use crate::api::{Problem, Strings, keys, non_empty};
use crate::model::config::text;
use crate::model::tls::Source;
use crate::model::tokens::{FACTOR, TokenPlan};
use crate::model::{Datacenter, ResourcePolicy, names, reserved, rollback, template_container, turns, upgrade};

#[derive(Default)]
struct Warnings(Vec<Problem>);

impl Warnings {
    fn add_if(&mut self, applies: bool, field: impl Into<String>, message: impl Into<String>) {
        if applies {
            self.0.push(Problem::new(field, message));
        }
    }

    fn overridden(&mut self, applies: bool, field: impl Into<String>, by: &str) {
        self.add_if(applies, field, format!("has no effect, because {by} overrides it; remove one of them"));
    }
}

pub fn warnings(dc: &Datacenter) -> Vec<Problem> {
    let mut warnings = Warnings(dc.config.warnings(dc.product, dc.uses_new_builder(), dc.spec, &dc.names));
    for check in [
        unsupported,
        misspelt_annotations,
        pod_overrides,
        too_few_racks,
        backup_storage,
        overridden_by_tls,
        overridden_in_spec,
        lost_from_template,
        reserved_keys,
        lost_metadata,
    ] {
        check(dc, &mut warnings);
    }
    warnings.0
}

fn unsupported(dc: &Datacenter, warnings: &mut Warnings) {
    let spec = dc.spec;
    let message = "Cassandra after 5.0 is not supported yet, and its nodes cannot be decommissioned";
    warnings.add_if(dc.product.is_unsupported(), "spec.serverVersion", message);
    let message =
        "has no effect; load the agent through config.cassandra-env-sh.additional-jvm-opts and set cdc_enabled";
    warnings.add_if(spec.cdc.is_some(), "spec.cdc", message);
    let message = "has no effect; set the user in podTemplateSpec.spec.securityContext";
    warnings.add_if(spec.docker_image_runs_as_cassandra.is_some(), "spec.dockerImageRunsAsCassandra", message);
    warnings.0.extend(ResourcePolicy::of(dc.manifest, dc.settings).1);
    for name in spec.force_upgrade_racks.iter().filter(|name| dc.racks.iter().all(|rack| rack.name != **name)) {
        warnings.add_if(true, "spec.forceUpgradeRacks", format!("{name:?} is no rack of this datacenter; remove it"));
    }
    for (index, _) in spec.racks.iter().enumerate().filter(|(_, rack)| non_empty(&rack.zone).is_some()) {
        let message =
            "selects on a label that current workers may lack; use nodeAffinityLabels with topology.kubernetes.io/zone";
        warnings.add_if(true, format!("spec.racks[{index}].zone"), message);
    }
}

fn misspelt_annotations(dc: &Datacenter, warnings: &mut Warnings) {
    let manifest = dc.manifest;
    let is_flag = |key| matches!(manifest.annotation(key), Some("true" | "false"));
    let is_unit = matches!(manifest.annotation(keys::DISRUPTION_UNIT), Some("pod" | "rack"));
    for (key, is_understood, remedy) in [
        (keys::RECONCILIATION_POLICY, manifest.is_paused(), "to pause, set it to skip"),
        (keys::AUTOMATIC_ROLLBACK, is_flag(keys::AUTOMATIC_ROLLBACK), "to turn rollbacks off, set it to false"),
        (keys::PLAN_TOKENS, is_flag(keys::PLAN_TOKENS), "to leave the tokens to Cassandra, set it to false"),
        (keys::DISRUPTION_UNIT, is_unit, "set it to rack or pod"),
        (keys::START_DEADLINE, rollback::start_deadline(manifest).is_some(), "write it like 20m or 1h30m"),
        (keys::TURN_LENGTH, turns::chosen_length(manifest).is_some(), "write it like 90s or 5m"),
        (keys::FINALIZE_UPGRADE, upgrade::asks_to_finalize(manifest), "to finalise the upgrade, set it to 5.0"),
    ] {
        let is_misspelt = manifest.annotation(key).is_some() && !is_understood;
        warnings.add_if(is_misspelt, format!("metadata.annotations[{key:?}]"), format!("has no effect; {remedy}"));
    }
}

/// k8ssandra-client reads the section from 0.9.0. An image whose tag is no version is taken to be new enough.
fn pod_overrides(dc: &Datacenter, warnings: &mut Warnings) {
    let theirs = template_container(dc.spec, names::CONFIG_CONTAINER).and_then(|builder| builder.image.clone());
    let image = containers::image(dc, &theirs, &dc.settings.images.k8ssandra_client_image);
    let tag = image.split('@').next().and_then(|name| name.rsplit_once(':')).map_or("", |(_, tag)| tag);
    let minor = tag.trim_start_matches('v').strip_prefix("0.").and_then(|rest| rest.split('.').next()?.parse().ok());
    let message = format!(
        "has no effect, because k8ssandra-client {tag} ignores it; give container {} in podTemplateSpec an image of \
         0.9.0 or later",
        names::CONFIG_CONTAINER
    );
    let is_ignored = dc.uses_new_builder() && minor.is_some_and(|minor: u32| minor < 9);
    let field = format!("{}.pod-overrides", dc.config.field);
    warnings.add_if(is_ignored && dc.config.sections.contains_key("pod-overrides"), field, message);
}

/// Cassandra's token allocator takes one rack, or at least as many as the replication factor that it plans for.
fn too_few_racks(dc: &Datacenter, warnings: &mut Warnings) {
    if TokenPlan::of(dc).is_some_and(TokenPlan::covers_growth) {
        return;
    }
    let stock = dc.product.prefers_new_builder().then_some(3);
    let factor = dc.config.cassandra_yaml(FACTOR).map_or(stock, |factor| text(factor).parse().ok()).unwrap_or(0);
    let racks = dc.racks.len();
    let message = format!(
        "is {factor}, and with only {racks} racks Cassandra then refuses to give a new node its tokens; set it to {racks}"
    );
    let field = format!("{}.cassandra-yaml.{FACTOR}", dc.config.field);
    warnings.add_if((2..factor).contains(&racks) && dc.spec.size as usize > racks, field, message);
}

fn backup_storage(dc: &Datacenter, warnings: &mut Warnings) {
    let own = dc.medusa.as_ref().map(|medusa| &medusa.storage);
    for storage in own.into_iter().chain(dc.clone_source.as_ref().map(|source| &source.storage)) {
        let (field, has_host) = (format!("{}.host", storage.field), storage.get("host").is_some());
        let message = "is missing, so Medusa cannot find the store; name its server";
        warnings.add_if(storage.is_self_hosted() && !has_host, &field, message);
        let message = "has no effect with provider s3, which calls AWS; use s3_compatible";
        warnings.add_if(storage.spec.provider == "s3" && has_host, field, message);
    }
    let message = "the server's certificate is not verified; set caSecret or, for a public authority, \
                   spec.medusa.settings.storage.ssl_verify: \"True\"";
    warnings.add_if(dc.medusa.as_ref().is_some_and(|it| !it.verifies_store), "spec.medusa.storage.host", message);
}

fn overridden_by_tls(dc: &Datacenter, warnings: &mut Warnings) {
    let has_cql_secret = dc.spec.medusa.as_ref().is_some_and(|medusa| non_empty(&medusa.cql_secret).is_some());
    warnings.overridden(has_cql_secret && dc.tls.encrypts_cql, "spec.medusa.cqlSecret", "spec.tls");
    let Some((field, _)) = Source::named(dc.spec) else { return };
    let is_given = dc.spec.tls.as_ref().is_some_and(|tls| non_empty(&tls.certificate_secret).is_some());
    for key in [keys::REPLACE_AUTHORITY].into_iter().chain(is_given.then_some(keys::RENEW_CERTIFICATE)) {
        let message = format!("has no effect beside {field}; change that Secret instead");
        warnings.add_if(dc.manifest.annotation(key).is_some(), format!("metadata.annotations[{key:?}]"), message);
    }
}

fn overridden_in_spec(dc: &Datacenter, warnings: &mut Warnings) {
    let spec = dc.spec;
    warnings.overridden(
        spec.config.is_some() && non_empty(&spec.config_secret).is_some(),
        "spec.config",
        "configSecret",
    );
    let differ = differ(non_empty(&spec.service_account), non_empty(&spec.service_account_name));
    warnings.overridden(differ, "spec.serviceAccount", "serviceAccountName");
    let message = "has no effect, because k8ssandra-client builds this version's config; set the image of \
                   server-config-init in podTemplateSpec";
    warnings.add_if(
        dc.uses_new_builder() && non_empty(&spec.config_builder_image).is_some(),
        "spec.configBuilderImage",
        message,
    );
    let is_set =
        |resources: &Option<ResourceRequirements>| resources.as_ref().is_some_and(|set| *set != Default::default());
    for (container, (image_field, image), (resources_field, resources)) in [
        (names::SERVER_CONTAINER, ("serverImage", &spec.server_image), ("resources", &spec.resources)),
        (
            names::LOGGER_CONTAINER,
            ("systemLoggerImage", &spec.system_logger_image),
            ("systemLoggerResources", &spec.system_logger_resources),
        ),
        (
            names::CONFIG_CONTAINER,
            ("configBuilderImage", &spec.config_builder_image),
            ("configBuilderResources", &spec.config_builder_resources),
        ),
    ] {
        let Some(theirs) = template_container(spec, container) else { continue };
        let by = format!("container {container} in podTemplateSpec");
        warnings.overridden(
            self::differ(non_empty(image), non_empty(&theirs.image)),
            format!("spec.{image_field}"),
            &by,
        );
        let differ = is_set(resources) && is_set(&theirs.resources) && *resources != theirs.resources;
        warnings.overridden(differ, format!("spec.{resources_field}"), &by);
    }
}

fn lost_from_template(dc: &Datacenter, warnings: &mut Warnings) {
    let (spec, Some(pod)) = (dc.spec, dc.template()) else { return };
    let field = |name: &str| format!("spec.podTemplateSpec.spec.{name}");
    let selector = (!spec.node_selector.is_empty()).then_some(&spec.node_selector);
    warnings.overridden(differ(pod.node_selector.as_ref(), selector), field("nodeSelector"), "spec.nodeSelector");
    let account = non_empty(&spec.service_account_name).or(non_empty(&spec.service_account));
    let theirs = non_empty(&pod.service_account_name).or(non_empty(&pod.service_account));
    warnings.overridden(differ(theirs, account), field("serviceAccountName"), "spec.serviceAccountName");
    let lost = spec.networking.host_network && pod.host_network == Some(false);
    warnings.overridden(lost, field("hostNetwork"), "spec.networking.hostNetwork");
    for (name, value) in [("hostname", &pod.hostname), ("subdomain", &pod.subdomain)] {
        warnings.add_if(
            non_empty(value).is_some(),
            field(name),
            "has no effect, because the StatefulSet sets it; remove it",
        );
    }
    for (index, volume) in pod.volumes.iter().flatten().enumerate() {
        let is_claim = dc.claims.iter().any(|(claim, _)| *claim == volume.name);
        warnings.overridden(is_claim, field(&format!("volumes[{index}]")), "the claim of that name in storageConfig");
    }
}

fn reserved_keys(dc: &Datacenter, warnings: &mut Warnings) {
    let (spec, pod) = (dc.spec, dc.spec.pod_template_spec.as_ref().and_then(|template| template.metadata.as_ref()));
    for (field, labels) in [
        ("spec.additionalLabels", Some(&spec.additional_labels)),
        ("spec.podTemplateSpec.metadata.labels", pod.and_then(|pod| pod.labels.as_ref())),
    ] {
        for key in labels.into_iter().flat_map(Strings::keys) {
            let message = "has no effect, because the operator sets this label; remove it";
            warnings.add_if(reserved::is_label(key), format!("{field}[{key:?}]"), message);
        }
    }

    let in_template = dc.template().into_iter().flat_map(|pod| pod.volumes.iter().flatten());
    let in_template = in_template.map(|it| (format!("spec.podTemplateSpec.spec.volumes[{}]", it.name), it));
    let additional =
        dc.volumes.iter().map(|it| (format!("spec.storageConfig.additionalVolumes[{}].volumeSource", it.name), it));
    let of_claims = in_template.chain(additional).filter_map(|(field, volume)| {
        let claim = volume.ephemeral.as_ref()?.volume_claim_template.as_ref()?.metadata.as_ref()?;
        Some((format!("{field}.ephemeral.volumeClaimTemplate.metadata.annotations"), claim.annotations.as_ref()))
    });
    let direct = [
        ("spec.additionalAnnotations".into(), Some(&spec.additional_annotations)),
        ("spec.podTemplateSpec.metadata.annotations".into(), pod.and_then(|pod| pod.annotations.as_ref())),
    ];
    let message =
        format!("has no effect, because annotations under {} belong to the operator; remove it", keys::DOMAIN);
    for (field, annotations) in direct.into_iter().chain(of_claims) {
        for key in annotations.into_iter().flat_map(Strings::keys) {
            warnings.add_if(reserved::is_annotation(key), format!("{field}[{key:?}]"), &message);
        }
    }
}

fn lost_metadata(dc: &Datacenter, warnings: &mut Warnings) {
    let Some(theirs) = dc.spec.pod_template_spec.as_ref().and_then(|template| template.metadata.as_ref()) else {
        return;
    };
    let field = |kind: &str, key: &str| format!("spec.podTemplateSpec.metadata.{kind}[{key:?}]");
    let ours = metadata::labels(dc.spec, &dc.names, Strings::new());
    for (key, value) in theirs.labels.iter().flatten() {
        let message = "has no effect, because every generated object has this label; set it in spec.additionalLabels";
        warnings.add_if(differ(Some(value), ours.get(key)), field("labels", key), message);
    }
    for (key, value) in theirs.annotations.iter().flatten().filter(|(key, _)| !reserved::is_annotation(key)) {
        let lost = differ(Some(value), dc.spec.additional_annotations.get(key));
        warnings.overridden(lost, field("annotations", key), "spec.additionalAnnotations");
    }
}

/// Whether both are set, to different values.
fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}
