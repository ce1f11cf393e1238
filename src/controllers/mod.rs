//! The half that does I/O: observe, execute the plan, write status.

mod cache;
mod cass_operator_leases;
mod clusters;
mod concurrency;
mod context;

mod credentials;
mod datacenter;
mod events;
mod halted;

mod metrics;
mod operations;
mod secrets;
mod shared;
mod watches;

pub use datacenter::{observe, probe, restores};
pub use metrics::Metrics;
pub use shared::Shared;
pub use watches::Controllers;
