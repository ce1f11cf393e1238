//! Taking over clusters that cass-operator left running, and upgrading this operator.

use std::collections::BTreeMap;

use k8s_openapi::jiff::{SignedDuration, Timestamp};
use lab::What;

use crate::support::*;

const NEWEST: &str = "1.32-three-racks";
const RENAMED: &str = "1.19-renamed-datacenter";
const OLDEST: &str = "1.10-empty-service-name";
const KEPT: [&str; 4] = ["Pod", CLAIM, "Service", "Secret"];

fn manifest(recording: &str) -> Value {
    let path = repository(&format!("tests/recorded/live/{recording}.manifest.yaml"));
    documents(&std::fs::read_to_string(path).unwrap()).remove(0)
}

fn object<'a>(objects: &'a mut [Value], kind: &str, name: &str) -> &'a mut Value {
    objects.iter_mut().find(|it| it["kind"] == kind && it["metadata"]["name"] == name).unwrap()
}

fn amend(objects: &mut [Value], kind: &str, name: &str, patch: Value) {
    json_patch::merge(object(objects, kind, name), &patch);
}

/// Replaces a text wherever it occurs.
fn respell(objects: &mut Vec<Value>, old: &str, new: &str) {
    *objects = serde_json::from_str(&json!(objects).to_string().replace(old, new)).unwrap();
}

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

impl Scenario {
    async fn kept(&self) -> Vec<BTreeMap<String, String>> {
        futures::future::join_all(KEPT.map(|kind| self.uids(kind))).await
    }

    /// Client-side, as the recorded manifests were applied.
    async fn kubectl_apply(&self, manifest: &Value) {
        let output = run(PLANE.kubectl().args(["apply", "-n", &self.namespace, "-f", "-"]), manifest.to_string());
        assert!(output.success, "{}", output.stderr);
        self.until_ready("dc1").await;
    }

    /// Starts the operator, and finds everything as it was.
    async fn take_over(&mut self) {
        let (before, sets, ids) = (self.kept().await, self.uids("StatefulSet").await, self.host_ids("dc1").await);
        let data =
            async |s: &Self| s.list("Secret").await.iter().map(|secret| secret["data"].clone()).collect::<Vec<_>>();
        let secrets = data(self).await;
        self.start_operator(&[]);
        self.until_ready("dc1").await;
        self.until("the objects to settle", async || {
            let is_settled = |set: &Value| {
                set["spec"]["updateStrategy"] == json!({"type": "OnDelete"})
                    && text(&set["spec"]["serviceName"]).ends_with("-all-pods-service")
                    && set["metadata"]["annotations"][key("applied-digest")] != "unknown"
                    && set["status"]["observedGeneration"] == set["metadata"]["generation"]
                    && set["status"]["updatedReplicas"] == set["spec"]["replicas"]
            };
            let live = self.list("StatefulSet").await;
            live.len() == sets.len() && live.iter().all(is_settled) && self.list("PodDisruptionBudget").await.len() == 1
        })
        .await;
        assert_eq!((self.kept().await, data(self).await, self.host_ids("dc1").await), (before, secrets, ids));
        assert!(self.uids("StatefulSet").await.keys().eq(sets.keys()));
        assert_eq!(self.pods_that(What::Launched), [""; 0]);
    }

    async fn hold_lease(&self, holder: &str, seconds_ago: i64) {
        let renewed = Timestamp::now() - SignedDuration::from_secs(seconds_ago);
        let spec = json!({"holderIdentity": format!("{holder}_1"), "leaseDurationSeconds": 3600, "renewTime": format!("{renewed:.6}")});
        let metadata = json!({"name": "b569adb7.cassandra.datastax.com"});
        self.apply(
            &json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": metadata, "spec": spec}),
        )
        .await;
    }
}

