//! The one check that every disruption passes.

use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;

use crate::api::keys;
use crate::model::names::data_claim;
use crate::model::ring::{Endpoint, State};
use crate::model::{Datacenter, Metadata};
use crate::plan::snapshot::{Node, Nodes, PodFacts, World};
use crate::plan::topology::start;

/// Open, or closed with what it waits for.
pub type Gate = Result<(), String>;

fn is_disregarded(world: &World, host_id: &str) -> bool {
    world.lists(keys::DISREGARD_NODES, host_id)
}

fn down(who: &str, host_id: &str) -> String {
    format!(
        "{who} is not up; if it will not come back, list host ID {host_id} in the annotation {}",
        keys::DISREGARD_NODES
    )
}

pub fn disregards(world: &World, node: &Node) -> bool {
    node.host_id().is_some_and(|id| is_disregarded(world, id))
}

fn is_up(world: &World, node: &Node) -> Gate {
    match node.host_id() {
        Some(id) if !node.up && !is_disregarded(world, id) => Err(down(&node.name, id)),
        _ => Ok(()),
    }
}

/// Open if the members among these nodes are up, and have been Ready for `minReadySeconds`.
pub fn available<'a, 'w: 'a>(world: &World, dc: &Datacenter, nodes: impl IntoIterator<Item = &'a Node<'w>>) -> Gate {
    // Kubernetes rounds the time of readiness down to a second.
    let seconds = u64::from(dc.min_ready_seconds().unsigned_abs());
    let enough = Duration::from_secs(seconds + seconds.min(1));
    nodes.into_iter().try_for_each(|node| {
        is_up(world, node)?;
        let ready_for = node.pod.and_then(PodFacts::ready_since).map(|time| world.since(time));
        if node.up && !disregards(world, node) && ready_for < Some(enough) {
            return Err(format!("{} has been Ready for less than minReadySeconds", node.name));
        }
        Ok(())
    })
}

/// How many nodes of a rack may restart now, at least one. `others` are the nodes of other racks that count, and
/// `mates` the rest of the rack, in which `limit` nodes may be down.
pub fn restart<'a, 'w: 'a>(
    world: &World,
    dc: &Datacenter,
    nodes: &Nodes,
    others: impl IntoIterator<Item = &'a Node<'w>>,
    mates: impl IntoIterator<Item = &'a Node<'w>>,
    limit: i32,
) -> Result<usize, String> {
    if let Some(node) = nodes.iter().find(|node| node.holds_deleted_volume()) {
        return Err(format!("the PVC of {} has been deleted", node.name));
    }
    available(world, dc, others)?;
    nobody_moves(nodes.iter())?;
    no_sibling_moves(world)?;
    let is_stranger = |endpoint: &Endpoint| {
        (endpoint.datacenter == dc.names.datacenter || endpoint.is_nameless())
            && nodes.iter().all(|node| node.host_id() != Some(&endpoint.host_id))
    };
    ring_is_settled(world, |endpoint| match endpoint.state {
        State::Joining => endpoint.alive,
        State::Changing => true,
        _ => is_stranger(endpoint),
    })?;
    let missing: Vec<_> = mates.into_iter().filter_map(|node| available(world, dc, [node]).err()).collect();
    match (limit.unsigned_abs() as usize).saturating_sub(missing.len()) {
        0 => Err(missing.into_iter().next().unwrap_or("maxUnavailable is 0; raise it".into())),
        room => Ok(room),
    }
}

/// A node may join, leave or be replaced when every member of the cluster is up and no other node is on its way in or
/// out, in any datacenter. The members that `concerns` names by host ID are the change's own, and are not waited for.
pub fn change_ring(world: &World, nodes: &Nodes, concerns: impl Fn(&str) -> bool) -> Gate {
    nobody_moves(nodes.iter().filter(|node| !node.host_id().is_some_and(&concerns)))?;
    nodes.iter().filter(|node| !node.host_id().is_some_and(&concerns)).try_for_each(|node| is_up(world, node))?;
    no_sibling_moves(world)?;
    for (pod, id) in
        sibling_pods(world).filter_map(|(pod, id)| Some((pod, id?))).filter(|(_, id)| !world.ring.has_seen_leave(id))
    {
        let seen_up = pod.address().is_some_and(|address| world.ring.sees_up(address));
        let up = seen_up && pod.ready_since().is_some() && pod.metadata.deletion_timestamp.is_none();
        if !up && !is_disregarded(world, id) {
            return Err(down(pod.metadata.name(), id));
        }
    }
    // Disregarding it is not offered, since it may be the very member that the new node has to replace.
    let is_nameless =
        |it: &&Endpoint| it.is_nameless() && !concerns(&it.host_id) && !is_disregarded(world, &it.host_id);
    if let Some(Endpoint { address, .. }) = world.ring.unsettled().find(is_nameless) {
        return Err(format!("the node last seen at {address} is not up; start it, or run nodetool removenode"));
    }
    ring_is_settled(world, |endpoint| !concerns(&endpoint.host_id))
}

/// A node that joins or leaves streams to or from every other.
fn nobody_moves<'a, 'w: 'a>(nodes: impl IntoIterator<Item = &'a Node<'w>>) -> Gate {
    nodes.into_iter().try_for_each(|node| match &node.name {
        name if node.may_be_joining() => Err(format!("{name} is joining; to interrupt that, delete its pod")),
        name if node.is_leaving() => Err(format!("{name} is leaving")),
        _ => Ok(()),
    })
}

/// The pods of the cluster's other datacenters, each with its host ID if it is a member.
fn sibling_pods(world: &World) -> impl Iterator<Item = (&Pod, Option<&str>)> {
    world.objects.pods.values().filter(|pod| !world.is_ours(&pod.metadata)).map(|pod| {
        let claim = world.objects.claims.get(&data_claim(pod.metadata.name()));
        (&**pod, claim.and_then(|claim| claim.metadata.annotation(keys::HOST_ID)))
    })
}

fn no_sibling_moves(world: &World) -> Gate {
    let mut claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| !world.is_ours(claim));
    // A claim that outlived its datacenter says nothing of the ring.
    let has_pod = |claim: &str| sibling_pods(world).any(|(pod, _)| data_claim(pod.metadata.name()) == claim);
    if let Some(claim) = claims.find(|claim| claim.annotation(keys::LEAVING) == Some("true") && has_pod(claim.name())) {
        return Err(format!("the node of claim {} is leaving", claim.name()));
    }
    let starts = |pod: &Pod| pod.metadata.label(keys::NODE_STATE) == Some(start::STARTING);
    let joining = sibling_pods(world).find(|(pod, id)| id.is_none() && starts(pod));
    joining.map_or(Ok(()), |(pod, _)| Err(format!("{} is joining", pod.metadata.name())))
}

fn ring_is_settled(world: &World, matters: impl Fn(&Endpoint) -> bool) -> Gate {
    let mut unsettled = world.ring.unsettled().filter(|endpoint| !is_disregarded(world, &endpoint.host_id));
    let Some(endpoint) = unsettled.find(|endpoint| matters(endpoint)) else { return Ok(()) };
    let who = format!("the node at {} in {}", endpoint.address, endpoint.datacenter);
    Err(match endpoint.state {
        State::Joining => format!("the ring shows {who} as joining"),
        State::Changing => format!("{who} is leaving or moving"),
        State::Absent => down(&format!("the node last seen at {}", endpoint.address), &endpoint.host_id),
        _ => down(&who, &endpoint.host_id),
    })
}
