//! The sidecar: its calls, and the backups that it runs in the background.

use std::collections::BTreeSet;
use std::mem::take;
use std::time::Instant;

use k8s_openapi::jiff::Timestamp;
use prost::Message;

use super::Ini;
use super::proto::{
    BackupNode, BackupResponse, BackupStatusResponse, BackupSummary, Code, GetBackupResponse, GetBackupsResponse, Mode,
    Refusal, Request, StatusType,
};
use super::storage::NodeBackup;
use crate::cassandra::ring::Endpoint;
use crate::cassandra::{PodName, What, World};

pub struct Sidecar {
    pod: PodName,
    /// The node's name in storage.
    host: String,
    ini: Ini,
    runs: Vec<Run>,
    failed: BTreeSet<String>,
}

struct Run {
    name: String,
    mode: Mode,
    /// Its metadata has reached storage.
    uploading: bool,
    due: Instant,
}

impl World {
    pub fn start_sidecar(&mut self, uid: &str, pod: &PodName, host: &str, ini: Ini) {
        let sidecar = Sidecar { pod: pod.clone(), host: host.into(), ini, runs: Vec::new(), failed: BTreeSet::new() };
        self.medusa.sidecars.insert(uid.into(), sidecar);
    }

    /// Abandons its backups.
    pub fn stop_sidecar(&mut self, uid: &str) {
        self.medusa.sidecars.remove(uid);
    }

    /// Takes and gives encoded messages.
    pub fn call_sidecar(&mut self, uid: &str, path: &str, request: &[u8]) -> Result<Vec<u8>, Refusal> {
        let Request { name, mode } = Request::decode(request).map_err(|error| Code::Internal.because(error))?;
        let sidecar = self.medusa.sidecars.get(uid).ok_or_else(|| Code::Unavailable.because("Socket closed"))?;
        let (ini, storage) = (&sidecar.ini, &mut self.medusa.storage);
        Ok(match path {
            "/Medusa/AsyncBackup" => self.async_backup(uid, name, mode.try_into().unwrap_or_default()).encode_to_vec(),
            "/Medusa/BackupStatus" => self.backup_status(uid, &name)?.encode_to_vec(),
            "/Medusa/GetBackup" => {
                let unknown = || {
                    Code::Internal
                        .because(format!("Failed to get backup due to error: 'The backup {name} does not exist'"))
                };
                let backup = storage.summary(&ini.location, &name).ok_or_else(unknown)?;
                GetBackupResponse { status: backup.status, backup: Some(backup) }.encode_to_vec()
            }
            "/Medusa/GetBackups" => {
                let backups = storage.summaries(&ini.location);
                GetBackupsResponse { overall_status: overall_status(&backups).into(), backups }.encode_to_vec()
            }
            "/Medusa/PurgeBackups" => storage.purge(&ini.location, &sidecar.host, ini.max_backup_count).encode_to_vec(),
            _ => return Err(Code::Unimplemented.because("Method not found!")),
        })
    }

    pub fn advance_backups(&mut self) {
        for (uid, mut sidecar) in take(&mut self.medusa.sidecars) {
            let mut runs = take(&mut sidecar.runs);
            runs.retain_mut(|run| self.now < run.due || self.step_backup(&mut sidecar, run));
            self.medusa.sidecars.insert(uid, Sidecar { runs, ..sidecar });
        }
    }

    fn async_backup(&mut self, uid: &str, name: String, mode: Mode) -> BackupResponse {
        let sidecar = &self.medusa.sidecars[uid];
        if sidecar.is_running(&name) || self.has_finished(sidecar, &name) {
            self.referee.violations.push(format!("{} was asked again for backup {name}", sidecar.pod));
        }
        let run = Run { name: name.clone(), mode, uploading: false, due: self.now + self.settings.backup / 2 };
        let sidecar = self.medusa.sidecars.get_mut(uid).expect("it has taken the call");
        sidecar.failed.remove(&name);
        sidecar.runs.push(run);
        BackupResponse { backup_name: name, status: StatusType::InProgress.into() }
    }

