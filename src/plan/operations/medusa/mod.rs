//! Backups, purges and verifications, and the `MedusaBackup` objects that describe what is in storage.

pub mod backup;
pub mod purge_and_sync;
mod reads;
pub mod verification;

use std::any::Any;

use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::calls::{KubernetesCall, MedusaCall, Reply};
use super::{Decide, Decision, Halt, Pass, job};
use crate::api::{BackupSpec, DatacenterSpec, Job, MedusaBackup};
use crate::build;
use crate::model::names::MEDUSA_CONTAINER;
use crate::model::{MedusaError, StoredBackup, template_container};
use crate::plan::snapshot::World;

/// Storage looks the same from every pod, so a few are enough to ask.
const SIDECARS_TO_TRY: usize = 3;

impl From<MedusaError> for Halt {
    fn from(error: MedusaError) -> Self {
        Self::Failing(error.to_string())
    }
}

fn require_sidecar(world: &World) -> Decision<()> {
    let has_it = |spec: &DatacenterSpec| spec.medusa.is_some() || template_container(spec, MEDUSA_CONTAINER).is_some();
    let message =
        || format!("datacenter {} has no container {MEDUSA_CONTAINER}; set spec.medusa", world.manifest.name_any());
    world.manifest.spec.iter().any(has_it).then_some(()).ok_or_else(|| Halt::Fail(message()))
}

/// One backup in storage. Listing them all would read the manifest of every node in every backup.
pub fn find<K: Decide>(
    pass: &mut Pass<K>,
    world: &World,
    name: &str,
) -> Decision<Result<Option<StoredBackup>, MedusaError>> {
    ask_storage(pass, world, |pod, reply| MedusaCall::Backup { pod, name: name.into(), reply })
}

fn ask_storage<K: Decide, T: Any + Clone>(
    pass: &mut Pass<K>,
    world: &World,
    call: impl Fn(String, Reply<Result<T, MedusaError>>) -> MedusaCall,
) -> Decision<Result<T, MedusaError>> {
    let mut pods: Vec<_> = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata)).collect();
    pods.sort_by_key(|pod| (pod.medusa_address().is_none(), pod.ready_since.is_none()));
    let mut failure = MedusaError::Unreachable("the datacenter has no pod".into());
    for pod in pods.into_iter().take(SIDECARS_TO_TRY) {
        match pass.ask(|reply| call(pod.name_any(), reply))? {
            Ok(answer) => return Ok(Ok(answer)),
            Err(error) if matches!(failure, MedusaError::Unreachable(_)) => failure = error,
            Err(_) => {}
        }
    }
    Ok(Err(failure))
}

/// Creates the MedusaBackup of a finished backup, or corrects this datacenter's `existing` one.
fn publish<K: Decide + Job>(
    pass: &mut Pass<K>,
    world: &World,
    backup: &StoredBackup,
    existing: Option<&MedusaBackup>,
) -> Decision<()> {
    let created;
    let datacenter = pass.resource.datacenter();
    let object = match existing {
        Some(existing) => existing,
        None => {
            let spec =
                BackupSpec { cassandra_datacenter: datacenter.into(), backup_type: Some(backup.backup_type.clone()) };
            // It has no owner, since a backup outlives its datacenter.
            let metadata = ObjectMeta { owner_references: None, ..build::job_metadata(&world.manifest, &backup.name) };
            let new = MedusaBackup { metadata, spec, status: None };
            created = pass.ask(|reply| KubernetesCall::CreateBackup(new.into(), reply))?;
            &created
        }
    };
    let mut status = backup.status.clone();
    status.progress.conditions = object.status.iter().flat_map(|it| it.progress.conditions.clone()).collect();
    // A name can be used again after a purge.
    let earlier = object.status.as_ref().filter(|it| it.progress.start_time == status.progress.start_time);
    status.verification = earlier.and_then(|it| it.verification.clone());
    job::conclude(
        &mut status.progress,
        &Ok("Every node was backed up".into()),
        object.metadata.generation,
        pass.time(),
    );
    if object.spec.cassandra_datacenter == datacenter && object.status.as_ref() != Some(&status) {
        pass.ask(|reply| KubernetesCall::SetBackupStatus(object.clone().into(), status.into(), reply))?;
    }
    Ok(())
}
