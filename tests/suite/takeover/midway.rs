//! Work that cass-operator had begun when it was stopped.

use super::*;

fn holding(objects: &mut [Value], condition: &str) {
    let conditions = object(objects, DATACENTER, "dc1")["status"]["conditions"].as_array_mut().unwrap();
    conditions.retain(|other| other["type"] != condition);
    conditions.push(json!({"type": condition, "status": "True", "reason": "", "message": ""}));
}

/// Gives the oldest recording's cluster a dc2 like its dc1.
fn add_datacenter(objects: &mut Vec<Value>) {
    let mut copies = objects.clone();
    copies.retain(|object| text(&object["metadata"]["name"]).contains("dc1"));
    respell(&mut copies, "dc1", "dc2");
    let nodes = object(&mut copies, DATACENTER, "dc2")["status"]["nodeStatuses"].as_object_mut().unwrap();
    for (index, node) in nodes.values_mut().enumerate() {
        node["hostID"] = format!("00000000-0000-4000-8000-00000000000{index}").into();
    }
    objects.extend(copies);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_roll_goes_on_with_the_pods_that_are_left() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |_| {}).await;
    let template = json!({"spec": {"terminationGracePeriodSeconds": 121}});
    let halfway = json!({"spec": {"template": template, "updateStrategy": {"rollingUpdate": {"partition": 1}}}});
    let pods = s.uids("Pod").await;
    s.patch("StatefulSet", "test-dc1-default-sts", halfway).await;
    s.until_field("StatefulSet", "test-dc1-default-sts", "/status/updatedReplicas", 1).await;
    s.start_operator(&[]);
    s.until_replaced(&pods).await;
    assert_eq!(s.pods_that(What::Drained), ["test-dc1-default-sts-1", "test-dc1-default-sts-0"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replacement_and_tasks_that_cass_operator_began_are_finished() {
    let [first, second] = ["test-dc1-default-sts-0", "test-dc1-default-sts-1"];
    let mut s = Scenario::left_by_cass_operator(OLDEST, |objects| {
        holding(objects, "ReplacingNodes");
        amend(objects, DATACENTER, "dc1", json!({"status": {"nodeReplacements": [second]}}));
    })
    .await;
    s.nodes.allow(lab::Allowance::DataLoss);
    s.delete(CLAIM, &claim(second)).await;
    s.delete("Pod", second).await;
    let running = json!([{"type": "Running", "status": "True", "reason": "Running"}]);
    let begun = json!({"startTime": "2026-01-01T00:00:00Z", "conditions": running, "podStatuses": {first: {"status": "COMPLETED"}}});
    for (command, arguments) in [("flush", json!({})), ("replacenode", json!({"rack": "default"}))] {
        s.apply(&task(command, command, arguments)).await;
        s.patch(TASK, &format!("{command}/status"), json!({"status": begun})).await;
    }
    s.start_operator(&[]);
    s.until_field(TASK, "flush", "/status/succeeded", 2).await;
    s.until_ready("dc1").await;
    assert_eq!((s.pods_that(What::Replaced), s.jobs("flush").len()), (vec![second.into()], 1));
    assert_mentions(&s.get(TASK, "replacenode").await["status"].to_string(), &["cass-operator began it"]);
    assert_eq!(s.host_ids("dc1").await, s.ring("test").members.into_iter().map(|it| (it.pod, it.host_id)).collect());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_deleted_datacenter_goes_on_to_leave_the_ring() {
    let [waiting, leaving] = ["test-dc1-default-sts-0", "test-dc1-default-sts-1"];
    let mut s = Scenario::left_by_cass_operator(OLDEST, |objects| {
        add_datacenter(objects);
        holding(objects, "Decommission");
        amend(objects, DATACENTER, "dc1", annotated(json!({}), "decommission-on-delete", "true"));
        amend(objects, "Pod", leaving, json!({"metadata": {"labels": {key("node-state"): "Decommissioning"}}}));
    })
    .await;
    let pods = s.uids("Pod").await;
    s.delete(DATACENTER, "dc1").await;
    s.start_operator(&[]);
    s.until_told("dc1", &[&format!("{leaving} is to leave")]).await;
    s.reconcile(3).await;
    assert_eq!((s.replaced(&pods).await, s.list(CLAIM).await.len()), (vec![], 4));

    s.nodes.stall_decommission(&s.namespace, leaving, false);
    s.until_gone(DATACENTER, "dc1").await;
    assert_eq!(s.pods_that(What::Left), [leaving, waiting]);
    s.until_ready("dc2").await;
    assert_eq!(s.host_ids("dc2").await, s.ring("test").members.into_iter().map(|it| (it.pod, it.host_id)).collect());
    s.until("its claims to go", async || s.uids(CLAIM).await.keys().all(|name| name.contains("dc2"))).await;
}
