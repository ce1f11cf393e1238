//! The commands.

mod documents;
mod render;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

use crate::{api, runtime};

/// Runs Apache Cassandra on Kubernetes, from cass-operator's CassandraDatacenter manifests
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Run the controller
    Run(runtime::Options),
    /// Print the CustomResourceDefinitions
    Crds,
    /// Print the objects that a manifest yields, without a cluster
    Render(render::Options),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run(options),
        Command::Crds => documents::write(&api::crds()).and_then(|text| print(&text)),
        Command::Render(options) => render::render(&options).and_then(|text| print(&text)),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(options: runtime::Options) -> anyhow::Result<()> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .init();
    // The work is waiting, so more threads would only add memory on large workers.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let outcome = runtime.block_on(runtime::run(options));
    runtime.shutdown_background();
    outcome
}

fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
