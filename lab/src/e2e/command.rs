//! Running a program to its end, where any status but success is an error.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub trait Run {
    /// Returns what the program printed.
    fn read(&mut self) -> Result<String>;

    /// Lets the program print.
    fn show(&mut self) -> Result<()>;
}

impl Run for Command {
    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot run {self:?}"))?;
        ensure!(output.status.success(), "{self:?} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8(output.stdout)?)
    }

    fn show(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot run {self:?}"))?;
        ensure!(status.success(), "{self:?} ended with {status}");
        Ok(())
    }
}

/// kubectl, for a process in the cluster.
pub fn kubectl() -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "5m", "kubectl"]);
    command
}

pub fn apply(manifest: &str) -> Result<()> {
    let file = NamedTempFile::new()?;
    fs::write(&file, manifest)?;
    kubectl().args(["apply", "--filename"]).arg(file.path()).read().map(drop)
}
