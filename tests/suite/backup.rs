//! Setting Medusa up, backups, schedules, sync and purge.

use lab::What;
use lab::pki::Authority;

use crate::security::{apply_tls_secrets, management_tls, tls_secret};
use crate::support::*;

fn backup(name: &str) -> Value {
    medusa(BACKUP_JOB, name, json!({}))
}

#[test]
fn the_containers_and_the_ini_file_are_generated_and_the_users_entries_win() {
    let theirs = json!({"name": "MEDUSA_TMP_DIR", "value": "/scratch"});
    let authority = json!({"name": "REQUESTS_CA_BUNDLE", "value": "/ca.pem"});
    let container = |name| json!([{"name": name, "env": [theirs, authority]}]);
    let output = render(&with_medusa(
        "dc1",
        json!({
            "managementApiAuth": management_tls(),
            "medusa": {"cqlSecret": "cql", "retention": {"maxCount": 3}, "settings": {"storage": {"prefix": "a;b=%c"}}},
            "podTemplateSpec": {"spec": {"containers": container("medusa"), "initContainers": container("medusa-restore")}},
        }),
    ));
    let pod = output.pod();
    let order: Vec<_> = items(&pod["initContainers"]).iter().map(|container| text(&container["name"])).collect();
    assert!(order.ends_with(&["medusa-restore", "server-data-check"]), "{order:?}");
    for container in [entry(&pod["containers"], "medusa"), entry(&pod["initContainers"], "medusa-restore")] {
        assert_eq!(
            [entry(&container["env"], "MEDUSA_TMP_DIR"), entry(&container["env"], "REQUESTS_CA_BUNDLE")],
            [&theirs, &authority]
        );
    }
    assert_mentions(
        text(&of_kind(&output.objects(), "ConfigMap")["data"]["medusa.ini"]),
        &[
            "[cassandra]\ncertfile = /etc/certificates/ca.crt\n[",
            "cassandra_url = https://127.0.0.1:8080/api/v0/ops/node/snapshots\n",
            "tls_key = /etc/encryption/mgmt/tls.key\n",
            "max_backup_count = 3\nprefix = a;b=%c\n",
        ],
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_tls_cluster_is_backed_up_and_the_backup_described() {
    let s = Scenario::new().await;
    apply_tls_secrets(&s).await;
    let authority = Authority::new("grpc").unwrap();
    s.apply(&tls_secret("grpc-server", &authority, authority.server(&["any"]).unwrap())).await;
    s.apply(&tls_secret("grpc-client", &authority, authority.client("operator", None).unwrap())).await;
    let grpc = json!({"serverSecret": "grpc-server", "clientSecret": "grpc-client"});
    s.apply(&with_medusa("dc1", json!({"managementApiAuth": management_tls(), "medusa": {"grpc": grpc}}))).await;

    let status = s.succeed(&backup("first")).await;
    assert_eq!((items(&status["finished"]).len(), items(&status["inProgress"]).len()), (2, 0));
    let described = &s.get("MedusaBackup", "first").await["status"];
    assert_eq!(
        json!([described["status"], described["totalNodes"], described["nodes"][1]["rack"]]),
        json!(["SUCCESS", 2, "default"])
    );
    let role = &s.ring("demo").roles["demo-medusa"];
    assert_eq!((&role.password, role.superuser), (&s.password("demo-medusa").await, false));

    // GitOps can create a job again.
    s.delete(BACKUP_JOB, "first").await;
    s.succeed(&backup("first")).await;
    assert_eq!(s.pods_that(What::BackedUp("first".into())).len(), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_fails_with_its_cause() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.apply(&named("plain", json!({"clusterName": "plain"}))).await;
    s.fail(&medusa(BACKUP_JOB, "a", json!({"cassandraDatacenter": "../typo"})), &["typo", "does not exist"]).await;
    s.fail(&medusa(BACKUP_JOB, "b", json!({"cassandraDatacenter": "plain"})), &["set spec.medusa"]).await;
    s.nodes.fail_backups(&s.namespace, &pod(1), true);
    s.fail(&backup("partial"), &[&pod(1), "log of container medusa"]).await;
    assert!(s.list("MedusaBackup").await.is_empty());
    assert_eq!(s.get(BACKUP_JOB, "partial").await["status"]["failed"], json!([pod(1)]));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_operator_can_be_killed_in_every_phase_of_a_backup() {
    let mut s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.nodes.stall_backup(&s.namespace, &pod(1), true);
    let job = s.apply(&backup("first")).await;
    for reached in ["/status/requestTime", "/status/accepted/1", "/status/finished/0"] {
        s.until(reached, async || {
            let job = s.get(BACKUP_JOB, "first").await;
            // A request whose answer was lost is never listed as accepted.
            job.pointer(reached).or(job.pointer("/status/finished/0")).is_some()
        })
        .await;
        s.restart_operator(&[]);
    }
    s.kill_operator();
    s.nodes.stall_backup(&s.namespace, &pod(1), false);
    s.until("the last node", async || s.pods_that(What::BackedUp("first".into())).len() == 2).await;
    s.start_operator(&[]);
    s.outcome(&job).await.unwrap();

    // It died after writing down the request and before making it.
    s.kill_operator();
    let job = s.apply(&backup("second")).await;
    let long_ago = "2020-01-01T00:00:00Z";
    let intent = json!({"startTime": long_ago, "requestTime": long_ago, "inProgress": [pod(0), pod(1)]});
    s.patch(BACKUP_JOB, "second/status", json!({"status": intent})).await;
    s.start_operator(&[]);
    s.outcome(&job).await.unwrap();
    assert_eq!(s.list("MedusaBackup").await.len(), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_schedule_makes_one_backup_at_a_time() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    let kind = "MedusaBackupSchedule";
    let schedule =
        |cron| medusa(kind, "often", json!({"cronSchedule": cron, "backupSpec": {"cassandraDatacenter": "dc1"}}));
    s.apply(&schedule("whenever")).await;
    s.until_warned("Failed", "spec.cronSchedule").await;

    s.nodes.stall_backup(&s.namespace, &pod(0), true);
    s.apply(&schedule("@every 1s")).await;
    s.until_field(kind, "often", "/status/conditions/0/reason", "Postponed").await;
    assert_eq!(s.list(BACKUP_JOB).await.len(), 1);
    s.nodes.stall_backup(&s.namespace, &pod(0), false);
    s.until("two backups", async || s.list("MedusaBackup").await.len() >= 2).await;
    s.apply(&merged(schedule("@every 1s"), json!({"spec": {"operationType": "purge"}}))).await;
    s.until("a purge", async || s.list("MedusaTask").await.iter().any(|task| task["spec"]["operation"] == "purge"))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn purge_and_sync_keep_the_objects_in_line_with_storage() {
    let s = Scenario::running(&with_medusa("dc1", json!({"medusa": {"retention": {"maxCount": 1}}}))).await;
    for name in ["first", "second"] {
        s.succeed(&backup(name)).await;
    }
    s.delete("MedusaBackup", "second").await;
    let task = |name, operation| medusa("MedusaTask", name, json!({"operation": operation}));
    s.succeed(&task("sync", "sync")).await;
    assert_eq!(s.list("MedusaBackup").await.len(), 2);

    let status = s.succeed(&task("purge", "purge")).await;
    assert_eq!((items(&status["finished"]).len(), s.nodes.backups()), (2, vec!["second".to_owned()]));
    for kind in ["MedusaBackup", BACKUP_JOB] {
        assert_eq!(Vec::from_iter(s.uids(kind).await.into_keys()), ["second"]);
    }
    s.fail(&task("other", "prepare_restore"), &["spec.operation", "use sync or purge"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_switch_turns_off_the_controllers_and_their_crds() {
    let values = json!({"medusa": {"enabled": false}});
    let all = run(helm().args(["template", CHART, "--values=-"]), values.to_string()).objects();
    assert!(all.iter().any(|it| it["spec"]["group"] == "cassandra.datastax.com"));
    assert!(all.iter().all(|it| it["spec"]["group"] != "medusa.k8ssandra.io"));

    let mut s = Scenario::without_operator(Default::default()).await;
    s.grant(&chart(RELEASE, &s.namespace, values).objects()).await;
    s.start_operator(&["--medusa-controllers=false"]);
    s.apply(&backup("theirs")).await;
    s.converge(&with_medusa("dc1", json!({"size": 1}))).await;
    assert!(s.get(BACKUP_JOB, "theirs").await["status"].is_null());
}
