//! The Helm chart.

use std::process::Command;
use std::sync::LazyLock;

use lab::tools::Tool;
use serde_json::{Value, json};

use super::{Output, Scenario, documents, repository, run, text};

pub const CHART: &str = "deploy/helm/cassandra-operator";
pub const RELEASE: &str = "cassandra-operator";

pub fn helm() -> Command {
    let mut command = Command::new(Tool::Helm.path().unwrap());
    command.current_dir(repository(""));
    command
}

/// The chart's objects, without the CRDs.
pub fn chart(release: &str, namespace: &str, values: Value) -> Output {
    let arguments = ["template", release, CHART, "--namespace", namespace, "--set=crds.install=false", "--values=-"];
    run(helm().args(arguments), values.to_string())
}

pub fn of_kind<'a>(objects: &'a [Value], kind: &str) -> &'a Value {
    objects.iter().find(|object| object["kind"] == kind).unwrap_or_else(|| panic!("no {kind}"))
}

impl Scenario {
    /// Applies the ServiceAccount of a default install, and its rights.
    pub async fn grant_default_rights(&self) {
        static RENDERED: LazyLock<String> = LazyLock::new(|| chart(RELEASE, "placeholder", json!({})).stdout);
        self.grant(&documents(&RENDERED.replace("placeholder", &self.namespace))).await;
    }

    /// Applies those of the chart's objects that grant rights in this namespace.
    pub async fn grant(&self, objects: &[Value]) {
        for object in objects.iter().filter(|object| object["metadata"]["namespace"] == self.namespace) {
            if ["ServiceAccount", "Role", "RoleBinding"].contains(&text(&object["kind"])) {
                self.apply(object).await;
            }
        }
    }
}
