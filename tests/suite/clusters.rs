//! Several datacenters and clusters side by side.

use lab::What;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn two_clusters_with_odd_names_share_a_namespace() {
    let s = Scenario::new().await;
    s.apply(&named(
        "dc1",
        json!({"clusterName": "Test Cluster", "datacenterName": "My_Dc", "size": 2, "racks": racks(&["Rack_1", "r"])}),
    ))
    .await;
    s.apply(&named("dc2", json!({"clusterName": "my_Cluster", "size": 2}))).await;
    s.until_ready("dc1").await;
    s.until_ready("dc2").await;

    let members = |cluster| {
        let mut members: Vec<_> =
            s.ring(cluster).members.iter().map(|m| format!("{} {} {}", m.pod, m.datacenter, m.rack)).collect();
        members.sort();
        members
    };
    assert_eq!(
        members("Test Cluster"),
        ["testcluster-dc1-r-sts-0 My_Dc r", "testcluster-dc1-rack-1-sts-0 My_Dc Rack_1"]
    );
    assert_eq!(
        members("my_Cluster"),
        ["my-cluster-dc2-default-sts-0 dc2 default", "my-cluster-dc2-default-sts-1 dc2 default"]
    );
    assert_eq!(s.ring("Test Cluster").keyspaces["system_auth"]["My_Dc"], "2");
    assert_ne!(s.password("testcluster-superuser").await, s.password("my-cluster-superuser").await);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_datacenters_applied_together_form_one_ring() {
    let s = Scenario::new().await;
    let (first, second) = (named("dc1", json!({"size": 3})), named("dc2", json!({"size": 2})));
    tokio::join!(s.converge(&first), s.converge(&second));

    let ring = s.ring("demo");
    assert_eq!(ring.members.len(), 5);
    assert_eq!([&ring.keyspaces["system_auth"]["dc1"], &ring.keyspaces["system_auth"]["dc2"]], ["3", "2"]);
    assert_eq!(ring.roles["demo-superuser"].password, s.password("demo-superuser").await);
    assert_eq!(s.pods_that(What::Died), Vec::<String>::new());

    let shared = s.get("Service", "demo-seed-service").await;
    s.reconcile(5).await;
    assert_eq!(s.get("Service", "demo-seed-service").await, shared);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_later_datacenter_joins_and_gets_its_share_of_the_logins() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.converge(&named("dc2", json!({"size": 2}))).await;
    let ring = s.ring("demo");
    assert_eq!(ring.members.len(), 3);
    assert_eq!([&ring.keyspaces["system_auth"]["dc1"], &ring.keyspaces["system_auth"]["dc2"]], ["1", "2"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn with_additional_seeds_no_ring_is_founded() {
    let s = Scenario::new().await;
    s.apply(&datacenter(json!({"additionalSeeds": ["192.0.2.10", "2001:db8::10", "seed.example.com"]}))).await;
    s.until_told("dc1", &["Cassandra exited"]).await;
    assert!(s.seeds().await.is_empty());
    assert_eq!(s.list("EndpointSlice").await.len(), 3);

    s.converge(&datacenter(json!({}))).await;
    assert!(s.list("EndpointSlice").await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hung_node_does_not_stop_another_cluster() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.reconcile(2).await;
    s.nodes.hang(&s.namespace, &pod(0), true);
    let calls = s.nodes.calls(&s.namespace, &pod(0));
    s.apply(&datacenter(json!({"minReadySeconds": 1}))).await;
    s.until("a call that hangs", async || s.nodes.calls(&s.namespace, &pod(0)) > calls).await;

    s.apply(&named("dc2", json!({"clusterName": "other", "superuserSecretName": "absent"}))).await;
    s.until_condition("dc2", "Valid", "False").await;
    assert!(s.condition("dc1", "Ready").await.is_null(), "dc2 was served only after dc1's call had timed out");
    s.until_told("dc1", &[&pod(0), "no answer in time"]).await;
}
