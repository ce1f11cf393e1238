//! The answer of `metadata/endpoints`.

use std::net::IpAddr;

use serde::Deserialize;

use crate::model::ring::{Endpoint, State};

#[derive(Deserialize)]
pub struct Answer {
    entity: Vec<Entry>,
}

/// Any key can be missing, depending on the version and on how far the node has come.
#[derive(Default, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", default)]
struct Entry {
    endpoint_ip: String,
    host_id: String,
    dc: String,
    rack: String,
    schema: String,
    status: Option<String>,
    status_with_port: Option<String>,
    is_alive: String,
    rpc_ready: String,
}

impl Answer {
    /// `None` if an address is unreadable: leaving out a member could make a broken ring look whole.
    pub fn endpoints(self) -> Option<Vec<Endpoint>> {
        self.entity.into_iter().map(Entry::endpoint).collect()
    }
}

impl Entry {
    fn endpoint(self) -> Option<Endpoint> {
        let status = self.status_with_port.or(self.status).unwrap_or_default();
        Some(Endpoint {
            // Java appends the zone to some IPv6 addresses.
            address: self.endpoint_ip.split('%').next()?.parse::<IpAddr>().ok()?.to_canonical(),
            state: match status.split(',').next()? {
                "NORMAL" => State::Normal,
                "shutdown" => State::Shutdown,
                "LEFT" | "removed" => State::Left,
                "" | "BOOT" | "BOOT_REPLACE" | "hibernate" => State::Joining,
                _ => State::Changing,
            },
            alive: self.is_alive == "true",
            serves_cql: self.rpc_ready == "true",
            host_id: self.host_id,
            datacenter: self.dc,
            rack: self.rack,
            schema: self.schema,
        })
    }
}
