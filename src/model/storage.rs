//! A checked place in which Medusa keeps backups.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::Volume;

use super::datacenter::volume_of;
use crate::api::{BackupStorage, Problem, Strings, non_empty};

pub const CREDENTIALS_KEY: &str = "credentials";
pub const AUTHORITY_KEY: &str = "ca.crt";
pub const VERIFY: &str = "ssl_verify";
const PROVIDERS: [&str; 7] = ["s3", "s3_compatible", "s3_rgw", "google_storage", "azure_blobs", "ibm_storage", "local"];
/// Those that are S3 on a server of their own.
const SELF_HOSTED: [&str; 3] = ["s3_compatible", "s3_rgw", "ibm_storage"];

pub struct Storage<'a> {
    /// Its place in the manifest.
    pub field: &'static str,
    pub spec: &'a BackupStorage,
    /// Set for local storage. It has yet to be named.
    pub volume: Option<Volume>,
    /// The section `storage` of medusa.ini, as far as the manifest gives it.
    entries: BTreeMap<&'a str, String>,
}

impl<'a> Storage<'a> {
    /// The user's `settings` replace what follows from `spec`.
    pub fn new(
        field: &'static str,
        spec: &'a BackupStorage,
        default_prefix: Option<String>,
        settings: Option<&'a Strings>,
    ) -> Self {
        let volume = spec.volume.as_ref().and_then(|source| volume_of("", source).ok());
        let text = |field: &Option<String>| non_empty(field).map(String::from);
        let ours = [
            ("bucket_name", Some(spec.bucket.clone())),
            ("prefix", text(&spec.prefix).or(default_prefix).filter(|_| volume.is_none())),
            ("region", text(&spec.region)),
            ("host", text(&spec.host)),
            ("port", spec.port.map(|port| port.to_string())),
            ("secure", spec.secure.map(|secure| if secure { "True" } else { "False" }.into())),
        ];
        let theirs = settings.into_iter().flatten().map(|(key, value)| (key.as_str(), Some(value.clone())));
        let entries = ours.into_iter().chain(theirs).filter_map(|(key, value)| Some((key, value?))).collect();
        Self { field, spec, volume, entries }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.get(key).map(String::as_str)
    }

    pub fn is_self_hosted(&self) -> bool {
        SELF_HOSTED.contains(&&*self.spec.provider)
    }

    /// The URL of a self-hosted store.
    pub fn endpoint(&self) -> Option<String> {
        let host = self.get("host").filter(|_| self.is_self_hosted())?;
        let is_secure = self.get("secure").is_none_or(|secure| secure.eq_ignore_ascii_case("true"));
        let port = self.get("port").map(|port| format!(":{port}")).unwrap_or_default();
        Some(format!("{}://{host}{port}", if is_secure { "https" } else { "http" }))
    }

    pub fn has_certificate(&self) -> bool {
        self.endpoint().is_some_and(|url| url.starts_with("https"))
    }

    pub fn authority_secret(&self) -> Option<&'a str> {
        non_empty(&self.spec.ca_secret)
    }

    /// Whether only the operator's default decides if the store's certificate is verified.
    pub fn leaves_verification_open(&self) -> bool {
        self.has_certificate() && self.authority_secret().is_none() && self.get(VERIFY).is_none()
    }

    /// The section `storage` of medusa.ini, but for the paths in the container.
    pub fn entries(&self, verifies_by_default: bool) -> BTreeMap<&'a str, String> {
        let provider = match self.endpoint() {
            // For a self-hosted store Medusa trusts public authorities or everybody. With the provider s3 it leaves
            // the endpoint and the authority to the environment.
            Some(_) if self.authority_secret().is_some() => "s3",
            // With the other two names, Medusa can ignore the host and call AWS.
            Some(_) => "s3_compatible",
            None => &self.spec.provider,
        };
        let mut entries = self.entries.clone();
        entries.entry("storage_provider").or_insert(provider.into());
        entries.extend((verifies_by_default && self.leaves_verification_open()).then(|| (VERIFY, "True".into())));
        entries
    }

    /// One server can have many names, so the host does not tell two places apart.
    pub fn may_be(&self, other: &Storage) -> bool {
        let place = |storage: &Storage| {
            let mut volume = serde_json::json!(storage.volume);
            let sources = volume.as_object_mut().into_iter().flat_map(|it| it.values_mut());
            sources.filter_map(|it| it.as_object_mut()).for_each(|source| _ = source.remove("readOnly"));
            volume
        };
        place(self) == place(other) && ["bucket_name", "prefix"].iter().all(|key| self.get(key) == other.get(key))
    }

    pub fn problems(&self) -> Vec<Problem> {
        let (spec, is_local, mut problems) = (self.spec, self.spec.provider == "local", Vec::new());
        let mut require = |holds: bool, name: &str, message: &str| {
            problems.extend((!holds).then(|| Problem::new(format!("{}.{name}", self.field), message)));
        };
        require(PROVIDERS.contains(&&*spec.provider), "provider", &format!("use one of {}", PROVIDERS.join(", ")));
        let message = "set it like a volume of a pod, and for provider local only";
        require(self.volume.is_some() == is_local, "volume", message);
        let message = "Medusa cannot restore local backups that have one; remove it";
        require(!is_local || non_empty(&spec.prefix).is_none(), "prefix", message);
        require(!spec.bucket.is_empty(), "bucket", "is empty; name the bucket");
        let names = [("bucket", Some(&spec.bucket)), ("prefix", spec.prefix.as_ref())];
        for (field, name) in names {
            require(name.is_none_or(|name| !name.contains('/')), field, "cannot have a slash; use one name");
        }
        for (field, text) in names.into_iter().chain([("region", spec.region.as_ref()), ("host", spec.host.as_ref())]) {
            require(text.is_none_or(|text| is_line(text)), field, "has a line break; write it on one line");
        }
        let message = "is for an S3-compatible server with TLS; set provider and host, or remove it";
        require(self.authority_secret().is_none() || self.has_certificate(), "caSecret", message);
        problems
    }
}

/// The Secrets that Medusa reads for a store, each with its field and the key that it must have.
pub fn secrets(spec: &BackupStorage) -> impl Iterator<Item = (&'static str, &str, &'static str)> {
    let all = [
        ("credentialsSecret", &spec.credentials_secret, CREDENTIALS_KEY),
        ("caSecret", &spec.ca_secret, AUTHORITY_KEY),
    ];
    all.into_iter().filter_map(|(field, name, key)| Some((field, non_empty(name)?, key)))
}

/// An ini file has no quoting, so a line break would begin another entry.
fn is_line(text: &str) -> bool {
    !text.contains(char::is_control)
}

/// For an entry of medusa.ini that the user wrote in `field`.
pub fn entry_problem(field: String, names: &[&str], value: &str) -> Option<Problem> {
    let is_word = |text: &&str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
    };
    let message = "use names of lower-case letters, digits and underscores, and a value on one line";
    (!names.iter().all(is_word) || !is_line(value)).then(|| Problem::new(field, message))
}
