//! What a process has used, as Linux tells it.

use std::fs;

use anyhow::{Context, Result};

/// Linux reports CPU time in these whatever its own clock rate.
const TICKS_PER_SECOND: f64 = 100.0;

pub struct Usage {
    pub resident_mib: f64,
    pub peak_mib: f64,
    /// In user and kernel mode, of all threads.
    pub cpu_seconds: f64,
}

impl Usage {
    pub fn of(pid: u32) -> Result<Self> {
        let read = |file| fs::read_to_string(format!("/proc/{pid}/{file}"));
        let (status, stat) = (read("status")?, read("stat")?);
        let mib = |key: &str| -> Option<f64> {
            let kib = status.lines().find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB"))?;
            Some(kib.parse::<f64>().ok()? / 1024.0)
        };
        // The program's name comes before these, and can have spaces.
        let times = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
        Ok(Self {
            resident_mib: mib("VmRSS:").context("the operator has ended")?,
            peak_mib: mib("VmHWM:").context("the operator has ended")?,
            cpu_seconds: times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND,
        })
    }
}
