//! The management API in the Cassandra image answers as the real one did in the recordings.

use anyhow::{Context, Result, anyhow, ensure};

use crate::e2e::command::{Run, kubectl};
use crate::e2e::cql::Cql;
use crate::e2e::recordings::Cast;
use crate::e2e::ring::{Node, Ring};
use crate::e2e::wait;

pub async fn play(ring: &Ring) -> Result<()> {
    // The recordings were made with no operator running.
    ring.operator.uninstall()?;
    let cql = ring.cql().await?;
    remove_keyspaces_and_roles(&cql, &ring.superuser().await?.0).await?;
    let release = cql.session.query_unpaged("SELECT release_version FROM system.local", ()).await?;
    let (release,): (String,) = release.into_rows_result()?.single_row()?;

    let [a, b, c]: [Node; 3] = ring.nodes().await?.try_into().map_err(|nodes| anyhow!("not three: {nodes:?}"))?;
    let cast = Cast { parts: &[("10.244.0.2", &a), ("10.244.0.3", &b), ("10.244.0.4", &c)], release: &release };
    healthy(cast).await?;
    snapshots(cast, cql).await?;
    jobs(cast).await?;
    let from_c = Cast { parts: &[("10.244.0.2", &c), ("10.244.0.3", &b), ("10.244.0.4", &a)], ..cast };
    drained_and_stopped(cast, from_c).await?;

    let c = recreate(ring, &c).await?;
    let parts = [("10.244.0.3", &c)];
    Cast { parts: &parts, ..cast }.tape("profile-refused")?.play_up_to("start with those 2 tokens")?;
    started(Cast { parts: &[("10.244.0.5", &c)], ..cast }).await?;
    killed(Cast { parts: &[("10.244.0.3", &c)], ..cast }, &c).await
}

/// Those of other scenarios, and of an earlier run of this one.
async fn remove_keyspaces_and_roles(cql: &Cql, superuser: &str) -> Result<()> {
    let keyspaces = names(cql, "SELECT keyspace_name FROM system_schema.keyspaces").await?;
    for keyspace in keyspaces.iter().filter(|name| !name.starts_with("system")) {
        cql.execute(&format!("DROP KEYSPACE \"{keyspace}\"")).await?;
    }
    let roles = names(cql, "SELECT role FROM system_auth.roles").await?;
    for role in roles.iter().filter(|name| !["cassandra", superuser].contains(&name.as_str())) {
        cql.execute(&format!("DROP ROLE '{}'", role.replace('\'', "''"))).await?;
    }
    Ok(())
}

async fn names(cql: &Cql, query: &str) -> Result<Vec<String>> {
    let result = cql.session.query_unpaged(query, ()).await?.into_rows_result()?;
    result.rows::<(String,)>()?.map(|row| Ok(row?.0)).collect()
}

async fn gossip_settled(cast: Cast<'_>) -> Result<()> {
    let mut tape = cast.tape("up-metadata-and-probes")?;
    tape.skip_to("healthy ring of three")?;
    tape.wait_for("healthy ring of three").await
}

async fn healthy(cast: Cast<'_>) -> Result<()> {
    gossip_settled(cast).await?;
    let mut tape = cast.tape("up-metadata-and-probes")?;
    // Java remembers the seed Service's addresses for half a minute.
    tape.wait_for("all three pods are seeds").await?;
    tape.finish()?;

    cast.tape("up-roles")?.finish()?;

    let mut tape = cast.tape("up-keyspaces-and-tables")?;
    // The operator has replicated that keyspace since.
    tape.play_up_to("system_auth as first created")?;
    tape.skip_to("unknown datacenter")?;
    tape.finish()
}

async fn snapshots(cast: Cast<'_>, cql: Cql) -> Result<()> {
    cql.execute("CREATE TABLE ks1.t1 (id int PRIMARY KEY)").await?;
    // Twice, since only a snapshot that was really cleared can be taken again.
    (0..2).try_for_each(|_| cast.tape("up-snapshots")?.finish())
}

async fn jobs(cast: Cast<'_>) -> Result<()> {
    let mut tape = cast.tape("up-jobs")?;
    tape.skip_to("cleanup")?;
    for job in ["cleanup, 1 s", "cleanup of everything, 1 s", "cleanup of an unknown keyspace, 0 s"] {
        tape.wait_for(job).await?;
    }
    tape.skip_to("unknown id")?;
    tape.finish()?;

    let mut tape = cast.tape("up-repair")?;
    tape.wait_for("v1 full repair, 2 s").await?;
    tape.wait_for("v2 full repair, 1 s").await?;
    tape.finish()
}

async fn drained_and_stopped(cast: Cast<'_>, from_stopped_node: Cast<'_>) -> Result<()> {
    cast.tape("drained")?.finish()?;

    let mut tape = cast.tape("stopped-and-restarted")?;
    tape.wait_for("ready 61 s after start").await?;
    // Only a node that has found its peers again says goodbye to them.
    gossip_settled(from_stopped_node).await?;
    gossip_settled(cast).await?;
    tape.finish()?;

    let mut tape = cast.tape("one-node-down")?;
    tape.wait_for("that repair").await?;
    tape.finish()
}

/// A new pod, in which nobody has started Cassandra.
async fn recreate(ring: &Ring, old: &Node) -> Result<Node> {
    kubectl().args(["delete", "pod", &old.name]).read()?;
    wait::until("the new pod's management API", wait::STEP, async || {
        let new = ring.nodes().await?.into_iter().find(|node| node.name == old.name).context("it has no address")?;
        ensure!(new.uid != old.uid, "the old pod is still there");
        new.shell("curl --fail --silent --max-time 5 localhost:8080/api/v0/probes/liveness")?;
        Ok(new)
    })
    .await
}

async fn started(cast: Cast<'_>) -> Result<()> {
    cast.tape("before-start")?.finish()?;

    let mut tape = cast.tape("start-and-join")?;
    // This node is a member already, so it does not bootstrap.
    tape.play_up_to("peers see it as BOOT")?;
    tape.skip_to("first ready")?;
    tape.wait_for("first ready").await
}

async fn killed(cast: Cast<'_>, node: &Node) -> Result<()> {
    node.shell("kill -KILL $(cat /tmp/cassandra.pid)")?;
    let mut tape = cast.tape("killed-then-container-restarted")?;
    tape.wait_for("after SIGKILL").await?;
    tape.wait_for("the kubelet restarted").await?;
    tape.finish()
}
