//! `cargo lab demo`: from a manifest to a Ready datacenter.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use kube::Api;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use lab::{ControlPlane, Process, Scope, Settings, Simulator};
use serde_json::Value;
use tokio::time::sleep;

use crate::checkout;

const EXAMPLE: &str = "examples/three-racks.yaml";
const DATACENTER: &str = "dc1";
const READY_TIMEOUT: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(100);

pub async fn run(once: bool) -> Result<()> {
    let (root, program) = (checkout::root(), checkout::build_operator(&[])?);

    println!("Starting etcd, kube-apiserver and kube-controller-manager");
    let plane = ControlPlane::start()?;
    plane.install_crds(root.join("crds"))?;
    let simulator = Simulator::start(plane.client().await?, Scope::All, Settings::default()).await?;
    println!("The control plane and the operator are real. The Cassandra nodes are SIMULATED: they serve no CQL.");

    let mut command = Command::new(program);
    command.args(["run", "--health-probe-bind-address", "0", "--metrics-bind-address", "0"]);
    command.env("KUBECONFIG", plane.kubeconfig()).env_remove("WATCH_NAMESPACE");
    let operator = Process::spawn(command, plane.dir().join("operator.log"))?;

    println!("Applying {EXAMPLE}");
    let applied = plane.kubectl().current_dir(root).args(["apply", "--namespace=default", "-f", EXAMPLE]).status()?;
    ensure!(applied.success(), "kubectl could not apply {EXAMPLE}");

    let mut demo = Demo { simulator, operator, plane };
    tokio::select! {
        // Ctrl-C reaches the operator too, whose exit is then no failure.
        biased;
        interrupt = tokio::signal::ctrl_c() => {
            interrupt?;
            ensure!(!once, "interrupted before the datacenter was Ready");
            Ok(())
        }
        outcome = demo.show(once) => outcome,
    }
}

/// Dropped in this order, so that nothing is left to complain of a missing API server.
struct Demo {
    simulator: Simulator,
    operator: Process,
    plane: ControlPlane,
}

impl Demo {
    async fn show(&mut self, once: bool) -> Result<()> {
        self.wait_until_ready().await?;
        if once {
            return Ok(());
        }
        self.invite();
        // From here on a violation may well be the user's experiment, so it does not end the demo.
        let mut reported = 0;
        loop {
            sleep(POLL).await;
            self.check_operator()?;
            for violation in self.simulator.violations().into_iter().skip(reported) {
                println!("This would have endangered a real cluster: {violation}");
                reported += 1;
            }
        }
    }

    async fn wait_until_ready(&mut self) -> Result<()> {
        let kind = GroupVersionKind::gvk("cassandra.datastax.com", "v1beta1", "CassandraDatacenter");
        let client = self.plane.client().await?;
        let datacenters = Api::<DynamicObject>::namespaced_with(client, "default", &ApiResource::from_gvk(&kind));
        let started = Instant::now();
        let mut shown = String::new();
        loop {
            sleep(POLL).await;
            self.check_operator()?;
            let datacenter = datacenters.get(DATACENTER).await?;
            let violations = self.simulator.violations();
            ensure!(violations.is_empty(), "the operator endangered the cluster: {}", violations.join("; "));

            let mut conditions = datacenter.data["status"]["conditions"].as_array().into_iter().flatten();
            let ready = conditions.find(|condition| condition["type"] == "Ready").unwrap_or(&Value::Null);
            let seconds = started.elapsed().as_secs_f32();
            if let Some(message) = ready["message"].as_str().filter(|it| !it.is_empty() && *it != shown) {
                println!("{seconds:6.1} s  {message}");
                shown = message.into();
            }
            if ready["status"] == "True" {
                println!("{DATACENTER} is Ready after {seconds:.1} s, on simulated nodes.");
                return Ok(());
            }
            if started.elapsed() > READY_TIMEOUT {
                let log = self.operator.log_tail();
                bail!("{DATACENTER} is not Ready after {READY_TIMEOUT:?}; the operator's log ends:\n{log}");
            }
        }
    }

    fn check_operator(&mut self) -> Result<()> {
        match self.operator.try_wait()? {
            Some(status) => bail!("the operator ended with {status}; its log ends:\n{}", self.operator.log_tail()),
            None => Ok(()),
        }
    }

    fn invite(&self) {
        println!("\nPlay with it from another terminal:\n");
        println!("    export KUBECONFIG={}", self.plane.kubeconfig().display());
        println!("    {} get cassandradatacenters,pods", self.plane.kubectl().get_program().display());
        println!("    tail -f {}", self.plane.dir().join("operator.log").display());
        println!("\nCtrl-C stops everything and removes those files.");
    }
}
