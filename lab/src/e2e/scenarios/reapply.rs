//! Deleting the datacenter keeps its data: applied again, it has the same members, login and rows.

use anyhow::{Result, ensure};

use crate::e2e::ring::Ring;

const ROWS: i32 = 2000;

pub async fn play(ring: &Ring) -> Result<()> {
    let (members, superuser) = (ring.host_ids().await?, ring.superuser().await?);
    let cql = ring.cql().await?;
    let table = cql.create_table("reapply").await?;
    cql.write(table, 0..ROWS).await?;
    drop(cql);

    ring.delete().await?;
    ring.restore().await?;

    ring.expect_members(&members).await?;
    ensure!(ring.superuser().await? == superuser, "the superuser's Secret has changed");
    ring.cql().await?.expect_rows(table, 0..ROWS).await
}
