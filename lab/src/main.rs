mod demo;
mod e2e;

use anyhow::Result;
use clap::Parser;

/// Tries the operator on a local Kubernetes cluster.
#[derive(Parser)]
#[command(bin_name = "cargo lab")]
enum Lab {
    /// Brings up a three-rack datacenter of simulated nodes, and keeps it until Ctrl-C.
    Demo {
        /// Exit as soon as the datacenter is Ready.
        #[arg(long)]
        once: bool,
    },
    /// Tests the image and the chart on a real kubelet, with real Cassandra. Needs Linux and root.
    E2e(e2e::Options),
}

#[tokio::main]
async fn main() -> Result<()> {
    match Lab::parse() {
        Lab::Demo { once } => demo::run(once).await,
        Lab::E2e(options) => e2e::run(options).await,
    }
}
