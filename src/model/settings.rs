//! Settings of the operator that shape what it builds and plans. Doc comments here are the flags' help.

use std::fmt::Debug;
use std::str::FromStr;
use std::sync::LazyLock;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{ResourcePolicy, names};
use crate::api::keys;

#[derive(Args, Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// Annotations of existing objects that are never compared, changed or removed; a trailing * matches a prefix
    #[arg(long, default_value = "", hide_default_value = true, value_name = "KEY,...")]
    pub ignored_annotations: KeyPatterns,
    /// Pod annotations that restart the pods when they are added or changed; a trailing * matches a prefix
    #[arg(long, default_value = "checksum/*,kubectl.kubernetes.io/restartedAt", value_name = "KEY,...")]
    pub restart_annotations: KeyPatterns,
    /// What deleting a datacenter does, unless its annotations say otherwise
    #[arg(long, default_value = "none", value_name = "POLICY")]
    pub default_resource_policy: ResourcePolicy,
    /// Whether to serve the resources of medusa.k8ssandra.io; turn it off where k8ssandra-operator does
    #[arg(long, default_value_t = true, action = clap::ArgAction::Set, value_name = "BOOL")]
    pub medusa_controllers: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub images: Images,
}

#[derive(Args, Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[command(next_help_heading = "Default images")]
pub struct Images {
    /// Replaces the registry of every default image, for a mirror or an air-gapped site
    #[arg(long, env = "IMAGE_REGISTRY", value_name = "HOST[/PATH]")]
    pub image_registry: Option<String>,
    /// Secrets added to each pod for pulling images
    #[arg(long, env = "IMAGE_PULL_SECRETS", value_delimiter = ',', value_name = "NAME,...")]
    pub image_pull_secrets: Vec<String>,
    /// The pull policy of the operator's containers
    #[arg(long, env = "IMAGE_PULL_POLICY", default_value = "IfNotPresent", value_parser = ["Always", "IfNotPresent", "Never"])]
    pub image_pull_policy: String,
    /// For serverType cassandra; {version} stands for serverVersion
    #[arg(long, env = "CASSANDRA_IMAGE", default_value = "docker.io/k8ssandra/cass-management-api:{version}-ubi")]
    pub cassandra_image: String,
    /// For serverType dse
    #[arg(long, env = "DSE_IMAGE", default_value = "docker.io/datastax/dse-mgmtapi-6_8:{version}-ubi")]
    pub dse_image: String,
    /// For serverType hcd, which has no public image
    #[arg(long, env = "HCD_IMAGE")]
    pub hcd_image: Option<String>,
    /// The config builder for Cassandra 4.1 and later, and HCD
    #[arg(long, env = "K8SSANDRA_CLIENT_IMAGE", default_value = "docker.io/k8ssandra/k8ssandra-client:v0.8.12")]
    pub k8ssandra_client_image: String,
    /// The config builder for earlier Cassandra, and DSE
    #[arg(long, env = "CONFIG_BUILDER_IMAGE", default_value = "docker.io/datastax/cass-config-builder:1.0-ubi")]
    pub config_builder_image: String,
    /// For spec.medusa and spec.cloneFrom
    #[arg(long, env = "MEDUSA_IMAGE", default_value = "docker.io/k8ssandra/medusa:0.31.0")]
    pub medusa_image: String,
    /// The sidecar that prints system.log
    #[arg(long, env = "SYSTEM_LOGGER_IMAGE", default_value = "docker.io/k8ssandra/system-logger:v1.32.0")]
    pub system_logger_image: String,
}

/// Annotation keys, and prefixes of keys.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct KeyPatterns(Vec<String>);

impl KeyPatterns {
    /// The operator's own annotations never match, since it cannot work without them.
    pub fn matches(&self, key: &str) -> bool {
        let matches = |pattern: &String| pattern.strip_suffix('*').map_or(pattern == key, |it| key.starts_with(it));
        !key.starts_with(keys::DOMAIN) && self.0.iter().any(matches)
    }
}

impl FromStr for KeyPatterns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let patterns = list.split(',').map(str::trim).filter(|pattern| !pattern.is_empty()).map(|pattern| {
            let example = pattern.strip_suffix('*').map_or(pattern.into(), |prefix| format!("{prefix}x"));
            let fault = || format!("{pattern:?} is not a key; write it like example.com/name or example.com/*");
            names::is_metadata_key(&example).then(|| pattern.to_owned()).ok_or_else(fault)
        });
        patterns.collect::<Result<_, _>>().map(Self)
    }
}

impl Images {
    /// A default image as pods get it. Images named in a manifest are never rewritten.
    pub fn resolve(&self, image: &str, version: &str) -> String {
        let image = image.replace("{version}", version);
        let Some(registry) = crate::api::non_empty(&self.image_registry) else { return image };
        let path = match image.split_once('/') {
            Some((host, path)) if host.contains(['.', ':']) || host == "localhost" => path,
            _ => &image,
        };
        format!("{}/{path}", registry.trim_end_matches('/'))
    }
}

impl Settings {
    pub fn by_name(&self) -> Map<String, Value> {
        let Value::Object(all) = json!(self) else { return Map::new() };
        all
    }

    /// Those that are not the default.
    pub fn overrides(&self) -> Map<String, Value> {
        static DEFAULTS: LazyLock<Value> = LazyLock::new(|| json!(Settings::default()));
        let mut all = self.by_name();
        all.retain(|name, value| DEFAULTS[name] != *value);
        all
    }

    /// `overrides` that cannot be read change nothing.
    pub fn with(self, overrides: &Map<String, Value>) -> Self {
        let mut all = self.by_name();
        all.extend(overrides.clone());
        serde_json::from_value(all.into()).unwrap_or(self)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let command = Self::augment_args(clap::Command::new("")).mut_args(|flag| flag.env(None));
        clap::FromArgMatches::from_arg_matches(&command.get_matches_from([""])).expect("every flag has a default")
    }
}
