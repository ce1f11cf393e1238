//! The one-node cluster of `cluster.sh`, seen from the host.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use lab::tools::Tool::{self, *};

use super::command::Run;
use super::path;

const SCRIPT: &str = "lab/e2e/cluster.sh";
/// The development build of the operator.
pub const PLUGIN: &str = "target/e2e/bin/kubectl-cassandra";
const TOOLS: [Tool; 10] =
    [Etcd, ApiServer, ControllerManager, Scheduler, Kubelet, Proxy, CoreDns, Kubectl, Helm, SeaweedFs];

/// The right to use this checkout's cluster. Unless it is kept, the cluster ends with this, or with this process.
pub struct Cluster {
    guard: Option<Child>,
    _lock: File,
}

impl Cluster {
    pub fn claim(keep: bool) -> Result<Self> {
        ensure!(cfg!(target_os = "linux") && rustix::process::geteuid().is_root(), "this needs Linux and root");
        fs::create_dir_all(path("target/e2e"))?;
        let lock = File::create(path("target/e2e/lock"))?;
        lock.try_lock().context("another run is using this checkout's cluster")?;
        let mut guard = Command::new(path(SCRIPT));
        // As its output, the guard holds the lock until it has cleaned up.
        guard.arg("guard").process_group(0).stdin(Stdio::piped()).stdout(lock.try_clone()?);
        Ok(Self { guard: (!keep).then(|| guard.spawn()).transpose()?, _lock: lock })
    }

    /// Does nothing more if an earlier run kept it.
    pub fn start(&self) -> Result<()> {
        let bin = path("target/e2e/bin");
        if bin.exists() {
            fs::remove_dir_all(&bin)?;
        }
        fs::create_dir(&bin)?;
        for tool in TOOLS {
            let program = std::path::absolute(tool.path()?)?;
            symlink(&program, bin.join(program.file_name().context("a program has a name")?))?;
        }
        symlink(crate::checkout::build_operator(&[])?, path(PLUGIN))?;
        Command::new(path(SCRIPT)).arg("up").show()
    }

    /// Whether kubectl and Helm, run from this process, would reach this cluster and no other.
    pub fn is_current() -> bool {
        let ours = fs::canonicalize(path("target/e2e/cluster/etc/kubeconfig"));
        ours.is_ok_and(|ours| env::var_os("KUBECONFIG").is_some_and(|current| current == ours))
    }

    /// `program` in the cluster's namespaces, as its administrator.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(path(SCRIPT));
        command.arg("exec").arg(program);
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        match &mut self.guard {
            // Waiting closes its input, which is what it waits for.
            Some(guard) => drop(guard.wait()),
            None => println!("Kept the cluster: `{SCRIPT} exec kubectl get pods` looks in, `{SCRIPT} down` ends it."),
        }
    }
}
