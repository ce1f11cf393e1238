//! Probes and hooks. They call the management API in process, but only if a real one would have reached it.

use std::time::Duration;

use hyper::Uri;
use k8s_openapi::api::core::v1::{Container, ExecAction, HTTPGetAction, Probe};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use tokio::time::{sleep, timeout};

use super::server::Endpoint;
use super::{Kubelet, TICK};
use crate::cassandra::{PodName, Request};

const CQL_PORT: u16 = 9042;

/// A running `cassandra` container.
pub struct Target<'a> {
    pub kubelet: &'a Kubelet,
    pub pod: &'a PodName,
    pub container: &'a Container,
    pub endpoint: Endpoint,
}

impl Target<'_> {
    /// Probes until the verdict, which is `healthy` to begin with, turns.
    pub async fn until_verdict_turns(&self, probe: &Probe, period: Duration, healthy: bool) {
        let threshold = if healthy { probe.failure_threshold } else { probe.success_threshold };
        let mut streak = 0;
        loop {
            let next = sleep(period);
            let passed = timeout(seconds(probe.timeout_seconds), self.check(probe)).await.unwrap_or(false);
            streak = if passed == healthy { 0 } else { streak + 1 };
            if streak >= threshold.unwrap_or(1) {
                return;
            }
            next.await;
        }
    }

    pub async fn run_pre_stop_hook(&self) {
        let Some(hook) = self.container.lifecycle.as_ref().and_then(|it| it.pre_stop.as_ref()) else { return };
        if let Some(exec) = &hook.exec {
            self.exec(exec).await;
        } else if let Some(get) = &hook.http_get {
            self.http_get(get).await;
        }
    }

    async fn check(&self, probe: &Probe) -> bool {
        match (&probe.http_get, &probe.exec, &probe.tcp_socket) {
            (Some(get), ..) => self.http_get(get).await,
            (_, Some(exec), _) => self.exec(exec).await,
            (.., Some(socket)) => match self.port(&socket.port) {
                Some(CQL_PORT) => self.kubelet.world.lock().serves_cql(self.pod),
                port => port == Some(self.endpoint.port),
            },
            _ => false,
        }
    }

    /// The kubelet has no client certificate, so it never gets through TLS.
    async fn http_get(&self, get: &HTTPGetAction) -> bool {
        let plain = get.scheme.as_deref() != Some("HTTPS") && !self.endpoint.tls;
        let reaches = plain && self.port(&get.port) == Some(self.endpoint.port);
        reaches && self.call("GET", get.path.as_deref().unwrap_or("/")).await
    }

    /// Understands a curl or wget command, bare or inside `sh -c`. Any other command succeeds.
    async fn exec(&self, exec: &ExecAction) -> bool {
        let words = exec.command.iter().flatten().flat_map(|argument| argument.split_whitespace());
        let words: Vec<_> = words.map(|word| word.trim_matches(['"', '\''])).collect();
        let Some(url) = words.iter().filter_map(|word| word.parse::<Uri>().ok()).find(|url| url.scheme().is_some())
        else {
            return true;
        };
        let implied = if words.iter().any(|word| word.starts_with("--post-data")) { "POST" } else { "GET" };
        let method = words.windows(2).find(|pair| ["-X", "--request"].contains(&pair[0])).map_or(implied, |it| it[1]);
        let reaches = url.port_u16() == Some(self.endpoint.port)
            && (url.scheme_str() == Some("https")) == self.endpoint.tls
            && (!self.endpoint.tls || words.contains(&"--cert"));
        reaches && self.call(method, url.path_and_query().map_or("/", |target| target.as_str())).await
    }

    async fn call(&self, method: &str, target: &str) -> bool {
        let request = Request::new(method, target);
        loop {
            if let Some(response) = self.kubelet.world.lock().answer(self.pod, &request) {
                return response.status < 400;
            }
            sleep(TICK).await;
        }
    }

    fn port(&self, port: &IntOrString) -> Option<u16> {
        let number = match port {
            IntOrString::Int(number) => *number,
            IntOrString::String(name) => {
                self.container.ports.iter().flatten().find(|port| port.name.as_ref() == Some(name))?.container_port
            }
        };
        number.try_into().ok()
    }
}

pub fn seconds(count: Option<i32>) -> Duration {
    Duration::from_secs(count.unwrap_or_default().unsigned_abs().into())
}
