//! What deleting a datacenter does.

use clap::ValueEnum;

use super::Settings;
use crate::api::{Manifest, Problem, keys};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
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

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Keep => "keep",
            Self::Delete => "delete",
        }
    }
}
