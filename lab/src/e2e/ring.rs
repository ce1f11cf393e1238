//! A datacenter under test, and above all the one that the scenarios share.

use std::collections::BTreeMap;
use std::fs;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use k8s_openapi::api::core::v1::{Pod, Secret};
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, ListParams};
use kube::{Api, Client, Config, ResourceExt};
use serde_json::{Value, json};

use super::command::{Run, apply, kubectl};
use super::cql::Cql;
use super::images::Images;
use super::release::{self, Release};
use super::tls::Trusting;
use super::{path, wait};

const MANIFEST: &str = "lab/e2e/datacenter.yaml";
const LABEL: &str = "cassandra.datastax.com/datacenter";

#[derive(Clone)]
pub struct Ring {
    /// Of the CassandraDatacenter.
    pub name: &'static str,
    pub cluster: &'static str,
    pub images: Images,
    pub operator: Release,
    /// An administrator's, in the namespace of the operator and the datacenter.
    pub client: Client,
    /// Set for a ring whose clients may need TLS.
    pub trust: Option<Trusting>,
}

/// A Cassandra pod, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub name: String,
    pub uid: String,
    pub address: IpAddr,
    pub ready: bool,
    pub restarts: i32,
}

impl Ring {
    /// The shared one.
    pub async fn new(images: &Images) -> Result<Self> {
        let mut config = Config::infer().await?;
        config.read_timeout = Some(Duration::from_secs(60));
        let (operator, client) = (Release::new(images)?, config.try_into()?);
        Ok(Self { name: "dc1", cluster: "cluster1", images: images.clone(), operator, client, trust: None })
    }

    /// Leads to where every scenario starts: the operator installed, the manifest applied, and the datacenter Ready.
    pub async fn restore(&self) -> Result<()> {
        if !self.operator.is_installed()? {
            self.operator.install()?;
        }
        kubectl().args(["apply", "--filename"]).arg(path(MANIFEST)).read()?;
        self.wait_until_ready().await
    }

    /// Waits for the operator to call the present spec Ready. Its pods have to agree, as status can lag behind them.
    pub async fn wait_until_ready(&self) -> Result<()> {
        wait::until("the datacenter to be Ready", wait::WHOLE_RING, async || {
            let nodes = self.nodes().await?;
            let datacenter = self.datacenter().await?;
            let (ready, spec, status) =
                (condition(&datacenter, "Ready"), &datacenter.data["spec"], &datacenter.data["status"]);
            ensure!(ready["status"] == "True", "its condition is {ready}");
            ensure!(status["observedGeneration"].as_i64() == datacenter.metadata.generation, "its status is outdated");
            ensure!(spec["size"] == nodes.iter().filter(|node| node.ready).count(), "its pods are {nodes:?}");
            Ok(())
        })
        .await
    }

    pub async fn wait_for_condition(&self, name: &str, status: &str) -> Result<()> {
        wait::until(&format!("{name} to be {status}"), wait::WHOLE_RING, async || {
            let datacenter = self.datacenter().await?;
            let found = condition(&datacenter, name);
            ensure!(found["status"] == status, "it is {found}");
            Ok(())
        })
        .await
    }

    /// Waits until each of these pods has a successor, and the datacenter is Ready.
    pub async fn wait_until_replaced(&self, old: &[Node]) -> Result<()> {
        wait::until("pods to be replaced", wait::WHOLE_RING, async || {
            let nodes = self.nodes().await?;
            ensure!(old.iter().all(|old| nodes.iter().all(|it| it.uid != old.uid)), "{old:?} became {nodes:?}");
            Ok(())
        })
        .await?;
        self.wait_until_ready().await
    }

    /// A merge patch. Applying the manifest again leaves alone the keys that it does not have.
    pub fn patch(&self, patch: Value) -> Result<()> {
        let patch = patch.to_string();
        kubectl().args(["patch", "cassandradatacenter", self.name, "--type=merge", "--patch", &patch]).read().map(drop)
    }

    /// Applies the shared ring's manifest under this one's names, with a merge patch.
    pub fn create(&self, patch: Value) -> Result<()> {
        let mut manifest: Value = serde_saphyr::from_str(&fs::read_to_string(path(MANIFEST))?)?;
        json_patch::merge(
            &mut manifest,
            &json!({"metadata": {"name": self.name}, "spec": {"clusterName": self.cluster}}),
        );
        json_patch::merge(&mut manifest, &patch);
        apply(&manifest.to_string())
    }

    /// Returns when the datacenter and its pods are gone.
    pub async fn delete(&self) -> Result<()> {
        kubectl().args(["delete", "cassandradatacenter", self.name, "--ignore-not-found"]).read()?;
        wait::until("the pods to go", wait::STEP, async || {
            ensure!(self.pods(&self.selector()).await?.is_empty(), "some are left");
            Ok(())
        })
        .await
    }

