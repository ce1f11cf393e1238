//! Only a few datacenters are looked at together. The others wait, and so each pass takes in more of what has happened.
//! Without that, many datacenters at once would swamp the API server, and hold as many snapshots in memory.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

const AT_ONCE: usize = 4;
pub const PATIENCE: Duration = Duration::from_secs(1);
/// Nodes answer in milliseconds. The API server is given longer, since more passes at once would only slow it further.
pub const PATIENCE_WITH_NODES: Duration = Duration::from_millis(100);

pub struct Concurrency(Arc<Semaphore>);

/// The default is for work that waits for none.
#[derive(Default)]
pub struct Permit(Option<OwnedSemaphorePermit>);

impl Default for Concurrency {
    fn default() -> Self {
        Self(Semaphore::new(AT_ONCE).into())
    }
}

impl Concurrency {
    /// First come, first served.
    pub async fn take(&self) -> Permit {
        Permit(self.0.clone().acquire_owned().await.ok())
    }
}

impl Permit {
    /// For a wait that others can drag out. If they do, it goes on, and no longer keeps another datacenter waiting.
    pub async fn give_up_if_slow<T>(&mut self, wait: impl Future<Output = T>) -> T {
        self.give_up_after(PATIENCE, wait).await
    }

    pub async fn give_up_after<T>(&mut self, patience: Duration, wait: impl Future<Output = T>) -> T {
        let mut wait = pin!(wait);
        if let Ok(outcome) = timeout(patience, &mut wait).await {
            return outcome;
        }
        self.0 = None;
        wait.await
    }
}
