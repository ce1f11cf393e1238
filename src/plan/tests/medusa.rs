//! Backups, purges and restores, pass by pass.

use serde_json::json;

use super::{NOTHING, says, with_medusa};
use crate::api::{
    BackupSpec, Job, MedusaBackup, MedusaBackupJob, MedusaRestoreJob, MedusaTask, RestoreJobStatus, RestoreStage,
};
use crate::model::ring::State;
use crate::model::{MedusaError, NodeBackup};
use crate::simulate::testbed::{Testbed, assert_mentions};

fn backup(bed: &mut Testbed, name: &str) -> MedusaBackupJob {
    bed.create(name, json!({}))
}

fn purge(bed: &mut Testbed) -> MedusaTask {
    bed.create("purge", json!({"operation": "purge"}))
}

fn restore(bed: &mut Testbed, name: &str) -> MedusaRestoreJob {
    bed.services.storage = vec!["old".into()];
    bed.create(name, json!({"backup": "old"}))
}

#[test]
fn a_backup_is_recorded_before_it_is_requested_and_is_requested_once() {
    let mut bed = with_medusa();
    let mut job = backup(&mut bed, "first");
    assert_eq!(bed.drive(&mut job), ["lock", "save", "unlock", "save", "back up a-0 a-1", "save"]);
    bed.wait(60);
    assert_eq!(bed.drive(&mut job), NOTHING);
    (bed.services.node_backup, bed.services.storage) = (Some(Ok(NodeBackup::Finished)), vec!["first".into()]);
    assert_eq!(bed.drive(&mut job), ["create MedusaBackup first", "save"]);
    assert_mentions(&says(&job), "Complete: Backed up");
}

#[test]
fn a_backup_fails_if_a_node_fails_falls_silent_or_is_missing_from_storage() {
    for (state, failure) in [
        (Ok(NodeBackup::Failed), "Failed: the backup failed in a-0, a-1"),
        (Err(MedusaError::Unreachable(String::new())), "Failed: the backup failed in a-0, a-1"),
        (Ok(NodeBackup::Finished), "Failed: storage lacks some nodes"),
    ] {
        let mut bed = with_medusa();
        let mut job = backup(&mut bed, "first");
        bed.drive(&mut job);
        bed.services.node_backup = Some(state);
        bed.wait(601);
        bed.drive(&mut job);
        assert_mentions(&says(&job), failure);
    }
}

#[test]
fn a_backup_waits_an_hour_for_a_datacenter_that_is_not_whole() {
    let mut bed = with_medusa();
    bed.strand("a-1");
    bed.settle();
    let mut job = backup(&mut bed, "first");
    for (seconds, reason) in [(3599, "WaitingForDatacenter"), (2, "Failed")] {
        bed.wait(seconds);
        assert_eq!(bed.drive(&mut job), ["save"]);
        assert_mentions(&says(&job), &format!("{reason}: datacenter dc1 is not whole: a-1 cannot run"));
    }
}

#[test]
fn of_a_backup_and_a_purge_the_older_goes_first_whichever_is_looked_at_first() {
    let mut bed = with_medusa();
    let (mut task, mut job) = (purge(&mut bed), backup(&mut bed, "nightly"));
    assert_eq!(bed.drive(&mut job), ["save"]);
    assert_eq!(says(&job), "Queued: MedusaTask purge goes first; wait, or delete it");
    assert_eq!(
        bed.drive(&mut task),
        ["lock", "save", "unlock", "purge a-0", "save", "purge a-1", "list storage", "save"]
    );
    assert_eq!(bed.drive(&mut job)[0], "lock");

    let mut task = purge(&mut bed);
    assert_eq!(bed.drive(&mut task), ["save"]);
    assert_eq!(says(&task), "Queued: MedusaBackupJob nightly goes first; wait, or delete it");
}

#[test]
fn a_restore_overtakes_a_backup_that_waits_and_not_one_that_runs() {
    for has_begun in [false, true] {
        let mut bed = with_medusa();
        let (mut older, mut job) = (backup(&mut bed, "older"), restore(&mut bed, "undo"));
        if has_begun {
            bed.drive(&mut older);
        }
        bed.drive(&mut job);
        bed.drive(&mut older);
        assert_eq!(job.stage() == RestoreStage::Checked, !has_begun);
        assert_mentions(&if has_begun { says(&job) } else { says(&older) }, "Queued");
    }
}