async fn moves_over(recording: &str, label: &str) {
    let mut s = Scenario::left_by_cass_operator(recording, |_| {}).await;
    let user = s.get(DATACENTER, "dc1").await;
    s.take_over().await;
    let (pods, dc) = (s.uids("Pod").await, s.get(DATACENTER, "dc1").await);
    assert_eq!((&dc["spec"], &dc["metadata"]["annotations"]), (&user["spec"], &user["metadata"]["annotations"]));
    assert!(
        items(&dc["metadata"]["managedFields"])
            .iter()
            .any(|it| it["manager"] == "manager" && it["subresource"].is_null())
    );
    assert_eq!(s.condition("dc1", "RequiresUpdate").await["status"], "True");
    s.until_condition("dc1", "SystemKeyspacesReplicated", "False").await;

    let mut edited = merged(manifest(recording), json!({"spec": pod_annotations(json!({"example.com/scrape": null}))}));
    s.kubectl_apply(&edited).await;
    s.until("the annotations to go", async || {
        let objects = [s.list("Pod").await, s.list(CLAIM).await, s.list("Service").await].concat();
        let sets = s.list("StatefulSet").await.into_iter().map(|set| set["spec"]["template"].clone());
        sets.chain(objects).all(|object| {
            let annotations = &object["metadata"]["annotations"];
            annotations["example.com/scrape"].is_null() && annotations[key("resource-hash")].is_null()
        })
    })
    .await;
    edited["spec"]["size"] = (pods.len() + 1).into();
    s.kubectl_apply(&edited).await;
    let grown = s.uids("Pod").await;
    assert_eq!((grown.len(), s.replaced(&pods).await), (pods.len() + 1, vec![]));
    assert!(s.list("Pod").await.iter().all(|pod| pod["metadata"]["labels"][key("datacenter")] == label));

    s.kubectl_apply(&merged(edited, json!({"spec": setting("concurrent_reads", 64)}))).await;
    assert_eq!(s.pods_that(What::Drained), Vec::from_iter(grown.into_keys()));
    assert_eq!(s.condition("dc1", "RequiresUpdate").await["status"], "False");
    assert!(s.list("Pod").await.iter().all(|pod| pod["metadata"]["labels"][key("datacenter")] == "dc1"));
    assert!(s.nodes.history().iter().all(|it| !matches!(it.what, What::KeyspaceAltered(_))));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cluster_of_1_32_moves_over() {
    moves_over(NEWEST, "dc1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cluster_of_1_19_moves_over_with_its_names_and_labels() {
    moves_over(RENAMED, "My_Super_Dc").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cluster_of_1_10_moves_over_without_a_service_name() {
    moves_over(OLDEST, "dc1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn objects_are_found_under_names_that_status_does_not_give() {
    // 1.23.0 took an empty status.datacenterName for a name.
    let nameless = |objects: &mut Vec<Value>| {
        respell(objects, "test-dc1-", "test--");
        amend(objects, DATACENTER, "dc1", json!({"status": {"datacenterName": ""}}));
    };
    // Until 1.8, only Services had the cluster's name sanitised.
    let unsanitised = |objects: &mut Vec<Value>| {
        for part in ["-dc1-default-sts", "-superuser"] {
            respell(objects, &format!("test{part}"), &format!("1test{part}"));
        }
        respell(objects, r#""test""#, r#""1test""#);
        respell(objects, r#"\"test\""#, r#"\"1test\""#);
    };
    let without_status =
        |objects: &mut Vec<Value>| amend(objects, DATACENTER, "dc1", json!({"status": {"datacenterName": null}}));
    Scenario::left_by_cass_operator(OLDEST, nameless).await.take_over().await;
    Scenario::left_by_cass_operator(OLDEST, unsanitised).await.take_over().await;
    Scenario::left_by_cass_operator(RENAMED, without_status).await.take_over().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_cass_operator_dropped_or_added_in_the_spec_is_no_edit() {
    let mount = json!({"name": "server-logs", "mountPath": "/logs"});
    let server = |mount: Value, port: Value| json!({"name": "cassandra", "volumeMounts": [mount], "ports": [port]});
    let spec = |server| {
        merged(
            pod_annotations(json!({"checksum/config": "1"})),
            json!({"podTemplateSpec": {"spec": {"containers": [server]}}}),
        )
    };
    let stored = spec(server(mount.clone(), json!({"containerPort": 7, "protocol": "TCP"})));
    let written = spec(server(merged(mount, json!({"readOnly": false})), json!({"containerPort": 7})));
    let mut s =
        Scenario::left_by_cass_operator(OLDEST, |objects| amend(objects, DATACENTER, "dc1", json!({"spec": stored})))
            .await;
    s.take_over().await;
    s.kubectl_apply(&merged(manifest(OLDEST), json!({"spec": written}))).await;
    assert_eq!(s.pods_that(What::Drained), [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_changed_while_cass_operator_holds_its_lease_for_the_namespace() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |_| {}).await;
    let home = Scenario::without_operator(Default::default()).await;
    let rights = chart(RELEASE, &s.namespace, json!({"cassOperatorNamespace": home.namespace})).objects();
    for (name, scope) in [("serves-it", format!("other,{}", s.namespace)), ("serves-another", "other".into())] {
        let container = json!({"name": "manager", "image": "x", "env": [{"name": "WATCH_NAMESPACE", "value": scope}]});
        home.apply(&json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": {"containers": [container]}})).await;
    }
    home.hold_lease("serves-it", 0).await;
    s.apply(&task("flush", "flush", json!({}))).await;
    let before = s.get(DATACENTER, "dc1").await["status"].take();
    let flag = format!("--cass-operator-namespace={}", home.namespace);
    s.start_operator(&[&flag]);
    s.until_warned("CassOperatorRunning", &format!("Leases in namespace {} cannot be read", home.namespace)).await;
    home.grant(&rights).await;
    s.until_warned("CassOperatorRunning", &format!("(serves-it_1) holds its Lease in namespace {}", home.namespace))
        .await;

    // The log so far rightly tells of a missing permission, which would fail the scenario.
    s.restart_operator(&[&flag]);

    // One in the namespace itself counts even though its pod is unknown, and its term has just ended.
    s.hold_lease("gone", 3601).await;
    s.until("both Leases to be known", async || {
        home.hold_lease("serves-another", 0).await;
        s.get(DATACENTER, "dc1").await["status"].to_string().contains("(gone_1)")
    })
    .await;
    s.reconcile(2).await;
    let mut after = s.get(DATACENTER, "dc1").await["status"].take();
    assert_eq!(after["conditions"].as_array_mut().unwrap().pop().unwrap()["type"], "Managed");
    assert_eq!((after, &s.get(TASK, "flush").await["status"]), (before, &Value::Null));
    let is_notice = |write: &lab::AuditEntry| ["events", "cassandradatacenters"].contains(&write.resource.as_str());
    assert!(s.writes().iter().all(is_notice), "{:?}", s.writes());

    s.hold_lease("gone", 3658).await;
    s.until_ready("dc1").await;
    s.until_field(TASK, "flush", "/status/succeeded", 2).await;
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
async fn a_roll_and_a_requested_restart_go_on_with_the_pods_that_are_left() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |_| {}).await;
    let template = json!({"spec": {"terminationGracePeriodSeconds": 121}});
    let halfway = json!({"spec": {"template": template, "updateStrategy": {"rollingUpdate": {"partition": 1}}}});
    let pods = s.uids("Pod").await;
    s.patch("StatefulSet", "test-dc1-default-sts", halfway).await;
    s.until_field("StatefulSet", "test-dc1-default-sts", "/status/updatedReplicas", 1).await;
    s.start_operator(&[]);
    s.until_replaced(&pods).await;
    assert_eq!(s.pods_that(What::Drained), ["test-dc1-default-sts-1", "test-dc1-default-sts-0"]);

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
async fn an_upgrade_that_builds_other_pods_restarts_nothing() {
    let mut s = Scenario::running(&three_racks(json!({}))).await;
    s.let_read(&[]).await;
    let before = s.kept().await;
    let next_release = ["--cassandra-image=next:{version}", "--image-pull-secrets=added", "--image-pull-policy=Always"];
    let preview = run(s.reading().arg("plan").args(next_release), "");
    assert_mentions(
        &preview.stdout,
        &["Held back", r#"containers[cassandra].image: "docker.io"#, r#"-> "next:5.0.4""#],
    );
    assert_eq!(preview.code, Some(0), "{}", preview.stdout);

    let writes = s.writes().len();
    s.restart_operator(&next_release);
    s.until_condition("dc1", "RequiresUpdate", "True").await;
    s.reconcile(2).await;
    assert!(
        s.writes()[writes..].iter().all(|write| write.resource == "cassandradatacenters"),
        "{:?}",
        &s.writes()[writes..]
    );
    assert_eq!(s.kept().await, before);
    s.delete("Pod", &pod_in("a", 0)).await;
    s.until_replaced(&before[0].clone().into_iter().take(1).collect()).await;
    assert_mentions(text(&s.get("Pod", &pod_in("a", 0)).await["spec"]["containers"][0]["image"]), &["k8ssandra"]);
}
