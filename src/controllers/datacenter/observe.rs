//! Gathers the planner's snapshot of the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::future::{join_all, try_join_all};
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use tokio_rustls::TlsConnector;

use super::{Context, restores};
use crate::api::{Manifest, keys};
use crate::clients::{self, ManagementApi};
use crate::controllers::cache::{Cached, trimmed};
use crate::controllers::jobs;
use crate::controllers::kubernetes::{Error, Namespace, Result};
use crate::model::names::{data_claim, dns_label, is_label_value, label_value};
use crate::model::ring::{JobState, Ring};
use crate::model::tls::TlsIdentity;
use crate::model::{Metadata, ResourcePolicy};
use crate::plan::{Action, Named, Objects, Plan, PodFacts, Probe, Schema, World};

/// With two views, every node is seen by a peer.
const WITNESSES: usize = 2;

fn cluster_label(manifest: &Manifest) -> String {
    manifest.spec.as_ref().map(|spec| label_value(&spec.cluster_name)).unwrap_or_default()
}

pub async fn cached(context: &Context, manifest: Arc<Manifest>) -> Result<World> {
    let (caches, namespace, cluster) = (&context.caches, context.namespace(&*manifest).name, &cluster_label(&manifest));
    let objects = Objects {
        stateful_sets: caches.stateful_sets.of_cluster(namespace, cluster),
        services: caches.services.of_cluster(namespace, cluster),
        slices: caches.slices.of_cluster(namespace, cluster),
        budgets: caches.budgets.of_cluster(namespace, cluster),
        config_maps: caches.config_maps.of_cluster(namespace, cluster),
        pods: caches.pods.of_cluster(namespace, cluster),
        claims: caches.claims.of_cluster(namespace, cluster),
    };
    complete(context, manifest, objects).await
}

/// Reads past the caches, and also looks for whatever holds the names that `draft` would create.
pub async fn fresh(context: &Context, manifest: &Manifest, draft: &Plan) -> Result<World> {
    let namespace = context.namespace(manifest);
    let selector = |key, value: String| is_label_value(&value).then(|| format!("{key}={value}"));
    let of_cluster = selector(keys::CLUSTER, cluster_label(manifest));
    let read = (namespace, of_cluster.as_deref(), draft);
    let name = manifest.name_any();
    // Read first: the end of an orphaning must not be paired with objects from before it.
    let current = namespace.get::<Manifest>(&name).await?;
    let (stateful_sets, services, slices, budgets, config_maps, pods, mut claims) =
        tokio::try_join!(list(read), list(read), list(read), list(read), list(read), list(read), list(read))?;
    if draft.actions().any(|action| matches!(action, Action::Verify(_))) {
        // An earlier datacenter of this name can have left claims, under another cluster's name.
        claims.extend(list((namespace, selector(keys::DATACENTER, label_value(&name)).as_deref(), draft)).await?);
    }
    let current = current.filter(|current| {
        current.metadata.uid == manifest.metadata.uid && cluster_label(current) == cluster_label(manifest)
    });
    let current = current.filter(|current| current.metadata.deletion_timestamp == manifest.metadata.deletion_timestamp);
    let objects = Objects { stateful_sets, services, slices, budgets, config_maps, pods, claims };
    let mut world = complete(context, current.ok_or(Error::Outdated)?.into(), objects).await?;
    // Such a task is what allows a claim to be deleted.
    for task in world.tasks.extract_if(.., |task| task.is_running("replacenode")).collect::<Vec<_>>() {
        world.tasks.extend(namespace.get(&task.name_any()).await?.map(Arc::new));
    }
    Ok(world)
}

