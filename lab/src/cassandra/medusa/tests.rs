use prost::Message;
use serde_json::json;

use super::proto::{
    BackupStatusResponse, Code, GetBackupResponse, PurgeBackupsResponse, Request, StatusType as Status,
};
use super::{Ini, RestoreContainer};
use crate::cassandra::testbed::{Testbed, address, pod};
use crate::cassandra::{Phase, Role};

const INI: &str = "[storage]\nbucket_name = b\n; prefix = no\nmax_backup_count = 1\n";

impl Testbed {
    /// Nodes 2 and 3, each with its number for content and a part of the backup `first`.
    fn backed_up() -> Self {
        let mut bed = Self::with_ring(&[2, 3]);
        for host in [2, 3] {
            bed.world.write(&pod(host), &host.to_string());
            bed.start_sidecar(host);
            bed.grpc::<()>(host, "AsyncBackup", "first").unwrap();
        }
        bed.wait(2);
        bed
    }

    fn start_sidecar(&mut self, host: u8) {
        self.world.start_sidecar(&host.to_string(), &pod(host), &pod(host).name, Ini::parse(INI));
    }

    fn grpc<T: Message + Default>(&mut self, host: u8, method: &str, name: &str) -> Result<T, Code> {
        let request = Request { name: name.into(), mode: 0 }.encode_to_vec();
        let answer = self.world.call_sidecar(&host.to_string(), &format!("/Medusa/{method}"), &request);
        answer.map(|bytes| T::decode(&*bytes).unwrap()).map_err(|refusal| refusal.code)
    }

    /// What `BackupStatus` and `GetBackup` say.
    fn statuses(&mut self, host: u8, name: &str) -> [Result<Status, Code>; 2] {
        [
            self.grpc::<BackupStatusResponse>(host, "BackupStatus", name).map(|it| it.status()),
            self.grpc::<GetBackupResponse>(host, "GetBackup", name).map(|it| it.status()),
        ]
    }

    /// Replaces the pod. Gives the exit code and the last line of the log.
    fn restore(&mut self, host: u8, key: &str, mapping: Option<&str>) -> (Option<i32>, String) {
        self.world.remove_node(&pod(host));
        let name = host.to_string();
        let fixed = [("MEDUSA_MODE", "RESTORE"), ("BACKUP_NAME", "first"), ("RESTORE_KEY", key), ("POD_NAME", &name)];
        let variables = fixed.into_iter().chain(mapping.map(|mapping| ("RESTORE_MAPPING", mapping)));
        let mut output = self.world.run_restore_container(&RestoreContainer {
            pod: &pod(host),
            address: address(host),
            volume: &name,
            environment: &variables.map(|(name, value)| (name.into(), value.into())).collect(),
            ini: Ini::parse(INI),
            config: Some(self.config.clone()),
        });
        (output.exit_code, output.lines.pop().unwrap().rsplit("] ").next().unwrap().into())
    }

    fn tokens(&self, host: u8) -> Vec<i64> {
        self.world.rings[self.world.ring_index(&pod(host))].endpoints[&address(host)].tokens.clone()
    }
}

fn mapping(pairs: &[(&str, &str)]) -> String {
    let hosts = pairs.iter().map(|(target, source)| (*target, json!({"source": [source], "seed": false})));
    json!({"in_place": false, "host_map": hosts.collect::<serde_json::Value>()}).to_string()
}

#[test]
fn a_backup_is_unknown_at_first_and_for_as_long_as_cassandra_is_down() {
    let mut bed = Testbed::backed_up();
    bed.world.crash(&pod(3));
    for host in [2, 3] {
        bed.grpc::<()>(host, "AsyncBackup", "second").unwrap();
    }
    assert_eq!(bed.statuses(2, "second"), [Err(Code::NotFound), Err(Code::Internal)]);
    bed.wait(60);
    assert_eq!(bed.statuses(2, "second"), [Ok(Status::Success), Ok(Status::InProgress)]);
    assert_eq!(bed.statuses(3, "second"), [Err(Code::NotFound), Ok(Status::InProgress)]);
}

#[test]
fn a_repeat_fails_until_the_sidecar_restarts() {
    let mut bed = Testbed::backed_up();
    bed.grpc::<()>(2, "AsyncBackup", "first").unwrap();
    bed.wait(2);
    assert_eq!(bed.statuses(2, "first"), [Ok(Status::Failed), Ok(Status::Success)]);
    assert_eq!(bed.world.referee.violations, ["test/2 was asked again for backup first"]);
    bed.start_sidecar(2);
    assert_eq!(bed.statuses(2, "first"), [Ok(Status::Success); 2]);
}

