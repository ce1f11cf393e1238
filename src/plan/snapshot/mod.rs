//! What is known: the objects, the nodes, and the operations that are running.

pub mod identity;
pub mod legacy_names;
mod node;
mod pod;
mod world;

pub use identity::Identity;
pub use node::{Node, Nodes, Process};
pub use pod::{Disk, PodFacts};
pub use world::{CassOperatorLease, Named, Objects, Probe, Roles, Schema, World};
