//! CassandraRoles and CassandraKeyspaces for a ring.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::command::{Run, apply, kubectl};
use super::ring::Ring;
use super::wait;

pub struct Declared<'a> {
    ring: &'a Ring,
    kind: &'static str,
    name: &'static str,
}

impl Ring {
    pub fn role(&self, name: &'static str) -> Declared<'_> {
        Declared { ring: self, kind: "CassandraRole", name }
    }

    pub fn keyspace(&self, name: &'static str) -> Declared<'_> {
        Declared { ring: self, kind: "CassandraKeyspace", name }
    }
}

impl Declared<'_> {
    /// Applies the spec, and returns the status once Ready has this reason.
    pub async fn declare(&self, mut spec: Value, reason: &str) -> Result<Value> {
        spec["datacenter"] = json!({"name": self.ring.name});
        let (version, metadata) = ("cassandra.datastax.com/v1beta1", json!({"name": self.name}));
        apply(&json!({"apiVersion": version, "kind": self.kind, "metadata": metadata, "spec": spec}).to_string())?;
        self.until(reason).await
    }

    pub async fn until(&self, reason: &str) -> Result<Value> {
        wait::until(&format!("{} {} to be {reason}", self.kind, self.name), wait::STEP, async || {
            let mut object: Value = serde_json::from_str(&self.kubectl("get", "--output=json")?)?;
            let is_current = object["status"]["observedGeneration"] == object["metadata"]["generation"];
            ensure!(is_current && object["status"]["conditions"][0]["reason"] == reason, "it is {}", object["status"]);
            Ok(object["status"].take())
        })
        .await
    }

    /// `setting` is one of the operator's annotations as kubectl takes it, without the domain.
    pub fn annotate(&self, setting: &str) -> Result<()> {
        self.kubectl("annotate", &format!("cassandra.datastax.com/{setting}")).map(drop)
    }

    pub fn delete(&self) -> Result<()> {
        self.kubectl("delete", "--ignore-not-found").map(drop)
    }

    /// Deletes it together with the role or keyspace.
    pub fn drop(&self) -> Result<()> {
        self.annotate("resource-policy=delete")?;
        self.kubectl("wait", "--for=jsonpath={.metadata.finalizers}")?;
        self.delete()
    }

    fn kubectl(&self, verb: &str, argument: &str) -> Result<String> {
        kubectl().args([verb, self.kind, self.name, argument]).read()
    }
}
