//! The Helm chart, and the plain manifests made from it.

use std::fs;
use std::path::Path;
use std::process::Command;

use lab::{ControlPlane, Process, Scope, Simulator};

use crate::support::*;

#[test]
fn what_is_generated_from_the_chart_is_current() {
    let read = |path: &Path| fs::read_to_string(repository("").join(path)).unwrap();
    for (file, namespace, cluster_wide) in [("namespaced", "cassandra", false), ("cluster-wide", RELEASE, true)] {
        let committed = documents(&read(format!("deploy/manifests/{file}.yaml").as_ref()));
        let current = chart(RELEASE, namespace, json!({"clusterWide": cluster_wide})).objects();
        assert!(committed == current, "run deploy/generate.sh");
    }
    for crd in fs::read_dir(repository("crds")).unwrap().map(Result::unwrap) {
        let copy = Path::new(CHART).join("files/crds").join(crd.file_name());
        assert!(read(&crd.path()) == read(&copy), "run deploy/generate.sh");
    }
    assert_eq!(documents(&read(&Path::new(CHART).join("Chart.yaml")))[0]["appVersion"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn bad_values_are_refused_by_name() {
    for (values, says) in [
        (json!({"replicaz": 2}), "replicaz"),
        (json!({"log": {"format": "xml"}}), "format"),
        (json!({"watchNamespaces": ["Not One"]}), "watchNamespaces"),
        (json!({"clusterWide": true, "watchNamespaces": ["a"]}), "set one of them"),
        (json!({"metrics": {"enabled": false, "alerts": {"enabled": true}}}), "metrics.enabled"),
    ] {
        let output = chart(RELEASE, "ns", values);
        assert!(!output.success, "{says}");
        assert_mentions(&output.stderr, &[says]);
    }
}

#[test]
fn placement_and_monitoring_values_reach_their_objects() {
    let on = json!({"enabled": true, "labels": {"team": "db"}});
    let placement = json!({
        "nodeSelector": {"pool": "system"},
        "tolerations": [{"operator": "Exists"}],
        "priorityClassName": "high",
    });
    let metrics = json!({"metrics": {"serviceMonitor": on, "alerts": on, "dashboard": on}});
    let objects = chart("db", "ns", merged(placement.clone(), metrics)).objects();
    let pod = &of_kind(&objects, "Deployment")["spec"]["template"]["spec"];
    assert_eq!(&merged(pod.clone(), placement), pod);
    for kind in ["ServiceMonitor", "PrometheusRule", "ConfigMap"] {
        assert_eq!(of_kind(&objects, kind)["metadata"]["labels"]["team"], "db");
    }
    let job = format!("job={}", of_kind(&objects, "Service")["metadata"]["name"]);
    assert_mentions(text(&of_kind(&objects, "PrometheusRule")["spec"]["groups"][0]["rules"][0]["expr"]), &[&job]);
    let dashboard = text(&of_kind(&objects, "ConfigMap")["data"]["cassandra-operator.json"]);
    assert!(!items(&serde_json::from_str::<Value>(dashboard).unwrap()["panels"]).is_empty());
}

/// On a control plane of its own, because it installs the CRDs and serves every namespace.
#[tokio::test(flavor = "multi_thread")]
async fn a_cluster_wide_release_is_installed_upgraded_and_uninstalled() {
    let plane = ControlPlane::start().unwrap();
    let succeed = |command: &mut Command, line: &str| {
        let output = run(command.env("KUBECONFIG", plane.kubeconfig()).args(line.split(' ')), "");
        assert!(output.success, "{line}: {}", output.stderr);
        output.stdout
    };
    let kubectl = |line: &str| succeed(plane.kubectl().current_dir(repository("")), line);
    kubectl("create namespace ops");
    kubectl("label namespace ops pod-security.kubernetes.io/enforce=restricted");
    let older = plane.dir().join("older-chart");
    succeed(Command::new("cp").arg("-r").arg(repository(CHART)), &older.display().to_string());
    let crd = older.join("files/crds/cassandra.datastax.com.yaml");
    fs::write(&crd, fs::read_to_string(&crd).unwrap().replace("cassdcs", "older")).unwrap();
    let values = "-n ops --set clusterWide=true,defaultImages.registry=mirror.example";
    let short_names = || kubectl("get crd -o jsonpath={.items[*].spec.names.shortNames}");

    succeed(&mut helm(), &format!("install {RELEASE} {} {values}", older.display()));
    assert_mentions(&short_names(), &["older"]);
    succeed(&mut helm(), &format!("upgrade {RELEASE} {CHART} {values}"));
    assert_mentions(&short_names(), &["cassdcs"]);

    let _nodes = Simulator::start(plane.client().await.unwrap(), Scope::All, Default::default()).await.unwrap();
    kubectl(&format!("-n ops rollout status deployment/{RELEASE} --timeout=120s"));
    let arguments = kubectl("-n ops get pods -o jsonpath={.items[0].spec.containers[0].args}");
    let arguments: Vec<String> = serde_json::from_str(&arguments).unwrap();
    let mut command = operator();
    command.args(arguments.iter().filter(|argument| !argument.contains("-bind-address=")));
    command.args(["--health-probe-bind-address=0", "--leader-election-namespace=ops"]);
    command.env("KUBECONFIG", plane.service_account_kubeconfig("ops", RELEASE).unwrap());
    let process = Process::spawn(command, plane.dir().join("operator.log")).unwrap();
    kubectl("apply -f examples/single-node.yaml");
    kubectl("wait --for=condition=Ready --timeout=120s cassdc/dc1");
    assert_mentions(&kubectl("get pods -o jsonpath={.items[0].spec.containers[0].image}"), &["mirror.example/"]);

    drop(process);
    succeed(&mut helm(), &format!("uninstall {RELEASE} -n ops"));
    assert_eq!(kubectl("get cassdc/dc1 -o jsonpath={.metadata.name}{.metadata.deletionTimestamp}"), "dc1");
}
