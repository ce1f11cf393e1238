//! Which function decides each kind besides the datacenter.

use super::migration::tasks;
use super::operations::medusa::{backup, purge_and_sync, verification};
use super::operations::restore::job;
use super::operations::{Decide, Decision, Pass, Recheck, cql, schedule, task};
use crate::api::{
    CassandraKeyspace, CassandraRole, CassandraTask, MedusaBackupJob, MedusaBackupSchedule, MedusaBackupVerification,
    MedusaRestoreJob, MedusaTask, ScheduledTask,
};

macro_rules! kinds {
    ($($kind:ty => $pass:expr,)*) => {$(
        impl Decide for $kind {
            fn pass(pass: &mut Pass<Self>) -> Decision<Recheck> {
                $pass(pass)
            }
        }
    )*};
}

kinds! {
    CassandraTask => |pass| task::pass(pass, tasks::take_over),
    ScheduledTask => schedule::of_tasks,
    MedusaBackupJob => backup::pass,
    MedusaRestoreJob => job::pass,
    MedusaTask => purge_and_sync::pass,
    MedusaBackupVerification => verification::pass,
    MedusaBackupSchedule => schedule::of_backups,
    CassandraRole => cql::pass,
    CassandraKeyspace => cql::pass,
}
