//! Reaching servers that insist on TLS.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use lab::pki;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, RootCertStore};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

const DEADLINE: Duration = Duration::from_secs(30);

/// Accepts servers that have a certificate for one name, from one authority.
#[derive(Clone)]
pub struct Trust {
    connector: TlsConnector,
    name: ServerName<'static>,
}

/// A plain port on loopback that leads to a server over TLS, until this is dropped. The CQL driver needs it, because
/// its own TLS would bring a second cryptography library into every build of the workspace.
pub struct Tunnel {
    pub entrance: SocketAddr,
    _task: JoinSet<()>,
}

impl Trust {
    pub fn new(authority_pem: &str, name: &str) -> Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(authority_pem.as_bytes())?)?;
        let config = ClientConfig::builder_with_provider(pki::crypto_provider())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(Self { connector: Arc::new(config).into(), name: name.to_owned().try_into()? })
    }

    pub async fn connect(&self, server: SocketAddr) -> Result<TlsStream<TcpStream>> {
        let handshake = async { self.connector.connect(self.name.clone(), TcpStream::connect(server).await?).await };
        tokio::time::timeout(DEADLINE, handshake).await?.with_context(|| format!("TLS with {server}"))
    }

    pub async fn tunnel(&self, server: SocketAddr) -> Result<Tunnel> {
        // All that the tunnel's user would learn of a failure is that the connection closed.
        self.connect(server).await?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (entrance, trust) = (listener.local_addr()?, self.clone());
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                connections.spawn(trust.clone().forward(client, server));
            }
        });
        Ok(Tunnel { entrance, _task: task })
    }

    async fn forward(self, mut client: TcpStream, server: SocketAddr) -> Result<()> {
        copy_bidirectional(&mut client, &mut self.connect(server).await?).await?;
        Ok(())
    }
}
