//! Plays the exchanges in `lab/recordings/` against running pods, and compares the answers with the recorded ones.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http;

use super::ring::Node;
use super::{path, wait};

/// Recorded paths that the stand-in does not serve, and that are not played.
const NOT_SERVED: &[&str] = &[
    "/api/v0/ops/node/encryption/internode/truststore/reload",
    "/api/v0/ops/node/fullquerylogging",
    "/api/v0/ops/tables",
    "/api/v0/probes/cluster",
    "/api/v1/ops/tables",
    "/api/v1/ops/tables/flush",
];
/// Whether a job is caught in this state is a matter of chance, so such answers are not played.
const UNFINISHED: &str = r#""status":"WAITING""#;
const RECORDED_RELEASE: &str = "5.0.9";
/// Marks the address of a node that has no part: one that has left, or a pod's former address.
const STRANGER: &str = "stranger";

#[derive(Deserialize)]
struct Exchange {
    /// Begins with the node that was asked, as in "node 0 (10.244.0.2)".
    note: String,
    request: Request,
    response: Response,
}

#[derive(Deserialize)]
struct Request {
    method: String,
    path: String,
    body: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Response {
    status: u16,
    content_type: Option<String>,
    body: String,
}

/// Which live node plays which recorded address, and the Cassandra release that they run.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub parts: &'a [(&'a str, &'a Node)],
    pub release: &'a str,
}

/// The exchanges of one file that are still to be played.
#[must_use]
pub struct Tape<'a> {
    exchanges: VecDeque<Exchange>,
    cast: Cast<'a>,
    /// The live ID of each recorded job.
    jobs: HashMap<String, String>,
}

impl<'a> Cast<'a> {
    pub fn tape(self, name: &str) -> Result<Tape<'a>> {
        let text = fs::read_to_string(path(&format!("lab/recordings/{name}.json")))?;
        let text = text.replace(RECORDED_RELEASE, self.release);
        let mut exchanges: VecDeque<Exchange> = serde_json::from_str(&text)?;
        exchanges.retain(|exchange| !NOT_SERVED.contains(&exchange.request.route()));
        exchanges.retain(|exchange| !exchange.response.body.contains(UNFINISHED));
        Ok(Tape { exchanges, cast: self, jobs: HashMap::new() })
    }
}

impl Tape<'_> {
    /// Plays what comes before the exchange with these words in its note.
    pub fn play_up_to(&mut self, words: &str) -> Result<()> {
        let count = self.position(words)?;
        self.play(count)
    }

    /// Drops what comes before the exchange with these words in its note.
    pub fn skip_to(&mut self, words: &str) -> Result<()> {
        self.exchanges.drain(..self.position(words)?);
        Ok(())
    }

    /// Plays up to an exchange that was recorded after a wait, then repeats that one until its answer matches.
    pub async fn wait_for(&mut self, words: &str) -> Result<()> {
        self.play_up_to(words)?;
        let exchange = self.exchanges.pop_front().context("the tape has ended")?;
        wait::until("a recorded answer", wait::STEP, async || self.check(&exchange)).await
    }

    pub fn finish(mut self) -> Result<()> {
        self.play(self.exchanges.len())
    }

    fn play(&mut self, count: usize) -> Result<()> {
        let exchanges: Vec<_> = self.exchanges.drain(..count).collect();
        exchanges.iter().try_for_each(|exchange| self.check(exchange))
    }

    fn check(&mut self, Exchange { note, request, response }: &Exchange) -> Result<()> {
        let parts = self.cast.parts;
        let asked = parts.iter().find(|(part, _)| note.contains(&format!("({part})")));
        let answer = request.send(asked.with_context(|| format!("nobody plays {note}"))?.1, &self.jobs, note)?;
        self.jobs.extend(response.job().zip(answer.job()));
        let recorded = parts.iter().map(|(part, _)| (part.to_string(), *part));
        let live = parts.iter().map(|(part, node)| (node.address.to_string(), *part));
        let recorded = essence(request, response, &recorded.collect());
        let live = essence(request, &answer, &live.collect());
        ensure!(live == recorded, "{note}: {} {}\nrecorded {recorded}\nanswered {live}", request.method, request.path);
        Ok(())
    }

    fn position(&self, words: &str) -> Result<usize> {
        self.exchanges.iter().position(|it| it.note.contains(words)).with_context(|| format!("no note says {words:?}"))
    }
}

impl Request {
    fn route(&self) -> &str {
        self.path.split_once('?').map_or(&self.path, |(route, _)| route)
    }

    fn send(&self, node: &Node, jobs: &HashMap<String, String>, note: &str) -> Result<Response> {
        let job = self.path.split_once("?job_id=").and_then(|(_, recorded)| jobs.get(recorded));
        let path = job.map_or(self.path.clone(), |live| format!("{}?job_id={live}", self.route()));
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().new_agent();
        let request = http::Request::builder()
            .method(self.method.as_str())
            .uri(format!("http://{}:8080{path}", node.address))
            .header(
                http::header::CONTENT_TYPE,
                if note.contains("text/plain") { "text/plain" } else { "application/json" },
            );
        let (head, mut body) = agent.run(request.body(self.body.clone().unwrap_or_default())?)?.into_parts();
        let content_type = head.headers.get(http::header::CONTENT_TYPE).map(|it| it.to_str()).transpose()?;
        Ok(Response {
            status: head.status.as_u16(),
            content_type: content_type.map(String::from),
            body: body.read_to_string()?,
        })
    }
}

