//! The API server and the StatefulSet controller of the simulator.

use std::sync::Arc;

use k8s_openapi::Metadata as HasMetadata;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimStatus, Volume};
use kube::Resource;
use kube::api::ObjectMeta;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::simulator::Simulator;
use crate::api::{keys, stored_time};
use crate::build::{self, Object};
use crate::model::names::{DATA_VOLUME, pod_of_claim, split_ordinal};
use crate::model::{Metadata, MetadataPatch, Target};
use crate::plan::snapshot::{Named, claim_templates, pod_metadata, pod_spec, set_spec};

/// Evaluates an expression with `$objects` standing for the objects of a kind. Pods are not whole objects, and are
/// included only where asked for.
macro_rules! with_objects {
    ($world:expr, $kind:expr, $objects:ident => $body:expr $(, $pod:literal $pods:ident)?) => {{
        let (world, kind) = (&mut $world, $kind);
        with_objects!(kind, $objects => $body;
            "StatefulSet" world.objects.stateful_sets, "Service" world.objects.services,
            "EndpointSlice" world.objects.slices, "PodDisruptionBudget" world.objects.budgets,
            "ConfigMap" world.objects.config_maps, "PersistentVolumeClaim" world.objects.claims,
            "Secret" world.secrets $(, $pod world.objects.$pods)?)
    }};
($kind:ident, $objects:ident => $body:expr; $($name:literal $place:expr),*) => {
        match $kind {
            $($name => { let $objects = &mut $place; $body })*
            _ => {}
        }
    };
}

impl Simulator {
    pub(super) fn put(&mut self, mut object: Object) {
        let live = self.world.live(&object);
        let uid = live.as_ref().and_then(|live| live.metadata().uid.clone());
        object.metadata_mut().uid = uid.or_else(|| Some(self.next().to_string()));
        if let (Object::StatefulSet(set), Some(Object::StatefulSet(live))) = (&mut object, live) {
            keep_others_annotations(set, &live);
            set.status = live.status;
        }
        let (name, body) = (object.metadata().name().to_owned(), json!(object));
        with_objects!(self.world, object.kind(), objects => {
            objects.extend(Deserialize::deserialize(&body).map(|object| (name, Arc::new(object))));
        });
    }

    pub(super) fn patch_metadata(&mut self, target: &Target, patch: &MetadataPatch) {
        with_objects!(self.world, target.kind, objects => {
            let Some(object) = objects.get_mut(&target.name) else { return };
            let metadata = Arc::make_mut(object).metadata_mut();
            for (entries, changes) in [(&mut metadata.labels, &patch.labels), (&mut metadata.annotations, &patch.annotations)] {
                let entries = entries.get_or_insert_default();
                entries.retain(|key, _| !changes.contains_key(key));
                entries.extend(changes.iter().filter_map(|(key, value)| Some((key.clone(), value.clone()?))));
            }
        }, "Pod" pods);
    }

    /// The two strategic patches that remove an item of a list are told by what they touch. The rest are merges.
    pub(super) fn edit(&mut self, target: &Target, patch: &Value) {
        let mut patch = patch.clone();
        if let Some(owners) = patch.pointer_mut("/metadata/ownerReferences") {
            *owners = Value::Null;
        }
        if let Some(set) =
            self.world.objects.stateful_sets.get(&target.name).filter(|_| patch["spec"]["template"].is_object())
        {
            let mut pod = pod_spec(set);
            build::set_restore_variables(&mut pod, None);
            patch["spec"]["template"]["spec"] = json!(pod);
        }
        with_objects!(self.world, target.kind, objects => merge(objects, &target.name, &patch));
    }

    pub(super) fn delete(&mut self, target: &Target) {
        if target.kind == "Pod" {
            self.halt(&target.name);
        }
        if target.kind == "PersistentVolumeClaim" && self.is_mounted(&target.name) {
            return self.edit(target, &json!({"metadata": {"deletionTimestamp": stored_time(self.world.now)}}));
        }
        with_objects!(self.world, target.kind, objects => _ = objects.remove(&target.name), "Pod" pods);
    }

    /// Kubernetes keeps such a PVC until its pod has gone.
    fn is_mounted(&self, claim: &str) -> bool {
        pod_of_claim(claim, DATA_VOLUME).is_some_and(|pod| self.world.objects.pods.contains_key(pod))
    }