    pub async fn datacenter(&self) -> Result<DynamicObject> {
        let kind = GroupVersionKind::gvk("cassandra.datastax.com", "v1beta1", "CassandraDatacenter");
        Ok(Api::default_namespaced_with(self.client.clone(), &ApiResource::from_gvk(&kind)).get(self.name).await?)
    }

    /// The host ID of each pod, by the datacenter's status.
    pub async fn host_ids(&self) -> Result<BTreeMap<String, String>> {
        let datacenter = self.datacenter().await?;
        let statuses = datacenter.data["status"]["nodeStatuses"].as_object().context("status lists no nodes")?;
        let id = |status: &Value| status["hostID"].as_str().map(String::from).context("a node has no host ID");
        statuses.iter().map(|(pod, status)| Ok((pod.clone(), id(status)?))).collect()
    }

    pub async fn expect_members(&self, expected: &BTreeMap<String, String>) -> Result<()> {
        let members = self.host_ids().await?;
        ensure!(&members == expected, "the members were {expected:?}, and are {members:?}");
        Ok(())
    }

    /// Of its pods.
    pub fn selector(&self) -> String {
        format!("{LABEL}={}", self.name)
    }

    pub async fn pods(&self, selector: &str) -> Result<Vec<Pod>> {
        Ok(Api::default_namespaced(self.client.clone()).list(&ListParams::default().labels(selector)).await?.items)
    }

    /// The pods that have an address, by name.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        Ok(self.pods(&self.selector()).await?.iter().filter_map(Node::of).collect())
    }

    /// The name and password that the operator generated.
    pub async fn superuser(&self) -> Result<(String, String)> {
        let secret = format!("{}-superuser", self.cluster);
        Ok((self.secret(&secret, "username").await?, self.secret(&secret, "password").await?))
    }

    pub async fn secret(&self, name: &str, key: &str) -> Result<String> {
        let secret = Api::<Secret>::default_namespaced(self.client.clone()).get(name).await?;
        let value = secret.data.unwrap_or_default().remove(key).with_context(|| format!("{name} has no {key}"))?;
        Ok(String::from_utf8(value.0)?)
    }

    /// A session as the superuser, which finds the other nodes from those that are there now.
    pub async fn cql(&self) -> Result<Cql> {
        let ((name, password), nodes) = (self.superuser().await?, self.nodes().await?);
        match &self.trust {
            Some(trust) => Cql::connect_with(trust.clone(), &nodes, &name, &password).await,
            None => Cql::connect(&nodes, &name, &password).await,
        }
    }

    /// Prints what is needed to understand a failure, in any ring.
    pub async fn describe(&self) {
        // What kills Cassandra before it has a log is only in these files.
        for node in self.pods(LABEL).await.unwrap_or_default().iter().filter_map(Node::of) {
            let output = node.shell("tail -n 20 /var/log/cassandra/std*.log");
            println!("---- output of Cassandra in {}\n{}", node.name, output.unwrap_or_else(|error| error.to_string()));
        }
        let logs = "logs --all-containers --prefix --ignore-errors --tail=40 --selector";
        for arguments in [
            "get events --sort-by=.lastTimestamp",
            &format!("{logs} {LABEL}"),
            &format!("{logs} {}", release::PODS),
            "get cassandradatacenters --output=jsonpath-as-json={.items[*].status}",
            "get cassandraroles,cassandrakeyspaces,cassandratasks,medusabackupjobs,medusabackupverifications,medusarestorejobs --output=jsonpath-as-json={.items[*].status}",
            "get pods,persistentvolumeclaims --output=wide",
        ] {
            println!("---- kubectl {arguments}");
            // One that fails has said why, and the others may still help.
            let _ = kubectl().args(arguments.split(' ')).status();
        }
    }
}

pub fn condition<'a>(object: &'a DynamicObject, name: &str) -> &'a Value {
    let mut conditions = object.data["status"]["conditions"].as_array().into_iter().flatten();
    conditions.find(|condition| condition["type"] == name).unwrap_or(&Value::Null)
}

impl Node {
    fn of(pod: &Pod) -> Option<Self> {
        let status = pod.status.as_ref()?;
        let ready = status.conditions.iter().flatten().any(|it| it.type_ == "Ready" && it.status == "True");
        Some(Self {
            name: pod.name_any(),
            uid: pod.uid()?,
            address: status.pod_ip.as_ref()?.parse().ok()?,
            ready: ready && pod.metadata.deletion_timestamp.is_none(),
            restarts: status.container_statuses.iter().flatten().map(|container| container.restart_count).sum(),
        })
    }

    /// Runs a shell command in the Cassandra container, and returns what it printed.
    pub fn shell(&self, command: &str) -> Result<String> {
        kubectl().args(["exec", &self.name, "--container=cassandra", "--", "sh", "-c", command]).read()
    }
}
