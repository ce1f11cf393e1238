//! A restore that another controller asked for in the spec: carried out once, and then removed.

use std::time::Duration;

use super::node::Nodes;
use super::{Plan, PodFacts, World};
use crate::api::{Leftovers, Problem};

/// A controller that puts the variables back whenever they go would otherwise never let the object rest.
const MAX_REMOVALS: u32 = 3;
/// Their jobs are not watched.
const POLL: Duration = Duration::from_secs(3);

/// Returns the variables that pods are still to get.
pub fn plan<'w>(world: &'w World, nodes: &Nodes, plan: &mut Plan) -> Option<&'w Leftovers> {
    let leftovers = world.manifest.leftovers.as_ref()?;
    let (status, key) = (&mut plan.report.status, leftovers.key());
    let Some(removals) = status.finished_restores.get_mut(key) else {
        if !is_complete(world, nodes, key) {
            plan.recheck_within(POLL);
            return Some(leftovers);
        }
        status.finished_restores.insert(key.into(), 0);
        // The backup has the roles of its own day.
        status.role_revisions.clear();
        return None;
    };
    if leftovers.declared || *removals >= MAX_REMOVALS {
        let source = if leftovers.declared { "your manifest" } else { "the controller that keeps adding them" };
        let message = format!("the restore variables have been served and are ignored; remove them from {source}");
        status
            .warnings
            .push(Problem::new("spec.podTemplateSpec.spec.initContainers[medusa-restore].env", message).to_string());
    } else if world.restores.active.is_none() && !world.manifest.is_paused() {
        *removals += 1;
        plan.spec_removals = leftovers.pointers.clone();
    }
    None
}

fn is_complete(world: &World, nodes: &Nodes, key: &str) -> bool {
    let mut members = nodes.iter().filter(|node| node.host_id().is_some()).peekable();
    let all_ran_it = members.peek().is_some()
        && members
            .all(|node| node.pod.is_some_and(|pod| pod.restore_key() == Some(key) && pod.ready_since().is_some()));
    // In a new datacenter, the nodes that have yet to join are part of the restore.
    key.is_empty() || world.leftover_job_finished.unwrap_or(all_ran_it && world.manifest.status.holds("Initialized"))
}
