//! What an operation leaves, without what differs from run to run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use lab::{Treatment, What};

use super::trial::{Operation, Trial, is_write};
use crate::support::*;

const KINDS: [&str; 7] = ["Pod", CLAIM, "StatefulSet", "Service", "PodDisruptionBudget", "Secret", "ConfigMap"];

/// Each fact under a name of its own, so that a difference is easy to read.
pub type EndState = BTreeMap<String, Value>;

/// What there was when the operation began.
pub struct Outset {
    operation: Operation,
    uids: BTreeSet<String>,
    happenings: usize,
}

/// Returns the end state of a run without faults, and the number of its writes.
pub async fn clean_run(operation: Operation) -> (EndState, usize) {
    let (mut trial, writes) = (Trial::new().await, Arc::new(AtomicUsize::new(0)));
    let (outset, counted) = (trial.outset(operation).await, writes.clone());
    trial.treat(move |call| {
        counted.fetch_add(is_write(call).into(), Ordering::SeqCst);
        Treatment::Pass
    });
    trial.begin(operation).await;
    trial
        .s
        .until("the operator to write no more", async || {
            let before = writes.load(Ordering::SeqCst);
            if !trial.is_over(operation).await {
                return false;
            }
            trial.look_again(operation).await;
            trial.is_over(operation).await && writes.load(Ordering::SeqCst) == before
        })
        .await;
    let state = trial.end_state(&outset).await;
    let (fact, expected) = achievement(operation);
    assert_mentions(&json!(state.get(&fact)).to_string(), &[expected]);
    (state, writes.load(Ordering::SeqCst))
}

