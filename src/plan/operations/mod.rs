//! Tasks, backups, restores, schedules, roles and keyspaces.

pub mod calls;
pub mod cql;
mod job;
pub mod logins;
pub mod medusa;
mod pass;
pub mod query_log;
pub mod restore;
pub mod schedule;
pub mod served_jobs;
pub mod task;

pub use pass::{Answer, Decide, Decision, Halt, Next, Pass, Recheck, decide};
