//! Connections for the lab's servers, with or without TLS.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

const RETRY: Duration = Duration::from_millis(20);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// Serves until the result is dropped, which ends its connections too.
pub fn listen<F: Future<Output = Result<()>> + Send>(
    listener: TcpListener,
    tls: Option<ServerConfig>,
    serve: impl FnOnce(Box<dyn Stream>) -> F + Clone + Send + 'static,
) -> JoinSet<()> {
    let tls = tls.map(|config| TlsAcceptor::from(Arc::new(config)));
    let mut task = JoinSet::new();
    task.spawn(async move {
        let mut connections = JoinSet::new();
        loop {
            while connections.try_join_next().is_some() {}
            let Ok((stream, _)) = listener.accept().await else {
                sleep(RETRY).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let (tls, serve) = (tls.clone(), serve.clone());
            connections.spawn(async move {
                let stream: Box<dyn Stream> = match tls {
                    Some(tls) => Box::new(tls.accept(stream).await?),
                    None => Box::new(stream),
                };
                serve(stream).await
            });
        }
    });
    task
}

/// With an `authority`, clients need a certificate from it.
pub fn tls(authority: Option<&[u8]>, certificate: &[u8], key: &[u8]) -> Result<ServerConfig> {
    let provider = crate::pki::crypto_provider();
    let clients = match authority {
        Some(authority) => {
            let mut roots = RootCertStore::empty();
            for root in CertificateDer::pem_slice_iter(authority) {
                roots.add(root?)?;
            }
            WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone()).build()?
        }
        None => WebPkiClientVerifier::no_client_auth(),
    };
    let chain = CertificateDer::pem_slice_iter(certificate).collect::<Result<_, _>>()?;
    Ok(ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(clients)
        .with_single_cert(chain, PrivateKeyDer::from_pem_slice(key)?)?)
}
