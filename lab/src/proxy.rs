//! A proxy between an operator and the API server, which can spoil calls, hold watches back and replay their past.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Error, Result};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, header};
use hyper_util::rt::TokioIo;
use kube::client::Body;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::listener::listen;
use crate::{Call, Tap};

/// It runs on the caller's runtime until dropped.
pub struct Proxy {
    pub tap: Tap,
    feeds: Feeds,
    kubeconfig: NamedTempFile,
    _task: JoinSet<()>,
}

/// By resource, such as `pods`.
#[derive(Clone, Default)]
struct Feeds(Arc<Mutex<BTreeMap<String, Feed>>>);

/// The watches of one resource.
#[derive(Default)]
struct Feed {
    watchers: Vec<UnboundedSender<Bytes>>,
    past: Vec<Bytes>,
    /// Set while they lag. No bytes stand for the end of a watch.
    withheld: Option<Vec<(UnboundedSender<Bytes>, Bytes)>>,
}

struct Answer(UnsyncBoxBody<Bytes, Error>);

impl From<Bytes> for Answer {
    fn from(bytes: Bytes) -> Self {
        Self(Full::new(bytes).map_err(Error::from).boxed_unsync())
    }
}

impl Proxy {
    /// Calls go on with the credentials in `kubeconfig`.
    pub async fn start(kubeconfig: &Path) -> Result<Self> {
        let options = KubeConfigOptions::default();
        let mut config = Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig)?, &options).await?;
        (config.proxy_url, config.default_retry) = (None, false);
        let (upstream, listener) = (Client::try_from(config)?, TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?);
        let own = json!({
            "current-context": "proxy",
            "contexts": [{"name": "proxy", "context": {"cluster": "proxy"}}],
            "clusters": [{"name": "proxy", "cluster": {"server": format!("http://{}", listener.local_addr()?)}}],
        });
        let (kubeconfig, tap, feeds) = (NamedTempFile::new()?, Tap::default(), Feeds::default());
        serde_json::to_writer(&kubeconfig, &own)?;

        let shared = (tap.clone(), feeds.clone());
        let task = listen(listener, None, move |stream| async move {
            let (tap, feeds) = &shared;
            let service = service_fn(|request| async {
                let answer = tap.handle(Call::of(&request, None), forward(&upstream, feeds, request)).await?;
                Ok::<_, Error>(answer.map(|Answer(body)| body))
            });
            Ok(http1::Builder::new().serve_connection(TokioIo::new(stream), service).await?)
        });
        Ok(Self { tap, feeds, kubeconfig, _task: task })
    }

    /// For the operator.
    pub fn kubeconfig(&self) -> &Path {
        self.kubeconfig.path()
    }

    /// While it lags, the watches of a resource deliver nothing. They then catch up.
    pub fn lag(&self, resource: &str, lags: bool) {
        let mut feeds = self.feeds.lock();
        let withheld = std::mem::replace(&mut feeds.entry(resource.into()).or_default().withheld, lags.then(Vec::new));
        withheld.into_iter().flatten().for_each(|(watcher, event)| deliver(&watcher, event));
    }

    /// Delivers again those of a resource's past events that are `wanted`. Returns how many.
    pub fn replay(&self, resource: &str, wanted: impl Fn(&Value) -> bool) -> usize {
        let mut feeds = self.feeds.lock();
        let feed = feeds.entry(resource.into()).or_default();
        let events = feed.past.iter().filter(|event| serde_json::from_slice(event).is_ok_and(|event| wanted(&event)));
        events.map(|event| feed.watchers.iter().for_each(|watcher| deliver(watcher, event.clone()))).count()
    }
}

async fn forward(upstream: &Client, feeds: &Feeds, request: Request<Incoming>) -> Result<Response<Answer>> {
    let (mut head, body) = request.into_parts();
    head.headers.remove(header::HOST);
    let is_watch = head.uri.query().is_some_and(|query| query.contains("watch=true"));
    let resource = head.uri.path().rsplit('/').next().unwrap_or_default().to_owned();
    let request = Request::from_parts(head, Body::from(body.collect().await?.to_bytes()));
    let (head, body) = upstream.send(request).await?.into_parts();
    if !is_watch || !head.status.is_success() {
        return Ok(Response::from_parts(head, body.collect().await?.to_bytes().into()));
    }
    let (watcher, events) = unbounded();
    feeds.lock().entry(resource.clone()).or_default().watchers.push(watcher.clone());
    tokio::spawn(feeds.clone().relay(resource, body, watcher));
    Ok(Response::from_parts(head, Answer(StreamBody::new(events.map(|it| Ok(Frame::data(it)))).boxed_unsync())))
}

impl Feeds {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Feed>> {
        self.0.lock().expect("the proxy has panicked")
    }

    /// Passes a watch on line by line, which is event by event.
    async fn relay(self, resource: String, body: Body, watcher: UnboundedSender<Bytes>) {
        let pass = |event: Bytes| {
            let mut feeds = self.lock();
            let feed = feeds.entry(resource.clone()).or_default();
            feed.past.push(event.clone());
            match &mut feed.withheld {
                Some(withheld) => withheld.push((watcher.clone(), event)),
                None => deliver(&watcher, event),
            }
        };
        let (mut chunks, mut unsent) = (body.into_data_stream(), Vec::new());
        while let Some(Ok(chunk)) = chunks.next().await.filter(|_| !watcher.is_closed()) {
            unsent.extend_from_slice(&chunk);
            while let Some(end) = unsent.iter().position(|byte| *byte == b'\n') {
                pass(unsent.drain(..=end).collect());
            }
        }
        pass(Bytes::new());
    }
}

fn deliver(watcher: &UnboundedSender<Bytes>, event: Bytes) {
    if event.is_empty() || watcher.unbounded_send(event).is_err() {
        watcher.close_channel();
    }
}
