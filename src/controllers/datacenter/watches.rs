//! The watches that fill the caches and wake the controller.

use std::convert::Infallible;
use std::sync::Arc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::{FutureExt, StreamExt, stream};
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::PartialObjectMeta;
use kube::runtime::WatchStreamExt;
use kube::runtime::controller::{self, Action as Requeue, applier};
use kube::runtime::reflector::{self, ObjectRef};
use kube::runtime::watcher::{self, Event, watcher};
use kube::{Api, Client, ResourceExt};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::{Context, reconcile};
use crate::api::{Manifest, keys};
use crate::controllers::cache::{Cache, Cached};
use crate::controllers::kubernetes::Kind;
use crate::model::names::label_value;
use crate::model::{Metadata, Settings};
use crate::runtime::Metrics;

/// Small pages keep the memory of a first listing low.
const PAGE_SIZE: u32 = 100;

#[derive(Default)]
pub struct Caches {
    pub stateful_sets: Cache<StatefulSet>,
    pub services: Cache<Service>,
    pub slices: Cache<EndpointSlice>,
    pub budgets: Cache<PodDisruptionBudget>,
    pub pods: Cache<Pod>,
    pub claims: Cache<PersistentVolumeClaim>,
}

/// The controller for one namespace, or for all of them.
pub struct Controller {
    context: Arc<Context>,
    wakeups: UnboundedReceiver<ObjectRef<Manifest>>,
    watches: JoinSet<()>,
}

struct Watches {
    context: Arc<Context>,
    namespace: Option<String>,
    wake: UnboundedSender<ObjectRef<Manifest>>,
    tasks: JoinSet<()>,
    listed: Vec<oneshot::Receiver<()>>,
}

impl Controller {
    /// Starts the watches and returns once each has listed what exists. Nothing is written until `run`.
    pub async fn watch(client: Client, namespace: Option<String>, settings: Settings, metrics: Arc<Metrics>) -> Self {
        let (manifests, mut store) = reflector::store();
        let context = Arc::new(Context {
            client,
            settings,
            metrics,
            manifests,
            caches: Caches::default(),
            secrets: Default::default(),
            history: Default::default(),
            cluster_locks: Default::default(),
        });
        let (wake, wakeups) = unbounded();
        let mut watches = Watches { context, namespace, wake, tasks: JoinSet::new(), listed: vec![] };
        watches.spawn(None, move |context, event: Event<Manifest>| {
            let before = if matches!(event, Event::InitDone) { context.manifests.state() } else { vec![] };
            store.apply_watcher_event(&event);
            datacenter_changed(context, event, before)
        });
        watches.spawn(None, secret_changed);
        watches.cache(|caches| &caches.stateful_sets);
        watches.cache(|caches| &caches.services);
        watches.cache(|caches| &caches.slices);
        watches.cache(|caches| &caches.budgets);
        watches.cache(|caches| &caches.pods);
        watches.cache(|caches| &caches.claims);
        futures::future::join_all(watches.listed).await;
        Self { context: watches.context, wakeups, watches: watches.tasks }
    }

    /// Keeps the caches current and does nothing else. Never returns.
    pub async fn stand_by(&mut self) {
        while self.wakeups.next().await.is_some() {}
        std::future::pending().await
    }

    /// Reconciles until dropped. It ends by itself only if a watch does, since the caches would then go stale.
    pub async fn run(mut self) {
        let reconciles = applier(
            |manifest, context| reconcile(manifest, context).map(Ok::<_, Infallible>).boxed(),
            |_, _, _| Requeue::await_change(),
            self.context.clone(),
            self.context.manifests.clone(),
            stream::iter(datacenters(&self.context, |_| true)).chain(self.wakeups).map(Ok::<_, Infallible>),
            controller::Config::default(),
        );
        tokio::select! {
            () = reconciles.for_each(|_| async {}) => {}
            _ = self.watches.join_next() => {}
        }
    }
}

impl Watches {
    /// `follow` takes in each event and returns the datacenters that it concerns.
    fn spawn<K: Kind>(
        &mut self,
        selector: Option<&str>,
        mut follow: impl FnMut(&Context, Event<K>) -> Vec<ObjectRef<Manifest>> + Send + 'static,
    ) {
        let (context, wake) = (self.context.clone(), self.wake.clone());
        let api = match &self.namespace {
            Some(namespace) => Api::<K>::namespaced(context.client.clone(), namespace),
            None => Api::all(context.client.clone()),
        };
        let place = self.namespace.as_ref().map_or("in all namespaces".into(), |name| format!("in namespace {name}"));
        let config =
            watcher::Config { label_selector: selector.map(String::from), ..Default::default() }.page_size(PAGE_SIZE);
        let (listed, is_listed) = oneshot::channel();
        self.listed.push(is_listed);
        self.tasks.spawn(async move {
            let mut listed = Some(listed);
            let mut events = watcher(api, config).default_backoff().boxed();
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) => {
                        let done = listed.take_if(|_| matches!(event, Event::InitDone));
                        // Either receiver is gone only when the controller is shutting down.
                        follow(&context, event).into_iter().for_each(|datacenter| _ = wake.unbounded_send(datacenter));
                        done.map(|listed| listed.send(()));
                    }
                    Err(error) => explain_failure::<K>(&place, &error),
                }
            }
        });
    }

    /// Only objects with a cluster label are watched, so memory follows what the operator manages.
    fn cache<K: Cached>(&mut self, cache: fn(&Caches) -> &Cache<K>) {
        self.spawn(Some(keys::CLUSTER), move |context, event: Event<K>| {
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
