//! An API server that fails or restarts, and nodes that hang or talk nonsense.

use std::collections::BTreeMap;
use std::sync::Arc;

use hyper::body::Bytes;
use lab::{ControlPlane, Treatment, What};

use super::end_state::clean_run;
use super::trial::Operation::*;
use super::trial::Trial;
use super::{is_exhaustive, run_all};
use crate::support::*;

#[test]
fn one_call_in_six_fails_with_409_429_or_500() {
    let all = vec![ScaleDown, Create, ScaleUp, Roll, Recreate, Resize, Replace, Restore, Delete];
    let operations = if is_exhaustive() { all } else { all[..1].into() };
    let failures = run_all(operations, async |&operation| {
        let ((clean, _), mut trial) = (clean_run(operation).await, Trial::new().await);
        let (outset, mut random) = (trial.outset(operation).await, fastrand::Rng::with_seed(operation as u64));
        let status = |code| json!({"kind": "Status", "code": code, "message": "injected"}).to_string().into();
        trial.proxy.tap.set(move |call| match random.usize(..24) {
            // A read has nothing to conflict with.
            0 if call.method == hyper::Method::GET => Treatment::Refuse(429, status(429)),
            kind @ ..3 => Treatment::Refuse([409, 429, 500][kind], status([409, 429, 500][kind])),
            3 => Treatment::Spoil(500, status(500)),
            _ => Treatment::Pass,
        });
        trial.begin(operation).await;
        trial.until_end_state(operation, &outset, &clean).await;
        trial.caught().len()
    });
    assert!(!failures.contains(&0));
    println!("{} operations, with {} failed calls", failures.len(), failures.iter().sum::<usize>());
}

/// On a control plane of its own.
#[tokio::test(flavor = "multi_thread")]
async fn a_roll_goes_on_after_the_api_server_restarts() {
    let plane = Arc::new(ControlPlane::start().unwrap());
    plane.install_crds(repository("crds")).unwrap();
    let mut s = Scenario::on(plane.clone(), Default::default()).await;
    s.start_operator(&[]);
    s.converge(&three_racks(json!({}))).await;
    let pods = s.uids("Pod").await;
    s.nodes.stall_start(&s.namespace, &pod_in("a", 0), true);
    s.apply(&three_racks(setting("concurrent_reads", 64))).await;
    s.until("the first restart", async || s.pods_that(What::Launched).len() == 4).await;

    plane.restart_api_server().unwrap();
    s.client = plane.client().await.unwrap();
    s.nodes.stall_start(&s.namespace, &pod_in("a", 0), false);
    s.until_replaced(&pods).await;
    assert_eq!(s.pods_that(What::Drained), Vec::from_iter(pods.into_keys()));
    // An API server that is starting refuses everybody for a moment, which is no fault of the chart's.
    assert!(!s.log().contains("panicked"));
    s.kill_operator();
}

#[tokio::test(flavor = "multi_thread")]
async fn nodes_that_hang_or_answer_garbage_or_too_much_lose_nothing() {
    let entries = format!(r#"{{"entity": [{}{{}}]}}"#, "{},".repeat(5_000_000));
    // Each is the answer to the calls whose path has this end. Only a node that answers is asked for its gossip.
    let answers = [
        ("", Treatment::LoseCall),
        ("", Treatment::Refuse(200, Bytes::from_static(b"\xff\0<html>"))),
        ("", Treatment::Refuse(200, r#"{"entity": [{"ENDPOINT_IP": 7}, null]}"#.into())),
        ("/endpoints", Treatment::Refuse(200, entries.into())),
        ("", Treatment::Refuse(200, vec![b'['; 64 << 20].into())),
    ];
    let s = Scenario::running(&three_racks(json!({}))).await;
    let before = (s.uids("Pod").await, s.uids(CLAIM).await, s.host_ids("dc1").await);
    let last = answers.len() as u32;
    for ((route, treatment), index) in answers.into_iter().zip(1..) {
        s.nodes.tap.set(move |call| {
            let is_ours = call.node.as_ref().is_some_and(|pod| pod.starts_with("demo-"));
            if is_ours && call.path.ends_with(route) { treatment.clone() } else { Treatment::Pass }
        });
        let smaller = json!({"size": 2, "racks": racks(&["a", "b"])});
        s.apply(&datacenter(merged(smaller, setting("concurrent_reads", index)))).await;
        s.until_condition("dc1", "Healthy", "False").await;
        let other = format!("other{index}");
        s.converge(&named(&other, json!({"clusterName": other}))).await;
        let own = |all: BTreeMap<String, String>| all.into_iter().filter(|(name, _)| name.contains("demo-")).collect();
        assert_eq!((own(s.uids("Pod").await), own(s.uids(CLAIM).await), s.host_ids("dc1").await), before, "{index}");

        // The edit is carried out only after the last, so that each answer has it to refuse.
        if index < last {
            s.apply(&three_racks(json!({}))).await;
        }
        s.nodes.tap.clear();
        s.until_ready("dc1").await;
    }
    assert_eq!(s.pods_that(What::Left), [pod_in("c", 0)]);
}
