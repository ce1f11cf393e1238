//! The kube-rs `Controller` of one kind.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::{FutureExt, Stream, StreamExt, stream};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::reflector::{ObjectRef, Store};
use tokio::time::sleep;

use crate::clients::kubernetes::Kind;
use crate::plan::operations::Recheck;

/// After a panic, wake-ups wait this long, since the reconcile's own writes could wake it without end.
const PANIC_PAUSE: Duration = Duration::from_secs(1);
const PANIC_RECHECK: Duration = Duration::from_secs(60);

/// Reconciles each object of the store that is woken, never twice at once. Dropping this cancels every reconcile.
///
/// The `Controller` has no watch of its own: ours run before this process leads, and update the caches before they
/// wake.
pub async fn run<K: Kind, F: Future<Output = Recheck> + Send + 'static, R: Future<Output = ()> + Send + 'static>(
    store: Store<K>,
    wakeups: impl Stream<Item = ObjectRef<K>> + Send + 'static,
    reconcile: impl Fn(Arc<K>) -> F,
    report_panic: impl Fn(Arc<K>) -> R,
) {
    let reconciler = |object: Arc<K>, _| {
        let recheck = contain_panic(reconcile(object.clone()), report_panic(object));
        recheck.map(|recheck| Ok::<_, Infallible>(recheck.map_or_else(Action::await_change, Action::requeue)))
    };
    let controller = Controller::for_stream(stream::pending(), store).reconcile_on(wakeups);
    // The one error that is left says that a woken object has gone.
    controller.run(reconciler, |_, never, _| match *never {}, Arc::new(())).for_each(|_| async {}).await
}

/// Ends a panic at the one reconcile, and then has `report` tell of it. Unwinding releases the locks and the permit
/// that the reconcile held, and the next one starts from what it observes.
async fn contain_panic(reconcile: impl Future<Output = Recheck>, report: impl Future<Output = ()>) -> Recheck {
    if let Ok(recheck) = AssertUnwindSafe(reconcile).catch_unwind().await {
        return recheck;
    }
    _ = AssertUnwindSafe(report).catch_unwind().await;
    sleep(PANIC_PAUSE).await;
    Some(PANIC_RECHECK)
}

#[cfg(test)]
mod tests {
    use futures::channel::mpsc::unbounded;
    use k8s_openapi::api::core::v1::Service;
    use kube::runtime::reflector::store;
    use kube::runtime::watcher::Event;
    use serde_json::json;
    use tokio::sync::mpsc;
    use tokio::task::yield_now;
    use tokio::time::timeout;

    use super::*;
    use crate::controllers::concurrency::Concurrency;

    #[tokio::test]
    async fn a_panic_ends_one_reconcile_and_frees_its_lock_and_permit() {
        let ((store, mut writer), (wake, wakeups), (tell, mut told)) =
            (store(), unbounded(), mpsc::unbounded_channel());
        // More than there are permits.
        let bad = ["bad1", "bad2", "bad3", "bad4", "bad5"];
        writer.apply_watcher_event(&Event::InitDone);
        for name in bad.iter().chain(&["good"]) {
            let service: Service = serde_json::from_value(json!({"metadata": {"name": name}})).unwrap();
            writer.apply_watcher_event(&Event::Apply(service));
        }
        let (shared, report) = (Arc::new((Concurrency::default(), tokio::sync::Mutex::new(()))), tell.clone());
        let reconcile = move |service: Arc<Service>| {
            let (shared, tell) = (shared.clone(), tell.clone());
            async move {
                let _held = (shared.0.take().await, shared.1.lock().await);
                yield_now().await;
                assert_eq!(service.metadata.name.as_deref(), Some("good"));
                tell.send("reconciled").unwrap();
                None
            }
        };
        tokio::spawn(run(store, wakeups, reconcile, move |_| {
            let report = report.clone();
            async move { report.send("panicked").unwrap() }
        }));

        let rounds =
            bad.map(|name| (name, "panicked")).into_iter().chain([("good", "reconciled"), ("bad1", "panicked")]);
        for (name, outcome) in rounds {
            wake.unbounded_send(ObjectRef::new(name)).unwrap();
            assert_eq!(timeout(PANIC_RECHECK / 2, told.recv()).await, Ok(Some(outcome)), "{name}");
        }
    }
}
