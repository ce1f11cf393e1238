//! The one check that every disruption passes.

use super::node::{Node, Nodes};
use super::{PodFacts, World, start};
use crate::api::keys;
use crate::model::Metadata;
use crate::model::names::data_claim;
use crate::model::ring::State;

/// Open, or closed with what it waits for.
pub type Gate = Result<(), String>;

fn is_disregarded(world: &World, host_id: &str) -> bool {
    let listed = world.manifest.annotation(keys::DISREGARD_NODES).unwrap_or_default();
    !host_id.is_empty() && listed.split([',', ' ', '\n']).any(|id| id == host_id)
}

fn down(who: &str, host_id: &str) -> String {
    format!(
        "{who} is not up; if it will not come back, list host ID {host_id} in the annotation {}",
        keys::DISREGARD_NODES
    )
}

fn members_are_up<'a, 'w: 'a>(world: &World, nodes: impl IntoIterator<Item = &'a Node<'w>>) -> Gate {
    for node in nodes.into_iter().filter(|node| !node.up) {
        if let Some(id) = node.host_id().filter(|id| !is_disregarded(world, id)) {
            return Err(down(&node.name, id));
        }
    }
    Ok(())
}

/// A join needs every member of the cluster up and no other node on its way in or out, in any datacenter.
pub fn join(world: &World, nodes: &Nodes) -> Gate {
    members_are_up(world, nodes.iter())?;
    for pod in world.objects.pods.values().filter(|pod| !world.is_ours(&pod.metadata)) {
        let name = pod.metadata.name();
        let claim = world.objects.claims.get(&data_claim(name));
        match claim.and_then(|claim| claim.metadata.annotation(keys::HOST_ID)) {
            None if pod.metadata.label(keys::NODE_STATE) == Some(start::STARTING) => {
                return Err(format!("{name} is joining"));
            }
            Some(id) if !is_disregarded(world, id) => {
                let seen_up = pod.address().is_some_and(|address| world.ring.sees_up(address));
                if !seen_up || pod.ready_since().is_none() || pod.metadata.deletion_timestamp.is_some() {
                    return Err(down(name, id));
                }
            }
            _ => {}
        }
    }
    match world.ring.unsettled().find(|endpoint| !is_disregarded(world, &endpoint.host_id)) {
        None => Ok(()),
        Some(endpoint) => {
            let who = format!("the node at {} in {}", endpoint.address, endpoint.datacenter);
            Err(match endpoint.state {
                State::Joining => format!("the ring shows {who} as joining"),
                State::Changing => format!("{who} is leaving or moving"),
                _ => down(&who, &endpoint.host_id),
            })
        }
    }
}
