//! Joins that are interrupted, profiles, a second datacenter and its rebuild.

use serde_json::Value;

use super::full_stop::play_ring;
use super::{Request, Tape};
use crate::cassandra::Phase;
use crate::cassandra::testbed::{Testbed, pod};

fn ring() -> Testbed {
    let mut bed = Testbed::new();
    (bed.config.cluster, bed.config.num_tokens) = ("demo".into(), 16);
    bed.set_seeds(&[12]);
    for (host, rack) in [(12, "r1"), (13, "r2"), (15, "r3")] {
        bed.config.rack = rack.into();
        bed.bring_up(host);
    }
    bed.config.rack = "r1".into();
    bed
}

/// Plays the start of the node, and holds it in mid-stream.
fn stream(bed: &mut Testbed, tape: &mut Tape, calls: usize, host: u8, volume: &str) {
    bed.add_on_volume(host, volume);
    bed.world.faults(&pod(host)).slow_join = true;
    tape.play(bed, calls);
    bed.run_to(host, Phase::Bootstrapping);
}

fn finish_join(bed: &mut Testbed, mut tape: Tape, host: u8) {
    bed.world.faults(&pod(host)).slow_join = false;
    bed.run_to(host, Phase::Serving);
    let rest = tape.0.len();
    play_ring(bed, &mut tape, rest);
}

#[test]
fn a_joiner_is_killed_and_resumes_only_by_profile() {
    let (mut bed, mut tape, mut info) = (ring(), Tape::load("join-killed"), Tape::load("streaminfo-join"));
    info.play(&mut bed, 2);
    stream(&mut bed, &mut tape, 1, 20, "disk");
    play_ring(&mut bed, &mut tape, 4);
    info.play(&mut bed, 3);
    bed.world.remove_node(&pod(20));
    info.finish(&mut bed);
    bed.wait(81);
    play_ring(&mut bed, &mut tape, 1);
    bed.add_on_volume(23, "disk");
    tape.play(&mut bed, 1);
    bed.run_to(23, None);
    play_ring(&mut bed, &mut tape, 4);
    bed.wait(81);
    play_ring(&mut bed, &mut tape, 1);

    let mut tape = Tape::load("join-killed-resumed");
    bed.world.remove_node(&pod(23));
    stream(&mut bed, &mut tape, 2, 24, "disk");
    play_ring(&mut bed, &mut tape, 2);
    finish_join(&mut bed, tape, 24);
}

#[test]
fn a_source_is_killed_and_the_joiner_stays_up_until_it_is_started_again() {
    let (mut bed, mut tape) = (ring(), Tape::load("join-source-killed"));
    let delay = |bed: &Testbed, path| bed.world.delay(&pod(25), &Request::new("GET", path)).as_secs();
    stream(&mut bed, &mut tape, 1, 25, "25");
    tape.play(&mut bed, 3);
    assert_eq!(delay(&bed, "/api/v0/probes/readiness"), 0);
    bed.world.crash(&pod(15));
    bed.wait(210);
    assert_eq!([delay(&bed, "/api/v0/probes/readiness"), delay(&bed, "/api/v0/probes/liveness")], [7, 0]);
    play_ring(&mut bed, &mut tape, 7);
    bed.restart(15);
    play_ring(&mut bed, &mut tape, 4);

    let mut tape = Tape::load("join-source-killed-recovered");
    play_ring(&mut bed, &mut tape, 5);
    finish_join(&mut bed, tape, 25);

    let mut tape = Tape::load("streaminfo-decommission");
    bed.world.faults(&pod(25)).stalled_decommission = true;
    tape.play(&mut bed, 1);
    bed.wait(5);
    play_ring(&mut bed, &mut tape, 7);
    bed.world.faults(&pod(25)).stalled_decommission = false;
    tape.finish(&mut bed);
}

#[test]
fn profiles_that_are_refused() {
    let (mut bed, mut tape) = (ring(), Tape::load("profile-refused"));
    bed.add(3);
    tape.play(&mut bed, 11);
    bed.run_to(3, None);
    tape.finish(&mut bed);
}

#[test]
fn a_second_datacenter_has_no_roles_until_it_has_replicas_and_is_rebuilt_only_with_the_option() {
    let (mut bed, mut tape) = (ring(), Tape::load("second-datacenter"));
    bed.world.define_keyspace("test", "demo", "system_auth", Some(&[("dc1", 3)]));
    bed.post(12, "/api/v0/ops/auth/role?username=admin&password=x&is_superuser=true&can_login=true", Value::Null);
    bed.config.datacenter = "dc2".into();
    bed.add(30);
    tape.play(&mut bed, 1);
    bed.run_to(30, Phase::Serving);
    // It lists the nodes that had left the recorded ring earlier.
    tape.0.retain(|exchange| exchange["request"]["path"] != "/api/v1/ops/node/schema/versions");
    let rest = tape.0.len();
    play_ring(&mut bed, &mut tape, rest);

    let mut tape = Tape::load("rebuild-repeated");
    tape.play(&mut bed, 4);
    bed.world.node(&pod(30)).config.resets_streams = true;
    bed.restart(30);
    bed.config.resets_streams = true;
    bed.bring_up(32);
    tape.finish(&mut bed);
}
