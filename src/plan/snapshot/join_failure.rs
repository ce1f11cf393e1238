//! Telling a join that has failed from a slow one.
//!
//! When a source dies in mid-stream, the joiner stays up, its peers go on showing it as joining, and nothing resumes.
//! It cannot be asked, but its sources list a stream to it until it has taken in their data and built its indexes.

use std::time::Duration;

use super::{Node, Probe, World};
use crate::model::Metadata;
use crate::model::record::JoinIdle;
use crate::model::ring::State;

/// How long one sign has to last, and how long both. A healthy join shows the first while it waits for gossip to
/// settle, and the second for a few seconds at its end.
const PATIENCE: [Duration; 2] = [Duration::from_secs(15 * 60), Duration::from_secs(30)];
/// They have to last this long again, since the operator may have been away while the node streamed.
const CONFIRMATION: Duration = Duration::from_secs(30);

/// For a node that has been launched to join: how many of the two signs it shows, unless any node streams to it.
fn signs(world: &World, node: &Node) -> usize {
    let was_launched = node.pod.is_some_and(|pod| pod.metadata.record().launched_at_restart().is_some());
    let is_streaming = world.streams.values().flatten().any(|stream| !stream.is_decommission);
    let has_arrived = |address| world.ring.at(address).any(|it| it.alive && it.state == State::Normal);
    let is_on_its_way = was_launched && node.joining_from().is_some_and(|address| !has_arrived(address));
    if !is_on_its_way || !world.ring.is_known() || is_streaming {
        return 0;
    }
    let asked: Vec<_> = world.streams.keys().filter_map(|pod| world.objects.pods.get(pod)?.address).collect();
    let mut sources =
        world.ring.endpoints().filter(|it| it.alive && matches!(it.state, State::Normal | State::Changing));
    let no_source_streams = sources.all(|source| asked.contains(&source.address));
    let has_ended_its_start = world.probes.get(&node.name) == Some(&Probe::Slow);
    usize::from(no_source_streams) + usize::from(has_ended_its_start)
}

/// What its pod is to record, if it shows any sign.
pub fn idle(world: &World, node: &Node) -> Option<JoinIdle> {
    let signs = signs(world, node);
    let patience = PATIENCE.get(signs.checked_sub(1)?)?;
    let recorded = node.pod?.metadata.record().join_idle().filter(|idle| idle.signs == signs);
    let idle = recorded.unwrap_or(JoinIdle { signs, since: world.now, overdue: None });
    Some(JoinIdle { overdue: idle.overdue.or((world.since(idle.since) >= *patience).then_some(world.now)), ..idle })
}

pub(super) fn has_failed(world: &World, node: &Node) -> bool {
    idle(world, node).and_then(|idle| idle.overdue).is_some_and(|time| world.since(time) >= CONFIRMATION)
}
