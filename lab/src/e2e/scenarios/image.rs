//! The running operator is small and unprivileged, with a read-only root that holds no shell.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::e2e::command::Run;
use crate::e2e::release;
use crate::e2e::ring::Ring;

const MAX_BINARY_BYTES: u64 = 25_000_000;

pub async fn play(ring: &Ring) -> Result<()> {
    let process = operator_process(ring).await?;

    let bytes = fs::metadata(process.join("exe"))?.len();
    println!("     the binary has {bytes} bytes");
    ensure!(bytes <= MAX_BINARY_BYTES, "that is more than {MAX_BINARY_BYTES}");

    ensure!(fs::metadata(&process)?.uid() != 0, "it runs as root");

    let mounts = fs::read_to_string(process.join("mounts"))?;
    ensure!(mounts.lines().any(|mount| mount.starts_with("overlay / overlay ro,")), "its root is writable:\n{mounts}");
    ensure!(fs::symlink_metadata(process.join("root/bin/sh")).is_err(), "it has a shell");
    Ok(())
}

/// Its directory in /proc.
async fn operator_process(ring: &Ring) -> Result<PathBuf> {
    let pods = ring.pods(release::PODS).await?;
    let mut containers = pods.into_iter().filter_map(|pod| pod.status?.container_statuses).flatten();
    let id = containers.find_map(|container| container.container_id).context("the operator has no container")?;
    let tasks = Command::new("ctr").args(["--timeout=30s", "--namespace=k8s.io", "tasks", "list"]).read()?;
    let task = tasks.lines().find(|task| task.starts_with(id.trim_start_matches("containerd://")));
    let pid = task.and_then(|task| task.split_whitespace().nth(1)).context("the operator is not running")?;
    Ok(PathBuf::from("/proc").join(pid))
}
