//! The cluster's datacenters in other namespaces.
//!
//! A name is no evidence: unrelated clusters share one, and one namespace must not be able to hold up another.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::{Named, Pod, World};
use crate::api::Manifest;

/// Within this time of its launch, a node that is really joining shows in gossip.
const UNTIL_GOSSIPED: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Peer {
    pub manifest: Arc<Manifest>,
    /// Those with the cluster's label in its namespace.
    pub pods: Named<Pod>,
    pub claims: Named<PersistentVolumeClaim>,
}

impl World {
    /// Whether a datacenter with our cluster's name is in our ring, or one of the two has the other for a seed.
    pub fn is_peer(&self, other: &Manifest) -> bool {
        let mut their_seeds = other.spec.iter().flat_map(|spec| &spec.additional_seeds);
        self.is_in_ring(other) || self.seeds_from(other) || their_seeds.any(|seed| leads_to(seed, &self.manifest))
    }

    /// Only who is in the ring can know its host IDs.
    pub fn is_in_ring(&self, other: &Manifest) -> bool {
        let mut host_ids = other.status.node_statuses.values().filter_map(|node| node.host_id.as_ref());
        host_ids.any(|id| self.ring.member(id).is_some())
    }

    /// Whether what the peer's objects say of its nodes is believed. A datacenter that merely has us for a seed is
    /// believed only until gossip would show its first node.
    pub(super) fn trusts(&self, peer: &Manifest) -> bool {
        let launched = peer.status.last_server_node_started.as_ref().map(|time| time.0);
        let is_recent = launched.is_some_and(|time| self.now.duration_since(time).unsigned_abs() < UNTIL_GOSSIPED);
        is_recent || self.is_in_ring(peer) || self.seeds_from(peer)
    }

    fn seeds_from(&self, other: &Manifest) -> bool {
        self.outside_seeds().into_iter().any(|seed| leads_to(seed, other))
    }
}

/// Whether the seed is the address of one of the datacenter's nodes, or the name of a Service or a pod in its namespace.
fn leads_to(seed: &str, datacenter: &Manifest) -> bool {
    let in_cluster = seed.split(".svc").next().unwrap_or(seed);
    in_cluster.rsplit_once('.').map(|(_, namespace)| namespace) == datacenter.metadata.namespace.as_deref()
        || datacenter.status.node_statuses.values().any(|node| node.ip.as_deref() == Some(seed))
}