    /// Returns the pods that it removes.
    pub(super) fn run_stateful_sets(&mut self) -> Vec<String> {
        let objects = &mut self.world.objects;
        let ending = objects.pods.values().filter(|pod| pod.metadata.deletion_timestamp.is_some());
        let mut doomed: Vec<_> = ending.map(|pod| Target::of(&**pod)).collect();
        objects.stateful_sets.retain(|_, set| set.metadata.deletion_timestamp.is_none());
        doomed.drain(..).for_each(|pod| self.delete(&pod));
        let deleted = self.world.objects.claims.values().filter(|claim| claim.metadata.deletion_timestamp.is_some());
        Vec::from_iter(deleted.map(|claim| Target::of(&**claim))).iter().for_each(|claim| self.delete(claim));

        for mut set in self.world.own_stateful_sets().cloned().collect::<Vec<_>>() {
            let (name, replicas) = (set.metadata.name().to_owned(), set_spec(&set).replicas.unwrap_or_default());
            let is_surplus =
                |pod: &str| split_ordinal(pod).is_some_and(|(of, ordinal)| of == name && ordinal >= replicas);
            doomed.extend(
                self.world.objects.pods.iter().filter(|(pod, _)| is_surplus(pod)).map(|(_, pod)| Target::of(&**pod)),
            );
            (0..replicas).for_each(|ordinal| self.provide_pod(&set, format!("{name}-{ordinal}")));
            let status = set.status.get_or_insert_default();
            (status.observed_generation, status.replicas) = (set.metadata.generation, replicas);
            self.world.objects.stateful_sets.insert(name, set.into());
        }
        doomed.iter().for_each(|pod| self.delete(pod));
        doomed.into_iter().map(|pod| pod.name).collect()
    }

    fn provide_pod(&mut self, set: &StatefulSet, name: String) {
        if self.world.objects.pods.contains_key(&name) {
            return;
        }
        self.startups.extend(self.world.startup_of(set).map(|startup| (name.clone(), startup)));
        let mut spec = pod_spec(set);
        spec.subdomain = set_spec(set).service_name.clone();
        for template in claim_templates(set) {
            let (volume, persistent_volume_claim) = (template.metadata.name().into(), Some(Default::default()));
            spec.volumes.get_or_insert_default().push(Volume {
                name: volume,
                persistent_volume_claim,
                ..Default::default()
            });
            let metadata = self.made_by(set, &template.metadata, format!("{}-{name}", template.metadata.name()));
            self.world.objects.claims.entry(metadata.name().into()).or_insert_with(|| bound(template, metadata).into());
        }
        let mut metadata = self.made_by(set, &pod_metadata(set), name.clone());
        let revision = set.status.as_ref().and_then(|status| status.update_revision.clone());
        metadata.labels.get_or_insert_default().extend(revision.map(|hash| (keys::REVISION.into(), hash)));
        metadata.owner_references = set.owner_ref(&()).map(|owner| vec![owner]);
        self.world.objects.pods.insert(name, Arc::new(core::Pod { metadata, spec: Some(spec), status: None }.into()));
    }

    fn made_by(&mut self, set: &StatefulSet, template: &ObjectMeta, name: String) -> ObjectMeta {
        let mut metadata = template.clone();
        metadata.labels.get_or_insert_default().extend(set_spec(set).selector.match_labels.clone().unwrap_or_default());
        let (uid, creation_timestamp) = (Some(self.next().to_string()), Some(stored_time(self.world.now)));
        ObjectMeta { name: Some(name), uid, creation_timestamp, ..metadata }
    }
}

fn bound(template: &PersistentVolumeClaim, metadata: ObjectMeta) -> PersistentVolumeClaim {
    let mut spec = template.spec.clone().unwrap_or_default();
    spec.volume_name = metadata.uid.clone();
    let capacity = spec.resources.clone().and_then(|resources| resources.requests);
    let status = PersistentVolumeClaimStatus { capacity, ..Default::default() };
    PersistentVolumeClaim { metadata, spec: Some(spec), status: Some(status) }
}

/// Server-side apply leaves them, and one of them can be a request to restart.
fn keep_others_annotations(set: &mut StatefulSet, live: &StatefulSet) {
    let before = pod_metadata(live);
    let ours: Vec<_> = before.record().managed_annotations().collect();
    let template = set.spec.get_or_insert_default().template.metadata.get_or_insert_default();
    for (key, value) in before.annotations.iter().flatten() {
        if !key.starts_with(keys::DOMAIN) && !ours.contains(&key.as_str()) {
            template.annotations.get_or_insert_default().entry(key.clone()).or_insert(value.clone());
        }
    }
}

fn merge<K: Serialize + DeserializeOwned>(objects: &mut Named<K>, name: &str, patch: &Value) {
    let Some(object) = objects.get_mut(name) else { return };
    let mut body = json!(**object);
    json_patch::merge(&mut body, patch);
    if let Ok(merged) = K::deserialize(&body) {
        *object = Arc::new(merged);
    }
}
