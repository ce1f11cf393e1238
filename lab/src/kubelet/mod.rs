//! The Kubernetes side of the simulation: scheduler, kubelet, volumes and DNS.

mod addresses;
mod claims;
mod cql;
mod dns;
mod inputs;
mod internode;
mod logs;
mod pod;
mod probe;
mod server;
mod sidecar;
mod status;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures::StreamExt;
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::core::v1::Pod;
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, Resource, ResourceExt};
use serde::de::DeserializeOwned;
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::cassandra::{PodName, SharedWorld};
use crate::{Scope, Settings, Tap};
use addresses::Addresses;
use logs::Logs;

/// The grain of simulated time.
const TICK: Duration = Duration::from_millis(20);
const RETRY: Duration = Duration::from_millis(250);

/// By namespace, the control planes of the simulators that share a world. Any of them may look up a node's seeds.
pub type Planes = Arc<Mutex<BTreeMap<String, Client>>>;

/// What the tasks of one simulator share.
struct Kubelet {
    client: Client,
    planes: Planes,
    settings: Settings,
    world: SharedWorld,
    addresses: Mutex<Addresses>,
    logs: Logs,
    tap: Tap,
}

pub async fn run(client: Client, planes: Planes, scope: Scope, settings: Settings, world: SharedWorld, tap: Tap) {
    if let Scope::Namespace(namespace) = &scope {
        planes.lock().expect("the simulator has panicked").insert(namespace.clone(), client.clone());
    }
    let kubelet =
        Arc::new(Kubelet { client, planes, settings, world, addresses: Mutex::default(), logs: Logs::default(), tap });
    tokio::join!(run_pods(&kubelet, &scope), claims::run(&kubelet, &scope), run_cassandra(&kubelet, &scope));
}

pub fn scoped<K>(client: &Client, scope: &Scope) -> Api<K>
where
    K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
{
    match scope {
        Scope::Namespace(namespace) => Api::namespaced(client.clone(), namespace),
        Scope::All => Api::all(client.clone()),
    }
}

impl Kubelet {
    fn api<K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>>(&self, namespace: &str) -> Api<K> {
        let planes = self.planes.lock().expect("the simulator has panicked");
        Api::namespaced(planes.get(namespace).unwrap_or(&self.client).clone(), namespace)
    }
}

async fn run_cassandra(kubelet: &Kubelet, scope: &Scope) {
    loop {
        sleep(TICK).await;
        let now = Instant::now();
        let lookups = kubelet.world.lock().lookups_due(now);
        dns::refresh(kubelet, lookups).await;
        kubelet.world.lock().advance(now);
        kubelet.world.lock().advance_backups();
        log_fatal_lines(kubelet, scope).await;
    }
}

/// As the sidecar does that prints system.log.
async fn log_fatal_lines(kubelet: &Kubelet, scope: &Scope) {
    let is_own = |pod: &PodName| !matches!(scope, Scope::Namespace(own) if *own != pod.namespace);
    let lines: Vec<_> = kubelet.world.lock().fatal_lines.extract_if(.., |pod, _| is_own(pod)).collect();
    for (pod, line) in lines {
        let (worker, _) = kubelet.addresses.lock().expect("the simulator has panicked").worker_for(&pod);
        kubelet.logs.set(&pod, "server-system-logger", vec![line]);
        kubelet.logs.open(&kubelet.client, &worker).await.expect("logs need a server");
    }
}

async fn run_pods(kubelet: &Arc<Kubelet>, scope: &Scope) {
    let mut tasks = JoinSet::new();
    let mut running = BTreeMap::new();
    let marks = |pod: &Pod| (pod.labels().clone(), pod.annotations().clone());
    follow(scoped::<Pod>(&kubelet.client, scope), |pod, change| {
        while tasks.try_join_next().is_some() {}
        let (uid, scheduler) =
            (pod.uid().unwrap_or_default(), pod.spec.as_ref().and_then(|it| it.scheduler_name.as_ref()));
        match change {
            _ if scheduler.is_some_and(|name| name != "default-scheduler") => {}
            Change::Added => {
                let ((sender, receiver), edits) = (watch::channel(None), Arc::new(Notify::new()));
                running.insert(uid, (sender, edits.clone(), marks(pod)));
                tasks.spawn(pod::run(kubelet.clone(), pod.clone(), receiver, edits));
            }
            Change::Modified => {
                let (_, edits, before) = running.get_mut(&uid).expect("it was added first");
                if std::mem::replace(before, marks(pod)) != *before {
                    edits.notify_one();
                }
            }
            Change::Deleting => {
                // Judged here, where deletions arrive in order.
                kubelet.world.lock().judge_pod_deletion(&name_of(pod));
                let grace = pod.metadata.deletion_grace_period_seconds.unwrap_or_default().unsigned_abs();
                running[&uid].0.send_replace(Some(Instant::now() + Duration::from_secs(grace)));
            }
            Change::Gone => drop(running.remove(&uid)),
        }
    })
    .await
}

fn name_of(pod: &Pod) -> PodName {
    PodName::new(&pod.namespace().unwrap_or_default(), &pod.name_any())
}

/// Every object goes through these in order, and through all but `Modified` exactly once.
enum Change {
    Added,
    Modified,
    Deleting,
    Gone,
}

/// Reports changes for ever, including those missed while the watch was broken.
async fn follow<K>(api: Api<K>, mut report: impl FnMut(&K, Change))
where
    K: Resource + Clone + Debug + DeserializeOwned + Send + 'static,
{
    let is_deleting = |object: &K| object.meta().deletion_timestamp.is_some();
    let mut known = BTreeMap::<Option<String>, K>::new();
    let mut unlisted = BTreeSet::new();
    let mut events = pin!(watcher(api, watcher::Config::default()).default_backoff());
    while let Some(event) = events.next().await {
        let mut gone = Vec::new();
        match event {
            Ok(watcher::Event::Init) => unlisted = known.keys().cloned().collect(),
            Ok(watcher::Event::Apply(object) | watcher::Event::InitApply(object)) => {
                unlisted.remove(&object.uid());
                let before = known.insert(object.uid(), object.clone());
                report(&object, if before.is_some() { Change::Modified } else { Change::Added });
                if is_deleting(&object) && !before.as_ref().is_some_and(is_deleting) {
                    report(&object, Change::Deleting);
                }
            }
            Ok(watcher::Event::InitDone) => gone.extend(unlisted.iter().filter_map(|uid| known.remove(uid))),
            Ok(watcher::Event::Delete(object)) => gone.extend(known.remove(&object.uid())),
            Err(_) => {} // the watcher tries again
        }
        for object in gone {
            if !is_deleting(&object) {
                report(&object, Change::Deleting);
            }
            report(&object, Change::Gone);
        }
    }
}

/// Repeats a request until it succeeds, or until its object turns out to be gone or changed.
async fn persist<T, F: Future<Output = kube::Result<T>>>(request: impl Fn() -> F) -> Option<T> {
    loop {
        match request().await {
            Ok(answer) => return Some(answer),
            Err(kube::Error::Api(status)) if [404, 409].contains(&status.code) => return None,
            // A patch that carries a UID is refused like this when the name has passed to another object.
            Err(kube::Error::Api(status)) if status.message.contains("metadata.uid") => return None,
            Err(error) => eprintln!("simulator: {error}"),
        }
        sleep(RETRY).await;
    }
}
