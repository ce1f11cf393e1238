//! A pod's status, as a kubelet writes it.

use std::collections::BTreeMap;
use std::net::IpAddr;

use k8s_openapi::api::core::v1::{Container, PodSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

pub const CASSANDRA: &str = "cassandra";

/// A container that cannot start.
#[derive(Clone)]
pub struct Trouble {
    pub container: String,
    pub reason: &'static str,
    pub message: String,
}

/// The runs of one init container.
#[derive(Default)]
struct Runs {
    count: u32,
    /// Unless the latest has failed.
    started: Option<Time>,
    finished: Option<Time>,
    last_failure: Option<Value>,
    /// What it wrote to its termination log.
    message: Option<&'static str>,
}

#[derive(Default)]
pub struct Status {
    pub host: Option<IpAddr>,
    pub address: Option<IpAddr>,
    /// How many init containers are through.
    pub initialized: usize,
    pub trouble: Option<Trouble>,
    pub ready: bool,
    init_runs: BTreeMap<usize, Runs>,
    restarts: u32,
    /// When the pod, its containers, and the current `cassandra` container started.
    accepted: Option<Time>,
    containers_started: Option<Time>,
    cassandra_started: Option<Time>,
    last_termination: Option<Value>,
    transitions: BTreeMap<&'static str, (bool, Time)>,
}

impl Status {
    pub fn start_init_container(&mut self) {
        let runs = self.init_runs.entry(self.initialized).or_default();
        (runs.count, runs.started) = (runs.count + 1, Some(now()));
        self.trouble = None;
    }

    pub fn write_termination_log(&mut self, message: &'static str) {
        self.init_runs.entry(self.initialized).or_default().message = Some(message);
    }

    pub fn end_init_container(&mut self, succeeded: bool) {
        let runs = self.init_runs.entry(self.initialized).or_default();
        if succeeded {
            runs.finished = Some(now());
            self.initialized += 1;
        } else {
            let started = runs.started.take();
            runs.last_failure =
                Some(json!({"exitCode": 1, "reason": "Error", "startedAt": started, "finishedAt": now()}));
        }
    }

    pub fn start_containers(&mut self) {
        self.containers_started.get_or_insert_with(now);
        self.cassandra_started = Some(now());
        self.restarts += u32::from(self.last_termination.is_some());
    }

    /// Ready for longer than any `minReadySeconds`.
    pub fn be_long_ready(&mut self) {
        self.ready = true;
        let since = Time(Timestamp::now() - SignedDuration::from_hours(1));
        self.transitions.extend(["ContainersReady", "Ready"].map(|kind| (kind, (true, since.clone()))));
    }

    pub fn stop_cassandra(&mut self) {
        let started = self.cassandra_started.take();
        self.last_termination =
            Some(json!({"exitCode": 143, "reason": "Error", "startedAt": started, "finishedAt": now()}));
        self.ready = false;
    }

    pub fn unschedulable(why: &str) -> Value {
        json!({"conditions": [{
            "type": "PodScheduled",
            "status": "False",
            "reason": "Unschedulable",
            "message": format!("0/3 nodes are available: {why}"),
            "lastTransitionTime": now(),
        }]})
    }

    /// A strategic merge patch, which leaves other writers' conditions alone.
    pub fn render(&mut self, spec: &PodSpec) -> Value {
        self.accepted.get_or_insert_with(now);
        let init_containers = spec.init_containers.as_deref().unwrap_or_default();
        let initialized = self.initialized == init_containers.len();
        let ready = self.ready && self.trouble.is_none();
        let conditions = [
            self.condition("PodReadyToStartContainers", self.address.is_some(), None),
            self.condition("Initialized", initialized, Some("ContainersNotInitialized")),
            self.condition("ContainersReady", ready, Some("ContainersNotReady")),
            self.condition("Ready", ready, Some("ContainersNotReady")),
        ];
        let idle = if init_containers.is_empty() { "ContainerCreating" } else { "PodInitializing" };
        let init_statuses = init_containers.iter().enumerate().map(|(index, it)| self.init_container(index, it));
        json!({
            "phase": if self.containers_started.is_some() { "Running" } else { "Pending" },
            "startTime": self.accepted,
            "hostIP": self.host,
            "hostIPs": self.host.map(|ip| [json!({"ip": ip})]),
            "podIP": self.address,
            "podIPs": self.address.map(|ip| [json!({"ip": ip})]),
            "conditions": conditions,
            "initContainerStatuses": init_statuses.collect::<Value>(),
            "containerStatuses": spec.containers.iter().map(|it| self.container(it, idle)).collect::<Value>(),
        })
    }

    fn condition(&mut self, kind: &'static str, holds: bool, reason: Option<&str>) -> Value {
        let transition = self.transitions.entry(kind).or_insert((holds, now()));
        if transition.0 != holds {
            *transition = (holds, now());
        }
        let (status, reason) = if holds { ("True", None) } else { ("False", reason) };
        json!({"type": kind, "status": status, "reason": reason, "lastTransitionTime": transition.1})
    }

    fn init_container(&self, index: usize, container: &Container) -> Value {
        let never = Runs::default();
        let runs = self.init_runs.get(&index).unwrap_or(&never);
        let state = match (&runs.started, &runs.finished) {
            (None, _) => self.waiting(container, "PodInitializing"),
            (Some(from), Some(to)) if container.restart_policy.as_deref() != Some("Always") => {
                json!({"terminated": {
                    "exitCode": 0,
                    "reason": "Completed", "message": runs.message, "startedAt": from, "finishedAt": to,
                }})
            }
            (Some(at), _) => json!({"running": {"startedAt": at}}),
        };
        let mut status = container_status(container, state, runs.finished.is_some());
        if let Some(failure) = &runs.last_failure {
            status["restartCount"] = (runs.count - 1).into();
            status["lastState"] = json!({"terminated": failure});
        }
        status
    }

    fn container(&self, container: &Container, idle: &str) -> Value {
        let is_cassandra = container.name == CASSANDRA;
        let troubled = self.trouble.as_ref().is_some_and(|trouble| trouble.container == container.name);
        let started = if is_cassandra { &self.cassandra_started } else { &self.containers_started };
        let state = match (started, &self.last_termination) {
            (Some(at), _) => json!({"running": {"startedAt": at}}),
            (None, Some(termination)) if !troubled => json!({"terminated": termination}),
            (None, _) => self.waiting(container, idle),
        };
        let mut status = container_status(container, state, if is_cassandra { self.ready } else { started.is_some() });
        if let Some(termination) = self.last_termination.as_ref().filter(|_| is_cassandra) {
            status["restartCount"] = self.restarts.into();
            status["lastState"] = json!({"terminated": termination});
        }
        status
    }

    fn waiting(&self, container: &Container, idle: &str) -> Value {
        match self.trouble.as_ref().filter(|trouble| trouble.container == container.name) {
            Some(trouble) => json!({"waiting": {"reason": trouble.reason, "message": trouble.message}}),
            None => json!({"waiting": {"reason": idle}}),
        }
    }
}

fn container_status(container: &Container, state: Value, ready: bool) -> Value {
    json!({
        "name": container.name,
        "image": container.image,
        "imageID": "",
        "ready": ready,
        "started": state.get("running").is_some(),
        "restartCount": 0,
        "state": state,
    })
}

fn now() -> Time {
    Time(Timestamp::now())
}
