//! The gRPC service of one Medusa sidecar.

use std::error::Error as _;
use std::net::SocketAddr;
use std::time::Duration;

use hyper::http::uri::PathAndQuery;
use hyper_util::rt::TokioIo;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use prost::Message;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request};
use tonic_prost::ProstCodec;

use crate::api::{BackupNode, BackupStatus, Progress, Purged};
use crate::model::{MedusaError, NodeBackup, StoredBackup};

const TO_CONNECT: Duration = Duration::from_secs(5);
/// Most calls read storage, which can be slow.
const DEADLINE: Duration = Duration::from_secs(120);
/// Medusa reads one manifest for each node of the backup.
const LOOKUP_DEADLINE: Duration = Duration::from_secs(600);
/// And for a list, one for each node of every backup.
const LIST_DEADLINE: Duration = Duration::from_secs(2 * 3600);
const PURGE_DEADLINE: Duration = Duration::from_secs(6 * 3600);
const MAX_ANSWER: usize = 64 << 20;
const NOT_FOUND: u32 = Code::NotFound as u32;
const IN_PROGRESS: i32 = 0;
const SUCCESS: i32 = 1;

type Result<T> = std::result::Result<T, MedusaError>;
/// The text of a refusal can quote credentials, and must not be passed on.
type Answer<T> = std::result::Result<T, tonic::Status>;

pub struct Medusa {
    address: SocketAddr,
    tls: Option<TlsConnector>,
}

impl Medusa {
    pub fn new(address: SocketAddr, tls: Option<TlsConnector>) -> Self {
        let tls = tls.map(|tls| {
            let mut config = rustls::ClientConfig::clone(tls.config());
            config.alpn_protocols = vec![b"h2".into()];
            std::sync::Arc::new(config).into()
        });
        Self { address, tls }
    }

    /// Not idempotent: a repeat fails the backup.
    pub async fn start_backup(&self, name: &str, full: bool) -> Result<()> {
        self.call("/Medusa/AsyncBackup", Named { name: name.into(), mode: full.into() }, DEADLINE).await
    }

    pub async fn backup_status(&self, name: &str) -> Result<NodeBackup> {
        match self.call("/Medusa/BackupStatus", Named { name: name.into(), mode: 0 }, DEADLINE).await {
            Err(MedusaError::Status(NOT_FOUND)) => Ok(NodeBackup::Unknown),
            Ok(Status { status: IN_PROGRESS }) => Ok(NodeBackup::Running),
            Ok(Status { status: SUCCESS }) => Ok(NodeBackup::Finished),
            answer => answer.map(|_| NodeBackup::Failed),
        }
    }

    pub async fn backup(&self, name: &str) -> Result<Option<StoredBackup>> {
        match self.exchange("/Medusa/GetBackup", Named { name: name.into(), mode: 0 }, LOOKUP_DEADLINE).await? {
            Ok(Found { backup }) => Ok(backup.map(Summary::stored)),
            // An unknown name has the status of any failure, and only the text tells them apart.
            Err(refusal)
                if refusal.message().contains("The backup ") && refusal.message().contains(" does not exist") =>
            {
                Ok(None)
            }
            Err(refusal) => Err(MedusaError::Status(refusal.code() as u32)),
        }
    }

    pub async fn backups(&self) -> Result<Vec<StoredBackup>> {
        let answer: Summaries = self.call("/Medusa/GetBackups", (), LIST_DEADLINE).await?;
        Ok(answer.backups.into_iter().map(Summary::stored).collect())
    }

    pub async fn purge(&self, pod: &str) -> Result<Purged> {
        let answer: Purge = self.call("/Medusa/PurgeBackups", (), PURGE_DEADLINE).await?;
        Ok(Purged {
            pod_name: pod.into(),
            nb_backups_purged: answer.backups.into(),
            nb_objects_purged: answer.objects.into(),
            total_purged_size: answer.bytes,
            total_objects_within_gc_grace: answer.within_grace.into(),
        })
    }

