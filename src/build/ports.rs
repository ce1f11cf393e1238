//! The ports of the cassandra container, and those of them that Services publish.

use crate::api::NodePorts;
use crate::model::{Datacenter, names};

pub type Port = (String, i32);

const NATIVE: i32 = 9042;
const INTERNODE: i32 = 7000;

fn named(ports: &[(&str, i32)]) -> Vec<Port> {
    ports.iter().map(|(name, number)| (name.to_string(), *number)).collect()
}

pub fn of_container(dc: &Datacenter) -> Vec<Port> {
    let mut ports = named(&[
        ("native", NATIVE),
        ("tls-native", 9142),
        ("internode", INTERNODE),
        ("tls-internode", 7001),
        ("jmx", 7199),
        (names::MANAGEMENT_PORT, dc.management_port.into()),
        ("prometheus", 9103),
        ("metrics", 9000),
    ]);
    ports.extend(thrift(dc));
    ports.extend(dc.product.is_dse().then(|| ("internode-msg".into(), 8609)));
    if dc.spec.dse_workloads.analytics_enabled {
        ports.extend((4040..=4050).map(|number| (format!("spark-app-{number}"), number)));
    }
    ports.extend(of_workloads(dc).map(|(name, number, _)| (name.into(), number)));
    ports
}

pub fn of_all_pods_service(dc: &Datacenter) -> Vec<Port> {
    as_moved(dc, common(dc))
}

pub fn of_client_service(dc: &Datacenter) -> Vec<Port> {
    let mut ports = common(dc);
    ports.insert(1, ("tls-native".into(), 9142));
    ports.extend(thrift(dc));
    ports.extend(of_workloads(dc).filter(|(.., published)| *published).map(|(name, number, _)| (name.into(), number)));
    as_moved(dc, ports)
}

fn common(dc: &Datacenter) -> Vec<Port> {
    let configured = dc.config.clients(dc.spec, &dc.names).port.into();
    let native = dc.spec.networking.node_port.as_ref().map_or(configured, native);
    named(&[("native", native), ("mgmt-api", dc.management_port.into()), ("prometheus", 9103), ("metrics", 9000)])
}

/// Follows the ports of the same names in the user's pod template. A Service can list a number only once, and a port
/// that was moved there wins.
fn as_moved(dc: &Datacenter, ports: Vec<Port>) -> Vec<Port> {
    let theirs = dc.template().into_iter().flat_map(|pod| &pod.containers).flat_map(|it| it.ports.iter().flatten());
    let moved = |name: &str| theirs.clone().find(|port| port.name.as_deref() == Some(name)).map(|it| it.container_port);
    let is_fixed = |name: &str| name == "mgmt-api" || (name == "native" && dc.spec.networking.node_port.is_some());
    let mut all: Vec<Port> = Vec::new();
    for (name, number) in ports {
        let chosen = moved(&name).filter(|_| !is_fixed(&name));
        let port = (name, chosen.unwrap_or(number));
        match all.iter_mut().find(|earlier| earlier.1 == port.1) {
            Some(earlier) if chosen.is_some() && moved(&earlier.0).is_none() => *earlier = port,
            Some(_) => {}
            None => all.push(port),
        }
    }
    all
}

/// Each port, and whether the user chose its number. Otherwise Kubernetes picks the node port.
pub fn of_node_port_service(ports: &NodePorts) -> [(Port, bool); 2] {
    let internode = chosen(ports.internode_ssl, ports.internode);
    [
        (("internode".into(), internode.unwrap_or(INTERNODE)), internode.is_some()),
        (("native".into(), native(ports)), chosen(ports.native_ssl, ports.native).is_some()),
    ]
}

fn native(ports: &NodePorts) -> i32 {
    chosen(ports.native_ssl, ports.native).unwrap_or(NATIVE)
}

fn chosen(tls: i32, plain: i32) -> Option<i32> {
    [tls, plain].into_iter().find(|port| *port != 0)
}

fn thrift(dc: &Datacenter) -> Option<Port> {
    dc.product.has_thrift().then(|| ("thrift".into(), 9160))
}

/// Name, number, and whether the client Service publishes it.
fn of_workloads(dc: &Datacenter) -> impl Iterator<Item = (&'static str, i32, bool)> {
    let analytics: &[_] = &[
        ("dsefs-public", 5598, true),
        ("dsefs-internode", 5599, false),
        ("spark-internode", 7077, false),
        ("spark-master", 7080, false),
        ("spark-worker", 7081, true),
        ("jobserver", 8090, true),
        ("always-on-sql", 9077, true),
        ("jobserver-jmx", 9999, false),
        ("sql-thrift", 10000, true),
        ("spark-history", 18080, true),
    ];
    let enabled = &dc.spec.dse_workloads;
    [
        (enabled.analytics_enabled, analytics),
        (enabled.graph_enabled, &[("gremlin", 8182, true)]),
        (enabled.search_enabled, &[("solr", 8983, true)]),
    ]
    .into_iter()
    .filter(|(enabled, _)| *enabled)
    .flat_map(|(_, ports)| ports.iter().copied())
}
