//! Answers the calls of a job, a role or a keyspace from the testbed, and lists those that change something.

use std::any::Any;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::jiff::SignedDuration;
use kube::{Resource, ResourceExt};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Testbed, short};
use crate::api::{
    BackupStatus, CassandraRole, CassandraTask, LiveKeyspace, MedusaBackup, MedusaBackupJob, Purged, Rights,
    stored_time,
};
use crate::model::cql::{CqlError, Table, Topology};
use crate::model::restore::Evidence;
use crate::model::ring::{JobState, Range};
use crate::model::{MedusaError, NodeBackup, StoredBackup};
use crate::plan::operations::calls::{
    Call, CqlCall, Depth, KubernetesCall, MedusaCall, NewJob, NodeCall, NodeJob, OwnCall, Replied,
};
use crate::plan::operations::{Answer, Decide, Next, decide};
use crate::plan::output::Action;
use crate::plan::snapshot::World;

#[derive(Default)]
pub struct Services {
    /// The state of every job on a node. By default each is done at the first look.
    pub node_job: Option<JobState>,
    /// The state of the backup on every node. By default no node knows of it.
    pub node_backup: Option<Result<NodeBackup, MedusaError>>,
    /// The finished backups, by name.
    pub storage: Vec<String>,
    /// The MedusaBackup objects.
    pub backups: Vec<MedusaBackup>,
    /// What Cassandra has, for each look in turn. The last stays.
    pub roles: Vec<Option<Rights>>,
    pub keyspaces: Vec<Option<LiveKeyspace>>,
    /// That of the role. By default it cannot be read.
    pub password_hash: Option<String>,
    /// The datacenter that a verification has made.
    pub scratch: Option<Value>,
    /// What stands for it, once it has nodes.
    pub scratch_world: Option<World>,
    /// By keyspace and name, and what reading each yields.
    pub tables: Vec<(&'static str, &'static str, Result<u32, CqlError>)>,
    /// The other resources of the kind.
    pub other_roles: Vec<Arc<CassandraRole>>,
}

impl Testbed {
    /// A resource for `dc1`, a second younger than the last.
    pub fn create<K: DeserializeOwned + Clone + Any + Resource>(&mut self, name: &str, mut spec: Value) -> K {
        self.wait(1);
        json_patch::merge(&mut spec, &json!({"cassandraDatacenter": "dc1", "datacenter": {"name": "dc1"}}));
        let created = stored_time(self.world().now);
        let metadata =
            json!({"name": name, "namespace": "home", "uid": name, "generation": 1, "creationTimestamp": created});
        let resource = serde_json::from_value(json!({"metadata": metadata, "spec": spec})).unwrap();
        self.store(&resource);
        resource
    }

    pub fn task(&mut self, name: &str, command: &str, arguments: Value) -> CassandraTask {
        self.create(name, json!({"jobs": [{"name": "job", "command": command, "args": arguments}]}))
    }

    pub fn wait(&mut self, seconds: i64) {
        self.world_mut().now = self.world().now.checked_add(SignedDuration::from_secs(seconds)).unwrap();
    }

    /// Lets the planners see a job as it is now.
    pub fn store<K: Clone + Any + Resource>(&mut self, resource: &K) {
        fn put<J: Clone + Any + Resource>(jobs: &mut Vec<Arc<J>>, resource: &dyn Any) {
            if let Some(job) = resource.downcast_ref::<J>() {
                jobs.retain(|other| other.uid() != job.uid());
                jobs.push(job.clone().into());
            }
        }
        let world = self.world_mut();
        put(&mut world.tasks, resource);
        put(&mut world.backup_jobs, resource);
        put(&mut world.restore_jobs, resource);
        put(&mut world.medusa_tasks, resource);
        put(&mut world.verifications, resource);
    }

