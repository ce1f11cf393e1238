//! Each rule of the gate, with everything else in order.

use std::net::IpAddr;
use std::sync::Arc;

use serde_json::json;

use crate::api::{Condition, keys, stored_time};
use crate::model::names::data_claim;
use crate::model::record::Leaving;
use crate::model::ring::{Endpoint, Ring, State, View};
use crate::model::{Datacenter, Reason};
use crate::plan::safety::conflicts::Request;
use crate::plan::safety::gate::{self, Closed, Gate};
use crate::plan::snapshot::{Link, Nodes, Operation, Pod, Probe, World};
use crate::simulate::testbed::{Testbed, assert_mentions, pod, sized};

/// Three nodes in rack `a`, and one each in `b` and `c`.
fn bed() -> Testbed {
    let mut bed = Testbed::ready(sized(3, "a"));
    bed.annotate(keys::BYPASS_VALIDATIONS, "true").edit(sized(5, "abc"));
    bed.started()
}

/// For `a-0`, in a rack where `limit` nodes may be down.
fn restart(bed: &Testbed, limit: i32) -> Result<usize, Closed> {
    let (world, nodes) = (bed.world(), Nodes::of(bed.world()));
    let spec = world.manifest.spec.as_ref().unwrap();
    let dc = Datacenter::new(&world.manifest, spec, world.names(spec), &world.secrets, &bed.settings).unwrap();
    let (mates, others): (Vec<_>, Vec<_>) =
        nodes.iter().filter(|it| it.name != pod("a-0")).partition(|it| it.rack == "a");
    gate::restart(world, &dc, &nodes, others, mates, limit)
}

fn ask(bed: &Testbed, check: fn(&World, &Nodes, Request) -> Gate, operation: Operation) -> Gate {
    check(bed.world(), &Nodes::of(bed.world()), Request::new(operation))
}

fn join(bed: &Testbed) -> Gate {
    ask(bed, gate::change_ring, Operation::Join)
}

/// Who is reported as down.
fn down<T>(verdict: Result<T, Closed>) -> Option<String> {
    match verdict {
        Err(Closed::MemberDown { who, .. }) => Some(who),
        _ => None,
    }
}

fn is_conflict<T>(verdict: Result<T, Closed>) -> bool {
    matches!(verdict, Err(Closed::Conflict(_)))
}

/// What gossip would tell if the node at `address` were as `edit` leaves it.
fn view(bed: &Testbed, address: IpAddr, edit: fn(&mut Endpoint)) -> View {
    let mut endpoints: Vec<_> = bed.world().ring.endpoints().cloned().collect();
    endpoints.iter_mut().filter(|it| it.address == address).for_each(edit);
    View { observer: bed.world().objects.pods[&pod("a-0")].address.unwrap(), endpoints }
}

const NEIGHBOUR: &str = "demo-dc2-default-sts-1";

/// With a second datacenter of two nodes, which is a sibling in namespace `home` and a peer in any other.
fn beside(namespace: &str) -> Testbed {
    let (mut bed, other) = (bed(), Testbed::named(namespace, "dc2", json!({"size": 2})).started());
    bed.share_ring(&other);
    bed.see(&other);
    assert_eq!(join(&bed), Ok(()));
    bed
}

fn neighbour(bed: &mut Testbed) -> &mut Pod {
    let World { peers, objects, .. } = bed.world_mut();
    Arc::make_mut(peers.first_mut().map_or(&mut objects.pods, |peer| &mut peer.pods).get_mut(NEIGHBOUR).unwrap())
}

#[test]
fn it_is_open_to_everything_at_rest() {
    let bed = bed();
    assert_eq!((restart(&bed, 2), join(&bed)), (Ok(2), Ok(())));
    assert_eq!(ask(&bed, gate::node_job, Operation::Move), Ok(()));
    assert_eq!(ask(&bed, gate::backup, Operation::Backup), Ok(()));
}

#[test]
fn a_member_is_up_only_if_it_is_ready_answers_and_is_seen_up() {
    let faults: [fn(&mut Testbed); 3] = [
        |bed| bed.pod_mut("b-0").ready_since = None,
        |bed| _ = bed.world_mut().probes.insert(pod("b-0"), Probe::Unreachable("timeout".into())),
        |bed| bed.pod_mut("b-0").address = Some([198, 51, 100, 1].into()),
    ];
    for fault in faults {
        let mut bed = bed();
        fault(&mut bed);
        assert_eq!((down(restart(&bed, 1)), down(join(&bed))), (Some(pod("b-0")), Some(pod("b-0"))));
    }
}

