//! Moving over from cass-operator and k8ssandra-operator. No other folder of the planner imports this one.

pub mod former_label;
pub mod legacy_restore_env;
pub mod takeover;
pub mod tasks;
