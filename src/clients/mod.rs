//! Clients for the API server, and for what runs in the pods.

pub mod cql;
mod gossip;
pub mod kubernetes;
mod management;
mod medusa;
mod operations;
mod pod_proxy;
mod tls;

pub use management::{CALLS, Error, ManagementApi};
pub use medusa::{Medusa, MedusaError, NodeBackup, StoredBackup};
pub use operations::Operation;
pub use pod_proxy::PodProxy;
pub use tls::{connector, verifying};
