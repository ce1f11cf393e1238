//! Everything that the planner may know.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::jiff::Timestamp;
use rustls::pki_types::CertificateDer;

use super::certificates::hand_made_stores;
use super::{Pod, set_spec};
use crate::api::{
    CassandraKeyspace, CassandraTask, Manifest, MedusaBackupJob, MedusaBackupVerification, MedusaRestoreJob,
    MedusaTask, keys, non_empty,
};
use crate::build::Object;
use crate::model::config::Startup;
use crate::model::names::data_claim;
use crate::model::record::Record;
use crate::model::restore::{Evidence, Restores};
use crate::model::ring::{JobState, Replication, Ring, Stream};
use crate::model::task::{Command, NodeCommand};
use crate::model::upgrade::Stage;
use crate::model::{ConditionType, MedusaError, Metadata, Secrets, StoredBackup, clone, medusa};

pub type Named<K> = BTreeMap<String, Arc<K>>;

#[derive(Clone)]
pub struct World {
    pub now: Timestamp,
    pub manifest: Arc<Manifest>,
    /// The other datacenters in the namespace whose objects are named after the same cluster.
    pub siblings: Vec<Arc<Manifest>>,
    pub peers: Vec<Peer>,
    pub objects: Objects,
    pub secrets: Secrets,
    /// What the management API said in each of this datacenter's running pods.
    pub probes: BTreeMap<String, Probe>,
    pub ring: Ring,
    /// Read only when `plan::needs_schema`.
    pub schema: Option<Schema>,
    /// The state of the job that decommissions a node, by its pod.
    pub decommissions: BTreeMap<String, JobState>,
    /// The state of the cleanup that a pod records, by the pod.
    pub cleanups: BTreeMap<String, JobState>,
    /// By pod, for those that were asked and answered while a node joins or leaves.
    pub streams: BTreeMap<String, Vec<Stream>>,
    /// By pod, the certificate that it served or why it served none. Only while `unconfirmed_stores` has any.
    pub handshakes: BTreeMap<String, Result<CertificateDer<'static>, String>>,
    /// By pod, what the log of a dead node gives as the cause.
    pub fatal_lines: BTreeMap<String, String>,
    /// By StatefulSet, why it cannot make a pod.
    pub pod_refusals: BTreeMap<String, String>,
    /// Those that name this datacenter.
    pub tasks: Vec<Arc<CassandraTask>>,
    /// Those that name a sibling, or a peer that is in the ring.
    pub other_tasks: Vec<Arc<CassandraTask>>,
    /// Those that name this datacenter.
    pub backup_jobs: Vec<Arc<MedusaBackupJob>>,
    /// Those that name this datacenter.
    pub medusa_tasks: Vec<Arc<MedusaTask>>,
    /// Those that name this datacenter.
    pub verifications: Vec<Arc<MedusaBackupVerification>>,
    /// Read only when `Manifest::may_clone`.
    pub lookup: Option<Lookup>,
    /// Of any cluster, and read only when `Manifest::may_rebuild`.
    pub keyspaces: Vec<Arc<CassandraKeyspace>>,
    pub restores: Restores,
    /// Why the record of restores cannot be read, in which case `restores` says nothing.
    pub unreadable_restores: Option<String>,
    /// Those that name this datacenter.
    pub restore_jobs: Vec<Arc<MedusaRestoreJob>>,
    /// By pod, for those whose restore container has ended and is not yet in the record.
    pub restore_evidence: BTreeMap<String, Evidence>,
    pub legacy_restore_job: LegacyRestoreJob,
    pub cass_operator_lease: Option<CassOperatorLease>,
}

/// The pod that looks up the backup of `spec.cloneFrom`.
#[derive(Clone)]
pub struct Lookup {
    pub pod: Arc<Pod>,
    /// Unless it was not asked.
    pub answer: Option<Result<Option<StoredBackup>, MedusaError>>,
}

/// A datacenter of the cluster in another namespace.
#[derive(Clone)]
pub struct Peer {
    pub manifest: Arc<Manifest>,
    pub link: Link,
    /// Those with the cluster's label in its namespace.
    pub pods: Named<Pod>,
    pub claims: Named<PersistentVolumeClaim>,
}

/// What shows that a datacenter with our cluster's name is of our cluster.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// Our ring lists one of its host IDs, which nobody outside the ring can know.
    Ring,
    /// We have it for a seed.
    OurSeed,
    /// It has us for a seed, as anybody can claim to.
    TheirSeed,
}