impl Response {
    /// The ID of the job that the call began.
    fn job(&self) -> Option<String> {
        let id = self.body.trim_start_matches(r#"{"repair_id":""#).trim_end_matches(r#""}"#);
        (self.status == 202 && !id.is_empty()).then(|| id.to_owned())
    }
}

/// An answer without what differs from ring to ring. `parts` is keyed by the addresses that the answer uses.
fn essence(request: &Request, response: &Response, parts: &HashMap<String, &str>) -> Value {
    if let Some(id) = response.job() {
        return json!([response.status, response.content_type, response.body.replace(&id, job_kind(&id))]);
    }
    let Ok(mut body) = serde_json::from_str::<Value>(&rename_addresses(&response.body, parts)) else {
        // The rest is the JSON parser's own.
        return json!([response.status, response.content_type, response.body.split_inclusive("Invalid JSON:").next()]);
    };
    match request.route() {
        "/api/v0/lifecycle/pid" => body = body.is_u64().into(),
        "/api/v0/metadata/endpoints" => {
            body["entity"] = sorted(items(&body["entity"]).filter(|it| it["ENDPOINT_IP"] != STRANGER).map(endpoint));
        }
        "/api/v0/ops/node/streaminfo" => {
            let plans =
                items(&body["entity"]).flat_map(|plan| plan.as_object().cloned().unwrap_or_default().into_values());
            body["entity"] = plans.map(|sessions| sorted(items(&sessions).map(session))).collect();
        }
        "/api/v0/ops/executor/job" if response.status == 200 => body = job(body),
        "/api/v2/tokens/rangetoendpoint" => {
            let ranges = &mut body["token_range_to_endpoints"];
            let range = |it: Value| {
                json!([items(&it["tokens"]).filter(Value::is_i64).count(), sorted(items(&it["endpoints"]))])
            };
            *ranges = sorted(items(ranges).map(range));
        }
        "/api/v0/ops/node/snapshots" => body["entity"] = sorted(items(&body["entity"]).map(snapshot)),
        "/api/v1/ops/node/schema/versions" => {
            let groups = body.as_object().into_iter().flatten().map(|(version, nodes)| {
                json!([version == "UNREACHABLE", sorted(items(nodes).filter(|node| node != STRANGER))])
            });
            body = sorted(groups.filter(|group| group[1] != json!([])));
        }
        _ if body.is_array() => body = sorted(items(&body)),
        _ => {}
    }
    json!([response.status, response.content_type, body])
}

fn rename_addresses(text: &str, parts: &HashMap<String, &str>) -> String {
    let in_number = |c: char| c.is_ascii_digit() || c == '.';
    let pieces = text.split_inclusive(|c| !in_number(c)).flat_map(|piece| {
        let (number, rest) = piece.split_at(piece.find(|c| !in_number(c)).unwrap_or(piece.len()));
        let is_address = number.parse::<Ipv4Addr>().is_ok();
        [if is_address { parts.get(number).unwrap_or(&STRANGER) } else { number }, rest]
    });
    pieces.collect()
}

/// Keeps every key of a gossip entry, and the form of the values that are random.
fn endpoint(mut entry: Value) -> Value {
    for (key, value) in entry.as_object_mut().into_iter().flatten() {
        let Some(text) = value.as_str() else { continue };
        *value = match (key.as_str(), text.split_once(',')) {
            ("HOST_ID" | "SCHEMA", _) => text.len().into(),
            ("RACK", _) => text.is_empty().into(),
            ("LOAD", _) => text.parse::<f64>().is_ok().into(),
            ("TOKENS", _) => text.split(',').flat_map(str::parse::<i64>).count().into(),
            (_, Some((status, token))) if token.parse::<i64>().is_ok() => status.into(),
            _ => continue,
        };
    }
    entry
}

/// Keeps every key of a stream, its kind and its peer.
fn session(mut entry: Value) -> Value {
    for (key, value) in entry.as_object_mut().into_iter().flatten() {
        match (key.as_str(), value.as_str()) {
            ("PEER" | "STREAM_OPERATION", _) | (_, None) => {}
            (_, Some(text)) => *value = text.parse::<u64>().is_ok().into(),
        }
    }
    entry
}

/// Keeps every key of a table's snapshot, and the form of its time and sizes.
fn snapshot(mut entry: Value) -> Value {
    for (key, ending) in [("Creation time", "Z"), ("Size on disk", "B"), ("True size", "B")] {
        entry[key] = entry[key].as_str().is_some_and(|text| text.ends_with(ending)).into();
    }
    entry
}

/// Keeps every key of a job, its outcome, and the stages that it went through.
fn job(mut job: Value) -> Value {
    job["id"] = job["id"].as_str().map(job_kind).into();
    for key in ["submit_time", "end_time"] {
        job[key] = job[key].as_str().and_then(|text| text.parse::<u64>().ok()).map(|time| time > 0).into();
    }
    job["status_changes"] = items(&job["status_changes"]).map(|change| change["status"].clone()).collect();
    job
}

fn job_kind(id: &str) -> &'static str {
    match id.strip_prefix("repair-") {
        Some("0") => "nothing to repair",
        Some(_) => "repair",
        None => "queued",
    }
}

fn items(array: &Value) -> impl Iterator<Item = Value> {
    array.as_array().into_iter().flatten().cloned()
}

fn sorted(values: impl Iterator<Item = Value>) -> Value {
    let mut values: Vec<_> = values.collect();
    values.sort_by_key(Value::to_string);
    values.into()
}
