//! The repository that the lab is part of.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const OPERATOR: &str = "cassandra-operator";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` describes the lab in these. Build scripts that watch them would run again, now and next time.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(root());
    cargo
}

/// Returns the program.
pub fn build_operator(options: &[&str]) -> Result<PathBuf> {
    build("build", options)
}

/// Builds as the Dockerfile does, and returns the program.
pub fn build_release() -> Result<PathBuf> {
    let flags = ["-Ctarget-feature=+crt-static", "-Clink-arg=-Wl,-z,pack-relative-relocs"];
    build("rustc", &[&["--release", "--package", OPERATOR, "--"][..], &flags].concat())
}

fn build(command: &str, options: &[&str]) -> Result<PathBuf> {
    eprintln!("Building the operator");
    let mut cargo = cargo();
    cargo.args([command, "--bin", OPERATOR, "--message-format=json-render-diagnostics"]).args(options);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "the operator does not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let mut artifacts = messages.filter(|message| message["target"]["name"] == OPERATOR);
    artifacts.find_map(|it| it["executable"].as_str().map(PathBuf::from)).context("cargo named no executable")
}
