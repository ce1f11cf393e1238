//! Restarting pods: rolling updates, and the requests for them.

pub mod requests;
pub mod roll;
