//! Each pod has a name under the all-pods Service, which resolves to its address.

use std::net::IpAddr;

use anyhow::{Result, ensure};
use tokio::net::lookup_host;

use crate::e2e::ring::{Node, Ring};
use crate::e2e::wait;

pub const SERVICE: &str = "cluster1-dc1-all-pods-service";

pub async fn play(ring: &Ring) -> Result<()> {
    for node in ring.nodes().await? {
        wait::until(&format!("the name of {}", node.name), wait::STEP, async || {
            let addresses = resolve(ring, &node).await?;
            ensure!(addresses == [node.address], "it resolves to {addresses:?}, not {}", node.address);
            Ok(())
        })
        .await?;
    }
    Ok(())
}

/// This process asks the same DNS server as the pods do.
pub async fn resolve(ring: &Ring, node: &Node) -> Result<Vec<IpAddr>> {
    let name = format!("{}.{SERVICE}.{}.svc.cluster.local", node.name, ring.client.default_namespace());
    Ok(lookup_host((name, 0)).await?.map(|found| found.ip()).collect())
}