#[test]
fn an_abandoned_backup_stays_in_progress_and_outlasts_a_good_one() {
    let mut bed = Testbed::backed_up();
    bed.grpc::<()>(2, "AsyncBackup", "second").unwrap();
    bed.wait(1);
    bed.start_sidecar(2);
    assert_eq!(bed.statuses(2, "second"), [Ok(Status::Failed), Ok(Status::InProgress)]);
    assert_eq!(bed.grpc::<PurgeBackupsResponse>(2, "PurgeBackups", "").unwrap().nb_backups_purged, 1);
    assert_eq!(bed.statuses(2, "first"), [Err(Code::NotFound), Ok(Status::InProgress)]);
}

#[test]
fn a_restore_in_place_brings_back_a_cluster_that_was_lost() {
    let mut bed = Testbed::backed_up();
    let before = bed.world.snapshot("test", "cluster1");
    bed.world.rings[0].roles.insert("later".into(), Role::default());
    for host in [2, 3] {
        bed.world.wipe(&pod(host));
        bed.world.remove_node(&pod(host));
    }
    for host in [2, 3] {
        assert_eq!(bed.restore(host, "key", None), (Some(0), "INFO: Finished restore of backup first".into()));
        bed.bring_up(host);
    }
    assert_eq!(bed.world.snapshot("test", "cluster1"), before);
    assert_eq!(bed.world.content(&pod(3)).as_deref(), Some("3"));
    assert!(bed.world.referee.violations.is_empty());
}

#[test]
fn a_restore_into_another_cluster_makes_a_new_ring_with_the_sources_tokens() {
    let mut bed = Testbed::backed_up();
    bed.config.cluster = "cluster2".into();
    bed.set_seeds(&[4]);
    bed.bring_up(4);
    bed.bring_up(5);
    bed.world.rings[1].roles.insert("own".into(), Role::default());
    let before = bed.world.snapshot("test", "cluster2").unwrap();
    bed.world.remove_node(&pod(5));
    for host in [4, 5] {
        bed.restore(host, "key", Some(&mapping(&[("4", "2"), ("5", "3")])));
        bed.bring_up(host);
    }
    let after = bed.world.snapshot("test", "cluster2").unwrap();
    assert_eq!((after.members.len(), after.roles), (2, before.roles));
    assert_ne!(after.members[0].host_id, before.members[0].host_id);
    assert_eq!([bed.tokens(4), bed.tokens(5)], [bed.tokens(2), bed.tokens(3)]);
    assert_eq!(bed.world.content(&pod(5)).as_deref(), Some("3"));
    assert!(bed.world.referee.violations.is_empty());
}

#[test]
fn restores_must_not_roll_nor_lose_their_tokens() {
    let mut bed = Testbed::backed_up();
    bed.restore(3, "key", Some(&mapping(&[("3", "2")])));
    bed.world.add_node(&pod(3), address(9), "3".into(), bed.config.clone());
    bed.world.launch(&pod(3), None);
    bed.run_to(3, Phase::Serving);
    let expected = [
        "test/3 was restored while test/2 ran on data that was not",
        "test/3 started on restored data whose tokens were lost with a pod",
    ];
    assert_eq!(bed.world.referee.violations, expected);
}

#[test]
fn only_a_failure_leaves_the_marker_unwritten() {
    let mut bed = Testbed::backed_up();
    bed.world.write(&pod(2), "newer");
    bed.world.medusa.storage.forget("first", Some("2"));
    let passed = |line: &str| (Some(0), line.to_owned());
    assert_eq!(bed.restore(2, "", None), passed("RESTORE_KEY env var not set, skipping restore operation"));
    assert_eq!(bed.restore(2, "a", Some("")).0, Some(1));
    assert_eq!(bed.restore(2, "a", Some(&mapping(&[]))), passed("POD_NAME 2 not found in mapping"));
    assert_eq!(bed.restore(2, "a", None), passed("Skipping restore operation"));
    assert_eq!(bed.restore(2, "b", None), passed("INFO: Skipped restore of missing backup first"));
    assert_eq!(bed.restore(2, "b", None), passed("Skipping restore operation"));
    bed.world.medusa.crashes_on_missing_backup = true;
    assert_eq!(bed.restore(2, "c", None), (Some(1), "ERROR: No such backup".into()));
    assert_eq!(bed.world.content(&pod(2)).as_deref(), Some("newer"));
}
