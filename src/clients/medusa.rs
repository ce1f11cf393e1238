//! The gRPC service of one Medusa sidecar.

use std::fmt::Debug;
use std::net::SocketAddr;
use std::time::Duration;

use hyper::Request;
use hyper::body::Bytes;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use prost::Message;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::api::{BackupNode, BackupStatus, Progress, Purged};

/// Most calls read storage, which can be slow.
const DEADLINE: Duration = Duration::from_secs(120);
const PURGE_DEADLINE: Duration = Duration::from_secs(6 * 3600);
const MAX_ANSWER: usize = 64 << 20;
const NOT_FOUND: u32 = 5;
const UNAVAILABLE: u32 = 14;
const IN_PROGRESS: i32 = 0;
const SUCCESS: i32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum MedusaError {
    #[error("Medusa cannot be reached: {0}")]
    Unreachable(String),
    /// The detail is left out, since it can quote credentials.
    #[error("Medusa answered with gRPC status {0}; the log of container medusa has the cause")]
    Status(u32),
}

type Result<T> = std::result::Result<T, MedusaError>;
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// One node's backup.
#[derive(Debug, PartialEq)]
pub enum NodeBackup {
    /// Not asked for, or asked for so recently that nothing is in storage yet.
    Unknown,
    Running,
    Finished,
    Failed,
}

pub struct StoredBackup {
    pub name: String,
    pub backup_type: String,
    pub status: BackupStatus,
}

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
        self.call("AsyncBackup", Named { name: name.into(), mode: full.into() }, DEADLINE).await
    }

    pub async fn backup_status(&self, name: &str) -> Result<NodeBackup> {
        match self.call("BackupStatus", Named { name: name.into(), mode: 0 }, DEADLINE).await {
            Err(MedusaError::Status(NOT_FOUND)) => Ok(NodeBackup::Unknown),
            Ok(Status { status: IN_PROGRESS }) => Ok(NodeBackup::Running),
            Ok(Status { status: SUCCESS }) => Ok(NodeBackup::Finished),
            answer => answer.map(|_| NodeBackup::Failed),
        }
    }

    /// `GetBackup` would be cheaper, but answers an unknown name as it answers a failure.
    pub async fn backups(&self) -> Result<Vec<StoredBackup>> {
        let answer: Summaries = self.call("GetBackups", (), DEADLINE).await?;
        Ok(answer.backups.into_iter().map(Summary::stored).collect())
    }

    pub async fn purge(&self, pod: &str) -> Result<Purged> {
        let answer: Purge = self.call("PurgeBackups", (), PURGE_DEADLINE).await?;
        Ok(Purged {
            pod_name: pod.into(),
            nb_backups_purged: answer.backups.into(),
            nb_objects_purged: answer.objects.into(),
            total_purged_size: answer.bytes,
            total_objects_within_gc_grace: answer.within_grace.into(),
        })
    }

    async fn call<T: Message + Default>(&self, method: &str, request: impl Message, deadline: Duration) -> Result<T> {
        let call = async {
            let stream = tokio::time::timeout(Duration::from_secs(5), TcpStream::connect(self.address)).await??;
            stream.set_nodelay(true)?;
            let (path, request) = (format!("{}/Medusa/{method}", self.address), request.encode_to_vec());
            match &self.tls {
                Some(tls) => {
                    unary(tls.connect(self.address.ip().into(), stream).await?, format!("https://{path}"), request)
                        .await
                }
                None => unary(stream, format!("http://{path}"), request).await,
            }
        };
        let unreachable = |cause: &dyn ToString| MedusaError::Unreachable(cause.to_string());
        match tokio::time::timeout(deadline, call)
            .await
            .map_err(|it| unreachable(&it))?
            .map_err(|it| unreachable(&it))?
        {
            (0, body) => {
                T::decode(body.get(5..).unwrap_or(&[0xFF])).map_err(|_| unreachable(&"its answer is unreadable"))
            }
            (UNAVAILABLE, _) => Err(unreachable(&"it is shutting down")),
            (status, _) => Err(MedusaError::Status(status)),
        }
    }
}

/// Returns the gRPC status and the body. A message has five bytes before it: 0 for uncompressed, and its length.
async fn unary(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    url: String,
    message: Vec<u8>,
) -> std::result::Result<(u32, Vec<u8>), Failure> {
    let (sender, connection) = h2::client::handshake(stream).await?;
    let exchange = async move {
        let head = Request::post(url).header("content-type", "application/grpc").header("te", "trailers").body(())?;
        let (answer, mut body) = sender.ready().await?.send_request(head, false)?;
        body.send_data(Bytes::from([&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat()), true)?;
        let (head, mut chunks) = answer.await?.into_parts();
        let mut body = Vec::new();
        while let Some(chunk) = chunks.data().await.transpose()? {
            chunks.flow_control().release_capacity(chunk.len())?;
            body.extend(chunk);
            if body.len() > MAX_ANSWER {
                return Err("its answer is too large".into());
            }
        }
        let trailers = chunks.trailers().await?.unwrap_or(head.headers);
        Ok((trailers.get("grpc-status").ok_or("its answer is not gRPC")?.to_str()?.parse()?, body))
    };
    // The connection only has to be driven; its failure shows in the answer.
    tokio::select! {
        answer = exchange => answer,
        never = async { _ = connection.await; std::future::pending().await } => never,
    }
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
            progress: Progress { start_time, finish_time, conditions: vec![] },
            total_nodes: self.total_nodes.into(),
            finished_nodes: self.finished_nodes.into(),
            nodes: nodes.collect(),
            total_files: self.files,
            total_size: format!("{size:.2} {unit}"),
            status: if is_whole { "SUCCESS" } else { "IN_PROGRESS" }.into(),
        };
        StoredBackup { name: self.name, backup_type: self.backup_type, status }
    }
}
