//! A task for each object that has work ahead. kube's applier is not used, because it polls every running reconcile
//! whenever one is woken, which among 200 datacenters took a tenth of the CPU.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::{FutureExt, Stream, StreamExt};
use kube::runtime::reflector::{ObjectRef, Store};
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::clients::kubernetes::Kind;

/// When to reconcile again unless woken before. With `None`, only when woken.
pub type Recheck = Option<Duration>;

/// After a panic, wake-ups wait this long, since the reconcile's own writes could wake it without end.
const PANIC_PAUSE: Duration = Duration::from_secs(1);
const PANIC_RECHECK: Duration = Duration::from_secs(60);

/// Ends a panic at the one reconcile, and then has `report` tell of it. Unwinding releases the locks and the turn that
/// the reconcile held, and the next one starts from what it observes.
async fn contain_panic(reconcile: impl Future<Output = Recheck>, report: impl Future<Output = ()>) -> Recheck {
    if let Ok(recheck) = AssertUnwindSafe(reconcile).catch_unwind().await {
        return recheck;
    }
    _ = AssertUnwindSafe(report).catch_unwind().await;
    sleep(PANIC_PAUSE).await;
    Some(PANIC_RECHECK)
}

/// Reconciles each object that is woken, never twice at once. However many wake-ups come during a reconcile, one more
/// follows. Dropping this cancels them all.
pub async fn run<K: Kind, F: Future<Output = Recheck> + Send + 'static, R: Future<Output = ()> + Send + 'static>(
    store: Store<K>,
    mut wakeups: impl Stream<Item = ObjectRef<K>> + Unpin,
    reconcile: impl Fn(Arc<K>) -> F + Clone + Send + 'static,
    report_panic: impl Fn(Arc<K>) -> R + Clone + Send + 'static,
) {
    let (mut bells, mut workers) = (HashMap::<_, Arc<Notify>>::new(), JoinSet::new());
    loop {
        let key = tokio::select! {
            Some(key) = wakeups.next() => key,
            Some(ended) = workers.join_next() => {
                let Ok(key) = ended else { return };
                // It can have been woken as it ended.
                if bells.remove(&key).is_none_or(|bell| bell.notified().now_or_never().is_none()) {
                    continue;
                }
                key
            }
            else => return,
        };
        match bells.entry(key.clone()) {
            Entry::Occupied(bell) => bell.get().notify_one(),
            Entry::Vacant(slot) => {
                let (bell, store, reconcile) = (slot.insert(Arc::default()).clone(), store.clone(), reconcile.clone());
                let report_panic = report_panic.clone();
                workers.spawn(async move {
                    while let Some(object) = store.get(&key) {
                        let Some(delay) = contain_panic(reconcile(object.clone()), report_panic(object)).await else {
                            break;
                        };
                        _ = timeout(delay, bell.notified()).await;
                    }
                    key
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::channel::mpsc::unbounded;
    use k8s_openapi::api::core::v1::Service;
    use kube::runtime::reflector::store;
    use kube::runtime::watcher::Event;
    use serde_json::json;
    use tokio::sync::{mpsc, oneshot};
    use tokio::task::yield_now;

    use super::*;
    use crate::controllers::concurrency::Concurrency;

    #[tokio::test]
    async fn a_panic_ends_one_reconcile_and_frees_its_lock_and_turn() {
        let ((store, mut writer), (wake, wakeups), (tell, mut told)) =
            (store(), unbounded(), mpsc::unbounded_channel());
        // More than there are turns.
        let bad = ["bad1", "bad2", "bad3", "bad4", "bad5"];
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

    #[tokio::test]
    async fn wake_ups_during_a_reconcile_bring_exactly_one_more() {
        for recheck in [None, Some(Duration::from_secs(3600))] {
            let ((store, mut writer), (wake, wakeups), (begun, mut reconciles)) =
                (store(), unbounded(), mpsc::unbounded_channel());
            let service: Service = serde_json::from_value(json!({"metadata": {"name": "s"}})).unwrap();
            writer.apply_watcher_event(&Event::Apply(service));
            let reconcile = move |_: Arc<Service>| {
                let (end, ended) = oneshot::channel();
                begun.send(end).unwrap();
                ended.map(|recheck| recheck.unwrap())
            };
            tokio::spawn(run(store, wakeups, reconcile, |_| async {}));
            let mut begun_after = async |wakeups| {
                (0..wakeups).for_each(|_| wake.unbounded_send(ObjectRef::new("s")).unwrap());
                // On one thread, that lets every task run until it has to wait.
                for _ in 0..10 {
                    yield_now().await;
                }
                reconciles.try_recv().ok()
            };

            let first = begun_after(1).await.unwrap();
            assert!(begun_after(3).await.is_none());
            first.send(recheck).unwrap();
            begun_after(0).await.expect("a wake-up was lost").send(recheck).unwrap();
            assert!(begun_after(0).await.is_none());
            assert!(begun_after(1).await.is_some());
        }
    }
}
