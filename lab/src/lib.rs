//! A Kubernetes cluster to test operators on: a real [`ControlPlane`], and a [`Simulator`] for the workers and the
//! Cassandra nodes on them. It shares no code with the operator.

mod cassandra;
mod control_plane;
mod janitor;
mod kubelet;
mod listener;
pub mod pki;
mod process;
mod proxy;
mod settings;
mod simulator;
mod tap;
pub mod tools;
mod unmanaged;
mod webhook;

pub use cassandra::{Activity, Allowance, BrokenGossip, Happening, Inheritance, Member, RingSnapshot, Role, What};
pub use control_plane::{AuditEntry, ControlPlane};
pub use process::Process;
pub use proxy::Proxy;
pub use settings::Settings;
pub use simulator::{Scope, Simulator};
pub use tap::{Call, Tap, Treatment};
pub use unmanaged::{Login, Unmanaged};
pub use webhook::Webhook;
