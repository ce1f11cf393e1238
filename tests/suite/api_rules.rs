//! The CRD, and the edits that the API server refuses by itself.

use crate::support::*;

#[test]
fn the_committed_crds_are_current() {
    for crd in run(operator().arg("crds"), "").objects() {
        let committed = std::fs::read_to_string(repository(&format!("crds/{}.yaml", text(&crd["spec"]["group"]))));
        assert!(documents(&committed.unwrap()).contains(&crd), "run deploy/generate.sh");
    }
}

#[test]
fn the_crds_fit_client_side_apply_and_describe_their_fields() {
    for crd in run(operator().arg("crds"), "").objects() {
        assert!(crd.to_string().len() < 256 * 1024);
        assert!(!crd.to_string().contains(r#""default":"#));
        let root = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"];
        for (name, field) in ["spec", "status"].iter().flat_map(|part| root[part]["properties"].as_object().unwrap()) {
            assert!(field["description"].is_string(), "{name} has no description");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn dangerous_edits_are_refused_and_harmless_ones_are_not() {
    let base = json!({"size": 4, "racks": [{"name": "a", "zone": "z"}, {"name": "b"}]});
    let mut s = Scenario::running(&datacenter(base.clone())).await;
    s.kill_operator();
    let edit = |spec| datacenter(merged(base.clone(), spec));
    let all = json!({"cpu": 1, "memory": "1Gi"});
    for (spec, says) in [
        (json!({"clusterName": "other"}), ["spec.clusterName", "cannot change"]),
        (json!({"datacenterName": "other"}), ["spec.datacenterName", "cannot change"]),
        (
            json!({"allowMultipleNodesPerWorker": true, "resources": {"requests": all, "limits": all}}),
            ["allowMultiple", "cannot change"],
        ),
        (json!({"racks": racks(&["a", "c"])}), ["spec.racks", "renamed"]),
        (json!({"racks": racks(&["b", "a"])}), ["spec.racks", "reordered"]),
        (json!({"racks": [{"name": "a", "zone": "y"}, {"name": "b"}]}), ["spec.racks", "zone"]),
        (json!({"size": 5, "racks": racks(&["a", "b", "c"])}), ["spec.size", "raise size"]),
    ] {
        assert_mentions(&s.try_apply(&edit(spec)).await.unwrap_err(), &says);
    }
    s.apply(&edit(json!({"superuserSecretName": "other", "serviceAccount": "other"}))).await;
    s.apply(&edit(json!({"size": 6, "racks": racks(&["a", "b", "c"])}))).await;
    s.apply(&edit(json!({"racks": racks(&["a"])}))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn every_recorded_manifest_and_example_is_accepted() {
    let s = Scenario::without_operator(Default::default()).await;
    let files =
        ["tests/recorded", "examples"].into_iter().flat_map(|folder| std::fs::read_dir(repository(folder)).unwrap());
    for path in files.map(|file| file.unwrap().path().display().to_string()) {
        if path.ends_with(".yaml") && !path.ends_with(".objects.yaml") {
            let output = run(PLANE.kubectl().args(["apply", "--dry-run=server", "-n", &s.namespace, "-f", &path]), "");
            assert!(output.success, "{path}: {}", output.stderr);
        }
    }
}
