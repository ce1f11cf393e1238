//! What `streaminfo` lists. From the recordings `streaminfo-*`.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::api::{Request, Response};
use super::gossip::with_port;
use super::ring::Status;
use super::{Node, Phase, PodName, World};

const BYTES: u64 = 1 << 30;

impl World {
    pub(super) fn stream_info(&mut self, pod: &PodName, _: &Request) -> Response {
        let own = &self.nodes[pod];
        let mut sessions = Vec::new();
        for other in self.nodes.values().filter(|other| other.ring() == own.ring() && other.address != own.address) {
            if other.phase() == Some(Phase::Bootstrapping) && self.source_of(other) == Some(own.address) {
                sessions.push(self.session("Bootstrap", other, true));
            } else if self.is_handing_over(own) && other.phase() == Some(Phase::Serving) {
                sessions.push(self.session("Unbootstrap", other, true));
            } else if self.is_handing_over(other) {
                sessions.push(self.session("Unbootstrap", other, false));
            }
        }
        let plan = (!sessions.is_empty()).then(|| json!({"00000000-0000-1000-8000-000000000000": sessions}));
        Response::entity(Value::from_iter(plan))
    }

    /// The last of its sources to finish. The others list nothing any more.
    pub(super) fn source_of(&self, joiner: &Node) -> Option<IpAddr> {
        let members = self.rings[joiner.ring()?].endpoints.iter().filter(|(_, it)| it.member && self.is_replica(it));
        members.max_by_key(|(_, it)| it.config.datacenter == joiner.config.datacenter).map(|(address, _)| *address)
    }

    fn is_handing_over(&self, node: &Node) -> bool {
        let endpoint = node.ring().and_then(|ring| self.rings[ring].endpoints.get(&node.address));
        endpoint.is_some_and(|it| it.status == Status::Leaving)
            && node.jvm.iter().flat_map(|jvm| &jvm.executor.jobs).any(|job| job.work.is_some())
    }

    fn session(&self, operation: &str, peer: &Node, sends: bool) -> Value {
        let age = peer.jvm.as_ref().map(|jvm| self.now - jvm.launched).unwrap_or_default();
        let (peer, done) = (format!("/{}", with_port(peer.address, 7000)), (age.as_secs() << 20).min(BYTES));
        let mut session = json!({"STREAM_OPERATION": operation, "PEER": peer, "USING_CONNECTION": peer});
        for (is_used, [so_far, all]) in [(sends, ["SENT", "TO_SEND"]), (!sends, ["RECEIVED", "TO_RECEIVE"])] {
            for (key, count) in [("FILES", so_far, 0), ("FILES", all, 1), ("SIZE", so_far, done), ("SIZE", all, BYTES)]
                .map(|(unit, what, count)| (format!("TOTAL_{unit}_{what}"), count))
            {
                session[key] = (count * u64::from(is_used)).to_string().into();
            }
        }
        session
    }
}
