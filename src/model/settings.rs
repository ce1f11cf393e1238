//! Settings of the operator that shape what it builds and plans. Doc comments here are the flags' help.

use clap::Args;

#[derive(Args, Clone, Debug)]
pub struct Settings {
    #[command(flatten)]
    pub images: Images,
}

#[derive(Args, Clone, Debug)]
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
    /// The sidecar that prints system.log
    #[arg(long, env = "SYSTEM_LOGGER_IMAGE", default_value = "docker.io/k8ssandra/system-logger:v1.32.0")]
    pub system_logger_image: String,
}

impl Images {
    /// A default image as pods get it. Images named in a manifest are never rewritten.
    pub fn resolve(&self, image: &str, version: &str) -> String {
        let image = image.replace("{version}", version);
        let Some(registry) = crate::api::given(&self.image_registry) else { return image };
        let path = match image.split_once('/') {
            Some((host, path)) if host.contains(['.', ':']) || host == "localhost" => path,
            _ => &image,
        };
        format!("{}/{path}", registry.trim_end_matches('/'))
    }
}

impl Default for Settings {
    fn default() -> Self {
        let command = Self::augment_args(clap::Command::new("")).mut_args(|flag| flag.env(None));
        clap::FromArgMatches::from_arg_matches(&command.get_matches_from([""])).expect("every flag has a default")
    }
}
