//! What can go wrong with a node.

use super::{Testbed, pod};
use crate::model::Target;
use crate::plan::snapshot::Probe;

impl Testbed {
    /// Its StatefulSet makes another.
    pub fn lose_pod(&mut self, name: &str) -> &mut Self {
        let target = Target::of(&*self.pod_mut(name));
        self.simulator.delete(&target);
        self.simulator.gossip();
        self
    }

    /// Takes the node down, and keeps its pod from being scheduled until it is freed.
    pub fn strand(&mut self, name: &str) {
        self.stranded.insert(pod(name));
        self.lose_pod(name).tick();
    }

    /// Keeps a start or a decommission in the pod from ending until it is freed.
    pub fn stall(&mut self, name: &str) -> &mut Self {
        self.simulator.stalled.insert(pod(name));
        self
    }

    pub fn free(&mut self, name: &str) -> &mut Self {
        self.simulator.stalled.remove(&pod(name));
        if self.stranded.remove(&pod(name)) {
            self.pod_mut(name).obstacle = None;
        }
        self
    }

    /// Cassandra exits, and its pod stays.
    pub fn kill(&mut self, name: &str) -> &mut Self {
        self.simulator.halt(&pod(name));
        self.simulator.gossip();
        self.world_mut().probes.insert(pod(name), Probe::Died);
        self.pod_mut(name).ready_since = None;
        self
    }

    /// Empties the disk under the PVC, and ends any pod.
    pub fn wipe(&mut self, name: &str) -> &mut Self {
        if self.world().objects.pods.contains_key(&pod(name)) {
            self.lose_pod(name);
        }
        let volume = Target::of(&*self.pvc_mut(name)).uid;
        self.simulator.volumes.remove(&volume);
        self
    }

    pub fn lose_pvc(&mut self, name: &str) -> &mut Self {
        let target = Target::of(&*self.wipe(name).pvc_mut(name));
        self.simulator.delete(&target);
        self
    }

    /// For when no disk is left that remembers the members.
    pub fn forget_ring(&mut self) {
        self.simulator.ring.clear();
        self.simulator.passwords.clear();
        self.simulator.gossip();
    }

    pub fn lose_status(&mut self) -> &mut Self {
        *self.status_mut() = Default::default();
        self
    }

    /// Changes what gossip tells of the node's member.
    pub fn set_load(&mut self, name: &str, bytes: u64) {
        self.simulator.member_in(&pod(name)).unwrap().load = Some(bytes);
        self.simulator.gossip();
    }
}
