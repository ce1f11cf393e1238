//! `CassandraTask`.

use futures::future::join_all;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use kube::ResourceExt;

use super::{Halt, Run, Step, Work, describe, is_final, node_job, now, refuse_repeat, repair};
use crate::api::{CassandraTask, Condition, Job, PodProgress, TaskSpec, keys, non_empty};
use crate::clients::{ManagementApi, Operation};
use crate::model::Metadata;
use crate::model::names::{data_claim, split_ordinal};
use crate::model::ring::State;
use crate::plan::operations::served_jobs;
use crate::plan::safety::second_copy::only_copy_refusal;
use crate::plan::snapshot::{PodFacts, World};

const DEFAULT_LIFETIME: i64 = 24 * 3600;

impl Work for CassandraTask {
    async fn advance(run: &mut Run<Self>) -> Step<String> {
        if run.job.is_edited() {
            return Err(Halt::Fail("spec: was edited after the task began; create a new task instead".into()));
        }
        check(&run.job.spec, run.namespace().name).map_err(|cause| Halt::Fail(format!("spec.{cause}")))?;
        if let Some(time) = run.job.spec.scheduled_time.as_ref().filter(|time| time.0 > Timestamp::now()) {
            return Err(Halt::Until(time.0));
        }
        let world = run.world().await?;
        if is_inherited(run) {
            take_over(run, &world)?;
        }
        if run.status.start_time.is_none() {
            begin(run, &world)?;
            return Err(Halt::Wait("Running", "It has begun".into()));
        }
        if run.status.job.is_none() {
            // An earlier release began it, so its pods may have been chosen for another job.
            let mut earlier = std::mem::take(&mut run.status.pod_statuses);
            let chosen = choose_pods(run, &world);
            earlier.retain(|pod, _| chosen.is_err() || run.status.pod_statuses.contains_key(pod));
            run.status.pod_statuses = earlier;
            chosen?;
        }
        let members = &world.manifest.status.node_statuses;
        if world.manifest.status.is_true("Initialized") {
            run.status.pod_statuses.retain(|pod, progress| {
                progress.is_over() || members.contains_key(pod) || world.objects.pods.contains_key(pod)
            });
        }
        match run.job.spec.command() {
            "refresh" => return refresh(&world),
            "repair" if is_changing(&world) => return Err(Halt::Wait("Waiting", "the ring has yet to settle".into())),
            "repair" => return repair::advance(run, &world).await,
            _ if run.job.spec.is_planned() => follow_planner(run, &world)?,
            _ => run_on_nodes(run, &world).await?,
        }
        let mut failures = run.status.pod_statuses.iter().filter(|(_, progress)| progress.status == PodProgress::ERROR);
        match failures.next() {
            Some((pod, progress)) => {
                Err(Halt::Fail(format!("it failed in {pod}: {}", progress.error.as_deref().unwrap_or_default())))
            }
            None => Ok(format!("It succeeded in every pod ({})", run.status.pod_statuses.len())),
        }
    }

    fn conclude(run: &mut Run<Self>, outcome: &Step<String>) {
        let generation = run.job.metadata.generation.filter(|_| !is_inherited(run));
        let (status, (reason, message)) = (&mut run.status, describe(outcome));
        let is_running = status.start_time.is_some() && !is_final(outcome);
        for (kind, holds) in
            [("Complete", reason == "Complete"), ("Failed", reason == "Failed"), ("Running", is_running)]
        {
            Condition::new(kind, holds, reason, &message, generation).put(&mut status.conditions, now());
        }
        let count = |state| status.pod_statuses.values().filter(|progress| progress.status == state).count() as i64;
        (status.active, status.succeeded, status.failed) =
            (is_running.into(), count(PodProgress::COMPLETED), count(PodProgress::ERROR));
        status.completion_time = is_final(outcome).then(now);
    }

    fn concerns_planner(&self) -> bool {
        self.spec.is_planned() || self.status.is_none() || self.is_finished()
    }

