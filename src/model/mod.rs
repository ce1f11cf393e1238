//! A validated datacenter, and what is known of a ring. No I/O.

mod backup;
pub mod clone;
mod conditions;
pub mod config;
pub mod cql;
mod datacenter;
pub mod inputs;
pub mod log;
pub mod medusa;
mod metadata;
pub mod names;
mod policy;
mod product;
pub mod quantity;
pub mod record;
pub mod reserved;
pub mod restore;
pub mod revision;
pub mod ring;
pub mod rollback;
pub mod schedule;
mod settings;
pub mod storage;
pub mod task;
pub mod tls;
pub mod tokens;
pub mod turns;
pub mod upgrade;
mod validate;

use serde::Serialize;

pub use backup::{MedusaError, NodeBackup, StoredBackup};
pub use conditions::{ConditionType, HasConditions, Reason};
pub use datacenter::*;
pub use metadata::{Metadata, MetadataPatch, Target};
pub use names::Names;
pub use policy::ResourcePolicy;
pub use product::Product;
pub use settings::{KeyPatterns, Settings};
pub use validate::{pod_secret_problems, role_problems};

/// A short digest of a value's JSON with sorted keys. Live objects store these, so the method never changes.
pub fn digest(value: &impl Serialize) -> String {
    digest_json(&serde_json::json!(value))
}

/// The same, without a copy.
pub fn digest_json(value: &serde_json::Value) -> String {
    let hash = ::ring::digest::digest(&::ring::digest::SHA256, &serde_json::to_vec(value).unwrap_or_default());
    hash.as_ref()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
