//! Each pod has a name under the all-pods Service, which resolves to its address.

use anyhow::{Result, ensure};
use tokio::net::lookup_host;

use crate::e2e::ring::Ring;
use crate::e2e::wait;

const SERVICE: &str = "cluster1-dc1-all-pods-service";

pub async fn play(ring: &Ring) -> Result<()> {
    let namespace = ring.client.default_namespace();
    for node in ring.nodes().await? {
        let name = format!("{}.{SERVICE}.{namespace}.svc.cluster.local", node.name);
        // This process asks the same DNS server as the pods do.
        wait::until(&name, wait::STEP, async || {
            let addresses: Vec<_> = lookup_host((name.as_str(), 0)).await?.map(|found| found.ip()).collect();
            ensure!(addresses == [node.address], "it resolves to {addresses:?}, not {}", node.address);
            Ok(())
        })
        .await?;
    }
    Ok(())
}
