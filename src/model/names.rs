//! The names and selector labels of a datacenter's objects, which are cass-operator's.

use std::fmt::Debug;

use kube::api::ObjectMeta;

use super::Metadata;
use crate::api::{DatacenterSpec, Strings, keys, non_empty};

pub const SERVER_CONTAINER: &str = "cassandra";
pub const LOGGER_CONTAINER: &str = "server-system-logger";
pub const CONFIG_CONTAINER: &str = "server-config-init";
pub const BASE_CONFIG_CONTAINER: &str = "server-config-init-base";
pub const DATA_CHECK_CONTAINER: &str = "server-data-check";
pub const MEDUSA_CONTAINER: &str = "medusa";
pub const DATA_VOLUME: &str = "server-data";
pub const DATA_DIRECTORY: &str = "/var/lib/cassandra";
pub const MANAGEMENT_PORT: &str = "mgmt-api-http";

#[derive(Clone, Debug)]
pub struct Names {
    pub namespace: String,
    /// The name of the `CassandraDatacenter`.
    pub resource: String,
    /// The cluster's name in Cassandra.
    pub cluster: String,
    /// The datacenter's name in Cassandra.
    pub datacenter: String,
    /// What stands for the datacenter in object names, before sanitising.
    pub stem: String,
    /// What stands for the cluster in the names of StatefulSets and of the superuser's Secret.
    pub prefix: String,
    /// The value of the datacenter label.
    pub label: String,
}

impl Names {
    /// `recorded_stem` comes from status or a claim: older cass-operator releases named objects after
    /// `spec.datacenterName`, and those names have to stay.
    pub fn new(metadata: &ObjectMeta, spec: &DatacenterSpec, recorded_stem: Option<&str>) -> Self {
        let resource = metadata.name();
        Self {
            namespace: metadata.namespace.clone().unwrap_or_default(),
            resource: resource.into(),
            cluster: spec.cluster_name.clone(),
            datacenter: non_empty(&spec.datacenter_name).unwrap_or(resource).into(),
            stem: recorded_stem.unwrap_or(resource).into(),
            prefix: dns_label(&spec.cluster_name),
            label: label_value(resource),
        }
    }

    /// The names under which a rack's StatefulSet would be called `set`. Before 1.9, cass-operator did not sanitise the
    /// cluster's name there.
    pub fn fitting(&self, set: &str, rack: &str) -> Option<Self> {
        let head = set.strip_suffix(&format!("-{}-sts", dns_subdomain(rack)))?;
        [dns_label(&self.cluster), self.cluster.clone()].into_iter().find_map(|prefix| {
            let stem = head.strip_prefix(&prefix)?.strip_prefix('-').filter(|stem| dns_label(stem) == *stem)?;
            let stem = if dns_label(&self.stem) == stem { &self.stem } else { stem };
            Some(Self { prefix, stem: stem.into(), ..self.clone() })
        })
    }

    pub fn has_former_label(&self) -> bool {
        self.label != label_value(&self.resource)
    }

    fn of_datacenter(&self, suffix: &str) -> String {
        format!("{}-{}-{suffix}", dns_label(&self.cluster), dns_label(&self.stem))
    }

    pub fn stateful_set(&self, rack: &str) -> String {
        format!("{}-{}-{}-sts", self.prefix, dns_label(&self.stem), dns_subdomain(rack))
    }

    pub fn client_service(&self) -> String {
        self.of_datacenter("service")
    }

    pub fn all_pods_service(&self) -> String {
        self.of_datacenter("all-pods-service")
    }

    pub fn additional_seed_service(&self) -> String {
        self.of_datacenter("additional-seed-service")
    }

    pub fn node_port_service(&self) -> String {
        self.of_datacenter("node-port-service")
    }

    pub fn config_secret(&self) -> String {
        self.of_datacenter("config")
    }

    pub fn medusa_config(&self) -> String {
        self.of_datacenter("medusa")
    }

    pub fn restore_config(&self) -> String {
        self.of_datacenter("restore")
    }

    /// Named after the resource alone, since a clone's cluster name can still be corrected.
    pub fn clone_secret(&self) -> String {
        format!("{}-clone-source", self.resource)
    }

    pub fn lookup_pod(&self) -> String {
        format!("{}-clone-lookup", self.resource)
    }

    pub fn medusa_secret(&self) -> String {
        format!("{}-medusa", dns_label(&self.cluster))
    }

    pub fn seed_service(&self) -> String {
        format!("{}-seed-service", dns_label(&self.cluster))
    }

    pub fn superuser_secret(&self) -> String {
        format!("{}-superuser", self.prefix)
    }

    pub fn budget(&self) -> String {
        format!("{}-pdb", self.resource)
    }

    /// As cass-operator 1.14 to 1.22 named it.
    pub fn former_budget(&self) -> String {
        format!("{}-pdb", dns_label(&self.datacenter))
    }

