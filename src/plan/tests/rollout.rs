//! Which pods restart, and in which order.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::NOTHING;
use crate::api::keys;
use crate::model::{ConditionType, Metadata, Reason};
use crate::plan::snapshot::pod_spec;
use crate::simulate::testbed::{Testbed, assert_mentions, new_config, sized};

#[test]
fn pods_restart_rack_by_rack() {
    let mut bed = Testbed::ready(sized(4, "ab"));
    assert_eq!(bed.edit(new_config()).settle(), ["restart a-0", "restart a-1", "restart b-0", "restart b-1"]);
}

#[test]
fn a_node_that_is_down_is_recreated_first_and_holds_up_the_other_racks() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    bed.strand("b-0");
    assert_eq!(bed.edit(new_config()).settle(), ["restart b-0"]);
    bed.free("b-0");
    assert_eq!(bed.settle(), ["restart a-0", "restart c-0"]);
}

#[test]
fn a_canary_takes_the_change_alone() {
    let mut bed = Testbed::ready(sized(4, "ab"));
    bed.edit(new_config()).edit(json!({"canaryUpgrade": true, "canaryUpgradeCount": 1}));
    assert_eq!(bed.settle(), ["restart a-1"]);
    assert!(bed.status().condition(ConditionType::RequiresUpdate).unwrap().has_reason(Reason::Canary));
    assert_eq!(bed.edit(json!({"canaryUpgradeCount": 0})).settle(), ["restart a-0"]);
    assert!(!json!(bed.world().stateful_set_of("b")).to_string().contains("concurrent_reads"));
    assert_eq!(bed.edit(json!({"canaryUpgrade": false})).settle(), ["restart b-0", "restart b-1"]);
}

#[test]
fn an_edit_that_yields_the_same_pod_restarts_nothing() {
    let mut bed = Testbed::ready(json!({"resources": {"limits": {"cpu": "1000m"}}}));
    bed.edit(
        json!({"resources": {"limits": {"cpu": 1}}, "readOnlyRootFilesystem": true, "additionalSeeds": ["192.0.2.1"]}),
    );
    assert_eq!(bed.settle(), NOTHING);
    assert!(bed.status().is_true(ConditionType::Ready));
}

/// Another value here would restart every user's pods when they upgrade the operator.
#[test]
fn the_digest_of_the_inputs_never_changes() {
    let mut bed = Testbed::new(json!({"resources": {"limits": {"cpu": 1}}, "podTemplateSpec": {"spec": {}}}));
    bed.edit(new_config()).settle();
    assert_eq!(bed.pod_mut("default-0").metadata.record().inputs_digest(), Some("1ab4fee022a91e441cc41b1e"));
}

#[test]
fn growing_and_changing_in_one_edit_restarts_only_the_old_nodes() {
    let mut bed = Testbed::ready(sized(2, "ab"));
    bed.edit(new_config()).edit(json!({"size": 4}));
    assert_eq!(bed.settle(), ["restart a-0", "restart b-0", "join a-1", "join b-1"]);
    let objects = &bed.world().objects;
    let digests = |rack: &str| {
        let pods = objects.pods.values().filter(|pod| pod.metadata.label(keys::RACK) == Some(rack));
        pods.map(|pod| pod.metadata.record().inputs_digest()).collect::<BTreeSet<_>>().len()
    };
    assert_eq!([digests("a"), digests("b")], [1, 1]);
    assert_eq!(json!(*objects.budgets["dc1-pdb"])["spec"]["minAvailable"], 3);
}

#[test]
fn a_restart_waits_for_a_join() {
    let mut bed = Testbed::ready(sized(1, "a"));
    bed.edit(json!({"size": 2})).until("join a-1");
    bed.edit(new_config());
    assert_eq!([bed.pass(), bed.pass(), bed.pass()].concat(), NOTHING);
    assert_mentions(&bed.told(), "waits: a-1 is joining");
    assert_eq!(bed.settle(), ["restart a-0", "restart a-1"]);
}

#[test]
fn major_versions_are_taken_one_at_a_time_and_never_back() {
    let version = |version: &str| json!({"serverVersion": version});
    let mut bed = Testbed::ready(version("3.11.17"));
    assert_eq!(bed.edit(version("5.0.4")).settle(), NOTHING);
    assert_mentions(&bed.told(), "spec.serverVersion");
    assert_mentions(&bed.told(), "upgrade to 4.x first");

    // An upgrade that never came up can be taken back.
    bed.edit(version("4.1.9")).strand("default-0");
    assert_eq!(bed.settle(), ["restart default-0"]);
    assert_eq!(bed.edit(version("3.11.17")).settle(), ["restart default-0"]);
    bed.free("default-0");
    let mut bed = bed.started();

    assert_eq!(bed.edit(version("4.1.9")).settle(), ["restart default-0"]);
    assert_eq!(bed.edit(version("3.11.17")).settle(), NOTHING);
    ["spec.serverVersion", "4.1.9 has run", "cannot go back"].iter().for_each(|it| assert_mentions(&bed.told(), it));
}

