//! The parts of a StatefulSet, all of which Kubernetes leaves optional.

use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetSpec};
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PodSpec};
use kube::api::ObjectMeta;

pub fn set_spec(set: &StatefulSet) -> &StatefulSetSpec {
    static EMPTY: std::sync::LazyLock<StatefulSetSpec> = std::sync::LazyLock::new(Default::default);
    set.spec.as_ref().unwrap_or(&EMPTY)
}

pub fn claim_templates(set: &StatefulSet) -> &[PersistentVolumeClaim] {
    set_spec(set).volume_claim_templates.as_deref().unwrap_or_default()
}

pub fn pod_metadata(set: &StatefulSet) -> ObjectMeta {
    set_spec(set).template.metadata.clone().unwrap_or_default()
}

pub fn pod_spec(set: &StatefulSet) -> PodSpec {
    set_spec(set).template.spec.clone().unwrap_or_default()
}
