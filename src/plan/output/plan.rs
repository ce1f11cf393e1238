//! What the planner hands to the controller. Concerns add to it, and never read what others have added.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use kube::api::ObjectMeta;

use super::{Action, Description, Report, Step, because};
use crate::model::{Metadata, MetadataPatch, Reason, Target};
use crate::plan::safety::pvc_deletion::DeletablePvc;
use crate::plan::snapshot::World;

/// The ring is not watchable, so even at rest it is looked at this often.
const AT_REST: Duration = Duration::from_secs(30);

pub struct Plan {
    /// Steps by what they act on. The steps of one lane run in order and stop at a failure; lanes are independent.
    pub lanes: BTreeMap<String, Vec<Step>>,
    pub report: Report,
    /// What to do about the operator's finalizer, last of all.
    pub finalizer: Option<Finalizer>,
    /// JSON pointers to restore variables that are to be removed from the spec, last of all.
    pub spec_removals: Vec<String>,
    /// When to look again if no watch fires.
    pub recheck: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finalizer {
    Add,
    Remove,
}

impl Plan {
    pub fn new(world: &World) -> Self {
        Self {
            lanes: BTreeMap::new(),
            report: Report::new(world),
            finalizer: None,
            spec_removals: vec![],
            recheck: AT_REST,
        }
    }

    pub fn needs_fresh_reads(&self) -> bool {
        self.finalizer.is_some() || !self.spec_removals.is_empty() || self.actions().any(Action::needs_fresh_reads)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.lanes.values().flatten().map(|step| &step.action)
    }

    pub fn add(&mut self, lane: &str, action: Action, event: Option<Reason>, description: impl Into<Description>) {
        let Description { text, why } = description.into();
        self.lanes.entry(lane.into()).or_default().push(Step { action, description: text, why, event });
    }

    pub fn delete_pvc(&mut self, lane: &str, pvc: DeletablePvc, why: &str) {
        let description = because(format!("Delete claim {}", pvc.target().name), why);
        self.add(lane, Action::DeletePvc(pvc), Some(Reason::DeletedResource), description);
    }

    /// Adds the part of the patch that changes something. Patches of one object become one.
    pub fn patch<K>(&mut self, lane: &str, object: &K, mut patch: MetadataPatch, reason: &str)
    where
        K: k8s_openapi::Resource + k8s_openapi::Metadata<Ty = ObjectMeta>,
    {
        let (target, live) = (Target::of(object), object.metadata());
        let earlier = self.lanes.get_mut(lane).into_iter().flatten().find_map(|step| match &mut step.action {
            Action::Patch(patched, earlier) if *patched == target => Some(earlier),
            _ => None,
        });
        if let Some(earlier) = earlier {
            earlier.labels.extend(patch.labels);
            earlier.annotations.extend(patch.annotations);
            return;
        }
        patch.labels.retain(|key, value| live.label(key) != value.as_deref());
        patch.annotations.retain(|key, value| live.annotation(key) != value.as_deref());
        if patch != MetadataPatch::default() {
            let reason = format!("Update {} {}: {reason}", target.kind, target.name);
            self.add(lane, Action::Patch(target, patch), None, reason);
        }
    }

    pub fn recheck_within(&mut self, delay: Duration) {
        self.recheck = self.recheck.min(delay);
    }
}
