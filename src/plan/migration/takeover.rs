//! Taking a datacenter over from cass-operator: what that knew is written down the way this operator keeps it, and then
//! planning goes on as for any other datacenter.

use std::collections::BTreeSet;
use std::time::Duration;

use k8s_openapi::api::apps::v1::StatefulSet;
use kube::api::ObjectMeta;
use serde_json::{Value, json};

use crate::api::keys;
use crate::model::record::{Leaving, NodeState};
use crate::model::revision::{APPARMOR, Revision, UNKNOWN};
use crate::model::ring::State;
use crate::model::{ConditionType, Datacenter, Metadata, MetadataPatch, Product, Reason, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::resources::pvcs;
use crate::plan::resources::racks::Rack;
use crate::plan::resources::template::Template;
use crate::plan::snapshot::{
    CassOperatorLease, Node, Nodes, Pod, Process, World, claim_templates, pod_metadata, set_spec,
};

pub fn stand_back(world: &World, cass_operator_lease: &CassOperatorLease, plan: &mut Plan) {
    let message = match cass_operator_lease {
        CassOperatorLease::Holds { namespace, holder, until } => {
            plan.recheck_within(until.duration_since(world.now).try_into().unwrap_or_default());
            format!(
                "Nothing is changed while cass-operator ({holder}) holds its Lease in namespace {namespace}, and for a \
                 minute after; scale its Deployment to zero, or take this namespace out of its WATCH_NAMESPACE"
            )
        }
        CassOperatorLease::Unread { namespace } => format!(
            "Nothing is changed while the Leases in namespace {namespace} cannot be read; grant that, or if \
             cass-operator is gone, unset the chart's cassOperatorNamespace"
        ),
    };
    plan.report.stand_back(Reason::CassOperatorRunning, message, true);
}

/// Whether the spec has an edit that cass-operator had not brought to this rack.
fn has_open_edit(world: &World, dc: &Datacenter, rack: &str) -> bool {
    let status = &world.manifest.status;
    // It sets the field only once the datacenter has been Ready.
    let observed = status.observed_generation.or((!status.node_statuses.is_empty()).then_some(1));
    observed.is_some_and(|observed| Some(observed) < world.manifest.metadata.generation)
        || (dc.spec.canary_upgrade && rack != dc.racks[0].name)
}

/// The template of a StatefulSet that cass-operator was the last to write, if this is one.
pub fn template(world: &World, dc: &Datacenter, rack: &str, live: &StatefulSet, fresh: &Template) -> Option<Template> {
    live.metadata.annotation(keys::RESOURCE_HASH)?;
    if has_open_edit(world, dc, rack) {
        let mut template = Template::with_spec(dc.settings, live, fresh, Template::spec_of(live));
        template.revision.inputs = UNKNOWN.into();
        template.revision.version = version(dc, &pod_metadata(live)).unwrap_or(template.revision.version);
        return Some(template);
    }
    let mut template = Template::assumed(dc.settings, live, fresh);
    let users = fresh.revision.triggers.clone().into_iter().filter(|(key, _)| !key.starts_with(keys::DOMAIN));
    template.revision.triggers.extend(users);
    Some(template)
}

/// Records the starts, joins and decommissions that are under way. Returns whether all else has to wait for that.
pub fn of_nodes(world: &World, nodes: &Nodes, plan: &mut Plan) -> bool {
    let mut is_news = false;
    let is_shrinking = [ConditionType::ScalingDown, ConditionType::Decommission]
        .into_iter()
        .any(|it| world.manifest.status.is_true(it));
    for node in nodes.iter() {
        let state = node.pod.and_then(|pod| pod.metadata.record().node_state()).unwrap_or(NodeState::ReadyToStart);
        let unrecorded = node.pod.filter(|pod| pod.metadata.record().launched_at_restart().is_none());
        let launched =
            unrecorded.filter(|_| state != NodeState::ReadyToStart && !node.up && node.process != Process::Terminating);
        let mut on_claim = MetadataPatch::default();
        if let Some(address) =
            launched.and_then(|pod| pod.address).filter(|_| state == NodeState::Starting && !node.is_member())
        {
            on_claim = on_claim.joining_from(Some(address));
        }
        // cass-operator labels the pod only after the call, and removes it before its claim.
        let is_on_its_way = is_shrinking && node.host_id().is_some_and(|id| has_set_out(world, id));
        if node.is_member() && !node.is_leaving() && (state == NodeState::Decommissioning || is_on_its_way) {
            on_claim = on_claim.leaving(Leaving::Requested);
        }
        if let Some(claim) = node.claim {
            is_news |= on_claim.changes(&claim.metadata);
            plan.patch(&node.name, claim, on_claim, "cass-operator had its node join or leave");
        }
        if let Some(pod) = launched {
            // A container that restarted after the start has lost Cassandra.
            let restarts = if state == NodeState::Starting { pod.restarts } else { 0 };
            let patch = MetadataPatch::default().launched_at_restart(restarts);
            is_news = true;
            plan.patch(&node.name, pod, patch, "cass-operator launched Cassandra in it");
        }
    }
    let is_blind = is_shrinking && !world.ring.is_known() && nodes.iter().any(|node| node.process == Process::Running);
    let waits = is_blind || is_news;
    if waits {
        plan.report.stand_back(
            Reason::TakingOver,
            "Finding out what cass-operator had begun on the nodes".into(),
            false,
        );
        plan.recheck_within(Duration::from_secs(1));
    }
    waits
}

fn has_set_out(world: &World, host_id: &str) -> bool {
    world.ring.has_seen_leave(host_id) || world.ring.member(host_id).is_some_and(|it| it.state == State::Changing)
}

/// Adopts the generated objects. Returns whether all else has to wait for that.
pub fn of_objects(world: &World, dc: &Datacenter, racks: &[Rack], nodes: &Nodes, plan: &mut Plan) -> bool {
    let is_theirs = |object: &ObjectMeta| {
        let is_seed_service = object.name() == dc.names.seed_service() && world.is_of_cluster(object);
        object.annotation(keys::RESOURCE_HASH).is_some()
            && object.deletion_timestamp.is_none()
            && (world.is_ours(object) || is_seed_service)
    };
    let mut targets = world.generated(is_theirs);
    let mut waits = !targets.is_empty();
    for rack in racks {
        match rack.live.filter(|set| is_theirs(&set.metadata)) {
            Some(set) => {
                targets.retain(|target| *target != Target::of(set));
                of_rack(world, dc, rack, set, nodes, plan);
            }
            None if rack.live.is_none() && world.is_inherited() => waits |= of_orphans(world, dc, rack, nodes, plan),
            None => {}
        }
    }
    targets.into_iter().for_each(|target| adopt(target, MetadataPatch::default(), plan));
    if waits {
        plan.report.stand_back(Reason::TakingOver, "Adopting the objects that cass-operator made".into(), false);
    }
    waits
}

fn adopt(target: Target, patch: MetadataPatch, plan: &mut Plan) {
    let patch = patch.annotation(keys::RESOURCE_HASH, None).annotation(keys::APPLIED_DIGEST, Some(UNKNOWN));
    let (lane, reason) = (lane(&target.name), format!("Take over {} {} from cass-operator", target.kind, target.name));
    plan.add(&lane, Action::Adopt(target, patch), Some(Reason::TookOverResource), reason);
}

fn lane(object: &str) -> String {
    format!("object {object}")
}

fn of_rack(world: &World, dc: &Datacenter, rack: &Rack, set: &StatefulSet, nodes: &Nodes, plan: &mut Plan) {
    let (name, lane) = (set.metadata.name(), lane(set.metadata.name()));
    if set_spec(set).update_strategy.as_ref().and_then(|it| it.type_.as_deref()) != Some("OnDelete") {
        // Until this is done, any change of the template makes Kubernetes restart every pod.
        let patch = json!({"spec": {"updateStrategy": {"type": "OnDelete", "rollingUpdate": null}}});
        let reason = format!("Update StatefulSet {name}: only the operator is to restart its pods");
        return plan.add(&lane, Action::Edit(Target::of(set), patch), None, reason);
    }
    if !rack.is_observed() {
        return;
    }
    let newest = set.status.as_ref().and_then(|status| status.update_revision.as_deref());
    for pod in nodes.of_rack(rack.name).filter_map(live_pod) {
        let mut patch = managed_keys(set, "/f:spec/f:template/f:metadata", &ObjectMeta::default());
        let mut revision = rack.applied.revision.clone();
        if pod.metadata.label(keys::REVISION) == newest {
            // Some releases did not pass the template's annotations on.
            let listed = revision
                .triggers
                .iter()
                .filter(|(key, _)| !key.starts_with(keys::DOMAIN) && !key.starts_with(APPARMOR));
            let missing = listed.filter(|(key, _)| pod.metadata.annotation(key).is_none());
            patch.annotations.extend(missing.map(|(key, value)| (key.clone(), Some(value.clone()))));
        } else {
            (revision.inputs, revision.rendering) = (UNKNOWN.into(), UNKNOWN.into());
        }
        stamp(&lane, dc, pod, revision, patch, plan);
    }
    for template in claim_templates(set) {
        for claim in pvcs::of_template(world, &rack.built, template) {
            plan.patch(&lane, claim, managed_keys(set, "/f:metadata", &template.metadata), "cass-operator made it");
        }
    }
    let record = rack.applied.record();
    adopt(Target::of(set), MetadataPatch::default().annotation(keys::APPLIED_TEMPLATE, Some(&record)), plan);
}

/// cass-operator was stopped between deleting a StatefulSet and making it again. Returns whether there are steps.
fn of_orphans(world: &World, dc: &Datacenter, rack: &Rack, nodes: &Nodes, plan: &mut Plan) -> bool {
    let mut revision = Revision { rendering: UNKNOWN.into(), ..rack.goal() };
    if has_open_edit(world, dc, rack.name) {
        revision.inputs = UNKNOWN.into();
    }
    let pods = nodes.of_rack(rack.name).filter_map(live_pod);
    let unstamped = pods.filter(|pod| pod.metadata.record().inputs_digest().is_none());
    unstamped.map(|pod| stamp(pod.metadata.name(), dc, pod, revision.clone(), MetadataPatch::default(), plan)).count()
        > 0
}

fn live_pod<'w>(node: &Node<'w>) -> Option<&'w Pod> {
    node.pod.filter(|_| node.process != Process::Terminating)
}

