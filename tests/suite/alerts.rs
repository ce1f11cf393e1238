//! The chart's alerts, on what the operator says of a datacenter through good days and bad ones.

use crate::support::*;

const RACKS: [&str; 3] = ["a", "b", "c"];
const HOUR: usize = 60;
const SCHEDULE: &str = "MedusaBackupSchedule";

fn rules(alerts: Value) -> Output {
    chart(RELEASE, "ns", json!({"metrics": {"alerts": merged(json!({"enabled": true}), alerts)}}))
}

fn names(spec: &Value) -> Vec<&str> {
    items(&spec["groups"][0]["rules"]).iter().map(|rule| text(&rule["alert"])).collect()
}

/// The value of the first series that has all of these in its name or labels.
fn value(page: &str, fragments: &[&str]) -> Option<f64> {
    let mut series = page.lines().filter(|line| !line.starts_with('#'));
    series.find(|line| fragments.iter().all(|fragment| line.contains(fragment)))?.rsplit(' ').next()?.parse().ok()
}

impl Scenario {
    async fn page_where(&self, what: &str, holds: impl Fn(&str) -> bool) -> String {
        let page = std::cell::RefCell::new(String::new());
        self.until(what, async || {
            page.replace(self.metrics().await);
            holds(&page.borrow())
        })
        .await;
        page.into_inner()
    }

