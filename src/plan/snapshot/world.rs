//! Everything that the planner may know.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::jiff::Timestamp;
use kube::api::ObjectMeta;

use super::{identity, legacy_names};
use crate::api::{CassandraTask, DatacenterSpec, Manifest, MedusaRestoreJob, keys, non_empty};
use crate::build::Object;
use crate::model::names::{handover, label_value};
use crate::model::restore::{Evidence, Record};
use crate::model::ring::{JobState, Replication, Ring};
use crate::model::{Metadata, Names, Secrets, Target, medusa};
use crate::plan::operations::logins;
use crate::plan::topology::system_keyspaces;

pub type Named<K> = BTreeMap<String, Arc<K>>;

#[derive(Clone)]
pub struct World {
    pub now: Timestamp,
    pub manifest: Arc<Manifest>,
    /// The other datacenters in the namespace whose objects are named after the same cluster.
    pub siblings: Vec<Arc<Manifest>>,
    pub objects: Objects,
    pub secrets: Secrets,
    /// What the management API said in each of this datacenter's running pods.
    pub probes: BTreeMap<String, Probe>,
    pub ring: Ring,
    /// Read only when `needs_schema`.
    pub schema: Option<Schema>,
    /// The state of the job that decommissions a node, by its pod.
    pub decommissions: BTreeMap<String, JobState>,
    /// Those that name this datacenter.
    pub tasks: Vec<Arc<CassandraTask>>,
    pub restores: Record,
    /// Why the record of restores cannot be read, in which case `restores` says nothing.
    pub unreadable_restores: Option<String>,
    /// Those that name this datacenter.
    pub restore_jobs: Vec<Arc<MedusaRestoreJob>>,
    /// By pod, for those whose restore container has ended and is not yet in the record.
    pub restore_evidence: BTreeMap<String, Evidence>,
    /// Whether the job behind the restore variables in the spec has finished, if there is one.
    pub legacy_restore_finished: Option<bool>,
    pub cass_operator_lease: Option<CassOperatorLease>,
}

/// A cass-operator that may be serving the datacenter.
#[derive(Clone, Debug, PartialEq)]
pub enum CassOperatorLease {
    /// It has a Lease in this namespace, or had until a moment ago.
    Holds { namespace: String, holder: String, until: Timestamp },
    /// The Leases of the namespace in which it is said to run cannot be read.
    Unread { namespace: String },
}

/// The objects of every datacenter of the cluster, and any others that hold a name this datacenter needs.
#[derive(Clone, Default)]
pub struct Objects {
    pub stateful_sets: Named<StatefulSet>,
    pub services: Named<Service>,
    pub slices: Named<EndpointSlice>,
    pub budgets: Named<PodDisruptionBudget>,
    pub config_maps: Named<ConfigMap>,
    pub pods: Named<Pod>,
    pub claims: Named<PersistentVolumeClaim>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    /// The API itself did not answer, for this reason.
    Unreachable(String),
    NoProcess,
    /// There is a pid file, and Cassandra does not answer.
    Silent,
    Died,
    Answers,
}

#[derive(Clone, Debug)]
pub struct Schema {
    /// The pod that was asked.
    pub pod: String,
    pub roles: Roles,
    pub keyspaces: BTreeMap<String, Replication>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Roles {
    /// Whether each can log in, by name.
    Listed(BTreeMap<String, bool>),
    /// The management API is too old to list roles.
    Unsupported,
    /// The call failed.
    Unknown,
}

impl World {
    /// Of the objects alone.
    pub fn new(now: Timestamp, manifest: Arc<Manifest>, siblings: Vec<Arc<Manifest>>, objects: Objects) -> Self {
        Self {
            now,
            manifest,
            siblings,
            objects,
            secrets: BTreeMap::new(),
            probes: BTreeMap::new(),
            ring: Ring::default(),
            schema: None,
            decommissions: BTreeMap::new(),
            tasks: vec![],
            restores: Default::default(),
            unreadable_restores: None,
            restore_jobs: vec![],
            restore_evidence: BTreeMap::new(),
            legacy_restore_finished: None,
            cass_operator_lease: None,
        }
    }

    /// Takes the ring as the nodes report it, and adds the host IDs that gossip has forgotten.
    pub fn set_ring(&mut self, mut ring: Ring) {
        ring.name_absent(|address| identity::last_at(self, address));
        self.ring = ring;
    }

    /// Whether the datacenter's annotation lists the host ID.
    pub fn lists(&self, annotation: &str, host_id: &str) -> bool {
        let listed = self.manifest.annotation(annotation).unwrap_or_default();
        !host_id.is_empty() && listed.split([',', ' ', '\n']).any(|id| id == host_id)
    }

    pub fn names(&self, spec: &DatacenterSpec) -> Names {
        legacy_names::names(self, spec)
    }

    /// Whether cass-operator was the last to look after the datacenter.
    pub fn is_inherited(&self) -> bool {
        let status = &self.manifest.status;
        self.own_stateful_sets().any(|set| set.metadata.annotation(keys::RESOURCE_HASH).is_some())
            || (status.ready_nodes.is_none() && !status.node_statuses.is_empty())
    }

    /// Zero for a time in the future, which another machine's clock can yield.
    pub fn since(&self, time: Timestamp) -> Duration {
        self.now.duration_since(time).try_into().unwrap_or_default()
    }

