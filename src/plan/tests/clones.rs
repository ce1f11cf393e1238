//! `spec.cloneFrom`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::NOTHING;
use crate::api::{BackupStatus, keys};
use crate::model::ConditionType;
use crate::model::restore::{Phase, Restores};
use crate::model::ring::Replication;
use crate::simulate::forecast;
use crate::simulate::testbed::{Testbed, assert_mentions, sized};

fn storage(prefix: &str) -> Value {
    json!({"provider": "s3", "bucket": "b", "prefix": prefix})
}

/// Of two nodes in rack `a`, just applied.
fn clone() -> Testbed {
    let mut bed = Testbed::new(sized(2, "a"));
    bed.edit(json!({"cloneFrom": {"backup": "nightly", "storage": storage("prod")}}));
    bed.put_in_storage(backup(json!({})));
    bed
}

fn backup(node: Value) -> Option<BackupStatus> {
    let nodes = [0, 1].map(|n| {
        let host = format!("{}-dc1-a-sts-{n}", node["cluster"].as_str().unwrap_or("prod"));
        let mut all = json!({"host": host, "datacenter": "dc1", "rack": "a", "tokens": Vec::from_iter(0..16)});
        json_patch::merge(&mut all, &node);
        all
    });
    serde_json::from_value(json!({"finishTime": "2001-01-01T00:00:00Z", "nodes": nodes})).unwrap()
}

fn downloading() -> Testbed {
    let mut bed = clone();
    bed.until_true(|bed| bed.world().restores.in_phase(Phase::Restoring).is_some());
    bed
}

fn variable(bed: &Testbed, name: &str) -> Option<String> {
    bed.world().restores.active.as_ref()?.variables().remove(name)
}

fn objects(bed: &Testbed) -> String {
    let world = bed.world();
    json!([json!(world.objects.stateful_sets), json!(world.objects.config_maps), json!(world.secrets)]).to_string()
}

#[test]
fn a_clone_comes_up_once_and_leaves_nothing_of_its_source() {
    for medusa in [Value::Null, json!({"storage": storage("own")})] {
        let mut bed = clone();
        bed.edit(json!({"medusa": medusa, "cloneFrom": {"storage": {"credentialsSecret": "reader"}}}));
        let secret = serde_json::from_value(json!({"stringData": {"credentials": "key"}})).unwrap();
        bed.world_mut().secrets.insert("reader".into(), Arc::new(secret));
        bed.until_true(|bed| !bed.world().objects.pods.is_empty());
        let pod = json!(bed.world().objects.stateful_sets["demo-dc1-a-sts"])["spec"]["template"]["spec"].take();
        assert_mentions(&pod["initContainers"].to_string(), "clone-source");
        assert!(!pod["containers"].to_string().contains("clone") && !pod.to_string().contains("reader"));
        assert!(bed.is(ConditionType::Cloning) && !bed.serves_clients());

        assert_eq!(bed.batches(), [["start a-0", "start a-1"]]);
        bed.assert_whole(2);
        bed.assert_login();
        assert!(bed.serves_clients() && bed.world().lookup.is_none() && !bed.is(ConditionType::Cloning));
        assert!(!["clone-source", "nightly", "prod"].iter().any(|it| objects(&bed).contains(it)), "{}", objects(&bed));
        assert!(!bed.is(ConditionType::RequiresUpdate) && bed.status().warnings.is_empty());

        bed.world_mut().secrets.remove("reader");
        assert_eq!(bed.lose_status().settle(), NOTHING);
        assert_eq!(bed.edit(json!({"size": 3, "cloneFrom": {"backup": "another"}})).settle(), ["join a-2"]);
        assert_eq!(bed.edit(json!({"cloneFrom": null})).settle(), NOTHING);
    }
}

