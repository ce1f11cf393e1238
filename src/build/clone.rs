//! What `spec.cloneFrom` adds until the nodes have their data. Only Medusa's restore container and the lookup pod can
//! reach the source's storage, and only through a Secret that goes when the clone is over.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{Affinity, Container, Pod, PodSpec, Secret, Volume, VolumeMount};
use kube::Resource;
use kube::api::ObjectMeta;

use super::containers::mount;
use super::medusa::{self, BACKUPS, CONFIG, CONFIG_FILE, GRPC_TLS};
use super::merge::theirs_then_ours;
use super::{metadata, pod};
use crate::api::{RESTORE_CONTAINER, keys};
use crate::model::clone::CloneSource;
use crate::model::names::{DATA_CHECK_CONTAINER, DATA_DIRECTORY, DATA_VOLUME, MEDUSA_CONTAINER};
use crate::model::{Datacenter, Secrets, secret_value, storage};

/// Medusa's settings for the source's storage, with copies of its credentials and its authority.
pub fn secret(dc: &Datacenter, source: &CloneSource, secrets: &Secrets) -> Secret {
    let mut ini = medusa::base_settings(&source.storage, true, CONFIG, source.spec.grpc.is_some());
    // Medusa would look up its own name, and exit if there is none, as in the lookup pod.
    ini.insert("cassandra", [("resolve_ip_addresses", "False".into())].into());
    let copies = storage::secrets(&source.spec.storage)
        .filter_map(|(_, name, key)| Some((key, secret_value(secrets.get(name)?, key)?.to_vec())));
    let data = copies
        .chain([(CONFIG_FILE, medusa::text_of(&ini).into_bytes())])
        .map(|(key, value)| (key.into(), ByteString(value)));
    Secret {
        metadata: metadata::owned(dc, dc.names.clone_secret(), dc.names.datacenter_selector()),
        data: Some(data.collect()),
        ..Default::default()
    }
}

/// A Medusa with no node and no PVC, which can be asked about the backup.
pub fn lookup_pod(dc: &Datacenter, source: &CloneSource) -> Pod {
    let template = pod::template(dc, &dc.racks[0]);
    let (theirs, spec) = (template.metadata.unwrap_or_default(), template.spec.unwrap_or_default());
    let (mut container, mut volumes) = container(dc, source, MEDUSA_CONTAINER, "GRPC");
    if let Some(tls) = &source.spec.grpc {
        volumes.push(pod::secret_volume("clone-grpc-tls", tls.server_secret.clone()));
        container.volume_mounts.get_or_insert_default().push(mount("clone-grpc-tls", GRPC_TLS));
    }
    // The user's labels can give it an identity in the cloud. With ours it would pass for a node.
    let labels = theirs.labels.into_iter().flatten().filter(|(key, _)| !key.starts_with(keys::DOMAIN));
    let metadata = ObjectMeta {
        name: Some(dc.names.lookup_pod()),
        labels: Some(labels.collect()),
        annotations: theirs.annotations,
        owner_references: dc.manifest.controller_owner_ref(&()).map(|owner| vec![owner]),
        ..Default::default()
    };
    let spec = PodSpec {
        containers: vec![container],
        init_containers: None,
        volumes: Some(volumes),
        affinity: spec.affinity.map(|it| Affinity { node_affinity: it.node_affinity, ..Default::default() }),
        host_network: None,
        // Medusa's image ignores SIGTERM.
        termination_grace_period_seconds: Some(1),
        ..spec
    };
    Pod { metadata, spec: Some(spec), status: None }
}

/// Puts a restore container that reads the source in the place of any other. It is no part of a pod's revision, so it
/// leaves the template again with no restart.
pub fn add_restorer(dc: &Datacenter, source: &CloneSource, pod: &mut PodSpec) {
    let (mut restorer, volumes) = container(dc, source, RESTORE_CONTAINER, "RESTORE");
    let own = [mount("server-config", "/etc/cassandra"), mount(DATA_VOLUME, DATA_DIRECTORY)];
    restorer.volume_mounts.get_or_insert_default().extend(own);
    (restorer.command, restorer.env_from) = (medusa::restore_command(), Some(vec![medusa::restore_variables(dc)]));
    let all = pod.init_containers.get_or_insert_default();
    all.retain(|it| it.name != RESTORE_CONTAINER);
    all.insert(all.iter().position(|it| it.name == DATA_CHECK_CONTAINER).unwrap_or(all.len()), restorer);
    pod.volumes.get_or_insert_default().extend(volumes);
}

fn container(dc: &Datacenter, source: &CloneSource, name: &str, mode: &str) -> (Container, Vec<Volume>) {
    let mut settings = pod::secret_volume("clone-source", dc.names.clone_secret());
    settings.secret.iter_mut().for_each(|secret| secret.optional = Some(true));
    let scratch = Volume { name: "clone-tmp".into(), empty_dir: Some(Default::default()), ..Default::default() };
    let mut mounts = vec![mount(&settings.name, CONFIG), mount(&scratch.name, "/tmp")];
    let backups = source.storage.volume.clone().map(|volume| Volume { name: "clone-backups".into(), ..volume });
    mounts.extend(backups.iter().map(|it| VolumeMount { read_only: Some(true), ..mount(&it.name, BACKUPS) }));
    let ours = medusa::env(mode).into_iter().chain(medusa::store_env(&source.storage, CONFIG)).collect();
    let container = Container {
        env: theirs_then_ours(Some(source.spec.env.clone()), ours, |a, b| a.name == b.name),
        volume_mounts: Some(mounts),
        ..medusa::bare_container(dc, name, &source.spec.image, &source.spec.resources)
    };
    (container, [settings, scratch].into_iter().chain(backups).collect())
}
