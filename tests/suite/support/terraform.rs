//! The real Terraform and its Kubernetes provider.

use std::process::Command;

use lab::tools::{Tool, terraform_plugins};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{PLANE, Scenario, merged, run};

pub struct Terraform(TempDir);

impl Terraform {
    pub fn new(file: &str, content: &str) -> Self {
        let terraform = Self(tempfile::tempdir().unwrap());
        terraform.write(file, content);
        terraform.run(&["init", &format!("-plugin-dir={}", terraform_plugins().unwrap().display())]);
        terraform
    }

    /// Applies a configuration that manages this one manifest.
    pub fn applied(s: &Scenario, manifest: &Value) -> Self {
        let manifest = merged(manifest.clone(), json!({"metadata": {"namespace": s.namespace}}));
        let config = json!({"resource": {"kubernetes_manifest": {"it": {"manifest": manifest}}}});
        let terraform = Self::new("main.tf.json", &config.to_string());
        terraform.apply();
        terraform
    }

    pub fn edit(&self, from: &str, to: &str) {
        self.write(
            "main.tf.json",
            &std::fs::read_to_string(self.0.path().join("main.tf.json")).unwrap().replace(from, to),
        );
    }

    pub fn write(&self, file: &str, content: &str) {
        std::fs::write(self.0.path().join(file), content).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) {
        let mut command = Command::new(Tool::Terraform.path().unwrap());
        command.current_dir(&self.0).args(arguments).arg("-no-color");
        // The provider spends much of its time collecting the garbage of reading Kubernetes' schemas.
        command.env("GOGC", "400");
        let output = run(command.env("KUBE_CONFIG_PATH", PLANE.kubeconfig()).env("CHECKPOINT_DISABLE", "1"), "");
        assert!(output.success, "terraform {arguments:?}: {}{}", output.stdout, output.stderr);
    }

    pub fn apply(&self) {
        self.run(&["apply", "-auto-approve"]);
    }

    pub fn assert_empty_plan(&self) {
        self.run(&["plan", "-detailed-exitcode"]);
    }
}
