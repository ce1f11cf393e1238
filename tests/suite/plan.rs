//! The plan command, held against what the controller then does.

use std::collections::{BTreeMap, BTreeSet};

use lab::{Allowance, What};

use crate::support::*;

const KINDS: [&str; 5] = ["StatefulSet", "Service", "PodDisruptionBudget", "Pod", CLAIM];

/// The names in the steps with one of these effects.
fn named_in(plan: &Value, effects: &[&str]) -> Vec<String> {
    let steps = items(&plan["steps"]).iter().filter(|step| effects.contains(&text(&step["effect"])));
    steps.map(|step| text(&step["name"]).into()).collect()
}

impl Scenario {
    async fn all_uids(&self) -> BTreeMap<(&'static str, String), String> {
        let mut all = BTreeMap::new();
        for kind in KINDS {
            all.extend(self.uids(kind).await.into_iter().map(|(name, uid)| ((kind, name), uid)));
        }
        all
    }

    /// Plans, applies, and compares. Returns the plan.
    async fn bears_out(&self, objects: &[Value], outcome: &str) -> Value {
        let (code, plan) = self.plan(objects, &[]);
        assert_eq!(code, 2, "{plan:#}");
        let (before, seen) = (self.all_uids().await, self.nodes.history().len());
        for object in objects {
            self.apply(object).await;
        }
        self.until_condition("dc1", outcome, "True").await;
        self.until("nothing more to be planned", async || self.plan(objects, &[]).0 == 0).await;
        self.until_condition("dc1", outcome, "True").await;

        let (after, history) = (self.all_uids().await, self.nodes.history().split_off(seen));
        let pods_that =
            |what| -> Vec<_> { history.iter().filter(|it| it.what == what).map(|it| it.pod.clone()).collect() };
        assert_eq!(named_in(&plan, &["join"]), pods_that(What::Joined), "{plan:#}");
        assert_eq!(named_in(&plan, &["leave"]), pods_that(What::Left), "{plan:#}");
        let mut restarted = pods_that(What::Drained);
        restarted.retain(|pod| after.contains_key(&("Pod", pod.clone())));
        assert_eq!(named_in(&plan, &["restart"]), restarted, "{plan:#}");

        let planned = |effects: &[&str], kinds: &[&str]| {
            let steps =
                items(&plan["steps"]).iter().filter(|step| kinds.contains(&text(&step["kind"]))).collect::<Vec<_>>();
            BTreeSet::from_iter(named_in(&json!({"steps": steps}), effects))
        };
        let names = |objects: Vec<&(&str, String)>, kinds: &[&str]| -> BTreeSet<_> {
            objects.into_iter().filter(|(kind, _)| kinds.contains(kind)).map(|(_, name)| name.clone()).collect()
        };
        let gone = before.keys().filter(|object| !after.contains_key(object)).collect();
        assert_eq!(planned(&["delete", "delete-volume", "stop", "leave"], &KINDS), names(gone, &KINDS), "{plan:#}");
        let made = after.keys().filter(|object| !before.contains_key(object)).collect();
        assert_eq!(planned(&["create"], &KINDS[..3]), names(made, &KINDS[..3]), "{plan:#}");
        let remade = before.keys().filter(|it| after.get(it).is_some_and(|uid| *uid != before[it])).collect();
        assert_eq!(planned(&["recreate", "restart"], &KINDS), names(remade, &KINDS), "{plan:#}");
        plan
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_planned_for_the_topology_is_what_happens() {
    let s = Scenario::new().await;
    s.let_read(&[]).await;
    let sized = |size: u32, names: &[&str]| [datacenter(json!({"size": size, "racks": racks(names)}))];
    let plan = s.bears_out(&sized(2, &["a", "b"]), "Ready").await;
    assert_eq!((&plan["isNew"], named_in(&plan, &["join"]).len()), (&json!(true), 2));

    let plan = s.bears_out(&sized(4, &["a", "b", "c"]), "Ready").await;
    assert_eq!(named_in(&plan, &["join"]), [pod_in("c", 0), pod_in("a", 1)]);
    assert!(items(&plan["fields"]).contains(&json!({"path": "spec.size", "from": 2, "to": 4})));

    s.nodes.create_keyspace(&s.namespace, "demo", "shop", &[("dc1", 3)]);
    let (code, plan) = s.plan(&sized(2, &["a", "b"]), &[]);
    assert_eq!(code, 1);
    assert_mentions(text(&plan["refusals"][0]), &["spec.size", "keyspace shop"]);
    s.nodes.drop_keyspace(&s.namespace, "demo", "shop");

    let codes = ["restart", "data-removal"].map(|risk| s.plan(&sized(2, &["a", "b"]), &["--fail-on", risk]).0);
    assert_eq!(codes, [2, 1]);
    let plan = s.bears_out(&sized(2, &["a", "b"]), "Ready").await;
    assert_eq!(named_in(&plan, &["delete-volume"]), [claim(&pod_in("c", 0)), claim(&pod_in("a", 1))]);

    s.nodes.allow(Allowance::Outage);
    let stopped = [merged(sized(2, &["a", "b"])[0].clone(), json!({"spec": {"stopped": true}}))];
    assert_eq!(named_in(&s.bears_out(&stopped, "Stopped").await, &["stop"]).len(), 2);
    assert_eq!(named_in(&s.bears_out(&sized(2, &["a", "b"]), "Ready").await, &["start"]).len(), 2);

    let grown = merged(sized(4, &["a", "b"])[0].clone(), json!({"spec": setting("concurrent_reads", 64)}));
    assert_eq!(named_in(&s.bears_out(&[grown], "Ready").await, &["restart"]), [pod_in("a", 0), pod_in("b", 0)]);
    assert!(s.writes_of(READER).is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_planned_for_the_pods_is_what_happens() {
    let mut s = Scenario::without_operator(Default::default()).await;
    s.start_operator(&["--restart-annotations=example.com/roll", "--image-pull-policy=Always"]);
    let mut manifest = datacenter(json!({"size": 3, "racks": racks(&["a", "b"])}));
    s.converge(&manifest).await;
    s.let_read(&["secrets"]).await;
    let (code, plan) = s.plan(&[manifest.clone()], &[]);
    assert_eq!((code, &plan["held"], &plan["rendering"]), (0, &Value::Null, &json!([])), "{plan:#}");
    let (_, plan) = s.plan(&[manifest.clone()], &["--image-pull-policy=IfNotPresent"]);
    assert_eq!((text(&plan["rendering"][0]["from"]), text(&plan["rendering"][0]["to"])), ("Always", "IfNotPresent"));

    let all = [pod_in("a", 0), pod_in("a", 1), pod_in("b", 0)];
    let pinned = json!({"racks": [{"name": "a"}, {"name": "b", "nodeAffinityLabels": {"zone": "b"}}]});
    let config = secret("settings", json!({"config": r#"{"cassandra-yaml": {"concurrent_reads": 8}}"#}));
    for (edit, restarted, because) in [
        (json!({"spec": pod_annotations(json!({"team": "a"}))}), &all[..0], ""),
        (
            json!({"spec": merged(setting("concurrent_reads", 64), json!({"minReadySeconds": 1}))}),
            &all,
            "spec.config.cassandra-yaml.concurrent_reads",
        ),
        (
            json!({"spec": merged(pinned, json!({"minReadySeconds": 0}))}),
            &all[2..],
            "spec.racks[b].nodeAffinityLabels.zone",
        ),
        (annotated(json!({"spec": {"storageConfig": storage("6Gi")}}), "allow-storage-changes", "true"), &[], ""),
        (annotated(json!({}), "disable-pdb-creation", "true"), &[], ""),
        (
            json!({"spec": pod_annotations(json!({"example.com/roll": "1", "team": null}))}),
            &all,
            r#"spec.podTemplateSpec.metadata.annotations["example.com/roll"]"#,
        ),
        (
            json!({"spec": {"configSecret": "settings", "canaryUpgrade": true, "canaryUpgradeCount": 1}}),
            &all[1..2],
            "spec.configSecret",
        ),
    ] {
        manifest = merged(manifest, edit);
        let plan = s.bears_out(&[config.clone(), manifest.clone()], "Ready").await;
        assert_eq!(named_in(&plan, &["restart"]), restarted, "{plan:#}");
        for step in items(&plan["steps"]).iter().filter(|step| step["effect"] == "restart") {
            let mut causes = items(&step["because"]).iter().map(text);
            assert_eq!((causes.next(), causes.next()), (Some(because), None), "{plan:#}");
        }
    }

    let edited = merged(config, json!({"stringData": {"config": r#"{"cassandra-yaml": {"concurrent_reads": 4711}}"#}}));
    let (_, plan) = s.plan(&[edited, manifest], &[]);
    assert!(
        plan.to_string().contains(r#""because":["Secret settings"]"#) && !plan.to_string().contains("4711"),
        "{plan:#}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plan_tells_of_refusals_and_looks_past_a_node_that_is_down() {
    let base = json!({"size": 2, "racks": [{"name": "a", "zone": "z"}, {"name": "b"}]});
    let mut s = Scenario::running(&datacenter(base.clone())).await;
    s.let_read(&[]).await;
    s.kill_operator();
    let edit = |spec| datacenter(merged(base.clone(), spec));
    let all = json!({"cpu": 1, "memory": "1Gi"});
    for spec in [
        json!({"clusterName": "other"}),
        json!({"datacenterName": "other"}),
        json!({"allowMultipleNodesPerWorker": true, "resources": {"requests": all, "limits": all}}),
        json!({"racks": racks(&["a", "c"])}),
        json!({"racks": racks(&["b", "a"])}),
        json!({"racks": [{"name": "a", "zone": "y"}, {"name": "b"}]}),
        json!({"size": 2, "racks": racks(&["a", "b", "c"])}),
    ] {
        let (code, plan) = s.plan(&[edit(spec.clone())], &[]);
        let (field, message) = text(&plan["refusals"][0]).split_once(": ").unwrap();
        assert_mentions(&s.try_apply(&edit(spec)).await.unwrap_err(), &[field, message]);
        assert_eq!(code, 1);
    }
    let (code, plan) = s.plan(&[edit(json!({"storageConfig": storage("1Gi")}))], &[]);
    assert_eq!((code, items(&plan["steps"]).len()), (1, 0));
    assert_mentions(text(&plan["refusals"][0]), &["cannot shrink"]);

    let replacement = task("wipe", "replacenode", json!({"rack": "a"}));
    let misspelt = edit(json!({"networking": {"hostNetwrok": true}}));
    assert_eq!(s.plan(std::slice::from_ref(&misspelt), &["--fail-on=data-removal"]).0, 0);
    assert_eq!(s.plan(&[misspelt, replacement], &["--fail-on=data-removal"]).0, 1);

    s.nodes.unschedulable(&s.namespace, &pod_in("b", 0));
    s.delete("Pod", &pod_in("b", 0)).await;
    s.until_field("Pod", &pod_in("b", 0), "/status/conditions/0/reason", "Unschedulable").await;
    let pinned = edit(json!({"racks": [{"name": "a"}, {"name": "b"}]}));
    let output = run(s.reading().args(["plan", "-f", "-", "--fail-on=restart"]), pinned.to_string());
    assert_mentions(&output.stdout, &["- spec.racks[a].zone", "demo-dc1-a-sts-0, because of spec.racks[a].zone"]);
    assert_mentions(&output.stdout, &["It would wait", "demo-dc1-b-sts-0 is not up", "Pods to restart or stop: 1."]);
    assert_mentions(&output.stderr, &["--fail-on", "restart Pod demo-dc1-a-sts-0"]);
    assert_eq!(run(s.reading().args(["plan", "--no-such-flag"]), "").code, Some(1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plan_looks_past_work_in_another_datacenter_and_adds_up_the_load() {
    let s = Scenario::running(&datacenter(json!({"size": 4}))).await;
    s.let_read(&[]).await;
    (0..4).for_each(|ordinal| s.nodes.set_load(&s.namespace, &pod(ordinal), 3 << 30));
    s.nodes.stall_start(&s.namespace, "demo-dc2-default-sts-0", true);
    s.apply(&named("dc2", json!({}))).await;
    s.until_told("dc2", &["is joining"]).await;

    let (_, plan) = s.plan(&[datacenter(merged(json!({"size": 4}), setting("concurrent_reads", 64)))], &[]);
    assert_eq!(named_in(&plan, &["restart"]), [0, 1, 2, 3].map(pod), "{plan:#}");
    assert_mentions(&plan["waits"].to_string(), &["demo-dc2-default-sts-0 is joining"]);
    // Three nodes of 5 GiB can hold it, and two cannot.
    let (_, plan) = s.plan(&[datacenter(json!({"size": 2}))], &[]);
    assert_eq!(named_in(&plan, &["leave"]), [pod(3)], "{plan:#}");
    assert_mentions(text(&plan["refusals"][0]), &["lacks the space"]);
}
