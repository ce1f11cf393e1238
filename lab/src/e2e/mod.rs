//! `cargo lab e2e`: the image and the chart on a real kubelet, with real Cassandra.

mod bucket;
mod cluster;
mod command;
mod cql;
mod declared;
mod gossip;
mod images;
mod medusa;
mod recordings;
mod release;
mod ring;
mod scenarios;
mod tasks;
mod tls;
mod traffic;
mod wait;

use std::env;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use cluster::Cluster;
use command::Run;
use images::Images;
use ring::Ring;

#[derive(clap::Args)]
pub struct Options {
    /// The scenarios to run; all of them by default.
    #[arg(value_name = "SCENARIO", value_parser = PossibleValuesParser::new(scenarios::ALL.iter().map(|it| it.name)))]
    scenarios: Vec<String>,
    /// Leave the cluster and its ring running, for the next run or for a look inside.
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    images: Images,
    /// This process is the one in the cluster's namespaces.
    #[arg(long, hide = true)]
    inside: bool,
}

impl Options {
    fn plays(&self, scenario: &str) -> bool {
        self.scenarios.is_empty() || self.scenarios.iter().any(|chosen| chosen == scenario)
    }
}

pub async fn run(options: Options) -> Result<()> {
    if options.inside { test(&options).await } else { host(&options).await }
}

/// Pods can be reached only from the cluster's network, so the scenarios run in a second copy of this program.
async fn host(options: &Options) -> Result<()> {
    let cluster = Cluster::claim(options.keep)?;
    timed("start the cluster", async { cluster.start() }).await?;
    options.images.provide(&cluster, |scenario| options.plays(scenario)).await?;
    cluster.command(env::current_exe()?).args(env::args_os().skip(1)).arg("--inside").show()
}

async fn test(options: &Options) -> Result<()> {
    ensure!(Cluster::is_current(), "the scenarios destroy things, so they run only in the lab's own cluster");
    let ring = Ring::new(&options.images).await?;
    let outcome = play(&ring, options).await;
    if outcome.is_err() {
        ring.describe().await;
    }
    outcome
}

/// Stops at the first failure, after which the ring cannot be trusted.
async fn play(ring: &Ring, options: &Options) -> Result<()> {
    // A kept cluster may still run the operator of an earlier build.
    ring.operator.uninstall()?;
    timed("helm install", async { ring.operator.install() }).await?;
    timed("apply the datacenter, until Ready", ring.restore()).await?;
    for scenario in scenarios::ALL.iter().filter(|it| options.plays(it.name)) {
        let played = async {
            (scenario.play)(ring).await?;
            ring.restore().await.context("the ring did not recover")
        };
        timed(&format!("scenario {}", scenario.name), played).await?;
    }
    Ok(())
}

async fn timed<T>(what: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    println!("---- {what}");
    let started = Instant::now();
    let outcome = work.await.with_context(|| format!("FAILED: {what}"))?;
    println!("  ok {what}: {:.1} s", started.elapsed().as_secs_f32());
    Ok(outcome)
}

/// A path in the checkout.
fn path(relative: &str) -> PathBuf {
    crate::checkout::root().join(relative)
}
