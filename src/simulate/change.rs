//! Steps as the people who run a datacenter think of them.

use std::fmt::Debug;

use serde::Serialize;

use crate::api::{TlsStages, keys};
use crate::model::record::NodeState;
use crate::model::{Metadata, MetadataPatch, Target};
use crate::plan::output::{Action, Step};
use crate::plan::snapshot::World;

/// The plan command prints these names, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    TakeOver,
    Create,
    Update,
    /// A StatefulSet is replaced around its running pods.
    Recreate,
    Delete,
    Grow,
    Restart,
    Stop,
    Start,
    Join,
    Replace,
    Leave,
    DeleteVolume,
    Snapshot,
    DeleteSnapshot,
    /// The restarts that follow bring the pods to another stage of encryption.
    Encryption,
    /// From here on the nodes write files that their earlier version or config cannot read.
    PointOfNoReturn,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub effect: Effect,
    pub kind: &'static str,
    pub name: String,
    /// Why, where the effect does not say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The rack of a pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rack: Option<String>,
}

impl Change {
    /// `None` for the operator's own bookkeeping.
    pub(super) fn of(world: &World, step: &Step) -> Option<Self> {
        let on = |effect, target: &Target| (effect, target.kind, target.name.clone());
        let (effect, kind, name) = match &step.action {
            Action::Create(object) => (Effect::Create, object.kind(), object.metadata().name().into()),
            Action::Apply(object) => (Effect::Update, object.kind(), object.metadata().name().into()),
            Action::CreateLookup(pod) => (Effect::Create, "Pod", pod.metadata.name().into()),
            Action::DeleteLookup(pod) => on(Effect::Delete, pod),
            Action::CreateLogin(secret) => (Effect::Create, "Secret", secret.metadata.name().into()),
            Action::CreateKeystore { secrets, .. } => {
                (Effect::Create, "Secret", secrets.keystore.metadata.name().into())
            }
            Action::WriteKeys(order) if order.metadata.uid.is_none() => {
                (Effect::Create, "Secret", order.metadata.name().into())
            }
            Action::WriteKeys(order) => (Effect::Update, "Secret", order.metadata.name().into()),
            Action::CreateTask(task) => (Effect::Create, "CassandraTask", task.spec.command_name().into()),
            Action::SetReplication { keyspace, .. } => (Effect::Update, "Keyspace", keyspace.clone()),
            Action::SetRole { secret, .. } => (Effect::Update, "Role", secret.clone()),
            Action::Adopt(target, _) => on(Effect::TakeOver, target),
            Action::Edit(target, _) => on(Effect::Update, target),
            Action::Patch(target, patch) if concerns_users(patch) => on(Effect::Update, target),
            Action::Recreate(target, _) => on(Effect::Recreate, target),
            Action::Grow { claim, .. } => on(Effect::Grow, claim),
            Action::Restart { pod, .. } => on(Effect::Restart, pod),
            Action::Delete(target) if target.kind == "Pod" && has_never_run(world, &target.name) => return None,
            Action::Delete(target) if target.kind == "Pod" => on(Effect::Restart, target),
            Action::DeletePvc(pvc) => on(Effect::DeleteVolume, pvc.target()),
            Action::Delete(target) => on(Effect::Delete, target),
            Action::Start { pod, joins: false, .. } => on(Effect::Start, pod),
            Action::Start { pod, replacing: None, .. } => on(Effect::Join, pod),
            Action::Start { pod, .. } => on(Effect::Replace, pod),
            Action::Decommission { pod, .. } => on(Effect::Leave, pod),
            Action::TakeSnapshot(pod) => on(Effect::Snapshot, pod),
            Action::ClearSnapshot(pod) => on(Effect::DeleteSnapshot, pod),
            Action::Patch(..) | Action::Record(..) | Action::Verify(_) | Action::MarkLeaving(_) => return None,
            Action::CarryOver(..) | Action::LogQueries(_) | Action::ReloadSeeds { .. } => return None,
        };
        let pod = world.objects.pods.get(&name).filter(|_| kind == "Pod");
        let rack = pod.and_then(|pod| pod.metadata.label(keys::RACK)).map(String::from);
        Some(Self { effect, kind, name, reason: step.why.clone(), rack })
    }

    pub(super) fn point_of_no_return(world: &World) -> Self {
        let reason = "from here on the nodes write files that their earlier version or config cannot read";
        let name = world.manifest.metadata.name().into();
        Self {
            effect: Effect::PointOfNoReturn,
            kind: "CassandraDatacenter",
            name,
            reason: Some(reason.into()),
            rack: None,
        }
    }

    pub(super) fn encryption(world: &World, stages: TlsStages) -> Self {
        let (name, reason) = (world.manifest.metadata.name().into(), Some(stages.to_string()));
        Self { effect: Effect::Encryption, kind: "CassandraDatacenter", name, reason, rack: None }
    }

    pub(super) fn stop(pod: String) -> Self {
        Self { effect: Effect::Stop, kind: "Pod", name: pod, reason: None, rack: None }
    }
}

/// A new node's pod can be made again before its turn to join, which restarts nothing.
fn has_never_run(world: &World, pod: &str) -> bool {
    let record = world.objects.pods.get(pod).map(|pod| pod.metadata.record()).unwrap_or_default();
    !world.manifest.status.node_statuses.contains_key(pod)
        && record.node_state() == Some(NodeState::ReadyToStart)
        && record.launched_at_restart().is_none()
}

fn concerns_users(patch: &MetadataPatch) -> bool {
    let mut patched = patch.labels.keys().chain(patch.annotations.keys());
    patched.any(|key| key == keys::DATACENTER || !(key.starts_with(keys::DOMAIN) || key == keys::REVISION))
}

/// Adds a change, unless an earlier one to the same object implies it.
pub(super) fn note(changes: &mut Vec<Change>, change: Option<Change>) {
    let Some(change) = change else { return };
    let implies = |earlier: Effect| match change.effect {
        Effect::Update => matches!(earlier, Effect::Update | Effect::Create | Effect::Recreate | Effect::TakeOver),
        Effect::Start => earlier == Effect::Restart,
        Effect::Stop => earlier == Effect::Leave,
        Effect::Create => earlier == Effect::Create,
        _ => false,
    };
    if !changes
        .iter()
        .any(|earlier| (earlier.kind, &earlier.name) == (change.kind, &change.name) && implies(earlier.effect))
    {
        changes.push(change);
    }
}