/// A fact that shows the clean run to be a success, and a part of its value.
fn achievement(operation: Operation) -> (String, &'static str) {
    match operation {
        Operation::Create => (format!("member {}", pod_in("b", 0)), r#""up":true"#),
        Operation::ScaleUp => (format!("{} ran cleanup", pod(0)), "true"),
        Operation::ScaleDown => (format!("times that {} Left", pod(1)), "1"),
        Operation::Roll | Operation::Drain => (format!("times that {} Drained", pod_in("b", 0)), "1"),
        Operation::Recreate | Operation::Resize => (format!("StatefulSet {RACK} annotations"), "theirs"),
        Operation::Replace => (format!("times that {} Replaced", pod_in("b", 0)), "1"),
        Operation::Restore => (format!("member {}", pod(1)), "old 1"),
        Operation::Clone => ("member other-copy-default-sts-1".into(), "old 1"),
        Operation::Verify => ("verified".into(), "Passed"),
        Operation::Rollback => (format!("times that {} Up", pod_in("a", 0)), "1"),
        Operation::Upgrade => (format!("member {}", pod_in("b", 0)), "before-cassandra-5"),
        Operation::Downgrade => (format!("Pod {} labels", pod_in("b", 0)), "4.1.10"),
        Operation::Finalize => (format!("times that {} Drained", pod_in("b", 0)), "2"),
        Operation::Delete => (format!("{CLAIM} {} spec", claim(&pod(0))), "null"),
    }
}

impl Trial {
    pub async fn look_again(&self, operation: Operation) {
        self.s.reconcile(if operation == Operation::Delete { 0 } else { 2 }).await;
    }

    pub async fn outset(&mut self, operation: Operation) -> Outset {
        self.prepare(operation).await;
        let uids = futures::future::join_all(KINDS.map(|kind| self.s.uids(kind))).await;
        Outset {
            operation,
            uids: uids.into_iter().flat_map(BTreeMap::into_values).collect(),
            happenings: self.s.nodes.history().len(),
        }
    }

    pub async fn until_end_state(&self, operation: Operation, outset: &Outset, clean: &EndState) {
        self.s.until("the operation to be over", async || self.is_over(operation).await).await;
        self.s
            .until_ok(async || {
                let now = self.end_state(outset).await;
                let names: BTreeSet<_> = now.keys().chain(clean.keys()).collect();
                let differences = names.into_iter().filter(|name| now.get(*name) != clean.get(*name));
                let told = differences
                    .map(|name| format!("{name} to be {}, not {}", json!(clean.get(name)), json!(now.get(name))));
                Some(told.collect::<Vec<_>>().join("; ")).filter(|told| !told.is_empty()).map_or(Ok(()), Err)
            })
            .await;
    }

    async fn end_state(&self, outset: &Outset) -> EndState {
        let (s, mut state) = (&self.s, EndState::new());
        for kind in KINDS {
            for mut object in s.list(kind).await {
                // Of a rack's pods that restart together, the first that is up becomes its seed.
                let labels = object["metadata"]["labels"].as_object_mut();
                if let Some(labels) = labels.filter(|_| outset.operation == Operation::Drain)
                    && labels.remove(&key("seed-node")).is_some()
                {
                    let seeds = state.entry(format!("seeds in rack {}", labels[&key("rack")])).or_insert(json!(0));
                    *seeds = json!(seeds.as_u64().unwrap() + 1);
                }
                let name = format!("{kind} {}", text(&object["metadata"]["name"]));
                // A node that misses the first start bootstraps instead.
                let annotations = object["metadata"]["annotations"].as_object_mut();
                if let Some(annotations) = annotations.filter(|_| outset.operation == Operation::Create) {
                    annotations.remove(&key("stream-reset"));
                }
                state.extend(
                    facts(&object, outset, &s.namespace).map(|(fact, value)| (format!("{name} {fact}"), value)),
                );
            }
        }
        for object in
            [s.list(DATACENTER).await, s.list(TASK).await, s.list(RESTORE_JOB).await, s.list(VERIFICATION).await]
                .concat()
        {
            // The names of the operator's own tasks have a random part.
            let job = &object["spec"]["jobs"][0];
            let name = format!("{} {} {}", text(&object["kind"]), text(&job["command"]), job["args"]);
            let holding = items(&object["status"]["conditions"]).iter().filter(|it| it["status"] == "True");
            let all = state.entry(name).or_insert(json!([])).as_array_mut().unwrap();
            all.push(json!(holding.map(|it| text(&it["type"])).collect::<BTreeSet<_>>()));
        }
        let backups = s.list("MedusaBackup").await;
        state.insert(
            "verified".into(),
            backups.iter().map(|it| it["status"]["verification"]["result"].clone()).collect(),
        );
        for (cluster, datacenter) in [("demo", "dc1"), ("other", "copy")] {
            let (Some(ring), login) = (s.nodes.ring(&s.namespace, cluster), format!("{cluster}-superuser")) else {
                continue;
            };
            let (recorded, password) = (s.host_ids(datacenter).await, s.password(&login).await);
            for member in ring.members {
                let (is_recorded, rows) =
                    (recorded.get(&member.pod) == Some(&member.host_id), s.nodes.content(&s.namespace, &member.pod));
                let snapshots = s.nodes.snapshots(&s.namespace, &member.pod);
                state.insert(
                    format!("member {}", member.pod),
                    json!({"up": member.up, "recorded": is_recorded, "rows": rows, "snapshots": snapshots}),
                );
            }
            state.insert(format!("keyspaces of {cluster}"), json!(ring.keyspaces));
            state.insert(
                format!("login of {cluster}"),
                ring.roles.get(&login).is_some_and(|role| role.password == password).into(),
            );
        }
        let mut left = BTreeSet::new();
        for happening in &s.nodes.history()[outset.happenings..] {
            // Its pod may go as soon as its peers say LEFT, which can be before its job ends or after.
            let is_shutdown = matches!(happening.what, What::Drained | What::Stopped | What::JobDone { .. });
            if is_shutdown && left.contains(&happening.pod) {
                continue;
            }
            left.extend((happening.what == What::Left).then(|| happening.pod.clone()));
            match &happening.what {
                // These do no harm twice, and have to be repeated when their answer is lost.
                What::JobDone { operation, .. } => {
                    _ = state.insert(format!("{} ran {operation}", happening.pod), true.into())
                }
                What::RoleSet(_) | What::KeyspaceAltered(_) => {}
                // Failures are counted in status, so a lost write means one more attempt.
                What::Launched | What::Died if outset.operation == Operation::Rollback => {}
                // A node whose founder's launch was lost finds no seed, and is launched again.
                What::Launched | What::Died if outset.operation == Operation::Create => {}
                what => {
                    // A scratch datacenter has a new name in each run.
                    let pod = happening.pod.split_once("-verify-").map_or(&*happening.pod, |(_, rest)| &rest[10..]);
                    let times = state.entry(format!("times that {pod} {what:?}")).or_insert(0.into());
                    *times = (times.as_u64().unwrap() + 1).into();
                }
            }
        }
        state
    }
}

fn facts(object: &Value, outset: &Outset, namespace: &str) -> impl Iterator<Item = (&'static str, Value)> {
    let (metadata, spec) = (&object["metadata"], &object["spec"]);
    let keys = |map: &Value| json!(map.as_object().map(|map| map.keys().collect::<Vec<_>>()));
    let spec = match text(&object["kind"]) {
        // These have the names of their worker and their volume.
        "Pod" => json!([spec["subdomain"], spec["containers"][0]["imagePullPolicy"]]),
        CLAIM => spec["resources"].clone(),
        _ => merged(spec.clone(), json!({"template": {"metadata": {"annotations": null}}})),
    };
    [
        ("is new", (!outset.uids.contains(text(&metadata["uid"]))).into()),
        ("labels", merged(metadata["labels"].clone(), json!({"controller-revision-hash": null}))),
        ("annotations", keys(&metadata["annotations"])),
        ("owners", items(&metadata["ownerReferences"]).iter().map(|owner| owner["name"].clone()).collect()),
        ("spec", spec.to_string().replace(namespace, "NAMESPACE").into()),
    ]
    .into_iter()
}
