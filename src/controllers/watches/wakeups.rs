//! What is watched, and whom each change wakes.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::api::{ObjectMeta, PartialObjectMeta};
use kube::runtime::reflector::store::Writer;
use kube::runtime::reflector::{self, ObjectRef, Store};
use kube::runtime::watcher::Event;
use kube::{Client, ResourceExt};

use super::{Need, Queue, Scope, unreadable};
use crate::api::{CassandraKeyspace, CassandraRole, Manifest, MedusaBackupSchedule, ScheduledTask, keys};
use crate::controllers::cache::{Cache, Cached};
use crate::controllers::concurrency::Concurrency;
use crate::controllers::context::{Caches, Context};
use crate::controllers::cql::{self, Claims, Declared};
use crate::controllers::halted::Reconciled;
use crate::controllers::{Controller, Metrics, cass_operator_leases, datacenter, jobs};
use crate::model::{Metadata, Settings};

/// What the controllers of all namespaces are started with.
#[derive(Clone)]
pub struct Setup {
    client: Client,
    settings: Settings,
    metrics: Arc<Metrics>,
    /// Another namespace in which cass-operator may have its Lease.
    cass_operator_namespace: Option<String>,
    claims: Arc<Claims>,
    concurrency: Arc<Concurrency>,
}

impl Setup {
    pub fn new(
        client: Client,
        settings: Settings,
        metrics: Arc<Metrics>,
        cass_operator_namespace: Option<String>,
    ) -> Self {
        Self { client, settings, metrics, cass_operator_namespace, claims: Arc::default(), concurrency: Arc::default() }
    }
}

/// The roles, or the keyspaces.
#[derive(Clone)]
struct Declarations<K: Declared>(Store<K>, Queue<K>);

impl<K: Declared> Declarations<K> {
    fn wake(&self, wanted: impl Fn(&K) -> bool) {
        self.1.wake(self.0.state().iter().filter(|it| wanted(it)).map(|it| ObjectRef::from_obj(&**it)));
    }

    /// Those that are Ready have no need of a datacenter's every change.
    fn datacenter_changed(&self, datacenter: &ObjectMeta) {
        let names_it = |it: &K| it.target().datacenter.as_ref().is_some_and(|target| target.name == datacenter.name());
        self.wake(|it| it.meta().namespace == datacenter.namespace && names_it(it) && !it.is_ready());
    }

    fn secret_changed(&self, secret: &ObjectMeta) {
        self.wake(|it| it.meta().namespace == secret.namespace && it.reads(secret.name()));
    }
}

impl Controller {
    /// Starts the watches. Nothing is written until `run`.
    pub fn watch(setup: Setup, namespace: Option<String>) -> Self {
        let Setup { client, settings, metrics, cass_operator_namespace, claims, concurrency } = setup;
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
            cass_operator_leases: cass_operator_leases::CassOperatorLeases::new(cass_operator_namespace.clone()),
            history: Default::default(),
            locks: Default::default(),
            clusters: Default::default(),
            claims,
            concurrency,
        });
        let (running, watches) = Default::default();
        let (warnings, publisher) = unreadable::warnings(context.client.clone());
        let mut this =
            Self { context, namespace, running, reconcilers: vec![publisher], watches, listed: vec![], warnings };
        let queue = &this.reconcile(manifests, datacenter::reconcile);
        let declared = (this.declarations::<CassandraRole>(queue), this.declarations::<CassandraKeyspace>(queue));
        let (roles, keyspaces) = declared.clone();
        this.spawn::<Manifest, false>(queue, this.scope(), move |context, event| {
            let before = if matches!(event, Event::InitDone) { context.manifests.state() } else { vec![] };
            store.apply_watcher_event(&event);
            context.clusters.follow(&event, &context.manifests);
            if let Event::Apply(manifest) = &event {
                roles.datacenter_changed(&manifest.metadata);
                keyspaces.datacenter_changed(&manifest.metadata);
            }
            datacenter_changed(context, event, before)
        });
        this.spawn::<PartialObjectMeta<Secret>, true>(queue, this.scope(), move |context, event| {
            if let Event::Apply(secret) | Event::Delete(secret) = &event {
                declared.0.secret_changed(&secret.metadata);
                declared.1.secret_changed(&secret.metadata);
            }
            secret_changed(context, event)
        });
        this.leases(queue, this.scope());
        if let Some(home) =
            cass_operator_namespace.filter(|home| this.namespace.as_ref().is_some_and(|own| own != home))
        {
            this.context.cass_operator_leases.expect(&home);
            this.leases(queue, Scope { namespace: Some(home), need: Need::Optional, ..this.scope() });
        }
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

    fn leases(&mut self, queue: &Queue<Manifest>, scope: Scope) {
        let (namespace, name) = (scope.namespace.clone(), format!("metadata.name={}", cass_operator_leases::LEASE));
        self.spawn::<_, true>(queue, Scope { config: scope.config.fields(&name), ..scope }, move |context, event| {
            if context.cass_operator_leases.follow(namespace.as_deref(), event) {
                datacenters(context, |_| true)
            } else {
                vec![]
            }
        });
    }

    /// Only objects with a cluster label are watched, so memory follows what the operator manages.
    fn cache<K: Cached>(&mut self, queue: &Queue<Manifest>, cache: fn(&Caches) -> &Cache<K>) {
        let scope = Scope { config: self.scope().config.labels(keys::CLUSTER), ..self.scope() };
        self.spawn::<K, true>(queue, scope, move |context, event| {
            let changed = cache(&context.caches).follow(event);
            changed.iter().flat_map(|object| context.clusters.concerned_by(object.meta())).collect()
        });
    }

    fn declarations<K: Declared + Reconciled>(&mut self, datacenters: &Queue<Manifest>) -> Declarations<K> {
        let (store, mut writer) = reflector::store::<K>();
        K::claims(&self.context.claims).lock().push(store.clone());
        let all = Declarations(store.clone(), self.reconcile(store, cql::reconcile::<K>));
        let returned = all.clone();
        self.spawn::<K, true>(datacenters, self.side_scope(), move |_, event| {
            // Our own writes of status are no reason to log in again.
            let mut is_edit = false;
            if let Event::Apply(it) | Event::InitApply(it) = &event {
                let edition = |it: &K| (it.uid(), it.meta().generation, it.annotations().clone());
                is_edit = all.0.get(&ObjectRef::from_obj(it)).is_none_or(|before| edition(&before) != edition(it));
            }
            writer.apply_watcher_event(&event);
            match event {
                Event::Apply(it) if is_edit => all.1.wake([ObjectRef::from_obj(&it)]),
                Event::Delete(it) => all.wake(|other| other.subject() == it.subject() && !other.is_ready()),
                Event::InitDone => all.wake(|_| true),
                _ => {}
            }
            vec![]
        });
        returned
    }

    fn jobs<K: jobs::Work + Reconciled>(&mut self, datacenters: &Queue<Manifest>, mut store: Writer<K>) {
        let queue = self.reconcile(store.as_reader(), jobs::reconcile::<K>);
        self.spawn::<K, true>(datacenters, self.side_scope(), move |_, event| {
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
        Event::Apply(manifest) => {
            // Or a datacenter that waits for its turn would be held twice.
            context.written_since(&manifest);
            vec![ObjectRef::from_obj(&manifest)]
        }
        Event::Delete(manifest) => {
            context.forget(&manifest);
            // It may have held a name that another one is waiting for.
            datacenters(context, |other| {
                other.metadata.namespace == manifest.metadata.namespace && !other.status.is_true("Valid")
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
