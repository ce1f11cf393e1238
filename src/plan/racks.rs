//! The size and the StatefulSet of each rack.

use super::World;
use super::node::Nodes;
use crate::build::{self, Object};
use crate::model::{Datacenter, Metadata};

/// The replicas that a rack needs for the nodes it has in the ring.
pub fn occupied(nodes: &Nodes, rack: &str) -> i32 {
    let placed = nodes.iter().filter(|node| node.rack == rack && node.has_place());
    placed.map(|node| node.ordinal + 1).max().unwrap_or(0)
}

pub fn sizes(dc: &Datacenter, nodes: &Nodes) -> Vec<i32> {
    dc.rack_sizes(|rack| occupied(nodes, &rack.name))
}

pub fn stateful_sets(world: &World, dc: &Datacenter, sizes: &[i32]) -> Vec<Object> {
    let sets = dc.racks.iter().zip(sizes).map(|(rack, size)| {
        let mut set = build::stateful_set(dc, rack, *size);
        let live = world.objects.stateful_sets.get(set.metadata.name()).and_then(|live| live.spec.as_ref());
        // Claim templates are immutable.
        if let Some((spec, live)) = set.spec.as_mut().zip(live) {
            for (claim, live) in
                spec.volume_claim_templates.iter_mut().flatten().zip(live.volume_claim_templates.iter().flatten())
            {
                claim.metadata = live.metadata.clone();
            }
        }
        Object::StatefulSet(set.into())
    });
    sets.collect()
}
