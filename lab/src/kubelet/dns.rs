//! Cluster DNS for headless Services, read from the API server at the moment of asking.

use std::net::IpAddr;

use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::{Pod, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use kube::api::ListParams;

use super::{Kubelet, persist};
use crate::cassandra::Lookup;

const LOOKUPS_AT_ONCE: usize = 32;

pub async fn refresh(kubelet: &Kubelet, lookups: impl IntoIterator<Item = Lookup, IntoIter: Send>) {
    let answers = stream::iter(lookups).for_each_concurrent(LOOKUPS_AT_ONCE, |lookup| async move {
        let addresses = persist(|| resolve(kubelet, &lookup)).await.unwrap_or_default();
        let mut world = kubelet.world.lock();
        let addresses = addresses.iter().map(|address| *world.aliases.get(address).unwrap_or(address)).collect();
        world.dns.insert(lookup, addresses);
    });
    answers.await
}

async fn resolve(kubelet: &Kubelet, lookup: &Lookup) -> kube::Result<Vec<IpAddr>> {
    if let Ok(address) = lookup.host.parse() {
        return Ok(vec![address]);
    }
    let (name, namespace) = match lookup.host.split('.').collect::<Vec<_>>()[..] {
        [name] if !name.is_empty() => (name, lookup.namespace.as_str()),
        [name, namespace] | [name, namespace, "svc", ..] => (name, namespace),
        _ => return Ok(Vec::new()),
    };
    let service = kubelet.api::<Service>(namespace).get(name).await?.spec.unwrap_or_default();
    let publishes_all = service.publish_not_ready_addresses == Some(true);

    let owned = ListParams::default().labels(&format!("kubernetes.io/service-name={name}"));
    let slices = kubelet.api::<EndpointSlice>(namespace).list(&owned).await?;
    let endpoints = slices.into_iter().flat_map(|slice| slice.endpoints);
    let ready = endpoints.filter(|endpoint| endpoint.conditions.as_ref().and_then(|it| it.ready) != Some(false));
    let mut addresses: Vec<_> = ready.flat_map(|endpoint| endpoint.addresses).collect();

    if let Some(selector) = service.selector.filter(|selector| !selector.is_empty()) {
        let selected = ListParams::default().labels_from(&selector.into_iter().collect());
        let pods = kubelet.api::<Pod>(namespace).list(&selected).await?;
        let published = pods.into_iter().filter(|pod| publishes_all || is_ready(pod));
        addresses.extend(published.filter_map(|pod| pod.status?.pod_ip));
    }
    Ok(addresses.iter().filter_map(|address| address.parse().ok()).collect())
}

fn is_ready(pod: &Pod) -> bool {
    let mut conditions = pod.status.iter().flat_map(|status| status.conditions.iter().flatten());
    pod.metadata.deletion_timestamp.is_none() && conditions.any(|it| it.type_ == "Ready" && it.status == "True")
}
