//! One picture of each node, from its pod, its data claim, its management API and the ring.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod};

use super::{PodFacts, Probe, World};
use crate::api::{DatacenterSpec, keys};
use crate::model::names::{DATA_VOLUME, data_claim, label_value, pod_of_claim, split_ordinal};
use crate::model::restore::Phase;
use crate::model::ring::State;
use crate::model::{self, Datacenter, Metadata, Names};

/// Stands for the host ID of a restored volume until its node has shown it.
const UNKNOWN_HOST_ID: &str = "unknown";

pub struct Node<'w> {
    /// The name of its pod.
    pub name: String,
    pub rack: String,
    pub ordinal: i32,
    pub pod: Option<&'w Pod>,
    pub claim: Option<&'w PersistentVolumeClaim>,
    pub identity: Identity,
    pub process: Process,
    /// Peers see it alive, NORMAL and serving CQL, its pod is Ready, and it answers.
    pub up: bool,
    /// Whether the datacenter is meant to have this node.
    pub wanted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Empty,
    /// It set out to join from this address, and is not known to have arrived.
    Joining(IpAddr),
    Member(String),
    /// This host ID was a member under the node's name, and its data is gone.
    LostVolume(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Process {
    NoPod,
    Terminating,
    /// The cassandra container is not running.
    Pending,
    Unreachable(String),
    /// The management API waits to be told to launch Cassandra.
    Idle,
    Starting,
    /// Cassandra is gone, for this reason.
    Dead(String),
    Running,
}

impl Node<'_> {
    pub fn host_id(&self) -> Option<&str> {
        match &self.identity {
            Identity::Member(id) | Identity::LostVolume(id) => Some(id),
            Identity::Empty | Identity::Joining(_) => None,
        }
    }

    pub fn awaits_host_id(&self) -> bool {
        self.host_id() == Some(UNKNOWN_HOST_ID)
    }

    pub fn is_member(&self) -> bool {
        matches!(self.identity, Identity::Member(_))
    }

    /// Whether the ring has, or may have, a place for this node.
    pub fn has_place(&self) -> bool {
        self.identity != Identity::Empty
    }

    /// Whether there is evidence that Cassandra does not serve. Not being `up` may mean only that we cannot see it.
    pub fn is_surely_down(&self) -> bool {
        match self.process {
            Process::Running => false,
            Process::Starting | Process::Unreachable(_) => {
                !self.may_be_joining() && self.pod.is_some_and(|pod| pod.ready_since().is_none())
            }
            Process::NoPod | Process::Terminating | Process::Pending | Process::Idle | Process::Dead(_) => true,
        }
    }

    pub fn may_be_joining(&self) -> bool {
        matches!(self.identity, Identity::Joining(_))
            && matches!(self.process, Process::Starting | Process::Running | Process::Unreachable(_))
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.pod?.address()
    }
}

/// A datacenter's nodes, by rack in the spec's order and then by ordinal.
pub struct Nodes<'w>(Vec<Node<'w>>);

impl<'w> std::ops::Deref for Nodes<'w> {
    type Target = [Node<'w>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'w> Nodes<'w> {
    pub fn observe(world: &'w World, spec: &DatacenterSpec, names: &Names) -> Self {
        let racks = model::racks(spec);
        let rack_name = |label: Option<&str>| {
            let label = label.unwrap_or_default();
            racks.iter().find(|rack| label_value(&rack.name) == label).map_or(label, |rack| &rack.name).to_owned()
        };
        let mut found: BTreeMap<&str, String> = BTreeMap::new();
        for (name, status) in &world.manifest.status.node_statuses {
            let by_name = racks
                .iter()
                .find(|rack| split_ordinal(name).is_some_and(|(set, _)| set == names.stateful_set(&rack.name)));
            found.extend(
                by_name.map(|rack| rack.name.clone()).or(status.rack.clone()).map(|rack| (name.as_str(), rack)),
            );
        }
        let claims = world.objects.claims.values().map(|claim| &claim.metadata);
        let claims = claims.filter_map(|claim| Some((pod_of_claim(claim.name(), DATA_VOLUME)?, claim)));
        // An additional volume can be called server-data-something, and other workloads can carry our labels.
        let stem = names.stateful_set("");
        let stem = stem.trim_end_matches("-sts");
        for (name, object) in claims.chain(world.objects.pods.iter().map(|(name, pod)| (name.as_str(), &pod.metadata)))
        {
            if world.is_ours(object) && name.starts_with(stem) {
                found.insert(name, rack_name(object.label(keys::RACK)));
            }
        }
        let mut nodes = Self(found.into_iter().filter_map(|(name, rack)| observe(world, name, rack)).collect());
        nodes.learn_host_ids(world, names);
        nodes.sort(&racks);
        nodes
    }

    /// Marks the nodes that racks of these sizes have, and adds those that do not exist yet.
    pub fn want(&mut self, dc: &Datacenter, sizes: &[i32]) {
        self.want_none();
        let known: BTreeMap<String, usize> = self.iter().map(|node| node.name.clone()).zip(0..).collect();
        for (rack, size) in dc.racks.iter().zip(sizes) {
            let set = dc.names.stateful_set(&rack.name);
            for ordinal in 0..*size {
                let name = format!("{set}-{ordinal}");
                match known.get(&name) {
                    Some(index) => self.0[*index].wanted = true,
                    None => self.0.push(Node {
                        name,
                        rack: rack.name.clone(),
                        ordinal,
                        pod: None,
                        claim: None,
                        identity: Identity::Empty,
                        process: Process::NoPod,
                        up: false,
                        wanted: true,
                    }),
                }
            }
        }
        self.sort(&dc.racks);
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Node<'w>> + Clone {
        self.iter().filter(|node| node.wanted)
    }

    pub fn of_rack<'a>(&'a self, rack: &'a str) -> impl Iterator<Item = &'a Node<'w>> + Clone {
        self.iter().filter(move |node| node.rack == rack)
    }

