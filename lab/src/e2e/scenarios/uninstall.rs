//! `helm uninstall` leaves Cassandra serving, and a new release takes over the running pods.

use anyhow::{Result, ensure};

use crate::e2e::command::{Run, kubectl};
use crate::e2e::ring::Ring;
use crate::e2e::wait;

const BUDGET: &str = "poddisruptionbudget/dc1-pdb";

pub async fn play(ring: &Ring) -> Result<()> {
    let nodes = ring.nodes().await?;
    let cql = ring.cql().await?;
    let table = cql.create_table("uninstall").await?;
    cql.write(table, 0..100).await?;

    ring.operator.uninstall()?;
    ensure!(ring.datacenter().await?.metadata.deletion_timestamp.is_none(), "the datacenter is being deleted");
    let cql = ring.cql().await?;
    cql.write(table, 100..200).await?;
    cql.expect_rows(table, 0..200).await?;

    // Its return shows that the new operator has been at work.
    kubectl().args(["delete", BUDGET]).read()?;
    ring.operator.install()?;
    wait::until("the operator to take over", wait::STEP, async || kubectl().args(["get", BUDGET]).read()).await?;
    ring.wait_until_ready().await?;

    let after = ring.nodes().await?;
    ensure!(after == nodes, "the pods were {nodes:?}, and are {after:?}");
    Ok(())
}