#[test]
fn a_member_is_seen_up_only_if_every_view_has_it_alive_normal_and_serving_cql() {
    let doubts: [fn(&mut Endpoint); 3] =
        [|it| it.alive = false, |it| it.state = State::Shutdown, |it| it.serves_cql = false];
    for doubt in doubts {
        let mut bed = bed();
        let address = bed.pod_mut("b-0").address.unwrap();
        bed.world_mut().ring = Ring::new([view(&bed, address, |_| ()), view(&bed, address, doubt)]);
        assert_eq!((down(restart(&bed, 1)), down(join(&bed))), (Some(pod("b-0")), Some(pod("b-0"))));
    }
}

#[test]
fn a_node_that_fell_silent_as_it_joined_is_not_up() {
    let mut bed = bed();
    let address = bed.pod_mut("b-0").address;
    bed.record("b-0", |patch| patch.host_id(None).joining_from(address));
    bed.status_mut().node_statuses.remove(&pod("b-0"));
    bed.world_mut().probes.insert(pod("b-0"), Probe::Unreachable("timeout".into()));
    assert_eq!(down(restart(&bed, 1)), Some(pod("b-0")));
}

#[test]
fn nobody_is_seen_up_while_no_node_reports_the_ring() {
    let mut bed = bed();
    bed.world_mut().ring = Ring::default();
    assert!(down(restart(&bed, 1)).is_some() && down(join(&bed)).is_some());
}

#[test]
fn a_disregarded_member_is_not_waited_for() {
    let mut bed = bed();
    let (own, stranger) = (bed.host_id("b-0"), bed.add_to_ring("dc1", State::Normal, false));
    bed.strand("b-0");
    bed.annotate(keys::DISREGARD_NODES, &format!("{own},{stranger}"));
    assert_eq!((restart(&bed, 1), join(&bed)), (Ok(1), Ok(())));
}

#[test]
fn a_restart_has_the_room_that_its_rack_leaves() {
    let mut bed = bed();
    assert_eq!(restart(&bed, 0), Err(Closed::NoRoom));
    bed.strand("a-1");
    assert_eq!((down(restart(&bed, 1)), restart(&bed, 2)), (Some(pod("a-1")), Ok(1)));
}

#[test]
fn a_restart_waits_for_min_ready_seconds() {
    let mut bed = bed();
    bed.edit(json!({"minReadySeconds": 5}));
    bed.pod_mut("c-0").ready_since = Some(bed.world().now);
    bed.wait(5);
    assert_eq!(restart(&bed, 1), Err(Closed::OnlyJustReady(pod("c-0"))));
    bed.wait(1);
    assert_eq!(restart(&bed, 1), Ok(1));
}

#[test]
fn a_disregarded_member_that_has_just_come_back_is_not_waited_for() {
    let mut bed = bed();
    let id = bed.host_id("c-0");
    bed.edit(json!({"minReadySeconds": 5})).annotate(keys::DISREGARD_NODES, &id).wait(6);
    bed.pod_mut("c-0").ready_since = Some(bed.world().now);
    assert_eq!(restart(&bed, 1), Ok(1));
}

#[test]
fn nothing_restarts_while_a_pod_holds_a_deleted_pvc() {
    let mut bed = bed();
    bed.pvc_mut("c-0").metadata.deletion_timestamp = Some(stored_time(bed.world().now));
    assert_eq!(restart(&bed, 1), Err(Closed::PvcDeleted(pod("c-0"))));
}

#[test]
fn a_member_without_a_pod_holds_up_restarts_in_its_own_datacenter_and_joins_in_all() {
    for (datacenter, holds_up_restarts) in [("dc1", true), ("dc2", false)] {
        let mut bed = bed();
        bed.add_to_ring(datacenter, State::Normal, false);
        assert_eq!(down(restart(&bed, 1)).is_some(), holds_up_restarts, "{datacenter}");
        assert_mentions(&down(join(&bed)).unwrap(), datacenter);
    }
}

#[test]
fn a_member_that_is_known_only_by_its_address_holds_up_both() {
    let mut bed = bed();
    let address = bed.add_to_ring("", State::Absent, false);
    assert_mentions(&down(restart(&bed, 1)).unwrap(), &address);
    assert_eq!(join(&bed), Err(Closed::NamelessMemberDown(address.parse().unwrap())));
}

#[test]
fn a_node_that_died_while_it_joined_holds_up_a_join_and_no_restart() {
    let mut bed = bed();
    bed.add_to_ring("dc1", State::Joining, false);
    assert!(is_conflict(join(&bed)));
    assert_eq!(restart(&bed, 1), Ok(1));
}

