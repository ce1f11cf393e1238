//! The Terraform example, with the real program and provider.

use std::process::Command;

use lab::tools::{Tool, terraform_plugins};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn every_apply_ends_in_an_empty_plan() {
    let s = Scenario::new().await;
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(repository("deploy/terraform/main.tf"), folder.path().join("main.tf")).unwrap();
    let terraform = |arguments: &[&str]| {
        let mut command = Command::new(Tool::Terraform.path().unwrap());
        command.current_dir(&folder).args(arguments).arg("-no-color");
        let output = run(command.env("KUBE_CONFIG_PATH", PLANE.kubeconfig()).env("CHECKPOINT_DISABLE", "1"), "");
        assert!(output.success, "terraform {arguments:?}: {}{}", output.stdout, output.stderr);
    };
    terraform(&["fmt", "-check", "-diff"]);
    terraform(&["init", &format!("-plugin-dir={}", terraform_plugins().unwrap().display())]);

    let mut variables = json!({"namespace": s.namespace, "size": 1});
    let mut teams = Vec::new();
    for edit in [
        json!({}),
        json!({"cassandra_yaml": {"concurrent_reads": 64}}),
        json!({"size": 2}),
        json!({"pod_annotations": {"example.com/team": "other"}}),
        json!({"pod_annotations": {"example.com/team": null}}),
    ] {
        variables = merged(variables, edit);
        std::fs::write(folder.path().join("terraform.tfvars.json"), variables.to_string()).unwrap();
        terraform(&["apply", "-auto-approve"]);
        s.until_ready("dc1").await;
        terraform(&["plan", "-detailed-exitcode"]);
        teams.push(s.get("Pod", &pod(0)).await["metadata"]["annotations"]["example.com/team"].take());
    }
    assert_mentions(&s.nodes.config(&s.namespace, &pod(0)).unwrap(), &[r#""concurrent_reads":64"#]);
    assert_eq!(json!(teams), json!(["storage", "storage", "storage", "other", null]));
    assert_eq!(s.pods_that(lab::What::Drained), [pod(0)]);
}
