//! A checked `spec.medusa`.

use std::fmt;

use k8s_openapi::jiff::Timestamp;

use super::storage::{self, Storage};
use super::{Metadata, Names, Secrets, names, secret_value};
use crate::api::{self, Manifest, MedusaBackup, Problem, non_empty};

pub struct Medusa<'a> {
    pub spec: &'a api::Medusa,
    pub storage: Storage<'a>,
    pub has_cql_certificate: bool,
    /// Unset for a datacenter that has been backing up without verifying the store's certificate.
    pub verifies_store: bool,
    pub login: Option<Login>,
}

/// The state of Medusa's Secret, as its ConfigMap records it.
#[derive(Clone, PartialEq)]
pub struct Login {
    pub digest: String,
    /// A sidecar that started before this has an older password.
    pub changed: Option<Timestamp>,
}

impl Login {
    pub fn read(text: &str) -> Self {
        let (digest, time) = text.split_once(' ').unwrap_or((text, ""));
        Self { digest: digest.into(), changed: time.parse().ok() }
    }
}

impl fmt::Display for Login {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.digest)?;
        self.changed.iter().try_for_each(|time| write!(f, " {time}"))
    }
}

impl<'a> Medusa<'a> {
    pub fn new(spec: &'a api::Medusa, names: &Names, secrets: &Secrets, problems: &mut Vec<Problem>) -> Self {
        let storage = own_storage(spec, &names.cluster);
        problems.extend(storage.problems());
        for (field, limit) in [("maxAgeDays", spec.retention.max_age_days), ("maxCount", spec.retention.max_count)] {
            let message = "is negative; use 0 to keep every backup";
            let is_negative = limit.is_some_and(i32::is_negative);
            problems.extend(is_negative.then(|| Problem::new(format!("spec.medusa.retention.{field}"), message)));
        }
        for (section, (key, value)) in spec.settings.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)))
        {
            let field = format!("spec.medusa.settings[{section:?}][{key:?}]");
            problems.extend(storage::entry_problem(field, &[section, key], value));
        }
        let cql_secret = non_empty(&spec.cql_secret).and_then(|name| secrets.get(name));
        let has_cql_certificate = cql_secret.is_some_and(|it| secret_value(it, "tls.key").is_some());
        Self { spec, storage, has_cql_certificate, verifies_store: true, login: None }
    }
}

/// Where a datacenter of this cluster keeps its backups.
pub fn own_storage<'a>(spec: &'a api::Medusa, cluster: &str) -> Storage<'a> {
    Storage::new("spec.medusa.storage", &spec.storage, Some(names::dns_label(cluster)), spec.settings.get("storage"))
}

/// The datacenter's newest finished backup, or the one with this name. The error says that there is none.
pub fn newest_backup<'b>(
    datacenter: &Manifest,
    all: impl Iterator<Item = &'b MedusaBackup>,
    name: Option<&str>,
) -> Result<&'b MedusaBackup, String> {
    let own = all.filter(|it| it.spec.cassandra_datacenter == datacenter.metadata.name());
    let named = own.filter(|it| name.is_none_or(|name| it.metadata.name() == name));
    let finished =
        named.filter_map(|it| Some((it, it.status.as_ref().filter(|it| it.progress.finish_time.is_some())?)));
    // Datacenters that share a prefix find each other's backups in storage.
    let of_nodes =
        finished.filter(|(_, it)| it.nodes.iter().any(|node| node.datacenter == datacenter.name_in_cassandra()));
    let newest = of_nodes.max_by_key(|(_, status)| status.progress.start_time.clone());
    newest.map(|(backup, _)| backup).ok_or_else(|| {
        let which = name.map(|name| format!(" {name:?}")).unwrap_or_default();
        format!("datacenter {} has no MedusaBackup{which}; back it up, or run a sync", datacenter.metadata.name())
    })
}

/// The Secrets that pods mount, each with its field and a key that it must have.
pub fn mounted_secrets(spec: &api::Medusa) -> impl Iterator<Item = (String, &str, &'static str)> {
    let others = [
        ("cqlSecret", non_empty(&spec.cql_secret), "ca.crt"),
        ("grpc.serverSecret", spec.grpc.as_ref().map(|tls| tls.server_secret.as_str()), "tls.key"),
    ];
    let others = others.into_iter().filter_map(|(field, name, key)| Some((format!("spec.medusa.{field}"), name?, key)));
    let of_storage = storage::secrets(&spec.storage);
    of_storage.map(|(field, name, key)| (format!("spec.medusa.storage.{field}"), name, key)).chain(others)
}
