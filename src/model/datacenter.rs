//! A datacenter that has passed validation.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Container, PersistentVolumeClaimSpec, PodSpec, Secret, Volume};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::clone::CloneSource;
use super::config::Config;
use super::medusa::Medusa;
use super::tls::options::{SIDES, Setup};
use super::{Metadata, Names, Product, Settings, digest, names, validate};
use crate::api::{self, DatacenterSpec, Manifest, Problem, Rack, keys, non_empty};

/// The Secrets that were looked up and found, by name.
pub type Secrets = BTreeMap<String, Arc<Secret>>;

pub const DEFAULT_MANAGEMENT_PORT: u16 = 8080;

pub struct Datacenter<'a> {
    pub manifest: &'a Manifest,
    pub spec: &'a DatacenterSpec,
    pub settings: &'a Settings,
    pub names: Names,
    pub product: Product,
    /// Never empty.
    pub racks: Vec<Rack>,
    pub config: Config,
    pub server_image: String,
    pub management_port: u16,
    /// Claim templates by name, the data claim first.
    pub claims: Vec<(&'a str, &'a PersistentVolumeClaimSpec)>,
    /// The additional volumes that are not claims.
    pub volumes: Vec<Volume>,
    /// Set with `spec.medusa`.
    pub medusa: Option<Medusa<'a>>,
    /// Set with `spec.cloneFrom`, also once that has been served.
    pub clone_source: Option<CloneSource<'a>>,
    /// Changed only with `set_tls`.
    pub tls: Setup,
}

impl<'a> Datacenter<'a> {
    /// Checks everything that can be checked without a cluster. `secrets` must hold `spec.configSecret`.
    pub fn new(
        manifest: &'a Manifest,
        spec: &'a DatacenterSpec,
        names: Names,
        secrets: &Secrets,
        settings: &'a Settings,
    ) -> Result<Self, Vec<Problem>> {
        let Some(product) = Product::new(spec.server_type, &spec.server_version) else {
            return Err(vec![Problem::new("spec.serverVersion", "is not a version; write it like 5.0.4")]);
        };
        let mut problems = Vec::new();
        let config = read_config(spec, secrets).unwrap_or_else(|problem| {
            problems.push(problem);
            Config::new("spec.config", Default::default())
        });
        let storage = &spec.storage_config;
        let extra_claims =
            storage.additional_volumes.iter().filter_map(|v| Some((v.name.as_str(), v.pvc_spec.as_ref()?)));
        let data_claim = storage.cassandra_data_volume_claim_spec.iter().map(|claim| (names::DATA_VOLUME, claim));
        let medusa = spec.medusa.as_ref().map(|medusa| Medusa::new(medusa, &names, secrets, &mut problems));
        let clone_source = spec.clone_from.as_ref().map(|it| CloneSource::new(it, medusa.as_ref(), &mut problems));
        let mut datacenter = Self {
            tls: Setup::default(),
            medusa,
            clone_source,
            manifest,
            spec,
            settings,
            names,
            product,
            racks: racks(spec),
            config,
            server_image: server_image(spec, settings).unwrap_or_default(),
            management_port: template_container(spec, names::SERVER_CONTAINER)
                .map_or(DEFAULT_MANAGEMENT_PORT, management_port),
            claims: data_claim.chain(extra_claims).collect(),
            volumes: source_volumes(spec, &mut problems),
        };
        datacenter.set_tls(Setup::at_rest(spec));
        problems.extend(validate::problems(&datacenter));
        if problems.is_empty() { Ok(datacenter) } else { Err(problems) }
    }

    pub fn set_tls(&mut self, tls: Setup) {
        self.config.pins.retain(|path, _| !SIDES.iter().any(|side| path.starts_with(side)));
        self.config.pins.extend(tls.stages.pins());
        self.tls = tls;
    }

    pub fn has_management_tls(&self) -> bool {
        self.spec.management_api_auth.manual.is_some() || self.tls.stages.secures_management()
    }

    pub fn uses_new_builder(&self) -> bool {
        self.product.prefers_new_builder() || self.manifest.is_set(keys::USE_NEW_CONFIG_BUILDER)
    }

