//! `restart`, `replace`, `repair`, `backup`, `verify` and `restore`: each checks its request, and creates its job.

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::cluster::{Cluster, choose_from};
use super::follow;
use crate::api::{
    BackupJobSpec, CassandraTask, Manifest, MedusaBackup, MedusaBackupJob, MedusaBackupVerification, MedusaRestoreJob,
    NodeStatus, RestoreJobSpec, TaskArguments, TaskSpec, VerificationSpec,
};
use crate::model::task::{REPAIR, REPLACE_NODE, RESTART};
use crate::model::{self, names};

#[derive(Args)]
pub struct Restart {
    /// The CassandraDatacenter
    name: String,
    /// Only this rack
    #[arg(long)]
    rack: Option<String>,
    /// Only this pod
    #[arg(long)]
    pod: Option<String>,
    /// A whole rack at a time, whatever the disruption budget says
    #[arg(long)]
    fast: bool,
    #[command(flatten)]
    consent: Consent,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
pub struct Replace {
    /// The CassandraDatacenter
    name: String,
    /// The pod whose node is to be replaced
    pod: String,
    #[command(flatten)]
    consent: Consent,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
pub struct Repair {
    /// The CassandraDatacenter
    name: String,
    /// Only this keyspace
    #[arg(long)]
    keyspace: Option<String>,
    /// Only these tables of the keyspace
    #[arg(long, requires = "keyspace", value_delimiter = ',', value_name = "TABLE,...")]
    tables: Option<Vec<String>>,
    /// How many sessions run at once; by default, as many as share no replica
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(i64).range(1..))]
    max_concurrent_sessions: Option<i64>,
    /// The part of its time that a node spends repairing; by default 100
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(i64).range(1..=100))]
    intensity_percent: Option<i64>,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
