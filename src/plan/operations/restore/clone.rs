//! `spec.cloneFrom`: a restore into a datacenter that has no volumes yet. A pod without a node looks the backup up, and
//! only when that fits is the restore recorded and the first StatefulSet made. The PVCs then show that it is served.

use std::collections::BTreeMap;
use std::time::Duration;

use k8s_openapi::api::apps::v1::StatefulSet;
use kube::ResourceExt;

use super::{pods, progress};
use crate::api::{BackupStatus, Mapping, Problem, keys};
use crate::build::{self, Object};
use crate::model::clone::{self, CloneSource};
use crate::model::names::dns_label;
use crate::model::restore::{self, Cloning, Phase, Restore, Restores};
use crate::model::{ConditionType, Datacenter, MedusaError, Metadata, Reason, Target, digest, secret_problems};
use crate::plan::output::{Action, Plan, because};
use crate::plan::resources::objects;
use crate::plan::snapshot::{Lookup, Node, Nodes, World};

const FIELD: &str = "spec.cloneFrom";
const LANE: &str = "clone";
/// The lookup pod is not watched.
const POLL: Duration = Duration::from_secs(1);

/// The source, if its backup has yet to be checked. Until the nodes start, a new request begins again.
fn unchecked<'a>(world: &World, dc: &'a Datacenter, nodes: &Nodes) -> Option<&'a CloneSource<'a>> {
    dc.clone_source.as_ref().filter(|source| match &world.restores.active {
        None => !nodes.iter().any(Node::has_place),
        Some(Restore { phase: Phase::Starting, .. } | Restore { cloning: None, .. }) => false,
        Some(Restore { cloning: Some(begun), .. }) => begun.request != request(dc, source),
    })
}

/// The record outlives a datacenter, so it can be of an earlier one with this name.
fn own_mark<'w>(world: &'w World, dc: &Datacenter) -> Option<&'w String> {
    let mark = &world.restores.active.as_ref()?.cloning.as_ref()?.mark;
    mark.starts_with(&dc.manifest.uid().unwrap_or_default()).then_some(mark)
}

fn request(dc: &Datacenter, source: &CloneSource) -> String {
    digest(&(source.spec, &dc.manifest.metadata.uid, dc.manifest.annotation(keys::RETRY_ROLLOUT)))
}

/// These hold only until it is served, since the field may stay while the cluster changes.
pub fn problems(world: &World, dc: &Datacenter, nodes: &Nodes) -> Vec<Problem> {
    let is_cloning = world.restores.is_cloning();
    let Some(source) = unchecked(world, dc, nodes).or(dc.clone_source.as_ref().filter(|_| is_cloning)) else {
        let message = format!(
            "was removed before the nodes had started; put it back, or delete the datacenter, its PVCs and ConfigMap {}",
            dc.names.restore_config()
        );
        return Vec::from_iter(is_cloning.then(|| Problem::new(FIELD, message)));
    };
    let mut problems = secret_problems(clone::secrets(source.spec), &world.secrets);
    let mut refuse = |field: &str, message: String| problems.push(Problem::new(field, message));
    if !dc.settings.medusa_controllers {
        refuse(FIELD, "needs the operator's part in Medusa; install the chart with medusa.enabled=true".into());
    }
    let is_starting = world.restores.in_phase(Phase::Starting).is_some();
    // Its nodes would bring the source's tokens into that ring.
    if !is_starting && (!world.siblings.is_empty() || world.has_outside_seeds() || dc.spec.rebuild.is_some()) {
        let message = "begins a cluster; use a clusterName that no other datacenter has, and no seeds or rebuild";
        refuse(FIELD, message.into());
    }
    let secret = world.secrets.get(&dc.names.clone_secret()).map(|it| &it.metadata);
    let claim = nodes.iter().find_map(|node| node.claim);
    if let Some(claim) = claim.filter(|_| !is_starting && own_mark(world, dc).is_none()) {
        let remedy = match is_cloning || secret.is_some_and(|it| world.is_ours(it)) {
            true => "a clone may have filled it in part, so delete the datacenter and its PVCs",
            false => "remove this field to keep it, or else delete the datacenter and its PVCs first",
        };
        refuse(FIELD, format!("would overwrite PVC {}; {remedy}", claim.name_any()));
    }
    let secret = secret.filter(|it| !world.is_ours(it));
    let pod = world.lookup.as_ref().map(|it| &it.pod.metadata).filter(|it| !world.owns(it));
    for (kind, taken) in [("Secret", secret), ("pod", pod)].into_iter().filter_map(|(kind, it)| Some((kind, it?))) {
        refuse("metadata.name", format!("the derived name {:?} collides with a {kind}; rename either", taken.name()));
    }
    problems
}

