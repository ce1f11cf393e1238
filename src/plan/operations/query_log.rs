//! Full query logging, which has to be turned on after each start.

use crate::model::{Datacenter, Metadata, MetadataPatch};
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::Nodes;

pub fn plan(dc: &Datacenter, nodes: &Nodes, plan: &mut Plan) {
    for node in nodes.wanted().filter(|node| node.up && dc.config.logs_queries()) {
        let Some(pod) = node.pod.filter(|pod| !pod.metadata.record().logs_queries()) else { continue };
        let lane = format!("query log {}", node.name);
        let reason = format!(
            "Turn on full query logging in {}, which needs log_dir and on 5.0 allow_nodetool_archive_command",
            node.name
        );
        plan.add(&lane, Action::LogQueries(node.name.clone()), None, reason);
        plan.patch(&lane, pod, MetadataPatch::default().logs_queries(), "it logs queries");
    }
}
