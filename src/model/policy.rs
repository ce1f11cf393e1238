//! What deleting a datacenter does.

use std::fmt::Debug;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::api::{Manifest, Problem, keys};

/// The end of the name of the one object that `decommission-on-delete` leaves owned.
const WITNESS: &str = "-additional-seed-service";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ResourcePolicy {
    /// The pods go; claims and generated Secrets stay
    None,
    /// Everything stays and keeps running
    Keep,
    /// The claims go too
    Delete,
}

impl ResourcePolicy {
    /// The policy that the manifest gets, and why, if that is not the one it names.
    pub fn of(manifest: &Manifest, settings: &Settings) -> (Self, Option<Problem>) {
        let warning =
            |key: &str, message: String| Some(Problem::new(format!("metadata.annotations[{key:?}]"), message));
        let policy = match (manifest.annotation(keys::RESOURCE_POLICY), manifest.annotation(keys::DELETE_PVC)) {
            (Some(name), _) => match Self::from_str(name, false) {
                Ok(policy) => policy,
                Err(_) => {
                    let message =
                        format!("{name:?} is no policy, so nothing will be deleted; use none, keep or delete");
                    return (Self::Keep, warning(keys::RESOURCE_POLICY, message));
                }
            },
            (None, Some("true")) => Self::Delete,
            (None, Some(_)) if settings.default_resource_policy == Self::Delete => Self::None,
            _ => settings.default_resource_policy,
        };
        if policy == Self::Delete && manifest.annotation(keys::NO_FINALIZER).is_some() {
            let message = "deleting the claims needs a finalizer, so they will stay; remove this annotation";
            return (Self::None, warning(keys::NO_FINALIZER, message.into()));
        }
        (policy, None)
    }

    /// Whether the nodes leave the ring before the datacenter goes.
    pub fn decommissions(manifest: &Manifest, settings: &Settings) -> bool {
        manifest.annotation(keys::DECOMMISSION_ON_DELETE).is_some_and(|value| value != "false")
            && manifest.annotation(keys::NO_FINALIZER).is_none()
            && Self::of(manifest, settings).0 != Self::Keep
    }

    /// Whether a generated object has no owner, so that foreground deletion does not collect it. With
    /// `decommission-on-delete` one keeps its owner, whose loss then shows that the user asked for orphaning.
    pub fn releases(manifest: &Manifest, settings: &Settings, object: &str) -> bool {
        Self::of(manifest, settings).0 == Self::Keep
            || (Self::decommissions(manifest, settings) && !object.ends_with(WITNESS))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Keep => "keep",
            Self::Delete => "delete",
        }
    }
}
