//! Real Medusa and a real S3 server with a private authority: a clone, and verifications of a sound and a damaged backup.

use std::fs;
use std::ops::Range;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use crate::checkout;
use crate::e2e::bucket::{Bucket, READER};
use crate::e2e::command::{Run, apply, kubectl};
use crate::e2e::cql::{KEYSPACE, Table};
use crate::e2e::medusa::{apply_of_medusa, apply_secret};
use crate::e2e::ring::{Node, Ring};
use crate::e2e::{timed, traffic, wait};

const VERIFICATION: &str = "MedusaBackupVerification";
const BACKED_UP: Range<i32> = 0..500;
const LATER: Range<i32> = BACKED_UP.end..600;
const NODES: [&str; 2] = ["prod-source-a-sts-0", "prod-source-b-sts-0"];

pub async fn play(first: &Ring) -> Result<()> {
    let (source, bucket) = (&Ring { name: "source", cluster: "prod", ..first.clone() }, Bucket::create().await?);
    let medusa =
        json!({"image": source.images.medusa, "resources": {"requests": {"cpu": "10m"}}, "storage": bucket.storage()});
    source.create(json!({
        "metadata": {"annotations": {"cassandra.datastax.com/resource-policy": "delete"}},
        "spec": {"size": 2, "racks": [{"name": "a"}, {"name": "b"}], "medusa": medusa},
    }))?;
    timed("a ring that backs up to S3", source.wait_until_ready()).await?;
    let table = timed("write and back up", back_up(source)).await?;
    timed("clone it under traffic", traffic::during(source, "beside_a_clone", clone(source, table))).await?;

    let before = everything()?;
    timed("a scheduled verification", verify_by_schedule(source)).await?;
    timed("a corrupt object, and a missing one", damage(source, &bucket)).await?;
    wait::until("the scratch datacenters' objects to go", wait::STEP, async || {
        let now = everything()?;
        ensure!(now == before, "there was {before}, and is {now}");
        Ok(())
    })
    .await?;
    timed("back up with a new password", rotate(source)).await?;
    kubectl().args(["delete", "medusabackupverifications,medusabackupjobs,medusabackups", "--all"]).read()?;
    source.delete().await
}

async fn back_up(source: &Ring) -> Result<Table> {
    let cql = source.cql().await?;
    let table = cql.create_table("cloned").await?;
    // With more replicas, a node that has the right rows would cover for one that has not.
    let replication = "{'class': 'NetworkTopologyStrategy', 'replication_factor': 1}";
    cql.execute(&format!("ALTER KEYSPACE {KEYSPACE} WITH replication = {replication}")).await?;
    cql.write(table, BACKED_UP).await?;
    source.back_up("nightly").await?;
    cql.write(table, LATER).await?;
    Ok(table)
}

async fn clone(source: &Ring, table: Table) -> Result<()> {
    let (copy, members) = (Ring { name: "copy", cluster: "copy", ..source.clone() }, source.host_ids().await?);
    let mut manifest: Value =
        serde_saphyr::from_str(&kubectl().args(["cassandra", "clone", "source", "copy"]).read()?)?;
    // A key that cannot write is enough. The limit leaves time to cut the download.
    let request = json!({"storage": {"credentialsSecret": READER}, "settings": {"transfer_max_bandwidth": "1MB/s"}});
    let policy = json!({"cassandra.datastax.com/resource-policy": "delete"});
    json_patch::merge(&mut manifest, &json!({"metadata": {"annotations": policy}, "spec": {"cloneFrom": request}}));
    apply(&manifest.to_string())?;

    let cut = "ls /var/lib/cassandra/medusa-restore-*/*/*/* && killall -KILL python3";
    let arguments = ["exec", "copy-copy-a-sts-0", "--container=medusa-restore", "--", "sh", "-c", cut];
    let has_failed = || {
        let count = "--output=jsonpath={.status.initContainerStatuses[?(@.name=='medusa-restore')].restartCount}";
        Ok::<_, anyhow::Error>(kubectl().args(["get", "pod", "copy-copy-a-sts-0", count]).read()?.parse::<u32>()? > 0)
    };
    wait::until("the download to be cut", wait::STEP, async || {
        // The container can end before kubectl has its answer.
        let cut = kubectl().args(arguments).read();
        if has_failed()? { Ok(()) } else { cut.map(drop) }
    })
    .await?;
    let pods = copy.nodes().await?;
    copy.wait_until_ready().await?;

    copy.cql().await?.expect_rows(table, BACKED_UP).await?;
    let nodes = copy.nodes().await?;
    ensure!(
        has_failed()? && pods.iter().all(|old| nodes.iter().any(|it| it.uid == old.uid)),
        "{pods:?} became {nodes:?}"
    );
    for node in nodes {
        let (files, gossip) = (node.shell("ls /var/lib/cassandra")?, node.shell("nodetool gossipinfo")?);
        ensure!(!files.contains("medusa-restore"), "{} has {files}", node.name);
        ensure!(members.values().all(|id| !gossip.contains(id)), "{} gossips with the source: {gossip}", node.name);
    }
    ensure!(!everything()?.contains("copy-clone-"), "the clone has left objects");
    source.expect_members(&members).await?;
    timed("get back a dropped table", get_back(source, table)).await?;
    copy.delete().await?;
    kubectl().args(["delete", "secret", "copy-superuser"]).read().map(drop)
}

