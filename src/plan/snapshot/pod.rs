//! What the planner knows of a pod. Nothing else of it is cached.

use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};

use k8s_openapi::api::core::v1::{self as core, Container, ContainerStatus, PodCondition, PodStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::api::ObjectMeta;

use super::parts::{Part, parts};
use crate::api::{ClientEncryption, RESTORE_CONTAINER, RESTORE_KEY, TlsStages, keys, non_empty};
use crate::build::GRPC_PORT;
use crate::model::names::{DATA_CHECK_CONTAINER, MEDUSA_CONTAINER, SERVER_CONTAINER};
use crate::model::ring::RESET_STREAMS;
use crate::model::tls::stores;
use crate::model::{DEFAULT_MANAGEMENT_PORT, Metadata, management_port};

#[derive(Clone, Debug, Default)]
pub struct Pod {
    pub metadata: ObjectMeta,
    pub address: Option<IpAddr>,
    /// That of its Kubernetes node.
    pub host_address: Option<IpAddr>,
    /// The name of that Kubernetes node.
    pub worker: Option<String>,
    pub subdomain: Option<String>,
    /// The hashes of its `parts`.
    parts: Vec<u64>,
    /// Whether the user's config or env sets `ring::RESET_STREAMS`.
    sets_stream_reset: bool,
    /// The names of its volumes that are PVCs.
    pub pvc_volumes: Vec<String>,
    pub management_port: u16,
    /// A pod keeps the TLS setting it was made with, whatever the spec says now.
    pub uses_management_tls: bool,
    /// Set if it was made with `spec.tls`.
    pub tls: Option<TlsStages>,
    /// The Secret with its stores.
    pub stores: Option<String>,
    /// Set if it has Medusa's sidecar.
    pub medusa_port: Option<u16>,
    /// When that sidecar started, if it is running.
    pub medusa_since: Option<Timestamp>,
    /// When the cassandra container started, if it is running.
    pub running_since: Option<Timestamp>,
    /// Of the cassandra container.
    pub restarts: i32,
    pub ready_since: Option<Timestamp>,
    pub unready_since: Option<Timestamp>,
    /// What keeps a container from running, if it is more than time.
    pub obstacle: Option<String>,
    /// A container besides cassandra that is not ready.
    pub unready_sidecar: Option<String>,
    /// As it was before the pod's containers started.
    pub disk: Option<Disk>,
    /// The restore key that is written into the pod itself.
    pub restore_key: Option<String>,
    pub has_run_restorer: bool,
    pub restore_failures: i32,
}

/// What the data check found on a pod's volumes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disk {
    Empty,
    Data,
}

impl Pod {
    /// Set in a pod whose management API serves TLS.
    pub const TLS_VARIABLE: &str = "MGMT_API_TLS_CERT_FILE";

    /// Where the management API listens, while the cassandra container runs.
    pub fn management_address(&self) -> Option<SocketAddr> {
        Some((self.running_since.and(self.address)?, self.management_port).into())
    }

    /// The Secret with which to call a management API whose certificate the operator has issued.
    pub fn issued_management_secret(&self) -> Option<&str> {
        self.stores.as_deref().filter(|_| self.tls.is_some_and(TlsStages::secures_management))
    }

    pub fn serves_cql_over_tls(&self) -> bool {
        self.tls.is_some_and(|stages| stages.clients != ClientEncryption::Off)
    }

    pub fn medusa_address(&self) -> Option<SocketAddr> {
        Some((self.address?, self.medusa_port?).into())
    }

    /// When the cassandra container started or the pod's readiness changed, whichever is later.
    pub fn last_change(&self) -> Option<Timestamp> {
        self.running_since.max(self.ready_since).max(self.unready_since)
    }

    pub fn is_seed(&self) -> bool {
        self.metadata.label(keys::SEED_NODE) == Some("true")
    }

    pub fn has(&self, part: &Part) -> bool {
        self.parts.contains(&part.key())
    }

    /// Whether Cassandra needs `ring::RESET_STREAMS` from the operator to stream ranges a second time.
    pub fn needs_stream_reset(&self) -> bool {
        let product = self.metadata.record().product();
        product.is_some_and(|(it, _)| it.is_cassandra() && it.series >= (5, 0)) && !self.sets_stream_reset
    }

    /// Tells one run of the cassandra container from any other.
    pub fn process_id(&self) -> String {
        format!("{}/{}", self.metadata.uid.as_deref().unwrap_or_default(), self.restarts)
    }
}