    pub fn want_none(&mut self) {
        self.0.iter_mut().for_each(|node| node.wanted = false);
    }

    /// Takes account of pods that the plan deletes.
    pub fn terminate(&mut self, names: &[String]) {
        self.0
            .iter_mut()
            .filter(|node| names.contains(&node.name))
            .for_each(|node| node.process = Process::Terminating);
    }

    pub fn members_are_up(&self) -> bool {
        self.wanted().all(|node| node.up || node.host_id().is_none())
    }

    pub fn all_up(&self) -> bool {
        self.wanted().all(|node| node.up)
    }

    fn sort(&mut self, racks: &[crate::api::Rack]) {
        self.0.sort_by_cached_key(|node| {
            (racks.iter().position(|rack| rack.name == node.rack), node.rack.clone(), node.ordinal)
        });
    }

    /// Takes host IDs from the ring. An address can pass from one pod to another, so an ID that belongs to another
    /// node is never taken.
    fn learn_host_ids(&mut self, world: &World, names: &Names) {
        let taken: BTreeSet<String> = self.iter().filter_map(|node| node.host_id().map(String::from)).collect();
        for node in &mut self.0 {
            let running = node.address().filter(|_| node.process == Process::Running);
            let address = match node.identity {
                // It can have joined and died before anyone looked.
                Identity::Joining(from) => running.or(Some(from)),
                _ => running,
            };
            let Some(address) = address else { continue };
            let arrived = world.ring.at(address).find(|endpoint| {
                let in_ring = match running {
                    Some(_) => endpoint.state == State::Normal && endpoint.alive,
                    None => matches!(endpoint.state, State::Normal | State::Shutdown),
                };
                in_ring
                    && endpoint.datacenter == names.datacenter
                    && endpoint.rack == node.rack
                    && !endpoint.host_id.is_empty()
            });
            if let Some(endpoint) = arrived.filter(|endpoint| !taken.contains(&endpoint.host_id)) {
                node.identity = match node.host_id().filter(|former| world.ring.has_member(former)) {
                    Some(former) => Identity::LostVolume(former.into()),
                    None => Identity::Member(endpoint.host_id.clone()),
                };
            }
            let ready = node.pod.is_some_and(|pod| pod.ready_since().is_some());
            node.up = running.is_some() && ready && node.is_member() && world.ring.sees_up(address);
            node.wanted |= node.is_member();
        }
    }
}

fn observe<'w>(world: &'w World, name: &str, rack: String) -> Option<Node<'w>> {
    let (_, ordinal) = split_ordinal(name).filter(|(set, _)| set.ends_with("-sts"))?;
    let pod = world.objects.pods.get(name).map(AsRef::as_ref);
    let claim = world.objects.claims.get(&data_claim(name)).map(AsRef::as_ref);
    let identity = identity(world, name, claim);
    let process = pod.map_or(Process::NoPod, |pod| process(pod, world.probes.get(name)));
    let wanted = identity != Identity::Empty;
    Some(Node { name: name.into(), rack, ordinal, pod, claim, identity, process, up: false, wanted })
}

fn identity(world: &World, name: &str, claim: Option<&PersistentVolumeClaim>) -> Identity {
    let recorded = |key| claim?.metadata.annotation(key);
    if let Some(restore) = world.restores.in_phase(Phase::Starting)
        && restore.restored.contains_key(name)
        && recorded(keys::RESTORE_KEY) != Some(&restore.key())
        && claim.is_some_and(|claim| claim.metadata.deletion_timestamp.is_none())
    {
        return Identity::Member(UNKNOWN_HOST_ID.into());
    }
    if let Some(id) = recorded(keys::HOST_ID) {
        return Identity::Member(id.into());
    }
    if let Some(status) = world.manifest.status.node_statuses.get(name)
        && let Some(id) = status.host_id.clone().filter(|id| !id.is_empty())
    {
        // cass-operator recorded no claim, so there the claim of that name is trusted.
        let same_claim =
            claim.is_some_and(|claim| status.claim_uid.is_none() || status.claim_uid == claim.metadata.uid);
        return if same_claim { Identity::Member(id) } else { Identity::LostVolume(id) };
    }
    recorded(keys::JOINING_FROM).and_then(|address| address.parse().ok()).map_or(Identity::Empty, Identity::Joining)
}

fn process(pod: &Pod, probe: Option<&Probe>) -> Process {
    if pod.metadata.deletion_timestamp.is_some() {
        return Process::Terminating;
    }
    let launched_at = pod.metadata.annotation(keys::LAUNCHED_AT_RESTART).and_then(|count| count.parse::<i32>().ok());
    match (probe, launched_at, pod.metadata.annotation(keys::START_REFUSED)) {
        (None, ..) => Process::Pending,
        (Some(Probe::Answers), ..) => Process::Running,
        (Some(Probe::Unreachable(cause)), ..) => Process::Unreachable(cause.clone()),
        (Some(Probe::Died), ..) => Process::Dead("Cassandra exited".into()),
        (_, _, Some(refusal)) => Process::Dead(format!("Cassandra could not be launched ({refusal})")),
        // The old container's pid file is still there, and can make the API believe that Cassandra runs.
        (_, Some(count), _) if count < pod.restarts() => Process::Dead("Cassandra's container restarted".into()),
        (Some(Probe::Silent), Some(_), _) => Process::Starting,
        (Some(Probe::Silent | Probe::NoProcess), ..) => Process::Idle,
    }
}
