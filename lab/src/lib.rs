//! A Kubernetes cluster to test operators on: a real [`ControlPlane`], and a [`Simulator`] for the workers and the
//! Cassandra nodes on them. It shares no code with the operator.

mod cassandra;
mod control_plane;
mod janitor;
mod kubelet;
pub mod pki;
mod process;
mod settings;
mod simulator;
pub mod tools;

pub use cassandra::{Allowance, BrokenGossip, Happening, Member, RingSnapshot, Role, What};
pub use control_plane::{AuditEntry, ControlPlane};
pub use process::Process;
pub use settings::Settings;
pub use simulator::{Scope, Simulator};
