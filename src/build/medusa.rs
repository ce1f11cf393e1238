//! Medusa's containers, volumes and ConfigMaps.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    ConfigMap, ConfigMapEnvSource, ConfigMapVolumeSource, Container, ContainerPort, EnvFromSource, EnvVar,
    EnvVarSource, ExecAction, LifecycleHandler, PodSpec, ResourceRequirements, SecretKeySelector, Volume,
};
use serde_json::json;

use super::containers::{self, field, from, mount, value};
use super::{metadata, pod, tls, unless_empty};
use crate::api::{LegacyRestoreEnv, RESTORE_CONTAINER, RESTORE_VARIABLES, keys, non_empty};
use crate::model::medusa::Medusa;
use crate::model::restore::Restores;
use crate::model::storage::{AUTHORITY_KEY, CREDENTIALS_KEY, Storage};
use crate::model::tls::stores;
use crate::model::{Datacenter, ResourcePolicy, names};

pub const GRPC_PORT: i32 = 50051;
pub const CONFIG: &str = "/etc/medusa";
pub const CONFIG_FILE: &str = "medusa.ini";
pub const BACKUPS: &str = "/mnt/backups";
const CREDENTIALS: &str = "/etc/medusa-secrets";
const CQL_TLS: &str = "/etc/certificates";
const STORE_TLS: &str = "/etc/encryption/store";
pub const GRPC_TLS: &str = "/etc/encryption/grpc";
const MANAGEMENT_TLS: &str = "/etc/encryption/mgmt";
/// The brackets keep the pattern from finding this very command.
const STOP_SERVER: &str = r#"for process in /proc/[0-9]*; do
  if grep -qs 'medusa[.]service[.]grpc[.]server' "$process/cmdline"; then kill "${process#/proc/}" || true; fi
done"#;
const RESTORE: &str = include_str!("restore.sh");
const TLS_FILES: [(&str, &str); 3] = [("ca_cert", "ca.crt"), ("tls_cert", "tls.crt"), ("tls_key", "tls.key")];

/// The entries of medusa.ini, by section.
pub type Ini<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// Each with the path at which both containers mount it.
pub fn volumes(dc: &Datacenter, medusa: &Medusa) -> Vec<(Volume, &'static str)> {
    let (spec, config) = (medusa.spec, ConfigMapVolumeSource { name: dc.names.medusa_config(), ..Default::default() });
    let mut volumes = vec![
        (Volume { name: "medusa-config".into(), config_map: Some(config), ..Default::default() }, CONFIG),
        (Volume { name: "medusa-tmp".into(), empty_dir: Some(Default::default()), ..Default::default() }, "/tmp"),
    ];
    volumes.extend(
        medusa.storage.volume.clone().map(|volume| (Volume { name: "medusa-backups".into(), ..volume }, BACKUPS)),
    );
    let management = dc.spec.management_api_auth.manual.as_ref();
    for (name, secret, path) in [
        ("medusa-credentials", non_empty(&spec.storage.credentials_secret), CREDENTIALS),
        ("medusa-store-tls", medusa.storage.authority_secret(), STORE_TLS),
        ("medusa-cql-tls", non_empty(&spec.cql_secret), CQL_TLS),
        ("medusa-grpc-tls", spec.grpc.as_ref().map(|tls| &*tls.server_secret), GRPC_TLS),
        ("medusa-management-tls", management.map(|tls| &*tls.client_secret_name), MANAGEMENT_TLS),
    ] {
        volumes.extend(secret.map(|secret| (pod::secret_volume(name, secret.into()), path)));
    }
    volumes
}

/// It has no probes: one that failed would take a healthy Cassandra out of its Service.
pub fn sidecar(dc: &Datacenter, medusa: &Medusa) -> Container {
    let port = ContainerPort { name: Some("grpc".into()), container_port: GRPC_PORT, ..Default::default() };
    Container { ports: Some(vec![port]), ..container(dc, medusa, names::MEDUSA_CONTAINER, "GRPC") }
}

/// The entrypoint of Medusa's image ignores SIGTERM, and ends only with its server. Without this hook every stop would
/// take the pod's whole grace period.
pub fn prepare_sidecar(containers: &mut [Container]) {
    for sidecar in containers.iter_mut().filter(|container| container.name == names::MEDUSA_CONTAINER) {
        sidecar.lifecycle.get_or_insert_default().pre_stop.get_or_insert_with(stop_hook);
    }
}

