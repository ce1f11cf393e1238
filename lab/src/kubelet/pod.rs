//! The life of one pod, from scheduling to the end of its deletion.

mod init;

use std::future::pending;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1::{Container, Pod, PodSpec};
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::ResourceExt;
use kube::api::{DeleteParams, Patch, PatchParams, PostParams, Preconditions};
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until, timeout, timeout_at};

use super::inputs::{Environment, Inputs};
use super::probe::{Target, seconds};
use super::server::Server;
use super::status::{CASSANDRA, Status, Trouble};
use super::{Kubelet, RETRY, TICK, cql, internode, name_of, persist, sidecar};
use crate::cassandra::{Config, PodName};

const MEDUSA: &str = "medusa";
/// About what a real pod takes to drain and stop.
const SHUTDOWN: Duration = Duration::from_secs(5);

/// `deletion` brings the end of the grace period once the pod is deleted, and closes when the pod is gone. `edits`
/// tells of each change to its labels or annotations.
pub async fn run(kubelet: Arc<Kubelet>, pod: Pod, mut deletion: watch::Receiver<Option<Instant>>, edits: Arc<Notify>) {
    let (name, uid, spec) = (name_of(&pod), pod.uid().unwrap_or_default(), pod.spec.clone().unwrap_or_default());
    let inputs = Inputs { kubelet: &kubelet, pod: &pod, spec: &spec, address: OnceLock::new() };
    let mut life = Life {
        kubelet: &kubelet,
        inputs: &inputs,
        spec: &spec,
        name: &name,
        uid: &uid,
        edits: &edits,
        status: Status::default(),
        published: Value::Null,
        has_node: false,
        server: None,
        sidecar: None,
    };
    tokio::select! {
        biased;
        _ = deletion.changed() => {}
        () = life.live() => {}
    }
    let lingers = life.stop_sidecar();
    let deadline = deletion.borrow().unwrap_or_else(Instant::now);
    tokio::select! {
        biased;
        () = life.run_pre_stop_hook() => {}
        () = sleep_until(deadline.into()) => {}
        _ = deletion.wait_for(|_| false) => {}
    }
    if lingers {
        life.stop_container().await;
        _ = timeout_at(deadline.into(), deletion.wait_for(|_| false)).await;
    }
    life.end().await;
}

struct Life<'a> {
    kubelet: &'a Arc<Kubelet>,
    inputs: &'a Inputs<'a>,
    spec: &'a PodSpec,
    name: &'a PodName,
    uid: &'a str,
    edits: &'a Notify,
    status: Status,
    published: Value,
    has_node: bool,
    server: Option<Server>,
    sidecar: Option<JoinSet<()>>,
}

impl<'a> Life<'a> {
    /// Never returns.
    async fn live(&mut self) {
        let volume = self.schedule().await.unwrap_or_else(|| self.uid.into());
        self.publish().await;
        while self.inputs.mount_secrets().await.is_err() {
            sleep(RETRY).await;
        }
        while self.kubelet.world.lock().awaits_address(self.name) {
            sleep(TICK).await;
        }
        let address = self.connect();
        self.publish().await;
        sleep(self.kubelet.settings.container_start).await;

        let builder = self.run_init_containers(address, &volume).await;
        let config = loop {
            match self.prepare_containers(&builder).await {
                Ok(config) => break config,
                Err(trouble) => self.back_off(trouble).await,
            }
        };
        self.start_sidecar(address).await;
        let (Some(container), Some(config)) = (self.cassandra(), config) else {
            (self.status.trouble, self.status.ready) = (None, true);
            self.status.start_containers();
            self.publish().await;
            return pending().await;
        };
        self.add_node(address, volume, config).await;
        loop {
            self.run_cassandra_container(address, container).await;
            sleep(self.kubelet.settings.container_start).await;
        }
    }

    /// Gives the UID of the data claim.
    async fn schedule(&mut self) -> Option<String> {
        let mut reported = String::new();
        let claim = loop {
            match self.inputs.schedule().await.map_err(|why| why.to_string()) {
                Ok(claim) => break claim,
                Err(why) if why == reported => sleep(RETRY).await,
                Err(why) => {
                    self.patch_status(&Status::unschedulable(&why)).await;
                    reported = why;
                }
            }
        };
        let (worker, host) = self.kubelet.addresses.lock().expect("the simulator has panicked").worker_for(self.name);
        self.status.host = Some(if self.kubelet.settings.ipv6 { Ipv6Addr::LOCALHOST.into() } else { host });
        self.kubelet.logs.clear(self.name);
        if self.spec.init_containers.iter().flatten().any(|container| container.name == init::RESTORE) {
            self.kubelet.logs.open(&self.kubelet.client, &worker).await.expect("logs need a server");
        }
        let binding = json!({
            "apiVersion": "v1",
            "kind": "Binding",
            "metadata": {"name": self.name.name, "uid": self.uid},
            "target": {"kind": "Node", "name": worker},
        });
        let (pods, params) = (self.kubelet.api::<Pod>(&self.name.namespace), PostParams::default());
        persist(|| pods.create_subresource::<_, Value>("binding", &self.name.name, &params, &binding)).await;
        claim
    }

