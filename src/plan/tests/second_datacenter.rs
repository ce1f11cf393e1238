//! A datacenter that joins a cluster which is in use.

use serde_json::{Value, json};

use crate::api::keys;
use crate::model::ring::{Replication, State};
use crate::model::{ConditionType, Reason};
use crate::simulate::testbed::{Testbed, sized};

fn auth(bed: &Testbed) -> Value {
    match &bed.world().schema.as_ref().unwrap().keyspaces["system_auth"] {
        Replication::PerDatacenter(replicas) => json!(replicas),
        other => panic!("{other:?}"),
    }
}

fn repairs(bed: &Testbed) -> usize {
    bed.world().tasks.iter().filter(|task| task.spec.command_name() == "repair").count()
}

/// The first node of `dc1` has just joined, and the ring has one node in a datacenter elsewhere.
fn beside_another_namespace(size: u32) -> Testbed {
    let mut bed = Testbed::new(sized(size, "a"));
    bed.edit(json!({"additionalSeeds": ["192.0.2.1"]})).with_provisional_password().until("join a-0");
    bed.tick();
    bed.add_to_ring("away", State::Normal, true);
    bed.reset_schema().keyspace("system_auth", &[("away", 1)]);
    bed
}

#[test]
fn it_gets_replicas_of_the_roles_before_it_lists_them_and_is_then_repaired() {
    let mut bed = Testbed::new(sized(3, "a"));
    bed.reset_schema().settle();
    assert_eq!(bed.add_sibling(sized(2, "a")).settle(), ["join demo-dc2-a-0", "join demo-dc2-a-1"]);
    assert!(bed.is(ConditionType::Ready), "{}", bed.told());
    assert_eq!((auth(&bed), repairs(&bed)), (json!({"dc1": 3, "dc2": 2}), 3));
    bed.assert_login();
}

#[test]
fn so_does_one_in_another_namespace_unless_somebody_else_sets_its_roles() {
    let bed = beside_another_namespace(1).started();
    assert_eq!((auth(&bed), repairs(&bed)), (json!({"away": 1, "dc1": 1}), 3));

    let mut bed = beside_another_namespace(1);
    bed.annotate(keys::SKIP_USER_CREATION, "true");
    assert_eq!(auth(&bed.started()), json!({"away": 1}));
}

#[test]
fn a_list_of_roles_that_only_its_empty_replicas_may_have_given_replaces_no_password() {
    let mut bed = beside_another_namespace(3);
    bed.settle();
    bed.assert_warned(Reason::RoleExists, "may exist, since this datacenter's new replicas");
}

#[test]
fn simple_strategy_is_named_as_what_keeps_the_roles_from_being_read() {
    let mut bed = Testbed::ready(sized(1, "a"));
    bed.reset_schema().add_sibling(json!({})).settle();
    assert_eq!(bed.alarm(), Some("SystemAuthUnreadable"));
    bed.keyspace("system_auth", &[("dc1", 1), ("dc2", 1)]);
    bed.started();
}