impl From<core::Pod> for Pod {
    fn from(pod: core::Pod) -> Self {
        let (spec, status) = (pod.spec.unwrap_or_default(), pod.status.unwrap_or_default());
        let container =
            |name| spec.containers.iter().chain(spec.init_containers.iter().flatten()).find(|it| it.name == name);
        let status_of = |name| containers(&status).find(|it| it.name == name);
        let end_of = |name| status_of(name)?.state.as_ref()?.terminated.as_ref();
        let address = |text: &Option<String>| Some(text.as_ref()?.parse::<IpAddr>().ok()?.to_canonical());
        let since = |time: &Option<Time>| time.as_ref().map_or(Timestamp::UNIX_EPOCH, |time| time.0);
        let (server, ready) = (container(SERVER_CONTAINER), condition(&status, "Ready"));
        let run_of = |name| status_of(name)?.state.as_ref()?.running.as_ref();
        let running = run_of(SERVER_CONTAINER);
        let pvc_volumes = spec.volumes.iter().flatten().filter(|it| it.persistent_volume_claim.is_some());
        let stores = spec.volumes.iter().flatten().find(|volume| volume.name == stores::VOLUME);
        let mut values =
            parts(&spec).filter_map(|part| if let Part::Variable { value, .. } = part { value } else { None });
        let sidecars = containers(&status).filter(|it| it.name != SERVER_CONTAINER && running.is_some());
        Self {
            metadata: pod.metadata,
            worker: spec.node_name.clone(),
            parts: parts(&spec).map(|part| part.key()).collect(),
            sets_stream_reset: values.any(|value| value.contains(RESET_STREAMS)),
            unready_sidecar: sidecars.filter(|it| !it.ready).map(|it| it.name.clone()).next(),
            address: address(&status.pod_ip),
            host_address: address(&status.host_ip),
            subdomain: spec.subdomain.clone(),
            pvc_volumes: pvc_volumes.map(|volume| volume.name.clone()).collect(),
            management_port: server.map_or(DEFAULT_MANAGEMENT_PORT, management_port),
            uses_management_tls: server.and_then(|it| variable(it, Self::TLS_VARIABLE)).is_some(),
            tls: TlsStages::of_pod(&spec),
            stores: stores.and_then(|volume| volume.secret.as_ref()?.secret_name.clone()),
            medusa_port: container(MEDUSA_CONTAINER).and_then(medusa_port),
            medusa_since: run_of(MEDUSA_CONTAINER).map(|it| since(&it.started_at)),
            running_since: running.map(|it| since(&it.started_at)),
            restarts: status_of(SERVER_CONTAINER).map_or(0, |it| it.restart_count),
            ready_since: ready.filter(|it| it.status == "True").map(|it| since(&it.last_transition_time)),
            unready_since: ready
                .filter(|it| it.status != "True")
                .and_then(|it| Some(it.last_transition_time.as_ref()?.0)),
            obstacle: obstacle(&status),
            disk: match end_of(DATA_CHECK_CONTAINER).and_then(|end| end.message.as_deref()) {
                Some("empty") => Some(Disk::Empty),
                Some("data") => Some(Disk::Data),
                _ => None,
            },
            restore_key: container(RESTORE_CONTAINER)
                .and_then(|it| non_empty(variable(it, RESTORE_KEY)?))
                .map(String::from),
            has_run_restorer: end_of(RESTORE_CONTAINER).is_some_and(|end| end.exit_code == 0),
            restore_failures: status_of(RESTORE_CONTAINER).map_or(0, |it| it.restart_count),
        }
    }
}

/// With these two, it is named and aimed at like any Kubernetes object.
impl k8s_openapi::Resource for Pod {
    const API_VERSION: &str = core::Pod::API_VERSION;
    const GROUP: &str = core::Pod::GROUP;
    const KIND: &str = core::Pod::KIND;
    const VERSION: &str = core::Pod::VERSION;
    const URL_PATH_SEGMENT: &str = core::Pod::URL_PATH_SEGMENT;
    type Scope = k8s_openapi::NamespaceResourceScope;
}

impl k8s_openapi::Metadata for Pod {
    type Ty = ObjectMeta;

    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

fn variable<'a>(container: &'a Container, name: &str) -> Option<&'a Option<String>> {
    container.env.iter().flatten().find(|variable| variable.name == name).map(|variable| &variable.value)
}

fn medusa_port(sidecar: &Container) -> Option<u16> {
    let named = sidecar.ports.iter().flatten().find(|port| port.name.as_deref() == Some("grpc"));
    named.map_or(GRPC_PORT, |port| port.container_port).try_into().ok()
}

fn containers(status: &PodStatus) -> impl Iterator<Item = &ContainerStatus> {
    status.init_container_statuses.iter().chain(&status.container_statuses).flatten()
}

fn condition<'a>(status: &'a PodStatus, kind: &str) -> Option<&'a PodCondition> {
    status.conditions.as_ref()?.iter().find(|condition| condition.type_ == kind)
}

fn obstacle(status: &PodStatus) -> Option<String> {
    let explained = |reason: &str, message: &Option<String>| match message {
        Some(message) => format!("{reason}: {message}"),
        None => reason.to_owned(),
    };
    if let Some(scheduled) = condition(status, "PodScheduled").filter(|scheduled| scheduled.status == "False") {
        return Some(explained(scheduled.reason.as_deref().unwrap_or("Unschedulable"), &scheduled.message));
    }
    containers(status).find_map(|container| {
        let state = container.state.as_ref()?;
        let failed = state.terminated.as_ref().filter(|end| end.exit_code != 0);
        let cause = failed.map(|end| format!("exited with code {}", end.exit_code)).or_else(|| {
            let waiting = state.waiting.as_ref()?;
            let reason = waiting
                .reason
                .as_deref()
                .filter(|reason| !["ContainerCreating", "PodInitializing"].contains(reason))?;
            Some(explained(reason, &waiting.message))
        })?;
        Some(format!("container {}: {cause}", container.name))
    })
}