    /// One pass over the resource. Returns the calls that matter, in order.
    pub fn drive<K: Decide<Status: DeserializeOwned> + Clone + Any>(&mut self, live: &mut K) -> Vec<String> {
        let (resource, began, mut answers, mut calls) = (live.clone(), self.world().now, Vec::new(), Vec::new());
        while let Next::Call(call) = decide(&resource, &self.settings, began, &answers) {
            let (value, shown) = match call {
                Call::Own(OwnCall::SaveStatus(status, reply)) => {
                    *live.status_mut() = serde_json::from_value(status).unwrap();
                    self.store(live);
                    (reply.with(()), "save".into())
                }
                Call::Own(OwnCall::SetFinalizer(change, reply)) => (reply.with(()), format!("{change:?} finalizer")),
                Call::Own(OwnCall::Unlock(reply)) => (reply.with(()), "unlock".into()),
                Call::Own(OwnCall::Delete(reply)) => (reply.with(()), "delete".into()),
                Call::Own(OwnCall::Publish(_, reply)) => (reply.with(()), String::new()),
                Call::Pause(time, reply) => {
                    self.world_mut().now += time;
                    (reply.with(()), String::new())
                }
                Call::Kubernetes(call) => self.call_kubernetes(call),
                Call::Node(call) => self.call_node(call),
                Call::Medusa(call) => self.call_medusa(call),
                Call::Cql(call) => self.call_cql(call),
            };
            calls.extend(Some(short(&shown)).filter(|shown| !shown.is_empty()));
            answers.push(Answer { value: Ok(value), received: self.world().now });
        }
        calls
    }

    fn call_kubernetes(&mut self, call: KubernetesCall) -> (Replied, String) {
        let (world, quiet) = (&self.simulator.world, String::new());
        match call {
            KubernetesCall::Within(namespace, call) => match *call {
                KubernetesCall::Observe(.., reply)
                    if Some(&namespace) != world.manifest.metadata.namespace.as_ref() =>
                {
                    (reply.with(None), quiet)
                }
                call => {
                    let (answer, shown) = self.call_kubernetes(call);
                    (answer, if shown.is_empty() { shown } else { format!("{shown} in {namespace}") })
                }
            },
            KubernetesCall::Observe(name, _, reply) if name.starts_with("verify-") => {
                let scratch = self.services.scratch.clone().map(|manifest| World {
                    manifest: Arc::new(serde_json::from_value(manifest).unwrap()),
                    ..self.services.scratch_world.clone().unwrap_or(world.clone())
                });
                (reply.with(scratch.map(Arc::new)), quiet)
            }
            KubernetesCall::CreateDatacenter(new, reply) => {
                self.services.scratch = Some(json!(new));
                (reply.with(()), "create scratch".into())
            }
            KubernetesCall::DeleteDatacenter(_, reply) => {
                self.services.scratch = None;
                (reply.with(()), "delete scratch".into())
            }
            KubernetesCall::Observe(name, depth, reply) => {
                let found = (name == world.manifest.name_any()).then(|| Arc::new(world.clone()));
                (reply.with(found), if depth == Depth::Locked { "lock".into() } else { quiet })
            }
            KubernetesCall::Datacenters(reply) => (reply.with(vec![world.manifest.clone()]), quiet),
            KubernetesCall::Roles(_, reply) => (reply.with(self.services.other_roles.clone()), quiet),
            KubernetesCall::Keyspaces(_, reply) => (reply.with(vec![]), quiet),
            KubernetesCall::GetSecret(name, reply) => {
                let mut worlds = [world].into_iter().chain(&self.services.scratch_world);
                (reply.with(worlds.find_map(|it| it.secrets.get(&name)).map(|it| Secret::clone(it))), quiet)
            }
            KubernetesCall::CreateLogin(secret, reply) => {
                let name = secret.name_any();
                self.simulator.carry_out(&Action::CreateLogin(secret));
                (reply.with(Secret::clone(&self.world().secrets[&name])), format!("create Secret {name}"))
            }
            KubernetesCall::PatchPod(pod, patch, reply) => {
                self.simulator.patch_metadata(&pod, &patch);
                (reply.with(()), quiet)
            }
            KubernetesCall::PatchSecret(secret, patch, reply) => {
                self.simulator.edit(&secret, &patch);
                (
                    reply.with(Secret::clone(&self.world().secrets[&secret.name])),
                    format!("patch Secret {}", secret.name),
                )
            }
            KubernetesCall::DeleteSecret(secret, reply) => (reply.with(()), format!("delete Secret {}", secret.name)),
            KubernetesCall::GetTask(name, reply) => (
                reply.with(world.tasks.iter().find(|it| it.name_any() == name).map(|it| CassandraTask::clone(it))),
                quiet,
            ),
            KubernetesCall::CreateJob(job, reply) => {
                let what = match *job {
                    NewJob::Task(task) => format!("{} task", task.spec.command_name()),
                    NewJob::Backup(job) => format!("backup {}", job.name_any()),
                    NewJob::Verification(job) => format!("verify {}", job.name_any()),
                    NewJob::Purge(task) => format!("purge {}", task.name_any()),
                };
                (reply.with(Ok(())), format!("create {what}"))
            }
            KubernetesCall::GetBackupJob(name, reply) => (
                reply.with(
                    world.backup_jobs.iter().find(|it| it.name_any() == name).map(|it| MedusaBackupJob::clone(it)),
                ),
                quiet,
            ),
            KubernetesCall::DeleteBackupJob(job, reply) => (reply.with(()), format!("delete job {}", job.name_any())),
            KubernetesCall::ListBackups(reply) => (reply.with(self.services.backups.clone().into()), quiet),
            KubernetesCall::GetBackup(name, reply) => {
                (reply.with(self.services.backups.iter().find(|it| it.name_any() == name).cloned()), quiet)
            }
            KubernetesCall::CreateBackup(backup, reply) => {
                self.services.backups.push(*backup.clone());
                (reply.with(*backup.clone()), format!("create MedusaBackup {}", backup.name_any()))
            }
            KubernetesCall::SetBackupStatus(backup, status, reply) => {
                let stored = self.services.backups.iter_mut().filter(|it| it.name_any() == backup.name_any());
                stored.for_each(|it| it.status = Some(*status.clone()));
                (reply.with(()), quiet)
            }
            KubernetesCall::DeleteBackup(backup, reply) => {
                (reply.with(()), format!("delete MedusaBackup {}", backup.name_any()))
            }
        }
    }

