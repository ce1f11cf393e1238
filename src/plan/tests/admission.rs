//! An API server that stores something else than it was sent, and others who edit what it stores.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{EnvVar, PodSpec};
use serde_json::{Value, json};

use super::NOTHING;
use crate::api::keys;
use crate::model::{ConditionType, Metadata};
use crate::plan::snapshot::pod_spec;
use crate::simulate::testbed::{Symptom, Testbed, assert_mentions, mirror_and_tolerate, new_config, sized};

fn live_template(bed: &mut Testbed) -> &mut PodSpec {
    let set = Arc::make_mut(bed.world_mut().objects.stateful_sets.values_mut().next().unwrap());
    set.spec.as_mut().unwrap().template.spec.as_mut().unwrap()
}

fn storage(fields: Value) -> Value {
    json!({"storageConfig": {"cassandraDataVolumeClaimSpec": fields}})
}

#[test]
fn what_a_webhook_changes_is_no_drift_and_an_edit_by_hand_still_is() {
    let mut bed = Testbed::new(sized(2, "a"));
    bed.faults.webhook = Some(mirror_and_tolerate);
    let mut bed = bed.started();
    assert_eq!(bed.edit(new_config()).settle(), ["restart a-0", "restart a-1"]);
    assert_eq!(bed.lose_status().settle(), NOTHING);
    bed.assert_whole(2);

    let admitted = live_template(&mut bed).clone();
    live_template(&mut bed).containers[0].image = Some("other".into());
    assert_eq!(bed.settle(), NOTHING);
    assert_eq!(*live_template(&mut bed), admitted);

    bed.edit(storage(json!({"storageClassName": "fast"}))).settle();
    assert_mentions(&bed.told(), "only the size of existing claims can change");
}

#[test]
fn quantities_that_the_server_rounds_are_no_difference() {
    let mut bed = Testbed::new(storage(json!({"resources": {"requests": {"storage": "33.3333Gi"}}})));
    bed.edit(json!({"resources": {"requests": {"cpu": "0.3333"}}}));
    bed.faults.webhook = Some(|set| {
        let spec = json!(set.spec).to_string().replace(r#""cpu":"0.3333""#, r#""cpu":"334m""#);
        set.spec = serde_json::from_str(&spec.replace("33.3333Gi", "35791358341940m")).unwrap();
    });
    let mut bed = bed.started();
    assert!(bed.status().admitted.is_empty());
    assert_eq!(bed.edit(new_config()).settle(), ["restart default-0"]);
}

#[test]
fn a_mistyped_service_account_can_be_taken_out_again() {
    let mut bed = Testbed::ready(sized(2, "a"));
    bed.faults.poisons = vec![("mistyped", Symptom::Refused)];
    assert_eq!(bed.edit(json!({"serviceAccountName": "mistyped"})).settle(), ["restart a-0"]);
    assert_eq!(bed.alarm(), Some("PodRefused"));
    assert_mentions(&bed.told(), "a-0 failed on the new spec, and cannot be created: it is forbidden");
    assert_eq!(bed.edit(json!({"serviceAccountName": null})).settle(), NOTHING);
    bed.assert_whole(2);
}

#[test]
fn a_variable_that_is_added_to_the_stateful_set_is_not_taken_for_rolled_out() {
    let mut bed = Testbed::ready(sized(2, "a"));
    let variable = EnvVar { name: "BY_HAND".into(), value: Some("1".into()), value_from: None };
    live_template(&mut bed).containers[0].env.as_mut().unwrap().push(variable);
    let set = Arc::make_mut(bed.world_mut().objects.stateful_sets.values_mut().next().unwrap());
    set.status.as_mut().unwrap().update_revision = Some("edited".into());
    assert_eq!(bed.lose_pod("a-1").settle(), NOTHING);
    assert_mentions(&bed.says(ConditionType::RequiresUpdate), "a-0: it lacks a variable");
    let is_updated = ["a-0", "a-1"].map(|name| bed.pod_mut(name).metadata.label(keys::REVISION) == Some("edited"));
    assert_eq!(is_updated, [false, true]);
    assert_eq!(bed.annotate(keys::AUTOUPDATE_SPEC, "once").settle(), ["restart a-0"]);
    assert!(!bed.is(ConditionType::RequiresUpdate));
}

#[test]
fn with_resources_in_the_spec_every_container_has_what_a_quota_demands() {
    let resources = json!({"requests": {"cpu": "1", "memory": "1Gi"}, "limits": {"memory": "1Gi"}});
    let mut bed = Testbed::new(json!({"medusa": {"storage": {"provider": "s3", "bucket": "b"}}}));
    bed.edit(json!({"resources": resources})).settle();
    let pod = pod_spec(bed.world().stateful_set_of("default").unwrap());
    for container in pod.init_containers.iter().flatten().chain(&pod.containers) {
        let has = json!(container.resources);
        let demanded = [&has["requests"]["cpu"], &has["requests"]["memory"], &has["limits"]["memory"]];
        assert!(demanded.iter().all(|amount| amount.is_string()), "{}", container.name);
    }
}

#[test]
fn the_base_config_container_asks_for_what_the_builder_does_and_that_is_no_new_revision() {
    let small = json!({"requests": {"cpu": "100m"}});
    let template = json!({"containers": [], "initContainers": [{"name": "server-config-init", "resources": small}]});
    let bed = Testbed::ready(json!({"podTemplateSpec": {"spec": template}}));
    let pod = pod_spec(bed.world().stateful_set_of("default").unwrap());
    let of_base = |pod: &PodSpec| json!(pod.init_containers)[0]["resources"].take();
    assert_eq!([of_base(&pod), of_base(&crate::build::unrefined(&pod))], [small, Value::Null]);
}

#[test]
fn services_follow_the_ports_that_the_template_or_the_config_moves() {
    let ports =
        |native| json!([{"name": "native", "containerPort": native}, {"name": "metrics", "containerPort": 9500}]);
    let template =
        |native| json!({"podTemplateSpec": {"spec": {"containers": [{"name": "cassandra", "ports": ports(native)}]}}});
    for (spec, expected) in [
        (template(19042), "native 19042, tls-native 9142, mgmt-api 8080, prometheus 9103, metrics 9500"),
        (template(9142), "native 9142, mgmt-api 8080, prometheus 9103, metrics 9500"),
        (
            json!({"config": {"cassandra-yaml": {"native_transport_port": 9043}}}),
            "native 9043, tls-native 9142, mgmt-api 8080, prometheus 9103, metrics 9000",
        ),
    ] {
        let bed = Testbed::ready(spec);
        let ports = bed.world().objects.services["demo-dc1-service"].spec.clone().unwrap().ports.unwrap();
        let ports: Vec<_> = ports.into_iter().map(|it| format!("{} {}", it.name.unwrap(), it.port)).collect();
        assert_eq!(ports.join(", "), expected);
    }
}

#[test]
fn the_tasks_that_the_operator_makes_have_the_datacenters_labels() {
    let mut bed = Testbed::ready(json!({"additionalLabels": {"team": "db"}}));
    bed.edit(json!({"size": 2})).settle();
    let task = &bed.world().tasks[0].metadata;
    assert_eq!(["team", keys::DATACENTER, keys::CLUSTER].map(|key| task.label(key)), ["db", "dc1", "demo"].map(Some));
}
