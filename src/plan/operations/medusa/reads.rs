//! What a verification reads from its scratch datacenter.

use std::collections::BTreeMap;

use crate::api::{CqlTls, LiveKeyspace, MAX_CHECKED_ROWS, MedusaBackupVerification, non_empty};
use crate::model::Reason;
use crate::model::cql::{CqlError, Keyspace, Table, identifier};
use crate::plan::operations::calls::{CqlCall, Depth};
use crate::plan::operations::cql::target;
use crate::plan::operations::{Decision, Halt, Pass};
use crate::plan::snapshot::World;

/// Of each table. A checksum has covered the rest of its data.
const ROWS: u32 = 100;

/// Returns a summary.
pub fn run(pass: &mut Pass<MedusaBackupVerification>, scratch: &World) -> Decision<String> {
    let (options, source) = (&pass.resource.spec.options, pass.observe(Depth::Objects)?);
    // With hand-written encryption the clone has the source's keystore, which Medusa has been told to trust.
    let trusted = source.manifest.spec.iter().find_map(|spec| non_empty(&spec.medusa.as_ref()?.cql_secret));
    let tls = trusted.map(|secret| CqlTls { secret: secret.into(), ..Default::default() });
    let route = target::to_own_datacenter(pass, scratch, tls.as_ref())?;
    let (tables, _) = target::open(pass, &route, |pass| pass.ask(CqlCall::Tables))?;

    let mut by_keyspace: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for Table { keyspace, name: table } in tables.iter().filter(|it| !Keyspace::is_reserved(&it.keyspace)) {
        if !options.skip_tables.contains(&format!("{keyspace}.{table}")) {
            by_keyspace.entry(keyspace).or_default().push(table);
        }
    }
    let (mut read, mut empty) = (0, 0);
    for (keyspace, tables) in by_keyspace {
        let live = pass.ask(|reply| CqlCall::Keyspace(keyspace.into(), reply))?;
        let live = live.map_err(|error| failure(&format!("keyspace {keyspace}"), error))?;
        for table in tables.into_iter().filter(|_| live.iter().any(|it| is_held(it, scratch))) {
            if table.starts_with("peers") {
                let cause = "Medusa takes it for a system table, and leaves it out of a clone";
                return Err(Halt::Fail(format!("table {keyspace}.{table}: {cause}; add it to spec.skipTables")));
            }
            // The row is read from disk, and its values stay there.
            let cql = format!("SELECT now() FROM {}.{} LIMIT {ROWS}", identifier(keyspace), identifier(table));
            let rows = pass.ask(|reply| CqlCall::Count(cql, ROWS, reply))?;
            let rows = rows.map_err(|error| failure(&format!("table {keyspace}.{table}"), error))?;
            (read, empty) = (read + 1, empty + usize::from(rows == 0));
        }
    }
    if read == empty && options.checks.is_empty() && options.skip_tables.is_empty() {
        let remedy = "if that is as expected, add a check to spec.checks";
        return Err(Halt::Fail(format!("no table has a row (tables read: {read}), so nothing is proved; {remedy}")));
    }
    for (index, check) in options.checks.iter().enumerate() {
        let (field, wanted) = (format!("spec.checks[{index}]"), check.min_rows.unwrap_or(1).clamp(1, MAX_CHECKED_ROWS));
        let rows = pass.ask(|reply| CqlCall::Count(check.cql.clone(), wanted, reply))?;
        let rows = rows.map_err(|error| failure(&field, error))?;
        if rows < wanted {
            return Err(Halt::Fail(format!("{field}: returned {rows} rows, and has to return {wanted}")));
        }
    }
    let nodes = scratch.manifest.status.node_statuses.len();
    Ok(format!(
        "Nodes restored: {nodes}; tables read: {read}, of which empty: {empty}; checks passed: {}",
        options.checks.len()
    ))
}

/// A keyspace can be of the source's other datacenters alone.
fn is_held(keyspace: &LiveKeyspace, scratch: &World) -> bool {
    let replicas = keyspace.replication.get(scratch.manifest.name_in_cassandra());
    keyspace.strategy != "NetworkTopologyStrategy" || replicas.is_some_and(|count| count != "0")
}

fn failure(what: &str, error: CqlError) -> Halt {
    let message = format!("{what} cannot be read: {error}");
    if error.may_pass() { Halt::Wait(Reason::Retrying, message) } else { Halt::Fail(message) }
}
