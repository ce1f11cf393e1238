//! Cleaning up after a process that cannot do it itself: one that is killed, or that keeps things in a static.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// A shell that does a chore when this process ends, unless it is dropped first.
///
/// It waits on a pipe, which the kernel closes however we end. `PR_SET_PDEATHSIG` would not do: it fires when the
/// spawning *thread* ends, and removes no files.
pub struct Janitor(Child);

impl Janitor {
    pub fn to_kill(pid: u32) -> Result<Self> {
        Self::hire(r#"kill -KILL "$1""#, pid.to_string().as_ref())
    }

    /// Tries again, because programs may write there until their own janitors reach them.
    pub fn to_remove(dir: &Path) -> Result<Self> {
        Self::hire(r#"rm -rf -- "$1"; sleep 1; rm -rf -- "$1""#, dir.as_os_str())
    }

    fn hire(chore: &str, argument: &OsStr) -> Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", &format!("trap '' HUP INT TERM; read -r _; {chore}"), "lab-janitor"])
            .arg(argument)
            .process_group(0) // out of reach of a signal to our whole group
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        shell.map(Self).context("cannot run /bin/sh")
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
