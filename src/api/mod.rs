//! The custom resources and their schemas.

mod cdc;
mod datacenter;
pub mod keys;
mod manifest;
mod rules;
mod schema;
mod status;

pub use datacenter::*;
pub use manifest::{Manifest, Problem, whole_floats_to_integers};
pub use schema::crds;
pub use status::*;

pub type Strings = std::collections::BTreeMap<String, String>;
