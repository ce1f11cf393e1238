//! A pod made under an empty `serviceName` has no DNS name. The repair leaves it running, and `autoupdate-spec` then
//! gives it one.

use std::slice;

use anyhow::{Context, Result, ensure};
use k8s_openapi::api::apps::v1::StatefulSet;
use kube::Api;
use kube::api::{ObjectMeta, PostParams};
use serde_json::json;

use super::dns;
use crate::e2e::command::{Run, kubectl};
use crate::e2e::ring::{Ring, condition};
use crate::e2e::wait;

/// One rack keeps this short, and shows that the others are left alone.
const RACK: &str = "cluster1-dc1-a-sts";
const AUTOUPDATE: &str = "cassandra.datastax.com/autoupdate-spec";

pub async fn play(ring: &Ring) -> Result<()> {
    let sets = Api::default_namespaced(ring.client.clone());
    ring.operator.uninstall()?;
    make_legacy(&sets).await?;
    let before = wait::until("the legacy pod", wait::STEP, async || {
        let nodes = ring.nodes().await?;
        ensure!(nodes.iter().any(|node| node.name.starts_with(RACK)), "it has no address");
        Ok(nodes)
    })
    .await?;

    ring.operator.install()?;
    wait::until("the repair", wait::STEP, async || {
        let name = sets.get(RACK).await?.spec.and_then(|spec| spec.service_name);
        ensure!(name.as_deref() == Some(dns::SERVICE), "serviceName is {name:?}");
        expect_requires_update(ring, "True").await
    })
    .await?;
    ring.wait_until_ready().await?;
    let repaired = ring.nodes().await?;
    ensure!(repaired.iter().map(|it| &it.uid).eq(before.iter().map(|it| &it.uid)), "{before:?} became {repaired:?}");
    let (legacy, others) = repaired.split_first().context("there are no pods")?;
    ensure!(dns::resolve(ring, legacy).await.is_err(), "{} has its name without a restart", legacy.name);

    ring.patch(json!({"metadata": {"annotations": {AUTOUPDATE: "once"}}}))?;
    ring.wait_until_replaced(slice::from_ref(legacy)).await?;
    dns::play(ring).await?;
    wait::until("the update to be over", wait::STEP, async || expect_requires_update(ring, "False").await).await?;
    let updated = ring.nodes().await?;
    ensure!(updated.ends_with(others), "the other racks were {others:?}, and the pods are {updated:?}");
    ring.patch(json!({"metadata": {"annotations": {AUTOUPDATE: null}}}))
}

/// Replaces the rack and its pod with those of an older operator: no `serviceName`, and none of our records.
async fn make_legacy(sets: &Api<StatefulSet>) -> Result<()> {
    let StatefulSet { metadata, spec, .. } = sets.get(RACK).await?;
    let ObjectMeta { name, labels, owner_references, .. } = metadata;
    let mut spec = spec.context("the StatefulSet has no spec")?;
    spec.service_name = Some(String::new());
    spec.template.metadata.get_or_insert_default().annotations = None;
    let metadata = ObjectMeta { name, labels, owner_references, ..Default::default() };

    kubectl().args(["delete", "statefulset", RACK, "--cascade=foreground"]).read()?;
    sets.create(&PostParams::default(), &StatefulSet { metadata, spec: Some(spec), status: None }).await?;
    Ok(())
}

async fn expect_requires_update(ring: &Ring, status: &str) -> Result<()> {
    let datacenter = ring.datacenter().await?;
    let found = condition(&datacenter, "RequiresUpdate");
    ensure!(found["status"] == status, "RequiresUpdate is {found}");
    Ok(())
}