    fn call_node(&mut self, call: NodeCall) -> (Replied, String) {
        let state = self.services.node_job.clone().unwrap_or(JobState::Done);
        if let NodeCall::Jobs(jobs, _) = &call {
            self.world_mut().cleanups.extend(jobs.iter().map(|(pod, _)| (pod.clone(), state.clone())));
        }
        let (keyspaces, quiet) = (&self.world().schema.as_ref().unwrap().keyspaces, String::new());
        match call {
            NodeCall::Begin(jobs, reply) => {
                let shown = jobs.iter().map(|(pod, job)| match job {
                    NodeJob::Command(_) => format!("begin {pod}"),
                    NodeJob::Repair { keyspace, ranges, .. } => {
                        let ends: Vec<_> = ranges.iter().map(|range| range.end.to_string()).collect();
                        format!("repair {keyspace} {} on {pod}", ends.join("+"))
                    }
                });
                (reply.with(vec![Ok(Some("job".into())); jobs.len()]), Vec::from_iter(shown).join(", "))
            }
            NodeCall::Jobs(jobs, reply) => (reply.with(vec![Ok(state); jobs.len()]), quiet),
            NodeCall::Keyspaces(_, reply) => (reply.with(Ok(keyspaces.keys().cloned().collect())), quiet),
            NodeCall::Replication(_, keyspace, reply) => (reply.with(Ok(keyspaces[&keyspace].clone())), quiet),
            // Each member has one token, and shares its range with the next.
            NodeCall::Ranges(.., reply) => {
                let members: Vec<_> = self.simulator.ring.iter().map(|it| it.broadcast_address).collect();
                let range = |n: usize| Range {
                    start: n as i64,
                    end: n as i64 + 1,
                    replicas: vec![members[n], members[(n + 1) % members.len()]],
                };
                (reply.with(Ok(Arc::new((0..members.len()).map(range).collect()))), quiet)
            }
        }
    }

