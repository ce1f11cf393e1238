//! What a pod's own object says about it.

use std::net::{IpAddr, SocketAddr};

use k8s_openapi::api::core::v1::{Container, ContainerStatus, Pod, PodCondition};
use k8s_openapi::jiff::Timestamp;

use crate::api::{RESTORE_CONTAINER, RESTORE_KEY, keys, non_empty};
use crate::build::GRPC_PORT;
use crate::model::names::{DATA_CHECK_CONTAINER, MEDUSA_CONTAINER, SERVER_CONTAINER};
use crate::model::{Metadata, management_port};

/// What the data check found on a pod's volumes.
#[derive(Clone, Copy, PartialEq)]
pub enum Disk {
    Empty,
    Data,
}

pub trait PodFacts {
    fn address(&self) -> Option<IpAddr>;
    /// Where the management API listens, while the cassandra container runs.
    fn management_address(&self) -> Option<SocketAddr>;
    /// A pod keeps the TLS setting it was made with, whatever the spec says now.
    fn uses_management_tls(&self) -> bool;
    fn ready_since(&self) -> Option<Timestamp>;
    fn unready_since(&self) -> Option<Timestamp>;
    /// When the cassandra container started or the pod's readiness changed, whichever is later.
    fn last_change(&self) -> Option<Timestamp>;
    fn restarts(&self) -> i32;
    fn is_seed(&self) -> bool;
    /// Where Medusa's sidecar listens.
    fn medusa_address(&self) -> Option<SocketAddr>;
    /// The restore key that is written into the pod itself.
    fn restore_key(&self) -> Option<&str>;
    fn has_run_restorer(&self) -> bool;
    /// As it was before the pod's containers started.
    fn disk(&self) -> Option<Disk>;
    fn restore_failures(&self) -> i32;
    /// What keeps the cassandra container from running, if it is more than time.
    fn obstacle(&self) -> Option<String>;
}

impl PodFacts for Pod {
    fn address(&self) -> Option<IpAddr> {
        Some(self.status.as_ref()?.pod_ip.as_ref()?.parse::<IpAddr>().ok()?.to_canonical())
    }

    fn management_address(&self) -> Option<SocketAddr> {
        server_status(self)?.state.as_ref()?.running.as_ref()?;
        Some((self.address()?, management_port(server(self)?)).into())
    }

    fn uses_management_tls(&self) -> bool {
        server(self)
            .is_some_and(|server| server.env.iter().flatten().any(|variable| variable.name == "MGMT_API_TLS_CERT_FILE"))
    }

    fn ready_since(&self) -> Option<Timestamp> {
        let ready = condition(self, "Ready").filter(|ready| ready.status == "True")?;
        Some(ready.last_transition_time.as_ref().map_or(Timestamp::UNIX_EPOCH, |time| time.0))
    }

    fn unready_since(&self) -> Option<Timestamp> {
        Some(condition(self, "Ready").filter(|ready| ready.status != "True")?.last_transition_time.as_ref()?.0)
    }

    fn last_change(&self) -> Option<Timestamp> {
        let started =
            server_status(self).and_then(|status| status.state.as_ref()?.running.as_ref()?.started_at.as_ref());
        let readiness = condition(self, "Ready").and_then(|ready| ready.last_transition_time.as_ref());
        started.into_iter().chain(readiness).map(|time| time.0).max()
    }

    fn restarts(&self) -> i32 {
        server_status(self).map_or(0, |status| status.restart_count)
    }

    fn is_seed(&self) -> bool {
        self.metadata.label(keys::SEED_NODE) == Some("true")
    }

    fn medusa_address(&self) -> Option<SocketAddr> {
        let sidecar = self.spec.as_ref()?.containers.iter().find(|container| container.name == MEDUSA_CONTAINER)?;
        let named = sidecar.ports.iter().flatten().find(|port| port.name.as_deref() == Some("grpc"));
        Some((self.address()?, named.map_or(GRPC_PORT, |port| port.container_port).try_into().ok()?).into())
    }

    fn restore_key(&self) -> Option<&str> {
        let restorer = self.spec.as_ref()?.init_containers.iter().flatten().find(|it| it.name == RESTORE_CONTAINER)?;
        non_empty(&restorer.env.iter().flatten().find(|variable| variable.name == RESTORE_KEY)?.value)
    }

    fn has_run_restorer(&self) -> bool {
        let end = init_status(self, RESTORE_CONTAINER).and_then(|status| status.state.as_ref()?.terminated.as_ref());
        end.is_some_and(|end| end.exit_code == 0)
    }

    fn disk(&self) -> Option<Disk> {
        let end = init_status(self, DATA_CHECK_CONTAINER)?.state.as_ref()?.terminated.as_ref()?;
        match end.message.as_deref()? {
            "empty" => Some(Disk::Empty),
            "data" => Some(Disk::Data),
            _ => None,
        }
    }

    fn restore_failures(&self) -> i32 {
        init_status(self, RESTORE_CONTAINER).map_or(0, |status| status.restart_count)
    }

    fn obstacle(&self) -> Option<String> {
        let status = self.status.as_ref()?;
        let explained = |reason: &str, message: &Option<String>| match message {
            Some(message) => format!("{reason}: {message}"),
            None => reason.to_owned(),
        };
        if let Some(scheduled) = condition(self, "PodScheduled").filter(|scheduled| scheduled.status == "False") {
            return Some(explained(scheduled.reason.as_deref().unwrap_or("Unschedulable"), &scheduled.message));
        }
        let mut containers = status.init_container_statuses.iter().chain(&status.container_statuses).flatten();
        containers.find_map(|container| {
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
}

fn server(pod: &Pod) -> Option<&Container> {
    pod.spec.as_ref()?.containers.iter().find(|container| container.name == SERVER_CONTAINER)
}

fn server_status(pod: &Pod) -> Option<&ContainerStatus> {
    pod.status.as_ref()?.container_statuses.as_ref()?.iter().find(|container| container.name == SERVER_CONTAINER)
}

fn init_status<'a>(pod: &'a Pod, name: &str) -> Option<&'a ContainerStatus> {
    pod.status.as_ref()?.init_container_statuses.as_ref()?.iter().find(|container| container.name == name)
}

fn condition<'a>(pod: &'a Pod, kind: &str) -> Option<&'a PodCondition> {
    pod.status.as_ref()?.conditions.as_ref()?.iter().find(|condition| condition.type_ == kind)
}
