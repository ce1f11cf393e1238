//! The management API: its routes, and the calls that concern the process.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use serde_json::{Value, json};

use super::{Phase, PodName, World};

const TEXT: &str = "text/plain;charset=UTF-8";
const JSON: &str = "application/json";
const RELOAD_SEEDS: &str = "/api/v0/ops/seeds/reload";

const FEATURES: &[&str] = &[
    "async_sstable_tasks",
    "full_query_logging",
    "rebuild",
    "async_upgrade_sstable_task",
    "async_compaction_task",
    "async_scrub_task",
    "async_move_task",
    "async_gc_task",
    "reload_internode_truststore",
    "async_flush_task",
];

type Handler = fn(&mut World, &PodName, &Request) -> Response;

/// The method, the path, the handler and, if the call needs Cassandra, the content type of the error without it.
const ROUTES: &[(&str, &str, Handler, Option<&str>)] = &[
    ("POST", "/api/v0/lifecycle/start", World::start, None),
    ("POST", "/api/v0/lifecycle/stop", World::stop_on_request, None),
    ("GET", "/api/v0/lifecycle/pid", World::pid, None),
    ("GET", "/api/v0/probes/liveness", World::liveness, None),
    ("GET", "/api/v0/probes/readiness", |_, _, _| Response::ok(), Some(TEXT)),
    ("GET", "/api/v0/probes/cluster", World::probe_cluster, Some(TEXT)),
    ("GET", "/api/v0/metadata/endpoints", World::endpoints, Some(JSON)),
    ("GET", "/api/v0/metadata/localdc", World::local_datacenter, Some(TEXT)),
    ("GET", "/api/v0/metadata/versions/release", World::release, Some(TEXT)),
    ("GET", "/api/v0/metadata/versions/features", World::features, Some(JSON)),
    ("POST", RELOAD_SEEDS, World::reload_seeds, Some(JSON)),
    ("POST", "/api/v0/ops/node/drain", World::drain_on_request, Some(TEXT)),
    ("GET", "/api/v1/ops/node/schema/versions", World::schema_versions, Some(JSON)),
    ("GET", "/api/v0/ops/auth/role", World::list_roles, Some(JSON)),
    ("POST", "/api/v0/ops/auth/role", World::set_role, Some(TEXT)),
    ("DELETE", "/api/v0/ops/auth/role", World::drop_role, Some(TEXT)),
    ("GET", "/api/v0/ops/keyspace", World::list_keyspaces, Some(JSON)),
    ("GET", "/api/v0/ops/keyspace/replication", World::keyspace_replication, Some(JSON)),
    ("POST", "/api/v0/ops/keyspace/create", World::create_keyspace, Some(TEXT)),
    ("POST", "/api/v0/ops/keyspace/alter", World::alter_keyspace, Some(TEXT)),
];

pub struct Request {
    method: String,
    path: String,
    query: BTreeMap<String, String>,
    pub is_json: bool,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    pub content_type: Option<&'static str>,
    pub body: String,
}

impl Request {
    /// A request without a body. `target` is the path and query.
    pub fn new(method: &str, target: &str) -> Self {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let query = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Self { method: method.into(), path: path.into(), query, is_json: false, body: Vec::new() }
    }

    pub fn resolves_seeds(&self) -> bool {
        self.path == RELOAD_SEEDS
    }

    /// A query parameter, unless it is blank.
    pub(super) fn parameter(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str).filter(|value| !value.trim().is_empty())
    }
}

impl Response {
    pub(super) fn empty(status: u16) -> Self {
        Self { status, content_type: None, body: String::new() }
    }

    pub(super) fn text(status: u16, body: impl Into<String>) -> Self {
        Self { status, content_type: Some(TEXT), body: body.into() }
    }

    pub(super) fn json(body: Value) -> Self {
        Self { status: 200, content_type: Some(JSON), body: body.to_string() }
    }

    pub(super) fn ok() -> Self {
        Self::text(200, "OK")
    }

    /// An exception inside Cassandra, whose cause the API hides.
    pub(super) fn failure(method: &str) -> Self {
        Self::text(500, format!("Failed to execute method NodeOps.{method}"))
    }
}

impl World {
    /// The answer of a pod's management API, or nothing while it hangs or is gone.
    pub fn answer(&mut self, pod: &PodName, request: &Request) -> Option<Response> {
        if self.faults(pod).hung || !self.nodes.contains_key(pod) {
            return None;
        }
        let mut routes = ROUTES.iter().filter(|(_, path, ..)| *path == request.path).peekable();
        let unrouted = if routes.peek().is_some() { 405 } else { 404 };
        Some(match routes.find(|(method, ..)| *method == request.method) {
            None => Response::empty(unrouted),
            Some(&(.., content_type @ Some(_))) if !self.socket_is_open(pod) => {
                Response { status: 500, content_type, body: "Internal connection to Cassandra closed".into() }
            }
            Some((_, _, handler, _)) => handler(self, pod, request),
        })
    }

    fn socket_is_open(&self, pod: &PodName) -> bool {
        matches!(self.nodes[pod].phase(), Some(Phase::Answering | Phase::Serving | Phase::Drained))
    }

    fn start(&mut self, pod: &PodName, request: &Request) -> Response {
        if self.nodes[pod].jvm.is_some() {
            return Response::empty(if self.socket_is_open(pod) { 202 } else { 204 });
        }
        // The real server prints the Java object that wraps the message.
        let refuse = |message: &str| {
            let variant = "Variant[mediaType=text/plain, language=null, encoding=null]";
            Response::text(400, format!("Entity{{entity={message}, variant={variant}, annotations=[]}}"))
        };
        let mut replacing = None;
        if let Some(text) = request.query.get("replace_ip") {
            let Ok(address) = text.parse::<Ipv4Addr>() else {
                return refuse(&format!("Invalid replace IP passed: {text}"));
            };
            if request.query.contains_key("replace_consistency") && !self.nodes[pod].config.dse {
                return refuse("Consistency parameter for replace is only accepted with DSE");
            }
            replacing = Some(address.into());
        }
        if self.faults(pod).refused_starts > 0 {
            self.faults(pod).refused_starts -= 1;
            return Response::text(420, "Error starting Cassandra");
        }
        self.launch(pod, replacing);
        Response::text(201, "OK\n")
    }

    fn stop_on_request(&mut self, pod: &PodName, _: &Request) -> Response {
        self.stop(pod);
        Response::text(200, "OK\n")
    }

    fn drain_on_request(&mut self, pod: &PodName, _: &Request) -> Response {
        self.drain(pod);
        Response::ok()
    }

    fn pid(&mut self, pod: &PodName, _: &Request) -> Response {
        self.nodes[pod].pid_file.map_or(Response::empty(204), |pid| Response::text(200, pid.to_string()))
    }

    fn liveness(&mut self, pod: &PodName, _: &Request) -> Response {
        let node = &self.nodes[pod];
        if node.started && node.jvm.is_none() { Response::empty(500) } else { Response::ok() }
    }

    fn local_datacenter(&mut self, pod: &PodName, _: &Request) -> Response {
        Response::text(200, &self.nodes[pod].config.datacenter)
    }

    fn release(&mut self, pod: &PodName, _: &Request) -> Response {
        Response::text(200, &self.nodes[pod].config.version)
    }

    fn features(&mut self, pod: &PodName, _: &Request) -> Response {
        let version = &self.nodes[pod].config.version;
        Response::json(json!({"cassandra_version": version, "mgmt_version": "", "features": FEATURES}))
    }
}
