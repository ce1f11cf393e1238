//! The management API's HTTP server.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use k8s_openapi::api::core::v1::Container;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::inputs::Inputs;
use super::{Kubelet, TICK, dns};
use crate::Call;
use crate::cassandra::{PodName, Request};
use crate::listener::{Stream, listen, tls};

const TLS_FILES: [&str; 3] = ["MGMT_API_TLS_CA_CERT_FILE", "MGMT_API_TLS_CERT_FILE", "MGMT_API_TLS_KEY_FILE"];

/// How the server is reached.
#[derive(Clone, Copy)]
pub struct Endpoint {
    pub port: u16,
    pub tls: bool,
}

/// Listens until dropped, and takes its connections with it.
pub struct Server {
    pub endpoint: Endpoint,
    _task: JoinSet<()>,
}

impl Server {
    pub async fn start(
        kubelet: &Arc<Kubelet>,
        pod: &PodName,
        address: IpAddr,
        inputs: &Inputs<'_>,
        container: &Container,
    ) -> Result<Self> {
        let environment = inputs.environment(container).await?;
        let port = environment.get("MGMT_API_LISTEN_TCP_PORT").map_or(Ok(8080), |port| port.parse())?;
        let tls = match TLS_FILES.map(|name| environment.get(name)) {
            [Some(authority), Some(certificate), Some(key)] => {
                let read = |path| inputs.file(container, path);
                Some(tls(Some(&read(authority).await?), &read(certificate).await?, &read(key).await?)?)
            }
            _ => None,
        };
        let listener = TcpListener::bind((address, port)).await;
        let listener = listener.with_context(|| format!("cannot listen on port {port} of {address}"))?;
        let endpoint = Endpoint { port, tls: tls.is_some() };
        let (kubelet, pod) = (kubelet.clone(), pod.clone());
        Ok(Self { endpoint, _task: listen(listener, tls, move |stream| serve(stream, kubelet, pod)) })
    }
}

async fn serve(stream: Box<dyn Stream>, kubelet: Arc<Kubelet>, pod: PodName) -> Result<()> {
    let service = service_fn(|request| {
        let call = Call::of(&request, Some(&pod.name));
        kubelet.tap.handle(call, respond(&kubelet, &pod, request))
    });
    Ok(http1::Builder::new().serve_connection(TokioIo::new(stream), service).await?)
}

async fn respond(
    kubelet: &Kubelet,
    pod: &PodName,
    request: hyper::Request<Incoming>,
) -> Result<hyper::Response<Full<Bytes>>> {
    *kubelet.world.lock().calls.entry(pod.clone()).or_default() += 1;
    let (head, body) = request.into_parts();
    let mut request = Request::new(head.method.as_str(), head.uri.path_and_query().map_or("/", |it| it.as_str()));
    request.is_json = head.headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"application/json"));
    request.body = body.collect().await?.to_bytes().into();
    if request.resolves_seeds() {
        let lookups = kubelet.world.lock().seed_lookups(pod);
        dns::refresh(kubelet, lookups).await;
    }
    let delay = kubelet.world.lock().delay(pod, &request);
    sleep(delay).await;
    let answer = loop {
        if let Some(answer) = kubelet.world.lock().answer(pod, &request) {
            break answer;
        }
        sleep(TICK).await;
    };
    let mut response = hyper::Response::builder().status(answer.status);
    if let Some(content_type) = answer.content_type {
        response = response.header(CONTENT_TYPE, content_type);
    }
    Ok(response.body(answer.body.into())?)
}
