//! The small HTTP servers for probes and metrics.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

const CONNECTION_DEADLINE: Duration = Duration::from_secs(30);

/// The addresses to try, in order. None means off.
#[derive(Clone)]
pub struct BindAddress(Vec<SocketAddr>);

impl FromStr for BindAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let addresses = match text.strip_prefix(':').map(str::parse::<u16>) {
            _ if text == "0" => vec![],
            // The first serves both families, where the pod has IPv6 at all.
            Some(Ok(port)) => vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()],
            _ => text.to_socket_addrs().map_err(|_| "write it like :8080 or 127.0.0.1:8080, or 0 for off")?.collect(),
        };
        Ok(Self(addresses))
    }
}

pub struct Reply {
    status: StatusCode,
    content_type: &'static str,
    body: String,
}

impl Reply {
    fn text(status: StatusCode, body: &str) -> Self {
        Self { status, content_type: "text/plain", body: format!("{body}\n") }
    }

    pub fn ok() -> Self {
        Self::text(StatusCode::OK, "ok")
    }

    pub fn unavailable(why: &str) -> Self {
        Self::text(StatusCode::SERVICE_UNAVAILABLE, why)
    }

    pub fn metrics(body: String) -> Self {
        Self {
            status: StatusCode::OK,
            content_type: "application/openmetrics-text; version=1.0.0; charset=utf-8",
            body,
        }
    }
}

/// Binds, then answers in the background. `route` maps a path to its reply.
pub async fn serve(
    address: &BindAddress,
    route: impl Fn(&str) -> Option<Reply> + Clone + Send + Sync + 'static,
) -> io::Result<()> {
    if address.0.is_empty() {
        return Ok(());
    }
    let listener = TcpListener::bind(&address.0[..]).await?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    let service = service_fn(move |request| {
        let reply = route(request.uri().path()).unwrap_or_else(|| Reply::text(StatusCode::NOT_FOUND, "not found"));
        let mut response = Response::new(Full::<Bytes>::from(reply.body));
        *response.status_mut() = reply.status;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(reply.content_type));
        std::future::ready(Ok::<_, Infallible>(response))
    });
    tokio::spawn(async move {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let connection =
                        http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service.clone());
                    tokio::spawn(tokio::time::timeout(CONNECTION_DEADLINE, connection));
                }
                // Most likely out of file descriptors, which spinning would not cure.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    });
    Ok(())
}
