//! A mutating admission webhook for one namespace.

use std::net::Ipv4Addr;

use anyhow::Result;
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use k8s_openapi::ByteString;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::listener::{listen, tls};
use crate::pki::Authority;

/// From an object to a JSON patch of it.
type Mutation = fn(&Value) -> Value;

/// Serves until dropped.
pub struct Webhook {
    /// The MutatingWebhookConfiguration to apply.
    pub configuration: Value,
    _task: JoinSet<()>,
}

impl Webhook {
    pub async fn start(namespace: &str, resource: &str, mutate: Mutation) -> Result<Self> {
        let authority = Authority::new("webhook")?;
        let identity = authority.server(&["127.0.0.1"])?;
        let tls = tls(None, identity.certificate.as_bytes(), identity.key.as_bytes())?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let configuration = json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": namespace},
            "webhooks": [{
                "name": "mutate.lab.example",
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
                "rules": [{"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE", "UPDATE"], "resources": [resource]}],
                "clientConfig": {
                    "url": format!("https://{}", listener.local_addr()?),
                    "caBundle": ByteString(authority.certificate().into()),
                },
            }],
        });
        let task = listen(listener, Some(tls), move |stream| async move {
            let service = service_fn(move |request| review(request, mutate));
            Ok(http1::Builder::new().serve_connection(TokioIo::new(stream), service).await?)
        });
        Ok(Self { configuration, _task: task })
    }
}

async fn review(request: Request<Incoming>, mutate: Mutation) -> Result<Response<Full<Bytes>>> {
    let mut review: Value = serde_json::from_slice(&request.into_body().collect().await?.to_bytes())?;
    let request = review["request"].take();
    let patch = ByteString(mutate(&request["object"]).to_string().into());
    review["response"] = json!({"uid": request["uid"], "allowed": true, "patchType": "JSONPatch", "patch": patch});
    Ok(Response::builder().header("content-type", "application/json").body(review.to_string().into())?)
}
