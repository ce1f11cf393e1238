//! `MedusaBackupVerification`, and the manifest of its scratch datacenter.

use serde_json::{Value, json};

use super::{says, with_medusa};
use crate::api::{
    BackupSpec, Job, LiveKeyspace, MedusaBackup, MedusaBackupVerification, MedusaTask, Verdict, stored_time,
};
use crate::model::cql::{CqlError, INVALID};
use crate::simulate::testbed::{Testbed, assert_mentions};

/// With the backups `older` and `newest`, and a table of 7 rows.
fn backed_up() -> Testbed {
    let mut bed = with_medusa();
    for name in ["older", "newest"] {
        bed.wait(60);
        let spec = BackupSpec { cassandra_datacenter: "dc1".into(), backup_type: None };
        let backup = MedusaBackup { status: Some(bed.stored(name).status), ..MedusaBackup::new(name, spec) };
        bed.services.backups.push(backup);
    }
    bed.services.tables = vec![("shop", "orders", Ok(7)), ("system_auth", "roles", Err(CqlError::Garbled))];
    bed.services.keyspaces = vec![keyspace("dc1")];
    bed
}

fn keyspace(datacenter: &str) -> Option<LiveKeyspace> {
    let replication = [(datacenter.into(), "2".into())].into();
    Some(LiveKeyspace { strategy: "NetworkTopologyStrategy".into(), replication, durable_writes: true })
}

fn begun(bed: &mut Testbed, spec: Value) -> MedusaBackupVerification {
    let mut job = bed.create("proof", spec);
    assert_eq!(bed.drive(&mut job), ["save", "create scratch", "save"]);
    job
}

/// Lets the scratch datacenter come up, which takes 90 s.
fn restore(bed: &mut Testbed) {
    let manifest = bed.services.scratch.as_mut().unwrap();
    let scratch =
        Testbed::named("home", manifest["metadata"]["name"].as_str().unwrap(), manifest["spec"].clone()).started();
    (manifest["status"], manifest["metadata"]["uid"]) =
        (json!(scratch.status()), json!(scratch.world().manifest.metadata.uid));
    bed.services.scratch_world = Some(scratch.world().clone());
    bed.wait(90);
}

/// Drives it to its end, and returns what it says.
fn finish(bed: &mut Testbed, job: &mut MedusaBackupVerification) -> String {
    (0..2).for_each(|_| _ = bed.drive(job));
    assert!(job.is_finished() && bed.services.scratch.is_none(), "{}", says(job));
    says(job)
}

fn recorded(bed: &Testbed) -> Vec<Option<(Verdict, Option<i64>)>> {
    let outcomes = bed.services.backups.iter().map(|it| it.status.as_ref().unwrap().verification.as_ref());
    outcomes.map(|outcome| outcome.map(|it| (it.result, it.restore_seconds))).collect()
}

#[test]
fn the_newest_backup_is_restored_read_and_marked_and_the_outcome_is_saved_before_the_removal() {
    let mut bed = backed_up();
    let mut job = begun(&mut bed, json!({"checks": [{"cql": "SELECT * FROM shop.orders", "minRows": 7}]}));
    restore(&mut bed);
    let read = r#"SELECT now() FROM "shop"."orders" LIMIT 100"#;
    assert_eq!(bed.drive(&mut job), ["save", read, "SELECT * FROM shop.orders", "save", "delete scratch", "save"]);
    assert!(!job.is_finished());
    assert_mentions(
        &finish(&mut bed, &mut job),
        "Complete: Nodes restored: 2; tables read: 1, of which empty: 0; checks",
    );
    assert_eq!(recorded(&bed), [None, Some((Verdict::Passed, Some(90)))]);
    bed.settle();
    assert_eq!(
        bed.status().last_verified_backup_time,
        bed.services.backups[1].status.as_ref().unwrap().progress.start_time
    );
}

#[test]
fn a_sync_keeps_the_outcome() {
    let mut bed = backed_up();
    let mut job = begun(&mut bed, json!({}));
    restore(&mut bed);
    finish(&mut bed, &mut job);
    let mut task: MedusaTask = bed.create("sync", json!({"operation": "sync"}));
    bed.services.storage = vec!["older".into(), "newest".into()];
    bed.services.backups[1].status.as_mut().unwrap().progress.start_time = Some(stored_time(bed.world().now));
    bed.drive(&mut task);
    assert!(task.is_finished() && recorded(&bed)[1].is_some());
}

#[test]
fn a_read_that_fails_is_named_and_one_that_may_pass_is_tried_for_a_while() {
    let refused = Err(CqlError::Refused { code: INVALID, message: "broken".into() });
    let check = json!({"checks": [{"cql": "SELECT * FROM shop.orders", "minRows": 8}]});
    for (spec, rows, waits, said) in [
        (check, Ok(7), false, "Failed: spec.checks[0]: returned 7 rows, and has to return 8"),
        (json!({}), refused.clone(), false, "Failed: table shop.orders cannot be read: broken"),
        (json!({}), Err(CqlError::Timeout), true, "Failed: table shop.orders cannot be read: no answer"),
        (json!({}), Ok(0), false, "Failed: no table has a row (tables read: 1)"),
        (json!({"skipTables": ["shop.orders"]}), refused, false, "Complete: Nodes restored: 2; tables read: 0"),
    ] {
        let mut bed = backed_up();
        let mut job = begun(&mut bed, spec);
        restore(&mut bed);
        bed.services.tables[0].2 = rows;
        bed.drive(&mut job);
        assert_eq!(bed.services.scratch.is_some(), waits);
        bed.wait(901);
        assert_mentions(&finish(&mut bed, &mut job), said);
    }
}

