//! The commands.

mod clone;
mod cluster;
mod completions;
mod documents;
mod export;
mod follow;
mod in_pod;
mod new_datacenter;
mod nodes;
mod operations;
mod plan;
mod redact;
mod render;
mod report;
mod snapshot;
mod status;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::cluster::Cluster;
use crate::{api, runtime};

/// The names under which kubectl looks for a plugin, and for its completion.
const PLUGIN: &str = "kubectl-cassandra";
const PLUGIN_COMPLETION: &str = "kubectl_complete-cassandra";

/// Runs Apache Cassandra on Kubernetes, from cass-operator's CassandraDatacenter manifests
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cluster: cluster::Options,
}

#[derive(Subcommand)]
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
    /// Show what the controller would do; exit with 2 if there are changes
    Plan(InCluster<plan::Options>),
    /// Show a datacenter's nodes, and what is being done to them
    Status(InCluster<status::Options>),
    /// Open a CQL prompt, logged in
    Cqlsh(InCluster<in_pod::Cqlsh>),
    /// Run nodetool on a node
    Nodetool(InCluster<in_pod::Nodetool>),
    /// Print Cassandra's log, from every node or from some
    Logs(InCluster<in_pod::Logs>),
    /// Write a support bundle that has no secret in it
    Report(InCluster<report::Options>),
    /// Print a live datacenter as a manifest that is fit to commit
    Export(InCluster<export::Options>),
    /// Print what a further datacenter in another namespace or Kubernetes cluster needs, with its Secrets
    NewDatacenter(InCluster<new_datacenter::Options>),
    /// Restart a datacenter's pods
    Restart(InCluster<operations::Restart>),
    /// Delete a node's volumes, and stream its data to a new node
    Replace(InCluster<operations::Replace>),
    /// Repair a datacenter's keyspaces
    Repair(InCluster<operations::Repair>),
    /// Back up a datacenter
    Backup(InCluster<operations::Backup>),
    /// Replace a datacenter's data with a backup
    Restore(InCluster<operations::Restore>),
    /// Print the manifest of a new cluster that starts on one of a datacenter's backups
    Clone(InCluster<clone::Options>),
    /// Restore a backup into a scratch datacenter, read it, and remove that datacenter
    Verify(InCluster<operations::Verify>),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

// The cluster's options are not global, or `run` would accept `-n` and serve every namespace.
#[derive(Args)]
struct InCluster<T: Args> {
    #[command(flatten)]
    own: T,
    #[command(flatten)]
    cluster: cluster::Options,
}

impl<T: Args> InCluster<T> {
    fn run<R>(
        self,
        earlier: cluster::Options,
        command: impl AsyncFnOnce(Cluster, T) -> anyhow::Result<R>,
    ) -> anyhow::Result<R> {
        self.cluster.or(earlier).run(async |cluster| command(cluster, self.own).await)
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let path = words.next().unwrap_or_default();
    let program = Path::new(&path).file_stem().and_then(|name| name.to_str()).unwrap_or_default();
    let outcome = if program == PLUGIN_COMPLETION {
        print(&completions::for_kubectl(Arguments::command(), &Vec::from_iter(words))).map(|()| ExitCode::SUCCESS)
    } else {
        match parse(program) {
            Ok(arguments) => run(arguments, program),
            Err(message) => {
                let _ = message.print();
                // As with kubectl, misuse is 1 like any other error.
                return if message.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
            }
        }
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn parse(program: &str) -> Result<Arguments, clap::Error> {
    let command = Arguments::command();
    let command = if program == PLUGIN { command.bin_name("kubectl cassandra") } else { command };
    Arguments::from_arg_matches(&command.try_get_matches()?)
}

fn run(Arguments { command, cluster }: Arguments, program: &str) -> anyhow::Result<ExitCode> {
    match command {
        Command::Plan(options) => return options.run(cluster, plan::plan),
        Command::Cqlsh(options) => return options.run(cluster, in_pod::cqlsh),
        Command::Nodetool(options) => return options.run(cluster, in_pod::nodetool),
        Command::Logs(options) => return options.run(cluster, in_pod::logs),
        Command::Report(options) => options.run(cluster, report::report),
        Command::Repair(options) => options.run(cluster, operations::repair),
        Command::Status(options) => options.run(cluster, status::status),
        Command::Export(options) => options.run(cluster, export::export),
        Command::NewDatacenter(options) => options.run(cluster, new_datacenter::new_datacenter),
        Command::Restart(options) => options.run(cluster, operations::restart),
        Command::Replace(options) => options.run(cluster, operations::replace),
        Command::Backup(options) => options.run(cluster, operations::backup),
        Command::Restore(options) => options.run(cluster, operations::restore),
        Command::Clone(options) => options.run(cluster, clone::clone),
        Command::Verify(options) => options.run(cluster, operations::verify),
        _ if cluster != Default::default() => bail!("this command takes no options before its name; see its --help"),
        Command::Run(options) => runtime::run(options),
        Command::Crds { group } => {
            let mut crds = api::crds();
            crds.retain(|crd| group.as_ref().is_none_or(|group| crd["spec"]["group"] == *group));
            print(&documents::write(&crds)?)
        }
        Command::Render(options) => print(&render::render(&options)?),
        Command::Completions { shell } => print(&completions::script(shell, Arguments::command(), program)),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn print(text: &str) -> anyhow::Result<()> {
    is_printed(text).map(drop)
}

/// False once the reader has gone, as `head` does.
fn is_printed(text: &str) -> anyhow::Result<bool> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        written => Ok(written.is_ok()),
    }
}