pub struct Backup {
    /// The CassandraDatacenter
    name: String,
    /// The backup's name; by default, the datacenter's and the time
    #[arg(long = "name", value_name = "BACKUP")]
    backup: Option<String>,
    /// A differential backup shares unchanged files with earlier ones
    #[arg(long = "type", value_name = "TYPE", default_value = "differential", value_parser = ["differential", "full"])]
    kind: String,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
pub struct Restore {
    /// The CassandraDatacenter
    name: String,
    /// The MedusaBackup
    #[arg(long)]
    backup: String,
    /// Needed if the cluster has other datacenters, from which repair brings back the writes since the backup
    #[arg(long)]
    accept_newer_writes: bool,
    #[command(flatten)]
    consent: Consent,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
pub struct Verify {
    /// The CassandraDatacenter
    name: String,
    /// The MedusaBackup; by default, the newest
    #[arg(long)]
    backup: Option<String>,
    #[command(flatten)]
    follow: follow::Options,
}

#[derive(Args)]
struct Consent {
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

impl Consent {
    fn ask(&self, cluster: &Cluster, loss: &str) -> anyhow::Result<()> {
        eprintln!("In namespace {}, {loss}.", cluster.namespace);
        if self.yes {
            return Ok(());
        }
        eprint!("Type yes to go on: ");
        let mut answer = String::new();
        if std::io::stdin().read_line(&mut answer).is_err() || !answer.ends_with('\n') {
            eprintln!();
        }
        ensure!(answer.trim().eq_ignore_ascii_case("yes"), "nothing was done; answer yes, or pass --yes");
        Ok(())
    }
}

pub async fn restart(cluster: Cluster, options: Restart) -> anyhow::Result<()> {
    let Restart { name, rack, pod, fast, consent, follow } = options;
    let manifest = datacenter(&cluster, &name).await?;
    if let Some(rack) = &rack {
        let racks = manifest.spec.as_ref().map(model::racks).unwrap_or_default().into_iter().map(|rack| rack.name);
        ensure!(racks.clone().any(|it| it == *rack), "datacenter {name} has no rack {rack:?}; {}", choose_from(racks));
    }
    if let Some(pod) = &pod
        && let (Some(own), Some(rack)) = (&member(&manifest, pod)?.rack, &rack)
    {
        ensure!(own == rack, "{pod} is in rack {own}; leave out --rack");
    }
    if fast {
        let what = match (&pod, &rack) {
            (Some(pod), _) => pod.clone(),
            (None, Some(rack)) => format!("all nodes of rack {rack} at once"),
            (None, None) => "all nodes of each rack at once".into(),
        };
        let loss = "Requests fail meanwhile unless enough replicas are elsewhere";
        consent
            .ask(&cluster, &format!("datacenter {name} stops {what}, whatever its disruption budget says. {loss}"))?;
    }
    let arguments = TaskArguments { rack, pod_name: pod, fast, ..Default::default() };
    follow::create(&cluster, task(&name, RESTART, arguments), &follow).await
}

pub async fn replace(cluster: Cluster, Replace { name, pod, consent, follow }: Replace) -> anyhow::Result<()> {
    member(&datacenter(&cluster, &name).await?, &pod)?;
    let loss = "A new node streams from the other replicas, and whatever only this one has is lost";
    consent.ask(&cluster, &format!("the volumes of {pod} will be deleted. {loss}"))?;
    let arguments = TaskArguments { pod_name: Some(pod), ..Default::default() };
    follow::create(&cluster, task(&name, REPLACE_NODE, arguments), &follow).await
}

pub async fn repair(cluster: Cluster, options: Repair) -> anyhow::Result<()> {
    let Repair { name, keyspace, tables, max_concurrent_sessions, intensity_percent, follow } = options;
    datacenter(&cluster, &name).await?;
    let mut task = task(&name, REPAIR, TaskArguments { keyspace_name: keyspace, tables, ..Default::default() });
    task.spec = TaskSpec { max_concurrent_sessions, intensity_percent, ..task.spec };
    follow::create(&cluster, task, &follow).await
}

pub async fn backup(cluster: Cluster, Backup { name, backup, kind, follow }: Backup) -> anyhow::Result<()> {
    datacenter(&cluster, &name).await?;
    let backup = backup.unwrap_or_else(|| format!("{name}-{}", Timestamp::now().as_second()));
    ensure!(names::is_subdomain(&backup), "--name: is {backup:?}; use lower-case letters, digits and dashes");
    // A job would find it in storage, and succeed without backing up anything.
    let is_taken = cluster.find::<MedusaBackup>(&backup).await?.is_some();
    ensure!(!is_taken, "MedusaBackup {backup:?} already exists; choose another name");
    let spec = BackupJobSpec { cassandra_datacenter: name, backup_type: Some(kind) };
    follow::create(&cluster, MedusaBackupJob::new(&backup, spec), &follow).await
}

pub async fn verify(cluster: Cluster, Verify { name, backup, follow }: Verify) -> anyhow::Result<()> {
    datacenter(&cluster, &name).await?;
    let metadata = generated(&name, "verify");
    let spec = VerificationSpec { cassandra_datacenter: name, backup, options: Default::default() };
    follow::create(&cluster, MedusaBackupVerification { metadata, spec, status: None }, &follow).await
}

pub async fn restore(cluster: Cluster, options: Restore) -> anyhow::Result<()> {
    let Restore { name, backup, accept_newer_writes, consent, follow } = options;
    let others = datacenter(&cluster, &name).await?.status.other_datacenters.unwrap_or_default();
    if let Some((other, _)) = others.iter().find(|(_, it)| it.nodes > 0 && !accept_newer_writes) {
        bail!(
            "datacenter {other} keeps every write since the backup, and repair brings them back; pass --accept-newer-writes"
        );
    }
    let MedusaBackup { spec, status, .. } = cluster.get(&backup).await?;
    let progress = status.unwrap_or_default().progress;
    let Some(finished) = progress.finish_time else {
        bail!("MedusaBackup {backup:?} has not finished; wait for it, or name another");
    };
    let source = format!("backup {backup} of {}", spec.cassandra_datacenter);
    let loss = format!("Everything written since {} is lost", progress.start_time.unwrap_or(finished).0);
    consent.ask(&cluster, &format!("datacenter {name} will be stopped and its data replaced with {source}. {loss}"))?;
    let metadata = generated(&name, "restore");
    let spec = RestoreJobSpec { backup, cassandra_datacenter: name, accept_newer_writes };
    follow::create(&cluster, MedusaRestoreJob { metadata, spec, status: None }, &follow).await
}

async fn datacenter(cluster: &Cluster, name: &str) -> anyhow::Result<Manifest> {
    let manifest = cluster.get::<Manifest>(name).await?;
    ensure!(!manifest.is_deleted(), "CassandraDatacenter {name:?} is being deleted");
    Ok(manifest)
}

fn member<'a>(manifest: &'a Manifest, pod: &str) -> anyhow::Result<&'a NodeStatus> {
    let members = &manifest.status.node_statuses;
    members.get(pod).ok_or_else(|| {
        anyhow!("{pod:?} is no member of datacenter {}; {}", manifest.name_any(), choose_from(members.keys().cloned()))
    })
}

fn task(datacenter: &str, command: &str, args: TaskArguments) -> CassandraTask {
    let spec = TaskSpec::new(datacenter, command, args);
    CassandraTask { metadata: generated(datacenter, command), spec, status: None }
}

fn generated(datacenter: &str, purpose: &str) -> ObjectMeta {
    ObjectMeta { generate_name: Some(format!("{datacenter}-{purpose}-")), ..Default::default() }
}