fn stamp(lane: &str, dc: &Datacenter, pod: &Pod, mut revision: Revision, mut patch: MetadataPatch, plan: &mut Plan) {
    if revision.inputs == UNKNOWN {
        revision.version = version(dc, &pod.metadata).unwrap_or(revision.version);
    }
    patch.annotations.extend(revision.stamps().map(|(key, value)| (key, Some(value))));
    plan.patch(lane, pod, patch, "cass-operator made it");
}

/// That of a pod or a pod template which may predate the spec.
fn version(dc: &Datacenter, pod: &ObjectMeta) -> Option<String> {
    let label = pod.label(keys::VERSION).filter(|label| Product::new(dc.product.kind, label).is_some())?;
    Some(format!("{}/{label}", dc.product.name()))
}

/// Lists as ours the keys that cass-operator owns in one place of the StatefulSet, and those of `template`.
fn managed_keys(set: &StatefulSet, place: &str, template: &ObjectMeta) -> MetadataPatch {
    let managers = set.metadata.managed_fields.iter().flatten();
    let theirs = managers.filter(|entry| entry.manager.as_deref() == Some(keys::CASS_OPERATOR_MANAGER));
    let owned: Vec<&Value> = theirs.filter_map(|entry| entry.fields_v1.as_ref()?.0.pointer(place)).collect();
    let list = |field: &str, listed: &Option<crate::api::Strings>| {
        let owned = owned.iter().filter_map(|metadata| metadata[field].as_object()).flat_map(|keys| keys.keys());
        let listed = listed.iter().flat_map(|entries| entries.keys().map(String::as_str));
        let all: BTreeSet<_> = owned.filter_map(|key| key.strip_prefix("f:")).chain(listed).collect();
        all.into_iter().map(String::from).collect::<Vec<_>>()
    };
    let (labels, annotations) = (list("f:labels", &template.labels), list("f:annotations", &template.annotations));
    MetadataPatch::default()
        .managed_labels(labels.iter().map(String::as_str))
        .managed_annotations(annotations.iter().map(String::as_str))
}

/// Whether the pod was yet to have its turn in a `rollingRestartRequested` that cass-operator had accepted.
pub fn awaits_restart(world: &World, node: &Node) -> bool {
    let status = &world.manifest.status;
    let created = live_pod(node).and_then(|pod| pod.metadata.creation_timestamp.as_ref());
    status.restart_request.is_none()
        && status.is_true(ConditionType::RollingRestart)
        && created.is_some_and(|created| Some(created) < status.last_rolling_restart.as_ref())
}
