//! Running watches, and the reconcilers that they wake.

mod controller;
mod unreadable;
mod wakeups;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::future::{BoxFuture, select_all};
use futures::{StreamExt, stream};
use kube::runtime::WatchStreamExt;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher::{self, Event, watcher};
use kube::{Api, ResourceExt};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::context::Context;
use super::halted::{self, Reconciled};
use crate::api::Manifest;
use crate::clients::kubernetes::guarded::{self, Listed};
use crate::clients::kubernetes::{Error, Kind};
use crate::model::Reason;
use crate::plan::operations::Recheck;
use crate::plan::output::Notice;

/// Small pages keep the memory of a first listing low.
const PAGE_SIZE: u32 = 100;

/// The controllers for one namespace, or for all of them.
pub struct Controllers {
    context: Arc<Context>,
    namespace: Option<String>,
    /// Unset while standing by, when nothing would empty the queues.
    running: Arc<AtomicBool>,
    reconcilers: Vec<BoxFuture<'static, ()>>,
    watches: JoinSet<()>,
    listed: Vec<oneshot::Receiver<()>>,
    warnings: unreadable::Warnings,
}

/// What one watch takes in.
struct Scope {
    namespace: Option<String>,
    config: watcher::Config,
    need: Need,
}

/// Whether the controllers wait for a watch's first listing.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Always,
    /// A kind without a CRD has no objects. Any other failure leaves them unknown, and is waited out.
    IfInstalled,
    /// The controllers begin without it if it fails.
    Optional,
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

impl Controllers {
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
    fn reconcile<K: Reconciled, F>(&mut self, store: Store<K>, reconcile: fn(Arc<K>, Arc<Context>) -> F) -> Queue<K>
    where
        F: Future<Output = Recheck> + Send + 'static,
    {
        let ((sender, wakeups), context) = (unbounded(), self.context.clone());
        self.reconcilers.push(Box::pin(async move {
            let all: Vec<_> = store.state().iter().map(|object| ObjectRef::from_obj(&**object)).collect();
            let (reporting, current) = (context.clone(), store.clone());
            let guarded = move |object: Arc<K>| {
                let context = context.clone();
                async move {
                    match unreadable::notice(&*object) {
                        Some(notice) => Box::pin(unreadable::record(&*object, &context, notice)).await,
                        None => reconcile(object, context).await,
                    }
                }
            };
            let on_panic = move |object| report_panic(object, current.clone(), reporting.clone());
            controller::run(store, stream::iter(all).chain(wakeups), guarded, on_panic).await
        }));
        Queue(sender, self.running.clone())
    }

    fn scope(&self) -> Scope {
        let config = watcher::Config::default().page_size(PAGE_SIZE);
        Scope { namespace: self.namespace.clone(), config, need: Need::Always }
    }

    /// `follow` takes in each event and returns the datacenters that it concerns. An unreadable object comes as its
    /// stand-in, and no object has `managedFields`.
    fn spawn<K: Kind>(
        &mut self,
        queue: &Queue<Manifest>,
        Scope { namespace, config, need }: Scope,
        mut follow: impl FnMut(&Context, Event<K>) -> Vec<ObjectRef<Manifest>> + Send + 'static,
    ) {
        let (context, queue) = (self.context.clone(), queue.clone());
        let api = match &namespace {
            Some(namespace) => Api::<Listed<K>>::namespaced(context.shared.client.clone(), namespace),
            None => Api::all(context.shared.client.clone()),
        };
        let place = namespace.map_or("in all namespaces".into(), |name| format!("in namespace {name}"));
        let (listed, is_listed) = oneshot::channel();
        self.listed.push(is_listed);
        let mut warnings = self.warnings.clone();
        self.watches.spawn(async move {
            let mut listed = Some(listed);
            let mut events = watcher(api, config).default_backoff().boxed();
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) => {
                        let event = guarded::plain(event).modify(|object| object.meta_mut().managed_fields = None);
                        warnings.follow(&event);
                        let done = listed.take_if(|_| matches!(event, Event::InitDone));
                        queue.wake(follow(&context, event));
                        done.map(|listed| listed.send(()));
                    }
                    Err(error) => {
                        let code = status_code(&error);
                        explain_failure::<K>(&place, code, &error);
                        let may_begin = need == Need::Optional || (need == Need::IfInstalled && code == 404);
                        listed.take_if(|_| may_begin).map(|listed| listed.send(()));
                    }
                }
            }
        });
    }
}

/// The panic's own text is only in the log, since it may quote a secret.
async fn report_panic<K: Reconciled>(object: Arc<K>, store: Store<K>, context: Arc<Context>) {
    let (namespace, kind, name) = (object.namespace(), K::kind(&()), object.name_any());
    tracing::error!(namespace, kind = &*kind, name, "the reconcile ended in a panic; trying again");
    let message =
        "The operator hit a bug of its own, and tries again; undo the last edit, and report the panic in its log";
    let notice = Notice { reason: Reason::ReconcileFailed, message: message.into(), warning: true };
    let Some(current) = store.get(&ObjectRef::from_obj(&*object)) else { return };
    if let Err(error) = Box::pin(halted::report(&*current, &context, &notice)).await {
        tracing::warn!(%error, "cannot write the status");
    }
}

fn status_code(error: &watcher::Error) -> u16 {
    use watcher::Error::{InitialListFailed, WatchError, WatchFailed, WatchStartFailed};
    match error {
        InitialListFailed(kube::Error::Api(status)) | WatchStartFailed(kube::Error::Api(status)) => status.code,
        WatchFailed(kube::Error::Api(status)) | WatchError(status) => status.code,
        _ => 0,
    }
}

fn explain_failure<K: Kind>(place: &str, code: u16, error: &watcher::Error) {
    let (resource, group) = (K::plural(&()), K::group(&()));
    match code {
        403 => tracing::error!("missing permission: grant list and watch on {resource} in API group {group:?} {place}"),
        404 => tracing::error!("{}", Error::NotServed(resource.into())),
        410 => tracing::debug!("the watch of {resource} {place} expired; listing again"),
        _ => tracing::warn!(%error, "cannot watch {resource} {place}; trying again"),
    }
}