async fn list<K: Cached>((namespace, selector, draft): (Namespace<'_>, Option<&str>, &Plan)) -> Result<Named<K>> {
    let mut objects = match selector {
        Some(selector) => namespace.list::<K>(selector).await?,
        None => vec![],
    };
    let planned = draft.actions().filter_map(|action| match action {
        Action::Create(object) if object.kind() == K::kind(&()) => Some(object.metadata().name()),
        _ => None,
    });
    let missing = planned.filter(|name| objects.iter().all(|object| object.meta().name() != *name));
    let holders = try_join_all(missing.map(|name| namespace.get::<K>(name))).await?;
    objects.extend(holders.into_iter().flatten());
    Ok(objects.into_iter().map(|object| (object.name_any(), trimmed(object))).collect())
}

/// Adds the Secrets and what the nodes say.
async fn complete(context: &Context, manifest: Arc<Manifest>, objects: Objects) -> Result<World> {
    let cluster = |manifest: &Manifest| manifest.spec.as_ref().ok().map(|spec| dns_label(&spec.cluster_name));
    let (own, own_cluster) = (&manifest.metadata, cluster(&manifest));
    let mut siblings = context.manifests.state();
    siblings.retain(|other| {
        other.metadata.namespace == own.namespace && other.metadata.name != own.name && cluster(other) == own_cluster
    });
    let mut world = World {
        now: Timestamp::now(),
        manifest: manifest.clone(),
        siblings,
        objects,
        secrets: BTreeMap::new(),
        probes: BTreeMap::new(),
        ring: Ring::default(),
        schema: None,
        decommissions: BTreeMap::new(),
        tasks: jobs::of_datacenter(&context.tasks, context.namespace(&*manifest).name, manifest.metadata.name()),
        restores: Default::default(),
        restore_jobs: vec![],
        restore_evidence: BTreeMap::new(),
        leftover_job_finished: None,
    };
    if manifest.is_deleted() && !ResourcePolicy::decommissions(&manifest, &context.settings) {
        return Ok(world);
    }
    // A claim that was made by hand, or stripped of its labels, is in no listing.
    let pods = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata));
    let mut unseen: Vec<_> = pods.map(|pod| data_claim(pod.metadata.name())).collect();
    unseen.retain(|claim| !world.objects.claims.contains_key(claim));
    for name in unseen {
        let claim = context.namespace(&*world.manifest).get(&name).await?;
        world.objects.claims.extend(claim.map(|claim| (name, trimmed(claim))));
    }
    for name in world.secret_names() {
        let secret =
            context.secrets.get(context.namespace(&*world.manifest), &name, world.manifest.metadata.name()).await?;
        world.secrets.extend(secret.map(|secret| (name, secret)));
    }

    restores::observe(context, &mut world).await?;

    let pods = world
        .objects
        .pods
        .values()
        .filter(|pod| world.is_ours(&pod.metadata) && pod.metadata.deletion_timestamp.is_none());
    let probes = pods.filter(|pod| pod.management_address().is_some()).map(|pod| async {
        let probe = match management_api(&world, pod) {
            Ok(api) => probe(&api).await.unwrap_or_else(|error| Probe::Unreachable(error.to_string())),
            Err(cause) => Probe::Unreachable(cause),
        };
        (pod.name_any(), probe)
    });
    world.probes = join_all(probes).await.into_iter().collect();
    let witnesses = witnesses(&world);
    world.ring = ring(&witnesses).await;
    let all_answer = world.probes.values().all(|probe| *probe == Probe::Answers);
    if let Some((pod, api)) =
        witnesses.first().filter(|_| world.needs_schema() && (all_answer || manifest.status.holds("Initialized")))
    {
        world.schema =
            schema(pod, api).await.inspect_err(|error| tracing::warn!(%error, "cannot read the keyspaces")).ok();
    }
    world.decommissions = decommissions(&world).await;
    world.now = Timestamp::now();
    Ok(world)
}

