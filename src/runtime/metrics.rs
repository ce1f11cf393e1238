//! Prometheus metrics.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub struct Metrics {
    registry: Registry,
    reconciles: Counter,
    errors: Counter,
    durations: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        let (reconciles, errors) = (Counter::default(), Counter::default());
        let durations = Histogram::new(exponential_buckets(0.005, 2.0, 14));
        let mut registry = Registry::with_prefix("cass_operator");
        registry.register("reconciles", "Passes over a datacenter", reconciles.clone());
        registry.register("reconcile_errors", "Passes that failed", errors.clone());
        registry.register("reconcile_duration_seconds", "How long a pass took", durations.clone());
        Self { registry, reconciles, errors, durations }
    }
}

impl Metrics {
    pub fn reconciled(&self, duration: Duration, failed: bool) {
        self.reconciles.inc();
        self.errors.inc_by(failed.into());
        self.durations.observe(duration.as_secs_f64());
    }

    pub fn encode(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
