//! The parts of Medusa's ConfigMap that follow from what it was before.

use std::time::Duration;

use kube::api::ObjectMeta;

use crate::api::{keys, stored_time};
use crate::model::medusa::Login;
use crate::model::{Datacenter, Metadata, Names, credentials, digest};
use crate::plan::snapshot::World;

/// The kubelet brings a changed ConfigMap within a minute or two. A worker's clock can hide that a sidecar has restarted.
const UNTIL_RESTARTED: Duration = Duration::from_secs(300);

pub fn pin(world: &World, dc: &mut Datacenter) {
    let Some(medusa) = &mut dc.medusa else { return };
    medusa.verifies_store = world.verifies_store();
    medusa.login = match (recorded(world, &dc.names), present(world, &dc.names)) {
        (Some(old), Some(digest)) if old.digest != digest => {
            Some(Login { digest, changed: Some(stored_time(world.now).0) })
        }
        (old, digest) => old.or(digest.map(|digest| Login { digest, changed: None })),
    };
}

/// What a backup has to wait for, since a sidecar with an old password would try it for minutes and then fail.
pub fn stale_login(world: &World) -> Option<String> {
    let names = world.names(world.manifest.spec.as_ref().ok().filter(|spec| spec.medusa.is_some())?);
    let login = recorded(world, &names)?;
    if present(world, &names).is_some_and(|digest| digest != login.digest) {
        return Some(format!("the password in Secret {} has yet to be set", names.medusa_secret()));
    }
    let changed = login.changed.filter(|time| world.since(*time) < UNTIL_RESTARTED)?;
    let mut own = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata));
    let stale = own.find(|pod| pod.medusa_since.is_none_or(|start| start < changed))?;
    Some(format!("Medusa in {} has yet to restart with its new password", stale.metadata.name()))
}

fn live<'w>(world: &'w World, names: &Names) -> Option<&'w ObjectMeta> {
    world.objects.config_maps.get(&names.medusa_config()).map(|config| &config.metadata)
}

fn recorded(world: &World, names: &Names) -> Option<Login> {
    live(world, names)?.annotation(keys::MEDUSA_LOGIN).map(Login::read)
}

/// With the Secret's UID for a salt, the digest tells nothing to those who may read only ConfigMaps.
fn present(world: &World, names: &Names) -> Option<String> {
    let secret = world.secrets.get(&names.medusa_secret())?;
    Some(digest(&(&secret.metadata.uid, credentials(secret)?)))
}
