//! One object, kind or namespace never stops another.

use std::sync::Arc;

use k8s_openapi::jiff::Timestamp;
use lab::{ControlPlane, What};

use crate::support::*;

/// The API server accepts this time, and the operator's time type ends a day earlier.
const NEVER: &str = "9999-12-31T23:59:59Z";
const LEASE: &str = "b569adb7.cassandra.datastax.com";
const ALL_NAMESPACES: &str = "--watch-namespace=";

/// Two namespaces on a control plane of their own. The operator of the first has the rights of a cluster-wide install.
async fn two_tenants(crds: &str) -> (Arc<ControlPlane>, Scenario, Scenario) {
    let plane = Arc::new(ControlPlane::start().unwrap());
    plane.install_crds(repository(crds)).unwrap();
    let ours = Scenario::on(plane.clone(), Default::default()).await;
    let theirs = Scenario::on(plane.clone(), Default::default()).await;
    let objects = chart(RELEASE, &ours.namespace, json!({"clusterWide": true})).objects();
    for kind in ["ClusterRole", "ClusterRoleBinding"] {
        kubectl(&plane, &ours, "apply -f-", of_kind(&objects, kind).to_string());
    }
    (plane, ours, theirs)
}

#[track_caller]
fn kubectl(plane: &ControlPlane, s: &Scenario, line: &str, input: impl AsRef<[u8]>) -> String {
    let output = run(plane.kubectl().args(["-n", &s.namespace]).args(line.split(' ')), input);
    assert!(output.success, "{line}: {}", output.stderr);
    output.stdout
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn never_due(name: &str) -> Value {
    merged(task(name, "flush", json!({})), json!({"spec": {"scheduledTime": NEVER}}))
}

fn schedule(task: Value) -> Value {
    let spec = json!({"schedule": "@yearly", "taskDetails": task["spec"]});
    object("control.k8ssandra.io/v1alpha1", "ScheduledTask", "yearly", spec)
}

fn role() -> Value {
    object("cassandra.datastax.com/v1beta1", ROLE, "app", json!({"datacenter": {"name": "absent"}}))
}

fn lease(holder: &str, renewed: &str) -> Value {
    let spec = json!({"holderIdentity": format!("{holder}_1"), "leaseDurationSeconds": 3600, "renewTime": renewed});
    object("coordination.k8s.io/v1", "Lease", LEASE, spec)
}

/// With a config that is nested deeper than serde_json reads.
fn too_deep(manifest: Value) -> String {
    let nest = format!("{}1{}", r#"{"a":"#.repeat(200), "}".repeat(200));
    let manifest = merged(manifest, json!({"spec": {"config": {"cassandra-yaml": "NEST"}}}));
    manifest.to_string().replace(r#""NEST""#, &nest)
}

impl Scenario {
    async fn spoil_status(&self, kind: &str, name: &str) {
        let condition =
            json!({"type": "Odd", "status": "False", "reason": "Odd", "message": "", "lastTransitionTime": NEVER});
        self.patch(kind, &format!("{name}/status"), json!({"status": {"conditions": [condition]}})).await;
    }

    async fn until_event_on(&self, kind: &str, field: &str) {
        self.until(&format!("an event on the {kind} about {field}"), async || {
            self.list("Event").await.iter().any(|event| {
                (text(&event["type"]), text(&event["reason"])) == ("Warning", "Unreadable")
                    && event["involvedObject"]["kind"] == kind
                    && text(&event["message"]).starts_with(&format!("{field}: cannot be read as a time; write"))
            })
        })
        .await;
    }

    async fn until_status_says(&self, kind: &str, name: &str, fragments: &[&str]) {
        self.until(&format!("{kind} {name} to say {fragments:?}"), async || {
            let conditions = self.get(kind, name).await["status"]["conditions"].to_string();
            fragments.iter().all(|fragment| conditions.contains(fragment))
        })
        .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn unreadable_objects_stop_no_other_namespace() {
    let (plane, mut ours, theirs) = two_tenants("crds").await;
    let labelled = json!({"metadata": {"labels": {key("cluster"): "demo"}}});
    let in_status = [
        merged(object("v1", "Service", "odd", json!({"ports": [{"port": 1}]})), labelled.clone()),
        merged(object("policy/v1", "PodDisruptionBudget", "odd", json!({})), labelled.clone()),
        role(),
        object("cassandra.datastax.com/v1beta1", KEYSPACE, "app", json!({"datacenter": {"name": "absent"}})),
        medusa(BACKUP_JOB, "odd", json!({})),
        restore_job("odd", "odd"),
        medusa("MedusaTask", "odd", json!({"operation": "sync"})),
    ];
    for object in &in_status {
        theirs.apply(object).await;
        theirs.spoil_status(text(&object["kind"]), text(&object["metadata"]["name"])).await;
    }
    for object in [never_due("never"), schedule(never_due("")), lease("gone", "9999-12-31T23:59:59.000000Z")] {
        theirs.apply(&object).await;
    }
    // Metadata can be unreadable too, and is all that is watched of Secrets.
    theirs.apply(&secret("odd", json!({"a": "b"}))).await;
    let stamp = json!([
        {"op": "add", "path": "/metadata/managedFields/0/time", "value": NEVER},
        {"op": "add", "path": "/metadata/managedFields/0/manager", "value": "odd"},
    ]);
    assert_eq!(theirs.patch("Secret", "odd", stamp).await["metadata"]["managedFields"][0]["time"], NEVER);
    kubectl(&plane, &theirs, "create -f-", too_deep(named("deep", json!({}))));

    ours.start_operator(&[ALL_NAMESPACES]);
    ours.converge(&datacenter(json!({}))).await;
    ours.succeed(&task("flush", "flush", json!({}))).await;

    for object in &in_status {
        theirs.until_event_on(text(&object["kind"]), "status.conditions[0].lastTransitionTime").await;
    }
    theirs.until_event_on(TASK, "spec.scheduledTime").await;
    theirs.until_event_on("ScheduledTask", "spec.taskDetails.scheduledTime").await;
    theirs.until_event_on("Lease", "spec.renewTime").await;
    // A Lease whose term cannot be read has not run out.
    theirs.until_warned("CassOperatorRunning", "(gone_1)").await;

    ours.apply(&schedule(never_due(""))).await;
    ours.until_status_says("ScheduledTask", "yearly", &["Unreadable", "spec.taskDetails.scheduledTime"]).await;
    // Conditions are the operator's own, so writing them mends this one.
    theirs.until_status_says(ROLE, "app", &["TargetMissing"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unreadable_task_is_not_run_or_deleted_and_holds_up_nothing() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.let_read(&[]).await;
    s.succeed(&task("done", "flush", json!({}))).await;
    s.patch(TASK, "done", json!({"spec": {"scheduledTime": NEVER, "ttlSecondsAfterFinished": 1}})).await;
    s.apply(&never_due("early")).await;
    for command in [&["status", "dc1"][..], &["plan"]] {
        let output = run(s.reading().args(command), "");
        assert!(output.success, "{command:?}: {}", output.stderr);
    }
    s.until_status_says(TASK, "early", &["Unreadable", "spec.scheduledTime", "before the year 9999"]).await;

    // Once this one has expired, so would the first have.
    let later = merged(task("later", "flush", json!({})), json!({"spec": {"ttlSecondsAfterFinished": 1}}));
    s.apply(&later).await;
    s.until_gone(TASK, "later").await;
    assert_eq!(s.jobs("flush").len(), 2);
    assert_eq!(s.get(TASK, "done").await["status"]["conditions"][0]["reason"], "Complete");
    assert_eq!(s.condition("dc1", "Ready").await["status"], "True");

    s.succeed(&task("early", "flush", json!({}))).await;
    assert_eq!(s.jobs("flush").len(), 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_datacenter_with_an_unreadable_object_is_not_ready_and_is_left_alone() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.spoil_status("Service", "demo-dc1-service").await;
    s.until_told("dc1", &["Service demo-dc1-service", "status.conditions[0].lastTransitionTime", "remove it"]).await;
    let (writes, pods) = (s.writes().len(), s.uids("Pod").await);
    s.apply(&datacenter(setting("concurrent_reads", 64))).await;
    s.reconcile(2).await;
    let is_notice = |write: &lab::AuditEntry| write.resource == "events" || write.subresource == "status";
    assert!(s.writes()[writes..].iter().all(is_notice), "{:?}", &s.writes()[writes..]);
    assert!(s.metrics().await.contains(r#"condition="Ready"} 0"#));

    s.patch("Service", "demo-dc1-service/status", json!({"status": {"conditions": null}})).await;
    s.until_replaced(&pods).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_finished_restore_whose_end_is_unreadable_is_not_run_again() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    let finished = s.succeed(&restore_job("back", "first")).await["finishTime"].take();
    s.write_rows("newer");
    s.patch(RESTORE_JOB, "back/status", json!({"status": {"finishTime": NEVER}})).await;
    s.until_told("dc1", &["MedusaRestoreJob back", "status.finishTime"]).await;
    s.patch(RESTORE_JOB, "back/status", json!({"status": {"finishTime": finished}})).await;
    s.until_ready("dc1").await;
    s.assert_rows(RACK, "newer");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_datacenter_that_is_nested_too_deep_is_not_ready_and_stops_no_other() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.let_read(&[]).await;
    let other = named("other", json!({"clusterName": "other"}));
    s.converge(&other).await;
    let edit = |patch: String| kubectl(&PLANE, &s, &format!("patch cassdc dc1 --type=merge -p {patch}"), "");
    edit(too_deep(json!({})));
    let output = run(s.reading().args(["status", "other"]), "");
    assert!(output.success, "{}", output.stderr);
    kubectl(&PLANE, &s, "wait cassdc/dc1 --for=condition=Ready=false --timeout=120s", "");
    s.until_warned("InvalidSpec", "spec.config: is nested").await;
    s.converge(&merged(other, json!({"spec": {"size": 2}}))).await;

    edit(json!({"spec": {"config": null}}).to_string());
    s.until_ready("dc1").await;
    assert_eq!(s.pods_that(What::Drained), [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unreadable_spec_ends_neither_a_job_nor_a_decommission() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    let second = annotated(with_medusa("dc2", json!({"size": 1})), "decommission-on-delete", "true");
    s.converge(&second).await;
    s.apply(&merged(second.clone(), json!({"spec": {"maxUnavailable": 99_999_999_999_u64}}))).await;
    s.until_told("dc2", &["spec.maxUnavailable"]).await;
    s.apply(&medusa(BACKUP_JOB, "backup", json!({"cassandraDatacenter": "dc2"}))).await;
    s.until_status_says(BACKUP_JOB, "backup", &["spec.maxUnavailable"]).await;
    assert_eq!(s.get(BACKUP_JOB, "backup").await["status"]["finishTime"], Value::Null);

    s.delete(DATACENTER, "dc2").await;
    s.until_told("dc2", &["spec.maxUnavailable"]).await;
    s.patch(DATACENTER, "dc2", json!({"spec": {"maxUnavailable": null}})).await;
    s.until_gone(DATACENTER, "dc2").await;
    assert_eq!(s.ring("demo").members.len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn datacenters_are_served_without_the_other_crds_and_each_kind_works_once_it_has_one() {
    let (plane, mut s, _) = two_tenants("crds/cassandra.datastax.com.yaml").await;
    kubectl(
        &plane,
        &s,
        "delete crd cassandraroles.cassandra.datastax.com cassandrakeyspaces.cassandra.datastax.com",
        "",
    );
    s.start_operator(&[ALL_NAMESPACES]);
    s.converge(&with_medusa("dc1", json!({}))).await;
    let missing = ["cassandratasks", "scheduledtasks", "medusabackupjobs", "cassandraroles", "cassandrakeyspaces"];
    for resource in missing {
        assert_mentions(&s.log(), &[&format!("does not serve {resource}; run `cassandra-operator crds")]);
    }
    // The cleanup after a scale-up is a task.
    s.apply(&with_medusa("dc1", json!({"size": 3}))).await;
    s.until_told("dc1", &["does not serve cassandratasks"]).await;
    s.assert_whole(3).await;

    plane.install_crds(repository("crds")).unwrap();
    s.until_ready("dc1").await;
    s.succeed(&task("flush", "flush", json!({}))).await;
    s.succeed(&medusa(BACKUP_JOB, "first", json!({}))).await;
    s.apply(&schedule(task("", "flush", json!({})))).await;
    s.until_status_says("ScheduledTask", "yearly", &["Scheduled"]).await;
    s.declare(&role(), "TargetMissing").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lease_counts_in_another_namespace_only_if_its_holder_has_rights_there() {
    let (_plane, mut ours, theirs) = two_tenants("crds").await;
    // Without WATCH_NAMESPACE, cass-operator serves every namespace.
    theirs.apply(&object("v1", "Pod", "manager", json!({"containers": [{"name": "manager", "image": "x"}]}))).await;
    theirs.apply(&lease("manager", &format!("{:.6}", Timestamp::now()))).await;
    theirs.apply(&datacenter(json!({}))).await;
    ours.start_operator(&[ALL_NAMESPACES]);
    ours.converge(&datacenter(json!({}))).await;
    theirs.until_warned("CassOperatorRunning", "(manager_1)").await;
    assert_eq!(theirs.list("StatefulSet").await, Vec::<Value>::new());

    let role = format!("{RELEASE}.{}", ours.namespace);
    let binding = json!({
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "RoleBinding",
        "metadata": {"name": "cass-operator"},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": role},
        "subjects": [{"kind": "ServiceAccount", "name": "default", "namespace": theirs.namespace}],
    });
    ours.apply(&binding).await;
    ours.until("the Lease to count", async || {
        ours.reconcile(1).await;
        ours.get(DATACENTER, "dc1").await["status"].to_string().contains("(manager_1)")
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lease_without_a_pod_holds_up_a_takeover_only_if_cass_operator_may_be_there() {
    let (_plane, mut ours, theirs) = two_tenants("crds").await;
    ours.load("1.10-empty-service-name", |_| {}).await;
    theirs.apply(&lease("unknown", &format!("{:.6}", Timestamp::now()))).await;
    ours.start_operator(&[ALL_NAMESPACES]);
    ours.until_warned("CassOperatorRunning", "(unknown_1)").await;
    ours.restart_operator(&[ALL_NAMESPACES, "--cass-operator-namespace=elsewhere"]);
    ours.until_condition("dc1", "Managed", "True").await;
    ours.until_ready("dc1").await;
}
