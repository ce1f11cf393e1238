//! Growing and shrinking: nodes, racks and whole datacenters.

use lab::{Allowance, BrokenGossip, What};

use crate::support::*;

fn sized(size: u32) -> Value {
    datacenter(json!({"size": size}))
}

impl Scenario {
    fn system_replicas(&self) -> String {
        self.ring("demo").keyspaces["system_auth"]["dc1"].clone()
    }

    async fn hold_pod(&self, name: &str, held: bool) {
        self.patch("Pod", name, json!({"metadata": {"finalizers": held.then_some(["example.com/hold"])}})).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_growth_is_followed_by_one_cleanup_and_the_logins_follow_the_size() {
    let mut s = Scenario::running(&sized(1)).await;
    s.converge(&sized(3)).await;
    let have_ended =
        async |s: &Scenario| s.list(TASK).await.iter().all(|it| it["status"]["completionTime"].is_string());
    // Not before, since a node's job is run again if the operator dies between beginning and recording it.
    s.until("the tasks", async || have_ended(&s).await).await;
    s.restart_operator(&[]);
    s.reconcile(2).await;
    assert!(have_ended(&s).await);
    assert_eq!((s.jobs("cleanup").len(), s.system_replicas().as_str()), (3, "3"));
    assert!(s.jobs("repair").iter().any(|(_, arguments)| arguments["keyspace"] == "system_auth"));

    s.nodes.stall_jobs(&s.namespace, &pod(0), true);
    s.apply(&annotated(
        annotated(sized(4), "track-cleanup-tasks", "true"),
        "enable-parallel-cleanup-within-rack",
        "true",
    ))
    .await;
    s.until("the others' cleanups", async || s.jobs("cleanup").len() == 6).await;
    let is_recorded = |task: &Value| {
        task["status"]["completionTime"].is_null() && task["status"]["podStatuses"][pod(0)]["jobId"].is_string()
    };
    s.until("the record of the last", async || s.list(TASK).await.iter().any(is_recorded)).await;
    s.restart_operator(&[]);
    s.reconcile(2).await;
    assert_eq!(s.condition("dc1", "ScalingUp").await["status"], "True");
    s.nodes.stall_jobs(&s.namespace, &pod(0), false);
    s.until_condition("dc1", "ScalingUp", "False").await;
    assert_eq!((s.jobs("cleanup").len(), s.list(TASK).await.len()), (7, 5));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_system_keyspaces_are_overridden_by_force() {
    let options = json!({"additional-jvm-opts": ["-Dcassandra.system_distributed_replication=dc1:2"]});
    let sized = |size| datacenter(json!({"size": size, "config": {"jvm-server-options": options}}));
    let s = Scenario::running(&sized(2)).await;
    s.converge(&sized(1)).await;
    s.assert_whole(1).await;
    assert_eq!(s.system_replicas(), "2");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_claim_is_kept_while_gossip_fails_or_is_empty() {
    let s = Scenario::running(&sized(3)).await;
    let (pods, claims) = (s.uids("Pod").await, s.uids(CLAIM).await);
    s.nodes.stall_decommission(&s.namespace, &pod(2), true);
    s.apply(&sized(2)).await;
    s.until("the call", async || {
        s.get("Pod", &pod(2)).await["metadata"]["annotations"][key("decommission-job")].is_string()
    })
    .await;
    for stalled in [true, false] {
        for fault in [BrokenGossip::Error, BrokenGossip::Empty] {
            s.nodes.break_gossip(Some(fault));
            s.nodes.stall_decommission(&s.namespace, &pod(2), stalled);
            s.until_told("dc1", &[if stalled { "handing over" } else { "no peer has reported it as LEFT" }]).await;
            s.reconcile(3).await;
            assert_eq!((&s.uids("Pod").await, &s.uids(CLAIM).await), (&pods, &claims));
        }
    }
    s.nodes.break_gossip(None);
    s.until_ready("dc1").await;
    s.assert_whole(2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_removal_survives_the_loss_of_its_pod_and_of_the_operator() {
    let mut s = Scenario::running(&sized(2)).await;
    s.nodes.stall_decommission(&s.namespace, &pod(1), true);
    s.apply(&sized(1)).await;
    s.until_told("dc1", &["handing over its data"]).await;
    s.delete("Pod", &pod(1)).await;
    s.until("it to be back", async || s.pods_that(What::Up).len() == 3).await;
    s.hold_pod(&pod(1), true).await;
    s.nodes.stall_decommission(&s.namespace, &pod(1), false);

    s.until_field("StatefulSet", RACK, "/spec/replicas", 1).await;
    s.kill_operator();
    s.hold_pod(&pod(1), false).await;
    s.until_gone("Pod", &pod(1)).await;
    assert_eq!(s.list(CLAIM).await.len(), 2);
    s.start_operator(&[]);
    s.until_ready("dc1").await;
    assert_eq!(Vec::from_iter(s.uids(CLAIM).await.into_keys()), [claim(&pod(0))]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_datacenter_recreated_under_the_same_name_keeps_its_new_claims() {
    let manifest = annotated(sized(2), "resource-policy", "delete");
    let s = Scenario::running(&manifest).await;
    s.nodes.allow(Allowance::DataLoss);
    s.delete(DATACENTER, "dc1").await;
    s.until_gone(DATACENTER, "dc1").await;
    s.apply(&manifest).await;
    s.until_ready("dc1").await;
    s.nodes.forbid(Allowance::DataLoss);
    let claims = s.list(CLAIM).await;
    s.reconcile(3).await;
    assert!(claims.len() == 2 && claims.iter().all(|claim| claim["metadata"]["deletionTimestamp"].is_null()));
    s.assert_whole(2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_datacenter_is_rebuilt_and_then_decommissioned_on_delete() {
    let s = Scenario::running(&sized(1)).await;
    s.converge(&annotated(named("dc2", json!({"size": 2})), "decommission-on-delete", "true")).await;
    s.nodes.create_keyspace(&s.namespace, "demo", "shop", &[("dc1", 1), ("dc2", 2)]);
    let rebuild = task("rebuild", "rebuild", json!({"source_datacenter": "dc1"}));
    s.succeed(&merged(rebuild, json!({"spec": {"datacenter": {"name": "dc2"}}}))).await;
    assert_eq!(s.jobs("rebuild").len(), 2);

    s.delete_with(DATACENTER, "dc2", "Foreground").await;
    s.until_told("dc2", &["keyspace shop has 2 replicas", "remove the annotation"]).await;
    assert_eq!(s.ring("demo").members.iter().filter(|member| member.up).count(), 3);
    s.nodes.create_keyspace(&s.namespace, "demo", "shop", &[("dc1", 1)]);
    s.until_gone(DATACENTER, "dc2").await;

    s.assert_whole(1).await;
    assert!(!s.ring("demo").keyspaces["system_auth"].contains_key("dc2"));
    for kind in ["StatefulSet", "Service", CLAIM, "PodDisruptionBudget"] {
        s.until("its objects to go", async || s.uids(kind).await.keys().all(|name| !name.contains("dc2"))).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lone_or_an_orphaned_datacenter_is_not_decommissioned() {
    let leaving = |name| annotated(named(name, json!({})), "decommission-on-delete", "true");
    let s = Scenario::running(&leaving("dc1")).await;
    s.delete(DATACENTER, "dc1").await;
    s.until_gone(DATACENTER, "dc1").await;
    s.until_gone("Pod", "").await;
    assert_eq!(s.list(CLAIM).await.len(), 1);

    s.converge(&leaving("dc1")).await;
    s.converge(&leaving("dc2")).await;
    s.delete_with(DATACENTER, "dc2", "Orphan").await;
    s.until_gone(DATACENTER, "dc2").await;
    assert_eq!(s.ring("demo").members.iter().filter(|member| member.up).count(), 2);
}