#[test]
fn a_restart_request_acts_once_and_is_armed_by_removing_it() {
    let requested = |wanted| json!({"rollingRestartRequested": wanted});
    let mut bed = Testbed::ready(requested(true));
    assert_eq!(bed.edit(requested(false)).settle(), NOTHING);
    assert_eq!(bed.edit(requested(true)).settle(), ["restart default-0"]);
    assert_eq!(bed.edit(requested(true)).settle(), NOTHING);
    assert_eq!(bed.lose_status().settle(), NOTHING);
    bed.edit(requested(false)).settle();
    bed.edit(requested(true)).until("restart default-0");
    assert!(bed.is(ConditionType::RollingRestart));
}

#[test]
fn max_unavailable_applies_once_one_pod_has_shown_the_change_to_work() {
    let mut bed = Testbed::ready(sized(4, "a"));
    ["a-0", "a-1", "a-2"].iter().for_each(|pod| _ = bed.stall(pod));
    assert_eq!(bed.edit(new_config()).edit(json!({"maxUnavailable": "50%"})).settle(), ["restart a-0"]);
    assert_eq!(bed.free("a-0").settle(), ["restart a-1", "restart a-2"]);
    assert_eq!(bed.free("a-1").free("a-2").settle(), ["restart a-3"]);
}

#[test]
fn a_roll_that_is_paused_does_not_keep_the_nodes_from_learning_the_new_seeds() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let before = bed.status().loaded_seeds.clone();
    assert_eq!(bed.stall("a-0").edit(new_config()).settle(), ["restart a-0"]);
    assert_eq!(bed.annotate(keys::RECONCILIATION_POLICY, "skip").free("a-0").settle(), NOTHING);
    assert!(before.is_some() && bed.status().loaded_seeds != before);
}

#[test]
fn edits_in_mid_roll_fold_into_it_and_never_cancel_it() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    assert_eq!(bed.stall("b-0").edit(new_config()).settle(), ["restart a-0", "restart b-0"]);
    assert_eq!(bed.edit(json!({"podTemplateSpec": {"metadata": {"annotations": {"note": "1"}}}})).settle(), NOTHING);
    assert_eq!(bed.pod_mut("c-0").metadata.annotation("note"), Some("1"));
    assert_eq!(bed.says(ConditionType::Updating), "Pods yet to restart: 1");

    assert_eq!(bed.edit(json!({"config": {"cassandra-yaml": {"concurrent_reads": 2}}})).settle(), ["restart b-0"]);
    assert_eq!(bed.free("b-0").settle(), ["restart a-0", "restart c-0"]);
    bed.assert_whole(3);
}

#[test]
fn a_node_that_is_down_closes_the_gate_unless_disregarded_or_overridden() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let id = bed.host_id("a-0");
    assert_eq!(bed.stall("a-0").edit(new_config()).settle(), ["restart a-0"]);
    assert_mentions(&bed.told(), "Rack b waits: a-0 is not up");
    assert_eq!(bed.edit(json!({"forceUpgradeRacks": ["c"]})).settle(), ["restart c-0"]);
    assert_eq!(
        bed.edit(json!({"forceUpgradeRacks": null})).annotate(keys::DISREGARD_NODES, &id).settle(),
        ["restart b-0"]
    );

    bed.free("a-0").settle();
    assert_eq!(bed.edit(json!({"config": null})).settle(), NOTHING);
    assert_mentions(&bed.told(), "a-0 is up; remove it from the annotation");
}

#[test]
fn another_rendering_is_held_until_it_is_asked_for() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let logger = |bed: &Testbed| pod_spec(bed.world().stateful_set_of("a").unwrap()).containers[1].image.clone();
    let old = logger(&bed);
    bed.set_flags(&["--system-logger-image=second"]);
    let set = bed.world_mut().objects.stateful_sets.values_mut().next().map(Arc::make_mut).unwrap();
    set.spec.as_mut().unwrap().template.spec.as_mut().unwrap().containers[1].image = Some("by-hand".into());
    assert_eq!(bed.edit(json!({"size": 3, "additionalLabels": {"a": "b"}})).settle(), ["join a-2"]);
    assert!(bed.is(ConditionType::RequiresUpdate) && logger(&bed) == old);

    assert_eq!(bed.annotate(keys::AUTOUPDATE_SPEC, "once").settle().len(), 3);
    assert_eq!(bed.status().served_requests, ["autoupdate-spec"]);
    bed.set_flags(&["--system-logger-image=third"]);
    assert_eq!(bed.settle(), NOTHING);
    assert!(bed.is(ConditionType::RequiresUpdate));
    assert_eq!((bed.edit(new_config()).settle().len(), logger(&bed)), (3, Some("third".into())));
}

#[test]
fn a_pause_holds_back_every_change_and_still_starts_members() {
    let mut bed = Testbed::ready(sized(2, "a"));
    bed.annotate(keys::RECONCILIATION_POLICY, "skip").edit(new_config());
    bed.edit(json!({"size": 3, "additionalLabels": {"a": "b"}})).world_mut().objects.budgets.clear();
    assert_eq!(crate::plan::plan(bed.world(), &bed.settings).actions().count(), 0);
    assert_eq!(bed.settle(), NOTHING);
    assert!(bed.is(ConditionType::Paused) && bed.is(ConditionType::Ready));
    assert_eq!(bed.lose_pod("a-1").batches(), [["start a-1"]]);

    assert_eq!(bed.unannotate(keys::RECONCILIATION_POLICY).settle()[..2], ["restart a-0", "restart a-1"]);
    assert!(!bed.is(ConditionType::Paused));
    bed.assert_whole(3);
}
