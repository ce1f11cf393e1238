//! When a PVC is deleted, and when not.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{NOTHING, at_work, only_announced, says};
use crate::api::{CassandraTask, TaskStatus, keys, stored_time};
use crate::model::Reason;
use crate::model::record::Leaving;
use crate::model::ring::{JobState, Ring, View};
use crate::plan::snapshot::Probe;
use crate::simulate::testbed::{Testbed, assert_mentions, pod, sized};

/// A `replacenode` task that has named the PVC of this pod.
fn replace(bed: &mut Testbed, name: &str) -> CassandraTask {
    replace_as(bed, "replace", json!({"pod_name": pod(name)}))
}

fn replace_as(bed: &mut Testbed, task: &str, arguments: Value) -> CassandraTask {
    let mut task = bed.task(task, "replacenode", arguments);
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

fn dc2(namespace: &str) -> Testbed {
    Testbed::named(namespace, "dc2", sized(2, "ab")).started()
}

#[test]
fn the_source_of_a_rebuild_in_another_datacenter_is_not_wiped() {
    let (mut bed, other) = (Testbed::ready(sized(2, "ab")), dc2("home"));
    bed.share_ring(&other);
    bed.see(&other);
    bed.keyspace("orders", &[("dc1", 1), ("dc2", 2)]);
    let mut rebuild = at_work(&mut bed, "rebuild", json!({"source_datacenter": "dc1"}));
    rebuild.spec.datacenter.name = "dc2".into();
    rebuild.status.as_mut().unwrap().datacenter = Some("dc2".into());
    assert!(rebuild.is_running());
    bed.world_mut().tasks.clear();
    bed.world_mut().other_tasks = vec![rebuild.into()];
    replace(&mut bed, "b-0");
    assert_eq!(bed.settle(), NOTHING);
}

fn wipes_beside_a_wipe_in(namespace: &str) {
    let (mut bed, mut other) = (Testbed::ready(sized(2, "ab")), dc2(namespace));
    bed.share_ring(&other);
    other.share_ring(&Testbed::ready(sized(2, "ab")));
    [&mut bed, &mut other].into_iter().for_each(|it| it.keyspace("orders", &[("dc1", 1), ("dc2", 1)]));
    let mut theirs = other.task("replace", "replacenode", json!({"pod_name": "demo-dc2-a-sts-0"}));
    theirs.spec.datacenter.name = "dc2".into();
    (0..2).for_each(|_| _ = other.drive(&mut theirs));
    let before = other.world().objects.clone();
    other.until("delete-volume demo-dc2-a-0");
    // Gossip has yet to notice. Only in its own namespace is the pod sure to be seen terminating.
    let now = stored_time(other.world().now);
    other.world_mut().objects = before;
    let objects = &mut other.world_mut().objects;
    let (pod, claim) =
        (objects.pods.get_mut("demo-dc2-a-sts-0"), objects.claims.get_mut("server-data-demo-dc2-a-sts-0"));
    Arc::make_mut(pod.unwrap()).metadata.deletion_timestamp = (namespace == "home").then(|| now.clone());
    Arc::make_mut(claim.unwrap()).metadata.deletion_timestamp = Some(now);
    bed.see(&other);
    assert_eq!(bed.world().peers.len() + bed.world().siblings.len(), 1);
    bed.world_mut().other_tasks = vec![theirs.into()];
    replace(&mut bed, "b-0");
    assert_eq!(bed.pass(), NOTHING);
    assert_mentions(&bed.told(), "demo-dc2-a-0 is not up");
}

#[test]
fn two_datacenters_do_not_wipe_both_copies_at_once() {
    ["home", "away"].into_iter().for_each(wipes_beside_a_wipe_in);
}

#[test]
fn a_move_that_was_only_announced_does_not_keep_a_dead_node_from_being_replaced() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let mut task = at_work(&mut bed, "move", json!({"new_tokens": {pod("a-0"): "42"}}));
    only_announced(&mut bed, &mut task);
    bed.strand("c-0");
    replace(&mut bed, "c-0");
    let mut effects = vec![];
    for _ in 0..3 {
        bed.drive(&mut task);
        effects.extend(bed.settle());
        bed.wait(3600);
    }
    assert!(effects.contains(&"delete-volume c-0".into()), "move: {} / datacenter: {}", says(&task), bed.told());
}

#[test]
fn a_node_that_hangs_in_its_move_can_be_replaced() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let mut task = at_work(&mut bed, "move", json!({"new_tokens": {pod("a-0"): "42"}}));
    let id = bed.host_id("a-0");
    bed.pod_mut("a-0").ready_since = None;
    bed.world_mut().probes.insert(pod("a-0"), Probe::Unreachable("timed out".into()));
    let mut endpoints: Vec<_> = bed.world().ring.endpoints().cloned().collect();
    endpoints.iter_mut().filter(|it| it.host_id == id).for_each(|it| (it.alive, it.serves_cql) = (false, false));
    bed.world_mut().ring = Ring::new([View { observer: endpoints[1].address, endpoints }]);
    let replacement = replace(&mut bed, "a-0");
    let mut effects = vec![];
    for _ in 0..3 {
        bed.drive(&mut task);
        effects.extend(bed.pass());
        bed.wait(3600);
    }
    assert!(effects.contains(&"delete-volume a-0".into()), "{}", says(&replacement));
}

