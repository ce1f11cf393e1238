//! What Medusa says of backups.

use std::fmt::Debug;

use crate::api::BackupStatus;

#[derive(Clone, Debug, thiserror::Error)]
pub enum MedusaError {
    #[error("Medusa cannot be reached: {0}")]
    Unreachable(String),
    /// The detail is left out, since it can quote credentials.
    #[error("Medusa answered with gRPC status {0}; the log of container medusa has the cause")]
    Status(u32),
}

/// One node's backup.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeBackup {
    /// Not asked for, or asked for so recently that nothing is in storage yet.
    Unknown,
    Running,
    Finished,
    Failed,
}

#[derive(Clone)]
pub struct StoredBackup {
    pub name: String,
    pub backup_type: String,
    pub status: BackupStatus,
}
