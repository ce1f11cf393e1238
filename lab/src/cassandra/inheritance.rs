//! Nodes that were there before the simulation began.

use std::collections::BTreeMap;

use super::jobs::Work;
use super::ring::{Disk, Endpoint, Ring, Status};
use super::{Phase, PodName, Request, Role, World};

/// What a volume holds already, and what its first pod is found doing.
#[derive(Clone, Debug)]
pub struct Inheritance {
    /// Without one, a node that serves gets a random one, and any other has an empty volume.
    pub host_id: Option<String>,
    pub roles: BTreeMap<String, Role>,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Cassandra has not been told to start.
    Idle,
    /// Cassandra has just been launched.
    Starting,
    Serving,
    /// It serves, and its decommission is running.
    Leaving,
}

impl World {
    /// Gives a node that was just added the past of its volume, if it has one. None of that is history.
    pub fn come_into_inheritance(&mut self, pod: &PodName) {
        let Some(Inheritance { host_id, roles, activity }) = self.inheritances.remove(&self.nodes[pod].volume) else {
            return;
        };
        if activity != Activity::Idle {
            self.spawn_jvm(pod, None);
        }
        let serves = matches!(activity, Activity::Serving | Activity::Leaving);
        if !serves && host_id.is_none() {
            return;
        }
        let ring = self.enrol_as_down(pod, host_id);
        self.rings[ring].roles.extend(roles);
        if serves {
            let jvm = self.jvm(pod);
            (jvm.phase, jvm.ring) = (Phase::Serving, Some(ring));
            let endpoint = self.endpoint(pod);
            (endpoint.status, endpoint.rpc_ready, endpoint.dead_from) = (Status::Normal, Some(true), None);
        }
        if activity == Activity::Leaving {
            self.endpoint(pod).status = Status::Leaving;
            let request = Request::new("POST", "/api/v1/ops/node/decommission?force=true");
            self.submit(pod, "decommission", &request, Work::HandOver);
        }
    }

    /// Makes the node a member that has shut down. Gives its ring.
    fn enrol_as_down(&mut self, pod: &PodName, host_id: Option<String>) -> usize {
        let node = &self.nodes[pod];
        let ring = self.ring_of(&pod.namespace, &node.config.cluster).unwrap_or_else(|| {
            self.rings.push(Ring::founded_by(&node.config));
            self.rings.len() - 1
        });
        let fresh = Endpoint::new(pod, &node.config, Status::Shutdown(self.now));
        let endpoint = Endpoint {
            host_id: host_id.unwrap_or(fresh.host_id),
            member: true,
            reports_load: true,
            rpc_ready: Some(false),
            dead_from: Some(self.now),
            ..fresh
        };
        self.disks.insert(node.volume.clone(), Disk { ring, host_id: endpoint.host_id.clone() });
        self.rings[ring].endpoints.insert(node.address, endpoint);
        ring
    }
}

#[cfg(test)]
mod tests {
    use super::super::What;
    use super::super::testbed::{Testbed, pod};
    use super::*;

    /// Nodes 2 and 3 serve, and node 4 is as given.
    fn inherited(host_id: Option<&str>, activity: Activity) -> Testbed {
        let mut bed = Testbed::new();
        let nodes = [(4, host_id, activity), (2, Some("two"), Activity::Serving), (3, None, Activity::Serving)];
        for (host, host_id, activity) in nodes {
            let inheritance = Inheritance { host_id: host_id.map(Into::into), roles: BTreeMap::new(), activity };
            bed.world.inheritances.insert(host.to_string(), inheritance);
            bed.add(host);
            bed.world.come_into_inheritance(&pod(host));
        }
        assert!(bed.world.history.is_empty());
        bed
    }

    #[test]
    fn a_serving_node_comes_back_from_a_restart_as_the_same_member() {
        let mut bed = inherited(Some("four"), Activity::Serving);
        let members = bed.members();
        assert!(members.len() == 3 && members.iter().all(|member| member.up));
        assert_eq!((members[2].host_id.as_str(), bed.status_of(4).as_str()), ("four", "NORMAL"));
        bed.restart(4);
        assert_eq!(bed.members(), members);
    }

    #[test]
    fn a_starting_node_joins_only_if_it_has_no_host_id() {
        for (host_id, deeds) in [(Some("four"), vec![What::Up]), (None, vec![What::Joined, What::Up])] {
            let mut bed = inherited(host_id, Activity::Starting);
            bed.run_to(4, Phase::Serving);
            assert_eq!((bed.deeds(4), bed.members().len()), (deeds, 3));
        }
    }

    #[test]
    fn an_idle_member_stays_down() {
        let mut bed = inherited(Some("four"), Activity::Idle);
        bed.wait(200);
        assert_eq!(bed.members().iter().map(|member| member.up).collect::<Vec<_>>(), [true, true, false]);
    }

    #[test]
    fn a_leaving_node_goes_on_to_leave() {
        let mut bed = inherited(Some("four"), Activity::Leaving);
        assert_eq!(bed.status_of(4), "LEAVING");
        bed.run_to(4, Phase::Decommissioned);
        assert_eq!((bed.status_of(4), bed.members().len()), ("LEFT".into(), 2));
    }
}
