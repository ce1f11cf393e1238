//! Reaching servers that insist on TLS.

use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use lab::pki::{self, Identity};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::{ClientConfig, RootCertStore};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

const DEADLINE: Duration = Duration::from_secs(30);
/// The address of a deleted pod stays silent, and the CQL driver learns of no new address while it waits for one. If it
/// waited as long as a node takes to restart, a roll could move every node before it had asked any.
pub const TCP_DEADLINE: Duration = Duration::from_secs(2);

/// Accepts servers that have a certificate for one name, from some authorities.
#[derive(Clone)]
pub struct Trust {
    connector: TlsConnector,
    name: ServerName<'static>,
}

impl Trust {
    pub fn new(authorities_pem: &str, name: &str) -> Result<Self> {
        Self::presenting(None, authorities_pem, name)
    }

    /// It speaks TLS 1.2, in which a server that refuses the client's certificate does so within the handshake.
    pub fn presenting(identity: Option<&Identity>, authorities_pem: &str, name: &str) -> Result<Self> {
        let mut roots = RootCertStore::empty();
        for authority in CertificateDer::pem_slice_iter(authorities_pem.as_bytes()) {
            roots.add(authority?)?;
        }
        let config = ClientConfig::builder_with_provider(pki::crypto_provider());
        let config = match identity {
            None => config.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth(),
            Some(Identity { certificate, key }) => config
                .with_protocol_versions(&[&rustls::version::TLS12])?
                .with_root_certificates(roots)
                .with_client_auth_cert(
                    vec![CertificateDer::from_pem_slice(certificate.as_bytes())?],
                    PrivateKeyDer::from_pem_slice(key.as_bytes())?,
                )?,
        };
        Ok(Self { connector: Arc::new(config).into(), name: name.to_owned().try_into()? })
    }

    pub async fn connect(&self, server: SocketAddr) -> Result<TlsStream<TcpStream>> {
        let handshake = async { self.connector.connect(self.name.clone(), dial(server).await?).await };
        timeout(DEADLINE, handshake).await?.with_context(|| format!("TLS with {server}"))
    }
}

async fn dial(server: SocketAddr) -> io::Result<TcpStream> {
    timeout(TCP_DEADLINE, TcpStream::connect(server)).await?
}

/// How an application connects just now: `None` for plain text.
pub type Trusting = watch::Receiver<Option<Trust>>;

/// Plain ports on loopback that lead to the nodes, until this is dropped. The CQL driver needs them, because its own
/// TLS would bring a second cryptography library into every build of the workspace.
pub struct Tunnels {
    trust: Trusting,
    tasks: Mutex<(HashMap<SocketAddr, SocketAddr>, JoinSet<()>)>,
}

impl Tunnels {
    pub fn new(trust: Trusting) -> Self {
        Self { trust, tasks: Default::default() }
    }

    pub fn entrance(&self, server: SocketAddr) -> Result<SocketAddr> {
        let (entrances, tasks) = &mut *self.tasks.lock().expect("nothing panics while it is held");
        if let Some(entrance) = entrances.get(&server) {
            return Ok(*entrance);
        }
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let (entrance, listener, trust) =
            (listener.local_addr()?, TcpListener::from_std(listener)?, self.trust.clone());
        tasks.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                connections.spawn(forward(client, server, trust.borrow().clone()));
            }
        });
        Ok(*entrances.entry(server).or_insert(entrance))
    }
}

async fn forward(mut client: TcpStream, server: SocketAddr, trust: Option<Trust>) -> Result<()> {
    match trust {
        Some(trust) => copy_bidirectional(&mut client, &mut trust.connect(server).await?).await?,
        None => copy_bidirectional(&mut client, &mut dial(server).await?).await?,
    };
    Ok(())
}
