//! `cargo lab faults`. The suites themselves are tests, which take their extent from the environment.

use anyhow::{Result, ensure};
use clap::Args;

use crate::checkout;

#[derive(Args)]
pub struct Options {
    /// Run only the tests that have this in their name, such as `scale_down` or `model`
    #[arg(default_value = "")]
    filter: String,
    /// The seeds of the model test
    #[arg(long, value_name = "FROM..TO", default_value = "0..200")]
    seeds: String,
}

pub fn run(options: &Options) -> Result<()> {
    let mut cargo = checkout::cargo();
    cargo.args(["test", "--workspace", "--no-fail-fast", "--", "--include-ignored", "--nocapture", "--test-threads=1"]);
    match &*options.filter {
        "" => cargo.args(["faults::", "model_test::"]),
        filter => cargo.arg(filter),
    };
    let status = cargo.env("FAULTS", "all").env("MODEL_SEEDS", &options.seeds).status()?;
    ensure!(status.success(), "a fault suite failed");
    Ok(())
}
