//! Restore variables that other controllers write into the spec.

use lab::What;

use crate::support::*;

const ENV: &str = "/spec/podTemplateSpec/spec/initContainers/0/env";
const TEMPLATE_ENV: &str = "/spec/template/spec/initContainers/2/env";

fn variable(name: &str, value: &str) -> Value {
    json!({"name": name, "value": value})
}

/// Medusa's containers as people write them by hand.
fn hand_written(size: u32, more_env: &[Value]) -> Value {
    let container = |name, env: &[Value]| {
        let data = json!([{"name": "server-data", "mountPath": "/var/lib/cassandra"}]);
        json!([{"name": name, "image": "medusa", "env": env, "volumeMounts": data}])
    };
    let env = [&[variable("Z", "1"), variable("MEDUSA_MODE", "RESTORE"), variable("A", "2")], more_env].concat();
    let pod = json!({
        "containers": container("medusa", &[variable("MEDUSA_MODE", "GRPC")]),
        "initContainers": container("medusa-restore", &env),
    });
    datacenter(json!({"size": size, "podTemplateSpec": {"spec": pod}}))
}

fn injection(list: &str) -> Value {
    let add = |index, entry| json!({"op": "add", "path": format!("{list}/{index}"), "value": entry});
    json!([add("1", variable("BACKUP_NAME", "first")), add("-", variable("RESTORE_KEY", "key-1"))])
}

impl Scenario {
    async fn has_variables(&self, kind: &str, name: &str) -> bool {
        self.get(kind, name).await["spec"].to_string().contains("BACKUP_NAME")
    }

    async fn until_stripped(&self) {
        self.until("the variables to go", async || {
            !self.has_variables(DATACENTER, "dc1").await && !self.has_variables("StatefulSet", RACK).await
        })
        .await;
    }

