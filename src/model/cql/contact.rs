//! The address of a node of an external cluster.

use std::fmt::{self, Debug};
use std::net::{IpAddr, SocketAddr};

use crate::api::{CqlTarget, Problem};
use crate::model::names::{is_namespace, is_subdomain};

pub const DEFAULT_PORT: u16 = 9042;

#[derive(Clone, Debug, PartialEq)]
pub struct ContactPoint {
    pub host: String,
    pub port: u16,
}

impl ContactPoint {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        if let Ok(address) = text.parse::<SocketAddr>() {
            return Some(Self { host: address.ip().to_string(), port: address.port() });
        }
        if let Ok(address) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Some(Self { host: address.to_string(), port: DEFAULT_PORT });
        }
        let (host, port) = match text.split_once(':') {
            Some((host, port)) => (host, port.parse().ok()?),
            None => (&*text, DEFAULT_PORT),
        };
        is_subdomain(host.trim_end_matches('.')).then(|| Self { host: host.into(), port })
    }
}

impl fmt::Display for ContactPoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

pub fn check_target(target: &CqlTarget) -> Result<(), Problem> {
    let namespace = target.datacenter.as_ref().and_then(|it| crate::api::non_empty(&it.namespace));
    if let Some(name) = namespace.filter(|name| !is_namespace(name)) {
        return Err(Problem::new("spec.datacenter.namespace", format!("{name:?} is no namespace; correct it")));
    }
    if let Some(it) = target.datacenter.as_ref().filter(|it| namespace.is_some() && !is_subdomain(&it.name)) {
        return Err(Problem::new("spec.datacenter.name", format!("{:?} is no object's name; correct it", it.name)));
    }
    let mut points = target.external.iter().flat_map(|external| &external.contact_points).enumerate();
    points.find(|(_, text)| ContactPoint::parse(text).is_none()).map_or(Ok(()), |(index, text)| {
        let message = format!("{text:?} is no address; write it like db.example.com, 10.0.0.1:9142 or [fd00::1]:9142");
        Err(Problem::new(format!("spec.external.contactPoints[{index}]"), message))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_no_namespace_can_have_is_refused() {
        for (namespace, is_valid) in [("0-db", true), ("a.b", false), ("a/b", false), (&"a".repeat(64), false)] {
            let target = serde_json::json!({"datacenter": {"name": "dc1", "namespace": namespace}});
            let refused = check_target(&serde_json::from_value(target).unwrap()).err().map(|problem| problem.field);
            assert_eq!(refused.as_deref(), (!is_valid).then_some("spec.datacenter.namespace"), "{namespace}");
        }
    }

    #[test]
    fn reads_hosts_with_and_without_ports() {
        for (text, read) in [
            ("DB.example.com.", Some("db.example.com.:9042")),
            (" db:9142", Some("db:9142")),
            ("10.0.0.1", Some("10.0.0.1:9042")),
            ("fd00::1", Some("[fd00::1]:9042")),
            ("[fd00::1]", Some("[fd00::1]:9042")),
            ("[fd00::1]:1", Some("[fd00::1]:1")),
            ("a,b", None),
            ("db:99999", None),
            ("cql://db", None),
            ("", None),
        ] {
            assert_eq!(ContactPoint::parse(text).map(|point| point.to_string()).as_deref(), read, "{text}");
        }
    }
}
