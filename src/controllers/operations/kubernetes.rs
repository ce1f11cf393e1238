//! A pass's calls to the API server and to the caches.

use k8s_openapi::api::core::v1::Pod;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::api::DeleteParams;
use kube::runtime::reflector::{ObjectRef, Store};
use serde_json::json;

use super::Driver;
use crate::api::{MedusaBackup, unreadable};
use crate::clients::kubernetes::{Error, Kind, Namespace, Result};
use crate::controllers::context::{Context, Written};
use crate::controllers::{credentials, observe};
use crate::plan::operations::calls::{Depth, KubernetesCall, NewJob, Replied};
use crate::plan::operations::cql::Declared;
use crate::plan::snapshot::World;

impl Driver<'_> {
    pub(super) async fn call_kubernetes(&mut self, call: KubernetesCall) -> Result<Replied> {
        let (context, namespace) = (self.context, self.namespace);
        Ok(match call {
            KubernetesCall::Within(name, call) => match (context.shared.serving(&name), *call) {
                (Some(context), call) => {
                    let namespace = Namespace { name: &name, ..namespace };
                    Box::pin(Driver::new(&context, namespace).call_kubernetes(call)).await?
                }
                (None, KubernetesCall::Observe(.., reply)) => reply.with(None),
                (None, _) => return Err(Error::Refused(format!("the operator does not serve namespace {name}"))),
            },
            KubernetesCall::Observe(name, depth, reply) => {
                self.world = self.observe(&name, depth).await?.map(Arc::new);
                reply.with(self.world.clone())
            }
            KubernetesCall::Datacenters(reply) => {
                reply.with(context.clusters.in_namespace(namespace.name, &context.manifests))
            }
            KubernetesCall::CreateDatacenter(new, reply) => {
                namespace.create(&*new, false).await.map(|_| reply.with(()))?
            }
            KubernetesCall::DeleteDatacenter(manifest, reply) => {
                namespace.delete_object(&*manifest).await.map(|()| reply.with(()))?
            }
            KubernetesCall::Roles(subject, reply) => reply.with(declaring(context, &subject, |it| &it.roles)),
            KubernetesCall::Keyspaces(subject, reply) => reply.with(declaring(context, &subject, |it| &it.keyspaces)),
            KubernetesCall::PatchPod(pod, patch, reply) => {
                namespace.patch_metadata::<Pod>(&pod, &patch).await?.remember_in(context);
                reply.with(())
            }
            KubernetesCall::GetSecret(name, reply) => reply.with(namespace.get(&name).await?),
            KubernetesCall::CreateLogin(secret, reply) => {
                reply.with(namespace.create(&credentials::with_password(&secret)?, false).await?)
            }
            KubernetesCall::PatchSecret(secret, patch, reply) => reply.with(namespace.patch(&secret, patch).await?),
            KubernetesCall::DeleteSecret(secret, reply) => {
                reply.with(namespace.delete::<Secret>(&secret, DeleteParams::background()).await.map(drop)?)
            }
            KubernetesCall::GetTask(name, reply) => reply.with(namespace.get(&name).await?),
            KubernetesCall::CreateJob(job, reply) => reply.with(match self.create_job(&job).await {
                Ok(()) | Err(Error::Outdated) => Ok(()),
                Err(error @ Error::NotServed(_)) => Err(error.to_string()),
                Err(error) => return Err(error),
            }),
            KubernetesCall::GetBackupJob(name, reply) => reply.with(namespace.get(&name).await?),
            KubernetesCall::DeleteBackupJob(job, reply) => {
                namespace.delete_object(&*job).await.map(|()| reply.with(()))?
            }
            KubernetesCall::ListBackups(reply) => {
                let mut all = namespace.list_with_stand_ins::<MedusaBackup>("").await?;
                all.retain(|backup| unreadable::problem(&backup.metadata).is_none());
                reply.with(all.into())
            }
            KubernetesCall::GetBackup(name, reply) => reply.with(namespace.get(&name).await?),
            KubernetesCall::CreateBackup(backup, reply) => reply.with(namespace.create(&*backup, false).await?),
            KubernetesCall::SetBackupStatus(backup, status, reply) => {
                namespace.replace(&*backup, "/status", &json!(status)).await.map(|_| reply.with(()))?
            }
            KubernetesCall::DeleteBackup(backup, reply) => {
                namespace.delete_object(&*backup).await.map(|()| reply.with(()))?
            }
        })
    }

    async fn observe(&mut self, name: &str, depth: Depth) -> Result<Option<World>> {
        let (context, namespace) = (self.context, self.namespace);
        if let Some(world) = self.world.as_ref().filter(|_| depth == Depth::Locked && self.lock.is_none()) {
            self.lock = Some(context.shared.lock_cluster(world).await);
        }
        let manifest = match context.manifests.get(&ObjectRef::new(name).within(namespace.name)) {
            Some(watched) => Some(context.latest(watched)),
            // The two may have been applied together.
            None => namespace.get(name).await?.map(Arc::new),
        };
        let Some(manifest) = manifest else { return Ok(None) };
        if depth == Depth::Objects || manifest.is_deleted() || manifest.spec.is_err() {
            return Ok(Some(observe::without_nodes(context, manifest)));
        }
        observe::cached(context, manifest).await.map(Some)
    }

    async fn create_job(&self, job: &NewJob) -> Result<()> {
        let (context, namespace) = (self.context, self.namespace);
        match job {
            NewJob::Task(task) => namespace.create(&**task, false).await?.remember_in(context),
            NewJob::Backup(job) => namespace.create(job, false).await?.remember_in(context),
            NewJob::Verification(job) => namespace.create(&**job, false).await?.remember_in(context),
            NewJob::Purge(task) => namespace.create(task, false).await?.remember_in(context),
        }
        Ok(())
    }
}

fn declaring<K: Kind + Declared>(context: &Context, subject: &str, store: fn(&Context) -> &Store<K>) -> Vec<Arc<K>> {
    let all = context.shared.contexts().into_iter().flat_map(|context| store(&context).state());
    all.filter(|resource| resource.subject() == subject).collect()
}