#[test]
fn a_dead_node_is_replaced_while_a_peers_decommission_waits_for_it() {
    let (mut bed, mut other) = (Testbed::ready(sized(3, "abc")), dc2("away"));
    bed.share_ring(&other);
    let claim = other.world_mut().objects.claims.get_mut("server-data-demo-dc2-b-sts-0").unwrap();
    let annotations = Arc::make_mut(claim).metadata.annotations.get_or_insert_default();
    annotations.insert("cassandra.datastax.com/leaving".into(), "true".into());
    bed.see(&other);
    bed.strand("c-0");
    replace(&mut bed, "c-0");
    assert!(bed.settle().contains(&"delete-volume c-0".into()), "{}", bed.told());
}

#[test]
fn a_dead_node_is_replaced_while_our_own_decommission_waits_for_it() {
    let mut bed = Testbed::ready(sized(4, "a"));
    bed.edit(json!({"size": 3})).record("a-3", |patch| patch.leaving(Leaving::Requested));
    bed.strand("a-1");
    let task = replace(&mut bed, "a-1");
    let effects = bed.settle();

    assert!(effects.contains(&"delete-volume a-1".into()), "{} / {} ", says(&task), bed.told());
}

#[test]
fn the_only_node_is_never_replaced() {
    let mut bed = Testbed::ready(sized(1, "a"));
    replace_as(&mut bed, "alone", json!({"pod_name": pod("a-0"), "accept_data_loss": true}));
    assert_eq!(bed.settle(), NOTHING);
    assert_mentions(&bed.told(), "no other node is up to stream its data from");
}

#[test]
fn the_only_copy_is_given_up_only_on_an_explicit_argument_even_when_its_pod_is_down() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    bed.keyspace("orders", &[("dc1", 1)]);
    bed.strand("b-0");
    assert_mentions(&says(&replace(&mut bed, "b-0")), "Failed: keyspace orders has no second copy");
    // The new replicas are empty until they are repaired.
    bed.keyspace("orders", &[("dc1", 3)]);
    assert_eq!(bed.settle(), NOTHING);

    bed.keyspace("orders", &[("dc1", 1)]);
    replace_as(&mut bed, "give-up", json!({"pod_name": pod("b-0"), "accept_data_loss": true}));
    bed.until("delete-volume b-0");
    bed.tick();
    bed.free("b-0").until_true(|bed| bed.told().contains("is replaced though keyspace orders has no second copy"));
    bed.assert_warned(Reason::VolumeLost, "is replaced though keyspace orders has no second copy");
    bed.settle();
    bed.assert_whole(3);
}

#[test]
fn a_task_that_is_overwritten_while_it_runs_fails_and_deletes_nothing() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let mut task = at_work(&mut bed, "cleanup", json!({}));
    task.spec.jobs[0].command = "replacenode".into();
    task.spec.jobs[0].args.pod_name = Some(pod("a-0"));
    bed.store(&task);
    assert_eq!(bed.settle(), NOTHING);
    bed.drive(&mut task);
    assert_mentions(&says(&task), "Failed: spec: was edited after the task began");
    assert_eq!(bed.settle(), NOTHING);
}

#[test]
fn a_finished_replacement_that_comes_back_without_status_does_not_run_again() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let mut task = replace(&mut bed, "a-0");
    bed.settle();
    bed.drive(&mut task);
    bed.settle();
    bed.lose_status().world_mut().tasks.clear();
    let refusal = says(&replace(&mut bed, "a-0"));
    assert_mentions(&refusal, "has run or failed here before; to run it again, use another name");
    assert_eq!(bed.settle(), NOTHING);

    replace_as(&mut bed, "again", json!({"pod_name": pod("a-0")}));
    assert_eq!(bed.settle(), ["delete-volume a-0", "restart a-0", "replace a-0"]);
}

#[test]
fn a_node_that_serves_in_an_unready_pod_is_not_wiped_before_the_last_replacement_is_repaired() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    bed.keyspace("shop", &[("dc1", 3)]);
    bed.record("a-0", |patch| patch.repair_task(Some("repair")));
    bed.faults.poisons = vec![("cassandra-yaml", crate::simulate::testbed::Symptom::SidecarCrashes)];
    bed.tick();
    let mut task = bed.task("replace", "replacenode", json!({"pod_name": pod("b-0")}));
    (0..2).for_each(|_| _ = bed.drive(&mut task));
    assert_eq!(bed.settle(), NOTHING);
    assert_mentions(&bed.told(), "b-0 waits to be replaced");
}
