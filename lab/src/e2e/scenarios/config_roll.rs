//! A config change restarts every node, and an application at QUORUM does not notice.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::e2e::ring::Ring;
use crate::e2e::traffic;

pub async fn play(ring: &Ring) -> Result<()> {
    let (nodes, members) = (ring.nodes().await?, ring.host_ids().await?);
    // New on a kept ring too. The manifest lacks this key, so applying it afterwards does not roll back.
    let readers = 32 + ring.datacenter().await?.metadata.generation.context("the datacenter has no generation")?;

    traffic::during(ring, "config_roll", async {
        ring.patch(json!({"spec": {"config": {"cassandra-yaml": {"concurrent_reads": readers}}}}))?;
        ring.wait_until_replaced(&nodes).await
    })
    .await?;

    for node in ring.nodes().await? {
        // Cassandra logs the settings that it starts with.
        let setting = node.shell("grep -o ' concurrent_reads=[0-9]*' /var/log/cassandra/system.log")?;
        ensure!(setting.trim() == format!("concurrent_reads={readers}"), "{} started with {setting}", node.name);
    }
    ring.expect_members(&members).await
}
