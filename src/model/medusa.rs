//! A checked `spec.medusa`.

use k8s_openapi::api::core::v1::Volume;

use super::{Secrets, secret_value};
use crate::api::{self, Problem, non_empty};

pub const BACKUP_VOLUME: &str = "medusa-backups";
const PROVIDERS: [&str; 7] = ["s3", "s3_compatible", "s3_rgw", "google_storage", "azure_blobs", "ibm_storage", "local"];

pub struct Medusa<'a> {
    pub spec: &'a api::Medusa,
    /// Set for local storage.
    pub volume: Option<Volume>,
    pub has_cql_certificate: bool,
}

impl<'a> Medusa<'a> {
    pub fn new(spec: &'a api::Medusa, secrets: &Secrets, problems: &mut Vec<Problem>) -> Self {
        let mut require = |holds: bool, field: &str, message: &str| {
            problems.extend((!holds).then(|| Problem::new(format!("spec.medusa.{field}"), message)));
        };
        let (storage, is_local) = (&spec.storage, spec.storage.provider == "local");
        let volume = storage.volume.clone().and_then(|mut source| {
            source.insert("name".into(), BACKUP_VOLUME.into());
            serde_json::from_value(source.into()).ok()
        });
        require(
            PROVIDERS.contains(&&*storage.provider),
            "storage.provider",
            &format!("use one of {}", PROVIDERS.join(", ")),
        );
        require(
            volume.is_some() == is_local,
            "storage.volume",
            "set it like a volume of a pod, and for provider local only",
        );
        require(
            !is_local || non_empty(&storage.prefix).is_none(),
            "storage.prefix",
            "Medusa cannot restore local backups that have one; remove it",
        );
        require(!storage.bucket.is_empty(), "storage.bucket", "is empty; name the bucket");
        for (field, name) in [("storage.bucket", Some(&storage.bucket)), ("storage.prefix", storage.prefix.as_ref())] {
            require(name.is_none_or(|name| !name.contains('/')), field, "cannot have a slash; use one name");
        }
        for (field, limit) in [("maxAgeDays", spec.retention.max_age_days), ("maxCount", spec.retention.max_count)] {
            require(limit.unwrap_or(0) >= 0, &format!("retention.{field}"), "is negative; use 0 to keep every backup");
        }

        // An ini file has no quoting, so a line break would begin another entry.
        let texts = [
            ("bucket", Some(&storage.bucket)),
            ("prefix", storage.prefix.as_ref()),
            ("region", storage.region.as_ref()),
            ("host", storage.host.as_ref()),
        ];
        let is_line = |text: &str| !text.contains(char::is_control);
        for (field, text) in texts {
            require(
                text.is_none_or(|text| is_line(text)),
                &format!("storage.{field}"),
                "has a line break; write it on one line",
            );
        }
        let is_word = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
        };
        for (section, (key, value)) in spec.settings.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)))
        {
            let message = "use names of lower-case letters, digits and underscores, and a value on one line";
            require(
                is_word(section) && is_word(key) && is_line(value),
                &format!("settings[{section:?}][{key:?}]"),
                message,
            );
        }

        let cql_secret = non_empty(&spec.cql_secret).and_then(|name| secrets.get(name));
        Self { spec, volume, has_cql_certificate: cql_secret.is_some_and(|it| secret_value(it, "tls.key").is_some()) }
    }
}

/// The Secrets that pods mount, each with its field and a key that it must have.
pub fn mounted_secrets(spec: &api::Medusa) -> impl Iterator<Item = (&'static str, &str, &'static str)> {
    let secrets = [
        ("spec.medusa.storage.credentialsSecret", non_empty(&spec.storage.credentials_secret), "credentials"),
        ("spec.medusa.cqlSecret", non_empty(&spec.cql_secret), "ca.crt"),
        ("spec.medusa.grpc.serverSecret", spec.grpc.as_ref().map(|tls| tls.server_secret.as_str()), "tls.key"),
    ];
    secrets.into_iter().filter_map(|(field, name, key)| Some((field, name?, key)))
}
