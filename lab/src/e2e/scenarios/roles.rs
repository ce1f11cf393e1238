//! Roles and keyspaces in a datacenter of the operator's, which is paused meanwhile.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::e2e::command::{Run, apply, kubectl};
use crate::e2e::cql::{Cql, KEYSPACE};
use crate::e2e::ring::Ring;
use crate::e2e::{tasks, timed, wait};

const ODD_NAME: &str = "O'Neil; DROP ROLE \"Ünï\" --";
const READ: &str = "SELECT * FROM e2e.roles";
const WRITE: &str = "INSERT INTO e2e.roles (id) VALUES (-1)";

pub async fn play(ring: &Ring) -> Result<()> {
    let pause = |value: Value| {
        ring.patch(json!({"metadata": {"annotations": {"cassandra.datastax.com/reconciliation-policy": value}}}))
    };
    pause("skip".into())?;
    let admin = ring.cql().await?;
    timed("adopt a keyspace and raise its replication", keyspace(ring, &admin)).await?;
    timed("a role with a generated password", generated(ring, &admin)).await?;
    timed("adopt a role and rotate its password", adopted(ring, &admin)).await?;
    ring.keyspace(KEYSPACE).drop()?;
    ensure!(replication(&admin).await?.is_none(), "the keyspace was not dropped");
    pause(Value::Null)
}

async fn keyspace(ring: &Ring, admin: &Cql) -> Result<()> {
    tasks::delete_all()?;
    let table = admin.create_table("roles").await?;
    admin.execute("ALTER KEYSPACE e2e WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 1}").await?;
    admin.write(table, 0..200).await?;
    let keyspace = ring.keyspace(KEYSPACE);
    for refused in [json!({"dc1": 4}), json!({"elsewhere": 1})] {
        keyspace.declare(json!({"replication": refused}), "InvalidSpec").await?;
    }
    ring.keyspace("reserved").declare(json!({"name": "system_auth", "replication": {"dc1": 1}}), "InvalidSpec").await?;
    ring.keyspace("reserved").delete()?;

    let status = keyspace.declare(json!({"replication": {"dc1": 3}}), "Ready").await?;
    ensure!(status["origin"] == "Adopted", "its status is {status}");
    let live = replication(admin).await?.context("the keyspace is gone")?;
    ensure!(live["replication"]["dc1"] == "3", "the schema has {live}");
    tasks::expect_complete(ring, "repair").await?;
    // Without the repair, a third of the quorums would be two empty replicas.
    admin.expect_rows(table, 0..200).await
}

async fn generated(ring: &Ring, admin: &Cql) -> Result<()> {
    let (role, reads) = (ring.role("reader"), json!([{"keyspace": KEYSPACE, "permissions": ["SELECT"]}]));
    role.declare(json!({"name": ODD_NAME, "login": true, "grants": reads}), "Ready").await?;
    let field = async |key| ring.secret("reader-credentials", key).await;
    let (name, password) = (field("username").await?, field("password").await?);
    let (host, port) = (field("host").await?, field("port").await?);
    ensure!(name == ODD_NAME && field("localDatacenter").await? == "dc1", "the Secret is for {name}");
    ring.nodes().await?[0].shell(&format!("nc -w 5 {host} {port} </dev/null"))?;
    expect_rights(ring, &name, &password, [true, false]).await?;

    ring.role("twin").declare(json!({"name": ODD_NAME, "superuser": true}), "ClaimedByAnother").await?;
    ring.role("twin").delete()?;
    ring.role("own").declare(json!({"name": ring.superuser().await?.0, "login": false}), "ReservedRole").await?;
    ring.role("own").delete()?;
    role.drop()?;
    ensure!(hash(admin, ODD_NAME).await?.is_none() && field("password").await.is_err(), "the role was not dropped");
    Ok(())
}

async fn adopted(ring: &Ring, admin: &Cql) -> Result<()> {
    admin.execute("DROP ROLE IF EXISTS app").await?;
    admin.execute("CREATE ROLE app WITH LOGIN = true AND PASSWORD = 'first'").await?;
    admin.execute("GRANT SELECT ON KEYSPACE e2e TO app").await?;
    let store = |password: &str| {
        let metadata = json!({"name": "app"});
        apply(
            &json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"password": password}})
                .to_string(),
        )
    };
    let (role, before) = (ring.role("app"), hash(admin, "app").await?);
    let spec = |permissions: &[&str]| json!({"passwordSecret": {"name": "app"}, "grants": [{"keyspace": KEYSPACE, "table": "roles", "permissions": permissions}]});
    role.declare(spec(&["MODIFY"]), "UnusableSecret").await?;
    store("first")?;
    let status = role.until("Ready").await?;
    ensure!(
        status["origin"] == "Adopted" && status["addedByHand"]["grants"] == json!(["SELECT on keyspace e2e"]),
        "{status}"
    );
    ensure!(hash(admin, "app").await? == before, "the same password was set again");
    expect_rights(ring, "app", "first", [true, true]).await?;

    let second = "it's; $$ \"Pässword\" ";
    store(second)?;
    role.declare(spec(&[]), "Ready").await?;
    expect_rights(ring, "app", second, [true, false]).await?;
    role.annotate("reconciliation-policy=skip")?;
    role.declare(spec(&["MODIFY"]), "Paused").await?;
    role.delete()?;
    expect_rights(ring, "app", second, [true, false]).await?;
    kubectl().args(["delete", "secret", "app"]).read().map(drop)
}

/// Whether the role may read, and may write. Cassandra caches both passwords and rights for a moment.
async fn expect_rights(ring: &Ring, name: &str, password: &str, expected: [bool; 2]) -> Result<()> {
    wait::until(&format!("{name} to have its rights"), wait::STEP, async || {
        let cql = Cql::connect(&ring.nodes().await?, name, password).await?;
        for (statement, is_allowed) in [READ, WRITE].into_iter().zip(expected) {
            match cql.execute(statement).await.map_err(|error| format!("{error:#}")) {
                Ok(()) => ensure!(is_allowed, "it may {statement}"),
                Err(refusal) => ensure!(!is_allowed && refusal.contains("has no"), "{refusal}"),
            }
        }
        Ok(())
    })
    .await
}

async fn select(admin: &Cql, query: &str, key: &str) -> Result<Option<Value>> {
    let row = admin.session.query_unpaged(query, (key,)).await?.into_rows_result()?.maybe_first_row::<(String,)>()?;
    Ok(row.map(|(text,)| serde_json::from_str(&text)).transpose()?)
}

async fn replication(admin: &Cql) -> Result<Option<Value>> {
    select(admin, "SELECT JSON replication FROM system_schema.keyspaces WHERE keyspace_name = ?", KEYSPACE).await
}

async fn hash(admin: &Cql, role: &str) -> Result<Option<Value>> {
    select(admin, "SELECT JSON salted_hash FROM system_auth.roles WHERE role = ?", role).await
}