pub fn stop_hook() -> LifecycleHandler {
    let exec = ExecAction { command: Some(["/bin/sh", "-c", STOP_SERVER].map(String::from).into()) };
    LifecycleHandler { exec: Some(exec), ..Default::default() }
}

pub fn restorer(dc: &Datacenter, medusa: &Medusa) -> Container {
    Container { command: restore_command(), ..container(dc, medusa, RESTORE_CONTAINER, "RESTORE") }
}

pub fn restore_command() -> Option<Vec<String>> {
    Some(["/bin/sh", "-c", RESTORE].map(String::from).into())
}

fn container(dc: &Datacenter, medusa: &Medusa, name: &str, mode: &str) -> Container {
    let login = |variable, key: &str| {
        let key = SecretKeySelector { name: dc.names.medusa_secret(), key: key.into(), optional: None };
        from(variable, EnvVarSource { secret_key_ref: Some(key), ..Default::default() })
    };
    let mut mounts = vec![mount("server-config", "/etc/cassandra"), mount(names::DATA_VOLUME, names::DATA_DIRECTORY)];
    mounts.extend(volumes(dc, medusa).iter().map(|(volume, path)| mount(&volume.name, path)));
    mounts.extend(tls::mount(dc));
    let logins = [login("MEDUSA_CQL_USERNAME", "username"), login("MEDUSA_CQL_PASSWORD", "password")];
    Container {
        env: Some(env(mode).into_iter().chain(logins).chain(store_env(&medusa.storage, STORE_TLS)).collect()),
        volume_mounts: Some(mounts),
        ..bare_container(dc, name, &medusa.spec.image, &medusa.spec.resources)
    }
}

pub fn bare_container(
    dc: &Datacenter,
    name: &str,
    image: &Option<String>,
    resources: &Option<ResourceRequirements>,
) -> Container {
    let (requests, limits) = ([("cpu", "100m"), ("memory", "100Mi")], [("memory", "8Gi")]);
    Container {
        resources: containers::resources(resources, &requests, &limits),
        ..containers::container(dc, name, containers::image(dc, image, &dc.settings.images.medusa_image))
    }
}

pub fn env(mode: &str) -> [EnvVar; 3] {
    // A backup is too large for the worker's own disk.
    [value("MEDUSA_MODE", mode), value("MEDUSA_TMP_DIR", names::DATA_DIRECTORY), field("POD_NAME", "metadata.name")]
}

/// For a store with a private authority, whose certificate is in `directory`.
pub fn store_env(storage: &Storage, directory: &str) -> Vec<EnvVar> {
    let Some(endpoint) = storage.authority_secret().and(storage.endpoint()) else { return vec![] };
    vec![value("AWS_ENDPOINT_URL_S3", endpoint), value("AWS_CA_BUNDLE", format!("{directory}/{AUTHORITY_KEY}"))]
}

pub fn restore_variables(dc: &Datacenter) -> EnvFromSource {
    let variables = ConfigMapEnvSource { name: dc.names.restore_config(), optional: Some(true) };
    EnvFromSource { config_map_ref: Some(variables), ..Default::default() }
}

/// Lets a restore container, generated or not, read its variables from a ConfigMap that is normally absent. So they can
/// come and go with no change of the pod.
pub fn prepare_restorer(dc: &Datacenter, init_containers: &mut [Container]) {
    let position = |name: &str| init_containers.iter().position(|container| container.name == name);
    let (Some(restorer), Some(builder)) = (position(RESTORE_CONTAINER), position(names::CONFIG_CONTAINER)) else {
        return;
    };
    init_containers[restorer].env_from.get_or_insert_default().push(restore_variables(dc));
    // It reads and edits cassandra.yaml.
    if restorer < builder {
        init_containers[restorer..=builder].rotate_left(1);
    }
}

/// Gives the restore container these variables from the spec, and no others of their kind.
pub fn set_restore_variables(pod: &mut PodSpec, restore_env: Option<&LegacyRestoreEnv>) {
    for restorer in pod.init_containers.iter_mut().flatten().filter(|it| it.name == RESTORE_CONTAINER) {
        let mut env = restorer.env.take().unwrap_or_default();
        env.retain(|variable| variable.value_from.is_some() || !RESTORE_VARIABLES.contains(&&*variable.name));
        env.extend(restore_env.iter().flat_map(|it| &it.variables).map(|(name, text)| value(name, text)));
        restorer.env = unless_empty(env);
    }
}

