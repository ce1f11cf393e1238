//! The log, on standard error.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use tracing_subscriber::EnvFilter;

#[derive(Args)]
#[group(id = "logging")]
pub struct Options {
    /// How log lines are written
    #[arg(long, default_value = "text")]
    log_format: Format,
    /// The least severe lines to write. RUST_LOG takes its place
    #[arg(long, default_value = "info", value_parser = ["error", "warn", "info", "debug"])]
    log_level: String,
}

#[derive(Clone, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn start(options: &Options) {
    // The libraries' own debug lines are many, and can quote what they send.
    let level = if options.log_level == "debug" { "info,cassandra_operator=debug" } else { &options.log_level };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| level.into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).with_target(false);
    match options.log_format {
        Format::Text => log.with_ansi(io::stderr().is_terminal()).init(),
        Format::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
}
