//! The watches that fill the caches and wake the controller.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::future::{BoxFuture, select_all};
use futures::{FutureExt, StreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kube::api::PartialObjectMeta;
use kube::runtime::WatchStreamExt;
use kube::runtime::controller::{self, Action as Requeue, applier};
use kube::runtime::reflector::store::Writer;
use kube::runtime::reflector::{self, ObjectRef, Store};
use kube::runtime::watcher::{self, Event, watcher};
use kube::{Api, Client, ResourceExt};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::cache::{Cache, Cached};
use super::context::{Caches, Context};
use super::kubernetes::Kind;
use super::{datacenter, jobs};
use crate::api::{Manifest, MedusaBackupSchedule, ScheduledTask, keys};
use crate::model::names::label_value;
use crate::model::{Metadata, Settings};
use crate::runtime::Metrics;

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
    /// Starts the watches. Nothing is written until `run`.
    pub fn watch(client: Client, namespace: Option<String>, settings: Settings, metrics: Arc<Metrics>) -> Self {
        let (manifests, mut store) = reflector::store();
        let (backup_jobs, restore_jobs, medusa_tasks) = (Writer::default(), Writer::default(), Writer::default());
        let tasks = Writer::default();
        let context = Arc::new(Context {
            tasks: tasks.as_reader(),
            client,
            settings,
            metrics,
            manifests: manifests.clone(),
            backup_jobs: backup_jobs.as_reader(),
            restore_jobs: restore_jobs.as_reader(),
            medusa_tasks: medusa_tasks.as_reader(),
            caches: Caches::default(),
            secrets: Default::default(),
            history: Default::default(),
            cluster_locks: Default::default(),
        });
        let (running, watches) = Default::default();
        let mut this = Self { context, namespace, running, reconcilers: vec![], watches, listed: vec![] };
        let queue = &this.reconcile(manifests, datacenter::reconcile);
        this.spawn(queue, None, move |context, event: Event<Manifest>| {
            let before = if matches!(event, Event::InitDone) { context.manifests.state() } else { vec![] };
            store.apply_watcher_event(&event);
            datacenter_changed(context, event, before)
        });
        this.spawn(queue, None, secret_changed);
        this.cache(queue, |caches| &caches.stateful_sets);
        this.cache(queue, |caches| &caches.services);
        this.cache(queue, |caches| &caches.slices);
        this.cache(queue, |caches| &caches.budgets);
        this.cache(queue, |caches| &caches.config_maps);
        this.cache(queue, |caches| &caches.pods);
        this.cache(queue, |caches| &caches.claims);
        this.jobs(queue, tasks);
        this.jobs(queue, Writer::<ScheduledTask>::default());
        if this.context.settings.medusa_controllers {
            this.jobs(queue, backup_jobs);
            this.jobs(queue, restore_jobs);
            this.jobs(queue, medusa_tasks);
            this.jobs(queue, Writer::<MedusaBackupSchedule>::default());
        }
        this
    }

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
        F: Future<Output = Requeue> + Send + 'static,
    {
        let ((sender, wakeups), context) = (unbounded(), self.context.clone());
        self.reconcilers.push(Box::pin(async move {
            let all: Vec<_> = store.state().iter().map(|object| ObjectRef::from_obj(&**object)).collect();
            let reconciles = applier(
                move |object, context| reconcile(object, context).map(Ok::<_, Infallible>).boxed(),
                |_, _, _| Requeue::await_change(),
                context,
                store,
                stream::iter(all).chain(wakeups).map(Ok::<_, Infallible>),
                controller::Config::default(),
            );
            reconciles.for_each(|_| async {}).await
        }));
        Queue(sender, self.running.clone())
    }

    /// `follow` takes in each event and returns the datacenters that it concerns.
    fn spawn<K: Kind>(
        &mut self,
        queue: &Queue<Manifest>,
        selector: Option<&str>,
        mut follow: impl FnMut(&Context, Event<K>) -> Vec<ObjectRef<Manifest>> + Send + 'static,
    ) {
        let (context, queue) = (self.context.clone(), queue.clone());
        let api = match &self.namespace {
            Some(namespace) => Api::<K>::namespaced(context.client.clone(), namespace),
            None => Api::all(context.client.clone()),
        };
        let place = self.namespace.as_ref().map_or("in all namespaces".into(), |name| format!("in namespace {name}"));
        let config =
            watcher::Config { label_selector: selector.map(String::from), ..Default::default() }.page_size(PAGE_SIZE);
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
                    Err(error) => explain_failure::<K>(&place, &error),
                }
            }
        });
    }

    /// Only objects with a cluster label are watched, so memory follows what the operator manages.
    fn cache<K: Cached>(&mut self, queue: &Queue<Manifest>, cache: fn(&Caches) -> &Cache<K>) {
        self.spawn(queue, Some(keys::CLUSTER), move |context, event: Event<K>| {
            let changed = cache(&context.caches).follow(event);
            let concerns = |manifest: &Manifest, object: &K| {
                let (object, own) = (object.meta(), &manifest.metadata);
                let cluster = manifest.spec.as_ref().map(|spec| spec.cluster_name.as_str()).unwrap_or_default();
                object.namespace == own.namespace
                    && (object.label(keys::DATACENTER) == Some(own.name())
                        || object.label(keys::CLUSTER) == Some(&label_value(cluster)))
            };
            datacenters(context, |manifest| changed.iter().any(|object| concerns(manifest, object)))
        });
    }

    fn jobs<K: jobs::Work>(&mut self, datacenters: &Queue<Manifest>, mut store: Writer<K>) {
        let queue = self.reconcile(store.as_reader(), jobs::reconcile::<K>);
        self.spawn(datacenters, None, move |_, mut event: Event<K>| {
            if let Event::Apply(job) | Event::InitApply(job) = &mut event {
                job.meta_mut().managed_fields = None;
            }
            store.apply_watcher_event(&event);
            let is_deleted = matches!(event, Event::Delete(_));
            let changed = match event {
                Event::Apply(job) | Event::Delete(job) => vec![Arc::new(job)],
                Event::InitDone => store.as_reader().state(),
                Event::Init | Event::InitApply(_) => vec![],
            };
            queue.wake(changed.iter().map(|job| ObjectRef::from_obj(&**job)));
            changed
                .iter()
                .filter(|job| is_deleted || job.concerns_planner())
                .map(|job| ObjectRef::new(job.datacenter()).within(&job.namespace().unwrap_or_default()))
                .collect()
        });
    }
}

