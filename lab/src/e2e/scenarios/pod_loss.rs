//! When every pod is deleted at once, the same members come back at new addresses with every row.

use anyhow::{Result, ensure};

use crate::e2e::command::{Run, kubectl};
use crate::e2e::ring::{Ring, condition};
use crate::e2e::wait;

const ROWS: i32 = 2000;

pub async fn play(ring: &Ring) -> Result<()> {
    let (nodes, members) = (ring.nodes().await?, ring.host_ids().await?);
    let cql = ring.cql().await?;
    let table = cql.create_table("pod_loss").await?;
    cql.write(table, 0..ROWS).await?;
    drop(cql);

    kubectl().args(["delete", "pods", "--wait=false", "--selector", &ring.selector()]).read()?;
    wait::until("the operator to report the loss", wait::STEP, async || {
        ensure!(condition(&ring.datacenter().await?, "Ready")["status"] == "False", "the datacenter is still Ready");
        Ok(())
    })
    .await?;
    ring.wait_until_ready().await?;

    for (old, new) in nodes.iter().zip(ring.nodes().await?) {
        ensure!(old.uid != new.uid && old.address != new.address, "{old:?} came back as {new:?}");
    }
    ring.expect_members(&members).await?;
    ring.cql().await?.expect_rows(table, 0..ROWS).await?;
    super::dns::play(ring).await
}
