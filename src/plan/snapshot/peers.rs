//! Which datacenters in other namespaces are of our cluster.
//!
//! A name is no evidence: unrelated clusters share one, and one namespace must not be able to hold up another.

use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;

use super::{Link, Peer, World};
use crate::api::Manifest;

/// Within this time of its launch, a node that is really joining shows in gossip.
const UNTIL_GOSSIPED: Duration = Duration::from_secs(120);

impl Peer {
    /// Whether what its objects say of its nodes counts. A mere claim does only until gossip would show its first node.
    pub(super) fn is_believed(&self, now: Timestamp) -> bool {
        let launched = self.manifest.status.last_server_node_started.as_ref();
        self.link != Link::TheirSeed
            || launched.is_some_and(|time| now.duration_since(time.0).unsigned_abs() < UNTIL_GOSSIPED)
    }

    pub fn name_of(&self, pod: &str) -> String {
        format!("{}/{pod}", self.manifest.namespace().unwrap_or_default())
    }
}

impl World {
    pub fn link_to(&self, other: &Manifest) -> Option<Link> {
        let mut host_ids = other.status.node_statuses.values().filter_map(|node| node.host_id.as_ref());
        let mut their_seeds = other.spec.iter().flat_map(|spec| &spec.additional_seeds);
        if host_ids.any(|id| self.ring.member(id).is_some()) {
            Some(Link::Ring)
        } else if self.outside_seeds().into_iter().any(|seed| leads_to(seed, other)) {
            Some(Link::OurSeed)
        } else {
            their_seeds.any(|seed| leads_to(seed, &self.manifest)).then_some(Link::TheirSeed)
        }
    }
}

/// Whether the seed is the address of one of the datacenter's nodes, or the name of a Service or a pod in its
/// namespace.
fn leads_to(seed: &str, datacenter: &Manifest) -> bool {
    let in_cluster = seed.split(".svc").next().unwrap_or(seed);
    in_cluster.rsplit_once('.').map(|(_, namespace)| namespace) == datacenter.metadata.namespace.as_deref()
        || datacenter.status.node_statuses.values().any(|node| node.ip.as_deref() == Some(seed))
}
