//! The table of conflicts, and how running operations are recognised.

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{NOTHING, says};
use crate::api::CassandraTask;
use crate::model::record::Leaving;
use crate::model::ring::State;
use crate::plan::safety::conflicts::waits_for;
use crate::plan::snapshot::{Nodes, Operation, Scope, running};
use crate::simulate::testbed::{Testbed, assert_mentions, new_config, sized};

/// The manual's table is the specification, with a row for every operation and a column for each that is waited for.
#[test]
fn each_cell_of_the_table_is_as_the_manual_has_it() {
    let page = include_str!("../../../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Begins")).take_while(|line| line.starts_with('|'));
    let rows: Vec<Vec<_>> = table.map(|line| line.split('|').map(str::trim).skip(1).collect()).collect();
    for begins in Operation::iter() {
        let row = rows.iter().find(|row| row[0] == format!("{begins:?}")).unwrap();
        for running in Operation::iter() {
            let cell = rows[0].iter().position(|head| *head == format!("{running:?}")).map_or("", |column| row[column]);
            let scope = [("C", Scope::Cluster), ("D", Scope::Datacenter)].into_iter().find(|(sign, _)| *sign == cell);
            assert_eq!(waits_for(begins, running), scope.map(|(_, scope)| scope), "{begins:?} beside {running:?}");
        }
    }
}

/// With a job running in `a-0`.
fn at_work(bed: &mut Testbed, command: &str, arguments: Value) -> CassandraTask {
    let mut task = bed.task(command, command, arguments);
    bed.drive(&mut task);
    assert_eq!(bed.drive(&mut task), ["lock", "save", "begin a-0", "save"]);
    task
}

#[test]
fn a_node_does_not_leave_while_a_cleanup_runs_and_the_next_cleanup_waits_for_it() {
    let mut bed = Testbed::ready(sized(4, "a"));
    let mut cleanup = at_work(&mut bed, "cleanup", json!({}));
    assert_eq!(bed.edit(json!({"size": 3})).settle(), NOTHING);
    assert_mentions(&bed.told(), "a-3 is to leave the ring: CassandraTask cleanup has a job running");

    bed.drive(&mut cleanup);
    bed.until("leave a-3");
    assert_eq!(bed.drive(&mut cleanup), ["save"]);
    assert_mentions(&says(&cleanup), "a-3 is leaving");
    bed.settle();
    assert!(bed.drive(&mut cleanup).contains(&"begin a-1".into()));
}

#[test]
fn a_cleanup_in_another_datacenter_holds_up_a_decommission_too() {
    let mut bed = Testbed::ready(sized(2, "a"));
    at_work(&mut bed, "cleanup", json!({}));
    bed.world_mut().other_tasks = std::mem::take(&mut bed.world_mut().tasks);
    assert_eq!(bed.edit(json!({"size": 1})).settle(), NOTHING);
}

#[test]
fn a_job_that_was_announced_and_never_begun_gives_way_to_what_it_waits_for() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let mut cleanup = at_work(&mut bed, "cleanup", json!({}));
    cleanup.status.as_mut().unwrap().pod_statuses.values_mut().for_each(|progress| progress.job_id = None);
    bed.record("a-1", |patch| patch.leaving(Leaving::Requested));
    bed.drive(&mut cleanup);
    assert_eq!(bed.edit(json!({"size": 1})).settle(), ["leave a-1", "delete-volume a-1"]);
}

#[test]
fn a_job_that_ended_with_its_pod_holds_up_nothing() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let mut cleanup = at_work(&mut bed, "cleanup", json!({}));
    bed.strand("a-0");
    bed.drive(&mut cleanup);
    assert!(running(bed.world(), &Nodes::of(bed.world())).is_empty());
}

#[test]
fn a_move_holds_up_joins_and_restarts_before_gossip_tells_of_it() {
    for edit in [json!({"size": 3}), new_config()] {
        let mut bed = Testbed::ready(sized(2, "a"));
        at_work(&mut bed, "move", json!({"new_tokens": {"demo-dc1-a-sts-0": "42"}}));
        assert_eq!(bed.edit(edit).settle(), NOTHING);
        assert_mentions(&bed.told(), "CassandraTask move has a job running");
    }
}

#[test]
fn a_node_that_only_gossip_shows_on_its_way_holds_up_a_restart() {
    for (state, told) in [(State::Joining, "in dc2 as joining"), (State::Changing, "in dc2 is leaving or moving")] {
        let mut bed = Testbed::ready(sized(2, "a"));
        bed.add_to_ring("dc2", state, true);
        assert_eq!(bed.edit(new_config()).settle(), NOTHING);
        assert_mentions(&bed.told(), told);
    }
}

/// A datacenter in another namespace, whose second node has just been launched.
fn growing_elsewhere(seeds: &[&str]) -> Testbed {
    let mut other = Testbed::named("away", "dc2", json!({})).started();
    other.edit(json!({"size": 2, "additionalSeeds": seeds})).until("join demo-dc2-default-1");
    other
}

/// Whether `dc1` lets a second node join.
fn grows(bed: &mut Testbed, other: &Testbed) -> bool {
    bed.world_mut().now = bed.world().now.max(other.world().now);
    bed.see(other);
    bed.edit(json!({"size": 2})).settle() == ["join a-1"]
}

#[test]
fn a_join_in_another_namespace_counts_if_that_datacenter_is_in_the_ring() {
    let (mut bed, other) = (Testbed::ready(sized(1, "a")), growing_elsewhere(&[]));
    bed.share_ring(&other);
    bed.wait(3600);
    assert!(!grows(&mut bed, &other));
    assert_mentions(&bed.told(), "away/demo-dc2-default-1 is joining");
}

#[test]
fn a_join_in_another_namespace_counts_if_we_have_that_datacenter_for_a_seed() {
    for seed in ["demo-seed-service.away", "demo-seed-service.away.svc.cluster.local"] {
        let mut bed = Testbed::ready(sized(1, "a"));
        bed.edit(json!({"additionalSeeds": [seed]})).wait(3600);
        assert!(!grows(&mut bed, &growing_elsewhere(&[])), "{seed}");
    }
}

#[test]
fn a_datacenter_that_only_has_us_for_a_seed_is_believed_for_two_minutes() {
    let (mut bed, other) = (Testbed::ready(sized(1, "a")), growing_elsewhere(&["demo-seed-service.home"]));
    assert!(!grows(&mut bed, &other));
    bed.wait(120);
    assert!(grows(&mut bed, &other));
}

#[test]
fn an_unrelated_cluster_of_the_same_name_holds_up_nothing() {
    assert!(grows(&mut Testbed::ready(sized(1, "a")), &growing_elsewhere(&["demo-seed-service.third"])));
}
