//! Labels and annotations of live pods and claims, changed in place.
//!
//! Each object lists the keys that came from the spec. The list changes in the same patch as the keys, so a removal is
//! never missed and no other writer's key is touched.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::Pod;
use kube::api::ObjectMeta;

use super::node::{Node, Nodes, Process};
use super::racks::{Rack, claim_templates, pod_metadata};
use super::revision::{self, APPARMOR, Lag};
use super::{MetadataPatch, Plan, World, volumes};
use crate::api::{Strings, keys};
use crate::model::{Metadata, Settings};

pub fn with_managed_keys(mut metadata: ObjectMeta) -> ObjectMeta {
    let list = |entries: &Option<Strings>| {
        entries.iter().flat_map(Strings::keys).map(String::as_str).collect::<Vec<_>>().join(",")
    };
    let lists =
        [(keys::MANAGED_LABELS, list(&metadata.labels)), (keys::MANAGED_ANNOTATIONS, list(&metadata.annotations))];
    metadata.annotations.get_or_insert_default().extend(lists.map(|(key, list)| (key.into(), list)));
    metadata
}

pub fn plan(world: &World, settings: &Settings, rack: &Rack, nodes: &Nodes, plan: &mut Plan) {
    // A lane of its own, so that a refused patch does not keep Cassandra from being started.
    let lane = |object: &ObjectMeta| format!("metadata {}", object.name());
    for node in nodes.of_rack(rack.name).filter(|node| node.process != Process::Terminating) {
        let Some(pod) = node.pod else { continue };
        plan.patch(&lane(&pod.metadata), pod, of_pod(settings, rack, node, pod), "its labels or annotations changed");
    }
    for template in claim_templates(&rack.built) {
        // A template from cass-operator lists no keys, and gives all that it has to each new claim.
        let live =
            rack.live.map(claim_templates).into_iter().flatten().find(|it| it.metadata.name == template.metadata.name);
        let made_from = live.map(|live| with_managed_keys(live.metadata.clone())).unwrap_or_default();
        for claim in volumes::claims(world, rack, template) {
            let lists = Some(&claim.metadata).filter(|it| it.annotation(keys::MANAGED_LABELS).is_some());
            let patch = toward(settings, lists.unwrap_or(&made_from), template.metadata.clone());
            plan.patch(&lane(&claim.metadata), claim, patch, "its labels or annotations changed");
        }
    }
}

fn of_pod(settings: &Settings, rack: &Rack, node: &Node, pod: &Pod) -> MetadataPatch {
    let mut patch = toward(settings, &pod.metadata, pod_metadata(&rack.built));
    patch.labels.remove(keys::NODE_STATE);
    // Setting a trigger would cancel the restart that it asks for.
    patch
        .annotations
        .retain(|key, value| !(key.starts_with(APPARMOR) || (value.is_some() && revision::is_trigger(settings, key))));

    // Removing one that somebody else keeps on the StatefulSet would ask for a restart, so it leaves that first.
    let on_set = rack.live.map(|set| revision::triggers(settings, &pod_metadata(set))).unwrap_or_default();
    if patch.annotations.extract_if(.., |key, _| on_set.contains_key(key)).count() > 0 {
        let list = patch.annotations.entry(keys::MANAGED_ANNOTATIONS.into()).or_default().get_or_insert_default();
        let listed = pod.metadata.annotation(keys::MANAGED_ANNOTATIONS).unwrap_or_default().split(',');
        let kept: BTreeSet<_> = listed.filter(|key| on_set.contains_key(*key)).chain(list.split(',')).collect();
        *list = Vec::from_iter(kept).join(",");
    }

    let (mut revision, goal) = (rack.revision_of(node), rack.goal());
    if revision.version != goal.version {
        patch.labels.remove(keys::VERSION);
    }
    if revision.rendering == goal.rendering {
        revision.inputs = goal.inputs;
    }
    patch.annotations.extend(revision.stamps().map(|(key, value)| (key, Some(value))));

    // With this the StatefulSet counts the pod as updated.
    let is_current = matches!(rack.lag_of(node), None | Some(Lag::DnsName)) && rack.has_goal() && rack.is_observed();
    match rack.live.and_then(|set| set.status.as_ref()?.update_revision.as_deref()).filter(|_| is_current) {
        Some(hash) => patch.label(keys::REVISION, Some(hash)),
        None => patch,
    }
}

/// `lists` names the keys that came from the spec before.
fn toward(settings: &Settings, lists: &ObjectMeta, desired: ObjectMeta) -> MetadataPatch {
    let desired = with_managed_keys(desired);
    let changes = |list: &str, entries: Option<Strings>| {
        let former = lists.annotation(list).unwrap_or_default().split(',').map(|key| (key.to_owned(), None));
        former.chain(entries.into_iter().flatten().map(|(key, value)| (key, Some(value)))).collect()
    };
    let mut patch = MetadataPatch {
        labels: changes(keys::MANAGED_LABELS, desired.labels),
        annotations: changes(keys::MANAGED_ANNOTATIONS, desired.annotations),
    };
    patch.annotations.retain(|key, _| !settings.ignored_annotations.matches(key));
    patch
}
