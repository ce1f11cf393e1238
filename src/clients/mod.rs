//! Clients for what runs in the pods.

mod gossip;
mod management;
mod medusa;
mod operations;
mod tls;

pub use management::{CALLS, Error, ManagementApi};
pub use medusa::{Medusa, MedusaError, NodeBackup, StoredBackup};
pub use operations::Operation;
pub use tls::connector;
