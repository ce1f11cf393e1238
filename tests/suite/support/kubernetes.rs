//! A scenario's own calls to the API server, as a user would make them.

use hyper::Request;
use serde_json::{Value, json};

use super::{Scenario, items, merged, text};

pub const CLAIM: &str = "PersistentVolumeClaim";
pub const DATACENTER: &str = "CassandraDatacenter";

impl Scenario {
    /// `name` may carry a subresource or a query.
    pub async fn request(
        &self,
        method: &str,
        kind: &str,
        name: &str,
        content_type: &str,
        body: &Value,
    ) -> kube::Result<Value> {
        let group = match kind {
            DATACENTER | "CassandraRole" | "CassandraKeyspace" => "apis/cassandra.datastax.com/v1beta1",
            "StatefulSet" => "apis/apps/v1",
            "PodDisruptionBudget" => "apis/policy/v1",
            "EndpointSlice" => "apis/discovery.k8s.io/v1",
            "Role" | "RoleBinding" => "apis/rbac.authorization.k8s.io/v1",
            "MutatingWebhookConfiguration" => "apis/admissionregistration.k8s.io/v1",
            "Lease" => "apis/coordination.k8s.io/v1",
            "CassandraTask" | "ScheduledTask" => "apis/control.k8ssandra.io/v1alpha1",
            medusa if medusa.starts_with("Medusa") => "apis/medusa.k8ssandra.io/v1alpha1",
            _ => "api/v1",
        };
        let is_global = ["Namespace", "MutatingWebhookConfiguration"].contains(&kind);
        let scope = if is_global { String::new() } else { format!("namespaces/{}/", self.namespace) };
        let url = format!("/{group}/{scope}{}s/{name}", kind.to_lowercase());
        let body = if body.is_null() { vec![] } else { body.to_string().into_bytes() };
        let request =
            Request::builder().method(method).uri(url).header("content-type", format!("application/{content_type}"));
        self.client.request(request.body(body).unwrap()).await
    }

    pub async fn try_apply(&self, object: &Value) -> Result<Value, String> {
        let name = format!("{}?fieldManager=user&force=true", text(&object["metadata"]["name"]));
        self.request("PATCH", text(&object["kind"]), &name, "apply-patch+yaml", object).await.map_err(message)
    }

    pub async fn apply(&self, object: &Value) -> Value {
        self.try_apply(object).await.unwrap()
    }

    /// A merge patch or, given a list, a JSON patch.
    pub async fn patch(&self, kind: &str, name: &str, patch: Value) -> Value {
        let content_type = if patch.is_array() { "json-patch+json" } else { "merge-patch+json" };
        self.request("PATCH", kind, &format!("{name}?fieldManager=someone-else"), content_type, &patch).await.unwrap()
    }

    /// Null if there is none.
    pub async fn get(&self, kind: &str, name: &str) -> Value {
        match self.request("GET", kind, name, "json", &Value::Null).await {
            Err(kube::Error::Api(status)) if status.code == 404 => Value::Null,
            answer => answer.unwrap(),
        }
    }

    pub async fn list(&self, kind: &str) -> Vec<Value> {
        // The items of Kubernetes' own lists lack their kind.
        let with_kind = |item: &Value| merged(item.clone(), json!({"kind": kind}));
        items(&self.get(kind, "").await["items"]).iter().map(with_kind).collect()
    }

    pub async fn delete(&self, kind: &str, name: &str) {
        self.delete_with(kind, name, "Background").await;
    }

    pub async fn delete_with(&self, kind: &str, name: &str, propagation: &str) {
        self.request("DELETE", kind, name, "json", &json!({"propagationPolicy": propagation})).await.unwrap();
    }

    pub async fn until_gone(&self, kind: &str, name: &str) {
        let is_gone = |answer: Value| answer.is_null() || answer["items"] == json!([]);
        self.until(&format!("{kind} {name} to go"), async || is_gone(self.get(kind, name).await)).await;
    }

    /// Waits until the object has this value at a JSON pointer.
    pub async fn until_field(&self, kind: &str, name: &str, pointer: &str, value: impl Into<Value>) {
        let value = value.into();
        let holds = async || *self.get(kind, name).await.pointer(pointer).unwrap_or(&Value::Null) == value;
        self.until(&format!("{kind} {name} to have {value} at {pointer}"), holds).await;
    }
}

fn message(error: kube::Error) -> String {
    match error {
        kube::Error::Api(status) => status.message,
        other => panic!("{other}"),
    }
}
