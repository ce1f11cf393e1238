//! What the planner hands to the controller.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::time::Duration;

use k8s_openapi::Resource;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::Secret;
use kube::api::ObjectMeta;
use serde_json::Value;

use super::Report;
use crate::api::CassandraTask;
use crate::build::{KeystoreSecrets, Object};
use crate::model::ring::Replicas;
use crate::model::{Metadata, MetadataPatch, Target};
use crate::plan::snapshot::World;

/// The ring is not watchable, so even at rest it is looked at this often.
const AT_REST: Duration = Duration::from_secs(30);

pub struct Plan {
    /// Steps by what they act on. The steps of one lane run in order and stop at a failure; lanes are independent.
    pub lanes: BTreeMap<String, Vec<Step>>,
    pub report: Report,
    /// Whether to add or remove the operator's finalizer, last of all.
    pub finalizer: Option<bool>,
    /// JSON pointers to restore variables that are to be removed from the spec, last of all.
    pub spec_removals: Vec<String>,
    /// When to look again if no watch fires.
    pub recheck: Duration,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// What is done and why, for people.
    pub reason: String,
    /// The reason of the event that announces it, for steps worth one.
    pub event: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Asks the API server whether it would create the object.
    Verify(Object),
    Create(Object),
    /// The object carries the UID and generation of the live one from which it was planned.
    Apply(Object),
    Patch(Target, MetadataPatch),
    /// A patch with which the fields that cass-operator owns become the operator's.
    Adopt(Target, MetadataPatch),
    Delete(Target),
    /// Replaces a StatefulSet, once the API server has accepted the new one in a dry run. The pods are left running.
    Recreate(Target, Box<StatefulSet>),
    /// A merge patch that gives a recreated StatefulSet the metadata that others had on the old one.
    CarryOver(Target, Value),
    /// A strategic merge patch, which can change what another manager owns.
    Edit(Target, Value),
    /// Raises a claim's request to the size in `field` of the manifest.
    Grow {
        claim: Target,
        size: String,
        field: String,
    },
    /// Removes a pod that may be serving: by eviction, or by deletion where the user has overridden the budget.
    Restart {
        pod: Target,
        evict: bool,
    },
    CreateLogin(Box<Secret>),
    CreateKeystore {
        secrets: Box<KeystoreSecrets>,
        password: String,
        alias: String,
    },
    /// Launches Cassandra. `joins` is set for a node that is not yet a member.
    Start {
        pod: Target,
        joins: bool,
        /// The member whose place it takes if it is empty.
        replacing: Option<Ipv4Addr>,
    },
    /// Records on a data claim that its node is to leave the ring.
    MarkLeaving(Target),
    Decommission {
        pod: Target,
        force: bool,
    },
    LogQueries(String),
    CreateTask(Box<CassandraTask>),
    ReloadSeeds {
        pods: Vec<String>,
        digest: String,
    },
    SetReplication {
        pod: String,
        keyspace: &'static str,
        replicas: Replicas,
    },
    SetRole {
        pod: String,
        secret: String,
        superuser: bool,
        revision: String,
    },
}

impl Action {
    /// Whether a stale cache could make this step harmful, so that it has to be planned from uncached reads.
    pub fn needs_fresh_reads(&self) -> bool {
        // An outdated `Apply` could give an owner back to an object that `--cascade=orphan` has just released.
        !matches!(self, Self::Patch(..) | Self::ReloadSeeds { .. } | Self::SetRole { .. })
    }

    /// Whether two datacenters of one cluster must not decide on this step at the same time.
    pub fn needs_cluster_lock(&self) -> bool {
        matches!(
            self,
            Self::Start { joins: true, .. }
                | Self::MarkLeaving(_)
                | Self::Decommission { .. }
                | Self::Restart { .. }
                | Self::SetReplication { .. }
                | Self::CreateLogin(_)
        )
    }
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

    pub fn add(&mut self, lane: &str, action: Action, event: Option<&'static str>, reason: String) {
        self.lanes.entry(lane.into()).or_default().push(Step { action, reason, event });
    }

    /// Adds the part of the patch that changes something. Patches of one object become one.
    pub fn patch<K>(&mut self, lane: &str, object: &K, mut patch: MetadataPatch, reason: &str)
    where
        K: Resource + k8s_openapi::Metadata<Ty = ObjectMeta>,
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