#[test]
fn a_backup_that_does_not_fit_is_refused_before_a_volume_is_made() {
    for (found, said) in [
        (None, r#"spec.cloneFrom.backup: "nightly" is not in that storage"#),
        (backup(json!({"rack": "b"})), "match its size and racks"),
        (backup(json!({"datacenter": "east"})), "datacenterName"),
        (backup(json!({"tokens": [1, 2, 3, 4]})), "has 4 tokens on a node; set spec.config.cassandra-yaml.num_tokens"),
        (backup(json!({"cluster": "demo"})), "choose another clusterName"),
    ] {
        let mut bed = clone();
        bed.put_in_storage(found);
        bed.settle();
        assert_mentions(&bed.told(), said);
        assert!(!bed.is(ConditionType::Valid) && !bed.world().has_stateful_sets());
        bed.put_in_storage(backup(json!({})));
        bed.started();
    }
}

#[test]
fn a_namesake_is_also_known_by_its_prefix() {
    let mut bed = clone();
    bed.edit(json!({"cloneFrom": {"storage": storage("Demo")}})).settle();
    assert_mentions(&bed.told(), "has the prefix Demo, so its cluster may have this name");
}

#[test]
fn a_manifest_that_could_harm_the_source_is_refused() {
    let local = |read_only: bool| {
        let volume = json!({"persistentVolumeClaim": {"claimName": "backups", "readOnly": read_only}});
        json!({"storage": {"provider": "local", "bucket": "b", "prefix": null, "volume": volume}})
    };
    for (edit, said) in [
        (json!({"medusa": local(false), "cloneFrom": local(true)}), "a purge would"),
        (json!({"medusa": {"storage": storage("prod")}}), "a purge would delete the source's backups"),
        (json!({"medusa": {"storage": storage("own"), "settings": {"storage": {"prefix": "prod"}}}}), "a purge would"),
        (json!({"additionalSeeds": ["10.0.0.1"]}), "spec.cloneFrom: begins a cluster"),
        (json!({"cloneFrom": {"storage": {"prefix": null}}}), "spec.cloneFrom.storage.prefix: is missing"),
        (json!({"cloneFrom": {"settings": {"a": "1\nb = 2"}}}), "on one line"),
    ] {
        let mut bed = clone();
        bed.edit(edit).settle();
        assert_mentions(&bed.told(), said);
        assert!(bed.world().lookup.is_none() && !bed.world().has_stateful_sets());
    }
}

#[test]
fn a_namesake_of_a_cluster_that_is_gone_gets_new_members() {
    let mut bed = clone();
    bed.put_in_storage(backup(json!({"cluster": "demo"})));
    bed.annotate(keys::BYPASS_VALIDATIONS, "true").until_true(|bed| bed.world().restores.active.is_some());
    assert!(!bed.world().restores.active.as_ref().unwrap().mapping.in_place);
}

#[test]
fn volumes_that_exist_are_never_overwritten() {
    let request = json!({"cloneFrom": {"backup": "nightly", "storage": storage("prod")}});
    let mut bed = Testbed::ready(sized(2, "a"));
    assert_eq!(bed.edit(request).settle(), NOTHING);
    assert_mentions(&bed.status().warnings[0], "spec.cloneFrom: has no effect on a datacenter that has nodes");

    // As cass-operator leaves them, with no record.
    let mut new = clone();
    new.world_mut().objects.claims = bed.world().objects.claims.clone();
    ["a-0", "a-1"].iter().for_each(|pod| new.pvc_mut(pod).metadata.annotations = None);
    new.settle();
    assert_mentions(&new.told(), "spec.cloneFrom: would overwrite PVC");
}

#[test]
fn a_volume_that_turns_out_to_have_data_starts_no_node() {
    let mut bed = clone();
    bed.set_restore_log("a-1", Some("Volume in use: /data/x-Data.db"));
    assert_eq!(bed.settle(), ["create dc1-clone-lookup", "delete dc1-clone-lookup"]);
    assert_eq!(bed.alarm(), Some("RestoreFailed"));
    assert_mentions(&bed.told(), "the volume of a-1 holds other data, such as /data/x-Data.db");
}

#[test]
fn an_edit_during_the_download_begins_again_on_the_same_volumes() {
    let mut bed = downloading();
    let mark = variable(&bed, "CLONE_MARK").unwrap();
    bed.wait(1);
    bed.edit(json!({"cloneFrom": {"backup": "corrected"}}));
    bed.until_true(|bed| variable(bed, "BACKUP_NAME").is_some_and(|it| it == "corrected"));
    assert_eq!(variable(&bed, "CLONE_MARK"), Some(mark));
    bed.started().assert_whole(2);
}

#[test]
fn no_node_starts_in_a_ring_that_is_named_during_the_download() {
    let mut bed = downloading();
    assert_eq!(bed.edit(json!({"additionalSeeds": ["10.0.0.1"]})).settle(), NOTHING);
    assert_mentions(&bed.told(), "spec.cloneFrom: begins a cluster");
}

#[test]
fn volumes_without_a_record_of_this_datacenter_are_neither_overwritten_nor_offered() {
    for is_lost in [true, false] {
        let mut bed = clone();
        bed.set_restore_log("a-1", Some("Damaged backup: /x"));
        bed.settle();
        let world = bed.world_mut();
        let record = json!(world.objects.config_maps.remove("demo-dc1-restore").unwrap());
        let of_another =
            serde_json::from_str(&record.to_string().replace(r#"mark\":\"dc1"#, r#"mark\":\"old"#)).unwrap();
        world.restores = if is_lost { Default::default() } else { Restores::read(&of_another).unwrap() };
        world.objects.config_maps.extend((!is_lost).then(|| ("demo-dc1-restore".into(), Arc::new(of_another))));
        assert_eq!(bed.settle(), NOTHING);
        assert_mentions(&bed.told(), "a clone may have filled it in part");
    }
}

#[test]
fn a_damaged_backup_starts_no_node_until_the_user_asks_again() {
    let mut bed = clone();
    bed.edit(json!({"cloneFrom": {"verify": true}}));
    bed.set_restore_log("a-1", Some("Finished restore of backup\nDamaged backup: /data/x-Data.db does not match"));
    assert_eq!(bed.batches(), [["create dc1-clone-lookup"], ["delete dc1-clone-lookup"]]);
    assert_eq!(bed.alarm(), Some("RestoreFailed"));
    assert_mentions(&bed.told(), "/data/x-Data.db does not match in a-1, which restores prod-dc1-a-1");
    assert_mentions(&objects(&bed), "CHECKING_POD");

    bed.set_restore_log("a-1", None);
    assert!(bed.lose_status().batches().is_empty());
    bed.annotate(keys::RETRY_ROLLOUT, "1").settle();
    bed.assert_whole(2);
}

#[test]
fn the_field_cannot_be_removed_halfway_and_leaves_nothing_if_removed_before() {
    let mut bed = downloading();
    assert_eq!(bed.edit(json!({"cloneFrom": null})).settle(), NOTHING);
    assert_mentions(&bed.told(), "spec.cloneFrom: was removed before the nodes had started");

    let mut bed = clone();
    bed.put_in_storage(None);
    bed.settle();
    bed.edit(json!({"cloneFrom": null})).settle();
    bed.assert_whole(2);
    assert!(bed.world().lookup.is_none() && !objects(&bed).contains("clone"));
}

#[test]
fn the_sources_other_datacenters_are_taken_out_of_the_system_keyspaces_only() {
    let mut bed = clone();
    ["system_auth", "shop"].iter().for_each(|name| bed.keyspace(name, &[("dc1", 2), ("far", 3)]));
    let bed = bed.started();
    let keyspaces = &bed.world().schema.as_ref().unwrap().keyspaces;
    let names_far = |name: &str| matches!(&keyspaces[name], Replication::PerDatacenter(all) if all.contains_key("far"));
    assert_eq!([names_far("system_auth"), names_far("shop")], [false, true]);
}

#[test]
fn the_forecast_reaches_the_start_and_says_what_it_has_not_checked() {
    let bed = clone();
    let forecast = forecast(bed.world().clone(), &bed.settings);
    assert!(forecast.problems.is_empty() && !forecast.is_cut_short, "{:?}", forecast.waits);
    assert_eq!(json!(forecast.changes).to_string().matches(r#""start""#).count(), 2);
    assert_mentions(&forecast.warnings.concat(), "backup nightly, which is checked only when");
}
