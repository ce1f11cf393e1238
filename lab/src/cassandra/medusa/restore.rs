//! What a restore does to a volume and to the ring.

use std::net::IpAddr;

use super::RestoreContainer;
use super::storage::NodeBackup;
use crate::cassandra::ring::{Disk, Endpoint, Ring, Status};
use crate::cassandra::{Allowance, Config, Node, PodName, World};

/// Another node's data, on which Cassandra has yet to start.
pub struct Transplant {
    ring: usize,
    tokens: Vec<i64>,
    /// Tells the pod whose cassandra.yaml has the tokens from its successors.
    address: IpAddr,
}

impl World {
    pub(super) fn restore_in_place(&mut self, container: &RestoreContainer, backup: NodeBackup) {
        let ring = &mut self.rings[backup.ring];
        (ring.roles, ring.keyspaces) = (backup.roles, backup.keyspaces);
        let host_id = backup.member.host_id.clone();
        if ring.member(&host_id).is_none() {
            // It has left or been replaced since, which the restored peers do not know.
            ring.endpoints.retain(|_, other| other.pod != *container.pod);
            let (status, dead_from) = (Status::Shutdown(self.now), Some(self.now));
            let member = Endpoint { status, dead_from, rpc_ready: Some(false), ..backup.member };
            ring.endpoints.insert(container.address, member);
        }
        self.disks.insert(container.volume.into(), Disk { ring: backup.ring, host_id });
        let files = self.files.entry(container.volume.into()).or_default();
        (files.content, files.transplant) = (backup.content, None);
    }

    pub(super) fn transplant(&mut self, container: &RestoreContainer, config: &Config, backup: NodeBackup) {
        let ring = self.ring_for_transplant(&container.pod.namespace, config, &backup);
        self.rings[ring].endpoints.retain(|_, old| old.pod != *container.pod);
        self.disks.remove(container.volume);
        let files = self.files.entry(container.volume.into()).or_default();
        files.content = backup.content;
        files.transplant = Some(Transplant { ring, tokens: backup.member.tokens, address: container.address });
    }

    /// The nodes of a cluster that restore the same backup meet in a new ring, whatever their keys.
    fn ring_for_transplant(&mut self, namespace: &str, config: &Config, backup: &NodeBackup) -> usize {
        let origin = (namespace.to_owned(), backup.name.clone());
        let awaited = self.files.values().filter_map(|files| Some(files.transplant.as_ref()?.ring));
        let of_cluster = |ring: &usize| {
            let is_here = self.medusa.origins.get(ring).is_some_and(|(home, _)| home == namespace);
            is_here && self.rings[*ring].cluster == config.cluster
        };
        let earlier: Vec<_> = awaited.chain(self.disks.values().map(|disk| disk.ring)).filter(of_cluster).collect();
        if let Some(ring) = earlier.iter().find(|ring| self.medusa.origins[*ring] == origin) {
            return *ring;
        }
        let mut ring = Ring { keyspaces: backup.keyspaces.clone(), ..Ring::founded_by(config) };
        if let Some(old) = self.ring_of(namespace, &config.cluster).or(earlier.first().copied()) {
            ring.roles = self.rings[old].roles.clone();
        }
        self.medusa.origins.insert(self.rings.len(), origin);
        self.rings.push(ring);
        self.rings.len() - 1
    }

    pub(in crate::cassandra) fn holds_transplant(&self, pod: &PodName) -> bool {
        self.files_of(pod).is_some_and(|files| files.transplant.is_some())
    }

    /// Cassandra's first start on another node's data makes it a member, with no bootstrap.
    pub(in crate::cassandra) fn adopt_transplant(&mut self, pod: &PodName) -> Disk {
        let node = &self.nodes[pod];
        let transplant = self.files.get_mut(&node.volume).and_then(|files| files.transplant.take());
        let Transplant { ring, tokens, address } = transplant.expect("the node holds a transplant");
        let mut member = Endpoint { member: true, ..Endpoint::new(pod, &node.config, Status::Normal) };
        if address == node.address {
            member.tokens = tokens;
        } else {
            self.referee.violations.push(format!("{pod} started on restored data whose tokens were lost with a pod"));
        }
        let disk = Disk { ring, host_id: member.host_id.clone() };
        self.rings[ring].endpoints.insert(node.address, member);
        self.disks.insert(node.volume.clone(), disk.clone());
        disk
    }

    pub(super) fn judge_restore(&mut self, pod: &PodName, config: &Config, key: &str) {
        let runs_on_old_data = |(other, node): &(&PodName, &Node)| {
            let marker = self.files_of(other).and_then(|files| files.marker.as_deref());
            let place = (&other.namespace, &node.config.cluster, &node.config.datacenter);
            place == (&pod.namespace, &config.cluster, &config.datacenter) && node.jvm.is_some() && marker != Some(key)
        };
        let other = self.nodes.iter().find(runs_on_old_data);
        if let Some((other, _)) = other.filter(|_| !self.referee.allowed.contains(&Allowance::RollingRestore)) {
            self.referee.violations.push(format!("{pod} was restored while {other} ran on data that was not"));
        }
    }
}
