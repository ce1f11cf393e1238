//! The one place that allows a PVC to be deleted: on explicit intent, and on positive evidence.

use std::fmt::Debug;

use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use kube::api::ObjectMeta;

use super::conflicts::Request;
use super::{gate, second_copy};
use crate::model::names::{DATA_VOLUME, pod_of_claim};
use crate::model::record::Leaving;
use crate::model::task::Command;
use crate::model::{Datacenter, Metadata, Settings, Target};
use crate::plan::snapshot::{Node, Nodes, Operation, World, set_spec};

/// A PVC that may be deleted. Only `allow` makes one, and no other step can delete a PVC.
#[derive(Clone, Debug)]
pub struct DeletablePvc(Target);

impl DeletablePvc {
    pub fn target(&self) -> &Target {
        &self.0
    }
}

pub enum Intent<'a> {
    /// The node has been decommissioned.
    LeftTheRing { dc: &'a Datacenter<'a>, node: &'a Node<'a> },
    /// A `replacenode` task names the node's data PVC.
    Replacement { dc: &'a Datacenter<'a>, nodes: &'a Nodes<'a>, node: &'a Node<'a> },
    /// The datacenter is being deleted under the resource policy `delete`.
    ResourcePolicy(&'a Settings),
}

/// The PVCs to delete, in this order, or what is waited for.
pub fn allow(world: &World, intent: Intent) -> Result<Vec<DeletablePvc>, String> {
    let claims = match intent {
        Intent::LeftTheRing { dc, node } => has_left(world, node).map(|()| of_node(world, dc, node))?,
        Intent::Replacement { dc, nodes, node } => {
            may_be_replaced(world, dc, nodes, node).map(|()| of_node(world, dc, node))?
        }
        Intent::ResourcePolicy(settings) => of_deleted_datacenter(world, settings)?,
    };
    let remaining = claims.into_iter().filter(|claim| claim.metadata.deletion_timestamp.is_none());
    Ok(remaining.map(|claim| DeletablePvc(Target::of(claim))).collect())
}

/// The data PVC goes last, because it holds the evidence.
fn of_node<'w>(world: &'w World, dc: &Datacenter, node: &Node) -> Vec<&'w PersistentVolumeClaim> {
    let names = dc.claims.iter().rev().map(|(volume, _)| format!("{volume}-{}", node.name));
    names.filter_map(|name| world.objects.claims.get(&name)).map(AsRef::as_ref).collect()
}

fn has_left(world: &World, node: &Node) -> Result<(), String> {
    // Without the PVC, an entry in status would be taken for a member that lost its volume.
    let is_recorded =
        node.record().leaving() == Some(Leaving::Left) && !world.manifest.status.node_statuses.contains_key(&node.name);
    let is_released = world.stateful_set_of(&node.rack).is_none_or(|set| set_spec(set).replicas <= Some(node.ordinal));
    if is_recorded && is_released && node.pod.is_none() { Ok(()) } else { Err("its pod is being removed".into()) }
}

fn may_be_replaced(world: &World, dc: &Datacenter, nodes: &Nodes, node: &Node) -> Result<(), String> {
    let Some(Command::ReplaceNode { accept_data_loss }) = node.replacement_request(world) else {
        return Err("no task asks for it".into());
    };
    if node.is_being_wiped() {
        return Ok(());
    }
    if !world.ring.endpoints().any(|endpoint| endpoint.is_up() && Some(&*endpoint.host_id) != node.host_id()) {
        return Err("no other node is up to stream its data from; start one, or delete the task".into());
    }
    // Once the PVC is gone, only status knows which member this was.
    if node.is_member() && !world.manifest.status.node_statuses.get(&node.name).is_some_and(|it| node.matches(it)) {
        return Err("its host ID has yet to be recorded".into());
    }
    if node.is_leaving() && !node.is_surely_down() {
        return Err("it is leaving the ring".into());
    }
    if node.host_id().is_some_and(|id| world.ring.member(id).is_some()) && node.replace_address(world).is_none() {
        return Err("the management API cannot replace an IPv6 node; delete the task".into());
    }
    // A repair or a rebuild would itself wait for a node that is down.
    match node.serves {
        true => gate::change_ring(world, nodes, Request::new(Operation::Wipe).about(node.host_id().as_slice()))?,
        false => gate::replace(world, nodes, node.host_id().as_slice())?,
    }
    if let Some(id) = node.host_id().filter(|_| node.is_member() && !accept_data_loss) {
        second_copy::exist_elsewhere(world, &dc.names.datacenter, id)?;
    }
    // Until then, this node may have rows that the last replacement lacks.
    match nodes.iter().find(|other| node.serves && other.name != node.name && other.repair_task().is_some()) {
        Some(other) => Err(format!("{} has yet to be repaired after its own replacement", other.name)),
        None => Ok(()),
    }
}

/// Labels can be copied, so a PVC's name has to be one that a StatefulSet of ours gives, and any record has to agree.
fn of_deleted_datacenter<'w>(world: &'w World, settings: &Settings) -> Result<Vec<&'w PersistentVolumeClaim>, String> {
    let spec = world.manifest.spec.as_ref().ok().filter(|_| world.is_deleted_with_its_data(settings));
    let spec = spec.ok_or("the resource policy keeps them")?;
    // Kubernetes itself keeps a PVC until its pod has gone.
    if world.own_stateful_sets().any(|set| set.metadata.deletion_timestamp.is_none()) {
        return Err("a StatefulSet would make them again".into());
    }
    let names = world.names(spec);
    let is_own = |claim: &ObjectMeta| {
        let volumes = spec.storage_config.additional_volumes.iter().map(|it| it.name.as_str()).chain([DATA_VOLUME]);
        volumes.filter_map(|volume| pod_of_claim(claim.name(), volume)).any(|pod| world.is_of_node(claim, pod))
            && claim.record().cluster_name().is_none_or(|name| name == names.cluster)
            && claim.record().datacenter_name().is_none_or(|name| name == names.datacenter)
    };
    Ok(world.objects.claims.values().filter(|claim| is_own(&claim.metadata)).map(AsRef::as_ref).collect())
}
