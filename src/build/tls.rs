//! What `spec.tls` adds to a datacenter's objects.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{ConfigMap, Volume, VolumeMount};
use kube::api::ObjectMeta;

use super::{containers, metadata, pod};
use crate::model::Datacenter;
use crate::model::tls::stores::{BUNDLE, DIRECTORY, TRUSTSTORE, VOLUME};

/// Like the logins, it outlives the datacenter: the cluster's other datacenters may need it.
pub fn authority_metadata(dc: &Datacenter) -> ObjectMeta {
    metadata::of_secret(dc, dc.names.authority_secret(), dc.names.cluster_selector())
}

/// It has no owner either, since pods that outlive the datacenter mount it.
pub fn stores_metadata(dc: &Datacenter) -> ObjectMeta {
    metadata::of_secret(dc, dc.names.stores_secret(), dc.names.datacenter_selector())
}

pub fn volume(dc: &Datacenter) -> Option<Volume> {
    dc.tls.stages.is_on().then(|| pod::secret_volume(VOLUME, dc.names.stores_secret()))
}

/// Of the whole volume, since the kubelet never updates a `subPath`.
pub fn mount(dc: &Datacenter) -> Option<VolumeMount> {
    dc.tls.stages.is_on().then(|| VolumeMount { read_only: Some(true), ..containers::mount(VOLUME, DIRECTORY) })
}

pub fn trust_bundle(dc: &Datacenter) -> Option<ConfigMap> {
    let (pem, jks) = dc.tls.bundle.clone()?;
    Some(ConfigMap {
        metadata: metadata::owned(dc, dc.names.trust_bundle(), dc.names.datacenter_selector()),
        data: Some([(BUNDLE.into(), pem)].into()),
        binary_data: Some([(TRUSTSTORE.into(), ByteString(jks))].into()),
        ..Default::default()
    })
}
