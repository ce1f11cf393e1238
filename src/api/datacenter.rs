//! The spec of a `CassandraDatacenter`. Doc comments here are what `kubectl explain` shows.

use k8s_openapi::api::core::v1::{
    Affinity, PersistentVolumeClaimSpec, PodTemplateSpec, ResourceRequirements, Toleration,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{AllowedNamespace, CloneFrom, DatacenterStatus, Medusa, Rebuild, Strings, Tls, cdc::Cdc, schema};

pub const MAX_SIZE: i32 = 1000;
pub const MAX_RACKS: usize = 64;

/// The desired state of one datacenter of a Cassandra cluster.
#[derive(CustomResource, Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "cassandra.datastax.com",
    version = "v1beta1",
    kind = "CassandraDatacenter",
    doc = "One datacenter of an Apache Cassandra, DSE or HCD cluster.",
    namespaced,
    status = "DatacenterStatus",
    shortname = "cassdc",
    shortname = "cassdcs",
    printcolumn = r#"{"name":"Ready","type":"integer","jsonPath":".status.readyNodes","description":"Nodes that are up"}"#,
    printcolumn = r#"{"name":"Size","type":"integer","jsonPath":".spec.size"}"#,
    printcolumn = r#"{"name":"Version","type":"string","jsonPath":".status.version"}"#,
    printcolumn = r#"{"name":"Status","type":"string","jsonPath":".status.conditions[?(@.type==\"Ready\")].reason"}"#,
    printcolumn = r#"{"name":"Age","type":"date","jsonPath":".metadata.creationTimestamp"}"#,
    printcolumn = r#"{"name":"Message","type":"string","priority":1,"jsonPath":".status.conditions[?(@.type==\"Ready\")].message"}"#
)]
#[serde(rename_all = "camelCase")]
pub struct DatacenterSpec {
    /// The Cassandra cluster's name. Datacenters in one namespace that share it form one cluster. Immutable.
    #[schemars(length(min = 2, max = 253))]
    pub cluster_name: String,
    /// The product to run: cassandra, dse or hcd.
    pub server_type: ServerType,
    /// The product's version, such as 5.0.4. It selects the default image and the config builder.
    #[schemars(regex(pattern = r"(\d+\.\d+\.\d+)"), length(max = 63))]
    pub server_version: String,
    /// The number of nodes, from 1 to 1000, spread evenly over the racks.
    #[schemars(range(min = 1, max = MAX_SIZE))]
    pub size: i32,
    /// The volumes of each node.
    pub storage_config: StorageConfig,
    /// The datacenter's name in Cassandra; by default, this object's name. Immutable.
    #[schemars(length(max = 253))]
    pub datacenter_name: Option<String>,
    /// Up to 64 racks, each a StatefulSet. With none there is one, called default.
    #[serde(default)]
    #[schemars(length(max = MAX_RACKS))]
    pub racks: Vec<Rack>,
    /// Settings for the config builder by section, such as cassandra-yaml and jvm-server-options. At most 64 KiB.
    #[serde(default)]
    #[schemars(schema_with = "schema::free_object")]
    pub config: Option<Map<String, Value>>,
    /// A Secret whose key `config` holds the settings as JSON. It is used in place of `config`.
    pub config_secret: Option<String>,
    /// The image of the cassandra container, in place of the operator's default.
    pub server_image: Option<String>,
    /// The image of cass-config-builder, which serves Cassandra before 4.1 and DSE.
    pub config_builder_image: Option<String>,
    /// The image of the sidecar that prints system.log.
    pub system_logger_image: Option<String>,
    /// Requests and limits of the cassandra container.
    pub resources: Option<ResourceRequirements>,
    /// Requests and limits of the containers server-config-init and server-config-init-base.
    pub config_builder_resources: Option<ResourceRequirements>,
    /// Requests and limits of the server-system-logger container.
    pub system_logger_resources: Option<ResourceRequirements>,
    /// Leaves out the sidecar that prints system.log.
    #[serde(default)]
    pub disable_system_logger_sidecar: bool,
    /// Mounts the root of the operator's containers read-only. By default on for the stock images of Cassandra 4.1
    /// and later, HCD, and DSE 6.8 and 6.9.
    pub read_only_root_filesystem: Option<bool>,
    /// The base of each pod. An env entry, mount, volume or port named here replaces the operator's.
    pub pod_template_spec: Option<PodTemplateSpec>,
    /// Labels that a Kubernetes node must have to run a pod.
    #[serde(default)]
    pub node_selector: Strings,
    /// Labels that a Kubernetes node must have, as node affinity. A rack's own labels override these key by key.
    #[serde(default)]
    pub node_affinity_labels: Strings,
    /// Tolerations of the pods, in addition to those of the pod template.
    #[serde(default)]
    pub tolerations: Vec<Toleration>,
    /// Lets pods share a Kubernetes node. Needs cpu and memory in both requests and limits. Immutable.
    #[serde(default)]
    pub allow_multiple_nodes_per_worker: bool,
    /// The ServiceAccount of the pods.
    pub service_account_name: Option<String>,
    /// Deprecated: use serviceAccountName.
    pub service_account: Option<String>,
    /// How the operator authenticates to each node's management API. By default, plain HTTP.
    #[serde(default)]
    pub management_api_auth: ManagementApiAuth,
    /// Encryption, with certificates that the operator issues and renews. A change restarts the pods up to three times.
    pub tls: Option<Tls>,
    /// A Secret with the superuser's `username` and `password`. By default one is generated.
    pub superuser_secret_name: Option<String>,
    /// Further roles to create. Removing an entry does not drop its role.
    #[serde(default)]
    pub users: Vec<User>,
    /// Ways to reach the nodes from outside Kubernetes.
    #[serde(default)]
    pub networking: Networking,
    /// Addresses or DNS names of seeds elsewhere. With any, this datacenter joins their cluster and founds none.
    #[serde(default)]
    pub additional_seeds: Vec<String>,
    /// Copies data into a new datacenter before it is Ready. It acts once, and may stay in the manifest.
    pub rebuild: Option<Rebuild>,
    /// Starts a new cluster on a backup. It acts once, and may stay in the manifest.
    pub clone_from: Option<CloneFrom>,
    /// Other namespaces whose CassandraRoles and CassandraKeyspaces may name this datacenter.
    #[serde(default)]
    pub allowed_namespaces: Vec<AllowedNamespace>,
    /// Labels for every generated object.
    #[serde(default)]
    pub additional_labels: Strings,
    /// Annotations for every generated object. Keys under cassandra.datastax.com are ignored.
    #[serde(default)]
    pub additional_annotations: Strings,
    /// Labels and annotations for single Services.
    #[serde(default)]
    pub additional_service_config: ServiceConfig,
    /// Drains and removes every pod. The volumes stay.
    #[serde(default)]
    pub stopped: bool,
    /// Confines changes that need a restart to the first rack.
    #[serde(default)]
    pub canary_upgrade: bool,
    /// With canaryUpgrade, how many pods of the first rack to update, highest ordinal first. 0 means all of them.
    #[serde(default)]
    pub canary_upgrade_count: i32,
    /// Racks that take a change first, without waiting for nodes of unlisted racks that are down.
    #[serde(default)]
    pub force_upgrade_racks: Vec<String>,
    /// How long a restarted pod must be Ready before the next restarts. By default 5.
    pub min_ready_seconds: Option<i32>,
    /// How many nodes of one rack may be down for a restart: a number, or a percentage of the largest rack.
    pub max_unavailable: Option<IntOrString>,
    /// Adds Medusa to each pod, for backups and restores.
    pub medusa: Option<Medusa>,
    /// The DSE features to turn on.
    #[serde(default)]
    pub dse_workloads: DseWorkloads,
    /// Deprecated: pods whose volumes you are about to remove. An empty volume starts as a replacement in any case.
    #[serde(default)]
    pub replace_nodes: Vec<String>,
    /// Deprecated: restarts every pod once. Remove it and set it again for another restart.
    #[serde(default)]
    pub rolling_restart_requested: bool,
    /// Deprecated, and without effect.
    pub docker_image_runs_as_cassandra: Option<bool>,
    /// Deprecated, and without effect: settings of the Pulsar change data capture agent.
    pub cdc: Option<Cdc>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ServerType {
    #[default]
    Cassandra,
    Dse,
    Hcd,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct StorageConfig {
    /// The claim that holds each node's data, mounted at /var/lib/cassandra.
    pub cassandra_data_volume_claim_spec: Option<PersistentVolumeClaimSpec>,
    /// Further volumes, mounted in the cassandra and logger containers.
    #[schemars(length(max = 64))]
    pub additional_volumes: Vec<AdditionalVolume>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AdditionalVolume {
    /// The volume's name in the pod.
    pub name: String,
    /// Where it is mounted.
    pub mount_path: String,
    /// A claim for each node. Set this or volumeSource.
    pub pvc_spec: Option<PersistentVolumeClaimSpec>,
    /// Any source of a pod's volume, such as configMap. Set this or pvcSpec.
    #[serde(default)]
    #[schemars(schema_with = "schema::volume_source")]
    pub volume_source: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rack {
    /// The rack's name in Cassandra.
    #[schemars(length(min = 1, max = 63))]
    pub name: String,
    /// Deprecated: pins the rack by failure-domain.beta.kubernetes.io/zone. Use nodeAffinityLabels.
    #[schemars(length(max = 63))]
    pub zone: Option<String>,
    /// Labels that a Kubernetes node must have to run a pod of this rack.
    #[serde(default)]
    pub node_affinity_labels: Strings,
    /// Further affinity of this rack's pods.
    pub affinity: Option<Affinity>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct ManagementApiAuth {
    /// Plain HTTP with no authentication.
    pub insecure: Option<Insecure>,
    /// Mutual TLS with certificates that you provide.
    pub manual: Option<ManualTls>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct Insecure {}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ManualTls {
    /// The operator's Secret, with ca.crt, tls.crt and tls.key.
    pub client_secret_name: String,
    /// The nodes' Secret, with ca.crt, tls.crt and tls.key (PKCS#8).
    pub server_secret_name: String,
    /// Skips the check of the nodes' Secret.
    #[serde(default)]
    pub skip_secret_validation: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct User {
    /// A Secret with the role's `username` and `password`.
    pub secret_name: String,
    /// Whether the role is a superuser.
    pub superuser: bool,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Networking {
    /// Runs each pod in the network namespace of its Kubernetes node.
    pub host_network: bool,
    /// Exposes the pods on their Kubernetes nodes' addresses through a NodePort Service.
    pub node_port: Option<NodePorts>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct NodePorts {
    /// The port for CQL.
    pub native: i32,
    /// The port for CQL over TLS. It is used in place of native.
    #[serde(rename = "nativeSSL")]
    pub native_ssl: i32,
    /// The port for traffic between nodes.
    pub internode: i32,
    /// The port for TLS traffic between nodes. It is used in place of internode.
    #[serde(rename = "internodeSSL")]
    pub internode_ssl: i32,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct ServiceConfig {
    /// For the Service that clients use.
    pub dc_service: ServiceMetadata,
    /// For the cluster's seed Service.
    pub seed_service: ServiceMetadata,
    /// For the Service that lists every pod, Ready or not.
    pub allpods_service: ServiceMetadata,
    /// For the Service that lists additionalSeeds.
    pub additional_seed_service: ServiceMetadata,
    /// For the NodePort Service.
    pub node_port_service: ServiceMetadata,
}

impl ServiceConfig {
    pub fn by_field(&self) -> [(&'static str, &ServiceMetadata); 5] {
        [
            ("dcService", &self.dc_service),
            ("seedService", &self.seed_service),
            ("allpodsService", &self.allpods_service),
            ("additionalSeedService", &self.additional_seed_service),
            ("nodePortService", &self.node_port_service),
        ]
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct ServiceMetadata {
    /// Labels to add. Keys may not start with cassandra.datastax.com.
    pub additional_labels: Strings,
    /// Annotations to add. Keys may not start with cassandra.datastax.com.
    pub additional_annotations: Strings,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct DseWorkloads {
    /// DSE Analytics (Spark).
    pub analytics_enabled: bool,
    /// DSE Graph.
    pub graph_enabled: bool,
    /// DSE Search (Solr).
    pub search_enabled: bool,
}

/// An optional string that counts as unset when empty, as it does for cass-operator.
pub fn non_empty(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.is_empty())
}
