//! Launching Cassandra, which never starts by itself: members together, new nodes one at a time.

use std::net::IpAddr;
use std::time::Duration;

use super::{missing_members, replace};
use crate::api::{StartFailure, keys};
use crate::model::record::NodeState;
use crate::model::{Datacenter, Metadata, MetadataPatch, Reason, Target};
use crate::plan::output::{Action, Plan, because};
use crate::plan::safety::conflicts::Request;
use crate::plan::safety::gate;
use crate::plan::snapshot::{Identity, Node, Nodes, Operation, Pod, Process, World};

/// When members start one by one, a start that takes longer no longer holds up the next.
const LONGEST_TURN: Duration = Duration::from_secs(600);
const PATIENCE_FOR_DATA_CHECK: Duration = Duration::from_secs(30);
const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(300);

/// The one node that is not a member and may run.
pub struct Bootstrap<'a> {
    pub node: &'a Node<'a>,
    /// It begins a new ring, as its own seed.
    pub founds: bool,
}

/// A replacement goes before a join, which would wait for it. `may_grow` is unset while other work comes first.
pub fn next_to_join<'a>(
    world: &World,
    dc: &Datacenter,
    nodes: &'a Nodes,
    may_grow: bool,
    plan: &mut Plan,
) -> Option<Bootstrap<'a>> {
    let members_in = |rack: &str| nodes.iter().filter(|node| node.rack == rack && node.is_member()).count();
    let outsiders = nodes.wanted().filter(|node| node.lost_member().is_some() || (may_grow && !node.is_member()));
    // The smallest rack goes first even if its pod is late, because unbalanced racks overload the smaller.
    let running = nodes.wanted().find(|node| node.may_be_joining());
    let node = running.or(outsiders
        .min_by_key(|node| (node.lost_member().is_none(), node.joining_from().is_none(), members_in(&node.rack))))?;
    let founds = node.lost_member().is_none() && !has_ring(world, node);
    if node.process != Process::Idle {
        return node.joining_from().map(|_| Bootstrap { node, founds });
    }
    // A replacement waits for every member that is down, unless another empty node is known to stand for it.
    let mut idle = nodes.wanted().filter(|node| node.process == Process::Idle);
    if idle.any(|node| missing_members::holds_back(world, dc, nodes, node, plan)) {
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    let (gate, reason, goal) = match node.lost_member() {
        Some(id) => (
            replace::may_start(world, nodes, node, id),
            Reason::VolumeLost,
            format!("lost the volume of member {id}, and waits to replace it"),
        ),
        None => {
            (if founds { Ok(()) } else { may_join(world, dc, nodes) }, Reason::WaitingToJoin, "waits to join".into())
        }
    };
    if let Err(cause) = gate {
        plan.report.about(node).wait(reason, format!("{} {goal}: {cause}", node.name));
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    if missing_members::awaits_consent(world, dc, nodes, node, plan) {
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    Some(Bootstrap { node, founds })
}

/// Whether there is any sign of a ring that this node did not begin itself.
fn has_ring(world: &World, node: &Node) -> bool {
    let other_claims = world.objects.claims.values().filter(|claim| {
        world.is_of_cluster(&claim.metadata) && node.claim.is_none_or(|own| own.metadata.name != claim.metadata.name)
    });
    let mut other_claims = other_claims.map(|claim| &claim.metadata);
    world.has_outside_seeds()
        || world.ring.endpoints().any(|endpoint| Some(endpoint.address) != node.address())
        || other_claims.any(|claim| claim.record().member().is_some() || claim.record().joining_from().is_some())
        || world.siblings.iter().chain([&world.manifest]).any(|manifest| !manifest.status.node_statuses.is_empty())
}

fn may_join(world: &World, dc: &Datacenter, nodes: &Nodes) -> Result<(), String> {
    gate::change_ring(world, nodes, Request::new(Operation::Join))?;
    let has_seed =
        world.ring.is_known() && world.objects.pods.values().any(|pod| pod.is_seed() && pod.ready_since.is_some());
    // Seeds elsewhere cannot be asked. Cassandra itself refuses to join a ring that is not whole.
    let relies_on_outside = world.has_outside_seeds() && !nodes.iter().any(Node::is_member);
    if has_seed || relies_on_outside {
        return Ok(());
    }
    Err(format!(
        "cluster {:?} has data and no seed that is up; start its other datacenters, or delete their claims to begin a new ring",
        dc.names.cluster
    ))
}

pub fn plan(world: &World, nodes: &Nodes, bootstrap: Option<&Bootstrap>, plan: &mut Plan) {
    let mut idle: Vec<_> = nodes.wanted().filter(|node| node.is_member() && node.process == Process::Idle).collect();
    idle.retain(|node| has_free_address(world, nodes, node, plan));
    if world.manifest.annotation(keys::ALLOW_PARALLEL_STARTS) == Some("false") {
        let last_start = world.manifest.status.last_server_node_started.as_ref();
        let one_is_starting = nodes.iter().any(|node| node.is_member() && node.process == Process::Starting)
            && last_start.is_none_or(|start| world.since(start.0) < LONGEST_TURN);
        // A seed has nobody to wait for, and the labels may be about to change.
        idle.retain(|node| {
            !one_is_starting && (node.pod.is_some_and(Pod::is_seed) || nodes.iter().any(|other| other.up))
        });
        idle.truncate(1);
    }
    let joining = bootstrap.map(|bootstrap| bootstrap.node).filter(|node| node.process == Process::Idle);
    let joining = joining.filter(|node| has_free_address(world, nodes, node, plan));
    let launched: Vec<_> = idle.into_iter().chain(joining).filter(|node| launch(world, node, plan)).collect();
    plan.report.status.start_failures.retain(|name, _| nodes.wanted().any(|node| node.name == *name && !node.up));
    for node in nodes.wanted().filter(|node| !node.up) {
        let launched = launched.iter().any(|other| other.name == node.name);
        explain(world, node, if launched { &Process::Starting } else { &node.process }, plan);
    }
    plan.report.status.failed_starts = plan.report.status.start_failures.keys().cloned().collect();
}

/// A node that starts at the address of a member which is gone erases that member from its peers' view of the ring, and
/// its ranges then pass to others without their data.
fn has_free_address(world: &World, nodes: &Nodes, node: &Node, plan: &mut Plan) -> bool {
    let worker = node.pod.and_then(|pod| pod.host_address);
    let is_here = |address: Option<IpAddr>| address.is_some() && [node.address(), worker].contains(&address);
    let others =
        nodes.iter().filter(|it| it.name != node.name && is_here(it.last_address) && !gate::disregards(world, it));
    let of_siblings = world
        .objects
        .claims
        .values()
        .map(|claim| &claim.metadata)
        .filter(|claim| !world.is_ours(claim) && is_here(claim.record().ring_address()));
    let of_siblings = of_siblings.filter_map(|claim| claim.record().lost_member());
    let mut lost = others.clone().filter_map(Node::lost_member).chain(of_siblings);
    if let Some(id) = lost.find(|id| !world.lists(keys::DISREGARD_NODES, id)) {
        let cause = format!("it has the address of the lost member {id}, which has to be replaced first");
        retry(world, node, &cause, "if it cannot get another, list that member in disregard-nodes", plan);
        return false;
    }
    let is_young = node.pod.and_then(Pod::last_change).is_some_and(|it| world.since(it) < PATIENCE_FOR_DATA_CHECK);
    if is_young && others.clone().any(|it| it.is_member() && matches!(it.process, Process::NoPod | Process::Pending)) {
        plan.recheck_within(Duration::from_secs(1));
        return false;
    }
    true
}

/// Returns whether it could.
fn launch(world: &World, node: &Node, plan: &mut Plan) -> bool {
    let (Some(pod), Some(claim), Some(address)) = (node.pod, node.claim, node.address()) else { return false };
    let joins = !node.is_member();
    // Both records precede the call, so that whoever looks next knows of the launch.
    if joins {
        let intent = MetadataPatch::default().joining_from(Some(address)).lost_member(node.lost_member());
        plan.patch(&node.name, claim, intent, "its node is about to join");
    }
    let launched = MetadataPatch::default().node_state(NodeState::Starting).launched_at_restart(pod.restarts);
    plan.patch(&node.name, pod, launched, "Cassandra is about to be launched");
    let role = match node.identity {
        Identity::Member(_) => "the member it was",
        Identity::LostVolume(_) => "a replacement",
        _ => "a new node",
    };
    // A member gets its own address too, in case its disk was wiped under the claim.
    let action = Action::Start { pod: Target::of(pod), joins, replacing: node.replace_address(world) };
    plan.add(
        &node.name,
        action,
        Some(Reason::StartingCassandra),
        format!("Start Cassandra in {} as {role}", node.name),
    );
    true
}

/// Says why a node is not up, and looks again as soon as that may change without a watch firing.
fn explain(world: &World, node: &Node, process: &Process, plan: &mut Plan) {
    let name = &node.name;
    if let Some(id) = node.lost_member().filter(|_| *process == Process::Running && node.joining_from().is_none()) {
        let message =
            format!("{name} lost the data of member {id} and runs as another node; run nodetool removenode {id}");
        return plan.report.stuck(Reason::VolumeLost, message);
    }
    if node.is_leaving() && matches!(process, Process::Running | Process::Unreachable(_)) {
        return;
    }
    let age = node.pod.and_then(Pod::last_change).map(|change| world.since(change)).unwrap_or_default();
    let soon = (age / 10).clamp(Duration::from_millis(200), Duration::from_secs(5));
    let report = &mut plan.report;
    match process {
        Process::NoPod => report.wait(
            Reason::WaitingForPods,
            format!("{name} does not exist yet; its StatefulSet's events tell if it cannot"),
        ),
        Process::Terminating => report.wait(Reason::WaitingForPods, format!("{name} is shutting down")),
        Process::Pending => match node.pod.and_then(|pod| pod.obstacle.as_deref()) {
            Some(obstacle) => report.stuck(Reason::PodCannotRun, format!("{name} cannot run: {obstacle}")),
            None => report.wait(Reason::WaitingForPods, format!("{name} is starting its containers")),
        },
        Process::Unreachable(cause) => {
            if node.pod.is_some_and(|pod| pod.ready_since.is_none()) && age < Duration::from_secs(60) {
                report.wait(Reason::WaitingForPods, format!("{name} is starting its containers"));
            } else {
                let remedy = "check the pod's log, network policies and managementApiAuth";
                report.stuck(Reason::NodeUnreachable, format!("{name}: {cause}; {remedy}"));
            }
            plan.recheck_within(soon);
        }
        Process::Idle if node.lost_member().is_some() => {
            report.wait_unless_explained(node, Reason::VolumeLost, format!("{name} lost the volume of a member"))
        }
        Process::Idle => {
            report.wait_unless_explained(node, Reason::WaitingForTurn, format!("{name} waits for its turn to start"))
        }
        Process::Starting | Process::Running => {
            let (reason, message) = match (
                node.is_member(),
                node.pod.is_some_and(|pod| pod.metadata.record().node_state() == Some(NodeState::Starting)),
            ) {
                (false, _) => (Reason::Joining, format!("{name} is joining the ring")),
                (true, starting) if starting || *process == Process::Starting => {
                    (Reason::Starting, format!("{name} is starting Cassandra"))
                }
                _ => (
                    Reason::NodeDown,
                    format!("{name} runs, but is not Ready or not seen up by its peers; if that lasts, delete the pod"),
                ),
            };
            report.wait_first(reason, message);
            // Readiness announces the end of a start; only a death has to be polled for.
            plan.recheck_within(if *process == Process::Running { soon } else { soon.max(Duration::from_secs(1)) });
        }
        Process::Dead(cause) if world.manifest.is_paused() => report
            .stuck(Reason::StartFailed, format!("{name}: {cause}; while paused, delete the pod to have it started")),
        Process::Dead(cause) if node.holds_deleted_volume() => report.stuck(
            Reason::StartFailed,
            format!("{name}: {cause}; it is left as it is, since its PVC has been deleted"),
        ),
        Process::Dead(cause) => retry(
            world,
            node,
            cause,
            "the cause is in its system.log, which container server-system-logger prints",
            plan,
        ),
    }
}

/// Replaces the pod of a dead node, after a wait that doubles with each failure and leaves time to read the log.
fn retry(world: &World, node: &Node, cause: &str, hint: &str, plan: &mut Plan) {
    let Some(pod) = node.pod.filter(|_| !node.holds_deleted_volume()) else { return };
    let (name, target, now) = (&node.name, Target::of(pod), plan.report.now());
    let failures = &mut plan.report.status.start_failures;
    let failure = failures.entry(name.clone()).or_insert(StartFailure {
        count: 0,
        last_time: now.clone(),
        pod_uid: String::new(),
    });
    if failure.pod_uid != target.uid {
        *failure = StartFailure { count: failure.count.saturating_add(1), last_time: now, pod_uid: target.uid.clone() };
    }
    let delay = FIRST_RETRY.saturating_mul(2u32.saturating_pow(failure.count.saturating_sub(1))).min(SLOWEST_RETRY);
    let waited = world.since(failure.last_time.0);
    let message = format!(
        "{name}: {cause} (failure {}); {hint}; trying again in a new pod after {} s",
        failure.count,
        delay.as_secs()
    );
    plan.report.about(node).stuck(Reason::StartFailed, message);
    match delay.checked_sub(waited) {
        Some(left) => plan.recheck_within(left),
        None => plan.add(
            name,
            Action::Delete(target),
            Some(Reason::DeletingStuckPod),
            because(format!("Recreate {name}"), cause),
        ),
    }
}