    fn expiry(&self) -> Option<Timestamp> {
        // GitOps would create a deleted task again, and so wipe the node every day.
        let default = if self.spec.command() == "replacenode" { 0 } else { DEFAULT_LIFETIME };
        let seconds = Some(self.spec.ttl_seconds_after_finished.unwrap_or(default)).filter(|seconds| *seconds > 0)?;
        self.status.as_ref()?.completion_time.as_ref()?.0.checked_add(SignedDuration::from_secs(seconds)).ok()
    }
}

/// The error begins with the field's path in the spec.
pub fn check(spec: &TaskSpec, namespace: &str) -> Result<(), String> {
    let (command, arguments) = (spec.command(), spec.arguments());
    let is_known = spec.is_planned() || command == "repair" || Operation::of_task(command, &arguments, "").is_some();
    let is_aimed = non_empty(&arguments.pod_name).or(non_empty(&arguments.rack)).is_some();
    let checks = [
        (
            non_empty(&spec.datacenter.namespace).is_none_or(|it| it == namespace),
            "datacenter.namespace: is another; create the task there",
        ),
        (spec.jobs.len() == 1, "jobs: list exactly one job"),
        (is_known, "jobs[0].command: is unknown; `kubectl explain cassandratask.spec.jobs.command` lists them"),
        (command != "replacenode" || is_aimed, "jobs[0].args: set pod_name or rack"),
        (
            command != "move" || arguments.new_tokens.is_some_and(|it| !it.is_empty()),
            "jobs[0].args.new_tokens: set each pod's token",
        ),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, cause)| Err(cause.into()))
}

/// cass-operator's conditions have no generation, and ours get one only after `take_over`.
fn is_inherited(run: &Run<CassandraTask>) -> bool {
    run.job.status.as_ref().is_some_and(|stored| stored.start_time.is_some())
        && run.status.conditions.iter().all(|it| it.observed_generation.is_none())
}

/// For a task that cass-operator began, which lists only the pods that it had come to.
fn take_over(run: &mut Run<CassandraTask>, world: &World) -> Step<()> {
    if run.job.spec.command() == "replacenode" {
        let message = "cass-operator began it; the nodes that it emptied are replaced, and any others need a new task";
        return Err(Halt::Fail(message.into()));
    }
    let earlier = std::mem::take(&mut run.status.pod_statuses);
    choose_pods(run, world)?;
    for (name, progress) in &mut run.status.pod_statuses {
        let (pod, earlier) = (world.objects.pods.get(name), earlier.get(name).cloned().unwrap_or_default());
        if earlier.is_over() {
            *progress = earlier;
        } else if run.job.spec.command() == "restart" {
            if pod.is_some_and(|pod| pod.metadata.creation_timestamp > run.status.start_time) {
                node_job::end(progress, None);
            }
        } else if earlier.job_id.is_some() {
            *progress = PodProgress { process: pod.map(|pod| node_job::process(pod)), ..earlier };
        }
    }
    Condition::new("Running", true, "Running", "", run.job.metadata.generation).put(&mut run.status.conditions, now());
    Ok(())
}

fn begin(run: &mut Run<CassandraTask>, world: &World) -> Step<()> {
    let (status, replaces) = (&world.manifest.status, run.job.spec.command() == "replacenode");
    if replaces {
        refuse_repeat(world, &served_jobs::task_key(&run.job))?;
    }
    wait_for_turn(run)?;
    // After a loss of status, the datacenter is not Ready until its dead node has been replaced.
    let names_member = run.job.spec.arguments().pod_name.is_some_and(|pod| status.node_statuses.contains_key(&pod));
    if !(status.is_true("Initialized") || (replaces && names_member)) {
        return Err(Halt::Wait(
            "WaitingForDatacenter",
            format!("datacenter {} has yet to be Ready", run.job.datacenter()),
        ));
    }
    choose_pods(run, world)?;
    run.status.start_time = Some(now());
    Ok(())
}