    async fn page_with(&self, fragments: &[&str], wanted: f64) -> String {
        self.page_where(&format!("{fragments:?} to be {wanted}"), |page| value(page, fragments) == Some(wanted)).await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_alert_fires_for_its_fault_and_none_in_a_healthy_roll() {
    let (mut s, mut timeline) = (Scenario::with_cassandra().await, Timeline::default());
    s.converge(&with_medusa("dc1", json!({"size": 3, "racks": racks(&RACKS)}))).await;
    neglect(&s, &mut timeline).await;
    healthy_roll(&s, &mut timeline).await;
    failed_work(&s, &mut timeline).await;
    full_disk(&s, &mut timeline).await;
    expiring_certificate(&s, &mut timeline).await;
    crash_loop(&s, &mut timeline).await;
    rollback(&s, &mut timeline).await;
    bad_rollout(&s, &mut timeline).await;
    broken_operator(&mut s, &mut timeline).await;

    let objects =
        rules(json!({"maxBackupAgeHours": 20, "maxRepairAgeDays": 1, "maxVerifiedBackupAgeDays": 1})).objects();
    let spec = &of_kind(&objects, "PrometheusRule")["spec"];
    tokio::task::block_in_place(|| timeline.check(spec));
    let runbooks = std::fs::read_to_string(repository("docs/runbooks.md")).unwrap();
    for alert in names(spec) {
        assert!(timeline.has_expected(alert), "{alert} never fires");
        assert_mentions(&runbooks, &[&format!("\n## {alert}\n")]);
    }
}

/// A job hangs, and nothing else is ever run.
async fn neglect(s: &Scenario, timeline: &mut Timeline) {
    s.nodes.stall_jobs(&s.namespace, &pod_in("a", 0), true);
    let flush = task("flush", "flush", json!({}));
    let spec = json!({"schedule": "@every 1s", "taskDetails": flush["spec"]});
    s.apply(&json!({"apiVersion": flush["apiVersion"], "kind": "ScheduledTask", "metadata": flush["metadata"], "spec": spec})).await;
    let verified = |time: Option<&str>| json!({"status": {"lastVerifiedBackupTime": time}});
    s.patch(DATACENTER, "dc1/status", verified(Some("1970-01-01T00:00:01Z"))).await;
    s.page_with(&["last_verified_backup"], 1.0).await;
    let page = s.page_with(&["resource_ready", "Postponed"], 1.0).await;
    s.patch(DATACENTER, "dc1/status", verified(None)).await;
    s.delete("ScheduledTask", "flush").await;
    s.nodes.stall_jobs(&s.namespace, &pod_in("a", 0), false);
    let alerts =
        ["CassandraWorkHeldUp", "CassandraBackupTooOld", "CassandraRepairTooOld", "CassandraVerifiedBackupTooOld"];
    for (hours, firing) in [(11, 0), (9, 1), (1, 2), (4, 4)] {
        timeline.hold(&page, hours * HOUR);
        timeline.expect_firing(&alerts[..firing]);
    }
}

/// An upgrade in which each node takes nine minutes, and no scrape finds them all up.
async fn healthy_roll(s: &Scenario, timeline: &mut Timeline) {
    s.declare(&declared(ROLE, "alerts", json!({})), "Ready").await;
    s.declare(&declared(KEYSPACE, "alerts", json!({"replication": {"east": 1}})), "Ready").await;
    let yearly = json!({"cronSchedule": "@every 8760h", "backupSpec": {"cassandraDatacenter": "dc1"}});
    s.apply(&medusa(SCHEDULE, "backups", yearly)).await;
    s.succeed(&medusa(BACKUP_JOB, "first", json!({}))).await;
    s.succeed(&task("repair", "repair", json!({}))).await;
    let is_done =
        |page: &str| ["last_backup", "last_repair", "resource_ready"].iter().all(|it| value(page, &[it]) > Some(0.0));
    timeline.hold(&s.page_where("the backup and the repair", is_done).await, 10);
    let began = timeline.minute - 5;

    RACKS.iter().for_each(|rack| s.nodes.stall_start(&s.namespace, &pod_in(rack, 0), true));
    s.patch(DATACENTER, "dc1", json!({"spec": {"serverVersion": "5.0.5"}})).await;
    for pod in RACKS.map(|rack| pod_in(rack, 0)) {
        let is_starting = |page: &str| {
            value(page, &["node_info", &pod, "5.0.5"]).is_some() && value(page, &[&pod, "initializing"]).is_some()
        };
        timeline.hold(&s.page_where("the next restart", is_starting).await, 9);
        s.nodes.stall_start(&s.namespace, &pod, false);
    }
    s.until_ready("dc1").await;
    timeline.hold(&s.metrics().await, HOUR);
    timeline.expect_quiet_since(began);
}

async fn failed_work(s: &Scenario, timeline: &mut Timeline) {
    s.nodes.fail_backups(&s.namespace, &pod_in("a", 0), true);
    s.patch(SCHEDULE, "backups", json!({"spec": {"cronSchedule": "@every 2s"}})).await;
    s.page_with(&["resource_ready", "LastRunFailed"], 0.0).await;
    s.patch(SCHEDULE, "backups", json!({"spec": {"cronSchedule": "@every 8760h"}})).await;
    s.declare(&declared(ROLE, "alerts", json!({"external": {"credentialsSecret": "lost"}})), "UnusableSecret").await;
    timeline.hold(&s.page_with(&["resource_ready", ROLE], 0.0).await, 35);
    timeline.expect_firing(&["CassandraJobFailed", "CassandraScheduleFailing", "CassandraRoleOrKeyspaceNotReady"]);

    // The remedies of the runbooks.
    s.nodes.fail_backups(&s.namespace, &pod_in("a", 0), false);
    s.declare(&declared(ROLE, "alerts", json!({})), "Ready").await;
    s.succeed(&medusa(BACKUP_JOB, "second", json!({}))).await;
    for job in s.uids(BACKUP_JOB).await.into_keys().filter(|name| name.starts_with("backups-")) {
        s.delete(BACKUP_JOB, &job).await;
    }
    let is_mended = |page: &str| {
        [SCHEDULE, ROLE].iter().all(|kind| value(page, &["resource_ready", kind]) == Some(1.0))
            && value(page, &["job_failure"]).is_none()
    };
    timeline.hold(&s.page_where("the faults to go", is_mended).await, 1);
    timeline.expect_firing(&[]);
}

/// The volume has 5 GiB.
async fn full_disk(s: &Scenario, timeline: &mut Timeline) {
    let (pod, both) = (pod_in("b", 0), ["CassandraDiskFilling", "CassandraDiskAlmostFull"]);
    for (mebibytes, alerts) in [(3800, &both[..1]), (4600, &both), (3400, &[])] {
        s.nodes.set_load(&s.namespace, &pod, mebibytes << 20);
        s.reconcile(1).await;
        timeline.hold(&s.page_with(&["node_load_bytes", &pod], (mebibytes << 20) as f64).await, 35);
        timeline.expect_firing(alerts);
    }
}

async fn expiring_certificate(s: &Scenario, timeline: &mut Timeline) {
    let mut params = rcgen::CertificateParams::default();
    params.not_after = time::OffsetDateTime::now_utc() + time::Duration::days(14) + time::Duration::minutes(30);
    let certificate = params.self_signed(&rcgen::KeyPair::generate().unwrap()).unwrap();
    s.apply(&secret("hand-made", json!({"tls.crt": certificate.pem()}))).await;
    let named = |name| json!({"metadata": {"annotations": {"medusa.k8ssandra.io/grpc-client-secret-name": name}}});
    s.patch(DATACENTER, "dc1", named(json!("hand-made"))).await;
    let page = s.page_where("its expiry", |page| value(page, &["certificate_expiry", "hand-made"]).is_some()).await;
    for alerts in [&[][..], &["CassandraCertificateExpiring"]] {
        timeline.hold(&page, 20);
        timeline.expect_firing(alerts);
    }
    s.patch(DATACENTER, "dc1", named(Value::Null)).await;
    s.page_where("the expiry to go", |page| value(page, &["certificate_expiry"]).is_none()).await;
}

async fn crash_loop(s: &Scenario, timeline: &mut Timeline) {
    let (pod, up) = (pod_in("c", 0), s.metrics().await);
    s.nodes.stall_start(&s.namespace, &pod, true);
    s.nodes.kill(&s.namespace, &pod);
    let down = s.page_with(&["node_up", &pod], 0.0).await;
    s.nodes.stall_start(&s.namespace, &pod, false);
    for _ in 0..4 {
        timeline.hold(&down, 8);
        timeline.hold(&up, 1);
    }
    timeline.expect_firing(&["CassandraNodeFlapping"]);
    s.page_with(&["datacenter_status", r#""Ready""#], 1.0).await;
    timeline.hold(&up, HOUR);
}

async fn rollback(s: &Scenario, timeline: &mut Timeline) {
    let options = json!({"cassandra-env-sh": {"additional-jvm-opts": ["-XX:+NoSuchOption"]}});
    s.patch(DATACENTER, "dc1", json!({"spec": {"config": options}})).await;
    timeline.hold(&s.page_with(&["datacenter_status", "RolledBack"], 1.0).await, 2);
    timeline.expect_firing(&["CassandraRolledBack"]);
    s.patch(DATACENTER, "dc1", json!({"spec": {"config": {"cassandra-env-sh": null}}})).await;
    timeline.hold(&s.page_with(&["datacenter_status", r#""Ready""#], 1.0).await, HOUR);
}

async fn bad_rollout(s: &Scenario, timeline: &mut Timeline) {
    s.nodes.unschedulable(&s.namespace, &pod_in("a", 0));
    s.patch(DATACENTER, "dc1", json!({"spec": {"serverVersion": "5.0.6"}})).await;
    let page = s.page_with(&["datacenter_status", "NeedsAttention"], 1.0).await;
    assert_eq!(value(&page, &["datacenter_status", "Updating"]), Some(1.0));
    s.until_field(DATACENTER, "dc1", "/status/version", "5.0.5,5.0.6").await;
    let soon = ["CassandraNodeDown", "CassandraPodFailing", "CassandraNeedsAttention"];
    // The leader dies, and one scrape finds none.
    timeline.hold(&page, 9);
    timeline.hold("", 1);
    timeline.hold(&page, 2);
    timeline.expect_firing(&soon[..1]);
    timeline.hold(&page, 10);
    timeline.expect_firing(&soon);
    timeline.hold(&page, 6 * HOUR);
    timeline.expect_firing(&[&soon[..], &["CassandraDatacenterNotReady", "CassandraMixedVersions"]].concat());

    s.patch(DATACENTER, "dc1", json!({"spec": {"configSecret": "lost"}})).await;
    timeline.hold(&s.page_with(&["datacenter_status", "Valid"], 0.0).await, 6);
    timeline.expect_firing(&[&STILL_DOWN[..], &["CassandraSpecRefused"]].concat());
}

const STILL_DOWN: [&str; 4] =
    ["CassandraNodeDown", "CassandraPodFailing", "CassandraDatacenterNotReady", "CassandraMixedVersions"];

async fn broken_operator(s: &mut Scenario, timeline: &mut Timeline) {
    let role = format!("{RELEASE}.{}", s.namespace);
    let mut rules = items(&s.get("Role", &role).await["rules"]).to_vec();
    rules.retain(|rule| !rule["resources"].to_string().contains("cassandradatacenters/status"));
    s.patch("Role", &role, json!({"rules": rules})).await;
    s.until("the right to be gone", async || {
        s.patch(DATACENTER, "dc1", json!({"spec": {"configSecret": format!("lost-{}", s.log().len())}})).await;
        s.log().contains("is forbidden")
    })
    .await;
    for _ in 0..5 {
        let errors = s.metric("cass_operator_reconcile_errors_total").await;
        timeline
            .hold(&s.page_where("an error", |page| value(page, &["reconcile_errors_total"]) > Some(errors)).await, 4);
    }
    timeline.expect_firing(&[&STILL_DOWN[..], &["CassandraSpecRefused", "CassandraOperatorKeepsFailing"]].concat());
    s.kill_operator();
    timeline.hold("", 7);
    timeline.expect_firing(&["CassandraOperatorHasNoLeader"]);
}

#[test]
fn an_alert_can_be_left_out_and_links_to_its_runbook() {
    let objects =
        rules(json!({"disabled": ["CassandraRepairTooOld"], "runbookUrl": "https://example.com/r"})).objects();
    let spec = &of_kind(&objects, "PrometheusRule")["spec"];
    assert!(names(spec).contains(&"CassandraBackupTooOld") && !names(spec).contains(&"CassandraRepairTooOld"));
    assert_mentions(&spec.to_string(), &["https://example.com/r#cassandranodedown", "> 36 * 3600"]);
    assert_mentions(&rules(json!({"disabled": ["CassandraTypo"]})).stderr, &["there is no alert CassandraTypo"]);
}
