//! Removing a pod within its PodDisruptionBudgets.

use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::{DeleteParams, PostParams};
use kube::core::{Selector, SelectorExt};
use kube::{Api, ResourceExt};
use serde_json::{Value, json};

use super::{Error, Namespace, Result, call};
use crate::model::Target;

impl Namespace<'_> {
    /// Two calls must not overlap, or both could take the last room in a budget.
    pub async fn evict(self, pod: &Target) -> Result<()> {
        let eviction = json!({
            "apiVersion": "policy/v1",
            "kind": "Eviction",
            "metadata": {"name": pod.name},
            "deleteOptions": {"preconditions": {"uid": pod.uid}},
        });
        let (pods, params) = (Api::<Pod>::namespaced(self.client.clone(), self.name), PostParams::default());
        match call(pods.create_subresource::<_, Value>("eviction", &pod.name, &params, &eviction)).await {
            Err(Error::Refused(cause)) if cause.contains("more than one PodDisruptionBudget") => {
                self.delete_within_budgets(pod).await
            }
            answer => answer.map(drop),
        }
    }

    /// The Eviction API refuses such a pod to everyone, so no drain can take it meanwhile.
    async fn delete_within_budgets(self, target: &Target) -> Result<()> {
        let pod = self.get::<Pod>(&target.name).await?.ok_or(Error::Outdated)?;
        for budget in self.list::<PodDisruptionBudget>("").await? {
            let selector = budget.spec.clone().and_then(|spec| Selector::try_from(spec.selector?).ok());
            let Some(selector) = selector.filter(|selector| selector.matches(pod.labels())) else { continue };
            // Counted here, since the budget's own count lags behind a deletion.
            let pods = self.list::<Pod>(&selector.to_string()).await?;
            let staying = pods.iter().filter(|other| other.metadata.name != pod.metadata.name && is_healthy(other));
            let status = budget.status.as_ref().filter(|it| it.observed_generation == budget.metadata.generation);
            if status.is_none_or(|status| (staying.count() as i32) < status.desired_healthy) {
                let name = budget.name_any();
                return Err(Error::Postponed(format!("PodDisruptionBudget {name} has no room for a disruption")));
            }
        }
        self.delete::<Pod>(target, DeleteParams::background()).await.map(drop)
    }
}

fn is_healthy(pod: &Pod) -> bool {
    let mut conditions = pod.status.iter().flat_map(|status| status.conditions.iter().flatten());
    pod.metadata.deletion_timestamp.is_none() && conditions.any(|it| it.type_ == "Ready" && it.status == "True")
}