    /// Whether replication or a first password may have to be set, or replication may forbid a node to leave.
    pub fn needs_schema(&self) -> bool {
        let (status, Ok(spec)) = (&self.manifest.status, &self.manifest.spec) else { return false };
        let members = status.node_statuses.len();
        !status.is_true("Initialized")
            || self.manifest.is_deleted()
            || status.is_true("ScalingDown")
            || self.is_replacing()
            || members > spec.size as usize
            || logins::has_provisional_password(self)
            || system_keyspaces::is_in_doubt(&self.manifest)
            || status.system_replicas.is_some_and(|replicas| replicas != system_keyspaces::share(spec.size))
    }

    pub fn is_replacing(&self) -> bool {
        self.manifest.status.is_true("ReplacingNodes") || self.tasks.iter().any(|task| task.is_running("replacenode"))
    }

    /// The Secrets that planning reads.
    pub fn secret_names(&self) -> BTreeSet<String> {
        let Ok(spec) = &self.manifest.spec else { return BTreeSet::new() };
        let names = self.names(spec);
        let mut secrets = BTreeSet::from([names.keystore_secret()]);
        secrets.insert(non_empty(&spec.superuser_secret_name).map_or(names.superuser_secret(), String::from));
        secrets.extend(
            non_empty(&spec.config_secret).into_iter().flat_map(|theirs| [theirs.into(), names.config_secret()]),
        );
        secrets.extend(spec.users.iter().map(|user| user.secret_name.clone()));
        secrets.extend(spec.management_api_auth.manual.iter().map(|tls| tls.server_secret_name.clone()));
        secrets.extend(spec.medusa.as_ref().map(|_| names.medusa_secret()));
        secrets.extend(spec.medusa.iter().flat_map(medusa::mounted_secrets).map(|(_, name, _)| name.into()));
        secrets.extend(self.manifest.medusa_client_secret().map(String::from));
        let datacenters = self.siblings.iter().chain([&self.manifest]);
        secrets.extend(datacenters.filter_map(|manifest| manifest.management_client_secret().map(String::from)));
        secrets
    }

    /// Whether the object belongs to this datacenter. Either sign is enough, as people remove both labels and owners.
    pub fn is_ours(&self, object: &ObjectMeta) -> bool {
        let is_labelled = |object: &ObjectMeta| {
            object.label(keys::DATACENTER).is_some_and(|label| legacy_names::is_our_label(self, label))
                && self.is_of_cluster(object)
        };
        let is_marked = |object| self.owns(object) || is_labelled(object);
        is_marked(object)
            || object.owner_references.iter().flatten().any(|owner| {
                let set = self.objects.stateful_sets.get(&owner.name).map(|set| &set.metadata);
                set.is_some_and(|set| set.uid.as_ref() == Some(&owner.uid) && is_marked(set))
            })
    }

    /// Whether deleting the datacenter would collect the object.
    pub fn owns(&self, object: &ObjectMeta) -> bool {
        object.owner_references.iter().flatten().any(|owner| Some(&owner.uid) == self.manifest.metadata.uid.as_ref())
    }

    pub fn is_of_cluster(&self, object: &ObjectMeta) -> bool {
        self.manifest
            .spec
            .as_ref()
            .is_ok_and(|spec| object.label(keys::CLUSTER) == Some(&label_value(&spec.cluster_name)))
    }

    pub fn own_stateful_sets(&self) -> impl Iterator<Item = &StatefulSet> {
        self.objects.stateful_sets.values().map(AsRef::as_ref).filter(|set: &&StatefulSet| self.is_ours(&set.metadata))
    }

    /// What was put aside for a StatefulSet that is being recreated.
    pub fn handover(&self, stateful_set: &str) -> Option<&ConfigMap> {
        let note = self.objects.config_maps.get(&handover(stateful_set))?;
        Some(&**note).filter(|note| self.is_ours(&note.metadata) && note.metadata.deletion_timestamp.is_none())
    }

    pub fn has_stateful_sets(&self) -> bool {
        self.own_stateful_sets().next().is_some()
    }

    pub fn is_scaled_to_zero(&self) -> bool {
        let replicas = |set: &StatefulSet| set.spec.as_ref()?.replicas;
        self.has_stateful_sets() && self.own_stateful_sets().all(|set| replicas(set) == Some(0))
    }

    /// The objects that the garbage collector can take with the datacenter.
    pub fn generated(&self, wanted: impl Fn(&ObjectMeta) -> bool) -> Vec<Target> {
        let (objects, mut found) = (&self.objects, Vec::new());
        macro_rules! collect {
        ($($objects:expr),*) => {$(
            found.extend($objects.values().filter(|it| wanted(&it.metadata)).map(|it| Target::of(&**it)));
        )*};
    }
        collect!(
            objects.stateful_sets,
            objects.services,
            objects.slices,
            objects.budgets,
            objects.config_maps,
            self.secrets
        );
        found
    }

    /// The live object of the same kind and name.
    pub fn live(&self, desired: &Object) -> Option<Object> {
        fn find<K: Clone>(objects: &Named<K>, name: &str) -> Option<Box<K>> {
            objects.get(name).map(|object| Box::new(K::clone(object)))
        }
        let (objects, name) = (&self.objects, desired.metadata().name());
        match desired {
            Object::StatefulSet(_) => find(&objects.stateful_sets, name).map(Object::StatefulSet),
            Object::Service(_) => find(&objects.services, name).map(Object::Service),
            Object::EndpointSlice(_) => find(&objects.slices, name).map(Object::EndpointSlice),
            Object::Budget(_) => find(&objects.budgets, name).map(Object::Budget),
            Object::ConfigMap(_) => find(&objects.config_maps, name).map(Object::ConfigMap),
            Object::Secret(_) => find(&self.secrets, name).map(Object::Secret),
        }
    }
}
