//! Starts a scenario from a cluster that an operator left running, as recorded under `tests/recorded`.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::TcpStream;

use hyper::Request;
use kube::core::{ApiResource, DynamicObject, GroupVersion, Resource};
use lab::{Activity, Inheritance, Role, Settings};
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};

use super::{CLAIM, DATACENTER, Scenario, TASK, claim, decoded, documents, items, key, repository, text};

const RECORDED_NAMESPACE: &str = "db";

impl Scenario {
    /// A scenario with no operator yet. `edit` may change the recorded objects first.
    ///
    /// A pod's `node-state` label says what its node is doing, and `status.nodeStatuses` which member its claim
    /// holds. A node that is starting or decommissioning is stalled there until the test releases it.
    pub async fn left_by_cass_operator(recording: &str, edit: impl FnOnce(&mut Vec<Value>)) -> Self {
        let scenario = Self::without_operator(Settings::default()).await;
        scenario.load(recording, edit).await;
        scenario
    }

    pub async fn load(&self, recording: &str, edit: impl FnOnce(&mut Vec<Value>)) {
        let mut objects = recorded_objects(&format!("live/{recording}"));
        edit(&mut objects);
        self.load_objects(&objects).await;
    }

    /// A node that was at work on a task has that job again, stalled until the test releases it.
    pub async fn load_objects(&self, objects: &[Value]) {
        Loader { scenario: self, objects, uids: BTreeMap::new(), substitutes: BTreeMap::new() }.load().await;
    }
}

pub fn recorded_objects(recording: &str) -> Vec<Value> {
    documents(&std::fs::read_to_string(repository(&format!("tests/recorded/{recording}.objects.yaml"))).unwrap())
}

struct Loader<'a> {
    scenario: &'a Scenario,
    objects: &'a [Value],
    /// The new UIDs, by kind and name, because an edit may have copied an object with its UID.
    uids: BTreeMap<(&'a str, &'a str), String>,
    /// The new UIDs and job IDs by the recorded ones, which statuses refer to.
    substitutes: BTreeMap<&'a str, String>,
}

impl<'a> Loader<'a> {
    /// The StatefulSets come last and adopt their pods and revisions, so the controller manager need not be paused.
    async fn load(mut self) {
        let (scenario, objects) = (self.scenario, self.objects);
        let is_late = |object: &&Value| object["kind"] == "Pod" || object["kind"] == "StatefulSet";
        for object in objects.iter().filter(|object| !is_late(object)) {
            self.create(object).await;
        }
        for claim in self.all(CLAIM) {
            scenario.until_field(CLAIM, name(claim), "/status/phase", "Bound").await;
            self.hand_down(claim);
        }
        for pod in self.all("Pod") {
            self.create(pod).await;
        }
        for pod in self.all("Pod").filter(|pod| pod["status"]["phase"] == "Running") {
            scenario.until_field("Pod", name(pod), "/status/phase", "Running").await;
        }
        for task in self.all(TASK) {
            self.resume_jobs(task).await;
        }
        // A datacenter's status has the resource versions of Secrets, so those are finished first.
        for secret in self.all("Secret") {
            self.restore_ownership(secret).await;
        }
        for config in self.all("ConfigMap") {
            self.restore_medusa_login(config).await;
        }
        for resource in objects.iter().filter(|object| is_custom(object)) {
            self.restore_status(resource).await;
        }
        self.all(DATACENTER).for_each(|datacenter| self.replicate_system_keyspaces(datacenter));
        for set in self.all("StatefulSet") {
            self.create(set).await;
            scenario.until_field("StatefulSet", name(set), "/status/observedGeneration", 1).await;
            // The one part of its status that the controller cannot work out, in the middle of a roll.
            if let Some(revision) = set["status"].get("currentRevision") {
                self.amend(set, "/status", json!({"status": {"currentRevision": revision}})).await;
            }
        }
        for object in objects.iter().filter(|object| object["kind"] != "Secret") {
            self.restore_ownership(object).await;
        }
    }

    /// Without owners, because the garbage collector deletes an object whose owner is not there.
    async fn create(&mut self, recorded: &'a Value) {
        let namespace = &self.scenario.namespace;
        let mut object = recorded.clone();
        let unset = json!({
            "metadata": {
                "namespace": namespace, "uid": null, "resourceVersion": null, "creationTimestamp": null,
                "generation": null, "managedFields": null, "ownerReferences": null,
            },
            "status": null,
        });
        json_patch::merge(&mut object, &unset);
        if object["kind"] == "Pod" {
            json_patch::merge(&mut object, &json!({"spec": {"nodeName": null}}));
        }
        let annotations = object["metadata"].get_mut("annotations").and_then(Value::as_object_mut);
        for value in annotations.into_iter().flat_map(|annotations| annotations.values_mut()) {
            // As `watched-by` and `last-applied-configuration` spell it.
            for form in [r#""{}/"#, r#""namespace":"{}""#] {
                let (old, new) = (form.replace("{}", RECORDED_NAMESPACE), form.replace("{}", namespace));
                *value = text(value).replace(&old, &new).into();
            }
        }
        let created = self.send("POST", recorded, "", "json", &object).await;
        let created = created.unwrap_or_else(|error| panic!("cannot create {:?}: {error}", identity(recorded)));
        let uid = text(&created["metadata"]["uid"]);
        self.uids.insert(identity(recorded), uid.into());
        self.substitutes.extend(recorded["metadata"]["uid"].as_str().map(|old| (old, uid.into())));
    }

