use std::fs::{self, File};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};

use crate::janitor::Janitor;

const START_TIMEOUT: Duration = Duration::from_secs(240);

/// A child with its output in a log file. It is killed on drop, or when this process ends in any way.
pub struct Process {
    child: Child,
    log: PathBuf,
    /// Dismissed once the child is reaped, when its id may go to a stranger.
    janitor: Option<Janitor>,
}

impl Process {
    /// Starts `command`, appending its output to the file `log`.
    pub fn spawn(mut command: Command, log: impl Into<PathBuf>) -> Result<Self> {
        let log = log.into();
        let output = File::options().create(true).append(true).open(&log);
        let output = output.with_context(|| format!("cannot write {}", log.display()))?;
        let child = command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output).spawn();
        let child = child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let mut process = Self { child, log, janitor: None };
        process.janitor = Some(Janitor::to_kill(process.id())?);
        Ok(process)
    }

    /// Blocks until the server called `name` is ready.
    pub(crate) fn until(mut self, name: &str, is_ready: impl Fn(&Self) -> bool) -> Result<Self> {
        let started = wait_for(name, || match self.try_wait()? {
            Some(status) => bail!("it ended with {status}"),
            None => Ok(is_ready(&self)),
        });
        started.with_context(|| format!("{name} did not start; its log ends:\n{}", self.log_tail()))?;
        Ok(self)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Its standard output and error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    /// The last lines of the log, for an error message.
    pub fn log_tail(&self) -> String {
        let log = self.log();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(20)..].join("\n")
    }

    /// Sends SIGTERM, and does not wait.
    pub fn terminate(&self) -> Result<()> {
        if self.janitor.is_some() {
            kill_process(Pid::from_child(&self.child), Signal::TERM)?;
        }
        Ok(())
    }

    /// Sends SIGKILL, and does not wait.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
    }

    /// How it ended, if it has.
    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            self.janitor = None;
        }
        Ok(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        self.janitor = None;
        let _ = self.child.wait();
    }
}

pub(crate) fn free_addresses<const N: usize>() -> Result<[SocketAddr; N]> {
    // All are held at once, so that they differ.
    let held = (0..N).map(|_| TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).collect::<Result<Vec<_>, _>>()?;
    let addresses = held.iter().map(TcpListener::local_addr).collect::<Result<Vec<_>, _>>()?;
    Ok(addresses[..].try_into()?)
}

pub(crate) fn wait_for(what: &str, mut done: impl FnMut() -> Result<bool>) -> Result<()> {
    let deadline = Instant::now() + START_TIMEOUT;
    while !done()? {
        ensure!(Instant::now() < deadline, "waited {START_TIMEOUT:?} for {what}");
        sleep(Duration::from_millis(200));
    }
    Ok(())
}
