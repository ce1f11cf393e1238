//! The user's pod template wins.

use crate::support::*;

fn pod_with(template: Value) -> Value {
    render(&datacenter(json!({"podTemplateSpec": {"spec": template}}))).pod()
}

#[test]
fn whatever_the_user_names_appears_once_and_whole_in_every_container() {
    let spec = json!({"managementApiAuth": crate::security::management_tls(), "storageConfig": {"additionalVolumes": [
        {"name": "extra", "mountPath": "/extra", "volumeSource": {"emptyDir": {}}},
    ]}});
    let mut ours = render(&datacenter(spec.clone())).pod();
    // The check for an empty disk follows the cassandra container, and is not adjusted by name.
    ours["initContainers"].as_array_mut().unwrap().retain(|container| container["name"] != "server-data-check");
    let each = |list: &Value, replace: &dyn Fn(&Value, usize) -> Value| -> Value {
        items(list).iter().zip(0..).map(|(item, index)| replace(item, index)).collect()
    };
    let override_all = |container: &Value, _| {
        json!({
            "name": container["name"],
            "env": each(&container["env"], &|variable, _| match variable.get("value") {
                Some(_) => json!({"name": variable["name"], "valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}),
                None => json!({"name": variable["name"], "value": "theirs"}),
            }),
            "volumeMounts": each(&container["volumeMounts"], &|mount, index| match text(&mount["name"]) {
                "server-data" => merged(mount.clone(), json!({"subPath": "theirs"})),
                name => json!({"name": name, "mountPath": format!("/theirs/{index}")}),
            }),
            "ports": each(&container["ports"], &|port, index| json!({"name": port["name"], "containerPort": 20000 + index})),
        })
    };
    let theirs = json!({
        "containers": each(&ours["containers"], &override_all),
        "initContainers": each(&ours["initContainers"], &override_all),
        "volumes": each(&ours["volumes"], &|volume, _| json!({"name": volume["name"], "hostPath": {"path": "/theirs"}})),
    });

    let pod = render(&datacenter(merged(spec, json!({"podTemplateSpec": {"spec": theirs}})))).pod();
    assert_eq!(pod["volumes"], theirs["volumes"]);
    for list in ["containers", "initContainers"] {
        for container in items(&theirs[list]) {
            for field in ["env", "volumeMounts", "ports"] {
                assert_eq!(items(&entry(&pod[list], text(&container["name"]))[field]), items(&container[field]));
            }
        }
    }
}

#[test]
fn a_mount_path_or_port_number_of_theirs_displaces_ours() {
    let pod = pod_with(json!({"containers": [{
        "name": "cassandra",
        "volumeMounts": [{"name": "big", "mountPath": "/tmp/"}],
        "ports": [{"name": "cql", "containerPort": 9042}],
    }]}));
    let server = entry(&pod["containers"], "cassandra");
    assert!(items(&server["volumeMounts"]).iter().all(|mount| mount["name"] != "tmp"));
    assert!(items(&server["ports"]).iter().all(|port| port["name"] != "native"));
}

#[test]
fn a_second_view_of_the_data_or_of_one_file_leaves_our_mount() {
    let pod = pod_with(json!({"containers": [{"name": "cassandra", "volumeMounts": [
        {"name": "server-data", "mountPath": "/backup"},
        {"name": "server-config", "mountPath": "/jvm.options", "subPath": "jvm.options"},
    ]}]}));
    let paths = items(&pod["containers"][0]["volumeMounts"]).iter().map(|mount| text(&mount["mountPath"]));
    let paths: Vec<_> = paths.collect();
    assert!(["/backup", "/var/lib/cassandra", "/jvm.options", "/config"].iter().all(|path| paths.contains(path)));
}

#[test]
fn a_sidecar_can_refer_to_the_pods_name() {
    let pod = pod_with(json!({"containers": [{"name": "side", "image": "i", "args": ["--id=$(POD_NAME)"]}]}));
    let env = &entry(&pod["containers"], "side")["env"];
    assert_eq!(entry(env, "POD_NAME")["valueFrom"]["fieldRef"]["fieldPath"], "metadata.name");
}

#[test]
fn their_reference_to_our_variable_expands() {
    let pod =
        pod_with(json!({"containers": [{"name": "cassandra", "env": [{"name": "LOG", "value": "/log/$(POD_NAME)"}]}]}));
    let names: Vec<_> =
        items(&entry(&pod["containers"], "cassandra")["env"]).iter().map(|variable| text(&variable["name"])).collect();
    assert_eq!(names[..3], ["POD_NAME", "LOG", "NODE_NAME"]);
}

#[test]
fn tolerations_of_template_and_spec_are_both_kept() {
    let (theirs, ours) = (json!({"key": "a", "operator": "Exists"}), json!({"key": "b", "operator": "Exists"}));
    let pod =
        render(&datacenter(json!({"tolerations": [ours], "podTemplateSpec": {"spec": {"tolerations": [theirs]}}})))
            .pod();
    assert_eq!(pod["tolerations"], json!([theirs, ours]));
}

#[test]
fn the_zone_pin_holds_in_every_alternative() {
    const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
    let is = |key: &str| json!({"key": key, "operator": "In", "values": ["yes"]});
    let any_of = |keys: &[&str]| {
        let terms: Vec<_> = keys.iter().map(|key| json!({"matchExpressions": [is(key)]})).collect();
        json!({"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}})
    };
    let pod = render(&datacenter(json!({
        "racks": [{"name": "a", "nodeAffinityLabels": {"zone": "yes"}, "affinity": any_of(&["rack"])}],
        "podTemplateSpec": {"spec": {"affinity": any_of(&["ssd", "nvme"])}},
    })))
    .pod();
    let expected = ["ssd", "nvme"].map(|disk| json!({"matchExpressions": [is("zone"), is(disk), is("rack")]}));
    assert_eq!(pod["affinity"]["nodeAffinity"][REQUIRED]["nodeSelectorTerms"], json!(expected));
    assert_eq!(items(&pod["affinity"]["podAntiAffinity"][REQUIRED]).len(), 1);
}

#[test]
fn an_empty_security_context_means_no_fixed_user() {
    let pod = pod_with(json!({"securityContext": {}}));
    assert_eq!(pod["securityContext"], json!({}));
    assert!(!pod.to_string().contains("runAs"));
}

#[test]
fn their_container_security_settings_win() {
    let security = json!({"privileged": true, "readOnlyRootFilesystem": false});
    let pod = pod_with(json!({"containers": [{"name": "cassandra", "securityContext": security}]}));
    assert_eq!(entry(&pod["containers"], "cassandra")["securityContext"], security);
}

#[test]
fn a_moved_management_port_is_followed_everywhere() {
    for server in [
        json!({"name": "cassandra", "ports": [{"name": "mgmt-api-http", "containerPort": 8081}]}),
        json!({"name": "cassandra", "env": [{"name": "MGMT_API_LISTEN_TCP_PORT", "value": "8081"}]}),
    ] {
        let output = render(&datacenter(json!({"podTemplateSpec": {"spec": {"containers": [server]}}})));
        assert!(output.stdout.contains("8081") && !output.stdout.contains("8080"), "{}", output.stdout);
    }
}

#[test]
fn the_registry_setting_moves_default_images_only() {
    let manifest = datacenter(json!({"systemLoggerImage": "theirs.example/logger:1"}));
    let flags = ["render", "-f-", "--image-registry=mirror.example:5000/hub", "--image-pull-secrets=pull"];
    let pod = run(operator().args(flags), manifest.to_string()).pod();
    assert_eq!(pod["containers"][0]["image"], "mirror.example:5000/hub/k8ssandra/cass-management-api:5.0.4-ubi");
    assert_eq!(pod["containers"][1]["image"], "theirs.example/logger:1");
    assert_eq!(pod["imagePullSecrets"], json!([{"name": "pull"}]));
}
