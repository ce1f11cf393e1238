//! Stopping a datacenter, and pausing the operator's work on one.

use lab::{Allowance, What};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_stopped_ring_is_drained_and_comes_back_together() {
    let s = Scenario::running(&three_racks(json!({}))).await;
    let (pods, claims, ids) = (s.uids("Pod").await, s.uids(CLAIM).await, s.host_ids("dc1").await);
    s.nodes.allow(Allowance::Outage);
    s.apply(&three_racks(json!({"stopped": true}))).await;
    s.until_condition("dc1", "Stopped", "True").await;
    assert_eq!((s.list("Pod").await.len(), s.pods_that(What::Drained).len()), (0, 3));
    assert_eq!(s.condition("dc1", "Ready").await["reason"], "Stopped");
    assert_eq!(s.get(DATACENTER, "dc1").await["status"]["cassandraOperatorProgress"], "Ready");

    pods.keys().for_each(|pod| s.nodes.stall_start(&s.namespace, pod, true));
    s.apply(&three_racks(setting("concurrent_reads", 1))).await;
    s.until("three launches at once", async || s.pods_that(What::Launched).len() == 6).await;
    assert_eq!(s.condition("dc1", "Resuming").await["status"], "True");
    pods.keys().for_each(|pod| s.nodes.stall_start(&s.namespace, pod, false));
    s.until_ready("dc1").await;

    assert!(pods.keys().all(|pod| s.nodes.config(&s.namespace, pod).unwrap().contains("concurrent_reads")));
    assert_eq!((s.uids(CLAIM).await, s.host_ids("dc1").await, s.pods_that(What::Launched).len()), (claims, ids, 6));
    assert_eq!(s.condition("dc1", "Resuming").await["status"], "False");
}
