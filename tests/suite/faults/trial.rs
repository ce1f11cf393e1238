//! One operation, by an operator whose calls go through a proxy.

use hyper::Method;
use lab::{Allowance, Call, Proxy, Settings, Treatment, What};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Create,
    ScaleUp,
    ScaleDown,
    Roll,
    Recreate,
    Resize,
    Replace,
    Restore,
    Delete,
    Rollback,
    /// From 4.1 to the reversible stage.
    Upgrade,
    /// From there back to 4.1.
    Downgrade,
    /// From there through every later stage.
    Finalize,
    /// The pods of two racks are evicted, a rack at a time.
    Drain,
    /// A second cluster starts on a backup of the first.
    Clone,
    Verify,
}

pub struct Trial {
    pub s: Scenario,
    pub proxy: Proxy,
    flags: &'static [&'static str],
    /// It goes on while the operator is dead.
    drain: tokio::task::JoinSet<()>,
}

/// Whether a call can change what the operator later sees. It never reads its events.
pub fn is_write(call: &Call) -> bool {
    call.method != Method::GET && !call.path.ends_with("/events")
}

impl Trial {
    pub async fn new() -> Self {
        Self::of(Scenario::without_operator(Settings { cql: true, ..Default::default() }).await).await
    }

    pub async fn of(s: Scenario) -> Self {
        let proxy = Proxy::start(&s.kubeconfig(RELEASE)).await.unwrap();
        let mut trial = Self { s, proxy, flags: &[], drain: Default::default() };
        trial.start_operator();
        trial
    }

    pub fn start_operator(&mut self) {
        self.s.start_operator_as(self.proxy.kubeconfig(), self.flags);
    }

    /// Puts one rule on the calls to both the API server and the nodes.
    pub fn treat(&self, rule: impl Fn(&Call) -> Treatment + Clone + Send + 'static) {
        self.proxy.tap.set(rule.clone());
        self.s.nodes.tap.set(rule);
    }

    pub fn caught(&self) -> Vec<Call> {
        [self.proxy.tap.caught(), self.s.nodes.tap.caught()].concat()
    }

    /// Brings up what the operation begins from.
    pub async fn prepare(&mut self, operation: Operation) {
        let Some(manifest) = operation.before() else { return };
        self.s.converge(&manifest).await;
        match operation {
            Operation::Restore | Operation::Clone => self.s.back_up_and_move_on().await,
            Operation::Verify => {
                self.s.back_up_and_move_on().await;
                // The end state shows that only the scratch datacenter's volumes go.
                self.s.nodes.allow(Allowance::DataLoss)
            }
            Operation::Replace | Operation::Delete => self.s.nodes.allow(Allowance::DataLoss),
            Operation::Recreate | Operation::Resize => {
                // Another writer's annotation, and a rendering that is held back, have to outlive the StatefulSet.
                self.s.patch("StatefulSet", RACK, json!({"metadata": {"annotations": {"theirs": "kept"}}})).await;
                self.s.kill_operator();
                self.flags = &["--image-pull-policy=Always"];
                self.start_operator();
                self.s.until_condition("dc1", "RequiresUpdate", "True").await;
            }
            Operation::Downgrade | Operation::Finalize => self.s.converge(&on_5(manifest)).await,
            _ => {}
        }
        self.s.until("it to rest", async || self.s.is_at_rest().await).await;
    }

    pub async fn begin(&mut self, operation: Operation) {
        let (s, edited) = (&self.s, |edit| merged(operation.before().unwrap(), json!({"spec": edit})));
        let object = match operation {
            Operation::Create => two_racks(),
            Operation::ScaleUp => edited(json!({"size": 2})),
            Operation::ScaleDown => edited(json!({"size": 1})),
            Operation::Roll => edited(setting("concurrent_reads", 64)),
            Operation::Resize => edited(json!({"storageConfig": storage("6Gi")})),
            Operation::Replace => task("replace", "replacenode", json!({"pod_name": pod_in("b", 0)})),
            Operation::Restore => restore_job("restore", "first"),
            Operation::Clone => clone_of("first"),
            Operation::Verify => medusa(VERIFICATION, "proof", json!({})),
            Operation::Rollback => {
                edited(json!({"config": {"cassandra-env-sh": {"additional-jvm-opts": ["-XX:+NoSuchOption"]}}}))
            }
            Operation::Upgrade => on_5(edited(json!({}))),
            Operation::Downgrade => edited(json!({})),
            Operation::Finalize => annotated(on_5(edited(json!({}))), "finalize-upgrade", "5.0"),
            Operation::Drain => {
                let pods = [pod_in("a", 0), pod_in("a", 1), pod_in("b", 0)];
                return pods.into_iter().for_each(|pod| _ = self.drain.spawn(s.evict(pod)));
            }
            Operation::Delete => return s.delete(DATACENTER, "dc1").await,
            Operation::Recreate => return self.make_the_stateful_set_differ().await,
        };
        s.apply(&object).await;
    }

