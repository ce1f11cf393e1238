//! Whether every row that a member holds is also on a node that is up.

use std::collections::BTreeMap;

use super::objections::is_system;
use super::{World, gate};
use crate::model::ring::{Endpoint, Replication, State};

/// The system keyspaces whose rows nothing can make again.
const LOGINS: [&str; 2] = ["system_auth", "dse_security"];

pub fn exist_elsewhere(world: &World, datacenter: &str, host_id: &str) -> gate::Gate {
    let keyspaces = &world.schema.as_ref().ok_or("the keyspaces cannot be read")?.keyspaces;
    let others = world.ring.endpoints().filter(|it| it.host_id != host_id && it.state != State::Left);
    let others: BTreeMap<_, _> = others.filter_map(|it| Some((&it.host_id, world.ring.member(&it.host_id)?))).collect();
    // The fewest replicas of any range that are up without this member, in one datacenter or in the whole cluster.
    let left = |replicas: u32, place: Option<&str>| {
        let is_there = |it: &&&Endpoint| place.is_none_or(|name| it.datacenter == name) || it.state == State::Absent;
        let up = others.values().filter(is_there).filter(|it| it.is_up()).count();
        let all = others.values().filter(is_there).count() + usize::from(place.is_none_or(|name| name == datacenter));
        (replicas as usize).min(all).saturating_sub(all - up)
    };
    for (name, replication) in keyspaces.iter().filter(|(name, _)| !is_system(name) || LOGINS.contains(&name.as_str()))
    {
        let fault = match replication {
            Replication::PerDatacenter(all) if all.get(datacenter).is_none_or(|count| *count == 0) => continue,
            Replication::PerDatacenter(all) if all.iter().any(|(place, count)| left(*count, Some(place)) > 0) => {
                continue;
            }
            Replication::Simple(count) if left(*count, None) > 0 => continue,
            Replication::Other => "has a replication that cannot be judged; check that it has a second copy",
            _ => "has no second copy on a node that is up; raise its replication and repair it",
        };
        return Err(format!("keyspace {name} {fault}, or create the task with the argument accept_data_loss: true"));
    }
    Ok(())
}