pub fn restore_config(dc: &Datacenter, record: &Restores) -> ConfigMap {
    let (name, labels) = (dc.names.restore_config(), dc.names.datacenter_selector());
    // An unfinished restore describes the volumes, and has to last as long as they do.
    let lasts = record.active.is_some() && ResourcePolicy::of(dc.manifest, dc.settings).0 != ResourcePolicy::Delete;
    let mut metadata = if lasts { metadata::unowned(dc, name, labels) } else { metadata::owned(dc, name, labels) };
    metadata.annotations.get_or_insert_default().insert(keys::RESTORE_RECORD.into(), json!(record).to_string());
    ConfigMap {
        metadata,
        data: record.active.as_ref().and_then(|it| unless_empty(it.variables())),
        ..Default::default()
    }
}

pub fn config(dc: &Datacenter, medusa: &Medusa) -> ConfigMap {
    // Any change of the file restarts the sidecar, which then reads the password anew.
    let changed = medusa.login.as_ref().and_then(|login| login.changed);
    let comment = changed.map(|time| format!("# The login changed at {time}\n")).unwrap_or_default();
    let mut metadata = metadata::owned(dc, dc.names.medusa_config(), dc.names.datacenter_selector());
    let annotations = metadata.annotations.get_or_insert_default();
    annotations.extend(medusa.login.as_ref().map(|login| (keys::MEDUSA_LOGIN.into(), login.to_string())));
    annotations.extend(medusa.verifies_store.then(|| (keys::VERIFIES_STORE.into(), "true".into())));
    let data = [(CONFIG_FILE.into(), comment + &text_of(&settings(dc, medusa)))];
    ConfigMap { metadata, data: Some(data.into()), ..Default::default() }
}

pub fn text_of(ini: &Ini) -> String {
    let mut text = String::new();
    for (section, entries) in ini {
        text += &format!("[{section}]\n");
        text.extend(entries.iter().map(|(key, value)| format!("{key} = {value}\n")));
    }
    text
}

/// What any Medusa needs. The store's credentials are in the directory `credentials`.
pub fn base_settings<'a>(storage: &Storage<'a>, verifies: bool, credentials: &str, grpc_tls: bool) -> Ini<'a> {
    let has_credentials = non_empty(&storage.spec.credentials_secret).is_some();
    let paths = [
        ("base_path", storage.volume.is_some().then(|| BACKUPS.into())),
        ("key_file", has_credentials.then(|| format!("{credentials}/{CREDENTIALS_KEY}"))),
    ];
    let paths = paths.into_iter().filter_map(|(key, path)| Some((key, path?)));
    let grpc = TLS_FILES.into_iter().filter(|_| grpc_tls).map(|(key, name)| (key, format!("{GRPC_TLS}/{name}")));
    Ini::from([
        ("storage", paths.chain(storage.entries(verifies)).collect()),
        ("grpc", grpc.chain([("enabled", "1".into())]).collect()),
        ("kubernetes", [("enabled", "1".into()), ("use_mgmt_api", "1".into())].into()),
    ])
}

