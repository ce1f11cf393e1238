//! The `repair` command: one range of one keyspace at a time, with the position in status.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::{Halt, Run, Step, node_job};
use crate::api::{CassandraTask, NodeStatus, PodProgress, RepairProgress, non_empty};
use crate::clients::kubernetes::Error;
use crate::clients::{self, ManagementApi};
use crate::controllers::datacenter::probe::management_api;
use crate::model::ring::{Range, Replication};
use crate::plan::snapshot::{Probe, World};

/// Most ranges are small, and waiting for the next pass would take longer than repairing one.
const QUICK_LOOKS: [u64; 4] = [0, 50, 200, 500];
/// The position is stored after each pass, so a crash repeats at most this much work.
const LONGEST_PASS: Duration = Duration::from_secs(3);

impl From<clients::Error> for Halt {
    fn from(error: clients::Error) -> Self {
        Error::from(error).into()
    }
}

pub async fn advance(run: &mut Run<CassandraTask>, world: &World) -> Step<String> {
    let mut answering = world.objects.pods.iter().filter(|(name, _)| world.probes.get(*name) == Some(&Probe::Answers));
    let api = answering.find_map(|(_, pod)| management_api(world, pod).ok());
    let api = api.ok_or(Halt::Wait("Waiting", "no node is up".into()))?;
    let mut progress = match run.status.repair.clone() {
        Some(progress) => progress,
        None => RepairProgress {
            keyspaces: keyspaces(&api, &run.job.spec.arguments().keyspace_name).await?,
            ..Default::default()
        },
    };
    let outcome = step(run, world, &api, &mut progress).await;
    run.status.repair = Some(progress.clone());
    outcome?;
    let failure =
        progress.error.map(|cause| format!("{} ranges were not repaired, such as {cause}", progress.failed_ranges));
    run.status.pod_statuses.values_mut().for_each(|pod| node_job::end(pod, failure.clone()));
    failure.map_or(Ok("Every range was repaired".into()), |cause| Err(Halt::Fail(cause)))
}

async fn keyspaces(api: &ManagementApi, chosen: &Option<String>) -> Step<Vec<String>> {
    let all = api.keyspaces().await?;
    if let Some(name) = non_empty(chosen) {
        let unknown =
            || Halt::Fail(format!("spec.jobs[0].args.keyspace_name: there is no keyspace {name:?}; name one"));
        return all.iter().any(|it| it == name).then(|| vec![name.into()]).ok_or_else(unknown);
    }
    let mut replicated = Vec::new();
    for keyspace in all {
        if api.replication(&keyspace).await? != Replication::Other {
            replicated.push(keyspace);
        }
    }
    Ok(replicated)
}

/// Succeeds when no keyspace is left.
async fn step(run: &Run<CassandraTask>, world: &World, api: &ManagementApi, progress: &mut RepairProgress) -> Step<()> {
    let began = Instant::now();
    while let Some(keyspace) = progress.keyspaces.first().cloned() {
        let ranges = match api.ranges(&keyspace).await {
            Err(clients::Error::Status(404)) if !api.keyspaces().await?.contains(&keyspace) => vec![],
            Err(clients::Error::Status(404)) => {
                return Err(Halt::Fail("this management API cannot list ranges; use a newer image".into()));
            }
            ranges => ranges?,
        };
        // A range whose replicas cannot be told would be passed over as another datacenter's.
        let is_known = |address: &IpAddr| world.ring.endpoints().any(|it| it.broadcast_address == *address);
        // So would the ranges of a node whose host ID in status is out of date, as just after its replacement.
        let status = &world.manifest.status;
        let is_member = |node: &NodeStatus| node.host_id.as_ref().is_some_and(|id| world.ring.member(id).is_some());
        let is_current = !status.node_statuses.is_empty() && status.node_statuses.values().all(is_member);
        if !status.is_true("Initialized")
            || !is_current
            || !ranges.iter().flat_map(|range| &range.replicas).all(is_known)
        {
            return Err(Halt::Wait("Waiting", "the ring and the datacenter's status have yet to agree".into()));
        }
        let ranges: Vec<_> = ranges
            .iter()
            .filter(|range| range.replicas.len() > 1)
            .filter_map(|it| Some((it, coordinator(run, world, it)?)))
            .collect();
        let last = progress.last_token.as_ref().and_then(|token| token.parse::<i64>().ok());
        let done = ranges.partition_point(|(range, _)| Some(range.end) <= last);
        (progress.ranges, progress.ranges_done) = (ranges.len() as i64, done as i64);
        for (range, pod) in &ranges[done..] {
            let state = match began.elapsed() {
                spent if spent > LONGEST_PASS => Err("it is about to begin".into()),
                _ => repair(run, world, &keyspace, range, pod, progress).await,
            };
            let position = format!("Keyspace {keyspace}, range {} of {}", progress.ranges_done + 1, ranges.len());
            state.map_err(|state| Halt::Wait("Running", format!("{position}: {state}")))?;
            progress.ranges_done += 1;
        }
        progress.keyspaces.remove(0);
        progress.last_token = None;
    }
    Ok(())
}

/// One of the task's pods that holds the range. It is found by host ID, so that a pod which is down still counts.
fn coordinator<'w>(run: &Run<CassandraTask>, world: &'w World, range: &Range) -> Option<&'w str> {
    let arguments = run.job.spec.arguments();
    let is_aimed = non_empty(&arguments.pod_name).or(non_empty(&arguments.rack)).is_some();
    let members = world
        .manifest
        .status
        .node_statuses
        .iter()
        .filter(|(pod, _)| !is_aimed || run.status.pod_statuses.contains_key(*pod));
    let mut holders = members.filter(|(_, node)| {
        world
            .ring
            .endpoints()
            .any(|it| node.host_id.as_ref() == Some(&it.host_id) && range.replicas.contains(&it.broadcast_address))
    });
    holders.next().map(|(pod, _)| pod.as_str())
}

/// Returns what is waited for unless the range is dealt with.
async fn repair(
    run: &Run<CassandraTask>,
    world: &World,
    keyspace: &str,
    range: &Range,
    pod: &str,
    progress: &mut RepairProgress,
) -> Result<(), String> {
    let name = format!("{keyspace} ({}, {}]", range.start, range.end);
    if progress.pod != pod || progress.range != name {
        (progress.pod, progress.range, progress.job) = (pod.into(), name, PodProgress::default());
    }
    let (spec, tables) = (&run.job.spec, &run.job.spec.arguments().tables);
    let down = world.ring.unsettled().find(|it| range.replicas.contains(&it.broadcast_address));
    let mut state = Ok(());
    for pause in QUICK_LOOKS {
        if let Some(replica) = down.filter(|_| progress.job.job_id.is_none()) {
            return Err(format!("its replica at {} is not up", replica.address));
        }
        tokio::time::sleep(Duration::from_millis(pause)).await;
        let begin = |api: ManagementApi| async move { api.repair(keyspace, tables, range).await.map(Some) };
        state = node_job::advance(world, spec, pod, &mut progress.job, begin).await;
        // A failure is tried again only after another look at the ring.
        if progress.job.is_over() || progress.job.job_id.is_none() {
            break;
        }
    }
    state?;
    if let Some(cause) = std::mem::take(&mut progress.job).error {
        (progress.failed_ranges, progress.error) =
            (progress.failed_ranges + 1, Some(format!("{}: {cause}", progress.range)));
    }
    progress.last_token = Some(range.end.to_string());
    Ok(())
}