#[test]
fn a_purge_waits_until_the_nodes_are_known() {
    let mut bed = Testbed::new(json!({"medusa": {"storage": {"provider": "s3", "bucket": "b", "prefix": "p"}}}));
    bed.until("join default-0");
    let mut task = purge(&mut bed);
    bed.drive(&mut task);
    assert_mentions(&says(&task), "has yet to be Ready");
    bed.settle();
    bed.drive(&mut task);
    assert!(task.is_finished() && task.status.unwrap().finished.len() == 1);
}

#[test]
fn a_sync_makes_the_objects_that_storage_has_and_deletes_only_this_datacenters_others() {
    let mut bed = with_medusa();
    bed.services.storage = vec!["found".into(), "Not A Name".into()];
    let described = |name, datacenter: &str| {
        MedusaBackup::new(name, BackupSpec { cassandra_datacenter: datacenter.into(), backup_type: None })
    };
    bed.services.backups = vec![described("gone", "dc1"), described("theirs", "dc2")];
    let mut task: MedusaTask = bed.create("sync", json!({"operation": "sync"}));
    assert_eq!(bed.drive(&mut task), ["list storage", "delete MedusaBackup gone", "create MedusaBackup found", "save"]);
    assert_mentions(&says(&task), r#"in storage: 2; those named like "Not A Name""#);
}

#[test]
fn a_restore_that_does_not_fit_fails_before_anything_stops() {
    let mut bed = with_medusa();
    let mut missing: MedusaRestoreJob = bed.create("missing", json!({"backup": "typo"}));
    bed.drive(&mut missing);
    assert_mentions(&says(&missing), r#"Failed: spec.backup: "typo" is not in the datacenter's storage"#);
    let mut larger = restore(&mut bed, "larger");
    bed.edit(json!({"size": 3})).drive(&mut larger);
    [r#"{"a": 2}"#, "match its size and racks"].iter().for_each(|it| assert_mentions(&says(&larger), it));
    assert_eq!(bed.settle(), ["join a-2"]);
}

#[test]
fn a_checked_restore_is_taken_up_by_the_planner_and_reports_its_outcome() {
    let mut bed = with_medusa();
    let (mut job, mut next) = (restore(&mut bed, "undo"), restore(&mut bed, "next"));
    assert_eq!(bed.drive(&mut job), ["lock", "save", "unlock"]);
    bed.drive(&mut next);
    assert_eq!(says(&next), "Queued: MedusaRestoreJob undo goes first; wait, or delete it");
    bed.pass();
    assert_mentions(&json!(*bed.world().objects.config_maps["demo-dc1-restore"]).to_string(), "Stopping");

    bed.world_mut().restores.outcomes.insert("undo".into(), Ok(()));
    bed.drive(&mut job);
    assert_eq!(says(&job), "Complete: Every node has restored backup old and is up");
}

#[test]
fn a_restore_is_not_begun_again_when_its_record_is_gone_or_another_controller_has_it() {
    for (key, said) in [("undo-1", "Failed: the record of this restore was deleted"), ("theirs", "Foreign")] {
        let mut bed = with_medusa();
        let mut job = restore(&mut bed, "undo");
        job.status = Some(RestoreJobStatus { restore_key: key.into(), restore_prepared: true, ..Default::default() });
        assert_eq!(bed.drive(&mut job), ["save"]);
        assert_mentions(&says(&job), said);
    }
}

#[test]
fn a_purge_waits_for_another_controllers_restore_that_has_begun() {
    let mut bed = with_medusa();
    let mut purge: MedusaTask = bed.create("purge", json!({"operation": "purge"}));
    let mut job: MedusaRestoreJob = bed.create("undo", json!({"backup": "old"}));
    job.status = Some(RestoreJobStatus { restore_key: "theirs".into(), restore_prepared: true, ..Default::default() });
    bed.store(&job);
    assert_eq!(bed.drive(&mut purge), ["save"]);
}

#[test]
fn a_restore_of_one_datacenter_among_others_has_to_be_acknowledged() {
    let mut bed = with_medusa();
    bed.add_to_ring("far", State::Normal, true);
    let mut job = restore(&mut bed, "unaware");
    bed.drive(&mut job);
    assert_mentions(&says(&job), "Failed: spec.acceptNewerWrites: datacenter far keeps every write");
    let mut job: MedusaRestoreJob = bed.create("aware", json!({"backup": "old", "acceptNewerWrites": true}));
    bed.drive(&mut job);
    assert_eq!(job.stage(), RestoreStage::Checked);
}
