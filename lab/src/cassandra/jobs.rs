//! The job executor, which lives in Cassandra's memory and so forgets everything at a restart.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::api::{Request, Response};
use super::maintenance::Tables;
use super::repair::Repair;
use super::{Phase, PodName, What, World, epoch_millis, random_uuid};

#[derive(Default)]
pub struct Executor {
    pub jobs: Vec<Job>,
    /// The number of the latest repair.
    pub repairs: u32,
}

pub struct Job {
    pub id: String,
    /// As `nodetool` calls it.
    operation: &'static str,
    arguments: Value,
    /// What is left to do.
    pub work: Option<Work>,
    /// When that is over, once it has begun.
    due: Option<Instant>,
    submitted: u128,
    ended: u128,
    error: Option<String>,
    status_changes: Vec<Value>,
}

#[derive(Clone)]
pub enum Work {
    Maintain(Tables),
    Rebuild { source: Option<String> },
    Move { token: String },
    Repair(Repair),
    // The three stages of a decommission.
    BeginLeaving { force: bool },
    HandOver,
    Retire,
}

/// The work that follows, if any, or a Java exception.
pub type Outcome = Result<Option<Work>, String>;

impl Executor {
    /// One thread takes the jobs in order. Repairs do not need it.
    fn running(&self) -> Vec<usize> {
        let unfinished = (0..self.jobs.len()).filter(|index| self.jobs[*index].work.is_some());
        let (mut running, queue): (Vec<_>, Vec<_>) = unfinished.partition(|index| self.jobs[*index].is_repair());
        running.extend(queue.first());
        running
    }
}

impl Job {
    pub fn new(id: String, operation: &'static str, request: &Request, work: Option<Work>) -> Self {
        Self {
            id,
            operation,
            arguments: request.arguments(),
            due: None,
            submitted: epoch_millis(),
            ended: if work.is_some() { 0 } else { epoch_millis() },
            work,
            error: None,
            status_changes: Vec::new(),
        }
    }

    pub fn is_repair(&self) -> bool {
        self.operation == "repair"
    }

    pub fn note(&mut self, status: &str, message: &str) {
        let now = epoch_millis().to_string();
        self.status_changes.push(json!({"status": status, "change_time": now, "message": message}));
    }

    pub fn end(&mut self, error: Option<String>) {
        self.ended = epoch_millis();
        match self.work.take() {
            Some(Work::Repair(repair)) => repair.close(self, error),
            _ => self.error = error,
        }
    }

    fn describe(&self) -> Value {
        let kind = match self.operation {
            "cleanup" => "CLEANUP",
            "compact" => "COMPACTION",
            "flush" => "FLUSH",
            "garbagecollect" => "GARBAGE_COLLECT",
            "scrub" => "SCRUB",
            "upgradesstables" => "UPGRADE_SSTABLES",
            other => other,
        };
        let status = match (&self.work, &self.error) {
            (Some(_), _) => "WAITING",
            (None, Some(_)) => "ERROR",
            (None, None) => "COMPLETED",
        };
        json!({
            "id": self.id,
            "type": kind,
            "status": status,
            "submit_time": self.submitted.to_string(),
            "end_time": self.ended.to_string(),
            "error": self.error,
            "status_changes": self.status_changes,
        })
    }
}

impl World {
    pub(super) fn submit(&mut self, pod: &PodName, operation: &'static str, request: &Request, work: Work) -> Response {
        let id = random_uuid();
        self.jvm(pod).executor.jobs.push(Job::new(id.clone(), operation, request, Some(work)));
        Response::text(202, id)
    }

    pub(super) fn job_status(&mut self, pod: &PodName, request: &Request) -> Response {
        let Some(id) = request.parameter("job_id") else { return Response::failure("getJobStatus").labelled_json() };
        match self.jvm(pod).executor.jobs.iter().rfind(|job| job.id == id) {
            Some(job) => Response::json(job.describe()),
            None => Response { status: 404, ..Response::json(json!({})) },
        }
    }

    /// Moves each running job on by at most one stage.
    pub(super) fn run_jobs(&mut self, until: Instant) {
        let mut running = Vec::new();
        for (pod, node) in &self.nodes {
            running.extend(node.jvm.iter().flat_map(|jvm| jvm.executor.running()).map(|index| (pod.clone(), index)));
        }
        for (pod, index) in running {
            self.run_job(&pod, index, until);
        }
    }

