//! A CQL client that reads and writes at QUORUM.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session::Session;
use scylla::client::session_builder::SessionBuilder;
use scylla::errors::TranslationError;
use scylla::policies::address_translator::{AddressTranslator, UntranslatedPeer};
use scylla::policies::load_balancing::{NodeIdentifier, SingleTargetLoadBalancingPolicy};
use scylla::statement::{Consistency, Statement};

use super::ring::Node;
use super::tls::{TCP_DEADLINE, Trusting, Tunnels};

const PORT: u16 = 9042;
const DEADLINE: Duration = Duration::from_secs(30);
/// A restarted pod has a new address, and a roll here gives all three one within the driver's default of a minute.
const REFRESH: Duration = Duration::from_secs(5);
const WRITES_AT_ONCE: usize = 8;
/// Holds a table for each scenario.
pub const KEYSPACE: &str = "e2e";

pub struct Cql {
    pub session: Session,
}

/// Numbered rows, each with a value that follows from the table and the number.
#[derive(Clone, Copy)]
pub struct Table(&'static str);

impl Table {
    fn value(self, id: i32) -> String {
        format!("row {id} of {}", self.0)
    }

    fn scan(self) -> Statement {
        format!("SELECT id, value FROM {KEYSPACE}.{}", self.0).into()
    }

    fn expect(self, id: i32, found: Option<String>) -> Result<()> {
        ensure!(found == Some(self.value(id)), "row {id} of {} reads back as {found:?}", self.0);
        Ok(())
    }
}

impl Cql {
    pub async fn connect(nodes: &[Node], name: &str, password: &str) -> Result<Self> {
        Self::open(SessionBuilder::new().known_nodes_addr(nodes.iter().map(address)).user(name, password)).await
    }

    pub async fn connect_with(trust: Trusting, nodes: &[Node], name: &str, password: &str) -> Result<Self> {
        let tunnels = Tunnels::new(trust);
        let entrances = nodes.iter().map(|node| tunnels.entrance(address(node))).collect::<Result<Vec<_>>>()?;
        let builder = SessionBuilder::new().known_nodes_addr(entrances).address_translator(Arc::new(tunnels));
        Self::open(builder.user(name, password)).await
    }

    async fn open(builder: SessionBuilder) -> Result<Self> {
        let profile = ExecutionProfile::builder().consistency(Consistency::Quorum).request_timeout(Some(DEADLINE));
        let builder = builder
            .connection_timeout(TCP_DEADLINE)
            .cluster_metadata_refresh_interval(REFRESH)
            .default_execution_profile_handle(profile.build().into_handle());
        let session = tokio::time::timeout(2 * DEADLINE, builder.build()).await.context("CQL gave no answer")?;
        Ok(Self { session: session? })
    }

    pub async fn execute(&self, statement: &str) -> Result<()> {
        self.session.query_unpaged(statement, ()).await.map(drop).with_context(|| statement.to_owned())
    }

    /// An empty table with three replicas, in place of any that an earlier run left.
    pub async fn create_table(&self, name: &'static str) -> Result<Table> {
        let replication = "{'class': 'NetworkTopologyStrategy', 'replication_factor': 3}";
        self.execute(&format!("CREATE KEYSPACE IF NOT EXISTS {KEYSPACE} WITH replication = {replication}")).await?;
        self.execute(&format!("DROP TABLE IF EXISTS {KEYSPACE}.{name}")).await?;
        self.execute(&format!("CREATE TABLE {KEYSPACE}.{name} (id int PRIMARY KEY, value text)")).await?;
        Ok(Table(name))
    }

    pub async fn write(&self, table: Table, ids: Range<i32>) -> Result<()> {
        stream::iter(ids).map(|id| self.write_row(table, id)).buffer_unordered(WRITES_AT_ONCE).try_collect().await
    }

    pub async fn write_row(&self, table: Table, id: i32) -> Result<()> {
        let insert = format!("INSERT INTO {KEYSPACE}.{} (id, value) VALUES ({id}, '{}')", table.0, table.value(id));
        self.session.query_unpaged(insert, ()).await?;
        Ok(())
    }

    pub async fn expect_row(&self, table: Table, id: i32) -> Result<()> {
        let select = format!("SELECT value FROM {KEYSPACE}.{} WHERE id = {id}", table.0);
        let found = self.session.query_unpaged(select, ()).await?.into_rows_result()?.maybe_first_row()?;
        table.expect(id, found.map(|(value,)| value))
    }

    /// Fails unless the table holds these rows and no others.
    pub async fn expect_rows(&self, table: Table, ids: Range<i32>) -> Result<()> {
        self.expect_scan(table, ids, table.scan()).await
    }

    /// The same at LOCAL_ONE, so that no other replica makes up for what this node lacks.
    pub async fn expect_rows_on(&self, node: &Node, table: Table, ids: Range<i32>) -> Result<()> {
        let (mut scan, coordinator) = (table.scan(), NodeIdentifier::NodeAddress(address(node)));
        scan.set_consistency(Consistency::LocalOne);
        scan.set_load_balancing_policy(Some(SingleTargetLoadBalancingPolicy::new(coordinator, None)));
        self.expect_scan(table, ids, scan).await
    }

    async fn expect_scan(&self, table: Table, ids: Range<i32>, scan: Statement) -> Result<()> {
        let pages = self.session.query_iter(scan, ()).await?;
        let mut rows: BTreeMap<_, _> = pages.rows_stream::<(i32, String)>()?.try_collect().await?;
        for id in ids {
            table.expect(id, rows.remove(&id))?;
        }
        ensure!(rows.is_empty(), "{} has {} rows that were not written", table.0, rows.len());
        Ok(())
    }
}

fn address(node: &Node) -> SocketAddr {
    SocketAddr::new(node.address, PORT)
}

#[async_trait::async_trait]
impl AddressTranslator for Tunnels {
    async fn translate_address(&self, peer: &UntranslatedPeer) -> Result<SocketAddr, TranslationError> {
        // The driver expects a peer at the port where it reached the node that told of it.
        let node = SocketAddr::new(peer.untranslated_address().ip(), PORT);
        self.entrance(node).map_err(|_| TranslationError::NoRuleForAddress(node))
    }
}
