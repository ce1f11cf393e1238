//! What a pass can have the driver do. Each call ends in a `Reply`, which is the type of its answer.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::Secret;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::Value;

use crate::api::{
    BackupStatus, CassandraKeyspace, CassandraRole, CassandraTask, LiveKeyspace, Manifest, MedusaBackup,
    MedusaBackupJob, MedusaBackupVerification, MedusaTask, NewDatacenter, Purged, Rights,
};
use crate::model::cql::{ContactPoint, CqlError, Table, Topology};
use crate::model::ring::{JobState, Range, Replication};
use crate::model::task::NodeCommand;
use crate::model::{MedusaError, MetadataPatch, NodeBackup, StoredBackup, Target};
use crate::plan::output::{Finalizer, Notice};
use crate::plan::snapshot::World;

pub enum Call {
    Own(OwnCall),
    Kubernetes(KubernetesCall),
    Node(NodeCall),
    Medusa(MedusaCall),
    Cql(CqlCall),
    Pause(Duration, Reply<()>),
}

/// On the resource that the pass is about.
pub enum OwnCall {
    SaveStatus(Value, Reply<()>),
    Unlock(Reply<()>),
    SetFinalizer(Finalizer, Reply<()>),
    Publish(Notice, Reply<()>),
    Delete(Reply<()>),
}