    fn backup_status(&self, uid: &str, name: &str) -> Result<BackupStatusResponse, Refusal> {
        let sidecar = &self.medusa.sidecars[uid];
        let unknown = || Code::NotFound.because(format!("backup <{name}> does not exist"));
        let backup = self.stored(sidecar, name).ok_or_else(unknown)?;
        let status = if sidecar.is_running(name) {
            StatusType::InProgress
        } else if backup.finished.is_some() && !sidecar.failed.contains(name) {
            StatusType::Success
        } else {
            StatusType::Failed
        };
        let text = |at: Timestamp| at.strftime("%Y-%m-%d %H:%M:%S").to_string();
        Ok(BackupStatusResponse {
            start_time: text(backup.started),
            finish_time: backup.finished.map(text).unwrap_or_default(),
            status: status.into(),
        })
    }

    /// Tells whether the run goes on.
    fn step_backup(&mut self, sidecar: &mut Sidecar, run: &mut Run) -> bool {
        let faults = self.medusa.faults(&sidecar.pod);
        let (stalled, failing) = (faults.stalled_backup, faults.failing_backups);
        if !run.uploading && !self.has_finished(sidecar, &run.name) {
            // Without CQL it keeps trying, and tells nobody.
            if let Some(backup) = self.take_snapshot(sidecar, run) {
                self.medusa.storage.begin(backup);
                (run.uploading, run.due) = (true, self.now + self.settings.backup / 2);
            }
            return true;
        }
        if run.uploading && stalled {
            return true;
        }
        if run.uploading && !failing && self.medusa.storage.finish(&sidecar.ini.location, &sidecar.host, &run.name) {
            self.record(&sidecar.pod, What::BackedUp(run.name.clone()));
        } else {
            sidecar.failed.insert(run.name.clone());
        }
        false
    }

    fn take_snapshot(&self, sidecar: &Sidecar, run: &Run) -> Option<NodeBackup> {
        let node = self.nodes.get(&sidecar.pod).filter(|_| self.serves_cql(&sidecar.pod))?;
        let ring = &self.rings[node.ring()?];
        let neighbours = ring.members().filter(|member| member.config.datacenter == node.config.datacenter);
        let describe = |member: &Endpoint| BackupNode {
            host: member.pod.name.clone(),
            tokens: member.tokens.clone(),
            datacenter: member.config.datacenter.clone(),
            rack: member.config.rack.clone(),
        };
        Some(NodeBackup {
            location: sidecar.ini.location.clone(),
            name: run.name.clone(),
            host: sidecar.host.clone(),
            mode: run.mode,
            started: Timestamp::now(),
            finished: None,
            token_map: neighbours.map(describe).collect(),
            content: self.content(&sidecar.pod),
            ring: node.ring()?,
            member: ring.endpoints.get(&node.address)?.clone(),
            roles: ring.roles.clone(),
            keyspaces: ring.keyspaces.clone(),
        })
    }

    fn stored(&self, sidecar: &Sidecar, name: &str) -> Option<&NodeBackup> {
        self.medusa.storage.get(&sidecar.ini.location, &sidecar.host, name)
    }

    fn has_finished(&self, sidecar: &Sidecar, name: &str) -> bool {
        self.stored(sidecar, name).is_some_and(|backup| backup.finished.is_some())
    }
}

impl Sidecar {
    fn is_running(&self, name: &str) -> bool {
        self.runs.iter().any(|run| run.name == name)
    }
}

fn overall_status(backups: &[BackupSummary]) -> StatusType {
    match backups {
        [] => StatusType::Unknown,
        _ if backups.iter().all(|backup| backup.status() == StatusType::Success) => StatusType::Success,
        _ => StatusType::InProgress,
    }
}
