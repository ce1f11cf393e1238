//! What is watched, and whom each change wakes.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::api::{ObjectMeta, PartialObjectMeta};
use kube::runtime::reflector::store::Writer;
use kube::runtime::reflector::{self, ObjectRef, Store};
use kube::runtime::watcher::Event;
use kube::{Resource, ResourceExt};

use super::{Need, Queue, Scope, unreadable};
use crate::api::{CassandraTask, Job, Manifest, MedusaBackupSchedule, ScheduledTask, keys};
use crate::clients::kubernetes::Kind;
use crate::controllers::cache::{Cache, Cached};
use crate::controllers::cass_operator_leases::{self, CassOperatorLeases};
use crate::controllers::context::{Caches, Context};
use crate::controllers::halted::Reconciled;
use crate::controllers::operations::{self, Driven};
use crate::controllers::{Controllers, Shared, datacenter, metrics};
use crate::model::{ConditionType, HasConditions, Metadata};
use crate::plan::operations::cql::Declared;

/// The resources of one kind, and the way to have them reconciled.
#[derive(Clone)]
struct Watched<K: Kind>(Store<K>, Queue<K>);

impl<K: Kind> Watched<K> {
    fn wake(&self, wanted: impl Fn(&K) -> bool) {
        self.1.wake(self.0.state().iter().filter(|it| wanted(it)).map(|it| ObjectRef::from_obj(&**it)));
    }
}

impl<K: Kind + Declared> Watched<K> {
    /// Those that are Ready have no need of a datacenter's every change.
    fn datacenter_changed(&self, datacenter: &ObjectMeta) {
        let names_it = |it: &K| it.target().datacenter.as_ref().is_some_and(|target| target.name == datacenter.name());
        let is_there =
            |it: &K| it.foreign_namespace().or(it.meta().namespace.as_deref()) == datacenter.namespace.as_deref();
        self.wake(|it| is_there(it) && names_it(it) && !it.is_ready());
    }

    fn secret_changed(&self, secret: &ObjectMeta) {
        self.wake(|it| it.meta().namespace == secret.namespace && it.reads(secret.name()));
    }
}