/// Returns whether the StatefulSets may be made.
pub fn plan(world: &World, dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) -> bool {
    let to_check = unchecked(world, dc, nodes);
    let has_leftovers = to_check.is_none() && remove_lookup(world, plan);
    let Some(source) = to_check.or(dc.clone_source.as_ref().filter(|_| world.restores.is_cloning())) else {
        finish(world, dc, nodes, has_leftovers, plan);
        return true;
    };
    plan.report.set_activity(ConditionType::Cloning, Some(format!("From backup {}", source.spec.backup)));
    let secret = Object::from(build::clone::secret(dc, source, &world.secrets));
    let has_secret = objects::keep(world, dc, LANE, objects::stamped(dc, secret), plan);
    if to_check.is_none() {
        return true;
    }
    plan.report.wait(Reason::Cloning, format!("Pod {} looks up backup {}", dc.names.lookup_pod(), source.spec.backup));
    let found = has_secret.then(|| look_up(world, dc, source, plan)).flatten();
    match found.map(|backup| fit(dc, source, nodes, backup)) {
        Some(Ok(mapping)) => begin(world, dc, source, mapping, plan),
        Some(Err(cause)) => plan
            .report
            .problems
            .push(Problem::new(format!("{FIELD}.backup"), format!("{:?} {cause}", source.spec.backup))),
        None => plan.recheck_within(POLL),
    }
    false
}

/// `None` until the pod has answered, and then the backup if storage has it.
fn look_up<'w>(
    world: &'w World,
    dc: &Datacenter,
    source: &CloneSource,
    plan: &mut Plan,
) -> Option<Option<&'w BackupStatus>> {
    // Medusa reads its settings once, so the pod stands for one version of the Secret.
    let mut pod = build::clone::lookup_pod(dc, source);
    let inputs = digest(&(&pod, &world.secrets.get(&dc.names.clone_secret())?.metadata.resource_version));
    let Some(Lookup { pod: live, answer }) = &world.lookup else {
        pod.annotations_mut().insert(keys::APPLIED_DIGEST.into(), inputs);
        let what = because(format!("Create pod {}", pod.name_any()), "it looks up the backup to clone");
        plan.add(LANE, Action::CreateLookup(pod.into()), Some(Reason::CreatedResource), what);
        return None;
    };
    if live.metadata.annotation(keys::APPLIED_DIGEST) != Some(&inputs) {
        remove_lookup(world, plan);
        return None;
    }
    let name = live.metadata.name();
    match (answer, &live.obstacle) {
        (Some(Ok(found)), _) => return Some(found.as_ref().map(|backup| &backup.status)),
        (Some(Err(MedusaError::Status(_))), _) => {
            let remedy = format!("check {FIELD}.storage, and for the cause see kubectl logs {name}");
            plan.report.stuck(Reason::CloneFailed, format!("Medusa cannot read the source's storage; {remedy}"));
        }
        (_, Some(cause)) => plan.report.stuck(Reason::PodCannotRun, format!("{name} cannot run: {cause}")),
        _ => {}
    }
    None
}

