//! Tasks, backups, restores, schedules, roles and keyspaces.

pub mod cql;
pub mod logins;
pub mod restore;
pub mod served_jobs;
