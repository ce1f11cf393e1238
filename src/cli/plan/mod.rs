//! `plan`: what the controller would do, found with no right but to read.

mod edit;
mod fields;
mod flags;
mod outlook;
mod secrets;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use clap::{Args, ValueEnum};
use kube::Resource;
use serde_json::{Value, json};

use self::edit::Edit;
use self::flags::Flags;
use self::outlook::Outlook;
use super::cluster::Cluster;
use super::export::Live;
use super::{documents, print, render};
use crate::api::{CassandraTask, Job, Manifest, MedusaRestoreJob};
use crate::clients::kubernetes::Kind;
use crate::model::Metadata;
use crate::simulate::Effect;

const THERE_ARE_CHANGES: u8 = 2;

// A pipeline may have IMAGE_REGISTRY and the like for its own use.
#[derive(Args)]
#[command(mut_args = |flag| flag.env(None))]
pub struct Options {
    /// Without a file: the one live datacenter to look at; by default, all in the namespace
    #[arg(conflicts_with = "filename")]
    name: Option<String>,
    /// A YAML or JSON file with datacenters, and with any Secrets that change with them; - for standard input
    #[arg(short, long, value_name = "FILE")]
    filename: Vec<PathBuf>,
    /// Exit with 1 if the plan does this
    #[arg(long, value_delimiter = ',', value_name = "RISK,...")]
    fail_on: Vec<Risk>,
    #[command(flatten, next_help_heading = "The operator's settings; by default, those that it last recorded")]
    settings: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Risk {
    /// A pod is restarted or stopped
    Restart,
    /// A node leaves the ring, or a volume is deleted
    DataRemoval,
}

impl Risk {
    fn covers(self, effect: Effect) -> bool {
        match self {
            Self::Restart => matches!(effect, Effect::Restart | Effect::Stop),
            Self::DataRemoval => matches!(effect, Effect::Leave | Effect::DeleteVolume),
        }
    }
}

pub async fn plan(cluster: Cluster, options: Options) -> anyhow::Result<ExitCode> {
    let mut outlooks = Vec::new();
    for (cluster, edit) in edits(&cluster, &options).await? {
        outlooks.push(Outlook::new(&cluster, edit, &options.settings).await?);
    }
    print(&if cluster.wants_json {
        format!("{:#}\n", json!({"datacenters": outlooks}))
    } else {
        outlooks.iter().map(Outlook::to_string).collect::<Vec<_>>().join("\n")
    })?;

    if let Some(refused) = outlooks.iter().find(|outlook| !outlook.refusals.is_empty()) {
        bail!("{} would be refused: {}", refused.name, refused.refusals[0]);
    }
    let mut steps = outlooks.iter().flat_map(|outlook| &outlook.steps).map(|step| &step.change);
    if let Some(step) = steps.find(|step| options.fail_on.iter().any(|risk| risk.covers(step.effect))) {
        bail!("--fail-on forbids this step: {} {} {}", text::verb(step.effect), step.kind, step.name);
    }
    if let Some(outlook) = outlooks.iter().find(|outlook| outlook.is_incomplete && !options.fail_on.is_empty()) {
        bail!("--fail-on cannot vouch for {}, whose plan is incomplete; see its waits and warnings", outlook.name);
    }
    let is_idle =
        outlooks.iter().all(|outlook| outlook.fields.is_empty() && outlook.steps.is_empty() && !outlook.is_incomplete);
    Ok(if is_idle { ExitCode::SUCCESS } else { THERE_ARE_CHANGES.into() })
}

/// Each with the cluster as seen from its namespace.
async fn edits(cluster: &Cluster, options: &Options) -> anyhow::Result<Vec<(Cluster, Edit)>> {
    if options.filename.is_empty() {
        let live = match &options.name {
            Some(name) => vec![json!(cluster.get::<Live>(name).await?)],
            None => cluster.list::<Live>().await?.iter().map(|live| json!(**live)).collect(),
        };
        ensure!(!live.is_empty(), "namespace {} has no CassandraDatacenter; check -n, or pass -f", cluster.namespace);
        return Ok(live.into_iter().map(|live| (cluster.clone(), Edit::none(live))).collect());
    }
    let inputs = documents::read_all(&options.filename)?;
    let mut edits: Vec<(Cluster, Edit)> = Vec::new();
    for input in inputs.iter().filter(|input| input["kind"] == *Manifest::kind(&())) {
        let mut manifest = render::read_manifest(input)?;
        let cluster = cluster.within(manifest.metadata.namespace.as_deref())?;
        manifest.metadata.namespace = Some(cluster.namespace.clone());
        let name = manifest.metadata.name();
        let is_twin = |(other, edit): &(Cluster, Edit)| other.namespace == cluster.namespace && edit.name() == name;
        ensure!(!edits.iter().any(is_twin), "the input has CassandraDatacenter {name} twice; keep one");
        let live = cluster.find::<Live>(name).await?.map_or(Value::Null, |live| json!(live));
        let jobs = [
            new_jobs::<CassandraTask>(&cluster, name, &inputs, |task| task.spec.is_planned()).await?,
            new_jobs::<MedusaRestoreJob>(&cluster, name, &inputs, |_| true).await?,
        ];
        edits.push((cluster, Edit::apply(live, input, render::secrets_beside(&manifest, &inputs), jobs.concat())));
    }
    ensure!(!edits.is_empty(), "the input has no CassandraDatacenter");
    Ok(edits)
}

/// Describes those among the inputs that name the datacenter, disrupt it, and do not exist yet.
async fn new_jobs<K: Kind + Job>(
    cluster: &Cluster,
    datacenter: &str,
    inputs: &[Value],
    disrupts: fn(&K) -> bool,
) -> anyhow::Result<Vec<String>> {
    let (kind, mut found) = (K::kind(&()), Vec::new());
    for job in inputs.iter().filter(|input| input["kind"] == *kind).filter_map(|input| K::deserialize(input).ok()) {
        if job.datacenter() == datacenter && disrupts(&job) && cluster.find::<K>(job.meta().name()).await?.is_none() {
            found.push(format!("{kind} {}", job.meta().name()));
        }
    }
    Ok(found)
}
