//! Bad input is refused with the field and the remedy, before anything is created.

use crate::support::*;

const GENERATED: [&str; 4] = ["StatefulSet", "Service", "PodDisruptionBudget", "Secret"];

/// Each spec, and what its refusal has to say.
fn cases() -> Vec<(Value, [&'static str; 2])> {
    let sidecar = |container: Value| json!({"podTemplateSpec": {"spec": {"containers": [container]}}});
    let many: Vec<_> = (0..65).map(|rack| json!({"name": format!("r{rack}")})).collect();
    vec![
        (
            json!({"storageConfig": {"cassandraDataVolumeClaimSpec": null}}),
            ["cassandraDataVolumeClaimSpec", "set accessModes"],
        ),
        (
            json!({"storageConfig": {"cassandraDataVolumeClaimSpec": {"resources": null}}}),
            ["requests.storage", "set a size"],
        ),
        (
            json!({"storageConfig": {"additionalVolumes": [{"name": "v", "mountPath": "/v"}]}}),
            ["additionalVolumes[0]", "either pvcSpec or"],
        ),
        (json!({"size": 2, "racks": racks(&["a", "b", "c"])}), ["spec.size", "raise size"]),
        (json!({"size": 2, "racks": racks(&["a", "a"])}), ["spec.racks", "name"]),
        (json!({"size": 2, "racks": racks(&["Rack_1", "rack-1"])}), ["spec.racks[1].name", "rename one"]),
        (json!({"racks": racks(&["a.b"])}), ["spec.racks[0].name", "use a dash"]),
        (json!({"racks": racks(&[&"r".repeat(45)])}), ["spec.racks[0].name", "shorten"]),
        (json!({"clusterName": "c".repeat(40)}), ["spec.clusterName", "shorten"]),
        (json!({"clusterName": "2024"}), ["spec.clusterName", "add one"]),
        (json!({"storageConfig": storage("lots")}), ["resources.requests.storage", "write it like"]),
        (json!({"resources": {"limits": {"memory": "8GB"}}}), ["spec.resources.limits.memory", "write it like"]),
        (sidecar(json!({"name": "exporter"})), ["containers[0].image", "set one"]),
        (
            sidecar(json!({"name": "cassandra", "env": [{"name": "A", "value": "1", "valueFrom": {}}]})),
            ["env[0]", "keep one"],
        ),
        (
            sidecar(
                json!({"name": "cassandra", "volumeMounts": [{"name": "tmp", "mountPath": "/var/lib/cassandra/"}]}),
            ),
            ["volumeMounts[tmp]", "mount it elsewhere"],
        ),
        (json!({"serverType": "hcd", "serverVersion": "1.1.0"}), ["spec.serverImage", "set it"]),
        (
            json!({"medusa": {"storage": {"provider": "ftp", "bucket": "b"}}}),
            ["spec.medusa.storage.provider", "use one of"],
        ),
        (json!({"medusa": {"storage": {"provider": "s3", "bucket": "b\n[grpc]"}}}), ["storage.bucket", "on one line"]),
        (json!({"size": 1001}), ["spec.size", "1000"]),
        (json!({"size": 65, "racks": many}), ["spec.racks", "64"]),
        (json!({"config": {"cassandra-yaml": {"big": "x".repeat(70_000)}}}), ["spec.config", "limit of 65536"]),
        (json!({"config": {"jvm-options": {}}}), ["spec.config.jvm-options", "use jvm-server-options"]),
        (
            json!({"serverVersion": "3.11.17", "config": {"jvm-server-options": {}}}),
            ["spec.config.jvm-server-options", "use jvm-options"],
        ),
        (json!({"config": {"dse-yaml": {}}}), ["spec.config.dse-yaml", "remove it"]),
        (json!({"config": {"cassandra-yaml": "a: b"}}), ["spec.config.cassandra-yaml", "keys and values"]),
        (json!({"dseWorkloads": {"graphEnabled": true}}), ["spec.dseWorkloads", "remove them"]),
        (json!({"maxUnavailable": "half"}), ["spec.maxUnavailable", "a percentage"]),
        (json!({"allowMultipleNodesPerWorker": true}), ["spec.resources", "set all four"]),
        (json!({"additionalSeeds": ["10.0.0.1:7000"]}), ["spec.additionalSeeds[0]", "without a port"]),
        (json!({"additionalLabels": {"no spaces": "x"}}), ["spec.additionalLabels", "write it like"]),
        (
            json!({"additionalServiceConfig": {"dcService": {"additionalLabels": {key("x"): "y"}}}}),
            ["dcService", "use another"],
        ),
    ]
}

#[test]
fn render_refuses_it() {
    for (spec, says) in cases() {
        let output = render(&datacenter(spec));
        assert!(!output.success && output.stdout.is_empty(), "{says:?}");
        assert_mentions(&output.stderr, &says);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_api_server_or_the_controller_refuses_it() {
    let s = Scenario::new().await;
    // These show only against a cluster.
    let more = [
        (json!({"superuserSecretName": "absent"}), ["spec.superuserSecretName", "create it"]),
        (json!({"configSecret": "../pods"}), ["spec.configSecret", "create it"]),
        (json!({"managementApiAuth": crate::security::management_tls()}), ["clientSecretName", "create it"]),
        (json!({"networking": {"nodePort": {"native": 80}}}), ["nodePort", "valid range"]),
        (json!({"tolerations": [{"operator": "Sometimes"}]}), ["tolerations[0].operator", "correct"]),
    ];
    for ((spec, says), index) in cases().into_iter().chain(more).zip(1..) {
        let name = format!("dc{index}");
        let mut manifest = named(&name, spec);
        if manifest["spec"]["clusterName"] == "demo" {
            manifest["spec"]["clusterName"] = json!(name);
        }
        match s.try_apply(&manifest).await {
            Err(refusal) => assert_mentions(&refusal, &says),
            Ok(_) => {
                s.until_told(&name, &says).await;
                assert_eq!(s.condition(&name, "Valid").await["status"], "False");
                s.until_warned("InvalidSpec", says[0]).await;
            }
        }
    }
    for kind in GENERATED {
        assert_eq!(s.list(kind).await, Vec::<Value>::new());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refused_spec_can_be_corrected() {
    let s = Scenario::new().await;
    s.apply(&datacenter(json!({"clusterName": "c".repeat(40), "racks": racks(&["a.b"])}))).await;
    s.until_condition("dc1", "Valid", "False").await;
    s.converge(&datacenter(json!({"racks": racks(&["a"])}))).await;

    s.apply(&datacenter(json!({"size": 2, "racks": racks(&["a", "b.c"])}))).await;
    s.until_condition("dc1", "Valid", "False").await;
    s.converge(&datacenter(json!({"racks": racks(&["a"])}))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_missing_secret_heals_when_it_appears() {
    let s = Scenario::new().await;
    s.apply(&datacenter(json!({"users": [{"secretName": "app", "superuser": false}]}))).await;
    s.until_told("dc1", &["spec.users[0].secretName", "\"app\" does not exist"]).await;
    s.apply(&secret("app", json!({"username": "app"}))).await;
    s.until_told("dc1", &["lacks a username or password"]).await;
    assert!(s.list("StatefulSet").await.is_empty());
    s.apply(&secret("app", json!({"username": "app", "password": "p"}))).await;
    s.until_ready("dc1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_role_that_lacks_its_secret_holds_up_nothing_else() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.apply(&datacenter(json!({"size": 2, "users": [{"secretName": "app", "superuser": false}]}))).await;
    s.until("the second node", async || s.host_ids("dc1").await.len() == 2).await;
    s.until_told("dc1", &["spec.users[0].secretName", "create it"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_colliding_name_is_refused_and_the_holder_is_untouched() {
    let s = Scenario::new().await;
    s.converge(&named("b-c", json!({"clusterName": "a_a"}))).await;
    s.apply(&json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "theirs-seed-service"}, "spec": {"clusterIP": "None"}})).await;
    let objects = async || futures::future::join_all(GENERATED.map(|kind| s.uids(kind))).await;
    let before = objects().await;

    for (name, spec, holder) in [
        ("c", json!({"clusterName": "a-a-b"}), "datacenter b-c"),
        ("d", json!({"clusterName": "A_A"}), "a_a"),
        ("e", json!({"clusterName": "a_a", "datacenterName": "b-c"}), "datacenter b-c"),
        ("f", json!({"clusterName": "theirs"}), "theirs-seed-service"),
    ] {
        s.apply(&named(name, spec)).await;
        s.until_told(name, &["spec.", "collides", holder]).await;
    }
    assert_eq!(objects().await, before);
    assert_eq!(s.condition("b-c", "Ready").await["status"], "True");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_object_that_cannot_be_parsed_does_not_stop_the_others() {
    let mut s = Scenario::without_operator(Default::default()).await;
    // The schema allows any integer here; the type holds 32 bits.
    s.apply(&named("broken", json!({"clusterName": "broken", "maxUnavailable": 99_999_999_999_u64}))).await;
    s.start_operator(&[]);
    s.converge(&datacenter(json!({}))).await;
    s.until_told("broken", &["spec.maxUnavailable"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn members_are_looked_after_while_the_spec_is_refused() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    s.apply(&datacenter(json!({"size": 2, "configSecret": "absent"}))).await;
    s.until_told("dc1", &["spec.configSecret"]).await;
    s.delete("Pod", &pod(1)).await;
    s.until("the member to be back", async || s.pods_that(lab::What::Up) == [pod(0), pod(1), pod(1)]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn fields_without_effect_are_named_in_warning_events() {
    let s = Scenario::running(&datacenter(json!({
        "sise": 3,
        "cdc": {"pulsarServiceUrl": "pulsar://broker"},
        "config": {"logback-xml": {}},
        "nodeSelector": {"pool": "a"},
        "podTemplateSpec": {"spec": {"nodeSelector": {"pool": "b"}}},
    })))
    .await;
    for field in ["spec.sise", "spec.cdc", "spec.config.logback-xml", "spec.podTemplateSpec.spec.nodeSelector"] {
        s.until_warned("IgnoredField", field).await;
    }
    assert_eq!(s.get(DATACENTER, "dc1").await["spec"]["sise"], 3);
}