impl Controllers {
    /// Starts the watches. Nothing is written until `run`.
    pub fn watch(shared: Arc<Shared>, namespace: Option<String>) -> Self {
        let ((manifests, mut store), roles, keyspaces) = (reflector::store(), Writer::default(), Writer::default());
        let cass_operator_namespace = shared.cass_operator_namespace.clone();
        let context = Arc::new(Context {
            shared,
            watched_namespace: namespace.clone(),
            manifests: manifests.clone(),
            roles: roles.as_reader(),
            keyspaces: keyspaces.as_reader(),
            clusters: Default::default(),
            caches: Default::default(),
            secrets: Default::default(),
            cass_operator_leases: CassOperatorLeases::new(cass_operator_namespace.clone()),
            history: Default::default(),
        });
        context.shared.register(&context);
        let (running, watches) = Default::default();
        let (warnings, publisher) = unreadable::warnings(context.shared.client.clone());
        let mut this =
            Self { context, namespace, running, reconcilers: vec![publisher], watches, listed: vec![], warnings };
        let queue = &this.reconcile(manifests, datacenter::reconcile);
        let declared = (this.declarations(queue, roles), this.declarations(queue, keyspaces));
        let (roles, keyspaces) = declared.clone();
        this.spawn::<Manifest>(queue, this.scope(), move |context, event| {
            let before = if matches!(event, Event::InitDone) { context.manifests.state() } else { vec![] };
            store.apply_watcher_event(&event);
            context.clusters.follow(&event, &context.manifests);
            if let Event::Apply(manifest) = &event {
                roles.datacenter_changed(&manifest.metadata);
                keyspaces.datacenter_changed(&manifest.metadata);
            }
            datacenter_changed(context, event, before)
        });
        this.spawn::<PartialObjectMeta<Secret>>(queue, this.scope(), move |context, event| {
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
        let concerns_planner =
            |task: &CassandraTask| task.spec.is_planned() || task.status.is_none() || task.is_finished();
        let schedules = this.schedules::<ScheduledTask>(queue);
        this.jobs(queue, Need::IfInstalled, |caches| &caches.tasks, metrics::task, concerns_planner, schedules);
        if this.context.shared.settings.medusa_controllers {
            let schedules = this.schedules::<MedusaBackupSchedule>(queue);
            let need = Need::IfInstalled;
            this.jobs(queue, need, |caches| &caches.backup_jobs, metrics::failure, Job::is_finished, schedules.clone());
            this.jobs(queue, need, |caches| &caches.restore_jobs, metrics::failure, |_| true, schedules.clone());
            this.jobs(queue, need, |caches| &caches.medusa_tasks, metrics::failure, |_| false, schedules.clone());
            // No datacenter depends on these, and a role that the user keeps by hand may not name them.
            this.jobs(
                queue,
                Need::Optional,
                |caches| &caches.verifications,
                metrics::failure,
                Job::is_finished,
                schedules,
            );
        }
        this
    }

    fn leases(&mut self, queue: &Queue<Manifest>, scope: Scope) {
        let (namespace, name) = (scope.namespace.clone(), format!("metadata.name={}", cass_operator_leases::LEASE));
        self.spawn::<_>(queue, Scope { config: scope.config.fields(&name), ..scope }, move |context, event| {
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
        self.spawn::<K>(queue, scope, move |context, event| {
            let changed = cache(&context.caches).follow(event);
            changed.iter().flat_map(|object| context.clusters.concerned_by(object.meta())).collect()
        });
    }

    fn declarations<K: Driven + Declared + Reconciled + HasConditions>(
        &mut self,
        datacenters: &Queue<Manifest>,
        mut writer: Writer<K>,
    ) -> Watched<K> {
        let all = Watched(writer.as_reader(), self.reconcile(writer.as_reader(), operations::reconcile_declared::<K>));
        self.context.shared.metrics.follow(writer.as_reader(), metrics::readiness);
        let returned = all.clone();
        self.spawn::<K>(datacenters, Scope { need: Need::IfInstalled, ..self.scope() }, move |_, event| {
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

    fn schedules<K: Driven + Job + Reconciled + HasConditions>(&mut self, datacenters: &Queue<Manifest>) -> Watched<K> {
        self.watch_jobs(datacenters, Need::IfInstalled, metrics::readiness, |_, _| vec![])
    }

    /// For the kinds that planners see. A job wakes its datacenter when it goes, or changes to what `concerns_planner`,
    /// and the datacenter's `schedules` when it ends.
    fn jobs<K, S: Kind + Job>(
        &mut self,
        datacenters: &Queue<Manifest>,
        need: Need,
        cache: fn(&Caches) -> &Cache<K>,
        describe: metrics::Describe<K>,
        concerns_planner: fn(&K) -> bool,
        schedules: Watched<S>,
    ) where
        K: Driven + Job + Reconciled + HasConditions + Cached<Kept = K>,
    {
        self.watch_jobs(datacenters, need, describe, move |context, event| {
            let is_applied = matches!(event, Event::Apply(_));
            let changed = cache(&context.caches).follow(event);
            for job in changed.iter().filter(|job| is_applied && job.is_finished()) {
                schedules.wake(|it| it.meta().namespace == job.meta().namespace && it.datacenter() == job.datacenter());
            }
            let concerning = changed.iter().filter(|job| !is_applied || concerns_planner(job));
            concerning.map(|job| ObjectRef::new(job.datacenter()).within(context.namespace(&**job).name)).collect()
        });
    }

    fn watch_jobs<K: Driven + Job + Reconciled + HasConditions>(
        &mut self,
        datacenters: &Queue<Manifest>,
        need: Need,
        describe: metrics::Describe<K>,
        follow: impl Fn(&Context, Event<K>) -> Vec<ObjectRef<Manifest>> + Send + 'static,
    ) -> Watched<K> {
        let (store, mut writer) = reflector::store();
        let queue = self.reconcile(store.clone(), operations::reconcile_job::<K>);
        self.context.shared.metrics.follow(store.clone(), describe);
        let watched = Watched(store.clone(), queue.clone());
        self.spawn::<K>(datacenters, Scope { need, ..self.scope() }, move |context, event| {
            writer.apply_watcher_event(&event);
            match &event {
                Event::Apply(job) => queue.wake([ObjectRef::from_obj(job)]),
                Event::InitDone => queue.wake(store.state().iter().map(|job| ObjectRef::from_obj(&**job))),
                _ => {}
            }
            follow(context, event)
        });
        watched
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
                other.metadata.namespace == manifest.metadata.namespace && !other.status.is_true(ConditionType::Valid)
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
