//! Which pods restart, and in which order.

use std::collections::BTreeSet;

use serde_json::json;

use super::NOTHING;
use crate::api::keys;
use crate::model::{ConditionType, Metadata, Reason};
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
}