    /// Tells the simulator what is on a claim, and what runs on it.
    fn hand_down(&self, data: &Value) {
        let Some(pod) = name(data).strip_prefix(&claim("")) else { return };
        let Scenario { nodes, namespace, .. } = self.scenario;
        let state = self.find("Pod", pod).map(|pod| text(&pod["metadata"]["labels"][key("node-state")]));
        let activity = match state {
            Some("Started") => Activity::Serving,
            Some("Starting") => Activity::Starting,
            Some("Decommissioning") => Activity::Leaving,
            _ => Activity::Idle,
        };
        nodes.stall_start(namespace, pod, activity == Activity::Starting);
        nodes.stall_decommission(namespace, pod, activity == Activity::Leaving);
        let host_id = self.all(DATACENTER).find_map(|dc| dc["status"]["nodeStatuses"][pod]["hostID"].as_str());
        let host_id = host_id.filter(|id| !id.is_empty()).map(Into::into);
        nodes.inherit(&self.uids[&identity(data)], Inheritance { host_id, roles: self.roles(), activity });
    }

    fn roles(&self) -> BTreeMap<String, Role> {
        let is_superuser = |secret: &Value| {
            self.all(DATACENTER).any(|dc| match dc["spec"]["superuserSecretName"].as_str() {
                Some(named) => name(secret) == named,
                None => name(secret).ends_with("-superuser"),
            })
        };
        let role = |secret: &Value| {
            let field = |field: &str| String::from_utf8(decoded(&secret["data"][field])).unwrap();
            (field("username"), Role { password: field("password"), superuser: is_superuser(secret), login: true })
        };
        let is_set =
            |secret: &Value| self.all(DATACENTER).any(|dc| dc["status"]["roleRevisions"].get(name(secret)).is_some());
        self.all("Secret").filter(|secret| is_superuser(secret) || is_set(secret)).map(role).collect()
    }

    fn replicate_system_keyspaces(&self, datacenter: &Value) {
        let Some(replicas) = datacenter["status"]["systemReplicas"].as_u64() else { return };
        let Scenario { nodes, namespace, .. } = self.scenario;
        let (cluster, factors) = (text(&datacenter["spec"]["clusterName"]), [(name(datacenter), replicas as u32)]);
        for keyspace in ["system_auth", "system_distributed", "system_traces"] {
            nodes.create_keyspace(namespace, cluster, keyspace, &factors);
        }
    }

    async fn resume_jobs(&mut self, task: &'a Value) {
        let scenario = self.scenario;
        let pods = task["status"]["podStatuses"].as_object().into_iter().flatten();
        for (pod, progress) in pods.filter(|(_, progress)| progress["status"] == "RUNNING") {
            assert_eq!(task["spec"]["jobs"][0]["command"], "cleanup", "only a cleanup can be resumed");
            scenario.nodes.stall_jobs(&scenario.namespace, pod, true);
            scenario.until(&format!("{pod} to be Ready"), async || is_ready(&scenario.get("Pod", pod).await)).await;
            let id = begin_cleanup(text(&scenario.get("Pod", pod).await["status"]["podIP"]));
            self.substitutes.insert(text(&progress["jobId"]), id);
        }
    }

    /// The recorded digest is of the Secret's old UID and password. This is how release 0.2.0 made it.
    async fn restore_medusa_login(&self, config: &Value) {
        let annotation = key("medusa-login");
        if config["metadata"]["annotations"].get(&annotation).is_none() {
            return;
        }
        let secret = self.all("Secret").find(|secret| name(secret).ends_with("-medusa")).unwrap();
        let login = ["username", "password"].map(|field| String::from_utf8(decoded(&secret["data"][field])).unwrap());
        let hash = digest(&SHA256, json!([self.uids[&identity(secret)], login]).to_string().as_bytes());
        let hex: String = hash.as_ref()[..12].iter().map(|byte| format!("{byte:02x}")).collect();
        self.amend(config, "", json!({"metadata": {"annotations": {annotation: hex}}})).await;
    }

