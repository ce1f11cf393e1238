//! The settings of medusa.ini that the simulation heeds.

use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Ini {
    pub location: Location,
    /// 0 keeps all.
    pub max_backup_count: usize,
    /// The paths of the gRPC server's authority, certificate and key.
    pub tls_files: Option<[String; 3]>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Location {
    bucket: String,
    prefix: String,
}

impl Ini {
    pub fn parse(text: &str) -> Self {
        let mut values = BTreeMap::new();
        let mut section = "";
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';'])) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name;
            } else if let Some((key, value)) = line.split_once(['=', ':']) {
                values.insert((section, key.trim()), value.trim());
            }
        }
        let get = |section, key| values.get(&(section, key)).copied().unwrap_or_default().to_owned();
        let tls_files = ["ca_cert", "tls_cert", "tls_key"].map(|key| get("grpc", key));
        Self {
            location: Location { bucket: get("storage", "bucket_name"), prefix: get("storage", "prefix") },
            max_backup_count: get("storage", "max_backup_count").parse().unwrap_or_default(),
            tls_files: tls_files.iter().all(|path| !path.is_empty()).then_some(tls_files),
        }
    }
}
