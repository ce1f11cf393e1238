//! Claims that were deleted under running pods. Kubernetes destroys such a volume as soon as its pod ends.

use crate::api::Problem;
use crate::model::{Datacenter, Reason};
use crate::plan::output::Plan;
use crate::plan::snapshot::{Node, Nodes};

fn warning(node: &Node) -> String {
    format!(
        "The PVC of {} has been deleted, and its data goes when the pod does; set the reclaim policy of its \
         PersistentVolume to Retain, and then replace the node with a replacenode task",
        node.name
    )
}

pub fn report(nodes: &Nodes, plan: &mut Plan) {
    for node in nodes.iter().filter(|node| node.holds_deleted_volume()) {
        plan.report.stuck(Reason::VolumeBeingDeleted, warning(node));
    }
}

pub fn refuse_stop(dc: &Datacenter, nodes: &Nodes) -> Vec<Problem> {
    let endangered = nodes.iter().filter(|node| dc.spec.stopped && node.holds_deleted_volume());
    endangered.map(|node| Problem::new("spec.stopped", format!("set it to false first. {}", warning(node)))).collect()
}
