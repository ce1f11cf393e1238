//! A datacenter's record of its restores, and the fit of a backup to its nodes.

use std::collections::BTreeMap;
use std::fmt::Debug;

use k8s_openapi::api::core::v1::ConfigMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Metadata;
use super::names::split_ordinal;
use crate::api::{BackupStatus, Mapping, RESTORE_VARIABLES, Source, Strings, keys};

/// For `restore.sh`: set if files are to be checked, and names the pod that also checks those in storage.
const CHECKING_POD: &str = "CHECKING_POD";
/// How `restore.sh` begins a line about a file that has failed its check.
const DAMAGED: &str = "Damaged backup: ";
/// For `restore.sh`: see `Cloning::mark`.
const CLONE_MARK: &str = "CLONE_MARK";
/// How `restore.sh` begins a line about a file that a clone would have overwritten.
const IN_USE: &str = "Volume in use: ";

/// It is kept beside the restore variables, so that both change in one write, and so that it outlives the job.
/// Fields can only be added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Restores {
    pub active: Option<Restore>,
    /// How each job that still exists ended, by its UID.
    pub outcomes: BTreeMap<String, Result<(), String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restore {
    pub job: String,
    pub job_uid: String,
    pub backup: String,
    pub mapping: Mapping,
    pub attempt: u32,
    pub phase: Phase,
    /// Whether some volume may no longer hold what it held before.
    pub touched: bool,
    /// The nodes that have been shown to have restored the backup in this attempt.
    pub restored: BTreeMap<String, Restored>,
    /// Set if it serves `spec.cloneFrom`. It then has no job, and `job_uid` only tells it from other restores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cloning: Option<Cloning>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cloning {
    /// A digest of what was asked for.
    pub request: String,
    pub verifies: bool,
    /// The datacenter's UID and the time of the first attempt. It is written on each volume that was found empty.
    pub mark: String,
}

/// The UIDs of the objects in which a node restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restored {
    pub pod: Option<String>,
    pub claim: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Stopping,
    /// The pods run Medusa, and Cassandra is launched in none.
    Restoring,
    Starting,
    /// It failed for this reason, and the volumes may disagree.
    Broken(String),
}

/// What the log of a pod's restore container shows. Medusa exits with 0 in every one of these cases.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    Restored,
    Skipped,
    /// This file has failed its check.
    Damaged(String),
    /// A clone has found this file on its volume, and has changed nothing.
    InUse(String),
    /// An earlier pod had this key, or this one did not get it.
    Inconclusive,
    Unreadable(String),
}

impl Evidence {
    pub fn in_log(log: &str) -> Self {
        let after = |start| log.lines().find_map(|line| Some(line.strip_prefix(start)?.chars().take(400).collect()));
        if let Some(file) = after(DAMAGED) {
            Self::Damaged(file)
        } else if let Some(file) = after(IN_USE) {
            Self::InUse(file)
        } else if log.contains("Skipped restore of missing backup") || log.contains("not found in mapping") {
            Self::Skipped
        } else if log.contains("Finished restore of backup") {
            Self::Restored
        } else {
            Self::Inconclusive
        }
    }
}

impl Restores {
    pub fn read(config: &ConfigMap) -> serde_json::Result<Self> {
        serde_json::from_str(config.metadata.annotation(keys::RESTORE_RECORD).unwrap_or_default())
    }

    pub fn is_cloning(&self) -> bool {
        self.active.as_ref().is_some_and(|restore| restore.cloning.is_some())
    }

    pub fn in_phase(&self, phase: Phase) -> Option<&Restore> {
        self.active.as_ref().filter(|restore| restore.phase == phase)
    }

    /// Whether Cassandra must not be launched.
    pub fn holds_nodes(&self) -> bool {
        self.active.as_ref().is_some_and(|restore| restore.phase != Phase::Starting)
    }
}

impl Restore {
    /// Medusa passes over a volume that has seen the key, so each attempt has its own.
    pub fn key(&self) -> String {
        format!("{}-{}", self.job_uid, self.attempt)
    }

    /// A pod, with the node whose files it gets if that is another.
    pub fn describe(&self, pod: &str) -> String {
        match self.mapping.host_map.get(pod).and_then(|it| it.source.first()).filter(|host| *host != pod) {
            Some(host) => format!("{pod}, which restores {host}"),
            None => pod.into(),
        }
    }

    pub fn variables(&self) -> Strings {
        let values = [self.backup.clone(), self.key(), json!(self.mapping).to_string()];
        let checker = self.mapping.host_map.keys().next().filter(|_| self.cloning.iter().any(|it| it.verifies));
        let variables = RESTORE_VARIABLES.into_iter().map(String::from).zip(values);
        let variables = variables.chain(checker.map(|pod| (CHECKING_POD.into(), pod.clone())));
        let variables = variables.chain(self.cloning.iter().map(|it| (CLONE_MARK.into(), it.mark.clone())));
        variables.filter(|_| matches!(self.phase, Phase::Restoring | Phase::Broken(_))).collect()
    }
}

/// Pairs the backup's nodes with `pods`, which are by rack and in the order of their ordinals.
pub fn mapping(backup: &BackupStatus, datacenter: &str, pods: &BTreeMap<&str, Vec<String>>) -> Result<Mapping, String> {
    if backup.progress.finish_time.is_none() || backup.finished_nodes < backup.total_nodes || backup.nodes.is_empty() {
        return Err(format!("is partial ({} of {} nodes); choose another", backup.finished_nodes, backup.total_nodes));
    }
    let mut hosts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for node in backup.nodes.iter().filter(|node| node.datacenter == datacenter) {
        hosts.entry(&node.rack).or_default().push(&node.host);
    }
    if hosts.is_empty() {
        let theirs = &backup.nodes[0].datacenter;
        return Err(format!(
            "is of datacenter {theirs:?}, not {datacenter:?}; restore it into one with that datacenterName"
        ));
    }
    let theirs: BTreeMap<_, _> = hosts.iter().map(|(rack, hosts)| (*rack, hosts.len())).collect();
    let ours: BTreeMap<_, _> = pods.iter().map(|(rack, pods)| (*rack, pods.len())).collect();
    if theirs != ours {
        return Err(format!(
            "has these nodes per rack: {theirs:?}, and the datacenter has {ours:?}; match its size and racks"
        ));
    }
    let mut mapping = Mapping { in_place: true, host_map: BTreeMap::new() };
    for (mut hosts, pods) in hosts.into_values().zip(pods.values()) {
        hosts.sort_by_key(|host| split_ordinal(host).unwrap_or((host, 0)));
        for (host, pod) in hosts.into_iter().zip(pods) {
            mapping.in_place &= host == pod;
            mapping.host_map.insert(pod.clone(), Source { source: vec![host.into()], seed: false });
        }
    }
    Ok(mapping)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinals_are_paired_in_numeric_order() {
        let nodes: Vec<_> =
            (0..12).rev().map(|n| json!({"host": format!("old-{n}"), "datacenter": "dc", "rack": "r"})).collect();
        let backup = serde_json::from_value(json!({"finishTime": "2026-01-01T00:00:00Z", "nodes": nodes})).unwrap();
        for (stem, in_place) in [("new", false), ("old", true)] {
            let pods = [("r", (0..12).map(|n| format!("{stem}-{n}")).collect())].into();
            let mapping = mapping(&backup, "dc", &pods).unwrap();
            assert_eq!(mapping.in_place, in_place);
            assert!((0..12).all(|n| mapping.host_map[&format!("{stem}-{n}")].source == [format!("old-{n}")]));
        }
    }
}
