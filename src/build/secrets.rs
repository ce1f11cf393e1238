//! The generated Secrets. Passwords and keys are added when a Secret is created, and never leave it.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;

use super::metadata;
use crate::api::given;
use crate::model::Datacenter;

pub fn config_secret(dc: &Datacenter) -> Option<Secret> {
    given(&dc.spec.config_secret).map(|_| Secret {
        metadata: metadata::owned(dc, dc.names.config_secret(), dc.names.datacenter_selector()),
        data: Some([("config".into(), ByteString(dc.config.builder_input(dc.spec, &dc.names).into()))].into()),
        ..Default::default()
    })
}

/// The superuser's Secret, still without a password. It has no owner, because the data outlives the datacenter.
pub fn superuser_secret(dc: &Datacenter) -> Option<Secret> {
    let name = dc.names.superuser_secret();
    given(&dc.spec.superuser_secret_name).is_none().then(|| Secret {
        data: Some([("username".into(), ByteString(name.clone().into()))].into()),
        metadata: metadata::unowned(dc, name, dc.names.datacenter_selector()),
        ..Default::default()
    })
}

/// The two Secrets of the generated keystore, still empty.
#[derive(Clone, Debug)]
pub struct KeystoreSecrets {
    pub authority: Secret,
    pub keystore: Secret,
}

pub fn keystore_secrets(dc: &Datacenter) -> Option<KeystoreSecrets> {
    let empty = |name, labels| Secret { metadata: metadata::unowned(dc, name, labels), ..Default::default() };
    dc.config.wants_generated_keystore().then(|| KeystoreSecrets {
        authority: empty(dc.names.keystore_ca_secret(), dc.names.datacenter_selector()),
        keystore: empty(dc.names.keystore_secret(), dc.names.datacenter_selector()),
    })
}
