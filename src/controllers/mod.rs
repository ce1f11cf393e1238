//! The half that does I/O: observe, execute the plan, write status.

mod cache;
mod clusters;
mod context;
mod cql;
mod datacenter;
mod events;
mod guarded;
mod halted;
mod jobs;
pub mod kubernetes;
mod ownership;
mod rivals;
mod secrets;
mod turns;
mod watches;

pub use datacenter::{inquiry, observe, restores};
pub use guarded::Guarded;
pub use watches::{Controller, Setup};
