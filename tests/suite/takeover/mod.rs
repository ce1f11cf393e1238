//! Taking over clusters that cass-operator left running, and upgrading this operator.

mod midway;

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
async fn an_annotation_that_cass_operator_never_removed_goes_and_another_writers_stays() {
    let removed = json!({"spec": pod_annotations(json!({"example.com/scrape": null}))});
    let mut s = Scenario::left_by_cass_operator(RENAMED, |objects| amend(objects, DATACENTER, "dc1", removed)).await;
    let injected = json!({"metadata": {"annotations": {"example.com/injected": "yes"}}});
    for pod in s.list("Pod").await {
        assert!(pod["metadata"]["annotations"]["example.com/scrape"].is_string());
        s.request("PATCH", "Pod", text(&pod["metadata"]["name"]), "merge-patch+json", &injected).await.unwrap();
    }
    s.take_over().await;
    s.until("the annotation to go", async || {
        let templates = s.list("StatefulSet").await.into_iter().map(|set| set["spec"]["template"].clone());
        templates.chain(s.list("Pod").await).all(|it| it["metadata"]["annotations"]["example.com/scrape"].is_null())
    })
    .await;
    assert!(s.list("Pod").await.iter().all(|pod| pod["metadata"]["annotations"]["example.com/injected"] == "yes"));
    assert_eq!(s.pods_that(What::Drained), [""; 0]);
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
async fn members_are_started_while_the_adoption_is_refused() {
    let mut s = Scenario::left_by_cass_operator(OLDEST, |_| {}).await;
    let resource = |kind: &str, spec: Value| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": s.namespace}, "spec": spec});
    let rule =
        json!({"apiGroups": ["apps"], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["statefulsets"]});
    let here = json!({"matchLabels": {"kubernetes.io/metadata.name": s.namespace}});
    let policy = json!({
        "matchConstraints": {"resourceRules": [rule], "namespaceSelector": here},
        "validations": [{"expression": "false", "message": "StatefulSets are frozen"}],
    });
    let binding = json!({"policyName": s.namespace, "validationActions": ["Deny"]});
    let freeze = [resource("ValidatingAdmissionPolicy", policy), resource("ValidatingAdmissionPolicyBinding", binding)];
    let freeze = json!({"apiVersion": "v1", "kind": "List", "items": freeze}).to_string();
    assert!(run(PLANE.kubectl().args(["apply", "-f", "-"]), &freeze).success);
    s.until("the policy to be in force", async || {
        let edit = json!({"spec": {"minReadySeconds": 1}});
        s.request("PATCH", "StatefulSet", "test-dc1-default-sts?dryRun=All", "merge-patch+json", &edit).await.is_err()
    })
    .await;

    let lost = "test-dc1-default-sts-1";
    s.delete("Pod", lost).await;
    s.start_operator(&[]);
    s.until("the lost node to be back", async || s.pods_that(What::Up) == [lost]).await;
    let dc = s.get(DATACENTER, "dc1").await;
    let managed = items(&dc["status"]["conditions"]).iter().find(|it| it["type"] == "Managed").unwrap();
    assert_eq!(managed["status"], "False");
    assert_mentions(text(&managed["message"]), &["test-dc1-default-sts", "StatefulSets are frozen"]);

    assert!(run(PLANE.kubectl().args(["delete", "-f", "-"]), &freeze).success);
    s.until_condition("dc1", "Managed", "True").await;
    s.until_ready("dc1").await;
    assert_eq!(s.pods_that(What::Drained), [lost]);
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
