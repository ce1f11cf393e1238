//! A storage provisioner that grants every claim at once.

use std::sync::Arc;

use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use kube::ResourceExt;
use kube::api::{Patch, PatchParams};
use serde_json::json;
use tokio::task::JoinSet;

use super::{Change, Kubelet, follow, persist, scoped};
use crate::Scope;

pub async fn run(kubelet: &Arc<Kubelet>, scope: &Scope) {
    let mut tasks = JoinSet::new();
    follow(scoped::<PersistentVolumeClaim>(&kubelet.client, scope), |claim, change| {
        while tasks.try_join_next().is_some() {}
        let uid = claim.uid().unwrap_or_default();
        match change {
            Change::Added | Change::Modified => drop(tasks.spawn(provision(kubelet.clone(), claim.clone()))),
            Change::Deleting => kubelet.world.lock().judge_claim_deletion(&uid),
            Change::Gone => kubelet.world.lock().erase_volume(&uid),
        }
    })
    .await
}

/// Takes one step. The change that it makes, or that it conflicts with, brings the next.
async fn provision(kubelet: Arc<Kubelet>, claim: PersistentVolumeClaim) {
    let api = kubelet.api::<PersistentVolumeClaim>(&claim.namespace().unwrap_or_default());
    let (name, params) = (claim.name_any(), PatchParams::default());
    let metadata = json!({"resourceVersion": claim.resource_version()});
    let volume = format!("pvc-{}", claim.uid().unwrap_or_default());
    let spec = claim.spec.unwrap_or_default();
    let requested = spec.resources.and_then(|resources| resources.requests);
    if spec.volume_name.is_none() {
        let patch = Patch::Merge(json!({"metadata": metadata, "spec": {"volumeName": volume}}));
        persist(|| api.patch(&name, &params, &patch)).await;
    } else if claim.status.and_then(|status| status.capacity) != requested {
        let status = json!({"phase": "Bound", "accessModes": spec.access_modes, "capacity": requested});
        let patch = Patch::Merge(json!({"metadata": metadata, "status": status}));
        persist(|| api.patch_status(&name, &params, &patch)).await;
    }
}
