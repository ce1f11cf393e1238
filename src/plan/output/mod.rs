//! What a decision yields: steps, and a report for status.

mod report;
mod step;

pub use report::{MANAGED, Notice, ONLY_NODE_RESTARTS, PendingRestart, PodState, Report};
pub use step::{Action, Plan, Step};
