//! The restore container: whether it restores, from which host, and what it logs.

use std::collections::BTreeMap;
use std::net::IpAddr;

use k8s_openapi::jiff::Timestamp;
use serde_json::Value;

use super::Ini;
use crate::cassandra::{Config, PodName, What, World};

pub struct RestoreContainer<'a> {
    pub pod: &'a PodName,
    pub address: IpAddr,
    pub volume: &'a str,
    pub environment: &'a BTreeMap<String, String>,
    pub ini: Ini,
    /// Unless the config builder has yet to run.
    pub config: Option<Config>,
}

#[derive(Default)]
pub struct Output {
    pub lines: Vec<String>,
    /// Unless it is still running.
    pub exit_code: Option<i32>,
    /// Reading a mapping logs before logging is set up, which makes Python add a second handler.
    logs_twice: bool,
}

/// Why the script did not get to its end.
enum Halt {
    Stalled,
    Failed,
}

impl Output {
    fn print(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    fn log(&mut self, level: &str, message: &str) {
        if self.logs_twice {
            self.print(format!("{level}:root:{message}"));
        }
        self.print(format!("[{}] {level}: {message}", Timestamp::now().strftime("%Y-%m-%d %H:%M:%S,%3f")));
    }

    fn raise(&mut self, exception: &str) -> Halt {
        self.print("Traceback (most recent call last):");
        self.print(exception);
        Halt::Failed
    }
}

impl RestoreContainer<'_> {
    fn variable(&self, name: &str) -> &str {
        self.environment.get(name).map_or("", String::as_str)
    }

    /// The host to restore and whether that is in place, or nothing if the mapping leaves this pod out.
    fn source(&self, output: &mut Output) -> Result<Option<(String, bool)>, Halt> {
        let own = Some((self.environment.get("POD_IP").unwrap_or(&self.pod.name).clone(), true));
        let Some(text) = self.environment.get("RESTORE_MAPPING") else { return Ok(own) };
        output.logs_twice = true;
        let mapping: Value = serde_json::from_str(text)
            .map_err(|_| output.raise("json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)"))?;
        if *mapping.get("in_place").ok_or_else(|| output.raise("KeyError: 'in_place'"))? == true {
            return Ok(own);
        }
        let python = [("\"", "'"), (":", ": "), (",", ", "), (": false", ": False"), (": true", ": True")];
        let shown = python.iter().fold(mapping.to_string(), |text, (from, to)| text.replace(from, to));
        output.print(format!("Mapping: {shown}"));
        let pod = self.environment.get("POD_NAME").ok_or_else(|| output.raise("KeyError: 'POD_NAME'"))?;
        let hosts = mapping.get("host_map").ok_or_else(|| output.raise("KeyError: 'host_map'"))?;
        let Some(entry) = hosts.get(pod) else {
            output.print(format!("POD_NAME {pod} not found in mapping"));
            return Ok(None);
        };
        let host = entry["source"][0].as_str().ok_or_else(|| output.raise("KeyError: 'source'"))?;
        output.print(format!("Restoring from {host}"));
        Ok(Some((host.into(), false)))
    }
}

impl World {
    /// A run that has not exited has changed nothing, and is to be repeated.
    pub fn run_restore_container(&mut self, container: &RestoreContainer) -> Output {
        self.mounts.insert(container.pod.clone(), container.volume.into());
        let mut output = Output::default();
        output.exit_code = match self.entrypoint(container, &mut output) {
            Ok(()) => Some(0),
            Err(Halt::Failed) => Some(1),
            Err(Halt::Stalled) => None,
        };
        output
    }

    fn entrypoint(&mut self, container: &RestoreContainer, output: &mut Output) -> Result<(), Halt> {
        let [mode, name, key] = ["MEDUSA_MODE", "BACKUP_NAME", "RESTORE_KEY"].map(|it| container.variable(it));
        output.print(format!("MEDUSA_MODE = {mode}"));
        output.print("sleeping for 0 sec");
        if mode != "RESTORE" {
            output.print("MEDUSA_MODE env var must be set to either RESTORE or GRPC");
            return Err(Halt::Failed);
        }
        output.print("Running Medusa in restore mode");
        if let Some(unset) = ["BACKUP_NAME", "RESTORE_KEY"].iter().find(|it| container.variable(it).is_empty()) {
            output.print(format!("{unset} env var not set, skipping restore operation"));
            return Ok(());
        }
        if let Some(marker) = self.files_of(container.pod).and_then(|files| files.marker.as_ref()) {
            output.print(format!("Last restore is {marker}"));
            if marker == key {
                output.print("Skipping restore operation");
                return Ok(());
            }
        }
        output.print(format!("Restoring backup {name}"));
        if let Some((host, in_place)) = container.source(output)? {
            self.restore_from(container, &host, in_place, output)?;
        }
        self.files.entry(container.volume.into()).or_default().marker = Some(key.into());
        Ok(())
    }

    fn restore_from(
        &mut self,
        container: &RestoreContainer,
        host: &str,
        in_place: bool,
        output: &mut Output,
    ) -> Result<(), Halt> {
        let (name, location) = (container.variable("BACKUP_NAME"), &container.ini.location);
        let directory = container.environment.get("MEDUSA_TMP_DIR").map_or("/tmp", String::as_str);
        output.print(format!("Downloading backup {name} to {directory}"));
        output.log("INFO", &format!("Found {} backups in the cluster", self.medusa.storage.count(location, host)));
        let Some(backup) = self.medusa.storage.get(location, host, name).cloned() else {
            if self.medusa.crashes_on_missing_backup {
                output.log("ERROR", "No such backup");
                return Err(Halt::Failed);
            }
            output.log("INFO", &format!("Skipped restore of missing backup {name}"));
            return Ok(());
        };
        output.log("INFO", &format!("Starting restore of backup {name}"));
        let faults = self.medusa.faults(container.pod);
        if faults.stalled_restore {
            return Err(Halt::Stalled);
        }
        if faults.failing_restores {
            return Err(output.raise("OSError: [Errno 28] No space left on device"));
        }
        if backup.finished.is_none() {
            // It has no manifest.
            return Err(output.raise("TypeError: the JSON object must be str, bytes or bytearray, not NoneType"));
        }
        let no_yaml = "FileNotFoundError: [Errno 2] No such file or directory: '/etc/cassandra/cassandra.yaml'";
        let config = container.config.as_ref().ok_or_else(|| output.raise(no_yaml))?;
        self.judge_restore(container.pod, config, container.variable("RESTORE_KEY"));
        if in_place {
            self.restore_in_place(container, backup);
        } else {
            self.transplant(container, config, backup);
        }
        self.record(container.pod, What::Restored(name.into()));
        output.log("INFO", &format!("Finished restore of backup {name}"));
        Ok(())
    }
}