/// Another controller's job behind the restore variables in the spec.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegacyRestoreJob {
    Absent,
    Running,
    Finished,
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
    /// The same, but the API takes seconds to find that out. Cassandra has come to the end of its start-up.
    Slow,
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
    /// Judged from Kubernetes objects, without asking the nodes.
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
            cleanups: BTreeMap::new(),
            streams: BTreeMap::new(),
            handshakes: BTreeMap::new(),
            fatal_lines: BTreeMap::new(),
            pod_refusals: BTreeMap::new(),
            tasks: vec![],
            other_tasks: vec![],
            backup_jobs: vec![],
            medusa_tasks: vec![],
            verifications: vec![],
            lookup: None,
            peers: vec![],
            keyspaces: vec![],
            restores: Default::default(),
            unreadable_restores: None,
            restore_jobs: vec![],
            restore_evidence: BTreeMap::new(),
            legacy_restore_job: LegacyRestoreJob::Absent,
            cass_operator_lease: None,
        }
    }

    /// Whether the datacenter's annotation lists the host ID.
    pub fn lists(&self, annotation: &str, host_id: &str) -> bool {
        let listed = self.manifest.annotation(annotation).unwrap_or_default();
        !host_id.is_empty() && listed.split([',', ' ', '\n']).any(|id| id == host_id)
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

    pub fn is_replacing(&self) -> bool {
        self.manifest.status.is_true(ConditionType::ReplacingNodes)
            || self.tasks.iter().any(|task| task.is_running() && task.spec.replaces_nodes())
    }

    pub fn is_rebuilding(&self) -> bool {
        let mut commands = self.tasks.iter().filter_map(|task| task.running_command());
        commands.any(|command| matches!(command, Command::OnNode(NodeCommand::Rebuild { .. })))
    }

    /// Whether a pod has outlived its grace period, as it does when no kubelet is left to end it.
    pub fn is_stuck_terminating(&self, pod: &Pod) -> bool {
        pod.metadata.deletion_timestamp.as_ref().is_some_and(|end| self.since(end.0) > Duration::from_secs(60))
    }

    /// What to advise when a node fails on a new spec.
    pub fn way_back(&self) -> &'static str {
        let pods = self.objects.pods.values().map(|pod| &pod.metadata);
        let own = pods.chain(self.objects.claims.values().map(|claim| &claim.metadata)).filter(|it| self.is_ours(it));
        let series: BTreeSet<_> = own.clone().filter_map(|it| Some(it.record().product()?.0.series)).collect();
        match own.filter_map(|it| it.record().upgrade()).map(|upgrade| upgrade.stage).max() {
            Some(Stage::Reversible) => "revert the edit",
            _ if series.len() < 2 => "revert the edit",
            _ => "correct the spec; keep the new version if it has ever started, since its files are new",
        }
    }

    /// What Cassandra is started with in a pod that is made now.
    pub fn startup_of(&self, set: &StatefulSet) -> Option<Startup> {
        Startup::of(set_spec(set).template.spec.as_ref()?, &self.secrets)
    }

    /// Whether a rack's pod spec, or the one that it can be rolled back to, may need the thing with this name.
    pub fn templates_name(&self, name: &str) -> bool {
        let mut records = self.own_stateful_sets().filter_map(|set| set.metadata.annotation(keys::APPLIED_TEMPLATE));
        let quoted = format!("\"{name}\"");
        records.any(|record| record.contains(&quoted))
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
        secrets.extend(Some(names.config_secret()).filter(|name| self.templates_name(name)));
        secrets.extend(spec.users.iter().map(|user| user.secret_name.clone()));
        secrets.extend(spec.management_api_auth.manual.iter().map(|tls| tls.server_secret_name.clone()));
        secrets.extend(spec.medusa.as_ref().map(|_| names.medusa_secret()));
        secrets.extend(spec.medusa.iter().flat_map(medusa::mounted_secrets).map(|(_, name, _)| name.into()));
        if self.manifest.may_clone() {
            secrets.extend(spec.clone_from.iter().flat_map(clone::secrets).map(|(_, name, _)| name.into()));
            secrets.insert(names.clone_secret());
        }
        secrets.extend(self.manifest.medusa_client_secret().map(String::from));
        secrets.extend(self.tls_secret_names().into_iter().chain(hand_made_stores(spec)));
        secrets.extend(self.objects.pods.values().filter_map(|pod| pod.issued_management_secret().map(String::from)));
        let datacenters = self.siblings.iter().chain([&self.manifest]);
        secrets.extend(datacenters.filter_map(|manifest| manifest.management_client_secret().map(String::from)));
        secrets
    }

    /// False for a datacenter that has never verified its store's certificate, and would lose its backups if it began to.
    pub fn verifies_store(&self) -> bool {
        let Ok(spec) = &self.manifest.spec else { return true };
        let is_open =
            spec.medusa.iter().any(|it| medusa::own_storage(it, &spec.cluster_name).leaves_verification_open());
        let config = self.objects.config_maps.get(&self.names(spec).medusa_config());
        !is_open || config.is_none_or(|config| config.metadata.annotation(keys::VERIFIES_STORE).is_some())
    }

    /// What the data PVC of a pod records.
    pub fn record_of(&self, pod: &str) -> Record<'_> {
        self.objects.claims.get(&data_claim(pod)).map(|claim| claim.metadata.record()).unwrap_or_default()
    }

    /// Other controllers hand over seeds by putting slices of their own behind the additional seed Service.
    pub fn outside_seeds(&self) -> Vec<&str> {
        let Ok(spec) = &self.manifest.spec else { return vec![] };
        let service = self.names(spec).additional_seed_service();
        let slices =
            self.objects.slices.values().filter(|slice| slice.metadata.label(keys::SERVICE_NAME) == Some(&service));
        let in_slices = slices.flat_map(|slice| &slice.endpoints).flat_map(|endpoint| &endpoint.addresses);
        spec.additional_seeds.iter().chain(in_slices).map(String::as_str).collect()
    }

    pub fn has_outside_seeds(&self) -> bool {
        !self.outside_seeds().is_empty()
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
