//! A volume is lost while the datacenter is stopped, after which gossip knows its member only by an address.

use std::fs;

use anyhow::Result;
use serde_json::json;

use super::topology::{expect_replaced, members};
use crate::e2e::command::{Run, kubectl};
use crate::e2e::cql::Table;
use crate::e2e::ring::Ring;
use crate::e2e::{tasks, timed};

const ROWS: i32 = 6000;

pub async fn play(ring: &Ring) -> Result<()> {
    let cql = ring.cql().await?;
    let table = cql.create_table("full_stop").await?;
    cql.write(table, 0..ROWS).await?;
    drop(cql);
    timed("resume with a wiped volume", resume_after(ring, table, 0, wipe)).await?;
    timed("resume with a deleted PVC", resume_after(ring, table, 1, delete)).await
}

async fn resume_after(ring: &Ring, table: Table, index: usize, lose: fn(&str) -> Result<()>) -> Result<()> {
    tasks::delete_all()?;
    let (before, lost) = (members(ring).await?, &ring.nodes().await?[index]);
    ring.patch(json!({"spec": {"stopped": true}}))?;
    ring.wait_for_condition("Stopped", "True").await?;
    lose(&format!("server-data-{}", lost.name))?;
    ring.patch(json!({"spec": {"stopped": false}}))?;

    ring.wait_until_ready().await?;
    expect_replaced(lost, &before, &members(ring).await?)?;
    tasks::expect_complete(ring, "repair").await?;
    ring.cql().await?.expect_rows_on(&ring.nodes().await?[index], table, 0..ROWS).await
}

fn wipe(claim: &str) -> Result<()> {
    let volume = kubectl().args(["get", "pvc", claim, "--output=jsonpath={.spec.volumeName}"]).read()?;
    let directory = kubectl().args(["get", "pv", &volume, "--output=jsonpath={.spec.local.path}"]).read()?;
    Ok(fs::read_dir(directory)?.try_for_each(|entry| fs::remove_dir_all(entry?.path()))?)
}

fn delete(claim: &str) -> Result<()> {
    kubectl().args(["delete", "pvc", claim]).read().map(drop)
}
