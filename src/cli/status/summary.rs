//! What `status` shows. Scripts read these fields as JSON.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::{Resource, ResourceExt};
use serde::Serialize;

use crate::api::{
    CertificateExpiry, Condition, Job, Manifest, MedusaBackup, MedusaBackupJob, OtherDatacenter, TlsStages,
    VerificationOutcome, keys,
};
use crate::cli::follow;
use crate::cli::snapshot::Snapshot;
use crate::model::names::split_ordinal;
use crate::model::record::NodeState;
use crate::model::ring::{Endpoint, State};
use crate::model::{self, ConditionType, HasConditions, Metadata, Settings, missing_secret};
use crate::plan;
use crate::plan::output::{NodeReport, PodState, Report};
use crate::plan::snapshot::World;

/// The conditions that hold when nothing is going on.
const AT_REST: [ConditionType; 6] = [
    ConditionType::Managed,
    ConditionType::SystemKeyspacesReplicated,
    ConditionType::Ready,
    ConditionType::Initialized,
    ConditionType::Valid,
    ConditionType::Healthy,
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub name: String,
    pub namespace: String,
    pub cluster: Option<String>,
    pub size: Option<i32>,
    pub ready: bool,
    pub reason: String,
    /// What is waited for.
    pub message: String,
    pub operations: Vec<Operation>,
    pub nodes: Vec<Node>,
    /// By name in Cassandra.
    pub other_datacenters: BTreeMap<String, OtherDatacenter>,
    /// Their nodes as gossip has them, if this datacenter's could be asked.
    pub other_nodes: Vec<OtherNode>,
    pub nodes_asked: bool,
    pub restarts_known: bool,
    pub last_backup: Option<Backup>,
    pub last_verification: Option<Verification>,
    /// When the last complete repair began.
    pub last_repair_time: Option<Time>,
    /// What the pods have or are getting, if they encrypt.
    pub encryption: Option<TlsStages>,
    pub certificates: Vec<CertificateExpiry>,
    /// What could not be found out, and why.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Operation {
    pub name: String,
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    pub rack: String,
    pub name: String,
    pub state: &'static str,
    #[serde(rename = "hostID")]
    pub host_id: Option<String>,
    pub load_bytes: Option<u64>,
    /// That of the data volume.
    pub capacity_bytes: Option<u64>,
    pub version: Option<String>,
    pub pending_restart: Option<Restart>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OtherNode {
    pub datacenter: String,
    pub rack: String,
    pub address: IpAddr,
    pub state: &'static str,
    #[serde(rename = "hostID")]
    pub host_id: String,
    pub load_bytes: Option<u64>,
}

#[derive(Serialize)]
pub struct Restart {
    pub reason: &'static str,
    pub held: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    pub name: String,
    pub finish_time: Time,
    pub size: String,
}

#[derive(Serialize)]
pub struct Verification {
    pub backup: String,
    #[serde(flatten)]
    pub outcome: VerificationOutcome,
}

type Listing<K> = anyhow::Result<Vec<Arc<K>>>;

impl Summary {
    pub fn new(
        snapshot: Snapshot,
        settings: &Settings,
        backups: Listing<MedusaBackup>,
        backup_jobs: Listing<MedusaBackupJob>,
    ) -> Self {
        let (world, manifest) = (&snapshot.world, &*snapshot.world.manifest);
        let report = report(world, settings);
        let mut notes = notes(&snapshot, &report);
        notes.extend(
            backups.as_ref().err().or(backup_jobs.as_ref().err()).map(|it| format!("Backups are unknown: {it}")),
        );

        let mut backups = backups.unwrap_or_default();
        backups.retain(|backup| backup.spec.cassandra_datacenter == manifest.metadata.name());

        let conditions = manifest.status.conditions.iter();
        let holding = conditions.filter(|it| it.is_true() && !AT_REST.iter().any(|kind| it.is(*kind)));
        let operation = |it: &Condition| Operation { name: it.kind.clone(), message: it.message.clone() };
        let mut operations: Vec<_> = holding.map(operation).collect();
        operations.extend(unfinished(&world.tasks));
        operations.extend(unfinished(&backup_jobs.unwrap_or_default()));
        operations.extend(unfinished(&world.restore_jobs));

        let is_asked = snapshot.unasked.is_none();
        let gossiped = if is_asked { &report.status } else { &manifest.status };
        let (ready, spec) = (manifest.status.condition(ConditionType::Ready), manifest.spec.as_ref().ok());
        Self {
            name: manifest.name_any(),
            namespace: manifest.namespace().unwrap_or_default(),
            cluster: spec.map(|spec| spec.cluster_name.clone()),
            size: spec.map(|spec| spec.size),
            ready: manifest.status.is_true(ConditionType::Ready),
            reason: ready.map(|it| it.reason.clone()).unwrap_or_default(),
            message: ready.map(|it| it.message.clone()).unwrap_or_default(),
            operations,
            nodes: nodes(world, &report),
            other_datacenters: gossiped.other_datacenters.clone().unwrap_or_default(),
            other_nodes: if is_asked { other_nodes(world) } else { vec![] },
            nodes_asked: is_asked,
            restarts_known: report.restarts.is_some(),
            last_backup: last_backup(&backups),
            last_verification: last_verification(&backups),
            last_repair_time: report.status.last_repair_time.clone(),
            encryption: manifest.status.tls.as_ref().map(|tls| tls.stages),
            certificates: manifest.status.certificates.clone(),
            notes,
        }
    }
}

/// The planner says little of a datacenter that is paused or being deleted, so it is shown one that is neither.
fn report(world: &World, settings: &Settings) -> Report {
    let mut manifest = Manifest::clone(&world.manifest);
    manifest.metadata.deletion_timestamp = None;
    manifest.annotations_mut().remove(keys::RECONCILIATION_POLICY);
    plan::plan(&World { manifest: manifest.into(), ..world.clone() }, settings).report
}

fn notes(snapshot: &Snapshot, report: &Report) -> Vec<String> {
    let manifest = &snapshot.world.manifest;
    let mut notes = Vec::new();
    if manifest.is_deleted() {
        notes.push("The datacenter is being deleted".into());
    } else if manifest.status.observed_generation != manifest.metadata.generation {
        notes.push("The operator has yet to see this spec; if that lasts, check that it runs".into());
    }
    // To the planner, a Secret that may not be read is one that does not exist.
    let forbidden = |is_meant: &dyn Fn(&str) -> bool| {
        snapshot
            .forbidden_secrets
            .iter()
            .find(|name| is_meant(name))
            .map(|name| format!("you may not read Secret {name:?}"))
    };
    if let Some(cause) = snapshot.unasked.clone() {
        let cause = forbidden(&|name| manifest.management_client_secret() == Some(name)).unwrap_or(cause);
        notes.push(format!("The nodes could not be asked, so states come from their pods: {cause}"));
    }
    if let Some(problem) = report.problems.first().filter(|_| report.restarts.is_none()) {
        let cause = forbidden(&|name| *problem == missing_secret(&problem.field, name)).unwrap_or(problem.to_string());
        notes.push(format!("Pending restarts are unknown: {cause}"));
    }
    notes
}

fn unfinished<K: Job + Resource<DynamicType = ()> + HasConditions>(jobs: &[Arc<K>]) -> Vec<Operation> {
    let jobs = jobs.iter().filter(|job| !job.is_finished()).map(|job| follow::Progress::of(&**job));
    jobs.map(|it| Operation { name: format!("{} {}", it.kind, it.name), message: it.message }).collect()
}

fn nodes(world: &World, report: &Report) -> Vec<Node> {
    // The planner describes no node while it stands back for cass-operator.
    let members = report.status.node_statuses.iter().map(|(name, member)| {
        let rack = member.rack.clone().unwrap_or_default();
        (name, NodeReport { name: name.clone(), rack, ..Default::default() })
    });
    let found: BTreeMap<_, _> = members.chain(report.nodes.iter().map(|node| (&node.name, node.clone()))).collect();

    let nodes = found.into_values().map(|node| {
        let host_id = report.status.node_statuses.get(&node.name).and_then(|it| it.host_id.clone());
        Node {
            state: state(world, &node.name, node.pod_state, host_id.is_some()),
            pending_restart: pending_restart(&world.manifest, report, &node.name),
            rack: node.rack,
            name: node.name,
            host_id,
            load_bytes: node.load,
            capacity_bytes: node.capacity,
            version: node.version,
        }
    });
    let racks = world.manifest.spec.as_ref().map(model::racks).unwrap_or_default();
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_by_cached_key(|node| {
        let position = racks.iter().position(|rack| rack.name == node.rack).unwrap_or(racks.len());
        (position, node.rack.clone(), split_ordinal(&node.name).map(|(_, ordinal)| ordinal))
    });
    nodes
}

fn other_nodes(world: &World) -> Vec<OtherNode> {
    let is_own = |id: &str| world.manifest.status.node_statuses.values().any(|it| it.host_id.as_deref() == Some(id));
    let is_other = |it: &&Endpoint| it.datacenter != world.manifest.name_in_cassandra() && !is_own(&it.host_id);
    let nodes = world.ring.members().into_values().filter(is_other).map(|it| OtherNode {
        datacenter: it.datacenter.clone(),
        rack: it.rack.clone(),
        address: it.broadcast_address,
        state: match it.state {
            _ if it.is_up() => "Up",
            State::Joining if it.alive => "Joining",
            State::Changing if it.alive => "Leaving",
            State::Normal if it.alive => "Starting",
            _ => "Down",
        },
        host_id: it.host_id.clone(),
        load_bytes: it.load,
    });
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_by_cached_key(|node| (node.datacenter.clone(), node.rack.clone(), node.address));
    nodes
}

fn state(world: &World, name: &str, pod_state: Option<PodState>, is_member: bool) -> &'static str {
    let Ok(spec) = &world.manifest.spec else { return "Unknown" };
    let label = world.objects.pods.get(name).and_then(|pod| pod.metadata.record().node_state());
    match (pod_state, label) {
        (None, _) if spec.stopped => "Stopped",
        (None, _) => "Missing",
        (Some(PodState::Ready), _) => "Up",
        (Some(PodState::Decommissioning), _) => "Leaving",
        (Some(PodState::Terminating), _) => "Terminating",
        (Some(PodState::Error), _) => "Failed",
        (Some(PodState::Pending), _) => "Pending",
        (_, Some(NodeState::Starting)) if is_member => "Starting",
        (_, Some(NodeState::Starting)) => "Joining",
        (_, Some(NodeState::Started | NodeState::StartedNotReady)) => "Down",
        _ => "Waiting",
    }
}

fn pending_restart(manifest: &Manifest, report: &Report, name: &str) -> Option<Restart> {
    let restart = report.restarts.as_ref()?.get(name)?;
    // The operator may have other settings than this command, and then builds other pods.
    let is_confirmed =
        manifest.status.is_true(if restart.is_held { ConditionType::RequiresUpdate } else { ConditionType::Updating });
    let held = restart.is_held || manifest.is_paused();
    (restart.is_asked_for || is_confirmed).then_some(Restart { reason: restart.reason, held })
}

fn last_verification(backups: &[Arc<MedusaBackup>]) -> Option<Verification> {
    let verified = backups.iter().filter_map(|backup| {
        Some(Verification { backup: backup.name_any(), outcome: backup.status.as_ref()?.verification.clone()? })
    });
    verified.max_by_key(|it| it.outcome.time.0)
}

fn last_backup(backups: &[Arc<MedusaBackup>]) -> Option<Backup> {
    let finished = backups.iter().filter_map(|backup| {
        let status = backup.status.as_ref()?;
        let finish_time = status.progress.finish_time.clone()?;
        Some(Backup { name: backup.name_any(), finish_time, size: status.total_size.clone() })
    });
    finished.max_by_key(|backup| backup.finish_time.0)
}
