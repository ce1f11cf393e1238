//! CassandraTasks, whether a test or the operator made them.

use anyhow::{Result, ensure};
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, ListParams};
use kube::{Api, ResourceExt};
use serde_json::{Value, json};

use super::command::{Run, apply, kubectl};
use super::ring::{Ring, condition};
use super::wait;

const GROUP: &str = "control.k8ssandra.io";
const VERSION: &str = "v1alpha1";
const KIND: &str = "CassandraTask";

pub fn delete_all() -> Result<()> {
    kubectl().args(["delete", KIND, "--all"]).read().map(drop)
}

pub async fn run(ring: &Ring, command: &str, args: Value) -> Result<()> {
    let spec =
        json!({"datacenter": {"name": ring.name}, "jobs": [{"name": command, "command": command, "args": args}]});
    let version = format!("{GROUP}/{VERSION}");
    apply(&json!({"apiVersion": version, "kind": KIND, "metadata": {"name": command}, "spec": spec}).to_string())?;
    expect_complete(ring, command).await
}

/// Waits until there is a task with this command, and all of them have ended.
pub async fn expect_complete(ring: &Ring, command: &str) -> Result<()> {
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(GROUP, VERSION, KIND));
    let api = Api::<DynamicObject>::default_namespaced_with(ring.client.clone(), &resource);
    let is = |task: &DynamicObject, outcome| condition(task, outcome)["status"] == "True";
    let tasks = wait::until(&format!("the {command} to end"), wait::WHOLE_RING, async || {
        let mut tasks = api.list(&ListParams::default()).await?.items;
        tasks.retain(|task| task.data["spec"]["jobs"][0]["command"] == command);
        ensure!(!tasks.is_empty(), "there is no such task");
        for task in &tasks {
            ensure!(is(task, "Complete") || is(task, "Failed"), "{} is at {}", task.name_any(), task.data["status"]);
        }
        Ok(tasks)
    })
    .await?;
    for task in tasks {
        ensure!(!is(&task, "Failed"), "{} failed: {}", task.name_any(), task.data["status"]);
    }
    Ok(())
}
