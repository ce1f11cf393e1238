//! The generated Secrets. Passwords and keys are added when a Secret is created, and never leave it.

use std::fmt::Debug;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;

use super::metadata;
use crate::api::non_empty;
use crate::model::{Datacenter, digest};

/// The key of the config in cass-operator's pods, and in those of release 0.1.0.
pub const PLAIN_CONFIG_KEY: &str = "config";

/// Each config has a key of its own, so that an edit reaches no pod before its turn, and can be rolled back.
pub fn config_key(input: &str) -> String {
    format!("{PLAIN_CONFIG_KEY}-{}", digest(&input))
}

pub fn config_secret(dc: &Datacenter) -> Option<Secret> {
    let input = non_empty(&dc.spec.config_secret).map(|_| dc.builder_input())?;
    let keys = [PLAIN_CONFIG_KEY.into(), config_key(&input)];
    Some(Secret {
        metadata: metadata::owned(dc, dc.names.config_secret(), dc.names.datacenter_selector()),
        data: Some(keys.map(|key| (key, ByteString(input.clone().into()))).into()),
        ..Default::default()
    })
}

/// The Secrets of the superuser and of Medusa, still without a password. They have no owner, because the data outlives
/// the datacenter.
pub fn login_secrets(dc: &Datacenter) -> Vec<Secret> {
    let superuser = non_empty(&dc.spec.superuser_secret_name).is_none().then(|| dc.names.superuser_secret());
    let medusa = dc.medusa.as_ref().map(|_| dc.names.medusa_secret());
    let secrets = superuser.into_iter().chain(medusa).map(|name| Secret {
        data: Some([("username".into(), ByteString(name.clone().into()))].into()),
        metadata: metadata::of_secret(dc, name, dc.names.datacenter_selector()),
        ..Default::default()
    });
    secrets.collect()
}

/// The two Secrets of the generated keystore, still empty.
#[derive(Clone, Debug)]
pub struct KeystoreSecrets {
    pub authority: Secret,
    pub keystore: Secret,
}

pub fn keystore_secrets(dc: &Datacenter) -> Option<KeystoreSecrets> {
    let empty = |name, labels| Secret { metadata: metadata::of_secret(dc, name, labels), ..Default::default() };
    dc.config.wants_generated_keystore().then(|| KeystoreSecrets {
        authority: empty(dc.names.keystore_ca_secret(), dc.names.datacenter_selector()),
        keystore: empty(dc.names.keystore_secret(), dc.names.datacenter_selector()),
    })
}
