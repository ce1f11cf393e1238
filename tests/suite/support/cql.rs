//! Roles and keyspaces in a real Cassandra cluster outside Kubernetes, which the tests share.

use std::sync::LazyLock;

use lab::{Login, Unmanaged};
use serde_json::{Value, json};

use super::{Scenario, merged, secret, text};

pub const ROLE: &str = "CassandraRole";
pub const KEYSPACE: &str = "CassandraKeyspace";

pub static CASSANDRA: LazyLock<Unmanaged> = LazyLock::new(|| Unmanaged::start().unwrap());

/// A resource for that cluster, with `spec` merged in.
pub fn declared(kind: &str, name: &str, spec: Value) -> Value {
    let external = json!({"external": {"contactPoints": [CASSANDRA.east], "credentialsSecret": "admin"}});
    let (version, spec) = ("cassandra.datastax.com/v1beta1", merged(external, spec));
    json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub fn login_secret(name: &str, role: &str, password: &str) -> Value {
    secret(name, json!({"username": role, "password": password}))
}

/// Logs in as the superuser and runs these statements.
pub async fn by_hand(statements: &[&str]) -> Login {
    let admin = CASSANDRA.log_in(Unmanaged::SUPERUSER, Unmanaged::SUPERUSER).await.unwrap();
    for statement in statements {
        admin.run(statement).await.unwrap();
    }
    admin
}

impl Scenario {
    /// Its Secret `admin` has the superuser.
    pub async fn with_cassandra() -> Self {
        LazyLock::force(&CASSANDRA);
        let scenario = Self::new().await;
        scenario.apply(&login_secret("admin", Unmanaged::SUPERUSER, Unmanaged::SUPERUSER)).await;
        scenario
    }

    /// Applies a role or keyspace, and returns its status once Ready has this reason.
    pub async fn declare(&self, resource: &Value, reason: &str) -> Value {
        self.apply(resource).await;
        self.until_reason(text(&resource["kind"]), text(&resource["metadata"]["name"]), reason).await
    }

    pub async fn until_reason(&self, kind: &str, name: &str, reason: &str) -> Value {
        self.until(&format!("{kind} {name} to be {reason}"), async || {
            let Value::Object(it) = self.get(kind, name).await else { return false };
            let status = it.get("status").unwrap_or(&Value::Null);
            status["observedGeneration"] == it["metadata"]["generation"] && status["conditions"][0]["reason"] == reason
        })
        .await;
        self.get(kind, name).await["status"].take()
    }

    /// Deletes the resource and waits until it has gone.
    pub async fn undeclare(&self, kind: &str, name: &str) {
        self.delete(kind, name).await;
        self.until_gone(kind, name).await;
    }
}

pub fn message(status: &Value) -> &str {
    text(&status["conditions"][0]["message"])
}