    fn connect(&mut self) -> IpAddr {
        let swapped = self.kubelet.world.lock().faults(self.name).next_address.take();
        let address = match swapped {
            Some(address) => Ok(address),
            None if self.kubelet.settings.ipv6 => Ok(Ipv6Addr::LOCALHOST.into()),
            None => self.kubelet.addresses.lock().expect("the simulator has panicked").for_pod(),
        };
        let address = self.inputs.address.get_or_init(|| address.expect("a pod needs an address"));
        *self.status.address.insert(*address)
    }

    /// Checks that the containers can start. Gives Cassandra's configuration.
    async fn prepare_containers(&self, builder: &Environment) -> Result<Option<Config>, Trouble> {
        let mut config = None;
        for container in &self.spec.containers {
            let environment = self.prepare(container).await?;
            if container.name == CASSANDRA {
                let built = Config::build(builder, &environment).context("/config is empty");
                config = Some(built.map_err(|error| crash_loop(container, error))?);
            }
        }
        Ok(config)
    }

    async fn prepare(&self, container: &Container) -> Result<Environment, Trouble> {
        let trouble = |reason, message| Trouble { container: container.name.clone(), reason, message };
        if let Some(image) = container.image.as_ref().filter(|image| image.contains("no-such-image")) {
            return Err(trouble("ImagePullBackOff", format!("Back-off pulling image {image:?}")));
        }
        let environment = self.inputs.environment(container).await;
        environment.map_err(|error| trouble("CreateContainerConfigError", error.to_string()))
    }

    /// Waits for a force-deleted pod of the same name to let go of it.
    async fn wait_for_volume(&self) {
        while self.kubelet.world.lock().nodes.contains_key(self.name) {
            sleep(TICK).await;
        }
    }

    async fn start_sidecar(&mut self, address: IpAddr) {
        let Some(container) = self.spec.containers.iter().find(|container| container.name == MEDUSA) else { return };
        while self.sidecar.is_none() {
            match sidecar::start(self.inputs, container, address).await {
                Ok(server) => self.sidecar = Some(server),
                Err(error) => self.back_off(crash_loop(container, error)).await,
            }
        }
    }

    /// Returns whether its container stays until it is killed. The image's entrypoint ignores SIGTERM, and ends only
    /// when a hook has ended its server.
    fn stop_sidecar(&mut self) -> bool {
        self.kubelet.world.lock().stop_sidecar(self.uid);
        let container = self.spec.containers.iter().find(|container| container.name == MEDUSA);
        let hook = container.and_then(|it| it.lifecycle.as_ref()?.pre_stop.as_ref()?.exec.as_ref()?.command.as_ref());
        self.sidecar.take().is_some() && !hook.into_iter().flatten().any(|word| word.contains("kill"))
    }

    async fn add_node(&mut self, address: IpAddr, volume: String, config: Config) {
        self.wait_for_volume().await;
        let mut world = self.kubelet.world.lock();
        world.add_node(self.name, address, volume, config);
        world.come_into_inheritance(self.name);
        if world.serves_cql(self.name) {
            self.status.be_long_ready();
        }
        self.has_node = true;
    }

    /// Returns when the container has been killed for failing a probe.
    async fn run_cassandra_container(&mut self, address: IpAddr, container: &'a Container) {
        let server = loop {
            match Server::start(self.kubelet, self.name, address, self.inputs, container).await {
                Ok(server) => break server,
                Err(error) => self.back_off(crash_loop(container, error)).await,
            }
        };
        let target = Target { kubelet: self.kubelet, pod: self.name, container, endpoint: server.endpoint };
        let _cql = cql::start(self.kubelet, self.name, address).await;
        self.server = Some(server);
        self.status.trouble = None;
        self.status.start_containers();
        self.publish().await;

        let started = tokio::time::Instant::now();
        // Only an inherited node is ready by now, and its delays are long over.
        if self.status.ready || passes_startup_probe(&target).await {
            let liveness = async {
                let Some(probe) = &container.liveness_probe else { return pending().await };
                sleep_until(started + seconds(probe.initial_delay_seconds)).await;
                target.until_verdict_turns(probe, seconds(probe.period_seconds), true).await
            };
            let keystore = self.kubelet.world.lock().nodes[self.name].config.internode_keystore.clone();
            tokio::select! {
                () = internode::serve(self.inputs, container, address, keystore) => {}
                () = liveness => {}
                () = self.track_readiness(&target, started) => {}
            }
        }

        let grace = Duration::from_secs(self.spec.termination_grace_period_seconds.unwrap_or(30).unsigned_abs());
        let _ = timeout(grace, self.run_pre_stop_hook()).await;
        self.stop_container().await;
    }

