//! The operator, as a Helm release of the chart.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::json;

use super::command::{Run, kubectl};
use super::images::Images;
use super::path;

const CHART: &str = "deploy/helm/cassandra-operator";
/// Of the release and of its Deployment.
pub const NAME: &str = "cassandra-operator";
pub const PODS: &str = "app.kubernetes.io/name=cassandra-operator";

#[derive(Clone)]
pub struct Release {
    values: String,
}

impl Release {
    pub fn new(images: &Images) -> Result<Self> {
        let (repository, tag) = images.operator.rsplit_once(':').context("the operator's image has no tag")?;
        let values = json!({
            "image": {"repository": repository, "tag": tag, "pullPolicy": "Never"},
            "defaultImages": {
                "cassandra": images.cassandra,
                "k8ssandraClient": images.k8ssandra_client,
                "systemLogger": images.system_logger,
                "pullPolicy": "Never",
            },
        });
        Ok(Self { values: values.to_string() })
    }

    pub fn is_installed(&self) -> Result<bool> {
        Ok(helm().args(["list", "--short"]).read()?.lines().any(|release| release == NAME))
    }

    /// Returns when the operator's pod is Ready.
    pub fn install(&self) -> Result<()> {
        helm().args(["install", NAME, "--wait", "--set-json", &self.values]).arg(path(CHART)).read().map(drop)
    }

    /// Returns when no operator is running.
    pub fn uninstall(&self) -> Result<()> {
        helm().args(["uninstall", NAME, "--ignore-not-found"]).read()?;
        kubectl().args(["wait", "--for=delete", "pod", "--selector", PODS, "--timeout=2m"]).read().map(drop)
    }
}

fn helm() -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "3m", "helm"]);
    command
}
