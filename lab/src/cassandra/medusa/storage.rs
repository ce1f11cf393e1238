//! The buckets, which outlive clusters.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::jiff::Timestamp;

use super::ini::Location;
use super::proto::{BackupNode, BackupSummary, Mode, PurgeBackupsResponse, StatusType};
use crate::cassandra::Role;
use crate::cassandra::ring::Endpoint;
use crate::cassandra::schema::Replication;

/// What each node's backup is said to hold.
const OBJECTS: i32 = 120;
const BYTES: i64 = 256 * 1024;

/// Oldest first.
#[derive(Default)]
pub struct Storage(Vec<NodeBackup>);

#[derive(Clone)]
pub struct NodeBackup {
    pub location: Location,
    pub name: String,
    pub host: String,
    pub mode: Mode,
    pub started: Timestamp,
    pub finished: Option<Timestamp>,
    /// The members of the node's datacenter.
    pub token_map: Vec<BackupNode>,
    pub content: Option<String>,
    pub ring: usize,
    pub member: Endpoint,
    pub roles: BTreeMap<String, Role>,
    pub keyspaces: BTreeMap<String, Replication>,
}

impl NodeBackup {
    fn is(&self, location: &Location, host: &str, name: &str) -> bool {
        self.location == *location && self.host == host && self.name == name
    }
}

impl Storage {
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|backup| backup.name.clone()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn forget(&mut self, name: &str, host: Option<&str>) {
        self.0.retain(|backup| backup.name != name || host.is_some_and(|host| backup.host != host));
    }

    pub(super) fn get(&self, location: &Location, host: &str, name: &str) -> Option<&NodeBackup> {
        self.0.iter().find(|backup| backup.is(location, host, name))
    }

    pub(super) fn count(&self, location: &Location, host: &str) -> usize {
        self.0.iter().filter(|backup| backup.location == *location && backup.host == host).count()
    }

    pub(super) fn begin(&mut self, backup: NodeBackup) {
        self.0.retain(|old| !old.is(&backup.location, &backup.host, &backup.name));
        self.0.push(backup);
    }

    /// Fails if the backup has been removed meanwhile.
    pub(super) fn finish(&mut self, location: &Location, host: &str, name: &str) -> bool {
        let backup = self.0.iter_mut().find(|backup| backup.is(location, host, name));
        backup.map(|backup| backup.finished = Some(Timestamp::now())).is_some()
    }

    /// A node purges only its own backups, and counts unfinished ones among those it keeps.
    pub(super) fn purge(&mut self, location: &Location, host: &str, keep: usize) -> PurgeBackupsResponse {
        let excess = if keep == 0 { 0 } else { self.count(location, host).saturating_sub(keep) };
        let own = self.0.extract_if(.., |backup| backup.location == *location && backup.host == host);
        let purged = own.take(excess).count() as i32;
        PurgeBackupsResponse {
            nb_backups_purged: purged,
            nb_objects_purged: purged * OBJECTS,
            total_purged_size: i64::from(purged) * BYTES,
        }
    }

    pub(super) fn summaries(&self, location: &Location) -> Vec<BackupSummary> {
        self.names().iter().filter_map(|name| self.summary(location, name)).collect()
    }

    pub(super) fn summary(&self, location: &Location, name: &str) -> Option<BackupSummary> {
        let parts: Vec<_> = self.0.iter().filter(|part| part.location == *location && part.name == name).collect();
        let first = parts.first()?;
        let finished: BTreeMap<_, _> = parts.iter().filter_map(|part| Some((&part.host, part.finished?))).collect();
        let complete =
            finished.len() == parts.len() && first.token_map.iter().all(|it| finished.contains_key(&it.host));
        Some(BackupSummary {
            backup_name: name.into(),
            start_time: first.started.as_second(),
            finish_time: finished.values().max().filter(|_| complete).map_or(0, |at| at.as_second()),
            total_nodes: first.token_map.len() as i32,
            finished_nodes: finished.len() as i32,
            nodes: first.token_map.clone(),
            status: if complete { StatusType::Success } else { StatusType::InProgress }.into(),
            backup_type: if first.mode == Mode::Full { "full" } else { "differential" }.into(),
            total_size: finished.len() as i64 * BYTES,
            total_objects: finished.len() as i64 * i64::from(OBJECTS),
        })
    }
}