    async fn make_the_stateful_set_differ(&mut self) {
        self.s.kill_operator();
        let (s, edit) = (&self.s, json!({"metadata": {"resourceVersion": null}, "spec": {"serviceName": ""}}));
        let set = merged(s.get("StatefulSet", RACK).await, edit);
        s.delete_with("StatefulSet", RACK, "Orphan").await;
        s.until_gone("StatefulSet", RACK).await;
        s.request("POST", "StatefulSet", "", "json", &set).await.unwrap();
        self.start_operator();
    }

    pub async fn is_over(&self, operation: Operation) -> bool {
        let s = &self.s;
        let set_has =
            async |pointer, value: &str| s.get("StatefulSet", RACK).await.pointer(pointer) == Some(&json!(value));
        match operation {
            Operation::Delete => {
                let left =
                    [DATACENTER, "Pod", "StatefulSet", "Service", "PodDisruptionBudget"].map(|kind| s.list(kind));
                return futures::future::join_all(left).await.concat().is_empty() && !s.is_deleting().await;
            }
            Operation::Rollback => {
                let is = async |kind, status| s.condition("dc1", kind).await["status"] == status;
                return is("RolledBack", "True").await && is("Healthy", "True").await && is("Updating", "False").await;
            }
            Operation::Upgrade | Operation::Downgrade | Operation::Finalize
                if s.get(DATACENTER, "dc1").await["status"]["upgradeStage"] != operation.last_stage() =>
            {
                return false;
            }
            Operation::Drain => {
                let selector = s.get("PodDisruptionBudget", "dc1-pdb").await["spec"]["selector"].take();
                return s.pods_that(What::Up).len() == 7
                    && selector["matchExpressions"].is_null()
                    && s.is_at_rest().await;
            }
            Operation::Clone if s.condition("copy", "Ready").await["status"] != "True" => return false,
            Operation::Verify if s.list("Pod").await.len() + s.list("Secret").await.len() > 4 => return false,
            Operation::Recreate if !set_has("/spec/serviceName", "demo-dc1-all-pods-service").await => return false,
            Operation::Resize
                if !set_has("/spec/volumeClaimTemplates/0/spec/resources/requests/storage", "6Gi").await =>
            {
                return false;
            }
            _ => {}
        }
        s.is_at_rest().await
    }
}

impl Operation {
    fn before(self) -> Option<Value> {
        Some(match self {
            Self::Create => return None,
            // Repairing each further range would be the same writes again.
            Self::ScaleUp => datacenter(setting("num_tokens", 1)),
            Self::ScaleDown | Self::Recreate => datacenter(json!({"size": 2})),
            Self::Resize => annotated(datacenter(json!({"size": 2})), "allow-storage-changes", "true"),
            Self::Roll | Self::Replace | Self::Rollback => two_racks(),
            Self::Upgrade | Self::Downgrade | Self::Finalize => {
                merged(two_racks(), json!({"spec": {"serverVersion": "4.1.10"}}))
            }
            Self::Drain => annotated(three_racks(json!({"size": 4})), "disruption-unit", "rack"),
            Self::Restore | Self::Clone | Self::Verify => with_medusa("dc1", json!({})),
            Self::Delete => annotated(datacenter(json!({"size": 2})), "resource-policy", "delete"),
        })
    }

    fn last_stage(self) -> Value {
        match self {
            Self::Upgrade => "Reversible".into(),
            Self::Finalize => "Finalized".into(),
            _ => Value::Null,
        }
    }
}

fn on_5(manifest: Value) -> Value {
    merged(manifest, json!({"spec": {"serverVersion": "5.0.4"}}))
}

fn two_racks() -> Value {
    datacenter(json!({"size": 2, "racks": racks(&["a", "b"])}))
}

impl Scenario {
    async fn is_at_rest(&self) -> bool {
        let is_counted = |set: &Value| {
            set["status"]["observedGeneration"] == set["metadata"]["generation"]
                && set["status"]["updatedReplicas"] == set["spec"]["replicas"]
        };
        let has_ended =
            |job: &Value| job["status"]["completionTime"].is_string() || job["status"]["finishTime"].is_string();
        self.condition("dc1", "Ready").await["status"] == "True"
            && [self.list(TASK).await, self.list(RESTORE_JOB).await, self.list(VERIFICATION).await]
                .iter()
                .flatten()
                .all(has_ended)
            && self.list("StatefulSet").await.iter().all(is_counted)
            && !self.is_deleting().await
            && self.condition("dc1", "ScalingUp").await["status"] != "True"
            && self.condition("dc1", "Ready").await["status"] == "True"
    }

    async fn is_deleting(&self) -> bool {
        self.list(CLAIM).await.iter().any(|claim| claim["metadata"]["deletionTimestamp"].is_string())
    }
}
