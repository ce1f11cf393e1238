//! Writes down what was observed of the nodes: on their claims, on their pods and in status.

use super::node::{Identity, Node, Nodes, Process};
use super::{MetadataPatch, Plan, PodFacts, PodState, World};
use crate::api::{DatacenterSpec, NodeStatus, keys};
use crate::build::READY_TO_START;
use crate::model::restore::Phase;
use crate::model::{Metadata, Names};

pub const STARTED: &str = "Started";
pub const DECOMMISSIONING: &str = "Decommissioning";
pub const STARTED_NOT_READY: &str = "Started-not-Ready";

pub fn plan(world: &World, spec: &DatacenterSpec, names: &Names, nodes: &Nodes, plan: &mut Plan) {
    for node in nodes.iter() {
        record_on_claim(world, names, node, plan);
        record_on_pod(node, plan);
        record_in_status(spec, node, plan);
        plan.report.pods.extend(pod_state(node));
    }

    let status = &mut plan.report.status;
    if world.has_stateful_sets() {
        status.datacenter_name = Some(names.stem.clone());
        status.metadata_version = (!names.has_former_label()).then_some(1);
    }
    let pods_use_tls = nodes.iter().filter_map(|node| node.pod).any(PodFacts::uses_management_tls);
    status.management_client_secret =
        world.manifest.management_client_secret().filter(|_| pods_use_tls).map(String::from);
    status.ready_nodes = Some(nodes.iter().filter(|node| node.up).count() as i32);

    let down: Vec<_> =
        nodes.iter().filter(|node| node.host_id().is_some() && !node.up).map(|node| node.name.as_str()).collect();
    match down[..] {
        [] if nodes.members() == 0 => plan.report.set("Healthy", false, "NoMembers", "No node has joined the ring"),
        [] => plan.report.set("Healthy", true, "AllMembersUp", ""),
        [first, ..] => {
            plan.report.set("Healthy", false, "MembersDown", format!("{} not up, such as {first}", down.len()))
        }
    }
}

/// Status can be lost; a claim lasts exactly as long as the data that it describes.
fn record_on_claim(world: &World, names: &Names, node: &Node, plan: &mut Plan) {
    let Some(claim) = node.claim else { return };
    if claim.metadata.label(keys::CLUSTER).is_none() {
        let labels = names.rack_selector(&node.rack).into_iter().map(|(key, value)| (key, Some(value))).collect();
        plan.patch(&node.name, claim, MetadataPatch { labels, ..Default::default() }, "it lacks its rack's labels");
    }
    let Identity::Member(host_id) = &node.identity else { return };
    let mut patch =
        MetadataPatch::default().annotation(keys::HOST_ID, Some(host_id)).annotation(keys::JOINING_FROM, None);
    // These describe the data, so a spec that disagrees must not overwrite them.
    for (key, value) in [
        (keys::CLUSTER_NAME, &names.cluster),
        (keys::DATACENTER_NAME, &names.datacenter),
        (keys::NAME_STEM, &names.stem),
    ] {
        patch = patch.annotation(key, claim.metadata.annotation(key).or(Some(value)));
    }
    if let Some(restore) = world.restores.in_phase(Phase::Starting) {
        patch = patch.annotation(keys::RESTORE_KEY, Some(&restore.key()));
    }
    let running = node.pod.filter(|_| node.process == Process::Running);
    if let Some(version) = running.and_then(|pod| pod.metadata.annotation(keys::SERVER_VERSION)) {
        patch = patch.annotation(keys::SERVER_VERSION, Some(version));
    }
    plan.patch(&node.name, claim, patch, "its node is a member");
}

fn record_on_pod(node: &Node, plan: &mut Plan) {
    let Some(pod) = node.pod.filter(|_| node.process != Process::Terminating) else { return };
    let was = pod.metadata.label(keys::NODE_STATE);
    let state = match was {
        _ if node.is_leaving() => DECOMMISSIONING,
        _ if node.up => STARTED,
        Some(STARTED) if pod.ready_since().is_none() => STARTED_NOT_READY,
        other => other.unwrap_or(READY_TO_START),
    };
    let mut patch = MetadataPatch::default().label(keys::NODE_STATE, Some(state));
    if node.up {
        let restarts = pod.restarts().to_string();
        patch = patch.annotation(keys::LAUNCHED_AT_RESTART, Some(&restarts)).annotation(keys::START_REFUSED, None);
    }
    plan.patch(&node.name, pod, patch, &format!("its node is {state}"));
}

fn record_in_status(spec: &DatacenterSpec, node: &Node, plan: &mut Plan) {
    if node.host_id().is_none() && node.claim.is_some() {
        plan.report.status.node_statuses.remove(&node.name);
    }
    let Identity::Member(host_id) = &node.identity else { return };
    let through_worker =
        spec.networking.node_port.as_ref().is_some_and(|ports| ports.internode != 0 || ports.internode_ssl != 0);
    let pod = node.pod.and_then(|pod| pod.status.as_ref());
    let ip = pod.and_then(|pod| if through_worker { pod.host_ip.clone() } else { pod.pod_ip.clone() });
    let entry = plan.report.status.node_statuses.entry(node.name.clone()).or_default();
    *entry = NodeStatus {
        host_id: Some(host_id.clone()),
        ip: ip.or(entry.ip.take()),
        rack: Some(node.rack.clone()),
        claim_uid: node.claim.and_then(|claim| claim.metadata.uid.clone()),
    };
}

fn pod_state(node: &Node) -> Option<PodState> {
    let state = match node.process {
        Process::NoPod => return None,
        _ if node.is_leaving() => "decommissioning",
        _ if node.up => "ready",
        Process::Terminating => "terminating",
        Process::Dead(_) => "error",
        Process::Pending if node.pod?.obstacle().is_some() => "error",
        Process::Pending => "pending",
        _ => "initializing",
    };
    Some(PodState { name: node.name.clone(), rack: node.rack.clone(), state })
}
