//! The commands.

mod documents;
mod render;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::{api, runtime};

/// Runs Apache Cassandra on Kubernetes, from cass-operator's CassandraDatacenter manifests
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Run the controller
    Run(runtime::Options),
    /// Print the CustomResourceDefinitions
    Crds {
        /// Only those of this API group
        #[arg(long, value_parser = ["cassandra.datastax.com", "control.k8ssandra.io", "medusa.k8ssandra.io"])]
        group: Option<String>,
    },
    /// Print the objects that a manifest yields, without a cluster
    Render(render::Options),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => runtime::run(options),
        Command::Crds { group } => {
            let mut crds = api::crds();
            crds.retain(|crd| group.as_ref().is_none_or(|group| crd["spec"]["group"] == *group));
            documents::write(&crds).and_then(|text| print(&text))
        }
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

fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