    async fn call<Q, A>(&self, path: &'static str, request: Q, deadline: Duration) -> Result<A>
    where
        Q: Message + 'static,
        A: Message + Default + 'static,
    {
        self.exchange(path, request, deadline).await?.map_err(|refusal| MedusaError::Status(refusal.code() as u32))
    }

    async fn exchange<Q, A>(&self, path: &'static str, request: Q, deadline: Duration) -> Result<Answer<A>>
    where
        Q: Message + 'static,
        A: Message + Default + 'static,
    {
        let call = async {
            let channel = self.connect().await.map_err(|error| unreachable(&error))?;
            let mut client = Grpc::new(channel).max_decoding_message_size(MAX_ANSWER);
            client.ready().await.map_err(|error| unreachable(&error))?;
            match client.unary(Request::new(request), PathAndQuery::from_static(path), ProstCodec::default()).await {
                Ok(answer) => Ok(Ok(answer.into_inner())),
                // A status with a source comes from the connection, and not from Medusa.
                Err(status) if status.source().is_some() => Err(unreachable(&status)),
                Err(status) if status.code() == Code::Unavailable => {
                    Err(MedusaError::Unreachable("it is shutting down".into()))
                }
                Err(refusal) => Ok(Err(refusal)),
            }
        };
        timeout(deadline, call).await.map_err(|error| unreachable(&error))?
    }

    async fn connect(&self) -> std::result::Result<Channel, tonic::transport::Error> {
        let (address, scheme) = (self.address, if self.tls.is_some() { "https" } else { "http" });
        let endpoint = Endpoint::from_shared(format!("{scheme}://{address}"))?.connect_timeout(TO_CONNECT);
        let Some(tls) = self.tls.clone() else { return endpoint.connect().await };
        // tonic's own TLS would verify the name, and pods are called at addresses that change.
        let connector = tower::service_fn(move |_| {
            let tls = tls.clone();
            async move { tls.connect(address.ip().into(), TcpStream::connect(address).await?).await.map(TokioIo::new) }
        });
        endpoint.connect_with_connector(connector).await
    }
}

/// The outer errors say only that the transport failed.
fn unreachable(error: &(dyn std::error::Error + 'static)) -> MedusaError {
    let root = std::iter::successors(Some(error), |error| (*error).source()).last();
    MedusaError::Unreachable(root.unwrap_or(error).to_string())
}

#[derive(Message)]
struct Named {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int32, tag = "2")]
    mode: i32,
}

#[derive(Message)]
struct Status {
    #[prost(int32, tag = "3")]
    status: i32,
}

#[derive(Message)]
struct Purge {
    #[prost(int32, tag = "1")]
    backups: i32,
    #[prost(int32, tag = "2")]
    objects: i32,
    #[prost(int64, tag = "3")]
    bytes: i64,
    #[prost(int32, tag = "4")]
    within_grace: i32,
}

#[derive(Message)]
struct Found {
    #[prost(message, optional, tag = "1")]
    backup: Option<Summary>,
}

#[derive(Message)]
struct Summaries {
    #[prost(message, repeated, tag = "1")]
    backups: Vec<Summary>,
}

#[derive(Message)]
struct Summary {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int64, tag = "2")]
    start_time: i64,
    #[prost(int64, tag = "3")]
    finish_time: i64,
    #[prost(int32, tag = "4")]
    total_nodes: i32,
    #[prost(int32, tag = "5")]
    finished_nodes: i32,
    #[prost(message, repeated, tag = "6")]
    nodes: Vec<Node>,
    #[prost(int32, tag = "7")]
    status: i32,
    #[prost(string, tag = "8")]
    backup_type: String,
    #[prost(int64, tag = "9")]
    bytes: i64,
    #[prost(int64, tag = "10")]
    files: i64,
}

#[derive(Message)]
struct Node {
    #[prost(string, tag = "1")]
    host: String,
    #[prost(int64, repeated, tag = "2")]
    tokens: Vec<i64>,
    #[prost(string, tag = "3")]
    datacenter: String,
    #[prost(string, tag = "4")]
    rack: String,
}

impl Summary {
    fn stored(self) -> StoredBackup {
        let time = |second| Timestamp::from_second(second).ok().filter(|_| second > 0).map(Time);
        let is_whole = self.status == SUCCESS;
        let nodes = self.nodes.into_iter().map(|Node { host, tokens, datacenter, rack }| BackupNode {
            host,
            tokens,
            datacenter,
            rack,
        });
        let power = self.bytes.max(1).ilog(1024).min(4);
        let (size, unit) =
            (self.bytes as f64 / 1024f64.powi(power as i32), ["B", "KB", "MB", "GB", "TB"][power as usize]);
        let (start_time, finish_time) = (time(self.start_time), time(self.finish_time).filter(|_| is_whole));
        let status = BackupStatus {
            progress: Progress { start_time, finish_time, ..Default::default() },
            total_nodes: self.total_nodes.into(),
            finished_nodes: self.finished_nodes.into(),
            nodes: nodes.collect(),
            total_files: self.files,
            total_size: format!("{size:.2} {unit}"),
            status: if is_whole { "SUCCESS" } else { "IN_PROGRESS" }.into(),
            verification: None,
        };
        StoredBackup { name: self.name, backup_type: self.backup_type, status }
    }
}
