//! The half that does I/O: observe, execute the plan, write status.

mod cache;
pub mod datacenter;
mod events;
mod kubernetes;
mod ownership;
mod secrets;
