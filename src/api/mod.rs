//! The custom resources and their schemas.

mod backup;
mod cdc;
mod cluster;
mod cql;
mod datacenter;
pub mod edits;
mod fillers;
mod job;
pub mod keys;
mod legacy_restore_env;
mod manifest;
mod medusa;
pub mod requests;
mod rules;
mod schema;
mod status;
mod task;
mod tls;
pub mod unreadable;
mod verification;

pub use backup::*;
pub use cluster::*;
pub use cql::*;
pub use datacenter::*;
pub use fillers::drop_fillers;
pub use job::*;
pub use legacy_restore_env::*;
pub use manifest::{Manifest, NewDatacenter, Problem, whole_floats_to_integers};
pub use medusa::*;
pub use schema::crds;
pub use status::*;
pub use task::*;
pub use tls::*;
pub use verification::*;

pub type Strings = std::collections::BTreeMap<String, String>;
