//! `CassandraKeyspace`.

use k8s_openapi::jiff::Timestamp;
use kube::{Resource, ResourceExt};

use super::claims::Stores;
use super::target::Session;
use super::{ADOPTED, Claims, Declared, Halt, Run, Step};
use crate::api::{
    CassandraKeyspace, CassandraTask, CqlStatus, CqlTarget, Job, KeyspaceStatus, LiveKeyspace, Manifest, Problem,
    TaskSpec,
};
use crate::model::cql::Keyspace;
use crate::model::{Names, digest};
use crate::plan::operations::cql::keyspace as plan;

impl Declared for CassandraKeyspace {
    const NOUN: &str = "keyspace";

    fn subject(&self) -> &str {
        Keyspace::name_of(self)
    }

    fn target(&self) -> &CqlTarget {
        &self.spec.target
    }

    fn common(status: &mut KeyspaceStatus) -> &mut CqlStatus {
        &mut status.common
    }

    fn recorded(&self) -> Option<&CqlStatus> {
        Some(&self.status.as_ref()?.common)
    }

    fn check(&self) -> Result<(), Problem> {
        Keyspace::new(self).map(drop)
    }

    fn claims(claims: &Claims) -> &Stores<Self> {
        &claims.keyspaces
    }

    async fn sync(run: &mut Run<Self>, session: &mut Session) -> Step<String> {
        let resource = run.resource.clone();
        let keyspace = Keyspace::new(&resource)?;
        let live = look(run, session, &keyspace).await?;
        let sizes: Vec<_> = session.route.datacenters.iter().filter_map(|manifest| name_and_size(manifest)).collect();
        plan::check(&keyspace, &session.topology, &sizes)?;
        let possible = sizes.iter().map(|(name, _)| name.as_str()).collect();
        let repairs = plan::Repairs { possible, are_pending: !run.status.repairs.is_empty() };
        let change = plan::change(&keyspace, &run.status.declared, live.as_ref(), &repairs)?;

        run.note_origin(live.is_some());
        declare(run, &keyspace);
        if let Some(change) = change {
            let mut unmanaged = change.raised;
            for manifest in session.route.datacenters.iter().filter(|_| !resource.only_observes()) {
                let Some((name, _)) = name_and_size(manifest).filter(|(name, _)| unmanaged.contains(name)) else {
                    continue;
                };
                let id = digest(&(resource.uid(), Timestamp::now().to_string()));
                run.status.repairs.entry(manifest.name_any()).insert_entry(format!(
                    "repair-{}-{}",
                    manifest.name_any(),
                    &id[..10]
                ));
                run.status.repair_targets.insert(manifest.name_any(), name.clone());
                unmanaged.retain(|other| *other != name);
            }
            run.execute(session, &[change.statement]).await?;
            for datacenter in unmanaged {
                let message = format!(
                    "The new replicas in {datacenter} lack the data; run nodetool repair --full {} there",
                    keyspace.name
                );
                run.tell("RepairNeeded", message, true).await;
            }
            look(run, session, &keyspace).await?;
            declare(run, &keyspace);
            session.topology = session.connection.topology().await?;
        }
        repair(run, session, &keyspace).await?;
        if let Some(old) = run.status.declared.datacenters.iter().find(|name| !keyspace.replicas.contains_key(*name)) {
            return Err(Halt::Wait(
                "Repairing",
                format!("The repairs are over, and {old} is about to lose its replicas"),
            ));
        }
        let is_adopted = run.status.common.origin.as_deref() == Some(ADOPTED);
        Ok(format!("The keyspace {}has what is declared", if is_adopted { "was adopted, and " } else { "" }))
    }

    async fn remove(run: &mut Run<Self>, session: &mut Session) -> Step<()> {
        run.execute(session, &[plan::drop(run.resource.subject())]).await
    }
}

/// A datacenter's name in Cassandra, and the size that it is to have.
fn name_and_size(manifest: &Manifest) -> Option<(String, usize)> {
    let spec = manifest.spec.as_ref().ok()?;
    Some((Names::new(&manifest.metadata, spec, None).datacenter, spec.size.try_into().ok()?))
}

