//! Replacing members.

use lab::{Allowance, What};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn an_empty_volume_starts_as_a_replacement_even_when_two_are_lost() {
    let s = Scenario::expecting_losses().await;
    let [a, b, c] = ["a", "b", "c"].map(|rack| pod_in(rack, 0));
    s.nodes.wipe(&s.namespace, &a);
    s.delete("Pod", &a).await;
    s.until_replacements(1).await;

    s.nodes.allow(Allowance::Outage);
    s.nodes.fail_starts(&s.namespace, &b, 1);
    tokio::join!(s.lose_volume(&b), s.lose_volume(&c));
    s.until_condition("dc1", "ReplacingNodes", "True").await;
    s.until_replacements(3).await;
    assert_eq!(s.condition("dc1", "ReplacingNodes").await["status"], "False");
}

#[tokio::test(flavor = "multi_thread")]
async fn replace_nodes_deletes_no_volume_and_acts_once() {
    let s = Scenario::expecting_losses().await;
    let (b, claims) = (pod_in("b", 0), s.uids(CLAIM).await);
    s.converge(&three_racks(json!({"replaceNodes": [b]}))).await;
    s.reconcile(3).await;
    assert_eq!(
        (&s.get(DATACENTER, "dc1").await["status"]["nodeReplacements"], s.uids(CLAIM).await),
        (&json!([b]), claims)
    );

    s.lose_volume(&b).await;
    s.until_replacements(1).await;
    s.converge(&three_racks(json!({"replaceNodes": [b], "minReadySeconds": 1}))).await;
    assert_eq!(s.condition("dc1", "ReplacingNodes").await["status"], "False");
}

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
async fn the_only_copy_of_the_data_is_never_replaced() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.apply(&task("alone", "replacenode", json!({"pod_name": pod(0), "accept_data_loss": true}))).await;
    s.until_told("dc1", &["no other node is up to stream its data from"]).await;
    s.delete(TASK, "alone").await;
    s.nodes.create_keyspace(&s.namespace, "demo", "single", &[("dc1", 1)]);
    s.converge(&datacenter(json!({"size": 2}))).await;
    s.fail(&task("replace", "replacenode", json!({"pod_name": pod(0)})), &["keyspace single has no second copy"]).await;
    s.reconcile(2).await;
    assert!(s.get(CLAIM, &claim(&pod(0))).await["metadata"]["deletionTimestamp"].is_null());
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