fn settings<'a>(dc: &Datacenter, medusa: &Medusa<'a>) -> Ini<'a> {
    let (spec, management_tls) = (medusa.spec, dc.has_management_tls());
    let has_cql_certificate = medusa.has_cql_certificate && !dc.tls.encrypts_cql;
    let management_keys = if dc.tls.stages.secures_management() { stores::DIRECTORY } else { MANAGEMENT_TLS };
    let file = |wanted: bool, directory: &str, name: &str| wanted.then(|| format!("{directory}/{name}"));
    let scheme = if management_tls { "https" } else { "http" };
    let snapshots = format!("{scheme}://127.0.0.1:{}/api/v0/ops/node/snapshots", dc.management_port);
    let given_authority = file(non_empty(&spec.cql_secret).is_some(), CQL_TLS, "ca.crt");
    let ours = [
        ("storage", "max_backup_age", spec.retention.max_age_days.map(|days| days.to_string())),
        ("storage", "max_backup_count", spec.retention.max_count.map(|count| count.to_string())),
        ("cassandra", "certfile", file(dc.tls.encrypts_cql, stores::DIRECTORY, stores::BUNDLE).or(given_authority)),
        ("cassandra", "usercert", file(has_cql_certificate, CQL_TLS, "tls.crt")),
        ("cassandra", "userkey", file(has_cql_certificate, CQL_TLS, "tls.key")),
        ("kubernetes", "cassandra_url", Some(snapshots)),
    ];
    let management = TLS_FILES.map(|(key, name)| ("kubernetes", key, file(management_tls, management_keys, name)));
    let theirs = spec.settings.iter().flat_map(|(section, entries)| {
        entries.iter().map(move |(key, value)| (section.as_str(), key.as_str(), Some(value.clone())))
    });
    let mut sections = base_settings(&medusa.storage, medusa.verifies_store, CREDENTIALS, spec.grpc.is_some());
    for (section, key, value) in ours.into_iter().chain(management).chain(theirs) {
        sections.entry(section).or_default().extend(value.map(|value| (key, value)));
    }
    sections
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use crate::model::restore::Evidence;

    /// Runs the script on a volume with one SSTable, a clone's mark and a failed download. `medusa` stands for that command.
    fn restore(variables: &[(&str, &str)], data: &str, medusa: &str) -> (bool, Evidence) {
        let volume = tempfile::tempdir().unwrap();
        let (root, table) = (volume.path().to_str().unwrap(), volume.path().join("data/shop/orders-1f"));
        [&table, &volume.path().join("medusa-restore-1/shop")]
            .into_iter()
            .for_each(|it| fs::create_dir_all(it).unwrap());
        fs::write(table.join("nb-1-big-Data.db"), data).unwrap();
        // The CRC-32 of "123456789".
        fs::write(table.join("nb-1-big-Digest.crc32"), "3421780262").unwrap();
        fs::write(volume.path().join(".clone-mark"), "first\n").unwrap();
        let script = super::RESTORE.replace("/home/cassandra/docker-entrypoint.sh", "echo Finished restore of backup");
        let script = format!("medusa() {{ {medusa}; }}\n{}", script.replace("/var/lib/cassandra", root));
        let mut command = Command::new("sh");
        command.args(["-c", &script]).env("MEDUSA_TMP_DIR", root).env("POD_NAME", "a").envs(variables.iter().copied());
        let output = command.output().unwrap();
        assert_eq!(fs::read_dir(root).unwrap().count(), 2, "the failed download is left");
        (output.status.success(), Evidence::in_log(&String::from_utf8_lossy(&output.stdout).replace(root, "")))
    }

    #[test]
    fn a_clone_overwrites_only_what_it_has_put_there() {
        let evidence = |mark| restore(&[("BACKUP_NAME", "b"), ("CLONE_MARK", mark)], "rows", "false");
        assert_eq!(evidence("first"), (true, Evidence::Restored));
        assert_eq!(evidence("second"), (true, Evidence::InUse("/data/shop/orders-1f/nb-1-big-Data.db".into())));
    }

    #[test]
    fn the_restore_script_clears_failed_downloads_and_checks_files_when_asked() {
        let (plain, first, other) = (
            [("BACKUP_NAME", "b")],
            [("BACKUP_NAME", "b"), ("CHECKING_POD", "a")],
            [("BACKUP_NAME", "b"), ("CHECKING_POD", "z")],
        );
        let damaged = |text: &str| (true, Evidence::Damaged(text.into()));
        let missing = "echo \"  - [p/n-0/x] Doesn't exists\"; false";
        assert_eq!(restore(&[], "rot", "false"), (true, Evidence::Inconclusive));
        assert_eq!(restore(&plain, "rot", "false"), (true, Evidence::Restored));
        assert_eq!(restore(&first, "123456789", "true"), (true, Evidence::Restored));
        assert_eq!(restore(&first, "123456789", missing), damaged("[p/n-0/x] Doesn't exists"));
        assert_eq!(restore(&first, "123456789", "echo no connection; false"), (false, Evidence::Inconclusive));
        let rotten = damaged("/data/shop/orders-1f/nb-1-big-Data.db does not match its checksum");
        assert_eq!(restore(&other, "123456780", missing), rotten);
    }
}
