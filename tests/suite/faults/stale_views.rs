//! Caches that lag or go back in time, and calls that arrive late.

use hyper::Method;
use lab::{Allowance, Treatment, What};

use super::trial::{Operation, Trial};
use crate::support::*;

const CLAIMS: &str = "persistentvolumeclaims";

impl Trial {
    /// Has the operator see the past of these UIDs again, up to just before they were gone.
    fn replay(&self, resource: &str, uids: &[String]) {
        let is_wanted = |event: &Value| {
            event["type"] != "DELETED" && uids.iter().any(|uid| event["object"]["metadata"]["uid"] == *uid)
        };
        assert!(self.proxy.replay(resource, is_wanted) > 0);
    }

    async fn living(&self, kind: &str) -> Vec<String> {
        let mut all = self.s.list(kind).await;
        all.retain(|object| object["metadata"]["deletionTimestamp"].is_null());
        all.iter().map(|object| text(&object["metadata"]["uid"]).into()).collect()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_deletion_of_a_predecessor_is_not_carried_out_on_its_successor() {
    let mut trial = Trial::new().await;
    trial.prepare(Operation::Delete).await;
    let predecessor = trial.living(DATACENTER).await;
    trial.begin(Operation::Delete).await;
    trial.s.until("the deletion", async || trial.is_over(Operation::Delete).await).await;
    trial.prepare(Operation::Delete).await;
    let (s, claims, pods) = (&trial.s, trial.living(CLAIM).await, trial.living("Pod").await);
    s.nodes.forbid(Allowance::DataLoss);

    let before = s.metric("cass_operator_reconciles_total").await;
    trial.replay("cassandradatacenters", &predecessor);
    s.until("the old one to be looked at", async || s.metric("cass_operator_reconciles_total").await > before + 1.0)
        .await;
    assert_eq!((&trial.living(CLAIM).await, &trial.living("Pod").await), (&claims, &pods));
    s.reconcile(2).await;
    s.until_ready("dc1").await;
    assert_eq!((trial.living(CLAIM).await, trial.living("Pod").await), (claims, pods));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_is_not_taken_for_the_one_that_left_under_its_name() {
    let trial = Trial::new().await;
    let (s, sized) = (&trial.s, |size| datacenter(json!({"size": size})));
    s.converge(&sized(2)).await;
    let past = [trial.living(DATACENTER).await, trial.living(CLAIM).await, trial.living("Pod").await].concat();
    // The cache keeps the claim that has left, and never learns of the next one but through the operator's own writes.
    s.nodes.stall_decommission(&s.namespace, &pod(1), true);
    s.apply(&sized(1)).await;
    s.until_told("dc1", &["handing over"]).await;
    trial.proxy.lag(CLAIMS, true);
    s.nodes.stall_decommission(&s.namespace, &pod(1), false);
    s.until_gone(CLAIM, &claim(&pod(1))).await;
    s.apply(&sized(2)).await;
    s.reconcile(3).await;
    trial.proxy.lag(CLAIMS, false);
    s.until_ready("dc1").await;

    let claims = trial.living(CLAIM).await;
    let is_smaller = |event: &Value| event["object"]["spec"]["size"] == 1;
    [CLAIMS, "pods"].into_iter().for_each(|resource| trial.replay(resource, &past));
    let before = s.metric("cass_operator_reconciles_total").await;
    assert!(trial.proxy.replay("cassandradatacenters", is_smaller) > 0);
    s.until("the old size to be looked at", async || s.metric("cass_operator_reconciles_total").await > before + 1.0)
        .await;
    s.reconcile(2).await;
    s.until_ready("dc1").await;
    s.assert_whole(2).await;
    assert_eq!((trial.living(CLAIM).await, s.pods_that(What::Left).len()), (claims, 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pod_loss_that_the_cache_has_missed_holds_a_roll() {
    let trial = Trial::new().await;
    let (s, lost) = (&trial.s, pod_in("c", 0));
    s.converge(&three_racks(json!({}))).await;
    let pods = s.uids("Pod").await;
    trial.proxy.lag("pods", true);
    s.nodes.stall_start(&s.namespace, &lost, true);
    s.delete("Pod", &lost).await;
    s.apply(&three_racks(setting("concurrent_reads", 64))).await;
    s.until_condition("dc1", "Updating", "True").await;
    s.reconcile(3).await;
    trial.proxy.lag("pods", false);
    s.until_told("dc1", &[&format!("{lost} is not up")]).await;
    s.reconcile(3).await;
    assert_eq!(s.replaced(&pods).await, [&*lost]);

    s.nodes.stall_start(&s.namespace, &lost, false);
    s.until_replaced(&pods).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_that_the_cache_has_missed_is_read_before_the_next_write() {
    let trial = Trial::new().await;
    let (s, set) = (&trial.s, RACK);
    s.converge(&datacenter(json!({"size": 1}))).await;
    trial.proxy.lag("statefulsets", true);
    // A write that is planned for the generation before this edit is refused.
    s.patch("StatefulSet", set, json!({"spec": {"revisionHistoryLimit": 7}})).await;
    s.patch(DATACENTER, "dc1", json!({"spec": {"additionalLabels": {"team": "a"}}})).await;
    s.until_field("StatefulSet", set, "/metadata/labels/team", "a").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_deletion_that_arrives_late_spares_a_new_claim_of_that_name() {
    let mut trial = Trial::new().await;
    trial.prepare(Operation::ScaleDown).await;
    trial.treat(|call| {
        if call.method == Method::DELETE && call.path.contains(CLAIMS) { Treatment::Delay } else { Treatment::Pass }
    });
    trial.begin(Operation::ScaleDown).await;
    let (s, name) = (&trial.s, claim(&pod(1)));
    s.until("the call", async || !trial.caught().is_empty()).await;

    // As when it is brought back from a snapshot.
    let spec = merged(s.get(CLAIM, &name).await["spec"].take(), json!({"volumeName": null}));
    s.delete(CLAIM, &name).await;
    s.until_gone(CLAIM, &name).await;
    s.apply(&json!({"apiVersion": "v1", "kind": CLAIM, "metadata": {"name": name}, "spec": spec})).await;
    let claims = trial.living(CLAIM).await;
    trial.treat(|_| Treatment::Pass);
    s.until_ready("dc1").await;
    assert_eq!((claims.len(), trial.living(CLAIM).await), (2, claims));
}
