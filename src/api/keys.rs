//! Label and annotation keys. Users' objects store these, so they never change.

macro_rules! keys {
    (listed in $list:ident: $($name:ident = $key:literal;)*) => {
        keys! { $($name = $key;)* }
        pub const $list: &[&str] = &[$($name),*];
    };
    ($($(#[$doc:meta])* $name:ident = $key:literal;)*) => {
        $($(#[$doc])* pub const $name: &str = concat!("cassandra.datastax.com/", $key);)*
    };
}

pub const DOMAIN: &str = "cassandra.datastax.com";
pub const FINALIZER: &str = "finalizer.cassandra.datastax.com";
/// The field manager of cass-operator, and of many other Go operators.
pub const CASS_OPERATOR_MANAGER: &str = "manager";
pub const MEDUSA_CLIENT_SECRET: &str = "medusa.k8ssandra.io/grpc-client-secret-name";
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
pub const VERSION: &str = "app.kubernetes.io/version";
pub const REVISION: &str = "controller-revision-hash";
pub const SERVICE_NAME: &str = "kubernetes.io/service-name";
pub const SLICE_MANAGER: &str = "endpointslice.kubernetes.io/managed-by";
/// The labels by which k8ssandra-operator knows its datacenters and its tasks.
pub const K8SSANDRA_CLUSTER: &str = "k8ssandra.io/cluster-name";
pub const K8SSANDRA_TASK: &str = "k8ssandra.io/task-name";

// Labels on generated objects.
keys! {
    listed in LABELS:
    CLUSTER = "cluster";
    DATACENTER = "datacenter";
    RACK = "rack";
    NODE_STATE = "node-state";
    SEED_NODE = "seed-node";
    PROM_METRICS = "prom-metrics";
}

// Annotations that users put on a datacenter.
keys! {
    ALLOW_CONFIG_KEYS = "allow-config-keys";
    ALLOW_PARALLEL_STARTS = "allow-parallel-starts";
    ALLOW_STORAGE_CHANGES = "allow-storage-changes";
    AUTOMATIC_ROLLBACK = "automatic-rollback";
    AUTOUPDATE_SPEC = "autoupdate-spec";
    BYPASS_VALIDATIONS = "bypass-webhook-validations";
    DECOMMISSION_ON_DELETE = "decommission-on-delete";
    DELETE_PVC = "delete-pvc";
    DISABLE_PDB_CREATION = "disable-pdb-creation";
    DISREGARD_NODES = "disregard-nodes";
    DISRUPTION_UNIT = "disruption-unit";
    FINALIZE_UPGRADE = "finalize-upgrade";
    FORGET_NODES = "forget-nodes";
    NO_FINALIZER = "no-finalizer";
    PARALLEL_CLEANUP = "enable-parallel-cleanup-within-rack";
    PLAN_TOKENS = "plan-tokens";
    RECONCILIATION_POLICY = "reconciliation-policy";
    RENEW_CERTIFICATE = "renew-certificate";
    REPLACE_AUTHORITY = "replace-authority";
    RESOURCE_POLICY = "resource-policy";
    RETRY_ROLLOUT = "retry-rollout";
    SKIP_USER_CREATION = "skip-user-creation";
    START_DEADLINE = "start-deadline";
    TLS_ELSEWHERE = "tls-elsewhere";
    TRACK_CLEANUP_TASKS = "track-cleanup-tasks";
    TURN_LENGTH = "turn-length";
    USE_NEW_CONFIG_BUILDER = "use-new-config-builder";
}

keys! {
    /// cass-operator's mark on what it generated. Removing it is the last step of taking an object over.
    RESOURCE_HASH = "resource-hash";
    /// No pod has this label. The client Service selects it until a new datacenter's ring is whole.
    RING_IS_WHOLE = "ring-is-whole";
}

// Annotations in which the operator keeps what it cannot observe. Those of pods and PVCs are in `model::record`.
keys! {
/// On a generated object: a digest of what was last applied, which reveals removals.
APPLIED_DIGEST = "applied-digest";
/// On a StatefulSet or its handover ConfigMap: the pod spec last applied, its revision, and the one before it.
APPLIED_TEMPLATE = "applied-template";
/// On a claim template: a digest of its spec as it was sent, without the size.
ASKED_SHAPE = "asked-shape";
/// On a handover ConfigMap: the claim templates that go with its pod spec.
CLAIM_TEMPLATES = "claim-templates";
/// On a handover ConfigMap: a merge patch with the labels and annotations that others had on the StatefulSet.
OTHERS_METADATA = "others-metadata";
/// On a generated Secret: the role whose password it holds.
ROLE = "role";
/// On a generated login Secret: a digest of its random password, until the cluster is seen to lack the role.
PROVISIONAL_PASSWORD = "provisional-password";
/// On Medusa's ConfigMap: a digest of its login, and when that last changed.
MEDUSA_LOGIN = "medusa-login";
/// On Medusa's ConfigMap, unless it is from before the store's certificate was verified by default.
VERIFIES_STORE = "verifies-store";
/// On the seed Service: the datacenter whose spec it follows.
KEPT_BY = "kept-by";
/// On the restore ConfigMap: the restore under way, and how earlier ones ended.
RESTORE_RECORD = "restore-record";
/// On the Secret of a generated authority, and on that of the stores: when the operator last wrote its content.
KEYS_WRITTEN = "keys-written";
}
