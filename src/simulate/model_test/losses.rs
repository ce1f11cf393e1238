//! Pods, volumes, status and joins that are lost.

use super::Run;
use crate::model::Metadata;
use crate::model::ring::{Endpoint, State};

impl Run {
    fn pods(&self) -> Vec<String> {
        self.bed.simulator.own_pods().iter().map(|pod| pod.metadata.name().into()).collect()
    }

    fn befall(&mut self, what: &str, pods: Vec<String>) -> Option<String> {
        let pod = self.random.choice(pods)?;
        self.diary.push(format!("{what} {pod}"));
        Some(pod)
    }

    pub(super) fn lose_a_pod(&mut self) {
        self.befall("LOST", self.pods()).map(|pod| self.bed.lose_pod(&pod));
    }

    pub(super) fn lose_every_pod(&mut self) {
        self.diary.push(format!("LOST every pod of {}", self.datacenter()));
        self.pods().iter().for_each(|pod| _ = self.bed.lose_pod(pod));
    }

    pub(super) fn strand_a_pod(&mut self) {
        if let Some(pod) = self.befall("STRANDED", self.pods()) {
            self.bed.lose_pod(&pod).faults.stranded.insert(pod);
        }
    }

    /// Kills the joiner, or fails its stream.
    pub(super) fn interrupt_a_join(&mut self) {
        let mut pods = self.pods();
        pods.retain(|pod| self.member(pod).is_some_and(|it| it.state == State::Joining));
        if self.random.bool() || !self.bed.simulator.ring.iter().any(Endpoint::is_up) {
            self.befall("KILLED", pods).map(|pod| self.bed.kill(&pod));
        } else {
            self.befall("BROKE the join of", pods).map(|pod| self.bed.break_join(&pod));
        }
    }

    pub(super) fn forget_who_left(&mut self) {
        self.diary.push("FORGOT who left".into());
        self.bed.forget_who_left();
    }

    /// Wipes a disk under its PVC, or deletes the PVC. Another member of the datacenter always keeps its data.
    pub(super) fn lose_a_volume(&mut self) {
        let world = self.bed.world();
        let claims = world.objects.claims.values().filter(|claim| world.is_ours(&claim.metadata));
        let pods: Vec<_> = claims.map(|claim| claim.metadata.name().replace("server-data-", "")).collect();
        let Some(pod) = self.random.choice(pods) else { return };
        let (own, is_wiped) = (self.member(&pod).map(|it| it.host_id), self.random.bool());
        let stays =
            |it: &Endpoint| it.state == State::Normal && Some(&it.host_id) != own.as_ref() && self.has_volume(it);
        if self.bed.simulator.ring.iter().filter(|it| it.datacenter == self.datacenter()).any(stays) {
            self.diary.push(format!("{} the volume of {pod}", if is_wiped { "WIPED" } else { "DELETED" }));
            _ = if is_wiped { self.bed.wipe(&pod) } else { self.bed.lose_pvc(&pod) };
        }
    }

    pub(super) fn lose_status(&mut self) {
        self.diary.push(format!("LOST the status of {}", self.datacenter()));
        self.bed.lose_status();
    }

    fn has_volume(&self, member: &Endpoint) -> bool {
        let claims = self.bed.simulator.world.objects.claims.values();
        claims
            .filter_map(|claim| self.bed.simulator.volumes.get(claim.metadata.uid.as_ref()?))
            .any(|id| *id == member.host_id)
    }

    pub(super) fn lost_members(&self) -> Vec<Endpoint> {
        let members = self.bed.simulator.ring.iter().filter(|it| !matches!(it.state, State::Left | State::Joining));
        members.filter(|it| !self.has_volume(it)).cloned().collect()
    }
}
