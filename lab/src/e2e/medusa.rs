//! A second ring, which has Medusa and speaks TLS, and the jobs that back it up and restore it.

use std::fs;
use std::net::SocketAddr;
use std::os::unix::fs::chown;

use anyhow::{Context, Result, anyhow, ensure};
use kube::Api;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use lab::pki::{Authority, Identity};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::command::{Run, apply, kubectl};
use super::cql::Cql;
use super::ring::{Ring, condition};
use super::tls::Trust;
use super::{path, wait};

const MANIFEST: &str = "lab/e2e/medusa.yaml";
const GROUP: &str = "medusa.k8ssandra.io";
const VERSION: &str = "v1alpha1";
/// On the worker. The cluster has a /var/lib of its own.
pub const STORAGE: &str = "/var/lib/backups";
const USER: u32 = 999;
const GRPC_PORT: u16 = 50051;
const GRPC_NAME: &str = "medusa";

pub struct MedusaRing {
    pub ring: Ring,
    cql: Trust,
    grpc: Trust,
}

impl MedusaRing {
    /// Ready, with no data and no backup, whatever an earlier run left.
    pub async fn create(first: &Ring) -> Result<Self> {
        let ring = Ring { name: "dc2", cluster: "cluster2", ..first.clone() };
        start_afresh(&ring).await?;

        let grpc = Authority::new("grpc")?;
        let fields = |it: Identity| json!({"ca.crt": grpc.certificate(), "tls.crt": it.certificate, "tls.key": it.key});
        apply_secret("medusa-server", fields(grpc.server(&[GRPC_NAME])?))?;
        apply_secret("medusa-client", fields(grpc.client("operator", None)?))?;

        // The operator signs the keystore with the authority that it finds.
        let cql = Authority::new("cql")?;
        apply_secret("dc2-ca-keystore", json!({"cert": cql.certificate(), "key": cql.key()}))?;
        apply_secret("medusa-cql", json!({"ca.crt": cql.certificate()}))?;

        let manifest = fs::read_to_string(path(MANIFEST))?;
        apply(&manifest.replace("$IMAGE", &ring.images.medusa).replace("$DIRECTORY", STORAGE))?;
        ring.wait_until_ready().await?;

        let cql = Trust::new(&cql.certificate(), &format!("dc2.{}.cassdc", ring.client.default_namespace()))?;
        Ok(Self { ring, cql, grpc: Trust::new(&grpc.certificate(), GRPC_NAME)? })
    }

    pub async fn remove(self) -> Result<()> {
        remove(&self.ring).await
    }

    /// A session as the superuser.
    pub async fn cql(&self) -> Result<Cql> {
        Ring { trust: Some(watch::channel(Some(self.cql.clone())).1), ..self.ring.clone() }.cql().await
    }

    /// Waits for each sidecar to show its certificate. With one, Medusa always asks for the client's too.
    pub async fn wait_for_grpc_over_tls(&self) -> Result<()> {
        for node in self.ring.nodes().await? {
            let server = SocketAddr::new(node.address, GRPC_PORT);
            wait::until("Medusa's server", wait::STEP, async || self.grpc.connect(server).await).await?;
        }
        Ok(())
    }
}

impl Ring {
    /// Fails unless the backup has every node.
    pub async fn back_up(&self, name: &str) -> Result<()> {
        self.run_job("MedusaBackupJob", name, json!({"cassandraDatacenter": self.name})).await?;
        let status = &self.get_of_medusa("MedusaBackup", name).await?.data["status"];
        let size = self.nodes().await?.len();
        ensure!(status["status"] == "SUCCESS" && status["finishedNodes"] == size, "the backup's status is {status}");
        Ok(())
    }

    pub async fn restore_backup(&self, backup: &str) -> Result<()> {
        self.run_job("MedusaRestoreJob", backup, json!({"cassandraDatacenter": self.name, "backup": backup})).await
    }

    async fn run_job(&self, kind: &str, name: &str, spec: Value) -> Result<()> {
        apply_of_medusa(kind, name, spec)?;
        self.outcome(kind, name).await?.map(drop).map_err(|cause| anyhow!("{kind} {name} failed: {cause}"))
    }

    /// Waits for a job to end, and returns what it says of its success or its failure.
    pub async fn outcome(&self, kind: &str, name: &str) -> Result<Result<String, String>> {
        wait::until(&format!("{kind} {name} to end"), wait::WHOLE_RING, async || {
            let job = self.get_of_medusa(kind, name).await?;
            let said = |kind| {
                Some(condition(&job, kind)).filter(|it| it["status"] == "True")?["message"].as_str().map(String::from)
            };
            said("Failed")
                .map(Err)
                .or(said("Complete").map(Ok))
                .with_context(|| format!("its status is {}", job.data["status"]))
        })
        .await
    }

    pub async fn get_of_medusa(&self, kind: &str, name: &str) -> Result<DynamicObject> {
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(GROUP, VERSION, kind));
        Ok(Api::default_namespaced_with(self.client.clone(), &resource).get(name).await?)
    }
}

/// Leaves no ring, and empty storage.
pub async fn start_afresh(ring: &Ring) -> Result<()> {
    remove(ring).await?;
    fs::create_dir(STORAGE)?;
    Ok(chown(STORAGE, Some(USER), Some(USER))?)
}

/// The manifest's resource policy takes the claims.
pub async fn remove(ring: &Ring) -> Result<()> {
    kubectl().args(["delete", "medusarestorejobs,medusabackupjobs,medusabackups", "--all"]).read()?;
    ring.delete().await?;
    kubectl().args(["delete", "secret", "dc2-keystore", "--ignore-not-found"]).read()?;
    if fs::exists(STORAGE)? {
        fs::remove_dir_all(STORAGE)?;
    }
    Ok(())
}

pub fn apply_of_medusa(kind: &str, name: &str, spec: Value) -> Result<()> {
    let version = format!("{GROUP}/{VERSION}");
    apply(&json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec}).to_string())
}

pub fn apply_secret(name: &str, fields: Value) -> Result<()> {
    apply(&json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": fields}).to_string())
}
