//! One-shot requests, as `status.servedRequests` names them.

pub const RESTART: &str = "rollingRestartRequested";
pub const UPDATE_ONCE: &str = "autoupdate-spec";

pub fn replacement(pod: &str) -> String {
    format!("replaceNodes/{pod}")
}