/// With the commands of the manual.
async fn get_back(source: &Ring, table: Table) -> Result<()> {
    let guide = fs::read_to_string(checkout::root().join("docs/guides/clone.md"))?;
    let commands = Vec::from_iter(guide.lines().filter(|line| line.starts_with("kubectl cassandra cqlsh")));
    let script = commands.join("\n").replace("staging", "copy").replace("dc1", source.name);
    let script = script.replace("shop.orders", &format!("{KEYSPACE}.cloned"));
    source.cql().await?.execute(&format!("DROP TABLE {KEYSPACE}.cloned")).await?;
    let folder = tempfile::tempdir()?;
    Command::new("sh").args(["-ec", &script]).current_dir(&folder).read()?;
    source.cql().await?.expect_rows(table, BACKED_UP).await
}

async fn verify_by_schedule(source: &Ring) -> Result<()> {
    let check = json!({"cql": format!("SELECT * FROM {KEYSPACE}.cloned"), "minRows": BACKED_UP.len()});
    let smaller = json!({"requests": {"cpu": "50m", "memory": "768Mi"}, "limits": {"cpu": "2", "memory": "1280Mi"}});
    let mut schedule = json!({
        "cronSchedule": "@every 10s",
        "operationType": "verify",
        "backupSpec": {"cassandraDatacenter": source.name},
        "verification": {"checks": [check], "overrides": {"resources": smaller}},
    });
    apply_of_medusa("MedusaBackupSchedule", "proof", schedule.clone())?;
    let name = wait::until("a run", wait::STEP, async || {
        kubectl().args(["get", VERIFICATION, "--output=jsonpath={.items[0].metadata.name}"]).read()
    })
    .await?;
    schedule["disabled"] = true.into();
    apply_of_medusa("MedusaBackupSchedule", "proof", schedule)?;
    let summary = source.outcome(VERIFICATION, &name).await?.map_err(|cause| anyhow!(cause))?;
    let recorded = source.get_of_medusa("MedusaBackup", "nightly").await?.data["status"]["verification"].take();
    println!("     {recorded}");
    ensure!(summary.contains("tables read: 1, of which empty: 0; checks passed: 1"), "it says {summary}");
    ensure!(recorded["result"] == "Passed" && recorded["restoreSeconds"].as_u64() > Some(0), "it recorded {recorded}");
    kubectl().args(["delete", "medusabackupschedule", "proof"]).read().map(drop)
}

async fn damage(source: &Ring, bucket: &Bucket) -> Result<()> {
    let [first, second] = NODES.map(|node| bucket.find(&format!("/prod/{node}/data/{KEYSPACE}"), "-Data.db"));
    let (first, second) = (first?, second?);
    let sound = bucket.read(&second)?;
    let mut corrupt = sound.clone();
    *corrupt.get_mut(sound.len() / 2).context("the object is empty")? ^= 1;
    bucket.write(&second, &corrupt)?;
    expect_failure(source, "corrupt", NODES[1], NODES[0]).await?;
    bucket.write(&second, &sound)?;
    bucket.delete(&first)?;
    expect_failure(source, "missing", NODES[0], NODES[1]).await
}

async fn expect_failure(source: &Ring, name: &str, guilty: &str, innocent: &str) -> Result<()> {
    apply_of_medusa(VERIFICATION, name, json!({"cassandraDatacenter": source.name}))?;
    let Err(cause) = source.outcome(VERIFICATION, name).await? else {
        bail!("the backup passed with an object {name}")
    };
    println!("     {cause}");
    ensure!(cause.contains(guilty) && !cause.contains(innocent), "it does not name {guilty}");
    Ok(())
}

async fn rotate(source: &Ring) -> Result<()> {
    let pods = |nodes: Vec<Node>| Vec::from_iter(nodes.into_iter().map(|node| node.uid));
    let before = pods(source.nodes().await?);
    apply_secret("prod-medusa", json!({"username": "prod-medusa", "password": "rotated"}))?;
    source.back_up("rotated").await?;
    ensure!(pods(source.nodes().await?) == before, "a pod was restarted");
    Ok(())
}

fn everything() -> Result<String> {
    let kinds = "cassandradatacenters,statefulsets,pods,persistentvolumeclaims,services,secrets,configmaps,poddisruptionbudgets";
    kubectl().args(["get", kinds, "--output=name"]).read()
}
