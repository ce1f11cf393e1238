//! Clients for what runs in the pods.

mod gossip;
mod management;
mod tls;

pub use management::{CALLS, Error, ManagementApi};
pub use tls::connector;
