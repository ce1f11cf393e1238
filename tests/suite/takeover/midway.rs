//! Work that cass-operator had begun when it was stopped.

use super::*;

/// An edit of the spec that cass-operator had begun on, with this condition true.
fn in_the_middle_of(objects: &mut [Value], condition: &str, spec: Value) {
    amend(objects, DATACENTER, "dc1", json!({"metadata": {"generation": 3}, "spec": spec}));
    holding(objects, condition);
}

fn holding(objects: &mut [Value], condition: &str) {
    let conditions = object(objects, DATACENTER, "dc1")["status"]["conditions"].as_array_mut().unwrap();
    conditions.retain(|other| other["type"] != condition);
    conditions.push(json!({"type": condition, "status": "True", "reason": "", "message": ""}));
}

/// Gives rack r1 of the newest recording a second pod, in this state.
fn add_pod(objects: &mut Vec<Value>, state: &str, host_id: Option<&str>) -> String {
    let (first, name) = ("orders-dc1-r1-sts-0", "orders-dc1-r1-sts-1");
    let mut copies = vec![object(objects, CLAIM, &claim(first)).clone(), object(objects, "Pod", first).clone()];
    respell(&mut copies, first, name);
    let labels = json!({key("node-state"): state, key("seed-node"): null, "apps.kubernetes.io/pod-index": "1"});
    amend(&mut copies, "Pod", name, json!({"metadata": {"labels": labels}}));
    amend(&mut copies, CLAIM, &claim(name), json!({"spec": {"volumeName": null}}));
    objects.extend(copies);
    amend(objects, "StatefulSet", "orders-dc1-r1-sts", json!({"spec": {"replicas": 2}}));
    amend(objects, DATACENTER, "dc1", json!({"status": {"nodeStatuses": {name: {"hostID": host_id}}}}));
    name.into()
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
async fn an_edit_that_cass_operator_had_not_finished_is_rolled_out() {
    let mut s = Scenario::left_by_cass_operator(NEWEST, |objects| {
        in_the_middle_of(objects, "Updating", setting("concurrent_reads", 64));
        amend(objects, DATACENTER, "dc1", annotated(json!({}), "reconciliation-policy", "skip"));
    })
    .await;
    let pods = s.uids("Pod").await;
    s.start_operator(&[]);
    s.until_condition("dc1", "Paused", "True").await;
    s.reconcile(1).await;
    assert!(s.list("StatefulSet").await.iter().all(|set| set["spec"]["updateStrategy"]["type"] == "RollingUpdate"));
    s.patch(DATACENTER, "dc1", json!({"metadata": {"annotations": {key("reconciliation-policy"): null}}})).await;
    s.until_replaced(&pods).await;
    assert_eq!(s.pods_that(What::Drained), Vec::from_iter(pods.keys().cloned()));
    assert!(pods.keys().all(|pod| s.nodes.config(&s.namespace, pod).unwrap().contains("concurrent_reads")));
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
async fn a_requested_restart_goes_on_with_the_pods_that_are_left() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |objects| holding(objects, "RollingRestart")).await;
    let pods = s.uids("Pod").await;
    let accepted = Timestamp::from_second(Timestamp::now().as_second() + 1).unwrap();
    s.patch(DATACENTER, "dc1/status", json!({"status": {"lastRollingRestart": accepted.to_string()}})).await;
    s.until("the request to be in the past", async || Timestamp::now() > accepted).await;
    s.delete("Pod", "test-dc1-default-sts-0").await;
    s.start_operator(&[]);
    s.until_replaced(&pods).await;
    assert_eq!(s.pods_that(What::Drained), Vec::from_iter(pods.into_keys()));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_join_is_waited_for() {
    let mut joining = String::new();
    let mut s = Scenario::left_by_cass_operator(NEWEST, |objects| {
        joining = add_pod(objects, "Starting", None);
        in_the_middle_of(objects, "ScalingUp", json!({"size": 5, "minReadySeconds": 0}));
    })
    .await;
    let pods = s.uids("Pod").await;
    s.start_operator(&[]);
    s.until_told("dc1", &[&format!("{joining} is joining")]).await;
    s.reconcile(3).await;
    assert_eq!((s.replaced(&pods).await, s.pods_that(What::Launched)), (vec![], vec![]));
    s.nodes.stall_start(&s.namespace, &joining, false);
    s.until_ready("dc1").await;
    assert_eq!(s.pods_that(What::Joined), [&joining, "orders-dc1-r2-sts-1"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_decommission_is_finished_before_its_volume_goes() {
    let mut leaving = String::new();
    let mut s = Scenario::left_by_cass_operator(NEWEST, |objects| {
        leaving = add_pod(objects, "Decommissioning", Some("00000000-0000-4000-8000-000000000001"));
        in_the_middle_of(objects, "ScalingDown", json!({"minReadySeconds": 0}));
    })
    .await;
    let pods = s.uids("Pod").await;
    s.start_operator(&[]);
    s.until_told("dc1", &[&format!("{leaving} is to leave")]).await;
    s.reconcile(3).await;
    assert_eq!((s.replaced(&pods).await, s.list(CLAIM).await.len()), (vec![], 4));
    s.nodes.stall_decommission(&s.namespace, &leaving, false);
    s.until_gone(CLAIM, &claim(&leaving)).await;
    s.until_ready("dc1").await;
    assert_eq!((s.pods_that(What::Left), s.ring("orders").members.len()), (vec![leaving], 3));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restart_task_goes_on_with_the_pods_that_are_left() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |_| {}).await;
    let (pods, began) = (s.uids("Pod").await, Timestamp::from_second(Timestamp::now().as_second()).unwrap());
    s.apply(&task("restart", "restart", json!({}))).await;
    s.patch(TASK, "restart/status", json!({"status": {"startTime": began.to_string()}})).await;
    s.until("the next second", async || Timestamp::now().as_second() > began.as_second()).await;
    s.delete("Pod", "test-dc1-default-sts-0").await;
    s.until("its successor", async || s.replaced(&pods).await.len() == 1 && s.list("Pod").await.len() == 2).await;
    s.start_operator(&[]);
    s.until_field(TASK, "restart", "/status/succeeded", 2).await;
    assert_eq!(s.pods_that(What::Drained), Vec::from_iter(pods.into_keys()));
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
async fn without_an_observed_generation_only_a_later_edit_restarts() {
    let never_ready =
        |objects: &mut Vec<Value>| amend(objects, DATACENTER, "dc1", json!({"status": {"observedGeneration": null}}));
    Scenario::left_by_cass_operator(OLDEST, never_ready).await.take_over().await;

    let mut s = Scenario::left_by_cass_operator(OLDEST, never_ready).await;
    let pods = s.uids("Pod").await;
    let edit = merged(setting("concurrent_reads", 64), json!({"minReadySeconds": 0}));
    s.patch(DATACENTER, "dc1", json!({"spec": edit})).await;
    s.start_operator(&[]);
    s.until_replaced(&pods).await;
    assert!(pods.keys().all(|pod| s.nodes.config(&s.namespace, pod).unwrap().contains("concurrent_reads")));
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