    fn call_medusa(&self, call: MedusaCall) -> (Replied, String) {
        match call {
            MedusaCall::StartBackup { pods, reply, .. } => {
                (reply.with(vec![Ok(()); pods.len()]), format!("back up {}", pods.join(" ")))
            }
            MedusaCall::BackupStatus { pods, reply, .. } => {
                let state = self.services.node_backup.clone().unwrap_or(Ok(NodeBackup::Unknown));
                (reply.with(vec![state; pods.len()]), String::new())
            }
            MedusaCall::Backup { name, reply, .. } => {
                (reply.with(Ok(self.services.storage.contains(&name).then(|| self.stored(&name)))), String::new())
            }
            MedusaCall::Backups(_, reply) => {
                let all = self.services.storage.iter().map(|name| self.stored(name));
                (reply.with(Ok(Arc::new(all.collect()))), "list storage".into())
            }
            MedusaCall::Purge(pod, reply) => (reply.with(Ok(Purged::default())), format!("purge {pod}")),
        }
    }

    /// A backup of the nodes as they are.
    pub fn stored(&self, name: &str) -> StoredBackup {
        let nodes = self.status().node_statuses.iter();
        let nodes = nodes.map(|(pod, node)| json!({"host": pod, "datacenter": "dc1", "rack": node.rack}));
        let time = stored_time(self.world().now);
        let status = json!({"startTime": time, "finishTime": time, "nodes": Vec::from_iter(nodes)});
        StoredBackup { name: name.into(), backup_type: "full".into(), status: serde_json::from_value(status).unwrap() }
    }

    /// What the lookup of a clone finds.
    pub fn put_in_storage(&mut self, backup: Option<BackupStatus>) {
        self.simulator.stored = Some(backup);
    }

    /// What the restore container of a clone's pod logs, if not a success.
    pub fn set_restore_log(&mut self, pod: &str, log: Option<&str>) {
        self.simulator.restore_logs = log.iter().map(|log| (super::pod(pod), Evidence::in_log(log))).collect();
    }

    fn call_cql(&mut self, call: CqlCall) -> (Replied, String) {
        fn next<T: Clone>(looks: &mut Vec<Option<T>>) -> Option<T> {
            if looks.len() > 1 { looks.remove(0) } else { looks.first()?.clone() }
        }
        let quiet = String::new();
        match call {
            CqlCall::Encrypt(_, reply) => (reply.with(Ok(())), quiet),
            CqlCall::Connect(.., reply) => (reply.with(Ok(true)), quiet),
            CqlCall::Topology(reply) => {
                let members =
                    self.simulator.ring.iter().map(|it| (it.host_id.clone(), it.datacenter.clone())).collect();
                (reply.with(Ok(Topology { members, agrees_on_schema: true, ..Default::default() })), quiet)
            }
            CqlCall::Keyspace(_, reply) => (reply.with(Ok(next(&mut self.services.keyspaces))), quiet),
            CqlCall::Role(_, reply) => (reply.with(Ok(next(&mut self.services.roles))), quiet),
            CqlCall::RolesOf(name, reply) => (reply.with(Ok([name].into())), quiet),
            CqlCall::PasswordHash(_, reply) => (reply.with(Ok(self.services.password_hash.clone())), quiet),
            CqlCall::Tables(reply) => {
                let all = self
                    .services
                    .tables
                    .iter()
                    .map(|(keyspace, name, _)| Table { keyspace: keyspace.to_string(), name: name.to_string() });
                (reply.with(Ok(all.collect())), quiet)
            }
            CqlCall::Count(statement, most, reply) => {
                let (.., rows) = self.services.tables.iter().find(|(_, name, _)| statement.contains(name)).unwrap();
                (reply.with(rows.clone().map(|rows| rows.min(most))), statement)
            }
            CqlCall::Run(statement, reply) => (reply.with(Ok(())), statement),
            CqlCall::VerifyPassword { password, hash, reply } => {
                (reply.with(bcrypt::verify(password, &hash).ok()), quiet)
            }
        }
    }
}