    async fn restore_status(&self, resource: &Value) {
        let Some(status) = resource.get("status") else { return };
        let status = self.substitutes.iter().fold(status.to_string(), |status, (old, new)| status.replace(old, new));
        let mut status: Value = serde_json::from_str(&status).unwrap();
        // The generation starts again at 1, and a status that was behind stays behind.
        if let Some(observed) = status.get_mut("observedGeneration") {
            *observed = u8::from(*observed == resource["metadata"]["generation"]).into();
        }
        for (pod, node) in status.get_mut("nodeStatuses").and_then(Value::as_object_mut).into_iter().flatten() {
            if let (Some(ip), Value::String(address)) =
                (node.get_mut("ip"), &self.scenario.get("Pod", pod).await["status"]["podIP"])
            {
                *ip = address.as_str().into();
            }
        }
        for (secret, revision) in status.get_mut("roleRevisions").and_then(Value::as_object_mut).into_iter().flatten() {
            let version = |secret: &Value| format!("{}/", text(&secret["metadata"]["resourceVersion"]));
            let (old, new) = (self.find("Secret", secret).unwrap(), self.scenario.get("Secret", secret).await);
            *revision = text(revision).replace(&version(old), &version(&new)).into();
        }
        self.amend(resource, "/status", json!({"status": status})).await;
    }

    /// `managedFields` go last and alone, because any other write adds to them.
    async fn restore_ownership(&self, object: &Value) {
        let mut owners = items(&object["metadata"]["ownerReferences"]).to_vec();
        let mut managers = object["metadata"]["managedFields"].to_string();
        for owner in &mut owners {
            let uid = self.uids.get(&(text(&owner["kind"]), text(&owner["name"])));
            let uid = uid.unwrap_or_else(|| panic!("{} lacks its owner {owner}", name(object))).clone();
            if let Some(recorded) = owner["uid"].as_str() {
                managers = managers.replace(recorded, &uid);
            }
            owner["uid"] = uid.into();
        }
        if !owners.is_empty() {
            self.amend(object, "", json!({"metadata": {"ownerReferences": owners}})).await;
        }
        let managers: Value = serde_json::from_str(&managers).unwrap();
        self.amend(object, "", json!({"metadata": {"managedFields": managers}})).await;
    }

    /// A merge patch. It spares a pod that the StatefulSet controller has replaced because an edit made it outdated.
    async fn amend(&self, object: &Value, subresource: &str, mut patch: Value) {
        let uid = &self.uids[&identity(object)];
        patch["metadata"]["uid"] = uid.as_str().into();
        let path = format!("{}{subresource}", name(object));
        if let Err(error) = self.send("PATCH", object, &path, "merge-patch+json", &patch).await {
            let is_replaced =
                object["kind"] == "Pod" && self.scenario.get("Pod", name(object)).await["metadata"]["uid"] != *uid;
            assert!(is_replaced, "cannot patch {:?}: {error}", identity(object));
        }
    }

    /// Unlike `Scenario::request`, it takes an object of any kind.
    async fn send(&self, method: &str, object: &Value, path: &str, format: &str, body: &Value) -> kube::Result<Value> {
        let version: GroupVersion = text(&object["apiVersion"]).parse().unwrap();
        let resource = ApiResource::from_gvk(&version.with_kind(text(&object["kind"])));
        let url = format!("{}/{path}", DynamicObject::url_path(&resource, Some(&self.scenario.namespace)));
        let request =
            Request::builder().method(method).uri(url).header("content-type", format!("application/{format}"));
        self.scenario.client.request(request.body(as_go_writes(body).into_bytes()).unwrap()).await
    }

    fn all(&self, kind: &'static str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.objects.iter().filter(move |object| object["kind"] == kind)
    }

    fn find(&self, kind: &'static str, wanted: &str) -> Option<&'a Value> {
        self.all(kind).find(|object| name(object) == wanted)
    }
}

/// Kubernetes compares a ControllerRevision's data byte by byte. serde_json differs from Go only in these escapes.
fn as_go_writes(value: &Value) -> String {
    value.to_string().replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026")
}

/// Returns the job's ID.
fn begin_cleanup(address: &str) -> String {
    let mut stream = TcpStream::connect((address, 8080)).unwrap();
    let headers = "Content-Type: application/json\r\nContent-Length: 2";
    write!(stream, "POST /api/v1/ops/keyspace/cleanup HTTP/1.0\r\n{headers}\r\n\r\n{{}}").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, id) = response.split_once("\r\n\r\n").unwrap();
    assert!(head.contains(" 202 "), "{response}");
    id.into()
}

fn is_ready(pod: &Value) -> bool {
    items(&pod["status"]["conditions"]).iter().any(|it| it["type"] == "Ready" && it["status"] == "True")
}

fn is_custom(object: &Value) -> bool {
    [".datastax.com/", ".k8ssandra.io/"].iter().any(|group| text(&object["apiVersion"]).contains(group))
}

fn name(object: &Value) -> &str {
    text(&object["metadata"]["name"])
}

fn identity(object: &Value) -> (&str, &str) {
    (text(&object["kind"]), name(object))
}
