//! `CassandraKeyspace`, in real Cassandra that the operator does not run.

use lab::Login;

use crate::support::*;

/// The keyspace's options as the schema has them, or null.
async fn schema(admin: &Login, name: &str) -> Value {
    let query = "replication, durable_writes FROM system_schema.keyspaces WHERE keyspace_name = ?";
    let Some(mut row) = admin.select(query, name).await.unwrap().pop() else { return Value::Null };
    merged(row["replication"].take(), json!({"class": null, "durable": row["durable_writes"]}))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_keyspace_follows_its_spec_and_only_the_policy_drops_it() {
    let (s, admin) = (Scenario::with_cassandra().await, by_hand(&[]).await);
    let keyspace = |spec| declared(KEYSPACE, "shop", merged(json!({"name": "My_Shop"}), spec));
    let status = s.declare(&keyspace(json!({"replication": {"east": 1}, "durableWrites": false})), "Ready").await;
    assert_eq!(status["origin"], "Created");
    assert_eq!(schema(&admin, "My_Shop").await, json!({"east": "1", "durable": false}));

    let moved = s.declare(&keyspace(json!({"replication": {"West_2": 1}})), "InvalidSpec").await;
    assert_mentions(message(&moved), &["list east too"]);
    s.declare(&keyspace(json!({"replication": {"east": 1, "West_2": 1}})), "Ready").await;
    assert_eq!(schema(&admin, "My_Shop").await, json!({"east": "1", "West_2": "1", "durable": true}));
    s.until_warned("RepairNeeded", "West_2").await;
    let narrowed = keyspace(json!({"replication": {"east": 1}}));
    s.declare(&narrowed, "Ready").await;
    s.undeclare(KEYSPACE, "shop").await;
    assert_eq!(schema(&admin, "My_Shop").await, json!({"east": "1", "durable": true}));

    assert_eq!(s.declare(&annotated(narrowed, "resource-policy", "delete"), "Ready").await["origin"], "Adopted");
    s.undeclare(KEYSPACE, "shop").await;
    assert_eq!(schema(&admin, "My_Shop").await, Value::Null);
}

#[tokio::test(flavor = "multi_thread")]
async fn replication_that_was_added_by_hand_stays() {
    let s = Scenario::with_cassandra().await;
    let create = "CREATE KEYSPACE theirs WITH replication = {'class': 'NetworkTopologyStrategy', 'West_2': 1} \
                  AND durable_writes = false";
    let (admin, keyspace) =
        (by_hand(&[create]).await, declared(KEYSPACE, "theirs", json!({"replication": {"east": 1}})));
    let status = s.declare(&annotated(keyspace.clone(), "reconciliation-policy", "skip"), "Paused").await;
    assert_eq!(status["live"]["replication"], json!({"West_2": "1"}));
    assert_eq!(schema(&admin, "theirs").await, json!({"West_2": "1", "durable": false}));

    let status = s.declare(&keyspace, "Ready").await;
    assert_eq!((text(&status["origin"]), &status["addedByHand"]), ("Adopted", &json!(["West_2"])));
    assert_eq!(schema(&admin, "theirs").await, json!({"east": "1", "West_2": "1", "durable": false}));

    let rival =
        declared(KEYSPACE, "theirs-too", json!({"name": "theirs", "replication": {"east": 1}, "durableWrites": true}));
    s.declare(&annotated(rival.clone(), "resource-policy", "delete"), "ClaimedByAnother").await;
    s.undeclare(KEYSPACE, "theirs-too").await;
    assert_eq!(schema(&admin, "theirs").await["durable"], false);

    // Renaming the resource hands the keyspace on, whatever the policy of the old one.
    s.apply(&annotated(keyspace, "resource-policy", "delete")).await;
    s.until_field(KEYSPACE, "theirs", "/metadata/finalizers/0", "finalizer.cassandra.datastax.com").await;
    s.declare(&rival, "ClaimedByAnother").await;
    s.undeclare(KEYSPACE, "theirs").await;
    s.until_reason(KEYSPACE, "theirs-too", "Ready").await;
    assert_eq!(schema(&admin, "theirs").await, json!({"east": "1", "West_2": "1", "durable": true}));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_would_endanger_data_is_refused() {
    let s = Scenario::with_cassandra().await;
    let simple = "CREATE KEYSPACE simple WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";
    let admin = by_hand(&[simple]).await;
    for (name, replication, fragments) in [
        ("wide", json!({"east": 2}), [r#"spec.replication["east"]"#, "at most 1"]),
        ("lost", json!({"ea'st": 1}), ["no such datacenter", "West_2 or east"]),
        ("simple", json!({"east": 1}), ["spec.replication", "SimpleStrategy"]),
        ("system_auth", json!({"east": 1}), ["spec.name", "reserved"]),
        ("a\"; DROP KEYSPACE simple", json!({"east": 1}), ["spec.name", "underscores"]),
    ] {
        let (before, spec) = (schema(&admin, name).await, json!({"name": name, "replication": replication}));
        let status = s
            .declare(&annotated(declared(KEYSPACE, "refused", spec), "resource-policy", "delete"), "InvalidSpec")
            .await;
        assert_mentions(message(&status), &fragments);
        s.undeclare(KEYSPACE, "refused").await;
        assert_eq!(schema(&admin, name).await, before);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn old_replicas_stay_when_the_datacenter_that_is_to_be_repaired_goes_missing() {
    let (s, admin) = (Scenario::with_cassandra().await, by_hand(&[]).await);
    let keyspace = |replication| declared(KEYSPACE, "moving", json!({"replication": replication}));
    let status = s.declare(&keyspace(json!({"east": 1})), "Ready").await;
    // A paused datacenter that names a node of the cluster stands for West_2. Its tasks never begin.
    let west = annotated(named("west", json!({"datacenterName": "West_2"})), "reconciliation-policy", "skip");
    let nodes = json!({"demo-west-default-sts-0": {"hostID": status["cluster"]["hostIDs"][0]}});
    let add_west = async || {
        s.apply(&west).await;
        s.until_condition("west", "Managed", "True").await;
        s.patch(DATACENTER, "west/status", json!({"status": {"nodeStatuses": nodes}})).await;
    };
    let remove_west = async || {
        s.delete(DATACENTER, "west").await;
        let status = s.until_reason(KEYSPACE, "moving", "RepairImpossible").await;
        assert_mentions(message(&status), &["CassandraDatacenter west", "apply it again", "take West_2 out"]);
        assert_eq!(schema(&admin, "moving").await, json!({"east": "1", "West_2": "1", "durable": true}));
    };
    add_west().await;
    s.declare(&keyspace(json!({"West_2": 1})), "Repairing").await;
    remove_west().await;
    add_west().await;
    s.until_reason(KEYSPACE, "moving", "Repairing").await;
    remove_west().await;

    s.declare(&keyspace(json!({"east": 1})), "Ready").await;
    assert_eq!(schema(&admin, "moving").await, json!({"east": "1", "durable": true}));
}
