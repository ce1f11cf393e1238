//! Clusters that are not plain: webhooks, rounding, quotas and other people's disruption budgets.

use lab::{Webhook, What};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_roll_goes_through_a_webhook_and_rounded_quantities_and_then_nothing_is_written() {
    let s = Scenario::new().await;
    let webhook = Webhook::start(&s.namespace, "statefulsets", |set| {
        let image = text(&set["spec"]["template"]["spec"]["containers"][0]["image"]);
        json!([
            {"op": "add", "path": "/spec/template/spec/containers/0/image", "value": format!("mirror.example/{image}")},
            {"op": "add", "path": "/spec/template/spec/tolerations", "value": [{"key": "tenant"}]},
        ])
    });
    let webhook = webhook.await.unwrap();
    s.apply(&webhook.configuration).await;
    let volume = json!({"cassandraDataVolumeClaimSpec": {"resources": {"requests": {"storage": "33.3333Gi"}}}});
    let spec = json!({"resources": {"requests": {"cpu": "0.3333"}}, "storageConfig": volume});
    s.converge(&datacenter(spec.clone())).await;
    let pods = s.uids("Pod").await;
    s.apply(&datacenter(merged(spec, setting("concurrent_reads", 64)))).await;
    s.until_replaced(&pods).await;
    assert!(text(&s.get("Pod", &pod(0)).await["spec"]["containers"][0]["image"]).starts_with("mirror.example/"));
    let writes = || s.writes().iter().filter(|write| write.resource == "statefulsets").count();
    let before = writes();
    s.reconcile(3).await;
    assert_eq!(writes(), before);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pod_that_is_refused_is_told_of_and_its_service_account_can_be_taken_out_again() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.apply(&datacenter(json!({"serviceAccountName": "mistyped"}))).await;
    s.until_warned("PodRefused", r#"serviceaccount "mistyped" not found"#).await;
    s.until_condition("dc1", "NeedsAttention", "True").await;
    s.converge(&datacenter(json!({}))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_roll_keeps_to_a_second_disruption_budget() {
    let budget = |available: u32| {
        let spec = json!({"minAvailable": available, "selector": {"matchLabels": {key("cluster"): "demo"}}});
        json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "theirs"}, "spec": spec})
    };
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let pods = s.uids("Pod").await;
    s.apply(&budget(2)).await;
    s.apply(&datacenter(merged(json!({"size": 2}), setting("concurrent_reads", 64)))).await;
    s.until_told("dc1", &["PodDisruptionBudget theirs has no room"]).await;
    assert_eq!(s.pods_that(What::Drained), Vec::<String>::new());
    s.apply(&budget(1)).await;
    s.until_replaced(&pods).await;
}
