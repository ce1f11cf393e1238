//! Work that cass-operator had begun when it was stopped.

use serde_json::{Value, json};

use super::{NOTHING, says};
use crate::api::{TaskStatus, keys, stored_time};
use crate::model::names::data_claim;
use crate::model::{ConditionType, Metadata};
use crate::simulate::testbed::{Testbed, assert_mentions, new_config};

const NEWEST: &str = "1.32-three-racks";
const RENAMED: &str = "1.19-renamed-datacenter";
const OLDEST: &str = "1.10-empty-service-name";

fn object<'a>(objects: &'a mut [Value], name: &str) -> &'a mut Value {
    objects.iter_mut().find(|it| it["metadata"]["name"] == name).unwrap()
}

fn amend(objects: &mut [Value], name: &str, patch: Value) {
    json_patch::merge(object(objects, name), &patch);
}

fn holding(objects: &mut [Value], condition: &str) {
    let conditions = object(objects, "dc1")["status"]["conditions"].as_array_mut().unwrap();
    conditions.retain(|other| other["type"] != condition);
    conditions.push(json!({"type": condition, "status": "True", "reason": "", "message": ""}));
}

/// An edit of the spec that cass-operator had begun on, with this condition true.
fn in_the_middle_of(objects: &mut [Value], condition: &str, spec: Value) {
    amend(objects, "dc1", json!({"metadata": {"generation": 3}, "spec": spec}));
    holding(objects, condition);
}

const ADDED: &str = "orders-dc1-r1-sts-1";

/// Gives rack r1 of the newest recording a second pod, in this state.
fn add_pod(objects: &mut Vec<Value>, state: &str, host_id: Option<&str>) {
    const FIRST: &str = "orders-dc1-r1-sts-0";
    for name in [FIRST.into(), data_claim(FIRST)] {
        let mut copy: Value = object(objects, &name).to_string().replace(FIRST, ADDED).parse().unwrap();
        copy["metadata"]["uid"] = copy["metadata"]["name"].clone();
        objects.push(copy);
    }
    let labels = json!({keys::NODE_STATE: state, keys::SEED_NODE: null});
    amend(objects, ADDED, json!({"metadata": {"labels": labels}, "status": {"podIP": "192.0.2.1"}}));
    amend(objects, "orders-dc1-r1-sts", json!({"spec": {"replicas": 2}}));
    amend(objects, "dc1", json!({"status": {"nodeStatuses": {ADDED: {"hostID": host_id}}}}));
}

#[test]
fn an_edit_that_cass_operator_had_not_finished_is_rolled_out() {
    let mut bed = Testbed::left_by_cass_operator(NEWEST, |objects| in_the_middle_of(objects, "Updating", new_config()));
    assert_eq!(bed.annotate(keys::RECONCILIATION_POLICY, "skip").settle(), NOTHING);
    assert!(bed.is(ConditionType::Paused));
    assert!(bed.world().own_stateful_sets().all(|set| json!(set)["spec"]["updateStrategy"]["type"] == "RollingUpdate"));

    let restarts = ["r1", "r2", "r3"].map(|rack| format!("restart orders-dc1-{rack}-0"));
    assert_eq!(bed.unannotate(keys::RECONCILIATION_POLICY).settle(), restarts);
    assert!(bed.world().own_stateful_sets().all(|set| json!(set)["spec"].to_string().contains("concurrent_reads")));
    bed.assert_whole(3);
}

#[test]
fn a_requested_restart_goes_on_with_the_pods_that_are_left() {
    let mut bed = Testbed::left_by_cass_operator(OLDEST, |objects| holding(objects, "RollingRestart"));
    bed.status_mut().last_rolling_restart = Some(stored_time(bed.world().now));
    bed.wait(1);
    bed.lose_pod("test-dc1-default-sts-0").tick();
    assert_eq!(bed.settle(), ["restart test-dc1-default-1"]);
    bed.assert_whole(2);
}

#[test]
fn a_restart_task_goes_on_with_the_pods_that_are_left() {
    let mut bed = Testbed::left_by_cass_operator(OLDEST, |_| {});
    let mut task = bed.task("restart", "restart", json!({}));
    task.status = Some(TaskStatus { start_time: Some(stored_time(bed.world().now)), ..Default::default() });
    bed.wait(1);
    bed.lose_pod("test-dc1-default-sts-0").tick();
    bed.drive(&mut task);
    assert_eq!(bed.settle(), ["restart test-dc1-default-1"]);
    bed.drive(&mut task);
    assert_eq!(says(&task), "Complete: It succeeded in every pod (2)");
}

#[test]
fn a_join_is_waited_for() {
    let mut bed = Testbed::left_by_cass_operator(NEWEST, |objects| {
        add_pod(objects, "Starting", None);
        in_the_middle_of(objects, "ScalingUp", json!({"size": 5}));
    });
    assert!(bed.batches().is_empty());
    assert_mentions(&bed.told(), "orders-dc1-r1-1 is joining");
    let restarts = ["r1-0", "r1-1", "r2-0", "r3-0"].map(|pod| format!("restart orders-dc1-{pod}"));
    assert_eq!(bed.free(ADDED).settle(), [&restarts[..], &["join orders-dc1-r2-1".into()]].concat());
    bed.assert_whole(5);
}

#[test]
fn a_decommission_is_finished_before_its_volume_goes() {
    let mut bed = Testbed::left_by_cass_operator(NEWEST, |objects| {
        add_pod(objects, "Decommissioning", Some("00000000-0000-4000-8000-000000000001"));
        in_the_middle_of(objects, "ScalingDown", json!({}));
    });
    assert_eq!(bed.settle(), ["leave orders-dc1-r1-1"]);
    assert_mentions(&bed.told(), "orders-dc1-r1-1 is to leave");
    let restarts = ["r1-0", "r2-0", "r3-0"].map(|pod| format!("restart orders-dc1-{pod}"));
    assert_eq!(bed.free(ADDED).settle(), [&["delete-volume orders-dc1-r1-1".into()], &restarts[..]].concat());
    bed.assert_whole(3);
}

#[test]
fn without_an_observed_generation_only_a_later_edit_restarts() {
    for is_edited in [false, true] {
        let mut bed = Testbed::left_by_cass_operator(OLDEST, |objects| {
            amend(objects, "dc1", json!({"metadata": {"generation": 1}, "status": {"observedGeneration": null}}))
        });
        if is_edited {
            bed.edit(new_config());
        }
        assert_eq!(bed.settle().len(), if is_edited { 2 } else { 0 });
        bed.assert_whole(2);
    }
}

#[test]
fn a_canary_upgrade_keeps_the_former_label() {
    let canary = json!({"spec": {"canaryUpgrade": true}});
    let mut bed = Testbed::left_by_cass_operator(RENAMED, |objects| amend(objects, "dc1", canary));
    assert_eq!(bed.settle(), NOTHING);
    assert!(bed.world().objects.pods.values().all(|pod| pod.metadata.label(keys::DATACENTER) == Some("My_Super_Dc")));
    bed.assert_whole(2);
}
