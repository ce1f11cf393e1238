//! Medusa, which backs nodes up from a sidecar and restores them from an init container.

mod backup;
mod entrypoint;
mod ini;
pub mod proto;
mod restore;
mod storage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use backup::Sidecar;
pub use entrypoint::RestoreContainer;
pub use ini::Ini;
pub use restore::Transplant;
use storage::Storage;

use super::PodName;

#[derive(Default)]
pub struct Medusa {
    pub storage: Storage,
    pub crashes_on_missing_backup: bool,
    faults: BTreeMap<PodName, Faults>,
    /// By pod UID.
    sidecars: BTreeMap<String, Sidecar>,
    /// The namespace and backup of each ring that is made of another cluster's data.
    origins: BTreeMap<usize, (String, String)>,
}

#[derive(Default)]
pub struct Faults {
    pub failing_backups: bool,
    pub stalled_backup: bool,
    pub failing_restores: bool,
    pub stalled_restore: bool,
}

impl Medusa {
    pub fn faults(&mut self, pod: &PodName) -> &mut Faults {
        self.faults.entry(pod.clone()).or_default()
    }
}