#[test]
fn a_table_that_medusa_leaves_out_fails_it() {
    let mut bed = backed_up();
    bed.services.tables.push(("shop", "peers_of_user", Ok(0)));
    let mut job = begun(&mut bed, json!({}));
    restore(&mut bed);
    assert_mentions(&finish(&mut bed, &mut job), "Failed: table shop.peers_of_user: Medusa takes it for");
}

#[test]
fn after_a_loss_of_status_it_marks_the_backup_that_it_cloned() {
    let mut bed = backed_up();
    let newest = bed.services.backups.pop().unwrap();
    let mut job = begun(&mut bed, json!({}));
    restore(&mut bed);
    bed.services.backups.push(newest);
    job.status = None;
    finish(&mut bed, &mut job);
    assert!(matches!(recorded(&bed)[..], [Some((Verdict::Passed, _)), None]));
}

#[test]
fn a_keyspace_of_other_datacenters_is_not_read() {
    let mut bed = backed_up();
    bed.services.keyspaces = vec![keyspace("far")];
    let mut job = begun(&mut bed, json!({}));
    restore(&mut bed);
    assert_mentions(&finish(&mut bed, &mut job), "tables read: 0");
}

#[test]
fn a_scratch_datacenter_that_does_not_come_up_fails_it_and_is_removed() {
    for (reason, seconds) in [("RestoreFailed", 0), ("InvalidSpec", 0), ("PodCannotRun", 901), ("Restoring", 86_401)] {
        let mut bed = backed_up();
        let mut job = begun(&mut bed, json!({"backup": "older"}));
        let conditions = [("NeedsAttention", "True"), ("Ready", "False")].map(|(kind, status)| {
            let time = stored_time(bed.world().now);
            json!({"type": kind, "status": status, "reason": reason, "message": "the cause", "lastTransitionTime": time})
        });
        bed.services.scratch.as_mut().unwrap()["status"] = json!({"conditions": conditions});
        bed.wait((seconds - 2).max(0));
        bed.drive(&mut job);
        assert_eq!(bed.services.scratch.is_some(), seconds > 0, "{reason}");
        bed.wait(2);
        assert_mentions(&finish(&mut bed, &mut job), ": the cause");
        assert_eq!(recorded(&bed), [Some((Verdict::Failed, None)), None]);
        bed.settle();
        assert_eq!(bed.status().last_verified_backup_time, None);
    }
}

#[test]
fn a_datacenter_that_it_did_not_make_is_left_alone() {
    let mut bed = backed_up();
    let mut job = begun(&mut bed, json!({}));
    bed.services.scratch.as_mut().unwrap()["metadata"]["ownerReferences"] = Value::Null;
    assert_eq!(bed.drive(&mut job), ["save", "save"]);
    assert_mentions(&says(&job), "Failed: somebody else has made a datacenter verify-");
}

#[test]
fn without_a_backup_it_makes_nothing() {
    let mut bed = backed_up();
    let mut job: MedusaBackupVerification = bed.create("proof", json!({"backup": "typo"}));
    assert_eq!(bed.drive(&mut job), ["save"]);
    assert_mentions(&says(&job), r#"Failed: datacenter dc1 has no MedusaBackup "typo""#);
}

#[test]
fn the_scratch_datacenter_shares_nothing_with_its_source_that_it_could_write_to_or_be_taken_for() {
    let mut bed = backed_up();
    let shared = json!({"hostPath": {"path": "/shared"}});
    let encryption = json!({"keystore": "/etc/encryption/node-keystore.jks", "keystore_password": "dc1"});
    bed.edit(json!({
        "size": 5,
        "racks": [{"name": "a", "nodeAffinityLabels": {"pool": "shared"}}, {"name": "added-since"}],
        "additionalSeeds": ["shared"],
        "additionalLabels": {"app": "shared"},
        "superuserSecretName": "shared",
        "networking": {"hostNetwork": true},
        "config": {"cassandra-yaml": {"client_encryption_options": encryption}, "jvm-server-options": {"max_heap_size": "8G"}},
        "storageConfig": {
            "cassandraDataVolumeClaimSpec": {"volumeName": "shared"},
            "additionalVolumes": [{"name": "log", "mountPath": "/log", "volumeSource": shared}],
        },
        "podTemplateSpec": {
            "metadata": {"labels": {"app": "shared"}},
            "spec": {
                "containers": [{"name": "medusa", "image": "shared"}],
                "volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "shared"}}, {"name": "k", "secret": {"secretName": "kept"}}],
            },
        },
    }));
    let overrides =
        json!({"config": {"jvm-server-options": {"max_heap_size": "1G"}}, "nodeSelector": {"pool": "spare"}});
    begun(&mut bed, json!({"overrides": overrides}));
    let scratch = bed.services.scratch.take().unwrap();
    let (spec, text) = (&scratch["spec"], scratch.to_string());
    assert!(!["shared", "hostNetwork", "added-since", "8G"].iter().any(|it| text.contains(it)), "{text}");
    ["kept", "spare", "1G", r#"resource-policy":"delete"#].iter().for_each(|it| assert_mentions(&text, it));
    assert_eq!(json!([spec["size"], spec["datacenterName"], spec["medusa"]]), json!([2, "dc1", null]));
    assert_eq!(
        spec["cloneFrom"],
        json!({"backup": "newest", "verify": true, "storage": {"provider": "s3", "bucket": "b", "prefix": "p"}})
    );
    assert_eq!(
        spec["config"]["cassandra-yaml"]["client_encryption_options"]["keystore_password"],
        scratch["metadata"]["name"]
    );
}
