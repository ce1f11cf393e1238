//! The cluster as it looks from outside the pod network.
//!
//! The lab's pods listen on loopback, which any process can reach and the API server will not proxy to. So this relay
//! shows the pods with a closed management port, and serves the pod proxy itself.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use kube::client::Body;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{PLANE, Scenario, fetch, text};

pub struct Laptop {
    pub kubeconfig: PathBuf,
    /// Whether the pod proxy is served. If not, the API server's own refusal is passed on.
    pub has_proxy: Arc<AtomicBool>,
}

impl Laptop {
    /// Its context `db` has the scenario's namespace, and is not the current one.
    pub async fn new(s: &Scenario) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let config = json!({
            "current-context": "other",
            "contexts": [
                {"name": "other", "context": {"cluster": "relay"}},
                {"name": "db", "context": {"cluster": "relay", "namespace": s.namespace}},
            ],
            "clusters": [{"name": "relay", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
        });
        let kubeconfig = PLANE.dir().join(format!("laptop-{}", s.namespace));
        std::fs::write(&kubeconfig, config.to_string()).unwrap();
        let laptop = Self { kubeconfig, has_proxy: Arc::new(true.into()) };
        let (client, has_proxy) = (s.client.clone(), laptop.has_proxy.clone());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (client, has_proxy) = (client.clone(), has_proxy.clone());
                let service = hyper::service::service_fn(move |request| {
                    relay(client.clone(), request, has_proxy.load(Ordering::Relaxed))
                });
                tokio::spawn(
                    hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service),
                );
            }
        });
        laptop
    }
}

async fn relay(
    client: kube::Client,
    request: Request<Incoming>,
    has_proxy: bool,
) -> kube::Result<Response<Full<Bytes>>> {
    assert_eq!(request.method(), "GET");
    let uri = request.uri().to_string();
    let (code, body) = if let Some((pod, path)) = uri.split_once(":1/proxy").filter(|_| has_proxy) {
        let pod: Value = client.request(Request::get(pod).body(vec![]).unwrap()).await?;
        let answer = tokio::task::block_in_place(|| fetch(&format!("{}:8080", text(&pod["status"]["podIP"])), path));
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    } else {
        let (head, body) = client.send(Request::get(&uri).body(Body::empty()).unwrap()).await?.into_parts();
        let body = String::from_utf8(body.collect_bytes().await?.into()).unwrap();
        let port = |port| format!(r#""MGMT_API_LISTEN_TCP_PORT","value":"{port}""#);
        let is_pods = request.uri().path().ends_with("/pods");
        (head.status.as_u16(), if is_pods { body.replace(&port(8080), &port(1)) } else { body })
    };
    Ok(Response::builder().status(code).body(body.into()).unwrap())
}
