//! The data on volumes, and Medusa's faults and storage.

use super::Simulator;
use crate::cassandra::PodName;

impl Simulator {
    /// Sets the text that stands for the rows on the volume that a pod of this name has, or last had.
    pub fn write(&self, namespace: &str, pod: &str, content: &str) {
        self.world.lock().write(&PodName::new(namespace, pod), content);
    }

    pub fn content(&self, namespace: &str, pod: &str) -> Option<String> {
        self.world.lock().content(&PodName::new(namespace, pod))
    }

    /// The names of the backups in all buckets, finished or not, in alphabetical order.
    pub fn backups(&self) -> Vec<String> {
        self.world.lock().medusa.storage.names()
    }

    /// Removes a backup from storage, for one host or for all.
    pub fn forget_backup(&self, name: &str, host: Option<&str>) {
        self.world.lock().medusa.storage.forget(name, host);
    }

    /// While failing, a backup reaches storage and then fails.
    pub fn fail_backups(&self, namespace: &str, pod: &str, failing: bool) {
        self.world.lock().medusa.faults(&PodName::new(namespace, pod)).failing_backups = failing;
    }

    /// While stalled, a backup reaches storage and stays in progress.
    pub fn stall_backup(&self, namespace: &str, pod: &str, stalled: bool) {
        self.world.lock().medusa.faults(&PodName::new(namespace, pod)).stalled_backup = stalled;
    }

    /// While failing, a restore that has found its backup exits with 1 and leaves the volume alone.
    pub fn fail_restores(&self, namespace: &str, pod: &str, failing: bool) {
        self.world.lock().medusa.faults(&PodName::new(namespace, pod)).failing_restores = failing;
    }

    /// While stalled, a restore that has found its backup keeps running and leaves the volume alone.
    pub fn stall_restore(&self, namespace: &str, pod: &str, stalled: bool) {
        self.world.lock().medusa.faults(&PodName::new(namespace, pod)).stalled_restore = stalled;
    }

    /// Makes the restore of a missing backup exit with 1, as older Medusa does, instead of being skipped.
    pub fn crash_on_missing_backup(&self, crashes: bool) {
        self.world.lock().medusa.crashes_on_missing_backup = crashes;
    }
}
