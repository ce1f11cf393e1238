//! One connection to one node, in version 4 of the native protocol.
//!
//! A driver's session would connect to every node at the address that it advertises, which behind a load balancer or a
//! firewall cannot be reached.

mod catalog;
mod rows;

use std::time::Duration;

use hyper::body::Bytes;
use rustls::pki_types::ServerName;
use scylla_cql::Consistency;
use scylla_cql::frame::request::query::QueryParameters;
use scylla_cql::frame::request::{AuthResponse, Query, SerializableRequest, Startup};
use scylla_cql::frame::response::ResponseOpcode;
use scylla_cql::frame::{SerializedRequest, parse_response_body_extensions, types};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use self::rows::Row;
use crate::model::cql::{ContactPoint, CqlError};

const TO_CONNECT: Duration = Duration::from_secs(5);
/// Dropping a keyspace takes a snapshot of it first.
const TO_ANSWER: Duration = Duration::from_secs(60);
const TO_LOG_IN: Duration = Duration::from_secs(15);
const MAX_ANSWER_BYTES: u32 = 4 << 20;
const RESPONSE_V4: u8 = 0x84;

pub type Result<T> = std::result::Result<T, CqlError>;

#[derive(Clone)]
pub struct Tls {
    pub connector: TlsConnector,
    /// By default, the host that is called.
    pub server_name: Option<String>,
}

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + Sync> Stream for S {}

/// After any error but a refusal it must not be used again.
pub struct Connection {
    stream: Box<dyn Stream>,
    /// Whether the node asked for a login.
    pub has_logins: bool,
}

impl Connection {
    pub async fn open(node: &ContactPoint, tls: Option<&Tls>, login: Option<(&str, &str)>) -> Result<Self> {
        let stream = timeout(TO_CONNECT, connect(node, tls)).await.map_err(|_| CqlError::Timeout)??;
        let mut connection = Self { stream, has_logins: false };
        timeout(TO_LOG_IN, connection.log_in(login)).await.map_err(|_| CqlError::Timeout)??;
        Ok(connection)
    }

    async fn log_in(&mut self, login: Option<(&str, &str)>) -> Result<()> {
        let startup = Startup { options: [("CQL_VERSION".into(), "3.0.0".into())].into() };
        let body = match self.exchange(frame(&startup)?).await? {
            (ResponseOpcode::Ready, _) => return Ok(()),
            (ResponseOpcode::Authenticate, body) => body,
            _ => return Err(CqlError::Garbled),
        };
        let (name, password) = login.ok_or(CqlError::NeedsLogin)?;
        let respond = |text: String| frame(&AuthResponse { response: Some(text.into()) });
        // DSE's authenticator first wants the name of a mechanism.
        if body.ends_with(b"DseAuthenticator") {
            self.exchange(respond("PLAIN".into())?).await?;
        }
        let (answer, _) = self.exchange(respond(format!("\0{name}\0{password}"))?).await?;
        self.has_logins = true;
        if answer == ResponseOpcode::AuthSuccess { Ok(()) } else { Err(CqlError::Garbled) }
    }

    pub async fn run(&mut self, cql: &str) -> Result<Vec<Row>> {
        rows::read(&self.query(cql, Default::default()).await?).ok_or(CqlError::Garbled)
    }

    /// How many rows the statement returns, up to `most`. Its columns can be of any type.
    pub async fn count(&mut self, cql: &str, most: u32) -> Result<u32> {
        let parameters = QueryParameters { page_size: most.try_into().ok(), skip_metadata: true, ..Default::default() };
        rows::count(&self.query(cql, parameters).await?).ok_or(CqlError::Garbled)
    }

    async fn query(&mut self, cql: &str, parameters: QueryParameters<'_>) -> Result<Bytes> {
        let parameters = QueryParameters { consistency: Consistency::One, ..parameters };
        let query = frame(&Query { contents: cql.into(), parameters })?;
        match timeout(TO_ANSWER, self.exchange(query)).await.map_err(|_| CqlError::Timeout)?? {
            (ResponseOpcode::Result, body) => Ok(body),
            _ => Err(CqlError::Garbled),
        }
    }

    async fn exchange(&mut self, request: SerializedRequest) -> Result<(ResponseOpcode, Bytes)> {
        self.stream.write_all(request.get_data()).await?;
        self.stream.flush().await?;
        let mut header = [0; 9];
        self.stream.read_exact(&mut header).await?;
        let [version, flags, _, _, opcode, length @ ..] = header;
        let length =
            Some(u32::from_be_bytes(length)).filter(|length| version == RESPONSE_V4 && *length <= MAX_ANSWER_BYTES);
        let mut body = vec![0; length.ok_or(CqlError::Garbled)? as usize];
        self.stream.read_exact(&mut body).await?;
        let body = parse_response_body_extensions(flags, None, body.into()).map_err(|_| CqlError::Garbled)?.body;
        match ResponseOpcode::try_from(opcode).map_err(|_| CqlError::Garbled)? {
            ResponseOpcode::Error => Err(refusal(&mut &body[..]).unwrap_or(CqlError::Garbled)),
            opcode => Ok((opcode, body)),
        }
    }
}

async fn connect(node: &ContactPoint, tls: Option<&Tls>) -> Result<Box<dyn Stream>> {
    let stream = TcpStream::connect((&*node.host, node.port)).await?;
    stream.set_nodelay(true)?;
    let Some(tls) = tls else { return Ok(Box::new(stream)) };
    let name =
        ServerName::try_from(tls.server_name.as_ref().unwrap_or(&node.host).clone()).map_err(std::io::Error::other)?;
    Ok(Box::new(tls.connector.connect(name, stream).await?))
}

fn frame(request: &impl SerializableRequest) -> Result<SerializedRequest> {
    Ok(SerializedRequest::make(request, None, false).map_err(std::io::Error::other)?)
}

fn refusal(body: &mut &[u8]) -> Option<CqlError> {
    const MAX_MESSAGE_BYTES: usize = 1024;
    let (code, message) = (types::read_int(body).ok()?, types::read_string(body).ok()?);
    Some(CqlError::Refused { code, message: message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)].into() })
}
