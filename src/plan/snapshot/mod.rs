//! What is known: the objects, the nodes, and the operations that are running.

mod certificates;
pub mod identity;
pub mod join_failure;
mod legacy_names;
mod node;
mod operations;
mod ownership;
mod parts;
mod peers;
mod pod;
mod stateful_set;
mod world;

pub use identity::Identity;
pub use node::{Node, Nodes, Process};
pub use operations::{Actor, Operation, Running, Scope, running};
pub use parts::{Part, parts};
pub use pod::{Disk, Pod};
pub use stateful_set::{claim_templates, pod_metadata, pod_spec, set_spec};
pub use world::{CassOperatorLease, LegacyRestoreJob, Link, Lookup, Named, Objects, Peer, Probe, Roles, Schema, World};
