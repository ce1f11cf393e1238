//! An empty disk never passes for a member, even after every node has been down.

use std::sync::Arc;

use serde_json::json;

use super::NOTHING;
use crate::api::{CassandraTask, Condition, keys};
use crate::model::names::data_claim;
use crate::model::{ConditionType, Reason};
use crate::simulate::testbed::{Testbed, assert_mentions, pod, sized};

fn set_stopped(bed: &mut Testbed, stopped: bool) -> Vec<String> {
    bed.edit(json!({"stopped": stopped})).settle()
}

fn stopped() -> Testbed {
    let mut bed = Testbed::ready(sized(3, "abc"));
    set_stopped(&mut bed, true);
    bed
}

/// The word that follows `prefix` in the message of Ready.
#[track_caller]
fn advised(bed: &Testbed, prefix: &str) -> String {
    assert_mentions(&bed.told(), prefix);
    bed.told().split_once(prefix).unwrap().1.split([' ', ';']).next().unwrap().into()
}

#[test]
fn a_node_whose_volume_is_lost_replaces_its_member_and_the_roles_are_set_again() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let roles_set = bed.status().users_upserted.clone();
    assert_eq!(bed.lose_pvc("b-0").settle(), ["replace b-0"]);
    assert!(bed.status().users_upserted > roles_set);
    bed.assert_whole(3);
}

#[test]
fn a_volume_that_is_lost_during_a_full_stop_replaces_its_member() {
    for lose in [Testbed::wipe, Testbed::lose_pvc] {
        let mut bed = stopped();
        lose(&mut bed, "b-0");
        assert_eq!(set_stopped(&mut bed, false), ["replace b-0"]);
        bed.assert_whole(3);
    }
}

#[test]
fn two_lost_volumes_are_replaced_one_at_a_time() {
    for lose in [Testbed::wipe, Testbed::lose_pvc] {
        for mut bed in [Testbed::ready(sized(3, "abc")), stopped()] {
            lose(lose(&mut bed, "a-0"), "b-0").stall("a-0");
            assert_eq!(set_stopped(&mut bed, false), ["replace a-0"]);
            assert!(bed.is(ConditionType::ReplacingNodes));
            assert_eq!(bed.free("a-0").settle(), ["replace b-0"]);
            assert!(!bed.is(ConditionType::ReplacingNodes));
            bed.assert_whole(3);
        }
    }
}

#[test]
fn a_roll_does_not_keep_an_empty_node_from_standing_for_the_member_that_it_waits_for() {
    let mut bed = Testbed::ready(sized(2, "a"));
    bed.lose_pod("a-0").lose_pvc("a-1").lose_status().edit(json!({"stopped": true})).settle();
    bed.edit(json!({"stopped": false})).until("start a-0");
    bed.tick();
    assert_eq!(
        bed.edit(crate::simulate::testbed::new_config()).settle(),
        ["replace a-1", "restart a-0", "restart a-1"]
    );
    bed.assert_whole(2);
}

#[test]
fn a_replacement_that_dies_is_begun_again() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    bed.lose_pvc("b-0").until("replace b-0");
    assert_eq!(bed.kill("b-0").settle(), ["restart b-0"]);
    bed.wait(300);
    assert_eq!(bed.settle(), ["replace b-0"]);
    bed.assert_whole(3);
}

#[test]
fn members_whose_racks_nothing_records_are_replaced_as_the_user_says() {
    let mut bed = stopped();
    let recorded = bed.status().node_statuses.clone();
    bed.lose_pvc("a-0").lose_pvc("b-0").lose_status();
    assert_eq!(set_stopped(&mut bed, false), NOTHING);
    bed.assert_warned(Reason::UnknownMember, "kubectl annotate --overwrite pvc server-data-a-0");

    for name in ["a-0", "b-0"] {
        bed.record(name, |patch| patch.lost_member(recorded[&pod(name)].ip.as_deref()));
    }
    assert_eq!(bed.settle(), ["replace a-0", "replace b-0"]);
    bed.assert_whole(3);
}

#[test]
fn disregarding_a_dead_node_does_not_let_an_empty_one_join_beside_its_member() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let dead = bed.host_id("b-0");
    bed.strand("b-0");
    set_stopped(&mut bed, true);
    bed.lose_pvc("a-0").lose_status().annotate(keys::DISREGARD_NODES, &dead);
    assert_eq!(set_stopped(&mut bed, false), ["replace a-0"]);
}

