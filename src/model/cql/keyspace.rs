//! A keyspace that has passed validation.

use std::collections::BTreeMap;

use crate::api::{CassandraKeyspace, Problem};
use crate::model::Metadata;

/// Cassandra's and DSE's own, besides those with a prefix.
const RESERVED: [&str; 7] = ["system", "cfs", "cfs_archive", "dsefs", "hivemetastore", "opscenter", "solr_admin"];
const RESERVED_PREFIXES: [&str; 2] = ["system_", "dse_"];

pub struct Keyspace<'a> {
    pub name: &'a str,
    /// By datacenter. Never empty.
    pub replicas: &'a BTreeMap<String, i64>,
    pub durable_writes: Option<bool>,
}

impl<'a> Keyspace<'a> {
    pub fn name_of(resource: &CassandraKeyspace) -> &str {
        resource.spec.name.as_deref().unwrap_or(resource.metadata.name())
    }

    pub fn is_reserved(name: &str) -> bool {
        let name = name.to_lowercase();
        RESERVED.contains(&&*name) || RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    }

    pub fn new(resource: &'a CassandraKeyspace) -> Result<Self, Problem> {
        let name = Self::name_of(resource);
        check_name(name).map_err(|cause| Problem::new("spec.name", format!("{cause}, in a new resource")))?;
        if Self::is_reserved(name) {
            return Err(Problem::new(
                "spec.name",
                format!("{name:?} is reserved for the database itself; delete this resource"),
            ));
        }
        let replicas = resource.spec.replication.as_ref().filter(|replicas| !replicas.is_empty());
        let replicas = replicas.ok_or_else(|| Problem::new("spec.replication", "is empty; write it like {dc1: 3}"))?;
        if let Some((datacenter, count)) = replicas.iter().find(|(_, count)| **count < 1) {
            let message = format!("is {count}; use 1 or more, or leave the datacenter out");
            return Err(Problem::new(format!("spec.replication[{datacenter:?}]"), message));
        }
        Ok(Self { name, replicas, durable_writes: resource.spec.durable_writes })
    }
}

/// Of a keyspace or a table. Cassandra allows no others even in quotes.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_valid = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_valid
        .then_some(())
        .ok_or(format!("Cassandra does not allow {name:?}; use ASCII letters, digits and underscores"))
}
