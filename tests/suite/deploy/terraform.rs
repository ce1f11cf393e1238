//! The Terraform example, with the real program and provider.

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn every_apply_ends_in_an_empty_plan() {
    let s = Scenario::new().await;
    let terraform =
        Terraform::new("main.tf", &std::fs::read_to_string(repository("deploy/terraform/main.tf")).unwrap());
    terraform.run(&["fmt", "-check", "-diff"]);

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
        terraform.write("terraform.tfvars.json", &variables.to_string());
        terraform.apply();
        s.until_ready("dc1").await;
        terraform.assert_empty_plan();
        teams.push(s.get("Pod", &pod(0)).await["metadata"]["annotations"]["example.com/team"].take());
    }
    assert_mentions(&s.nodes.config(&s.namespace, &pod(0)).unwrap(), &[r#""concurrent_reads":64"#]);
    assert_eq!(json!(teams), json!(["storage", "storage", "storage", "other", null]));
    assert_eq!(s.pods_that(lab::What::Drained), [pod(0)]);
}
