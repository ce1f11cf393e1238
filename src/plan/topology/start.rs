//! Launching Cassandra, which never starts by itself: members together, and new nodes as they are admitted.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use kube::api::ObjectMeta;

use super::not_up::{explain, report_earlier_failures, retry};
use super::{first_start, missing_members, replace, tokens};
use crate::api::keys;
use crate::model::record::{NodeState, StreamReset};
use crate::model::ring::{Profile, RESET_STREAMS, State};
use crate::model::{Datacenter, Metadata, MetadataPatch, Names, Reason, Target};
use crate::plan::output::{Action, Plan};
use crate::plan::safety::conflicts::Request;
use crate::plan::safety::gate;
use crate::plan::snapshot::{Identity, Node, Nodes, Operation, Pod, Process, World};

/// When members start one by one, a start that takes longer no longer holds up the next.
const LONGEST_TURN: Duration = Duration::from_secs(600);
const PATIENCE_FOR_DATA_CHECK: Duration = Duration::from_secs(30);

/// The nodes that are not members and may run.
#[derive(Default)]
pub struct Joins<'a> {
    /// It begins a new ring, as its own seed.
    pub founder: Option<&'a Node<'a>>,
    /// Those that are to be launched now, each with its tokens if they are planned.
    pub launches: Vec<(&'a Node<'a>, Vec<i64>)>,
    pub skip_bootstrap: bool,
}

/// `may_grow` is unset while other work comes first.
pub fn joins<'a>(world: &World, dc: &Datacenter, nodes: &'a Nodes, may_grow: bool, plan: &mut Plan) -> Joins<'a> {
    let together = may_grow.then(|| first_start::plan(world, dc, nodes, plan)).flatten();
    together.or_else(|| next_to_join(world, dc, nodes, may_grow, plan)).unwrap_or_default()
}

/// One node, which bootstraps. A replacement goes before a join, which would wait for it.
fn next_to_join<'a>(
    world: &World,
    dc: &Datacenter,
    nodes: &'a Nodes,
    may_grow: bool,
    plan: &mut Plan,
) -> Option<Joins<'a>> {
    let racks = nodes.chunk_by(|a, b| a.rack == b.rack);
    let members: BTreeMap<_, _> =
        racks.map(|rack| (&rack[0].rack, rack.iter().filter(|node| node.is_member()).count())).collect();
    let outsiders = nodes.wanted().filter(|node| node.lost_member().is_some() || (may_grow && !node.is_member()));
    // The smallest rack goes first even if its pod is late, because unbalanced racks overload the smaller.
    let running = nodes.wanted().find(|node| node.may_be_joining());
    let next = running.or(outsiders
        .min_by_key(|node| (node.lost_member().is_none(), node.joining_from().is_none(), members.get(&node.rack))));
    let founds = next.is_some_and(|node| node.lost_member().is_none() && !has_ring(world, nodes, node));
    let founder = next.filter(|_| founds);
    if let Some(node) = next.filter(|node| node.process != Process::Idle) {
        return node.joining_from().map(|_| Joins { founder, ..Default::default() });
    }
    // Replacements and restarts wait for every member that is down, unless an empty node is known to stand for it.
    let mut idle = nodes.wanted().filter(|node| node.process == Process::Idle);
    if idle.any(|node| missing_members::holds_back(world, dc, nodes, node, plan)) {
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    let node = next?;
    // If a crash left two PVCs that are only about to join, neither node would be known to have founded the ring.
    if nodes.iter().any(|other| other.is_member() && other.record().joining_from().is_some()) {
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
            let gate =
                if founds { Ok(()) } else { may_join(world, dc, nodes).and_then(|()| Ok(gate::take_turn(world)?)) };
            (gate, Reason::WaitingToJoin, "waits to join".into())
        }
    };
    if let Err(cause) = gate.and_then(|()| Ok(gate::same_version(world, node)?)) {
        plan.report.about(node).wait(reason, format!("{} {goal}: {cause}", node.name));
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    if missing_members::awaits_consent(world, dc, nodes, node, plan) {
        plan.recheck_within(Duration::from_secs(1));
        return None;
    }
    Some(Joins { founder, launches: vec![(node, tokens::for_bootstrap(world, dc, node))], skip_bootstrap: false })
}

