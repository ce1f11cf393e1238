//! When a PVC is deleted, and when not.

use std::sync::Arc;

use serde_json::json;

use super::{NOTHING, says};
use crate::api::{CassandraTask, TaskStatus, keys, stored_time};
use crate::model::ring::{JobState, Ring};
use crate::simulate::testbed::{Testbed, assert_mentions, pod, sized};

/// A `replacenode` task that has named the PVC of this pod.
fn replace(bed: &mut Testbed, name: &str) -> CassandraTask {
    let mut task = bed.task("replace", "replacenode", json!({"pod_name": pod(name)}));
    (0..2).for_each(|_| _ = bed.drive(&mut task));
    task
}

#[test]
fn a_task_has_one_volume_deleted_and_ends_when_its_node_is_replaced() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let mut task = replace(&mut bed, "b-0");
    assert_eq!(bed.settle(), ["delete-volume b-0", "restart b-0", "replace b-0"]);
    bed.drive(&mut task);
    assert_eq!(says(&task), "Complete: It succeeded in every pod (1)");
}

#[test]
fn a_volume_stays_while_another_node_is_down() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    replace(&mut bed, "b-0");
    // The repair waits for the same node.
    let mut repair = bed.task("repair", "repair", json!({}));
    repair.status = Some(TaskStatus { start_time: Some(stored_time(bed.world().now)), ..Default::default() });
    bed.store(&repair);
    bed.strand("c-0");
    assert_eq!(bed.settle(), NOTHING);
    assert_mentions(&bed.told(), "b-0 waits to be replaced: c-0 is not up");
}

#[test]
fn a_volume_stays_while_the_keyspaces_cannot_be_read() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    replace(&mut bed, "b-0");
    bed.world_mut().schema = None;
    assert_eq!(bed.settle(), NOTHING);
    assert_mentions(&bed.told(), "the keyspaces cannot be read");
}

#[test]
fn neither_replicas_without_nodes_nor_being_system_auth_stand_in_for_a_second_copy() {
    for (keyspace, replicas) in [("system_auth", &[("dc1", 1)][..]), ("orders", &[("dc1", 1), ("gone", 3)])] {
        let mut bed = Testbed::ready(sized(3, "abc"));
        bed.keyspace(keyspace, replicas);
        let failure = says(&replace(&mut bed, "b-0"));
        assert_mentions(&failure, &format!("Failed: keyspace {keyspace} has no second copy"));
        assert_mentions(&failure, "accept_data_loss");
        assert_eq!(bed.settle(), NOTHING);
    }
}

#[test]
fn a_running_node_is_not_replaced_while_a_repair_fills_new_replicas_and_a_dead_one_is() {
    for is_dead in [false, true] {
        let mut bed = Testbed::ready(sized(3, "abc"));
        bed.keyspace("orders", &[("dc1", 3)]);
        let mut fill = bed.task("fill", "repair", json!({"keyspace_name": "orders"}));
        bed.drive(&mut fill);
        replace(&mut bed, "a-0");
        if is_dead {
            bed.strand("a-0");
        } else {
            assert_eq!(bed.settle(), NOTHING);
            assert_mentions(&bed.told(), "CassandraTask fill may be copying its rows");
            bed.drive(&mut fill);
        }
        assert_eq!(bed.settle()[0], "delete-volume a-0");
    }
}

#[test]
fn a_volume_goes_after_a_decommission_only_once_peers_have_seen_the_node_leave() {
    let mut bed = Testbed::ready(sized(2, "a"));
    bed.edit(json!({"size": 1})).until("leave a-1");
    bed.world_mut().decommissions.insert(pod("a-1"), JobState::Done);
    bed.world_mut().ring = Ring::default();
    assert_eq!([bed.pass(), bed.pass(), bed.pass()].concat(), NOTHING);
    assert_mentions(&bed.told(), "no peer has reported it as LEFT");
    assert_eq!(bed.settle(), ["delete-volume a-1"]);
}

#[test]
fn only_the_policy_delete_takes_the_volumes_with_the_datacenter() {
    for (policy, left) in [("delete", 0), ("none", 2), ("keep", 2)] {
        let mut bed = Testbed::ready(sized(2, "a"));
        bed.annotate(keys::RESOURCE_POLICY, policy).settle();
        let now = stored_time(bed.world().now);
        Arc::make_mut(&mut bed.world_mut().manifest).metadata.deletion_timestamp = Some(now);
        bed.settle();
        assert_eq!(bed.world().objects.claims.len(), left, "{policy}");
    }
}
