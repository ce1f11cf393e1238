//! Joins that do not go through the first time, and products that gossip in other words.

use lab::What;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_join_finishes_after_its_source_has_died() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.nodes.allow(lab::Allowance::Outage);
    s.nodes.slow_join(&s.namespace, &pod(1), true);
    s.apply(&datacenter(json!({"size": 2}))).await;
    s.until_told("dc1", &[&format!("Left to stream for {}", pod(1))]).await;
    assert!(s.metrics().await.contains("cass_operator_datacenter_stream_bytes_left{"));
    s.nodes.kill(&s.namespace, &pod(0));
    s.nodes.slow_join(&s.namespace, &pod(1), false);

    // Stands for the minute for which both signs have to last.
    let idle = async || s.get("Pod", &pod(1)).await["metadata"]["annotations"][key("join-idle")].take();
    s.until("both signs", async || idle().await.as_str().is_some_and(|idle| idle.starts_with("2 "))).await;
    s.patch(
        "Pod",
        &pod(1),
        json!({"metadata": {"annotations": {key("join-idle"): "2 2020-01-01T00:00:00Z 2020-01-01T00:00:30Z"}}}),
    )
    .await;
    s.until_warned("StartFailed", "its join has stopped").await;
    s.until_ready("dc1").await;
    s.assert_whole(2).await;
    assert_eq!(s.pods_that(What::Died), [pod(0)]);
}

#[tokio::test(flavor = "multi_thread")]
async fn dse_becomes_ready() {
    Scenario::running(&datacenter(json!({"serverType": "dse", "serverVersion": "6.8.50"}))).await.assert_whole(1).await;
}
