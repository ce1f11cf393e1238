//! What a pod's spec gives its containers: variables, files and a data volume.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use k8s_openapi::api::core::v1::{Container, PersistentVolumeClaim, Pod, PodSpec, Secret};
use kube::ResourceExt;

use super::Kubelet;

const DATA_VOLUME: &str = "server-data";
const LARGEST_WORKER_CORES: f64 = 1000.0;

pub type Environment = BTreeMap<String, String>;

pub struct Inputs<'a> {
    pub kubelet: &'a Kubelet,
    pub pod: &'a Pod,
    pub spec: &'a PodSpec,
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
        Ok(data)
    }

    pub async fn mount_secrets(&self) -> Result<()> {
        let secrets = self.spec.volumes.iter().flatten().filter_map(|volume| volume.secret.as_ref());
        for source in secrets.filter(|source| source.optional != Some(true)) {
            self.secret(source.secret_name.as_deref().unwrap_or_default()).await?;
        }
        Ok(())
    }

    /// The variables that come from literals, Secrets and the pod's labels. The simulation reads no others.
    pub async fn environment(&self, container: &Container) -> Result<Environment> {
        let mut environment = Environment::new();
        for variable in container.env.iter().flatten() {
            let source = variable.value_from.clone().unwrap_or_default();
            let value = if let Some(selector) = source.secret_key_ref {
                match self.secret_value(&selector.name, &selector.key).await {
                    Err(_) if selector.optional == Some(true) => None,
                    value => Some(String::from_utf8_lossy(&value?).into_owned()),
                }
            } else if let Some(field) = source.field_ref {
                let label = field.field_path.strip_prefix("metadata.labels['").and_then(|it| it.strip_suffix("']"));
                label.and_then(|label| self.pod.labels().get(label).cloned())
            } else {
                variable.value.clone()
            };
            environment.extend(value.map(|value| (variable.name.clone(), value)));
        }
        Ok(environment)
    }

    /// A file that a Secret volume puts in a container.
    pub async fn file(&self, container: &Container, path: &str) -> Result<Vec<u8>> {
        for mount in container.volume_mounts.iter().flatten() {
            let Ok(inside) = Path::new(path).strip_prefix(&mount.mount_path) else { continue };
            let volume = self.spec.volumes.iter().flatten().find(|volume| volume.name == mount.name);
            let Some(source) = volume.and_then(|volume| volume.secret.as_ref()) else { continue };
            let file = mount.sub_path.as_deref().or(inside.to_str()).unwrap_or_default();
            let key = match &source.items {
                Some(items) => items.iter().find(|item| item.path == file).map(|item| item.key.as_str()),
                None => Some(file),
            };
            if let (Some(name), Some(key)) = (&source.secret_name, key) {
                return self.secret_value(name, key).await;
            }
        }
        bail!("{path}: no such file")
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
