//! Which member a pod's volume stands for, from what was recorded and what the volume was found to hold.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::net::IpAddr;

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::{Disk, Pod, Probe, World};
use crate::api::{RecordedVolume, keys};
use crate::model::Metadata;
use crate::model::record::{Leaving, Record};
use crate::model::restore::Phase;
use crate::model::ring::{Endpoint, JobState, Ring, is_address};

/// Stands for the host ID of a restored volume until its node has shown it.
pub const UNKNOWN_HOST_ID: &str = "unknown";

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Empty,
    /// It set out to join from this address, and is not known to have arrived.
    Joining(IpAddr),
    Member(String),
    /// This host ID was a member under the node's name, and its data is gone.
    LostVolume(String),
    /// It was asked to leave the ring, and peers have seen it go.
    Left,
}

pub fn of(world: &World, name: &str, pod: Option<&Pod>, claim: Option<&PersistentVolumeClaim>) -> Identity {
    // An interrupted replacement leaves files behind, and is no member for that.
    let has_set_out = world.record_of(name).joining_from().is_some();
    match (recorded(world, name, claim), pod.and_then(|pod| disk(world, pod))) {
        (Identity::Member(id), Some(Disk::Empty)) if id != UNKNOWN_HOST_ID => Identity::LostVolume(id),
        (Identity::LostVolume(id), Some(Disk::Data)) if !has_set_out => Identity::Member(id),
        (identity, _) => identity,
    }
}

/// The data check's finding holds until Cassandra is launched in the pod.
fn disk(world: &World, pod: &Pod) -> Option<Disk> {
    let was_launched = pod.metadata.record().launched_at_restart().is_some()
        || matches!(world.probes.get(pod.metadata.name()), Some(Probe::Answers | Probe::Died));
    pod.disk.filter(|_| !was_launched && pod.metadata.deletion_timestamp.is_none())
}

fn recorded(world: &World, name: &str, claim: Option<&PersistentVolumeClaim>) -> Identity {
    let record = world.record_of(name);
    if record.leaving() == Some(Leaving::Left) {
        return Identity::Left;
    }
    if let Some(restore) = world.restores.in_phase(Phase::Starting)
        && restore.restored.get(name).is_some_and(|it| claim.is_some_and(|claim| claim.metadata.uid == it.claim))
        && record.restore_key() != Some(&restore.key())
    {
        return Identity::Member(UNKNOWN_HOST_ID.into());
    }
    if let Some(id) = record.host_id() {
        return Identity::Member(id.into());
    }
    if let Some(id) = record.lost_member() {
        return Identity::LostVolume(id.into());
    }
    if let Some(status) = world.manifest.status.node_statuses.get(name)
        && let Some(id) = status.host_id.clone().filter(|id| !id.is_empty())
    {
        // cass-operator recorded no claim, so there the claim of that name is trusted unless it was replacing the node.
        let is_in_doubt = world.manifest.status.node_replacements.iter().any(|listed| listed == name)
            && world.objects.pods.get(name).is_none_or(|pod| pod.ready_since.is_none());
        let same_claim = match (status.volume(), claim) {
            (RecordedVolume::Unrecorded, Some(_)) => !is_in_doubt,
            (RecordedVolume::Claim(uid), Some(claim)) => claim.metadata.uid.as_deref() == Some(uid),
            (RecordedVolume::Lost, _) | (_, None) => false,
        };
        return if same_claim { Identity::Member(id) } else { Identity::LostVolume(id) };
    }
    of_empty(record)
}

pub fn of_empty(record: Record) -> Identity {
    record.joining_from().map_or(Identity::Empty, Identity::Joining)
}

pub fn last_address(world: &World, name: &str) -> Option<IpAddr> {
    let in_status = || world.manifest.status.node_statuses.get(name)?.ip.as_ref()?.parse().ok();
    world.record_of(name).ring_address().or_else(in_status)
}

impl World {
    /// Takes the ring as the nodes report it, and adds the host IDs that gossip has forgotten.
    pub fn set_ring(&mut self, mut ring: Ring) {
        ring.name_absent(|address| last_at(self, address));
        self.ring = ring;
    }
}

/// The host ID of the one member that was last recorded at this address. Claims are more up to date than status.
fn last_at(world: &World, address: IpAddr) -> Option<String> {
    let claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| world.is_of_cluster(claim));
    let mut records: Vec<_> =
        claims.filter_map(|claim| claim.record().member().zip(claim.record().ring_address())).collect();
    let on_claims: BTreeSet<_> = records.iter().map(|(id, _)| *id).collect();
    let statuses = world.siblings.iter().chain([&world.manifest]).flat_map(|it| it.status.node_statuses.values());
    let in_status = statuses.filter_map(|status| Some((status.host_id.as_deref()?, status.ip.as_ref()?.parse().ok()?)));
    records.extend(in_status.filter(|(id, _)| !on_claims.contains(id)));
    records.retain(|(id, at)| *at == address && !["", UNKNOWN_HOST_ID].contains(id) && !is_address(id));
    let (first, _) = records.first()?;
    records.iter().all(|(id, _)| id == first).then(|| first.to_string())
}

/// Whether a lost member has no place in the ring for a replacement to take.
pub fn is_out_of_ring(world: &World, host_id: &str, cluster_has_data: bool) -> bool {
    let is_unlisted = world.ring.member(host_id).is_none() && (world.ring.is_known() || !cluster_has_data);
    // A member that was only ever known by its address is known from the ring alone.
    let may_forget = world.lists(keys::FORGET_NODES, host_id) || (is_address(host_id) && world.ring.is_known());
    world.ring.has_seen_leave(host_id) || (is_unlisted && may_forget)
}

/// For a member that was asked to leave. Gossip forgets LEFT after three days and in a full stop. That its peers no
/// longer list the member then needs a second witness: the node's own job, or the user.
pub fn has_left(world: &World, pod: &str, host_id: &str) -> bool {
    let is_confirmed =
        world.decommissions.get(pod) == Some(&JobState::Done) || world.lists(keys::FORGET_NODES, host_id);
    world.ring.has_seen_leave(host_id) || (is_unlisted(world, host_id) && is_confirmed)
}

/// Whether the ring is known, and has no entry that could be this member's.
pub fn is_unlisted(world: &World, host_id: &str) -> bool {
    world.ring.is_known() && world.ring.member(host_id).is_none() && !world.ring.endpoints().any(Endpoint::is_nameless)
}
