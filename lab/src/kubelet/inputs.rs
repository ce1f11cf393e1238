//! What a pod's spec gives its containers: variables, files and a data volume.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use k8s_openapi::api::core::v1::{
    ConfigMap, Container, KeyToPath, PersistentVolumeClaim, Pod, PodSpec, Secret, VolumeMount,
};
use kube::ResourceExt;

use super::{Kubelet, name_of};
use crate::cassandra::medusa::Ini;

const DATA_VOLUME: &str = "server-data";
const MEDUSA_INI: &str = "/etc/medusa/medusa.ini";
const LARGEST_WORKER_CORES: f64 = 1000.0;

pub type Environment = BTreeMap<String, String>;

pub struct Inputs<'a> {
    pub kubelet: &'a Kubelet,
    pub pod: &'a Pod,
    pub spec: &'a PodSpec,
    pub address: OnceLock<IpAddr>,
}

impl Inputs<'_> {
    /// Fails if no worker could take the pod. Gives the UID of its data claim, if it has one.
    pub async fn schedule(&self) -> Result<Option<String>> {
        ensure!(self.spec.containers.iter().map(cores).sum::<f64>() <= LARGEST_WORKER_CORES, "Insufficient cpu.");
        let claims = self.kubelet.api::<PersistentVolumeClaim>(&self.namespace());
        let mut data = None;
        for volume in self.spec.volumes.iter().flatten() {
            let Some(name) = volume.persistent_volume_claim.as_ref().map(|it| &it.claim_name) else { continue };
            let claim = claims.get_opt(name).await?;
            let claim = claim.with_context(|| format!("persistentvolumeclaim {name:?} not found."))?;
            ensure!(claim.metadata.deletion_timestamp.is_none(), "persistentvolumeclaim {name:?} is being deleted.");
            if volume.name == DATA_VOLUME {
                data = claim.uid();
            }
        }
        let stranded = self.kubelet.world.lock().faults(&name_of(self.pod)).stranded_volume.clone();
        ensure!(stranded.is_none() || stranded != data, "node(s) had volume node affinity conflict.");
        Ok(data)
    }

    pub async fn mount_secrets(&self) -> Result<()> {
        let secrets = self.spec.volumes.iter().flatten().filter_map(|volume| volume.secret.as_ref());
        for source in secrets.filter(|source| source.optional != Some(true)) {
            self.secret(source.secret_name.as_deref().unwrap_or_default()).await?;
        }
        Ok(())
    }

    /// The variables that come from literals, Secrets, whole ConfigMaps and the pod. The simulation reads no others.
    pub async fn environment(&self, container: &Container) -> Result<Environment> {
        let mut environment = Environment::new();
        for source in container.env_from.iter().flatten() {
            let Some(reference) = &source.config_map_ref else { continue };
            let data = self.config_map(&reference.name).await?;
            ensure!(data.is_some() || reference.optional == Some(true), "configmap {:?} not found", reference.name);
            let prefix = source.prefix.as_deref().unwrap_or_default();
            environment.extend(data.into_iter().flatten().map(|(key, value)| (format!("{prefix}{key}"), value)));
        }
        for variable in container.env.iter().flatten() {
            let source = variable.value_from.clone().unwrap_or_default();
            let value = if let Some(selector) = source.secret_key_ref {
                match self.secret_value(&selector.name, &selector.key).await {
                    Err(_) if selector.optional == Some(true) => None,
                    value => Some(String::from_utf8_lossy(&value?).into_owned()),
                }
            } else if let Some(field) = source.field_ref {
                self.field(&field.field_path)
            } else {
                // The API server drops an empty value, but the variable is still set.
                variable.value.clone().or_else(|| variable.value_from.is_none().then(String::new))
            };
            environment.extend(value.map(|value| (variable.name.clone(), value)));
        }
        Ok(environment)
    }

    /// A file that a Secret or ConfigMap volume puts in a container.
    pub async fn file(&self, container: &Container, path: &str) -> Result<Vec<u8>> {
        let missing = || format!("{path}: no such file");
        let (mount, inside) = mount_of(container, path).with_context(missing)?;
        let volume = self.spec.volumes.iter().flatten().find(|it| it.name == mount.name).with_context(missing)?;
        let file = mount.sub_path.as_deref().or(inside.to_str()).unwrap_or_default();
        let key = |items: &Option<Vec<KeyToPath>>| match items {
            Some(items) => items.iter().find(|item| item.path == file).map(|it| it.key.clone()).with_context(missing),
            None => Ok(file.to_owned()),
        };
        if let Some(source) = &volume.secret {
            return self.secret_value(source.secret_name.as_deref().unwrap_or_default(), &key(&source.items)?).await;
        }
        let source = volume.config_map.as_ref().with_context(missing)?;
        let mut data = self.config_map(&source.name).await?.unwrap_or_default();
        Ok(data.remove(&key(&source.items)?).with_context(missing)?.into())
    }

    /// The defaults, if nothing is mounted in its place.
    pub async fn medusa_ini(&self, container: &Container) -> Result<Ini> {
        if mount_of(container, MEDUSA_INI).is_none() {
            return Ok(Ini::default());
        }
        Ok(Ini::parse(&String::from_utf8(self.file(container, MEDUSA_INI).await?)?))
    }

    fn field(&self, path: &str) -> Option<String> {
        match path {
            "metadata.name" => Some(self.pod.name_any()),
            "status.podIP" => self.address.get().map(IpAddr::to_string),
            _ => self.pod.labels().get(path.strip_prefix("metadata.labels['")?.strip_suffix("']")?).cloned(),
        }
    }

    async fn config_map(&self, name: &str) -> Result<Option<BTreeMap<String, String>>> {
        let map = self.kubelet.api::<ConfigMap>(&self.namespace()).get_opt(name).await?;
        Ok(map.map(|map| map.data.unwrap_or_default()))
    }

    async fn secret_value(&self, name: &str, key: &str) -> Result<Vec<u8>> {
        let value = self.secret(name).await?.data.unwrap_or_default().remove(key);
        Ok(value.with_context(|| format!("couldn't find key {key} in Secret {}/{name}", self.namespace()))?.0)
    }

    async fn secret(&self, name: &str) -> Result<Secret> {
        let secret = self.kubelet.api::<Secret>(&self.namespace()).get_opt(name).await?;
        secret.with_context(|| format!("secret {name:?} not found"))
    }

    fn namespace(&self) -> String {
        self.pod.namespace().unwrap_or_default()
    }
}

/// The innermost mount that covers `path`, and the rest of the path.
fn mount_of<'a>(container: &'a Container, path: &'a str) -> Option<(&'a VolumeMount, &'a Path)> {
    let mounts = container.volume_mounts.iter().flatten();
    let covering = mounts.filter_map(|mount| Some((mount, Path::new(path).strip_prefix(&mount.mount_path).ok()?)));
    covering.max_by_key(|(mount, _)| mount.mount_path.len())
}

/// The API server has put the quantity in canonical form, so 2000 cores arrive as `2k`.
fn cores(container: &Container) -> f64 {
    let requests = container.resources.as_ref().and_then(|resources| resources.requests.as_ref());
    let Some(quantity) = requests.and_then(|requests| requests.get("cpu")) else { return 0.0 };
    let number = quantity.0.trim_end_matches(char::is_alphabetic);
    let scale = match &quantity.0[number.len()..] {
        "" => 1.0,
        "m" => 1e-3,
        "k" => 1e3,
        "Ki" => 1024.0,
        _ => 1e6, // or more, which makes no difference
    };
    number.parse().unwrap_or(0.0) * scale
}
