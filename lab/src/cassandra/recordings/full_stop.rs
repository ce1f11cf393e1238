//! A member that is missing after every node has been down.

use serde_json::{Value, json};

use super::{Tape, items, replay, sorted};
use crate::cassandra::Phase;
use crate::cassandra::testbed::{Testbed, address, pod};

/// A ring of racks r1 to r3 at these addresses, after every node has been stopped and its pod removed.
fn stopped_ring(cluster: &str, hosts: [u8; 3], before: impl FnOnce(&mut Testbed)) -> Testbed {
    let mut bed = Testbed::new();
    (bed.config.cluster, bed.config.num_tokens) = (cluster.into(), 16);
    bed.set_seeds(&hosts[..1]);
    for (host, rack) in hosts.into_iter().zip(RACKS) {
        bed.config.rack = rack.into();
        bed.bring_up(host);
    }
    before(&mut bed);
    stop(&mut bed, hosts);
    bed
}

fn stop(bed: &mut Testbed, hosts: [u8; 3]) {
    for host in hosts {
        bed.world.stop(&pod(host));
        bed.world.remove_node(&pod(host));
    }
}

/// Starts nodes as seeds, each given as its host, its rack and its volume.
fn resume(bed: &mut Testbed, nodes: &[(u8, usize, &str)]) {
    bed.set_seeds(&Vec::from_iter(nodes.iter().map(|(host, ..)| *host)));
    for &(host, rack, volume) in nodes {
        add_in_rack(bed, host, rack, volume);
        bed.world.launch(&pod(host), None);
        bed.run_to(host, Phase::Serving);
    }
}

const RACKS: [&str; 3] = ["r1", "r2", "r3"];

fn add_in_rack(bed: &mut Testbed, host: u8, rack: usize, volume: &str) {
    bed.config.rack = RACKS[rack].into();
    bed.add_on_volume(host, volume);
}

/// Plays the exchanges, comparing of the ring only each address with its status, and whether that is all there is.
pub fn play_ring(bed: &mut Testbed, tape: &mut Tape, count: usize) {
    for exchange in tape.0.drain(..count) {
        if exchange["request"]["path"] != "/api/v0/metadata/endpoints" || exchange["response"]["status"] != 200 {
            replay(bed, &exchange);
            continue;
        }
        let outline = |answer: Value| {
            let entries = items(&answer["entity"]).filter_map(|entry| {
                let status = entry["STATUS_WITH_PORT"].as_str().and_then(|it| it.split(',').next());
                let outline = json!([entry["ENDPOINT_IP"], entry["IS_ALIVE"], entry["RACK"], status]);
                (status != Some("LEFT")).then(|| if status.is_some() { outline } else { entry.clone() })
            });
            sorted(entries)
        };
        let note = exchange["note"].as_str().unwrap();
        let host = note.split(['(', ')']).nth(1).unwrap().rsplit('.').next().unwrap().parse().unwrap();
        let recorded = serde_json::from_str(exchange["response"]["body"].as_str().unwrap()).unwrap();
        assert_eq!(outline(bed.get(host, "/api/v0/metadata/endpoints")), outline(recorded), "{note}");
    }
}

#[test]
fn a_member_is_missing_after_a_full_stop_and_is_replaced() {
    let mut tape = Tape::load("full-stop-one-missing");
    let mut bed = stopped_ring("demo", [2, 3, 4], |bed| play_ring(bed, &mut tape, 1));
    bed.set_seeds(&[12]);
    for (host, rack, volume, exchanges) in [(12, 0, "2", 3), (13, 1, "3", 7)] {
        add_in_rack(&mut bed, host, rack, volume);
        play_ring(&mut bed, &mut tape, 1);
        bed.run_to(host, Phase::Serving);
        bed.wait(60);
        play_ring(&mut bed, &mut tape, exchanges);
    }
    let ranges = tape.0.pop_front().unwrap();
    let missing = address(4).to_string();
    assert!(ranges["response"]["body"].as_str().unwrap().contains(&missing));
    bed.world.define_keyspace("test", "demo", "app", Some(&[("dc1", 3)]));
    assert!(bed.get(12, ranges["request"]["path"].as_str().unwrap()).to_string().contains(&missing));

    let mut tape = Tape::load("full-stop-replace-missing");
    add_in_rack(&mut bed, 15, 2, "empty");
    play_ring(&mut bed, &mut tape, 2);
    bed.run_to(15, Phase::Bootstrapping);
    play_ring(&mut bed, &mut tape, 1);
    bed.run_to(15, Phase::Serving);
    bed.wait(60);
    play_ring(&mut bed, &mut tape, 4);
}

#[test]
fn an_empty_node_joins_beside_a_member_that_is_missing_after_a_full_stop() {
    let (mut bed, mut tape) = (stopped_ring("demo", [12, 13, 15], |_| {}), Tape::load("full-stop-empty-node-joins"));
    resume(&mut bed, &[(42, 0, "12"), (43, 1, "13")]);
    add_in_rack(&mut bed, 44, 2, "empty");
    play_ring(&mut bed, &mut tape, 2);
    bed.run_to(44, Phase::Serving);
    play_ring(&mut bed, &mut tape, 6);
}

#[test]
fn a_wiped_seed_leaves_a_ghost_that_outlasts_the_next_full_stop() {
    let (mut bed, mut tape) = (stopped_ring("cluster2", [57, 58, 56], |_| {}), Tape::load("wiped-during-full-stop"));
    resume(&mut bed, &[(59, 0, "57"), (60, 2, "56"), (61, 1, "wiped")]);
    play_ring(&mut bed, &mut tape, 2);
    let (ranges, ghost) = (tape.0.pop_front().unwrap(), address(58).to_string());
    assert!(ranges["response"]["body"].as_str().unwrap().contains(&ghost));
    bed.world.define_keyspace("test", "cluster2", "ks", Some(&[("dc1", 3)]));
    assert!(bed.get(59, ranges["request"]["path"].as_str().unwrap()).to_string().contains(&ghost));

    tape.finish(&mut bed);

    stop(&mut bed, [59, 60, 61]);
    resume(&mut bed, &[(63, 0, "57"), (62, 1, "wiped")]);
    bed.wait(60);
    add_in_rack(&mut bed, 64, 2, "new");
    play_ring(&mut bed, &mut Tape::load("lost-claim-during-full-stop"), 2);
}
