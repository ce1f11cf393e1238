//! StatefulSets whose immutable fields have to change are recreated around their running pods.

use std::collections::BTreeMap;

use lab::What;

use crate::support::*;

/// Two nodes under a StatefulSet as an older operator made it, and no operator running.
async fn legacy(edit: impl Fn(Value) -> Value) -> (Scenario, BTreeMap<String, String>) {
    let mut s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    s.kill_operator();
    let mut set = edit(s.get("StatefulSet", RACK).await);
    set["metadata"] =
        merged(set["metadata"].take(), json!({"resourceVersion": null, "managedFields": null, "annotations": null}));
    set["spec"]["template"]["metadata"]["annotations"].take();
    s.delete("StatefulSet", RACK).await;
    s.until_gone("Pod", "").await;
    s.request("POST", "StatefulSet", "", "json", &set).await.unwrap();
    s.until_field("StatefulSet", RACK, "/status/replicas", 2).await;
    let pods = s.uids("Pod").await;
    (s, pods)
}

async fn without_service_name() -> (Scenario, BTreeMap<String, String>) {
    legacy(|set| merged(set, json!({"spec": {"serviceName": ""}}))).await
}

async fn assert_repaired(s: &Scenario, pods: &BTreeMap<String, String>) {
    s.until_field("StatefulSet", RACK, "/spec/serviceName", "demo-dc1-all-pods-service").await;
    s.until_field("StatefulSet", RACK, "/status/readyReplicas", 2).await;
    let set = s.get("StatefulSet", RACK).await;
    assert_eq!((&set["spec"]["replicas"], &s.uids("Pod").await), (&json!(2), pods));
    for pod in s.list("Pod").await {
        assert_eq!(pod["metadata"]["ownerReferences"][0]["uid"], set["metadata"]["uid"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_empty_service_name_is_repaired_and_pods_get_their_names_when_asked() {
    let (mut s, pods) = without_service_name().await;
    s.patch("StatefulSet", RACK, json!({"metadata": {"annotations": {"theirs": "kept"}}})).await;
    s.start_operator(&[]);
    assert_repaired(&s, &pods).await;
    s.until_condition("dc1", "RequiresUpdate", "True").await;
    assert_mentions(text(&s.condition("dc1", "RequiresUpdate").await["message"]), &["DNS name", "autoupdate-spec"]);
    s.converge(&datacenter(json!({"size": 2, "additionalLabels": {"a": "b"}}))).await;
    assert_eq!(s.get("StatefulSet", RACK).await["metadata"]["annotations"]["theirs"], "kept");
    assert_eq!(s.uids("Pod").await, pods);

    s.apply(&annotated(datacenter(json!({"size": 2})), "autoupdate-spec", "once")).await;
    s.until_replaced(&pods).await;
    assert!(s.list("Pod").await.iter().all(|pod| pod["spec"]["subdomain"] == "demo-dc1-all-pods-service"));
    assert_eq!(s.condition("dc1", "RequiresUpdate").await["status"], "False");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_selector_and_the_management_policy_change_too() {
    let (mut s, pods) = legacy(|set| {
        let labels = json!({key("datacenter"): "Old_Name"});
        let spec = json!({"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}}});
        merged(set, json!({"metadata": {"labels": labels}, "spec": spec}))
    })
    .await;
    s.patch(CLAIM, &claim(&pod(0)), json!({"metadata": {"labels": {key("datacenter"): "Old_Name"}}})).await;
    s.start_operator(&[]);
    s.until_field("StatefulSet", RACK, "/spec/selector/matchLabels/cassandra.datastax.com~1datacenter", "dc1").await;
    assert_repaired(&s, &pods).await;
    assert_eq!(s.get(CLAIM, &claim(&pod(0))).await["metadata"]["labels"][key("datacenter")], "dc1");

    s.kill_operator();
    let set = s.get("StatefulSet", RACK).await;
    s.delete_with("StatefulSet", RACK, "Orphan").await;
    s.until_gone("StatefulSet", RACK).await;
    let ordered = json!({"metadata": {"resourceVersion": null}, "spec": {"podManagementPolicy": "OrderedReady"}});
    s.request("POST", "StatefulSet", "", "json", &merged(set, ordered)).await.unwrap();
    s.start_operator(&[]);
    s.until_field("StatefulSet", RACK, "/spec/podManagementPolicy", "Parallel").await;
    assert_repaired(&s, &pods).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_operator_can_be_killed_before_during_and_after() {
    let (mut s, pods) = without_service_name().await;
    let role = format!("{RELEASE}.{}", s.namespace);
    let mut rules = s.get("Role", &role).await["rules"].take();
    let on_sets = rules.as_array_mut().unwrap().iter_mut().find(|rule| rule["resources"][0] == "statefulsets").unwrap();
    on_sets["verbs"].as_array_mut().unwrap().retain(|verb| verb != "delete");
    s.patch("Role", &role, json!({"rules": rules})).await;
    s.patch("StatefulSet", RACK, json!({"metadata": {"finalizers": ["example.com/hold"]}})).await;
    s.start_operator(&[]);
    s.until_told("dc1", &["Recreate StatefulSet", "cannot delete"]).await;
    s.kill_operator();

    s.grant_default_rights().await;
    s.start_operator(&[]);
    s.until("the delete", async || {
        let metadata = &s.get("StatefulSet", RACK).await["metadata"];
        metadata["deletionTimestamp"].is_string() && metadata["finalizers"] == json!(["example.com/hold"])
    })
    .await;
    s.kill_operator();
    s.patch("StatefulSet", RACK, json!({"metadata": {"finalizers": null}})).await;
    s.until_gone("StatefulSet", RACK).await;

    s.start_operator(&[]);
    s.until("the create", async || !s.get("StatefulSet", RACK).await.is_null()).await;
    s.restart_operator(&[]);
    s.reconcile(2).await;
    assert_repaired(&s, &pods).await;
    s.until_ready("dc1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_invalid_stateful_set_never_causes_a_delete() {
    let (mut s, pods) = without_service_name().await;
    let sets = s.uids("StatefulSet").await;
    s.apply(&datacenter(json!({"size": 2, "additionalAnnotations": {"big": "x".repeat(300_000)}}))).await;
    s.start_operator(&[]);
    s.until_told("dc1", &["StatefulSet", "may not be more than"]).await;
    assert_eq!(s.uids("StatefulSet").await, sets);

    s.converge(&datacenter(json!({"size": 2}))).await;
    let sets = s.uids("StatefulSet").await;
    s.apply(&datacenter(json!({"size": 2, "tolerations": [{"operator": "Sometimes"}]}))).await;
    s.until_told("dc1", &["tolerations[0].operator"]).await;
    s.reconcile(2).await;
    assert_eq!((s.uids("StatefulSet").await, s.uids("Pod").await), (sets, pods));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_claim_can_be_added_and_taken_away() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let volumes = json!([{"name": "commitlog", "mountPath": "/commitlog", "pvcSpec": spec}]);
    s.converge(&datacenter(json!({"size": 2, "storageConfig": {"additionalVolumes": volumes}}))).await;
    assert!(s.list("Pod").await.iter().all(|pod| entry(&pod["spec"]["volumes"], "commitlog").is_object()));
    s.converge(&datacenter(json!({"size": 2}))).await;
    assert_eq!((s.pods_that(What::Drained).len(), s.list(CLAIM).await.len()), (4, 4));
}
