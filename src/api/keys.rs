//! Label and annotation keys. Users' objects store these, so they never change.

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident = $key:literal;)*) => {
        $($(#[$doc])* pub const $name: &str = concat!("cassandra.datastax.com/", $key);)*
    };
}

pub const DOMAIN: &str = "cassandra.datastax.com";
pub const VERSION: &str = "app.kubernetes.io/version";
pub const SERVICE_NAME: &str = "kubernetes.io/service-name";

// Labels on generated objects.
keys! {
    CLUSTER = "cluster";
    DATACENTER = "datacenter";
    RACK = "rack";
    NODE_STATE = "node-state";
    SEED_NODE = "seed-node";
    PROM_METRICS = "prom-metrics";
}

// Annotations that users put on a datacenter.
keys! {
    ALLOW_PARALLEL_STARTS = "allow-parallel-starts";
    AUTOUPDATE_SPEC = "autoupdate-spec";
    DECOMMISSION_ON_DELETE = "decommission-on-delete";
    DISABLE_PDB_CREATION = "disable-pdb-creation";
    DISREGARD_NODES = "disregard-nodes";
    PARALLEL_CLEANUP = "enable-parallel-cleanup-within-rack";
    SKIP_USER_CREATION = "skip-user-creation";
    TRACK_CLEANUP_TASKS = "track-cleanup-tasks";
    USE_NEW_CONFIG_BUILDER = "use-new-config-builder";
}

// Annotations in which the operator keeps what it cannot observe.
keys! {
    /// On a generated object: a digest of what was last applied, which reveals removals.
    APPLIED_DIGEST = "applied-digest";
    /// On a pod: the restart count of the container in which Cassandra was launched.
    LAUNCHED_AT_RESTART = "launched-at-restart";
    /// On a pod: why the management API refused to launch Cassandra.
    START_REFUSED = "start-refused";
    /// On a data claim: the address from which its node last set out to join the ring.
    JOINING_FROM = "joining-from";
    /// On a data claim: the ring member whose data it holds.
    HOST_ID = "host-id";
    /// On a data claim: the cluster's name, unsanitised.
    CLUSTER_NAME = "cluster-name";
    /// On a data claim: the datacenter's name in Cassandra.
    DATACENTER_NAME = "datacenter-name";
    /// On a data claim: the value of `status.datacenterName`, from which object names derive.
    NAME_STEM = "name-stem";
}
