//! Pods, volumes and status that are lost, and what the user does when the operator asks about them.

use std::sync::Arc;

use super::Run;
use crate::api::keys;
use crate::model::names::{DATA_VOLUME, data_claim, pod_of_claim};
use crate::model::ring::{Endpoint, State};
use crate::model::{ConditionType, Metadata, MetadataPatch, Reason, Target};

impl Run {
    pub(super) fn lose_a_pod(&mut self) {
        if let Some(pod) = self.random.choice(self.model.world.objects.pods.keys()).cloned() {
            self.lose_pod(&pod);
        }
    }

    pub(super) fn lose_every_pod(&mut self) {
        self.model.world.objects.pods.clone().keys().for_each(|pod| self.lose_pod(pod));
    }

    fn lose_pod(&mut self, name: &str) {
        let Some(pod) = self.model.world.objects.pods.get(name).map(|pod| Target::of(&**pod)) else { return };
        self.diary.push(format!("LOST {name}"));
        self.model.delete(&pod);
        self.model.gossip();
    }

    /// Wipes a disk under its PVC, or deletes the PVC. Another member always keeps its data.
    pub(super) fn lose_a_volume(&mut self) {
        let claims = self.model.world.objects.claims.values();
        let Some(claim) = self.random.choice(claims).map(|claim| Target::of(&**claim)) else { return };
        let (own, is_wiped) = (self.model.volumes.get(&claim.uid), self.random.bool());
        let stays = |it: &Endpoint| it.state == State::Normal && Some(&it.host_id) != own && self.has_volume(it);
        if !self.model.ring.iter().any(stays) {
            return;
        }
        self.lose_pod(pod_of_claim(&claim.name, DATA_VOLUME).unwrap());
        self.diary.push(format!("{} {}", if is_wiped { "WIPED" } else { "DELETED" }, claim.name));
        self.model.volumes.remove(&claim.uid);
        if !is_wiped {
            self.model.delete(&claim);
        }
    }

    pub(super) fn lose_status(&mut self) {
        self.diary.push("LOST the status".into());
        Arc::make_mut(&mut self.model.world.manifest).status = Default::default();
    }

    fn has_volume(&self, member: &Endpoint) -> bool {
        let claims = self.model.world.objects.claims.values();
        claims.filter_map(|claim| self.model.volumes.get(claim.metadata.uid.as_ref()?)).any(|id| *id == member.host_id)
    }

    pub(super) fn lost_members(&self) -> Vec<Endpoint> {
        let members = self.model.ring.iter().filter(|it| !matches!(it.state, State::Left | State::Joining));
        members.filter(|it| !self.has_volume(it)).cloned().collect()
    }

    /// The remedy for `UnknownMember`. The user has the member's rack from `nodetool status`.
    pub(super) fn name_a_lost_member(&mut self) {
        let (world, lost) = (&self.model.world, self.lost_members());
        let advice =
            world.manifest.status.condition(ConditionType::Ready).filter(|it| it.has_reason(Reason::UnknownMember));
        let named = advice.and_then(|advice| {
            let member = lost.iter().find(|it| advice.message.contains(&format!("={};", it.broadcast_address)))?;
            let claim = world.objects.claims.values().map(AsRef::as_ref).find(|claim| {
                let named = claim.metadata.record().lost_member();
                claim.metadata.label(keys::RACK) == Some(&member.rack)
                    && !self.model.volumes.contains_key(claim.metadata.uid.as_ref().unwrap())
                    && named.is_none_or(|id| world.ring.member(id).is_none())
            })?;
            Some((Target::of(claim), member.broadcast_address.to_string()))
        });
        if let Some((claim, address)) = named {
            self.diary.push(format!("NAMED {address} on {}", claim.name));
            self.model.patch_metadata(&claim, &MetadataPatch::default().lost_member(Some(&address)));
        }
    }

    /// A member of which no record is left has no pod to replace it if its rack has shrunk since. The user runs
    /// `nodetool removenode`.
    pub(super) fn remove_a_member_without_a_pod(&mut self) {
        let (world, lost) = (&self.model.world, self.lost_members());
        let told = world.manifest.status.condition(ConditionType::Ready).map_or("", |it| &it.message);
        let is_empty = |pod: &str| {
            let claim = world.objects.claims.get(&data_claim(pod));
            claim.is_none_or(|claim| !self.model.volumes.contains_key(claim.metadata.uid.as_ref().unwrap()))
        };
        let lacks_pods = |rack: &str| {
            let pods = world.objects.pods.iter().filter(|(_, pod)| pod.metadata.label(keys::RACK) == Some(rack));
            pods.filter(|(name, _)| is_empty(name)).count() < lost.iter().filter(|it| it.rack == rack).count()
        };
        let Some(orphan) =
            lost.iter().find(|it| told.contains(&format!(" at {} ", it.address)) && lacks_pods(&it.rack))
        else {
            return;
        };
        self.diary.push(format!("REMOVED {}", orphan.host_id));
        self.model.ring.iter_mut().filter(|it| it.host_id == orphan.host_id).for_each(|it| it.state = State::Left);
    }
}