    pub fn keystore_secret(&self) -> String {
        format!("{}-keystore", self.resource)
    }

    pub fn keystore_ca_secret(&self) -> String {
        format!("{}-ca-keystore", self.resource)
    }

    pub fn authority_secret(&self) -> String {
        format!("{}-tls-authority", dns_label(&self.cluster))
    }

    pub fn stores_secret(&self) -> String {
        self.of_datacenter("tls-stores")
    }

    pub fn trust_bundle(&self) -> String {
        self.of_datacenter("trust-bundle")
    }

    pub fn cluster_selector(&self) -> Strings {
        [(keys::CLUSTER.into(), label_value(&self.cluster))].into()
    }

    pub fn datacenter_selector(&self) -> Strings {
        let mut labels = self.cluster_selector();
        labels.insert(keys::DATACENTER.into(), self.label.clone());
        labels
    }

    pub fn rack_selector(&self, rack: &str) -> Strings {
        let mut labels = self.datacenter_selector();
        labels.insert(keys::RACK.into(), label_value(rack));
        labels
    }
}

/// Whether cass-operator 1.14 to 1.22 gave this datacenter label to the objects of a datacenter with this spec.
pub fn is_former_label(spec: &DatacenterSpec, label: &str) -> bool {
    non_empty(&spec.datacenter_name).is_some_and(|name| label == label_value(name) || label == dns_label(name))
}

/// The ConfigMap that holds what has to outlive a StatefulSet while it is recreated.
pub fn handover(stateful_set: &str) -> String {
    format!("{stateful_set}-handover")
}

pub fn data_claim(pod: &str) -> String {
    format!("{DATA_VOLUME}-{pod}")
}

/// The pod for which a StatefulSet makes a claim of this name from the claim template `volume`.
pub fn pod_of_claim<'a>(claim: &'a str, volume: &str) -> Option<&'a str> {
    claim.strip_prefix(volume)?.strip_prefix('-')
}

/// Splits a pod's name into its StatefulSet's name and its ordinal.
pub fn split_ordinal(pod: &str) -> Option<(&str, i32)> {
    let (set, ordinal) = pod.rsplit_once('-')?;
    Some((set, ordinal.parse().ok()?))
}

/// Sanitises to a DNS-1035 label: a letter first, then letters, digits and dashes.
pub fn dns_label(text: &str) -> String {
    let runs = text.to_lowercase().replace('_', "-");
    runs.split(|c| !is_dns(c))
        .map(|run| run.trim_start_matches(|c: char| !c.is_ascii_lowercase()).trim_end_matches('-'))
        .collect()
}

/// Sanitises to a DNS-1123 subdomain. A dot survives only between two letters or digits.
pub fn dns_subdomain(text: &str) -> String {
    let text = text.to_lowercase().replace('_', "-");
    let mut name = String::new();
    let mut after_dot = false;
    for piece in text.split_inclusive(|c| !is_dns(c)) {
        let run = piece.trim_end_matches(|c| !is_dns(c));
        if after_dot && run.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            name.push('.');
        }
        name += run.trim_matches('-');
        after_dot = piece.ends_with('.') && run.ends_with(|c: char| c.is_ascii_alphanumeric());
    }
    name
}

/// Sanitises to a label value, keeping case.
pub fn label_value(text: &str) -> String {
    let runs = text.replace(' ', "");
    runs.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
        .map(|run| run.trim_matches(|c: char| !c.is_ascii_alphanumeric()))
        .collect()
}

fn is_dns(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'
}

pub fn is_label_value(text: &str) -> bool {
    text.len() <= 63 && label_value(text) == text
}

pub fn is_subdomain(text: &str) -> bool {
    (1..=253).contains(&text.len()) && dns_subdomain(text) == text
}

pub fn is_namespace(text: &str) -> bool {
    text.len() <= 63 && !text.contains('.') && is_subdomain(text)
}

/// Whether the text can be the key of a label or an annotation.
pub fn is_metadata_key(key: &str) -> bool {
    let (prefix, name) = key.split_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(is_subdomain) && !name.is_empty() && is_label_value(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sanitises_as_cass_operator_does() {
        for (input, label, subdomain, value) in [
            ("Test Cluster", "testcluster", "testcluster", "TestCluster"),
            ("my_Cluster", "my-cluster", "my-cluster", "my_Cluster"),
            ("1cluster", "cluster", "1cluster", "1cluster"),
            ("Cluster 1", "cluster", "cluster1", "Cluster1"),
            ("prod.eu-1", "prodeu-1", "prod.eu-1", "prod.eu-1"),
            ("2024-prod_9", "prod-9", "2024-prod-9", "2024-prod_9"),
            ("a - b", "ab", "ab", "a-b"),
            ("a.-b..c.", "abc", "abc", "a.-b..c"),
            ("größe", "gre", "gre", "gre"),
        ] {
            assert_eq!([dns_label(input), dns_subdomain(input), label_value(input)], [label, subdomain, value]);
        }
    }
}