/// Reads the keyspace into the status.
async fn look(
    run: &mut Run<CassandraKeyspace>,
    session: &mut Session,
    keyspace: &Keyspace<'_>,
) -> Step<Option<LiveKeyspace>> {
    let (live, status) = (session.connection.keyspace(keyspace.name).await?, &mut run.status);
    let declared = plan::declared(keyspace, &status.declared, live.as_ref()).datacenters;
    let replicated = live.iter().flat_map(|live| live.replication.keys()).filter(|key| *key != "replication_factor");
    status.added_by_hand = replicated.filter(|datacenter| !declared.contains(*datacenter)).cloned().collect();
    status.live = live.clone();
    Ok(live)
}

fn declare(run: &mut Run<CassandraKeyspace>, keyspace: &Keyspace) {
    if !run.resource.only_observes() {
        run.status.declared = plan::declared(keyspace, &run.status.declared, run.status.live.as_ref());
    }
}

/// Sees the repairs in status through. One that cannot run is given up only if the spec no longer asks for its replicas.
async fn repair(run: &mut Run<CassandraKeyspace>, session: &Session, keyspace: &Keyspace<'_>) -> Step<()> {
    let mut outcome = Ok(());
    for (datacenter, name) in run.status.repairs.clone() {
        let task = run.namespace().get::<CassandraTask>(&name).await?;
        let manifest = session.route.datacenters.iter().find(|manifest| manifest.name_any() == datacenter);
        // An earlier release recorded no names.
        let target = manifest.and_then(|manifest| name_and_size(manifest)).map(|(name, _)| name);
        run.status.repair_targets.extend(target.map(|target| (datacenter.clone(), target)));
        let target = run.status.repair_targets.get(&datacenter).unwrap_or(&datacenter);
        let is_known =
            run.status.repair_targets.contains_key(&datacenter) || run.status.declared.datacenters.contains(target);
        let is_unwanted = is_known && !keyspace.replicas.contains_key(target);
        let has_failed = |task: &CassandraTask| {
            task.status.iter().flat_map(|it| &it.conditions).any(|it| it.kind == "Failed" && it.status == "True")
        };
        let waits = |what: &str| {
            Err(Halt::Wait("Repairing", format!("The new replicas in {datacenter} lack data until {what}")))
        };
        let has_succeeded = task.as_ref().is_some_and(|task| task.is_finished() && !has_failed(task));
        let state = match (&task, manifest) {
            (_, None) if !has_succeeded && !is_unwanted => Err(Halt::Stuck(
                "RepairImpossible",
                format!(
                    "The new replicas in {target} lack data, and CassandraDatacenter {datacenter}, which is to repair \
                     them, is missing; apply it again, or take {target} out of spec.replication and list the datacenters \
                     that have the data"
                ),
            )),
            (Some(task), Some(_)) if has_failed(task) => Err(Halt::Stuck(
                "RepairFailed",
                format!("CassandraTask {name} failed; delete it to have the repair tried again"),
            )),
            (Some(task), Some(_)) if !task.is_finished() => waits(&format!("CassandraTask {name} has finished")),
            (None, Some(_)) if run.resource.only_observes() => waits("they are repaired"),
            (None, Some(_)) if !session.topology.agrees_on_schema => {
                waits("the nodes agree on the schema and are repaired")
            }
            (None, Some(manifest)) => {
                let mut task =
                    CassandraTask::new(&name, TaskSpec::upkeep(&datacenter, "repair", Some(run.resource.subject())));
                task.metadata.owner_references = manifest.owner_ref(&()).map(|owner| vec![owner]);
                run.namespace().create(&task, false).await?;
                waits(&format!("CassandraTask {name} has finished"))
            }
            _ => {
                run.status.repairs.remove(&datacenter);
                run.status.repair_targets.remove(&datacenter);
                Ok(())
            }
        };
        outcome = outcome.and(state);
    }
    outcome
}
