//! Seeing one job of the management API through, across failures and restarts.

use k8s_openapi::api::core::v1::Pod;

use super::now;
use crate::api::{PodProgress, TaskSpec};
use crate::clients::{self, ManagementApi};
use crate::controllers::datacenter::probe::management_api;
use crate::model::ring::JobState;
use crate::plan::snapshot::{PodFacts, Probe, World};

/// Begins the job, follows it, or begins it again. Returns what is waited for unless it is over.
pub async fn advance<F>(
    world: &World,
    task: &TaskSpec,
    pod: &str,
    progress: &mut PodProgress,
    begin: impl FnOnce(ManagementApi) -> F,
) -> Result<(), String>
where
    F: Future<Output = Result<Option<String>, clients::Error>>,
{
    let running = world.objects.pods.get(pod).filter(|_| world.probes.get(pod) == Some(&Probe::Answers));
    let live = running.ok_or_else(|| format!("{pod} is not up"))?;
    let api = management_api(world, live)?;
    let state = match current(world, pod, progress) {
        Some(id) => api.job(id).await.map_err(|error| format!("{pod}: {error}"))?,
        None => {
            progress.start_time.get_or_insert_with(now);
            (progress.status, progress.process, progress.job_id) =
                (PodProgress::RUNNING.into(), Some(process(live)), None);
            match begin(api).await {
                Ok(None) => JobState::Done,
                Ok(id) => {
                    progress.job_id = id;
                    JobState::Running
                }
                Err(refusal @ clients::Error::Status(_)) => JobState::Failed(format!("{refusal}; check the arguments")),
                Err(error) => return Err(format!("{pod}: {error}")),
            }
        }
    };
    let retries =
        if task.restart_policy.as_deref().is_none_or(|it| it == "OnFailure") { task.retries.unwrap_or(1) } else { 0 };
    match state {
        JobState::Running => {}
        JobState::Lost => progress.job_id = None,
        JobState::Failed(cause) if progress.retries < retries => {
            (progress.job_id, progress.error, progress.retries) = (None, Some(cause), progress.retries + 1);
        }
        JobState::Failed(cause) => end(progress, Some(cause)),
        JobState::Done => end(progress, None),
    }
    if progress.is_over() { Ok(()) } else { Err(format!("{pod} is at work")) }
}

pub fn end(progress: &mut PodProgress, failure: Option<String>) {
    progress.status = if failure.is_some() { PodProgress::ERROR } else { PodProgress::COMPLETED }.into();
    (progress.error, progress.completion_time) = (failure, Some(now()));
}

/// The job's ID, unless Cassandra has restarted. The IDs of repairs begin again then, so an old one can name a new job.
pub fn current<'a>(world: &World, pod: &str, progress: &'a PodProgress) -> Option<&'a str> {
    progress.job_id.as_deref().filter(|_| progress.process == world.objects.pods.get(pod).map(|pod| process(pod)))
}

pub fn process(pod: &Pod) -> String {
    format!("{}/{}", pod.metadata.uid.as_deref().unwrap_or_default(), pod.restarts())
}
