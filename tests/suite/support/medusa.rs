//! Backups and restores, as a user asks for them.

use serde_json::{Value, json};

use super::{Scenario, assert_mentions, items, merged, named, pod, text};

pub const BACKUP_JOB: &str = "MedusaBackupJob";
pub const RESTORE_JOB: &str = "MedusaRestoreJob";
pub const VERIFICATION: &str = "MedusaBackupVerification";

/// A datacenter of two nodes with `spec.medusa`, and `spec` merged over that.
pub fn with_medusa(name: &str, spec: Value) -> Value {
    named(
        name,
        merged(json!({"size": 2, "medusa": {"storage": {"provider": "s3", "bucket": "b", "prefix": "p"}}}), spec),
    )
}

/// An object of `medusa.k8ssandra.io`, by default for `dc1`.
pub fn medusa(kind: &str, name: &str, spec: Value) -> Value {
    let base = if kind.ends_with("Schedule") { json!({}) } else { json!({"cassandraDatacenter": "dc1"}) };
    json!({"apiVersion": "medusa.k8ssandra.io/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": merged(base, spec)})
}

/// Datacenter `copy` of cluster `other`, which starts on a backup of `with_medusa("dc1", ..)`.
pub fn clone_of(backup: &str) -> Value {
    let source = json!({"backup": backup, "storage": {"provider": "s3", "bucket": "b", "prefix": "p"}});
    named("copy", json!({"size": 2, "clusterName": "other", "datacenterName": "dc1", "cloneFrom": source}))
}

pub fn restore_job(name: &str, backup: &str) -> Value {
    medusa(RESTORE_JOB, name, json!({"backup": backup}))
}

impl Scenario {
    /// Waits for a job to end. Returns its status, or why it failed.
    pub async fn outcome(&self, job: &Value) -> Result<Value, String> {
        let (kind, name) = (text(&job["kind"]), text(&job["metadata"]["name"]));
        let ending = async || {
            let status = self.get(kind, name).await["status"].take();
            let holds =
                |kind| items(&status["conditions"]).iter().find(|it| it["type"] == kind && it["status"] == "True");
            let failure = holds("Failed").map(|failed| Err(text(&failed["message"]).to_owned()));
            failure.or(holds("Complete").map(|_| Ok(status.clone())))
        };
        self.until(&format!("{kind} {name} to end"), async || ending().await.is_some()).await;
        ending().await.unwrap()
    }

    pub async fn succeed(&self, job: &Value) -> Value {
        self.outcome(&self.apply(job).await).await.unwrap()
    }

    pub async fn fail(&self, job: &Value, says: &[&str]) {
        assert_mentions(&self.outcome(&self.apply(job).await).await.unwrap_err(), says);
    }

    /// Gives each of two nodes rows of its own.
    pub fn write_rows(&self, rows: &str) {
        (0..2).for_each(|ordinal| self.nodes.write(&self.namespace, &pod(ordinal), &format!("{rows} {ordinal}")));
    }

    #[track_caller]
    pub fn assert_rows(&self, set: &str, rows: &str) {
        for ordinal in 0..2 {
            assert_eq!(
                self.nodes.content(&self.namespace, &format!("{set}-{ordinal}")),
                Some(format!("{rows} {ordinal}"))
            );
        }
    }

    /// Makes the backup `first` of the rows "old", and then writes "new".
    pub async fn back_up_and_move_on(&self) {
        self.write_rows("old");
        self.succeed(&medusa(BACKUP_JOB, "first", json!({}))).await;
        self.write_rows("new");
    }
}
