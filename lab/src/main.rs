mod demo;

use anyhow::Result;
use clap::Parser;

/// Tries the operator on a local Kubernetes control plane.
#[derive(Parser)]
#[command(bin_name = "cargo lab")]
enum Lab {
    /// Brings up a three-rack datacenter of simulated nodes, and keeps it until Ctrl-C.
    Demo {
        /// Exit as soon as the datacenter is Ready.
        #[arg(long)]
        once: bool,
    },
}

#[tokio::main]
async fn main() -> Result<()> {
    match Lab::parse() {
        Lab::Demo { once } => demo::run(once).await,
    }
}
