//! Container logs, which the API server fetches from the address and port in the pod's Node.

use std::collections::BTreeMap;
use std::future::ready;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, Uri};
use hyper_util::rt::TokioIo;
use k8s_openapi::api::core::v1::Node;
use kube::api::PostParams;
use kube::{Api, Client};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::OnceCell;
use tokio::task::JoinSet;

use super::persist;
use crate::cassandra::PodName;
use crate::listener::{listen, tls};
use crate::pki::Authority;

/// The lines of each container's latest run.
type Lines = Mutex<BTreeMap<(PodName, String), Vec<String>>>;

#[derive(Default)]
pub struct Logs {
    lines: Arc<Lines>,
    /// Its port and task. One server stands for all workers.
    server: OnceCell<(u16, JoinSet<()>)>,
}

impl Logs {
    pub fn clear(&self, pod: &PodName) {
        self.lines.lock().expect("the simulator has panicked").retain(|(owner, _), _| owner != pod);
    }

    /// To be called before the logs of a pod on `worker` are wanted.
    pub async fn open(&self, client: &Client, worker: &str) -> Result<()> {
        let (port, _) = self.server.get_or_try_init(|| start_server(self.lines.clone())).await?;
        let node = serde_json::from_value(json!({
            "metadata": {"name": worker},
            "status": {
                "addresses": [{"type": "InternalIP", "address": Ipv4Addr::LOCALHOST}],
                "daemonEndpoints": {"kubeletEndpoint": {"Port": port}},
            },
        }))?;
        let (nodes, params) = (Api::<Node>::all(client.clone()), PostParams::default());
        persist(|| nodes.create(&params, &node)).await;
        Ok(())
    }

    pub fn set(&self, pod: &PodName, container: &str, lines: Vec<String>) {
        self.lines.lock().expect("the simulator has panicked").insert((pod.clone(), container.into()), lines);
    }
}

async fn start_server(lines: Arc<Lines>) -> Result<(u16, JoinSet<()>)> {
    // The API server has not been given an authority for kubelets, so it takes any certificate.
    let identity = Authority::new("kubelet")?.server(&["127.0.0.1"])?;
    let tls = tls(None, identity.certificate.as_bytes(), identity.key.as_bytes())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let port = listener.local_addr()?.port();
    let task = listen(listener, Some(tls), move |stream| async move {
        let service = service_fn(move |request| ready(respond(&lines, request.uri())));
        Ok(http1::Builder::new().serve_connection(TokioIo::new(stream), service).await?)
    });
    Ok((port, task))
}

fn respond(lines: &Lines, uri: &Uri) -> hyper::http::Result<Response<Full<Bytes>>> {
    let answer = |status: u16, text: String| Response::builder().status(status).body(text.into());
    let ["", "containerLogs", namespace, pod, container] = uri.path().split('/').collect::<Vec<_>>()[..] else {
        return answer(404, "404 page not found".into());
    };
    let lines = lines.lock().expect("the simulator has panicked");
    let Some(lines) = lines.get(&(PodName::new(namespace, pod), container.into())) else {
        return answer(400, format!("container {container:?} in pod {pod:?} is waiting to start: PodInitializing"));
    };
    let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let tail = query.find(|(key, _)| key == "tailLines").and_then(|(_, count)| count.parse().ok());
    let skipped = lines.len().saturating_sub(tail.unwrap_or(usize::MAX));
    answer(200, lines[skipped..].iter().flat_map(|line| [line.as_str(), "\n"]).collect())
}