#[test]
fn every_kind_asks_the_table_of_conflicts() {
    let mut bed = bed();
    bed.record("c-0", |patch| patch.leaving(Leaving::Requested));
    bed.stall("c-0").until("leave c-0");
    assert!(is_conflict(restart(&bed, 1)) && is_conflict(join(&bed)));
    assert!(is_conflict(ask(&bed, gate::node_job, Operation::Cleanup)));
    assert!(is_conflict(ask(&bed, gate::backup, Operation::Backup)));
}

#[test]
fn a_change_of_the_ring_does_not_wait_for_the_member_that_it_concerns() {
    let mut bed = bed();
    let id = bed.host_id("b-0");
    bed.strand("b-0");
    let members = [id.as_str()];
    let request = Request::new(Operation::Replace).about(&members);
    assert_eq!(gate::change_ring(bed.world(), &Nodes::of(bed.world()), request), Ok(()));
}

#[test]
fn a_pod_of_another_datacenter_that_does_not_serve_holds_up_a_join_before_gossip_notices() {
    let faults: [fn(&mut Pod); 3] = [
        |pod| pod.ready_since = None,
        |pod| pod.metadata.deletion_timestamp = pod.ready_since.map(stored_time),
        |pod| pod.address = Some([198, 51, 100, 1].into()),
    ];
    for (namespace, name) in [("home", NEIGHBOUR.into()), ("away", format!("away/{NEIGHBOUR}"))] {
        for fault in faults {
            let mut bed = beside(namespace);
            fault(neighbour(&mut bed));
            assert_eq!((down(join(&bed)).as_ref(), restart(&bed, 1)), (Some(&name), Ok(1)));
        }
    }
}

#[test]
fn a_node_that_has_left_another_datacenter_holds_up_nothing() {
    for namespace in ["home", "away"] {
        let mut bed = beside(namespace);
        let address = neighbour(&mut bed).address.unwrap();
        bed.world_mut().ring = Ring::new([view(&bed, address, |it| it.state = State::Left)]);
        assert_eq!(join(&bed), Ok(()), "{namespace}");
    }
}

#[test]
fn the_pods_of_a_datacenter_that_only_claims_to_be_a_peer_hold_up_nothing() {
    let mut bed = beside("away");
    neighbour(&mut bed).ready_since = None;
    bed.world_mut().peers[0].link = Link::TheirSeed;
    assert_eq!(join(&bed), Ok(()));
}

#[test]
fn a_peers_deleted_pvc_holds_up_a_join_until_its_pod_would_have_gone() {
    let mut bed = beside("away");
    let now = stored_time(bed.world().now);
    let pvc = bed.world_mut().peers[0].claims.get_mut(&data_claim(NEIGHBOUR)).unwrap();
    Arc::make_mut(pvc).metadata.deletion_timestamp = Some(now);
    assert_eq!(down(join(&bed)), Some(format!("away/{NEIGHBOUR}")));
    bed.wait(61);
    assert_eq!(join(&bed), Ok(()));
}

#[test]
fn a_job_on_a_node_needs_a_ring_that_is_known_and_no_join_that_is_unfinished() {
    let mut bed = bed();
    bed.record("c-0", |patch| patch.joining_from(Some([192, 0, 2, 9].into())));
    assert_eq!(ask(&bed, gate::node_job, Operation::Cleanup), Err(Closed::JoinUnfinished(pod("c-0"))));
    bed.world_mut().ring = Ring::default();
    assert_eq!(ask(&bed, gate::node_job, Operation::Cleanup), Err(Closed::RingUnknown));
}

#[test]
fn a_move_needs_every_member_up_and_a_cleanup_does_not() {
    let mut bed = bed();
    bed.strand("b-0");
    assert_eq!(down(ask(&bed, gate::node_job, Operation::Move)), Some(pod("b-0")));
    assert_eq!(ask(&bed, gate::node_job, Operation::Cleanup), Ok(()));
}

#[test]
fn a_backup_needs_a_datacenter_that_is_whole() {
    use crate::model::ConditionType::{Healthy, Initialized, ScalingUp, Updating};
    for (kind, is_true) in [(Healthy, false), (Initialized, false), (Updating, true), (ScalingUp, true)] {
        let mut bed = bed();
        let now = stored_time(bed.world().now);
        Condition::new(kind, is_true, Reason::Idle, "", None).put(&mut bed.status_mut().conditions, now);
        assert!(matches!(ask(&bed, gate::backup, Operation::Backup), Err(Closed::NotWhole(_))), "{kind}");
    }
}
