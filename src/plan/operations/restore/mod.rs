//! Restoring a backup: stop every pod, let Medusa fill each volume, and start the nodes once all are shown to have it.
//! This is what a restore means for the datacenter's nodes and its status.

pub mod clone;
pub mod job;
mod progress;

use std::collections::BTreeMap;

use kube::ResourceExt;

use crate::api::{BackupStatus, Mapping, RESTORE_CONTAINER, keys};
use crate::model::names::split_ordinal;
use crate::model::restore::{self, Phase};
use crate::model::{ConditionType, Datacenter, Names, Reason, Settings, template_container};
use crate::plan::output::Plan;
use crate::plan::resources::racks;
use crate::plan::snapshot::{Nodes, World};

pub use progress::plan;

/// Which node of the backup each pod would get, or why the backup does not fit.
fn host_map(world: &World, settings: &Settings, backup: &BackupStatus) -> Result<Mapping, String> {
    let spec = world.manifest.spec.as_ref().map_err(|problem| format!("cannot be checked: {problem}"))?;
    if spec.medusa.is_none() && template_container(spec, RESTORE_CONTAINER).is_none() {
        return Err(format!("cannot be restored without the container {RESTORE_CONTAINER}; set spec.medusa"));
    }
    let dc = Datacenter::new(&world.manifest, spec, world.names(spec), &world.secrets, settings);
    let dc = dc.map_err(|problems| format!("cannot be checked: {}", problems[0]))?;
    if world.manifest.status.is_true(ConditionType::ScalingDown) {
        return Err("cannot be restored while nodes are to leave; finish that, or restore the size and racks".into());
    }
    restore::mapping(backup, &dc.names.datacenter, &pods(&dc, &Nodes::observe(world, spec, &dc.names)))
}

fn pods<'a>(dc: &'a Datacenter, nodes: &Nodes) -> BTreeMap<&'a str, Vec<String>> {
    let racks = dc.racks.iter().zip(racks::sizes(dc, nodes));
    racks
        .map(|(rack, size)| {
            (&*rack.name, (0..size).map(|n| format!("{}-{n}", dc.names.stateful_set(&rack.name))).collect())
        })
        .collect()
}

/// The racks' sizes during a restore, whatever the spec says meanwhile.
pub fn sizes(world: &World, dc: &Datacenter) -> Option<Vec<i32>> {
    let restore = world.restores.active.as_ref()?;
    let pods = restore.mapping.host_map.keys().filter(|_| restore.phase != Phase::Stopping);
    let size =
        |set: String| pods.clone().filter(|pod| split_ordinal(pod).is_some_and(|(of, _)| of == set)).count() as i32;
    Some(dc.racks.iter().map(|rack| size(dc.names.stateful_set(&rack.name))).collect())
}

/// Whether a node has lost what it restored. A restore from other nodes puts their tokens in the pod and not on the
/// volume, so until the first start a new pod is as bad as a new claim.
pub fn is_undone(world: &World, nodes: &Nodes) -> bool {
    let Some(restore) = &world.restores.active else { return false };
    nodes.iter().filter_map(|node| Some((node, restore.restored.get(&node.name)?))).any(|(node, restored)| {
        let needs_pod = !restore.mapping.in_place && (restore.phase != Phase::Starting || node.awaits_host_id());
        node.claim.and_then(ResourceExt::uid) != restored.claim
            || (needs_pod && node.pod.and_then(ResourceExt::uid) != restored.pod)
    })
}

pub fn report(world: &World, nodes: &Nodes, plan: &mut Plan) {
    let message = world.restores.active.as_ref().map(|restore| {
        let doing = match &restore.phase {
            Phase::Stopping => match nodes.iter().find(|node| node.pod.is_some()) {
                Some(node) => format!("{} has yet to stop", node.name),
                None => "the nodes have stopped".into(),
            },
            Phase::Restoring => {
                let (pods, done) = (&restore.mapping.host_map, &restore.restored);
                let late = pods.keys().find(|pod| !done.contains_key(*pod)).map_or("", String::as_str);
                format!("{} of {} nodes have it, and {late} has not", done.len(), pods.len())
            }
            Phase::Starting => "the nodes are starting on it".into(),
            Phase::Broken(cause) => cause.clone(),
        };
        match restore.cloning {
            Some(_) => format!("Clone of backup {}: {doing}", restore.backup),
            None => format!("Restore {} of backup {}: {doing}", restore.job, restore.backup),
        }
    });
    plan.report.set_activity(ConditionType::Restoring, message.clone());
    let Some((restore, message)) = world.restores.active.as_ref().zip(message) else { return };
    match restore.phase {
        Phase::Broken(_) => plan.report.stuck(Reason::RestoreFailed, message),
        _ => plan.report.wait(Reason::Restoring, message),
    }
    if world.restores.holds_nodes() {
        // The backup has the roles of its own day.
        plan.report.forget_roles();
    }
}

/// A restore may be halfway, with volumes that disagree, so nothing is started or changed.
pub fn report_unreadable(names: &Names, cause: &str, plan: &mut Plan) {
    let message = format!(
        "The record of restores in ConfigMap {} cannot be read ({cause}); put its annotation {} back, or delete the \
         ConfigMap to go on with the volumes as they are",
        names.restore_config(),
        keys::RESTORE_RECORD
    );
    plan.report.stuck(Reason::RestoreFailed, message);
}