/// Which node of the backup each pod gets. The error goes on from the backup's name.
fn fit(dc: &Datacenter, source: &CloneSource, nodes: &Nodes, backup: Option<&BackupStatus>) -> Result<Mapping, String> {
    let backup = backup.ok_or("is not in that storage; check the name, bucket and prefix")?;
    let mapping = restore::mapping(backup, &dc.names.datacenter, &pods(dc, nodes))?;
    // Cassandra keeps two clusters apart by their names alone, and a pod can get the address that another once had.
    let prefix = format!("{}-", dc.names.prefix);
    let node = backup.nodes.iter().find(|node| node.host.starts_with(&prefix)).map(|it| format!("node {}", it.host));
    // Without reverse DNS, Medusa knows a node by its address.
    let folder = source.storage.get("prefix").filter(|it| dns_label(it) == dns_label(&dc.manifest.cluster_name));
    let sign = node.or(folder.map(|it| format!("prefix {it}")));
    if let Some(sign) = sign.filter(|_| !dc.manifest.is_set(keys::BYPASS_VALIDATIONS)) {
        return Err(format!(
            "has the {sign}, so its cluster may have this name, and the two would merge; choose another clusterName \
             or, if that cluster is gone for good, set the annotation {}",
            keys::BYPASS_VALIDATIONS
        ));
    }
    let configured = build::startup(dc).and_then(|startup| startup.num_tokens());
    let mut counts = backup.nodes.iter().map(|node| node.tokens.len()).filter(|count| *count > 0);
    if let Some(count) = counts.find(|count| configured.is_some_and(|it| it != *count)) {
        return Err(format!("has {count} tokens on a node; set {}.cassandra-yaml.num_tokens to that", dc.config.field));
    }
    // In place, the nodes would get the source's host IDs, and call its peers.
    Ok(Mapping { in_place: false, ..mapping })
}

fn begin(world: &World, dc: &Datacenter, source: &CloneSource, mapping: Mapping, plan: &mut Plan) {
    let (uid, now) = (dc.manifest.uid().unwrap_or_default(), world.now.as_millisecond());
    let mark = own_mark(world, dc).cloned().unwrap_or(format!("{uid}-{now}"));
    let restore = Restore {
        job: FIELD.into(),
        job_uid: format!("clone-{now}"),
        backup: source.spec.backup.clone(),
        mapping,
        attempt: 1,
        phase: if world.has_stateful_sets() { Phase::Stopping } else { Phase::Restoring },
        touched: true,
        restored: BTreeMap::new(),
        cloning: Some(Cloning { request: request(dc, source), verifies: source.spec.verify, mark }),
    };
    progress::save(world, dc, &Restores { active: Some(restore), ..world.restores.clone() }, plan);
}

/// Returns whether the pod is still there.
fn remove_lookup(world: &World, plan: &mut Plan) -> bool {
    let Some(pod) = world.lookup.as_ref().map(|it| &*it.pod).filter(|pod| world.owns(&pod.metadata)) else {
        return false;
    };
    if pod.metadata.deletion_timestamp.is_none() {
        plan.add(LANE, Action::DeleteLookup(Target::of(pod)), None, format!("Delete pod {}", pod.name_any()));
    }
    true
}

fn finish(world: &World, dc: &Datacenter, nodes: &Nodes, has_lookup: bool, plan: &mut Plan) {
    let secret = world.secrets.get(&dc.names.clone_secret()).filter(|it| world.is_ours(&it.metadata));
    if let Some(secret) = secret.filter(|it| it.metadata.deletion_timestamp.is_none()) {
        let what = because(format!("Delete Secret {}", secret.name_any()), "the source is no longer read");
        plan.add(LANE, Action::Delete(Target::of(&**secret)), Some(Reason::DeletedResource), what);
    }
    if has_lookup || secret.is_some() {
        plan.report.wait(Reason::Deleting, "What the clone needed is being removed".into());
        plan.recheck_within(POLL);
    } else if world.manifest.status.is_true(ConditionType::Cloning) {
        plan.report.set_activity(ConditionType::Cloning, None);
    }
    let was_restored =
        world.restores.active.is_some() || nodes.iter().any(|node| node.record().restore_key().is_some());
    if dc.clone_source.is_some() && !was_restored {
        let message = "has no effect on a datacenter that has nodes; remove it, and use a MedusaRestoreJob";
        plan.report.status.warnings.push(Problem::new(FIELD, message).to_string());
    }
}

pub fn with_restorer(world: &World, dc: &Datacenter, mut set: StatefulSet) -> StatefulSet {
    let pod = set.spec.as_mut().and_then(|spec| spec.template.spec.as_mut());
    if let Some((source, pod)) = dc.clone_source.as_ref().filter(|_| world.restores.is_cloning()).zip(pod) {
        build::clone::add_restorer(dc, source, pod);
    }
    set
}
