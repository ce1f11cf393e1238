//! Waiting on a condition.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::time::{sleep, timeout};

/// For one thing to happen, such as a node's start. Both are generous, for a busy machine with two cores.
pub const STEP: Duration = Duration::from_secs(150);
/// For the operator to work through the whole ring.
pub const WHOLE_RING: Duration = Duration::from_secs(600);
const POLL: Duration = Duration::from_millis(500);

/// Tries `check` until it succeeds. Past the limit, its last error says what was missing.
pub async fn until<T>(what: &str, limit: Duration, mut check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match timeout(limit, check()).await.with_context(|| format!("a check for {what} hung"))? {
            Err(_) if started.elapsed() < limit => sleep(POLL).await,
            outcome => return outcome.with_context(|| format!("waited {limit:?} for {what}")),
        }
    }
}
