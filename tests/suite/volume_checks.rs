//! A volume goes only on a check that was made, and only for a job that asked for it.

use lab::{Treatment, What};

use crate::support::*;

impl Scenario {
    /// As Velero brings a job back: under its name, with a new UID and no status.
    async fn bring_back(&self, job: &Value) -> Result<Value, String> {
        let (kind, name) = (text(&job["kind"]), text(&job["metadata"]["name"]));
        self.delete(kind, name).await;
        self.until_gone(kind, name).await;
        self.outcome(&self.apply(job).await).await
    }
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
