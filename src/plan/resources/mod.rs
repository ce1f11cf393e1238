//! The generated Kubernetes objects: StatefulSets, Services, PVCs and their metadata.

pub mod admission;
mod config_secret;
pub mod config_validation;
pub mod diff;
pub mod live_validation;
pub mod medusa_config;
pub mod metadata;
pub mod objects;
pub mod pvcs;
pub mod racks;
pub mod resource_policy;
pub mod template;
pub mod version_validation;
pub mod volumes;
