//! A pass's calls to the management API and to Medusa.

use std::sync::Arc;

use futures::future::join_all;

use crate::clients::{self, JobRequest, ManagementApi, Medusa};
use crate::controllers::probe;
use crate::model::MedusaError;
use crate::plan::operations::calls::{MedusaCall, NodeCall, NodeError, NodeJob, Replied};
use crate::plan::snapshot::World;

pub async fn call_node(world: &World, call: NodeCall) -> Replied {
    match call {
        NodeCall::Begin(jobs, reply) => {
            reply.with(join_all(jobs.iter().map(|(pod, job)| on_node(world, pod, |api| begin(api, pod, job)))).await)
        }
        NodeCall::Jobs(jobs, reply) => {
            let states = jobs.iter().map(|(pod, id)| on_node(world, pod, move |api| async move { api.job(id).await }));
            reply.with(join_all(states).await)
        }
        NodeCall::Keyspaces(pod, reply) => {
            reply.with(on_node(world, &pod, |api| async move { api.keyspaces().await }).await)
        }
        NodeCall::Replication(pod, keyspace, reply) => {
            reply.with(on_node(world, &pod, |api| async move { api.replication(&keyspace).await }).await)
        }
        NodeCall::Ranges(pod, keyspace, reply) => {
            reply.with(on_node(world, &pod, |api| async move { api.ranges(&keyspace).await.map(Arc::new) }).await)
        }
    }
}

async fn begin(api: ManagementApi, pod: &str, job: &NodeJob) -> Result<Option<String>, clients::Error> {
    match job {
        NodeJob::Command(command) => api.begin(JobRequest::of_task(command, pod)).await,
        NodeJob::Repair { keyspace, tables, ranges } => api.repair(keyspace, tables, ranges).await.map(Some),
    }
}

async fn on_node<T, F: Future<Output = Result<T, clients::Error>>>(
    world: &World,
    pod: &str,
    call: impl FnOnce(ManagementApi) -> F,
) -> Result<T, NodeError> {
    let api =
        world.objects.pods.get(pod).ok_or("it has no pod".into()).and_then(|pod| probe::management_api(world, pod));
    call(api.map_err(|message| NodeError { status: None, message })?).await.map_err(|error| {
        let status = if let clients::Error::Status(status) = error { Some(status) } else { None };
        NodeError { status, message: error.to_string() }
    })
}

pub async fn call_medusa(world: &World, call: MedusaCall) -> Replied {
    match call {
        MedusaCall::StartBackup { pods, name, full, reply } => {
            let calls =
                pods.iter().map(|pod| logged(pod, async { sidecar(world, pod)?.start_backup(&name, full).await }));
            reply.with(join_all(calls).await)
        }
        MedusaCall::BackupStatus { pods, name, reply } => {
            let calls = pods.iter().map(|pod| logged(pod, async { sidecar(world, pod)?.backup_status(&name).await }));
            reply.with(join_all(calls).await)
        }
        MedusaCall::Backup { pod, name, reply } => {
            reply.with(logged(&pod, async { sidecar(world, &pod)?.backup(&name).await }).await)
        }
        MedusaCall::Backups(pod, reply) => {
            reply.with(logged(&pod, async { sidecar(world, &pod)?.backups().await.map(Arc::new) }).await)
        }
        MedusaCall::Purge(pod, reply) => {
            reply.with(logged(&pod, async { sidecar(world, &pod)?.purge(&pod).await }).await)
        }
    }
}

async fn logged<T>(pod: &str, call: impl Future<Output = Result<T, MedusaError>>) -> Result<T, MedusaError> {
    call.await.inspect_err(|error| tracing::warn!(pod, %error, "a call to Medusa failed"))
}

fn sidecar(world: &World, pod: &str) -> Result<Medusa, MedusaError> {
    let address = world.objects.pods.get(pod).and_then(|pod| pod.medusa_address());
    let address = address.ok_or_else(|| MedusaError::Unreachable(format!("it does not run in {pod}")))?;
    let tls = world.manifest.medusa_client_secret().map(|name| probe::connector(world, name)).transpose();
    Ok(Medusa::new(address, tls.map_err(MedusaError::Unreachable)?))
}
