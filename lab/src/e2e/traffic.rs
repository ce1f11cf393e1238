//! An application that keeps writing and reading at QUORUM while something is done to the ring.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use scylla::client::execution_profile::ExecutionProfileHandle;
use scylla::errors::{DbError, ExecutionError, RequestAttemptError};
use scylla::policies::load_balancing::DefaultPolicy;
use scylla::policies::retry::{RequestInfo, RetryDecision, RetryPolicy, RetrySession};
use scylla::statement::Consistency;
use tokio::sync::oneshot::{self, error::TryRecvError};
use tokio::time::{MissedTickBehavior, interval};

use super::cql::{Cql, Table};
use super::ring::Ring;

/// Leaves the cores to Cassandra.
const PACE: Duration = Duration::from_millis(40);
/// A request that is under way on a node that shuts down gets no answer, and applications send it again.
const ATTEMPTS: usize = 3;

/// Runs `work` under traffic on a new table. Fails on any "unavailable" answer, and if an acknowledged write is ever
/// missing, then or afterwards.
pub async fn during(ring: &Ring, table: &'static str, work: impl Future<Output = Result<()>>) -> Result<()> {
    send(ring, ring.cql().await?, table, work).await.map(drop)
}

/// The same at LOCAL_QUORUM, through the ring's own nodes. Returns the table, and how many rows it has.
pub async fn locally_during(
    ring: &Ring,
    table: &'static str,
    work: impl Future<Output = Result<()>>,
) -> Result<(Table, i32)> {
    let cql = ring.cql().await?;
    let mut handle = cql.session.get_default_execution_profile_handle().clone();
    let policy = DefaultPolicy::builder().prefer_datacenter(ring.name.into()).permit_dc_failover(false).build();
    let profile = handle.pointee_to_builder().consistency(Consistency::LocalQuorum).load_balancing_policy(policy);
    handle.map_to_another_profile(profile.build());
    send(ring, cql, table, work).await
}

async fn send(
    ring: &Ring,
    cql: Cql,
    table: &'static str,
    work: impl Future<Output = Result<()>>,
) -> Result<(Table, i32)> {
    let table = cql.create_table(table).await?;
    leave_retries_to_us(cql.session.get_default_execution_profile_handle().clone());
    let (running, ended) = oneshot::channel();
    // A task of its own, because `work` may block on kubectl.
    let client = tokio::spawn(Client { cql, table, retries: 0 }.run(ended));
    let work = async { work.await.map(|()| drop(running)) };
    // The first failure ends both, so that the logs printed are those of that moment.
    let ((), rows) = tokio::try_join!(work, async { client.await?.context("the traffic failed") })?;
    ring.cql().await?.expect_rows(table, 0..rows).await.map(|()| (table, rows))
}

/// The driver would hide an "unavailable" answer by asking another node.
fn leave_retries_to_us(mut handle: ExecutionProfileHandle) {
    let profile = handle.pointee_to_builder().retry_policy(Arc::new(AvoidDrainingNodes));
    handle.map_to_another_profile(profile.build());
}

/// A node that is draining answers "overloaded", and then closes its connections. A request sent again at once would go
/// to that same node, since the driver takes a moment to drop a closed connection from its pool.
#[derive(Debug)]
struct AvoidDrainingNodes;

impl RetryPolicy for AvoidDrainingNodes {
    fn new_session(&self) -> Box<dyn RetrySession> {
        Box::new(Self)
    }
}

impl RetrySession for AvoidDrainingNodes {
    fn decide_should_retry(&mut self, request: RequestInfo) -> RetryDecision {
        match request.error {
            RequestAttemptError::DbError(DbError::Overloaded, _) | RequestAttemptError::BrokenConnectionError(_) => {
                RetryDecision::RetryNextTarget(None)
            }
            _ => RetryDecision::DontRetry,
        }
    }

    fn reset(&mut self) {}
}

struct Client {
    cql: Cql,
    table: Table,
    retries: u32,
}

impl Client {
    /// Returns how many rows were acknowledged.
    async fn run(mut self, mut ended: oneshot::Receiver<()>) -> Result<i32> {
        let mut pace = interval(PACE);
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut rows = 0;
        while ended.try_recv() == Err(TryRecvError::Empty) {
            pace.tick().await;
            self.send(Request::Write, rows).await?;
            self.send(Request::Read, rows).await?;
            self.send(Request::Read, fastrand::i32(0..=rows)).await?;
            rows += 1;
        }
        ensure!(rows > 0, "nothing was written");
        println!("     {rows} writes and {} reads, with {} retries", 2 * rows, self.retries);
        Ok(rows)
    }

    async fn send(&mut self, request: Request, id: i32) -> Result<()> {
        let mut attempt = 1;
        loop {
            let outcome = match request {
                Request::Write => self.cql.write_row(self.table, id).await,
                Request::Read => self.cql.expect_row(self.table, id).await,
            };
            match outcome {
                Err(error) if attempt < ATTEMPTS && may_retry(&error) => {
                    println!("     sending again after: {error}; connected to {:?}", self.connected())
                }
                outcome => return outcome.with_context(|| format!("{request:?} of row {id}, attempt {attempt}")),
            }
            attempt += 1;
            self.retries += 1;
        }
    }

    /// Tells a driver that has lost track of the nodes from a ring that is down.
    fn connected(&self) -> Vec<(IpAddr, bool)> {
        let state = self.cql.session.get_cluster_state();
        state.get_nodes_info().iter().map(|node| (node.address.ip(), node.is_connected())).collect()
    }
}

#[derive(Clone, Copy, Debug)]
enum Request {
    Write,
    Read,
}

/// Not a wrong row, nor a ring that says it has too few replicas.
fn may_retry(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error| {
        !matches!(error, ExecutionError::LastAttemptError(RequestAttemptError::DbError(DbError::Unavailable { .. }, _)))
    })
}
