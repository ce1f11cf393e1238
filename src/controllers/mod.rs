//! The half that does I/O: observe, execute the plan, write status.

mod cache;
mod context;
mod datacenter;
mod events;
mod jobs;
mod kubernetes;
mod ownership;
mod secrets;
mod watches;

pub use watches::Controller;
