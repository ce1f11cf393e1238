//! Roles and keyspaces that have passed validation, and the CQL that their names go into.

mod access;
mod contact;
mod error;
mod keyspace;
mod privilege;
mod role;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use crate::api::ClusterIdentity;

pub use access::Access;
pub use contact::{ContactPoint, DEFAULT_PORT, check_target};
pub use error::{CqlError, INVALID};
pub use keyspace::Keyspace;
pub use privilege::Privilege;
pub use role::Role;

/// So many members identify a cluster, since any one of them can be replaced.
const WITNESSES: usize = 5;

/// A string constant. A role's name may be one too.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// A name in which case counts.
pub fn identifier(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub struct Table {
    pub keyspace: String,
    pub name: String,
}

/// A cluster as one of its nodes describes it.
#[derive(Clone, Debug, Default)]
pub struct Topology {
    pub name: String,
    /// That of the node that was asked.
    pub local_datacenter: String,
    /// The datacenter of each member, by host ID.
    pub members: BTreeMap<String, String>,
    pub agrees_on_schema: bool,
    /// The major releases that the members last ran.
    pub majors: BTreeSet<String>,
}

impl Topology {
    pub fn is(&self, cluster: &ClusterIdentity) -> bool {
        cluster.host_ids.iter().any(|id| self.members.contains_key(id))
    }

    pub fn identity(&self) -> ClusterIdentity {
        ClusterIdentity { name: self.name.clone(), host_ids: self.members.keys().take(WITNESSES).cloned().collect() }
    }

    pub fn datacenters(&self) -> BTreeSet<&str> {
        self.members.values().map(String::as_str).collect()
    }

    pub fn nodes_in(&self, datacenter: &str) -> usize {
        self.members.values().filter(|of| *of == datacenter).count()
    }
}
