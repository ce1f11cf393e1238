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
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

use super::inputs::Inputs;
use super::{Kubelet, TICK, dns};
use crate::cassandra::{PodName, Request};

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
                Some(acceptor(&read(authority).await?, &read(certificate).await?, &read(key).await?)?)
            }
            _ => None,
        };
        let listener = TcpListener::bind((address, port)).await;
        let listener = listener.with_context(|| format!("cannot listen on port {port} of {address}"))?;
        let endpoint = Endpoint { port, tls: tls.is_some() };
        let mut task = JoinSet::new();
        task.spawn(accept(listener, tls, kubelet.clone(), pod.clone()));
        Ok(Self { endpoint, _task: task })
    }
}

fn acceptor(authority: &[u8], certificate: &[u8], key: &[u8]) -> Result<TlsAcceptor> {
    let provider = crate::pki::crypto_provider();
    let mut roots = RootCertStore::empty();
    for root in CertificateDer::pem_slice_iter(authority) {
        roots.add(root?)?;
    }
    let clients = WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone()).build()?;
    let chain = CertificateDer::pem_slice_iter(certificate).collect::<Result<_, _>>()?;
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(clients)
        .with_single_cert(chain, PrivateKeyDer::from_pem_slice(key)?)?;
    Ok(Arc::new(config).into())
}

async fn accept(listener: TcpListener, tls: Option<TlsAcceptor>, kubelet: Arc<Kubelet>, pod: PodName) {
    let mut connections = JoinSet::new();
    loop {
        while connections.try_join_next().is_some() {}
        let Ok((stream, _)) = listener.accept().await else {
            sleep(TICK).await;
            continue;
        };
        let (tls, kubelet, pod) = (tls.clone(), kubelet.clone(), pod.clone());
        connections.spawn(async move {
            match tls {
                Some(tls) => serve(tls.accept(stream).await?, &kubelet, &pod).await,
                None => serve(stream, &kubelet, &pod).await,
            }
        });
    }
}

async fn serve(stream: impl AsyncRead + AsyncWrite + Unpin, kubelet: &Kubelet, pod: &PodName) -> Result<()> {
    let service = service_fn(|request| respond(kubelet, pod, request));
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
