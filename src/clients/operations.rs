//! The management API's long operations, which run as jobs.

use hyper::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::management::Result;
use super::{Error, ManagementApi, gossip};
use crate::api::{TaskArguments, non_empty};
use crate::model::ring::{JobState, Range};

/// A call that begins a job.
pub struct Operation {
    path: &'static str,
    query: Option<(&'static str, String)>,
    body: Option<Value>,
}

impl Operation {
    pub fn decommission(force: bool) -> Self {
        Self { path: "v1/ops/node/decommission", query: Some(("force", force.to_string())), body: None }
    }

    /// What a task's command means for one pod. `None` if it is not a call of this kind.
    pub fn of_task(command: &str, arguments: &TaskArguments, pod: &str) -> Option<Self> {
        let on_tables = |path, mut body: Value| {
            (body["keyspace_name"], body["tables"]) =
                (json!(non_empty(&arguments.keyspace_name)), json!(arguments.tables));
            body.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
            Self { path, query: None, body: Some(body) }
        };
        let on_node =
            |path, query: Option<(_, &str)>| Self { path, query: query.map(|(key, it)| (key, it.into())), body: None };
        let jobs = json!({"jobs": arguments.jobs});
        Some(match command {
            "cleanup" => on_tables("v1/ops/keyspace/cleanup", jobs),
            "upgradesstables" => on_tables("v1/ops/tables/sstables/upgrade", jobs),
            "garbagecollect" => on_tables("v1/ops/tables/garbagecollect", jobs),
            "flush" => on_tables("v1/ops/tables/flush", json!({})),
            "compact" => on_tables(
                "v1/ops/tables/compact",
                json!({
                    "split_output": arguments.split_output,
                    "start_token": non_empty(&arguments.start_token),
                    "end_token": non_empty(&arguments.end_token),
                }),
            ),
            "scrub" => on_tables(
                "v1/ops/tables/scrub",
                json!({
                    "jobs": arguments.jobs,
                    "disable_snapshot": arguments.no_snapshot,
                    "skip_corrupted": arguments.skip_corrupted,
                    "check_data": !arguments.no_validate,
                    "reinsert_overflowed_ttl": false,
                }),
            ),
            "rebuild" => {
                on_node("v1/ops/node/rebuild", non_empty(&arguments.source_datacenter).map(|it| ("src_dc", it)))
            }
            "move" => {
                let token = arguments.new_tokens.as_ref().and_then(|tokens| tokens.get(pod));
                on_node("v0/ops/node/move", token.map(|token| ("newToken", token.as_str())))
            }
            "tsreload" => on_node("v0/ops/node/encryption/internode/truststore/reload", None),
            _ => return None,
        })
    }
}

impl ManagementApi {
    /// Returns the job's ID, or `None` if the work is done already. Each call queues another job.
    pub async fn begin(&self, operation: Operation) -> Result<Option<String>> {
        let query = Vec::from_iter(operation.query.as_ref().map(|(key, value)| (*key, value.as_str())));
        match self.send(Method::POST, operation.path, &query, operation.body).await? {
            (202, id) => Ok(Some(String::from_utf8_lossy(&id).trim().into())),
            (200, _) => Ok(None),
            (status, _) => Err(Error::Status(status)),
        }
    }

    /// Begins a full repair of one range, and returns the job's ID.
    pub async fn repair(&self, keyspace: &str, tables: &Option<Vec<String>>, range: &Range) -> Result<String> {
        let tokens = json!([{"start": range.start, "end": range.end}]);
        let mut body = json!({"keyspace": keyspace, "full_repair": true, "associated_tokens": tokens});
        tables.iter().for_each(|tables| body["tables"] = json!(tables));
        match self.send(Method::PUT, "v2/repairs", &[], Some(body)).await? {
            (202, answer) => {
                let answer: Value = serde_json::from_slice(&answer).map_err(|_| Error::Unreadable)?;
                answer["repair_id"].as_str().map(String::from).ok_or(Error::Unreadable)
            }
            (status, _) => Err(Error::Status(status)),
        }
    }

    pub async fn job(&self, id: &str) -> Result<JobState> {
        let job: Value = match self.get("v0/ops/executor/job", &[("job_id", id)]).await {
            Err(Error::Status(404)) => return Ok(JobState::Lost),
            job => job?,
        };
        state_of(&job)
    }

    /// A keyspace's ranges, in the order of their ends. They cover the ring, so there is always one.
    pub async fn ranges(&self, keyspace: &str) -> Result<Vec<Range>> {
        #[derive(Deserialize)]
        struct Answer {
            token_range_to_endpoints: Vec<Entry>,
        }
        #[derive(Deserialize)]
        struct Entry {
            tokens: (i64, i64),
            endpoints: Vec<String>,
        }
        let answer: Answer = self.get("v2/tokens/rangetoendpoint", &[("keyspaceName", keyspace)]).await?;
        let ranges = answer.token_range_to_endpoints.into_iter().map(|Entry { tokens: (start, end), endpoints }| {
            Some(Range { start, end, replicas: endpoints.iter().map(|it| gossip::address(it)).collect::<Option<_>>()? })
        });
        let mut ranges: Vec<_> = ranges.collect::<Option<_>>().ok_or(Error::Unreadable)?;
        if ranges.is_empty() {
            return Err(Error::Unreadable);
        }
        ranges.sort_by_key(|range| range.end);
        Ok(ranges)
    }

    /// Turns full query logging on, until Cassandra restarts.
    pub async fn log_queries(&self) -> Result<()> {
        const PATH: &str = "v0/ops/node/fullquerylogging";
        let is_on = self.get::<Value>(PATH, &[]).await?["entity"] == true;
        if is_on { Ok(()) } else { self.post(PATH, &[("enabled", "true")], None).await }
    }
}

fn state_of(job: &Value) -> Result<JobState> {
    let failed =
        |cause: &Value| JobState::Failed(cause.as_str().unwrap_or("no cause given").chars().take(300).collect());
    // The closing event of a repair overwrites its failure, and events from before the job existed are lost. So only the
    // event of a success shows one. `repair-0` has none, and stands for a keyspace without second replicas.
    let events = job["status_changes"].as_array().map_or(&[][..], Vec::as_slice);
    let mishap = events.iter().find(|event| event["status"] == "ERROR" || event["status"] == "ABORT");
    let is_unproven =
        job["type"] == "repair" && job["id"] != "repair-0" && events.iter().all(|event| event["status"] != "SUCCESS");
    match (job["status"].as_str(), mishap) {
        (Some("WAITING"), _) => Ok(JobState::Running),
        (Some("COMPLETED"), Some(event)) => Ok(failed(&event["message"])),
        (Some("COMPLETED"), None) if is_unproven => Ok(failed(events.last().map_or(&Value::Null, |it| &it["message"]))),
        (Some("COMPLETED"), None) => Ok(JobState::Done),
        (Some("ERROR"), _) => Ok(failed(&job["error"])),
        _ => Err(Error::Unreadable),
    }
}
