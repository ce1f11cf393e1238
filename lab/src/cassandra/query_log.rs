//! Full query logging, which the configuration makes possible but only a call turns on.

use serde_json::Value;

use super::api::{Request, Response};
use super::{Config, PodName, World};

impl World {
    pub fn logs_queries(&self, pod: &PodName) -> bool {
        self.nodes.get(pod).and_then(|node| node.jvm.as_ref()).is_some_and(|jvm| jvm.logs_queries)
    }

    pub(super) fn query_logging(&mut self, pod: &PodName, _: &Request) -> Response {
        if self.nodes[pod].config.predates_4_0() {
            return Response::failure("isFullQueryLogEnabled").labelled_json();
        }
        Response::entity(self.logs_queries(pod).into())
    }

    pub(super) fn set_query_logging(&mut self, pod: &PodName, request: &Request) -> Response {
        let (config, enable) = (&self.nodes[pod].config, request.flag("enabled"));
        if config.predates_4_0() || enable && (self.logs_queries(pod) || !can_log_queries(config)) {
            return Response::failure("setFullQuerylog");
        }
        self.jvm(pod).logs_queries = enable;
        Response::ok()
    }
}

fn can_log_queries(config: &Config) -> bool {
    let data: Value = serde_json::from_str(&config.text).unwrap_or_default();
    let options = &data["cassandra-yaml"]["full_query_logging_options"];
    options["log_dir"].is_string() && (config.predates_5_0() || options["allow_nodetool_archive_command"] == true)
}
