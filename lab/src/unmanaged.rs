//! Real Apache Cassandra outside Kubernetes, as a cluster that somebody else runs.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session::Session;
use scylla::client::session_builder::SessionBuilder;
use scylla::policies::host_filter::AllowListHostFilter;
use scylla::statement::Consistency;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Process;
use crate::janitor::Janitor;
use crate::pki::Authority;
use crate::process::free_addresses;
use crate::tools::{Tool, cassandra_jars};

const JVM_OPTIONS: &str = include_str!("../e2e/cassandra/conf/jvm17-server.options");
const DEADLINE: Duration = Duration::from_secs(60);

/// Two nodes on loopback, with passwords and permissions. They end with it, or with this process.
pub struct Unmanaged {
    _nodes: Vec<Process>,
    _dir: TempDir,
    _janitor: Janitor,
    /// The node of datacenter `east`, which has no TLS.
    pub east: SocketAddr,
    /// The node of datacenter `West_2`, which insists on TLS with a client certificate, and is called `localhost`.
    pub west: SocketAddr,
    pub authority: Authority,
}

/// A login to the node in `east`.
pub struct Login(Session);

impl Unmanaged {
    /// The name and the password of the superuser that Cassandra makes by itself.
    pub const SUPERUSER: &str = "cassandra";

    /// Blocks until both nodes are members and the superuser exists.
    pub fn start() -> Result<Self> {
        let (dir, authority) = (TempDir::with_prefix("cassandra-lab-")?, Authority::new("unmanaged")?);
        let janitor = Janitor::to_remove(dir.path())?;
        let [east, seed, mut west, mut west_peers] = free_addresses()?;
        [&mut west, &mut west_peers].into_iter().for_each(|it| it.set_ip(Ipv4Addr::new(127, 0, 0, 2).into()));

        let identity = authority.server(&["localhost"])?;
        let certificates = json!({
            "private_key": identity.key + &identity.certificate,
            "trusted_certificates": authority.certificate(),
        });
        let factory = json!({"class_name": "org.apache.cassandra.security.PEMBasedSslContextFactory", "parameters": certificates});
        let tls =
            json!({"enabled": true, "optional": false, "require_client_auth": true, "ssl_context_factory": factory});

        let first = launch(dir.path(), "east", &config(east, seed, seed, json!({"enabled": false})))?;
        let first = first.until("east", |node| node.log().contains("Created default superuser role"))?;
        let second = launch(dir.path(), "West_2", &config(west, west_peers, seed, tls))?;
        let is_seen = || first.log().contains(&format!("{west_peers} is now UP"));
        let second = second.until("West_2", |_| TcpStream::connect(west).is_ok() && is_seen())?;
        Ok(Self { _nodes: vec![first, second], _dir: dir, _janitor: janitor, east, west, authority })
    }

    pub async fn log_in(&self, name: &str, password: &str) -> Result<Login> {
        let profile = ExecutionProfile::builder().consistency(Consistency::One).request_timeout(Some(DEADLINE));
        let session = SessionBuilder::new()
            .known_node_addr(self.east)
            .host_filter(Arc::new(AllowListHostFilter::new([self.east])?))
            .user(name, password)
            .connection_timeout(DEADLINE)
            .fetch_schema_metadata(false)
            .auto_await_schema_agreement(false)
            .default_execution_profile_handle(profile.build().into_handle());
        Ok(Login(session.build().await?))
    }
}

impl Login {
    pub async fn run(&self, statement: &str) -> Result<()> {
        self.0.query_unpaged(statement, ()).await.map(drop).with_context(|| statement.to_owned())
    }

    /// The rows of `SELECT JSON what`, which has one placeholder for `key`.
    pub async fn select(&self, what: &str, key: &str) -> Result<Vec<Value>> {
        let rows = self.0.query_unpaged(format!("SELECT JSON {what}"), (key,)).await?.into_rows_result()?;
        rows.rows::<(String,)>()?.map(|row| Ok(serde_json::from_str(&row?.0)?)).collect()
    }
}

fn config(clients: SocketAddr, peers: SocketAddr, seed: SocketAddr, tls: Value) -> Value {
    let seeds =
        json!({"class_name": "org.apache.cassandra.locator.SimpleSeedProvider", "parameters": [{"seeds": seed}]});
    json!({
        "cluster_name": "Somebody else's",
        "partitioner": "org.apache.cassandra.dht.Murmur3Partitioner",
        "endpoint_snitch": "GossipingPropertyFileSnitch",
        "commitlog_sync": "periodic",
        "commitlog_sync_period": "10000ms",
        "seed_provider": [seeds],
        "listen_address": peers.ip(),
        "storage_port": peers.port(),
        "rpc_address": clients.ip(),
        "native_transport_port": clients.port(),
        "client_encryption_options": tls,
        "authenticator": "PasswordAuthenticator",
        "authorizer": "CassandraAuthorizer",
        "auth_read_consistency_level": "ONE",
        "auth_write_consistency_level": "ONE",
        // So that a test sees each change at once.
        "roles_validity": "0ms",
        "permissions_validity": "0ms",
        "credentials_validity": "0ms",
        // Every row is on the first node's disk, so the second has nothing to stream.
        "initial_token": if peers == seed { "0" } else { "1" },
        "auto_bootstrap": false,
        "auto_snapshot": false,
        "read_request_timeout": "30s",
        "write_request_timeout": "30s",
        "phi_convict_threshold": 16,
    })
}

fn launch(parent: &Path, datacenter: &str, config: &Value) -> Result<Process> {
    let (dir, jars) = (parent.join(datacenter), cassandra_jars()?);
    fs::create_dir(&dir)?;
    fs::write(dir.join("cassandra.yaml"), config.to_string())?;
    fs::write(dir.join("cassandra-rackdc.properties"), format!("dc={datacenter}\nrack=r1\n"))?;
    let appender = "<appender name='out' class='ch.qos.logback.core.ConsoleAppender'>\
                    <encoder><pattern>%level %msg%n</pattern></encoder></appender>";
    let root = "<root level='INFO'><appender-ref ref='out'/></root>";
    fs::write(dir.join("logback.xml"), format!("<configuration>{appender}{root}</configuration>"))?;

    let mut command = Command::new(Tool::Java.path()?);
    command.current_dir(&dir).args(JVM_OPTIONS.lines().filter(|line| line.starts_with('-')));
    command.arg(format!("-javaagent:{}", jars.join("jamm-0.4.0.jar").display())).args([
        "-Xmx512m",
        "-Dcassandra-foreground=yes",
        "-Dcassandra.storagedir=.",
        "-Dcassandra.ring_delay_ms=1000",
        "-Dcassandra.skip_wait_for_gossip_to_settle=0",
        "-Dcassandra.superuser_setup_delay_ms=0",
        "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4",
        "-Dcassandra.unsafesystem=true",
    ]);
    command.arg("-cp").arg(format!(".:{}/*", jars.display())).arg("org.apache.cassandra.service.CassandraDaemon");
    Process::spawn(command, dir.join("log"))
}
