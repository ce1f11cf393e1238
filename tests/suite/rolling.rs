//! Rolling updates, and the gate that each restart passes.

use lab::{Allowance, What};

use crate::support::*;

fn abc() -> [String; 3] {
    ["a", "b", "c"].map(|rack| pod_in(rack, 0))
}

fn changed(spec: Value) -> Value {
    merged(setting("concurrent_reads", 64), spec)
}

impl Scenario {
    fn restarted(&self) -> Vec<String> {
        self.pods_that(What::Drained)
    }

    /// Keeps the pod's next start from finishing, or lets it.
    fn stall(&self, pod: &str, stalled: bool) {
        self.nodes.stall_start(&self.namespace, pod, stalled);
    }

    async fn until_launches(&self, count: usize) {
        self.until(&format!("{count} launches"), async || self.pods_that(What::Launched).len() == count).await;
    }

    fn runs_with(&self, pod: &str, fragment: &str) -> bool {
        self.nodes.config(&self.namespace, pod).is_some_and(|config| config.contains(fragment))
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn pods_are_evicted_rack_by_rack_after_min_ready_seconds() {
    let spec = json!({"size": 4, "racks": racks(&["a", "b"]), "minReadySeconds": 2});
    let s = Scenario::running(&datacenter(spec.clone())).await;
    let (ids, seen) = (s.host_ids("dc1").await, s.nodes.history().len());
    s.apply(&datacenter(changed(spec))).await;
    s.until_condition("dc1", "Updating", "True").await;
    s.until_ready("dc1").await;

    let order = [pod_in("a", 0), pod_in("a", 1), pod_in("b", 0), pod_in("b", 1)];
    assert_eq!(s.restarted(), order);
    assert!(order.iter().all(|pod| s.runs_with(pod, "concurrent_reads")));
    let mut steps = s.nodes.history().split_off(seen);
    steps.retain(|step| matches!(step.what, What::Drained | What::Up));
    for pair in steps[1..].chunks_exact(2) {
        assert_eq!([&pair[0].what, &pair[1].what], [&What::Up, &What::Drained]);
        assert!((pair[1].at - pair[0].at).as_secs() >= 2);
    }
    assert!(s.writes().iter().all(|write| write.verb != "delete"));
    assert_eq!((s.host_ids("dc1").await, &s.condition("dc1", "Updating").await["status"]), (ids, &json!("False")));
}

#[tokio::test(flavor = "multi_thread")]
async fn max_unavailable_applies_once_one_pod_has_shown_the_change_to_work() {
    let spec = json!({"size": 4, "maxUnavailable": "50%"});
    let s = Scenario::running(&datacenter(spec.clone())).await;
    (0..4).for_each(|ordinal| s.stall(&pod(ordinal), true));
    s.apply(&datacenter(changed(spec))).await;
    for (launches, down) in [(5, vec![pod(0)]), (7, vec![pod(1), pod(2)])] {
        s.until_launches(launches).await;
        s.reconcile(3).await;
        let members = s.ring("demo").members.into_iter();
        assert_eq!(members.filter(|member| !member.up).map(|member| member.pod).collect::<Vec<_>>(), down);
        s.stall(&pod(0), false);
    }
    (0..4).for_each(|ordinal| s.stall(&pod(ordinal), false));
    s.until_ready("dc1").await;
    assert_eq!(s.restarted().len(), 4);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_roll_that_is_paused_does_not_keep_the_nodes_from_learning_the_new_seeds() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let loaded = async || s.get(DATACENTER, "dc1").await["status"]["loadedSeeds"].clone();
    s.until("the seeds to be loaded", async || loaded().await.is_string()).await;
    let (before, edited) = (loaded().await, datacenter(changed(json!({"size": 2}))));
    s.stall(&pod(0), true);
    s.apply(&edited).await;
    s.until_launches(3).await;
    s.apply(&annotated(edited, "reconciliation-policy", "skip")).await;
    s.reconcile(2).await;
    s.stall(&pod(0), false);
    s.until("the new seeds to be loaded", async || loaded().await != before).await;
    assert_eq!(s.restarted(), [pod(0)]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_edit_takes_down_one_pod_and_reverting_it_heals() {
    let s = Scenario::running(&three_racks(json!({}))).await;
    let (pods, [a, b, _]) = (s.uids("Pod").await, abc());
    for (edit, cause) in [
        (json!({"serverImage": "no-such-image"}), "ImagePullBackOff"),
        (setting("no_such_setting", 1), "Cassandra exited"),
        (json!({"resources": {"requests": {"cpu": 5000}}}), "Insufficient cpu"),
    ] {
        s.apply(&three_racks(edit)).await;
        s.until_told("dc1", &[&a, cause]).await;
        s.reconcile(3).await;
        s.converge(&three_racks(json!({}))).await;
        assert_eq!(s.replaced(&pods).await, [&*a]);
    }

    // A pod of another rack that is lost meanwhile comes back as it was.
    s.apply(&three_racks(json!({"serverImage": "no-such-image"}))).await;
    s.until_told("dc1", &["ImagePullBackOff"]).await;
    s.nodes.allow(Allowance::Outage);
    s.delete("Pod", &b).await;
    s.until("it to be back", async || s.pods_that(What::Up).ends_with(std::slice::from_ref(&b))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn edits_in_mid_roll_fold_into_it_and_never_cancel_it() {
    let s = Scenario::running(&three_racks(json!({}))).await;
    let [a, b, c] = abc();
    s.stall(&b, true);
    s.apply(&three_racks(setting("concurrent_reads", 1))).await;
    s.until_launches(5).await;
    let note = pod_annotations(json!({"note": "1"}));
    s.apply(&three_racks(merged(setting("concurrent_reads", 1), note.clone()))).await;
    s.until_field("Pod", &c, "/metadata/annotations/note", "1").await;
    s.until_condition("dc1", "Updating", "True").await;
    assert_eq!(s.condition("dc1", "Updating").await["message"], "Pods yet to restart: 1");

    s.apply(&three_racks(merged(setting("concurrent_reads", 2), note))).await;
    s.until_launches(6).await;
    s.stall(&b, false);
    s.until_ready("dc1").await;
    assert!(abc().iter().all(|pod| s.runs_with(pod, r#""concurrent_reads":2"#)));
    assert_eq!(s.pods_that(What::Up)[3..], [&*a, &b, &a, &c]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_is_down_closes_the_gate_unless_disregarded_or_overridden() {
    let s = Scenario::running(&three_racks(json!({}))).await;
    let [a, b, c] = abc();
    s.stall(&a, true);
    s.apply(&three_racks(changed(json!({})))).await;
    let id = &s.host_ids("dc1").await[&a];
    s.until_told("dc1", &[&format!("Rack b waits: {a} is not up"), id, "disregard-nodes"]).await;
    s.reconcile(3).await;
    assert_eq!(s.restarted(), [&*a]);

    s.nodes.allow(Allowance::Outage);
    s.apply(&three_racks(changed(json!({"forceUpgradeRacks": ["c"]})))).await;
    s.until("the forced rack", async || s.pods_that(What::Up).len() == 4).await;
    s.reconcile(3).await;
    assert_eq!(s.restarted(), [&*a, &c]);

    s.apply(&annotated(three_racks(changed(json!({}))), "disregard-nodes", id.as_str())).await;
    s.until("the last rack", async || s.restarted() == [&*a, &c, &b]).await;

    s.stall(&a, false);
    s.until_ready("dc1").await;
    s.apply(&annotated(three_racks(json!({})), "disregard-nodes", id.as_str())).await;
    s.until_told("dc1", &[&format!("{a} is up; remove it from the annotation")]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn pods_that_serve_are_not_restarted_while_the_operator_cannot_see_them() {
    let spec = json!({"size": 2, "managementApiAuth": crate::security::management_tls()});
    let s = Scenario::new().await;
    crate::security::apply_tls_secrets(&s).await;
    s.converge(&datacenter(spec.clone())).await;
    let (pods, server) = (s.uids("Pod").await, s.get("Secret", "server").await);
    // The new client certificate is one that the running pods do not trust.
    crate::security::apply_tls_secrets(&s).await;
    s.patch("Secret", "server", json!({"data": server["data"]})).await;
    s.until_told("dc1", &["managementApiAuth"]).await;
    s.apply(&datacenter(changed(spec))).await;
    s.until_told("dc1", &["Rack default waits"]).await;
    s.reconcile(3).await;
    assert_eq!(s.uids("Pod").await, pods);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_of_the_config_secret_rolls() {
    let s = Scenario::new().await;
    let settings = |tokens| secret("settings", json!({"config": json!({"cassandra-yaml": {"x": tokens}}).to_string()}));
    s.apply(&settings(1)).await;
    s.converge(&datacenter(json!({"size": 2, "configSecret": "settings"}))).await;
    let pods = s.uids("Pod").await;
    s.apply(&settings(2)).await;
    s.until_replaced(&pods).await;
    assert!(pods.keys().all(|pod| s.runs_with(pod, r#""x":2"#)));
    s.converge(&datacenter(merged(setting("x", 3), json!({"size": 2})))).await;
    assert!(pods.keys().all(|pod| s.runs_with(pod, r#""x":3"#)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restart_request_acts_once_and_is_armed_by_removing_it() {
    let requested = |wanted| datacenter(json!({"size": 2, "rollingRestartRequested": wanted}));
    let s = Scenario::running(&requested(true)).await;
    assert!(s.restarted().is_empty());
    s.converge(&requested(false)).await;
    s.apply(&requested(true)).await;
    s.until_condition("dc1", "RollingRestart", "True").await;
    s.until_ready("dc1").await;
    s.converge(&merged(requested(true), json!({"spec": {"minReadySeconds": 1}}))).await;
    s.patch(DATACENTER, "dc1/status", json!([{"op": "remove", "path": "/status"}])).await;
    s.until_ready("dc1").await;
    s.reconcile(2).await;
    assert_eq!(s.restarted(), [pod(0), pod(1)]);
    assert_eq!(s.get(DATACENTER, "dc1").await["spec"]["rollingRestartRequested"], true);
}

#[tokio::test(flavor = "multi_thread")]
async fn kubectl_rollout_restart_is_a_request_too() {
    let stamp = pod_annotations(json!({"kubectl.kubernetes.io/restartedAt": "2020-01-01T00:00:00Z"}));
    for spec in [json!({}), stamp] {
        let s = Scenario::running(&datacenter(spec.clone())).await;
        let pods = s.uids("Pod").await;
        assert!(run(PLANE.kubectl().args(["-n", &s.namespace, "rollout", "restart", "statefulset", RACK]), "").success);
        s.until_replaced(&pods).await;
        s.converge(&datacenter(merged(spec, json!({"additionalLabels": {"a": "b"}})))).await;
        assert_eq!(s.restarted(), [pod(0)]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn another_rendering_is_held_until_it_is_asked_for() {
    let manifest = datacenter(json!({"size": 2}));
    let mut s = Scenario::running(&manifest).await;
    let pods = s.uids("Pod").await;
    let logger = "/spec/template/spec/containers/1/image";
    let old = s.get("StatefulSet", RACK).await.pointer(logger).unwrap().clone();
    s.restart_operator(&["--system-logger-image=second"]);
    s.until_condition("dc1", "RequiresUpdate", "True").await;
    s.patch("StatefulSet", RACK, json!([{"op": "replace", "path": logger, "value": "by-hand"}])).await;
    s.until_field("StatefulSet", RACK, logger, old).await;
    s.converge(&datacenter(json!({"size": 3, "additionalLabels": {"a": "b"}}))).await;
    assert!(s.replaced(&pods).await.is_empty());

    let once = annotated(datacenter(json!({"size": 3})), "autoupdate-spec", "once");
    s.apply(&once).await;
    s.until_replaced(&pods).await;
    s.until_field(DATACENTER, "dc1", "/status/servedRequests", json!(["autoupdate-spec"])).await;
    s.restart_operator(&["--system-logger-image=third"]);
    s.until_condition("dc1", "RequiresUpdate", "True").await;
    assert_eq!(s.restarted().len(), 3);

    s.converge(&merged(once, json!({"spec": changed(json!({}))}))).await;
    assert!(s.list("Pod").await.iter().all(|pod| pod["spec"]["containers"][1]["image"] == "third"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pod_whose_cassandra_died_is_recovered() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let (mut pods, ids) = (s.uids("Pod").await, s.host_ids("dc1").await);
    s.nodes.kill(&s.namespace, &pod(1));
    let survivor = pods.remove(&pod(0)).unwrap();
    s.until_replaced(&pods).await;
    assert_eq!((&s.uids("Pod").await[&pod(0)], s.host_ids("dc1").await), (&survivor, ids));
}