/// In the resource's namespace.
pub enum KubernetesCall {
    /// The same call in another namespace. One that the operator does not serve has no datacenter.
    Within(String, Box<KubernetesCall>),
    /// The datacenter of this name, if there is one.
    Observe(String, Depth, Reply<Option<Arc<World>>>),
    Datacenters(Reply<Vec<Arc<Manifest>>>),
    CreateDatacenter(Box<NewDatacenter>, Reply<()>),
    DeleteDatacenter(Arc<Manifest>, Reply<()>),
    /// Those that declare this name, in every namespace.
    Roles(String, Reply<Vec<Arc<CassandraRole>>>),
    /// Those that declare this name, in every namespace.
    Keyspaces(String, Reply<Vec<Arc<CassandraKeyspace>>>),
    PatchPod(Target, MetadataPatch, Reply<()>),
    GetSecret(String, Reply<Option<Secret>>),
    /// Adds a random password.
    CreateLogin(Box<Secret>, Reply<Secret>),
    PatchSecret(Target, Value, Reply<Secret>),
    DeleteSecret(Target, Reply<()>),
    GetTask(String, Reply<Option<CassandraTask>>),
    /// One of that name that exists counts as created. The error says that its CRD is missing.
    CreateJob(Box<NewJob>, Reply<Result<(), String>>),
    GetBackupJob(String, Reply<Option<MedusaBackupJob>>),
    DeleteBackupJob(Box<MedusaBackupJob>, Reply<()>),
    /// Those that can be read.
    ListBackups(Reply<Arc<Vec<MedusaBackup>>>),
    GetBackup(String, Reply<Option<MedusaBackup>>),
    CreateBackup(Box<MedusaBackup>, Reply<MedusaBackup>),
    SetBackupStatus(Box<MedusaBackup>, Box<BackupStatus>, Reply<()>),
    DeleteBackup(Box<MedusaBackup>, Reply<()>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Judged from Kubernetes objects, without asking the nodes.
    Objects,
    Nodes,
    /// With the nodes, and under the cluster's lock until `Pass::save`.
    Locked,
}

#[derive(Clone, Debug)]
pub enum NewJob {
    Task(Box<CassandraTask>),
    Backup(MedusaBackupJob),
    Purge(MedusaTask),
    Verification(Box<MedusaBackupVerification>),
}

/// To the management API in a pod of the datacenter that was last observed. The first field is the pod.
/// Several pods are called together.
pub enum NodeCall {
    /// Each answer is the job's ID, or `None` if the work is done already.
    Begin(Vec<(String, NodeJob)>, Reply<Vec<Result<Option<String>, NodeError>>>),
    Jobs(Vec<(String, String)>, Reply<Vec<Result<JobState, NodeError>>>),
    Keyspaces(String, Reply<Result<Vec<String>, NodeError>>),
    Replication(String, String, Reply<Result<Replication, NodeError>>),
    Ranges(String, String, Reply<Result<Arc<Vec<Range>>, NodeError>>),
}

#[derive(Clone, Debug)]
pub enum NodeJob {
    Command(NodeCommand),
    Repair { keyspace: String, tables: Option<Vec<String>>, ranges: Vec<Range> },
}

#[derive(Clone, Debug)]
pub struct NodeError {
    /// Set if the management API answered.
    pub status: Option<u16>,
    pub message: String,
}

/// To the Medusa sidecars of the datacenter that was last observed. Several pods are called together.
pub enum MedusaCall {
    StartBackup { pods: Vec<String>, name: String, full: bool, reply: Reply<Vec<Result<(), MedusaError>>> },
    BackupStatus { pods: Vec<String>, name: String, reply: Reply<Vec<Result<NodeBackup, MedusaError>>> },
    Backup { pod: String, name: String, reply: Reply<Result<Option<StoredBackup>, MedusaError>> },
    Backups(String, Reply<Result<Arc<Vec<StoredBackup>>, MedusaError>>),
    Purge(String, Reply<Result<Purged, MedusaError>>),
}

pub enum CqlCall {
    /// Has the connections that follow use TLS.
    Encrypt(Encryption, Reply<Result<(), String>>),
    /// The answer is whether the node asked for a login. The calls that follow use this connection.
    Connect(ContactPoint, Option<Login>, Reply<Result<bool, CqlError>>),
    Topology(Reply<Result<Topology, CqlError>>),
    Keyspace(String, Reply<Result<Option<LiveKeyspace>, CqlError>>),
    Role(String, Reply<Result<Option<Rights>, CqlError>>),
    RolesOf(String, Reply<Result<BTreeSet<String>, CqlError>>),
    PasswordHash(String, Reply<Result<Option<String>, CqlError>>),
    Tables(Reply<Result<Arc<[Table]>, CqlError>>),
    /// How many rows a statement returns, up to this many.
    Count(String, u32, Reply<Result<u32, CqlError>>),
    /// The text can hold a password.
    Run(String, Reply<Result<(), CqlError>>),
    /// A call because it takes too long for the controllers' thread. `None` for a hash that cannot be checked.
    VerifyPassword {
        password: String,
        hash: String,
        reply: Reply<Option<bool>>,
    },
}

pub struct Encryption {
    pub authorities: Vec<CertificateDer<'static>>,
    pub client: Option<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>)>,
    pub verifies_name: bool,
    pub server_name: Option<String>,
}

#[derive(Clone)]
pub struct Login {
    /// The Secret that it comes from.
    pub secret: String,
    pub name: String,
    pub password: String,
}

/// Ties a call to the type of its answer.
pub struct Reply<T>(PhantomData<T>);

pub struct Replied(Box<dyn Any + Send + Sync>);

impl<T> Reply<T> {
    pub(super) fn expected() -> Self {
        Self(PhantomData)
    }

    pub fn with(self, value: T) -> Replied
    where
        T: Any + Send + Sync,
    {
        Replied(Box::new(value))
    }
}

impl Replied {
    pub(super) fn read<T: Any + Clone>(&self) -> T {
        self.0.downcast_ref().cloned().expect("the same answers lead to the same calls")
    }
}

macro_rules! calls {
    ($($variant:ident: $call:ty),*) => {$(
        impl From<$call> for Call {
            fn from(call: $call) -> Self {
                Self::$variant(call)
            }
        }
    )*};
}
calls!(Own: OwnCall, Kubernetes: KubernetesCall, Node: NodeCall, Medusa: MedusaCall, Cql: CqlCall);