/// A client for a pod of any datacenter of the cluster.
pub fn management_api(world: &World, pod: &Pod) -> std::result::Result<ManagementApi, String> {
    let address = pod.management_address().ok_or("the cassandra container is not running")?;
    if !pod.uses_management_tls() {
        return Ok(ManagementApi::new(address, None));
    }
    let owner = world
        .siblings
        .iter()
        .find(|sibling| pod.metadata.label(keys::DATACENTER) == Some(&label_value(sibling.metadata.name())));
    let name = owner
        .unwrap_or(&world.manifest)
        .management_client_secret()
        .ok_or("the management API needs a client certificate")?;
    Ok(ManagementApi::new(address, Some(connector(world, name)?)))
}

/// Mutual TLS with the certificates in a Secret.
pub fn connector(world: &World, name: &str) -> std::result::Result<TlsConnector, String> {
    let secret = world.secrets.get(name).ok_or_else(|| format!("Secret {name:?} does not exist"))?;
    let identity = TlsIdentity::read(secret).map_err(|fault| format!("Secret {name:?} {fault}"))?;
    clients::connector(identity).map_err(|error| format!("Secret {name:?} is unusable: {error}"))
}

async fn probe(api: &ManagementApi) -> std::result::Result<Probe, clients::Error> {
    Ok(if api.cassandra_answers().await? {
        Probe::Answers
    } else if api.cassandra_died().await? {
        Probe::Died
    } else if api.has_pid().await? {
        Probe::Silent
    } else {
        Probe::NoProcess
    })
}

/// The nodes to ask about the ring: our own, longest Ready first, or for want of any, those of other datacenters. A node
/// that is leaving is the last choice, since it is not its own word that counts.
fn witnesses(world: &World) -> Vec<(String, ManagementApi)> {
    let leaves = |pod: &str| {
        world.objects.claims.get(&data_claim(pod)).is_some_and(|it| it.metadata.annotation(keys::LEAVING).is_some())
    };
    let pods = world.objects.pods.iter();
    let mut witnesses: Vec<_> =
        pods.clone().filter(|(name, _)| world.probes.get(*name) == Some(&Probe::Answers)).collect();
    if witnesses.iter().all(|(name, _)| leaves(name)) {
        witnesses.extend(
            pods.filter(|(_, pod)| !world.is_ours(&pod.metadata) && pod.ready_since().is_some()).take(2 * WITNESSES),
        );
    }
    witnesses.sort_by_key(|(name, pod)| (leaves(name), pod.ready_since().unwrap_or(Timestamp::MAX)));
    let witnesses =
        witnesses.into_iter().filter_map(|(name, pod)| Some((name.clone(), management_api(world, pod).ok()?)));
    witnesses.take(4 * WITNESSES).collect()
}

async fn ring(witnesses: &[(String, ManagementApi)]) -> Ring {
    let mut views = Vec::new();
    for some in witnesses.chunks(WITNESSES) {
        let answers = join_all(some.iter().map(|(_, api)| api.view())).await;
        let answers = answers
            .into_iter()
            .filter_map(|view| view.inspect_err(|error| tracing::debug!(%error, "cannot read gossip")).ok());
        views.extend(answers.filter(|view| view.is_current()));
        if views.len() >= WITNESSES {
            break;
        }
    }
    Ring::new(views)
}

async fn schema(pod: &str, api: &ManagementApi) -> std::result::Result<Schema, clients::Error> {
    let mut keyspaces = BTreeMap::new();
    for keyspace in api.keyspaces().await? {
        let replication = api.replication(&keyspace).await?;
        keyspaces.insert(keyspace, replication);
    }
    Ok(Schema { pod: pod.into(), has_logins: api.has_logins().await?, keyspaces })
}

async fn decommissions(world: &World) -> BTreeMap<String, JobState> {
    let pods = world.objects.pods.iter().filter(|(name, _)| world.probes.get(*name) == Some(&Probe::Answers));
    let jobs = pods.map(|(name, pod)| async {
        let id = pod.metadata.annotation(keys::DECOMMISSION_JOB)?.split(' ').next()?;
        Some((name.clone(), management_api(world, pod).ok()?.job(id).await.ok()?))
    });
    join_all(jobs).await.into_iter().flatten().collect()
}
