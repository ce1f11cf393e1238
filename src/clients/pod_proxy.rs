//! Reading from a pod through the API server.

use std::error::Error;

use http_body_util::{BodyExt, Limited};
use hyper::Request;
use hyper::body::Bytes;
use kube::Client;
use kube::client::Body;
use serde_json::Value;

use super::management::MAX_BODY;

#[derive(Clone)]
pub struct PodProxy {
    pub client: Client,
    pub namespace: String,
    pub pod: String,
}

impl PodProxy {
    /// The pod's own status code and body. An answer that the API server gave in its place is an error.
    pub(super) async fn get(&self, port: u16, path: &str) -> Result<(u16, Bytes), Box<dyn Error + Send + Sync>> {
        let uri = format!("/api/v1/namespaces/{}/pods/{}:{port}/proxy{path}", self.namespace, self.pod);
        let (head, body) = self.client.send(Request::get(uri).body(Body::empty())?).await?.into_parts();
        let (code, body) = (head.status.as_u16(), Limited::new(body, MAX_BODY).collect().await?.to_bytes());
        if code == 200 {
            return Ok((code, body));
        }
        match serde_json::from_slice::<Value>(&body).ok().filter(|it| it["kind"] == "Status") {
            Some(status) => Err(status["message"].as_str().unwrap_or_default().into()),
            None if (502..=504).contains(&code) => Err(format!("the proxy answered {code}").into()),
            None => Ok((code, body)),
        }
    }
}