fn choose_pods(run: &mut Run<CassandraTask>, world: &World) -> Step<()> {
    let (members, arguments) = (&world.manifest.status.node_statuses, run.job.spec.arguments());
    let moved = arguments.new_tokens.as_ref().filter(|_| run.job.spec.command() == "move");
    let named = non_empty(&arguments.pod_name)
        .into_iter()
        .chain(moved.into_iter().flat_map(|it| it.keys().map(String::as_str)));
    if let Some(pod) = named.into_iter().find(|pod| !members.contains_key(*pod)) {
        return Err(Halt::Fail(format!(
            "spec.jobs[0].args: {pod:?} is no member of the datacenter; name one of its pods"
        )));
    }
    let chosen = members.iter().filter(|(pod, node)| {
        non_empty(&arguments.pod_name).is_none_or(|name| name == *pod)
            && non_empty(&arguments.rack).is_none_or(|rack| node.rack.as_deref() == Some(rack))
            && moved.is_none_or(|tokens| tokens.contains_key(*pod))
    });
    let waiting = || PodProgress { status: PodProgress::WAITING.into(), ..Default::default() };
    run.status.pod_statuses = chosen.map(|(pod, _)| (pod.clone(), waiting())).collect();
    if run.status.pod_statuses.is_empty() {
        return Err(Halt::Fail("spec.jobs[0].args.rack: has none of the pods; name a rack of the datacenter".into()));
    }
    (run.status.job, run.status.datacenter) = (run.job.spec.jobs.first().cloned(), Some(run.job.datacenter().into()));
    Ok(())
}

/// A restart or a replacement does not queue behind other work, which may be waiting for the very node that it mends.
fn wait_for_turn(run: &Run<CassandraTask>) -> Step<()> {
    let overlaps = |task: &CassandraTask| task.spec.concurrency_policy.as_deref() == Some("Allow");
    // Until it is repaired, the keyspace of the logins has replicas that refuse them.
    let (spec, is_ours) = (&run.job.spec, run.job.owner_references().iter().any(|it| it.kind == "CassandraDatacenter"));
    let is_for_logins = spec.arguments().keyspace_name.as_deref() == Some("system_auth");
    // A task that replaces a rack waits for the repair of each node before it takes the next.
    let follows_replacement = is_ours && spec.command() == "repair" && spec.arguments().pod_name.is_some();
    if overlaps(&run.job) && (is_for_logins || follows_replacement) {
        return Ok(());
    }
    let rank = |task: &CassandraTask| (task.creation_timestamp(), task.name_any());
    let rivals = run.unfinished(&run.context.tasks);
    let ahead = rivals.iter().find(|other| {
        let is_due = other.spec.scheduled_time.as_ref().is_none_or(|time| time.0 <= Timestamp::now());
        let clashes = !(overlaps(other) && overlaps(&run.job))
            && (!run.job.spec.is_planned() || other.spec.command() == run.job.spec.command());
        clashes && (other.is_running(other.spec.command()) || (is_due && rank(other) < rank(&run.job)))
    });
    ahead.map_or(Ok(()), |other| Err(Halt::Wait("Queued", format!("CassandraTask {} goes first", other.name_any()))))
}

/// The pods that are not done, rack by rack.
fn pending(run: &Run<CassandraTask>) -> Vec<String> {
    let mut pods: Vec<_> =
        run.status.pod_statuses.iter().filter(|(_, it)| !it.is_over()).map(|(pod, _)| pod.as_str()).collect();
    pods.sort_by_key(|pod| split_ordinal(pod));
    pods.into_iter().map(String::from).collect()
}

/// Whether ranges are passing between nodes, when a cleanup or a repair could work from the wrong ones.
fn is_changing(world: &World) -> bool {
    let moves = world.ring.unsettled().any(|it| it.alive && matches!(it.state, State::Joining | State::Changing));
    // A claim tells of a change before gossip does, and until status has caught up with it.
    let status = &world.manifest.status;
    let mut claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| world.is_ours(claim));
    let is_marked =
        claims.any(|claim| claim.annotation(keys::LEAVING).or(claim.annotation(keys::JOINING_FROM)).is_some());
    moves || is_marked || !world.ring.is_known() || status.is_true("Restoring")
}

