//! A checked `spec.cloneFrom`.

use super::medusa::Medusa;
use super::storage::{self, Storage};
use crate::api::{CloneFrom, Problem};

pub struct CloneSource<'a> {
    pub spec: &'a CloneFrom,
    pub storage: Storage<'a>,
}

impl<'a> CloneSource<'a> {
    /// `medusa` is where the new datacenter's own backups go.
    pub fn new(spec: &'a CloneFrom, medusa: Option<&Medusa>, problems: &mut Vec<Problem>) -> Self {
        let storage = Storage::new("spec.cloneFrom.storage", &spec.storage, None, Some(&spec.settings));
        problems.extend(storage.problems());
        for (key, value) in &spec.settings {
            problems.extend(storage::entry_problem(format!("spec.cloneFrom.settings[{key:?}]"), &[key], value));
        }
        let mut require = |holds: bool, field: &str, message: &str| {
            problems.extend((!holds).then(|| Problem::new(field, message)));
        };
        let is_name = (1..=253).contains(&spec.backup.len()) && !spec.backup.contains(char::is_control);
        require(is_name, "spec.cloneFrom.backup", "is not a backup's name; kubectl get medusabackups lists them");
        require(
            storage.volume.is_some() || storage.get("prefix").is_some(),
            "spec.cloneFrom.storage.prefix",
            "is missing; give the source's, which by default is its clusterName",
        );
        require(
            medusa.is_none_or(|own| !own.storage.may_be(&storage)),
            "spec.medusa.storage",
            "is where spec.cloneFrom reads, and a purge would delete the source's backups; use another prefix or bucket",
        );
        Self { spec, storage }
    }
}

/// The Secrets that a clone needs until it has its data, each with its field and a key that it must have.
pub fn secrets(spec: &CloneFrom) -> impl Iterator<Item = (String, &str, &'static str)> {
    let of_storage = storage::secrets(&spec.storage).map(|(field, name, key)| (format!("storage.{field}"), name, key));
    let of_grpc = spec.grpc.iter().flat_map(|tls| [("server", &tls.server_secret), ("client", &tls.client_secret)]);
    let of_grpc = of_grpc.map(|(side, name)| (format!("grpc.{side}Secret"), name.as_str(), "tls.key"));
    of_storage.chain(of_grpc).map(|(field, name, key)| (format!("spec.cloneFrom.{field}"), name, key))
}
