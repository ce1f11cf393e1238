//! One thing for the controller to do.

use std::fmt::Debug;
use std::net::Ipv4Addr;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{Pod, Secret};
use serde_json::Value;

use crate::api::CassandraTask;
use crate::build::{KeystoreSecrets, Object};
use crate::model::ring::{Profile, Replicas};
use crate::model::tls::Order;
use crate::model::{MetadataPatch, Reason, Target};
use crate::plan::safety::pvc_deletion::DeletablePvc;

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// What is done and why, for people.
    pub description: String,
    /// The cause alone, which the plan command shows beside the effect.
    pub why: Option<String>,
    /// The reason of the event that announces it, for steps worth one.
    pub event: Option<Reason>,
}

pub struct Description {
    pub text: String,
    pub why: Option<String>,
}

impl From<String> for Description {
    fn from(text: String) -> Self {
        Self { text, why: None }
    }
}

pub fn because(what: String, why: &str) -> Description {
    Description { text: format!("{what}: {why}"), why: Some(why.into()) }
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
    /// Of any kind but a PVC.
    Delete(Target),
    DeletePvc(DeletablePvc),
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
    /// The pod that looks up a clone's backup, which no cache has.
    CreateLookup(Box<Pod>),
    DeleteLookup(Target),
    CreateLogin(Box<Secret>),
    CreateKeystore {
        secrets: Box<KeystoreSecrets>,
        password: String,
        alias: String,
    },
    /// Writes an authority or the stores, unless the Secret has changed meanwhile.
    WriteKeys(Box<Order>),
    /// Launches Cassandra. `joins` is set for a node that is not yet a member.
    Start {
        pod: Target,
        joins: bool,
        /// The member whose place it takes if it is empty.
        replacing: Option<Ipv4Addr>,
        profile: Option<Profile>,
    },
    /// Records on a data claim that its node is to leave the ring.
    MarkLeaving(Target),
    /// A patch of a data claim that cannot be taken back, so that it must not be planned from a stale cache.
    Record(Target, MetadataPatch),
    /// Has a node take the snapshot for an upgrade, in place of any that it has.
    TakeSnapshot(Target),
    ClearSnapshot(Target),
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
        keyspace: String,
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
                | Self::DeletePvc(_)
                | Self::Decommission { .. }
                | Self::Restart { .. }
                | Self::SetReplication { .. }
                | Self::CreateLogin(_)
        )
    }
}
