//! What the controllers of one namespace, or of all, share.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Secret, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::{Resource, ResourceExt};
use parking_lot::Mutex;

use super::Shared;
use super::cache::{Cache, revision};
use super::cass_operator_leases::CassOperatorLeases;
use super::clusters::Clusters;
use super::secrets::SecretCache;
use crate::api::{
    CassandraKeyspace, CassandraRole, CassandraTask, Manifest, MedusaBackupJob, MedusaBackupSchedule,
    MedusaBackupVerification, MedusaRestoreJob, MedusaTask, ScheduledTask,
};
use crate::clients::kubernetes::{Kind, Namespace};
use crate::model::Metadata;

pub struct Context {
    pub shared: Arc<Shared>,
    /// `None` for all namespaces.
    pub watched_namespace: Option<String>,
    pub manifests: Store<Manifest>,
    pub roles: Store<CassandraRole>,
    pub keyspaces: Store<CassandraKeyspace>,
    pub clusters: Clusters,
    pub caches: Caches,
    pub secrets: SecretCache,
    pub cass_operator_leases: CassOperatorLeases,
    /// Saves work and paces retries; no decision depends on it.
    pub history: Mutex<HashMap<ObjectRef<Manifest>, History>>,
}

#[derive(Default)]
pub struct History {
    /// The object as our last status write left it, which the watch may not have delivered yet.
    pub written: Option<Arc<Manifest>>,
    pub failures: u32,
    /// Whether the last pass spent its time waiting for nodes.
    pub has_hung_nodes: bool,
    /// When every pod was last asked, and the Cassandra processes that answered.
    pub answered: Option<(Instant, Arc<HashSet<String>>)>,
}

impl Context {
    pub fn namespace<'a>(&'a self, object: &'a impl Resource) -> Namespace<'a> {
        Namespace { client: &self.shared.client, name: object.meta().namespace.as_deref().unwrap_or_default() }
    }

    /// What our last write made of the manifest, unless the watch has delivered that, in which case it is let go.
    pub fn written_since(&self, watched: &Manifest) -> Option<Arc<Manifest>> {
        let mut history = self.history.lock();
        let written = &mut history.get_mut(&ObjectRef::from_obj(watched))?.written;
        written.take_if(|written| revision(&written.metadata) <= revision(&watched.metadata));
        written.clone()
    }

    pub fn latest(&self, watched: Arc<Manifest>) -> Arc<Manifest> {
        self.written_since(&watched).unwrap_or(watched)
    }

    pub fn forget(&self, manifest: &Manifest) {
        self.history.lock().remove(&ObjectRef::from_obj(manifest));
        self.shared.metrics.forget(manifest);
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
    pub pods: Cache<core::Pod>,
    pub claims: Cache<PersistentVolumeClaim>,
    pub tasks: Cache<CassandraTask>,
    pub backup_jobs: Cache<MedusaBackupJob>,
    pub restore_jobs: Cache<MedusaRestoreJob>,
    pub medusa_tasks: Cache<MedusaTask>,
    pub verifications: Cache<MedusaBackupVerification>,
}

/// The answer to one of our writes, which the next pass is to see even if the watch is behind.
pub trait Written: Kind {
    fn remember_in(self, _context: &Context) {}
}

macro_rules! written {
    ($($kind:ty => $cache:ident),*) => {$(
        impl Written for $kind {
            fn remember_in(self, context: &Context) {
                context.caches.$cache.remember(self);
            }
        }
    )*};
}

written!(
    StatefulSet => stateful_sets, Service => services, EndpointSlice => slices, PodDisruptionBudget => budgets,
    ConfigMap => config_maps, core::Pod => pods, PersistentVolumeClaim => claims, CassandraTask => tasks,
    MedusaBackupJob => backup_jobs, MedusaRestoreJob => restore_jobs, MedusaTask => medusa_tasks,
    MedusaBackupVerification => verifications
);

impl Written for Secret {
    fn remember_in(self, context: &Context) {
        context.secrets.invalidate(self.metadata.namespace.as_deref().unwrap_or_default(), self.metadata.name());
    }
}

// Each pass over these begins with an uncached read, and no other pass depends on them.
impl Written for ScheduledTask {}
impl Written for MedusaBackupSchedule {}
impl Written for CassandraRole {}
impl Written for CassandraKeyspace {}
