//! Labels and annotations change in place.

use crate::support::*;

const KINDS: [&str; 5] = ["Pod", "StatefulSet", "Service", CLAIM, "PodDisruptionBudget"];

fn everywhere(value: Option<&str>) -> Value {
    let entry = |key: &str| value.map_or(json!({}), |value| json!({key: value}));
    datacenter(json!({
        "size": 2,
        "additionalLabels": entry("all"),
        "additionalAnnotations": entry("all"),
        "podTemplateSpec": {"metadata": {"labels": entry("pod"), "annotations": entry("pod")}},
        "additionalServiceConfig": {"dcService": {"additionalLabels": entry("cql"), "additionalAnnotations": entry("cql")}},
    }))
}

async fn assert_everywhere(s: &Scenario, value: Option<&str>) {
    for kind in KINDS {
        for object in s.list(kind).await {
            let metadata = &object["metadata"];
            for (key, applies) in
                [("all", true), ("pod", kind == "Pod"), ("cql", metadata["name"] == "demo-dc1-service")]
            {
                let found = ["labels", "annotations"].map(|entries| metadata[entries][key].as_str());
                assert_eq!(found, [value.filter(|_| applies); 2], "{key} of {}", metadata["name"]);
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn keys_are_added_changed_and_removed_with_no_restart() {
    let mut s = Scenario::running(&everywhere(None)).await;
    let (pods, sets) = (s.uids("Pod").await, s.uids("StatefulSet").await);
    let theirs = json!({"metadata": {"labels": {"theirs": "kept"}, "annotations": {"theirs": "kept"}}});
    for kind in KINDS {
        for name in s.uids(kind).await.keys() {
            s.patch(kind, name, theirs.clone()).await;
        }
    }
    for value in [Some("1"), Some("2")] {
        s.converge(&everywhere(value)).await;
        assert_everywhere(&s, value).await;
    }

    // As if the operator had crashed after one object, and the next edit came while it was down.
    s.kill_operator();
    s.patch("Pod", &pod(0), json!({"metadata": {"annotations": {"all": null}}})).await;
    s.apply(&everywhere(None)).await;
    s.start_operator(&[]);
    s.until_ready("dc1").await;
    assert_everywhere(&s, None).await;

    for object in futures::future::join_all(KINDS.map(|kind| s.list(kind))).await.concat() {
        assert_eq!(merged(object.clone(), theirs.clone()), object);
    }
    s.until_field("StatefulSet", RACK, "/status/updatedReplicas", 2).await;
    assert_eq!((s.uids("Pod").await, s.uids("StatefulSet").await), (pods, sets));
}

#[tokio::test(flavor = "multi_thread")]
async fn ignored_annotations_are_never_compared_changed_or_removed() {
    let mut s = Scenario::without_operator(Default::default()).await;
    s.start_operator(&["--ignored-annotations=mesh.example/*,exact"]);
    let all = |value| json!({"mesh.example/a": value, "mesh.example/b": value, "exact": value, "exactly": value});
    s.converge(&datacenter(json!({"additionalAnnotations": all("1")}))).await;
    let objects = [
        ("Pod", pod(0)),
        (CLAIM, claim(&pod(0))),
        ("StatefulSet", RACK.into()),
        ("Service", "demo-dc1-service".into()),
    ];
    for (kind, name) in &objects {
        s.patch(kind, name, json!({"metadata": {"annotations": {"mesh.example/b": "theirs"}}})).await;
    }
    for (annotations, exactly) in [(all("2"), json!("2")), (json!({}), Value::Null)] {
        s.converge(&datacenter(json!({"additionalAnnotations": annotations}))).await;
        for (kind, name) in &objects {
            let live = &s.get(kind, name).await["metadata"]["annotations"];
            let found = ["mesh.example/a", "mesh.example/b", "exact", "exactly"].map(|key| &live[key]);
            assert_eq!(json!(found), json!(["1", "theirs", "1", exactly]), "{kind}");
        }
    }
}

/// The annotations of our domain with which a spec could pass for the operator. No release has the last.
fn forged_state() -> Value {
    json!({key("leaving"): "left", key("host-id"): "forged", key("start-refused"): "forged", key("later"): "forged"})
}

#[test]
fn no_route_from_the_spec_reaches_the_operators_keys() {
    let (annotations, revision) = (merged(forged_state(), json!({"mine": "kept"})), "controller-revision-hash");
    let labels = json!({key("seed-node"): "forged", revision: "forged", key("prom-metrics"): "true", key("team"): "a"});
    let ephemeral = json!({"volumeClaimTemplate": {"metadata": {"annotations": annotations}, "spec": {}}});
    let extra = json!({"name": "extra", "mountPath": "/extra", "volumeSource": {"ephemeral": ephemeral}});
    let output = render(&with_medusa(
        "dc1",
        json!({
            "additionalLabels": labels,
            "additionalAnnotations": annotations,
            "additionalSeeds": ["192.0.2.10"],
            "storageConfig": {"additionalVolumes": [extra]},
            "podTemplateSpec": {
                "metadata": {"labels": labels, "annotations": annotations},
                "spec": {"containers": [], "volumes": [{"name": "scratch", "ephemeral": ephemeral}]},
            },
        }),
    ));
    for object in output.objects() {
        assert!(!object.to_string().contains("forged") && !object.to_string().contains(&key("leaving")), "{object}");
        let (labels, annotations) = (&object["metadata"]["labels"], &object["metadata"]["annotations"]);
        assert_eq!([&labels[key("prom-metrics")], &labels[key("team")], &annotations["mine"]], ["true", "a", "kept"]);
    }
    for (field, name) in [
        ("spec.additionalLabels", revision.into()),
        ("spec.podTemplateSpec.metadata.labels", key("seed-node")),
        ("spec.additionalAnnotations", key("later")),
        ("spec.podTemplateSpec.metadata.annotations", key("leaving")),
        ("volumes[scratch].ephemeral.volumeClaimTemplate.metadata.annotations", key("leaving")),
        ("additionalVolumes[extra].volumeSource.ephemeral.volumeClaimTemplate.metadata.annotations", key("leaving")),
    ] {
        assert_mentions(&output.stderr, &[&format!("{field}[{name:?}]: has no effect")]);
    }

    let service = json!({"seedService": {"additionalAnnotations": {key("kept-by"): "forged"}}});
    let refused = render(&datacenter(json!({"additionalServiceConfig": service})));
    assert!(!refused.success);
    assert_mentions(&refused.stderr, &["seedService.additionalAnnotations", "belong to the operator"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn reserved_annotations_that_an_earlier_release_passed_on_are_removed_unread() {
    let mut s = Scenario::running(&datacenter(json!({}))).await;
    let (pods, claims, ids) = (s.uids("Pod").await, s.uids(CLAIM).await, s.host_ids("dc1").await);
    s.kill_operator();
    let passed_on = json!({key("leaving"): "left", key("managed-annotations"): key("leaving")});
    let metadata = json!({"metadata": {"annotations": passed_on}});
    s.patch("Pod", &pod(0), metadata.clone()).await;
    s.patch(CLAIM, &claim(&pod(0)), metadata.clone()).await;
    let mut set = merged(s.get("StatefulSet", RACK).await, json!({"metadata": {"resourceVersion": null}}));
    json_patch::merge(&mut set["spec"]["volumeClaimTemplates"][0], &metadata);
    s.delete_with("StatefulSet", RACK, "Orphan").await;
    s.until_gone("StatefulSet", RACK).await;
    s.request("POST", "StatefulSet", "", "json", &set).await.unwrap();

    // The second node's PVC is made from the template that cannot be edited.
    s.apply(&datacenter(json!({"size": 2, "additionalAnnotations": {key("leaving"): "left"}}))).await;
    s.start_operator(&[]);
    s.until_ready("dc1").await;
    s.assert_whole(2).await;
    assert_eq!(s.replaced(&pods).await, Vec::<String>::new());
    assert_eq!(s.uids(CLAIM).await[&claim(&pod(0))], claims[&claim(&pod(0))]);
    assert_eq!(s.host_ids("dc1").await[&pod(0)], ids[&pod(0)]);
    for object in [s.list("Pod").await, s.list(CLAIM).await].concat() {
        assert!(!object["metadata"]["annotations"].to_string().contains(&key("leaving")), "{object}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn reserved_annotations_that_cass_operator_passed_on_are_removed_unread() {
    let forged = json!({key("leaving"): "left"});
    let mut s = Scenario::left_by_cass_operator("1.32-three-racks", |objects| {
        let metadata = json!({"metadata": {"annotations": forged}});
        for object in objects {
            match text(&object["kind"]) {
                DATACENTER => object["spec"]["additionalAnnotations"] = forged.clone(),
                CLAIM => json_patch::merge(object, &metadata),
                _ => {}
            }
        }
    })
    .await;
    let before = (s.uids("Pod").await, s.uids(CLAIM).await, s.host_ids("dc1").await);
    s.start_operator(&[]);
    s.until_condition("dc1", "Managed", "True").await;
    s.until_ready("dc1").await;
    assert_eq!((s.uids("Pod").await, s.uids(CLAIM).await, s.host_ids("dc1").await), before);
}
