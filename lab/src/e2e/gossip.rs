//! Who belongs to the ring, in the words of Cassandra and not of the operator.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::ring::{Node, Ring};
use super::wait;

#[derive(Debug, PartialEq, Eq)]
pub struct Member {
    pub host_id: String,
    pub tokens: BTreeSet<String>,
}

/// By the name of the pod.
pub type Members = BTreeMap<String, Member>;

#[derive(Deserialize)]
struct Answer {
    entity: Vec<Endpoint>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
struct Endpoint {
    endpoint_ip: IpAddr,
    is_alive: String,
    // These are missing for a member that has not run since every node was down.
    #[serde(default)]
    host_id: String,
    #[serde(default)]
    status_with_port: String,
    #[serde(default)]
    tokens: String,
}

/// Waits until every node knows of the same members: one for each pod, all up, and no ghost beside them.
pub async fn members(ring: &Ring) -> Result<Members> {
    wait::until("the nodes to agree on who is a member", wait::STEP, async || {
        let nodes = ring.nodes().await?;
        let (first, others) = nodes.split_first().context("there is no pod")?;
        let members = view(first, &nodes)?;
        for other in others {
            let theirs = view(other, &nodes)?;
            ensure!(theirs == members, "{} knows {members:?}, and {} knows {theirs:?}", first.name, other.name);
        }
        Ok(members)
    })
    .await
}

fn view(asked: &Node, nodes: &[Node]) -> Result<Members> {
    let answer = asked.shell("curl --fail --silent --max-time 10 localhost:8080/api/v0/metadata/endpoints")?;
    let Answer { entity } = serde_json::from_str(&answer).with_context(|| format!("{} says {answer}", asked.name))?;
    let mut members = Members::new();
    // Gossip remembers for three days who has left.
    for endpoint in entity.into_iter().filter(|it| !it.status_with_port.starts_with("LEFT,")) {
        let node = nodes.iter().find(|node| node.address == endpoint.endpoint_ip);
        let node = node.with_context(|| format!("{} knows a ghost: {endpoint:?}", asked.name))?;
        let up = endpoint.is_alive == "true" && endpoint.status_with_port.starts_with("NORMAL,");
        ensure!(up, "{} sees {} as {endpoint:?}", asked.name, node.name);
        let tokens = endpoint.tokens.split(',').map(String::from).collect();
        members.insert(node.name.clone(), Member { host_id: endpoint.host_id, tokens });
    }
    ensure!(members.len() == nodes.len(), "{} knows only {members:?}", asked.name);
    Ok(members)
}
