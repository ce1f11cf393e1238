//! Which nodes join and leave, and in which order.

use serde_json::json;

use super::NOTHING;
use crate::model::ConditionType;
use crate::model::names::data_claim;
use crate::model::ring::State;
use crate::plan::output::Action;
use crate::simulate::testbed::{Testbed, assert_mentions, pod, sized};

/// Asserts that it is Ready with a pod, a PVC and a member for each of `size` nodes.
#[track_caller]
fn assert_whole(bed: &Testbed, size: usize) {
    let (world, status) = (bed.world(), bed.status());
    assert!(status.is_true(ConditionType::Ready), "{}", bed.told());
    let members = world.ring.endpoints().filter(|it| it.state != State::Left).count();
    assert_eq!([members, world.objects.pods.len(), world.objects.claims.len(), status.node_statuses.len()], [size; 4]);
}

fn leavers(effects: Vec<String>) -> Vec<String> {
    effects.iter().filter_map(|effect| effect.strip_prefix("leave ")).map(String::from).collect()
}

#[test]
fn nodes_join_one_at_a_time_and_the_smallest_rack_goes_first() {
    assert_eq!(Testbed::new(sized(4, "ab")).settle(), ["join a-0", "join b-0", "join a-1", "join b-1"]);
}

#[test]
fn twelve_nodes_go_to_nine_in_numeric_order() {
    let mut bed = Testbed::ready(sized(12, "a"));
    assert_eq!(leavers(bed.edit(json!({"size": 9})).settle()), ["a-11", "a-10", "a-9"]);
    assert_whole(&bed, 9);
}

#[test]
fn force_is_used_only_when_a_system_keyspace_has_too_many_replicas() {
    for (replicas, is_forced) in [(3, false), (4, true)] {
        let mut bed = Testbed::ready(sized(4, "a"));
        bed.keyspace("system_traces", &[("dc1", replicas)]);
        bed.edit(json!({"size": 3})).pass();
        let plan = crate::plan::plan(bed.world(), &bed.settings);
        assert!(plan.actions().any(|it| matches!(it, Action::Decommission { force, .. } if *force == is_forced)));
    }
}

#[test]
fn racks_are_added_shrunk_evenly_and_removed() {
    let mut bed = Testbed::ready(sized(2, "a"));
    assert_eq!(bed.edit(sized(4, "ab")).settle(), ["join b-0", "join b-1"]);
    assert_eq!(leavers(bed.edit(sized(3, "ab")).settle()), ["b-1"]);
    assert_eq!(leavers(bed.edit(sized(3, "b")).settle()), ["a-1", "a-0"]);
    assert!(bed.world().stateful_set_of("a").is_none());
    assert_whole(&bed, 3);
}

#[test]
fn a_decommission_is_refused_while_a_keyspace_needs_the_node() {
    let mut bed = Testbed::ready(sized(3, "a"));
    bed.keyspace("shop", &[("dc1", 3)]);
    assert_eq!(bed.edit(json!({"size": 2})).settle(), NOTHING);
    assert_mentions(&bed.told(), "spec.size: keyspace shop has 3 replicas, too many for 2 nodes");
}

#[test]
fn growing_while_stopped_takes_effect_on_resuming() {
    let mut bed = Testbed::ready(sized(2, "a"));
    for joins in [&["join a-2"][..], &[]] {
        assert_eq!(bed.edit(json!({"size": 3, "stopped": true})).settle(), NOTHING);
        assert!(bed.status().is_true(ConditionType::Stopped));
        assert_eq!(bed.edit(json!({"stopped": false})).settle(), joins);
        assert_whole(&bed, 3);
    }
}

#[test]
fn a_rack_that_is_added_before_a_shrink_is_over_has_to_get_its_nodes() {
    let mut bed = Testbed::ready(sized(2, "a"));
    assert_eq!(bed.edit(sized(1, "a")).edit(sized(2, "ab")).settle(), NOTHING);
    assert_mentions(&bed.told(), r#"rack "b" would have 0 nodes beside 2; raise spec.size to 4"#);
    bed.edit(sized(3, "ab")).settle();
    assert_whole(&bed, 3);
}

#[test]
fn a_node_whose_volume_is_lost_replaces_its_member_and_the_roles_are_set_again() {
    let mut bed = Testbed::ready(sized(3, "abc"));
    let roles_set = bed.status().users_upserted.clone();
    bed.world_mut().objects.claims.remove(&data_claim(&pod("b-0")));
    bed.strand("b-0");
    bed.free("b-0");
    assert_eq!(bed.settle(), ["replace b-0"]);
    assert!(bed.status().users_upserted > roles_set);
    assert_whole(&bed, 3);
}
