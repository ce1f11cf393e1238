//! Mishaps with where a pod comes back: at another member's address, or nowhere.

use std::net::IpAddr;

use super::ring::{Disk, Status};
use super::{PodName, World};

impl World {
    pub fn swap_addresses(&mut self, a: &PodName, b: &PodName) {
        self.faults(a).next_address = Some(self.last_home(b).0);
        self.faults(b).next_address = Some(self.last_home(a).0);
    }

    /// The address that the next pod of this name is due is still another pod's.
    pub fn awaits_address(&mut self, pod: &PodName) -> bool {
        let address = self.faults(pod).next_address;
        self.nodes.values().any(|node| Some(node.address) == address)
    }

    pub fn strand_volume(&mut self, pod: &PodName) {
        self.faults(pod).stranded_volume = Some(self.last_home(pod).1.clone());
    }

    fn last_home(&self, pod: &PodName) -> &(IpAddr, String) {
        self.homes.get(pod).unwrap_or_else(|| panic!("{pod} has never run"))
    }

    /// Whether a returning member can have its address. Cassandra gives up if a peer knows another host ID there.
    pub(super) fn claim_address(&mut self, pod: &PodName, disk: &Disk) -> bool {
        let address = self.nodes[pod].address;
        let has_peer = self.nodes.values().any(|node| node.ring() == Some(disk.ring) && node.gossips());
        let endpoints = &mut self.rings[disk.ring].endpoints;
        let other = endpoints.get(&address).filter(|other| other.host_id != disk.host_id);
        if other.is_none_or(|other| matches!(other.status, Status::Left { .. })) {
            return true;
        }
        let former = endpoints.iter().find(|(_, it)| it.member && it.host_id == disk.host_id).map(|(at, _)| *at);
        let (Some(former), false) = (former, has_peer) else { return false };
        // Nobody can object. The two entries trade places, so that the other member stays in the ring.
        let (own, other) = (endpoints[&former].clone(), endpoints[&address].clone());
        endpoints.extend([(address, own), (former, other)]);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::Phase;
    use super::super::testbed::{Testbed, address, pod};

    /// Brings the pod of `host` back on its volume, at the address of `at`.
    fn relaunch(bed: &mut Testbed, host: u8, at: u8) {
        bed.world.remove_node(&pod(host));
        bed.world.add_node(&pod(host), address(at), host.to_string(), bed.config.clone());
        bed.world.launch(&pod(host), None);
    }

    #[test]
    fn swapped_members_die_until_one_has_a_fresh_address() {
        let mut bed = Testbed::with_ring(&[2, 3, 4]);
        let members = bed.members();
        relaunch(&mut bed, 3, 4);
        relaunch(&mut bed, 4, 3);
        bed.run_to(3, None);
        bed.run_to(4, None);
        relaunch(&mut bed, 3, 5);
        bed.run_to(3, Phase::Serving);
        bed.wait(60);
        relaunch(&mut bed, 4, 3);
        bed.run_to(4, Phase::Serving);
        assert_eq!(bed.members(), members);
    }

    #[test]
    fn a_swap_goes_unnoticed_when_the_whole_ring_was_down() {
        let mut bed = Testbed::with_ring(&[2, 3]);
        let members = bed.members();
        bed.world.remove_node(&pod(2));
        for (host, at) in [(3, 2), (2, 3)] {
            relaunch(&mut bed, host, at);
            bed.run_to(host, Phase::Serving);
        }
        assert_eq!(bed.members(), members);
    }
}