    /// Never returns.
    async fn track_readiness(&mut self, target: &Target<'_>, started: tokio::time::Instant) {
        let Some(probe) = &target.container.readiness_probe else {
            self.status.ready = true;
            self.publish().await;
            return pending().await;
        };
        if !self.status.ready {
            sleep_until(started + seconds(probe.initial_delay_seconds)).await;
        }
        let period = self.kubelet.settings.readiness_second * probe.period_seconds.unwrap_or_default().unsigned_abs();
        loop {
            tokio::select! {
                () = target.until_verdict_turns(probe, period, self.status.ready) => {}
                // As in `UpdatePodStatus` of the kubelet's prober manager, a container that is not ready is probed at
                // once.
                () = self.edits.notified(), if !self.status.ready => continue,
            }
            self.status.ready = !self.status.ready;
            tokio::join!(self.publish(), sleep(period));
        }
    }

    async fn run_pre_stop_hook(&self) {
        if let (Some(container), Some(server)) = (self.cassandra(), &self.server) {
            let target = Target { kubelet: self.kubelet, pod: self.name, container, endpoint: server.endpoint };
            target.run_pre_stop_hook().await;
        }
    }

    async fn stop_container(&mut self) {
        if self.server.take().is_some() {
            self.kubelet.world.lock().stop(self.name);
            self.status.stop_cassandra();
            self.publish().await;
        }
    }

    async fn end(&mut self) {
        self.stop_container().await;
        if self.has_node {
            let mut world = self.kubelet.world.lock();
            world.remove_node(self.name);
            world.erase_volume(self.uid); // where a pod without a claim keeps its data
        }
        _ = timeout(SHUTDOWN, self.until_eviction_is_noticed()).await;
        let preconditions = Preconditions { uid: Some(self.uid.into()), resource_version: None };
        let params = DeleteParams::default().grace_period(0).preconditions(preconditions);
        let pods = self.kubelet.api::<Pod>(&self.name.namespace);
        persist(|| pods.delete(&self.name.name, &params)).await;
    }

    /// A real pod lingers long enough for the disruption controller to see it terminate. If the controller misses that,
    /// it counts the next pod of this name as evicted for two minutes.
    async fn until_eviction_is_noticed(&self) {
        let budgets = self.kubelet.api::<PodDisruptionBudget>(&self.name.namespace);
        let lists_pod = |budget: PodDisruptionBudget| {
            budget
                .status
                .and_then(|status| status.disrupted_pods)
                .is_some_and(|pods| pods.contains_key(&self.name.name))
        };
        while budgets.list(&Default::default()).await.is_ok_and(|all| all.into_iter().any(lists_pod)) {
            sleep(TICK).await;
        }
    }

    fn cassandra(&self) -> Option<&'a Container> {
        self.spec.containers.iter().find(|container| container.name == CASSANDRA)
    }

    async fn back_off(&mut self, trouble: Trouble) {
        self.status.trouble = Some(trouble);
        self.publish().await;
        sleep(RETRY).await;
    }

    async fn publish(&mut self) {
        let status = self.status.render(self.spec);
        if status != self.published {
            self.patch_status(&status).await;
            self.published = status;
        }
    }

    async fn patch_status(&self, status: &Value) {
        let patch = Patch::Strategic(json!({"metadata": {"uid": self.uid}, "status": status}));
        let (pods, params) = (self.kubelet.api::<Pod>(&self.name.namespace), PatchParams::default());
        persist(|| pods.patch_status(&self.name.name, &params, &patch)).await;
    }
}

async fn passes_startup_probe(target: &Target<'_>) -> bool {
    let Some(probe) = &target.container.startup_probe else { return true };
    sleep(seconds(probe.initial_delay_seconds)).await;
    tokio::select! {
        () = target.until_verdict_turns(probe, seconds(probe.period_seconds), false) => true,
        () = target.until_verdict_turns(probe, seconds(probe.period_seconds), true) => false,
    }
}

fn crash_loop(container: &Container, error: anyhow::Error) -> Trouble {
    Trouble { container: container.name.clone(), reason: "CrashLoopBackOff", message: format!("{error:#}") }
}
