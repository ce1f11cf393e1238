//! `report`: a datacenter's objects, events and logs in one archive, with no secret in it.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use flate2::write::GzEncoder;
use futures::{StreamExt, stream};
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{Event, PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use kube::api::LogParams;
use serde::Serialize;
use serde_json::{Value, json};

use super::cluster::Cluster;
use super::export::Live;
use super::redact::{HIDDEN, Redactor};
use super::{documents, print, status};
use crate::api::{
    CassandraKeyspace, CassandraRole, CassandraTask, Manifest, MedusaBackup, MedusaBackupJob, MedusaBackupSchedule,
    MedusaBackupVerification, MedusaRestoreJob, MedusaTask, ScheduledTask, keys,
};
use crate::clients::kubernetes::Kind;
use crate::model::Metadata;
use crate::model::names::label_value;

const OPERATOR_PODS: &str = "app.kubernetes.io/name=cassandra-operator";
const LOG_LINES: i64 = 2000;
const LOGS_AT_ONCE: usize = 8;
/// Any other variable may be the user's, and hold anything.
const SHOWN_VARIABLES: [&str; 8] =
    ["CONFIG_FILE_DATA", "JVM_", "MAX_HEAP_SIZE", "HEAP_NEWSIZE", "MGMT_API_", "PRODUCT_", "RACK_NAME", "MEDUSA_MODE"];
/// What the Secrets of logins hold besides the password.
const PUBLIC_KEYS: [&str; 5] = ["username", "host", "port", "contactPoints", "localDatacenter"];

#[derive(Args)]
pub struct Options {
    /// The CassandraDatacenter
    name: String,
    /// The archive to write, which must not exist; by default, NAME-report-TIME.tar.gz
    #[arg(long)]
    file: Option<PathBuf>,
    /// Where the operator's pods are; by default, in the datacenter's namespace
    #[arg(long, value_name = "NAME")]
    operator_namespace: Option<String>,
}

#[derive(Default)]
struct Bundle {
    objects: Vec<(String, Vec<Value>)>,
    texts: Vec<(String, String)>,
    /// What could not be read. A report is most needed when much is broken.
    gaps: Vec<String>,
    redactor: Redactor,
}

pub async fn report(cluster: Cluster, Options { name, file, operator_namespace }: Options) -> anyhow::Result<()> {
    let manifest = cluster.get::<Manifest>(&name).await?;
    let (mut bundle, own) = (Bundle::default(), format!("{}={}", keys::CLUSTER, label_value(&manifest.cluster_name)));
    match status::summary(&cluster, &name).await {
        Ok(summary) => bundle.texts.push(("status.txt".into(), summary.to_string())),
        Err(error) => bundle.gaps.push(format!("status: {error:#}")),
    }
    bundle.texts.push(("version.txt".into(), format!("{}\n", env!("CARGO_PKG_VERSION"))));
    bundle.add::<Live>(&cluster, "", "").await;
    bundle.add::<StatefulSet>(&cluster, &own, "").await;
    bundle.add::<PersistentVolumeClaim>(&cluster, &own, "").await;
    bundle.add::<Service>(&cluster, &own, "").await;
    bundle.add::<PodDisruptionBudget>(&cluster, &own, "").await;
    bundle.add::<Event>(&cluster, "", "").await;
    bundle.add::<CassandraTask>(&cluster, "", "").await;
    bundle.add::<ScheduledTask>(&cluster, "", "").await;
    bundle.add::<CassandraRole>(&cluster, "", "").await;
    bundle.add::<CassandraKeyspace>(&cluster, "", "").await;
    bundle.add::<MedusaBackup>(&cluster, "", "").await;
    bundle.add::<MedusaBackupJob>(&cluster, "", "").await;
    bundle.add::<MedusaBackupSchedule>(&cluster, "", "").await;
    bundle.add::<MedusaBackupVerification>(&cluster, "", "").await;
    bundle.add::<MedusaRestoreJob>(&cluster, "", "").await;
    bundle.add::<MedusaTask>(&cluster, "", "").await;
    bundle.add_pods(&cluster, &own, "").await;
    let home = match &operator_namespace {
        Some(namespace) => cluster.elsewhere(namespace).context("--operator-namespace")?,
        None => cluster.clone(),
    };
    if bundle.add_pods(&home, OPERATOR_PODS, "operator/").await == 0 {
        bundle.gaps.push(format!("namespace {} has no pod of the operator; pass --operator-namespace", home.namespace));
    }
    bundle.learn_secrets(&cluster).await;

    let folder = format!("{name}-report-{}", Timestamp::now().strftime("%Y%m%dT%H%M%SZ"));
    let path = file.unwrap_or_else(|| format!("{folder}.tar.gz").into());
    let files = bundle.into_files()?;
    write(&path, &folder, &files)
        .with_context(|| format!("cannot write {}; name another with --file", path.display()))?;
    print(&if cluster.wants_json { format!("{}\n", json!({"file": path})) } else { format!("{}\n", path.display()) })
}

impl Bundle {
    async fn add<K: Kind + Serialize>(&mut self, cluster: &Cluster, selector: &str, folder: &str) -> Vec<K> {
        let listed = cluster.api().list_with_stand_ins::<K>(selector).await;
        let listed =
            listed.inspect_err(|error| self.gaps.push(format!("{}: {error}", K::plural(&())))).unwrap_or_default();
        if !listed.is_empty() {
            self.objects
                .push((format!("{folder}{}.yaml", K::plural(&())), listed.iter().map(|it| json!(it)).collect()));
        }
        listed
    }

    /// With their logs. Returns how many there are.
    async fn add_pods(&mut self, cluster: &Cluster, selector: &str, folder: &str) -> usize {
        let pods = self.add::<Pod>(cluster, selector, folder).await;
        let statuses = pods.iter().flat_map(|pod| {
            let lists = pod.status.iter().flat_map(|it| [&it.init_container_statuses, &it.container_statuses]);
            lists.flatten().flatten().map(|container| (pod.metadata.name(), container))
        });
        let containers = statuses.flat_map(|(pod, container)| {
            let runs = [false].into_iter().chain((container.restart_count > 0).then_some(true));
            runs.map(move |previous| (pod, &container.name, previous))
        });
        let read = async |(pod, container, previous): (&str, &String, bool)| {
            let name = format!("{folder}logs/{pod}/{container}{}.log", if previous { ".previous" } else { "" });
            let params = LogParams {
                container: Some(container.clone()),
                tail_lines: Some(LOG_LINES),
                previous,
                ..Default::default()
            };
            (name, cluster.api().log_with(pod, &params).await)
        };
        for (name, log) in stream::iter(containers).map(read).buffered(LOGS_AT_ONCE).collect::<Vec<_>>().await {
            match log {
                Ok(log) => self.texts.push((name, log)),
                Err(error) => self.gaps.push(format!("{name}: {error}")),
            }
        }
        pods.len()
    }

    /// Reads the Secrets that the objects name, so that their content is hidden wherever a program has printed it.
    async fn learn_secrets(&mut self, cluster: &Cluster) {
        let text = json!(self.objects).to_string();
        let secrets = cluster.api().list_with_stand_ins::<Secret>("").await.unwrap_or_else(|error| {
            self.gaps
                .push(format!("Secrets could not be read, so their values were not searched for in logs: {error}"));
            vec![]
        });
        for secret in secrets.iter().filter(|secret| text.contains(&json!(secret.name_any()).to_string())) {
            let values = secret.data.iter().flatten().filter(|(key, _)| !PUBLIC_KEYS.contains(&key.as_str()));
            for value in values.filter_map(|(_, value)| str::from_utf8(&value.0).ok()) {
                // A config or a credentials file has its secrets under their names.
                self.redactor.value(&mut value.into());
                self.redactor.learn(value);
            }
        }
    }

    fn into_files(mut self) -> anyhow::Result<Vec<(String, String)>> {
        for object in self.objects.iter_mut().flat_map(|(_, objects)| objects) {
            if let Some(metadata) = object["metadata"].as_object_mut() {
                metadata.remove("managedFields");
            }
            self.redactor.value(object);
            hide_variables(object);
        }
        let mut files = Vec::new();
        for (name, objects) in &mut self.objects {
            objects.iter_mut().for_each(|object| each_text(object, &|text| self.redactor.known(text)));
            files.push((name.clone(), documents::write(objects)?));
        }
        if !self.gaps.is_empty() {
            eprintln!("warning: the report is not complete; gaps.txt in it says what is missing");
            self.texts.push(("gaps.txt".into(), self.gaps.join("\n") + "\n"));
        }
        files.extend(self.texts.iter().map(|(name, text)| (name.clone(), self.redactor.text(text))));
        Ok(files)
    }
}

/// Also in the copies of a manifest or template that annotations hold.
fn hide_variables(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            for variable in fields.get_mut("env").and_then(Value::as_array_mut).into_iter().flatten() {
                let name = variable["name"].as_str().unwrap_or_default();
                if variable.get("value").is_some() && !SHOWN_VARIABLES.iter().any(|shown| name.starts_with(shown)) {
                    variable["value"] = HIDDEN.into();
                }
            }
            fields.values_mut().for_each(hide_variables);
        }
        Value::Array(items) => items.iter_mut().for_each(hide_variables),
        Value::String(text) => {
            if let Ok(mut inner @ Value::Object(_)) = serde_json::from_str(text) {
                hide_variables(&mut inner);
                *text = inner.to_string();
            }
        }
        _ => {}
    }
}

fn each_text(value: &mut Value, change: &impl Fn(&str) -> String) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, change)),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, change)),
        Value::String(text) => *text = change(text),
        _ => {}
    }
}

fn write(path: &Path, folder: &str, files: &[(String, String)]) -> std::io::Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(File::create_new(path)?, Default::default()));
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(Timestamp::now().as_second().unsigned_abs());
        archive.append_data(&mut header, format!("{folder}/{name}"), content.as_bytes())?;
    }
    archive.into_inner()?.finish().map(drop)
}
