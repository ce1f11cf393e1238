//! How far a join or a decommission has come.

use std::time::Duration;

use crate::api::Streaming;
use crate::plan::output::Plan;
use crate::plan::snapshot::{Node, Nodes, World};

/// Each new figure is a write.
const INTERVAL: Duration = Duration::from_secs(10);

pub fn report(world: &World, nodes: &Nodes, plan: &mut Plan) {
    let left_for = |node: &Node| -> Vec<u64> {
        let own = world.streams.get(&node.name).into_iter().flatten().filter(|it| it.is_decommission);
        let of_sources = world.streams.values().flatten().filter(|it| !it.is_decommission);
        let streams = of_sources.filter(|_| node.may_be_joining()).chain(own.filter(|_| node.is_leaving()));
        streams.map(|stream| stream.bytes_left).collect()
    };
    let Some((node, left)) = nodes.iter().filter(|node| node.may_be_joining() || node.is_leaving()).find_map(|node| {
        let left = left_for(node);
        (!left.is_empty()).then_some((node, left))
    }) else {
        return;
    };
    let (streams, bytes_left) = (left.len() as u32, left.into_iter().fold(0, u64::saturating_add));
    let shown = world.manifest.status.streaming.clone().filter(|shown| {
        shown.pod == node.name && (shown.bytes_left == bytes_left || world.since(shown.observed_time.0) < INTERVAL)
    });
    let read = Streaming { pod: node.name.clone(), bytes_left, streams, observed_time: plan.report.now() };
    plan.report.status.streaming = shown.or(Some(read));
}
