//! What a node knows of its cluster, its roles and its keyspaces.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Connection, Result};
use crate::api::{LiveKeyspace, Rights, Strings};
use crate::model::cql::{CqlError, INVALID, Table, Topology, literal};

fn text(cell: &Value) -> &str {
    cell.as_str().unwrap_or_default()
}

impl Connection {
    async fn select<T: DeserializeOwned>(&mut self, what: &str) -> Result<Vec<T>> {
        let rows = self.run(&format!("SELECT JSON {what}")).await?;
        rows.iter().map(|row| serde_json::from_str(text(&row["[json]"])).map_err(|_| CqlError::Garbled)).collect()
    }

    pub async fn topology(&mut self) -> Result<Topology> {
        const COLUMNS: &str = "host_id, data_center, schema_version, release_version";
        let local = self.select::<Value>(&format!("cluster_name, {COLUMNS} FROM system.local")).await?.pop();
        let local = local.ok_or(CqlError::Garbled)?;
        let mut nodes: Vec<Value> = match self.select(&format!("{COLUMNS} FROM system.peers_v2")).await {
            // Before 4.0.
            Err(CqlError::Refused { code: INVALID, .. }) => {
                self.select(&format!("{COLUMNS} FROM system.peers")).await?
            }
            peers => peers?,
        };
        nodes.push(local.clone());
        nodes.retain(|node| node["host_id"].is_string() && node["data_center"].is_string());
        Ok(Topology {
            name: text(&local["cluster_name"]).into(),
            local_datacenter: text(&local["data_center"]).into(),
            members: nodes
                .iter()
                .map(|node| (text(&node["host_id"]).into(), text(&node["data_center"]).into()))
                .collect(),
            majors: nodes
                .iter()
                .filter_map(|node| Some(node["release_version"].as_str()?.split('.').next()?.into()))
                .collect(),
            agrees_on_schema: nodes.iter().all(|node| node["schema_version"] == local["schema_version"]),
        })
    }

    pub async fn keyspace(&mut self, name: &str) -> Result<Option<LiveKeyspace>> {
        #[derive(Deserialize)]
        struct Stored {
            replication: Strings,
            durable_writes: bool,
        }
        let query =
            format!("replication, durable_writes FROM system_schema.keyspaces WHERE keyspace_name = {}", literal(name));
        Ok(self.select(&query).await?.pop().map(|Stored { mut replication, durable_writes }| {
            let class = replication.remove("class").unwrap_or_default();
            let strategy = class.strip_prefix("org.apache.cassandra.locator.").unwrap_or(&class).into();
            LiveKeyspace { strategy, replication, durable_writes }
        }))
    }

    pub async fn tables(&mut self) -> Result<Vec<Table>> {
        let rows = self.select::<Value>("keyspace_name, table_name FROM system_schema.tables").await?;
        let table =
            |row: &Value| Table { keyspace: text(&row["keyspace_name"]).into(), name: text(&row["table_name"]).into() };
        Ok(rows.iter().map(table).collect())
    }

    /// What the role itself has, and not what it inherits.
    pub async fn role(&mut self, name: &str) -> Result<Option<Rights>> {
        let quoted = literal(name);
        let roles = match self.run(&format!("LIST ROLES OF {quoted} NORECURSIVE")).await {
            Err(CqlError::Refused { code: INVALID, message }) if message.ends_with("doesn't exist") => return Ok(None),
            roles => roles?,
        };
        let permissions = match self.run(&format!("LIST ALL PERMISSIONS OF {quoted} NORECURSIVE")).await {
            Err(CqlError::Refused { message, .. }) if message.contains("not supported by AllowAllAuthorizer") => vec![],
            permissions => permissions?,
        };
        let (own, others): (Vec<_>, Vec<_>) = roles.iter().partition(|row| row["role"] == name);
        let own = own.first().ok_or(CqlError::Garbled)?;
        let grants = permissions.iter().filter(|row| row["role"] == name).filter_map(|row| {
            let resource = text(&row["resource"]).strip_prefix('<')?.strip_suffix('>')?;
            Some(format!("{} on {resource}", text(&row["permission"])))
        });
        Ok(Some(Rights {
            login: own["login"] == true,
            superuser: own["super"] == true,
            member_of: others.iter().map(|row| text(&row["role"]).into()).collect(),
            grants: grants.collect(),
        }))
    }

    /// The role, and every role whose rights it has.
    pub async fn roles_of(&mut self, name: &str) -> Result<BTreeSet<String>> {
        let roles = self.run(&format!("LIST ROLES OF {}", literal(name))).await?;
        Ok(roles.iter().map(|row| text(&row["role"]).into()).collect())
    }

    /// `None` if it may not be read, and empty if the role has no password.
    pub async fn password_hash(&mut self, name: &str) -> Result<Option<String>> {
        match self.select::<Value>(&format!("salted_hash FROM system_auth.roles WHERE role = {}", literal(name))).await
        {
            Err(error) if error.is_unauthorized() => Ok(None),
            rows => Ok(rows?.first().map(|row| text(&row["salted_hash"]).into())),
        }
    }
}