/// Whether there is any sign of a ring that this node did not begin itself. Of nodes that set out together, the first
/// is the founder.
pub(super) fn has_ring(world: &World, nodes: &Nodes, node: &Node) -> bool {
    let is_own = |claim: &ObjectMeta| node.claim.is_some_and(|own| own.metadata.name == claim.name);
    let mut other_claims = world.objects.claims.values().map(|claim| &claim.metadata);
    let is_sign = |claim: &ObjectMeta| {
        claim.record().member().is_some() || (claim.record().joining_from().is_some() && !world.is_ours(claim))
    };
    world.has_outside_seeds()
        || world.ring.endpoints().any(|endpoint| Some(endpoint.address) != node.address())
        || other_claims.any(|claim| is_sign(claim) && world.is_of_cluster(claim) && !is_own(claim))
        || nodes.iter().find(|it| it.record().joining_from().is_some()).is_some_and(|first| first.name != node.name)
        || world.siblings.iter().chain([&world.manifest]).any(|manifest| !manifest.status.node_statuses.is_empty())
}

pub(super) fn may_join(world: &World, dc: &Datacenter, nodes: &Nodes) -> Result<(), String> {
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

pub fn plan(world: &World, names: &Names, nodes: &Nodes, joins: &Joins, plan: &mut Plan) {
    let mut idle: Vec<_> = nodes.wanted().filter(|node| node.is_member() && node.process == Process::Idle).collect();
    idle.retain(|node| has_free_address(world, nodes, node, plan));
    // A node that was restored from another remembers no peer, so the seed Service has to name one first.
    let has_seed = world.objects.pods.values().any(|pod| pod.is_seed());
    idle.retain(|node| has_seed || !node.awaits_host_id());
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
    let joining = joins.launches.iter().filter(|(node, _)| has_free_address(world, nodes, node, plan));
    let mut launched: Vec<_> = idle.into_iter().map(|node| (node, vec![])).chain(joining.cloned()).collect();
    launched.retain(|(node, tokens)| launch(world, node, profile(world, names, node, tokens, joins), plan));
    plan.report.status.start_failures.retain(|name, _| nodes.wanted().any(|node| node.name == *name && !node.up));
    for node in nodes.wanted().filter(|node| !node.up) {
        let launched = launched.iter().any(|(other, _)| other.name == node.name);
        explain(world, node, if launched { &Process::Starting } else { &node.process }, plan);
        report_earlier_failures(node, &mut plan.report);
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

/// The node's tokens, and the JVM options without which Cassandra would refuse to stream to it, if it needs any.
fn profile(world: &World, names: &Names, node: &Node, tokens: &[i64], joins: &Joins) -> Option<Profile> {
    let mut jvm_options = Vec::new();
    // Skipping the ranges that an interrupted join or an earlier rebuild brought would be quicker, and would leave the
    // node without the writes that came in between.
    let may_stream = if node.is_member() { world.is_rebuilding() } else { joins.founder.is_none() };
    if may_stream && node.pod?.needs_stream_reset() {
        jvm_options.push(format!("-D{RESET_STREAMS}=true"));
    }
    // The gate has found that decommission stalled, and holds it until the replacement is through.
    if node.lost_member().is_some() && world.ring.endpoints().any(|it| it.state == State::Changing) {
        jvm_options.push("-Dcassandra.consistent.simultaneousmoves.allow=true".into());
    }
    let (cluster, datacenter, rack) = (names.cluster.clone(), names.datacenter.clone(), node.rack.clone());
    let (tokens, skips_bootstrap) = (tokens.to_vec(), joins.skip_bootstrap && !node.is_member());
    let is_needed = !jvm_options.is_empty() || !tokens.is_empty();
    is_needed.then_some(Profile { cluster, datacenter, rack, jvm_options, tokens, skips_bootstrap })
}

/// Returns whether it could.
fn launch(world: &World, node: &Node, profile: Option<Profile>, plan: &mut Plan) -> bool {
    let (Some(pod), Some(claim), Some(address)) = (node.pod, node.claim, node.address()) else { return false };
    let joins = !node.is_member();
    // Both records precede the call, so that whoever looks next knows of the launch.
    if joins {
        let intent = MetadataPatch::default().joining_from(Some(address)).lost_member(node.lost_member());
        plan.patch(&node.name, claim, intent, "its node is about to join");
    }
    let launched = MetadataPatch::default().node_state(NodeState::Starting).launched_at_restart(pod.restarts);
    let resets_streams = profile.iter().flat_map(|it| &it.jvm_options).any(|option| option.contains(RESET_STREAMS));
    let launched = launched.join_idle(None).stream_reset(resets_streams.then_some(StreamReset::On));
    plan.patch(&node.name, pod, launched, "Cassandra is about to be launched");
    let role = match node.identity {
        Identity::Member(_) => "the member it was",
        Identity::LostVolume(_) => "a replacement",
        _ => "a new node",
    };
    // A member gets its own address too, in case its disk was wiped under the claim.
    let action = Action::Start { pod: Target::of(pod), joins, replacing: node.replace_address(world), profile };
    plan.add(
        &node.name,
        action,
        Some(Reason::StartingCassandra),
        format!("Start Cassandra in {} as {role}", node.name),
    );
    true
}