    /// Stops, injects and resumes, waiting for what k8ssandra-operator waits for.
    async fn restore_as_upstream(&self) {
        self.patch(DATACENTER, "dc1", json!({"spec": {"stopped": true}})).await;
        self.until_condition("dc1", "Stopped", "True").await;
        let stopped = self.condition("dc1", "Stopped").await;
        self.patch(DATACENTER, "dc1", injection(ENV)).await;
        self.until("the update", async || {
            let updating = self.condition("dc1", "Updating").await;
            updating["status"] == "False"
                && text(&updating["lastTransitionTime"]) > text(&stopped["lastTransitionTime"])
        })
        .await;
        assert!(self.has_variables("StatefulSet", RACK).await);
        self.patch(DATACENTER, "dc1", json!({"spec": {"stopped": null}})).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn injected_variables_are_served_once_and_removed() {
    let (s, manifest) = (Scenario::new().await, hand_written(2, &[]));
    let terraform = Terraform::applied(&s, &manifest);
    s.until_ready("dc1").await;
    s.back_up_and_move_on().await;
    s.restore_as_upstream().await;
    s.until_stripped().await;
    s.until_ready("dc1").await;
    s.assert_rows(RACK, "old");
    assert_eq!(s.get(DATACENTER, "dc1").await["spec"], manifest["spec"]);
    assert_eq!(s.pods_that(What::Launched).len(), 4);
    let pods = s.uids("Pod").await;
    terraform.assert_empty_plan();

    s.write_rows("newer");
    for _ in 0..2 {
        s.patch(DATACENTER, "dc1", injection(ENV)).await;
        s.until_stripped().await;
    }
    terraform.edit(r#""size":2"#, r#""size":3"#);
    terraform.apply();
    s.until_ready("dc1").await;
    assert!(!s.has_variables("Pod", &pod(2)).await);

    s.patch(DATACENTER, "dc1", injection(ENV)).await;
    s.until_warned("IgnoredField", "keeps adding them").await;
    s.until_ready("dc1").await;
    s.until("the tasks that follow the growth", async || {
        s.list(TASK).await.iter().all(|task| task["status"]["completionTime"].is_string())
    })
    .await;
    let writes = s.writes().into_iter().filter(|write| write.resource != "events").count();
    s.reconcile(5).await;
    assert_eq!(s.writes().into_iter().filter(|write| write.resource != "events").count(), writes);
    assert!(!s.has_variables("StatefulSet", RACK).await && s.replaced(&pods).await.is_empty());
    s.assert_rows(RACK, "newer");
}

#[tokio::test(flavor = "multi_thread")]
async fn variables_stay_until_their_job_has_finished() {
    let mut s = Scenario::running(&hand_written(2, &[])).await;
    s.back_up_and_move_on().await;
    s.restart_operator(&["--medusa-controllers=false"]);
    s.apply(&restore_job("theirs", "first")).await;
    s.patch(RESTORE_JOB, "theirs/status", json!({"status": {"restoreKey": "key-1"}})).await;
    s.restore_as_upstream().await;
    s.until_ready("dc1").await;
    s.reconcile(3).await;
    assert!(s.has_variables(DATACENTER, "dc1").await);

    let pods = s.uids("Pod").await;
    s.patch(RESTORE_JOB, "theirs/status", json!({"status": {"finishTime": "2026-01-01T00:00:00Z"}})).await;
    s.until_stripped().await;
    s.until_ready("dc1").await;
    assert_eq!(s.uids("Pod").await, pods);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_datacenter_restored_long_ago_and_then_grown_heals() {
    let mut s = Scenario::running(&hand_written(2, &[])).await;
    s.back_up_and_move_on().await;
    s.nodes.crash_on_missing_backup(true);
    // Their job keeps this operator from tidying up, as cass-operator never did.
    s.restart_operator(&["--medusa-controllers=false"]);
    s.apply(&restore_job("theirs", "first")).await;
    s.patch(RESTORE_JOB, "theirs/status", json!({"status": {"restoreKey": "key-1"}})).await;
    s.restore_as_upstream().await;
    s.patch(DATACENTER, "dc1", json!({"spec": {"size": 3}})).await;
    s.until_told("dc1", &[&pod(2), "medusa-restore"]).await;
    s.until_condition("dc1", "Healthy", "True").await;
    s.kill_operator();
    s.delete(RESTORE_JOB, "theirs").await;
    let owned_by_another = json!([{"op": "replace", "path": "/metadata/managedFields", "value": [{}]}]);
    s.patch("StatefulSet", RACK, owned_by_another).await;
    assert!(s.get("StatefulSet", RACK).await.pointer(TEMPLATE_ENV).unwrap().to_string().contains("BACKUP_NAME"));
    let pods = s.uids("Pod").await;

    s.start_operator(&[]);
    s.until_stripped().await;
    s.until_ready("dc1").await;
    assert_eq!((s.replaced(&pods).await, s.ring("demo").members.len()), (vec![pod(2)], 3));
}

#[tokio::test(flavor = "multi_thread")]
async fn variables_in_the_users_own_manifest_are_served_and_left_there() {
    let s = Scenario::running(&hand_written(2, &[])).await;
    s.back_up_and_move_on().await;
    s.nodes.allow(lab::Allowance::RollingRestore);
    let variables = [variable("BACKUP_NAME", "first"), variable("RESTORE_KEY", "key-1")];
    let applied = s.apply(&hand_written(2, &variables)).await;
    s.until_warned("IgnoredField", "remove them from your manifest").await;
    s.assert_rows(RACK, "old");
    assert_eq!(s.get(DATACENTER, "dc1").await["spec"], applied["spec"]);
    s.converge(&hand_written(3, &variables)).await;
    assert!(!s.has_variables("Pod", &pod(2)).await);

    let pods = s.uids("Pod").await;
    s.patch(DATACENTER, "dc1/status", json!([{"op": "remove", "path": "/status"}])).await;
    s.until_ready("dc1").await;
    assert_eq!(s.uids("Pod").await, pods);
}
