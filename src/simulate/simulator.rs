//! A cluster in memory, in which every step succeeds.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::sync::Arc;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::api::{BackupStatus, Condition, Job, TaskStatus, keys, stored_time};
use crate::build::Object;
use crate::model::config::Startup;
use crate::model::record::{DecommissionJob, Leaving};
use crate::model::restore::Evidence;
use crate::model::ring::{Endpoint, JobState, Replication};
use crate::model::tls::Stores;
use crate::model::{ConditionType, Metadata, MetadataPatch, Reason, credentials};
use crate::plan::output::{Action, Finalizer, Notice, Plan};
use crate::plan::snapshot::{Lookup, World};

pub struct Simulator {
    pub world: World,
    /// The ring as it is, which every node that is up reports.
    pub(super) ring: Vec<Endpoint>,
    /// By the UID of a data claim, the host ID that its volume holds.
    pub(super) volumes: BTreeMap<String, String>,
    /// By the host ID of a node that is joining, the address of the member that it replaces.
    pub(super) replacing: BTreeMap<String, Ipv4Addr>,
    /// The host IDs of the nodes that skipped bootstrapping.
    pub(super) unstreamed: BTreeSet<String>,
    /// The members that have not run since every node was down.
    pub(super) unheard: BTreeSet<String>,
    /// The nodes that died while they joined, and when. Their peers go on listing them for a while.
    pub(super) lingering: Vec<(Endpoint, Timestamp)>,
    /// The pods in which a start or a decommission does not end.
    pub(super) stalled: BTreeSet<String>,
    /// By role, the password that Cassandra has.
    pub(super) passwords: BTreeMap<String, String>,
    /// By pod, what Cassandra is started with, for the pods that were made here.
    pub(super) startups: BTreeMap<String, Startup>,
    /// By the ID of a pod's process, the stores that it has read.
    pub(super) loaded: BTreeMap<String, Stores>,
    /// The pods that read the stores only when they start.
    pub(super) slow_to_reload: BTreeSet<String>,
    /// The backup that a lookup finds, if any. By default, one that fits.
    pub(super) stored: Option<Option<BackupStatus>>,
    /// By pod, what a clone's restore container shows. By default, that it has restored.
    pub(super) restore_logs: BTreeMap<String, Evidence>,
    pub(super) events: Vec<Notice>,
    pub(super) serial: u32,
}

impl Simulator {
    pub fn new(world: World) -> Self {
        let (ring, volumes, replacing, unheard, lingering, stalled, passwords, startups, events) = Default::default();
        let mut model = Self {
            world,
            ring,
            volumes,
            replacing,
            unstreamed: BTreeSet::new(),
            unheard,
            lingering,
            stalled,
            passwords,
            startups,
            loaded: BTreeMap::new(),
            slow_to_reload: BTreeSet::new(),
            stored: None,
            restore_logs: BTreeMap::new(),
            events,
            serial: 0,
        };
        model.find_nodes();
        model
    }