async fn run_on_nodes(run: &mut Run<CassandraTask>, world: &World) -> Step<()> {
    let (spec, mut pods) = (&run.job.spec, pending(run));
    let Some(first) = pods.first().cloned() else { return Ok(()) };
    let is_move = spec.command() == "move";
    pods.retain(|pod| split_ordinal(pod).map(|it| it.0) == split_ordinal(&first).map(|it| it.0));
    pods.truncate(if is_move { 1 } else { spec.max_concurrent_pods.unwrap_or(1).max(1) as usize });
    let may_begin = !(is_changing(world) || (is_move && world.ring.unsettled().next().is_some()));

    let chosen = run.status.pod_statuses.iter_mut().filter(|(pod, _)| pods.contains(pod));
    let states = join_all(chosen.map(|(pod, progress)| async move {
        let operation = Operation::of_task(spec.command(), &spec.arguments(), pod)
            .filter(|_| may_begin || node_job::current(world, pod, progress).is_some());
        let operation = operation.ok_or("the ring has yet to settle")?;
        node_job::advance(world, spec, pod, progress, |api: ManagementApi| async move { api.begin(operation).await })
            .await
    }))
    .await;
    let left = pending(run).len();
    let state = states.into_iter().find_map(Result::err).unwrap_or("the next is about to begin".into());
    if left == 0 { Ok(()) } else { Err(Halt::Wait("Running", format!("Pods left: {left}; {state}"))) }
}

/// Names the pod or the claim that is to go, by its UID, and waits until the planner has put another in its place.
fn follow_planner(run: &mut Run<CassandraTask>, world: &World) -> Step<()> {
    let replaces = run.job.spec.command() == "replacenode";
    let mut pods = pending(run);
    pods.truncate(if replaces { 1 } else { usize::MAX });
    for (name, progress) in run.status.pod_statuses.iter_mut().filter(|(pod, _)| pods.contains(pod)) {
        let (pod, claim) = (world.objects.pods.get(name), world.objects.claims.get(&data_claim(name)));
        let uid = if replaces { claim.and_then(|it| it.uid()) } else { pod.and_then(|it| it.uid()) };
        let is_up = pod
            .is_some_and(|pod| pod.metadata.label(keys::NODE_STATE) == Some("Started") && pod.ready_since().is_some());
        if progress.status == PodProgress::WAITING {
            (progress.status, progress.job_id, progress.start_time) =
                (PodProgress::RUNNING.into(), uid.clone(), Some(now()));
        } else if is_up && uid.is_some() && uid != progress.job_id {
            node_job::end(progress, None);
        }
        let is_intact = claim.is_some_and(|it| it.metadata.deletion_timestamp.is_none()) && uid == progress.job_id;
        if replaces && is_intact && !run.job.spec.arguments().accept_data_loss {
            only_copy_refusal(world, name).map_or(Ok(()), |refusal| Err(Halt::Fail(refusal)))?;
        }
    }
    match pending(run).len() {
        0 => Ok(()),
        left => Err(Halt::Wait("Running", format!("Pods left: {left}; {}", doing(world)))),
    }
}

fn refresh(world: &World) -> Step<String> {
    let status = &world.manifest.status;
    let is_held = status.condition("RequiresUpdate").is_some_and(|it| it.reason == "NotRequested");
    if is_held || status.is_true("Updating") {
        Err(Halt::Wait("Running", doing(world)))
    } else {
        Ok("No update is held back".into())
    }
}

fn doing(world: &World) -> String {
    let ready = world.manifest.status.condition("Ready").map(|ready| ready.message.clone());
    if world.manifest.is_paused() { "the datacenter is paused".into() } else { ready.unwrap_or_default() }
}