#[test]
fn when_every_disk_is_wiped_a_new_ring_begins_only_on_request() {
    let mut bed = stopped();
    let (old, roles_set) = (bed.members(), bed.status().users_upserted.clone());
    bed.wipe("a-0").wipe("b-0").wipe("c-0").forget_ring();
    assert_eq!(set_stopped(&mut bed, false), NOTHING);
    bed.assert_warned(Reason::AllVolumesLost, "restore a backup");
    assert_eq!(old, bed.status().node_statuses.values().filter_map(|node| node.host_id.clone()).collect());

    let listed = advised(&bed, &format!("{}=", keys::FORGET_NODES));
    assert_eq!(bed.reset_schema().annotate(keys::FORGET_NODES, &listed).settle(), ["join a-0", "join b-0", "join c-0"]);
    bed.assert_whole(3);
    assert!(bed.status().users_upserted > roles_set && bed.members().is_disjoint(&old));
    assert_eq!(bed.status().system_replicas, Some(3));
    bed.assert_login();
}

#[test]
fn an_empty_datacenter_is_replaced_from_another_only_on_request_if_that_lacks_a_keyspace() {
    let (mut bed, other) = (Testbed::ready(sized(1, "a")), Testbed::named("home", "dc2", json!({})).started());
    bed.share_ring(&other);
    bed.see(&other);
    bed.keyspace("orders", &[("dc1", 1)]);
    assert_eq!(bed.wipe("a-0").settle(), NOTHING);
    bed.assert_warned(Reason::AllVolumesLost, "keyspace orders has no second copy");
    let listed = advised(&bed, &format!("{}=", keys::FORGET_NODES));
    assert_eq!(bed.annotate(keys::FORGET_NODES, &listed).settle(), ["replace a-0"]);
    assert!(bed.is(ConditionType::Ready), "{}", bed.told());
}

#[test]
fn a_copy_of_a_pvc_under_another_ordinal_is_no_member() {
    let mut bed = Testbed::ready(sized(2, "a"));
    for ordinal in [1_767_225_600, 700] {
        let (mut copy, name) = (bed.pvc_mut("a-0").clone(), data_claim(&pod(&format!("a-{ordinal}"))));
        (copy.metadata.name, copy.metadata.uid) = (Some(name.clone()), Some(name.clone()));
        bed.world_mut().objects.claims.insert(name, copy.into());
    }
    assert_eq!(bed.lose_pvc("a-0").settle(), ["replace a-0"]);
    assert_eq!(bed.edit(json!({"size": 3})).settle(), ["join a-2"]);
    assert!(bed.is(ConditionType::Ready), "{}", bed.told());
    assert_eq!((bed.members().len(), bed.world().objects.claims.len()), (3, 5));
}

#[test]
fn a_repair_that_the_nodes_cannot_run_is_struck_off_by_hand() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    bed.lose_pvc("a-0").until("replace a-0");
    bed.until_true(|bed| !bed.world().tasks.is_empty());
    let repair: &mut CassandraTask = Arc::make_mut(&mut bed.world_mut().tasks[0]);
    repair.status.as_mut().unwrap().conditions =
        vec![Condition::new(ConditionType::Failed, true, Reason::Failed, "", None)];
    bed.settle();
    bed.assert_warned(Reason::RepairFailed, "kubectl annotate pvc server-data-a-0 cassandra.datastax.com/repair-task-");
    bed.record("a-0", |patch| patch.repair_task(None));
    bed.settle();
    bed.assert_whole(3);
}

#[test]
fn replace_nodes_deletes_no_volume_and_acts_once() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    assert_eq!(bed.edit(json!({"replaceNodes": [pod("b-0")]})).settle(), NOTHING);
    assert_eq!(bed.status().node_replacements, [pod("b-0")]);
    assert_eq!(bed.lose_pvc("b-0").settle(), ["replace b-0"]);
    assert_eq!(bed.edit(json!({"minReadySeconds": 1})).settle(), NOTHING);
    assert!(!bed.is(ConditionType::ReplacingNodes));
}
