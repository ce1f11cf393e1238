//! What the controllers of one namespace, or of all, share.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::{Client, Resource, ResourceExt};
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::Metrics;
use super::cache::{Cache, revision};
use super::cass_operator_leases::CassOperatorLeases;
use super::clusters::Clusters;
use super::concurrency::Concurrency;
use super::cql::Claims;
use super::secrets::SecretCache;
use crate::api::{CassandraTask, Manifest, MedusaBackupJob, MedusaRestoreJob, MedusaTask};
use crate::clients::kubernetes::Namespace;
use crate::model::{Settings, names};

pub type Lock = tokio::sync::Mutex<()>;

pub struct Context {
    pub client: Client,
    pub settings: Settings,
    pub metrics: Arc<Metrics>,
    pub manifests: Store<Manifest>,
    pub clusters: Clusters,
    pub backup_jobs: Store<MedusaBackupJob>,
    pub restore_jobs: Store<MedusaRestoreJob>,
    pub medusa_tasks: Store<MedusaTask>,
    pub tasks: Store<CassandraTask>,
    pub caches: Caches,
    pub secrets: SecretCache,
    pub cass_operator_leases: CassOperatorLeases,
    pub claims: Arc<Claims>,
    pub concurrency: Arc<Concurrency>,
    /// Saves work and paces retries; no decision depends on it.
    pub history: Mutex<HashMap<ObjectRef<Manifest>, History>>,
    /// By namespace, and by cluster or CQL target.
    pub locks: Mutex<HashMap<(String, String), Weak<Lock>>>,
}

#[derive(Default)]
pub struct History {
    /// The object as our last status write left it, which the watch may not have delivered yet.
    pub written: Option<Arc<Manifest>>,
    pub failures: u32,
    /// Whether the last pass spent its time waiting for nodes.
    pub has_hung_nodes: bool,
}

impl Context {
    pub fn namespace<'a>(&'a self, object: &'a impl Resource) -> Namespace<'a> {
        Namespace { client: &self.client, name: object.meta().namespace.as_deref().unwrap_or_default() }
    }

    pub async fn lock_cluster(&self, manifest: &Manifest) -> OwnedMutexGuard<()> {
        let cluster = manifest.spec.as_ref().map(|spec| names::dns_label(&spec.cluster_name)).unwrap_or_default();
        self.lock(manifest.namespace().unwrap_or_default(), cluster).await
    }

    pub async fn lock(&self, namespace: String, name: String) -> OwnedMutexGuard<()> {
        let lock = {
            let mut locks = self.locks.lock();
            locks.retain(|_, lock| lock.strong_count() > 0);
            let slot = locks.entry((namespace, name)).or_default();
            slot.upgrade().unwrap_or_else(|| {
                let lock = Arc::default();
                *slot = Arc::downgrade(&lock);
                lock
            })
        };
        lock.lock_owned().await
    }

    /// What our last write made of the manifest, unless the watch has delivered that, in which case it is let go.
    pub fn written_since(&self, watched: &Manifest) -> Option<Arc<Manifest>> {
        let mut history = self.history.lock();
        let written = &mut history.get_mut(&ObjectRef::from_obj(watched))?.written;
        written.take_if(|written| revision(&written.metadata) <= revision(&watched.metadata));
        written.clone()
    }

    pub fn forget(&self, manifest: &Manifest) {
        self.history.lock().remove(&ObjectRef::from_obj(manifest));
        self.metrics.forget(manifest);
        self.secrets.forget_reader(self.namespace(manifest).name, &manifest.name_any());
    }
}

#[derive(Default)]
pub struct Caches {
    pub stateful_sets: Cache<StatefulSet>,
    pub services: Cache<Service>,
    pub slices: Cache<EndpointSlice>,
    pub budgets: Cache<PodDisruptionBudget>,
    pub config_maps: Cache<ConfigMap>,
    pub pods: Cache<Pod>,
    pub claims: Cache<PersistentVolumeClaim>,
}
