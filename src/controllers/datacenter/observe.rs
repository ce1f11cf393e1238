//! Gathers the planner's snapshot of the world.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::future::try_join_all;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::jiff::Timestamp;
use kube::runtime::reflector::ObjectRef;
use kube::{Resource, ResourceExt};

use super::handshakes;
use super::probe::{ask_nodes, management_api};
use crate::api::{Job, Manifest, keys};
use crate::clients::kubernetes::{Error, Namespace, Result, require_readable};
use crate::controllers::cache::{Cached, trimmed};
use crate::controllers::concurrency::{PATIENCE_WITH_NODES, Permit};
use crate::controllers::context::Context;
use crate::controllers::restores;
use crate::model::names::{data_claim, dns_label, is_label_value, label_value};
use crate::model::{ConditionType, Metadata, ResourcePolicy};
use crate::plan;
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::{Link, Named, Objects, Peer, Probe, World};

/// Up to this many pods, asking them all costs little.
const ALWAYS_ASKED: u32 = 16;
/// Beyond that, the pods that are well get one call in this time between them.
const PER_POD: Duration = Duration::from_millis(250);

fn cluster_label(manifest: &Manifest) -> String {
    manifest.spec.as_ref().map(|spec| label_value(&spec.cluster_name)).unwrap_or_default()
}

pub async fn cached(context: &Context, manifest: Arc<Manifest>) -> Result<World> {
    complete(context, without_nodes(context, manifest), &mut Permit::default()).await
}

/// As `cached`, but of a large datacenter the Ready pods that answered a moment ago are not asked again.
pub async fn recent(context: &Context, manifest: Arc<Manifest>, permit: &mut Permit) -> Result<World> {
    let (key, mut world) = (ObjectRef::from_obj(&*manifest), without_nodes(context, manifest));
    let pods = world.objects.pods.len() as u32;
    if pods <= ALWAYS_ASKED {
        return complete(context, world, permit).await;
    }
    let answered = context.history.lock().get(&key).and_then(|history| history.answered.clone());
    if let Some((_, processes)) = answered.filter(|(time, _)| time.elapsed() < PER_POD * pods) {
        let sound = world
            .objects
            .pods
            .iter()
            .filter(|(_, it)| it.ready_since.is_some() && processes.contains(&it.process_id()));
        world.probes = sound.map(|(name, _)| (name.clone(), Probe::Answers)).collect();
        return complete(context, world, permit).await;
    }
    let world = complete(context, world, permit).await?;
    remember_answers(context, &world);
    Ok(world)
}

/// For a world in which every pod was asked.
pub fn remember_answers(context: &Context, world: &World) {
    let answering = world.objects.pods.iter().filter(|(name, _)| world.probes.get(*name) == Some(&Probe::Answers));
    let is_large = world.objects.pods.len() as u32 > ALWAYS_ASKED;
    let answered = is_large.then(|| (Instant::now(), Arc::new(answering.map(|(_, pod)| pod.process_id()).collect())));
    context.history.lock().entry(ObjectRef::from_obj(&*world.manifest)).or_default().answered = answered;
}

/// What the caches alone tell.
pub fn without_nodes(context: &Context, manifest: Arc<Manifest>) -> World {
    let (siblings, objects) =
        (context.clusters.beside(&manifest, &context.manifests), cached_objects(context, &manifest));
    with_jobs(context, world_of(manifest, siblings, objects))
}

fn cached_objects(context: &Context, manifest: &Manifest) -> Objects {
    let (caches, namespace, cluster) = (&context.caches, context.namespace(manifest).name, &cluster_label(manifest));
    Objects {
        stateful_sets: caches.stateful_sets.group(namespace, cluster),
        services: caches.services.group(namespace, cluster),
        slices: caches.slices.group(namespace, cluster),
        budgets: caches.budgets.group(namespace, cluster),
        config_maps: caches.config_maps.group(namespace, cluster),
        pods: caches.pods.group(namespace, cluster),
        claims: caches.claims.group(namespace, cluster),
    }
}

fn with_jobs(context: &Context, mut world: World) -> World {
    let (caches, manifest) = (&context.caches, world.manifest.clone());
    let (namespace, name) = (context.namespace(&*manifest).name, manifest.metadata.name());
    world.tasks = caches.tasks.by_age(namespace, name);
    world.other_tasks =
        world.siblings.iter().flat_map(|it| caches.tasks.by_age(namespace, it.metadata.name())).collect();
    world.backup_jobs = caches.backup_jobs.by_age(namespace, name);
    world.restore_jobs = caches.restore_jobs.by_age(namespace, name);
    world.verifications = caches.verifications.by_age(namespace, name);
    world.medusa_tasks = caches.medusa_tasks.by_age(namespace, name);
    world
}

