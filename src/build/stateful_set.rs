//! A rack's StatefulSet.

use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetSpec, StatefulSetUpdateStrategy};
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use kube::api::ObjectMeta;

use super::{metadata, pod};
use crate::api::Rack;
use crate::model::Datacenter;

pub fn stateful_set(dc: &Datacenter, rack: &Rack, replicas: i32) -> StatefulSet {
    let selector = dc.names.rack_selector(&rack.name);
    let claims = dc.claims.iter().map(|(name, spec)| PersistentVolumeClaim {
        metadata: ObjectMeta { namespace: None, ..metadata::unowned(dc, name.to_string(), selector.clone()) },
        spec: Some((*spec).clone()),
        ..Default::default()
    });
    StatefulSet {
        metadata: metadata::owned(dc, dc.names.stateful_set(&rack.name), selector.clone()),
        spec: Some(StatefulSetSpec {
            replicas: Some(replicas),
            selector: metadata::selector(selector.clone()),
            service_name: Some(dc.names.all_pods_service()),
            pod_management_policy: Some("Parallel".into()),
            // Only the operator restarts pods, because only it can see the ring.
            update_strategy: Some(StatefulSetUpdateStrategy { type_: Some("OnDelete".into()), rolling_update: None }),
            min_ready_seconds: Some(dc.min_ready_seconds()),
            template: pod::template(dc, rack),
            volume_claim_templates: Some(claims.collect()),
            ..Default::default()
        }),
        ..Default::default()
    }
}
