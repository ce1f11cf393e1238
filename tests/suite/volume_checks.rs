//! A volume goes only on a check that was made, and only for a job that asked for it.

use lab::{Treatment, What};

use crate::support::*;

impl Scenario {
    /// The UIDs of the PVCs that nobody has deleted.
    async fn kept_claims(&self) -> Vec<Value> {
        let claims = self.list(CLAIM).await.into_iter().map(|mut claim| claim["metadata"].take());
        claims.filter(|it| it["deletionTimestamp"].is_null()).map(|mut it| it["uid"].take()).collect()
    }

    /// As Velero brings a job back: under its name, with a new UID and no status.
    async fn bring_back(&self, job: &Value) -> Result<Value, String> {
        let (kind, name) = (text(&job["kind"]), text(&job["metadata"]["name"]));
        self.delete(kind, name).await;
        self.until_gone(kind, name).await;
        self.outcome(&self.apply(job).await).await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_only_copy_is_given_up_only_on_an_explicit_argument_even_when_its_pod_is_down() {
    let (s, b) = (Scenario::expecting_losses().await, pod_in("b", 0));
    let claims = s.kept_claims().await;
    s.nodes.create_keyspace(&s.namespace, "demo", "orders", &[("dc1", 1)]);
    s.strand(&b).await;
    s.fail(&task("replace", "replacenode", json!({"pod_name": b})), &["keyspace orders has no second copy"]).await;
    // The new replicas are empty until they are repaired.
    s.nodes.create_keyspace(&s.namespace, "demo", "orders", &[("dc1", 3)]);
    s.reconcile(3).await;
    assert_eq!(s.kept_claims().await, claims);

    s.nodes.create_keyspace(&s.namespace, "demo", "orders", &[("dc1", 1)]);
    s.succeed(&task("give-up", "replacenode", json!({"pod_name": b, "accept_data_loss": true}))).await;
    s.until_warned("VolumeLost", "is replaced though keyspace orders has no second copy").await;
    s.until_replacements(1).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dead_node_is_replaced_though_status_was_lost_and_roles_cannot_be_listed() {
    let (s, b) = (Scenario::expecting_losses().await, pod_in("b", 0));
    s.strand(&b).await;
    s.nodes.tap.set(|call| match call.path.ends_with("/ops/auth/role") {
        true => Treatment::Refuse(500, "".into()),
        false => Treatment::Pass,
    });
    s.lose_status().await;
    s.succeed(&task("replace", "replacenode", json!({"pod_name": b}))).await;
    s.nodes.tap.clear();
    s.until_replacements(1).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_task_that_is_overwritten_while_it_runs_fails_and_deletes_nothing() {
    let (s, a) = (Scenario::running(&three_racks(json!({}))).await, pod_in("a", 0));
    let claims = s.kept_claims().await;
    s.nodes.stall_jobs(&s.namespace, &a, true);
    s.apply(&task("work", "cleanup", json!({}))).await;
    s.until_field(TASK, "work", &format!("/status/podStatuses/{a}/status"), "RUNNING").await;
    s.fail(&task("work", "replacenode", json!({"pod_name": a})), &["edited after the task began"]).await;
    s.reconcile(2).await;
    assert_eq!(s.kept_claims().await, claims);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_finished_replacement_that_comes_back_without_status_does_not_run_again() {
    let s = Scenario::expecting_losses().await;
    let replace = task("replace", "replacenode", json!({"rack": "a"}));
    s.succeed(&replace).await;
    s.until_replacements(1).await;
    s.reconcile(1).await;
    let claims = s.kept_claims().await;
    s.lose_status().await;
    assert_mentions(&s.bring_back(&replace).await.unwrap_err(), &["has run or failed here before", "use another name"]);
    assert_eq!(s.kept_claims().await, claims);

    s.succeed(&task("again", "replacenode", json!({"rack": "a"}))).await;
    s.until_replacements(2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_finished_restore_that_comes_back_without_status_does_not_run_again() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    s.succeed(&restore_job("undo", "first")).await;
    s.until_ready("dc1").await;
    s.write_rows("today");
    s.lose_status().await;
    assert_mentions(
        &s.bring_back(&restore_job("undo", "first")).await.unwrap_err(),
        &["has run or failed here before"],
    );
    s.assert_rows(RACK, "today");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unreadable_record_of_restores_starts_no_node() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    let metadata = json!({
        "name": "demo-dc1-restore",
        "labels": {key("cluster"): "demo", key("datacenter"): "dc1"},
        "annotations": {key("restore-record"): r#"{"active": {"pha"#},
    });
    s.apply(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})).await;
    s.until_warned("RestoreFailed", "ConfigMap demo-dc1-restore cannot be read").await;
    let pods = s.uids("Pod").await;
    s.delete("Pod", &pod(0)).await;
    s.until("its successor", async || {
        let pod = s.get("Pod", &pod(0)).await;
        pod["status"]["phase"] == "Running" && pods.values().all(|uid| pod["metadata"]["uid"] != *uid)
    })
    .await;
    s.reconcile(3).await;
    assert_eq!(s.pods_that(What::Launched).len(), 2);

    s.delete("ConfigMap", "demo-dc1-restore").await;
    s.until_ready("dc1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn pods_whose_pvcs_were_deleted_are_reported_and_restarted_only_by_a_replacement() {
    let s = Scenario::expecting_losses().await;
    let pods = s.uids("Pod").await;
    s.delete(CLAIM, "").await;
    s.until_warned("VolumeBeingDeleted", "its data goes when the pod does").await;
    s.until_field("PodDisruptionBudget", "dc1-pdb", "/spec/minAvailable", 3).await;
    let edited = setting("concurrent_reads", 64);
    for spec in [merged(edited.clone(), json!({"stopped": true})), edited] {
        s.apply(&three_racks(spec)).await;
        s.until_told("dc1", &["has been deleted"]).await;
        s.reconcile(3).await;
        assert_eq!((s.pods_that(What::Drained), &s.uids("Pod").await), (vec![], &pods));
    }

    for rack in ["a", "b", "c"] {
        s.succeed(&task(rack, "replacenode", json!({"rack": rack}))).await;
    }
    s.until_replacements(3).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_drain_cannot_take_pods_of_two_racks_though_a_roll_takes_two_of_one() {
    let spec = json!({"size": 6, "maxUnavailable": 2, "racks": racks(&["a", "b"])});
    let s = Scenario::running(&datacenter(spec.clone())).await;
    s.until_field("PodDisruptionBudget", "dc1-pdb", "/status/currentHealthy", 6).await;
    assert_eq!(s.get("PodDisruptionBudget", "dc1-pdb").await["status"]["disruptionsAllowed"], 1);

    // The first pod of a rack goes alone.
    let (pods, together) = (s.uids("Pod").await, [1, 2].map(|ordinal| pod_in("a", ordinal)));
    together.iter().for_each(|pod| s.nodes.stall_start(&s.namespace, pod, true));
    s.apply(&datacenter(merged(spec, setting("concurrent_reads", 64)))).await;
    s.until("three restarts", async || s.pods_that(What::Launched).len() == 9).await;
    together.iter().for_each(|pod| s.nodes.stall_start(&s.namespace, pod, false));
    s.until_replaced(&pods).await;
}
