//! A restore that another controller asked for in the spec: carried out once, and then removed.

use std::time::Duration;

use crate::api::{LegacyRestoreEnv, Problem};
use crate::model::restore::Phase;
use crate::model::{ConditionType, Metadata, MetadataPatch};
use crate::plan::output::Plan;
use crate::plan::snapshot::{LegacyRestoreJob, Nodes, World};

const FIELD: &str = "spec.podTemplateSpec.spec.initContainers[medusa-restore].env";
/// A controller that puts the variables back whenever they go would otherwise never let the object rest.
const MAX_REMOVALS: u32 = 3;
/// Their jobs are not watched.
const POLL: Duration = Duration::from_secs(3);

/// Returns the variables that pods are still to get.
pub fn plan<'w>(world: &'w World, nodes: &Nodes, plan: &mut Plan) -> Option<&'w LegacyRestoreEnv> {
    let restore_env = world.manifest.restore_env.as_ref()?;
    let (status, key) = (&mut plan.report.status, restore_env.key());
    let mut warn = |message: &str| status.warnings.push(Problem::new(FIELD, message).to_string());
    if !world.manifest.status.finished_restores.contains_key(key) && !is_complete(world, nodes, key) {
        if world.legacy_restore_job == LegacyRestoreJob::Running {
            warn(
                "new pods restore until the job with this restoreKey finishes; if its controller is gone, delete that job",
            );
        }
        plan.recheck_within(POLL);
        return Some(restore_env);
    }
    // Status can be lost, and a second restore would undo every write since the first.
    for claim in nodes.iter().filter_map(|node| node.claim) {
        let patch = MetadataPatch::default().served_restore(Some(key));
        plan.patch(&format!("metadata {}", claim.metadata.name()), claim, patch, "a restore has been served");
    }
    let status = &mut plan.report.status;
    let Some(removals) = status.finished_restores.get_mut(key) else {
        status.finished_restores.insert(key.into(), 0);
        // The backup has the roles of its own day.
        plan.report.forget_roles();
        return None;
    };
    if restore_env.declared || *removals >= MAX_REMOVALS {
        let source = if restore_env.declared { "your manifest" } else { "the controller that keeps adding them" };
        let message = format!("the restore variables have been served and are ignored; remove them from {source}");
        status.warnings.push(Problem::new(FIELD, message).to_string());
    } else if world.restores.active.is_none() && !world.manifest.is_paused() {
        *removals += 1;
        plan.spec_removals = restore_env.pointers.clone();
    }
    None
}

fn is_complete(world: &World, nodes: &Nodes, key: &str) -> bool {
    let mut members = nodes.iter().filter(|node| node.host_id().is_some()).peekable();
    let all_ran_it = members.peek().is_some()
        && members.all(|node| {
            node.pod.is_some_and(|pod| pod.restore_key.as_deref() == Some(key) && pod.ready_since.is_some())
        });
    let is_recorded = nodes.iter().any(|node| node.record().served_restore() == Some(key));
    let is_superseded = world.restores.active.as_ref().is_some_and(|restore| restore.phase != Phase::Stopping);
    // In a new datacenter, the nodes that have yet to join are part of the restore.
    key.is_empty()
        || is_recorded
        || is_superseded
        || match world.legacy_restore_job {
            LegacyRestoreJob::Absent => all_ran_it && world.manifest.status.is_true(ConditionType::Initialized),
            job => job == LegacyRestoreJob::Finished,
        }
}
