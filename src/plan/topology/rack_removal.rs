//! Racks that the spec no longer has.

use k8s_openapi::api::apps::v1::StatefulSet;
use serde_json::json;

use crate::model::{Datacenter, Metadata, Reason, Target};
use crate::plan::output::{Action, Plan, because};
use crate::plan::snapshot::{Nodes, World, set_spec};

/// The StatefulSets of retired racks shrink with their nodes, and then go.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, stopped: bool, plan: &mut Plan) {
    let is_listed =
        |set: &StatefulSet| dc.racks.iter().any(|rack| dc.names.stateful_set(&rack.name) == set.metadata.name());
    let is_retired =
        |set: &&StatefulSet| (dc.manifest.is_deleted() || !is_listed(set)) && set.metadata.deletion_timestamp.is_none();
    for set in world.own_stateful_sets().filter(is_retired) {
        let name = set.metadata.name();
        let own = nodes.iter().filter(|node| node.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('-')));
        let needed = own.clone().filter(|node| node.has_place()).map(|node| node.ordinal + 1).max().unwrap_or(0);
        let (replicas, live) = (if stopped { 0 } else { needed }, set_spec(set).replicas);
        // Pods that we cannot account for may be members all the same.
        let is_known = own.clone().filter(|node| node.pod.is_some()).count() as i32
            >= set.status.as_ref().map_or(0, |it| it.replicas);
        if live != Some(replicas) && is_known {
            let patch = json!({"spec": {"replicas": replicas}});
            plan.add(
                name,
                Action::Edit(Target::of(set), patch),
                Some(Reason::UpdatedResource),
                format!("Scale StatefulSet {name} to {replicas}"),
            );
        } else if needed == 0
            && live == Some(0)
            && own.clone().all(|node| node.pod.is_none())
            && !dc.manifest.is_deleted()
        {
            plan.add(
                name,
                Action::Delete(Target::of(set)),
                Some(Reason::DeletedResource),
                because(format!("Delete StatefulSet {name}"), "its rack is gone"),
            );
        }
    }
}