/// Needs the ring. The caches are enough, since they have every write that this process made under the cluster's lock.
fn add_peers(context: &Context, world: &mut World) {
    for context in context.shared.contexts() {
        for manifest in context.clusters.namesakes(&world.manifest, &context.manifests) {
            let manifest = context.latest(manifest);
            let Some(link) = world.link_to(&manifest) else { continue };
            let (caches, namespace, cluster) =
                (&context.caches, context.namespace(&*manifest).name, &cluster_label(&manifest));
            if link == Link::Ring {
                world.other_tasks.extend(caches.tasks.by_age(namespace, manifest.metadata.name()));
            }
            let (pods, claims) = (caches.pods.group(namespace, cluster), caches.claims.group(namespace, cluster));
            world.peers.push(Peer { manifest, link, pods, claims });
        }
    }
}

/// Reads past the caches, and also looks for whatever holds the names that `draft` would create.
pub async fn fresh(context: &Context, manifest: &Manifest, draft: &Plan, permit: &mut Permit) -> Result<World> {
    let namespace = context.namespace(manifest);
    // Read first: the end of an orphaning must not be paired with objects from before it.
    let current = namespace.get::<Manifest>(&manifest.name_any()).await?;
    let objects = objects_from(&cached_objects(context, manifest), namespace, manifest, Some(draft)).await?;
    if !manifest.status.is_true(ConditionType::Managed) {
        context.cass_operator_leases.refresh(&context.shared.client).await?;
    }
    let current = current.filter(|current| {
        current.metadata.uid == manifest.metadata.uid && cluster_label(current) == cluster_label(manifest)
    });
    let current = current.filter(|current| current.metadata.deletion_timestamp == manifest.metadata.deletion_timestamp);
    let world = world_of(
        current.ok_or(Error::Outdated)?.into(),
        context.clusters.beside(manifest, &context.manifests),
        objects,
    );
    let mut world = complete(context, with_jobs(context, world), permit).await?;
    // Such a task is what allows a claim to be deleted.
    for task in world.tasks.extract_if(.., |task| task.is_running() && task.spec.replaces_nodes()).collect::<Vec<_>>() {
        world.tasks.extend(namespace.get(&task.name_any()).await?.map(Arc::new));
    }
    Ok(world)
}

/// The cluster's objects as the API server has them now.
pub async fn objects(namespace: Namespace<'_>, manifest: &Manifest, draft: Option<&Plan>) -> Result<Objects> {
    objects_from(&Objects::default(), namespace, manifest, draft).await
}

/// Takes from `known` the objects that the API server says are unchanged.
async fn objects_from(
    known: &Objects,
    namespace: Namespace<'_>,
    manifest: &Manifest,
    draft: Option<&Plan>,
) -> Result<Objects> {
    let selector = |key, value: String| is_label_value(&value).then(|| format!("{key}={value}"));
    let of_cluster = selector(keys::CLUSTER, cluster_label(manifest));
    let read = (namespace, of_cluster.as_deref(), draft);
    let name = manifest.name_any();
    // Read before the pods, so that an eviction shows in the one or in the others.
    let budgets = list::<PodDisruptionBudget>(&known.budgets, read).await?;
    let (stateful_sets, services, slices, config_maps, pods, mut claims) = tokio::try_join!(
        list::<StatefulSet>(&known.stateful_sets, read),
        list::<Service>(&known.services, read),
        list::<EndpointSlice>(&known.slices, read),
        list::<ConfigMap>(&known.config_maps, read),
        list::<core::Pod>(&known.pods, read),
        list::<PersistentVolumeClaim>(&known.claims, read),
    )?;
    if draft.into_iter().flat_map(Plan::actions).any(|action| matches!(action, Action::Verify(_))) {
        // An earlier datacenter of this name can have left claims, under another cluster's name.
        let of_name = selector(keys::DATACENTER, label_value(&name));
        claims.extend(list::<PersistentVolumeClaim>(&known.claims, (namespace, of_name.as_deref(), draft)).await?);
    }
    Ok(Objects { stateful_sets, services, slices, budgets, config_maps, pods, claims })
}

