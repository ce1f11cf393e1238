//! Observes what the planner needs to know of restores.

use futures::future::join_all;
use k8s_openapi::api::core::v1::Pod;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::{Api, ResourceExt};

use super::probe;
use crate::api::RESTORE_CONTAINER;
use crate::clients::Medusa;
use crate::clients::kubernetes::{Error, Namespace, Result, call};
use crate::controllers::cache::trimmed;
use crate::model::MedusaError;
use crate::model::restore::{Evidence, Phase, Restores};
use crate::plan::snapshot::{LegacyRestoreJob, Lookup, World};

/// The kinds whose controllers write restore variables into the spec.
const OTHERS_JOBS: [(&str, &str); 2] =
    [("medusa.k8ssandra.io", "MedusaRestoreJob"), ("cassandra.k8ssandra.io", "CassandraRestore")];

pub async fn observe(namespace: Namespace<'_>, world: &mut World) -> Result<()> {
    let manifest = world.manifest.clone();
    let Ok(spec) = &manifest.spec else { return Ok(()) };
    let config = world.objects.config_maps.get(&world.names(spec).restore_config());
    if let Some(config) = config {
        match Restores::read(config) {
            Ok(record) => world.restores = record,
            Err(error) => world.unreadable_restores = Some(error.to_string()),
        }
    }

    if let Some(restore) = world.restores.in_phase(Phase::Restoring) {
        let is_due =
            |name: &String| restore.mapping.host_map.contains_key(name) && !restore.restored.contains_key(name);
        let ended = world.objects.pods.iter().filter(|(name, pod)| is_due(name) && pod.has_run_restorer);
        let evidence = ended.map(|(name, _)| async {
            let log = namespace.log(name, RESTORE_CONTAINER).await;
            (
                name.clone(),
                log.map_or_else(|error| Evidence::Unreadable(error.to_string()), |log| Evidence::in_log(&log)),
            )
        });
        world.restore_evidence = join_all(evidence).await.into_iter().collect();
    }
    if let Some(restore_env) =
        manifest.restore_env.as_ref().filter(|it| !manifest.status.finished_restores.contains_key(it.key()))
    {
        world.legacy_restore_job = legacy_job(namespace, restore_env.key()).await?;
    }
    Ok(())
}

/// Needs the Secrets. The pod is asked for as long as the planner keeps it.
pub async fn lookup(namespace: Namespace<'_>, world: &World) -> Result<Option<Lookup>> {
    let Ok(spec) = &world.manifest.spec else { return Ok(None) };
    let Some(pod) = namespace.get::<Pod>(&world.names(spec).lookup_pod()).await?.map(trimmed) else { return Ok(None) };
    let is_usable = world.owns(&pod.metadata) && pod.metadata.deletion_timestamp.is_none();
    let address = pod.medusa_since.and(pod.medusa_address()).filter(|_| is_usable);
    let Some((request, address)) = spec.clone_from.as_ref().zip(address) else {
        return Ok(Some(Lookup { pod, answer: None }));
    };
    let answer = match request.grpc.as_ref().map(|tls| probe::connector(world, &tls.client_secret)).transpose() {
        Ok(tls) => Medusa::new(address, tls).backup(&request.backup).await,
        Err(cause) => Err(MedusaError::Unreachable(cause)),
    };
    Ok(Some(Lookup { pod, answer: Some(answer) }))
}

async fn legacy_job(namespace: Namespace<'_>, key: &str) -> Result<LegacyRestoreJob> {
    for (group, kind) in OTHERS_JOBS {
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(group, "v1alpha1", kind));
        let api = Api::<DynamicObject>::namespaced_with(namespace.client.clone(), namespace.name, &resource);
        let jobs = match call(api.list(&Default::default())).await {
            // The kind is not installed.
            Err(Error::Outdated) => continue,
            jobs => jobs?,
        };
        if let Some(job) = jobs.iter().find(|job| job.data["status"]["restoreKey"] == key) {
            tracing::debug!("the restore variables come from {kind} {}", job.name_any());
            let is_finished = job.data["status"]["finishTime"].is_string();
            return Ok(if is_finished { LegacyRestoreJob::Finished } else { LegacyRestoreJob::Running });
        }
    }
    Ok(LegacyRestoreJob::Absent)
}