    /// What the config builder reads.
    pub fn builder_input(&self) -> String {
        self.config.builder_input(self.product, self.spec, &self.names)
    }

    pub fn min_ready_seconds(&self) -> i32 {
        self.spec.min_ready_seconds.unwrap_or(5)
    }

    pub fn has_read_only_root(&self) -> bool {
        let stock_image = non_empty(&self.spec.server_image).is_none();
        self.spec.read_only_root_filesystem.unwrap_or(stock_image && self.product.runs_with_read_only_root())
    }

    pub fn template(&self) -> Option<&'a PodSpec> {
        self.spec.pod_template_spec.as_ref()?.spec.as_ref()
    }

    /// Whether the rack's nodes are all to leave: the spec no longer has it, or the datacenter is being deleted.
    pub fn is_retired(&self, rack: &str) -> bool {
        self.manifest.is_deleted() || self.racks.iter().all(|listed| listed.name != rack)
    }

    /// Nodes per rack: what each has now, and the rest given one by one to the smallest.
    pub fn rack_sizes(&self, present: impl Fn(&Rack) -> i32) -> Vec<i32> {
        let mut sizes: Vec<i32> = self.racks.iter().map(present).collect();
        for _ in sizes.iter().sum()..self.spec.size {
            if let Some(smallest) = sizes.iter_mut().min() {
                *smallest += 1;
            }
        }
        sizes
    }

    /// How many nodes may be down for a restart. Percentages are of the largest rack, rounded up.
    pub fn max_unavailable(&self) -> i32 {
        let largest_rack = self.spec.size.unsigned_abs().div_ceil(self.racks.len() as u32);
        let wanted = match &self.spec.max_unavailable {
            None => 1,
            Some(IntOrString::Int(count)) => count.unsigned_abs(),
            Some(IntOrString::String(text)) => largest_rack.saturating_mul(percentage(text).unwrap_or(0)).div_ceil(100),
        };
        wanted.min(largest_rack) as i32
    }

    /// How many pods a drain may take at once. A PodDisruptionBudget cannot keep them to one rack.
    pub fn max_evicted(&self) -> i32 {
        self.max_unavailable().min(if self.racks.len() > 1 { 1 } else { i32::MAX })
    }

    /// The roles to create, as the name of each one's Secret and whether it is a superuser.
    pub fn roles(&self) -> BTreeMap<String, bool> {
        if self.manifest.is_set(keys::SKIP_USER_CREATION) {
            return BTreeMap::new();
        }
        let superuser = non_empty(&self.spec.superuser_secret_name).map_or(self.names.superuser_secret(), String::from);
        let users = self.spec.users.iter().map(|user| (user.secret_name.clone(), user.superuser));
        let medusa = self.spec.medusa.as_ref().map(|_| (self.names.medusa_secret(), false));
        medusa.into_iter().chain(users).chain([(superuser, true)]).collect()
    }
}

pub fn racks(spec: &DatacenterSpec) -> Vec<Rack> {
    if spec.racks.is_empty() { vec![Rack { name: "default".into(), ..Default::default() }] } else { spec.racks.clone() }
}

/// A container or init container of the user's pod template.
pub fn template_container<'a>(spec: &'a DatacenterSpec, name: &str) -> Option<&'a Container> {
    let pod = spec.pod_template_spec.as_ref()?.spec.as_ref()?;
    pod.containers.iter().chain(pod.init_containers.iter().flatten()).find(|container| container.name == name)
}

/// The port on which a cassandra container serves the management API.
pub fn management_port(server: &Container) -> u16 {
    let named = server.ports.iter().flatten().find(|port| port.name.as_deref() == Some(names::MANAGEMENT_PORT));
    let from_env = server.env.iter().flatten().find(|variable| variable.name == "MGMT_API_LISTEN_TCP_PORT");
    from_env
        .and_then(|variable| variable.value.as_ref()?.parse().ok())
        .or_else(|| named?.container_port.try_into().ok())
        .unwrap_or(DEFAULT_MANAGEMENT_PORT)
}

