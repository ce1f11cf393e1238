//! Replacing members.

use lab::What;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn the_task_replaces_a_node_that_runs_crashes_or_cannot_be_scheduled() {
    let s = Scenario::expecting_losses().await;
    let [a, b, c] = ["a", "b", "c"].map(|rack| pod_in(rack, 0));
    let claims = s.uids(CLAIM).await;
    s.succeed(&task("running", "replacenode", json!({"rack": "a"}))).await;
    s.until_replacements(1).await;

    s.strand(&b).await;
    // With one member down, a healthy one keeps its data.
    s.apply(&task("too-early", "replacenode", json!({"pod_name": a}))).await;
    s.until_told("dc1", &[&format!("{a} waits to be replaced: {b} is not up")]).await;
    s.delete(TASK, "too-early").await;
    s.succeed(&task("pending", "replacenode", json!({"pod_name": b}))).await;
    s.until_replacements(2).await;

    s.nodes.fail_starts(&s.namespace, &c, usize::MAX);
    s.nodes.kill(&s.namespace, &c);
    s.until_told("dc1", &[&c, "Cassandra exited"]).await;
    let crashing = s.apply(&task("crashing", "replacenode", json!({"pod_name": c}))).await;
    s.until("its claim to go", async || s.uids(CLAIM).await.get(&claim(&c)) != claims.get(&claim(&c))).await;
    s.nodes.fail_starts(&s.namespace, &c, 0);
    s.outcome(&crashing).await.unwrap();
    s.until_replacements(3).await;
    assert_eq!(s.pods_that(What::Replaced), [a, b, c]);
}

#[tokio::test(flavor = "multi_thread")]
async fn nodes_that_come_back_with_each_others_addresses_recover() {
    let s = Scenario::running(&datacenter(json!({"size": 3}))).await;
    let (mut pods, ids) = (s.uids("Pod").await, s.host_ids("dc1").await);
    pods.remove(&pod(0));
    s.nodes.swap_addresses(&s.namespace, &pod(1), &pod(2));
    for name in pods.keys() {
        s.delete("Pod", name).await;
    }
    s.until_replaced(&pods).await;
    s.assert_whole(3).await;
    assert_eq!(s.host_ids("dc1").await, ids);
}
