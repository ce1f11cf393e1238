//! What deleting a datacenter does, by its resource policy.

use std::collections::BTreeMap;

use lab::{Allowance, What};

use crate::support::*;

const KINDS: [&str; 6] = ["Pod", "StatefulSet", "Service", CLAIM, "PodDisruptionBudget", "Secret"];

fn with_policy(policy: &str) -> Value {
    annotated(datacenter(json!({"size": 2})), "resource-policy", policy)
}

impl Scenario {
    async fn until_policy(&self, policy: &str) {
        self.until_field(DATACENTER, "dc1", "/status/resourcePolicy", policy).await;
    }

    async fn everything(&self) -> Vec<BTreeMap<String, String>> {
        futures::future::join_all(KINDS.map(|kind| self.uids(kind))).await
    }

    /// Returns once the garbage collector has dealt with the datacenter's dependents.
    async fn delete_datacenter(&self, propagation: &str) {
        let dc = self.get(DATACENTER, "dc1").await;
        let owner =
            json!({"apiVersion": dc["apiVersion"], "kind": DATACENTER, "name": "dc1", "uid": dc["metadata"]["uid"]});
        let metadata = json!({"name": "witness", "ownerReferences": [owner]});
        self.apply(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})).await;
        self.delete_with(DATACENTER, "dc1", propagation).await;
        self.until_gone(DATACENTER, "dc1").await;
        self.until_field("ConfigMap", "witness", "/metadata/ownerReferences", Value::Null).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn by_default_the_data_stays_and_the_same_ring_comes_back() {
    let manifest = datacenter(json!({"size": 3, "racks": racks(&["a", "b"])}));
    let s = Scenario::running(&manifest).await;
    s.until_policy("none").await;
    let (claims, secrets, ids) = (s.uids(CLAIM).await, s.uids("Secret").await, s.host_ids("dc1").await);
    s.nodes.allow(Allowance::Outage);
    s.delete_datacenter("Background").await;
    s.until_gone("Pod", "").await;
    assert_eq!(s.pods_that(What::Drained).len(), 3);

    for (misfit, says) in [
        (json!({"size": 2}), ["spec.size", "set it to 3"]),
        (json!({"racks": racks(&["a"])}), ["spec.racks", "list that rack"]),
        (json!({"clusterName": "other"}), ["spec.clusterName", "use that name"]),
    ] {
        s.apply(&annotated(merged(manifest.clone(), json!({"spec": misfit})), "resource-policy", "delete")).await;
        s.until_policy("delete").await;
        s.until_told("dc1", &says).await;
        assert!(s.list("StatefulSet").await.is_empty());
        s.delete_datacenter("Background").await;
    }
    s.converge(&manifest).await;
    assert_eq!((s.uids(CLAIM).await, s.uids("Secret").await, s.host_ids("dc1").await), (claims, secrets, ids));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_kept_keeps_running_and_is_adopted_again() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let before = s.everything().await;
    for (policy, propagation) in
        [("keep", "Background"), ("keep", "Foreground"), ("none", "Orphan"), ("delete", "Orphan")]
    {
        s.converge(&with_policy(policy)).await;
        s.until_policy(policy).await;
        s.delete_datacenter(propagation).await;
        assert_eq!(s.everything().await, before, "{policy}, {propagation}");
    }
    s.converge(&datacenter(json!({"size": 2}))).await;
    s.until_policy("none").await;
    assert_eq!((s.everything().await, s.pods_that(What::Launched).len()), (before, 2));
    s.delete_datacenter("Foreground").await;
    s.until_gone("Pod", "").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unknown_policy_warns_and_deletes_nothing_even_with_a_refused_spec() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let before = s.everything().await;
    s.apply(&merged(with_policy("Delete"), json!({"spec": {"storageConfig": storage("1Gi")}}))).await;
    s.until_warned("IgnoredField", "use none, keep or delete").await;
    s.until_policy("keep").await;
    s.delete_datacenter("Foreground").await;
    assert_eq!(s.everything().await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn delete_takes_the_claims_that_are_provably_this_datacenters() {
    let upstreams = annotated(datacenter(json!({"size": 2})), "delete-pvc", "true");
    for (manifest, propagation) in [(with_policy("delete"), "Background"), (upstreams, "Foreground")] {
        let s = Scenario::running(&manifest).await;
        s.converge(&named("dc2", json!({"clusterName": "other"}))).await;
        let original = s.get(CLAIM, &claim(&pod(0))).await;
        let copy =
            json!({"metadata": {"name": "copy", "labels": original["metadata"]["labels"]}, "spec": original["spec"]});
        s.apply(&merged(copy, json!({"apiVersion": "v1", "kind": CLAIM}))).await;
        s.until_policy("delete").await;
        s.nodes.allow(Allowance::DataLoss);
        s.delete_datacenter(propagation).await;
        s.until_gone(CLAIM, &claim(&pod(0))).await;
        s.until_gone(CLAIM, &claim(&pod(1))).await;
        assert_eq!(Vec::from_iter(s.uids(CLAIM).await.into_keys()), ["copy", "server-data-other-dc2-default-sts-0"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_operators_default_yields_to_annotations_and_other_finalizers_stay() {
    let mut s = Scenario::without_operator(Default::default()).await;
    s.start_operator(&["--default-resource-policy=delete"]);
    let manifest = merged(datacenter(json!({})), json!({"metadata": {"finalizers": ["example.com/theirs"]}}));
    s.converge(&manifest).await;
    s.until_policy("delete").await;
    s.apply(&annotated(manifest, "delete-pvc", "false")).await;
    s.until_policy("none").await;
    s.until_field(DATACENTER, "dc1", "/metadata/finalizers", json!(["example.com/theirs"])).await;
    assert_eq!(s.get(DATACENTER, "dc1").await["metadata"]["generation"], 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn deleting_a_namespace_never_hangs() {
    let mut by_default = Scenario::running(&datacenter(json!({}))).await;
    by_default.kill_operator();

    // This operator runs elsewhere, and so outlives the namespace.
    let s = Scenario::without_operator(Default::default()).await;
    let home = Scenario::without_operator(Default::default()).await;
    let cluster_wide = chart(RELEASE, &home.namespace, json!({"clusterWide": true})).objects();
    for object in ["ClusterRole", "ClusterRoleBinding"].map(|kind| of_kind(&cluster_wide, kind)) {
        assert!(run(PLANE.kubectl().args(["apply", "-f-"]), object.to_string()).success);
    }
    let _operator = s.spawn_operator(&home.kubeconfig(RELEASE), &[]);
    s.converge(&with_policy("delete")).await;
    s.apply(&merged(with_policy("delete"), json!({"spec": {"configSecret": "absent"}}))).await;
    s.apply(&annotated(named("unreadable", json!({"maxUnavailable": 99_999_999_999_u64})), "delete-pvc", "true")).await;
    s.until_field(DATACENTER, "unreadable", "/metadata/finalizers/0", "finalizer.cassandra.datastax.com").await;

    for s in [&by_default, &s] {
        s.nodes.allow(Allowance::DataLoss);
        s.delete("Namespace", &s.namespace).await;
    }
    by_default.until_gone("Namespace", &by_default.namespace).await;
    s.until_gone("Namespace", &s.namespace).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_api_server_refuses_to_delete_a_protected_datacenter_but_not_its_namespace() {
    let s = Scenario::without_operator(Default::default()).await;
    let is_policy = |object: &Value| text(&object["kind"]).starts_with("ValidatingAdmissionPolicy");
    let objects = |values| chart(RELEASE, &s.namespace, values).objects().into_iter().filter(is_policy);
    assert_eq!(objects(json!({"deletionProtection": {"enabled": false}})).count(), 0);
    for object in objects(json!({})) {
        assert!(run(PLANE.kubectl().args(["apply", "-f-"]), object.to_string()).success);
    }
    s.apply(&annotated(datacenter(json!({})), "deletion-protection", "true")).await;
    s.apply(&named("dc2", json!({}))).await;
    s.until("the refusal", async || {
        let answer = s.request("DELETE", DATACENTER, "dc1", "json", &json!({"dryRun": ["All"]})).await;
        answer.is_err_and(|error| error.to_string().contains("remove the annotation"))
    })
    .await;
    s.delete(DATACENTER, "dc2").await;
    s.delete("Namespace", &s.namespace).await;
    s.until_gone("Namespace", &s.namespace).await;
}