pub fn secret_value<'a>(secret: &'a Secret, key: &str) -> Option<&'a [u8]> {
    let written = secret.string_data.as_ref().and_then(|data| data.get(key)).map(String::as_bytes);
    written.or_else(|| Some(&secret.data.as_ref()?.get(key)?.0))
}

/// The `username` and `password` of a role's Secret.
pub fn credentials(secret: &Secret) -> Option<(&str, &str)> {
    let text = |key| str::from_utf8(secret_value(secret, key)?).ok().filter(|text| !text.trim().is_empty());
    Some((text("username")?, text("password")?))
}

/// Whether the Secret still has the password that the operator generated, which is not known to be the cluster's.
pub fn is_provisional(secret: &Secret) -> bool {
    let mark = secret.metadata.annotation(keys::PROVISIONAL_PASSWORD);
    mark.is_some_and(|mark| credentials(secret).is_some_and(|(_, password)| mark == digest(&password)))
}

pub(super) fn percentage(text: &str) -> Option<u32> {
    text.strip_suffix('%')?.parse().ok()
}

pub fn missing_secret(field: &str, name: &str) -> Problem {
    Problem::new(field, format!("Secret {name:?} does not exist; create it in this namespace"))
}

/// For Secrets that are given with their field and a key that each must have.
pub fn secret_problems<'a>(
    wanted: impl Iterator<Item = (String, &'a str, &'static str)>,
    secrets: &Secrets,
) -> Vec<Problem> {
    let problems = wanted.filter_map(|(field, name, key)| match secrets.get(name) {
        None => Some(missing_secret(&field, name)),
        Some(secret) if secret_value(secret, key).is_some() => None,
        Some(_) => Some(Problem::new(field, format!("Secret {name:?} lacks {key}; add it"))),
    });
    problems.collect()
}

pub fn read_config(spec: &DatacenterSpec, secrets: &Secrets) -> Result<Config, Problem> {
    let Some(name) = non_empty(&spec.config_secret) else {
        return Ok(Config::new("spec.config", spec.config.clone().unwrap_or_default()));
    };
    let field = "spec.configSecret";
    let secret = secrets.get(name).ok_or_else(|| missing_secret(field, name))?;
    // The parser's own message could quote the Secret.
    let mut parsed =
        secret_value(secret, "config").and_then(|text| serde_json::from_slice(text).ok()).unwrap_or_default();
    api::whole_floats_to_integers(&mut parsed);
    match parsed {
        Value::Object(sections) => Ok(Config::new(field, sections)),
        _ => {
            Err(Problem::new(field, format!("Secret {name:?} has no JSON object under the key config; put one there")))
        }
    }
}

fn server_image(spec: &DatacenterSpec, settings: &Settings) -> Option<String> {
    let images = &settings.images;
    let default = match spec.server_type {
        api::ServerType::Cassandra => Some(images.cassandra_image.as_str()),
        api::ServerType::Dse => Some(images.dse_image.as_str()),
        api::ServerType::Hcd => non_empty(&images.hcd_image),
    };
    let from_template = template_container(spec, names::SERVER_CONTAINER).and_then(|server| non_empty(&server.image));
    let chosen = from_template.or(non_empty(&spec.server_image)).map(String::from);
    chosen.or_else(|| Some(images.resolve(default?, &spec.server_version)))
}

pub(super) fn volume_of(name: &str, source: &Map<String, Value>) -> serde_json::Result<Volume> {
    let mut volume = source.clone();
    volume.insert("name".into(), name.into());
    Volume::deserialize(&Value::from(volume))
}

fn source_volumes(spec: &DatacenterSpec, problems: &mut Vec<Problem>) -> Vec<Volume> {
    let mut volumes = Vec::new();
    for (index, volume) in spec.storage_config.additional_volumes.iter().enumerate() {
        let Some(source) = &volume.volume_source else { continue };
        match volume_of(&volume.name, source) {
            Ok(volume) => volumes.push(volume),
            Err(error) => problems.push(Problem::new(
                format!("spec.storageConfig.additionalVolumes[{index}].volumeSource"),
                format!("{error}; write it like a volume of a pod"),
            )),
        }
    }
    volumes
}
