//! Reaching a datacenter's Medusa sidecars, and describing their backups as objects.

use kube::ResourceExt;
use serde_json::json;

use super::{Halt, Step, conclude};
use crate::api::{BackupSpec, MedusaBackup};
use crate::clients::kubernetes::{Error, Namespace};
use crate::clients::{Medusa, MedusaError, StoredBackup};
use crate::controllers::datacenter::probe::connector;
use crate::model::names::MEDUSA_CONTAINER;
use crate::model::template_container;
use crate::plan::snapshot::{PodFacts, World};

/// Storage looks the same from every pod, so a few are enough to ask.
const SIDECARS_TO_TRY: usize = 3;

impl From<MedusaError> for Halt {
    fn from(error: MedusaError) -> Self {
        Error::Refused(error.to_string()).into()
    }
}

pub fn require_sidecar(world: &World) -> Step<()> {
    let spec = world.manifest.spec.as_ref().map_err(|problem| Halt::Fail(problem.to_string()))?;
    let message =
        || format!("datacenter {} has no container {MEDUSA_CONTAINER}; set spec.medusa", world.manifest.name_any());
    (spec.medusa.is_some() || template_container(spec, MEDUSA_CONTAINER).is_some())
        .then_some(())
        .ok_or_else(|| Halt::Fail(message()))
}

pub fn sidecar(world: &World, pod: &str) -> Result<Medusa, MedusaError> {
    let address = world.objects.pods.get(pod).and_then(|pod| pod.medusa_address());
    let address = address.ok_or_else(|| MedusaError::Unreachable(format!("it does not run in {pod}")))?;
    let tls = world.manifest.medusa_client_secret().map(|name| connector(world, name)).transpose();
    Ok(Medusa::new(address, tls.map_err(MedusaError::Unreachable)?))
}

/// Every backup in storage.
pub async fn stored(world: &World) -> Result<Vec<StoredBackup>, MedusaError> {
    let mut pods: Vec<_> = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata)).collect();
    pods.sort_by_key(|pod| (pod.medusa_address().is_none(), pod.ready_since().is_none()));
    let mut failure = MedusaError::Unreachable("the datacenter has no pod".into());
    for pod in pods.into_iter().take(SIDECARS_TO_TRY) {
        match async { sidecar(world, &pod.name_any())?.backups().await }.await {
            Ok(backups) => return Ok(backups),
            Err(error) if matches!(failure, MedusaError::Unreachable(_)) => failure = error,
            Err(_) => {}
        }
    }
    Err(failure)
}

/// Creates the MedusaBackup of a finished backup, or corrects this datacenter's.
pub async fn publish(namespace: Namespace<'_>, datacenter: &str, mut backup: StoredBackup) -> Step<()> {
    let object = match namespace.get::<MedusaBackup>(&backup.name).await? {
        Some(existing) => existing,
        None => {
            let spec = BackupSpec { cassandra_datacenter: datacenter.into(), backup_type: Some(backup.backup_type) };
            namespace.create(&MedusaBackup::new(&backup.name, spec), false).await?
        }
    };
    backup.status.progress.conditions = object.status.clone().unwrap_or_default().progress.conditions;
    conclude(&mut backup.status.progress, &Ok("Every node was backed up".into()), object.metadata.generation);
    if object.spec.cassandra_datacenter == datacenter && object.status.as_ref() != Some(&backup.status) {
        namespace.replace(&object, "/status", &json!(backup.status)).await?;
    }
    Ok(())
}