fn datacenters(context: &Context, wanted: impl Fn(&Manifest) -> bool) -> Vec<ObjectRef<Manifest>> {
    context
        .manifests
        .state()
        .iter()
        .filter(|manifest| wanted(manifest))
        .map(|manifest| ObjectRef::from_obj(&**manifest))
        .collect()
}

fn datacenter_changed(
    context: &Context,
    event: Event<Manifest>,
    before: Vec<Arc<Manifest>>,
) -> Vec<ObjectRef<Manifest>> {
    match event {
        Event::Apply(manifest) => vec![ObjectRef::from_obj(&manifest)],
        Event::Delete(manifest) => {
            context.forget(&manifest);
            // It may have held a name that another one is waiting for.
            datacenters(context, |other| {
                other.metadata.namespace == manifest.metadata.namespace && !other.status.holds("Valid")
            })
        }
        Event::InitDone => {
            before.iter().for_each(|manifest| context.forget(manifest));
            datacenters(context, |_| true)
        }
        Event::Init | Event::InitApply(_) => vec![],
    }
}

/// Users' Secrets carry no label of ours, so all are watched, but by metadata only and without keeping any.
fn secret_changed(context: &Context, event: Event<PartialObjectMeta<Secret>>) -> Vec<ObjectRef<Manifest>> {
    match event {
        Event::Apply(secret) | Event::Delete(secret) => {
            let namespace = secret.namespace().unwrap_or_default();
            let readers = context.secrets.invalidate(&namespace, secret.metadata.name());
            readers.iter().map(|name| ObjectRef::new(name).within(&namespace)).collect()
        }
        Event::InitDone => {
            context.secrets.invalidate_all();
            datacenters(context, |_| true)
        }
        Event::Init | Event::InitApply(_) => vec![],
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
