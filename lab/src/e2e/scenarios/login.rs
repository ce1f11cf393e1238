//! Once the datacenter is Ready, the generated superuser can log in on every node, and a guess cannot.

use std::slice;

use anyhow::{Context, Result, ensure};

use crate::e2e::cql::Cql;
use crate::e2e::ring::Ring;

pub async fn play(ring: &Ring) -> Result<()> {
    let nodes = ring.nodes().await?;
    let (name, password) = ring.superuser().await?;
    for node in &nodes {
        Cql::connect(slice::from_ref(node), &name, &password).await.with_context(|| format!("on {}", node.name))?;
    }
    for (name, guess) in [(name.as_str(), "wrong"), ("cassandra", "cassandra")] {
        let refusal = Cql::connect(&nodes, name, guess).await.err().with_context(|| format!("{name} got in"))?;
        let refusal = format!("{refusal:#}");
        ensure!(refusal.contains("password are incorrect"), "{name} was refused for another reason: {refusal}");
    }

    // No rights were granted, so only a superuser can do this.
    let cql = ring.cql().await?;
    let table = cql.create_table("login").await?;
    cql.write(table, 0..10).await?;
    cql.expect_rows(table, 0..10).await
}
