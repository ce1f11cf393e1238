//! One permission on one resource.

use std::fmt::{self, Debug};

use super::{identifier, keyspace, literal};
use crate::api::{Everything, Grant, Problem, non_empty};

const ON_TABLES: &[&str] = &["ALTER", "AUTHORIZE", "DROP", "MODIFY", "SELECT"];
/// Cassandra has these from 5.0 on, so ALL leaves them out.
const ON_MASKED_DATA: &[&str] = &["SELECT_MASKED", "UNMASK"];

#[derive(Clone, Debug, PartialEq)]
enum Resource {
    All(Everything),
    Keyspace(String),
    Table(String, String),
    FunctionsIn(String),
    Role(String),
}

/// It is written as Cassandra lists it, such as "SELECT on table shop.orders". Status stores that text.
#[derive(Clone, Debug, PartialEq)]
pub struct Privilege {
    permission: String,
    resource: Resource,
}

impl Privilege {
    /// `path` is that of the grant in the spec.
    pub fn of(grant: &Grant, path: &str) -> Result<Vec<Self>, Problem> {
        for (field, name) in [("keyspace", &grant.keyspace), ("table", &grant.table)] {
            name.as_deref()
                .map_or(Ok(()), keyspace::check_name)
                .map_err(|cause| Problem::new(format!("{path}.{field}"), cause))?;
        }
        let resource = match (grant.all, grant.keyspace.clone(), grant.table.clone(), non_empty(&grant.role)) {
            (Some(all), None, None, None) => Resource::All(all),
            (Some(Everything::Functions), Some(keyspace), None, None) => Resource::FunctionsIn(keyspace),
            (None, Some(keyspace), None, None) => Resource::Keyspace(keyspace),
            (None, Some(keyspace), Some(table), None) => Resource::Table(keyspace, table),
            (None, None, None, Some(role)) => Resource::Role(role.into()),
            _ => {
                let message = "set keyspace, keyspace and table, role, or all; with all: functions, also keyspace";
                return Err(Problem::new(path, message));
            }
        };
        let (usual, rare) = resource.permissions();
        let mut permissions = Vec::new();
        for named in grant.permissions.iter().map(|named| named.to_uppercase()) {
            match usual.iter().chain(rare).find(|known| **known == named) {
                Some(known) => permissions.push(*known),
                None if named == "ALL" => permissions.extend(&usual),
                None => {
                    let known = [&usual, rare].concat().join(", ");
                    let message = format!("{named:?} does not apply to {resource}; use ALL, or any of {known}");
                    return Err(Problem::new(format!("{path}.permissions"), message));
                }
            }
        }
        Ok(permissions.into_iter().map(|it| Self { permission: it.into(), resource: resource.clone() }).collect())
    }

    /// `None` for what no grant in a spec yields.
    pub fn parse(text: &str) -> Option<Self> {
        let (permission, resource) = text.split_once(" on ")?;
        let resource = match resource.split_once(' ')? {
            ("all", "keyspaces") => Resource::All(Everything::Keyspaces),
            ("all", "roles") => Resource::All(Everything::Roles),
            ("all", "functions") => Resource::All(Everything::Functions),
            ("all", "mbeans") => Resource::All(Everything::Mbeans),
            ("all", rest) => Resource::FunctionsIn(rest.strip_prefix("functions in ")?.into()),
            ("keyspace", name) => Resource::Keyspace(name.into()),
            ("table", name) => {
                name.split_once('.').map(|(keyspace, table)| Resource::Table(keyspace.into(), table.into()))?
            }
            ("role", name) => Resource::Role(name.into()),
            _ => return None,
        };
        let (usual, rare) = resource.permissions();
        usual
            .iter()
            .chain(rare)
            .any(|known| *known == permission)
            .then(|| Self { permission: permission.into(), resource })
    }

    /// As GRANT and REVOKE have it.
    pub fn cql(&self) -> String {
        let resource = match &self.resource {
            Resource::All(_) => self.resource.to_string().to_uppercase(),
            Resource::Keyspace(name) => format!("KEYSPACE {}", identifier(name)),
            Resource::Table(keyspace, name) => format!("TABLE {}.{}", identifier(keyspace), identifier(name)),
            Resource::FunctionsIn(keyspace) => format!("ALL FUNCTIONS IN KEYSPACE {}", identifier(keyspace)),
            Resource::Role(name) => format!("ROLE {}", literal(name)),
        };
        format!("{} ON {resource}", self.permission)
    }
}

impl Resource {
    /// Those that ALL stands for, and those that have to be named.
    fn permissions(&self) -> (Vec<&'static str>, &'static [&'static str]) {
        match self {
            Self::Table(..) => (ON_TABLES.into(), ON_MASKED_DATA),
            Self::Keyspace(_) | Self::All(Everything::Keyspaces) => ([ON_TABLES, &["CREATE"]].concat(), ON_MASKED_DATA),
            Self::Role(_) => (vec!["ALTER", "AUTHORIZE", "DROP"], &[]),
            Self::All(Everything::Roles) => (vec!["ALTER", "AUTHORIZE", "CREATE", "DESCRIBE", "DROP"], &[]),
            Self::All(Everything::Functions) | Self::FunctionsIn(_) => {
                (vec!["ALTER", "AUTHORIZE", "CREATE", "DROP", "EXECUTE"], &[])
            }
            Self::All(Everything::Mbeans) => (vec!["AUTHORIZE", "DESCRIBE", "EXECUTE", "MODIFY", "SELECT"], &[]),
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All(kind) => write!(f, "all {}", format!("{kind:?}").to_lowercase()),
            Self::Keyspace(name) => write!(f, "keyspace {name}"),
            Self::Table(keyspace, name) => write!(f, "table {keyspace}.{name}"),
            Self::FunctionsIn(keyspace) => write!(f, "all functions in {keyspace}"),
            Self::Role(name) => write!(f, "role {name}"),
        }
    }
}

impl fmt::Display for Privilege {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} on {}", self.permission, self.resource)
    }
}
