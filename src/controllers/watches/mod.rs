//! Running watches, and the reconcilers that they wake.

mod wakeups;
mod workers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::future::{BoxFuture, select_all};
use futures::{StreamExt, stream};
use kube::Api;
use kube::runtime::WatchStreamExt;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher::{self, Event, watcher};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

pub use wakeups::Setup;
pub use workers::Recheck;

use super::context::Context;
use super::kubernetes::Kind;
use crate::api::Manifest;

/// Small pages keep the memory of a first listing low.
const PAGE_SIZE: u32 = 100;

/// The controllers for one namespace, or for all of them.
pub struct Controller {
    context: Arc<Context>,
    namespace: Option<String>,
    /// Unset while standing by, when nothing would empty the queues.
    running: Arc<AtomicBool>,
    reconcilers: Vec<BoxFuture<'static, ()>>,
    watches: JoinSet<()>,
    listed: Vec<oneshot::Receiver<()>>,
}

/// What one watch takes in.
struct Scope {
    namespace: Option<String>,
    config: watcher::Config,
    /// The controllers begin without it if it fails.
    is_optional: bool,
}

#[derive(Clone)]
struct Queue<K: Kind>(UnboundedSender<ObjectRef<K>>, Arc<AtomicBool>);

impl<K: Kind> Queue<K> {
    fn wake(&self, objects: impl IntoIterator<Item = ObjectRef<K>>) {
        if self.1.load(Ordering::SeqCst) {
            // The receiver is gone only when the controller is shutting down.
            objects.into_iter().for_each(|object| _ = self.0.unbounded_send(object));
        }
    }
}

impl Controller {
    /// Returns once each watch has listed what exists. It can be cancelled and called again.
    pub async fn catch_up(&mut self) {
        while let Some(listed) = self.listed.last_mut() {
            _ = listed.await;
            self.listed.pop();
        }
    }

    /// Reconciles until dropped. It ends by itself only if a watch does, since the caches would then go stale.
    pub async fn run(mut self) {
        self.catch_up().await;
        self.running.store(true, Ordering::SeqCst);
        tokio::select! {
            _ = select_all(self.reconcilers) => {}
            _ = self.watches.join_next() => {}
        }
    }

    /// Each object of the store is reconciled once at the start, and then whenever the queue names it.
    fn reconcile<K: Kind, F>(&mut self, store: Store<K>, reconcile: fn(Arc<K>, Arc<Context>) -> F) -> Queue<K>
    where
        F: Future<Output = Recheck> + Send + 'static,
    {
        let ((sender, wakeups), context) = (unbounded(), self.context.clone());
        self.reconcilers.push(Box::pin(async move {
            let all: Vec<_> = store.state().iter().map(|object| ObjectRef::from_obj(&**object)).collect();
            workers::run(store, stream::iter(all).chain(wakeups), move |object| reconcile(object, context.clone()))
                .await
        }));
        Queue(sender, self.running.clone())
    }

    fn scope(&self) -> Scope {
        let config = watcher::Config::default().page_size(PAGE_SIZE);
        Scope { namespace: self.namespace.clone(), config, is_optional: false }
    }

    /// `follow` takes in each event and returns the datacenters that it concerns.
    fn spawn<K: Kind>(
        &mut self,
        queue: &Queue<Manifest>,
        Scope { namespace, config, is_optional }: Scope,
        mut follow: impl FnMut(&Context, Event<K>) -> Vec<ObjectRef<Manifest>> + Send + 'static,
    ) {
        let (context, queue) = (self.context.clone(), queue.clone());
        let api = match &namespace {
            Some(namespace) => Api::<K>::namespaced(context.client.clone(), namespace),
            None => Api::all(context.client.clone()),
        };
        let place = namespace.map_or("in all namespaces".into(), |name| format!("in namespace {name}"));
        let (listed, is_listed) = oneshot::channel();
        self.listed.push(is_listed);
        self.watches.spawn(async move {
            let mut listed = Some(listed);
            let mut events = watcher(api, config).default_backoff().boxed();
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) => {
                        let done = listed.take_if(|_| matches!(event, Event::InitDone));
                        queue.wake(follow(&context, event));
                        done.map(|listed| listed.send(()));
                    }
                    Err(error) => {
                        explain_failure::<K>(&place, &error);
                        listed.take_if(|_| is_optional).map(|listed| listed.send(()));
                    }
                }
            }
        });
    }
}

fn explain_failure<K: Kind>(place: &str, error: &watcher::Error) {
    use watcher::Error::{InitialListFailed, WatchError, WatchFailed, WatchStartFailed};
    let code = match error {
        InitialListFailed(kube::Error::Api(status)) | WatchStartFailed(kube::Error::Api(status)) => status.code,
        WatchFailed(kube::Error::Api(status)) | WatchError(status) => status.code,
        _ => 0,
    };
    let (resource, group) = (K::plural(&()), K::group(&()));
    match code {
        403 => tracing::error!("missing permission: grant list and watch on {resource} in API group {group:?} {place}"),
        404 => tracing::error!(
            "the API server does not serve {resource}; run `cassandra-operator crds | kubectl apply -f -`"
        ),
        410 => tracing::debug!("the watch of {resource} {place} expired; listing again"),
        _ => tracing::warn!(%error, "cannot watch {resource} {place}; trying again"),
    }
}
