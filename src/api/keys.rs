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
    ALLOW_PARALLEL_STARTS = "allow-parallel-starts";
    ALLOW_STORAGE_CHANGES = "allow-storage-changes";
    AUTOUPDATE_SPEC = "autoupdate-spec";
    BYPASS_VALIDATIONS = "bypass-webhook-validations";
    DECOMMISSION_ON_DELETE = "decommission-on-delete";
    DELETE_PVC = "delete-pvc";
    DISABLE_PDB_CREATION = "disable-pdb-creation";
    DISREGARD_NODES = "disregard-nodes";
    FORGET_NODES = "forget-nodes";
    NO_FINALIZER = "no-finalizer";
    PARALLEL_CLEANUP = "enable-parallel-cleanup-within-rack";
    RECONCILIATION_POLICY = "reconciliation-policy";
    RESOURCE_POLICY = "resource-policy";
    SKIP_USER_CREATION = "skip-user-creation";
    TRACK_CLEANUP_TASKS = "track-cleanup-tasks";
    USE_NEW_CONFIG_BUILDER = "use-new-config-builder";
}

keys! {
    /// cass-operator's mark on what it generated. Removing it is the last step of taking an object over.
    RESOURCE_HASH = "resource-hash";
}

// Annotations in which the operator keeps what it cannot observe.
keys! {
    /// On a generated object: a digest of what was last applied, which reveals removals.
    APPLIED_DIGEST = "applied-digest";
    /// On a StatefulSet or its handover ConfigMap: the pod spec last applied, and its revision.
    APPLIED_TEMPLATE = "applied-template";
    /// On a handover ConfigMap: the claim templates that go with its pod spec.
    CLAIM_TEMPLATES = "claim-templates";
    /// On a handover ConfigMap: a merge patch with the labels and annotations that others had on the StatefulSet.
    OTHERS_METADATA = "others-metadata";
    /// On a generated Secret: the role whose password it holds.
    ROLE = "role";
    /// On a generated login Secret: a digest of its random password, until the cluster is seen to lack the role.
    PROVISIONAL_PASSWORD = "provisional-password";
    /// On the seed Service: the datacenter whose spec it follows.
    KEPT_BY = "kept-by";
    /// On a pod or a claim: the labels that came from the spec, separated by commas.
    MANAGED_LABELS = "managed-labels";
    /// On a pod or a claim: the annotations that came from the spec, separated by commas.
    MANAGED_ANNOTATIONS = "managed-annotations";
    /// On a pod: a digest of the parts of the manifest that it was made from.
    INPUTS_DIGEST = "inputs-digest";
    /// On a pod: a digest of the pod spec that those were rendered to.
    RENDERING_DIGEST = "rendering-digest";
    /// On a pod: `status.restartRequest` when it was made.
    RESTART_REQUEST = "restart-request";
    /// On a pod: the restore key from the spec that it was made with. On a data claim: that of our last restore.
    RESTORE_KEY = "restore-key";
    /// On a data claim: the last restore key from the spec that has been served.
    SERVED_RESTORE = "served-restore";
    /// On the restore ConfigMap: the restore under way, and how earlier ones ended.
    RESTORE_RECORD = "restore-record";
    /// On a pod: its product and version, as `cassandra/5.0.4`. On a data claim: those that last ran on it.
    SERVER_VERSION = "server-version";
    /// On a pod: the restart count of the container in which Cassandra was launched.
    LAUNCHED_AT_RESTART = "launched-at-restart";
    /// On a pod: why the management API refused to launch Cassandra.
    START_REFUSED = "start-refused";
    /// On a data claim: the address from which its node last set out to join the ring.
    JOINING_FROM = "joining-from";
    /// On a data claim: the ring member whose data it holds.
    HOST_ID = "host-id";
    /// On a data claim: the pod that it was made for, by which a copy under another name is known.
    POD = "pod";
    /// On a data claim: the member whose data it should hold and does not, by host ID or by address.
    LOST_MEMBER = "lost-member";
    /// On a data claim: the address by which the ring last knew its member.
    RING_ADDRESS = "ring-address";
    /// On a data claim: the task that has yet to repair its node after a replacement.
    REPAIR_TASK = "repair-task";
    /// On a data claim: digests of the restores and replacements that have run, separated by commas.
    SERVED_JOBS = "served-jobs";
    /// On a data claim: `true` from before its node is asked to leave the ring, then `left` once peers have seen it go.
    LEAVING = "leaving";
    /// On a pod: the management API's job that decommissions its node, and after a space when it began.
    DECOMMISSION_JOB = "decommission-job";
    /// On a pod: that full query logging has been turned on in it.
    LOGS_QUERIES = "logs-queries";
    /// On a data claim: the cluster's name, unsanitised.
    CLUSTER_NAME = "cluster-name";
    /// On a data claim: the datacenter's name in Cassandra.
    DATACENTER_NAME = "datacenter-name";
    /// On a data claim: the value of `status.datacenterName`, from which object names derive.
    NAME_STEM = "name-stem";
}
