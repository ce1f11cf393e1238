//! Prometheus metrics. Those that cass-operator also has keep its names and labels.

mod datacenter;
mod resources;

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Duration;

use kube::runtime::reflector::Store;
use parking_lot::Mutex;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use strum::{EnumMessage, IntoEnumIterator};

use crate::api::{DatacenterStatus, Manifest};
use crate::clients;
use crate::clients::kubernetes::Kind;
use crate::model::HasConditions;
use crate::plan::output::NodeReport;

pub use self::resources::{Describe, failure, readiness, task};

/// The gauges that describe users' resources. Each comment is the help text.
#[derive(Clone, Copy, PartialEq, strum::EnumIter, EnumMessage, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Family {
    /// Whether a condition of a datacenter holds
    DatacenterStatus,
    /// A datacenter's cassandraOperatorProgress
    DatacenterProgress,
    /// The state of each pod
    DatacenterPodsStatus,
    /// What has yet to be streamed for a node that joins or leaves
    DatacenterStreamBytesLeft,
    /// The nodes of a new datacenter that have yet to be rebuilt
    DatacenterNodesToRebuild,
    /// The nodes of another datacenter that are not up, as gossip has it
    OtherDatacenterNodesDown,
    /// When the datacenter was created
    DatacenterCreatedTimestampSeconds,
    /// When the last backup that succeeded began, or 0
    DatacenterLastBackupTimestampSeconds,
    /// When the newest backup began that has passed a verification
    DatacenterLastVerifiedBackupTimestampSeconds,
    /// When the last complete repair began, or 0
    DatacenterLastRepairTimestampSeconds,
    /// When the first certificate in a Secret that a datacenter uses expires
    CertificateExpiryTimestampSeconds,
    /// Whether a member of the ring is up
    NodeUp,
    /// The version of each node
    NodeInfo,
    /// The size of a node's SSTables
    NodeLoadBytes,
    /// The size of a node's data volume
    NodeCapacityBytes,
    /// When a task, backup, restore, purge or verification failed
    JobFailureTimestampSeconds,
    /// When a running repair should end
    RepairEstimatedEndTimestampSeconds,
    /// Whether a schedule, role or keyspace is Ready
    ResourceReady,
}

pub struct Sample {
    family: Family,
    labels: Vec<(&'static str, String)>,
    value: i64,
}

pub struct Metrics {
    registry: Registry,
    reconciles: Counter,
    errors: Counter,
    durations: Histogram,
    leader: Gauge,
    gauges: Gauges,
}

#[derive(Clone, Default)]
struct Gauges(Arc<Mutex<Sources>>);

#[derive(Default)]
struct Sources {
    /// By the datacenter's UID. They are replaced whole, so none outlives its subject.
    datacenters: BTreeMap<Option<String>, Vec<Sample>>,
    /// Each reads a cache at the time of the scrape.
    caches: Vec<Box<dyn Fn() -> Vec<Sample> + Send>>,
    /// A standby has the same caches, and would double every series.
    leads: bool,
}

impl Default for Metrics {
    fn default() -> Self {
        let (reconciles, errors, leader) = (Counter::default(), Counter::default(), Gauge::default());
        let (durations, gauges) = (Histogram::new(exponential_buckets(0.005, 2.0, 14)), Gauges::default());
        let mut registry = Registry::with_prefix("cass_operator");
        registry.register("reconciles", "Passes over a datacenter", reconciles.clone());
        registry.register("reconcile_errors", "Passes that failed", errors.clone());
        registry.register("reconcile_duration_seconds", "How long a pass took", durations.clone());
        registry.register("leader", "Whether this replica is the one that acts", leader.clone());
        registry.register("httphelper_call_duration_seconds", "Calls to the management API", clients::CALLS.clone());
        registry.register_collector(Box::new(gauges.clone()));
        Self { registry, reconciles, errors, durations, leader, gauges }
    }
}

impl Metrics {
    pub fn reconciled(&self, duration: Duration, failed: bool) {
        self.reconciles.inc();
        self.errors.inc_by(failed.into());
        self.durations.observe(duration.as_secs_f64());
    }

    pub fn began_to_lead(&self) {
        self.leader.set(1);
        self.gauges.0.lock().leads = true;
    }

    pub fn describe(&self, manifest: &Manifest, status: &DatacenterStatus, nodes: &[NodeReport]) {
        // Its verification tells what is wrong with a scratch datacenter, which is to raise no alert of its own.
        let samples = if manifest.is_scratch() { vec![] } else { datacenter::samples(manifest, status, nodes) };
        self.gauges.0.lock().datacenters.insert(manifest.metadata.uid.clone(), samples);
    }

    pub fn forget(&self, manifest: &Manifest) {
        self.gauges.0.lock().datacenters.remove(&manifest.metadata.uid);
    }

    /// Describes every object of the cache at each scrape.
    pub fn follow<K: Kind + HasConditions>(&self, cache: Store<K>, describe: Describe<K>) {
        let read = move || cache.state().iter().filter_map(|object| describe(object)).collect();
        self.gauges.0.lock().caches.push(Box::new(read));
    }

    pub fn encode(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}

impl Debug for Gauges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Gauges")
    }
}

impl Collector for Gauges {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let sources = self.0.lock();
        let cached: Vec<_> = sources.caches.iter().filter(|_| sources.leads).flat_map(|read| read()).collect();
        for family in Family::iter() {
            let help = family.get_documentation().unwrap_or_default();
            let mut gauge = encoder.encode_descriptor(family.into(), help, None, MetricType::Gauge)?;
            for sample in sources.datacenters.values().flatten().chain(&cached).filter(|it| it.family == family) {
                ConstGauge::new(sample.value).encode(gauge.encode_family(&sample.labels)?)?;
            }
        }
        Ok(())
    }
}
