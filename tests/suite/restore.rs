//! Restores that write nothing into the spec.

use lab::{Allowance, What};

use crate::support::*;

const RECORD: &str = "demo-dc1-restore";

async fn backed_up() -> Scenario {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    s
}

impl Scenario {
    fn restores(&self) -> usize {
        self.pods_that(What::Restored("first".into())).len()
    }

    async fn assert_no_variables(&self) {
        for kind in ["Pod", "StatefulSet", "ConfigMap", DATACENTER] {
            assert!(!json!(self.list(kind).await).to_string().contains(r#""BACKUP_NAME""#), "{kind}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn under_terraform_a_restore_leaves_nothing_behind() {
    let s = Scenario::new().await;
    let terraform = Terraform::applied(&s, &with_medusa("dc1", json!({})));
    s.until_ready("dc1").await;
    s.back_up_and_move_on().await;
    s.apply(&secret("demo-superuser", json!({"password": "since the backup"}))).await;
    s.until("the password", async || s.ring("demo").roles["demo-superuser"].password == "since the backup").await;
    let ids = s.host_ids("dc1").await;

    let status = s.succeed(&restore_job("restore", "first")).await;
    s.assert_rows(RACK, "old");
    assert_eq!((&status["restoreMapping"]["in_place"], &status["message"]), (&json!(true), &Value::Null));
    assert_eq!(s.ring("demo").roles["demo-superuser"].password, "since the backup");
    terraform.assert_empty_plan();
    assert_eq!((&s.get(DATACENTER, "dc1").await["metadata"]["generation"], s.host_ids("dc1").await), (&json!(1), ids));

    s.write_rows("newer");
    s.patch(RESTORE_JOB, "restore/status", json!([{"op": "remove", "path": "/status"}])).await;
    terraform.edit(r#""size":2"#, r#""size":3"#);
    terraform.apply();
    s.until_ready("dc1").await;
    s.assert_no_variables().await;
    s.assert_rows(RACK, "newer");
    assert_eq!((s.restores(), s.pods_that(What::Drained).len(), s.ring("demo").members.len()), (2, 2, 3));
    s.delete(RESTORE_JOB, "restore").await;
    s.until_gone("ConfigMap", RECORD).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_does_not_fit_fails_while_the_database_keeps_serving() {
    let s = backed_up().await;
    s.nodes.fail_backups(&s.namespace, &pod(1), true);
    s.fail(&medusa(BACKUP_JOB, "partial", json!({})), &[]).await;
    s.converge(&with_medusa("dc2", json!({"clusterName": "other"}))).await;
    let pods = s.uids("Pod").await;
    for (spec, index) in [
        (json!({"backup": "first", "cassandraDatacenter": "typo"}), ["typo", "does not exist"]),
        (json!({"backup": "typo"}), ["typo", "is not in the datacenter's storage"]),
        (json!({"backup": "partial"}), ["is partial (1 of 2 nodes)", "choose another"]),
        (json!({"backup": "first", "cassandraDatacenter": "dc2"}), [r#"is of datacenter "dc1""#, "datacenterName"]),
    ]
    .into_iter()
    .zip(0..)
    {
        let name = format!("job-{index}");
        s.fail(&medusa(RESTORE_JOB, &name, spec.0), &spec.1).await;
        assert_mentions(text(&s.get(RESTORE_JOB, &name).await["status"]["message"]), &spec.1);
    }
    assert_eq!(s.uids("Pod").await, pods);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_cluster_finds_the_backup_and_restores_it() {
    let s = backed_up().await;
    s.delete("MedusaBackup", "first").await;
    s.converge(&with_medusa("copy", json!({"clusterName": "other", "datacenterName": "dc1"}))).await;
    let before = s.host_ids("copy").await;
    s.succeed(&medusa("MedusaTask", "sync", json!({"operation": "sync", "cassandraDatacenter": "copy"}))).await;
    assert_eq!(s.get("MedusaBackup", "first").await["spec"]["cassandraDatacenter"], "copy");

    // This pod is lost before its first start, and its tokens with it.
    let first = "other-copy-default-sts-0";
    s.nodes.stall_restore(&s.namespace, "other-copy-default-sts-1", true);
    let job = s.apply(&medusa(RESTORE_JOB, "restore", json!({"backup": "first", "cassandraDatacenter": "copy"}))).await;
    s.until_field(RESTORE_JOB, "restore", "/status/finished", json!([first])).await;
    s.delete("Pod", first).await;
    s.nodes.stall_restore(&s.namespace, "other-copy-default-sts-1", false);
    assert_eq!(s.outcome(&job).await.unwrap()["restoreMapping"]["in_place"], false);

    s.until_ready("copy").await;
    s.assert_rows("other-copy-default-sts", "old");
    s.assert_rows(RACK, "new");
    let (ring, after) = (s.ring("other"), s.host_ids("copy").await);
    assert_eq!(after, ring.members.iter().map(|member| (member.pod.clone(), member.host_id.clone())).collect());
    assert_ne!(after, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_datacenter_is_restored_when_stopped_and_when_no_node_can_start() {
    let s = backed_up().await;
    s.apply(&with_medusa("dc1", json!({"stopped": true}))).await;
    s.until_condition("dc1", "Stopped", "True").await;
    s.succeed(&restore_job("stopped", "first")).await;
    s.until("it to stop again", async || s.pods_that(What::Drained).len() == 4).await;
    s.converge(&with_medusa("dc1", json!({}))).await;
    s.assert_rows(RACK, "old");

    s.nodes.allow(Allowance::DataLoss);
    s.delete(CLAIM, "").await;
    s.delete("Pod", "").await;
    s.until_told("dc1", &[&pod(0), &pod(1), "lost the volume", "restore a backup"]).await;
    s.succeed(&restore_job("lost", "first")).await;
    s.until_ready("dc1").await;
    s.assert_rows(RACK, "old");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restore_that_medusa_skipped_fails() {
    let s = backed_up().await;
    s.write_rows("second");
    s.succeed(&medusa(BACKUP_JOB, "second", json!({}))).await;
    s.succeed(&medusa(BACKUP_JOB, "gone", json!({}))).await;
    s.apply(&with_medusa("dc1", json!({"stopped": true}))).await;
    s.until_condition("dc1", "Stopped", "True").await;
    s.nodes.forget_backup("gone", None);
    s.nodes.forget_backup("first", Some(&pod(1)));

    s.fail(&restore_job("none", "gone"), &["found no backup gone", "No data was changed"]).await;
    s.until_gone("Pod", "").await;
    let launches = s.pods_that(What::Launched).len();
    s.fail(&restore_job("half", "first"), &[&pod(1), "volumes may disagree"]).await;
    s.apply(&with_medusa("dc1", json!({}))).await;
    s.delete(RESTORE_JOB, "half").await;
    s.until_told("dc1", &["Restore half", "create a new MedusaRestoreJob"]).await;
    s.reconcile(3).await;
    assert_eq!(s.pods_that(What::Launched).len(), launches);

    s.succeed(&restore_job("whole", "second")).await;
    s.until_ready("dc1").await;
    s.assert_rows(RACK, "second");
    s.assert_no_variables().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn jobs_queue_and_a_failed_or_deleted_one_is_mended_by_the_next() {
    let s = backed_up().await;
    s.nodes.fail_restores(&s.namespace, &pod(1), true);
    s.fail(&restore_job("a", "first"), &[&format!("kubectl logs {} -c medusa-restore", pod(1))]).await;

    s.nodes.stall_restore(&s.namespace, &pod(1), true);
    s.nodes.fail_restores(&s.namespace, &pod(1), false);
    s.apply(&restore_job("b", "first")).await;
    let last = s.apply(&restore_job("c", "first")).await;
    s.until_told("dc1", &["Restore b", "1 of 2 nodes have it"]).await;
    s.until_field(
        RESTORE_JOB,
        "c",
        "/status/conditions/0/message",
        "MedusaRestoreJob b goes first; wait, or delete it",
    )
    .await;
    s.delete(RESTORE_JOB, "b").await;
    s.until_told("dc1", &["Restore c"]).await;
    s.nodes.stall_restore(&s.namespace, &pod(1), false);
    s.outcome(&last).await.unwrap();
    s.assert_rows(RACK, "old");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_operator_can_be_killed_in_every_phase_of_a_restore() {
    let mut s = backed_up().await;
    let hold = |held: bool| json!({"metadata": {"finalizers": held.then_some(["example.com/hold"])}});
    s.patch("Pod", &pod(0), hold(true)).await;
    s.nodes.stall_restore(&s.namespace, &pod(1), true);
    s.nodes.stall_start(&s.namespace, &pod(1), true);
    let job = s.apply(&restore_job("restore", "first")).await;
    s.until_field(RESTORE_JOB, "restore", "/status/restorePrepared", true).await;
    s.restart_operator(&[]);

    s.until("the stop", async || s.pods_that(What::Drained).len() == 2).await;
    s.kill_operator();
    s.patch("Pod", &pod(0), hold(false)).await;
    s.start_operator(&[]);

    s.until_told("dc1", &["1 of 2 nodes have it"]).await;
    s.kill_operator();
    s.nodes.stall_restore(&s.namespace, &pod(1), false);
    s.patch(DATACENTER, "dc1/status", json!([{"op": "remove", "path": "/status"}])).await;
    s.start_operator(&[]);

    s.until("both launches", async || s.pods_that(What::Launched).len() == 4).await;
    s.kill_operator();
    s.nodes.stall_start(&s.namespace, &pod(1), false);
    s.start_operator(&[]);

    s.until_ready("dc1").await;
    s.restart_operator(&[]);
    s.outcome(&job).await.unwrap();
    s.assert_rows(RACK, "old");
    assert_eq!((s.restores(), s.pods_that(What::Launched).len()), (2, 4));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_job_that_another_controller_began_is_not_taken_up() {
    let mut s = backed_up().await;
    s.kill_operator();
    s.apply(&restore_job("stale", "first")).await;
    let host_map = json!({pod(0): {"source": [pod(0)]}, pod(1): {"source": [pod(1)]}});
    let status = json!({"restoreKey": "theirs", "restorePrepared": true, "restoreMapping": {"in_place": true, "host_map": host_map}});
    s.patch(RESTORE_JOB, "stale/status", json!({"status": status})).await;
    s.start_operator(&[]);
    s.until_field(RESTORE_JOB, "stale", "/status/conditions/0/reason", "Foreign").await;
    s.reconcile(3).await;
    assert!(s.get("ConfigMap", RECORD).await.is_null());
}