async fn list<K: Cached>(
    known: &Named<K::Kept>,
    (namespace, selector, draft): (Namespace<'_>, Option<&str>, Option<&Plan>),
) -> Result<Named<K::Kept>> {
    let named = |object: K| (object.name_any(), trimmed(object));
    let mut objects = match selector {
        None => Named::new(),
        Some(selector) => match unchanged::<K>(known, namespace, selector).await? {
            Some(objects) => objects,
            None => namespace.list::<K>(selector).await?.into_iter().map(named).collect(),
        },
    };
    let planned = draft.into_iter().flat_map(Plan::actions).filter_map(|action| match action {
        Action::Create(object) if object.kind() == K::kind(&()) => Some(object.metadata().name()),
        _ => None,
    });
    let missing = planned.filter(|name| !objects.contains_key(*name));
    let holders = try_join_all(missing.map(|name| namespace.get::<K>(name))).await?;
    objects.extend(holders.into_iter().flatten().map(named));
    Ok(objects)
}

/// What a list would return, if `known` has all of it in its present version.
async fn unchanged<K: Cached>(
    known: &Named<K::Kept>,
    namespace: Namespace<'_>,
    selector: &str,
) -> Result<Option<Named<K::Kept>>> {
    // A takeover needs the `managedFields`, which the caches lack.
    if known.is_empty() || known.values().any(|object| object.meta().annotation(keys::RESOURCE_HASH).is_some()) {
        return Ok(None);
    }
    let present = namespace.versions::<K>(selector).await?.into_iter().map(|version| {
        let object = known.get(&version.name).filter(|object| version.is_of(object.meta()))?;
        Some((version.name, object.clone()))
    });
    Ok(present.collect())
}

/// Judged from Kubernetes objects, without asking the nodes. `datacenters` may be any, of which the siblings are kept.
pub fn world_of(manifest: Arc<Manifest>, datacenters: Vec<Arc<Manifest>>, objects: Objects) -> World {
    let cluster = |manifest: &Manifest| dns_label(&manifest.cluster_name);
    let (own, own_cluster) = (&manifest.metadata, cluster(&manifest));
    let mut siblings = datacenters;
    siblings.retain(|other| {
        other.metadata.namespace == own.namespace && other.metadata.name != own.name && cluster(other) == own_cluster
    });
    World::new(Timestamp::now(), manifest, siblings, objects)
}

/// A claim that was made by hand, or stripped of its labels, is in no listing.
pub async fn add_unlisted_claims(namespace: Namespace<'_>, world: &mut World) -> Result<()> {
    let pods = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata));
    let mut unseen: Vec<_> = pods.map(|pod| data_claim(pod.metadata.name())).collect();
    unseen.retain(|claim| !world.objects.claims.contains_key(claim));
    for name in unseen {
        let claim = namespace.get::<PersistentVolumeClaim>(&name).await?;
        world.objects.claims.extend(claim.map(|claim| (name, trimmed(claim))));
    }
    Ok(())
}

/// Nothing is planned from a view with a gap in it.
fn require_readable_objects(objects: &Objects) -> Result<()> {
    fn all<K: Resource<DynamicType = ()>>(objects: &Named<K>) -> Result<()> {
        objects.values().try_for_each(|object| require_readable(&**object))
    }
    let Objects { stateful_sets, services, slices, budgets, config_maps, pods, claims } = objects;
    [all(stateful_sets), all(services), all(slices), all(budgets), all(config_maps), all(pods), all(claims)]
        .into_iter()
        .collect()
}

/// Only for the jobs that tell the planner what to do. Any other unreadable job holds up nothing but itself.
pub fn require_readable_jobs(world: &World) -> Result<()> {
    let mut tasks = world.tasks.iter().filter(|task| task.spec.is_planned() && task.is_running());
    tasks.try_for_each(|task| require_readable(&**task))?;
    world.restore_jobs.iter().filter(|job| !job.is_finished()).try_for_each(|job| require_readable(&**job))
}

/// Adds the Secrets and what the nodes say.
async fn complete(context: &Context, mut world: World, permit: &mut Permit) -> Result<World> {
    let manifest = world.manifest.clone();
    let namespace = context.namespace(&*manifest);
    let lease = context.cass_operator_leases.serving(namespace, world.is_inherited());
    world.cass_operator_lease = permit.give_up_if_slow(lease).await;
    require_readable_objects(&world.objects)?;
    if manifest.is_deleted() && !ResourcePolicy::decommissions(&manifest, &context.shared.settings) {
        return Ok(world);
    }
    permit.give_up_if_slow(add_unwatched(context, &mut world)).await?;
    let with_schema = plan::needs_schema(&world);
    let answers = async {
        ask_nodes(&mut world, &management_api, with_schema).await;
        handshakes::add_to(&mut world).await;
    };
    permit.give_up_after(PATIENCE_WITH_NODES, answers).await;
    add_peers(context, &mut world);
    if manifest.may_rebuild() {
        world.keyspaces = context.shared.contexts().iter().flat_map(|context| context.keyspaces.state()).collect();
    }
    Ok(world)
}

async fn add_unwatched(context: &Context, world: &mut World) -> Result<()> {
    let manifest = world.manifest.clone();
    let namespace = context.namespace(&*manifest);
    add_unlisted_claims(namespace, world).await?;
    for name in world.secret_names() {
        let secret = context.secrets.get(namespace, &name, manifest.metadata.name()).await?;
        world.secrets.extend(secret.map(|secret| (name, secret)));
    }
    require_readable_jobs(world)?;
    restores::observe(namespace, world).await?;
    if manifest.may_clone() && context.shared.settings.medusa_controllers {
        world.lookup = restores::lookup(namespace, world).await?;
    }
    Ok(())
}