    /// A number for what is made here.
    pub(super) fn next(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub fn carry_out(&mut self, action: &Action) {
        match action {
            Action::Verify(_) | Action::LogQueries(_) | Action::ReloadSeeds { .. } => {}
            Action::TakeSnapshot(_) | Action::ClearSnapshot(_) => {}
            Action::SetRole { secret, .. } => {
                let login = self.world.secrets.get(secret).and_then(|secret| credentials(secret));
                self.passwords.extend(login.map(|(role, password)| (role.into(), password.into())));
            }
            Action::Create(object) | Action::Apply(object) => self.put(object.clone()),
            Action::Recreate(_, set) => self.put(Object::StatefulSet(set.clone())),
            Action::Patch(target, patch) | Action::Record(target, patch) | Action::Adopt(target, patch) => {
                self.patch_metadata(target, patch)
            }
            Action::CarryOver(..) => {}
            Action::Edit(target, patch) => self.edit(target, patch),
            Action::Grow { claim, size, .. } => {
                let size = json!({"storage": size});
                self.edit(claim, &json!({"spec": {"resources": {"requests": size}}, "status": {"capacity": size}}));
            }
            Action::Delete(target) | Action::Restart { pod: target, .. } => self.delete(target),
            Action::DeletePvc(pvc) => self.delete(pvc.target()),
            Action::CreateLookup(pod) => {
                self.world.lookup = Some(Lookup { pod: Arc::new((**pod).clone().into()), answer: None })
            }
            Action::DeleteLookup(_) => self.world.lookup = None,
            Action::CreateLogin(secret) => self.put_secret(secret),
            Action::CreateKeystore { secrets, .. } => self.put_secret(&secrets.keystore),
            Action::WriteKeys(order) => self.write_keys(order),
            Action::Start { pod, replacing, profile, .. } => self.launch(&pod.name, *replacing, profile.as_ref()),
            Action::MarkLeaving(claim) => {
                self.patch_metadata(claim, &MetadataPatch::default().leaving(Leaving::Requested))
            }
            Action::Decommission { pod, .. } => {
                self.patch_metadata(
                    pod,
                    &MetadataPatch::default().decommission_job(DecommissionJob::begun("simulated", self.world.now)),
                );
                self.decommission(&pod.name);
            }
            Action::CreateTask(task) => {
                let status = TaskStatus {
                    completion_time: Some(stored_time(self.world.now)),
                    conditions: vec![Condition::new(ConditionType::Complete, true, Reason::Complete, "", None)],
                    ..Default::default()
                };
                let mut task = task.clone();
                task.status = Some(status);
                self.world.tasks.push(task.into());
            }
            Action::SetReplication { keyspace, replicas, .. } => {
                let keyspaces = self.world.schema.iter_mut().map(|schema| &mut schema.keyspaces);
                keyspaces
                    .for_each(|all| _ = all.insert(keyspace.clone(), Replication::PerDatacenter(replicas.clone())));
            }
        }
    }

    fn put_secret(&mut self, secret: &Secret) {
        let mut secret = secret.clone();
        secret.data.get_or_insert_default().insert("password".into(), ByteString("simulated".into()));
        self.world.secrets.insert(secret.metadata.name().into(), secret.into());
    }

    /// Writes what the plan leaves for last. Returns whether that changed anything.
    pub fn store(&mut self, plan: Plan) -> bool {
        let (manifest, (status, events)) = (Arc::make_mut(&mut self.world.manifest), plan.report.finish());
        self.events.extend(events);
        if let Some(change) = plan.finalizer {
            let finalizers = manifest.metadata.finalizers.get_or_insert_default();
            finalizers.retain(|name| name != keys::FINALIZER);
            finalizers.extend((change == Finalizer::Add).then(|| keys::FINALIZER.into()));
        }
        manifest.restore_env.take_if(|_| !plan.spec_removals.is_empty());
        std::mem::replace(&mut manifest.status, status) != manifest.status
    }

    /// Lets Kubernetes and the nodes take a step. Returns the pods that their StatefulSets no longer have.
    pub fn tick(&mut self) -> Vec<String> {
        let min_ready = self.world.manifest.spec.as_ref().ok().and_then(|spec| spec.min_ready_seconds).unwrap_or(5);
        let later = self.world.now.checked_add(SignedDuration::from_secs(i64::from(min_ready.max(0)) + 2));
        self.run_nodes();
        let removed = self.run_stateful_sets();
        self.gossip();
        self.reload_stores();
        self.run_clone();
        self.world.now = later.unwrap_or(self.world.now);
        removed
    }

    /// Ends whatever the operator cannot end by itself.
    pub fn mend(&mut self) {
        (self.world.restores, self.world.restore_jobs) = Default::default();
        self.world.tasks.retain(|task| task.is_finished() || task.spec.is_planned());
        self.world.cleanups = self.world.objects.pods.keys().map(|pod| (pod.clone(), JobState::Done)).collect();
        self.lingering.clear();
        self.revive_nodes();
    }
}