    fn run_job(&mut self, pod: &PodName, index: usize, until: Instant) {
        let Some(work) = self.job(pod, index).work.clone() else { return };
        let end = self.now + self.length_of_work(&work);
        if until < *self.job(pod, index).due.get_or_insert(end) || self.is_stalled(pod, &work) {
            return;
        }
        let outcome = self.check_for_faults(pod, &work).and_then(|()| self.perform(pod, work));
        let job = self.job(pod, index);
        match outcome {
            Ok(Some(next)) => (job.work, job.due) = (Some(next), None),
            Ok(None) => {
                job.end(None);
                let done = What::JobDone { operation: job.operation.into(), arguments: job.arguments.clone() };
                self.record(pod, done);
            }
            Err(error) => job.end(Some(error)),
        }
    }

    fn perform(&mut self, pod: &PodName, work: Work) -> Outcome {
        match work {
            Work::Maintain(tables) => self.find_tables(pod, &tables).map(|()| None),
            Work::Rebuild { source } => self.rebuild(pod, source).map(|()| None),
            Work::Move { token } => self.move_token(pod, &token).map(|()| None),
            Work::Repair(repair) => self.repair(pod, &repair).map(|()| None),
            Work::BeginLeaving { force } => self.begin_leaving(pod, force),
            Work::HandOver => self.hand_over(pod),
            Work::Retire => self.retire(pod),
        }
    }

    fn length_of_work(&self, work: &Work) -> Duration {
        match work {
            Work::BeginLeaving { .. } => Duration::ZERO,
            Work::HandOver | Work::Retire => self.settings.leave / 2,
            _ => self.settings.job,
        }
    }

    fn is_stalled(&mut self, pod: &PodName, work: &Work) -> bool {
        match work {
            Work::BeginLeaving { .. } | Work::Retire => false,
            Work::HandOver => self.faults(pod).stalled_decommission,
            _ => self.faults(pod).stalled_jobs,
        }
    }

    fn check_for_faults(&mut self, pod: &PodName, work: &Work) -> Result<(), String> {
        if matches!(work, Work::BeginLeaving { .. } | Work::Retire) {
            return Ok(());
        }
        if self.nodes[pod].phase() == Some(Phase::Drained) {
            return Err("java.util.concurrent.RejectedExecutionException: the executor has shut down".into());
        }
        if self.faults(pod).failing_jobs > 0 {
            self.faults(pod).failing_jobs -= 1;
            return Err("java.lang.RuntimeException: java.io.IOException: Input/output error".into());
        }
        Ok(())
    }

    fn job(&mut self, pod: &PodName, index: usize) -> &mut Job {
        &mut self.jvm(pod).executor.jobs[index]
    }
}

#[cfg(test)]
mod tests {
    use super::super::testbed::{Testbed, pod};
    use super::*;

    const FLUSH: &str = "/api/v1/ops/tables/flush";

    #[test]
    fn jobs_queue_and_only_those_that_succeed_are_history() {
        let mut bed = Testbed::with_ring(&[2]);
        bed.world.faults(&pod(2)).stalled_jobs = true;
        bed.world.faults(&pod(2)).failing_jobs = 1;
        let first = bed.post(2, FLUSH, json!({})).body;
        let second = bed.post(2, "/api/v1/ops/tables/garbagecollect?tombstoneOption=CELL", json!({"jobs": "2"})).body;
        bed.wait(60);
        assert_eq!(bed.job(2, &first)["status"], "WAITING");
        bed.world.faults(&pod(2)).stalled_jobs = false;
        assert_eq!(bed.await_job(2, &first)["status"], "ERROR");
        assert_eq!(bed.job(2, &second)["status"], "WAITING");
        assert_eq!(bed.await_job(2, &second)["status"], "COMPLETED");
        let arguments = json!({"jobs": "2", "tombstoneOption": "CELL"});
        assert!(bed.deeds(2).ends_with(&[What::Up, What::JobDone { operation: "garbagecollect".into(), arguments }]));
    }

    #[test]
    fn a_restart_loses_jobs() {
        let mut bed = Testbed::with_ring(&[2]);
        let id = bed.post(2, FLUSH, json!({})).body;
        bed.restart(2);
        bed.wait(60);
        assert_eq!((bed.job(2, &id), bed.deeds(2).pop()), (json!({}), Some(What::Up)));
    }
}
